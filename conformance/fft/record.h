/* Each level's FFT as a pipeline, recorded from the GL calls of its fft.c. */
#ifndef GLSTEP_CONFORMANCE_FFT_RECORD_H
#define GLSTEP_CONFORMANCE_FFT_RECORD_H

#include "fft/job.h"
#include "fft/version.h"

/* The level's fft.c as glstep links it: its calls can only be recorded. Of gles31's, glstep has
 * only the style. */
NEVER_NULL const FftVersion *fft_recorded_version(Level level);

/* The pipeline has the input "in" and the output "out", float32 or complex64 of shape (rows,
 * columns), and the checkpoints of fft/checkpoint.h. A size that cannot be done gets an error that
 * says what would work.
 *
 * Asked to run it at its own level, runners_run() runs the C that it was recorded from. A clone is
 * a pipeline like any other. gles31's is an outline, with the ports alone. */
const Pipeline *fft_record(Arena *arena, const FftJob *job, Error *error);

static inline const Pipeline *fft_pipeline(Arena *arena, Level level, const FftProblem *problem,
                                           const Limits *limits, Error *error)
{
    const FftJob job = fft_job(level, problem, limits);
    return fft_record(arena, &job, error);
}

/* pipeline_cost(), which for an outline counts dispatches and storage buffers. */
PipelineCost fft_cost(const Pipeline *pipeline);

#endif
