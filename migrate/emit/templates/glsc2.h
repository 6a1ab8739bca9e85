/* Stands in for the SC header on a desktop, where OpenGL ES 3.2 has every call that SC 2.0 has. It
 * enforces none of SC's rules. The Makefile says how to build against a real SC library. */
#include <GLES3/gl32.h>

/* A desktop driver has a stencil only in one buffer with the depths. So a stencil buffer is made
 * with both, and attaching it replaces the depth buffer. */
#undef GL_STENCIL_INDEX8
#define GL_STENCIL_INDEX8 GL_DEPTH24_STENCIL8
#define glFramebufferRenderbuffer(target, point, kind, name)                                       \
    glFramebufferRenderbuffer(                                                                     \
        target,                                                                                    \
        (point) == GL_STENCIL_ATTACHMENT && (name) ? GL_DEPTH_STENCIL_ATTACHMENT : (point), kind,  \
        name)
