/* Framebuffers, renderbuffers, and reading pixels. */
#include "glsc2/layer/layer.h"

#include <stdint.h>

#define IS_FRAMEBUFFER(target) HOLDS(RULE_FRAMEBUFFER_TARGET, (target) == GL_FRAMEBUFFER)
#define IS_RENDERBUFFER(target) HOLDS(RULE_RENDERBUFFER_TARGET, (target) == GL_RENDERBUFFER)
#define HAS_RENDERBUFFER(target)                                                                   \
    (IS_RENDERBUFFER(target) &&                                                                    \
     HOLDS(RULE_RENDERBUFFER_BOUND, sc_integer(GL_RENDERBUFFER_BINDING) != 0))
#define HAS_ATTACHMENT(target, point)                                                              \
    (IS_FRAMEBUFFER(target) &&                                                                     \
     HOLDS(RULE_ATTACHMENT, sc_one_of((point), points, COUNT_OF(points))) &&                       \
     HOLDS(RULE_FRAMEBUFFER_BOUND, sc_integer(GL_FRAMEBUFFER_BINDING) != 0))

static const GLenum points[] = {GL_COLOR_ATTACHMENT0, GL_DEPTH_ATTACHMENT, GL_STENCIL_ATTACHMENT};

void glGenRenderbuffers(GLsizei n, GLuint *renderbuffers)
{
    if (!HOLDS(RULE_NAME_COUNT, n >= 0))
        return;
    PASS_ON(SECTION_RENDERBUFFERS, GenRenderbuffers(n, renderbuffers));
    sc_create_objects(sc_es()->BindRenderbuffer, GL_RENDERBUFFER, GL_RENDERBUFFER_BINDING, n,
                      renderbuffers);
}

void glBindRenderbuffer(GLenum target, GLuint renderbuffer)
{
    if (IS_RENDERBUFFER(target) &&
        HOLDS(RULE_RENDERBUFFER_NAME, renderbuffer == 0 || sc_es()->IsRenderbuffer(renderbuffer)))
        PASS_ON(SECTION_RENDERBUFFERS, BindRenderbuffer(target, renderbuffer));
}

static GLint renderbuffer_property(GLenum name)
{
    GLint value = 0;
    sc_es()->GetRenderbufferParameteriv(GL_RENDERBUFFER, name, &value);
    return value;
}

static bool keeps_storage(GLenum format, GLsizei width, GLsizei height)
{
    GLint old_width = renderbuffer_property(GL_RENDERBUFFER_WIDTH);
    GLint old_height = renderbuffer_property(GL_RENDERBUFFER_HEIGHT);
    return (old_width == 0 && old_height == 0) ||
           (old_width == width && old_height == height &&
            (GLenum)renderbuffer_property(GL_RENDERBUFFER_INTERNAL_FORMAT) == format);
}

void glRenderbufferStorage(GLenum target, GLenum internalformat, GLsizei width, GLsizei height)
{
    GLint most = sc_integer(GL_MAX_RENDERBUFFER_SIZE);
    if (HOLDS(RULE_RENDERBUFFER_FORMAT,
              sc_format(internalformat) ||
                  ONE_OF(internalformat, GL_DEPTH_COMPONENT16, GL_DEPTH_COMPONENT24_OES,
                         GL_STENCIL_INDEX8)) &&
        HOLDS(RULE_RENDERBUFFER_SIZE,
              width >= 0 && height >= 0 && width <= most && height <= most) &&
        HAS_RENDERBUFFER(target) &&
        HOLDS(RULE_RENDERBUFFER_IMMUTABLE, keeps_storage(internalformat, width, height)))
        PASS_ON(SECTION_RENDERBUFFERS, RenderbufferStorage(target, internalformat, width, height));
}

void glGetRenderbufferParameteriv(GLenum target, GLenum pname, GLint *params)
{
    if (HOLDS(RULE_RENDERBUFFER_QUERY,
              ONE_OF(pname, GL_RENDERBUFFER_WIDTH, GL_RENDERBUFFER_HEIGHT,
                     GL_RENDERBUFFER_INTERNAL_FORMAT, GL_RENDERBUFFER_RED_SIZE,
                     GL_RENDERBUFFER_GREEN_SIZE, GL_RENDERBUFFER_BLUE_SIZE,
                     GL_RENDERBUFFER_ALPHA_SIZE, GL_RENDERBUFFER_DEPTH_SIZE,
                     GL_RENDERBUFFER_STENCIL_SIZE)) &&
        HAS_RENDERBUFFER(target))
        PASS_ON(SECTION_QUERIES, GetRenderbufferParameteriv(target, pname, params));
}

void glGenFramebuffers(GLsizei n, GLuint *framebuffers)
{
    if (!HOLDS(RULE_NAME_COUNT, n >= 0))
        return;
    PASS_ON(SECTION_FRAMEBUFFERS, GenFramebuffers(n, framebuffers));
    sc_create_objects(sc_es()->BindFramebuffer, GL_FRAMEBUFFER, GL_FRAMEBUFFER_BINDING, n,
                      framebuffers);
}

void glBindFramebuffer(GLenum target, GLuint framebuffer)
{
    if (IS_FRAMEBUFFER(target) &&
        HOLDS(RULE_FRAMEBUFFER_NAME, framebuffer == 0 || sc_es()->IsFramebuffer(framebuffer)))
        PASS_ON(SECTION_FRAMEBUFFERS, BindFramebuffer(target, framebuffer));
}

static void note_attachment(GLenum point, GLuint name)
{
    if (point != GL_COLOR_ATTACHMENT0 && name != 0)
        sc_context()->has_depth_or_stencil = true;
}

