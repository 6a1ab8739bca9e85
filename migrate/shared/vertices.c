/* What the steps share to change geometry. */
#include "migrate/shared/vertices.h"

#include "migrate/shared/rewrite.h"

#include <string.h>

AttributeValue draw_constant(const Draw *draw, Attribute attribute)
{
    for (size_t i = draw->constants.count; i-- > 0;) {
        if (attribute_equal(draw->constants.items[i].attribute, attribute))
            return draw->constants.items[i];
    }
    AttributeValue initial = attribute_initial(attribute);
    const AttributeKind kind = attribute.kind;
    initial.size =
        kind == ATTRIBUTE_COLOR || kind == ATTRIBUTE_NORMAL || kind == ATTRIBUTE_SECONDARY_COLOR
            ? 3
            : 1;
    return initial;
}

const Formula *draw_constant_formula(Arena *arena, const Draw *draw, Attribute attribute)
{
    const Formula *given = draw_get(arena, draw, attribute_site(attribute));
    return given ? given : formula_of_floats(arena, attribute_initial(attribute).value, 4);
}

bool draw_supplies(const Draw *draw, Attribute attribute)
{
    return values_include(&draw->constants, attribute) || geometry_gives(draw->geometry, attribute);
}

bool geometry_require_buffers(const Geometry *geometry, Error *error)
{
    return geometry->form == GEOMETRY_BUFFERS ||
           refuse(error, geometry->location, "Apply the step 'retained' first.",
                  "the geometry '%s' is in begin/end blocks", geometry->name);
}

VertexArray *geometry_find_array(const Geometry *geometry, Attribute attribute)
{
    for (size_t i = 0; i < geometry->arrays.count; i++) {
        if (attribute_equal(geometry->arrays.items[i].attribute, attribute))
            return &geometry->arrays.items[i];
    }
    return NULL;
}

Geometry *geometry_add_like(Pipeline *pipeline, const char *name, const Geometry *model)
{
    Geometry *geometry = pipeline_add_geometry(pipeline, name, model->form);
    const Geometry blank = *geometry;
    *geometry = *model;
    geometry->name = blank.name;
    geometry->index = blank.index;
    vec_unshare(pipeline->arena, &geometry->arrays);
    vec_unshare(pipeline->arena, &geometry->indices);
    vec_unshare(pipeline->arena, &geometry->ranges);
    return geometry;
}

uint32_t range_vertex(const Geometry *geometry, Range range, size_t i)
{
    const size_t place = range.first + i;
    return geometry->indices.count > 0 ? geometry->indices.items[place] : (uint32_t)place;
}

size_t primitive_size(Primitive primitive)
{
    static const size_t sizes[PRIMITIVE_COUNT] = {
        [PRIMITIVE_POINTS] = 1,
        [PRIMITIVE_LINES] = 2,
        [PRIMITIVE_TRIANGLES] = 3,
        [PRIMITIVE_QUADS] = 4,
    };
    return sizes[primitive];
}

enum { HUB = -1 }; /* the range's first vertex */

/* How to cut a primitive up: take `corners` from `span` vertices, then move on by `stride`. */
typedef struct Separation {
    Primitive result;
    size_t span;
    size_t stride;
    size_t count;
    int corners[6];
} Separation;

/* The corners are in Mesa's order, which the last bits of interpolated data depend on. */
static const Separation separations[PRIMITIVE_COUNT] = {
    [PRIMITIVE_POINTS] = {PRIMITIVE_POINTS, 1, 1, 1, {0}},
    [PRIMITIVE_LINES] = {PRIMITIVE_LINES, 2, 2, 2, {0, 1}},
    [PRIMITIVE_LINE_LOOP] = {PRIMITIVE_LINES, 2, 1, 2, {0, 1}},
    [PRIMITIVE_LINE_STRIP] = {PRIMITIVE_LINES, 2, 1, 2, {0, 1}},
    [PRIMITIVE_TRIANGLES] = {PRIMITIVE_TRIANGLES, 3, 3, 3, {0, 1, 2}},
    [PRIMITIVE_TRIANGLE_STRIP] = {PRIMITIVE_TRIANGLES, 3, 1, 3, {0, 1, 2}},
    [PRIMITIVE_TRIANGLE_FAN] = {PRIMITIVE_TRIANGLES, 3, 1, 3, {HUB, 1, 2}},
    [PRIMITIVE_QUADS] = {PRIMITIVE_TRIANGLES, 4, 4, 6, {0, 1, 3, 1, 2, 3}},
    [PRIMITIVE_QUAD_STRIP] = {PRIMITIVE_TRIANGLES, 4, 2, 6, {0, 1, 3, 2, 0, 3}},
    [PRIMITIVE_POLYGON] = {PRIMITIVE_TRIANGLES, 3, 1, 3, {1, 2, HUB}},
};

Primitive range_separate(Arena *arena, const Geometry *geometry, Range range, Diagonal diagonal,
                         VertexNumbers *out)
{
    static const Separation quad_fan = {PRIMITIVE_TRIANGLES, 4, 4, 6, {0, 1, 2, 0, 2, 3}};
    const bool is_fan = range.primitive == PRIMITIVE_QUADS && diagonal == DIAGONAL_FROM_FIRST;
    const Separation *rule = is_fan ? &quad_fan : &separations[range.primitive];
    for (size_t at = 0; at + rule->span <= range.count; at += rule->stride) {
        const bool turned = range.primitive == PRIMITIVE_TRIANGLE_STRIP && at % 2 == 1;
        for (size_t i = 0; i < rule->count; i++) {
            const int corner = rule->corners[turned && i < 2 ? 1 - i : i];
            vec_push(arena, out,
                     range_vertex(geometry, range, corner == HUB ? 0 : at + (size_t)corner));
        }
    }
    if (range.primitive == PRIMITIVE_LINE_LOOP && range.count >= 2) {
        vec_push(arena, out, range_vertex(geometry, range, range.count - 1));
        vec_push(arena, out, range_vertex(geometry, range, 0));
    }
    return rule->result;
}

VertexArray array_gather(Arena *arena, VertexArray array, VertexNumbers vertices)
{
    float *values = arena_alloc(arena, vertices.count * array.size, sizeof *values);
    for (size_t i = 0; i < vertices.count; i++) {
        memcpy(&values[i * array.size], &array.values[(size_t)vertices.items[i] * array.size],
               array.size * sizeof *values);
    }
    array.values = values;
    return array;
}

void geometry_gather(Arena *arena, Geometry *geometry, VertexNumbers vertices)
{
    for (size_t i = 0; i < geometry->arrays.count; i++)
        geometry->arrays.items[i] = array_gather(arena, geometry->arrays.items[i], vertices);
    geometry->vertex_count = vertices.count;
    memset(&geometry->indices, 0, sizeof geometry->indices);
}
