#include "state.h"

#if GLRT_DESKTOP
#include "desktop.h"
#endif
#if !GLRT_SC
#include "later.h"
#endif

#if GLRT_DRAW_BUFFERS || GLRT_TEXTURE_3D
#include <EGL/egl.h>
#endif

static const GLenum rt_targets[GLRT_KINDS] = {
    GL_TEXTURE_2D,
#if !GLRT_SC
    GL_TEXTURE_CUBE_MAP,
#endif
#if GLRT_DESKTOP
    GL_TEXTURE_3D,       GL_TEXTURE_RECTANGLE_ARB, GL_TEXTURE_1D,
#elif GLRT_TEXTURE_3D
    GL_TEXTURE_3D_OES,
#endif
};

static uint32_t rt_bit(uint32_t place)
{
    const uint32_t one = 1U;
    return one << place;
}

static uint32_t rt_limit(GLenum name, uint32_t most)
{
    const GLint limit = glrt_integer(name);
    const uint32_t count = (limit > 0) ? (uint32_t)limit : 0U;
    return (count < most) ? count : most;
}

/* A library of ES need not export an extension's functions, so EGL finds them. */
GLRT_API void glrt_open(Glrt *rt)
{
    if (glGetString(GL_VERSION) == NULL) {
        glrt_fail(rt, GLRT_NOT_READY, "init", "no GL context is current");
    }
    if (glrt_is_ok(rt)) {
        rt->is_open = true;
        rt->texture_size = glrt_integer(GL_MAX_TEXTURE_SIZE);
#if GLRT_DESKTOP
        glGenFramebuffersEXT(1, &rt->framebuffer);
        rt->attributes = rt_limit(GL_MAX_VERTEX_ATTRIBS_ARB, GLRT_MAX_ATTRIBUTES);
        rt->targets = rt_limit(GL_MAX_COLOR_ATTACHMENTS_EXT, GLRT_MAX_TARGETS);
#else
        glGenFramebuffers(1, &rt->framebuffer);
        rt->attributes = rt_limit(GL_MAX_VERTEX_ATTRIBS, GLRT_MAX_ATTRIBUTES);
#endif
#if GLRT_NV_DRAW_BUFFERS
        rt->targets = rt_limit(GL_MAX_DRAW_BUFFERS_NV, GLRT_MAX_TARGETS);
        rt->draw_buffers = (PFNGLDRAWBUFFERSNVPROC)eglGetProcAddress("glDrawBuffersNV");
#elif GLRT_DRAW_BUFFERS
        rt->targets = rt_limit(GL_MAX_DRAW_BUFFERS_EXT, GLRT_MAX_TARGETS);
        rt->draw_buffers = (PFNGLDRAWBUFFERSEXTPROC)eglGetProcAddress("glDrawBuffersEXT");
#elif !GLRT_DESKTOP
        rt->targets = 1U;
#endif
#if GLRT_TEXTURE_3D
        rt->tex_image_3d = (PFNGLTEXIMAGE3DOESPROC)eglGetProcAddress("glTexImage3DOES");
        rt->tex_sub_image_3d = (PFNGLTEXSUBIMAGE3DOESPROC)eglGetProcAddress("glTexSubImage3DOES");
#endif
    }
}
#if !GLRT_SC

GLRT_API void glrt_close(Glrt *rt)
{
#if GLRT_DESKTOP
    glDeleteFramebuffersEXT(1, &rt->framebuffer);
#else
    glDeleteFramebuffers(1, &rt->framebuffer);
#endif
    rt->framebuffer = 0U;
    rt->is_open = false;
}
#endif

GLRT_API const GlrtSettings *glrt_plain_settings(void)
{
    static const GlrtSettings plain = {
        .mask = {true, true, true, true},
        .blend = {GL_ONE, GL_ZERO, GL_ONE, GL_ZERO},
#if GLRT_GL13
        .blend_equation = {GL_FUNC_ADD_EXT, GL_FUNC_ADD_EXT},
#else
        .blend_equation = {GL_FUNC_ADD, GL_FUNC_ADD},
#endif
        .depth_test = GL_LESS,
        .depth_write = true,
        .stencil_test = {GL_ALWAYS, GL_ALWAYS},
        .stencil_read_mask = {0xFFU, 0xFFU},
        .stencil_ops = {GL_KEEP, GL_KEEP, GL_KEEP, GL_KEEP, GL_KEEP, GL_KEEP},
        .stencil_write_mask = {0xFFU, 0xFFU},
        .front_face = GL_CCW,
        .cull = GL_BACK,
        .line_width = 1.0f,
        .depth_range = {0.0f, 1.0f},
    };
    return &plain;
}

