#include "core/egl/context.h"

#include <EGL/egl.h>
#include <stdlib.h>
#include <string.h>

/* EGL's device and platform extensions. A board's headers may have only EGL 1.4, so their types and
 * numbers stand here, and the library is asked for them at run time. */
typedef void *EglDevice;
typedef EGLDisplay(EGLAPIENTRY *GetPlatformDisplay)(EGLenum platform, void *native,
                                                    const EGLint *attributes);
typedef EGLBoolean(EGLAPIENTRY *QueryDevices)(EGLint room, EglDevice *devices, EGLint *count);
typedef const char *(EGLAPIENTRY *QueryDeviceString)(EglDevice device, EGLint name);
enum { PLATFORM_DEVICE = 0x313F, PLATFORM_SURFACELESS = 0x31DD };
/* From EGL_KHR_create_context. */
enum { CONTEXT_MINOR_VERSION = 0x30FB, OPENGL_ES3_BIT = 0x40 };

enum { MAX_DEVICES = 32 };

typedef struct ContextKind {
    const char *name;
    EGLenum api;
    EGLint renderable;
    EGLint attributes[5];
} ContextKind;

static const ContextKind kinds[] = {
    [CONTEXT_DESKTOP] = {"OpenGL", EGL_OPENGL_API, EGL_OPENGL_BIT, {EGL_NONE}},
    [CONTEXT_ES] = {"OpenGL ES 2.0",
                    EGL_OPENGL_ES_API,
                    EGL_OPENGL_ES2_BIT,
                    {EGL_CONTEXT_CLIENT_VERSION, 2, EGL_NONE}},
    [CONTEXT_COMPUTE] = {"OpenGL ES 3.1",
                         EGL_OPENGL_ES_API,
                         OPENGL_ES3_BIT,
                         {EGL_CONTEXT_CLIENT_VERSION, 3, CONTEXT_MINOR_VERSION, 1, EGL_NONE}},
};

typedef struct Current {
    EGLDisplay display;
    EGLContext context;
    EGLSurface draw;
    EGLSurface read;
} Current;

struct Context {
    const ContextKind *kind;
    Current own;
    EGLenum previous_api;
    Current previous;
};

static bool has_client_extension(const char *name)
{
    return list_has_word(eglQueryString(EGL_NO_DISPLAY, EGL_EXTENSIONS), name);
}

static EGLDisplay platform_display(EGLenum platform, void *native)
{
    const GetPlatformDisplay get_display =
        (GetPlatformDisplay)eglGetProcAddress("eglGetPlatformDisplayEXT");
    return get_display ? get_display(platform, native, NULL) : EGL_NO_DISPLAY;
}

static EGLint list_devices(EglDevice devices[MAX_DEVICES])
{
    const QueryDevices query = (QueryDevices)eglGetProcAddress("eglQueryDevicesEXT");
    EGLint count = 0;
    const bool listed = has_client_extension("EGL_EXT_platform_device") && query &&
                        query(MAX_DEVICES, devices, &count);
    return listed ? count : 0;
}

static bool is_software(EglDevice device)
{
    const QueryDeviceString query = (QueryDeviceString)eglGetProcAddress("eglQueryDeviceStringEXT");
    return query && list_has_word(query(device, EGL_EXTENSIONS), "EGL_MESA_device_software");
}

static bool choose_config(EGLDisplay display, const ContextKind *kind, EGLint surfaces,
                          EGLConfig *config)
{
    const EGLint wishes[] = {EGL_RENDERABLE_TYPE, kind->renderable, EGL_SURFACE_TYPE, surfaces,
                             EGL_NONE};
    EGLint count = 0;
    return eglChooseConfig(display, wishes, config, 1, &count) && count == 1;
}

/* A display is never terminated, since EGL shares it with the rest of the process. */
static bool try_display(Context *context, EGLDisplay display)
{
    static const EGLint one_pixel[] = {EGL_WIDTH, 1, EGL_HEIGHT, 1, EGL_NONE};
    if (display == EGL_NO_DISPLAY || !eglInitialize(display, NULL, NULL) ||
        !eglBindAPI(context->kind->api))
        return false;
    /* SC's EGL needs no surface, whether it says so or not (SC 2.0.1, section 1.6.1). */
    EGLConfig config;
    const bool surfaceless =
        list_has_word(eglQueryString(display, EGL_EXTENSIONS), "EGL_KHR_surfaceless_context") ||
        !choose_config(display, context->kind, EGL_PBUFFER_BIT, &config);
    if (surfaceless && !choose_config(display, context->kind, 0, &config))
        return false;
    EGLContext made = eglCreateContext(display, config, EGL_NO_CONTEXT, context->kind->attributes);
    if (made == EGL_NO_CONTEXT)
        return false;
    EGLSurface surface =
        surfaceless ? EGL_NO_SURFACE : eglCreatePbufferSurface(display, config, one_pixel);
    context->own = (Current){display, made, surface, surface};
    return true;
}

