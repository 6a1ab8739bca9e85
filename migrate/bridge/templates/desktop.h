/* Runs an unmodified desktop binary on the bridge. None of this folder is for the target.
 *
 * `run` puts one library in the place of libGL, libEGL, libGLX and libOpenGL, so no desktop GL is
 * loaded. That library passes GL's calls on to libbridge.so (exports.c), and gives the program
 * windows and contexts (glx*.c, egl.c) that all stand on one ES context of the system's EGL
 * (windows.c). libbridge.so is loaded apart, since the calls below it have the same names. */
#ifndef BRIDGE_DESKTOP_H
#define BRIDGE_DESKTOP_H

#define _GNU_SOURCE
#include "bridge.h"

#include <EGL/egl.h>
#include <stddef.h>

/* The captured window had these. A program may count on a buffer that it did not ask for. */
enum {
    CAPTURED_ALPHA_BITS = ${alpha_bits},
    CAPTURED_DEPTH_BITS = ${depth_bits},
    CAPTURED_STENCIL_BITS = ${stencil_bits}
};

typedef void (*Procedure)(void);

/* exports.c */
Procedure system_procedure(const char *name);
#define SYSTEM(function)                                                                           \
    __extension__({                                                                                \
        static Procedure found;                                                                    \
        (__typeof__(&(function)))(found = found ? found : system_procedure(#function));            \
    })
/* One of this library's functions, or NULL. */
Procedure find_own_call(const char *name);
/* One of the bridge's calls, as the program may have it. NULL for a name that is not GL's. */
Procedure find_gl_call(const char *name);

/* What inner.c gives of libbridge.so. */
typedef struct Inner {
    void (*start)(Procedure (*find_in_egl)(const char *name));
    void (*blank_window)(void);
    bool (*front_is_due)(void);
    __typeof__(bridge_set_callback) *set_callback;
    __typeof__(bridge_init) *init;
    __typeof__(bridge_set_window) *set_window;
    __typeof__(bridge_end_frame) *end_frame;
    __typeof__(bridge_create_context) *create_context;
    __typeof__(bridge_use_context) *use_context;
} Inner;
const Inner *inner(void);
void report_fault(unsigned error, const char *description, void *user);

/* windows.c */
typedef struct Context {
    bool is_used;
    unsigned group;
    BridgeWindow window;
    unsigned stand_in; /* the framebuffer object that is its float pbuffer, or 0 */
    bool is_egl;       /* the program made it with EGL */
    EGLConfig config;  /* of such a one */
} Context;

typedef struct Current {
    Context *context; /* NULL if there is none */
    EGLDisplay display;
    EGLSurface surface;
} Current;
extern Current current;

/* NULL if there is no room. */
Context *create_context(const Context *shared);
/* The window's size is not needed. A NULL context releases the current one. */
bool make_current(EGLDisplay display, EGLSurface surface, Context *context, BridgeWindow window);
void follow_window_size(void);
/* A frame that lacks a draw is shown black. */
bool show_frame(EGLDisplay display, EGLSurface surface);

#endif
