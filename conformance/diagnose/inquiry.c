/* The small steps that both ways of tracing take. */
#include "conformance/diagnose/inquiry.h"

#include "conformance/diagnose/evidence.h"

#include <math.h>

void inquiry_blame(Inquiry *inquiry, size_t first, size_t position)
{
    Diagnosis *diagnosis = inquiry->diagnosis;
    diagnosis->command = inquiry->timeline.commands.items[position];
    diagnosis->pass = timeline_pass(&inquiry->timeline, position);
    diagnosis->first_pass = timeline_pass(&inquiry->timeline, first);
}

bool side_snapshots(Arena *arena, const Side *side, size_t first, size_t last, RunResult *result,
                    Error *error)
{
    RunRequest request = {
        .inputs = side->inputs, .first_snapshot = first, .snapshot_count = last + 1 - first};
    return runners_run(side->runners, side->level, side->pipeline, &request, arena, result, error);
}

const Array *snapshot_find(const RunResult *result, Write write)
{
    size_t low = 0;
    size_t high = result->snapshots.count;
    while (low < high) {
        size_t middle = (low + high) / 2;
        if (result->snapshots.items[middle].position < write.position)
            low = middle + 1;
        else
            high = middle;
    }
    Shape shape = {3, {(size_t)write.texture->height, (size_t)write.texture->width, 4}};
    for (; low < result->snapshots.count && result->snapshots.items[low].position == write.position;
         low++) {
        const Snapshot *snapshot = &result->snapshots.items[low];
        if (string_equal(snapshot->texture, write.texture->name) &&
            shape_equal(snapshot->texels->shape, shape))
            return snapshot->texels;
    }
    return NULL;
}

double value_distance(double expected, double actual)
{
    if (expected == actual || (isnan(expected) && isnan(actual)))
        return 0;
    return isfinite(expected - actual) ? fabs(expected - actual) : INFINITY;
}

size_t first_wrong_scalar(const Array *expected, const Array *actual, const Verdict *verdict)
{
    const Difference difference = verdict->difference;
    const size_t first = verdict->wrong > 0 ? verdict->first.index : difference.first;
    double least = fmin(difference.max_absolute / 16, 1e-5 * typical_magnitude(expected));
    for (size_t i = first; i < difference.count; i++) {
        if (value_distance(array_get(expected, i), array_get(actual, i)) > least)
            return i;
    }
    return first;
}

bool cause_find_targets(Arena *arena, const Array *other, const Array *actual, const char *name,
                        Cause *cause)
{
    if (cause->kind == CAUSE_UNWRITTEN || cause->kind == CAUSE_ROUNDING ||
        !shape_equal(other->shape, actual->shape) ||
        compare_arrays(other, actual).relative_l2 > 1e-5)
        return false;
    *cause = (Cause){
        CAUSE_TARGETS,
        arena_format(arena, "swapped render targets: it holds what belongs in texture '%s'", name)};
    return true;
}

HeatMap heat_map(Arena *arena, const char *title, const Array *expected, const Array *actual)
{
    Grid grid = grid_of(expected);
    size_t count = array_scalars(expected);
    size_t width = grid.width < HEAT_MAP_MAX_SIDE ? (size_t)grid.width : HEAT_MAP_MAX_SIDE;
    size_t height = grid.height < HEAT_MAP_MAX_SIDE ? (size_t)grid.height : HEAT_MAP_MAX_SIDE;
    float *errors = arena_alloc(arena, width * height, sizeof *errors);
    double magnitude = typical_magnitude(expected);
    for (size_t i = 0; i < count; i++) {
        TexelChannel at = grid_place(grid, i);
        float *cell = &errors[(size_t)at.y * height / (size_t)grid.height * width +
                              (size_t)at.x * width / (size_t)grid.width];
        *cell = fmaxf(*cell, (float)(value_distance(array_get(expected, i), array_get(actual, i)) /
                                     magnitude));
    }
    return (HeatMap){title, width, height, errors, compare_arrays(expected, actual).relative_l2,
                     false};
}
