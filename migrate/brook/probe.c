#include "migrate/brook/probe.h"

#include "core/base/random.h"
#include "migrate/shared/rewrite.h"

enum { TEXELS = PROBE_EDGE * PROBE_EDGE };

/* The domains of one round. An x past the edge goes on in the next rows. */
typedef struct ProbeLayout {
    Rect input;
    Rect gather;
    Rect output;
    Rect reduced;     /* a reduction's input */
    BrookSize blocks; /* and how many blocks that has */
} ProbeLayout;

/* Whole streams; domains that are resized both ways; and folded streams. */
static const ProbeLayout layouts[] = {
    {{0, 0, 12, 10}, {0, 0, 16, 16}, {0, 0, 12, 10}, {0, 0, 14, 16}, {2, 16}},
    {{5, 1, 4, 12}, {2, 4, 9, 7}, {3, 2, 12, 6}, {1, 2, 15, 12}, {15, 4}},
    {{21, 0, 96, 1}, {7, 0, 50, 1}, {16, 0, 96, 1}, {21, 0, 190, 1}, {1, 1}},
};

/* A kernel shows some faults only on some numbers: a lost clamp needs those past its bounds. */
typedef enum ProbeData {
    SMALL_WHOLES,
    FRACTIONS,
    SIGNED_FRACTIONS,
    NEAR_WRITTEN_NUMBERS,
    LARGE_WHOLES,
    ALL_SIZES,
    PROBE_DATA_COUNT,
} ProbeData;

typedef struct Prober {
    Arena *arena;
    KernelProbe *probe;
    Random random;
    VEC(double) numbers; /* that the file's kernels have written in them */
    Geometry *square;
    size_t round;
    bool is_tame;
    Rect *domains; /* by parameter */
} Prober;

static double near_written_number(Prober *prober)
{
    static const double factors[] = {1, 1, 1, -1, 0.5, 2, -2, 1.001, 0.999};
    Random *random = &prober->random;
    if (prober->numbers.count == 0)
        return 0;
    const double number = prober->numbers.items[random_below(random, prober->numbers.count)];
    return fmax(fmin(number * factors[random_below(random, COUNT_OF(factors))], 1e30), -1e30);
}

/* In turn: zeros and ones, powers of two, and numbers that shrink when they are multiplied. */
static double tame_number(Prober *prober)
{
    Random *random = &prober->random;
    const size_t kind = prober->round / 2 % 3;
    return kind == 0   ? (double)random_below(random, 2)
           : kind == 1 ? exp2((double)random_below(random, 4))
                       : random_between(random, 0, 0.0625);
}

static double any_number(Prober *prober)
{
    Random *random = &prober->random;
    if (prober->is_tame)
        return tame_number(prober);
    switch ((ProbeData)(prober->round / 2 % PROBE_DATA_COUNT)) {
    case SMALL_WHOLES:
        return (double)random_below(random, 8);
    case FRACTIONS:
        return random_between(random, 0, 1);
    case SIGNED_FRACTIONS:
        return random_between(random, -4, 4);
    case NEAR_WRITTEN_NUMBERS:
        return near_written_number(prober);
    case LARGE_WHOLES:
        return floor(random_between(random, -300, 300));
    case ALL_SIZES:
    case PROBE_DATA_COUNT:
        break;
    }
    return exp2(random_between(random, -6, 14)) * (random_below(random, 3) > 0 ? 1 : -1);
}

static bool is_byte(KernelBase base)
{
    return base == KERNEL_CHAR || base == KERNEL_UCHAR || base == KERNEL_FIXED;
}

/* A byte's is the byte itself. */
static float stored_number(Prober *prober, KernelBase base)
{
    const double number = any_number(prober);
    if (is_byte(base))
        return prober->round < 2 ? (float)number : (float)random_below(&prober->random, 256);
    if (base == KERNEL_FLOAT)
        return fabs(number) < 1e-30 ? 0 : (float)number;
    const double whole = trunc(fmod(prober->round / 2 == FRACTIONS ? 20 * number : number, 0x1p23));
    return (float)(base == KERNEL_UINT ? fabs(whole) : whole);
}

static Interval meaning_of(float stored, KernelBase base)
{
    if (base != KERNEL_FIXED)
        return interval_point(base == KERNEL_CHAR && stored > 127 ? stored - 256 : stored);
    const double value = stored / 255.0;
    return interval_widen(interval_point(value), value < 1 ? value * highp_accuracy.unit : 0);
}

