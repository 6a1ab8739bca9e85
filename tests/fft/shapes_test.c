/* Runs every way in which the schedule can lay a transform out, and holds the output and each
 * checkpoint against the CPU. Small textures bring out the layouts that real ones reach only with
 * millions of points. */
#include "conformance/cases/signal.h"
#include "conformance/fft/record.h"
#include "conformance/reference/fft.h"
#include "conformance/runner.h"
#include "conformance/tolerance.h"
#include "fft/checkpoint.h"
#include "tests/support/test.h"

#include <float.h>
#include <math.h>
#include <string.h>

typedef struct Rig {
    Runners *runners;
    Level level;
    Limits limits;
} Rig;

static Rig open_rig(Level level)
{
    Rig rig = {.runners = runners_create(&(RunnerOptions){.timeout_seconds = 0}), .level = level};
    const DriverInfo *driver = runners_driver(rig.runners, level, test_error);
    assert_ok(driver);
    rig.limits = driver->limits;
    return rig;
}

static RunResult run(const Rig *rig, Arena *arena, const FftProblem *problem, Array *input)
{
    const Pipeline *pipeline = fft_pipeline(arena, rig->level, problem, &rig->limits, test_error);
    assert_ok(pipeline);
    RunRequest request = {.checkpoints = true};
    RunResult result;
    vec_push(arena, &request.inputs, (NamedArray){"in", input});
    assert_ok(
        runners_run(rig->runners, rig->level, pipeline, &request, arena, &result, test_error));
    return result;
}

static void assert_close(const FftProblem *problem, const Array *expected, NamedArray actual)
{
    assert_ok(expected);
    size_t points = problem->length * fft_height(problem);
    double bound = points >= TOLERANCE_NOISE_POINTS ? tolerance_fft_noise(points)
                                                    : tolerance_fft_worst(points, problem->real);
    double error = compare_arrays(expected, actual.array).relative_l2;
    ck_assert_msg(error <= bound, "%zu x %zu (2D %d, real %d, inverse %d): %s is off by %g",
                  problem->rows, problem->length, problem->two_dimensional, problem->real,
                  problem->inverse, actual.name, error);
}

static void check_noise(const Rig *rig, const FftProblem *problem, double size)
{
    Arena arena = {0};
    FftSide side = fft_input(problem);
    const Signal noise = {SIGNAL_NOISE, side.type, side.shape, 7, .low = -size, .high = size};
    Array *input = signal_generate(&arena, &noise, test_error);
    assert_ok(input);
    RunResult result = run(rig, &arena, problem, input);
    for (size_t i = 0; i < result.checkpoints.count; i++) {
        NamedArray actual = result.checkpoints.items[i];
        assert_close(problem,
                     fft_checkpoint_reference(&arena, problem, input, actual.name, test_error),
                     actual);
    }
    assert_close(problem, reference_fft(&arena, problem, input, test_error),
                 result.outputs.items[0]);
    arena_free(&arena);
}

static void check_all_kinds(const Rig *rig, size_t rows, size_t length, bool two_dimensional)
{
    for (unsigned kind = 0; kind < 4; kind++) {
        const FftProblem problem = {length, rows, two_dimensional, kind & 1U, kind & 2U};
        check_noise(rig, &problem, 1);
    }
}

static const int texture_sizes[] = {32, 2048};

static Rig open_small_rig(int row)
{
    Rig rig = open_rig((Level)(row % LEVEL_GLSC2));
    rig.limits.texture_size = texture_sizes[row / LEVEL_GLSC2];
    return rig;
}

TEST_EACH(every_2d_shape_is_right, LEVEL_GLSC2 *COUNT_OF(texture_sizes))
{
    Rig rig = open_small_rig(row);
    for (size_t length = 2; length <= 1024; length *= 2) {
        for (size_t rows = 1; rows * length <= 1024; rows *= 2)
            check_all_kinds(&rig, rows, length, true);
    }
    runners_destroy(rig.runners);
}

TEST_EACH(every_batch_is_right, LEVEL_GLSC2 *COUNT_OF(texture_sizes))
{
    static const size_t batches[] = {2, 3, 7, 9, 33, 101};
    Rig rig = open_small_rig(row);
    for (size_t i = 0; i < COUNT_OF(batches); i++) {
        for (size_t length = 2; length * batches[i] <= 1024; length *= 2)
            check_all_kinds(&rig, batches[i], length, false);
    }
    runners_destroy(rig.runners);
}

TEST_EACH(batches_of_folded_rows_are_right, PIPELINE_LEVEL_COUNT)
{
    Rig rig = open_rig((Level)row);
    check_all_kinds(&rig, 3, 4096, false);
    rig.limits.texture_size = 100;
    check_all_kinds(&rig, 3, 1024, false);
    runners_destroy(rig.runners);
}

TEST_EACH(one_draw_buffer_is_enough, LEVEL_GLES2)
{
    Rig rig = open_rig((Level)row);
    rig.limits.draw_buffers = 1;
    check_all_kinds(&rig, 16, 128, true);
    runners_destroy(rig.runners);
}

TEST_EACH(large_and_tiny_magnitudes_keep_the_bound, PIPELINE_LEVEL_COUNT)
{
    Rig rig = open_rig((Level)row);
    check_noise(&rig, &(FftProblem){.length = 1024, .rows = 1}, 1e36);
    check_noise(&rig, &(FftProblem){.length = 1024, .rows = 1, .inverse = true}, FLT_MAX / 8);
    check_noise(&rig, &(FftProblem){.length = 1024, .rows = 1, .real = true}, 1e-31);
    check_noise(&rig, &(FftProblem){.length = 1024, .rows = 1, .inverse = true}, 1e-30);
    runners_destroy(rig.runners);
}

