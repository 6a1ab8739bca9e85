/* Finds out whether a run stays within the limits that a step states. The outputs cannot tell: a
 * saturated value or a missing trip may move them by less than rounding does. So the step's input
 * runs once more, with passes added that watch each limit. */
#ifndef GLSTEP_CONFORMANCE_LIMITS_LIMITS_H
#define GLSTEP_CONFORMANCE_LIMITS_LIMITS_H

#include "conformance/diagnose/diagnose.h"
#include "migrate/shared/report.h"

/* `input` is the run before the step. Each sets `breach` to what went past a limit, as in "cuts the
 * loop at blur.frag:4 short: ...", or to NULL. */
bool find_saturation(Arena *arena, const Side *input, const StepReport *report, const char **breach,
                     Error *error);
bool find_cut_loop(Arena *arena, const Side *input, const StepReport *report, const char **breach,
                   Error *error);

/* Where the added passes write what they see: all zeros while they see nothing. */
typedef struct Witness {
    Texture *texture;
    Port *port; /* float32 (height, width, 4) */
} Witness;

/* Adds a float texture of the model's size. */
Witness witness_add(Pipeline *pipeline, const Texture *model);
/* Has it read after all commands so far. */
void witness_read(Pipeline *pipeline, Witness witness);

#endif
