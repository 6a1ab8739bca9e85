/* The order of work for compute shaders: which kernels run, with which sizes. */
#ifndef GLSTEP_FFT_DRAFTS_H
#define GLSTEP_FFT_DRAFTS_H

#include "fft/dispatch.h"
#include "fft/problem.h"

/* A dispatch before it has its tables and its buffers. */
typedef struct Draft {
    FftRecipe recipe;
    FftSizes sizes;
    uint64_t sink_bytes;
    size_t convolved; /* the length that Bluestein's method transforms with its help, or 0 */
    size_t repeats;   /* how many drafts back one has the same twiddles, or 0 */
    bool down_columns;
} Draft;

typedef struct Drafter {
    Arena *arena;
    const FftProblem *problem;
    ComputeLimits limits;
    VEC(Draft) drafts;
} Drafter;

/* Fills in the drafts, of which there is at least one. It is quick for any size. */
void drafts_add(Drafter *drafter);

#endif
