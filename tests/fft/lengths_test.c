/* gles31's generated kernels against the CPU, on the driver's limits and on others.
 *
 * llvmpipe takes long to compile a kernel, so by default each length has one kind of transform, and
 * few lengths are large. GLSTEP_TEST_LENGTHS=N gives every length every kind, and adds N large ones
 * for each set of limits. */
#include "conformance/cases/signal.h"
#include "conformance/fft/record.h"
#include "conformance/reference/fft.h"
#include "conformance/runner.h"
#include "conformance/tolerance.h"
#include "core/base/random.h"
#include "fft/checkpoint.h"
#include "fft/groups.h"
#include "tests/support/test.h"

#include <math.h>
#include <stdlib.h>

enum { LIMITS_QUERIED, LIMITS_LEAST, LIMITS_SETS };
enum { LEAST_BUFFER_BYTES = 1 << 27, KINDS = 4 };

static const ComputeLimits least = {LEAST_SHARED_BYTES, LEAST_THREADS, LEAST_BUFFER_BYTES};
static const ComputeLimits large = {48 << 10, 1024, LEAST_BUFFER_BYTES};

typedef struct ComputeRig {
    Runners *runners;
    Limits limits;
} ComputeRig;

static ComputeRig open_rig(int limits)
{
    ComputeRig rig = {.runners = runners_create(NULL)};
    const DriverInfo *driver = runners_driver(rig.runners, LEVEL_GLES31, test_error);
    assert_ok(driver);
    rig.limits.compute = limits == LIMITS_LEAST ? least : driver->limits.compute;
    return rig;
}

static size_t more_lengths(void)
{
    const char *given = getenv("GLSTEP_TEST_LENGTHS");
    return given ? strtoul(given, NULL, 10) : 0;
}

static FftProblem of_kind(FftProblem problem, size_t kind)
{
    problem.inverse = kind & 1;
    problem.real = kind & 2;
    return problem;
}

static Array *make_noise(Arena *arena, const FftProblem *problem)
{
    const FftSide side = fft_input(problem);
    const Signal noise = {SIGNAL_NOISE,    side.type, side.shape,
                          problem->length, .low = -1, .high = 1};
    return signal_generate(arena, &noise, test_error);
}

static RunResult run(const ComputeRig *rig, Arena *arena, const FftProblem *problem, Array *input)
{
    const Pipeline *outline = fft_pipeline(arena, LEVEL_GLES31, problem, &rig->limits, test_error);
    RunRequest request = {.checkpoints = true};
    RunResult result;
    vec_push(arena, &request.inputs, (NamedArray){"in", input});
    assert_ok(outline && runners_run(rig->runners, LEVEL_GLES31, outline, &request, arena, &result,
                                     test_error));
    return result;
}

static void assert_within(const FftProblem *problem, Tolerance tolerance, const Array *expected,
                          NamedArray actual)
{
    assert_ok(expected);
    const Verdict verdict = tolerance_judge(tolerance, expected, actual.array);
    ck_assert_msg(verdict.within, "%zu x %zu (2D %d, real %d, inverse %d): %s is off by %g, not %g",
                  problem->rows, problem->length, problem->two_dimensional, problem->real,
                  problem->inverse, actual.name, verdict.difference.relative_l2, tolerance.l2);
}

/* Returns the number of checkpoints. */
static size_t check_noise(const ComputeRig *rig, FftProblem problem)
{
    SCRATCH_ARENA(arena);
    Array *input = make_noise(&arena, &problem);
    const Array *expected = reference_fft(&arena, &problem, input, test_error);
    assert_ok(expected);
    const Tolerance tolerance = tolerance_fft(&problem, true, input, expected);
    const RunResult result = run(rig, &arena, &problem, input);
    assert_within(&problem, tolerance, expected, result.outputs.items[0]);
    for (size_t i = 0; i < result.checkpoints.count; i++) {
        const NamedArray reached = result.checkpoints.items[i];
        assert_within(&problem, (Tolerance){.l2 = tolerance.l2},
                      fft_checkpoint_reference(&arena, &problem, input, reached.name, test_error),
                      reached);
    }
    return result.checkpoints.count;
}

