/* One pass of a Stockham transform. */
#ifndef GLSTEP_FFT_BUTTERFLIES_H
#define GLSTEP_FFT_BUTTERFLIES_H

#include "fft/planner.h"

/* A pass joins each `radix` sub-transforms into one that is `radix` times as long. With points
 * counted through one transform, input r of butterfly e is the point e + (radix - 1) * stride *
 * floor(e / stride) + r * stride, and its output q goes to the point e + q * points / radix. */
typedef struct Butterflies {
    const char *name;
    size_t radix;  /* 4, or 2 where the length is 1 */
    size_t length; /* of the sub-transforms that it reads */
    size_t stride;
} Butterflies;

bool butterflies_add(Planner *planner, const Butterflies *butterflies, const FftBuffer *from,
                     const FftBuffer *to, Error *error);

#endif
