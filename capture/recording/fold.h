/* Folds repeated commands into loops. */
#ifndef GLSTEP_CAPTURE_RECORDING_FOLD_H
#define GLSTEP_CAPTURE_RECORDING_FOLD_H

#include "core/pipeline/pipeline.h"

/* Takes a pipeline with no loops, and gives it the same run in fewer commands. A ping-pong becomes
 * one turn and a swap. Returns the number of loops. It takes linear time. */
size_t fold_loops(Pipeline *pipeline);

#endif
