/* The pass between the spectrum of real points and that of their pairs, taken as complex points.
 * Each bin (y, x) of one comes from the bins (y, x) and (-y, -x) of the other. */
#ifndef GLSTEP_FFT_MIRROR_H
#define GLSTEP_FFT_MIRROR_H

#include "fft/builder.h"

/* The real points' spectrum has one more column, which is kept apart. */
typedef struct LastColumn {
    FftStorage storage;
    FftBuffer buffer;
} LastColumn;

/* A forward transform writes the last column, and an inverse one reads it. */
bool mirror_add(FftBuilder *builder, const FftBuffer *from, const FftBuffer *to,
                const LastColumn *last, Error *error);

#endif
