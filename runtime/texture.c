#include "texture.h"

GLRT_API GlrtTexture glrt_plane(const char *label, GLsizei width, GLsizei height)
{
    const GlrtTexture plane = {
        .label = label,
        .target = GL_TEXTURE_2D,
#if GLRT_DESKTOP || GLRT_SC
        .storage = GL_RGBA8,
#else
        .storage = GL_RGBA,
#endif
        .format = GL_RGBA,
        .type = GL_UNSIGNED_BYTE,
        .width = width,
        .height = height,
        .levels = 1,
        .is_target = true,
    };
    return plane;
}
#if !GLRT_DESKTOP

GLRT_API GlrtTexture glrt_depth_buffer(const char *label, GLsizei width, GLsizei height,
                                       bool has_stencil)
{
    const GlrtTexture buffer = {
        .label = label,
        .target = GL_RENDERBUFFER,
#if GLRT_SC
        .storage = GL_DEPTH_COMPONENT16,
#else
        .storage = has_stencil ? (GLenum)GL_DEPTH24_STENCIL8_OES : (GLenum)GL_DEPTH_COMPONENT16,
#endif
        .width = width,
        .height = height,
        .levels = 1,
        .is_depth = true,
        .has_stencil = has_stencil,
        .is_target = true,
    };
    return buffer;
}
#endif

static GLsizei rt_level_size(GLsizei size, GLint level)
{
    GLsizei halved = size;
    for (GLint i = 0; (i < level) && (halved > 1); i++) {
        halved /= 2;
    }
    return halved;
}

GLRT_API GlrtRect glrt_level_rect(const GlrtTexture *texture, GLint level)
{
    const GlrtRect rect = {0, 0, rt_level_size(texture->width, level),
                           rt_level_size(texture->height, level)};
    return rect;
}

GLRT_API GLint glrt_level_layers(const GlrtTexture *texture, GLint level)
{
    GLint layers = (texture->layers > 0) ? rt_level_size(texture->layers, level) : 1;
#if !GLRT_SC
    if (texture->target == (GLenum)GL_TEXTURE_CUBE_MAP) {
        layers = 6;
    }
#endif
    return layers;
}

GLRT_API GLenum glrt_image_target(const GlrtTexture *texture, GLint layer)
{
#if GLRT_SC
    (void)layer;
    return texture->target;
#else
    return (texture->target == (GLenum)GL_TEXTURE_CUBE_MAP)
               ? ((GLenum)GL_TEXTURE_CUBE_MAP_POSITIVE_X + (GLenum)layer)
               : texture->target;
#endif
}

static void rt_texture_parameter(const GlrtTexture *texture, GLenum name, GLenum value,
                                 GLint otherwise)
{
    glTexParameteri(texture->target, name, (value != 0U) ? (GLint)value : otherwise);
}

static void rt_send_sampling_at(Glrt *rt, uint32_t unit, const GlrtTexture *texture)
{
    const GlrtSampling *sampling = &texture->sampling;
    glrt_set_texture(rt, unit, texture->target, texture->name);
    rt_texture_parameter(texture, GL_TEXTURE_MIN_FILTER, sampling->min_filter, GL_NEAREST);
    rt_texture_parameter(texture, GL_TEXTURE_MAG_FILTER, sampling->mag_filter, GL_NEAREST);
    rt_texture_parameter(texture, GL_TEXTURE_WRAP_S, sampling->wrap[0], GL_CLAMP_TO_EDGE);
    rt_texture_parameter(texture, GL_TEXTURE_WRAP_T, sampling->wrap[1], GL_CLAMP_TO_EDGE);
#if GLRT_DESKTOP
    glTexParameterfv(texture->target, GL_TEXTURE_BORDER_COLOR, sampling->border);
    if (texture->layers > 0) {
        rt_texture_parameter(texture, GL_TEXTURE_WRAP_R, sampling->wrap[2], GL_CLAMP_TO_EDGE);
    }
    if (texture->target != (GLenum)GL_TEXTURE_RECTANGLE_ARB) {
        glTexParameteri(texture->target, GL_TEXTURE_MAX_LEVEL, texture->levels - 1);
    }
    if (sampling->compare != 0U) {
        glTexParameteri(texture->target, GL_TEXTURE_COMPARE_MODE_ARB, GL_COMPARE_R_TO_TEXTURE_ARB);
        glTexParameteri(texture->target, GL_TEXTURE_COMPARE_FUNC_ARB, (GLint)sampling->compare);
    }
#endif
#if GLRT_TEXTURE_3D
    if (texture->layers > 0) {
        rt_texture_parameter(texture, GL_TEXTURE_WRAP_R_OES, sampling->wrap[2], GL_CLAMP_TO_EDGE);
    }
#endif
#if GLRT_SHADOWS
    if (sampling->compare != 0U) {
        glTexParameteri(texture->target, GL_TEXTURE_COMPARE_MODE_EXT,
                        GL_COMPARE_REF_TO_TEXTURE_EXT);
        glTexParameteri(texture->target, GL_TEXTURE_COMPARE_FUNC_EXT, (GLint)sampling->compare);
    }
#endif
}

