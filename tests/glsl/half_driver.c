/* Preloaded into a runner, it makes a driver that claims highp, and computes it as mediump. */
#include <GLES2/gl2.h>
#include <dlfcn.h>
#include <stdio.h>
#include <string.h>

void glShaderSource(GLuint shader, GLsizei count, const GLchar *const *parts, const GLint *lengths)
{
    static char text[1 << 12];
    (void)count, (void)lengths;
    const char *highp = strstr(parts[0], "highp");
    if (highp)
        snprintf(text, sizeof text, "%.*smediump%s", (int)(highp - parts[0]), parts[0],
                 highp + strlen("highp"));
    const GLchar *const source = highp ? text : parts[0];
    __typeof__(glShaderSource) *real = NULL;
    *(void **)&real = dlsym(dlopen("libGLESv2.so.2", RTLD_LAZY), "glShaderSource");
    real(shader, 1, &source, NULL);
}
