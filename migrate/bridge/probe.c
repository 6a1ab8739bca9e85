/* Builds the pipeline by which a pass is ported and verified. Its draw follows from the key alone,
 * so nothing of a capture can be built in that the key does not say. */
#include "capture/recording/assemble.h"
#include "core/base/random.h"
#include "core/level/gl_enums.h"
#include "core/pipeline/parameters.h"
#include "core/pipeline/raster.h"
#include "migrate/bridge/parts.h"
#include "migrate/shared/sampling.h"

#include <GL/gl.h>
#include <math.h>

/* Sizes are tried up to this. Nothing in a port depends on it. */
static const ValueRange size_range = {1, 4096, true};

/* The place of a value among a table's choices. The first of some tables stands for "off". */
static unsigned choice_of(unsigned value, const GlEnum *table, unsigned first, unsigned count)
{
    unsigned choice = first;
    while (choice < count && table[choice].value != value)
        choice++;
    return choice < count ? choice : 0;
}
#define CHOICE(value, table) choice_of(value, table, 0, COUNT_OF(table))
#define CHOICE_OR_OFF(value, table) choice_of(value, table, 1, COUNT_OF(table))

static void set_raster(const LegacyKey *key, Draw *draw)
{
    FixedFunction *fixed = &draw->fixed;
    const bool is_lines = key->shape == SHAPE_LINES, is_points = key->shape == SHAPE_POINTS;
    if (key->is_outline) {
        fixed->polygon_mode[FACE_FRONT] = fixed->polygon_mode[FACE_BACK] =
            is_lines ? RASTER_LINE : RASTER_POINT;
        draw->cull = CHOICE_OR_OFF(key->culled_face, gl_culls);
        draw->front_face = key->is_clockwise ? WINDING_CW : WINDING_CCW;
        float *offset = is_lines ? fixed->line_offset : fixed->point_offset;
        offset[0] = offset[1] = key->is_offset ? -1 : 0;
    }
    draw->line_width = is_lines && key->is_wide ? 3 : 1;
    fixed->line_smooth = is_lines && key->is_smooth;
    fixed->line_stipple_factor = is_lines && key->is_stippled ? 2 : 0;
    fixed->line_stipple_pattern = is_lines && key->is_stippled ? 0x3CFF : 0xFFFF;
    fixed->polygon_stipple = key->shape == SHAPE_POLYGONS && key->is_stippled;
    fixed->point_smooth = is_points && key->is_smooth;
    /* Only blending makes a pixel with next to no coverage look like one with none. */
    if (key->is_smooth && !key->logic_op && !legacy_is_float(key->targets[0]))
        draw->blend = (Blend){BLEND_SRC_ALPHA, BLEND_ONE_MINUS_SRC_ALPHA, BLEND_ONE,
                              BLEND_ONE_MINUS_SRC_ALPHA};
    fixed->point_sprite = key->sprite_origin != 0;
    fixed->sprite_origin = CHOICE(key->sprite_origin, gl_sprite_origins);
}

static void set_stages(const LegacyKey *key, FixedFunction *fixed)
{
    fixed->flat_shading = key->is_flat;
    fixed->lighting = key->is_lit;
    for (unsigned i = 0; i < MAX_LIGHTS; i++)
        fixed->lights |= key->lights[i] ? 1U << i : 0;
    fixed->two_sided = key->is_two_sided;
    fixed->local_viewer = key->has_local_viewer;
    fixed->separate_specular = key->has_separate_specular;
    fixed->color_material = key->color_material[0] != 0;
    fixed->color_material_face = CHOICE(key->color_material[0], gl_material_faces);
    fixed->color_material_mode = CHOICE(key->color_material[1], gl_material_modes);
    fixed->normalize = key->normals == GL_NORMALIZE;
    fixed->rescale_normal = key->normals == GL_RESCALE_NORMAL;
    fixed->back_colors = key->has_back_colors;
    fixed->color_sum = key->sums_colors;
    fixed->clip_planes = key->clip_planes;
    fixed->fog = CHOICE_OR_OFF(key->fog, gl_fogs);
    fixed->fog_source = key->has_fog_coordinate ? FOG_FROM_COORDINATE : FOG_FROM_DEPTH;
    fixed->alpha_test = CHOICE_OR_OFF(key->alpha_test, gl_tests);
    fixed->alpha_reference = key->alpha_test ? 0.4F : 0;
    fixed->logic_op = CHOICE_OR_OFF(key->logic_op, gl_logic_ops);
    for (size_t i = 0; i < 4 * MAX_TEXCOORDS; i++)
        fixed->texgen[i / 4][i % 4] = CHOICE_OR_OFF(key->texgen[i / 4][i % 4], gl_texgens);
}

