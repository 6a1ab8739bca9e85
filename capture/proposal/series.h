/* The numbers of one thing, frame by frame. */
#ifndef GLSTEP_CAPTURE_PROPOSAL_SERIES_H
#define GLSTEP_CAPTURE_PROPOSAL_SERIES_H

#include "core/formula/formula.h"

/* Constants of one size. */
typedef struct FrameSeries {
    const Formula **frames;
    size_t count;
} FrameSeries;

FrameSeries series_new(Arena *arena, size_t count);
FrameSeries series_slice(Arena *arena, FrameSeries series, size_t first, size_t size);
bool series_equal(FrameSeries a, FrameSeries b);
bool series_varies(FrameSeries series);
bool series_varies_at(FrameSeries series, size_t index);
bool series_is_finite(FrameSeries series);
/* Whether the numbers of each frame are all the same. */
bool series_is_level(FrameSeries series);
FormulaBounds series_bounds(FrameSeries series);

typedef struct LinearRule {
    double factor;
    double offset;
} LinearRule;

/* For two series of single numbers that vary: finds a rule with round figures that gives `to` from
 * `from`. Any two points lie on a line, so with fewer than three only equal series have one. */
bool series_find_rule(FrameSeries from, FrameSeries to, LinearRule *rule);

#endif
