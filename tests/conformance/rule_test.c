/* No value hides the error of another, and a verdict says which values are wrong. */
#include "conformance/cases/signal.h"
#include "conformance/reference/fft.h"
#include "conformance/tolerance.h"
#include "tests/support/test.h"

#include <float.h>
#include <math.h>

enum { TEXELS = 256, SCALARS = 4 * TEXELS };

/* RGBA texels, from 1 to 2. */
static Array *texels(void)
{
    const Signal noise = {SIGNAL_NOISE, ELEMENT_FLOAT32, {2, {TEXELS, 4}}, 3, .low = 1, .high = 2};
    return signal_generate(test_arena, &noise, test_error);
}

static Array *copy_of(const Array *array)
{
    return array_convert(test_arena, array, array->type, test_error);
}

/* What stands in all texels but the first `ordinary` ones. */
static const struct {
    double value;
    size_t ordinary;
    bool varies;
    bool hides_from_l2;
} crowds[] = {
    {1e30, TEXELS - 1, false, false},
    {1e30, 1, false, false},
    {-FLT_MAX, TEXELS / 2, false, false},
    {1e25, 2, true, false},
    {2147483648.0, 3, false, false},
    {INFINITY, 1, false, false},
    {NAN, 1, false, false},
    {0, 1, false, false},
    {-999999, 1, false, true},
    {1e6, TEXELS / 2, true, true},
};

TEST_EACH(a_crowd_of_other_values_hides_no_error, COUNT_OF(crowds))
{
    Array *expected = texels();
    for (size_t i = 4 * crowds[row].ordinary; i < SCALARS; i++)
        array_set(expected, i,
                  crowds[row].value * (crowds[row].varies ? array_get(expected, i) : 1));
    Array *actual = copy_of(expected);
    ck_assert(tolerance_judge((Tolerance){0}, expected, actual).within);
    array_set(actual, 2, array_get(expected, 2) + 0.01);
    const Verdict verdict = tolerance_judge((Tolerance){.relative = 1e-5}, expected, actual);
    ck_assert(!verdict.within && verdict.wrong == 1 && verdict.worst.index == 2);
    /* A stored tolerance stays an L2 error, from which only huge values are kept apart. */
    ck_assert(tolerance_judge((Tolerance){.l2 = 1e-5}, expected, actual).within ==
              crowds[row].hides_from_l2);
}

TEST(a_huge_value_that_differs_a_little_hides_nothing_either)
{
    Array *expected = texels();
    array_set(expected, 0, 1e30);
    Array *actual = copy_of(expected);
    array_set(actual, 0, 1.0000002e30);
    ck_assert(tolerance_judge((Tolerance){.l2 = 1e-6}, expected, actual).within);
    array_set(actual, 9, 0);
    ck_assert(!tolerance_judge((Tolerance){.l2 = 1e-6}, expected, actual).within);
}

TEST(sparse_values_give_the_zeros_between_them_no_leeway)
{
    Array *expected = array_new(test_arena, ELEMENT_FLOAT32, (Shape){1, {SCALARS}}, test_error);
    array_set(expected, 40, 1e8);
    Array *actual = copy_of(expected);
    array_set(actual, 44, 0.001);
    ck_assert(!tolerance_judge((Tolerance){.relative = 1e-5}, expected, actual).within);
}

TEST(each_channel_has_its_own_floor_near_zero)
{
    const Tolerance tolerance = {.relative = 1e-5};
    Array *expected = texels();
    for (size_t i = 1; i < SCALARS; i += 4)
        array_set(expected, i, array_get(expected, i) * 1e-9);
    array_set(expected, 8, 0);
    Array *actual = copy_of(expected);
    array_set(actual, 8, 1e-6);
    ck_assert(tolerance_judge(tolerance, expected, actual).within);
    array_set(actual, 9, 0);
    ck_assert(!tolerance_judge(tolerance, expected, actual).within);
}

TEST(a_verdict_names_the_first_and_the_worst_wrong_value)
{
    const Array *expected = texels();
    Array *actual = copy_of(expected);
    const double errors[] = {0.25, 0, 1, 3, 2};
    for (size_t i = 0; i < COUNT_OF(errors); i++)
        array_set(actual, i, array_get(expected, i) + errors[i]);
    const Verdict verdict = tolerance_judge((Tolerance){.absolute = 0.5}, expected, actual);
    ck_assert(verdict.wrong == 3 && verdict.first.index == 2 && verdict.worst.index == 3);
    assert_contains(wrong_value_text(test_arena, verdict.worst), "off by 3, and 0.5 is allowed");
}

static const double decimals[] = {0.1, -1e-30, 3.4028235e38, 16777217};

TEST_EACH(a_float_equals_the_decimal_that_it_is_nearest_to, COUNT_OF(decimals))
{
    double number = decimals[row];
    float single = (float)number;
    const Array text = {ELEMENT_FLOAT64, {1, {1}}, &number};
    const Array result = {ELEMENT_FLOAT32, {1, {1}}, &single};
    ck_assert(tolerance_judge((Tolerance){0}, &text, &result).within);
    ck_assert(tolerance_judge((Tolerance){.l2 = 1e-12}, &result, &text).within);
    single = nextafterf(single, 0);
    ck_assert(!tolerance_judge((Tolerance){0}, &text, &result).within);
}

TEST_EACH(a_measured_tolerance_is_met_and_has_no_room_to_spare, 3)
{
    const double absolute[] = {0, 1e-3, INFINITY};
    const Array *expected = texels();
    Array *actual = copy_of(expected);
    for (size_t i = 0; i < SCALARS; i++)
        array_set(actual, i, array_get(expected, i) * (1 + 2e-6 * (double)i));
    Tolerance measured = tolerance_measure(absolute[row], expected, actual);
    ck_assert(tolerance_judge(measured, expected, actual).within);
    measured =
        (Tolerance){.absolute = measured.absolute * 0.98, .relative = measured.relative * 0.98};
    ck_assert(!tolerance_judge(measured, expected, actual).within);
    ck_assert(tolerance_is_zero(tolerance_measure(absolute[row], expected, expected)));
}

TEST_EACH(one_wrong_frequency_fails_though_the_l2_error_is_small, 2)
{
    const FftProblem problem = {.length = 4096, .rows = 1};
    const FftSide side = fft_input(&problem);
    const bool is_noise = row == 0;
    const Signal signal = {
        is_noise ? SIGNAL_NOISE : SIGNAL_IMPULSE, side.type, side.shape, 7, .low = -1, .high = 1};
    const Array *input = signal_generate(test_arena, &signal, test_error);
    const Array *golden = reference_fft(test_arena, &problem, input, test_error);
    const Tolerance tolerance = tolerance_fft(&problem, is_noise, input, golden);
    Array *output = copy_of(golden);
    array_set(output, 11, array_get(output, 11) + 2 * tolerance.absolute);
    const Verdict verdict = tolerance_judge(tolerance, golden, output);
    ck_assert(verdict.difference.relative_l2 < tolerance.l2 / 2);
    ck_assert(!verdict.within && verdict.worst.index == 11);
}
