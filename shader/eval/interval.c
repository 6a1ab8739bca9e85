/* Bounds are worked out in double precision, and then moved outwards by the error that is allowed.
 * So an interval also holds the result of exact arithmetic, and of a fused multiply-add. */
#include "shader/eval/interval.h"

static inline double lesser(double a, double b)
{
    return a < b ? a : b;
}

static inline double greater(double a, double b)
{
    return a > b ? a : b;
}

static inline double magnitude(Interval x)
{
    return greater(fabs(x.low), fabs(x.high));
}

static inline bool holds_zero(Interval x)
{
    return x.low <= 0 && x.high >= 0;
}

static inline bool is_whole(Interval x, const Accuracy *accuracy)
{
    return x.low == x.high && fabs(x.low) <= accuracy->whole && x.low == (double)(long long)x.low;
}

static Interval no_number(bool is_certain)
{
    return interval_undefined(is_certain ? UNDEFINED_DOMAIN : UNDEFINED_PERHAPS);
}

/* Compilers take it that no infinity arises, so on a driver anything may follow from one. */
static Interval overflowed(double low, double high, const Accuracy *accuracy)
{
    if (isnan(low) || isnan(high))
        return no_number(true);
    if (accuracy->is_ideal && (low > accuracy->largest || high < -accuracy->largest))
        return interval_point(copysign(INFINITY, low));
    return no_number(false);
}

/* `relative` and `absolute` are the errors beyond one rounding. */
static inline Interval rounded(double low, double high, double relative, double absolute,
                               const Accuracy *accuracy)
{
    if (!(low >= -accuracy->largest && high <= accuracy->largest))
        return overflowed(low, high, accuracy);
    const double smallest = accuracy->smallest;
    if (accuracy->is_ideal && low == high && (float)low == low &&
        (fabs(low) >= smallest || low == 0))
        return interval_point(low);
    low -= (accuracy->unit + relative) * fabs(low) + absolute;
    high += (accuracy->unit + relative) * fabs(high) + absolute;
    if (fabs(low) < smallest)
        low = low < 0 ? -smallest : 0;
    if (fabs(high) < smallest)
        high = high > 0 ? smallest : 0;
    return (Interval){low, high, 0};
}

static inline Interval rounded_corners(const double corners[4], double relative, double absolute,
                                       const Accuracy *accuracy)
{
    return rounded(lesser(lesser(corners[0], corners[1]), lesser(corners[2], corners[3])),
                   greater(greater(corners[0], corners[1]), greater(corners[2], corners[3])),
                   relative, absolute, accuracy);
}

static Interval copy(Interval a, const Accuracy *accuracy)
{
    if (!accuracy->rounds_copies || is_whole(a, accuracy))
        return a;
    return rounded(a.low, a.high, 0, 0, accuracy);
}

static inline Interval negate(Interval a)
{
    return (Interval){-a.high, -a.low, 0};
}

/* A regrouped sum is rounded at the size of its terms, however small it is itself. */
static inline Interval add(Interval a, Interval b, const Accuracy *accuracy)
{
    const Interval sum = {a.low + b.low, a.high + b.high, 0};
    if (accuracy->is_ideal) {
        /* Beside a huge term, even double precision loses a small one. That sum is not exact. */
        const bool is_exact =
            isinf(sum.low) || (sum.low - a.low == b.low && sum.low - b.low == a.low);
        return rounded(sum.low - (is_exact ? 0 : 0x1p-50 * fabs(sum.low)), sum.high, 0, 0,
                       accuracy);
    }
    if (is_whole(a, accuracy) && is_whole(b, accuracy) && is_whole(sum, accuracy))
        return sum;
    return rounded(sum.low, sum.high, 0, accuracy->unit * (magnitude(a) + magnitude(b)), accuracy);
}

