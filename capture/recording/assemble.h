/* Builds a pipeline from the operations that reach an output. */
#ifndef GLSTEP_CAPTURE_RECORDING_ASSEMBLE_H
#define GLSTEP_CAPTURE_RECORDING_ASSEMBLE_H

#include "capture/recording/recording.h"

/* Adds the commands, unfolded, with all that they use, and notes on what had to be assumed. */
bool assemble_pipeline(Pipeline *pipeline, const Recording *recording, const Operations *live,
                       Error *error);

/* How far a picture of this type may be from what a window held. A pipeline draws into a texture,
 * and a driver rounds differently there. */
Tolerance window_tolerance(ElementType type);

#endif
