/* Framebuffer objects, renderbuffers, and which buffers are drawn to and read. */
#include "runtime/legacy/calls.h"
#include <string.h>

static LegacyFramebuffer *framebuffer_for(GLenum target)
{
    return target == GL_READ_FRAMEBUFFER ? legacy_gl->read_framebuffer
                                         : legacy_gl->draw_framebuffer;
}

void legacy_bind_framebuffer(GLenum target, GLuint name)
{
    LegacyContext *gl = legacy_gl;
    LegacyFramebuffer *framebuffer = &gl->window_buffers;
    if (!legacy_change()) {
        return;
    }
    if (name != 0U) {
        const bool is_new = legacy_is(&legacy_memory.framebuffers, name) == 0U;
        framebuffer = legacy_claim(&legacy_memory.framebuffers, name);
        if (framebuffer == NULL) {
            return;
        }
        if (is_new) {
            framebuffer->draw_buffers[0] = GL_COLOR_ATTACHMENT0;
            framebuffer->read_buffer = GL_COLOR_ATTACHMENT0;
        }
    }
    gl->draw_framebuffer = target != GL_READ_FRAMEBUFFER ? framebuffer : gl->draw_framebuffer;
    gl->read_framebuffer = target != GL_DRAW_FRAMEBUFFER ? framebuffer : gl->read_framebuffer;
}

void legacy_delete_framebuffers(GLsizei count, const GLuint *names)
{
    LegacyContext *gl = legacy_gl;
    for (GLsizei i = 0; i < count && legacy_change(); i++) {
        LegacyFramebuffer *gone = legacy_find(&legacy_memory.framebuffers, names[i]);
        if (gone != NULL) {
            gl->draw_framebuffer =
                gl->draw_framebuffer == gone ? &gl->window_buffers : gl->draw_framebuffer;
            gl->read_framebuffer =
                gl->read_framebuffer == gone ? &gl->window_buffers : gl->read_framebuffer;
            (void)memset(gone, 0, sizeof *gone);
        }
    }
}

static size_t point_of(GLenum name)
{
    return name == GL_DEPTH_ATTACHMENT || name == GL_DEPTH_STENCIL_ATTACHMENT ? ATTACHED_DEPTH
           : name == GL_STENCIL_ATTACHMENT                                    ? ATTACHED_STENCIL
           : name - GL_COLOR_ATTACHMENT0 < LEGACY_TARGETS ? name - GL_COLOR_ATTACHMENT0
                                                          : ATTACHED_COUNT;
}

void legacy_attach(GLenum target, GLenum point, const LegacyPool *pool, GLuint name, GLint level)
{
    LegacyFramebuffer *framebuffer = framebuffer_for(target);
    LegacyTexture *texture = legacy_find(pool, name);
    const size_t index = point_of(point);
    if (!legacy_change() || !legacy_check(index < ATTACHED_COUNT, GL_INVALID_ENUM) ||
        !legacy_check(framebuffer->id.name != 0U && (texture != NULL || name == 0U),
                      GL_INVALID_OPERATION)) {
        return;
    }
    const char *defect = texture != NULL && (level != 0 || legacy_has_layers(texture->target))
                             ? "way to draw to a mipmap level, a cube map or a 3D texture"
                             : NULL;
    const size_t last =
        point == (GLenum)GL_DEPTH_STENCIL_ATTACHMENT ? (size_t)ATTACHED_STENCIL : index;
    for (size_t i = index; i <= last; i++) {
        framebuffer->attached[i] = defect == NULL ? texture : NULL;
        framebuffer->defects[i] = defect;
    }
}

GLenum legacy_check_framebuffer(GLenum target)
{
    return legacy_framebuffer_status(framebuffer_for(target));
}

