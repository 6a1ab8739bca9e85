/* A driver may store a window with its top row first, and a texture with its bottom row first. It
 * then rounds differently in the two, which shows where faces tie in depth, or a look-up lies
 * between two texels or mipmaps. A pipeline that draws upside down rounds as the window did. */
#ifndef GLSTEP_CAPTURE_RECORDING_ORIENTATION_H
#define GLSTEP_CAPTURE_RECORDING_ORIENTATION_H

#include "core/pipeline/pipeline.h"

/* Turns all that is drawn for the frames upside down, and their reads too, so the outputs stay
 * upright. False, with nothing changed, if a shader there could tell, or a window's pixels are
 * copied. */
bool turn_windows_over(Pipeline *pipeline);

#endif
