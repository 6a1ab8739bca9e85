/* glMap, glEvalCoord and the grids, which stand for begin/end blocks of glEvalCoord. */
#include "capture/machine/calls.h"

#include <math.h>

/* The call's name holds the rank. */
static void set_map(Machine *machine, const Call *call)
{
    const unsigned rank = call->entry->size;
    MapTarget target = 0;
    while (target < MAP_TARGET_COUNT && map_target_value(target, rank) != enum_at(call, 0))
        target++;
    if (target == MAP_TARGET_COUNT)
        return; /* colour indices change nothing in an RGBA buffer */
    BezierMap map = {.order = {1, 1}, .domain = {{0, 1}, {0, 1}}};
    size_t strides[2] = {0};
    bool is_whole = true;
    for (size_t axis = 0; axis < rank; axis++) {
        floats_at(call, 1 + 4 * axis, map.domain[axis], 2);
        strides[axis] = (uint16_t)int_at(call, 3 + 4 * axis);
        map.order[axis] = int_at(call, 4 + 4 * axis);
        is_whole = is_whole && map.order[axis] >= 1 && map.order[axis] <= MAP_MAX_ORDER;
    }
    const TraceValue *given = argument(call, 1 + 4 * rank);
    const size_t size = map_target_info(target)->size;
    const size_t count = is_whole ? (size_t)map.order[0] * (size_t)map.order[1] * size : 0;
    float *points = arena_alloc(machine->arena, count, sizeof *points);
    is_whole = is_whole && machine_afford(machine, call, count * sizeof *points);
    for (size_t i = 0; is_whole && i < count; i++) {
        const size_t point = i / size, along = (size_t)map.order[1];
        const size_t at = point / along * strides[0] + point % along * strides[1] + i % size;
        is_whole = given->kind == TRACE_LIST && at < given->count;
        points[i] = is_whole ? (float)trace_number(&given->items[at]) : 0;
    }
    map.points = is_whole ? points : NULL;
    machine->context->maps[rank - 1].of[target] = map;
}

const Maps *maps_in_use(Machine *machine, unsigned rank, Operation *operation)
{
    Maps *maps = &machine->batch.maps;
    *maps = (Maps){.rank = rank, .auto_normal = rank == 2 && is_enabled(machine, GL_AUTO_NORMAL)};
    for (MapTarget target = 0; target < MAP_TARGET_COUNT; target++) {
        const Switch *on =
            switch_find(&machine->context->state.switches, map_target_value(target, rank), 0);
        if (!on)
            continue;
        maps->of[target] = machine->context->maps[rank - 1].of[target];
        if (!maps->of[target].points) {
            const Problem problem = {
                on->call, "glEnable",
                arena_format(
                    machine->arena,
                    "glMap%u has not given this map, or gave it more than %d control points a side",
                    rank, MAP_MAX_ORDER),
                .source = on->source};
            operation_blame(operation, arena_copy(machine->arena, &problem, sizeof problem));
        }
    }
    /* With no map of positions, GL makes no vertex. */
    operation->is_empty |=
        !operation->problem && !maps->of[MAP_VERTEX_3].points && !maps->of[MAP_VERTEX_4].points;
    return maps;
}

static void set_grid(Machine *machine, const Call *call)
{
    const unsigned rank = call->entry->size;
    for (size_t axis = 0; axis < rank; axis++) {
        GridAxis *grid = &machine->context->state.evaluators.grids[rank - 1][axis];
        grid->steps = int_at(call, 3 * axis);
        floats_at(call, 3 * axis + 1, grid->ends, 2);
    }
}

static void evaluate_coordinates(Machine *machine, const Call *call)
{
    float at[4] = {0, 0, 0, 1};
    floats_at(call, 0, at, call->entry->size);
    immediate_evaluate(machine, call->entry->size, at);
}

static void add_grid_point(Machine *machine, const Call *call, int64_t i, int64_t j)
{
    const unsigned rank = call->entry->size;
    const GridAxis *grid = machine->context->state.evaluators.grids[rank - 1];
    const float at[4] = {grid_coordinate(grid[0], i), rank == 2 ? grid_coordinate(grid[1], j) : 0,
                         0, 1};
    immediate_evaluate(machine, rank, at);
}

static void evaluate_point(Machine *machine, const Call *call)
{
    add_grid_point(machine, call, int_at(call, 0), int_at(call, 1));
}

/* From the first to the last point along u, and then along v. */
typedef struct GridSpan {
    int64_t u[2];
    int64_t v[2];
} GridSpan;

/* One block, which goes along u and takes all the span's v at each step. */
static void add_grid_block(Machine *machine, const Call *call, Primitive primitive, GridSpan span)
{
    immediate_begin(machine, call, primitive);
    for (int64_t i = span.u[0]; i <= span.u[1]; i++) {
        for (int64_t j = span.v[0]; j <= span.v[1]; j++)
            add_grid_point(machine, call, i, j);
    }
    immediate_end(machine, call);
}

/* The specification fills a mesh with quad strips. Mesa draws triangle strips, which are one of the
 * ways to cut those quads, and which every driver then draws alike. */
static void evaluate_mesh(Machine *machine, const Call *call)
{
    const GLenum mode = enum_at(call, 0);
    const GridSpan all = {{int_at(call, 1), int_at(call, 2)}, {int_at(call, 3), int_at(call, 4)}};
    const double points = (double)(all.u[1] - all.u[0] + 1) * (double)(all.v[1] - all.v[0] + 1);
    if (machine->batch.is_open || all.u[1] < all.u[0] || all.v[1] < all.v[0] ||
        !machine_afford(machine, call, (size_t)fmin(2 * points * sizeof(AttributeValue), 1e15)))
        return;
    const bool is_filled = mode == GL_FILL;
    for (int64_t j = all.v[0]; j + is_filled <= all.v[1]; j++)
        add_grid_block(machine, call,
                       is_filled         ? PRIMITIVE_TRIANGLE_STRIP
                       : mode == GL_LINE ? PRIMITIVE_LINE_STRIP
                                         : PRIMITIVE_POINTS,
                       (GridSpan){{all.u[0], all.u[1]}, {j, j + is_filled}});
    for (int64_t i = all.u[0]; mode == GL_LINE && call->entry->size == 2 && i <= all.u[1]; i++)
        add_grid_block(machine, call, PRIMITIVE_LINE_STRIP,
                       (GridSpan){{i, i}, {all.v[0], all.v[1]}});
}

const CallRule evaluator_rules[] = {
    {"glMap[12][fd]", set_map, 0, 0},
    {"glMapGrid[12][fd]", set_grid, CALL_IN_BATCH, 0},
    {"glEvalCoord[12][fd]*", evaluate_coordinates, CALL_IN_BATCH, 0},
    {"glEvalPoint[12]", evaluate_point, CALL_IN_BATCH, 0},
    {"glEvalMesh[12]", evaluate_mesh, CALL_IN_BATCH, 0},
    {0},
};
