/* The geometry of a probe's draw. No two of its values are alike, so that wiring.c can tell where
 * each of a port's values came from. */
#include "core/base/random.h"
#include "migrate/bridge/parts.h"
#include "migrate/shared/vertices.h"

#include <GL/gl.h>
#include <math.h>
#include <string.h>

enum { PROBE_VERTICES = 24, HALF = PROBE_VERTICES / 2 };

uint32_t pass_slots(const Bridge *bridge, const BridgePass *pass)
{
    const LegacyKey *key = &pass->key;
    const BridgeSource *vertex = source_of_key(bridge, key, LEGACY_VERTEX);
    const BridgeSource *fragment = source_of_key(bridge, key, LEGACY_FRAGMENT);
    uint32_t slots = 1U << SLOT_POSITION | (key->is_outline ? 1U << SLOT_EDGE_FLAG : 0);
    if (vertex)
        return slots | vertex->slots | ((1U << vertex->attributes.count) - 1) << SLOT_GENERIC;
    slots |= fragment ? fragment->code->slots : 1U << SLOT_COLOR;
    slots |= key->sums_colors ? 1U << SLOT_SECONDARY_COLOR : 0;
    slots |= key->has_fog_coordinate ? 1U << SLOT_FOG_COORD : 0;
    slots |= key->is_lit ? 1U << SLOT_NORMAL | 1U << SLOT_COLOR : 0;
    for (size_t i = 0; i < LEGACY_UNITS; i++)
        slots |= key->samplers[i].environment ? 1U << (SLOT_TEXCOORD + key->samplers[i].unit) : 0;
    for (size_t i = 0; i < 4 * TEXCOORD_SLOTS; i++) {
        const unsigned mode = key->texgen[i / 4][i % 4];
        slots |= mode && mode != GL_OBJECT_LINEAR && mode != GL_EYE_LINEAR ? 1U << SLOT_NORMAL : 0;
    }
    return slots;
}

Attribute attribute_of_slot(const Bridge *bridge, const BridgePass *pass, AttributeSlot slot)
{
    const BridgeSource *vertex = source_of_key(bridge, &pass->key, LEGACY_VERTEX);
    if (slot < SLOT_TEXCOORD)
        return (Attribute){.kind = (AttributeKind)slot};
    if (slot < SLOT_GENERIC)
        return (Attribute){ATTRIBUTE_TEXCOORD, slot - SLOT_TEXCOORD, NULL};
    return vertex->shader->language == LANGUAGE_ARB
               ? (Attribute){ATTRIBUTE_GENERIC, slot - SLOT_GENERIC, NULL}
               : (Attribute){ATTRIBUTE_NAMED, 0,
                             vertex->attributes.items[slot - SLOT_GENERIC]->name};
}

static unsigned slot_size(AttributeSlot slot)
{
    return slot == SLOT_FOG_COORD || slot == SLOT_EDGE_FLAG      ? 1
           : slot == SLOT_NORMAL || slot == SLOT_SECONDARY_COLOR ? 3
                                                                 : 4;
}

/* Of the captured draw's vertices, counted round and round. */
static AttributeValue captured_value(const Draw *model, Attribute attribute, size_t vertex)
{
    const Geometry *geometry = model->geometry;
    AttributeValue value = draw_constant(model, attribute);
    const VertexArray *array = geometry_find_array(geometry, attribute);
    if (array && geometry->ranges.count > 0 && geometry->ranges.items[0].count > 0) {
        const Range range = geometry->ranges.items[0];
        const size_t first = range_vertex(geometry, range, vertex % range.count) * array->size;
        value = (AttributeValue){attribute, array->size, {0, 0, 0, 1}};
        memcpy(value.value, &array->values[first], array->size * sizeof(float));
    }
    const AttributeValues calls =
        geometry->blocks.count > 0 ? geometry->blocks.items[0].calls : (AttributeValues){0};
    for (size_t i = 0, passed = 0; passed <= vertex && i < calls.count * PROBE_VERTICES; i++) {
        const AttributeValue *call = &calls.items[i % calls.count];
        value = attribute_equal(call->attribute, attribute) ? *call : value;
        passed += call->attribute.kind == ATTRIBUTE_POSITION;
    }
    return value;
}

