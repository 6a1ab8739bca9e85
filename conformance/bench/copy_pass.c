/* The yardstick: one fragment pass that reads and writes the data as float texels. No fragment FFT
 * can take less than its number of passes times that. */
#include "conformance/bench/measure.h"
#include "core/base/embedded.h"
#include "fft/storage.h"

#include <math.h>

extern const EmbeddedFile bench_shaders[];

/* Timed together in ping-pong, so that the wait for the GPU does not count as part of one pass. */
enum { COPIES = 10 };

static void add_call(Arena *arena, Block *block, AttributeKind kind, float x, float y)
{
    vec_push(arena, &block->calls, (AttributeValue){{kind, 0, NULL}, 2, {x, y, 0, 1}});
}

static Geometry *add_quad(Pipeline *pipeline, Rect extent)
{
    static const float corners[][2] = {{0, 0}, {1, 0}, {1, 1}, {0, 1}};
    Geometry *geometry = pipeline_add_geometry(pipeline, "quad", GEOMETRY_IMMEDIATE);
    Block block = {.primitive = PRIMITIVE_QUADS};
    for (size_t i = 0; i < COUNT_OF(corners); i++) {
        float x = corners[i][0];
        float y = corners[i][1];
        add_call(pipeline->arena, &block, ATTRIBUTE_TEXCOORD, x * (float)extent.width,
                 y * (float)extent.height);
        add_call(pipeline->arena, &block, ATTRIBUTE_POSITION, 2 * x - 1, 2 * y - 1);
    }
    vec_push(pipeline->arena, &geometry->blocks, block);
    return geometry;
}

static void add_transfer(Pipeline *pipeline, CommandKind kind, Port *port, Texture *texture)
{
    pipeline_add_command(pipeline, &pipeline->commands, kind)->transfer =
        (Transfer){.port = port,
                   .texture = texture,
                   .region = texture_rect(texture),
                   .layout = layout_packed(texture->width, 4)};
}

static Pipeline *copy_pipeline(Arena *arena, const Array *data)
{
    FftStorage square = storage_square(array_scalars(data) / 4);
    Rect extent = storage_extent(&square);
    Pipeline *pipeline = pipeline_new(arena, "copy");
    Texture *sides[2];
    for (size_t i = 0; i < COUNT_OF(sides); i++) {
        sides[i] = pipeline_add_texture(pipeline, "side", TARGET_RECTANGLE, FORMAT_RGBA32F,
                                        extent.width, extent.height);
    }
    const Shader *shader = shader_new(arena, "conformance/bench/copy.fp", STAGE_FRAGMENT,
                                      LANGUAGE_ARB, embedded_text(bench_shaders, "copy.fp"));
    Program *program = pipeline_add_program(pipeline, "copy", NULL, shader);
    Geometry *quad = add_quad(pipeline, extent);

    Port *in = pipeline_add_port(pipeline, "in", PORT_INPUT, data->type, data->shape);
    add_transfer(pipeline, COMMAND_UPLOAD, in, sides[0]);
    for (size_t i = 0; i < COPIES; i++) {
        Draw *draw = &pipeline_add_command(pipeline, &pipeline->commands, COMMAND_DRAW)->draw;
        draw->program = program;
        draw->geometry = quad;
        draw->targets[draw->target_count++] = sides[(i + 1) % 2];
        draw->viewport = extent;
        vec_push(arena, &draw->bindings, (Binding){.texture = sides[i % 2]});
    }
    Port *out = pipeline_add_port(pipeline, "out", PORT_OUTPUT, data->type, data->shape);
    add_transfer(pipeline, COMMAND_READ, out, sides[COPIES % 2]);
    return pipeline;
}

/* ES has no float textures, so the copy runs at a desktop level on the same GPU. */
static bool find_float_level(Runners *runners, Level level, Level *found)
{
    Error absent;
    const DriverInfo *own = runners_driver(runners, level, &absent);
    for (*found = 0; own && *found < LEVEL_COUNT; ++*found) {
        const bool can_copy = level_has(*found, FEATURE(FLOAT_TEXTURES) | FEATURE(ASSEMBLY));
        const DriverInfo *driver = can_copy ? runners_driver(runners, *found, &absent) : NULL;
        if (driver && string_equal(driver->renderer, own->renderer))
            return true;
    }
    return false;
}

double measure_copy(const Bench *bench, Level level, Array *data)
{
    if (!find_float_level(bench->runners, level, &level))
        return NAN;
    Arena arena = {0};
    Error error;
    RunRequest request = {0};
    Measurement measurement;
    vec_push(&arena, &request.inputs, (NamedArray){"in", data});
    bool copied = measure_pipeline(bench, level, copy_pipeline(&arena, data), request, &arena,
                                   &measurement, &error) &&
                  compare_arrays(data, arrays_find(&measurement.outputs, "out")).differing == 0;
    arena_free(&arena);
    return copied ? measurement.ms / COPIES : NAN;
}
