/* An ES 2.0 context with no window. The SC layer runs in one too. */
#ifndef BY_HAND_CONTEXT_H
#define BY_HAND_CONTEXT_H

#include <EGL/egl.h>
#include <EGL/eglext.h>

#include "host.h"

static inline void open_context(void)
{
    static const EGLint version[] = {EGL_CONTEXT_CLIENT_VERSION, 2, EGL_NONE};
    EGLDisplay display = eglGetPlatformDisplay(EGL_PLATFORM_SURFACELESS_MESA, NULL, NULL);
    if (!eglInitialize(display, NULL, NULL))
        die("no EGL display");
    EGLContext context = eglCreateContext(display, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, version);
    if (!context || !eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, context))
        die("no ES 2.0 context");
}

#endif
