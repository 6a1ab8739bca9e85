/* Works out each vertex of a Bezier curve or surface, because OpenGL ES 2.0 has no evaluators. */
#include "migrate/shared/rewrite.h"
#include "migrate/shared/rounding.h"
#include "migrate/steps/apply.h"

static AttributeValue normal_of(MapSample sample, MapTarget target)
{
    AttributeValue normal = {{.kind = ATTRIBUTE_NORMAL}, 3, {0, 0, 0, 1}};
    bezier_normal(sample, target == MAP_VERTEX_4, normal.value);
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
        const MapSample sample = bezier_sample(&maps->of[target], info->size, at);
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
