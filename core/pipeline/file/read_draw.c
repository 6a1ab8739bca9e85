/* A draw: its program, geometry and targets, and all that it feeds them. */
#include "core/pipeline/file/reader.h"

#include <math.h>

static bool read_targets(PipelineReader *reader, const YamlNode *node, Draw *draw)
{
    const YamlNode *targets = yaml_find(node, "to");
    const YamlNode *depth = yaml_find(node, "depth");
    if (yaml_count(targets) > MAX_TARGETS)
        return fail_at(reader->error, ERROR_LIMIT, targets->location,
                       "a draw has at most %d targets", MAX_TARGETS);
    for (; draw->target_count < yaml_count(targets); draw->target_count++) {
        Texture *target = read_texture_name(reader, yaml_item(targets, draw->target_count));
        if (!target)
            return false;
        draw->targets[draw->target_count] = target;
    }
    draw->depth_target = read_texture_name(reader, depth);
    if (depth && !draw->depth_target)
        return false;
    const Texture *first = draw->target_count > 0 ? draw->targets[0] : draw->depth_target;
    if (!first)
        return fail_at(reader->error, ERROR_INPUT, yaml_key_location(node),
                       "the draw has no target: name a texture with `to`");
    draw->viewport = texture_rect(first);
    draw->has_scissor = yaml_find(node, "scissor") != NULL;
    return read_rect(reader, yaml_find(node, "viewport"), &draw->viewport) &&
           read_rect(reader, yaml_find(node, "scissor"), &draw->scissor);
}

static bool read_binding(PipelineReader *reader, const YamlNode *node, Binding *binding)
{
    const YamlNode *texture = node;
    if (node->kind == YAML_MAP) {
        int unit = (int)binding->unit;
        if (!yaml_expect_map(node, YAML_KEYS("texture", "unit", "sampler", "env"), reader->error) ||
            !read_int(reader, yaml_find(node, "unit"), 0, MAX_UNITS - 1, &unit) ||
            !yaml_get_string(yaml_find(node, "sampler"), &binding->sampler, reader->error) ||
            !read_enum(reader, yaml_find(node, "env"), &texture_env_names, &binding->env))
            return false;
        binding->unit = (unsigned)unit;
        texture = yaml_require(node, "texture", reader->error);
    }
    binding->sampler = arena_string(reader->arena, binding->sampler);
    binding->texture = read_texture_name(reader, texture);
    return binding->texture != NULL;
}

/* A list, or a map whose keys are samplers. Either takes the units in order. */
static bool read_bindings(PipelineReader *reader, const YamlNode *node, Draw *draw)
{
    const bool by_sampler = node && node->kind == YAML_MAP;
    for (size_t i = 0; i < (by_sampler ? node->count : yaml_count(node)); i++) {
        const YamlNode *item = by_sampler ? &node->items[i] : yaml_item(node, i);
        Binding binding = {.unit = (unsigned)i, .sampler = by_sampler ? item->key : NULL};
        if (!read_binding(reader, item, &binding))
            return false;
        vec_push(reader->arena, &draw->bindings, binding);
    }
    return true;
}

typedef VEC(float) Floats;

static bool gather_floats(PipelineReader *reader, const YamlNode *node, Floats *floats)
{
    for (size_t i = 0; node->kind == YAML_LIST && i < node->count; i++) {
        if (!gather_floats(reader, &node->items[i], floats))
            return false;
    }
    if (node->kind == YAML_LIST)
        return true;
    double value = string_equal(node->text, "true");
    if (value == 0 && !string_equal(node->text, "false") && !read_double(reader, node, &value))
        return false;
    vec_push(reader->arena, floats, (float)value);
    return true;
}