static Port *add_transfer(Prober *prober, ProbeTexture *texture, CommandKind kind)
{
    Pipeline *pipeline = prober->probe->pipeline;
    const KernelType type = texture->part.type;
    Port *port = pipeline_add_port(
        pipeline, arena_format(prober->arena, "%s_%zu", texture->texture->name, prober->round),
        kind == COMMAND_READ ? PORT_OUTPUT : PORT_CONSTANT,
        is_byte(type.base) ? ELEMENT_UINT8 : ELEMENT_FLOAT32, (Shape){2, {TEXELS, type.lanes}});
    texture->ports[prober->round] = port->name;
    pipeline_add_command(pipeline, &pipeline->commands, kind)->transfer =
        (Transfer){port, texture->texture, texture_rect(texture->texture),
                   .layout = layout_packed(PROBE_EDGE, (int)type.lanes)};
    return port;
}

/* The texels outside the domain hold numbers too, so that a look-up there shows. */
static bool add_upload(Prober *prober, ProbeTexture *texture, Interval *elements, Error *error)
{
    const KernelType type = texture->part.type;
    Port *port = add_transfer(prober, texture, COMMAND_UPLOAD);
    Array *array = array_new(prober->arena, port->type, port->shape, error);
    if (!array)
        return false;
    for (size_t i = 0; i < array_scalars(array); i++)
        array_set(array, i, stored_number(prober, type.base));
    port->data = array;
    const Rect domain = prober->domains[texture->parameter];
    const size_t stride =
        kernel_type_scalars(prober->probe->kernel->variables.items[texture->parameter]->type);
    const size_t width = (size_t)domain.width;
    for (size_t i = 0; i < width * (size_t)domain.height * type.lanes; i++) {
        const size_t element = i / type.lanes;
        const size_t texel = probe_texel(domain, element % width, element / width);
        elements[element * stride + texture->part.first + i % type.lanes] =
            meaning_of((float)array_get(array, texel * type.lanes + i % type.lanes), type.base);
    }
    return true;
}

/* Constants are often sizes and counts, so in every other round they are above 0. */
static void choose_constant(Prober *prober, KernelType type, Interval *scalars)
{
    const KernelParts parts = kernel_type_parts(prober->arena, type);
    for (size_t i = 0; i < parts.count; i++) {
        const KernelBase base = parts.items[i].type.base;
        for (size_t lane = 0; lane < parts.items[i].type.lanes; lane++) {
            float number = stored_number(prober, base);
            if (prober->round % 2 == 0 && !is_byte(base))
                number = number == 0 ? 8 : fabsf(number);
            scalars[parts.items[i].first + lane] =
                interval_point((float)interval_middle(meaning_of(number, base)));
        }
    }
}

static BrookSize size_of(Rect domain)
{
    return (BrookSize){domain.width, domain.height};
}

static Rect viewport_of(Rect domain)
{
    return domain.x + domain.width <= PROBE_EDGE
               ? domain
               : (Rect){0, domain.x / PROBE_EDGE, PROBE_EDGE, domain.width / PROBE_EDGE};
}

static void feed_values(const Prober *prober, const KernelUniform *uniform, float values[4])
{
    const ProbeRound *round = &prober->probe->rounds[prober->round];
    const Rect domain = prober->domains[uniform->parameter];
    const Rect viewport = viewport_of(round->output);
    const bool is_folded = viewport.width != round->output.width;
    const int fixed[][4] = {
        [FEED_PLACE] = {domain.x, domain.y, PROBE_EDGE, PROBE_EDGE},
        [FEED_EXTENT] = {domain.width, domain.height},
        [FEED_PLACEMENT] = {0, 0, is_folded ? PROBE_EDGE : 0, !is_folded},
        [FEED_VIEWPORT_SIZE] = {viewport.width, viewport.height},
    };
    for (size_t i = 0; i < 4; i++)
        values[i] = (float)fixed[uniform->feed][i];
    if (uniform->feed == FEED_RESIZE)
        brook_resize_values(size_of(domain), size_of(round->output), values);
    if (uniform->feed == FEED_GROUPING)
        brook_grouping_values(&round->grouping, values);
    if (uniform->feed == FEED_CONSTANT) {
        const KernelType type = prober->probe->kernel->variables.items[uniform->parameter]->type;
        const size_t first = kernel_type_parts(prober->arena, type).items[uniform->part].first;
        for (size_t i = 0; i < uniform->lanes; i++)
            values[i] = (float)round->arguments[uniform->parameter].scalars[first + i].low;
    }
}

static Texture *texture_of(const KernelProbe *probe, const KernelUniform *sampler)
{
    const ProbeTexture *texture = probe->textures.items;
    while (texture->parameter != sampler->parameter)
        texture++;
    return texture[sampler->part].texture;
}

