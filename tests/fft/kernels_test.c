/* Mesa accepts more than GLSL ES 3.10 does, so Khronos' own compiler judges the kernels too. */
#include "core/base/process.h"
#include "fft/plan.h"
#include "gles31/kernel.h"
#include "tests/support/test.h"

#include <math.h>

/* Between them: each radix, each form at each end, padding, the mirror, and exchanges by parts. */
static const FftProblem problems[] = {
    {.length = 105, .rows = 1, .real = true},
    {.length = 11, .rows = 1, .real = true, .inverse = true},
    {.length = 2048, .rows = 512, .real = true, .two_dimensional = true},
    {.length = 1 << 20, .rows = 1, .inverse = true},
};

static const ComputeLimits limits[] = {{LEAST_SHARED_BYTES, LEAST_THREADS, 1 << 27},
                                       {48 << 10, 1024, 1 << 27}};

TEST_EACH(kernels_are_valid_glsl_es, COUNT_OF(limits))
{
    Strings words = {0};
    vec_push(test_arena, &words, "glslangValidator");
    for (size_t i = 0; i < COUNT_OF(problems); i++) {
        const FftPlan *plan = fft_plan(test_arena, &problems[i], (FftStyle){.compute = true},
                                       (FftLimits){.compute = limits[row]}, test_error);
        assert_ok(plan);
        for (size_t k = 0; k < plan->kernels.count; k++) {
            const char *file = arena_format(test_arena, "%zu-%zu.comp", i, k);
            test_write(file,
                       kernel_write(test_arena, gles31_shaders, plan->kernels.items[k].recipe));
            vec_push(test_arena, &words, file);
        }
    }
    ck_assert_uint_ge(words.count, 9);
    vec_push(test_arena, &words, NULL);
    const ProcessOptions validator = {words.items, .output = STREAM_INHERIT, .errors = STREAM_PIPE};
    assert_ok(process_run(&validator, INFINITY, test_error));
}
