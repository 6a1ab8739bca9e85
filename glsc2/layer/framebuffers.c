/* Framebuffers, their completeness, and reading pixels. */
#include "glsc2/layer/layer.h"

#include <stdint.h>

#define IS_FRAMEBUFFER(target) HOLDS(RULE_FRAMEBUFFER_TARGET, (target) == GL_FRAMEBUFFER)

void glGenFramebuffers(GLsizei n, GLuint *framebuffers)
{
    sc_generate(__func__, KIND_FRAMEBUFFER, n, framebuffers);
}

void glBindFramebuffer(GLenum target, GLuint framebuffer)
{
    if (IS_FRAMEBUFFER(target))
        sc_bind(__func__, KIND_FRAMEBUFFER, target, framebuffer);
}

/* Where the bound framebuffer's record keeps that attachment, or NULL with an error raised. */
static ScObject **slot_of(const char *call, GLenum target, GLenum attachment)
{
    static const GLenum names[POINT_NONE] = {GL_COLOR_ATTACHMENT0, GL_DEPTH_ATTACHMENT,
                                             GL_STENCIL_ATTACHMENT};
    ScPoint point = 0;
    while (point < POINT_NONE && names[point] != attachment)
        point++;
    ScObject *framebuffer = sc_bound(KIND_FRAMEBUFFER);
    return sc_require(call, RULE_FRAMEBUFFER_TARGET, target == GL_FRAMEBUFFER) &&
                   sc_require(call, RULE_ATTACHMENT, point < POINT_NONE) &&
                   sc_require(call, RULE_FRAMEBUFFER_BOUND, framebuffer)
               ? &framebuffer->attached[point]
               : NULL;
}

/* With the name 0, it detaches. */
static void attach(const char *call, ScObject **slot, GLenum attachment, ScKind kind, GLuint name)
{
    ScObject *image = name != 0 ? sc_attachable(call, kind, name) : NULL;
    if (name != 0 && !image)
        return;
    *slot = image;
    if (kind == KIND_TEXTURE)
        sc_es()->FramebufferTexture2D(GL_FRAMEBUFFER, attachment, GL_TEXTURE_2D, name, 0);
    else
        sc_es()->FramebufferRenderbuffer(GL_FRAMEBUFFER, attachment, GL_RENDERBUFFER, name);
    sc_after_driver(call, SECTION_RENDERBUFFERS);
}

void glFramebufferRenderbuffer(GLenum target, GLenum attachment, GLenum renderbuffertarget,
                               GLuint renderbuffer)
{
    ScObject **slot = slot_of(__func__, target, attachment);
    if (slot && (renderbuffer == 0 ||
                 HOLDS(RULE_RENDERBUFFER_TARGET, renderbuffertarget == GL_RENDERBUFFER)))
        attach(__func__, slot, attachment, KIND_RENDERBUFFER, renderbuffer);
}

void glFramebufferTexture2D(GLenum target, GLenum attachment, GLenum textarget, GLuint texture,
                            GLint level)
{
    ScObject **slot = slot_of(__func__, target, attachment);
    if (slot && (texture == 0 || (HOLDS(RULE_TEXTURE_TARGET, textarget == GL_TEXTURE_2D) &&
                                  HOLDS(RULE_ATTACHMENT_LEVEL, level == 0))))
        attach(__func__, slot, attachment, KIND_TEXTURE, texture);
}

void glGetFramebufferAttachmentParameteriv(GLenum target, GLenum attachment, GLenum pname,
                                           GLint *params)
{
    ScObject *const *slot = slot_of(__func__, target, attachment);
    if (!slot)
        return;
    const ScObject *image = *slot;
    GLint type = !image ? GL_NONE : image->kind == KIND_TEXTURE ? GL_TEXTURE : GL_RENDERBUFFER;
    if (pname == GL_FRAMEBUFFER_ATTACHMENT_OBJECT_TYPE)
        *params = type;
    else if (pname == GL_FRAMEBUFFER_ATTACHMENT_OBJECT_NAME && image)
        *params = (GLint)image->name;
    else if (pname == GL_FRAMEBUFFER_ATTACHMENT_TEXTURE_LEVEL && type == GL_TEXTURE)
        *params = 0;
    else
        sc_break(__func__, RULE_ATTACHMENT_QUERY);
}

