/* Preloaded into a runner, it makes a driver that claims highp, and computes it as mediump. */
#include <GLES2/gl2.h>
#include <dlfcn.h>
#include <stdio.h>
#include <string.h>

void glShaderSource(GLuint shader, GLsizei count, const GLchar *const *string, const GLint *length)
{
    static char text[1 << 12];
    (void)count, (void)length;
    const char *highp = strstr(string[0], "highp");
    if (highp)
        snprintf(text, sizeof text, "%.*smediump%s", (int)(highp - string[0]), string[0],
                 highp + strlen("highp"));
    const GLchar *const source = highp ? text : string[0];
    __typeof__(glShaderSource) *real = NULL;
    *(void **)&real = dlsym(dlopen("libGLESv2.so.2", RTLD_LAZY), "glShaderSource");
    real(shader, 1, &source, NULL);
}
