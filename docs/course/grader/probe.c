/* The least that a submission does. If this fails, the machine is at fault. The grader defines
 * LEVEL_ with the level's name. */
#if defined(LEVEL_glsc2)
#include <GLSC2/glsc2.h>
#define API EGL_OPENGL_ES_API
#elif defined(LEVEL_gles2)
#include <GLES2/gl2.h>
#define API EGL_OPENGL_ES_API
#else
#define GL_GLEXT_PROTOTYPES
#include <GL/gl.h>
#define API EGL_OPENGL_API
#endif

#include "course.h"

int main(void)
{
    open_context(API);
    GLuint framebuffer, target;
    glGenFramebuffers(1, &framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    glGenRenderbuffers(1, &target);
    glBindRenderbuffer(GL_RENDERBUFFER, target);
    glRenderbufferStorage(GL_RENDERBUFFER, 0x8058 /* GL_RGBA8, under any of its names */, 1, 1);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_RENDERBUFFER, target);
    glClear(GL_COLOR_BUFFER_BIT);
    GLubyte texel[4];
#ifdef LEVEL_glsc2
    glReadnPixels(0, 0, 1, 1, GL_RGBA, GL_UNSIGNED_BYTE, sizeof texel, texel);
#else
    glReadPixels(0, 0, 1, 1, GL_RGBA, GL_UNSIGNED_BYTE, texel);
#endif
    return 0;
}
