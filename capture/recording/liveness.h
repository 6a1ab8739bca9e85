/* Finds the operations that reach an output. */
#ifndef GLSTEP_CAPTURE_RECORDING_LIVENESS_H
#define GLSTEP_CAPTURE_RECORDING_LIVENESS_H

#include "capture/recording/recording.h"

typedef enum KeptDraws {
    KEEP_USED_DRAWS,   /* those that reach an output */
    KEEP_UNUSED_DRAWS, /* also the others before the last output, with all that they read */
    KEEP_NO_DRAWS      /* nothing but the reads, which then give no output its values */
} KeptDraws;

/* Gives them in order. A problem among them is ERROR_REFUSED, with the call's number and name, and
 * so is a recording with no output. `refusals` lists all the problems, for which an Error may have
 * no room. */
bool find_live_operations(Arena *arena, const Recording *recording, KeptDraws draws,
                          Operations *live, const char **refusals, Error *error);

/* Pixels that a draw is sure to overwrite, whatever they held. There may be more. */
Rect draw_coverage(const Operation *operation);

#endif
