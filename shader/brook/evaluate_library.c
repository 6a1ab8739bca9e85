/* Brook's operators, conversions and Cg's library, on intervals. */
#include "shader/brook/evaluate.h"

static Interval apply(Arithmetic arithmetic, Interval a, Interval b)
{
    const Interval zero = interval_point(0);
    interval_apply(arithmetic, &a, &b, &zero, &highp_accuracy, &a);
    return a;
}

static Interval apply_one(Arithmetic arithmetic, Interval a)
{
    return apply(arithmetic, a, interval_point(0));
}

static Interval scaled(Interval a, double factor)
{
    return apply(ARITHMETIC_MULTIPLY, a, interval_point(factor));
}

static Interval negated(Interval a)
{
    return apply_one(ARITHMETIC_NEGATE, a);
}

static Interval unsure(Interval a, Interval b)
{
    return interval_undefined(a.undefined | b.undefined | UNDEFINED_PERHAPS);
}

/* A function that never falls, and that a driver computes exactly. */
static Interval at_ends(double function(double), Interval a)
{
    return a.undefined ? a : (Interval){function(a.low), function(a.high), 0};
}

static bool is_exact_whole(Interval a)
{
    return interval_is_point(a) && fabs(a.low) <= highp_accuracy.whole && a.low == floor(a.low);
}

static bool is_power_of_two(Interval a)
{
    int exponent = 0;
    return interval_is_point(a) && fabs(frexp(a.low, &exponent)) == 0.5;
}

/* A power of two only moves the exponent, so an index such as floor(i / 2) stays certain. */
static Interval product(Arithmetic arithmetic, Interval a, Interval b)
{
    const Interval rounded = apply(arithmetic, a, b);
    const bool is_product = arithmetic == ARITHMETIC_MULTIPLY;
    const double exact = is_product ? a.low * b.low : a.low / b.low;
    const bool is_exact = interval_is_point(a) && interval_is_point(b) && !rounded.undefined &&
                          (is_power_of_two(b) || (is_product && is_power_of_two(a))) &&
                          (exact == 0 || fabs(exact) >= highp_accuracy.smallest);
    return is_exact ? interval_point(exact) : rounded;
}

static Interval whole_quotient(Interval a, Interval b)
{
    if (is_exact_whole(a) && is_exact_whole(b) && b.low != 0)
        return interval_point(trunc(a.low / b.low));
    return at_ends(trunc, apply(ARITHMETIC_DIVIDE, a, b));
}

static Interval remainder_of(Interval a, Interval b)
{
    const Interval times = whole_quotient(a, b);
    if (!is_exact_whole(times))
        return unsure(a, b);
    return apply(ARITHMETIC_SUBTRACT, a, apply(ARITHMETIC_MULTIPLY, times, b));
}

static Interval shifted(Interval a, Interval bits, double direction)
{
    if (!is_exact_whole(a) || !is_exact_whole(bits) || bits.low < 0 || bits.low > 31)
        return unsure(a, bits);
    return interval_point(floor(ldexp(a.low, (int)(direction * bits.low))));
}

/* A driver may regroup the sums that stand for these, so one bit is kept in hand. */
static Interval bitwise(KernelOperator op, Interval a, Interval b)
{
    if (!is_exact_whole(a) || !is_exact_whole(b) ||
        fmax(fabs(a.low), fabs(b.low)) >= highp_accuracy.whole / 2)
        return unsure(a, b);
    const long x = (long)a.low;
    const long y = (long)b.low;
    return interval_point((double)(op == DO_BIT_AND ? x & y : op == DO_BIT_OR ? x | y : x ^ y));
}

