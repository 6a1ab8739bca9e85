/* A draw: its program, geometry and targets, and all that it feeds them. */
#include "core/pipeline/file/reader.h"

#include <limits.h>
#include <math.h>

static bool read_targets(PipelineReader *reader, const YamlNode *node, Command *command)
{
    Draw *draw = &command->draw;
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
    draw->pixels = read_texture_name(reader, yaml_find(node, "pixels"));
    if (yaml_find(node, "pixels") && !draw->pixels)
        return false;
    const Texture *first = draw->target_count > 0 ? draw->targets[0] : draw->depth_target;
    if (!first)
        return fail_at(reader->error, ERROR_INPUT, yaml_key_location(node),
                       "the draw has no target: name a texture with `to`");
    draw_put(reader->arena, draw, SITE(VIEWPORT), texture_whole(reader->arena, first));
    return read_site(reader, yaml_find(node, "viewport"), command, SITE(VIEWPORT), 4) &&
           read_site(reader, yaml_find(node, "scissor"), command, SITE(SCISSOR), 4);
}

static bool read_binding(PipelineReader *reader, const YamlNode *node, Binding *binding)
{
    const YamlNode *texture = node;
    if (node->kind == YAML_MAP) {
        int unit = (int)binding->unit;
        if (!yaml_expect_map(
                node, YAML_KEYS("texture", "unit", "sampler", "env", "rgb", "alpha", "lod_bias"),
                reader->error) ||
            !read_int(reader, yaml_find(node, "unit"), 0, MAX_UNITS - 1, &unit) ||
            !yaml_get_string(yaml_find(node, "sampler"), &binding->sampler, reader->error) ||
            !read_enum(reader, yaml_find(node, "env"), &texture_env_names, &binding->env) ||
            !read_combiners(reader, node, binding))
            return false;
        binding->unit = (unsigned)unit;
        texture = yaml_require(node, "texture", reader->error);
    }
    binding->sampler = arena_string(reader->arena, binding->sampler);
    binding->texture = read_texture_name(reader, texture);
    return binding->texture != NULL;
}

/* A list, or a map whose keys are samplers. Either takes the units in order. */
static bool read_bindings(PipelineReader *reader, const YamlNode *node, Command *command)
{
    Draw *draw = &command->draw;
    const bool by_sampler = node && node->kind == YAML_MAP;
    for (size_t i = 0; i < (by_sampler ? node->count : yaml_count(node)); i++) {
        const YamlNode *item = by_sampler ? &node->items[i] : yaml_item(node, i);
        Binding binding = {.unit = (unsigned)i, .sampler = by_sampler ? item->key : NULL};
        if (!read_binding(reader, item, &binding))
            return false;
        vec_push(reader->arena, &draw->bindings, binding);
        if (!read_site(reader, yaml_find(item, "lod_bias"), command,
                       SITE(LOD_BIAS, .index = binding.unit), 1))
            return false;
    }
    return true;
}

static bool check_int_uniform(PipelineReader *reader, const YamlNode *node, const Formula *numbers)
{
    for (size_t i = 0; i < numbers->size; i++) {
        const float number = (float)numbers->value[i];
        if (number != truncf(number) || fabsf(number) > 0x1p31F)
            return yaml_fail(node, reader->error, "%g is no int", (double)number);
    }
    return !formula_varies(numbers) ||
           check_whole_formula(reader, node, numbers, -INT_MAX, INT_MAX);
}

