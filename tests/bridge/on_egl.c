/* The flight display in a pbuffer of EGL, in place of its GLUT window. */
#include "examples/flight-display/display.h"

#include <EGL/egl.h>
#include <stddef.h>

int main(void)
{
    static const EGLint wishes[] = {EGL_RENDERABLE_TYPE,
                                    EGL_OPENGL_BIT,
                                    EGL_SURFACE_TYPE,
                                    EGL_PBUFFER_BIT,
                                    EGL_STENCIL_SIZE,
                                    8,
                                    EGL_NONE};
    static const EGLint size[] = {EGL_WIDTH, 200, EGL_HEIGHT, 150, EGL_NONE};
    EGLDisplay display = eglGetDisplay(EGL_DEFAULT_DISPLAY);
    EGLConfig configs[256];
    EGLint count = 0, red = 0, at = -1;
    if (!eglInitialize(display, NULL, NULL) || !eglBindAPI(EGL_OPENGL_API) ||
        !eglChooseConfig(display, wishes, configs, 256, &count))
        return 1;
    while (red != 8 && ++at < count)
        eglGetConfigAttrib(display, configs[at], EGL_RED_SIZE, &red);
    EGLSurface surface = red == 8 ? eglCreatePbufferSurface(display, configs[at], size) : NULL;
    if (!surface || !eglMakeCurrent(display, surface, surface,
                                    eglCreateContext(display, configs[at], NULL, NULL)))
        return 1;
    display_start();
    display_draw(&(Flight){-3, 20, 90, 150, 3000, "EGL"}, size[1], size[3]);
    return !eglSwapBuffers(display, surface);
}
