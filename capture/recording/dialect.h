/* Chooses the level of a pipeline that an OpenGL ES or SC program made. */
#ifndef GLSTEP_CAPTURE_RECORDING_DIALECT_H
#define GLSTEP_CAPTURE_RECORDING_DIALECT_H

#include "core/pipeline/pipeline.h"

/* Makes it one for glsc2 if it loaded binaries, or else for gles2. Where the program used more than
 * that level has, the pipeline goes to the level before, with a note. */
void fit_to_level(Pipeline *pipeline);

#endif
