/* The public functions, linked with one level's parts. */
#include "core/base/file.h"
#include "core/egl/context.h"

#include "fft/library.h"
#include "glstep/fft.h"
#include "tests/support/allocator.h"
#include "tests/support/test.h"

#include <EGL/egl.h>
#include <stdlib.h>

enum { LENGTH = 64 };

static glstep_fft *plan_or_fail(size_t length, unsigned flags)
{
    glstep_error error;
    glstep_fft *plan = glstep_fft_plan(1, length, flags, &error);
    ck_assert_msg(plan, "%s", error.message);
    return plan;
}

static void assert_impulse_is_flat(glstep_fft *plan, float height)
{
    float data[2 * LENGTH] = {height};
    glstep_error error;
    ck_assert_msg(glstep_fft_execute(plan, data, data, &error) == GLSTEP_OK, "%s", error.message);
    for (size_t i = 0; i < COUNT_OF(data); i++)
        ck_assert_float_eq(data[i], i % 2 == 0 ? height : 0);
}

TEST(plans_run_again_and_side_by_side)
{
    glstep_fft *first = plan_or_fail(LENGTH, 0);
    glstep_fft *second = plan_or_fail(LENGTH, 0);
    assert_impulse_is_flat(first, 1);
    assert_impulse_is_flat(second, 2);
    assert_impulse_is_flat(first, 3);
    glstep_fft_destroy(first);
    assert_impulse_is_flat(second, 4);
    glstep_fft_destroy(second);
    ck_assert(eglGetCurrentContext() == EGL_NO_CONTEXT);
}

TEST(a_real_round_trip_gives_the_points_back)
{
    glstep_fft *forward = plan_or_fail(LENGTH, GLSTEP_FFT_REAL);
    glstep_fft *inverse = plan_or_fail(LENGTH, GLSTEP_FFT_REAL | GLSTEP_FFT_INVERSE);
    float data[LENGTH + 2];
    for (int i = 0; i < LENGTH; i++)
        data[i] = (float)i;
    ck_assert_int_eq(glstep_fft_execute(forward, data, data, NULL), GLSTEP_OK);
    ck_assert_float_eq(data[LENGTH], -LENGTH / 2.0F);
    ck_assert_int_eq(glstep_fft_execute(inverse, data, data, NULL), GLSTEP_OK);
    for (int i = 0; i < LENGTH; i++)
        ck_assert_float_eq_tol(data[i], (float)i, 1e-4F);
    glstep_fft_destroy(forward);
    glstep_fft_destroy(inverse);
}

TEST(execution_allocates_nothing)
{
    long at_start = allocations;
    glstep_fft *plan = plan_or_fail(LENGTH, GLSTEP_FFT_REAL);
    float data[LENGTH + 2] = {1};
    long planned = allocations;
    glstep_status first = glstep_fft_execute(plan, data, data, NULL);
    glstep_status second = glstep_fft_execute(plan, data, data, NULL);
    long executed = allocations;
    ck_assert(first == GLSTEP_OK && second == GLSTEP_OK);
    ck_assert_int_gt(planned, at_start);
    ck_assert_int_eq(executed, planned);
    glstep_fft_destroy(plan);
}

static size_t count_entries(const char *folder)
{
    Strings names = {0};
    assert_ok(folder_list(test_arena, folder, &names, test_error));
    return names.count;
}

/* GLSTEP_TEST_CYCLES=1000 makes it a soak test. */
TEST(planning_and_destroying_leaks_nothing)
{
    const char *given = getenv("GLSTEP_TEST_CYCLES");
    long cycles = given ? strtol(given, NULL, 10) : 20;
    glstep_fft_destroy(plan_or_fail(LENGTH, 0));
    size_t files = count_entries("/proc/self/fd");
    size_t threads = count_entries("/proc/self/task");

    long held = allocations - releases;
    bool planned = true;
    for (long i = 0; i < cycles; i++) {
        glstep_fft *plan = glstep_fft_plan(1, LENGTH, 0, NULL);
        planned = planned && plan;
        glstep_fft_destroy(plan);
    }
    long leaked = allocations - releases - held;
    ck_assert(planned);
    ck_assert_int_eq(leaked, 0);
    ck_assert_uint_eq(count_entries("/proc/self/fd"), files);
    ck_assert_uint_le(count_entries("/proc/self/task"), threads);
}

/* From gl.h, which each API has its own of. */
enum { BLEND = 0x0be2, SCISSOR_TEST = 0x0c11 };

static bool is_enabled(unsigned name)
{
    return ((uint8_t(*)(unsigned))eglGetProcAddress("glIsEnabled"))(name);
}

static Context *enter_context_with_blending(void)
{
    Context *context = context_create(test_arena, fft_library.device->context_api, test_error);
    assert_ok(context && context_enter(context, test_error));
    void (*enable)(unsigned) = (void (*)(unsigned))eglGetProcAddress("glEnable");
    enable(BLEND);
    enable(SCISSOR_TEST);
    return context;
}

TEST(the_callers_context_is_used_and_left_as_it_was)
{
    Context *context = enter_context_with_blending();
    EGLContext current = eglGetCurrentContext();
    const unsigned contexts[] = {GLSTEP_FFT_CURRENT_CONTEXT, 0};
    for (size_t i = 0; i < COUNT_OF(contexts); i++) {
        glstep_fft *plan = plan_or_fail(LENGTH, contexts[i]);
        assert_impulse_is_flat(plan, 5);
        glstep_fft_destroy(plan);
        ck_assert(eglGetCurrentContext() == current);
        ck_assert(is_enabled(BLEND) && is_enabled(SCISSOR_TEST));
    }
    context_leave(context);
    context_destroy(context);
}

