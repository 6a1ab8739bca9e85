/* An emitted port can take step after step, each from the textures as the last one left them. One
 * run does not show that, so no verification would find a step that had changed. */
#ifndef GLSTEP_MIGRATE_STEPS_FUSE_STEPPING_H
#define GLSTEP_MIGRATE_STEPS_FUSE_STEPPING_H

#include "migrate/emit/schedule.h"
#include "migrate/steps/fuse/liveness.h"

typedef struct Stepping {
    const Pipeline *pipeline;
    PortSetUp set_up;
    size_t first_draw; /* among the top-level commands */
    bool *is_computed; /* by texture: more than uploads write it */
} Stepping;

Stepping stepping_of(const Pipeline *pipeline);

/* The textures that a further step needs, at the end of the pipeline. */
NEVER_NULL bool *live_between_steps(const Stepping *stepping, TextureLiveness *liveness);

/* Whether a step would do other work if these two draws of a list became one. The commands between
 * them may be NULL. */
bool moves_set_up(const Stepping *stepping, const Commands *list, size_t producer, size_t consumer);

#endif
