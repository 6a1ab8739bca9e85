/* Builds and runs the pipeline that shows what a shader computes: one draw a round, each into its
 * own row of float targets. */
#include "conformance/equivalence/observe.h"

#include "shader/arb/lower.h"

#include <math.h>
#include <string.h>

/* A depth that no seeded fragment has, so that one which is discarded can be told. */
static const float UNTOUCHED_DEPTH = 20561.0F / 65535;

typedef struct ProbePipeline {
    Pipeline *pipeline;
    Arena *arena;
    const Seeding *seeding;
    const Subject *subject;
    Map textures; /* by sampler and wrap mode */
    Error *error;
} ProbePipeline;

static Command *add_command(const ProbePipeline *builder, CommandKind kind)
{
    return pipeline_add_command(builder->pipeline, &builder->pipeline->commands, kind);
}

static Geometry *add_geometry(const ProbePipeline *builder, const Probe *probe, size_t round)
{
    Geometry *geometry = pipeline_add_geometry(builder->pipeline, "samples", GEOMETRY_BUFFERS);
    geometry->vertex_count = (size_t)3 * SAMPLE_COUNT;
    vec_push(builder->arena, &geometry->ranges,
             (Range){PRIMITIVE_TRIANGLES, 0, geometry->vertex_count});
    for (size_t i = 0; i < probe->feeds.count; i++) {
        const ProbeFeed *feed = &probe->feeds.items[i];
        float *values =
            arena_alloc(builder->arena, geometry->vertex_count, feed->size * sizeof(float));
        for (size_t vertex = 0; vertex < geometry->vertex_count; vertex++) {
            float value[4];
            if (feed->slot)
                seed_attribute(builder->seeding, feed->slot, round, vertex / 3,
                               (unsigned)(vertex % 3), value);
            else
                sample_position(builder->seeding, vertex / 3, (unsigned)(vertex % 3), value);
            memcpy(values + vertex * feed->size, value, feed->size * sizeof(float));
        }
        vec_push(builder->arena, &geometry->arrays,
                 (VertexArray){feed->attribute, feed->size, values});
    }
    return geometry;
}

static int at_level(int size, int level)
{
    return size >> level > 0 ? size >> level : 1;
}

static int layers_at(const Texture *texture, int level)
{
    return texture->target == TARGET_3D ? at_level(texture->depth, level) : texture->depth;
}

/* No texture has more, with its layers and levels. */
enum { TEXELS_PER_ROUND = 128 };

static Port *add_texels(const ProbePipeline *builder, const Slot *sampler)
{
    const Shape shape = {3, {builder->seeding->rounds, TEXELS_PER_ROUND, 4}};
    Array *array = array_new(builder->arena, ELEMENT_FLOAT32, shape, builder->error);
    if (!array)
        return NULL;
    for (size_t i = 0; i < builder->seeding->rounds * TEXELS_PER_ROUND; i++)
        seed_texel(builder->seeding, sampler, i / TEXELS_PER_ROUND, i % TEXELS_PER_ROUND,
                   (float *)array->data + 4 * i);
    Port *port =
        pipeline_add_port(builder->pipeline, "texels", PORT_CONSTANT, ELEMENT_FLOAT32, shape);
    port->data = array;
    return port;
}

static Texture *texture_for(ProbePipeline *builder, const Slot *sampler, size_t round)
{
    const Texture model = seed_texture(builder->seeding, sampler, round);
    const char *key = arena_format(builder->arena, "%s %u", sampler->name, model.sampling.wrap[0]);
    Texture *texture = map_get(&builder->textures, key);
    if (texture)
        return texture;
    texture = pipeline_add_texture(builder->pipeline, "sampled", model.target, model.format,
                                   model.width, model.height);
    texture->depth = model.depth;
    texture->levels = model.levels;
    texture->sampling = model.sampling;
    map_put(builder->arena, &builder->textures, key, texture);
    return texture;
}

