/* Turns a trace into a pipeline that a person can read. Nothing here runs a program or calls GL. */
#ifndef GLSTEP_CAPTURE_IMPORT_H
#define GLSTEP_CAPTURE_IMPORT_H

#include "capture/recording/liveness.h"
#include "capture/trace/facts.h"

typedef struct Imported {
    Pipeline *pipeline;    /* valid; its outputs have the saved values as goldens */
    Operations operations; /* those that it holds, as they were before loops were folded */
    Recording recording;
    size_t kept_draws;
    size_t dropped_draws;
    size_t dropped_uploads;
    size_t loops;
    bool follows_mesa;
    bool depends_on_driver; /* so that option makes a difference */
    const char *refusals;   /* if the import is refused for its draws: the whole list; else NULL */
} Imported;

typedef struct ImportOptions {
    const char *name;   /* of the pipeline */
    bool ignore_errors; /* a call that GL refused is a note, and not a refusal */
    KeptDraws draws;
    bool follows_mesa; /* in how it cuts the quads of display lists, and in glAccum */
    /* It draws upside down, or is refused, and takes the units of polygon offsets from the window.
     */
    bool rounds_as_window;
    bool keeps_matrix_calls; /* as formulas that are unfolded */
} ImportOptions;

/* What reaches an output and has no place in a pipeline is ERROR_REFUSED, with the number and name
 * of its call. machine/machine.h and trace.h have the limits. */
bool import_trace(Arena *arena, const Trace *trace, const RunFacts *facts, ImportOptions options,
                  Imported *imported, Error *error);

#endif
