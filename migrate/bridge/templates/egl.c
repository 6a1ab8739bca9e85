/* EGL. Displays, configurations and surfaces are the system's own, and contexts are the bridge's.
 */
#include "desktop/desktop.h"

#include <string.h>

#define PASS_ON(type, name, parameters, arguments)                                                 \
    type name parameters                                                                           \
    {                                                                                              \
        return SYSTEM(name) arguments;                                                             \
    }

// clang-format off
PASS_ON(EGLDisplay, eglGetDisplay, (EGLNativeDisplayType native), (native))
PASS_ON(EGLDisplay, eglGetPlatformDisplay, (EGLenum platform, void *native, const EGLAttrib *wishes),
        (platform, native, wishes))
PASS_ON(EGLBoolean, eglInitialize, (EGLDisplay display, EGLint *major, EGLint *minor),
        (display, major, minor))
PASS_ON(const char *, eglQueryString, (EGLDisplay display, EGLint name), (display, name))
PASS_ON(EGLint, eglGetError, (void), ())
PASS_ON(EGLBoolean, eglGetConfigs, (EGLDisplay display, EGLConfig *list, EGLint room, EGLint *count),
        (display, list, room, count))
PASS_ON(EGLBoolean, eglChooseConfig,
        (EGLDisplay display, const EGLint *wishes, EGLConfig *list, EGLint room, EGLint *count),
        (display, wishes, list, room, count))
PASS_ON(EGLBoolean, eglGetConfigAttrib, (EGLDisplay display, EGLConfig config, EGLint name, EGLint *value),
        (display, config, name, value))
PASS_ON(EGLSurface, eglCreateWindowSurface,
        (EGLDisplay display, EGLConfig config, EGLNativeWindowType window, const EGLint *wishes),
        (display, config, window, wishes))
PASS_ON(EGLSurface, eglCreatePlatformWindowSurface,
        (EGLDisplay display, EGLConfig config, void *window, const EGLAttrib *wishes),
        (display, config, window, wishes))
PASS_ON(EGLSurface, eglCreatePbufferSurface, (EGLDisplay display, EGLConfig config, const EGLint *wishes),
        (display, config, wishes))
PASS_ON(EGLBoolean, eglDestroySurface, (EGLDisplay display, EGLSurface surface), (display, surface))
PASS_ON(EGLBoolean, eglQuerySurface, (EGLDisplay display, EGLSurface surface, EGLint name, EGLint *value),
        (display, surface, name, value))
PASS_ON(EGLBoolean, eglSurfaceAttrib, (EGLDisplay display, EGLSurface surface, EGLint name, EGLint value),
        (display, surface, name, value))
PASS_ON(EGLBoolean, eglSwapInterval, (EGLDisplay display, EGLint interval), (display, interval))
PASS_ON(EGLBoolean, eglWaitNative, (EGLint engine), (engine))
PASS_ON(EGLSurface, eglGetCurrentSurface, (EGLint side), (side))
PASS_ON(EGLDisplay, eglGetCurrentDisplay, (void), ())
// clang-format on

static EGLenum bound_api = EGL_OPENGL_ES_API;

EGLBoolean eglBindAPI(EGLenum api)
{
    bound_api = api;
    return api == EGL_OPENGL_API || api == EGL_OPENGL_ES_API;
}

EGLenum eglQueryAPI(void)
{
    return bound_api;
}

EGLContext eglCreateContext(EGLDisplay display, EGLConfig config, EGLContext shared,
                            const EGLint *wishes)
{
    (void)display, (void)wishes;
    Context *context = bound_api == EGL_OPENGL_API ? create_context(shared) : NULL;
    if (context) {
        context->is_egl = true;
        context->config = config;
    }
    return context;
}

EGLBoolean eglDestroyContext(EGLDisplay display, EGLContext context)
{
    (void)display;
    if (context)
        ((Context *)context)->is_used = false;
    return context != NULL;
}

EGLBoolean eglQueryContext(EGLDisplay display, EGLContext context, EGLint name, EGLint *value)
{
    *value = name == EGL_CONTEXT_CLIENT_TYPE ? EGL_OPENGL_API
             : name == EGL_RENDER_BUFFER     ? EGL_BACK_BUFFER
                                             : 2;
    return name != EGL_CONFIG_ID ||
           eglGetConfigAttrib(display, ((Context *)context)->config, name, value);
}

EGLBoolean eglMakeCurrent(EGLDisplay display, EGLSurface surface, EGLSurface read,
                          EGLContext context)
{
    BridgeWindow window = {.is_double = true};
    EGLint wishes[] = {EGL_CONFIG_ID, 0, EGL_NONE}, count = 0;
    EGLConfig config = NULL;
    if (surface != EGL_NO_SURFACE && eglQuerySurface(display, surface, EGL_CONFIG_ID, &wishes[1]) &&
        eglChooseConfig(display, wishes, &config, 1, &count) && count > 0) {
        eglGetConfigAttrib(display, config, EGL_ALPHA_SIZE, &window.alpha_bits);
        eglGetConfigAttrib(display, config, EGL_DEPTH_SIZE, &window.depth_bits);
        eglGetConfigAttrib(display, config, EGL_STENCIL_SIZE, &window.stencil_bits);
    }
    /* Only a pbuffer answers this, and it has one buffer. */
    EGLint level = -1;
    if (config && eglQuerySurface(display, surface, EGL_MIPMAP_LEVEL, &level) && level >= 0)
        window.is_double = false;
    return read == surface && make_current(display, surface, context, window);
}

EGLContext eglGetCurrentContext(void)
{
    return current.context && current.context->is_egl ? current.context : EGL_NO_CONTEXT;
}

EGLBoolean eglSwapBuffers(EGLDisplay display, EGLSurface surface)
{
    return show_frame(display, surface);
}

/* The bridge's objects live as long as the program, so the display must too. */
EGLBoolean eglTerminate(EGLDisplay display)
{
    return display != EGL_NO_DISPLAY;
}

EGLBoolean eglReleaseThread(void)
{
    return !current.context ||
           make_current(current.display, EGL_NO_SURFACE, NULL, (BridgeWindow){0});
}

EGLBoolean eglWaitClient(void)
{
    find_gl_call("glFinish")();
    return EGL_TRUE;
}

EGLBoolean eglWaitGL(void)
{
    return eglWaitClient();
}

Procedure eglGetProcAddress(const char *name)
{
    if (strncmp(name, "egl", 3) != 0)
        return find_gl_call(name);
    return find_own_call(name) ? find_own_call(name) : SYSTEM(eglGetProcAddress)(name);
}
