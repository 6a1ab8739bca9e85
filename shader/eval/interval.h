/* Interval arithmetic: bounds on what one operation of a shader can give. */
#ifndef GLSTEP_SHADER_EVAL_INTERVAL_H
#define GLSTEP_SHADER_EVAL_INTERVAL_H

#include <math.h>
#include <stdbool.h>

/* Why a lane has no value. */
typedef enum Undefined {
    UNDEFINED_UNSET = 1,   /* it is read before it is written */
    UNDEFINED_INDEX = 2,   /* an index is outside its array */
    UNDEFINED_DOMAIN = 4,  /* 0 / 0, the logarithm of -1, and their like */
    UNDEFINED_PERHAPS = 8, /* rounding decides whether it has a value, and which */
} Undefined;

/* One lane. Booleans are 0 and 1. An infinity is a single point, and never just one bound. */
typedef struct Interval {
    double low;
    double high;
    unsigned undefined; /* a set of Undefined; with any, the bounds are infinite */
} Interval;

static inline Interval interval_point(double value)
{
    return (Interval){value, value, 0};
}

static inline Interval interval_undefined(unsigned causes)
{
    return (Interval){-INFINITY, INFINITY, causes};
}

static inline bool interval_is_point(Interval interval)
{
    return interval.low == interval.high;
}

static inline double interval_middle(Interval interval)
{
    return (interval.low + interval.high) / 2;
}

static inline Interval interval_widen(Interval interval, double slack)
{
    return (Interval){interval.low - slack, interval.high + slack, interval.undefined};
}

/* How far apart two intervals are; 0 if they meet. */
static inline double interval_gap(Interval a, Interval b)
{
    if (a.high < b.low)
        return b.low - a.high;
    return b.high < a.low ? a.low - b.high : 0;
}

/* A lane that is one or the other. `causes` are those of the condition that chooses. */
Interval interval_join(Interval a, Interval b, unsigned causes);

/* How well one kind of number is computed. */
typedef struct Accuracy {
    double unit;          /* the relative error of one rounding */
    double smallest;      /* numbers below it may be flushed to zero */
    double largest;       /* finite number */
    double whole;         /* sums and products of whole numbers are exact up to it */
    double approximation; /* the relative error of division, roots, powers and logarithms */
    double angle;         /* the absolute error of the trigonometric functions */
    bool is_ideal;        /* nothing is regrouped, and a result that a float holds is exact */
    bool rounds_copies;
} Accuracy;

/* What a driver's highp floats are held to. */
extern const Accuracy highp_accuracy;

/* Operands are a, b and c. */
typedef enum Arithmetic {
    ARITHMETIC_COPY,
    ARITHMETIC_NEGATE,
    ARITHMETIC_ADD,
    ARITHMETIC_SUBTRACT,
    ARITHMETIC_MULTIPLY,
    ARITHMETIC_SQUARE,
    ARITHMETIC_DIVIDE,
    ARITHMETIC_MIX, /* from a to b by c */
    ARITHMETIC_TRUNCATE,
    ARITHMETIC_FLOOR,
    ARITHMETIC_FRACT,
    ARITHMETIC_SQRT,
    ARITHMETIC_EXP2,
    ARITHMETIC_LOG2,
    ARITHMETIC_POW,
    ARITHMETIC_SIN,
    ARITHMETIC_COS,
    ARITHMETIC_ASIN,
    ARITHMETIC_ACOS,
    ARITHMETIC_ATAN, /* of a / b, in the quadrant of (b, a) */
    ARITHMETIC_NOT,
    ARITHMETIC_AND,
    ARITHMETIC_OR,
    ARITHMETIC_SELECT,  /* a ? b : c */
    ARITHMETIC_REQUIRE, /* a, which is undefined unless b holds */
    ARITHMETIC_EITHER,  /* a by the specification, though some drivers give b */
    ARITHMETIC_ABS,     /* from here on, the result turns on whether a is below b, or below 0 */
    ARITHMETIC_MIN,
    ARITHMETIC_MAX,
    ARITHMETIC_LESS,
    ARITHMETIC_LESS_EQUAL,
    ARITHMETIC_EQUAL,
} Arithmetic;

/* An operand that the operation does not take must be a defined one. `result` may be an operand. */
void interval_apply(Arithmetic arithmetic, const Interval *a, const Interval *b, const Interval *c,
                    const Accuracy *accuracy, Interval *result);

#endif
