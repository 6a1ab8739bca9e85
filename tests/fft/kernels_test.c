/* Mesa accepts more than GLSL ES 3.10 does, so Khronos' own compiler judges the kernels too. */
#include "core/base/process.h"
#include "fft/plan.h"
#include "gles31/kernel.h"
#include "tests/support/test.h"

#include <locale.h>
#include <math.h>
#include <stdlib.h>

/* Between them: each radix, each form at each end, padding, the mirror, and exchanges by parts. */
static const FftProblem problems[] = {
    {.length = 105, .rows = 1, .real = true},
    {.length = 11, .rows = 1, .real = true, .inverse = true},
    {.length = 2048, .rows = 512, .real = true, .two_dimensional = true},
    {.length = 1 << 20, .rows = 1, .inverse = true},
};

static const ComputeLimits limits[] = {{LEAST_SHARED_BYTES, LEAST_THREADS, 1 << 27},
                                       {48 << 10, 1024, 1 << 27}};

static const struct {
    size_t limits;
    int version;
} devices[] = {{0, 310}, {1, 310}, {1, 320}};

TEST_EACH(kernels_are_valid_glsl_es, COUNT_OF(devices))
{
    Strings words = {0};
    vec_push(test_arena, &words, "glslangValidator");
    for (size_t i = 0; i < COUNT_OF(problems); i++) {
        const FftPlan *plan =
            fft_plan(test_arena, &problems[i], (FftStyle){.compute = true},
                     (FftLimits){.compute = limits[devices[row].limits]}, test_error);
        assert_ok(plan);
        for (size_t k = 0; k < plan->kernels.count; k++) {
            const char *file = arena_format(test_arena, "%zu-%zu.comp", i, k);
            test_write(file, kernel_write(test_arena, gles31_shaders, plan->kernels.items[k].recipe,
                                          devices[row].version));
            vec_push(test_arena, &words, file);
        }
    }
    ck_assert_uint_ge(words.count, 9);
    vec_push(test_arena, &words, NULL);
    const ProcessOptions validator = {words.items, .output = STREAM_INHERIT, .errors = STREAM_PIPE};
    assert_ok(process_run(&validator, INFINITY, test_error));
}

/* No driver at hand shows the lack of that barrier, so the preprocessed text is searched. */
TEST(a_large_gpu_with_glsl_es_310_has_memory_barriers)
{
    const FftPlan *plan = fft_plan(test_arena, &problems[0], (FftStyle){.compute = true},
                                   (FftLimits){.compute = limits[1]}, test_error);
    assert_ok(plan);
    test_write("kernel.comp",
               kernel_write(test_arena, gles31_shaders, plan->kernels.items[0].recipe, 310));
    const char *words[] = {"sh", "-c", "glslangValidator -E kernel.comp >text", NULL};
    const ProcessOptions preprocessor = {words, .output = STREAM_INHERIT, .errors = STREAM_PIPE};
    assert_ok(process_run(&preprocessor, INFINITY, test_error));
    assert_contains(test_read("text"), "memoryBarrierShared");
}

/* localedef ends with 1 for the categories that the source leaves out, and writes the rest. */
static void use_decimal_comma(void)
{
    test_write("comma.txt", "LC_NUMERIC\ndecimal_point \",\"\nEND LC_NUMERIC\n");
    test_write("characters.txt", "<code_set_name> ASCII\nCHARMAP\n<U002C> \\x2c\nEND CHARMAP\n");
    const char *words[] = {"localedef", "-c",          "-f",      "./characters.txt",
                           "-i",        "./comma.txt", "./comma", NULL};
    const ProcessOptions compiler = {words, .output = STREAM_INHERIT, .errors = STREAM_PIPE};
    (void)process_run(&compiler, INFINITY, test_error);
    ck_assert_int_eq(setenv("LOCPATH", ".", 1), 0);
    ck_assert_ptr_nonnull(setlocale(LC_NUMERIC, "comma"));
    ck_assert_str_eq(arena_format(test_arena, "%g", 0.5), "0,5");
}

TEST(kernels_are_the_same_in_a_locale_with_a_decimal_comma)
{
    const FftProblem problem = {.length = 48, .rows = 1, .inverse = true};
    const FftPlan *plan = fft_plan(test_arena, &problem, (FftStyle){.compute = true},
                                   (FftLimits){.compute = limits[1]}, test_error);
    assert_ok(plan);
    const FftRecipe *recipe = plan->kernels.items[0].recipe;
    const char *plain = kernel_write(test_arena, gles31_shaders, recipe, 310);
    assert_contains(plain, "0.70710677");
    use_decimal_comma();
    const bool is_same = string_equal(kernel_write(test_arena, gles31_shaders, recipe, 310), plain);
    ck_assert(setlocale(LC_NUMERIC, "C") && is_same);
}