static void rt_switch(GLenum capability, bool is_on)
{
    if (is_on) {
        glEnable(capability);
    } else {
        glDisable(capability);
    }
}

static GLboolean rt_boolean(bool value)
{
    return value ? (GLboolean)GL_TRUE : (GLboolean)GL_FALSE;
}

static bool rt_words_differ(const GLuint *a, const GLuint *b, size_t count)
{
    bool differ = false;
    for (size_t i = 0U; i < count; i++) {
        differ = differ || (a[i] != b[i]);
    }
    return differ;
}

static bool rt_floats_differ(const GLfloat *a, const GLfloat *b, size_t count)
{
    bool differ = false;
    for (size_t i = 0U; i < count; i++) {
        differ = differ || (a[i] != b[i]);
    }
    return differ;
}

/* Each rt_change_ function takes GL from `was` to `now`. The values behind a switch are sent
 * whenever it goes on, so they need not be known while it is off. */

static void rt_change_blending(const GlrtSettings *was, const GlrtSettings *now)
{
    if (was->has_blend != now->has_blend) {
        rt_switch(GL_BLEND, now->has_blend);
    }
    if (now->has_blend && (!was->has_blend || rt_words_differ(was->blend, now->blend, 4U) ||
                           rt_words_differ(was->blend_equation, now->blend_equation, 2U) ||
                           rt_floats_differ(was->blend_color, now->blend_color, 4U))) {
        const GLfloat *color = now->blend_color;
#if GLRT_GL13
        glBlendFunc(now->blend[0], now->blend[1]);
        glBlendEquationEXT(now->blend_equation[0]);
        glBlendColorEXT(color[0], color[1], color[2], color[3]);
#else
        glBlendFuncSeparate(now->blend[0], now->blend[1], now->blend[2], now->blend[3]);
        glBlendEquationSeparate(now->blend_equation[0], now->blend_equation[1]);
        glBlendColor(color[0], color[1], color[2], color[3]);
#endif
    }
}

static void rt_change_stencil(const GlrtSettings *was, const GlrtSettings *now)
{
    if (was->has_stencil_test != now->has_stencil_test) {
        rt_switch(GL_STENCIL_TEST, now->has_stencil_test);
    }
    if (was->has_stencil_test && !now->has_stencil_test) {
        glStencilMask(~0U);
    }
    if (now->has_stencil_test &&
        (!was->has_stencil_test || rt_words_differ(was->stencil_test, now->stencil_test, 2U) ||
         rt_words_differ(was->stencil_reference, now->stencil_reference, 2U) ||
         rt_words_differ(was->stencil_read_mask, now->stencil_read_mask, 2U) ||
         rt_words_differ(was->stencil_ops, now->stencil_ops, 6U) ||
         rt_words_differ(was->stencil_write_mask, now->stencil_write_mask, 2U))) {
#if GLRT_GL13
        glStencilFunc(now->stencil_test[0], (GLint)now->stencil_reference[0],
                      now->stencil_read_mask[0]);
        glStencilOp(now->stencil_ops[0], now->stencil_ops[1], now->stencil_ops[2]);
        glStencilMask(now->stencil_write_mask[0]);
#else
        static const GLenum faces[2] = {GL_FRONT, GL_BACK};
        for (size_t i = 0U; i < 2U; i++) {
            const GLenum *ops = &now->stencil_ops[3U * i];
            glStencilFuncSeparate(faces[i], now->stencil_test[i], (GLint)now->stencil_reference[i],
                                  now->stencil_read_mask[i]);
            glStencilOpSeparate(faces[i], ops[0], ops[1], ops[2]);
            glStencilMaskSeparate(faces[i], now->stencil_write_mask[i]);
        }
#endif
    }
}

