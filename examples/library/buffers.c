/* A transform between two of the program's own GL buffers. The points never leave the GPU.
 *
 *     cc buffers.c $(pkg-config --cflags --libs glstep-gles31 egl glesv2) */
#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <GLES3/gl31.h>
#include <glstep/fft.h>
#include <stdio.h>

enum { LENGTH = 1000 };

static EGLBoolean open_context(void)
{
    static const EGLint version[] = {EGL_CONTEXT_MAJOR_VERSION, 3, EGL_CONTEXT_MINOR_VERSION, 1,
                                     EGL_NONE};
    EGLDisplay display = eglGetPlatformDisplay(EGL_PLATFORM_SURFACELESS_MESA, NULL, NULL);
    EGLContext context = eglInitialize(display, NULL, NULL)
                             ? eglCreateContext(display, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, version)
                             : EGL_NO_CONTEXT;
    return context && eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, context);
}

int main(void)
{
    static const float impulse[2 * LENGTH] = {1};
    GLuint buffers[2] = {0};
    if (!open_context()) {
        fputs("no ES 3.1 context\n", stderr);
        return 1;
    }
    glGenBuffers(2, buffers);
    for (int i = 0; i < 2; i++) {
        glBindBuffer(GL_SHADER_STORAGE_BUFFER, buffers[i]);
        glBufferData(GL_SHADER_STORAGE_BUFFER, sizeof impulse, i == 0 ? impulse : NULL,
                     GL_DYNAMIC_COPY);
    }

    glstep_error error;
    glstep_fft *plan = glstep_fft_plan(1, LENGTH, GLSTEP_FFT_CURRENT_CONTEXT, &error);
    if (!plan || glstep_fft_execute_buffers(plan, buffers[0], buffers[1], &error) != GLSTEP_OK) {
        fprintf(stderr, "%s\n", error.message);
        return 1;
    }
    /* A shader that read the spectrum next would need GL_SHADER_STORAGE_BARRIER_BIT. */
    glMemoryBarrier(GL_BUFFER_UPDATE_BARRIER_BIT);
    const float *bins =
        glMapBufferRange(GL_SHADER_STORAGE_BUFFER, 0, sizeof impulse, GL_MAP_READ_BIT);
    const float last = bins ? bins[2 * LENGTH - 2] : 0;
    printf("the last bin is %g\n", (double)last);
    glstep_fft_destroy(plan);
    return last == 1 ? 0 : 1;
}