GLRT_API void glrt_send_sampling(Glrt *rt, const GlrtTexture *texture)
{
    rt_send_sampling_at(rt, 0U, texture);
}
#if !GLRT_SC

static void rt_make_level(const Glrt *rt, const GlrtTexture *texture, GLint level)
{
    const GlrtRect size = glrt_level_rect(texture, level);
    const GLint layers = glrt_level_layers(texture, level);
    bool is_made = false;
#if GLRT_DESKTOP
    if (texture->target == (GLenum)GL_TEXTURE_1D) {
        glTexImage1D(texture->target, level, (GLint)texture->storage, size.width, 0,
                     texture->format, texture->type, NULL);
        is_made = true;
    }
    if (texture->layers > 0) {
        glTexImage3D(texture->target, level, (GLint)texture->storage, size.width, size.height,
                     layers, 0, texture->format, texture->type, NULL);
        is_made = true;
    }
#endif
#if GLRT_TEXTURE_3D
    if (texture->layers > 0) {
        rt->tex_image_3d(texture->target, level, texture->storage, size.width, size.height, layers,
                         0, texture->format, texture->type, NULL);
        is_made = true;
    }
#else
    (void)rt;
#endif
    for (GLint layer = 0; !is_made && (layer < layers); layer++) {
        glTexImage2D(glrt_image_target(texture, layer), level, (GLint)texture->storage, size.width,
                     size.height, 0, texture->format, texture->type, NULL);
    }
}
#endif

static void rt_make_image(Glrt *rt, GlrtTexture *texture)
{
    glGenTextures(1, &texture->name);
    glrt_send_sampling(rt, texture);
#if GLRT_SC
    glTexStorage2D(texture->target, texture->levels, texture->storage, texture->width,
                   texture->height);
#else
    for (GLint level = 0; level < texture->levels; level++) {
        rt_make_level(rt, texture, level);
    }
#endif
    texture->stencil = texture->has_stencil ? texture->name : 0U;
}
#if !GLRT_DESKTOP

static bool rt_is_renderbuffer(const GlrtTexture *texture)
{
    return texture->target == (GLenum)GL_RENDERBUFFER;
}

static GLuint rt_make_renderbuffer(const GlrtTexture *texture, GLenum storage)
{
    GLuint name = 0U;
    glGenRenderbuffers(1, &name);
    glBindRenderbuffer(GL_RENDERBUFFER, name);
    glRenderbufferStorage(GL_RENDERBUFFER, storage, texture->width, texture->height);
    glBindRenderbuffer(GL_RENDERBUFFER, 0U);
    return name;
}

static void rt_make_depth_buffer(GlrtTexture *texture)
{
    texture->name = rt_make_renderbuffer(texture, texture->storage);
    if (texture->has_stencil) {
#if GLRT_SC
        /* No format of SC holds both. */
        texture->stencil = rt_make_renderbuffer(texture, GL_STENCIL_INDEX8);
#else
        texture->stencil = texture->name;
#endif
    }
}
#endif

GLRT_API void glrt_make_textures(Glrt *rt, GlrtTexture *textures, size_t count)
{
    for (size_t i = 0U; (i < count) && glrt_is_ok(rt); i++) {
        GlrtTexture *texture = &textures[i];
        if ((texture->width > rt->texture_size) || (texture->height > rt->texture_size)) {
            glrt_fail(rt, GLRT_UNSUPPORTED, texture->label, "it is too large for this driver");
        } else if (texture->name != 0U) {
            /* It has its storage. */
#if !GLRT_DESKTOP
        } else if (rt_is_renderbuffer(texture)) {
            rt_make_depth_buffer(texture);
#endif
        } else {
            rt_make_image(rt, texture);
        }
        glrt_check(rt, texture->label);
    }
}

GLRT_API void glrt_abandon_textures(GlrtTexture *textures, size_t count)
{
    for (size_t i = 0U; i < count; i++) {
        textures[i].name = 0U;
        textures[i].stencil = 0U;
        textures[i].own = 0U;
        textures[i].has_mipmaps = false;
        textures[i].is_filled = false;
    }
}
#if !GLRT_SC

GLRT_API void glrt_delete_textures(GlrtTexture *textures, size_t count)
{
    for (size_t i = 0U; i < count; i++) {
        const GlrtTexture *texture = &textures[i];
        const GLuint name = (texture->own != 0U) ? texture->own : texture->name;
#if GLRT_DESKTOP
        glDeleteTextures(1, &name);
#else
        if (rt_is_renderbuffer(texture)) {
            glDeleteRenderbuffers(1, &name);
        } else {
            glDeleteTextures(1, &name);
        }
#endif
    }
    glrt_abandon_textures(textures, count);
}
#endif