static void rt_depth_range(const GLfloat *range)
{
#if GLRT_DESKTOP
    glDepthRange(range[0], range[1]);
#else
    glDepthRangef(range[0], range[1]);
#endif
}

static void rt_change_depth(const GlrtSettings *was, const GlrtSettings *now)
{
    const bool wrote = !was->has_depth_test || was->depth_write;
    const bool writes = !now->has_depth_test || now->depth_write;
    if (was->has_depth_test != now->has_depth_test) {
        rt_switch(GL_DEPTH_TEST, now->has_depth_test);
    }
    if (now->has_depth_test && (!was->has_depth_test || (was->depth_test != now->depth_test))) {
        glDepthFunc(now->depth_test);
    }
    if (wrote != writes) {
        glDepthMask(rt_boolean(writes));
    }
    if (rt_floats_differ(was->depth_range, now->depth_range, 2U)) {
        rt_depth_range(now->depth_range);
    }
}

static void rt_change_primitives(const GlrtSettings *was, const GlrtSettings *now)
{
    if (was->front_face != now->front_face) {
        glFrontFace(now->front_face);
    }
    if (was->has_cull != now->has_cull) {
        rt_switch(GL_CULL_FACE, now->has_cull);
    }
    if (now->has_cull && (!was->has_cull || (was->cull != now->cull))) {
        glCullFace(now->cull);
    }
    if (was->has_polygon_offset != now->has_polygon_offset) {
        rt_switch(GL_POLYGON_OFFSET_FILL, now->has_polygon_offset);
    }
    if (now->has_polygon_offset &&
        (!was->has_polygon_offset ||
         rt_floats_differ(was->polygon_offset, now->polygon_offset, 2U))) {
        glPolygonOffset(now->polygon_offset[0], now->polygon_offset[1]);
    }
    if (was->line_width != now->line_width) {
        glLineWidth(now->line_width);
    }
}

static void rt_color_mask(const bool *mask)
{
    glColorMask(rt_boolean(mask[0]), rt_boolean(mask[1]), rt_boolean(mask[2]), rt_boolean(mask[3]));
}

GLRT_API void glrt_set_settings(Glrt *rt, const GlrtSettings *settings)
{
    const GlrtSettings *was = &rt->known.settings;
    const bool *mask = settings->mask;
    if ((was->mask[0] != mask[0]) || (was->mask[1] != mask[1]) || (was->mask[2] != mask[2]) ||
        (was->mask[3] != mask[3])) {
        rt_color_mask(mask);
    }
    rt_change_blending(was, settings);
    rt_change_stencil(was, settings);
    rt_change_depth(was, settings);
    rt_change_primitives(was, settings);
    rt->known.settings = *settings;
}

static bool rt_rects_differ(const GlrtRect *a, const GlrtRect *b)
{
    return (a->x != b->x) || (a->y != b->y) || (a->width != b->width) || (a->height != b->height);
}

GLRT_API void glrt_set_viewport(Glrt *rt, const GlrtRect *viewport)
{
    if (rt_rects_differ(&rt->known.viewport, viewport)) {
        glViewport(viewport->x, viewport->y, viewport->width, viewport->height);
        rt->known.viewport = *viewport;
    }
}

GLRT_API void glrt_set_scissor(Glrt *rt, const GlrtRect *scissor)
{
    const bool is_on = scissor != NULL;
    if (is_on != rt->known.has_scissor) {
        rt_switch(GL_SCISSOR_TEST, is_on);
    }
    if ((scissor != NULL) &&
        (!rt->known.has_scissor || rt_rects_differ(&rt->known.scissor, scissor))) {
        glScissor(scissor->x, scissor->y, scissor->width, scissor->height);
        rt->known.scissor = *scissor;
    }
    rt->known.has_scissor = is_on;
}

static void rt_bind_framebuffer(GLuint framebuffer)
{
#if GLRT_DESKTOP
    glBindFramebufferEXT(GL_FRAMEBUFFER_EXT, framebuffer);
#else
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
#endif
}