/* Bare numbers are a float or a vector. Anything else names its type: {int: 3}. */
static bool read_uniform(PipelineReader *reader, const YamlNode *node, Draw *draw)
{
    Uniform uniform = {0};
    const bool is_typed = node->kind == YAML_MAP;
    if (is_typed && (node->count != 1 || !uniform_type_parse(node->items->key, &uniform)))
        return yaml_fail(node, reader->error,
                         "expected one GLSL type and its value, as in {int: 3}");
    const Formula *numbers =
        read_numbers_by(reader, is_typed ? node->items : node, NUMBERS_OR_FLAGS);
    if (!numbers)
        return false;
    if (!is_typed && (numbers->size < 1 || numbers->size > 4))
        return yaml_fail(node, reader->error,
                         "%zu numbers are no vector: name their type, as in {mat4: [...]}",
                         numbers->size);
    if (!is_typed) {
        const bool is_bool = string_equal(node->text, "true") || string_equal(node->text, "false");
        uniform = (Uniform){.type = is_bool ? UNIFORM_INT : UNIFORM_FLOAT,
                            .rows = (unsigned)numbers->size,
                            .columns = 1};
    }
    const size_t size = (size_t)uniform.rows * uniform.columns;
    if (numbers->size == 0 || size == 0 || numbers->size % size != 0)
        return yaml_fail(node, reader->error, "%zu numbers do not make whole values of type %s",
                         numbers->size, uniform_type_name(&uniform));
    if (uniform.type == UNIFORM_INT && !check_int_uniform(reader, node, numbers))
        return false;
    uniform.name = arena_string(reader->arena, node->key);
    uniform.count = numbers->size / size;
    vec_push(reader->arena, &draw->uniforms, uniform);
    draw_put(reader->arena, draw, SITE(UNIFORM, .name = uniform.name), numbers);
    return true;
}

static bool read_uniforms(PipelineReader *reader, const YamlNode *map, Draw *draw)
{
    if (!yaml_expect_map(map, NULL, reader->error))
        return false;
    for (size_t i = 0; map && i < map->count; i++) {
        if (!read_uniform(reader, &map->items[i], draw))
            return false;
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
        const Formula *vector = read_int(reader, &key, 0, PIPELINE_MAX_PARAMETERS - 1, &index)
                                    ? read_vector(reader, item)
                                    : NULL;
        if (!vector)
            return false;
        parameter.index = (unsigned)index;
        vec_push(reader->arena, &draw->parameters, parameter);
        draw_put(reader->arena, draw, program_parameter_site(&parameter), vector);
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
        AttributeValue value = {0};
        const Formula *numbers = read_attribute(reader, &map->items[i], &value.attribute)
                                     ? read_numbers(reader, &map->items[i], 1, 4)
                                     : NULL;
        if (!numbers)
            return false;
        value.size = (unsigned)numbers->size;
        vec_push(reader->arena, &draw->constants, value);
        draw_put(reader->arena, draw, attribute_site(value.attribute),
                 fill_vector(reader->arena, numbers));
    }
    return true;
}

/* How many items the node gives: all of them, or one half for both. 0 is an error. */
static size_t count_items(PipelineReader *reader, const YamlNode *node, const DrawSetting *setting)
{
    const size_t half = setting_half_count(setting), all = setting_item_count(setting);
    const size_t count = yaml_count(node) == all ? all : half;
    if (count == 1 || yaml_count(node) == count)
        return count;
    error_set_at(reader->error, ERROR_INPUT, node->location, "expected a list of %zu %ss", count,
                 setting->words ? setting->words->what : "whole number");
    return 0;
}

static bool read_choices(PipelineReader *reader, const YamlNode *node, const DrawSetting *setting,
                         Draw *draw)
{
    const size_t count = count_items(reader, node, setting);
    SettingValue value = {{0}};
    for (size_t i = 0; i < count; i++) {
        unsigned choice = 0;
        if (!read_enum(reader, count > 1 ? yaml_item(node, i) : node, setting->words, &choice))
            return false;
        value.items[i] = (float)choice;
    }
    setting_put(setting, draw,
                count < setting_item_count(setting) ? setting_doubled(setting, value) : value);
    return count > 0;
}

static bool read_integers(PipelineReader *reader, const YamlNode *node, const DrawSetting *setting,
                          Draw *draw)
{
    const size_t all = setting_item_count(setting);
    const Formula *numbers = read_whole_numbers(reader, node, setting_half_count(setting), all);
    if (!numbers || !check_whole_formula(reader, node, numbers, 0, (int)setting->largest))
        return false;
    draw_put(reader->arena, draw, setting_site(setting),
             numbers->size < all ? FORMULA(reader->arena, LIST, numbers, numbers) : numbers);
    return true;
}

static bool read_set(PipelineReader *reader, const YamlNode *node, unsigned members, unsigned *set)
{
    for (size_t i = 0; i < yaml_count(node); i++) {
        int member = 0;
        if (!read_int(reader, yaml_item(node, i), 0, (int)members - 1, &member))
            return false;
        *set |= 1U << (unsigned)member;
    }
    return true;
}