/* The region follows the texture's size, and the array stays as it is. */
static Port *add_transfer(Pipeline *pipeline, CommandKind kind, Texture *texture, int level,
                          int layer)
{
    const FormatInfo *format = format_info(texture->format);
    const Rect region = texture_level_rect(texture, level);
    Port *port =
        pipeline_add_port(pipeline, texture->name, kind == COMMAND_READ ? PORT_OUTPUT : PORT_INPUT,
                          format->is_float ? ELEMENT_FLOAT32 : ELEMENT_UINT8,
                          (Shape){3, {(size_t)region.height, (size_t)region.width, 4}});
    Command *command = pipeline_add_command(pipeline, &pipeline->commands, kind);
    command->transfer = (Transfer){port,
                                   texture,
                                   region,
                                   .level = level,
                                   .layer = layer,
                                   .layout = layout_packed(region.width, 4),
                                   .normalized = !format->is_float,
                                   .is_padded = texture->size_formula != NULL};
    for (size_t i = 0; i < 4; i++)
        command->transfer.layout.lane[i] = format->stored[i] ? (ptrdiff_t)i : LANE_UNUSED;
    command_put(pipeline->arena, command, SITE(REGION),
                texture_level_whole(pipeline->arena, texture, level));
    return port;
}

/* A texel's value by its place, each part of which runs from 0 to 1. */
typedef double Pattern(const double place[3], size_t channel);

/* Waves that meet at the edges, and are nearly alike on all levels: GL leaves a look-up's weights
 * and its level of detail partly to the driver. */
static double waves(const double place[3], size_t channel)
{
    const double phase = (double)channel + sin(2 * M_PI * place[2]);
    return 0.55 + 0.2 * sin(2 * M_PI * place[0] + phase) +
           0.2 * cos(2 * M_PI * place[1] + 2 * phase);
}

/* Under a logic operation, any other old colour would magnify a rounding of the new one. */
static double checks(const double place[3], size_t channel)
{
    return waves((const double[]){3 * place[0], 5 * place[1], 0}, channel) > 0.55;
}

static bool fill_layer(Pipeline *pipeline, Texture *texture, int level, int layer, Pattern *pattern,
                       Error *error)
{
    Port *port = add_transfer(pipeline, COMMAND_UPLOAD, texture, level, layer);
    Array *texels = array_new(pipeline->arena, port->type, port->shape, error);
    const size_t width = port->shape.size[1], height = port->shape.size[0];
    for (size_t i = 0; texels && i < array_scalars(texels); i++) {
        const size_t column = i / 4 % width, row = i / 4 / width;
        const double place[] = {((double)column + 0.5) / (double)width,
                                ((double)row + 0.5) / (double)height,
                                (layer + 0.5) / texture_level_layers(texture, level)};
        const double value = pattern(place, i % 4 + texture->index);
        array_set(texels, i, port->type == ELEMENT_UINT8 ? rint(value * UINT8_MAX) : value);
    }
    port->data = texels;
    return texels != NULL;
}

static bool fill_texture(Pipeline *pipeline, Texture *texture, Pattern *pattern, Error *error)
{
    bool ok = true;
    for (int level = 0; level < texture->levels; level++) {
        for (int layer = 0; ok && layer < texture_level_layers(texture, level); layer++)
            ok = fill_layer(pipeline, texture, level, layer, pattern, error);
    }
    return ok;
}

static void free_size(BridgePass *pass, Texture *texture, unsigned number)
{
    Arena *arena = pass->probe->arena;
    const Formula *size = probe_parameter(pass, arena_format(arena, "%s_size", texture->name),
                                          texture_size(arena, texture), &size_range,
                                          arena_format(arena, "legacy_input_size(%u)", number));
    texture_put_size(texture, texture->target != TARGET_1D
                                  ? size
                                  : FORMULA(arena, LIST, formula_item(arena, size, 0),
                                            formula_number(arena, 1)));
}

/* Where the GPU samples as GL would, any such sampling stands for all. A bias needs two filters. */
static Sampling sampling_of(const LegacySampler *sampler)
{
    if (sampler->min_filter == 0)
        return (Sampling){.min_filter =
                              sampler->has_bias ? FILTER_NEAREST_MIPMAP_NEAREST : FILTER_NEAREST};
    return (Sampling){CHOICE(sampler->min_filter, gl_filters),
                      CHOICE(sampler->mag_filter, gl_filters),
                      {CHOICE(sampler->wrap[0], gl_wraps), CHOICE(sampler->wrap[1], gl_wraps),
                       CHOICE(sampler->wrap[2], gl_wraps)},
                      .border = {0.3F, 0.6F, 0.2F, 0.7F}};
}

