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

Primitive range_separate(Arena *arena, const Geometry *geometry, Range range, Diagonal diagonal,
                         VertexNumbers *out)
{
    const size_t count = primitive_corner_count(range.primitive, range.count);
    for (size_t i = 0; i < count; i++)
        vec_push(arena, out,
                 range_vertex(geometry, range,
                              primitive_corner(range.primitive, range.count, diagonal, i)));
    return primitive_separated(range.primitive);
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