Interval evaluate_operator(KernelOperator op, KernelBase base, Interval a, Interval b)
{
    switch (op) {
    case DO_ADD:
        return apply(ARITHMETIC_ADD, a, b);
    case DO_SUBTRACT:
        return apply(ARITHMETIC_SUBTRACT, a, b);
    case DO_MULTIPLY:
        return product(ARITHMETIC_MULTIPLY, a, b);
    case DO_DIVIDE:
        return kernel_base_is_whole(base) ? whole_quotient(a, b) : product(ARITHMETIC_DIVIDE, a, b);
    case DO_REMAINDER:
        return remainder_of(a, b);
    case DO_SHIFT_LEFT:
        return shifted(a, b, 1);
    case DO_SHIFT_RIGHT:
        return shifted(a, b, -1);
    case DO_BIT_AND:
    case DO_BIT_OR:
    case DO_BIT_XOR:
        return bitwise(op, a, b);
    case DO_LESS:
        return apply(ARITHMETIC_LESS, a, b);
    case DO_GREATER:
        return apply(ARITHMETIC_LESS, b, a);
    case DO_LESS_EQUAL:
        return apply(ARITHMETIC_LESS_EQUAL, a, b);
    case DO_GREATER_EQUAL:
        return apply(ARITHMETIC_LESS_EQUAL, b, a);
    case DO_EQUAL:
        return apply(ARITHMETIC_EQUAL, a, b);
    case DO_NOT_EQUAL:
        return apply_one(ARITHMETIC_NOT, apply(ARITHMETIC_EQUAL, a, b));
    case DO_AND:
        return apply(ARITHMETIC_AND, a, b);
    case DO_OR:
        return apply(ARITHMETIC_OR, a, b);
    case DO_NEGATE:
        return negated(a);
    case DO_NOT:
        return apply_one(ARITHMETIC_NOT, a);
    case DO_COMMA:
        break;
    }
    return b;
}

Interval evaluate_conversion(Interval value, KernelBase from, KernelBase to)
{
    if (from == to || !kernel_base_is_whole(to) || value.undefined)
        return value;
    if (to == KERNEL_BOOL)
        return evaluate_operator(DO_NOT_EQUAL, from, value, interval_point(0));
    value = at_ends(trunc, value);
    if (to >= KERNEL_INT)
        return value;
    if (!is_exact_whole(value) || fabs(value.low) > highp_accuracy.whole / 2)
        return unsure(value, value);
    const unsigned char byte = (unsigned char)(long)value.low;
    return interval_point(to == KERNEL_CHAR && byte > 127 ? byte - 256 : byte);
}

KernelHazard operand_hazard(KernelOperator op, KernelBase base, Interval operand)
{
    if (!kernel_base_is_whole(base) || operand.undefined || op < DO_DIVIDE || op == DO_SHIFT_LEFT ||
        op > DO_GREATER_EQUAL)
        return HAZARD_NONE;
    const bool is_bitwise = op >= DO_BIT_AND && op <= DO_BIT_XOR;
    if (base == KERNEL_UINT && operand.high < 0 && !is_bitwise)
        return HAZARD_NEGATIVE_UNSIGNED;
    /* A shift to the left loses no bit, and these two take the result as it is. */
    const bool is_exact = interval_is_point(operand) && (op == DO_BIT_AND || op == DO_SHIFT_RIGHT);
    return op < DO_LESS && !is_exact && fmax(-operand.low, operand.high) > highp_accuracy.whole
               ? HAZARD_LONG_WHOLE
               : HAZARD_NONE;
}

KernelHazard conversion_hazard(Interval value, KernelBase from, KernelBase to)
{
    if (to == KERNEL_CHAR || to == KERNEL_UCHAR)
        return operand_hazard(DO_BIT_AND, from, value);
    return kernel_base_is_whole(to) ? HAZARD_NONE : operand_hazard(DO_LESS, from, value);
}

static Interval clamped(Interval x, Interval low, Interval high)
{
    const Interval result = apply(ARITHMETIC_MIN, apply(ARITHMETIC_MAX, x, low), high);
    return apply(ARITHMETIC_REQUIRE, result, apply(ARITHMETIC_LESS_EQUAL, low, high));
}

static Interval saturated(Interval x)
{
    return clamped(x, interval_point(0), interval_point(1));
}