static void upload_texture(const ProbePipeline *builder, Texture *texture, Port *texels,
                           size_t round)
{
    ptrdiff_t first = (ptrdiff_t)round * TEXELS_PER_ROUND;
    for (int level = 0; level < texture->levels; level++) {
        const Rect region = {0, 0, at_level(texture->width, level),
                             at_level(texture->height, level)};
        for (int layer = 0; layer < layers_at(texture, level); layer++) {
            Transfer *upload = &add_command(builder, COMMAND_UPLOAD)->transfer;
            *upload = (Transfer){
                texels, texture, region, layer, level, layout_packed(region.width, 4), false};
            upload->layout.offset = 4 * first;
            for (size_t lane = 1; texture->format == FORMAT_DEPTH && lane < 4; lane++)
                upload->layout.lane[lane] = LANE_UNUSED;
            first += (ptrdiff_t)region.width * region.height;
        }
    }
}

static void set_uniform(const ProbePipeline *builder, const Slot *slot, size_t round, Draw *draw)
{
    float *values = arena_alloc(builder->arena, 16, sizeof *values);
    seed_uniform(builder->seeding, builder->subject, slot, round, &draw->state, values);
    if (slot->binding.item) {
        Parameter parameter = {
            builder->subject->stage, arb_bank_of(slot->binding.item), slot->binding.index, {0}};
        memcpy(parameter.value, values, sizeof parameter.value);
        vec_push(builder->arena, &draw->parameters, parameter);
        return;
    }
    UniformType type = slot->type.base == TYPE_FLOAT ? UNIFORM_FLOAT : UNIFORM_INT;
    if (type_is_matrix(slot->type))
        type = UNIFORM_MATRIX;
    vec_push(builder->arena, &draw->uniforms,
             (Uniform){slot->name, type, slot->type.rows, slot->type.columns, 1, values});
}

/* Uploads the round's textures, and returns a draw with its inputs. */
static Draw start_round(ProbePipeline *builder, Port *const *texels, size_t round)
{
    Draw draw = {.viewport = {0, (int)round, SAMPLE_COUNT, 1},
                 .state = seed_state(builder->arena, builder->seeding, round)};
    draw_reset_settings(&draw);
    for (size_t i = 0; i < builder->subject->slots.count; i++) {
        const Slot *slot = builder->subject->slots.items[i];
        if (slot->kind == SLOT_UNIFORM)
            set_uniform(builder, slot, round, &draw);
        if (slot->kind != SLOT_SAMPLER)
            continue;
        const Binding binding = {
            .unit = slot->symbol ? (unsigned)draw.bindings.count : slot->binding.index,
            .texture = texture_for(builder, slot, round),
            .sampler = slot->symbol ? slot->name : NULL,
        };
        upload_texture(builder, binding.texture, texels[i], round);
        vec_push(builder->arena, &draw.bindings, binding);
    }
    return draw;
}

static Texture *add_target(const ProbePipeline *builder, Format format)
{
    return pipeline_add_texture(builder->pipeline, "target", TARGET_2D, format, SAMPLE_COUNT,
                                (int)builder->seeding->rounds);
}

/* Gives the name of the output that the target is read into. */
static const char *read_target(const ProbePipeline *builder, Texture *target)
{
    const Shape shape = {3, {builder->seeding->rounds, SAMPLE_COUNT, 4}};
    Transfer *read = &add_command(builder, COMMAND_READ)->transfer;
    read->port = pipeline_add_port(builder->pipeline, "seen", PORT_OUTPUT, ELEMENT_FLOAT32, shape);
    read->texture = target;
    read->region = texture_rect(target);
    read->layout = layout_packed(SAMPLE_COUNT, 4);
    for (size_t lane = 1; target->format == FORMAT_DEPTH && lane < 4; lane++)
        read->layout.lane[lane] = LANE_UNUSED;
    return read->port->name;
}

/* A draw with all that stays the same from round to round. */
static Draw plan_draw(const ProbePipeline *builder, const ProbeProgram *program)
{
    Draw draw = {.target_count = program->target_count};
    draw.program = pipeline_add_program(builder->pipeline, "probe", program->shaders[STAGE_VERTEX],
                                        program->shaders[STAGE_FRAGMENT]);
    for (size_t i = 0; i < program->target_count; i++)
        draw.targets[i] = add_target(builder, FORMAT_RGBA32F);
    if (builder->subject->stage == STAGE_FRAGMENT) {
        draw.depth_target = add_target(builder, FORMAT_DEPTH);
        Clear *clear = &add_command(builder, COMMAND_CLEAR)->clear;
        clear->texture = draw.depth_target;
        clear->region = texture_rect(draw.depth_target);
        clear->value[0] = UNTOUCHED_DEPTH;
    }
    return draw;
}