static bool read_setting(PipelineReader *reader, const YamlNode *node, const DrawSetting *setting,
                         Command *command)
{
    Draw *draw = &command->draw;
    void *field = (char *)draw + setting->offset;
    switch (setting->type) {
    case SETTING_FLAG:
        return yaml_get_bool(node, field, reader->error);
    case SETTING_CHANNELS:
        return read_mask(reader, node, field);
    case SETTING_CHOICES:
        return read_choices(reader, node, setting, draw);
    case SETTING_INTEGERS:
    case SETTING_BITS:
        return read_integers(reader, node, setting, draw);
    case SETTING_NUMBERS:
        return read_site(reader, node, command, setting_site(setting), setting_item_count(setting));
    case SETTING_SET:
        return read_set(reader, node, setting->members, field);
    }
    return false;
}

/* The omitted ones come last, since their values can depend on the others. */
static bool read_settings(PipelineReader *reader, const YamlNode *map, Command *command)
{
    Draw *draw = &command->draw;
    FOR_EACH_SETTING (setting) {
        const YamlNode *node = yaml_find(map, setting->key);
        if (node && !read_setting(reader, node, setting, command))
            return false;
    }
    FOR_EACH_SETTING (setting) {
        if (!yaml_find(map, setting->key))
            setting_put(setting, draw, setting_if_omitted(setting, draw));
    }
    return true;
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

/* The coordinates span the first texture, or with none, the viewport in texels. Vertices are fixed,
 * so a span that varies goes into the texture matrix. */
static Geometry *covering_quad(PipelineReader *reader, Location location, Draw *draw)
{
    Arena *arena = reader->arena;
    const Texture *first = draw->bindings.count > 0 ? draw->bindings.items[0].texture : NULL;
    if (first && first->target != TARGET_RECTANGLE)
        return implied_quad(reader, location, 1, 1);
    const Formula *span = first ? texture_size(arena, first)
                                : formula_slice(arena, draw_get(arena, draw, SITE(VIEWPORT)), 2, 2);
    if (!formula_varies(span))
        return implied_quad(reader, location, (int)span->value[0], (int)span->value[1]);
    if (draw->program->shaders[STAGE_VERTEX]) {
        error_set_at(
            reader->error, ERROR_INPUT, location,
            "the default quad's coordinates would depend on a parameter, and vertices are fixed");
        error_hint(reader->error,
                   "name a `geometry`, and scale its coordinates in the vertex shader");
        return NULL;
    }
    const Site matrix = SITE(STATE, .key = STATE_TEXTURE_MATRIX);
    const Formula *scale =
        FORMULA(arena, SCALE, FORMULA(arena, LIST, span, formula_number(arena, 1)));
    draw_put(arena, draw, matrix, FORMULA(arena, PRODUCT, draw_get(arena, draw, matrix), scale));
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

bool read_draw(PipelineReader *reader, const YamlNode *node, Command *command)
{
    Draw *draw = &command->draw;
    /* The settings' keys go in front of these. */
    const char *keys[] = {[SETTING_COUNT] = "program",
                          "geometry",
                          "to",
                          "depth",
                          "pixels",
                          "textures",
                          "uniforms",
                          "local",
                          "env",
                          "vertex_local",
                          "vertex_env",
                          "attributes",
                          "state",
                          "viewport",
                          "scissor",
                          "texgen",
                          NULL};
    for (size_t i = 0; i < SETTING_COUNT; i++)
        keys[i] = draw_settings[i].key;
    return yaml_expect_map(node, keys, reader->error) && read_targets(reader, node, command) &&
           read_bindings(reader, yaml_find(node, "textures"), command) &&
           read_state(reader, yaml_find(node, "state"), command) &&
           read_program_and_geometry(reader, node, draw) &&
           read_uniforms(reader, yaml_find(node, "uniforms"), draw) &&
           read_parameters(reader, node, draw) &&
           read_constants(reader, yaml_find(node, "attributes"), draw) &&
           read_texgen(reader, yaml_find(node, "texgen"), &draw->fixed) &&
           read_settings(reader, node, command);
}
