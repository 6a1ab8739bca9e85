/* GL leaves a quad's diagonal to the driver, and shading that is not linear across the quad depends
 * on it. Mesa cuts the quads of a display list from their last vertex, and others from their first.
 * A pipeline has no display lists, so it needs triangles to say that. */
#ifndef GLSTEP_CAPTURE_RECORDING_QUADS_H
#define GLSTEP_CAPTURE_RECORDING_QUADS_H

#include "capture/recording/recording.h"

/* Whether it is a draw from a display list, whose pixels may depend on the diagonals. */
bool draws_listed_quads(const Operation *operation);

/* Gives each such draw triangles for its quads. */
void cut_listed_quads(Arena *arena, const Operations *operations);

#endif
