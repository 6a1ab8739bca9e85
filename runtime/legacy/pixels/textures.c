/* Texture objects and their parameters. */
#include "runtime/legacy/calls.h"

void legacy_bind_texture(const LegacyCall *call)
{
    const GLenum target = (GLenum)call->i[0];
    const GLuint name = (GLuint)call->i[1];
    const LegacyTarget index = legacy_target_of(target);
    GLuint *bound = legacy_gl->state.units[legacy_active_unit()].bound;
    if (!legacy_check(index != ON_COUNT, GL_INVALID_ENUM) || bound[index] == name ||
        !legacy_change()) {
        return;
    }
    LegacyTexture *texture = name != 0U ? legacy_claim(&legacy_memory.textures, name) : NULL;
    if (texture != NULL && texture->target == 0U) {
        legacy_start_texture(texture, target);
    }
    if (texture == NULL || legacy_check(texture->target == target, GL_INVALID_OPERATION)) {
        bound[index] = name;
    }
}

GLboolean legacy_is_texture(GLuint name)
{
    const LegacyTexture *texture = legacy_find(&legacy_memory.textures, name);
    return texture != NULL && texture->target != 0U;
}

/* Gives the bindings of one name another, and returns whether there were any. */
static bool rebind(LegacyContext *gl, GLuint name, GLuint other)
{
    bool found = false;
    for (size_t unit = 0; unit < LEGACY_UNITS; unit++) {
        GLuint *bound = gl->state.units[unit].bound;
        for (size_t target = 0; target < (size_t)ON_COUNT; target++) {
            found = found || bound[target] == name;
            bound[target] = bound[target] == name ? other : bound[target];
        }
    }
    return found;
}

static void detach(LegacyFramebuffer *framebuffer, const LegacyTexture *texture)
{
    for (size_t i = 0; i < ATTACHED_COUNT; i++) {
        if (framebuffer->attached[i] == texture) {
            framebuffer->attached[i] = NULL;
        }
    }
}

static bool is_held(const LegacyTexture *orphan)
{
    bool found = false;
    for (size_t i = 0; i < legacy_memory.framebuffers.count; i++) {
        const LegacyFramebuffer *framebuffer = legacy_item(&legacy_memory.framebuffers, i);
        for (size_t point = 0; point < ATTACHED_COUNT; point++) {
            found = found || framebuffer->attached[point] == orphan;
        }
    }
    for (size_t i = 0; i < legacy_memory.contexts.count; i++) {
        LegacyContext *gl = legacy_item(&legacy_memory.contexts, i);
        const bool is_bound = rebind(gl, orphan->id.name, orphan->id.name);
        found = found || gl->renderbuffer == orphan || (is_bound && orphan->target != 0U);
    }
    return found;
}

/* It leaves only the current context's units and bound framebuffers (OpenGL 3.0, appendix D.1). */
static void make_orphan(const LegacyPool *pool, size_t index)
{
    LegacyTexture *texture = legacy_item(pool, index);
    const GLuint name = LEGACY_ORPHANS + (GLuint)index;
    for (size_t i = 0; texture->target != 0U && i < legacy_memory.contexts.count; i++) {
        LegacyContext *gl = legacy_item(&legacy_memory.contexts, i);
        if (gl->group == texture->id.group) {
            (void)rebind(gl, texture->id.name, gl == legacy_gl ? 0U : name);
        }
    }
    detach(legacy_gl->draw_framebuffer, texture);
    detach(legacy_gl->read_framebuffer, texture);
    if (legacy_gl->renderbuffer == texture) {
        legacy_gl->renderbuffer = NULL;
    }
    texture->id = (LegacyName){name, LEGACY_ORPHANS, false};
}

void legacy_delete_textures(const LegacyPool *pool, GLsizei count, const GLuint *names)
{
    if (!legacy_check(count >= 0, GL_INVALID_VALUE) || count == 0 || !legacy_change()) {
        return;
    }
    for (size_t index = 0; index < pool->count; index++) {
        LegacyTexture *texture = legacy_item(pool, index);
        for (GLsizei i = 0; texture->id.name != 0U && i < count; i++) {
            if (texture->id.name == names[i] && texture->id.group == legacy_gl->group) {
                make_orphan(pool, index);
            }
        }
        if (texture->id.group == LEGACY_ORPHANS && !is_held(texture)) {
            legacy_release_image(&texture->image);
            texture->id = (LegacyName){0U, 0U, false};
        }
    }
}

void legacy_texture_parameter(const LegacyCall *call)
{
    static const uint16_t filters[] = {6,
                                       GL_NEAREST,
                                       GL_LINEAR,
                                       GL_NEAREST_MIPMAP_NEAREST,
                                       GL_LINEAR_MIPMAP_NEAREST,
                                       GL_NEAREST_MIPMAP_LINEAR,
                                       GL_LINEAR_MIPMAP_LINEAR};
    static const uint16_t plain_filters[] = {2, GL_NEAREST, GL_LINEAR};
    static const uint16_t wraps[] = {
        5, GL_CLAMP, GL_CLAMP_TO_EDGE, GL_CLAMP_TO_BORDER, GL_REPEAT, GL_MIRRORED_REPEAT};
    static const uint16_t clamps[] = {3, GL_CLAMP, GL_CLAMP_TO_EDGE, GL_CLAMP_TO_BORDER};
    const GLenum name = (GLenum)call->i[1];
    const bool is_rectangle = (GLenum)call->i[0] == GL_TEXTURE_RECTANGLE_ARB;
    const bool is_wrap =
        name == GL_TEXTURE_WRAP_S || name == GL_TEXTURE_WRAP_T || name == GL_TEXTURE_WRAP_R;
    const uint16_t *choices = name == GL_TEXTURE_MIN_FILTER
                                  ? (is_rectangle ? plain_filters : filters)
                              : name == GL_TEXTURE_MAG_FILTER ? plain_filters
                              : is_wrap                       ? (is_rectangle ? clamps : wraps)
                                                              : NULL;
    LegacyTexture *texture = legacy_texture_for((GLenum)call->i[0]);
    size_t count = 0;
    float *place = texture != NULL ? legacy_sampling_place(&texture->sampling, name, &count) : NULL;
    if (texture != NULL && place == NULL) {
        legacy_lacks_enum("texture parameter", name);
        legacy_spoil();
    }
    if (place != NULL && legacy_check(legacy_is_choice(choices, call->f[0]), GL_INVALID_ENUM) &&
        legacy_check(name != GL_TEXTURE_MAX_LEVEL || call->f[0] >= 0.0F, GL_INVALID_VALUE)) {
        legacy_store(place, call->f, count);
    }
}
