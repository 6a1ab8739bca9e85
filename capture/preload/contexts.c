/* Watches each context for GL errors and describes its window. Errors come through
 * KHR_debug, because a call of glGetError would take them from the program. */
#include "capture/preload/preload.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static _Thread_local unsigned long errors;
static _Thread_local bool is_es2;
static _Thread_local bool is_egl;
static _Thread_local bool is_egl_es;
static _Thread_local bool has_fixed_functions;

unsigned long error_count(void)
{
    return errors;
}

bool context_has_pixel_buffers(void)
{
    return !is_es2;
}

bool context_is_egl(void)
{
    return is_egl;
}

bool context_is_es(void)
{
    return is_egl_es;
}

bool context_has_fixed_functions(void)
{
    return has_fixed_functions;
}

/* GL_DOUBLEBUFFER tells of the framebuffer that is bound for drawing. */
bool window_is_double(void)
{
    GLint bound = 0, is_double = 0;
    if (is_egl_es)
        return true;
    DRIVER(glGetIntegerv)(GL_DRAW_FRAMEBUFFER_BINDING, &bound);
    if (bound)
        DRIVER(glBindFramebuffer)(GL_DRAW_FRAMEBUFFER, 0);
    DRIVER(glGetIntegerv)(GL_DOUBLEBUFFER, &is_double);
    if (bound)
        DRIVER(glBindFramebuffer)(GL_DRAW_FRAMEBUFFER, (GLuint)bound);
    return is_double;
}

/* A program's own debug callback. */
typedef struct Listener {
    GLDEBUGPROC callback;
    const void *user;
} Listener;

static void GLAPIENTRY on_message(GLenum source, GLenum type, GLuint id, GLenum severity,
                                  GLsizei length, const GLchar *message, const void *user)
{
    if (source == GL_DEBUG_SOURCE_API && type == GL_DEBUG_TYPE_ERROR) {
        errors++;
        mark_text(MARKER_ERROR, message);
    }
    const Listener *listener = user;
    if (listener && listener->callback)
        listener->callback(source, type, id, severity, length, message, listener->user);
}

/* A context has one callback, so this library's stays and passes the messages on. The listener
 * lives as long as the context may, and is never freed. */
static void listen_too(GLDEBUGPROC callback, const void *user)
{
    Listener *listener = malloc(sizeof *listener);
    if (listener)
        *listener = (Listener){callback, user};
    NEXT(glDebugMessageCallback)(on_message, listener);
}

void glDebugMessageCallback(GLDEBUGPROC callback, const void *userParam)
{
    listen_too(callback, userParam);
}

void glDebugMessageCallbackARB(GLDEBUGPROCARB callback, const void *userParam)
{
    listen_too(callback, userParam);
}

EXPORTED void glDebugMessageCallbackKHR(GLDEBUGPROC callback, const void *user);
void glDebugMessageCallbackKHR(GLDEBUGPROC callback, const void *user)
{
    listen_too(callback, user);
}

/* A core profile has no such queries, and every other context has them. */
static bool is_core_profile(const char *version)
{
    return version[0] >= '3' && version[0] <= '9' && strncmp(version, "3.0", 3) != 0 &&
           strncmp(version, "3.1", 3) != 0 &&
           (get_integer(GL_CONTEXT_PROFILE_MASK) & GL_CONTEXT_CORE_PROFILE_BIT);
}

static void describe_window(uintptr_t drawable, bool is_es)
{
    char text[96];
    snprintf(text, sizeof text, "%ju %d %d %d %d %d %d", (uintmax_t)drawable,
             get_integer(GL_RED_BITS), get_integer(GL_ALPHA_BITS), get_integer(GL_SAMPLES),
             !is_es && get_integer(GL_DOUBLEBUFFER), get_integer(GL_DEPTH_BITS),
             get_integer(GL_STENCIL_BITS));
    mark_text(MARKER_WINDOW, text);
}

static void watch_context(const char *function, uintptr_t drawable)
{
    const char *version = (const char *)NEXT(glGetString)(GL_VERSION);
    if (!version)
        return;
    is_es2 = strncmp(version, "OpenGL ES 2", strlen("OpenGL ES 2")) == 0;
    const bool is_es = strstr(version, "OpenGL ES");
    is_egl = strncmp(function, "egl", strlen("egl")) == 0;
    is_egl_es = is_es && is_egl;
    const bool is_core = is_core_profile(version);
    has_fixed_functions = !is_es && !is_core;
    const char *extensions =
        is_core ? "GL_KHR_debug" : (const char *)NEXT(glGetString)(GL_EXTENSIONS);
    if (extensions && strstr(extensions, "GL_KHR_debug")) {
        NEXT(glDebugMessageCallback)(on_message, NULL);
        NEXT(glEnable)(GL_DEBUG_OUTPUT);
        NEXT(glEnable)(GL_DEBUG_OUTPUT_SYNCHRONOUS);
    }
    if (drawable && !is_core && !is_es)
        pbuffer_made_current(drawable);
    if (drawable && !is_core && get_integer(GL_FRAMEBUFFER_BINDING) == 0)
        describe_window(drawable, is_es);
}

/* GLUT makes its context current again for every event. */
static void made_current(const char *function, const void *context, uintptr_t drawable)
{
    static _Thread_local const void *last_context;
    static _Thread_local uintptr_t last_drawable;
    if (context && (context != last_context || drawable != last_drawable)) {
        require_traced(function);
        watch_context(function, drawable);
        frames_follow_size();
        if (process_is_left_out())
            send_news(PRELOAD_LEFT_OUT);
    }
    last_context = context;
    last_drawable = drawable;
}

Bool glXMakeCurrent(Display *dpy, GLXDrawable drawable, GLXContext ctx)
{
    const Bool done = NEXT(glXMakeCurrent)(dpy, drawable, ctx);
    made_current(__func__, done ? ctx : NULL, drawable);
    return done;
}

Bool glXMakeContextCurrent(Display *dpy, GLXDrawable draw, GLXDrawable read, GLXContext ctx)
{
    const Bool done = NEXT(glXMakeContextCurrent)(dpy, draw, read, ctx);
    made_current(__func__, done ? ctx : NULL, draw);
    return done;
}

EGLBoolean eglMakeCurrent(EGLDisplay dpy, EGLSurface draw, EGLSurface read, EGLContext ctx)
{
    const EGLBoolean done = NEXT(eglMakeCurrent)(dpy, draw, read, ctx);
    made_current(__func__, done ? ctx : NULL, (uintptr_t)draw);
    return done;
}
