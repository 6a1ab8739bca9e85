/* Turns begin/end blocks into vertex buffers, because OpenGL ES 2.0 has no immediate mode. An
 * attribute that stuck from one vertex to the next is written out for each. */
#include "migrate/shared/rewrite.h"
#include "migrate/shared/vertices.h"
#include "migrate/steps/apply.h"

#include <string.h>

/* One attribute that the blocks set. */
typedef struct Column {
    AttributeValue start; /* its size is the largest that any vertex needs */
    bool late;            /* first set after vertex 0, so the draw's value is needed */
} Column;
typedef VEC(Column) Columns;

typedef struct BlockConversion {
    Columns columns;
    Geometry *buffers;
} BlockConversion;
typedef VEC(BlockConversion) Conversions;

static Column *find_column(const Columns *columns, Attribute attribute)
{
    for (size_t c = 0; c < columns->count; c++) {
        if (attribute_equal(columns->items[c].start.attribute, attribute))
            return &columns->items[c];
    }
    return NULL;
}

static Columns find_columns(Arena *arena, const Geometry *geometry, size_t *vertex_count)
{
    Columns columns = {0};
    *vertex_count = 0;
    for (size_t b = 0; b < geometry->blocks.count; b++) {
        const AttributeValues *calls = &geometry->blocks.items[b].calls;
        for (size_t i = 0; i < calls->count; i++) {
            const AttributeValue *call = &calls->items[i];
            Column *column = find_column(&columns, call->attribute);
            if (!column)
                vec_push(arena, &columns, (Column){*call, *vertex_count > 0});
            else if (call->size > column->start.size)
                column->start.size = call->size;
            *vertex_count += call->attribute.kind == ATTRIBUTE_POSITION;
        }
    }
    return columns;
}

static Columns start_columns(Arena *arena, Columns columns, const Draw *draw)
{
    vec_unshare(arena, &columns);
    for (size_t c = 0; c < columns.count; c++) {
        AttributeValue *start = &columns.items[c].start;
        if (!columns.items[c].late)
            continue;
        const unsigned size = start->size;
        *start = draw_constant(draw, start->attribute);
        start->size = size > start->size ? size : start->size;
    }
    return columns;
}

static bool start_alike(const Columns *a, const Columns *b)
{
    for (size_t c = 0; c < a->count; c++) {
        for (size_t i = 0; a->items[c].late && i < 4; i++) {
            if (a->items[c].start.value[i] != b->items[c].start.value[i])
                return false;
        }
    }
    return true;
}

/* Adds a range, or extends the last if both hold whole points, lines, triangles or quads. */
static void add_range(Arena *arena, Geometry *buffers, Range range)
{
    const size_t size = primitive_size(range.primitive);
    if (buffers->ranges.count > 0 && size > 0) {
        Range *last = &buffers->ranges.items[buffers->ranges.count - 1];
        if (last->primitive == range.primitive && last->count % size == 0) {
            last->count += range.count;
            return;
        }
    }
    if (range.count > 0)
        vec_push(arena, &buffers->ranges, range);
}

static void fill_buffers(Arena *arena, Geometry *buffers, const Geometry *blocks, Columns current)
{
    vec_unshare(arena, &current);
    float **next = arena_alloc(arena, current.count, sizeof *next);
    for (size_t c = 0; c < current.count; c++) {
        const AttributeValue *start = &current.items[c].start;
        next[c] = arena_alloc(arena, buffers->vertex_count * start->size, sizeof(float));
        vec_push(arena, &buffers->arrays, (VertexArray){start->attribute, start->size, next[c]});
    }
    Range range = {0};
    for (size_t b = 0; b < blocks->blocks.count; b++) {
        const Block *block = &blocks->blocks.items[b];
        range = (Range){block->primitive, range.first + range.count, 0};
        for (size_t i = 0; i < block->calls.count; i++) {
            const AttributeValue *call = &block->calls.items[i];
            Column *column = find_column(&current, call->attribute);
            if (column)
                memcpy(column->start.value, call->value, sizeof call->value);
            if (call->attribute.kind != ATTRIBUTE_POSITION)
                continue;
            for (size_t c = 0; c < current.count; c++) {
                const AttributeValue *value = &current.items[c].start;
                memcpy(next[c], value->value, value->size * sizeof(float));
                next[c] += value->size;
            }
            range.count++;
        }
        add_range(arena, buffers, range);
    }
}

/* Draws share buffers unless they give the early vertices different values. */
static Geometry *buffers_for(Pipeline *pipeline, const Draw *draw, Conversions *made)
{
    Arena *arena = pipeline->arena;
    const Geometry *blocks = draw->geometry;
    size_t vertex_count = 0;
    const Columns found =
        made->count > 0 ? made->items[0].columns : find_columns(arena, blocks, &vertex_count);
    const Columns columns = start_columns(arena, found, draw);
    for (size_t i = 0; i < made->count; i++) {
        if (start_alike(&made->items[i].columns, &columns))
            return made->items[i].buffers;
    }
    Geometry *buffers = NULL;
    if (made->count == 0) {
        buffers = arena_new(arena, Geometry);
        *buffers = (Geometry){blocks->name, blocks->index, .form = GEOMETRY_BUFFERS};
        pipeline->geometries.items[blocks->index] = buffers;
    } else {
        buffers = pipeline_add_geometry(pipeline, blocks->name, GEOMETRY_BUFFERS);
        vertex_count = made->items[0].buffers->vertex_count;
    }
    buffers->location = blocks->location;
    buffers->vertex_count = vertex_count;
    fill_buffers(arena, buffers, blocks, columns);
    vec_push(arena, made, (BlockConversion){columns, buffers});
    return buffers;
}

bool step_retained(Pipeline *pipeline, const StepOptions *options, StepReport *report, Error *error)
{
    (void)options, (void)error;
    size_t immediate = 0;
    for (size_t i = 0; i < pipeline->geometries.count; i++)
        immediate += pipeline->geometries.items[i]->form == GEOMETRY_IMMEDIATE;

    Conversions *made = arena_alloc(pipeline->arena, pipeline->geometries.count, sizeof *made);
    const Commands draws = list_draws(pipeline);
    for (size_t i = 0; i < draws.count; i++) {
        Draw *draw = &draws.items[i]->draw;
        if (draw->geometry->form == GEOMETRY_IMMEDIATE)
            draw->geometry = buffers_for(pipeline, draw, &made[draw->geometry->index]);
    }
    note_change(pipeline, report, immediate, "geometry", "begin/end blocks became vertex buffers");
    return true;
}
