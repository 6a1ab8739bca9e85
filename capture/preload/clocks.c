/* Makes a run repeatable: the program's clocks follow its frames, and its process id is fixed. The
 * driver and apitrace keep the real ones, since they wait on deadlines and name files. */
#include "capture/preload/preload.h"

#include <fnmatch.h>
#include <link.h>
#include <stdatomic.h>
#include <stdlib.h>

#pragma GCC visibility push(default)
#include <poll.h>
#include <signal.h>
#include <sys/select.h>
#include <sys/time.h>
#include <sys/times.h>
#include <time.h>
#include <unistd.h>
#pragma GCC visibility pop

/* As in GL/glut.h, which a build need not have. */
EXPORTED int glutGet(GLenum name);
enum { GLUT_ELAPSED_TIME = 700 };

/* Times are in microseconds. */
enum {
    MILLISECOND = 1000,
    SECOND = 1000 * MILLISECOND,
    FRAME_TIME = (SECOND + 59) / 60,
    START_SECONDS = 1000000000, /* 2001-09-09 01:46:40 UTC */
    /* A program that reads a clock more often than this in one frame waits for it to move. */
    PATIENT_READS = 256,
    /* Linux gives no process an id above 2^22, so a signal to this one can reach no stranger. */
    FIXED_PID = 5000000,
};

typedef enum Caller { CALLER_SYSTEM, CALLER_GLUT, CALLER_PROGRAM } Caller;

typedef struct FrameClock {
    _Atomic int64_t time;
    atomic_uint reads; /* since the last frame */
} FrameClock;

/* GLUT's also moves while it sleeps, so that its timers fire, and always in the same order. */
static FrameClock program_clock, glut_clock;
static pid_t first_pid; /* the real one; 0 unless the run is repeatable */

typedef struct CallerSearch {
    uintptr_t address;
    Caller caller;
    bool uses_gl;
} CallerSearch;

static bool matches(const char *path, const char *const *patterns)
{
    while (*patterns && fnmatch(*patterns, path, 0) != 0)
        patterns++;
    return *patterns != NULL;
}

static int find_caller(struct dl_phdr_info *library, size_t size, void *context)
{
    static const char *const graphics[] = {"*/libGL*",  "*/libEGL*",  "*/libOpenGL*",
                                           "*/libSDL*", "*/libglfw*", NULL};
    static const char *const system[] = {
        "*/libGL.*",     "*/libGLX*",  "*/libGLd*",     "*/libEGL*",     "*_dri.so",
        "*/libgallium*", "*/libLLVM*", "*/libnvidia*",  "*/libvulkan*",  "*/libdrm*",
        "*/libX*",       "*/libxcb*",  "*/libwayland*", "*/???trace.so", "*/glstep-capture.so",
        "/proc/*/fd/*",  NULL};
    (void)size;
    CallerSearch *search = context;
    search->uses_gl = search->uses_gl || matches(library->dlpi_name, graphics);
    for (size_t i = 0; i < library->dlpi_phnum; i++) {
        const ElfW(Phdr) *segment = &library->dlpi_phdr[i];
        if (segment->p_type != PT_LOAD ||
            search->address - library->dlpi_addr - segment->p_vaddr >= segment->p_memsz)
            continue;
        if (fnmatch("*/libglut.*", library->dlpi_name, 0) == 0)
            search->caller = CALLER_GLUT;
        else if (!matches(library->dlpi_name, system))
            search->caller = CALLER_PROGRAM;
    }
    return 0;
}

/* A shell or another tool that only starts the program counts as the system. */
static Caller caller_at(const void *address)
{
    static _Atomic int loads_gl = -1;
    if (first_pid == 0)
        return CALLER_SYSTEM;
    CallerSearch search = {(uintptr_t)address, CALLER_SYSTEM, false};
    dl_iterate_phdr(find_caller, &search);
    if (!search.uses_gl && loads_gl < 0)
        loads_gl = program_names("libGL") || program_names("libEGL");
    return search.uses_gl || loads_gl ? search.caller : CALLER_SYSTEM;
}
#define CALLER caller_at(__builtin_return_address(0))

__attribute__((constructor)) static void start_clocks(void)
{
    if (getenv(PRELOAD_REPEATABLE))
        first_pid = NEXT(getpid)();
}

