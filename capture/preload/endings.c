/* Ends a GLUT program that waits for a user who is not there. */
#include "capture/preload/preload.h"

#include <stdlib.h>
#include <time.h>

/* As in GL/glut.h, which a build need not have. */
EXPORTED void glutMainLoop(void);
void glutTimerFunc(unsigned milliseconds, void (*callback)(int), int value);

enum { IDLE_MILLISECONDS = 2000, BUSY_TICKS = CLOCKS_PER_SEC / 1000 };

static void end_if_idle(int is_due)
{
    static clock_t before;
    static time_t since;
    /* In a repeatable run, GLUT's timers can be ahead of the real time. */
    const bool is_early = is_due && time(NULL) - since < IDLE_MILLISECONDS / 1000;
    if (is_due && !is_early && clock() - before < BUSY_TICKS) {
        mark_text(MARKER_NOTE, "The program was ended when it only waited for a user.");
        exit(EXIT_SUCCESS);
    }
    NEXT(glutTimerFunc)(IDLE_MILLISECONDS, end_if_idle, true);
    if (!is_early) {
        before = clock();
        since = time(NULL);
    }
}

void glutMainLoop(void)
{
    if (getenv(PRELOAD_UNATTENDED))
        end_if_idle(false);
    NEXT(glutMainLoop)();
}