/* One runner does both sets of limits, since they share most kernels. */
TEST(every_length_to_300_is_right)
{
    ComputeRig rig = open_rig(LIMITS_QUERIED);
    const ComputeLimits limits[] = {rig.limits.compute, least};
    for (size_t i = 0; i < COUNT_OF(limits); i++) {
        rig.limits.compute = limits[i];
        for (size_t length = 2; length <= 300; length++) {
            const FftProblem problem = {.length = length, .rows = 3};
            for (size_t kind = 0; kind < KINDS; kind++) {
                /* These real transforms need no kernel that the complex ones lack, but the mirror.
                 */
                if (kind < 2 || length % 2 == 0 || more_lengths() > 0)
                    check_noise(&rig, of_kind(problem, kind));
            }
        }
    }
    runners_destroy(rig.runners);
}

/* Of each two, one has small factors alone. */
static size_t draw_length(Random *random, size_t index, size_t most)
{
    size_t length = (size_t)(301 * pow((double)most / 301, random_between(random, 0, 1)));
    while (index % 2 == 0 && fft_padded_length(length) > 0)
        length++;
    return length;
}

TEST_EACH(seeded_larger_lengths_are_right, LIMITS_SETS)
{
    const ComputeRig rig = open_rig(row);
    Random random = {(uint64_t)row + 31};
    for (size_t i = 0; i < 2 + more_lengths(); i++) {
        const FftProblem problem = {.length = draw_length(&random, i, i < 2 ? 30000 : 600000),
                                    .rows = 1 + i % 3};
        check_noise(&rig, of_kind(problem, random_next(&random) % KINDS));
    }
    runners_destroy(rig.runners);
}

static const FftProblem shapes[] = {
    {.length = 9, .rows = 70, .real = true},
    {.length = 11, .rows = 5, .real = true},
    {.length = 6, .rows = 1, .two_dimensional = true},
    {.length = 6, .rows = 11, .two_dimensional = true},
    {.length = 6, .rows = 11, .two_dimensional = true, .real = true},
    {.length = 9, .rows = 270, .two_dimensional = true, .real = true},
};

TEST(odd_real_rows_and_2d_arrays_are_right)
{
    const ComputeRig rig = open_rig(LIMITS_LEAST);
    for (size_t i = 0; i < 2 * COUNT_OF(shapes); i++) {
        FftProblem problem = shapes[i / 2];
        problem.inverse = i % 2;
        check_noise(&rig, problem);
    }
    runners_destroy(rig.runners);
}

TEST(checkpoints_are_those_of_the_other_levels)
{
    const ComputeRig rig = open_rig(LIMITS_LEAST);
    const FftProblem rows = {.length = 4096, .rows = 3};
    const FftProblem pairs = {.length = 8192, .rows = 2, .real = true, .inverse = true};
    const FftProblem plane = {.length = 2, .rows = 4096, .two_dimensional = true, .inverse = true};
    const FftProblem wide = {.length = 4096, .rows = 2, .two_dimensional = true};
    ck_assert_uint_eq(check_noise(&rig, rows), 2);
    ck_assert_uint_eq(check_noise(&rig, pairs), 3);
    ck_assert_uint_eq(check_noise(&rig, plane), 3);
    ck_assert_uint_eq(check_noise(&rig, wide), 3);
    runners_destroy(rig.runners);
}

TEST(more_groups_than_one_dimension_holds_are_all_run)
{
    const ComputeRig rig = open_rig(LIMITS_LEAST);
    const FftProblem problem = {.length = 2, .rows = 64 * LEAST_GROUPS + 100, .real = true};
    const FftPlan *plan = fft_plan(test_arena, &problem, (FftStyle){.compute = true},
                                   (FftLimits){.compute = least}, test_error);
    ck_assert_uint_eq(plan->dispatches.items[0].groups[1], 2);
    Array *input = make_noise(test_arena, &problem);
    const float *points = input->data;
    const float *bins = run(&rig, test_arena, &problem, input).outputs.items[0].array->data;
    size_t wrong = 0;
    for (size_t y = 0; y < problem.rows; y++)
        wrong += bins[4 * y] != points[2 * y] + points[2 * y + 1] ||
                 bins[4 * y + 2] != points[2 * y] - points[2 * y + 1];
    ck_assert_uint_eq(wrong, 0);
    runners_destroy(rig.runners);
}

/* llvmpipe offers less shared memory than such a GPU, and these kernels need no more than that. */
TEST(the_kernels_for_a_large_gpu_are_right)
{
    ComputeRig rig = open_rig(LIMITS_QUERIED);
    const FftAxis row_by_parts = {2, 6300, 1}, in_sixteens = {1, 1 << 19, 1};
    rig.limits.compute = large;
    ck_assert(groups_choose(test_arena, row_by_parts, large).items[0].by_parts);
    check_noise(&rig, (FftProblem){.length = row_by_parts.length, .rows = 2, .inverse = true});
    rig.limits.compute.threads = 256;
    const FftGroups groups = groups_choose(test_arena, in_sixteens, rig.limits.compute);
    ck_assert_uint_eq(groups.items[0].rounds[0].radix, 16);
    check_noise(&rig, (FftProblem){.length = in_sixteens.length, .rows = 1});
    runners_destroy(rig.runners);
}

