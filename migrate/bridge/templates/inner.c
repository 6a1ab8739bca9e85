/* The door of libbridge.so. */
#include "desktop/desktop.h"
#include "runtime/api.h"
#include "runtime/legacy/window.h"

static Procedure (*find)(const char *name);

/* The SC layer asks EGL for these. Here it finds the system's, and not those of egl.c. */
#define PASS_ON(type, name, parameters, arguments)                                                 \
    type name parameters                                                                           \
    {                                                                                              \
        static Procedure found;                                                                    \
        found = found ? found : find(#name);                                                       \
        return ((__typeof__(&name))found)arguments;                                                \
    }

PASS_ON(EGLContext, eglGetCurrentContext, (void), ())
PASS_ON(EGLDisplay, eglGetCurrentDisplay, (void), ())
PASS_ON(EGLint, eglGetError, (void), ())
PASS_ON(Procedure, eglGetProcAddress, (const char *name), (name))
PASS_ON(EGLBoolean, eglQueryContext,
        (EGLDisplay display, EGLContext context, EGLint name, EGLint *value),
        (display, context, name, value))

static void start(Procedure (*find_in_egl)(const char *name))
{
    find = find_in_egl;
}

static void blank_window(void)
{
    bridge_hand_over();
    glClear(GL_COLOR_BUFFER_BIT);
    bridge_take_over();
}

const Inner bridge_inner = {start,
                            blank_window,
                            legacy_front_is_due,
                            bridge_set_callback,
                            bridge_init,
                            bridge_set_window,
                            bridge_end_frame,
                            bridge_create_context,
                            bridge_use_context};
