/* The program's contexts, which all draw in one ES context. */
#include "desktop/desktop.h"

#include "bridge_limits.h"

#include <EGL/eglext.h>
#include <GL/gl.h>
#include <pthread.h>

Current current;

static Context contexts[BRIDGE_CONTEXTS];
static EGLContext es_context;
static bool has_started;

Context *create_context(const Context *shared)
{
    static unsigned last_group;
    unsigned index = 0;
    while (index < BRIDGE_CONTEXTS &&
           (contexts[index].is_used || &contexts[index] == current.context))
        index++;
    const unsigned group = shared ? shared->group : ++last_group;
    if (!inner()->create_context(index, group))
        return NULL;
    contexts[index] = (Context){.is_used = true, .group = group};
    return &contexts[index];
}

static void measure(BridgeWindow *window)
{
    window->width = window->height = 0;
    if (current.surface != EGL_NO_SURFACE) {
        SYSTEM(eglQuerySurface)(current.display, current.surface, EGL_WIDTH, &window->width);
        SYSTEM(eglQuerySurface)(current.display, current.surface, EGL_HEIGHT, &window->height);
    }
}

void follow_window_size(void)
{
    BridgeWindow *window = &current.context->window;
    const BridgeWindow before = *window;
    measure(window);
    if (window->width != before.width || window->height != before.height)
        inner()->set_window(window);
}

bool make_current(EGLDisplay display, EGLSurface surface, Context *context, BridgeWindow window)
{
    static const EGLint es2[] = {EGL_CONTEXT_CLIENT_VERSION, 2, EGL_NONE};
    static pthread_t owner;
    if (current.context && !pthread_equal(owner, pthread_self())) {
        if (context)
            report_fault(GL_INVALID_OPERATION, "only one thread at a time may have a context",
                         NULL);
        return !context;
    }
    owner = pthread_self();
    if (context == current.context && surface == current.surface)
        return true;
    if (current.context)
        inner()->set_window(&current.context->window); /* which draws what is pending */
    current = (Current){0};
    if (!context)
        return SYSTEM(eglMakeCurrent)(display, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
    SYSTEM(eglBindAPI)(EGL_OPENGL_ES_API);
    if (es_context == EGL_NO_CONTEXT)
        es_context = SYSTEM(eglCreateContext)(display, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, es2);
    if (es_context == EGL_NO_CONTEXT ||
        !SYSTEM(eglMakeCurrent)(display, surface, surface, es_context))
        return false;
    current = (Current){context, display, surface};
    context->window = window;
    measure(&context->window);
    has_started = has_started || inner()->init(&context->window);
    return has_started && inner()->use_context((unsigned)(context - contexts), &context->window);
}

bool show_frame(EGLDisplay display, EGLSurface surface)
{
    const bool is_current = current.context && surface == current.surface;
    if (is_current && !inner()->end_frame())
        inner()->blank_window();
    return SYSTEM(eglSwapBuffers)(display, surface);
}
