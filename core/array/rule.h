/* The one rule by which an array is held to the array that was expected. glstep judges with this
 * text, and copies it into every self-test that it emits, so it is C99 and needs no heap. */
#ifndef GLSTEP_CORE_ARRAY_RULE_H
#define GLSTEP_CORE_ARRAY_RULE_H

#include <stdbool.h>
#include <stddef.h>

/* Each value may be off by `absolute`, plus `relative` times its size. Near zero, the typical size
 * of its channel stands in for its own. A zeroed tolerance asks for the same values. */
typedef struct Tolerance {
    double absolute;
    double relative;
    double edges; /* this share of a picture's pixels at edges may be past those bounds, by any
                     amount */
    double l2;    /* unless 0, a bound on the relative L2 error; alone, it bounds no single value */
    /* The rule for pictures. It takes the place of `edges`, which lets a small fault through. */
    double flips;    /* how many pixels close together may land on the other side of an edge */
    double coverage; /* the part of a smooth edge's contrast by which its pixels may be off */
} Tolerance;

static inline bool tolerance_is_for_pictures(Tolerance tolerance)
{
    return tolerance.edges > 0 || tolerance.flips > 0 || tolerance.coverage > 0;
}

/* The two zeros are the same value, and so are two NaNs, and a double and the float that is nearest
 * to it. A NaN or an infinity on one side only makes every measure infinite. */
typedef struct Difference {
    size_t count; /* of scalars */
    size_t differing;
    size_t first; /* the first scalar that differs */
    double max_absolute;
    double max_ulp; /* in steps of a single float, or of 1 between integer arrays */
    /* |actual - expected| / |expected|. Huge values that stand apart from the others, such as a
     * "no data" mark of 1e30, are measured apart, and the worse figure counts. */
    double relative_l2;
} Difference;

typedef struct WrongValue {
    size_t index;
    double expected;
    double actual;
    double allowed; /* the error that it could have had; NaN if only the L2 error is too large */
} WrongValue;

typedef struct Verdict {
    bool within;
    Difference difference;
    double measure; /* what was held against `limit` */
    double limit;
    const char *measure_name; /* "relative L2 error" */

    /* Unless it is within: the values that are past their own bound. If only the L2 error is too
     * large, those that are off by more than `l2` times their size. */
    size_t wrong;
    WrongValue first;
    WrongValue worst; /* the furthest past its bound */
} Verdict;

typedef enum NumberKind { NUMBER_INTEGER, NUMBER_SINGLE, NUMBER_DOUBLE } NumberKind;

typedef struct Numbers {
    const void *array;
    double (*get)(const void *array, size_t index);
    NumberKind kind;
} Numbers;

enum { RULE_MAX_CHANNELS = 4 };

/* Two arrays of `count` scalars, in rows of `width` pixels of `channels` scalars. */
typedef struct ArrayPair {
    Numbers expected;
    Numbers actual;
    size_t count;
    size_t width;
    size_t channels;
} ArrayPair;

Difference rule_difference(const ArrayPair *pair);
Verdict rule_judge(Tolerance tolerance, const ArrayPair *pair);
/* Also stores the error of each wrong value at its index, and leaves the rest of `errors` alone. */
Verdict rule_judge_each(Tolerance tolerance, const ArrayPair *pair, double *errors);

/* The part of that for `flips` and `coverage`. It counts a wrong pixel as one wrong value. */
void rule_find_wrong_pixels(Tolerance tolerance, const ArrayPair *pair, Verdict *verdict,
                            double *errors);

/* The size from which values are huge and stand apart from the others; else infinity. */
double rule_ordinary_limit(Numbers numbers, size_t count);

/* The least typical size among the expected channels that have one; else 0. */
double rule_typical_size(const ArrayPair *pair);

/* The least `absolute` and `relative` that let the pair pass. Errors of up to `absolute` go to the
 * first, and what is left of larger ones to the second. */
Tolerance rule_measure(double absolute, const ArrayPair *pair);

#endif
