/* Which textures hold something that a later command still needs. */
#ifndef GLSTEP_MIGRATE_STEPS_FUSE_LIVENESS_H
#define GLSTEP_MIGRATE_STEPS_FUSE_LIVENESS_H

#include "migrate/steps/fuse/cover.h"

/* Start one with `covers` and `count`. A set has a flag for each of the first `count` textures. */
typedef struct TextureLiveness {
    Covers *covers;
    size_t count;
    Map replacing; /* by draw: one bit for each target that it fills anew */
    Map loops;     /* by loop: the set at the end of its body, so far */
} TextureLiveness;

/* Whether nothing is left in the target of what it held before the draw. */
bool draw_fills_target(TextureLiveness *liveness, const Command *command, size_t target);

/* Turns the set after a command into the set before it. */
void liveness_step_back(TextureLiveness *liveness, const Command *command, bool *live);
/* Turns the set after a loop into the set at the end of its body, which is also the one before it.
 */
void liveness_enter_loop(TextureLiveness *liveness, const Command *loop, bool *live);

#endif
