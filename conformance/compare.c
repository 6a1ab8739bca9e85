#include "conformance/compare.h"

#include "core/base/text.h"

#include <float.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static double scalar_of(const void *array, size_t index)
{
    return array_get(array, index);
}

static double byte_of(const void *data, size_t index)
{
    return ((const unsigned char *)data)[index];
}

static double single_of(const void *data, size_t index)
{
    return ((const float *)data)[index];
}

static double double_of(const void *data, size_t index)
{
    return ((const double *)data)[index];
}

/* Floats and bytes are read directly, since an FFT or a frame has millions. */
static Numbers numbers_of(const Array *array)
{
    const ElementInfo *info = element_info(array->type);
    if (array->type == ELEMENT_UINT8)
        return (Numbers){array->data, byte_of, NUMBER_INTEGER};
    if (info->is_integer)
        return (Numbers){array, scalar_of, NUMBER_INTEGER};
    return info->scalar_size == sizeof(float) ? (Numbers){array->data, single_of, NUMBER_SINGLE}
                                              : (Numbers){array->data, double_of, NUMBER_DOUBLE};
}

static ArrayPair pair_of(Tolerance tolerance, const Array *expected, const Array *actual)
{
    const PixelRows rows = array_pixel_rows(expected, tolerance_is_for_pictures(tolerance));
    return (ArrayPair){numbers_of(expected), numbers_of(actual), array_scalars(expected),
                       rows.width, rows.channels};
}

Verdict tolerance_judge(Tolerance tolerance, const Array *expected, const Array *actual)
{
    ArrayPair pair = pair_of(tolerance, expected, actual);
    const size_t count = pair.count;
    /* Most steps keep a frame's bytes. Its first pixel then gives the verdict of the whole. */
    if (expected->type == ELEMENT_UINT8 && actual->type == ELEMENT_UINT8 &&
        array_scalars(actual) == count && pair.channels < count &&
        memcmp(expected->data, actual->data, count) == 0) {
        pair.count = pair.channels;
        pair.width = 1;
    }
    Verdict verdict = rule_judge(tolerance, &pair);
    verdict.difference.count = count;
    return verdict;
}

const double *tolerance_errors(Arena *arena, Tolerance tolerance, const Array *expected,
                               const Array *actual)
{
    const ArrayPair pair = pair_of(tolerance, expected, actual);
    double *errors = arena_alloc(arena, pair.count, sizeof *errors);
    rule_judge_each(tolerance, &pair, errors);
    return errors;
}

Difference compare_arrays(const Array *expected, const Array *actual)
{
    return tolerance_judge((Tolerance){.absolute = INFINITY}, expected, actual).difference;
}

bool compare_results(const Arrays *expected, const Arrays *actual, Difference *difference,
                     Error *error)
{
    *difference = (Difference){0};
    for (size_t i = 0; i < expected->count; i++) {
        const NamedArray *want = &expected->items[i];
        const Array *got = arrays_find(actual, want->name);
        if (!got)
            return fail(error, ERROR_INPUT, "the output '%s' is missing", want->name);
        if (array_scalars(got) != array_scalars(want->array))
            return fail(error, ERROR_INPUT, "the output '%s' has %zu values, where %zu are due",
                        want->name, array_scalars(got), array_scalars(want->array));
        const Difference one = compare_arrays(want->array, got);
        if (difference->differing == 0 && one.differing > 0)
            difference->first = difference->count + one.first;
        difference->count += one.count;
        difference->differing += one.differing;
        difference->max_absolute = fmax(difference->max_absolute, one.max_absolute);
        difference->max_ulp = fmax(difference->max_ulp, one.max_ulp);
        difference->relative_l2 = fmax(difference->relative_l2, one.relative_l2);
    }
    return true;
}

/* The figure is short to read, and no less than the value once it has been written and read. */
static double round_up(double value)
{
    if (value == 0 || !isfinite(value))
        return value;
    char text[32];
    snprintf(text, sizeof text, "%.2e", value);
    if (strtod(text, NULL) < value)
        snprintf(text, sizeof text, "%.2e", strtod(text, NULL) + pow(10, floor(log10(value)) - 2));
    return strtod(text, NULL);
}

Tolerance tolerance_measure(double absolute, const Array *expected, const Array *actual)
{
    const ArrayPair pair = pair_of((Tolerance){0}, expected, actual);
    const Tolerance least = rule_measure(absolute, &pair);
    /* The rule multiplies by the size that the measure divided by, and each rounds. */
    return (Tolerance){.absolute = round_up(least.absolute),
                       .relative = round_up(least.relative * (1 + 4 * DBL_EPSILON)),
                       .l2 = round_up(rule_difference(&pair).relative_l2)};
}

double array_typical_size(const Array *array)
{
    const ArrayPair pair = pair_of((Tolerance){0}, array, array);
    return rule_typical_size(&pair);
}

double array_ordinary_limit(const Array *array)
{
    return rule_ordinary_limit(numbers_of(array), array_scalars(array));
}

const char *tolerance_text(Arena *arena, Tolerance tolerance)
{
    Text text = {.arena = arena};
    if (tolerance.absolute > 0)
        text_format(&text, "%.3g a value", tolerance.absolute);
    if (tolerance.relative > 0)
        text_format(&text, "%s%.3g of each value's size", text.size > 0 ? " plus " : "",
                    tolerance.relative);
    if (tolerance.l2 > 0)
        text_format(&text, "%sa relative L2 error of %.3g", text.size > 0 ? " and " : "",
                    tolerance.l2);
    if (text.size == 0)
        text_add(&text, "the same values");
    if (tolerance.coverage > 0)
        text_format(&text, ", plus %.3g of the contrast at smooth edges", tolerance.coverage);
    if (tolerance.flips > 0)
        text_format(&text, ", but for %.3g flipped edge pixel%s in any 9x9", tolerance.flips,
                    tolerance.flips == 1 ? "" : "s");
    else if (tolerance.edges > 0)
        text_format(&text, ", but for %.3g of the pixels at edges", tolerance.edges);
    return text_string(&text);
}

const char *verdict_text(Arena *arena, const Verdict *verdict)
{
    const Difference *difference = &verdict->difference;
    const bool is_count = verdict->measure == (double)verdict->wrong;
    return arena_format(arena,
                        "the %s is %.*g, where %.3g is allowed (%zu of %zu values differ, by up to "
                        "%.3g)",
                        verdict->measure_name, is_count ? DBL_DIG : 3, verdict->measure,
                        verdict->limit, difference->differing, difference->count,
                        difference->max_absolute);
}

const char *wrong_value_text(Arena *arena, WrongValue value)
{
    const char *values = arena_format(arena, "number %zu is %.9g, where %.9g is due", value.index,
                                      value.actual, value.expected);
    const double error = fabs(value.actual - value.expected);
    return isfinite(error) && !isnan(value.allowed)
               ? arena_format(arena, "%s: off by %.3g, and %.3g is allowed", values, error,
                              value.allowed)
               : values;
}
