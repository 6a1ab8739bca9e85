/* The order of work that all four versions share: a radix-4 Stockham transform in ping-pong, along
 * the rows and then down the columns. A real transform is a complex one of half the length, with a
 * mirror pass on the side of the spectrum. */
#include "fft/butterflies.h"
#include "fft/checkpoint.h"
#include "fft/dispatches.h"
#include "fft/mirror.h"

enum { SINGLE_PRECISION_BITS = 23 };

typedef struct Schedule {
    Planner planner;
    FftBuffer current;
    FftBuffer spare;
    LastColumn last;
} Schedule;

static void turn_over(Schedule *schedule)
{
    FftBuffer written = schedule->spare;
    schedule->spare = schedule->current;
    schedule->current = written;
}

static void transfer_points(Schedule *schedule, FftArray *array)
{
    const FftStorage *storage = &schedule->planner.storage;
    size_t points = storage->parts * storage->part_texels * storage->lanes;
    planner_add_transfers(&schedule->planner, array, &schedule->current, storage,
                          (Arrangement){0, 1, points, points, points});
}

static void transfer_half_spectrum(Schedule *schedule, FftArray *array)
{
    Planner *planner = &schedule->planner;
    size_t columns = fft_complex_length(planner->problem);
    size_t rows = fft_height(planner->problem);
    size_t pitch = columns + 1;
    planner_add_transfers(planner, array, &schedule->current, &planner->storage,
                          (Arrangement){0, 1, columns, pitch, rows * pitch});
    planner_add_transfers(planner, array, &schedule->last.buffer, &schedule->last.storage,
                          (Arrangement){columns, pitch, rows, rows * pitch, rows * pitch});
}

static void transfer_side(Schedule *schedule, FftArray *array, bool is_spectrum)
{
    if (is_spectrum && schedule->planner.problem->real)
        transfer_half_spectrum(schedule, array);
    else
        transfer_points(schedule, array);
}

static void add_checkpoint(Schedule *schedule, FftCheckpoint checkpoint)
{
    Planner *planner = &schedule->planner;
    FftArray array = {
        .name = fft_checkpoint_name(planner->arena, checkpoint),
        .side = {ELEMENT_COMPLEX64, fft_checkpoint_shape(planner->problem, checkpoint)}};
    transfer_points(schedule, &array);
    vec_push(planner->arena, &planner->plan->checkpoints, array);
}

static bool is_power_of_four(size_t size)
{
    while (size >= 4)
        size /= 4;
    return size == 1;
}

/* Adds the passes along one axis. A size such as 8 or 32, which is no power of four, needs one
 * radix-2 pass. It goes first, where all its twiddles are 1. */
static bool add_axis(Schedule *schedule, size_t size, bool down_columns, Error *error)
{
    Planner *planner = &schedule->planner;
    for (size_t length = 1; length < size;) {
        size_t radix = is_power_of_four(size / length) ? 4 : 2;
        FftCheckpoint reached = {down_columns, length * radix};
        Butterflies butterflies = {.name = fft_checkpoint_name(planner->arena, reached),
                                   .radix = radix,
                                   .length = length,
                                   .stride = size / reached.length};
        if (!butterflies_add(planner, &butterflies, &schedule->current, &schedule->spare, error))
            return false;
        turn_over(schedule);
        add_checkpoint(schedule, reached);
        length = reached.length;
    }
    return true;
}

static bool add_mirror(Schedule *schedule, Error *error)
{
    if (!mirror_add(&schedule->planner, &schedule->current, &schedule->spare, &schedule->last,
                    error))
        return false;
    turn_over(schedule);
    if (schedule->planner.problem->inverse)
        add_checkpoint(schedule, (FftCheckpoint){false, 1});
    return true;
}

static bool add_passes(Schedule *schedule, Error *error)
{
    const FftProblem *problem = schedule->planner.problem;
    if (problem->real && problem->inverse && !add_mirror(schedule, error))
        return false;
    if (!add_axis(schedule, fft_complex_length(problem), false, error) ||
        !add_axis(schedule, fft_height(problem), true, error))
        return false;
    return !problem->real || problem->inverse || add_mirror(schedule, error);
}

static const char *plan_name(Arena *arena, const FftProblem *problem)
{
    return arena_format(arena, "%s%sfft%s_%zux%zu", problem->inverse ? "i" : "",
                        problem->real ? "r" : "", problem->two_dimensional ? "2" : "",
                        problem->rows, problem->length);
}

static bool check_precision(FftStyle style, FftLimits limits, Error *error)
{
    if (!style.packed || limits.fragment_precision_bits >= SINGLE_PRECISION_BITS)
        return true;
    error_set(error, ERROR_UNSUPPORTED,
              "the FFT computes in highp floats of %d mantissa bits, but this GPU's fragment "
              "shaders have %d",
              SINGLE_PRECISION_BITS, limits.fragment_precision_bits);
    error_hint(error, "use a GPU with highp; without it only fixed-point pipelines can run");
    return false;
}

static bool plan_draws(Arena *arena, FftPlan *plan, const FftProblem *problem, FftLimits limits,
                       Error *error)
{
    Schedule schedule = {.planner = {.arena = arena, .plan = plan, .problem = problem}};
    Planner *planner = &schedule.planner;
    bool four_targets = !plan->style.packed && limits.draw_buffers >= FFT_MAX_PARTS;
    if (!check_precision(plan->style, limits, error) ||
        !storage_choose(problem, four_targets, limits.texture_size, &planner->storage, error))
        return false;

    schedule.current = planner_add_buffer(planner, "ping", &planner->storage);
    schedule.spare = planner_add_buffer(planner, "pong", &planner->storage);
    if (problem->real) {
        schedule.last.storage = storage_for_last_column(&planner->storage, problem);
        schedule.last.buffer = planner_add_buffer(planner, "last_column", &schedule.last.storage);
    }

    transfer_side(&schedule, &plan->in, problem->inverse);
    if (!add_passes(&schedule, error))
        return false;
    transfer_side(&schedule, &plan->out, !problem->inverse);
    return true;
}

bool fft_style_takes(FftStyle style, const FftProblem *problem, Error *error)
{
    return (style.compute ? fft_problem_check : fft_powers_check)(problem, error);
}

const FftPlan *fft_plan(Arena *arena, const FftProblem *problem, FftStyle style, FftLimits limits,
                        Error *error)
{
    if (!fft_style_takes(style, problem, error))
        return NULL;
    FftPlan *plan = arena_new(arena, FftPlan);
    *plan = (FftPlan){.name = plan_name(arena, problem),
                      .style = style,
                      .in = {.name = "in", .side = fft_input(problem)},
                      .out = {.name = "out", .side = fft_output(problem)}};
    const bool planned = style.compute
                             ? dispatches_plan(arena, plan, problem, limits.compute, error)
                             : plan_draws(arena, plan, problem, limits, error);
    return planned ? plan : NULL;
}
