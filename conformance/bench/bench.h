/* Times pipelines. No time is reported for a result that is wrong. */
#ifndef GLSTEP_CONFORMANCE_BENCH_BENCH_H
#define GLSTEP_CONFORMANCE_BENCH_BENCH_H

#include "conformance/migration.h"
#include "fft/problem.h"

enum { BENCH_FORMAT_VERSION = 1 };

typedef struct Bench {
    Arena *arena;
    Runners *runners;
    size_t runs;   /* behind each median; 0 takes as many as fit into a fraction of a second */
    uint64_t seed; /* of the first random input; each input gets the next */
    EsExtensions extensions; /* with any, bench_fft() also times the port of gl20's FFT to them */
} Bench;

/* Times are medians in milliseconds. A figure that was not measured is NaN. */
typedef struct Timing {
    const char *stage; /* a level, or a step */
    Level level;
    bool is_ported;     /* an FFT that the steps made of gl20's, and not the level's own */
    FftProblem problem; /* of an FFT; else zeroed */
    double ms;          /* with the data resident */
    double transfer_ms;
    double copy_ms;
    double fftw_ms;
    double error; /* against the reference, or against the stage before the step */
    double bound;
    PipelineCost cost;
    ErrorKind failure; /* why there is no time, unless the result was wrong */
    bool wrong;
    const char *reason;
} Timing;
typedef VEC(Timing) Timings;

typedef VEC(FftProblem) FftProblems;

/* Appends a timing for each complex forward problem, at each chosen level that takes its size. */
bool bench_fft(Bench *bench, const FftProblems *problems, const bool levels[LEVEL_COUNT],
               Timings *timings, Error *error);

/* Appends a timing of a migration's source, and one after each step that takes it on to `goal`. It
 * stops at a step that fails. */
void bench_steps(Bench *bench, Migration *migration, StepList wanted, Timings *timings);

NEVER_NULL const char *bench_fft_table(Arena *arena, const Timings *timings);
NEVER_NULL const char *bench_steps_table(Arena *arena, const Timings *timings);
NEVER_NULL const char *bench_json(const Bench *bench, const Timings *timings);

#endif