GLRT_API void glrt_sample(Glrt *rt, uint32_t unit, GlrtTexture *texture)
{
    const bool lacks_mipmaps = texture->generates_mipmaps && !texture->has_mipmaps;
    /* The host, or another port, may have changed how a lent texture is sampled. */
    if (texture->own != 0U) {
        rt_send_sampling_at(rt, unit, texture);
    }
    if (lacks_mipmaps ||
        (rt->known.textures[unit][glrt_texture_kind(texture->target)] != texture->name)) {
        glrt_set_texture(rt, unit, texture->target, texture->name);
    }
    if (lacks_mipmaps) {
#if GLRT_DESKTOP
        glGenerateMipmapEXT(texture->target);
#else
        glGenerateMipmap(texture->target);
#endif
        texture->has_mipmaps = true;
    }
}

/* NULL detaches. */
static void rt_attach_at(GLenum point, const GlrtTexture *texture, GLuint name)
{
#if GLRT_DESKTOP
    const GLenum target = (texture != NULL) ? texture->target : (GLenum)GL_TEXTURE_2D;
    if (target == (GLenum)GL_TEXTURE_1D) {
        glFramebufferTexture1DEXT(GL_FRAMEBUFFER_EXT, point, target, name, 0);
    } else {
        glFramebufferTexture2DEXT(GL_FRAMEBUFFER_EXT, point, target, name, 0);
    }
#else
    if ((texture != NULL) && rt_is_renderbuffer(texture)) {
        glFramebufferRenderbuffer(GL_FRAMEBUFFER, point, GL_RENDERBUFFER, name);
    } else {
        glFramebufferTexture2D(GL_FRAMEBUFFER, point, GL_TEXTURE_2D, name, 0);
    }
#endif
}

static void rt_attach_colors(Glrt *rt, const GlrtTargets *targets)
{
#if GLRT_DESKTOP
    const GLenum first = GL_COLOR_ATTACHMENT0_EXT;
#else
    const GLenum first = GL_COLOR_ATTACHMENT0;
#endif
#if GLRT_DESKTOP || GLRT_DRAW_BUFFERS
    GLenum buffers[GLRT_MAX_TARGETS] = {0};
    GLsizei count = 1;
    bool has_new_count = !rt->known.knows_attachments;
#endif
    for (uint32_t i = 0U; (i < rt->targets) && (i < GLRT_MAX_TARGETS); i++) {
        const GlrtTexture *color = targets->colors[i];
        const GLuint name = (color != NULL) ? color->name : 0U;
#if GLRT_DESKTOP || GLRT_DRAW_BUFFERS
        has_new_count = has_new_count || ((name == 0U) != (rt->known.colors[i] == 0U));
        if (color != NULL) {
            buffers[i] = first + i;
            count = (GLsizei)i + 1;
        }
#endif
        if (!rt->known.knows_attachments || (rt->known.colors[i] != name)) {
            rt_attach_at(first + i, color, name);
            rt->known.colors[i] = name;
        }
    }
#if GLRT_DESKTOP
    if (has_new_count) {
        glDrawBuffersARB(count, buffers);
        glReadBuffer(buffers[0]);
    }
#elif GLRT_DRAW_BUFFERS
    if (has_new_count) {
        rt->draw_buffers(count, buffers);
    }
#endif
}

static void rt_attach_depth(Glrt *rt, const GlrtTexture *depth)
{
    const GLuint name = (depth != NULL) ? depth->name : 0U;
    const GLuint stencil = (depth != NULL) ? depth->stencil : 0U;
    if (!rt->known.knows_attachments || (rt->known.depth != name)) {
#if GLRT_DESKTOP
        rt_attach_at(GL_DEPTH_ATTACHMENT_EXT, depth, name);
        rt_attach_at(GL_STENCIL_ATTACHMENT_EXT, depth, stencil);
#else
        rt_attach_at(GL_DEPTH_ATTACHMENT, depth, name);
        rt_attach_at(GL_STENCIL_ATTACHMENT, depth, stencil);
#endif
        rt->known.depth = name;
    }
}

static const GlrtTexture *rt_first_target(const GlrtTargets *targets)
{
    return (targets->colors[0] != NULL) ? targets->colors[0] : targets->depth;
}

GLRT_API void glrt_attach(Glrt *rt, const GlrtTargets *targets)
{
    const GlrtTexture *first = rt_first_target(targets);
    if (rt->is_showing && (first != NULL) && first->is_screen) {
        glrt_set_framebuffer(rt, rt->screen);
    } else {
        glrt_set_framebuffer(rt, rt->framebuffer);
        rt_attach_colors(rt, targets);
        rt_attach_depth(rt, targets->depth);
        rt->known.knows_attachments = true;
    }
}

