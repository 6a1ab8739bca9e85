#include "context.h"

#include <EGL/egl.h>
#include <stddef.h>
#include <string.h>

/* EGL_EXT_platform_device, which the headers of plain EGL 1.4 lack. */
typedef EGLBoolean(EGLAPIENTRY *QueryDevices)(EGLint room, void **devices, EGLint *count);
typedef EGLDisplay(EGLAPIENTRY *GetDisplay)(EGLenum platform, void *device, const EGLint *wishes);
enum { PLATFORM_DEVICE = 0x313F, MAX_DEVICES = 16 };

static bool choose_config(EGLDisplay display, bool desktop, EGLint surfaces, EGLConfig *config)
{
    const EGLint wishes[] = {EGL_RENDERABLE_TYPE, desktop ? EGL_OPENGL_BIT : EGL_OPENGL_ES2_BIT,
                             EGL_SURFACE_TYPE, surfaces, EGL_NONE};
    EGLint count = 0;
    return eglChooseConfig(display, wishes, config, 1, &count) && count > 0;
}

static bool open_on(EGLDisplay display, bool desktop)
{
    static const EGLint es2[] = {EGL_CONTEXT_CLIENT_VERSION, 2, EGL_NONE};
    static const EGLint one_pixel[] = {EGL_WIDTH, 1, EGL_HEIGHT, 1, EGL_NONE};
    if (!eglInitialize(display, NULL, NULL) ||
        !eglBindAPI(desktop ? EGL_OPENGL_API : EGL_OPENGL_ES_API))
        return false;
    /* SC's EGL may have no pbuffers, and needs no surface. */
    EGLConfig config;
    EGLSurface surface = EGL_NO_SURFACE;
    if (choose_config(display, desktop, EGL_PBUFFER_BIT, &config))
        surface = eglCreatePbufferSurface(display, config, one_pixel);
    else if (!choose_config(display, desktop, 0, &config))
        return false;
    EGLContext context = eglCreateContext(display, config, EGL_NO_CONTEXT, desktop ? NULL : es2);
    return context != EGL_NO_CONTEXT && eglMakeCurrent(display, surface, surface, context);
}

bool context_open(bool desktop)
{
    const char *extensions = eglQueryString(EGL_NO_DISPLAY, EGL_EXTENSIONS);
    QueryDevices query_devices = (QueryDevices)eglGetProcAddress("eglQueryDevicesEXT");
    GetDisplay get_display = (GetDisplay)eglGetProcAddress("eglGetPlatformDisplayEXT");
    void *devices[MAX_DEVICES];
    EGLint count = 0;
    if (extensions && strstr(extensions, "EGL_EXT_platform_device") && query_devices &&
        get_display && query_devices(MAX_DEVICES, devices, &count)) {
        for (EGLint i = 0; i < count; i++) {
            if (open_on(get_display(PLATFORM_DEVICE, devices[i], NULL), desktop))
                return true;
        }
    }
    return open_on(eglGetDisplay(EGL_DEFAULT_DISPLAY), desktop);
}

void context_close(void)
{
    EGLDisplay display = eglGetCurrentDisplay();
    EGLContext context = eglGetCurrentContext();
    EGLSurface surface = eglGetCurrentSurface(EGL_DRAW);
    eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
    if (surface != EGL_NO_SURFACE)
        eglDestroySurface(display, surface);
    eglDestroyContext(display, context);
}