void legacy_get_attachment(GLenum target, GLenum point, GLenum name, GLint *value)
{
    const size_t index = point_of(point);
    if (!legacy_check(index < ATTACHED_COUNT, GL_INVALID_ENUM)) {
        return;
    }
    const LegacyTexture *texture = framebuffer_for(target)->attached[index];
    if (name == GL_FRAMEBUFFER_ATTACHMENT_OBJECT_TYPE) {
        *value = texture == NULL ? GL_NONE : texture->target == 0U ? GL_RENDERBUFFER : GL_TEXTURE;
    } else if (name == GL_FRAMEBUFFER_ATTACHMENT_OBJECT_NAME) {
        *value = texture != NULL ? (GLint)texture->id.name : 0;
    } else if (name == GL_FRAMEBUFFER_ATTACHMENT_TEXTURE_LEVEL ||
               name == GL_FRAMEBUFFER_ATTACHMENT_TEXTURE_CUBE_MAP_FACE) {
        *value = 0;
    } else {
        legacy_lacks_enum("query of an attachment's", name);
    }
}

void legacy_bind_renderbuffer(GLuint name)
{
    legacy_gl->renderbuffer = name != 0U ? legacy_claim(&legacy_memory.renderbuffers, name) : NULL;
}

void legacy_renderbuffer_storage(GLenum format, GLsizei width, GLsizei height)
{
    LegacyTexture *buffer = legacy_gl->renderbuffer;
    const int largest = legacy_gpu_largest_texture();
    if (legacy_check(buffer != NULL, GL_INVALID_OPERATION) &&
        legacy_check(width >= 0 && height >= 0 && width <= largest && height <= largest,
                     GL_INVALID_VALUE) &&
        legacy_change()) {
        buffer->defect = legacy_define_image(&buffer->image, format, width, height)
                             ? NULL
                             : "storage for this renderbuffer";
    }
}

void legacy_get_renderbuffer(GLenum name, GLint *value)
{
    const LegacyTexture *buffer = legacy_gl->renderbuffer;
    if (name < GL_RENDERBUFFER_WIDTH || name > GL_RENDERBUFFER_INTERNAL_FORMAT) {
        legacy_lacks_enum("query of a renderbuffer's", name);
    } else if (legacy_check(buffer != NULL, GL_INVALID_OPERATION)) {
        *value = name == GL_RENDERBUFFER_WIDTH    ? buffer->image.width
                 : name == GL_RENDERBUFFER_HEIGHT ? buffer->image.height
                                                  : (GLint)buffer->image.internal_format;
    }
}

/* A window has no auxiliary or right buffers. */
static bool has_buffer(const LegacyFramebuffer *framebuffer, GLenum buffer)
{
    const bool is_back = buffer == GL_BACK || buffer == GL_BACK_LEFT;
    const bool is_front = buffer == GL_FRONT || buffer == GL_FRONT_LEFT || buffer == GL_LEFT ||
                          buffer == GL_FRONT_AND_BACK;
    return legacy_check(buffer == GL_NONE ||
                            (framebuffer->id.name == 0U
                                 ? is_front || (is_back && legacy_gl->window.is_double)
                                 : buffer - GL_COLOR_ATTACHMENT0 < LEGACY_TARGETS),
                        GL_INVALID_OPERATION);
}

void legacy_draw_buffers(const LegacyCall *call)
{
    LegacyFramebuffer *framebuffer = legacy_gl->draw_framebuffer;
    bool is_valid = legacy_change();
    for (size_t i = 0; is_valid && i < LEGACY_TARGETS; i++) {
        is_valid = has_buffer(framebuffer, (GLenum)call->i[i]);
    }
    if (is_valid && framebuffer->id.name == 0U && call->i[1] != GL_NONE) {
        legacy_lacks("window with several draw buffers");
    } else if (is_valid) {
        (void)memcpy(framebuffer->draw_buffers, call->i, sizeof framebuffer->draw_buffers);
        legacy_expect_side(framebuffer->draw_buffers[0]);
    }
}

void legacy_give_draw_buffers(GLsizei count, const GLenum *buffers)
{
    LegacyCall call = {.run = legacy_draw_buffers};
    if (legacy_check(count >= 0 && count <= LEGACY_TARGETS, GL_INVALID_VALUE)) {
        for (GLsizei i = 0; i < count; i++) {
            call.i[i] = (GLint)buffers[i];
        }
        legacy_submit(&call);
    }
}

void legacy_read_buffer(const LegacyCall *call)
{
    if (has_buffer(legacy_gl->read_framebuffer, (GLenum)call->i[0])) {
        legacy_gl->read_framebuffer->read_buffer = (GLenum)call->i[0];
        legacy_expect_side((GLenum)call->i[0]);
    }
}
