#include "context.h"

#include <EGL/egl.h>
#include <stddef.h>
#include <string.h>

/* EGL_EXT_platform_device, which the headers of plain EGL 1.4 lack. */
typedef EGLBoolean(EGLAPIENTRY *QueryDevices)(EGLint room, void **devices, EGLint *count);
typedef EGLDisplay(EGLAPIENTRY *GetDisplay)(EGLenum platform, void *device, const EGLint *wishes);
#define PLATFORM_DEVICE 0x313FU
#define MAX_DEVICES 16

static bool choose_config(EGLDisplay display, bool desktop, EGLint surfaces, EGLConfig *config)
{
    const EGLint wishes[5] = {EGL_RENDERABLE_TYPE, desktop ? EGL_OPENGL_BIT : EGL_OPENGL_ES2_BIT,
                              EGL_SURFACE_TYPE, surfaces, EGL_NONE};
    EGLint count = 0;
    const EGLBoolean has_answered = eglChooseConfig(display, wishes, config, 1, &count);
    return (has_answered != 0U) && (count > 0);
}

static bool make_current(EGLDisplay display, bool desktop, EGLConfig config, EGLSurface surface)
{
    static const EGLint es2[3] = {EGL_CONTEXT_CLIENT_VERSION, 2, EGL_NONE};
    EGLContext context = eglCreateContext(display, config, EGL_NO_CONTEXT, desktop ? NULL : es2);
    bool is_current = false;
    if (context != EGL_NO_CONTEXT) {
        is_current = eglMakeCurrent(display, surface, surface, context) != 0U;
        if (!is_current) {
            (void)eglDestroyContext(display, context);
        }
    }
    return is_current;
}

/* SC's EGL needs no surface, and may have no pbuffers. One serves only where EGL insists. */
static bool open_on(EGLDisplay display, bool desktop)
{
    static const EGLint one_pixel[5] = {EGL_WIDTH, 1, EGL_HEIGHT, 1, EGL_NONE};
    const EGLenum api = desktop ? (EGLenum)EGL_OPENGL_API : (EGLenum)EGL_OPENGL_ES_API;
    EGLConfig config = NULL;
    bool is_open = false;
    if (eglInitialize(display, NULL, NULL) == 0U) {
        /* It is not there. */
    } else if (eglBindAPI(api) == 0U) {
        /* It lacks the API. */
    } else {
        if (choose_config(display, desktop, 0, &config)) {
            is_open = make_current(display, desktop, config, EGL_NO_SURFACE);
        }
        if (!is_open) {
            if (choose_config(display, desktop, EGL_PBUFFER_BIT, &config)) {
                is_open = make_current(display, desktop, config,
                                       eglCreatePbufferSurface(display, config, one_pixel));
            }
        }
    }
    return is_open;
}

bool context_open(bool desktop)
{
    const char *extensions = eglQueryString(EGL_NO_DISPLAY, EGL_EXTENSIONS);
    QueryDevices query_devices = (QueryDevices)eglGetProcAddress("eglQueryDevicesEXT");
    GetDisplay get_display = (GetDisplay)eglGetProcAddress("eglGetPlatformDisplayEXT");
    void *devices[MAX_DEVICES];
    EGLint count = 0;
    bool is_open = false;
    if ((extensions != NULL) && (strstr(extensions, "EGL_EXT_platform_device") != NULL) &&
        (query_devices != NULL) && (get_display != NULL)) {
        if (query_devices(MAX_DEVICES, devices, &count) == 0U) {
            count = 0;
        }
        for (EGLint i = 0; (i < count) && !is_open; i++) {
            is_open = open_on(get_display(PLATFORM_DEVICE, devices[i], NULL), desktop);
        }
    }
    if (!is_open) {
        is_open = open_on(eglGetDisplay(EGL_DEFAULT_DISPLAY), desktop);
    }
    return is_open;
}

void context_close(void)
{
    EGLDisplay display = eglGetCurrentDisplay();
    EGLContext context = eglGetCurrentContext();
    EGLSurface surface = eglGetCurrentSurface(EGL_DRAW);
    (void)eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
    if (surface != EGL_NO_SURFACE) {
        (void)eglDestroySurface(display, surface);
    }
    (void)eglDestroyContext(display, context);
}
