/* Writes the commands. Where a draw sets one thing twice, only the later value is written. */
#include "core/pipeline/file/write.h"

#include <string.h>

static void write_rect(PipelineWriter *writer, const char *key, const SiteFormulas *formulas,
                       Site site, Rect rect)
{
    if (!write_site(writer, key, formulas, site))
        write_ints(writer, key, (const int[]){rect.x, rect.y, rect.width, rect.height}, 4);
}

/* A region or a viewport, unless it is the whole of the texture's level at all values. */
static void write_region(PipelineWriter *writer, const SiteFormulas *formulas, Site site, Rect rect,
                         const Texture *texture, int level)
{
    const Rect whole = texture_level_rect(texture, level);
    const Formula *usual = texture->size_formula ? texture_whole(writer->scratch, texture) : NULL;
    if (memcmp(&rect, &whole, sizeof rect) != 0 ||
        !formulas_equal(formulas_find(formulas, site), usual))
        write_rect(writer, site_name(writer->scratch, site), formulas, site, rect);
}

static void write_mask(PipelineWriter *writer, const char *key, const bool mask[4])
{
    char letters[5] = {0};
    size_t count = 0;
    for (size_t i = 0; i < 4; i++) {
        if (mask[i])
            letters[count++] = "rgba"[i];
    }
    if (count < 4)
        yaml_put_string(writer->yaml, key, count > 0 ? letters : "none");
}

static void write_strides(PipelineWriter *writer, const Command *command)
{
    const Formula *numbers = command_get(writer->scratch, command, SITE(LAYOUT));
    const Formula *offset = formula_item(writer->scratch, numbers, 0);
    if (formula_varies(offset) || offset->value[0] != 0)
        write_formula(writer, "offset", offset, false);
    write_formula(writer, "strides", formula_slice(writer->scratch, numbers, 1, 2), false);
}

static void write_layout(PipelineWriter *writer, const Command *command)
{
    const Transfer *transfer = &command->transfer;
    const Layout *layout = &transfer->layout;
    const int lanes = lanes_to_fill(transfer);
    const Layout usual = layout_for_texture(transfer->texture, transfer->region.width, lanes);
    const bool is_plain =
        command->formulas.count == 0 && !transfer->port->shape_formula && !transfer->is_padded;
    if (is_plain && lanes > 0 && memcmp(layout, &usual, sizeof usual) == 0)
        return;
    int offsets[4];
    size_t count = 1;
    for (size_t i = 0; i < 4; i++) {
        offsets[i] = (int)layout->lane[i];
        count = offsets[i] == LANE_UNUSED ? count : i + 1;
    }
    yaml_open_map(writer->yaml, "layout", YAML_INLINE);
    write_strides(writer, command);
    write_ints(writer, "lanes", offsets, count);
    write_flag(writer, "padded", transfer->is_padded, false);
    yaml_close(writer->yaml);
}

static void write_transfer(PipelineWriter *writer, const Command *command)
{
    const Transfer *transfer = &command->transfer;
    const bool is_upload = command->kind == COMMAND_UPLOAD;
    yaml_put_string(writer->yaml, "from",
                    is_upload ? transfer->port->name : transfer->texture->name);
    yaml_put_string(writer->yaml, "to", is_upload ? transfer->texture->name : transfer->port->name);
    if (transfer->level != 0)
        yaml_put_integer(writer->yaml, "level", transfer->level);
    if (transfer->layer != 0)
        yaml_put_integer(writer->yaml, "layer", transfer->layer);
    write_region(writer, &command->formulas, SITE(REGION), transfer->region, transfer->texture,
                 transfer->level);
    write_flag(writer, "normalized", transfer->normalized, false);
    write_flag(writer, "reciprocal", transfer->reciprocal, false);
    write_layout(writer, command);
}

static void write_clear(PipelineWriter *writer, const Command *command)
{
    const Clear *clear = &command->clear;
    yaml_put_string(writer->yaml, "texture", clear->texture->name);
    if (!write_site(writer, "value", &command->formulas, SITE(COLOR)))
        yaml_put_floats(writer->yaml, "value", clear->value, 4);
    write_region(writer, &command->formulas, SITE(REGION), clear->region, clear->texture, 0);
    write_mask(writer, "mask", clear->mask);
    if (clear->stencil_kept != 0)
        yaml_put_integer(writer->yaml, "stencil_kept", clear->stencil_kept);
}

