/* Some changes cannot promise the same bits, such as filtering in a shader. A step marks the
 * commands that it changes so (Command.may_round), and only the outputs that depend on those may
 * differ. */
#ifndef GLSTEP_MIGRATE_SHARED_ROUNDING_H
#define GLSTEP_MIGRATE_SHARED_ROUNDING_H

#include "core/pipeline/pipeline.h"
#include "migrate/shared/report.h"

/* Says why results may now differ a little, both as a change and to the pipeline's reader. */
void note_rounding(Pipeline *pipeline, StepReport *report, const char *reason);

/* Clears the marks of an earlier step. */
void rounding_forget(Pipeline *pipeline);
/* By Port.index: whether a marked command bears on what is read into it. It follows whole textures,
 * and takes no later write to clean one. */
NEVER_NULL const bool *rounding_reach(Arena *arena, const Pipeline *pipeline);

#endif