/* A stack's sides are odd, so that the shader filters it. They differ from sampler to sampler, and
 * so do the lengths of the chains of rows, so that wiring.c can tell whose uniform holds them. */
static int side_of(const LegacySampler *sampler, unsigned number)
{
    enum { EVEN_SIDE = 16, ODD_SIDE = 12, LONGEST_CHAINS = 8 };
    return !sampler->is_stacked               ? (sampler->is_odd ? ODD_SIDE : EVEN_SIDE)
           : sampler->target == GL_TEXTURE_1D ? ODD_SIDE << number % LONGEST_CHAINS
                                              : ODD_SIDE + 1 + 2 * (int)number;
}

static Texture *add_sampled(BridgePass *pass, unsigned number)
{
    enum { SLICES = 7, FACES = 6 };
    Pipeline *pipeline = pass->probe;
    Arena *arena = pipeline->arena;
    const LegacySampler *sampler = &pass->key.samplers[number];
    const TextureTarget target = CHOICE(sampler->target, gl_targets);
    const int side = side_of(sampler, number);
    Texture *texture =
        pipeline_add_texture(pipeline, arena_format(arena, "sampler%u", number), target,
                             sampler->format - 1U, side, target == TARGET_1D ? 1 : side);
    texture->depth = target == TARGET_3D ? SLICES : target == TARGET_CUBE ? FACES : 1;
    texture->sampling = sampling_of(sampler);
    if (texture->sampling.min_filter > FILTER_LINEAR)
        texture->levels = legacy_chain_length(texture->width, texture->height);
    else if (!sampler->is_stacked)
        free_size(pass, texture, number);
    if (sampling_meets_border(texture))
        texture_put_border(texture,
                           probe_parameter(pass, arena_format(arena, "%s_border", texture->name),
                                           texture_border(arena, texture), NULL,
                                           arena_format(arena, "legacy_input_border(%u)", number)));
    return texture;
}

static Combiner combiner_of(const uint16_t items[COMBINER_ITEMS], CombinePart part)
{
    Combiner combiner = combiner_initial(part);
    combiner.function = CHOICE(items[0], gl_combine_functions);
    combiner.scale = items[COMBINER_SCALE];
    for (size_t i = 0; i < combiner_argument_count(&combiner); i++) {
        combiner.sources[i] = CHOICE(items[COMBINER_SOURCES + i], gl_combine_sources);
        combiner.operands[i] = CHOICE(items[COMBINER_OPERANDS + i], gl_combine_operands);
    }
    return combiner;
}

/* The model's bindings are in the key's order. GLSL's take the units that the others leave. */
static bool bind_textures(BridgePass *pass, Draw *draw, Error *error)
{
    const LegacyKey *key = &pass->key;
    const Draw *model = &pass->model->draw;
    uint64_t taken = 0;
    for (size_t i = 0; i < model->bindings.count; i++)
        taken |= model->bindings.items[i].sampler ? 0 : (uint64_t)1 << key->samplers[i].unit;
    for (unsigned i = 0; i < model->bindings.count; i++) {
        const LegacySampler *sampler = &key->samplers[i];
        const char *name = model->bindings.items[i].sampler;
        Binding binding = {name ? (unsigned)__builtin_ctzll(~taken) : sampler->unit,
                           add_sampled(pass, i), name,
                           CHOICE(sampler->environment, gl_texture_envs),
                           .lod_bias = sampler->has_bias ? 0.5F : 0};
        taken |= (uint64_t)1 << binding.unit;
        for (CombinePart part = 0; binding.env == ENV_COMBINE && part < PART_COUNT; part++)
            binding.combiners[part] = combiner_of(key->combiners[sampler->unit][part], part);
        vec_push(pass->probe->arena, &draw->bindings, binding);
        if (!fill_texture(pass->probe, binding.texture, waves, error))
            return false;
    }
    return true;
}

/* Stamps are placed by its size, and a logic operation may look its pixels up. */
static bool has_free_target(const LegacyKey *key)
{
    return legacy_is_stamp(key) || key->logic_op;
}

/* A target that the key lacks, before one that it has, is there but is not read. */
static void add_targets(BridgePass *pass, Draw *draw)
{
    Pipeline *pipeline = pass->probe;
    const uint16_t *formats = pass->key.targets;
    for (size_t i = 0; i < MAX_TARGETS; i++)
        draw->target_count = formats[i] ? i + 1 : draw->target_count;
    for (size_t i = 0; i < draw->target_count; i++) {
        const uint16_t format = formats[i] ? formats[i] : formats[draw->target_count - 1];
        draw->targets[i] =
            pipeline_add_texture(pipeline, arena_format(pipeline->arena, "target%zu", i), TARGET_2D,
                                 format - 1U, PROBE_SIDE, PROBE_SIDE);
        if (has_free_target(&pass->key) && i == 0)
            free_size(pass, draw->targets[0], SIZE_OF_TARGET);
        else if (has_free_target(&pass->key))
            texture_put_size(draw->targets[i], draw->targets[0]->size_formula);
    }
}

