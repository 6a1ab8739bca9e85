/* Keeps the trace to one process at a time. A forked child inherits apitrace's buffer and writes it
 * out again when it ends, and any process that uses GL starts the file afresh. */
#include "capture/preload/preload.h"

#include <fcntl.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <unistd.h>

#pragma GCC visibility push(default)
#include <stdio.h>
#pragma GCC visibility pop

static const char variable[] = "TRACE_FILE";
static const char nowhere[] = "/dev/null";

static int trace_descriptor = -1;
static bool is_left_out;

bool process_is_left_out(void)
{
    return is_left_out;
}

/* The exit handlers that a child inherits would close its parent's windows, and wait for threads of
 * the driver that the child does not have. Those that it adds itself have run by now. */
static void end_child(int status, void *unused)
{
    (void)unused;
    fflush(NULL);
    _Exit(status);
}

static void leave_child_out(void)
{
    on_exit(end_child, NULL);
    const int null = open(nowhere, O_WRONLY | O_CLOEXEC);
    if (null >= 0 && !is_left_out)
        dup3(null, trace_descriptor, O_CLOEXEC);
    if (null >= 0)
        close(null);
    is_left_out = true;
}

/* The lock lasts as long as the descriptor, and the file is emptied only once it is held. */
static FILE *claim_trace(const char *path, const char *mode)
{
    const int descriptor = is_left_out ? -1 : open(path, O_WRONLY | O_CLOEXEC);
    if (descriptor >= 0 && flock(descriptor, LOCK_EX | LOCK_NB) == 0 &&
        ftruncate(descriptor, 0) == 0) {
        trace_descriptor = descriptor;
        pthread_atfork(NULL, NULL, leave_child_out);
        return fdopen(descriptor, mode);
    }
    if (descriptor >= 0)
        close(descriptor);
    is_left_out = true;
    return NEXT(fopen64)(nowhere, mode);
}

/* C++'s file streams, and so apitrace, open files with this. */
EXPORTED FILE *fopen64(const char *filename, const char *modes)
{
    const char *trace = modes[0] == 'w' ? getenv(variable) : NULL;
    return trace && strcmp(filename, trace) == 0 ? claim_trace(filename, modes)
                                                 : NEXT(fopen64)(filename, modes);
}

/* In a forked child, apitrace drops the variable and starts a trace in the current folder. */
EXPORTED int unsetenv(const char *name)
{
    return is_left_out && strcmp(name, variable) == 0 ? 0 : NEXT(unsetenv)(name);
}