static inline Interval multiply(Interval a, Interval b, const Accuracy *accuracy)
{
    if (interval_is_point(a) && interval_is_point(b)) {
        const Interval product = interval_point(a.low * b.low);
        if (!accuracy->is_ideal && is_whole(a, accuracy) && is_whole(b, accuracy) &&
            is_whole(product, accuracy))
            return product;
        return rounded(product.low, product.high, 0, 0, accuracy);
    }
    if ((isinf(a.low) && holds_zero(b)) || (isinf(b.low) && holds_zero(a)))
        return no_number(false);
    const double corners[] = {a.low * b.low, a.low * b.high, a.high * b.low, a.high * b.high};
    return rounded_corners(corners, 0, 0, accuracy);
}

static Interval absolute_value(Interval a)
{
    return (Interval){holds_zero(a) ? 0 : lesser(fabs(a.low), fabs(a.high)), magnitude(a), 0};
}

static Interval divide(Interval a, Interval b, const Accuracy *accuracy)
{
    if (holds_zero(b) && !(interval_is_point(b) && accuracy->is_ideal && !holds_zero(a)))
        return no_number(interval_is_point(a) && interval_is_point(b));
    const double corners[] = {a.low / b.low, a.low / b.high, a.high / b.low, a.high / b.high};
    /* A driver multiplies by the reciprocal, which may be too small or too large to hold. */
    if (accuracy->approximation > 0 &&
        (magnitude(b) * accuracy->smallest > 1 || absolute_value(b).low < accuracy->smallest))
        return no_number(false);
    return rounded_corners(corners, accuracy->approximation, 0, accuracy);
}

/* Drivers compute a * (1 - c) + b * c, or a + (b - a) * c. */
static Interval mix(Interval a, Interval b, Interval c, const Accuracy *accuracy)
{
    const Interval rest = add(interval_point(1), negate(c), accuracy);
    const Interval first = rest.undefined ? rest : multiply(a, rest, accuracy);
    const Interval second = multiply(b, c, accuracy);
    if (first.undefined | second.undefined)
        return interval_undefined(first.undefined | second.undefined);
    const Interval sum = add(first, second, accuracy);
    if (accuracy->is_ideal)
        return sum;
    const double terms = (magnitude(a) + magnitude(b)) * (1 + magnitude(c));
    return rounded(sum.low, sum.high, 0, accuracy->unit * terms, accuracy);
}

static Interval fraction(Interval a, const Accuracy *accuracy)
{
    const double whole = floor(a.low);
    if (floor(a.high) != whole)
        return (Interval){0, 1, 0};
    /* It is a difference, which a driver may regroup with the sum that follows. */
    const double error = accuracy->is_ideal ? 0 : accuracy->unit * magnitude(a);
    return rounded(a.low - whole, a.high - whole, 0, error, accuracy);
}

static Interval square_root(Interval a, const Accuracy *accuracy)
{
    if (a.low < 0)
        return no_number(a.high < 0);
    return rounded(sqrt(a.low), sqrt(a.high), accuracy->approximation, 0, accuracy);
}

/* Keeps a result that underflows even in double precision from passing as an exact zero. */
static double above_zero(double value)
{
    return greater(value, 0x1p-200);
}

static Interval power_of_two(Interval a, const Accuracy *accuracy)
{
    const double low = above_zero(exp2(a.low));
    const double high = interval_is_point(a) ? low : above_zero(exp2(a.high));
    const double error = accuracy->approximation * (1 + lesser(magnitude(a), 128) / 2);
    return rounded(low, high, error, 0, accuracy);
}

static Interval logarithm(Interval a, const Accuracy *accuracy)
{
    if (a.low <= 0)
        return no_number(a.high <= 0);
    const double low = log2(a.low);
    return rounded(low, interval_is_point(a) ? low : log2(a.high), accuracy->approximation,
                   accuracy->approximation, accuracy);
}

