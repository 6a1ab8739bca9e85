/* Cuts an axis into dispatches, and each dispatch into rounds, to suit the device's limits. */
#ifndef GLSTEP_FFT_GROUPS_H
#define GLSTEP_FFT_GROUPS_H

#include "fft/dispatch.h"

/* One axis of an array of shape (outer, length, inner). */
typedef struct FftAxis {
    size_t outer;
    size_t length;
    size_t inner;
} FftAxis;

typedef VEC(FftGroup) FftGroups;

/* A group for each dispatch of an axis whose length needs no padding. */
FftGroups groups_choose(Arena *arena, FftAxis axis, ComputeLimits limits);

/* Whether to compile a plan's sizes into its kernels. Else plans share them. */
bool groups_want_fixed_sizes(ComputeLimits limits);

#endif
