/* How every time is taken: warm up, repeat, take the median. */
#ifndef GLSTEP_CONFORMANCE_BENCH_MEASURE_H
#define GLSTEP_CONFORMANCE_BENCH_MEASURE_H

#include "conformance/bench/bench.h"

/* A timing with no figures yet. */
Timing timing_new(const char *stage, Level level);
void timing_fail(Arena *arena, Timing *timing, const Error *error);

/* How many runs to time, when one takes about this long. */
size_t measure_runs(const Bench *bench, double seconds);
/* Sorts the times, and returns their median in milliseconds. */
double median_ms(double *seconds, size_t count);

typedef struct Measurement {
    double ms;
    Arrays outputs;
} Measurement;

bool measure_pipeline(const Bench *bench, Level level, const Pipeline *pipeline, RunRequest request,
                      Arena *arena, Measurement *measurement, Error *error);

/* The time of one pass that reads and writes `data` as float texels; NaN if the level's GPU cannot
 * do that. */
double measure_copy(const Bench *bench, Level level, Array *data);

/* The time of single-precision FFTW, on one thread with a measured plan. It is NaN where FFTW is
 * not installed, or its result is not within `bound` of `expected`. */
double measure_fftw(const Bench *bench, const FftProblem *problem, const Array *data,
                    const Array *expected, double bound);

#endif