static bool try_device(Context *context, EglDevice device)
{
    return try_display(context, platform_display(PLATFORM_DEVICE, device));
}

static bool open_chosen(Context *context, const char *choice, Error *error)
{
    EglDevice devices[MAX_DEVICES];
    const EGLint count = list_devices(devices);
    char *end;
    const long index = strtol(choice, &end, 10);
    if (*end != '\0' || index < 0 || index >= count)
        return fail(error, ERROR_UNSUPPORTED,
                    "GLSTEP_DEVICE is '%s', but EGL lists %d device(s), counted from 0", choice,
                    count);
    return try_device(context, devices[index]) ||
           fail(error, ERROR_UNSUPPORTED,
                "EGL device %ld gives no context of %s (EGL error 0x%04x)", index,
                context->kind->name, (unsigned)eglGetError());
}

static bool wants_software(void)
{
    const char *value = getenv("LIBGL_ALWAYS_SOFTWARE");
    return value && *value && strchr("1tTyY", *value);
}

static bool open_any(Context *context, Error *error)
{
    EglDevice devices[MAX_DEVICES];
    const EGLint count = list_devices(devices);
    for (int round = 0; round < 2; round++) {
        const bool software = wants_software() == (round == 0);
        for (EGLint i = 0; i < count; i++) {
            if (is_software(devices[i]) == software && try_device(context, devices[i]))
                return true;
        }
    }
    if (has_client_extension("EGL_MESA_platform_surfaceless") &&
        try_display(context, platform_display(PLATFORM_SURFACELESS, NULL)))
        return true;
    if (try_display(context, eglGetDisplay(EGL_DEFAULT_DISPLAY)))
        return true;
    error_set(error, ERROR_UNSUPPORTED, "no EGL driver gives an %s context", context->kind->name);
    error_hint(error, "Install a GPU's driver, or Mesa's software one (on Debian: libegl-mesa0 and "
                      "libgl1-mesa-dri).");
    return false;
}

Context *context_create(Arena *arena, ContextApi api, Error *error)
{
    Context *context = arena_new(arena, Context);
    context->kind = &kinds[api];
    const EGLenum previous_api = eglQueryAPI();
    const char *choice = getenv("GLSTEP_DEVICE");
    const bool opened =
        choice && *choice ? open_chosen(context, choice, error) : open_any(context, error);
    eglBindAPI(previous_api);
    return opened ? context : NULL;
}

void context_destroy(Context *context)
{
    if (context->own.draw != EGL_NO_SURFACE)
        eglDestroySurface(context->own.display, context->own.draw);
    eglDestroyContext(context->own.display, context->own.context);
}

static bool make_current(Current current)
{
    return eglMakeCurrent(current.display, current.draw, current.read, current.context);
}

bool context_enter(Context *context, Error *error)
{
    context->previous_api = eglQueryAPI();
    context->previous = (Current){eglGetCurrentDisplay(), eglGetCurrentContext(),
                                  eglGetCurrentSurface(EGL_DRAW), eglGetCurrentSurface(EGL_READ)};
    if (eglBindAPI(context->kind->api) && make_current(context->own))
        return true;
    const EGLint code = eglGetError();
    eglBindAPI(context->previous_api);
    error_set(error, ERROR_UNSUPPORTED, "cannot make the EGL context current (EGL error 0x%04x)",
              (unsigned)code);
    if (code == EGL_BAD_ACCESS)
        error_hint(error, "Another thread is using it, or a GLX context is current on this one. "
                          "With GLX or GLUT, work in the current context instead.");
    return false;
}

void context_leave(Context *context)
{
    make_current((Current){.display = context->own.display});
    eglBindAPI(context->previous_api);
    if (context->previous.context != EGL_NO_CONTEXT)
        make_current(context->previous);
}