/* Each four vertices are the corners of a square in a cell of the picture, in turn. Every other
 * square shows its back. */
static void place_vertex(size_t vertex, float position[4])
{
    static const float corners[4][2] = {{-1, -1}, {1, -1}, {1, 1}, {-1, 1}};
    const size_t cell = vertex / 4, corner = cell % 2 ? 3 - vertex % 4 : vertex % 4, row = cell / 3;
    position[0] = 0.6F * (float)(cell % 3) - 0.6F + 0.22F * corners[corner][0];
    position[1] = 0.9F * (float)row - 0.45F + 0.35F * corners[corner][1];
    position[2] = 0;
    position[3] = 1;
}

static bool samples(const LegacyKey *key, unsigned target)
{
    bool found = false;
    for (size_t i = 0; i < LEGACY_UNITS; i++)
        found |= key->samplers[i].target == target;
    return found;
}

/* Each square of the picture gets a face of its own. */
static void turn_to_face(size_t face, float direction[3])
{
    const float across[] = {0.6F * direction[0], 0.6F * direction[1]};
    direction[face / 2] = face % 2 ? -1 : 1;
    direction[(face / 2 + 1) % 3] = across[0];
    direction[(face / 2 + 2) % 3] = across[1];
}

static void showing_value(const BridgePass *pass, AttributeSlot slot, size_t vertex, Random *random,
                          float value[4])
{
    enum { RECTANGLE_SIDE = 16 };
    const LegacyKey *key = &pass->key;
    const double reach = samples(key, GL_TEXTURE_RECTANGLE_ARB) ? RECTANGLE_SIDE : 1;
    for (size_t i = 0; i < 4; i++)
        value[i] = (float)random_between(random, 0.1, 0.9);
    if (slot == SLOT_POSITION) {
        place_vertex(vertex, value);
    } else if (slot >= SLOT_TEXCOORD && samples(key, GL_TEXTURE_CUBE_MAP)) {
        place_vertex(vertex, value);
        turn_to_face(vertex / 4, value);
    } else if (slot >= SLOT_TEXCOORD) {
        place_vertex(vertex, value);
        value[2] = samples(key, GL_TEXTURE_3D) ? 0.5F + 0.5F * (value[0] - value[1]) : 0;
        value[0] = (float)(reach * (0.5 + 0.7 * value[0]));
        value[1] = (float)(reach * (0.5 + 0.7 * value[1]));
    } else if (slot == SLOT_NORMAL) {
        value[0] -= 0.5F;
        value[2] = 0.8F;
    }
}

/* On such a line, a driver may take a pixel's values from half a pixel further along. So they can
 * change only slowly, if the port is to stay within the rule for pictures. */
static bool becomes_triangles(const LegacyKey *key)
{
    return key->shape == SHAPE_LINES && (key->is_wide || key->is_smooth || key->is_stippled);
}

/* Between the ends of each segment, unless a shader or a combiner might magnify it. */
static double color_rise(const LegacyKey *key, size_t vertex)
{
    const bool is_plain =
        !key->sources[LEGACY_VERTEX] && !key->sources[LEGACY_FRAGMENT] && !key->samplers[0].target;
    return is_plain && vertex % 2 ? 16.0 / UINT8_MAX : 0;
}

/* A stippled outline has one edge, so that no count runs on from one to the next. Else the
 * step would store counts for these matrices, where the run time gives its own. */
