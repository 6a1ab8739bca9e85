/* Turns quads, quad strips and polygons into triangles, because OpenGL ES 2.0 draws nothing else
 * that has an area. Indices stay within 16 bits, which is all that it offers.
 *
 * GL leaves a quad's diagonal to the driver, and data that is not linear across the quad depends on
 * it. llvmpipe cuts from the first vertex, unless the draw call is clipped or has indices: then
 * from the last. The step does the same, so that even such data keeps its bits there. */
#include "core/gl/mat4.h"
#include "migrate/shared/gl_state.h"
#include "migrate/shared/rewrite.h"
#include "migrate/shared/vertices.h"
#include "migrate/steps/apply.h"
#include "shader/uses.h"

#include <math.h>
#include <string.h>

static const StateItem transform_item = {"gl_ModelViewProjectionMatrix", STATE_NO_INDEX, NULL};

/* The matrix to clip space. With a vertex shader it is a guess, but either diagonal is valid. */
static bool is_projected(const Program *program)
{
    const Shader *vertex = program->shaders[STAGE_VERTEX];
    return !vertex || shader_uses(vertex, "ftransform") ||
           shader_uses(vertex, "*ProjectionMatrix*");
}

static Mat4 position_transform(Arena *arena, const Draw *draw, const bool *projects)
{
    const char *name = gl_state_name(arena, transform_item);
    for (size_t i = 0; i < draw->uniforms.count; i++) {
        const Uniform *uniform = &draw->uniforms.items[i];
        if (strcmp(uniform->name, name) == 0 && uniform->rows * uniform->columns == 16)
            return mat4_of(uniform->values);
    }
    Mat4 transform = mat4_identity();
    if (projects[draw->program->index])
        gl_state_value(&draw->state, transform_item, transform.m);
    return transform;
}

/* The positions. After the step builtins they are the attribute a_position, maybe numbered. */
static const VertexArray *find_positions(const Geometry *geometry)
{
    for (size_t i = 0; i < geometry->arrays.count; i++) {
        const Attribute attribute = geometry->arrays.items[i].attribute;
        if (attribute.kind == ATTRIBUTE_POSITION ||
            (attribute.kind == ATTRIBUTE_NAMED &&
             string_starts_with(attribute.name, builtin_attributes[0].name)))
            return &geometry->arrays.items[i];
    }
    return NULL;
}

static bool is_behind_a_plane(const Draw *draw, const float position[4])
{
    float eye[4];
    mat4_transform(state_matrix(&draw->state, STATE_MODELVIEW, 0), position, eye);
    for (unsigned i = 0; i < MAX_CLIP_PLANES; i++) {
        if ((draw->fixed.clip_planes >> i & 1U) && state_plane_distance(&draw->state, i, eye) < 0)
            return true;
    }
    return false;
}

/* Of a range of quads. Vertices that are left over are not drawn. */
static bool is_clipped(const Draw *draw, Range range, Mat4 transform)
{
    const Geometry *geometry = draw->geometry;
    const VertexArray *positions = find_positions(geometry);
    for (size_t i = 0; positions && i < range.count - range.count % 4; i++) {
        float position[] = {0, 0, 0, 1};
        float clip[4];
        const size_t vertex = range_vertex(geometry, range, i);
        memcpy(position, &positions->values[vertex * positions->size],
               positions->size * sizeof(float));
        mat4_transform(transform, position, clip);
        if (fabsf(clip[0]) > clip[3] || fabsf(clip[1]) > clip[3] || fabsf(clip[2]) > clip[3] ||
            (draw->fixed.clip_planes && is_behind_a_plane(draw, position)))
            return true;
    }
    return false;
}

/* Flat shading takes the colour of a quad's last vertex, so both halves must hold that, unless the
 * fixed stages give all vertices one colour. */
static bool needs_last_vertex(const Draw *draw)
{
    const Shader *const *shaders = draw->program->shaders;
    return draw->fixed.flat_shading &&
           (shaders[STAGE_VERTEX] || shaders[STAGE_FRAGMENT] || draw->fixed.lighting ||
            geometry_gives(draw->geometry, (Attribute){.kind = ATTRIBUTE_COLOR}) ||
            geometry_gives(draw->geometry, (Attribute){.kind = ATTRIBUTE_SECONDARY_COLOR}));
}

