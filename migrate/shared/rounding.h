/* Some changes cannot promise the same bits, such as filtering in a shader. A step marks the
 * commands that it changes so (Command.may_round), and states how far each may move a value. Only
 * the outputs that depend on those commands may differ. */
#ifndef GLSTEP_MIGRATE_SHARED_ROUNDING_H
#define GLSTEP_MIGRATE_SHARED_ROUNDING_H

#include "core/pipeline/pipeline.h"
#include "migrate/shared/report.h"

/* States a bound, and gives its reason both as a change and to the pipeline's reader. */
void note_rounding(Pipeline *pipeline, StepReport *report, Rounding rounding, const char *reason);

/* Clears the marks of an earlier step. */
void rounding_forget(Pipeline *pipeline);

/* By Port.index: how far the marked commands may move each value that is read into it. It is zeroed
 * where none bears on it. It follows whole textures, and takes no later write to clean one. */
NEVER_NULL Tolerance *rounding_bounds(Arena *arena, const Pipeline *pipeline, Rounding rounding);

#endif
