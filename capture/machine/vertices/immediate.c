/* glBegin, glEnd and the current values. Blocks with no change of state between them, such as the
 * tiles of one pass, become one draw. */
#include "capture/machine/calls.h"

#include <string.h>

static void add_call(Machine *machine, AttributeSlot slot, unsigned size, const float value[4])
{
    BlockBatch *batch = &machine->batch;
    if (!(batch->slots >> slot & 1U) && slot != SLOT_POSITION)
        return;
    AttributeValue call = {slot_attribute(machine, slot), size, {0}};
    memcpy(call.value, value, sizeof call.value);
    vec_push(machine->arena, &batch->calls, call);
    if (!batch->has_vertex)
        batch->given |= 1U << slot;
    batch->has_vertex |= slot == SLOT_POSITION;
}

/* All the vertices of a draw are given, or all lie on curves, or all on surfaces. */
static void take_map_rank(Machine *machine, unsigned rank)
{
    BlockBatch *batch = &machine->batch;
    if (rank != batch->map_rank && batch->has_vertex && !immediate_start_anew(machine))
        operation_blame(batch->operation,
                        problem_new(machine, &batch->begin_call,
                                    "one primitive mixes glVertex, glEvalCoord1 and glEvalCoord2"));
    batch->map_rank = rank;
}

void immediate_evaluate(Machine *machine, unsigned rank, const float at[4])
{
    if (!machine->batch.is_open)
        return;
    take_map_rank(machine, rank);
    add_call(machine, SLOT_POSITION, rank, at);
}

void immediate_set(Machine *machine, AttributeSlot slot, unsigned size, const float value[4])
{
    BlockBatch *batch = &machine->batch;
    /* Generic attribute 0 is the position under another name. */
    const bool is_position = slot == SLOT_POSITION || slot == SLOT_GENERIC;
    if (!is_position)
        memcpy(machine->context->state.current.values.values[slot], value, 4 * sizeof *value);
    if (batch->is_open && is_position && batch->has_new_material) {
        batch->has_new_material = false;
        materials_reach_vertex(machine);
    }
    if (batch->is_open && is_position) {
        take_map_rank(machine, 0);
        add_call(machine, SLOT_GENERIC, size, value);
        add_call(machine, SLOT_POSITION, size, value);
    } else if (batch->is_open) {
        if (slot != SLOT_COLOR || !batch->color_is_material)
            add_call(machine, slot, size, value);
    } else if (!is_position) {
        batch->waiting_sizes[slot] = size;
    }
}

static void finish_draw(Machine *machine, size_t block_count)
{
    BlockBatch *batch = &machine->batch;
    Geometry geometry = {.form = GEOMETRY_IMMEDIATE};
    batch->finished.count = 0;
    for (size_t i = 0; i < block_count; i++) {
        const Range *range = &batch->blocks.items[i];
        const Block block = {range->primitive,
                             {range->count > 0 ? batch->calls.items + range->first : NULL,
                              range->count, range->count}};
        vec_push(machine->arena, &batch->finished, block);
    }
    geometry.blocks.items = batch->finished.items;
    geometry.blocks.count = block_count;
    batch->operation->is_empty = !batch->has_vertex;
    if (batch->map_rank > 0)
        geometry.maps = maps_in_use(machine, batch->map_rank, batch->operation);
    draw_finish(machine, batch->operation, &geometry, batch->slots & ~batch->given, &batch->start);
}

void immediate_flush(Machine *machine)
{
    BlockBatch *batch = &machine->batch;
    bitmaps_flush(machine);
    if (!batch->operation || batch->is_open)
        return;
    finish_draw(machine, batch->blocks.count);
    batch->operation = NULL;
}

/* Each block of such a draw must see what the one before it wrote. */
static bool samples_its_target(const Draw *draw)
{
    for (size_t i = 0; i < draw->bindings.count; i++) {
        if (draw_attaches(draw, draw->bindings.items[i].texture))
            return true;
    }
    return false;
}

