/* Renderbuffers, whose size and format are set once. */
#include "glsc2/layer/layer.h"

#define IS_RENDERBUFFER(target) HOLDS(RULE_RENDERBUFFER_TARGET, (target) == GL_RENDERBUFFER)

void glGenRenderbuffers(GLsizei n, GLuint *renderbuffers)
{
    sc_generate(__func__, KIND_RENDERBUFFER, n, renderbuffers);
}

void glBindRenderbuffer(GLenum target, GLuint renderbuffer)
{
    if (IS_RENDERBUFFER(target))
        sc_bind(__func__, KIND_RENDERBUFFER, target, renderbuffer);
}

void glRenderbufferStorage(GLenum target, GLenum internalformat, GLsizei width, GLsizei height)
{
    ScObject *bound = sc_bound(KIND_RENDERBUFFER);
    const ScFormat *format = sc_format(internalformat);
    GLint most = sc_integer(GL_MAX_RENDERBUFFER_SIZE);
    if (!IS_RENDERBUFFER(target) ||
        !HOLDS(RULE_RENDERBUFFER_FORMAT, format && sc_is_renderable(format)) ||
        !HOLDS(RULE_RENDERBUFFER_SIZE,
               width >= 0 && height >= 0 && width <= most && height <= most) ||
        !HOLDS(RULE_RENDERBUFFER_BOUND, bound))
        return;
    if (bound->format) {
        HOLDS(RULE_RENDERBUFFER_IMMUTABLE,
              format == bound->format && width == bound->width && height == bound->height);
        return;
    }
    bound->format = format;
    bound->width = width;
    bound->height = height;
    sc_allocate_renderbuffer(bound);
    sc_after_driver(__func__, SECTION_RENDERBUFFERS);
}

/* The driver may hold depth and stencil together, where the program asked for one of them. */
void glGetRenderbufferParameteriv(GLenum target, GLenum pname, GLint *params)
{
    const ScObject *bound = sc_bound(KIND_RENDERBUFFER);
    if (!IS_RENDERBUFFER(target) ||
        !HOLDS(RULE_RENDERBUFFER_QUERY,
               ONE_OF(pname, GL_RENDERBUFFER_WIDTH, GL_RENDERBUFFER_HEIGHT,
                      GL_RENDERBUFFER_INTERNAL_FORMAT, GL_RENDERBUFFER_RED_SIZE,
                      GL_RENDERBUFFER_GREEN_SIZE, GL_RENDERBUFFER_BLUE_SIZE,
                      GL_RENDERBUFFER_ALPHA_SIZE, GL_RENDERBUFFER_DEPTH_SIZE,
                      GL_RENDERBUFFER_STENCIL_SIZE)) ||
        !HOLDS(RULE_RENDERBUFFER_BOUND, bound))
        return;
    const ScFormat *format = bound->format;
    if (format && pname == GL_RENDERBUFFER_INTERNAL_FORMAT)
        *params = (GLint)format->internal;
    else if (format && ((pname == GL_RENDERBUFFER_DEPTH_SIZE && format->point != POINT_DEPTH) ||
                        (pname == GL_RENDERBUFFER_STENCIL_SIZE && format->point != POINT_STENCIL)))
        *params = 0;
    else
        PASS_ON(SECTION_ENUMERATED_QUERIES, GetRenderbufferParameteriv(target, pname, params));
}
