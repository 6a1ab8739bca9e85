/* The mirror pass of a real transform. 2N real points are transformed as N complex ones, each a
 * pair of neighbours. This pass turns the spectrum of the pairs into that of the real points, or
 * back. Each bin (y, x) of one comes from the bin (y, x) of the other and its mirror image (-y,
 * -x). */
#ifndef GLSTEP_FFT_MIRROR_H
#define GLSTEP_FFT_MIRROR_H

#include "fft/planner.h"

/* The real points' spectrum has N + 1 columns. The last has textures of its own, so that the others
 * keep a size that is a power of two. */
typedef struct LastColumn {
    FftStorage storage;
    FftBuffer buffer;
} LastColumn;

/* A forward transform writes the last column, and an inverse one reads it. */
bool mirror_add(Planner *planner, const FftBuffer *from, const FftBuffer *to,
                const LastColumn *last, Error *error);

#endif
