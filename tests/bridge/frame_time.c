/* Preloaded into a GLX program, it prints the processor time of a frame in milliseconds, with the
 * driver's threads, and ends the program. scripts/bench-bridge uses it. */
#include <dlfcn.h>
#include <stdio.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

enum { WARM_FRAMES = 30, TIMED_FRAMES = 300 };

void glXSwapBuffers(void *display, unsigned long drawable);

void glXSwapBuffers(void *display, unsigned long drawable)
{
    static int frames;
    static double start;
    const void *found = dlsym(RTLD_NEXT, "glXSwapBuffers");
    void (*next)(void *, unsigned long);
    struct timespec now;
    memcpy(&next, &found, sizeof next);
    next(display, drawable);
    clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &now);
    const double milliseconds = (double)now.tv_sec * 1e3 + (double)now.tv_nsec / 1e6;
    if (++frames == WARM_FRAMES)
        start = milliseconds;
    if (frames == WARM_FRAMES + TIMED_FRAMES) {
        dprintf(STDOUT_FILENO, "\nframe time %.3f\n", (milliseconds - start) / TIMED_FRAMES);
        _exit(0);
    }
}
