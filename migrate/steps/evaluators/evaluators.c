/* Works out each vertex of a Bezier curve or surface, because OpenGL ES 2.0 has no evaluators. The
 * formulas are those of section 5.1 of the OpenGL 2.1 specification. */
#include "migrate/shared/rewrite.h"
#include "migrate/shared/rounding.h"
#include "migrate/steps/apply.h"

#include <math.h>

/* The weight of each control point along one side, and how fast that weight changes. */
typedef struct Bernstein {
    double weight[MAP_MAX_ORDER];
    double slope[MAP_MAX_ORDER];
} Bernstein;

/* Raises the degree one at a time, as de Casteljau's construction does. */
static Bernstein bernstein(int order, const float domain[2], float at)
{
    const double length = (double)domain[1] - domain[0], t = ((double)at - domain[0]) / length;
    Bernstein basis = {.weight = {1}};
    for (int degree = 1; degree < order; degree++) {
        for (int i = degree; i >= 0; i--) {
            const double before = i > 0 ? basis.weight[i - 1] : 0;
            basis.slope[i] = degree * (before - basis.weight[i]) / length;
            basis.weight[i] = t * before + (1 - t) * basis.weight[i];
        }
    }
    return basis;
}

typedef struct MapSample {
    double value[4];
    double slopes[2][4]; /* along u and v */
} MapSample;

static MapSample sample_map(const Maps *maps, MapTarget target, const float at[2])
{
    const BezierMap *map = &maps->of[target];
    const Bernstein u = bernstein(map->order[0], map->domain[0], at[0]);
    const Bernstein v = bernstein(map->order[1], map->domain[1], at[1]);
    const float *point = map->points;
    MapSample sample = {0};
    for (int i = 0; i < map->order[0]; i++) {
        for (int j = 0; j < map->order[1]; j++) {
            for (unsigned c = 0; c < map_target_info(target)->size; c++, point++) {
                sample.value[c] += u.weight[i] * v.weight[j] * *point;
                sample.slopes[0][c] += u.slope[i] * v.weight[j] * *point;
                sample.slopes[1][c] += u.weight[i] * v.slope[j] * *point;
            }
        }
    }
    return sample;
}

/* With a w, the slopes are those of x / w, y / w and z / w, but for a factor that they share. */
static AttributeValue normal_of(MapSample sample, MapTarget target)
{
    for (size_t axis = 0; target == MAP_VERTEX_4 && axis < 2; axis++) {
        double *slope = sample.slopes[axis];
        for (size_t c = 0; c < 3; c++)
            slope[c] = slope[c] * sample.value[3] - slope[3] * sample.value[c];
    }
    const double *u = sample.slopes[0], *v = sample.slopes[1];
    const double cross[3] = {u[1] * v[2] - u[2] * v[1], u[2] * v[0] - u[0] * v[2],
                             u[0] * v[1] - u[1] * v[0]};
    const double length = hypot(hypot(cross[0], cross[1]), cross[2]);
    AttributeValue normal = {{.kind = ATTRIBUTE_NORMAL}, 3, {0, 0, 0, 1}};
    for (size_t c = 0; length > 0 && c < 3; c++)
        normal.value[c] = (float)(cross[c] / length);
    return normal;
}

/* The targets stand in an order in which the last value of an attribute is the one that counts. */
static void add_vertex(Arena *arena, AttributeValues *calls, const Maps *maps, const float at[2])
{
    const MapTarget position = maps->of[MAP_VERTEX_4].points ? MAP_VERTEX_4 : MAP_VERTEX_3;
    for (MapTarget target = 0; target <= position; target++) {
        const MapTargetInfo *info = map_target_info(target);
        if (!maps->of[target].points ||
            (info->attribute == ATTRIBUTE_POSITION && target != position))
            continue;
        const MapSample sample = sample_map(maps, target, at);
        AttributeValue value = {{.kind = info->attribute}, info->size, {0, 0, 0, 1}};
        for (unsigned c = 0; c < info->size; c++)
            value.value[c] = (float)sample.value[c];
        if (target == position && maps->auto_normal && maps->rank == 2)
            vec_push(arena, calls, normal_of(sample, target));
        vec_push(arena, calls, value);
    }
}

static void evaluate(Arena *arena, Geometry *geometry)
{
    for (size_t i = 0; i < geometry->blocks.count; i++) {
        const AttributeValues given = geometry->blocks.items[i].calls;
        AttributeValues calls = {0};
        for (size_t j = 0; j < given.count; j++) {
            if (given.items[j].attribute.kind == ATTRIBUTE_POSITION)
                add_vertex(arena, &calls, geometry->maps, given.items[j].value);
            else
                vec_push(arena, &calls, given.items[j]);
        }
        geometry->blocks.items[i].calls = calls;
    }
    geometry->maps = NULL;
}

bool step_evaluators(Pipeline *pipeline, const StepOptions *options, StepReport *report,
                     Error *error)
{
    (void)options, (void)error;
    const Commands draws = list_draws(pipeline);
    for (size_t i = 0; i < draws.count; i++)
        draws.items[i]->may_round = draws.items[i]->draw.geometry->maps != NULL;
    size_t count = 0;
    for (size_t i = 0; i < pipeline->geometries.count; i++) {
        if (pipeline->geometries.items[i]->maps) {
            evaluate(pipeline->arena, pipeline->geometries.items[i]);
            count++;
        }
    }
    note_change(pipeline, report, count, "geometry", "curves and surfaces became their vertices");
    if (count > 0)
        note_rounding(pipeline, report, (Rounding){.levels = 1, .relative = 0x1p-10, .flips = 1},
                      "GL leaves the last bits of an evaluated vertex to the driver");
    return true;
}