GLRT_API void glrt_set_framebuffer(Glrt *rt, GLuint framebuffer)
{
    if (rt->known.framebuffer != framebuffer) {
        rt_bind_framebuffer(framebuffer);
        rt->known.framebuffer = framebuffer;
    }
}

GLRT_API uint32_t glrt_texture_kind(GLenum target)
{
    uint32_t found = 0U;
    for (uint32_t kind = 0U; kind < GLRT_KINDS; kind++) {
        found = (rt_targets[kind] == target) ? kind : found;
    }
    return found;
}

GLRT_API void glrt_set_texture(Glrt *rt, uint32_t unit, GLenum target, GLuint name)
{
    const uint32_t kind = glrt_texture_kind(target);
    glActiveTexture((GLenum)GL_TEXTURE0 + unit);
    if (rt->known.textures[unit][kind] != name) {
        glBindTexture(target, name);
        rt->known.textures[unit][kind] = name;
        rt->known.occupied[kind] &= ~rt_bit(unit);
        rt->known.occupied[kind] |= (name != 0U) ? rt_bit(unit) : 0U;
    }
}

GLRT_API void glrt_keep_textures(Glrt *rt, const uint32_t *kept)
{
    for (uint32_t kind = 0U; kind < GLRT_KINDS; kind++) {
        const uint32_t spare = rt->known.occupied[kind] & ~kept[kind];
        for (uint32_t unit = 0U; (unit < GLRT_MAX_UNITS) && ((spare >> unit) != 0U); unit++) {
            if ((spare & rt_bit(unit)) != 0U) {
                glrt_set_texture(rt, unit, rt_targets[kind], 0U);
            }
        }
    }
}
#if !GLRT_GL13

GLRT_API void glrt_set_program(Glrt *rt, GLuint program)
{
    if (rt->known.program != program) {
        glUseProgram(program);
        rt->known.program = program;
    }
}

GLRT_API void glrt_set_buffers(Glrt *rt, GLuint vertices, GLuint indices)
{
    if (rt->known.buffers[0] != vertices) {
        glBindBuffer(GL_ARRAY_BUFFER, vertices);
        rt->known.buffers[0] = vertices;
    }
    if (rt->known.buffers[1] != indices) {
        glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, indices);
        rt->known.buffers[1] = indices;
    }
}
#endif
#if !GLRT_DESKTOP

GLRT_API void glrt_set_attributes(Glrt *rt, uint32_t arrays, uint32_t constants)
{
    const uint32_t switched = rt->known.arrays ^ arrays;
    const uint32_t stale = rt->known.changed & ~(arrays | constants);
    for (GLuint i = 0U; (i < rt->attributes) && (((switched | stale) >> i) != 0U); i++) {
        if ((switched & arrays & rt_bit(i)) != 0U) {
            glEnableVertexAttribArray(i);
        }
        if ((switched & ~arrays & rt_bit(i)) != 0U) {
            glDisableVertexAttribArray(i);
        }
        if ((stale & rt_bit(i)) != 0U) {
            glVertexAttrib4f(i, 0.0f, 0.0f, 0.0f, 1.0f);
        }
    }
    rt->known.arrays = arrays;
    rt->known.changed = arrays | constants;
}
#endif

static void rt_note_host(Glrt *rt)
{
    GLint viewport[4] = {0, 0, 0, 0};
    glGetIntegerv(GL_VIEWPORT, viewport);
    rt->host_viewport.x = viewport[0];
    rt->host_viewport.y = viewport[1];
    rt->host_viewport.width = viewport[2];
    rt->host_viewport.height = viewport[3];
#if GLRT_DESKTOP
    rt->host_framebuffer = (GLuint)glrt_integer(GL_FRAMEBUFFER_BINDING_EXT);
#else
    rt->host_framebuffer = (GLuint)glrt_integer(GL_FRAMEBUFFER_BINDING);
#endif
}