void immediate_begin(Machine *machine, const Call *call, Primitive primitive)
{
    BlockBatch *batch = &machine->batch;
    const Currents *current = &machine->context->state.current.values;
    if (batch->is_open)
        return;
    bitmaps_flush(machine);
    if (batch->operation &&
        (batch->material_varies || samples_its_target(&batch->operation->command.draw)))
        immediate_flush(machine);
    const bool continues = batch->operation;
    if (!continues) {
        batch->operation = draw_begin(machine, call, &batch->slots);
        batch->start = *current;
        batch->given = batch->map_rank = 0;
        batch->has_vertex = false;
        batch->has_new_material = batch->material_varies = batch->color_is_material = false;
        batch->calls.count = batch->blocks.count = 0;
    }
    vec_push(machine->arena, &batch->blocks, (Range){primitive, batch->calls.count, 0});
    batch->block_start = *current;
    batch->begin_call = (Call){call->number, call->entry, .source = call->source};
    batch->is_open = true;
    for (AttributeSlot slot = 0; slot < SLOT_COUNT; slot++) {
        if (continues && batch->waiting_sizes[slot] > 0)
            add_call(machine, slot, batch->waiting_sizes[slot], current->values[slot]);
        batch->waiting_sizes[slot] = 0;
    }
}

static void begin(Machine *machine, const Call *call)
{
    if (enum_at(call, 0) < PRIMITIVE_COUNT)
        immediate_begin(machine, call, (Primitive)enum_at(call, 0));
    else
        framebuffer_spoil(
            machine, call,
            problem_new(machine, call, "a pipeline has no %s", name_at(machine, call, 0)));
}

static bool blocks_equal(const BlockBatch *batch, Range a, Range b)
{
    bool equal = a.primitive == b.primitive && a.count == b.count;
    for (size_t i = 0; equal && i < a.count; i++) {
        const AttributeValue *x = &batch->calls.items[a.first + i];
        const AttributeValue *y = &batch->calls.items[b.first + i];
        equal = attribute_equal(x->attribute, y->attribute) && floats_equal(x->value, y->value, 4);
    }
    return equal;
}

/* A block that repeats the first begins the same draw again, which can then fold into a loop. */
static void split_repeated_block(Machine *machine, const Call *call)
{
    BlockBatch *batch = &machine->batch;
    finish_draw(machine, batch->blocks.count - 1);
    batch->blocks.count = 1;
    batch->calls.count = batch->blocks.items[0].count;
    batch->operation = draw_begin(machine, call, &batch->slots);
    batch->operation->command.source = batch->begin_call.source;
    batch->start = batch->block_start;
}

void immediate_end(Machine *machine, const Call *call)
{
    BlockBatch *batch = &machine->batch;
    if (!batch->is_open)
        return;
    batch->is_open = false;
    Range *block = &batch->blocks.items[batch->blocks.count - 1];
    block->count = batch->calls.count - block->first;
    if (batch->blocks.count > 1 && !batch->material_varies &&
        blocks_equal(batch, batch->blocks.items[0], *block))
        split_repeated_block(machine, call);
    batch->operation->last_call = machine->traced_call;
}

bool immediate_start_anew(Machine *machine)
{
    static const size_t sizes[PRIMITIVE_COUNT] = {[PRIMITIVE_POINTS] = 1,
                                                  [PRIMITIVE_LINES] = 2,
                                                  [PRIMITIVE_TRIANGLES] = 3,
                                                  [PRIMITIVE_QUADS] = 4};
    BlockBatch *batch = &machine->batch;
    const Range block = batch->blocks.items[batch->blocks.count - 1];
    size_t vertices = 0;
    for (size_t i = block.first; i < batch->calls.count; i++)
        vertices += batch->calls.items[i].attribute.kind == ATTRIBUTE_POSITION;
    if (vertices > 0 && (sizes[block.primitive] == 0 || vertices % sizes[block.primitive] != 0))
        return false;
    const Call call = batch->begin_call;
    immediate_end(machine, &call);
    batch->blocks.count -= vertices == 0;
    immediate_flush(machine);
    immediate_begin(machine, &call, block.primitive);
    return true;
}

