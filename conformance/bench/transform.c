/* Times one complex transform at each level, beside a copy pass and FFTW. */
#include "conformance/bench/measure.h"
#include "conformance/cases/signal.h"
#include "conformance/fft/record.h"
#include "conformance/reference/fft.h"
#include "conformance/tolerance.h"

#include <math.h>

typedef struct TimedTransform {
    FftProblem problem;
    Array *input;
    const Array *expected;
    Tolerance tolerance;
} TimedTransform;

static bool make_subject(Bench *bench, size_t points, TimedTransform *subject, Error *error)
{
    Arena *arena = bench->arena;
    *subject = (TimedTransform){.problem = {.length = points, .rows = 1}};
    if (!fft_problem_check(&subject->problem, error))
        return false;
    FftSide side = fft_input(&subject->problem);
    const Signal noise = {SIGNAL_NOISE, side.type, side.shape, bench->seed++, .low = -1, .high = 1};
    subject->input = signal_generate(arena, &noise, error);
    if (!subject->input)
        return false;
    subject->expected = reference_fft(arena, &subject->problem, subject->input, error);
    if (subject->expected)
        subject->tolerance =
            tolerance_fft(&subject->problem, true, subject->input, subject->expected);
    return subject->expected != NULL;
}

static void check_result(const TimedTransform *subject, const Measurement *measurement,
                         Timing *timing)
{
    const Verdict verdict = tolerance_judge(subject->tolerance, subject->expected,
                                            arrays_find(&measurement->outputs, "out"));
    timing->error = fmax(timing->error, verdict.difference.relative_l2);
    timing->wrong = timing->wrong || !verdict.within;
}

static const Pipeline *own_fft(const Bench *bench, Arena *arena, Level level,
                               const FftProblem *problem, Error *error)
{
    const DriverInfo *driver = runners_driver(bench->runners, level, error);
    return driver ? fft_pipeline(arena, level, problem, &driver->limits, error) : NULL;
}

/* The steps are not verified one by one, since the result is held to the reference. */
static const Pipeline *ported_fft(const Bench *bench, Arena *arena, Level level,
                                  const FftProblem *problem, Error *error)
{
    const Pipeline *pipeline = own_fft(bench, arena, LEVEL_GL20, problem, error);
    if (!pipeline)
        return NULL;
    const StepOptions options = {.extensions = bench->extensions};
    const StepList due = steps_due(steps_for_port(level, &options, pipeline), pipeline, LEVEL_GL20);
    for (size_t i = 0; pipeline && i < due.count; i++)
        pipeline = step_apply(arena, due.items[i], pipeline, &options, &(StepReport){0}, error);
    return pipeline;
}

static bool time_level(const Bench *bench, Arena *arena, const TimedTransform *subject,
                       Timing *timing, Error *error)
{
    const Pipeline *pipeline = (timing->is_ported ? ported_fft : own_fft)(
        bench, arena, timing->level, &subject->problem, error);
    if (!pipeline)
        return false;
    timing->cost = pipeline_cost(pipeline);

    RunRequest request = {0};
    Measurement resident;
    Measurement transferred;
    vec_push(arena, &request.inputs, (NamedArray){"in", subject->input});
    if (!measure_pipeline(bench, timing->level, pipeline, request, arena, &resident, error))
        return false;
    request.time_transfers = true;
    if (!measure_pipeline(bench, timing->level, pipeline, request, arena, &transferred, error))
        return false;

    check_result(subject, &resident, timing);
    check_result(subject, &transferred, timing);
    if (timing->wrong) {
        timing->reason = arena_format(bench->arena, "its error of %.2g is past the bound of %.2g",
                                      timing->error, timing->bound);
        return true;
    }
    timing->ms = resident.ms;
    timing->transfer_ms = transferred.ms;
    timing->copy_ms = measure_copy(bench, timing->level, subject->input);
    return true;
}

static Timing bench_level(const Bench *bench, const TimedTransform *subject, Level level,
                          bool is_ported)
{
    SCRATCH_ARENA(arena);
    Error error = {0};
    Timing timing = timing_new(is_ported ? "ported" : level_name(level), level);
    timing.is_ported = is_ported;
    timing.points = subject->problem.length;
    timing.bound = subject->tolerance.l2;
    if (!time_level(bench, &arena, subject, &timing, &error))
        timing_fail(bench->arena, &timing, &error);
    return timing;
}

static void bench_fftw(const Bench *bench, const TimedTransform *subject, Timings *timings)
{
    size_t points = subject->problem.length;
    double ms =
        measure_fftw(bench, subject->input, subject->expected, tolerance_fft_worst(points, false));
    for (size_t i = 0; i < timings->count; i++) {
        if (timings->items[i].points == points)
            timings->items[i].fftw_ms = ms;
    }
}

/* The references come first and FFTW's planning last. Either takes seconds, and a GPU that has been
 * idle for that long is slow for a while. */
bool bench_fft(Bench *bench, const Sizes *sizes, const bool levels[LEVEL_COUNT], Timings *timings,
               Error *error)
{
    TimedTransform *subjects = arena_alloc(bench->arena, sizes->count, sizeof *subjects);
    for (size_t i = 0; i < sizes->count; i++) {
        if (!make_subject(bench, sizes->items[i], &subjects[i], error))
            return false;
    }
    for (size_t i = 0; i < sizes->count; i++) {
        for (Level level = 0; level < LEVEL_COUNT; level++) {
            if (levels[level])
                vec_push(bench->arena, timings, bench_level(bench, &subjects[i], level, false));
        }
        if (bench->extensions)
            vec_push(bench->arena, timings, bench_level(bench, &subjects[i], LEVEL_GLES2, true));
    }
    for (size_t i = 0; i < sizes->count; i++)
        bench_fftw(bench, &subjects[i], timings);
    return true;
}