/* One for each range; NULL if none needs to change. */
static Diagonal *choose_diagonals(Arena *arena, const Draw *draw, const bool *projects)
{
    const Geometry *geometry = draw->geometry;
    if (!geometry_draws(geometry, PRIMITIVE_QUADS, PRIMITIVE_POLYGON))
        return NULL;
    const Mat4 transform = position_transform(arena, draw, projects);
    Diagonal *diagonals = arena_alloc(arena, geometry->ranges.count, sizeof *diagonals);
    for (size_t i = 0; i < geometry->ranges.count; i++) {
        const Range range = geometry->ranges.items[i];
        if (range.primitive == PRIMITIVE_QUADS && !needs_last_vertex(draw) &&
            geometry->indices.count == 0 && !is_clipped(draw, range, transform))
            diagonals[i] = DIAGONAL_FROM_FIRST;
    }
    return diagonals;
}

static void index_as_triangles(Arena *arena, Geometry *geometry, const Diagonal *diagonals)
{
    VertexNumbers indices = {0};
    for (size_t i = 0; i < geometry->ranges.count; i++) {
        const Range range = geometry->ranges.items[i];
        const bool converts = range.primitive >= PRIMITIVE_QUADS;
        Range made = {range.primitive, indices.count, 0};
        if (converts)
            made.primitive = range_separate(arena, geometry, range, diagonals[i], &indices);
        for (size_t v = 0; !converts && v < range.count; v++)
            vec_push(arena, &indices, range_vertex(geometry, range, v));
        made.count = indices.count - made.first;
        geometry->ranges.items[i] = made;
    }
    geometry->indices = indices;
}

typedef struct Cutting {
    const Diagonal *diagonals;
    Geometry *triangles;
} Cutting;
typedef VEC(Cutting) Cuttings;

/* The geometry cut along these diagonals. The first version made replaces the original. */
static Geometry *triangles_for(Pipeline *pipeline, const Geometry *quads, const Diagonal *diagonals,
                               Cuttings *made)
{
    Arena *arena = pipeline->arena;
    for (size_t i = 0; i < made->count; i++) {
        if (memcmp(made->items[i].diagonals, diagonals, quads->ranges.count * sizeof *diagonals) ==
            0)
            return made->items[i].triangles;
    }
    Geometry *triangles = NULL;
    if (made->count == 0) {
        triangles = arena_copy(arena, quads, sizeof *quads);
        vec_unshare(arena, &triangles->ranges);
        pipeline->geometries.items[quads->index] = triangles;
    } else {
        triangles = geometry_add_like(pipeline, quads->name, quads);
    }
    index_as_triangles(arena, triangles, diagonals);
    vec_push(arena, made, (Cutting){diagonals, triangles});
    return triangles;
}

static size_t drop_wide_indices(Pipeline *pipeline)
{
    size_t count = 0;
    for (size_t i = 0; i < pipeline->geometries.count; i++) {
        Geometry *geometry = pipeline->geometries.items[i];
        if (geometry->indices.count > 0 && geometry->vertex_count > UINT16_MAX + 1) {
            geometry_gather(pipeline->arena, geometry, geometry->indices);
            count++;
        }
    }
    return count;
}

/* Either diagonal is right at all values, so the defaults may choose it. */
static Commands draws_at_defaults(const Pipeline *pipeline, const StepOptions *options)
{
    if (!options->defaults)
        return list_draws(pipeline);
    Pipeline *other = pipeline_clone(pipeline->arena, pipeline);
    pipeline_revalue(other, options->defaults);
    return list_draws(other);
}

bool step_triangles(Pipeline *pipeline, const StepOptions *options, StepReport *report,
                    Error *error)
{
    Cuttings *made = arena_alloc(pipeline->arena, pipeline->geometries.count, sizeof *made);
    bool *projects = arena_alloc(pipeline->arena, pipeline->programs.count, sizeof *projects);
    for (size_t i = 0; i < pipeline->programs.count; i++)
        projects[i] = is_projected(pipeline->programs.items[i]);
    size_t converted = 0;
    const Commands draws = list_draws(pipeline), usual = draws_at_defaults(pipeline, options);
    for (size_t i = 0; i < draws.count; i++) {
        Draw *draw = &draws.items[i]->draw;
        if (geometry_has_stamps(draw->geometry))
            continue;
        if (!geometry_require_buffers(draw->geometry, error))
            return false;
        const Diagonal *diagonals =
            choose_diagonals(pipeline->arena, &usual.items[i]->draw, projects);
        if (!diagonals)
            continue;
        Cuttings *own = &made[draw->geometry->index];
        converted += own->count == 0;
        draw->geometry = triangles_for(pipeline, draw->geometry, diagonals, own);
    }
    note_change(pipeline, report, converted, "geometry", "quads and polygons became triangles");
    if (!(extension_features(options->extensions) & FEATURE(WIDE_INDICES)))
        note_change(pipeline, report, drop_wide_indices(pipeline), "geometry",
                    "too many vertices for 16-bit indices, so they are written out in order");
    return true;
}
