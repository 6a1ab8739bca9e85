/* Where tolerances come from. docs/tolerances.md derives the figures. */
#ifndef GLSTEP_CONFORMANCE_TOLERANCE_H
#define GLSTEP_CONFORMANCE_TOLERANCE_H

#include "conformance/compare.h"
#include "core/base/map.h"
#include "fft/problem.h"

/* The unit round-off of a single float. */
#define TOLERANCE_UNIT 0x1p-24

/* The tolerances of several arrays. */
typedef struct Tolerances {
    Map named;
    Tolerance otherwise;
} Tolerances;

void tolerances_put(Arena *arena, Tolerances *tolerances, const char *name, Tolerance tolerance);
Tolerance tolerances_find(const Tolerances *tolerances, const char *name);

bool tolerance_is_zero(Tolerance tolerance);
/* For an error that comes on top of another. */
Tolerance tolerance_sum(Tolerance a, Tolerance b);

/* Relative L2 bounds for one FFT of a power of two of points: on noise, and on any input. */
double tolerance_fft_noise(size_t points);
double tolerance_fft_worst(size_t points, bool real);

/* Below this size, noise has too few rounding errors for them to average out. */
enum { TOLERANCE_NOISE_POINTS = 256 };

/* An L2 bound, and the bound on the worst value that follows if the errors are noise. */
Tolerance tolerance_of_noise(double l2, const Array *golden);
/* Both bounds for a transform of `input`. */
Tolerance tolerance_fft(const FftProblem *problem, bool is_noise, const Array *input,
                        const Array *golden);

#endif
