#include "capture/recording/quads.h"

#include "capture/recording/keys.h"

static const size_t corners[] = {0, 1, 3, 1, 2, 3};

/* Under flat shading, both halves hold the last vertex in any case. */
bool draws_listed_quads(const Operation *operation)
{
    const Draw *draw = &operation->command.draw;
    return operation->is_listed && operation->command.kind == COMMAND_DRAW &&
           !draw->fixed.flat_shading &&
           geometry_draws(draw->geometry, PRIMITIVE_QUADS, PRIMITIVE_QUADS);
}

/* The current value of each attribute, with the position left out. */
typedef struct CurrentValues {
    AttributeValue items[PIPELINE_MAX_ATTRIBUTES];
    size_t count;
} CurrentValues;

static AttributeValue *find_value(CurrentValues *values, Attribute attribute)
{
    for (size_t i = 0; i < values->count; i++) {
        if (attribute_equal(values->items[i].attribute, attribute))
            return &values->items[i];
    }
    return NULL;
}

typedef struct QuadCutter {
    Arena *arena;
    CurrentValues given;   /* by the program so far, or as the draw starts */
    CurrentValues written; /* likewise, by the new calls */
} QuadCutter;

/* Lists the attributes that the blocks set, each with its value as the draw starts. */
static QuadCutter start_cutter(Arena *arena, const Draw *draw)
{
    QuadCutter cutter = {.arena = arena};
    CurrentValues *given = &cutter.given;
    for (size_t i = 0; i < draw->geometry->blocks.count; i++) {
        const AttributeValues *calls = &draw->geometry->blocks.items[i].calls;
        for (size_t j = 0; j < calls->count && given->count < COUNT_OF(given->items); j++) {
            const Attribute attribute = calls->items[j].attribute;
            if (attribute.kind != ATTRIBUTE_POSITION && !find_value(given, attribute))
                given->items[given->count++] = attribute_initial(attribute);
        }
    }
    for (size_t i = 0; i < draw->constants.count; i++) {
        AttributeValue *value = find_value(given, draw->constants.items[i].attribute);
        if (value)
            *value = draw->constants.items[i];
    }
    cutter.written = *given;
    return cutter;
}

static void write_values(QuadCutter *cutter, const CurrentValues *values, AttributeValues *calls)
{
    for (size_t i = 0; i < values->count; i++) {
        if (!floats_equal(values->items[i].value, cutter->written.items[i].value, 4))
            vec_push(cutter->arena, calls, values->items[i]);
        cutter->written.items[i] = values->items[i];
    }
}

static Block cut_block(QuadCutter *cutter, const Block *block)
{
    const bool is_quads = block->primitive == PRIMITIVE_QUADS;
    Block cut = {is_quads ? PRIMITIVE_TRIANGLES : block->primitive, {0}};
    CurrentValues values[4];
    AttributeValue positions[4];
    for (size_t i = 0, count = 0; i < block->calls.count; i++) {
        const AttributeValue *call = &block->calls.items[i];
        AttributeValue *given = find_value(&cutter->given, call->attribute);
        if (given) {
            *given = *call;
            continue;
        }
        values[count] = cutter->given;
        positions[count++] = *call;
        if (is_quads && count < 4)
            continue;
        for (size_t j = 0; j < (is_quads ? COUNT_OF(corners) : 1); j++) {
            write_values(cutter, &values[corners[j]], &cut.calls);
            vec_push(cutter->arena, &cut.calls, positions[corners[j]]);
        }
        count = 0;
    }
    return cut;
}

static void cut_ranges(Arena *arena, const Geometry *quads, Geometry *cut)
{
    cut->indices = (VertexNumbers){0};
    vec_unshare(arena, &cut->ranges);
    for (size_t i = 0; i < quads->ranges.count; i++) {
        const Range range = quads->ranges.items[i];
        const bool is_quads = range.primitive == PRIMITIVE_QUADS;
        const size_t count = is_quads ? range.count / 4 * COUNT_OF(corners) : range.count;
        cut->ranges.items[i] =
            (Range){is_quads ? PRIMITIVE_TRIANGLES : range.primitive, cut->indices.count, count};
        for (size_t j = 0; j < count; j++) {
            const size_t at = range.first + (is_quads ? j / 6 * 4 + corners[j % 6] : j);
            vec_push(arena, &cut->indices,
                     quads->indices.count > 0 ? quads->indices.items[at] : (uint32_t)at);
        }
    }
}

static Geometry *cut_geometry(Arena *arena, const Draw *draw)
{
    const Geometry *quads = draw->geometry;
    Geometry *cut = arena_copy(arena, quads, sizeof *quads);
    QuadCutter cutter = start_cutter(arena, draw);
    vec_unshare(arena, &cut->blocks);
    for (size_t i = 0; i < quads->blocks.count; i++)
        cut->blocks.items[i] = cut_block(&cutter, &quads->blocks.items[i]);
    cut_ranges(arena, quads, cut);
    return cut;
}

void cut_listed_quads(Arena *arena, const Operations *operations)
{
    SCRATCH_ARENA(scratch);
    Map made = {0}; /* by the geometry, and the values that its first vertices take from the draw */
    Text key = {.arena = &scratch};
    for (size_t i = 0; i < operations->count; i++) {
        Draw *draw = &operations->items[i]->command.draw;
        if (!draws_listed_quads(operations->items[i]))
            continue;
        const CurrentValues start = start_cutter(&scratch, draw).given;
        key.size = 0;
        text_append(&key, (const void *)&draw->geometry, sizeof(Geometry *));
        for (size_t j = 0; j < start.count; j++)
            text_append(&key, start.items[j].value, sizeof start.items[j].value);
        MapEntry *entry = map_enter(&scratch, &made, text_bytes(&key));
        if (!entry->value)
            entry->value = cut_geometry(arena, draw);
        draw->geometry = entry->value;
    }
}
