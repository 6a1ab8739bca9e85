/* The schedule for compute shaders. */
#ifndef GLSTEP_FFT_DISPATCHES_H
#define GLSTEP_FFT_DISPATCHES_H

#include "fft/plan.h"

/* Fills in a plan that has only its name, its style and its two sides, for a checked problem. */
bool dispatches_plan(Arena *arena, FftPlan *plan, const FftProblem *problem, ComputeLimits limits,
                     Error *error);

#endif