static bool add_rounds(ProbePipeline *builder, const Probe *probe, const Draw *plans)
{
    const Slots *slots = &builder->subject->slots;
    Port **texels = (Port **)arena_alloc(builder->arena, slots->count + 1, sizeof(Port *));
    for (size_t i = 0; i < slots->count; i++) {
        if (slots->items[i]->kind != SLOT_SAMPLER)
            continue;
        texels[i] = add_texels(builder, slots->items[i]);
        if (!texels[i])
            return false;
    }
    Geometry *geometry = NULL;
    for (size_t round = 0; round < builder->seeding->rounds; round++) {
        if (round % ROUNDS_PER_GEOMETRY == 0)
            geometry = add_geometry(builder, probe, round);
        const Draw inputs = start_round(builder, texels, round);
        for (size_t i = 0; i < probe->programs.count; i++) {
            Draw *draw = &add_command(builder, COMMAND_DRAW)->draw;
            *draw = inputs;
            draw->program = plans[i].program;
            draw->geometry = geometry;
            memcpy((void *)draw->targets, (const void *)plans[i].targets, sizeof draw->targets);
            draw->target_count = plans[i].target_count;
            draw->depth_target = plans[i].depth_target;
            draw->depth_test = draw->depth_target ? TEST_ALWAYS : TEST_OFF;
        }
    }
    return true;
}

typedef struct OutputPort {
    const char *key;
    const char *port;
} OutputPort;
typedef VEC(OutputPort) Readings;

static Readings add_reads(const ProbePipeline *builder, const Probe *probe, const Draw *plans)
{
    Readings readings = {0};
    for (size_t i = 0; i < probe->programs.count; i++) {
        for (size_t j = 0; j < plans[i].target_count; j++) {
            const char *key = probe->programs.items[i].keys[j];
            if (key)
                vec_push(builder->arena, &readings,
                         (OutputPort){key, read_target(builder, plans[i].targets[j])});
        }
        if (plans[i].depth_target)
            vec_push(builder->arena, &readings,
                     (OutputPort){KEY_DEPTH, read_target(builder, plans[i].depth_target)});
    }
    /* A pipeline must have an output. */
    if (readings.count == 0)
        read_target(builder, add_target(builder, FORMAT_RGBA32F));
    return readings;
}

bool observe(Arena *arena, Runners *runners, const Seeding *seeding, const Subject *subject,
             ProbePurpose purpose, Observation *observation, Error *error)
{
    Probe probe = {.purpose = purpose};
    if (!probe_build(arena, subject, &probe, error))
        return false;
    ProbePipeline builder = {pipeline_new(arena, "probe"), arena, seeding, subject, {0}, error};

    Draw *plans = arena_alloc(arena, probe.programs.count, sizeof *plans);
    for (size_t i = 0; i < probe.programs.count; i++)
        plans[i] = plan_draw(&builder, &probe.programs.items[i]);
    if (!add_rounds(&builder, &probe, plans))
        return false;
    const Readings readings = add_reads(&builder, &probe, plans);
    RunResult result = {0};
    if (!pipeline_validate(builder.pipeline, error) ||
        !runners_run(runners, LEVEL_GL20, builder.pipeline, &(RunRequest){0}, arena, &result,
                     error))
        return false;
    *observation = (Observation){0};
    for (size_t i = 0; i < readings.count; i++)
        map_put(arena, &observation->outputs, readings.items[i].key,
                arrays_find(&result.outputs, readings.items[i].port));
    observation->depth = subject->discards ? map_get(&observation->outputs, KEY_DEPTH) : NULL;
    return true;
}

const float *observed_value(const Observation *observation, const char *key, size_t place)
{
    const Array *array = map_get(&observation->outputs, key);
    return array ? (const float *)array->data + 4 * place : NULL;
}

bool observed_discard(const Observation *observation, size_t place)
{
    return observation->depth && fabsf(((const float *)observation->depth->data)[4 * place] -
                                       UNTOUCHED_DEPTH) < DEPTH_STEP / 2;
}
