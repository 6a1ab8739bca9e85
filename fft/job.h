/* All that a runner needs to make the same plan as glstep does. */
#ifndef GLSTEP_FFT_JOB_H
#define GLSTEP_FFT_JOB_H

#include "core/level/level.h"
#include "fft/plan.h"

typedef struct FftJob {
    Level level;
    FftProblem problem;
    FftLimits limits;
} FftJob;

FftJob fft_job(Level level, const FftProblem *problem, const Limits *limits);

/* Its form in a `transform` message (docs/runners.md). Nonsense is ERROR_PROTOCOL. */
Bytes fft_job_write(Arena *arena, const FftJob *job);
bool fft_job_parse(Bytes bytes, Level level, FftJob *job, Error *error);

#endif