/* Bare numbers are a float or a vector. Anything else names its type: {int: 3}. */
static bool read_uniform(PipelineReader *reader, const YamlNode *node, Uniform *uniform)
{
    const bool is_typed = node->kind == YAML_MAP;
    if (is_typed && (node->count != 1 || !uniform_type_parse(node->items->key, uniform)))
        return yaml_fail(node, reader->error,
                         "expected one GLSL type and its value, as in {int: 3}");
    Floats floats = {0};
    if (!gather_floats(reader, is_typed ? node->items : node, &floats))
        return false;
    if (!is_typed && (floats.count < 1 || floats.count > 4))
        return yaml_fail(node, reader->error,
                         "%zu numbers are no vector: name their type, as in {mat4: [...]}",
                         floats.count);
    if (!is_typed) {
        const bool is_bool = string_equal(node->text, "true") || string_equal(node->text, "false");
        *uniform = (Uniform){.type = is_bool ? UNIFORM_INT : UNIFORM_FLOAT,
                             .rows = (unsigned)floats.count,
                             .columns = 1};
    }
    const size_t size = (size_t)uniform->rows * uniform->columns;
    if (floats.count == 0 || size == 0 || floats.count % size != 0)
        return yaml_fail(node, reader->error, "%zu numbers do not make whole values of type %s",
                         floats.count, uniform_type_name(uniform));
    for (size_t i = 0; uniform->type == UNIFORM_INT && i < floats.count; i++) {
        if (floats.items[i] != truncf(floats.items[i]) || fabsf(floats.items[i]) > 0x1p31F)
            return yaml_fail(node, reader->error, "%g is no int", (double)floats.items[i]);
    }
    uniform->name = arena_string(reader->arena, node->key);
    uniform->count = floats.count / size;
    uniform->values = floats.items;
    return true;
}

static bool read_uniforms(PipelineReader *reader, const YamlNode *map, Draw *draw)
{
    if (!yaml_expect_map(map, NULL, reader->error))
        return false;
    for (size_t i = 0; map && i < map->count; i++) {
        Uniform uniform = {0};
        if (!read_uniform(reader, &map->items[i], &uniform))
            return false;
        vec_push(reader->arena, &draw->uniforms, uniform);
    }
    return true;
}

static bool read_bank(PipelineReader *reader, const YamlNode *node, Parameter parameter, Draw *draw)
{
    const YamlNode *map = yaml_find(node, parameter_key(parameter.stage, parameter.bank));
    if (!yaml_expect_map(map, NULL, reader->error)) {
        error_hint(reader->error, "give each vector its index, as in {0: [1, 2, 3, 4]}");
        return false;
    }
    for (size_t i = 0; map && i < map->count; i++) {
        const YamlNode *item = &map->items[i];
        const YamlNode key = {.location = yaml_key_location(item), .text = item->key};
        int index = 0;
        if (!read_int(reader, &key, 0, PIPELINE_MAX_PARAMETERS - 1, &index) ||
            !read_vector(reader, item, parameter.value))
            return false;
        parameter.index = (unsigned)index;
        vec_push(reader->arena, &draw->parameters, parameter);
    }
    return true;
}

static bool read_parameters(PipelineReader *reader, const YamlNode *node, Draw *draw)
{
    for (Stage stage = 0; stage < STAGE_COUNT; stage++) {
        if (!read_bank(reader, node, (Parameter){.stage = stage, .bank = PARAMETER_LOCAL}, draw) ||
            !read_bank(reader, node, (Parameter){.stage = stage, .bank = PARAMETER_ENV}, draw))
            return false;
    }
    return true;
}

static bool read_constants(PipelineReader *reader, const YamlNode *map, Draw *draw)
{
    if (!yaml_expect_map(map, NULL, reader->error))
        return false;
    for (size_t i = 0; map && i < map->count; i++) {
        AttributeValue value;
        if (!read_attribute_value(reader, &map->items[i], &value))
            return false;
        vec_push(reader->arena, &draw->constants, value);
    }
    return true;
}

static bool read_output_stage(PipelineReader *reader, const YamlNode *node, Draw *draw)
{
    const YamlNode *blend = yaml_find(node, "blend");
    if (blend && yaml_count(blend) != 2)
        return yaml_fail(blend, reader->error, "expected two factors: [source, destination]");
    draw->blend.enabled = blend != NULL;
    draw->depth_test = draw->depth_target ? TEST_LESS : TEST_OFF;
    return (!blend ||
            (read_enum(reader, &blend->items[0], &blend_factor_names, &draw->blend.source) &&
             read_enum(reader, &blend->items[1], &blend_factor_names, &draw->blend.destination))) &&
           read_mask(reader, yaml_find(node, "mask"), draw->color_mask) &&
           read_enum(reader, yaml_find(node, "depth_test"), &test_names, &draw->depth_test) &&
           yaml_get_bool(yaml_find(node, "depth_write"), &draw->depth_write, reader->error) &&
           read_enum(reader, yaml_find(node, "cull"), &cull_names, &draw->cull);
}