void immediate_take_over_color(Machine *machine, const float color[4])
{
    BlockBatch *batch = &machine->batch;
    batch->color_is_material = true;
    memcpy(batch->start.values[SLOT_COLOR], color, 4 * sizeof *color);
    for (size_t i = 0; i < batch->calls.count; i++) {
        AttributeValue *call = &batch->calls.items[i];
        if (call->attribute.kind != ATTRIBUTE_COLOR)
            continue;
        call->size = 4;
        memcpy(call->value, color, sizeof call->value);
    }
}

void immediate_add_material_color(Machine *machine, const float color[4])
{
    add_call(machine, SLOT_COLOR, 4, color);
}

static void rectangle(Machine *machine, const Call *call)
{
    float at[4] = {0};
    floats_at(call, 0, at, 4);
    if (machine->batch.is_open)
        return;
    immediate_begin(machine, call, PRIMITIVE_QUADS);
    for (size_t i = 0; i < 4; i++)
        immediate_set(machine, SLOT_POSITION, 2,
                      (float[4]){at[i == 1 || i == 2 ? 2 : 0], at[i < 2 ? 1 : 3], 0, 1});
    immediate_end(machine, call);
}

static void set_from(Machine *machine, const Call *call, size_t first, AttributeSlot slot,
                     bool normalized)
{
    float value[4] = {0, 0, 0, 1};
    const size_t size = floats_at(call, first, value, call->entry->size);
    for (size_t i = 0; normalized && i < size; i++)
        value[i] = normalize_number(value[i], call->entry->type);
    immediate_set(machine, slot, call->entry->size, value);
}

/* The rule's detail is the slot. */
static void set_fixed(Machine *machine, const Call *call)
{
    const AttributeSlot slot = (AttributeSlot)call->entry->rule->detail;
    set_from(machine, call, 0, slot, slot >= SLOT_NORMAL && slot <= SLOT_SECONDARY_COLOR);
}

static void set_edge_flag(Machine *machine, const Call *call)
{
    immediate_set(machine, SLOT_EDGE_FLAG, 1, (float[4]){enum_at(call, 0) != GL_FALSE, 0, 0, 1});
}

static void set_texcoord(Machine *machine, const Call *call)
{
    const unsigned set = enum_at(call, 0) - GL_TEXTURE0;
    if (set < MAX_TEXCOORDS)
        set_from(machine, call, 1, (AttributeSlot)(SLOT_TEXCOORD + set), false);
}

/* The rule's detail says whether integers stand for fractions. */
static void set_generic(Machine *machine, const Call *call)
{
    if (enum_at(call, 0) < MAX_GENERICS)
        set_from(machine, call, 1, (AttributeSlot)(SLOT_GENERIC + enum_at(call, 0)),
                 call->entry->rule->detail);
}

const CallRule immediate_rules[] = {
    {"glBegin", begin, CALL_IN_BATCH, 0},
    {"glEnd", immediate_end, CALL_IN_BATCH | CALL_RUNS_IF_FAILED, 0},
    {"glRect[sifd]*", rectangle, CALL_IN_BATCH, 0},
    {"glVertex[234][sifd]*", set_fixed, CALL_IN_BATCH, SLOT_POSITION},
    {"glNormal3[bsifd]*", set_fixed, CALL_IN_BATCH, SLOT_NORMAL},
    {"glColor[34][ubsifd]*", set_fixed, CALL_IN_BATCH, SLOT_COLOR},
    {"glSecondaryColor3[ubsifd]*", set_fixed, CALL_IN_BATCH, SLOT_SECONDARY_COLOR},
    {"glFogCoord[fd]*", set_fixed, CALL_IN_BATCH, SLOT_FOG_COORD},
    {"glEdgeFlag", set_edge_flag, CALL_IN_BATCH, 0},
    {"glEdgeFlagv", set_edge_flag, CALL_IN_BATCH, 0},
    {"glTexCoord[1234][sifd]*", set_fixed, CALL_IN_BATCH, SLOT_TEXCOORD},
    {"glMultiTexCoord[1234][sifd]*", set_texcoord, CALL_IN_BATCH, 0},
    {"glVertexAttrib4N*", set_generic, CALL_IN_BATCH, true},
    {"glVertexAttrib[1234][ubsifd]", set_generic, CALL_IN_BATCH, false},
    {"glVertexAttrib[1234][ubsifd]*v", set_generic, CALL_IN_BATCH, false},
    {0},
};