static void add_draw(Prober *prober, ProbeTexture *output)
{
    Pipeline *pipeline = prober->probe->pipeline;
    Command *command = pipeline_add_command(pipeline, &pipeline->commands, COMMAND_DRAW);
    command->location = prober->probe->kernel->location;
    Draw *draw = &command->draw;
    draw->program = output->program;
    draw->geometry = prober->square;
    draw->targets[draw->target_count++] = output->texture;
    draw->viewport = viewport_of(prober->probe->rounds[prober->round].output);
    for (size_t i = 0; i < output->shader.uniforms.count; i++) {
        const KernelUniform *uniform = &output->shader.uniforms.items[i];
        float values[4];
        if (uniform->feed == FEED_SAMPLER) {
            const Binding binding = {(unsigned)draw->bindings.count,
                                     texture_of(prober->probe, uniform), .sampler = uniform->name};
            vec_push(prober->arena, &draw->bindings, binding);
        } else {
            feed_values(prober, uniform, values);
            draw_set_floats(prober->arena, draw, uniform->name, uniform->lanes, 1, values);
        }
    }
    add_transfer(prober, output, COMMAND_READ);
}

static void lay_out(Prober *prober)
{
    const Kernel *kernel = prober->probe->kernel;
    const ProbeLayout *layout = &layouts[prober->round % COUNT_OF(layouts)];
    ProbeRound *round = &prober->probe->rounds[prober->round];
    round->output = layout->output;
    if (kernel->is_reduction) {
        round->grouping = brook_next_grouping(size_of(layout->reduced), layout->blocks);
        round->output.x = layout->output.height > 1 ? layout->reduced.x : layout->output.x;
        round->output.width = (int)round->grouping.size.width;
        round->output.height = (int)round->grouping.size.height;
    }
    for (size_t i = 0; i < kernel->parameter_count; i++) {
        const KernelRole role = kernel->variables.items[i]->role;
        prober->domains[i] = role == ROLE_CONSTANT   ? (Rect){0, 0, 1, 1}
                             : role == ROLE_GATHER   ? layout->gather
                             : role_is_written(role) ? round->output
                             : kernel->is_reduction  ? layout->reduced
                                                     : layout->input;
    }
}

static bool add_round(Prober *prober, Error *error)
{
    KernelProbe *probe = prober->probe;
    const Kernel *kernel = probe->kernel;
    KernelData *arguments = arena_alloc(prober->arena, kernel->parameter_count, sizeof *arguments);
    probe->rounds[prober->round].arguments = arguments;
    lay_out(prober);
    for (size_t i = 0, texture = 0; i < kernel->parameter_count; i++) {
        const KernelVariable *parameter = kernel->variables.items[i];
        const size_t width = (size_t)prober->domains[i].width;
        const size_t height = (size_t)prober->domains[i].height;
        Interval *scalars = arena_alloc(
            prober->arena, width * height * kernel_type_scalars(parameter->type), sizeof *scalars);
        arguments[i] = (KernelData){width, height, scalars};
        if (parameter->role == ROLE_CONSTANT)
            choose_constant(prober, parameter->type, scalars);
        for (; texture < probe->textures.count && probe->textures.items[texture].parameter == i;
             texture++) {
            if (role_is_read(parameter->role) &&
                !add_upload(prober, &probe->textures.items[texture], scalars, error))
                return false;
        }
    }
    for (size_t i = 0; i < probe->textures.count; i++) {
        if (probe->textures.items[i].program)
            add_draw(prober, &probe->textures.items[i]);
    }
    return true;
}

/* A name that any part of a pipeline may have. */
static const char *part_name(Arena *arena, const char *stem, const char *name, const char *path)
{
    char *joined =
        arena_format(arena, "%.60s%s%.60s%.60s", stem, *stem && *name ? "_" : "", name, path);
    for (char *dot = joined; (dot = strchr(dot, '.'));)
        *dot = '_';
    return joined;
}

static bool add_program(KernelProbe *probe, ProbeTexture *output, bool is_only, Error *error)
{
    Arena *arena = probe->pipeline->arena;
    const Kernel *kernel = probe->kernel;
    const char *name = part_name(arena, kernel->name,
                                 is_only ? "" : kernel->variables.items[output->parameter]->name,
                                 output->part.path);
    const KernelForm form = {.is_pooled = true, .output = output->parameter, .part = output->index};
    if (!kernel_lower(arena, kernel, form, arena_format(arena, "%s.frag", name), &output->shader,
                      error))
        return false;
    size_t samplers = 0;
    for (size_t i = 0; i < output->shader.uniforms.count; i++)
        samplers += output->shader.uniforms.items[i].feed == FEED_SAMPLER;
    if (samplers > MAX_UNITS || output->shader.uniforms.count + MAX_UNITS > BROOK_MAX_UNIFORMS)
        return refuse(error, kernel->location, "Divide the work among several kernels.",
                      "'%s' reads more than %d textures, or has more than %u uniforms",
                      kernel->name, MAX_UNITS, BROOK_MAX_UNIFORMS - MAX_UNITS);
    output->program =
        pipeline_add_program(probe->pipeline, name, output->shader.vertex, output->shader.fragment);
    output->program->location = kernel->location;
    return true;
}

