/* The door of libbridge.so. */
#include "desktop/desktop.h"
#include "runtime/api.h"
#include "runtime/legacy/gpu.h"
#include "runtime/legacy/window.h"

#include <stdio.h>
#include <stdlib.h>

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

/* `run --list-planes` names the file. Each row is written at once, since a display may never end.
 */
static void list_plane(const char *row)
{
    const char *path = getenv("BRIDGE_PLANES_FILE");
    FILE *file = fopen(path, "a");
    if (!file || fprintf(file, "%s\n", row) < 0 || fclose(file) != 0) {
        perror(path);
        exit(EXIT_FAILURE);
    }
}

static void start(Procedure (*find_in_egl)(const char *name))
{
    legacy_plane_lister = getenv("BRIDGE_PLANES_FILE") ? list_plane : NULL;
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