static void write_copy(PipelineWriter *writer, const Command *command)
{
    const Copy *copy = &command->copy;
    yaml_put_string(writer->yaml, "from", copy->source->name);
    yaml_put_string(writer->yaml, "to", copy->destination->name);
    write_region(writer, &command->formulas, SITE(REGION), copy->region, copy->source, 0);
    if (!write_site(writer, "at", &command->formulas, SITE(LANDING)) &&
        (copy->x != 0 || copy->y != 0))
        write_ints(writer, "at", (const int[]){copy->x, copy->y}, 2);
}

static void write_targets(PipelineWriter *writer, const Draw *draw)
{
    if (draw->target_count == 1) {
        yaml_put_string(writer->yaml, "to", draw->targets[0]->name);
    } else if (draw->target_count > 1) {
        yaml_open_list(writer->yaml, "to", YAML_INLINE);
        for (size_t i = 0; i < draw->target_count; i++)
            yaml_put_string(writer->yaml, NULL, draw->targets[i]->name);
        yaml_close(writer->yaml);
    }
    if (draw->pixels)
        yaml_put_string(writer->yaml, "pixels", draw->pixels->name);
    if (draw->depth_target)
        yaml_put_string(writer->yaml, "depth", draw->depth_target->name);
    const Texture *first = draw->target_count > 0 ? draw->targets[0] : draw->depth_target;
    if (first)
        write_region(writer, &draw->formulas, SITE(VIEWPORT), draw->viewport, first, 0);
    if (draw->has_scissor)
        write_rect(writer, "scissor", &draw->formulas, SITE(SCISSOR), draw->scissor);
}

static bool samplers_can_be_keys(const Draw *draw)
{
    const Binding *bindings = draw->bindings.items;
    for (size_t i = 0; i < draw->bindings.count; i++) {
        if (!bindings[i].sampler)
            return false;
        for (size_t j = 0; j < i; j++) {
            if (string_equal(bindings[i].sampler, bindings[j].sampler))
                return false;
        }
    }
    return true;
}

static void write_bindings(PipelineWriter *writer, const Draw *draw)
{
    const bool by_sampler = samplers_can_be_keys(draw);
    (by_sampler ? yaml_open_map : yaml_open_list)(writer->yaml, "textures", YAML_INLINE);
    for (size_t i = 0; i < draw->bindings.count; i++) {
        const Binding *binding = &draw->bindings.items[i];
        const char *key = by_sampler ? binding->sampler : NULL;
        const Site bias = SITE(LOD_BIAS, .index = binding->unit);
        if (binding->unit == i && binding->env == ENV_MODULATE && binding->lod_bias == 0 &&
            !formulas_find(&draw->formulas, bias) && binding->sampler == key) {
            yaml_put_string(writer->yaml, key, binding->texture->name);
            continue;
        }
        yaml_open_map(writer->yaml, key, YAML_INLINE);
        yaml_put_string(writer->yaml, "texture", binding->texture->name);
        yaml_put_integer(writer->yaml, "unit", binding->unit);
        if (binding->sampler != key)
            yaml_put_string(writer->yaml, "sampler", binding->sampler);
        write_enum(writer, "env", &texture_env_names, binding->env, ENV_MODULATE);
        write_combiners(writer, binding);
        if (!write_site(writer, "lod_bias", &draw->formulas, bias) && binding->lod_bias != 0)
            yaml_put_float(writer->yaml, "lod_bias", binding->lod_bias);
        yaml_close(writer->yaml);
    }
    yaml_close(writer->yaml);
}

static void write_uniform(PipelineWriter *writer, const Draw *draw, const Uniform *uniform)
{
    const size_t size = uniform->count * uniform->rows * uniform->columns;
    const bool is_typed = uniform->type != UNIFORM_FLOAT || uniform->count > 1;
    const char *key = is_typed ? uniform_type_name(uniform) : uniform->name;
    if (is_typed)
        yaml_open_map(writer->yaml, uniform->name, YAML_INLINE);
    const bool is_written =
        write_site(writer, key, &draw->formulas, SITE(UNIFORM, .name = uniform->name));
    if (!is_written && size == 1)
        yaml_put_float(writer->yaml, key, uniform->values[0]);
    else if (!is_written)
        yaml_put_floats(writer->yaml, key, uniform->values, size);
    if (is_typed)
        yaml_close(writer->yaml);
}