/* Plans with only `granted` allocations to be had. Returns how many of them a failure kept. */
static long plan_within(long granted, unsigned flags, glstep_fft **plan)
{
    glstep_error error;
    const long held = allocations - releases;
    allocation_limit = allocations + granted;
    *plan = glstep_fft_plan(1, 2, flags, &error);
    allocation_limit = LONG_MAX;
    const long kept = *plan ? 0 : allocations - releases - held;
    ck_assert_msg(*plan || (error.status != GLSTEP_OK && strstr(error.message, "memory")),
                  "after %ld allocations: %s", granted, error.message);
    return kept;
}

/* A context is slow to make, so a plan with its own tries only some of the allocations. */
static const struct {
    unsigned flags;
    long stride;
} shortages[] = {{GLSTEP_FFT_CURRENT_CONTEXT, 1}, {0, 7}};

TEST_EACH(each_lack_of_memory_is_an_error_that_leaks_nothing, COUNT_OF(shortages))
{
    /* The cache is empty, so that glsc2 has to start its compiler. */
    setenv("XDG_CACHE_HOME", realpath(".", arena_alloc(test_arena, PATH_MAX, 1)), 1);
    Context *context = enter_context_with_blending();
    glstep_fft *bystander = plan_or_fail(LENGTH, GLSTEP_FFT_CURRENT_CONTEXT);
    EGLContext current = eglGetCurrentContext();
    const size_t files = count_entries("/proc/self/fd");

    glstep_fft *plan = NULL;
    long granted = 0;
    for (; !plan; granted += shortages[row].stride) {
        /* The SC layer's records of a context grow now and then. A leak shows on every try. */
        bool leaks = true;
        for (int try = 0; leaks && try < 3; try++)
            leaks = plan_within(granted, shortages[row].flags, &plan) > 0;
        ck_assert_msg(!leaks, "it leaks after %ld allocations", granted);
        ck_assert(eglGetCurrentContext() == current && is_enabled(BLEND));
    }
    ck_assert_int_gt(granted, 40);
    float data[] = {1, 0, 2, 0};
    ck_assert_int_eq(glstep_fft_execute(plan, data, data, NULL), GLSTEP_OK);
    ck_assert(data[0] == 3 && data[2] == -1);
    assert_impulse_is_flat(bystander, 6);
    glstep_fft_destroy(plan);
    ck_assert_uint_eq(count_entries("/proc/self/fd"), files);
    glstep_fft_destroy(bystander);
    context_leave(context);
    context_destroy(context);
}

static const struct {
    size_t rows;
    size_t length;
    unsigned flags;
    glstep_status status;
    const char *message;
} refusals[] = {
    {1, 1, 0, GLSTEP_INVALID, "from 2 on"},
    {1, 8, 64, GLSTEP_INVALID, "flags 0x40"},
    {1, (size_t)1 << 30, 0, GLSTEP_UNSUPPORTED, "up to 16777216"},
    {1, 8, GLSTEP_FFT_CURRENT_CONTEXT, GLSTEP_INVALID, "context"},
};

TEST_EACH(a_refusal_has_a_status_and_a_message, COUNT_OF(refusals))
{
    glstep_error error;
    ck_assert_ptr_null(
        glstep_fft_plan(refusals[row].rows, refusals[row].length, refusals[row].flags, &error));
    assert_contains(error.message, refusals[row].message);
    ck_assert_int_eq(error.status, refusals[row].status);
}

static const struct {
    size_t rows;
    size_t length;
    unsigned flags;
    const char *message;
} odd_sizes[] = {{1, 12, 0, "pad it to 16"}, {3, 8, GLSTEP_FFT_2D, "pad it to 4"}};

TEST_EACH(only_gles31_takes_any_size_and_the_others_name_it, COUNT_OF(odd_sizes))
{
    glstep_error error;
    glstep_fft *plan =
        glstep_fft_plan(odd_sizes[row].rows, odd_sizes[row].length, odd_sizes[row].flags, &error);
    if (string_equal(glstep_fft_level(), "gles31")) {
        ck_assert_msg(plan, "%s", error.message);
    } else {
        ck_assert(!plan && error.status == GLSTEP_INVALID);
        assert_contains(error.message, odd_sizes[row].message);
        assert_contains(error.message, "gles31");
    }
    glstep_fft_destroy(plan);
}

TEST(only_gles31_works_between_buffers)
{
    glstep_error error;
    glstep_fft *plan = plan_or_fail(LENGTH, 0);
    const bool has_buffers = string_equal(glstep_fft_level(), "gles31");
    ck_assert_int_eq(glstep_fft_execute_buffers(plan, 1, 2, &error),
                     has_buffers ? GLSTEP_INVALID : GLSTEP_UNSUPPORTED);
    assert_contains(error.message, has_buffers ? "CURRENT_CONTEXT" : "glstep-gles31");
    glstep_fft_destroy(plan);
}

TEST(null_arguments_are_errors)
{
    glstep_error error;
    float data[2] = {0};
    ck_assert_int_eq(glstep_fft_execute(NULL, data, data, &error), GLSTEP_INVALID);
    assert_contains(error.message, "the plan is NULL");
    glstep_fft_destroy(NULL);
}