void clocks_next_frame(void)
{
    program_clock.time += FRAME_TIME;
    glut_clock.time += FRAME_TIME;
    program_clock.reads = glut_clock.reads = 0;
}

/* Since the start of the program. */
static int64_t elapsed(Caller caller)
{
    FrameClock *clock = caller == CALLER_GLUT ? &glut_clock : &program_clock;
    if (clock->reads < PATIENT_READS)
        clock->reads++;
    else
        clock->time += caller == CALLER_GLUT ? MILLISECOND : FRAME_TIME;
    return clock->time;
}

static struct timespec time_of_day(Caller caller)
{
    const int64_t now = elapsed(caller);
    return (struct timespec){START_SECONDS + now / SECOND, now % SECOND * 1000};
}

int clock_gettime(clockid_t clock_id, struct timespec *tp)
{
    const Caller caller = CALLER;
    static _Atomic(__typeof__(&clock_gettime)) next; /* drivers call it often */
    if (!next)
        next = NEXT(clock_gettime);
    if (caller == CALLER_SYSTEM)
        return next(clock_id, tp);
    *tp = time_of_day(caller);
    if (clock_id == CLOCK_PROCESS_CPUTIME_ID || clock_id == CLOCK_THREAD_CPUTIME_ID)
        tp->tv_sec -= START_SECONDS;
    return 0;
}

int timespec_get(struct timespec *ts, int base)
{
    const Caller caller = CALLER;
    if (caller == CALLER_SYSTEM)
        return NEXT(timespec_get)(ts, base);
    *ts = time_of_day(caller);
    return base;
}

int gettimeofday(struct timeval *restrict tv, void *restrict tz)
{
    const Caller caller = CALLER;
    const int result = NEXT(gettimeofday)(tv, tz);
    if (caller != CALLER_SYSTEM && result == 0) {
        const struct timespec now = time_of_day(caller);
        *tv = (struct timeval){now.tv_sec, now.tv_nsec / 1000};
    }
    return result;
}

time_t time(time_t *timer)
{
    const Caller caller = CALLER;
    if (caller == CALLER_SYSTEM)
        return NEXT(time)(timer);
    const time_t now = time_of_day(caller).tv_sec;
    if (timer)
        *timer = now;
    return now;
}

clock_t clock(void)
{
    const Caller caller = CALLER;
    return caller == CALLER_SYSTEM ? NEXT(clock)() : elapsed(caller) * CLOCKS_PER_SEC / SECOND;
}

clock_t times(struct tms *buffer)
{
    const Caller caller = CALLER;
    if (caller == CALLER_SYSTEM)
        return NEXT(times)(buffer);
    const clock_t ticks = elapsed(caller) * sysconf(_SC_CLK_TCK) / SECOND;
    if (buffer)
        *buffer = (struct tms){.tms_utime = ticks};
    return ticks;
}

int glutGet(GLenum name)
{
    return name == GLUT_ELAPSED_TIME && CALLER == CALLER_PROGRAM
               ? (int)(elapsed(CALLER_PROGRAM) / MILLISECOND)
               : NEXT(glutGet)(name);
}

int select(int nfds, fd_set *restrict readfds, fd_set *restrict writefds,
           fd_set *restrict exceptfds, struct timeval *restrict timeout)
{
    const int64_t wait = timeout ? (int64_t)timeout->tv_sec * SECOND + timeout->tv_usec : 0;
    const int ready = NEXT(select)(nfds, readfds, writefds, exceptfds, timeout);
    if (ready == 0 && CALLER == CALLER_GLUT)
        glut_clock.time += wait;
    return ready;
}

int poll(struct pollfd *fds, nfds_t nfds, int timeout)
{
    static _Atomic(__typeof__(&poll)) next; /* each request to the X server calls it */
    if (!next)
        next = NEXT(poll);
    const int ready = next(fds, nfds, timeout);
    if (ready == 0 && timeout > 0 && CALLER == CALLER_GLUT)
        glut_clock.time += (int64_t)timeout * MILLISECOND;
    return ready;
}

/* A forked child has its own. */
pid_t getpid(void)
{
    const pid_t real = NEXT(getpid)();
    return real == first_pid && CALLER == CALLER_PROGRAM ? FIXED_PID : real;
}

int kill(pid_t pid, int sig)
{
    return NEXT(kill)(pid == FIXED_PID && first_pid != 0 ? first_pid : pid, sig);
}