void glFramebufferRenderbuffer(GLenum target, GLenum attachment, GLenum renderbuffertarget,
                               GLuint renderbuffer)
{
    if (HAS_ATTACHMENT(target, attachment) && IS_RENDERBUFFER(renderbuffertarget) &&
        HOLDS(RULE_RENDERBUFFER_NAME, renderbuffer == 0 || sc_es()->IsRenderbuffer(renderbuffer))) {
        PASS_ON(SECTION_ATTACHING,
                FramebufferRenderbuffer(target, attachment, renderbuffertarget, renderbuffer));
        note_attachment(attachment, renderbuffer);
    }
}

void glFramebufferTexture2D(GLenum target, GLenum attachment, GLenum textarget, GLuint texture,
                            GLint level)
{
    if (HAS_ATTACHMENT(target, attachment) &&
        (texture == 0 || (HOLDS(RULE_TEXTURE_TARGET, textarget == GL_TEXTURE_2D) &&
                          HOLDS(RULE_ATTACHMENT_LEVEL, level == 0) &&
                          HOLDS(RULE_TEXTURE_NAME, sc_es()->IsTexture(texture))))) {
        PASS_ON(SECTION_ATTACHING,
                FramebufferTexture2D(target, attachment, textarget, texture, level));
        note_attachment(attachment, texture);
    }
}

static GLuint attachment_property(GLenum point, GLenum name)
{
    GLint value = 0;
    sc_es()->GetFramebufferAttachmentParameteriv(GL_FRAMEBUFFER, point, name, &value);
    return (GLuint)value;
}

static bool is_attachment_query(GLenum point, GLenum name)
{
    GLenum type = attachment_property(point, GL_FRAMEBUFFER_ATTACHMENT_OBJECT_TYPE);
    return name == GL_FRAMEBUFFER_ATTACHMENT_OBJECT_TYPE ||
           (name == GL_FRAMEBUFFER_ATTACHMENT_OBJECT_NAME && type != GL_NONE) ||
           (name == GL_FRAMEBUFFER_ATTACHMENT_TEXTURE_LEVEL && type == GL_TEXTURE);
}

void glGetFramebufferAttachmentParameteriv(GLenum target, GLenum attachment, GLenum pname,
                                           GLint *params)
{
    if (HAS_ATTACHMENT(target, attachment) &&
        HOLDS(RULE_ATTACHMENT_QUERY, is_attachment_query(attachment, pname)))
        *params = (GLint)attachment_property(attachment, pname);
}

typedef struct Size {
    GLsizei width;
    GLsizei height;
} Size;

/* Zero where nothing is attached. */
static Size attachment_size(GLenum point)
{
    GLenum type = attachment_property(point, GL_FRAMEBUFFER_ATTACHMENT_OBJECT_TYPE);
    if (type == GL_NONE)
        return (Size){0};
    GLuint name = attachment_property(point, GL_FRAMEBUFFER_ATTACHMENT_OBJECT_NAME);
    if (type == GL_TEXTURE) {
        const ScTexture *texture = sc_texture(name);
        return texture ? (Size){texture->width, texture->height} : (Size){0};
    }
    GLuint bound = (GLuint)sc_integer(GL_RENDERBUFFER_BINDING);
    sc_es()->BindRenderbuffer(GL_RENDERBUFFER, name);
    Size size = {renderbuffer_property(GL_RENDERBUFFER_WIDTH),
                 renderbuffer_property(GL_RENDERBUFFER_HEIGHT)};
    sc_es()->BindRenderbuffer(GL_RENDERBUFFER, bound);
    return size;
}

/* ES 3 drivers take attachments of different sizes, so the driver's word is not enough. */
bool sc_attachments_agree(void)
{
    if (!sc_context()->has_depth_or_stencil || sc_integer(GL_FRAMEBUFFER_BINDING) == 0)
        return true;
    Size first = {0};
    for (size_t i = 0; i < COUNT_OF(points); i++) {
        Size size = attachment_size(points[i]);
        if (first.width == 0)
            first = size;
        else if (size.width != 0 && (size.width != first.width || size.height != first.height))
            return false;
    }
    return true;
}

GLenum glCheckFramebufferStatus(GLenum target)
{
    if (!IS_FRAMEBUFFER(target))
        return 0;
    return sc_attachments_agree() ? sc_es()->CheckFramebufferStatus(target)
                                  : GL_FRAMEBUFFER_INCOMPLETE_DIMENSIONS;
}

/* The last row is not padded. */
static bool pixels_fit(GLsizei width, GLsizei height, GLsizei room)
{
    if (width == 0 || height == 0)
        return true;
    uint64_t alignment = sc_integer(GL_PACK_ALIGNMENT) == 8 ? 8 : 4;
    uint64_t row = 4 * (uint64_t)width;
    uint64_t stride = (row + alignment - 1) / alignment * alignment;
    return room > 0 && stride * (uint64_t)(height - 1) + row <= (uint64_t)room;
}

void glReadnPixels(GLint x, GLint y, GLsizei width, GLsizei height, GLenum format, GLenum type,
                   GLsizei bufSize, void *data)
{
    if (HOLDS(RULE_READ_ENUM, sc_is_pixel_format(format, type)) &&
        HOLDS(RULE_READ_SIZE, width >= 0 && height >= 0) &&
        HOLDS(RULE_READ_FORMAT, format == GL_RGBA && type == GL_UNSIGNED_BYTE) &&
        HOLDS(RULE_READ_ROOM, pixels_fit(width, height, bufSize)) &&
        HOLDS(RULE_FRAMEBUFFER_DIMENSIONS, sc_attachments_agree()))
        PASS_ON(SECTION_READING, ReadPixels(x, y, width, height, format, type, data));
}
