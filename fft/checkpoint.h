/* The FFT's checkpoints, and their values as the CPU computes them.
 *
 * A checkpoint is the array after a sub-transform length L, in Stockham's order. It does not depend
 * on the radices that led there. With N complex points in a row and M = N / L:
 *
 *   length_L   1D: (rows, L, M)   [y][k][m] is bin k of the DFT of row y's points m, m + M, ...
 *              2D: (L, rows, M)   the same values, at [k][y][m]
 *   height_L   2D: (L, N, rows / L)   the rows are done, and [k][x][m] is bin k of the DFT of
 *                                     column x's points m, m + rows / L, ...
 *
 * An inverse sub-transform divides by L. A real transform of 2N points runs a complex one of N,
 * whose points are pairs of neighbours. The inverse's length_1 is the spectrum of those pairs.
 * A version has the checkpoints of the lengths that its passes reach. */
#ifndef GLSTEP_FFT_CHECKPOINT_H
#define GLSTEP_FFT_CHECKPOINT_H

#include "fft/problem.h"

typedef struct FftCheckpoint {
    bool down_columns; /* height_L */
    size_t length;
} FftCheckpoint;

NEVER_NULL const char *fft_checkpoint_name(Arena *arena, FftCheckpoint checkpoint);
Shape fft_checkpoint_shape(const FftProblem *problem, FftCheckpoint checkpoint);

/* Returns the named checkpoint for this input, as complex128. */
Array *fft_checkpoint_reference(Arena *arena, const FftProblem *problem, const Array *input,
                                const char *name, Error *error);

#endif
