/* For scripts/port-speed: takes the place of a self-test's first run, by the linker's --wrap. It
 * prints the median time of TIMED, in milliseconds. */
#include <GLSC2/glsc2.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#define JOINED(a, b, c) a##b##c
#define NAMED(before, port, after) JOINED(before, port, after)

bool NAMED(__real_, PORT, _run)(void);
bool NAMED(, PORT, _reset)(void);
bool NAMED(, PORT, _step)(void);

static double finished_at(void)
{
    struct timespec now;
    glFinish();
    clock_gettime(CLOCK_MONOTONIC, &now);
    return 1e3 * (double)now.tv_sec + 1e-6 * (double)now.tv_nsec;
}

static double time_of(bool (*call)(void))
{
    const double start = finished_at();
    if (!call())
        exit(1);
    return finished_at() - start;
}

static inline double whole_run(void)
{
    return time_of(NAMED(__real_, PORT, _run));
}

static inline double one_step(void)
{
    time_of(NAMED(, PORT, _reset));
    return time_of(NAMED(, PORT, _step));
}

static int in_order(const void *a, const void *b)
{
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

bool NAMED(__wrap_, PORT, _run)(void)
{
    double times[RUNS];
    TIMED();
    for (size_t i = 0; i < RUNS; i++)
        times[i] = TIMED();
    qsort(times, RUNS, sizeof *times, in_order);
    printf("%f\n", times[RUNS / 2]);
    exit(0);
}