static void rt_reset_settings(void)
{
    static const GLenum switches[9] = {
        GL_BLEND,           GL_CULL_FACE,           GL_DEPTH_TEST,
        GL_DITHER,          GL_POLYGON_OFFSET_FILL, GL_SAMPLE_ALPHA_TO_COVERAGE,
        GL_SAMPLE_COVERAGE, GL_SCISSOR_TEST,        GL_STENCIL_TEST,
    };
    const GlrtSettings *plain = glrt_plain_settings();
    for (size_t i = 0U; i < (sizeof(switches) / sizeof(switches[0])); i++) {
        glDisable(switches[i]);
    }
    rt_color_mask(plain->mask);
    glDepthMask(rt_boolean(true));
    rt_depth_range(plain->depth_range);
    glStencilMask(~0U);
    glFrontFace(plain->front_face);
    glLineWidth(plain->line_width);
    glPixelStorei(GL_UNPACK_ALIGNMENT, 1);
    glPixelStorei(GL_PACK_ALIGNMENT, 1);
}

static void rt_reset_bindings(Glrt *rt)
{
    for (uint32_t unit = 0U; (unit == 0U) || (unit < rt->units); unit++) {
        glActiveTexture((GLenum)GL_TEXTURE0 + unit);
        for (uint32_t kind = 0U; kind < GLRT_KINDS; kind++) {
            glBindTexture(rt_targets[kind], 0U);
        }
    }
    rt_bind_framebuffer(rt->framebuffer);
#if !GLRT_GL13
    glUseProgram(0U);
    glBindBuffer(GL_ARRAY_BUFFER, 0U);
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, 0U);
#endif
#if GLRT_DESKTOP
    glrt_reset_desktop(rt);
#else
    rt->known.arrays = ~0U;
    rt->known.changed = ~0U;
    glrt_set_attributes(rt, 0U, 0U);
#endif
}

/* In these states GL would draw nothing, and raise no error. */
static void rt_require_drawing(Glrt *rt)
{
    if (glGetString(GL_VERSION) == NULL) {
        /* A lost context has no version either. */
        glrt_check(rt, "GL");
        glrt_fail(rt, GLRT_NOT_READY, "GL", "no context is current");
    }
#if GLRT_DESKTOP
    if (glrt_is_ok(rt)) {
        if (glrt_integer(GL_RENDER_MODE) != GL_RENDER) {
            glrt_fail(rt, GLRT_NOT_READY, "GL", "the host has left it in selection or feedback");
        }
        if (glrt_integer(GL_LIST_INDEX) != 0) {
            glrt_fail(rt, GLRT_NOT_READY, "GL", "the host has a display list open");
        }
    }
#endif
}

GLRT_API bool glrt_begin(Glrt *rt)
{
    static const GlrtKnown nothing = {.program = 0U};
    if (!rt->is_open) {
        glrt_fail(rt, GLRT_NOT_READY, "GL", "it is not set up");
    }
    if (glrt_is_ok(rt)) {
        rt_require_drawing(rt);
    }
    const bool may_begin = glrt_is_ok(rt);
    if (may_begin) {
        rt->host_error = glrt_take_errors();
        rt_note_host(rt);
        rt->draws = 0U;
        rt->known = nothing;
        rt->known.settings = *glrt_plain_settings();
        rt->known.viewport = rt->host_viewport;
        rt->known.framebuffer = rt->framebuffer;
#if !GLRT_SC
        glrt_reset_later_state(rt);
#endif
        rt_reset_settings();
        rt_reset_bindings(rt);
    }
    return may_begin;
}

GLRT_API bool glrt_end(Glrt *rt, const char *subject)
{
    static const uint32_t none[GLRT_KINDS] = {0};
    glrt_set_settings(rt, glrt_plain_settings());
    glrt_set_scissor(rt, NULL);
    glrt_keep_textures(rt, none);
    glActiveTexture(GL_TEXTURE0);
#if !GLRT_GL13
    glrt_set_program(rt, 0U);
    glrt_set_buffers(rt, 0U, 0U);
#endif
#if !GLRT_DESKTOP
    glrt_set_attributes(rt, 0U, 0U);
#endif
    glEnable(GL_DITHER);
    glPixelStorei(GL_UNPACK_ALIGNMENT, 4);
    glPixelStorei(GL_PACK_ALIGNMENT, 4);
    glrt_set_framebuffer(rt, rt->host_framebuffer);
    glrt_set_viewport(rt, &rt->host_viewport);
    glrt_check(rt, subject);
    return glrt_is_ok(rt);
}