/* Drivers compute exp2(b * log2(a)), which has no value for a negative base. */
static Interval power(Interval a, Interval b, const Accuracy *accuracy)
{
    if (a.low < 0 || (a.low == 0 && b.low <= 0))
        return no_number(a.high < 0 || (a.high == 0 && b.high <= 0));
    if (a.high == 0)
        return interval_point(0);
    if (accuracy->is_ideal && interval_is_point(a) && interval_is_point(b)) {
        const double result = above_zero(pow(a.low, b.low));
        return rounded(result, result, 0, 0, accuracy);
    }
    const Interval base = {greater(a.low, accuracy->smallest), greater(a.high, accuracy->smallest),
                           0};
    Interval result = logarithm(base, accuracy);
    result = result.undefined ? result : multiply(result, b, accuracy);
    result = result.undefined ? result : power_of_two(result, accuracy);
    if (a.low < accuracy->smallest && !result.undefined)
        return b.low > 0 ? (Interval){0, result.high, 0} : no_number(false);
    return result;
}

/* Whether the interval holds `angle` plus some number of whole turns. */
static bool passes(Interval a, double angle)
{
    return floor((a.high - angle) / (2 * M_PI)) >= ceil((a.low - angle) / (2 * M_PI));
}

/* The sine or the cosine, whose greatest value is at `peak`. */
static Interval wave(Interval a, double function(double), double peak, const Accuracy *accuracy)
{
    if (isinf(a.low))
        return no_number(true);
    const double first = function(a.low);
    double low = first;
    double high = first;
    if (!interval_is_point(a)) {
        const double last = function(a.high);
        low = passes(a, peak + M_PI) ? -1 : lesser(first, last);
        high = passes(a, peak) ? 1 : greater(first, last);
    }
    /* A driver takes off the whole turns in its own precision. */
    const double error = accuracy->angle + accuracy->approximation * magnitude(a);
    return rounded(low, high, 0, error, accuracy);
}

/* Drivers use short polynomials for these, with a few times the error of their sine. */
static Interval inverse_wave(Interval a, double function(double), const Accuracy *accuracy)
{
    if (magnitude(a) > 1)
        return no_number(a.low > 1 || a.high < -1);
    const double first = function(a.low);
    const double last = function(a.high);
    return rounded(lesser(first, last), greater(first, last), 0, 4 * accuracy->angle, accuracy);
}

static Interval arc_tangent(Interval y, Interval x, const Accuracy *accuracy)
{
    if (holds_zero(y) && holds_zero(x))
        return no_number(interval_is_point(y) && interval_is_point(x));
    if (holds_zero(y) && x.low < 0)
        return rounded(-M_PI, M_PI, 0, accuracy->angle, accuracy);
    const double corners[] = {atan2(y.low, x.low), atan2(y.low, x.high), atan2(y.high, x.low),
                              atan2(y.high, x.high)};
    return rounded_corners(corners, 0, accuracy->angle, accuracy);
}

static inline Interval truth(bool must_hold, bool may_hold)
{
    return (Interval){must_hold, may_hold, 0};
}

Interval interval_join(Interval a, Interval b, unsigned causes)
{
    if (a.low == b.low && a.high == b.high && a.undefined == b.undefined)
        return a;
    if (causes)
        return interval_undefined(causes);
    const Interval hull = {lesser(a.low, b.low), greater(a.high, b.high), 0};
    if (a.undefined && b.undefined)
        return interval_undefined(a.undefined | b.undefined);
    return isinf(hull.low) || isinf(hull.high) ? no_number(false) : hull;
}

static Interval choose(Interval condition, Interval if_true, Interval if_false)
{
    if (interval_is_point(condition))
        return condition.low != 0 ? if_true : if_false;
    return interval_join(if_true, if_false, condition.undefined);
}

/* `decisive` is the value with which one operand settles the result, whatever the other is. */
static Interval connect(Interval a, Interval b, double decisive)
{
    if ((interval_is_point(a) && a.low == decisive) || (interval_is_point(b) && b.low == decisive))
        return interval_point(decisive);
    if (a.undefined | b.undefined)
        return interval_undefined(a.undefined | b.undefined);
    return interval_is_point(a) ? b : a;
}

static Interval require(Interval a, Interval condition)
{
    if (condition.undefined)
        return interval_undefined(a.undefined | condition.undefined);
    return condition.low != 0 || a.undefined ? a : no_number(condition.high == 0);
}

