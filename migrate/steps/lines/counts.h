/* A stipple's counter runs on along a strip, and a vertex shader cannot add up the segments before
 * its own. So the step does that, for the draw's present matrices and viewport. */
#ifndef GLSTEP_MIGRATE_STEPS_LINES_COUNTS_H
#define GLSTEP_MIGRATE_STEPS_LINES_COUNTS_H

#include "migrate/shared/variants.h"

typedef VEC(float) StippleCounts;

/* Whether the geometry has a strip or a loop of more than one segment. */
bool has_joined_segments(const Geometry *geometry);

/* The counter at the start of each segment. `evaluators` keeps one for each program. The draw must
 * have a vertex shader. */
bool count_stipple(Variants *variants, Map *evaluators, const Command *command,
                   StippleCounts *counts, Error *error);

#endif
