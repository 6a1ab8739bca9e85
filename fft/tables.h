/* The tables that compute shaders read, computed in double precision and rounded once. Each is NULL
 * where memory is short. */
#ifndef GLSTEP_FFT_TABLES_H
#define GLSTEP_FFT_TABLES_H

#include "fft/dispatch.h"
#include "fft/problem.h"

/* exp(-2 pi i k / order) */
void forward_root(size_t k, size_t order, double root[2]);

/* A dispatch's twiddles, with w_n for exp(-2 pi i / n). First come those after each round but the
 * last. A round of radix R that has n points left to join has w_n^(q p) at [q - 1][p], for p below
 * n / R. twiddles_start() is where a round's part starts.
 *
 * If `done` is more than 1, the last round's place holds those for the points that are read. The
 * point r = b + B j of a column, where B is the first round's count of butterflies, is multiplied
 * by w^(k r) of the order done * length. That is the product of w^(k b) at [b][k], and of w^(k B j)
 * at [B + j - 1][k]. */
size_t twiddles_start(const FftGroup *group, size_t round);
size_t twiddles_count(const FftGroup *group, size_t done);
const float *twiddles_table(Arena *arena, const FftGroup *group, size_t done);

/* For the mirror pass: -i w^k, for k up to half the length, or the conjugate for an inverse. */
const float *mirror_table(Arena *arena, size_t length, bool inverse);

/* For Bluestein's method: the chirp exp(-pi i k^2 / length) for k below `length`, then the first
 * padded / 2 + 1 bins of the filter's spectrum, which is symmetric. The filter is conjugated, and
 * holds all the scaling. */
size_t bluestein_count(size_t length, size_t padded);
const float *bluestein_table(Arena *arena, size_t length, size_t padded, bool inverse);

#endif