static AttributeValue probe_value(const Bridge *bridge, const BridgePass *pass, AttributeSlot slot,
                                  size_t vertex)
{
    Random random = {PROBE_VERTICES * slot + vertex};
    AttributeValue value = {attribute_of_slot(bridge, pass, slot), slot_size(slot), {0, 0, 0, 1}};
    const bool is_steady = becomes_triangles(&pass->key) && slot != SLOT_POSITION;
    const double rise = is_steady && slot == SLOT_COLOR ? color_rise(&pass->key, vertex) : 0;
    float given[4];
    if (pass->key.sources[LEGACY_VERTEX])
        memcpy(given, captured_value(&pass->model->draw, value.attribute, vertex).value,
               sizeof given);
    else
        showing_value(pass, slot, is_steady ? 0 : vertex, is_steady ? &(Random){slot} : &random,
                      given);
    for (size_t i = 0; i < value.size; i++) {
        const double base = isfinite(given[i]) ? given[i] : 0;
        const double shift = slot == SLOT_POSITION && i == 3
                                 ? 0
                                 : random_between(&random, 0, is_steady ? 0.002 : 0.02);
        value.value[i] = (float)(base + (i < 3 ? rise : 0) + shift * fmax(1, 0x1p-10 * fabs(base)));
    }
    /* Unless the shading is flat, each of the two ranges has one colour. */
    const size_t bits = pass->key.is_flat ? 7 * vertex + 11 : vertex < HALF ? 13 : 10;
    for (size_t i = 0; slot == SLOT_COLOR && pass->key.has_pure_colors && i < value.size; i++)
        value.value[i] = (float)(bits >> i & 1U);
    if (slot == SLOT_EDGE_FLAG)
        value.value[0] = pass->key.is_stippled ? vertex % 4 == vertex / 4 % 4 : vertex != 1;
    return value;
}

static void add_ranges(Arena *arena, const LegacyKey *key, Geometry *geometry)
{
    const bool is_joinable = !key->is_stippled;
    Primitive primitives[] = {PRIMITIVE_TRIANGLES, PRIMITIVE_TRIANGLE_STRIP};
    if (key->is_outline) {
        primitives[0] = PRIMITIVE_QUADS;
        primitives[1] = is_joinable ? PRIMITIVE_TRIANGLES : PRIMITIVE_QUADS;
    } else if (key->shape == SHAPE_LINES) {
        primitives[0] = PRIMITIVE_LINES;
        primitives[1] = is_joinable ? PRIMITIVE_LINE_STRIP : PRIMITIVE_LINES;
    } else if (key->shape == SHAPE_POINTS) {
        primitives[0] = primitives[1] = PRIMITIVE_POINTS;
    }
    vec_push(arena, &geometry->ranges, (Range){primitives[0], 0, HALF});
    vec_push(arena, &geometry->ranges, (Range){primitives[1], HALF, HALF});
}

static void add_stamp(const Bridge *bridge, const BridgePass *pass, Draw *draw)
{
    enum { SIDE = 8 };
    static const uint8_t bits[SIDE] = {0xFF, 0x81, 0xBD, 0xA5, 0x24, 0x3C, 0x18, 0xC3};
    const Stamp stamp =
        draw->pixels ? (Stamp){5, 7, 0.5F, draw->pixels->width, draw->pixels->height, NULL, {2, 3}}
                     : (Stamp){5, 7, 0.5F, SIDE, SIDE, bits, {1, 1}};
    vec_push(bridge->arena, &draw->geometry->stamps, stamp);
    for (AttributeSlot slot = SLOT_NORMAL; slot < SLOT_COUNT; slot++) {
        if (pass_slots(bridge, pass) >> slot & 1U)
            vec_push(bridge->arena, &draw->constants, probe_value(bridge, pass, slot, 0));
    }
}

void probe_add_geometry(const Bridge *bridge, const BridgePass *pass, Draw *draw)
{
    const unsigned shape = pass->key.shape;
    Geometry *geometry = draw->geometry =
        pipeline_add_geometry(pass->probe, "shapes",
                              shape == SHAPE_BITMAPS  ? GEOMETRY_BITMAPS
                              : shape == SHAPE_PIXELS ? GEOMETRY_PIXELS
                                                      : GEOMETRY_BUFFERS);
    if (geometry_has_stamps(geometry)) {
        add_stamp(bridge, pass, draw);
        return;
    }
    geometry->vertex_count = PROBE_VERTICES;
    add_ranges(bridge->arena, &pass->key, geometry);
    for (AttributeSlot slot = 0; slot < SLOT_COUNT; slot++) {
        if (!(pass_slots(bridge, pass) >> slot & 1U))
            continue;
        const unsigned size = slot_size(slot);
        float *values = arena_alloc(bridge->arena, PROBE_VERTICES, size * sizeof *values);
        for (size_t i = 0; i < PROBE_VERTICES; i++)
            memcpy(&values[i * size], probe_value(bridge, pass, slot, i).value,
                   size * sizeof *values);
        vec_push(bridge->arena, &geometry->arrays,
                 (VertexArray){attribute_of_slot(bridge, pass, slot), size, values});
    }
}
