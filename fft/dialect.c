/* The geometry and uniforms of the three levels that have vertex buffers and GLSL. */
#include "fft/dialect.h"

#include <string.h>

static const size_t triangle_corners[] = {0, 1, 2, 0, 2, 3};

/* Adds the attribute that lies `offset` bytes into each Corner. */
static void add_array(Arena *arena, Geometry *geometry, const Quads *quads, const char *name,
                      size_t offset, unsigned size)
{
    float *values = arena_alloc(arena, geometry->vertex_count, size * sizeof(float));
    for (size_t i = 0; i < geometry->vertex_count; i++) {
        const Quad *quad = &quads->items[i / COUNT_OF(triangle_corners)];
        const Corner *corner = &quad->corners[triangle_corners[i % COUNT_OF(triangle_corners)]];
        memcpy(values + i * size, (const char *)corner + offset, size * sizeof(float));
    }
    vec_push(arena, &geometry->arrays, (VertexArray){{ATTRIBUTE_NAMED, 0, name}, size, values});
}

Geometry *fft_add_triangles(Pipeline *pipeline, const char *name, const Quads *quads)
{
    Arena *arena = pipeline->arena;
    Geometry *geometry = pipeline_add_geometry(pipeline, name, GEOMETRY_BUFFERS);
    geometry->vertex_count = quads->count * COUNT_OF(triangle_corners);
    add_array(arena, geometry, quads, "position", offsetof(Corner, position), 2);
    add_array(arena, geometry, quads, "first_set", offsetof(Corner, sets[0]), 4);
    add_array(arena, geometry, quads, "second_set", offsetof(Corner, sets[1]), 4);
    vec_push(arena, &geometry->ranges, (Range){PRIMITIVE_TRIANGLES, 0, geometry->vertex_count});
    return geometry;
}

static void set_vector(Arena *arena, Draw *draw, const char *name, unsigned size,
                       const float *value)
{
    const float *values = arena_copy(arena, value, size * sizeof(float));
    vec_push(arena, &draw->uniforms, (Uniform){name, UNIFORM_FLOAT, size, 1, 1, values});
}

void fft_set_uniforms(Arena *arena, Draw *draw, const Constants *constants)
{
    const float clip_scale[] = {2 / (float)draw->viewport.width, 2 / (float)draw->viewport.height};
    set_vector(arena, draw, "clip_scale", 2, clip_scale);
    for (size_t i = 0; i < constants->count; i++)
        set_vector(arena, draw, constants->items[i].name, 4, constants->items[i].value);
}
