#include "capture/proposal/series.h"

#include <float.h>
#include <math.h>

FrameSeries series_new(Arena *arena, size_t count)
{
    return (FrameSeries){arena_alloc(arena, count, sizeof(const Formula *)), count};
}

FrameSeries series_slice(Arena *arena, FrameSeries series, size_t first, size_t size)
{
    const FrameSeries slice = series_new(arena, series.count);
    for (size_t i = 0; i < series.count; i++)
        slice.frames[i] = formula_slice(arena, series.frames[i], first, size);
    return slice;
}

bool series_equal(FrameSeries a, FrameSeries b)
{
    for (size_t i = 0; i < a.count; i++) {
        if (!formulas_equal(a.frames[i], b.frames[i]))
            return false;
    }
    return true;
}

bool series_varies_at(FrameSeries series, size_t index)
{
    const double first = series.frames[0]->value[index];
    for (size_t i = 1; i < series.count; i++) {
        const double later = series.frames[i]->value[index];
        if (later != first && !(isnan(later) && isnan(first)))
            return true;
    }
    return false;
}

bool series_varies(FrameSeries series)
{
    for (size_t index = 0; index < series.frames[0]->size; index++) {
        if (series_varies_at(series, index))
            return true;
    }
    return false;
}

bool series_is_finite(FrameSeries series)
{
    for (size_t i = 0; i < series.count; i++) {
        for (size_t n = 0; n < series.frames[i]->size; n++) {
            if (!isfinite(series.frames[i]->value[n]))
                return false;
        }
    }
    return true;
}

bool series_is_level(FrameSeries series)
{
    for (size_t i = 0; i < series.count; i++) {
        for (size_t n = 1; n < series.frames[i]->size; n++) {
            if (series.frames[i]->value[n] != series.frames[i]->value[0])
                return false;
        }
    }
    return true;
}

FormulaBounds series_bounds(FrameSeries series)
{
    FormulaBounds bounds = {INFINITY, -INFINITY};
    for (size_t i = 0; i < series.count; i++) {
        for (size_t n = 0; n < series.frames[i]->size; n++)
            bounds = (FormulaBounds){fmin(bounds.low, series.frames[i]->value[n]),
                                     fmax(bounds.high, series.frames[i]->value[n])};
    }
    return bounds;
}

static double at(FrameSeries series, size_t frame)
{
    return series.frames[frame]->value[0];
}

/* To thousandths, with no more than four figures. */
static double round_figure(double number)
{
    const double scale = pow(10, fmin(3, 3 - floor(log10(fmax(fabs(number), 1e-3)))));
    return rint(number * scale) / scale + 0.0;
}

/* The program computed each number in single precision, in a few steps. */
static bool follows_rule(FrameSeries from, FrameSeries to, LinearRule rule)
{
    for (size_t i = 0; i < from.count; i++) {
        const double term = rule.factor * at(from, i);
        if (!(fabs(term + rule.offset - at(to, i)) <=
              FLT_EPSILON * (fabs(term) + fabs(rule.offset))))
            return false;
    }
    return true;
}

bool series_find_rule(FrameSeries from, FrameSeries to, LinearRule *rule)
{
    *rule = (LinearRule){1, 0};
    if (series_equal(from, to))
        return true;
    size_t farthest = 0;
    bool has_third = false;
    for (size_t i = 1; i < from.count; i++) {
        if (fabs(at(from, i) - at(from, 0)) > fabs(at(from, farthest) - at(from, 0)))
            farthest = i;
    }
    for (size_t i = 1; i < from.count; i++)
        has_third = has_third || (at(from, i) != at(from, 0) && at(from, i) != at(from, farthest));
    if (!has_third)
        return false;
    rule->factor =
        round_figure((at(to, farthest) - at(to, 0)) / (at(from, farthest) - at(from, 0)));
    rule->offset = round_figure(at(to, 0) - rule->factor * at(from, 0));
    return rule->factor != 0 && follows_rule(from, to, *rule);
}