typedef struct ScDefect {
    GLenum status;
    ScRule rule;
} ScDefect;

/* What an ES 3 driver lets pass, or NULL. An image with no storage is left to the driver. */
static const ScDefect *find_defect(const ScObject *framebuffer)
{
    static const ScDefect formats = {GL_FRAMEBUFFER_INCOMPLETE_ATTACHMENT,
                                     RULE_FRAMEBUFFER_FORMATS};
    static const ScDefect sizes = {GL_FRAMEBUFFER_INCOMPLETE_DIMENSIONS,
                                   RULE_FRAMEBUFFER_DIMENSIONS};
    static const ScDefect pair = {GL_FRAMEBUFFER_UNSUPPORTED, RULE_FRAMEBUFFER_PAIR};
    const ScObject *previous = NULL;
    bool sizes_agree = true;
    for (ScPoint point = 0; point < POINT_NONE; point++) {
        const ScObject *image = framebuffer->attached[point];
        if (!image || !image->format || image->width == 0 || image->height == 0)
            continue;
        if (image->format->point != point || !sc_is_renderable(image->format))
            return &formats;
        sizes_agree &=
            !previous || (image->width == previous->width && image->height == previous->height);
        previous = image;
    }
    if (!sizes_agree)
        return &sizes;
    return sc_join_depth_and_stencil(framebuffer) ? NULL : &pair;
}

bool sc_framebuffer_is_ready(const char *call, bool writes)
{
    const ScObject *framebuffer = sc_bound(KIND_FRAMEBUFFER);
    if (!framebuffer)
        return true;
    const ScDefect *defect = find_defect(framebuffer);
    if (defect) {
        sc_break(call, defect->rule);
        return false;
    }
    for (ScPoint point = 0; writes && point < POINT_NONE; point++) {
        if (framebuffer->attached[point])
            framebuffer->attached[point]->is_written = true;
    }
    return true;
}

GLenum glCheckFramebufferStatus(GLenum target)
{
    if (!IS_FRAMEBUFFER(target))
        return 0;
    const ScObject *framebuffer = sc_bound(KIND_FRAMEBUFFER);
    const ScDefect *defect = framebuffer ? find_defect(framebuffer) : NULL;
    return defect ? defect->status : sc_es()->CheckFramebufferStatus(target);
}

/* The last row is not padded. */
static bool pixels_fit(GLsizei width, GLsizei height, GLsizei room)
{
    if (width == 0 || height == 0)
        return true;
    uint64_t alignment = sc_integer(GL_PACK_ALIGNMENT) == 8 ? 8 : 4;
    uint64_t row = 4 * (uint64_t)width;
    uint64_t stride = (row + alignment - 1) / alignment * alignment;
    return stride * (uint64_t)(height - 1) + row <= (uint64_t)room;
}

void glReadnPixels(GLint x, GLint y, GLsizei width, GLsizei height, GLenum format, GLenum type,
                   GLsizei bufSize, void *data)
{
    if (HOLDS(RULE_READ_ENUM, sc_is_pixel_format(format, type)) &&
        HOLDS(RULE_READ_SIZE, width >= 0 && height >= 0) && HOLDS(RULE_ROOM_SIZE, bufSize >= 0) &&
        HOLDS(RULE_READ_FORMAT, format == GL_RGBA && type == GL_UNSIGNED_BYTE) &&
        HOLDS(RULE_READ_ROOM, pixels_fit(width, height, bufSize)) &&
        sc_framebuffer_is_ready(__func__, false))
        PASS_ON(SECTION_READING, ReadPixels(x, y, width, height, format, type, data));
}