TEST(a_nan_spoils_its_own_row_in_a_convolution_and_no_other)
{
    const ComputeRig rig = open_rig(LIMITS_QUERIED);
    const FftProblem problem = {.length = 11, .rows = 3};
    Array *input = make_noise(test_arena, &problem);
    array_set(input, 2 * problem.length, NAN);
    const Array *output = run(&rig, test_arena, &problem, input).outputs.items[0].array;
    for (size_t i = 0; i < array_scalars(output); i++)
        ck_assert((isnan(array_get(output, i)) != 0) == (i / 2 / problem.length == 1));
    runners_destroy(rig.runners);
}

/* Plans, with no driver */

static void assert_exchanges_fit(const FftGroup *group)
{
    SCRATCH_ARENA(arena);
    size_t faults = 0;
    for (size_t i = 0, run_length = 1; i + 1 < group->round_count; i++) {
        const FftExchange steps = group->rounds[i].exchange;
        bool *taken = arena_alloc(&arena, group->shared_count, sizeof *taken);
        run_length *= group->rounds[i].radix;
        for (size_t point = 0; point < group->columns * group->length; point++) {
            const size_t along = point % group->length;
            const size_t place = point / group->length * steps.column +
                                 along / run_length * steps.run + along % run_length * steps.point;
            faults += place >= group->shared_count || taken[place];
            taken[place % group->shared_count] = true;
        }
    }
    ck_assert_uint_eq(faults, 0);
}

static void assert_groups_fit(FftAxis axis, ComputeLimits limits)
{
    SCRATCH_ARENA(arena);
    const FftGroups groups = groups_choose(&arena, axis, limits);
    size_t product = 1;
    for (size_t i = 0; i < groups.count; i++) {
        const FftGroup *group = &groups.items[i];
        for (size_t k = 0; k < group->round_count; k++) {
            ck_assert_uint_le(group->rounds[k].radix, FFT_MAX_RADIX);
            product *= group->rounds[k].radix;
        }
        ck_assert_uint_le(group->threads, (size_t)limits.threads);
        ck_assert_uint_le(group->shared_count * (group->by_parts ? 4 : 8),
                          (size_t)limits.shared_bytes);
        assert_exchanges_fit(group);
    }
    ck_assert_uint_eq(product, axis.length);
}

TEST_EACH(groups_keep_to_the_limits, 3)
{
    const ComputeLimits limits[] = {least, large, {64 << 10, 1536, INT32_MAX}};
    static const size_t hardest[] = {729, 6561, 8192, 823543, 5764801, 14348907, 1 << 25};
    Random random = {7};
    for (size_t i = 0; i < COUNT_OF(hardest) + 10 + more_lengths(); i++) {
        const size_t length =
            i < COUNT_OF(hardest) ? hardest[i] : draw_length(&random, 0, FFT_MAX_POINTS);
        assert_groups_fit((FftAxis){1, length, 1}, limits[row]);
        assert_groups_fit((FftAxis){1, length, 100}, limits[row]);
    }
}

static const struct {
    FftProblem problem;
    int threads;
    ErrorKind kind;
    const char *message;
} refusals[] = {
    {{.length = FFT_MAX_POINTS + 1, .rows = 1}, 128, ERROR_LIMIT, "up to 16777216"},
    {{.length = (1 << 23) + 1, .rows = 1}, 128, ERROR_UNSUPPORTED, "8388608 that are padded"},
    {{.length = 1000, .rows = 20000}, 128, ERROR_UNSUPPORTED, "at most 16777 rows"},
    {{.length = 1009, .rows = 9000}, 128, ERROR_UNSUPPORTED, "at most 8192 rows"},
    {{.length = 8, .rows = 1}, 64, ERROR_UNSUPPORTED, "less than ES 3.1 guarantees"},
};

TEST_EACH(a_size_past_the_limits_is_refused, COUNT_OF(refusals))
{
    FftLimits limits = {.compute = least};
    limits.compute.threads = refusals[row].threads;
    assert_fails(fft_plan(test_arena, &refusals[row].problem, (FftStyle){.compute = true}, limits,
                          test_error),
                 refusals[row].kind, refusals[row].message);
}