static bool read_fixed(PipelineReader *reader, const YamlNode *node, FixedFunction *fixed)
{
    const YamlNode *lights = yaml_find(node, "lights");
    for (size_t i = 0; i < yaml_count(lights); i++) {
        int light = 0;
        if (!read_int(reader, yaml_item(lights, i), 0, MAX_LIGHTS - 1, &light))
            return false;
        fixed->lights |= 1U << (unsigned)light;
    }
    fixed->lighting = fixed->lights != 0;
    Error *error = reader->error;
    return yaml_get_bool(yaml_find(node, "lighting"), &fixed->lighting, error) &&
           yaml_get_bool(yaml_find(node, "color_material"), &fixed->color_material, error) &&
           yaml_get_bool(yaml_find(node, "normalize"), &fixed->normalize, error) &&
           yaml_get_bool(yaml_find(node, "flat_shading"), &fixed->flat_shading, error) &&
           read_enum(reader, yaml_find(node, "alpha_test"), &test_names, &fixed->alpha_test) &&
           read_floats(reader, yaml_find(node, "alpha_reference"), 1, 1, &fixed->alpha_reference) >=
               0;
}

static Program *fixed_program(PipelineReader *reader, Location location)
{
    Program *program = map_get(&reader->implied, "fixed");
    if (!program) {
        program = pipeline_add_program(reader->pipeline, "fixed", NULL, NULL);
        program->location = location;
        map_put(reader->scratch, &reader->implied, "fixed", program);
    }
    return program;
}

/* The coordinates span the first texture, or with none, the viewport in texels. */
static Geometry *covering_quad(PipelineReader *reader, Location location, const Draw *draw)
{
    if (draw->bindings.count == 0)
        return implied_quad(reader, location, draw->viewport.width, draw->viewport.height);
    const Texture *first = draw->bindings.items[0].texture;
    if (first->target == TARGET_RECTANGLE)
        return implied_quad(reader, location, first->width, first->height);
    return implied_quad(reader, location, 1, 1);
}

static bool read_program_and_geometry(PipelineReader *reader, const YamlNode *node, Draw *draw)
{
    const Location location = reader_location(reader, node);
    const YamlNode *program = yaml_find(node, "program");
    const YamlNode *geometry = yaml_find(node, "geometry");
    draw->program = program ? read_reference(reader, program, &reader->programs, "programs")
                            : fixed_program(reader, location);
    if (!draw->program)
        return false;
    draw->geometry = geometry ? read_reference(reader, geometry, &reader->geometries, "geometry")
                              : covering_quad(reader, location, draw);
    return draw->geometry != NULL;
}

bool read_draw(PipelineReader *reader, const YamlNode *node, Draw *draw)
{
    static const char *const keys[] = {"program",    "geometry",
                                       "to",         "textures",
                                       "uniforms",   "local",
                                       "env",        "vertex_local",
                                       "vertex_env", "attributes",
                                       "state",      "viewport",
                                       "scissor",    "mask",
                                       "blend",      "depth",
                                       "depth_test", "depth_write",
                                       "cull",       "lighting",
                                       "lights",     "color_material",
                                       "normalize",  "flat_shading",
                                       "alpha_test", "alpha_reference",
                                       NULL};
    return yaml_expect_map(node, keys, reader->error) && read_targets(reader, node, draw) &&
           read_bindings(reader, yaml_find(node, "textures"), draw) &&
           read_program_and_geometry(reader, node, draw) &&
           read_uniforms(reader, yaml_find(node, "uniforms"), draw) &&
           read_parameters(reader, node, draw) &&
           read_constants(reader, yaml_find(node, "attributes"), draw) &&
           read_state(reader, yaml_find(node, "state"), &draw->state) &&
           read_output_stage(reader, node, draw) && read_fixed(reader, node, &draw->fixed);
}
