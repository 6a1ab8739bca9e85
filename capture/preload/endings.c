/* Ends a program that would run for ever, as if its window had been closed. */
#include "capture/preload/preload.h"

#include <stdatomic.h>
#include <stdlib.h>
#include <time.h>

/* As in GL/glut.h, which a build need not have. */
EXPORTED void glutMainLoop(void);
void glutTimerFunc(unsigned milliseconds, void (*callback)(int), int value);

enum { IDLE_MILLISECONDS = 2000, BUSY_TICKS = CLOCKS_PER_SEC / 1000 };

static void count_frame(void)
{
    static atomic_ulong frames;
    const char *limit = getenv(PRELOAD_FRAMES);
    if (limit && ++frames == strtoul(limit, NULL, 10))
        exit(EXIT_SUCCESS);
}

void glXSwapBuffers(Display *dpy, GLXDrawable drawable)
{
    NEXT(glXSwapBuffers)(dpy, drawable);
    count_frame();
}

EGLBoolean eglSwapBuffers(EGLDisplay dpy, EGLSurface surface)
{
    const EGLBoolean done = NEXT(eglSwapBuffers)(dpy, surface);
    count_frame();
    return done;
}

static void end_if_idle(int is_due)
{
    static clock_t before;
    if (is_due && clock() - before < BUSY_TICKS) {
        mark_text(MARKER_NOTE, "The program was ended when it only waited for a user.");
        exit(EXIT_SUCCESS);
    }
    NEXT(glutTimerFunc)(IDLE_MILLISECONDS, end_if_idle, true);
    before = clock();
}

void glutMainLoop(void)
{
    if (getenv(PRELOAD_UNATTENDED))
        end_if_idle(false);
    NEXT(glutMainLoop)();
}