static void write_uniforms(PipelineWriter *writer, const Draw *draw)
{
    Uniform *uniforms = draw->uniforms.items;
    SCRATCH_ARENA(arena);
    Map latest = {0};
    for (size_t i = 0; i < draw->uniforms.count; i++)
        map_put(&arena, &latest, uniforms[i].name, &uniforms[i]);
    yaml_open_map(writer->yaml, "uniforms", YAML_LINES);
    for (size_t i = 0; i < draw->uniforms.count; i++) {
        if (map_get(&latest, uniforms[i].name) == &uniforms[i])
            write_uniform(writer, draw, &uniforms[i]);
    }
    yaml_close(writer->yaml);
}

static void write_bank(PipelineWriter *writer, const Draw *draw, Stage stage, ParameterBank bank)
{
    const Parameter *parameters = draw->parameters.items;
    size_t written = 0;
    for (size_t i = 0; i < draw->parameters.count; i++) {
        bool is_due = parameters[i].stage == stage && parameters[i].bank == bank;
        for (size_t j = i + 1; is_due && j < draw->parameters.count; j++)
            is_due = parameters[j].stage != stage || parameters[j].bank != bank ||
                     parameters[j].index != parameters[i].index;
        if (!is_due)
            continue;
        if (written++ == 0)
            yaml_open_map(writer->yaml, parameter_key(stage, bank), YAML_LINES);
        const char *key = arena_format(writer->scratch, "%u", parameters[i].index);
        if (!write_site(writer, key, &draw->formulas, program_parameter_site(&parameters[i])))
            yaml_put_floats(writer->yaml, key, parameters[i].value, 4);
    }
    if (written > 0)
        yaml_close(writer->yaml);
}

static void write_constants(PipelineWriter *writer, const Draw *draw)
{
    const AttributeValues *constants = &draw->constants;
    yaml_open_map(writer->yaml, "attributes", YAML_INLINE);
    for (size_t i = 0; i < constants->count; i++) {
        bool is_due = true;
        for (size_t j = i + 1; is_due && j < constants->count; j++)
            is_due = !attribute_equal(constants->items[i].attribute, constants->items[j].attribute);
        const Attribute attribute = constants->items[i].attribute;
        if (is_due && !write_site(writer, attribute_key(writer, attribute), &draw->formulas,
                                  attribute_site(attribute)))
            write_attribute_value(writer, &constants->items[i]);
    }
    yaml_close(writer->yaml);
}

/* A formula is written even where its present value is GL's initial one, which State leaves out. */
static void write_state(PipelineWriter *writer, const Draw *draw)
{
    VEC(Site) sites = {0};
    for (size_t i = 0; i < draw->state.count; i++) {
        const Site site =
            SITE(STATE, .key = draw->state.items[i].key, .index = draw->state.items[i].index);
        if (!formulas_find_written(&draw->formulas, site))
            vec_push(writer->scratch, &sites, site);
    }
    for (size_t i = 0; i < draw->formulas.count; i++) {
        if (draw->formulas.items[i].site.kind == SITE_STATE)
            vec_push(writer->scratch, &sites, draw->formulas.items[i].site);
    }
    if (sites.count == 0)
        return;
    yaml_open_map(writer->yaml, "state", YAML_LINES);
    for (size_t i = 0; i < sites.count; i++) {
        const char *key = site_name(writer->scratch, sites.items[i]);
        const StateValue entry =
            state_get(&draw->state, (StateKey)sites.items[i].key, sites.items[i].index);
        if (!write_site(writer, key, &draw->formulas, sites.items[i]))
            yaml_put_floats(writer->yaml, key, entry.value, state_info(entry.key)->size);
    }
    yaml_close(writer->yaml);
}

static void write_items(PipelineWriter *writer, const DrawSetting *setting, const Draw *draw)
{
    const SettingValue value = setting_get(setting, draw);
    const size_t count = setting_shown_count(setting, draw);
    const char *key = count > 1 ? NULL : setting->key;
    if (count > 1)
        yaml_open_list(writer->yaml, setting->key, YAML_INLINE);
    for (size_t i = 0; i < count; i++) {
        if (setting->words)
            yaml_put_string(writer->yaml, key, setting->words->items[(size_t)value.items[i]]);
        else if (setting->type == SETTING_NUMBERS)
            yaml_put_float(writer->yaml, key, value.items[i]);
        else
            yaml_put_integer(writer->yaml, key, (long long)value.items[i]);
    }
    if (count > 1)
        yaml_close(writer->yaml);
}

