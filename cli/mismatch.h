/* Says where a captured pipeline parts from the program that it was captured from. */
#ifndef GLSTEP_CLI_MISMATCH_H
#define GLSTEP_CLI_MISMATCH_H

#include "capture/import.h"
#include "conformance/runner.h"

typedef struct ReplayCheck {
    const Trace *trace;
    const RunFacts *facts;
    const Imported *imported;
    Runners *runners;
    Level level;
    const char *folder;  /* for a pipeline that differs, and the pictures of a wrong frame */
    const Port *output;  /* the first that differs */
    const Array *actual; /* what the pipeline gave for it; may be NULL */
} ReplayCheck;

/* Plays the trace with apitrace's player, and holds what each draw gave there against what it gives
 * in the pipeline. The result is whole lines. */
NEVER_NULL const char *mismatch_text(Arena *arena, const ReplayCheck *mismatch);

#endif
