#include "copy.h"

#if !GLRT_DESKTOP
static GLenum rt_sampling_of(GLenum name)
{
    GLint value = 0;
    glGetTexParameteriv(GL_TEXTURE_2D, name, &value);
    return (GLenum)value;
}

/* The copier's uniforms are the place to sample and the texture, and its attribute is a corner. */
static void rt_draw_copy(Glrt *rt, const GlrtCopy *copy, GlrtTexture *source, bool turns_over)
{
    static const GLfloat corners[8] = {0.0f, 0.0f, 1.0f, 0.0f, 0.0f, 1.0f, 1.0f, 1.0f};
    static const GlrtRange strip = {GL_TRIANGLE_STRIP, 0, 4};
    static const GlrtMesh square = {
        .vertices = corners, .vertex_count = 4U, .ranges = &strip, .range_count = 1U};
    static const GlrtArray corner = {0U, 2, 0U, 0};
    const GLfloat width = (GLfloat)source->width;
    const GLfloat height = (GLfloat)source->height;
    const GLint first_row = turns_over ? (copy->region.y + copy->region.height) : copy->region.y;
    const GLint rows = turns_over ? -copy->region.height : copy->region.height;
    const GLfloat place[4] = {(GLfloat)copy->region.x / width, (GLfloat)first_row / height,
                              (GLfloat)copy->region.width / width, (GLfloat)rows / height};
    const GlrtUniform uniform = {0U, GLRT_VEC4, 1, place, NULL};
    const GlrtBinding binding = {0U, source, 1U};
    GlrtTargets targets = {.depth = NULL};
    targets.colors[0] = copy->to;
    const GlrtPass pass = {
        .label = "copy",
        .program = rt->copier,
        .targets = &targets,
        .viewport = {copy->x, copy->y, copy->region.width, copy->region.height},
        .bindings = &binding,
        .binding_count = 1U,
        .uniforms = &uniform,
        .uniform_count = 1U,
        .mesh = &square,
        .arrays = &corner,
        .array_count = 1U,
    };
    glrt_draw(rt, &pass, 1U);
}

/* The source may be the host's, so GL is asked how it is sampled, to put that back. */
static void rt_copy_by_drawing(Glrt *rt, const GlrtCopy *copy, bool turns_over)
{
    GlrtTexture source = glrt_plane(copy->from->label, copy->from->width, copy->from->height);
    GlrtSampling was = source.sampling;
    source.name = copy->from->name;
    if (rt->copier != NULL) {
        glrt_load_programs(rt, rt->copier, 1U);
        glrt_set_texture(rt, 0U, GL_TEXTURE_2D, source.name);
        was.min_filter = rt_sampling_of(GL_TEXTURE_MIN_FILTER);
        was.mag_filter = rt_sampling_of(GL_TEXTURE_MAG_FILTER);
        was.wrap[0] = rt_sampling_of(GL_TEXTURE_WRAP_S);
        was.wrap[1] = rt_sampling_of(GL_TEXTURE_WRAP_T);
        glrt_send_sampling(rt, &source);
        rt_draw_copy(rt, copy, &source, turns_over);
        source.sampling = was;
        glrt_send_sampling(rt, &source);
    } else {
        glrt_fail(rt, GLRT_NOT_READY, source.label, "there is no program to copy it with");
    }
}

#endif
#if !GLRT_SC
static void rt_copy_by_call(Glrt *rt, const GlrtCopy *copy)
{
    const GlrtRect *region = &copy->region;
    GlrtTexture *from = copy->from;
    glrt_attach_alone(rt, from);
    glrt_set_texture(rt, 0U, copy->to->target, copy->to->name);
#if GLRT_DESKTOP
    if (copy->to->target == (GLenum)GL_TEXTURE_1D) {
        glCopyTexSubImage1D(copy->to->target, 0, copy->x, region->x, region->y, region->width);
    } else {
        glCopyTexSubImage2D(copy->to->target, 0, copy->x, copy->y, region->x, region->y,
                            region->width, region->height);
    }
#else
    glCopyTexSubImage2D(copy->to->target, 0, copy->x, copy->y, region->x, region->y, region->width,
                        region->height);
#endif
    copy->to->has_mipmaps = false;
}

#endif
GLRT_API void glrt_copy(Glrt *rt, const GlrtCopy *copies, size_t count)
{
    for (size_t i = 0U; (i < count) && glrt_is_ok(rt); i++) {
        if ((copies[i].region.width > 0) && (copies[i].region.height > 0)) {
#if GLRT_SC
            rt_copy_by_drawing(rt, &copies[i], false);
#else
#if GLRT_DESKTOP
            rt_copy_by_call(rt, &copies[i]);
#else
            if (copies[i].to->is_screen) {
                rt_copy_by_drawing(rt, &copies[i], false);
            } else {
                rt_copy_by_call(rt, &copies[i]);
            }
#endif
#endif
        }
    }
}

GLRT_API void glrt_show(Glrt *rt, GlrtTexture *texture, const GlrtRect *region, bool turns_over)
{
    const bool was_showing = rt->is_showing;
    GlrtTexture screen = glrt_plane("the framebuffer", texture->width, texture->height);
    GlrtTargets targets = {.depth = NULL};
    screen.is_screen = true;
    targets.colors[0] = &screen;
    rt->is_showing = true;
    glrt_check_targets(rt, &targets, 1U);
    if (glrt_is_ok(rt)) {
#if GLRT_DESKTOP
        const GLint right = region->x + region->width;
        const GLint top = region->y + region->height;
        glrt_set_scissor(rt, NULL);
        glrt_attach_alone(rt, texture);
        glBindFramebufferEXT(GL_DRAW_FRAMEBUFFER_EXT, rt->screen);
        glBlitFramebufferEXT(region->x, region->y, right, top, region->x,
                             turns_over ? top : region->y, right, turns_over ? region->y : top,
                             GL_COLOR_BUFFER_BIT, GL_NEAREST);
        glBindFramebufferEXT(GL_DRAW_FRAMEBUFFER_EXT, rt->framebuffer);
#else
        GlrtCopy copy = {.from = texture, .to = &screen, .x = region->x, .y = region->y};
        copy.region = *region;
        rt_copy_by_drawing(rt, &copy, turns_over);
#endif
    }
    rt->is_showing = was_showing;
}
