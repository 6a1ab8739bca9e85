/* Holds arrays to the rule of core/array/rule.h, and puts its verdicts in words. docs/tolerances.md
 * describes the rule. */
#ifndef GLSTEP_CONFORMANCE_COMPARE_H
#define GLSTEP_CONFORMANCE_COMPARE_H

#include "core/array/array.h"

/* Wherever two arrays are given, they must hold the same number of scalars. Their types may differ,
 * and the shape of `expected` says what the pixels and channels are. */

/* Whether `actual` is within the tolerance, and else which values are wrong. */
Verdict tolerance_judge(Tolerance tolerance, const Array *expected, const Array *actual);

/* The error of each scalar that the rule finds wrong, and 0 for the others. */
const double *tolerance_errors(Arena *arena, Tolerance tolerance, const Array *expected,
                               const Array *actual);

/* How far they are apart. */
Difference compare_arrays(const Array *expected, const Array *actual);

/* Compares arrays of the same names, and gives the worst of each measure and the sum of the counts.
 * Fails if `actual` lacks one, or has it in another size. */
bool compare_results(const Arrays *expected, const Arrays *actual, Difference *difference,
                     Error *error);

/* The least tolerance that `actual` meets, rounded up to three digits. Errors of up to
 * `absolute` count as absolute, and the rest as relative. */
Tolerance tolerance_measure(double absolute, const Array *expected, const Array *actual);

/* The least typical size among its channels that have one; else 0. */
double array_typical_size(const Array *array);
/* The size from which values are huge and stand apart, as "no data" marks do; else infinity. */
double array_ordinary_limit(const Array *array);

/* "0.5 a value", "1e-06 of each value's size", "a relative L2 error of 0.01", "the same values" */
NEVER_NULL const char *tolerance_text(Arena *arena, Tolerance tolerance);
/* "the largest error is 3, where 1 is allowed (2 of 16 values differ, by up to 3)" */
NEVER_NULL const char *verdict_text(Arena *arena, const Verdict *verdict);
/* "number 7 is 128, where 254 is due: off by 126, and 0.5 is allowed" */
NEVER_NULL const char *wrong_value_text(Arena *arena, WrongValue value);

#endif
