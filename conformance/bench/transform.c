/* Times complex transforms at each level, beside a copy pass and FFTW. */
#include "conformance/bench/measure.h"
#include "conformance/cases/signal.h"
#include "conformance/fft/record.h"
#include "conformance/reference/fft.h"
#include "conformance/tolerance.h"

#include <math.h>
#include <string.h>

typedef struct TimedTransform {
    FftProblem problem;
    Array *input;
    const Array *expected;
    Tolerance tolerance;
} TimedTransform;

static bool make_subject(Bench *bench, const FftProblem *problem, TimedTransform *subject,
                         Error *error)
{
    Arena *arena = bench->arena;
    *subject = (TimedTransform){.problem = *problem};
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
    timing->cost = fft_cost(pipeline);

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
    if (!level_is_fft_only(timing->level))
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
    timing.problem = subject->problem;
    timing.bound = subject->tolerance.l2;
    if (!time_level(bench, &arena, subject, &timing, &error))
        timing_fail(bench->arena, &timing, &error);
    return timing;
}

/* For the timings from `first` up to `end`. */
static void bench_fftw(const Bench *bench, const TimedTransform *subject, Timing *first,
                       Timing *end)
{
    const double bound =
        tolerance_fft(&subject->problem, false, subject->input, subject->expected).l2;
    const double ms =
        measure_fftw(bench, &subject->problem, subject->input, subject->expected, bound);
    for (; first < end; first++)
        first->fftw_ms = ms;
}

/* Where gles31 alone is to take a size, one that it refuses gets no reference, which takes long. */
static bool can_be_planned(const Bench *bench, const FftProblem *problem,
                           const bool levels[LEVEL_COUNT], Error *error)
{
    SCRATCH_ARENA(scratch);
    const bool has_others = fft_has_powers_of_two(problem) &&
                            (bench->extensions || memchr(levels, true, PIPELINE_LEVEL_COUNT));
    return has_others || own_fft(bench, &scratch, LEVEL_GLES31, problem, error);
}

/* The references come first and FFTW's planning last. Either takes seconds, and a GPU that has been
 * idle for that long is slow for a while. */
bool bench_fft(Bench *bench, const FftProblems *problems, const bool levels[LEVEL_COUNT],
               Timings *timings, Error *error)
{
    TimedTransform *subjects = arena_alloc(bench->arena, problems->count, sizeof *subjects);
    size_t *starts = arena_alloc(bench->arena, problems->count + 1, sizeof *starts);
    for (size_t i = 0; i < problems->count; i++) {
        if (!can_be_planned(bench, &problems->items[i], levels, error) ||
            !make_subject(bench, &problems->items[i], &subjects[i], error))
            return false;
    }
    starts[0] = timings->count;
    for (size_t i = 0; i < problems->count; i++) {
        const bool suits_all = fft_has_powers_of_two(&problems->items[i]);
        for (Level level = 0; level < LEVEL_COUNT; level++) {
            if (levels[level] && (suits_all || level_is_fft_only(level)))
                vec_push(bench->arena, timings, bench_level(bench, &subjects[i], level, false));
        }
        if (bench->extensions && suits_all)
            vec_push(bench->arena, timings, bench_level(bench, &subjects[i], LEVEL_GLES2, true));
        starts[i + 1] = timings->count;
    }
    for (size_t i = 0; i < problems->count; i++)
        bench_fftw(bench, &subjects[i], timings->items + starts[i], timings->items + starts[i + 1]);
    return true;
}
