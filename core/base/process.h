/* Child processes that leave nothing behind. A child and all that it starts form a process group,
 * which ends when it is stopped, and also when this process ends in any way. */
#ifndef GLSTEP_CORE_BASE_PROCESS_H
#define GLSTEP_CORE_BASE_PROCESS_H

#include "core/base/error.h"

#include <sys/types.h>

typedef enum Stream {
    STREAM_NULL,
    STREAM_INHERIT,
    STREAM_PIPE, /* process_write(), process_read(), or for errors Process.last_errors */
} Stream;

typedef struct ProcessOptions {
    const char *const *words;       /* ends with NULL; the first is looked up in PATH */
    const char *const *environment; /* NAME=VALUE items to add or replace; NULL or ends with NULL */
    Stream input;
    Stream output;
    Stream errors;
    const char *folder; /* where it starts, and where a relative program lies; NULL for here */
} ProcessOptions;

enum { PROCESS_ERRORS_SIZE = 1024 };

/* A zeroed Process is not running. */
typedef struct Process {
    pid_t pid;
    pid_t guard;  /* leads the group, and kills it when `lifeline` closes */
    int lifeline; /* descriptors, or -1 */
    int input;
    int output;
    int errors;
    bool ended;
    int status;                            /* as waitpid() gives it, once it has ended */
    char last_errors[PROCESS_ERRORS_SIZE]; /* the end of what it wrote to a piped stderr */
} Process;

/* A monotonic clock. A deadline is a time on it, or INFINITY. */
double clock_seconds(void);

/* A program that cannot be started is ERROR_UNSUPPORTED. The child is not in the terminal's
 * foreground, so it cannot read from there. */
bool process_start(Process *process, const ProcessOptions *options, Error *error);

/* Both move every byte, or give ERROR_CRASH (the child closed its end) or ERROR_TIMEOUT. */
bool process_write(Process *process, Bytes bytes, double deadline, Error *error);
bool process_read(Process *process, void *data, size_t size, double deadline, Error *error);

/* Closes the child's input and waits for it to end. Returns false at the deadline. */
bool process_wait(Process *process, double deadline);
bool process_succeeded(const Process *process);
/* "exited with status 3", "was killed by signal 11 (Segmentation fault)" */
NEVER_NULL const char *process_fate(Arena *arena, const Process *process);

/* Ends the whole group, first asking and then by force. Every started process needs it. `status`
 * and `last_errors` stay. */
void process_stop(Process *process);

/* Starts, waits and stops. An unsuccessful end is ERROR_CRASH, with the last errors. */
bool process_run(const ProcessOptions *options, double deadline, Error *error);

#endif