/* Bytes are held to the rule for pictures, as a capture's frames are. */
static void read_targets(BridgePass *pass, const Draw *draw)
{
    for (size_t i = 0; i < draw->target_count; i++) {
        Port *port = pass->key.targets[i]
                         ? add_transfer(pass->probe, COMMAND_READ, draw->targets[i], 0, 0)
                         : NULL;
        if (port && port->type == ELEMENT_UINT8) {
            port->is_image = true;
            port->tolerance = window_tolerance(port->type);
            port->tolerance.coverage = draw_coverage_allowance(draw);
        }
    }
}

/* Only a shader that writes depths is ported differently for a depth test. The run time keeps the
 * primitives under a logic operation apart, and here the stencil lets each pixel be written once.
 */
static void add_tests(BridgePass *pass, Draw *draw, bool tests_depths)
{
    const bool tests_stencil = pass->key.logic_op && !legacy_is_stamp(&pass->key);
    if (!tests_depths && !tests_stencil)
        return;
    draw->depth_target = pipeline_add_texture(pass->probe, "depths", TARGET_2D, FORMAT_DEPTH,
                                              PROBE_SIDE, PROBE_SIDE);
    draw->depth_target->size_formula = draw->targets[0]->size_formula;
    draw->depth_target->has_stencil = tests_stencil;
    draw->depth_test = tests_depths ? TEST_GREATER : TEST_OFF;
    for (Face face = 0; tests_stencil && face < FACE_COUNT; face++) {
        draw->stencil_test[face] = TEST_EQUAL;
        draw->stencil_ops[face][2] = CHOICE(GL_INCR, gl_stencil_ops);
    }
}

StepList bridge_steps(const Bridge *bridge, const StepOptions *options, const Pipeline *probe)
{
    const StepList steps = steps_for_port(bridge->level, options, probe);
    return pipeline_find_feature(probe, step_removes(STEP_LAYERS)).feature
               ? steps_with(steps, (StepList){{STEP_LAYERS}, .count = 1})
               : steps;
}

Pipeline *bridge_probe(const Bridge *bridge, BridgePass *pass, Error *error)
{
    enum { PIXELS_SIDE = 16 };
    const LegacyKey *key = &pass->key;
    Pipeline *pipeline = pass->probe = pipeline_new(bridge->arena, "pass");
    const BridgeSource *vertex = source_of_key(bridge, key, LEGACY_VERTEX);
    const BridgeSource *fragment =
        key->is_locator ? NULL : source_of_key(bridge, key, LEGACY_FRAGMENT);
    Draw draw = {.program = pipeline_add_program(
                     pipeline, vertex || fragment ? pass->model->draw.program->name : "fixed",
                     vertex ? vertex->shader : NULL, fragment ? fragment->shader : NULL),
                 .viewport = {0, 0, PROBE_SIDE, PROBE_SIDE}};
    draw_reset_settings(&draw);
    set_raster(key, &draw);
    set_stages(key, &draw.fixed);
    add_targets(pass, &draw);
    if (key->shape == SHAPE_PIXELS)
        draw.pixels = pipeline_add_texture(pipeline, "pixels", TARGET_2D, key->pixel_format - 1U,
                                           PIXELS_SIDE, PIXELS_SIDE);
    if ((!key->is_locator && !bind_textures(pass, &draw, error)) ||
        (draw.pixels && !fill_texture(pipeline, draw.pixels, waves, error)))
        return NULL;
    for (size_t i = 0; key->logic_op && i < draw.target_count; i++) {
        if (!fill_texture(pipeline, draw.targets[i], checks, error))
            return NULL;
    }
    add_tests(pass, &draw,
              fragment && fragment->writes_depth && pass->model->draw.depth_test != TEST_OFF);
    probe_add_geometry(bridge, pass, &draw);
    Command *command = pipeline_add_command(pipeline, &pipeline->commands, COMMAND_DRAW);
    command->draw = draw;
    command->name = pass->model->name;
    command->location = pass->model->location;
    pass->draw = &command->draw;
    if (!probe_free_values(bridge, pass, command, error))
        return NULL;
    read_targets(pass, pass->draw);
    if (!pipeline_validate(pipeline, error))
        return NULL;
    return key->is_locator ? probe_locate(pipeline, error) : pipeline;
}