static double sign_of(double x)
{
    return (x > 0) - (x < 0);
}

static Interval exponential(Interval x)
{
    return apply_one(ARITHMETIC_EXP2, scaled(x, M_LOG2E));
}

static Interval power(Interval base, Interval exponent)
{
    if (!base.undefined && interval_is_point(exponent) && exponent.low == 0)
        return interval_point(1);
    if (base.high >= 0 || !is_exact_whole(exponent))
        return apply(ARITHMETIC_POW, base, exponent);
    const Interval size = apply(ARITHMETIC_POW, negated(base), exponent);
    return fmod(exponent.low, 2) == 0 ? size : negated(size);
}

static Interval smooth_step(const Interval *x)
{
    const Interval t = saturated(apply(ARITHMETIC_DIVIDE, apply(ARITHMETIC_SUBTRACT, x[2], x[0]),
                                       apply(ARITHMETIC_SUBTRACT, x[1], x[0])));
    return apply(ARITHMETIC_MULTIPLY, apply(ARITHMETIC_MULTIPLY, t, t),
                 apply(ARITHMETIC_SUBTRACT, interval_point(3), scaled(t, 2)));
}

static Interval mixed(const Interval *x)
{
    Interval result;
    interval_apply(ARITHMETIC_MIX, &x[0], &x[1], &x[2], &highp_accuracy, &result);
    return result;
}

static Interval hyperbolic(Arithmetic join, Interval x)
{
    return scaled(apply(join, exponential(x), exponential(negated(x))), 0.5);
}

/* Its error is that of the two exponentials that it is made of. */
static Interval hyperbolic_tangent(Interval x)
{
    return interval_widen(at_ends(tanh, x), 4 * highp_accuracy.approximation);
}

/* A lane that has a value is finite. */
static Interval if_defined(Interval x, double answer)
{
    return x.undefined ? x : interval_point(answer);
}

static Interval lane_of(CgFunction function, const Interval *x)
{
    static const Arithmetic direct[CG_COUNT] = {
        [CG_ABS] = ARITHMETIC_ABS,    [CG_MIN] = ARITHMETIC_MIN,
        [CG_MAX] = ARITHMETIC_MAX,    [CG_FLOOR] = ARITHMETIC_FLOOR,
        [CG_FRAC] = ARITHMETIC_FRACT, [CG_SQRT] = ARITHMETIC_SQRT,
        [CG_EXP2] = ARITHMETIC_EXP2,  [CG_LOG2] = ARITHMETIC_LOG2,
        [CG_SIN] = ARITHMETIC_SIN,    [CG_COS] = ARITHMETIC_COS,
        [CG_ASIN] = ARITHMETIC_ASIN,  [CG_ACOS] = ARITHMETIC_ACOS,
        [CG_ATAN2] = ARITHMETIC_ATAN, [CG_STEP] = ARITHMETIC_LESS_EQUAL};
    switch (function) {
    case CG_CLAMP:
        return clamped(x[0], x[1], x[2]);
    case CG_SIGN:
        return at_ends(sign_of, x[0]);
    case CG_CEIL:
        return at_ends(ceil, x[0]);
    case CG_TRUNC:
        return at_ends(trunc, x[0]);
    case CG_ROUND:
        return at_ends(round, x[0]);
    case CG_FMOD:
        return remainder_of(x[0], x[1]);
    case CG_SATURATE:
        return saturated(x[0]);
    case CG_LERP:
        return mixed(x);
    case CG_SMOOTHSTEP:
        return smooth_step(x);
    case CG_RSQRT:
        return apply(ARITHMETIC_DIVIDE, interval_point(1), apply_one(ARITHMETIC_SQRT, x[0]));
    case CG_POW:
        return power(x[0], x[1]);
    case CG_EXP:
        return exponential(x[0]);
    case CG_LOG:
        return scaled(apply_one(ARITHMETIC_LOG2, x[0]), M_LN2);
    case CG_LOG10:
        return scaled(apply_one(ARITHMETIC_LOG2, x[0]), M_LN2 / M_LN10);
    case CG_TAN:
        return apply(ARITHMETIC_DIVIDE, apply_one(ARITHMETIC_SIN, x[0]),
                     apply_one(ARITHMETIC_COS, x[0]));
    case CG_ATAN:
        return apply(ARITHMETIC_ATAN, x[0], interval_point(1));
    case CG_SINH:
        return hyperbolic(ARITHMETIC_SUBTRACT, x[0]);
    case CG_COSH:
        return hyperbolic(ARITHMETIC_ADD, x[0]);
    case CG_TANH:
        return hyperbolic_tangent(x[0]);
    case CG_RADIANS:
        return scaled(x[0], M_PI / 180);
    case CG_DEGREES:
        return scaled(x[0], 180 / M_PI);
    case CG_ISFINITE:
        return if_defined(x[0], 1);
    case CG_ISINF:
    case CG_ISNAN:
        return if_defined(x[0], 0);
    default:
        return apply(direct[function], x[0], x[1]);
    }
}

