/* A GL state machine that draws nothing. It follows a trace's calls and records what they would do
 * to pixels. */
#ifndef GLSTEP_CAPTURE_MACHINE_MACHINE_H
#define GLSTEP_CAPTURE_MACHINE_MACHINE_H

#include "capture/recording/recording.h"
#include "capture/trace/facts.h"

/* Past these, a trace is ERROR_LIMIT. */
enum {
    MACHINE_MAX_OPERATIONS = 1 << 20, /* draws, clears, copies, uploads and reads */
    MACHINE_MAX_CONTEXTS = 1024,
    MACHINE_MAX_MAPPED_BUFFERS = 256,
    MACHINE_MAX_BUFFERED_READS = 4096, /* in one buffer at one time */
    /* Display lists and buffers let a short trace stand for much. These bound the calls that lists
     * run in one frame, and the bytes of buffers, vertices and pixels, beyond those in the trace
     * itself. */
    MACHINE_MAX_LIST_CALLS = 1 << 22,
    MACHINE_MAX_DERIVED_MIB = 768,
};

typedef struct MachineOptions {
    /* A call that GL refused does nothing and gets a note. Otherwise it is a problem for all that
     * follows. */
    bool ignore_errors;
    bool keeps_matrix_calls;
    bool drops_draws; /* so that they count towards no limit */
} MachineOptions;

bool machine_run(Arena *arena, const Trace *trace, const RunFacts *facts, MachineOptions options,
                 Recording *recording, Error *error);

/* The same in steps, for calls that come from no trace. After a false, `error` has the cause. */
typedef struct Machine Machine;
NEVER_NULL Machine *machine_start(Arena *arena, const RunFacts *facts, bool ignore_errors,
                                  Recording *recording, Error *error);
bool machine_follow(Machine *machine, const TraceCall *call);

#endif
