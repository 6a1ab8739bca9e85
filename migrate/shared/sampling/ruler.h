/* GLSL ES 1.00 has no derivatives, so a shader learns the level of detail from a "ruler": a small
 * mipmapped texture whose levels hold their own numbers. */
#ifndef GLSTEP_MIGRATE_SHARED_SAMPLING_RULER_H
#define GLSTEP_MIGRATE_SHARED_SAMPLING_RULER_H

#include "core/pipeline/pipeline.h"

enum { MAX_RULER_LEVELS = 16 };

typedef struct Rulers {
    Pipeline *pipeline;
    Texture *made[MAX_RULER_LEVELS + 1][2]; /* by levels, and whether those are blended */
    Commands uploads;                       /* for the caller to put first */
} Rulers;

bool ruler_is_blended(const Texture *texture);
/* The ruler for look-ups of `texture`, which is made for the first command that uses it. */
Texture *ruler_for(Rulers *rulers, const Texture *texture, const Command *user, Error *error);

#endif