static void write_setting(PipelineWriter *writer, const DrawSetting *setting, const Draw *draw)
{
    const SettingValue value = setting_get(setting, draw);
    switch (setting->type) {
    case SETTING_FLAG:
        yaml_put_bool(writer->yaml, setting->key, value.items[0] != 0);
        break;
    case SETTING_CHANNELS:
        write_mask(writer, setting->key, (const bool *)((const char *)draw + setting->offset));
        break;
    case SETTING_CHOICES:
    case SETTING_NUMBERS:
    case SETTING_INTEGERS:
    case SETTING_BITS:
        write_items(writer, setting, draw);
        break;
    case SETTING_SET:
        yaml_open_list(writer->yaml, setting->key, YAML_INLINE);
        for (unsigned member = 0; member < setting->members; member++) {
            if ((unsigned)value.items[0] >> member & 1U)
                yaml_put_integer(writer->yaml, NULL, member);
        }
        yaml_close(writer->yaml);
        break;
    }
}

static void write_draw(PipelineWriter *writer, const Draw *draw)
{
    yaml_put_string(writer->yaml, "program", draw->program->name);
    yaml_put_string(writer->yaml, "geometry", draw->geometry->name);
    if (draw->bindings.count > 0)
        write_bindings(writer, draw);
    write_targets(writer, draw);
    if (draw->uniforms.count > 0)
        write_uniforms(writer, draw);
    for (Stage stage = 0; stage < STAGE_COUNT; stage++) {
        write_bank(writer, draw, stage, PARAMETER_LOCAL);
        write_bank(writer, draw, stage, PARAMETER_ENV);
    }
    if (draw->constants.count > 0)
        write_constants(writer, draw);
    write_state(writer, draw);
    FOR_EACH_SETTING (setting) {
        if (!write_site(writer, setting->key, &draw->formulas, setting_site(setting)) &&
            !setting_equals(setting, draw, setting_if_omitted(setting, draw)))
            write_setting(writer, setting, draw);
    }
    write_texgen(writer, &draw->fixed);
}

static void write_operands(PipelineWriter *writer, const Command *command)
{
    const char *key = command_kind_names.items[command->kind];
    switch (command->kind) {
    case COMMAND_UPLOAD:
    case COMMAND_READ:
        yaml_open_map(writer->yaml, key, YAML_INLINE);
        write_transfer(writer, command);
        break;
    case COMMAND_CLEAR:
        yaml_open_map(writer->yaml, key, YAML_INLINE);
        write_clear(writer, command);
        break;
    case COMMAND_DRAW:
        yaml_open_map(writer->yaml, key, YAML_LINES);
        write_draw(writer, &command->draw);
        break;
    case COMMAND_COPY:
        yaml_open_map(writer->yaml, key, YAML_INLINE);
        write_copy(writer, command);
        break;
    case COMMAND_SWAP:
        yaml_open_list(writer->yaml, key, YAML_INLINE);
        yaml_put_string(writer->yaml, NULL, command->swap.first->name);
        yaml_put_string(writer->yaml, NULL, command->swap.second->name);
        break;
    case COMMAND_REPEAT:
        if (!write_site(writer, key, &command->formulas, SITE(TIMES)))
            yaml_put_integer(writer->yaml, key, (long long)command->repeat.times);
        return;
    }
    yaml_close(writer->yaml);
}

static void write_fused(PipelineWriter *writer, const Command *command)
{
    if (command->fused.count == 0)
        return;
    yaml_open_map(writer->yaml, "fused", YAML_INLINE);
    for (size_t i = 0; i < command->fused.count; i++)
        yaml_put_integer(writer->yaml, command->fused.items[i].function,
                         command->fused.items[i].origin);
    yaml_close(writer->yaml);
}

void write_commands(PipelineWriter *writer, const Commands *commands)
{
    yaml_open_list(writer->yaml, "commands", YAML_LINES);
    for (size_t i = 0; i < commands->count; i++) {
        const Command *command = commands->items[i];
        yaml_open_map(writer->yaml, NULL, YAML_LINES);
        write_operands(writer, command);
        if (command->name)
            yaml_put_string(writer->yaml, "name", command->name);
        if (command->source)
            yaml_put_string(writer->yaml, "source", command->source);
        if (command->origin != writer->origin + 1)
            yaml_put_integer(writer->yaml, "origin", command->origin);
        write_fused(writer, command);
        writer->origin = command->origin > writer->origin ? command->origin : writer->origin;
        if (command->kind == COMMAND_REPEAT)
            write_commands(writer, &command->repeat.body);
        yaml_close(writer->yaml);
    }
    yaml_close(writer->yaml);
}
