/* Tables of roots of unity, computed in double precision and rounded once. */
#ifndef GLSTEP_FFT_TWIDDLE_H
#define GLSTEP_FFT_TWIDDLE_H

#include "fft/planner.h"

/* A float table holds two roots a texel. A packed one holds each part of one root as the unsigned
 * integer (2 + value) * 2^30. */

/* Which roots one lane of a table holds: in texel t, the one with k = first + step * t. */
typedef struct Powers {
    size_t first;
    size_t step;
} Powers;

typedef struct Twiddles {
    const char *name;
    Rect extent; /* texels are counted row by row */
    size_t order;
    Powers lanes[2]; /* a packed table has only the first */
} Twiddles;

/* Adds a table of exp(-2 pi i k / order), conjugated for an inverse transform. */
bool twiddles_add(Planner *planner, const Twiddles *twiddles, ComplexTexture *texture,
                  Error *error);

/* One such root. Those on the axes are exact. */
Vector2 twiddle(const FftProblem *problem, size_t k, size_t order);

#endif