static Interval dot_of(const Interval *a, const Interval *b, unsigned lanes)
{
    Interval sum = interval_point(0);
    for (unsigned i = 0; i < lanes; i++)
        sum = apply(ARITHMETIC_ADD, sum,
                    a == b ? apply_one(ARITHMETIC_SQUARE, a[i])
                           : apply(ARITHMETIC_MULTIPLY, a[i], b[i]));
    return sum;
}

/* A sum of squares is never negative, though the interval of a rounded sum may reach there. */
static Interval length_of(const Interval *a, unsigned lanes)
{
    return apply_one(ARITHMETIC_SQRT,
                     apply(ARITHMETIC_MAX, dot_of(a, a, lanes), interval_point(0)));
}

static Interval scalar_of_vectors(CgFunction function, const Interval *a, const Interval *b,
                                  unsigned lanes)
{
    Interval apart[4];
    Interval result = a[0];
    if (function == CG_DOT)
        return dot_of(a, b, lanes);
    for (unsigned i = 0; i < lanes; i++) {
        apart[i] = function == CG_DISTANCE ? apply(ARITHMETIC_SUBTRACT, a[i], b[i]) : a[i];
        if (function <= CG_ANY)
            result = apply(function == CG_ALL ? ARITHMETIC_AND : ARITHMETIC_OR, result, a[i]);
    }
    return function <= CG_ANY ? result : length_of(apart, lanes);
}

static Interval lane_of_vectors(CgFunction function, const Interval *a, const Interval *b,
                                unsigned lanes, unsigned i)
{
    if (function == CG_NORMALIZE)
        return apply(ARITHMETIC_DIVIDE, a[i], length_of(a, lanes));
    if (function == CG_REFLECT)
        return apply(ARITHMETIC_SUBTRACT, a[i],
                     apply(ARITHMETIC_MULTIPLY, scaled(dot_of(a, b, lanes), 2), b[i]));
    const unsigned next = (i + 1) % 3;
    const unsigned last = (i + 2) % 3;
    return apply(ARITHMETIC_SUBTRACT, apply(ARITHMETIC_MULTIPLY, a[next], b[last]),
                 apply(ARITHMETIC_MULTIPLY, a[last], b[next]));
}

void evaluate_library(CgFunction function, const Interval *const *arguments, unsigned lanes,
                      Interval *result)
{
    if (function >= CG_ALL && function <= CG_DISTANCE) {
        *result = scalar_of_vectors(function, arguments[0], arguments[1], lanes);
        return;
    }
    for (unsigned i = 0; i < lanes; i++) {
        const Interval x[3] = {arguments[0][i], arguments[1][i], arguments[2][i]};
        result[i] = function < CG_ALL
                        ? lane_of(function, x)
                        : lane_of_vectors(function, arguments[0], arguments[1], lanes, i);
    }
}
