/* Preloaded into a GLX program, it prints the processor time of a frame in milliseconds, with the
 * driver's threads, and ends the program. scripts/bench-bridge uses it. */
#include <GL/gl.h>
#include <dlfcn.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

/* It times at least so many frames, and for at least so long. */
enum { WARM_FRAMES = 30, TIMED_FRAMES = 300, TIMED_MILLISECONDS = 1000 };

void glXSwapBuffers(void *display, unsigned long drawable);

static void find(const char *name, void *function)
{
    const void *found = dlsym(RTLD_NEXT, name);
    memcpy(function, &found, sizeof found);
}

/* A library that has failed to start draws nothing, and does that very fast. */
static bool has_picture(void)
{
    enum { SIDE = 256 };
    static GLuint pixels[SIDE * SIDE];
    __typeof__(&glReadPixels) read_pixels;
    bool differs = false;
    find("glReadPixels", &read_pixels);
    read_pixels(0, 0, SIDE, SIDE, GL_RGBA, GL_UNSIGNED_BYTE, pixels);
    for (size_t i = 1; i < sizeof pixels / sizeof *pixels; i++)
        differs = differs || pixels[i] != pixels[0];
    return differs;
}

void glXSwapBuffers(void *display, unsigned long drawable)
{
    static int frames;
    static double start, end;
    static __typeof__(&glXSwapBuffers) next;
    struct timespec now;
    if (frames >= WARM_FRAMES + TIMED_FRAMES && end - start >= TIMED_MILLISECONDS) {
        if (has_picture())
            dprintf(STDOUT_FILENO, "\nframe time %.3f\n", (end - start) / (frames - WARM_FRAMES));
        _exit(EXIT_SUCCESS);
    }
    if (!next)
        find("glXSwapBuffers", &next);
    next(display, drawable);
    clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &now);
    end = (double)now.tv_sec * 1e3 + (double)now.tv_nsec / 1e6;
    if (++frames == WARM_FRAMES)
        start = end;
}
