/* The FFT in OpenGL 1.3, in the manner of GPUFFTW: rectangle float textures, ARB fragment programs
 * with up to four targets, and begin/end quads through the fixed vertex stage. */
#include "core/base/embedded.h"
#include "fft/dialect.h"

#include <string.h>

extern const EmbeddedFile gl13_shaders[];

static Texture *add_texture(Pipeline *pipeline, const char *name, Contents contents, int width,
                            int height)
{
    (void)contents;
    return pipeline_add_texture(pipeline, name, TARGET_RECTANGLE, FORMAT_RGBA32F, width, height);
}

static Program *add_program(Pipeline *pipeline, const char *kernel)
{
    Arena *arena = pipeline->arena;
    const char *file = arena_format(arena, "%s.fp", kernel);
    const Shader *fragment =
        shader_new(arena, arena_format(arena, "gl13/shaders/%s", file), STAGE_FRAGMENT,
                   LANGUAGE_ARB, embedded_text(gl13_shaders, file));
    return pipeline_add_program(pipeline, kernel, NULL, fragment);
}

/* glMultiTexCoord4fv for each set, then glVertex2fv. */
static void add_vertex(Arena *arena, Block *block, const Corner *corner)
{
    for (unsigned set = 0; set < QUAD_SETS; set++) {
        AttributeValue coordinates = {.attribute = {ATTRIBUTE_TEXCOORD, set, NULL}, .size = 4};
        memcpy(coordinates.value, corner->sets[set], sizeof coordinates.value);
        vec_push(arena, &block->calls, coordinates);
    }
    AttributeValue position = {.attribute = {ATTRIBUTE_POSITION, 0, NULL},
                               .size = 2,
                               .value = {corner->position[0], corner->position[1], 0, 1}};
    vec_push(arena, &block->calls, position);
}

static Geometry *add_geometry(Pipeline *pipeline, const char *name, const Quads *quads)
{
    Geometry *geometry = pipeline_add_geometry(pipeline, name, GEOMETRY_IMMEDIATE);
    Block block = {.primitive = PRIMITIVE_QUADS};
    for (size_t i = 0; i < quads->count; i++) {
        for (size_t corner = 0; corner < QUAD_CORNERS; corner++)
            add_vertex(pipeline->arena, &block, &quads->items[i].corners[corner]);
    }
    vec_push(pipeline->arena, &geometry->blocks, block);
    return geometry;
}

static void finish_draw(Arena *arena, Draw *draw, const Constants *constants)
{
    /* glOrtho(0, width, 0, height, -1, 1) */
    const float projection[4][4] = {{2 / (float)draw->viewport.width, 0, 0, 0},
                                    {0, 2 / (float)draw->viewport.height, 0, 0},
                                    {0, 0, -1, 0},
                                    {-1, -1, 0, 1}};
    state_set(arena, &draw->state, STATE_PROJECTION, 0, (const float *)projection);

    /* Assembly has no names: it knows constants and textures by number. */
    for (unsigned i = 0; i < constants->count; i++) {
        Parameter parameter = {.stage = STAGE_FRAGMENT, .bank = PARAMETER_LOCAL, .index = i};
        memcpy(parameter.value, constants->items[i].value, sizeof parameter.value);
        vec_push(arena, &draw->parameters, parameter);
    }
    for (size_t i = 0; i < draw->bindings.count; i++)
        draw->bindings.items[i].sampler = NULL;
}

Pipeline *gl13_fft(Arena *arena, const FftProblem *problem, const Limits *limits, Error *error)
{
    static const FftDialect dialect = {
        .packed = false,
        .normalized = false,
        .add_texture = add_texture,
        .add_program = add_program,
        .add_geometry = add_geometry,
        .finish_draw = finish_draw,
    };
    return fft_schedule(arena, &dialect, problem, limits, error);
}