static bool add_textures(KernelProbe *probe, const KernelVariable *parameter, bool is_only,
                         Error *error)
{
    Arena *arena = probe->pipeline->arena;
    const KernelParts parts = kernel_type_parts(arena, parameter->type);
    if (parts.count > BROOK_MAX_PARTS)
        return fail_at(error, ERROR_LIMIT, parameter->location,
                       "an element has more than %u fields", BROOK_MAX_PARTS);
    for (size_t i = 0; parameter->role != ROLE_CONSTANT && i < parts.count; i++) {
        const KernelBase base = parts.items[i].type.base;
        ProbeTexture texture = {parameter->index, i, .part = parts.items[i]};
        texture.texture = pipeline_add_texture(
            probe->pipeline, part_name(arena, "", parameter->name, texture.part.path), TARGET_2D,
            is_byte(base) ? FORMAT_RGBA8 : FORMAT_RGBA32F, PROBE_EDGE, PROBE_EDGE);
        texture.texture->location = parameter->location;
        if (base == KERNEL_INT || base == KERNEL_UINT)
            vec_push(arena, &probe->options.packing,
                     ((PackChoice){texture.texture->name,
                                   base == KERNEL_INT ? ENCODING_INT32 : ENCODING_UINT32, 1}));
        if (role_is_written(parameter->role) && !add_program(probe, &texture, is_only, error))
            return false;
        vec_push(arena, &probe->textures, texture);
    }
    return true;
}

static Geometry *add_square(Pipeline *pipeline)
{
    static const float corners[] = {0, 0, 1, 0, 0, 1, 1, 1};
    Geometry *square = pipeline_add_geometry(pipeline, "square", GEOMETRY_BUFFERS);
    square->vertex_count = 4;
    vec_push(pipeline->arena, &square->arrays,
             (VertexArray){{.kind = ATTRIBUTE_NAMED, .name = KERNEL_CORNER_ATTRIBUTE}, 2, corners});
    vec_push(pipeline->arena, &square->ranges, (Range){PRIMITIVE_TRIANGLE_STRIP, 0, 4});
    return square;
}

static void collect_numbers(Prober *prober, const Kernel *kernel, Map *seen)
{
    if (map_get(seen, kernel->name))
        return;
    map_put(prober->arena, seen, kernel->name, prober);
    for (size_t i = 0; i < kernel->numbers.count; i++)
        vec_push(prober->arena, &prober->numbers, kernel->numbers.items[i]);
    for (size_t i = 0; i < kernel->calls.count; i++)
        collect_numbers(prober, kernel->calls.items[i]->callee, seen);
}

bool kernel_probe(const KernelFile *file, const Kernel *kernel, unsigned loop_limit, bool is_tame,
                  KernelProbe *probe, Error *error)
{
    Arena *arena = file->arena;
    *probe =
        (KernelProbe){file, kernel, pipeline_new(arena, part_name(arena, kernel->name, "", "")),
                      .options.loop_limit = loop_limit};
    size_t outputs = 0;
    for (size_t i = 0; i < kernel->parameter_count; i++)
        outputs += role_is_written(kernel->variables.items[i]->role);
    for (size_t i = 0; i < kernel->parameter_count; i++) {
        if (!add_textures(probe, kernel->variables.items[i], outputs == 1, error))
            return false;
    }
    Prober prober = {arena,
                     probe,
                     .random = {1},
                     .square = add_square(probe->pipeline),
                     .domains = arena_alloc(arena, kernel->parameter_count, sizeof(Rect)),
                     .is_tame = is_tame};
    collect_numbers(&prober, kernel, &(Map){0});
    for (; prober.round < PROBE_ROUNDS; prober.round++) {
        if (!add_round(&prober, error))
            return false;
        if (prober.round == 0)
            probe->last_origin = probe->pipeline->last_origin;
    }
    return pipeline_validate(probe->pipeline, error);
}

StepList probe_steps(Level level)
{
    return level_has(level, FEATURE(ESSL)) ? steps_for_level(level) : steps_for_step(STEP_PACK);
}