static bool ignores_some_operands(Arithmetic arithmetic)
{
    return arithmetic >= ARITHMETIC_AND && arithmetic <= ARITHMETIC_EITHER;
}

static inline Interval result_of(Arithmetic arithmetic, const Interval *a, const Interval *b,
                                 const Interval *c, const Accuracy *accuracy)
{
    const unsigned undefined = a->undefined | b->undefined | c->undefined;
    if (undefined && !ignores_some_operands(arithmetic))
        return interval_undefined(undefined);
    switch (arithmetic) {
    case ARITHMETIC_COPY:
        return copy(*a, accuracy);
    case ARITHMETIC_NEGATE:
        return negate(*a);
    case ARITHMETIC_ADD:
        return add(*a, *b, accuracy);
    case ARITHMETIC_SUBTRACT:
        return add(*a, negate(*b), accuracy);
    case ARITHMETIC_MULTIPLY:
        return multiply(*a, *b, accuracy);
    case ARITHMETIC_SQUARE: {
        const Interval size = absolute_value(*a);
        return rounded(size.low * size.low, size.high * size.high, 0, 0, accuracy);
    }
    case ARITHMETIC_DIVIDE:
        return divide(*a, *b, accuracy);
    case ARITHMETIC_MIX:
        return mix(*a, *b, *c, accuracy);
    case ARITHMETIC_TRUNCATE:
        return magnitude(*a) < 0x1p31 ? (Interval){(int)a->low, (int)a->high, 0} : no_number(true);
    case ARITHMETIC_FLOOR:
        return (Interval){floor(a->low), floor(a->high), 0};
    case ARITHMETIC_FRACT:
        return fraction(*a, accuracy);
    case ARITHMETIC_SQRT:
        return square_root(*a, accuracy);
    case ARITHMETIC_EXP2:
        return power_of_two(*a, accuracy);
    case ARITHMETIC_LOG2:
        return logarithm(*a, accuracy);
    case ARITHMETIC_POW:
        return power(*a, *b, accuracy);
    case ARITHMETIC_SIN:
        return wave(*a, sin, M_PI / 2, accuracy);
    case ARITHMETIC_COS:
        return wave(*a, cos, 0, accuracy);
    case ARITHMETIC_ASIN:
        return inverse_wave(*a, asin, accuracy);
    case ARITHMETIC_ACOS:
        return inverse_wave(*a, acos, accuracy);
    case ARITHMETIC_ATAN:
        return arc_tangent(*a, *b, accuracy);
    case ARITHMETIC_NOT:
        return (Interval){1 - a->high, 1 - a->low, 0};
    case ARITHMETIC_AND:
        return connect(*a, *b, 0);
    case ARITHMETIC_OR:
        return connect(*a, *b, 1);
    case ARITHMETIC_SELECT:
        return choose(*a, *b, *c);
    case ARITHMETIC_REQUIRE:
        return require(*a, *b);
    case ARITHMETIC_EITHER:
        return accuracy->is_ideal ? *a : interval_join(*a, *b, 0);
    case ARITHMETIC_ABS:
        return absolute_value(*a);
    case ARITHMETIC_MIN:
        return (Interval){lesser(a->low, b->low), lesser(a->high, b->high), 0};
    case ARITHMETIC_MAX:
        return (Interval){greater(a->low, b->low), greater(a->high, b->high), 0};
    case ARITHMETIC_LESS:
        return truth(a->high < b->low, a->low < b->high);
    case ARITHMETIC_LESS_EQUAL:
        return truth(a->high <= b->low, a->low <= b->high);
    case ARITHMETIC_EQUAL:
        return truth(a->low == b->high && a->high == b->low, interval_gap(*a, *b) == 0);
    }
    return no_number(false);
}

void interval_apply(Arithmetic arithmetic, const Interval *a, const Interval *b, const Interval *c,
                    const Accuracy *accuracy, Interval *result)
{
    *result = result_of(arithmetic, a, b, c, accuracy);
}