GLRT_API void glrt_attach_alone(Glrt *rt, GlrtTexture *texture)
{
    GlrtTargets targets = {.depth = NULL};
    if (texture->is_depth) {
        targets.depth = texture;
    } else {
        targets.colors[0] = texture;
    }
    glrt_attach(rt, &targets);
}

/* The host's framebuffer is complete also without the buffers that a draw needs. */
static void rt_check_screen(Glrt *rt, const GlrtTexture *depth)
{
    if (glrt_integer(GL_DEPTH_BITS) < 16) {
        glrt_fail(rt, GLRT_BAD_TARGET, depth->label, "the framebuffer has no depth buffer");
    }
    if (depth->has_stencil && (glrt_integer(GL_STENCIL_BITS) < 8)) {
        glrt_fail(rt, GLRT_BAD_TARGET, depth->label, "the framebuffer has no 8 bits of stencil");
    }
}

GLRT_API void glrt_check_targets(Glrt *rt, const GlrtTargets *targets, size_t count)
{
    for (size_t i = 0U; (i < count) && glrt_is_ok(rt); i++) {
        const char *label = rt_first_target(&targets[i])->label;
#if GLRT_DESKTOP || GLRT_DRAW_BUFFERS
        if ((rt->targets < GLRT_MAX_TARGETS) && (targets[i].colors[rt->targets] != NULL)) {
            glrt_fail(rt, GLRT_UNSUPPORTED, label, "this driver draws to fewer targets at once");
        }
#endif
        glrt_attach(rt, &targets[i]);
#if GLRT_DESKTOP
        const GLenum status = glCheckFramebufferStatusEXT(GL_FRAMEBUFFER_EXT);
        const GLenum complete = GL_FRAMEBUFFER_COMPLETE_EXT;
#else
        const GLenum status = glCheckFramebufferStatus(GL_FRAMEBUFFER);
        const GLenum complete = GL_FRAMEBUFFER_COMPLETE;
#endif
        if (status != complete) {
            glrt_fail_with(rt, GLRT_BAD_TARGET, label, "the driver cannot draw there, with status",
                           status);
        } else if ((rt->known.framebuffer != rt->framebuffer) && (targets[i].depth != NULL)) {
            rt_check_screen(rt, targets[i].depth);
        } else {
            /* It will do. */
        }
    }
}

static void rt_clear_depth(const GlrtClear *clear)
{
    const bool has_stencil = clear->texture->has_stencil;
    GLbitfield buffers = 0U;
    if (clear->mask[0] || !has_stencil) {
        buffers |= (GLbitfield)GL_DEPTH_BUFFER_BIT;
#if GLRT_DESKTOP
        glClearDepth(clear->value[0]);
#else
        glClearDepthf(clear->value[0]);
#endif
    }
    if (clear->mask[1] && has_stencil) {
        buffers |= (GLbitfield)GL_STENCIL_BUFFER_BIT;
        glClearStencil((GLint)clear->value[1]);
    }
    glStencilMask(~clear->stencil_kept);
    glClear(buffers);
    glStencilMask(~0U);
}

GLRT_API void glrt_clear(Glrt *rt, const GlrtClear *clears, size_t count)
{
    for (size_t i = 0U; (i < count) && glrt_is_ok(rt); i++) {
        const GlrtClear *clear = &clears[i];
        GlrtTexture *texture = clear->texture;
        GlrtSettings settings;
        settings = *glrt_plain_settings();
        for (size_t channel = 0U; channel < 4U; channel++) {
            settings.mask[channel] = clear->mask[channel] || texture->is_depth;
        }
        glrt_attach_alone(rt, texture);
        glrt_set_settings(rt, &settings);
        glrt_set_scissor(rt, &clear->region);
        if (texture->is_depth) {
            rt_clear_depth(clear);
        } else {
            glClearColor(clear->value[0], clear->value[1], clear->value[2], clear->value[3]);
            glClear(GL_COLOR_BUFFER_BIT);
        }
        texture->has_mipmaps = false;
    }
}

GLRT_API void glrt_swap(const Glrt *rt, const GlrtSwap *swaps, size_t count)
{
    for (size_t i = 0U; (i < count) && glrt_is_ok(rt); i++) {
        GlrtTexture *first = swaps[i].first;
        GlrtTexture *second = swaps[i].second;
        const GLuint name = first->name;
        const GLuint stencil = first->stencil;
        const bool has_mipmaps = first->has_mipmaps;
        first->name = second->name;
        first->stencil = second->stencil;
        first->has_mipmaps = second->has_mipmaps;
        second->name = name;
        second->stencil = stencil;
        second->has_mipmaps = has_mipmaps;
    }
}
