/* Builds and runs the pipeline that shows what a shader computes: one draw a round, each into a
 * square of float targets. */
#include "conformance/equivalence/observe.h"

#include "conformance/equivalence/inputs/draw.h"
#include "conformance/equivalence/probe.h"
#include "core/base/minmax.h"
#include "shader/arb/lower.h"

#include <math.h>
#include <string.h>

/* A large gl_FragCoord needs a large target. Each shape is only as large as its rounds need. */
typedef enum WindowShape {
    WINDOW_WIDE,
    WINDOW_TALL,
    WINDOW_BOTH,
    WINDOW_FAR,
    WINDOW_SHAPE_COUNT,
} WindowShape;

/* The targets of one of the probe's programs. */
typedef struct ProbeTargets {
    Program *program;
    Port *ports[MAX_TARGETS + 1]; /* the last is for the depth; NULL where nothing is read */
    Texture *textures[WINDOW_SHAPE_COUNT][MAX_TARGETS + 1];
} ProbeTargets;

enum { DEPTH_TARGET = MAX_TARGETS };

typedef struct ProbePipeline {
    Experiment *experiment;
    Arena *arena;
    Role role;
    const Subject *subject;
    Probe probe;
    Pipeline *pipeline;
    ProbeTargets *targets; /* by program */
    Map textures;          /* by sampler, size and sampling */
    Map feeds;             /* by a slot's name */
    float *input;
    Commands reads; /* that can wait until the end */
    Error *error;
} ProbePipeline;

static Command *add_command(const ProbePipeline *builder, CommandKind kind)
{
    return pipeline_add_command(builder->pipeline, &builder->pipeline->commands, kind);
}

/* Where no shader can tell, rounds get squares of their own, in rows. A pixel keeps its place among
 * the four that derivatives are taken from. */
static Rect viewport_of(const Experiment *experiment, size_t round)
{
    enum { PITCH = ROUND_SIDE + 2, COLUMNS = 12 };
    const InputSpace *space = &experiment->space;
    const float *pixel = experiment->rounds.items[round].samples.items[0].own +
                         (space->fragment - space->shared_numbers);
    Rect viewport = {(int)pixel[FRAGMENT_X], (int)pixel[FRAGMENT_Y], ROUND_SIDE, ROUND_SIDE};
    if (!space->reads_frag_coord) {
        viewport.x = viewport.x % 2 + PITCH * (int)(round % COLUMNS);
        viewport.y = viewport.y % 2 + PITCH * (int)(round / COLUMNS);
    }
    return viewport;
}

static WindowShape shape_of(const Experiment *experiment, Rect viewport)
{
    const int right = viewport.x + viewport.width;
    const int top = viewport.y + viewport.height;
    if (!experiment->space.reads_frag_coord || larger(right, top) <= WINDOW_SQUARE)
        return WINDOW_BOTH;
    if (smaller(right, top) > WINDOW_STRIP)
        return WINDOW_FAR;
    return right > top ? WINDOW_WIDE : WINDOW_TALL;
}

static void fill_array(const ProbePipeline *builder, const Round *round, const ProbeFeed *feed,
                       float *values)
{
    const InputSpace *space = &builder->experiment->space;
    const Feed *sources[4] = {0};
    const Slot *slots[4] = {feed->slot};
    for (size_t i = 0; feed->slot && i <= feed->more.count; i++) {
        slots[i] = i > 0 ? feed->more.items[i - 1] : feed->slot;
        sources[i] = map_get(&builder->feeds, slots[i]->name);
    }
    const float *input = builder->input;
    for (size_t sample = 0; sample < round->samples.count; sample++) {
        memcpy(builder->input + space->shared_numbers, round->samples.items[sample].own,
               (space->numbers.count - space->shared_numbers) * sizeof(float));
        const bool faces_back = input[space->fragment + FRAGMENT_FACES_BACK] != 0;
        for (unsigned vertex = 0; vertex < 3; vertex++) {
            const unsigned corner = faces_back ? (3 - vertex) % 3 : vertex;
            float value[8] = {0}; /* each slot writes four */
            if (!sources[0])
                values_position(space, input, sample, corner, value);
            for (size_t i = 0, lane = 0; i < 4 && sources[i]; lane += slots[i++]->type.rows) {
                if (sources[i]->kind == FEED_GROUP)
                    values_attribute(space, input, slots[i], *sources[i], corner, value + lane);
            }
            memcpy(values + (3 * sample + vertex) * feed->size, value, feed->size * sizeof(float));
        }
    }
}

