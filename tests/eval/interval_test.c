/* An interval holds what single precision gives for any operands in its operands' intervals. */
#include "core/base/random.h"
#include "shader/eval/interval.h"
#include "tests/support/test.h"

#include <float.h>

static const Accuracy ideal = {0x1p-23, FLT_MIN, FLT_MAX, 0x1p24, 0, 0, true, false};

static float in_floats(Arithmetic arithmetic, float a, float b, float c)
{
    const float results[] = {
        [ARITHMETIC_COPY] = a,
        [ARITHMETIC_NEGATE] = -a,
        [ARITHMETIC_ADD] = a + b,
        [ARITHMETIC_SUBTRACT] = a - b,
        [ARITHMETIC_MULTIPLY] = a * b,
        [ARITHMETIC_SQUARE] = a * a,
        [ARITHMETIC_DIVIDE] = a / b,
        [ARITHMETIC_MIX] = a * (1 - c) + b * c,
        [ARITHMETIC_TRUNCATE] = truncf(a),
        [ARITHMETIC_FLOOR] = floorf(a),
        [ARITHMETIC_FRACT] = a - floorf(a),
        [ARITHMETIC_SQRT] = sqrtf(a),
        [ARITHMETIC_EXP2] = exp2f(a),
        [ARITHMETIC_LOG2] = log2f(a),
        [ARITHMETIC_POW] = powf(a, b),
        [ARITHMETIC_SIN] = sinf(a),
        [ARITHMETIC_COS] = cosf(a),
        [ARITHMETIC_ASIN] = asinf(a),
        [ARITHMETIC_ACOS] = acosf(a),
        [ARITHMETIC_ATAN] = atan2f(a, b),
        [ARITHMETIC_ABS] = fabsf(a),
        [ARITHMETIC_MIN] = fminf(a, b),
        [ARITHMETIC_MAX] = fmaxf(a, b),
        [ARITHMETIC_LESS] = a < b,
        [ARITHMETIC_LESS_EQUAL] = a <= b,
        [ARITHMETIC_EQUAL] = a == b,
    };
    return results[arithmetic];
}

static Interval applied(Arithmetic arithmetic, Interval a, Interval b, Interval c)
{
    interval_apply(arithmetic, &a, &b, &c, &ideal, &a);
    return a;
}

/* Half are quarters, which tie. */
static float any_float(Random *random)
{
    if (random_below(random, 2))
        return (float)random_below(random, 17) / 4 - 2;
    return (float)ldexp(random_between(random, -1, 1), (int)random_below(random, 12) - 6);
}

TEST_EACH(a_float_result_lies_inside, ARITHMETIC_EQUAL + 1)
{
    const Arithmetic arithmetic = (Arithmetic)row;
    if (arithmetic >= ARITHMETIC_NOT && arithmetic <= ARITHMETIC_EITHER)
        return;
    Random random = {(uint64_t)row};
    size_t defined = 0;
    for (size_t i = 0; i < 4000; i++) {
        float values[3];
        Interval operands[3];
        for (size_t j = 0; j < 3; j++) {
            values[j] = any_float(&random);
            operands[j] = interval_point(values[j]);
            operands[j].low -= i % 2 ? fabsf(any_float(&random)) : 0;
            operands[j].high += i % 2 ? fabsf(any_float(&random)) : 0;
        }
        const Interval result = applied(arithmetic, operands[0], operands[1], operands[2]);
        const float value = in_floats(arithmetic, values[0], values[1], values[2]);
        defined += !result.undefined;
        if (!result.undefined && !(value >= result.low && value <= result.high))
            ck_abort_msg("%g is outside [%g, %g], for %g, %g and %g", value, result.low,
                         result.high, values[0], values[1], values[2]);
        const double width = result.high - result.low;
        if (i % 2 == 0 && arithmetic != ARITHMETIC_MIX && isfinite(width) && values[0] != 0)
            ck_assert_double_le(width, 1e-6 * fabsf(value) + FLT_MIN);
    }
    ck_assert_uint_gt(defined, 1000);
}

TEST(a_result_that_a_float_holds_is_exact)
{
    const Interval zero = interval_point(0);
    const Interval odd = interval_point(0.3137F);
    ck_assert(interval_is_point(applied(ARITHMETIC_SUBTRACT, odd, odd, zero)));
    ck_assert(interval_is_point(applied(ARITHMETIC_MULTIPLY, odd, interval_point(4), zero)));
    ck_assert(!interval_is_point(applied(ARITHMETIC_MULTIPLY, odd, interval_point(0.7F), zero)));
}

TEST(a_small_term_is_not_lost_beside_a_huge_one)
{
    const Interval zero = interval_point(0);
    const Interval huge = interval_point(0x1p100);
    const Interval sum = applied(ARITHMETIC_ADD, interval_point(3), huge, zero);
    ck_assert_double_ge(applied(ARITHMETIC_SUBTRACT, sum, huge, zero).high, 3);
}

TEST(a_domain_that_is_only_touched_leaves_doubt)
{
    const Interval zero = interval_point(0);
    const Interval around_zero = {-1e-9, 1e-9, 0};
    ck_assert_uint_eq(applied(ARITHMETIC_SQRT, interval_point(-1), zero, zero).undefined,
                      UNDEFINED_DOMAIN);
    ck_assert_uint_eq(applied(ARITHMETIC_DIVIDE, zero, zero, zero).undefined, UNDEFINED_DOMAIN);
    ck_assert_uint_eq(applied(ARITHMETIC_SQRT, around_zero, zero, zero).undefined,
                      UNDEFINED_PERHAPS);
    ck_assert_uint_eq(applied(ARITHMETIC_DIVIDE, interval_point(1), around_zero, zero).undefined,
                      UNDEFINED_PERHAPS);
}

TEST(an_operand_that_is_not_chosen_may_be_undefined)
{
    const Interval unset = interval_undefined(UNDEFINED_UNSET);
    const Interval yes = interval_point(1);
    const Interval no = interval_point(0);
    ck_assert_double_eq(applied(ARITHMETIC_SELECT, no, unset, yes).low, 1);
    ck_assert_double_eq(applied(ARITHMETIC_SELECT, unset, yes, yes).low, 1);
    ck_assert_double_eq(applied(ARITHMETIC_OR, unset, yes, no).low, 1);
    ck_assert_double_eq(applied(ARITHMETIC_AND, unset, no, no).high, 0);
    ck_assert_uint_eq(applied(ARITHMETIC_SELECT, unset, yes, no).undefined, UNDEFINED_UNSET);
    ck_assert_uint_eq(applied(ARITHMETIC_MULTIPLY, unset, no, no).undefined, UNDEFINED_UNSET);
}
