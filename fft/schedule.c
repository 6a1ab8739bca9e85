/* The order of work that all four versions share: a radix-4 Stockham transform in ping-pong, along
 * the rows and then down the columns. A real transform is a complex one of half the length, with a
 * mirror pass on the side of the spectrum. */
#include "fft/butterflies.h"
#include "fft/checkpoint.h"
#include "fft/mirror.h"

enum { SINGLE_PRECISION_BITS = 23 };

typedef struct Schedule {
    FftBuilder builder;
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

static void transfer_points(Schedule *schedule, Port *port)
{
    const FftStorage *storage = &schedule->builder.storage;
    size_t points = storage->parts * storage->part_texels * storage->lanes;
    builder_transfer_buffer(&schedule->builder, port, &schedule->current, storage,
                            (Arrangement){0, 1, points, points, points});
}

static void transfer_half_spectrum(Schedule *schedule, Port *port)
{
    FftBuilder *builder = &schedule->builder;
    size_t columns = fft_complex_length(builder->problem);
    size_t rows = fft_height(builder->problem);
    size_t pitch = columns + 1;
    builder_transfer_buffer(builder, port, &schedule->current, &builder->storage,
                            (Arrangement){0, 1, columns, pitch, rows * pitch});
    builder_transfer_buffer(builder, port, &schedule->last.buffer, &schedule->last.storage,
                            (Arrangement){columns, pitch, rows, rows * pitch, rows * pitch});
}

static void transfer_side(Schedule *schedule, Port *port, bool is_spectrum)
{
    if (is_spectrum && schedule->builder.problem->real)
        transfer_half_spectrum(schedule, port);
    else
        transfer_points(schedule, port);
}

static void add_checkpoint(Schedule *schedule, FftCheckpoint checkpoint)
{
    FftBuilder *builder = &schedule->builder;
    Port *port = pipeline_add_port(
        builder->pipeline, fft_checkpoint_name(builder->arena, checkpoint), PORT_CHECKPOINT,
        ELEMENT_COMPLEX64, fft_checkpoint_shape(builder->problem, checkpoint));
    transfer_points(schedule, port);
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
    FftBuilder *builder = &schedule->builder;
    for (size_t length = 1; length < size;) {
        size_t radix = is_power_of_four(size / length) ? 4 : 2;
        FftCheckpoint reached = {down_columns, length * radix};
        Butterflies butterflies = {.name = fft_checkpoint_name(builder->arena, reached),
                                   .radix = radix,
                                   .length = length,
                                   .stride = size / reached.length};
        if (!butterflies_add(builder, &butterflies, &schedule->current, &schedule->spare, error))
            return false;
        turn_over(schedule);
        add_checkpoint(schedule, reached);
        length = reached.length;
    }
    return true;
}

static bool add_mirror(Schedule *schedule, Error *error)
{
    if (!mirror_add(&schedule->builder, &schedule->current, &schedule->spare, &schedule->last,
                    error))
        return false;
    turn_over(schedule);
    if (schedule->builder.problem->inverse)
        add_checkpoint(schedule, (FftCheckpoint){false, 1});
    return true;
}

static bool add_passes(Schedule *schedule, Error *error)
{
    const FftProblem *problem = schedule->builder.problem;
    if (problem->real && problem->inverse && !add_mirror(schedule, error))
        return false;
    if (!add_axis(schedule, fft_complex_length(problem), false, error) ||
        !add_axis(schedule, fft_height(problem), true, error))
        return false;
    return !problem->real || problem->inverse || add_mirror(schedule, error);
}

static Port *add_side(Pipeline *pipeline, const char *name, PortKind kind, FftSide side)
{
    return pipeline_add_port(pipeline, name, kind, side.type, side.shape);
}

static const char *pipeline_name(Arena *arena, const FftProblem *problem)
{
    return arena_format(arena, "%s%sfft%s_%zux%zu", problem->inverse ? "i" : "",
                        problem->real ? "r" : "", problem->two_dimensional ? "2" : "",
                        problem->rows, problem->length);
}

static bool check_precision(const FftDialect *dialect, const Limits *limits, Error *error)
{
    if (!dialect->packed || limits->fragment_precision_bits >= SINGLE_PRECISION_BITS)
        return true;
    error_set(error, ERROR_UNSUPPORTED,
              "the FFT computes in highp floats of %d mantissa bits, but this GPU's fragment "
              "shaders have %d",
              SINGLE_PRECISION_BITS, limits->fragment_precision_bits);
    error_hint(error, "use a GPU with highp; without it only fixed-point pipelines can run");
    return false;
}

Pipeline *fft_schedule(Arena *arena, const FftDialect *dialect, const FftProblem *problem,
                       const Limits *limits, Error *error)
{
    Schedule schedule = {.builder = {.arena = arena, .dialect = dialect, .problem = problem}};
    FftBuilder *builder = &schedule.builder;
    bool four_targets = !dialect->packed && limits->draw_buffers >= FFT_MAX_PARTS;
    if (!fft_problem_check(problem, error) || !check_precision(dialect, limits, error) ||
        !storage_choose(problem, four_targets, limits->texture_size, &builder->storage, error))
        return NULL;

    Pipeline *pipeline = builder->pipeline = pipeline_new(arena, pipeline_name(arena, problem));
    Port *in = add_side(pipeline, "in", PORT_INPUT, fft_input(problem));
    Port *out = add_side(pipeline, "out", PORT_OUTPUT, fft_output(problem));
    schedule.current = builder_add_buffer(builder, "ping", &builder->storage);
    schedule.spare = builder_add_buffer(builder, "pong", &builder->storage);
    if (problem->real) {
        schedule.last.storage = storage_for_last_column(&builder->storage, problem);
        schedule.last.buffer = builder_add_buffer(builder, "last_column", &schedule.last.storage);
    }

    transfer_side(&schedule, in, problem->inverse);
    if (!add_passes(&schedule, error))
        return NULL;
    transfer_side(&schedule, out, !problem->inverse);
    return pipeline_validate(pipeline, error) ? pipeline : NULL;
}