static Geometry *add_geometry(const ProbePipeline *builder, const Round *round)
{
    Geometry *geometry = pipeline_add_geometry(builder->pipeline, "samples", GEOMETRY_BUFFERS);
    geometry->vertex_count = 3 * round->samples.count;
    vec_push(builder->arena, &geometry->ranges,
             (Range){PRIMITIVE_TRIANGLES, 0, geometry->vertex_count});
    for (size_t i = 0; i < builder->probe.feeds.count; i++) {
        const ProbeFeed *feed = &builder->probe.feeds.items[i];
        float *values =
            arena_alloc(builder->arena, geometry->vertex_count, feed->size * sizeof(float));
        fill_array(builder, round, feed, values);
        vec_push(builder->arena, &geometry->arrays,
                 (VertexArray){feed->attribute, feed->size, values});
    }
    return geometry;
}

static Texture *texture_for(ProbePipeline *builder, const InputGroup *group, const Slot *sampler)
{
    const Texture model = values_texture(&builder->experiment->values, group, sampler);
    const char *key = arena_format(builder->arena, "%s %d %d %u %u", sampler->name, model.width,
                                   model.height, model.sampling.wrap[0], model.sampling.mag_filter);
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

static void upload_texture(const ProbePipeline *builder, Texture *texture,
                           const EvalTexture *seeded)
{
    const size_t count = texture_texel_count(seeded, texture->target == TARGET_CUBE);
    const Shape shape = {2, {count, 4}};
    Array *array = arena_new(builder->arena, Array);
    *array = (Array){ELEMENT_FLOAT32, shape,
                     arena_copy(builder->arena, seeded->texels, 4 * count * sizeof(float))};
    Port *port =
        pipeline_add_port(builder->pipeline, "texels", PORT_CONSTANT, ELEMENT_FLOAT32, shape);
    port->data = array;
    ptrdiff_t first = 0;
    for (int level = 0; level < texture->levels; level++) {
        const Rect region = texture_level_rect(texture, level);
        for (int layer = 0; layer < texture_level_layers(texture, level); layer++) {
            Transfer *upload = &add_command(builder, COMMAND_UPLOAD)->transfer;
            *upload = (Transfer){port,  texture, region,
                                 layer, level,   .layout = layout_packed(region.width, 4)};
            upload->layout.offset = 4 * first;
            for (size_t lane = 1; texture->format == FORMAT_DEPTH && lane < 4; lane++)
                upload->layout.lane[lane] = LANE_UNUSED;
            first += (ptrdiff_t)region.width * region.height;
        }
    }
}

static void set_uniform(const ProbePipeline *builder, const Slot *slot, Feed feed, Draw *draw)
{
    float *values = arena_alloc(builder->arena, 16, sizeof *values);
    values_uniform(&builder->experiment->values, builder->arena, slot, feed, values);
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
static Draw start_round(ProbePipeline *builder, size_t index)
{
    Experiment *experiment = builder->experiment;
    const Round *round = &experiment->rounds.items[index];
    values_load(&experiment->values, round->shared);
    Draw draw = {.geometry = add_geometry(builder, round),
                 .viewport = viewport_of(experiment, index),
                 .state = experiment->values.state};
    draw_reset_settings(&draw);
    if (draw.state.count > 0)
        vec_unshare(builder->arena, &draw.state);
    for (size_t i = 0; i < builder->subject->slots.count; i++) {
        const Slot *slot = builder->subject->slots.items[i];
        const Feed feed = experiment->space.feeds[builder->role][i];
        if (slot->kind == SLOT_UNIFORM)
            set_uniform(builder, slot, feed, &draw);
        if (slot->kind != SLOT_SAMPLER)
            continue;
        const InputGroup *group = &experiment->space.groups.items[feed.group];
        const Binding binding = {
            .unit = slot->symbol ? (unsigned)draw.bindings.count : slot->binding.index,
            .texture = texture_for(builder, group, slot),
            .sampler = slot->symbol ? slot->name : NULL,
        };
        upload_texture(builder, binding.texture, &experiment->values.textures[group->texture]);
        vec_push(builder->arena, &draw.bindings, binding);
    }
    return draw;
}

static void clear_depth(const ProbePipeline *builder, Texture *target, Rect region)
{
    Clear *clear = &add_command(builder, COMMAND_CLEAR)->clear;
    clear->texture = target;
    clear->region = region;
    clear->value[0] = UNTOUCHED_DEPTH;
}

static bool needs_depth(const ProbePipeline *builder)
{
    const Channels *channels = &builder->experiment->channels;
    for (size_t i = 0; i < channels->count; i++) {
        if (channels->items[i].kind == CHANNEL_DEPTH)
            return true;
    }
    return builder->subject->discards;
}

static void add_targets(const ProbePipeline *builder, const ProbeProgram *program,
                        const Rect extents[WINDOW_SHAPE_COUNT], ProbeTargets *targets)
{
    const Shape shape = {3, {builder->experiment->rounds.count, ROUND_SAMPLES, 4}};
    targets->program =
        pipeline_add_program(builder->pipeline, "probe", program->shaders[STAGE_VERTEX],
                             program->shaders[STAGE_FRAGMENT]);
    for (size_t i = 0; i <= DEPTH_TARGET; i++) {
        if (i == DEPTH_TARGET ? !needs_depth(builder) : i >= program->target_count)
            continue;
        /* A pipeline must have an output, even if nothing is compared. */
        if (i == 0 || i == DEPTH_TARGET || program->keys[i])
            targets->ports[i] =
                pipeline_add_port(builder->pipeline, "seen", PORT_OUTPUT, ELEMENT_FLOAT32, shape);
        for (WindowShape window = 0; window < WINDOW_SHAPE_COUNT; window++) {
            if (extents[window].width == 0)
                continue;
            targets->textures[window][i] =
                pipeline_add_texture(builder->pipeline, "target", TARGET_2D,
                                     i == DEPTH_TARGET ? FORMAT_DEPTH : FORMAT_RGBA32F,
                                     extents[window].width, extents[window].height);
            if (i == DEPTH_TARGET)
                clear_depth(builder, targets->textures[window][i], extents[window]);
        }
    }
}

static void add_programs(ProbePipeline *builder)
{
    Rect extents[WINDOW_SHAPE_COUNT] = {{0}};
    for (size_t i = 0; i < builder->experiment->rounds.count; i++) {
        const Rect viewport = viewport_of(builder->experiment, i);
        Rect *extent = &extents[shape_of(builder->experiment, viewport)];
        extent->width = larger(extent->width, viewport.x + viewport.width);
        extent->height = larger(extent->height, viewport.y + viewport.height);
    }
    const size_t count = builder->probe.programs.count;
    builder->targets = arena_alloc(builder->arena, count, sizeof *builder->targets);
    for (size_t i = 0; i < count; i++)
        add_targets(builder, &builder->probe.programs.items[i], extents, &builder->targets[i]);
}

/* A read makes the driver finish its work, so it waits unless a later round may draw there. */
static void read_square(ProbePipeline *builder, Port *port, Texture *target, Rect square,
                        size_t round)
{
    const bool is_reused = builder->experiment->space.reads_frag_coord;
    Commands *list = is_reused ? &builder->pipeline->commands : &builder->reads;
    Transfer *read = &pipeline_add_command(builder->pipeline, list, COMMAND_READ)->transfer;
    *read = (Transfer){
        .port = port, .texture = target, .region = square, .layout = layout_packed(ROUND_SIDE, 4)};
    read->layout.offset = (ptrdiff_t)round * ROUND_SAMPLES * 4;
    for (size_t lane = 1; target->format == FORMAT_DEPTH && lane < 4; lane++)
        read->layout.lane[lane] = LANE_UNUSED;
    if (is_reused && target->format == FORMAT_DEPTH)
        clear_depth(builder, target, square);
}

static void add_round(ProbePipeline *builder, size_t round)
{
    const Draw inputs = start_round(builder, round);
    for (size_t i = 0; i < builder->probe.programs.count; i++) {
        const ProbeTargets *targets = &builder->targets[i];
        Texture *const *textures =
            targets->textures[shape_of(builder->experiment, inputs.viewport)];
        Draw *draw = &add_command(builder, COMMAND_DRAW)->draw;
        *draw = inputs;
        draw->program = targets->program;
        memcpy((void *)draw->targets, (const void *)textures, sizeof draw->targets);
        draw->target_count = builder->probe.programs.items[i].target_count;
        draw->depth_target = textures[DEPTH_TARGET];
        draw->depth_test = draw->depth_target ? TEST_ALWAYS : TEST_OFF;
        for (size_t j = 0; j <= DEPTH_TARGET; j++) {
            if (targets->ports[j])
                read_square(builder, targets->ports[j], textures[j], inputs.viewport, round);
        }
    }
}

static const Port *port_of(const ProbePipeline *builder, const Channel *channel)
{
    if (channel->kind == CHANNEL_DISCARD && !builder->subject->discards)
        return NULL;
    if (channel->kind != CHANNEL_OUTPUT)
        return builder->targets[0].ports[DEPTH_TARGET];
    for (size_t i = 0; i < builder->probe.programs.count; i++) {
        for (size_t j = 0; j < MAX_TARGETS; j++) {
            if (string_equal(builder->probe.programs.items[i].keys[j], channel->key))
                return builder->targets[i].ports[j];
        }
    }
    return NULL;
}

bool observe(Experiment *experiment, Runners *runners, Role role, const Subject *subject,
             Observation *observation, Error *error)
{
    Arena *arena = experiment->arena;
    ProbePipeline builder = {.experiment = experiment,
                             .arena = arena,
                             .role = role,
                             .subject = subject,
                             .pipeline = pipeline_new(arena, "probe"),
                             .input = experiment_input(experiment),
                             .error = error};
    if (!probe_build(arena, subject, &builder.probe, error))
        return false;
    for (size_t i = 0; i < subject->slots.count; i++)
        map_put(arena, &builder.feeds, subject->slots.items[i]->name,
                &experiment->space.feeds[role][i]);
    add_programs(&builder);
    for (size_t round = 0; round < experiment->rounds.count; round++)
        add_round(&builder, round);
    for (size_t i = 0; i < builder.reads.count; i++)
        vec_push(arena, &builder.pipeline->commands, builder.reads.items[i]);
    RunResult result = {0};
    if (!pipeline_validate(builder.pipeline, error) ||
        !runners_run(runners, LEVEL_GL20, builder.pipeline, &(RunRequest){0}, arena, &result,
                     error))
        return false;
    const Channels *channels = &experiment->channels;
    observation->model = &experiment->models[role];
    observation->arrays = (const Array **)arena_alloc(arena, channels->count + 1, sizeof(Array *));
    for (size_t i = 0; i < channels->count; i++) {
        const Port *port = port_of(&builder, &channels->items[i]);
        observation->arrays[i] = port ? arrays_find(&result.outputs, port->name) : NULL;
    }
    return true;
}

double observed_value(const Observation *observation, size_t round, size_t sample, size_t channel)
{
    const Channel *about = &observation->model->channels->items[channel];
    const Array *array = observation->arrays[channel];
    if (!array)
        return about->kind == CHANNEL_DISCARD ? 0 : NAN;
    const float value =
        ((const float *)array->data)[4 * (round * ROUND_SAMPLES + sample) + about->lane];
    if (about->kind == CHANNEL_DISCARD)
        return fabsf(value - UNTOUCHED_DEPTH) < DEPTH_STEP / 2;
    const bool is_clamped = observation->model->outputs[channel].is_clamped && !isnan(value);
    return is_clamped ? fminf(fmaxf(value, 0), 1) : value;
}