/* A transform of (x, 0) is (x, x), so this takes floats through decoding and encoding alone. */
TEST_EACH(floats_of_every_exponent_pass_through_exactly, PIPELINE_LEVEL_COUNT)
{
    enum { EXPONENTS = FLT_MAX_EXP - FLT_MIN_EXP + 1, MANTISSAS = 256 };
    const FftProblem problem = {.length = 2, .rows = (size_t)EXPONENTS * MANTISSAS};
    FftSide side = fft_input(&problem);
    Array *input = array_new(test_arena, side.type, side.shape, test_error);
    assert_ok(input);
    for (size_t i = 0; i < problem.rows; i++) {
        int exponent = FLT_MIN_EXP - 24 + (int)(i / MANTISSAS);
        size_t byte = i % MANTISSAS;
        array_set(input, 4 * i, ldexp((double)(0x800000U | byte * 0x010101U), exponent));
        array_set(input, 4 * i + 1, -ldexp((double)(0xffffffU - byte * 0x0701U), exponent));
    }
    Rig rig = open_rig((Level)row);
    const Array *output = run(&rig, test_arena, &problem, input).outputs.items[0].array;
    size_t differing = 0;
    for (size_t i = 0; i < array_scalars(output); i++)
        differing += array_get(output, i) != array_get(input, i / 4 * 4 + i % 2);
    ck_assert_uint_eq(differing, 0);
    runners_destroy(rig.runners);
}

TEST_EACH(a_nan_spoils_its_own_row_and_no_other, PIPELINE_LEVEL_COUNT)
{
    const FftProblem problem = {.length = 64, .rows = 2};
    FftSide side = fft_input(&problem);
    Array *input = array_new(test_arena, side.type, side.shape, test_error);
    assert_ok(input);
    array_set(input, 6, NAN);
    array_set(input, 7, NAN);
    Rig rig = open_rig((Level)row);
    const Array *output = run(&rig, test_arena, &problem, input).outputs.items[0].array;
    for (size_t i = 0; i < 2 * problem.length; i++) {
        ck_assert_double_nan(array_get(output, i));
        ck_assert_double_eq(array_get(output, 2 * problem.length + i), 0);
    }
    runners_destroy(rig.runners);
}

static RunResult run_pipeline(const Rig *rig, const Pipeline *pipeline, Array *input)
{
    RunRequest request = {.checkpoints = true};
    RunResult result;
    vec_push(test_arena, &request.inputs, (NamedArray){"in", input});
    assert_ok(
        runners_run(rig->runners, rig->level, pipeline, &request, test_arena, &result, test_error));
    return result;
}

static void assert_same_bits(const Arrays *first, const Arrays *second)
{
    ck_assert_uint_gt(first->count, 0);
    ck_assert_uint_eq(first->count, second->count);
    for (size_t i = 0; i < first->count; i++) {
        ck_assert_str_eq(first->items[i].name, second->items[i].name);
        ck_assert_mem_eq(first->items[i].array->data, second->items[i].array->data,
                         array_bytes(first->items[i].array));
    }
}

static const FftProblem recorded_problems[] = {
    {.length = 8, .rows = 3},
    {.length = 512, .rows = 1, .inverse = true},
    {.length = 64, .rows = 9, .real = true},
    {.length = 16, .rows = 32, .two_dimensional = true, .real = true, .inverse = true},
};

/* A clone of the recording is played by the level's device, and the recording itself by its C. */
TEST_EACH(a_recording_gives_the_bits_of_its_c, PIPELINE_LEVEL_COUNT)
{
    Rig rig = open_rig((Level)row);
    for (size_t i = 0; i < COUNT_OF(recorded_problems); i++) {
        const FftProblem *problem = &recorded_problems[i];
        const FftSide side = fft_input(problem);
        const Signal noise = {SIGNAL_NOISE, side.type, side.shape, 9, .low = -1, .high = 1};
        Array *input = signal_generate(test_arena, &noise, test_error);
        const Pipeline *recording =
            fft_pipeline(test_arena, rig.level, problem, &rig.limits, test_error);
        assert_ok(input && recording);
        const RunResult direct = run_pipeline(&rig, recording, input);
        const RunResult played = run_pipeline(&rig, pipeline_clone(test_arena, recording), input);
        assert_same_bits(&direct.outputs, &played.outputs);
        assert_same_bits(&direct.checkpoints, &played.checkpoints);
    }
    runners_destroy(rig.runners);
}

/* With its draws masked, the recording gives zeros when it is played. */
TEST_EACH(the_c_runs_and_not_its_recording, PIPELINE_LEVEL_COUNT)
{
    Rig rig = open_rig((Level)row);
    const FftProblem problem = {.length = 4, .rows = 1};
    const Pipeline *recording =
        fft_pipeline(test_arena, rig.level, &problem, &rig.limits, test_error);
    assert_ok(recording);
    for (size_t i = 0; i < recording->commands.count; i++) {
        Command *command = recording->commands.items[i];
        if (command->kind == COMMAND_DRAW)
            memset(command->draw.color_mask, false, sizeof command->draw.color_mask);
    }
    float impulse[8] = {5};
    Array input = {ELEMENT_COMPLEX64, {2, {1, 4}}, impulse};
    const Pipeline *clone = pipeline_clone(test_arena, recording);
    ck_assert(array_get(run_pipeline(&rig, recording, &input).outputs.items[0].array, 6) == 5);
    ck_assert(array_get(run_pipeline(&rig, clone, &input).outputs.items[0].array, 6) == 0);
    runners_destroy(rig.runners);
}
