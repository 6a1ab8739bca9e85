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
           : name - GL_COLOR_ATTACHMENT0 < (GLenum)LEGACY_TARGETS ? name - GL_COLOR_ATTACHMENT0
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
    const size_t last = point == GL_DEPTH_STENCIL_ATTACHMENT ? (size_t)ATTACHED_STENCIL : index;
    for (size_t i = index; i <= last; i++) {
        framebuffer->attached[i] = defect == NULL ? texture : NULL;
        framebuffer->defects[i] = defect;
    }
}

GLenum legacy_check_framebuffer(GLenum target)
{
    return legacy_framebuffer_status(framebuffer_for(target));
}

static bool tell_bits(const LegacyAsk *ask, GLenum first, const LegacyImage *image)
{
    const LegacyBits bits = legacy_bits_of(image);
    const LegacyRow rows[] = {{first, bits.red},        {first + 1U, bits.green},
                              {first + 2U, bits.blue},  {first + 3U, bits.alpha},
                              {first + 4U, bits.depth}, {first + 5U, bits.stencil}};
    return legacy_tell_row(ask, rows, LEGACY_COUNT(rows));
}

void legacy_get_attachment(GLenum target, GLenum point, GLenum name, GLint *value)
{
    const LegacyAsk ask = {name, GL_INT, value};
    const LegacyFramebuffer *framebuffer = framebuffer_for(target);
    const size_t index = point_of(point);
    if (!legacy_check(framebuffer->id.name != 0U, GL_INVALID_OPERATION) ||
        !legacy_check(index < (size_t)ATTACHED_COUNT, GL_INVALID_ENUM)) {
        return;
    }
    const LegacyTexture *texture = framebuffer->attached[index];
    const LegacyImage *image = texture != NULL ? &texture->image : NULL;
    const LegacyBits bits = legacy_bits_of(image);
    const bool is_texture = texture != NULL && texture->target != 0U;
    const LegacyRow rows[] = {
        {GL_FRAMEBUFFER_ATTACHMENT_OBJECT_TYPE, is_texture        ? GL_TEXTURE
                                                : texture != NULL ? GL_RENDERBUFFER
                                                                  : GL_NONE},
        {GL_FRAMEBUFFER_ATTACHMENT_OBJECT_NAME, texture != NULL ? texture->id.name : 0U},
        {GL_FRAMEBUFFER_ATTACHMENT_TEXTURE_LEVEL, 0},
        {GL_FRAMEBUFFER_ATTACHMENT_TEXTURE_CUBE_MAP_FACE, 0},
        {GL_FRAMEBUFFER_ATTACHMENT_TEXTURE_LAYER, 0},
        {GL_FRAMEBUFFER_ATTACHMENT_COLOR_ENCODING, GL_LINEAR},
        {GL_FRAMEBUFFER_ATTACHMENT_COMPONENT_TYPE, bits.kind}};
    if (framebuffer->defects[index] != NULL) {
        legacy_lacks(framebuffer->defects[index]);
        return;
    }
    if (!legacy_tell_row(&ask, rows, LEGACY_COUNT(rows))) {
        legacy_expect_answer(&ask, tell_bits(&ask, GL_FRAMEBUFFER_ATTACHMENT_RED_SIZE, image));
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
    const LegacyAsk ask = {name, GL_INT, value};
    if (!legacy_check(legacy_gl->renderbuffer != NULL, GL_INVALID_OPERATION)) {
        return;
    }
    const LegacyImage *image = &legacy_gl->renderbuffer->image;
    const LegacyRow rows[] = {{GL_RENDERBUFFER_WIDTH, image->width},
                              {GL_RENDERBUFFER_HEIGHT, image->height},
                              {GL_RENDERBUFFER_INTERNAL_FORMAT,
                               image->internal_format != 0U ? image->internal_format : GL_RGBA},
                              {GL_RENDERBUFFER_SAMPLES, 0}};
    if (!legacy_tell_row(&ask, rows, LEGACY_COUNT(rows))) {
        legacy_expect_answer(&ask, tell_bits(&ask, GL_RENDERBUFFER_RED_SIZE, image));
    }
}

/* A window has no auxiliary or right buffers. If it has only one, Mesa takes either name for it. */
static bool has_buffer(const LegacyFramebuffer *framebuffer, GLenum buffer)
{
    const bool is_back = buffer == GL_BACK || buffer == GL_BACK_LEFT;
    const bool is_front = buffer == GL_FRONT || buffer == GL_FRONT_LEFT || buffer == GL_LEFT ||
                          buffer == GL_FRONT_AND_BACK;
    const bool is_of_window = is_front || is_back;
    const bool is_of_object = buffer - GL_COLOR_ATTACHMENT0 < (GLenum)LEGACY_TARGETS;
    return legacy_check(buffer == GL_NONE ||
                            (framebuffer->id.name == 0U ? is_of_window : is_of_object),
                        GL_INVALID_OPERATION);
}

void legacy_draw_buffers(const LegacyCall *call)
{
    LegacyFramebuffer *framebuffer = legacy_gl->draw_framebuffer;
    bool is_valid = legacy_change();
    for (size_t i = 0; is_valid && i < LEGACY_TARGETS; i++) {
        is_valid = has_buffer(framebuffer, (GLenum)call->i[i]);
    }
    if (is_valid && framebuffer->id.name == 0U && (GLenum)call->i[1] != GL_NONE) {
        legacy_lacks("window with several draw buffers");
        legacy_spoil();
        return;
    }
    if (is_valid) {
        legacy_copy_bytes(framebuffer->draw_buffers, call->i, sizeof framebuffer->draw_buffers);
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
