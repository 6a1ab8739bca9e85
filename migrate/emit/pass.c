/* Emits a draw as a row of the table of passes. */
#include "migrate/emit/emitter.h"

#include "core/pipeline/names.h"

#include <stdlib.h>
#include <string.h>

static const char *uniform_key(Arena *arena, const Draw *draw, const char *name, size_t count)
{
    return arena_format(arena, "uniform %zu %zu %s", draw->program->index, count, name);
}

static const char *parameter_key(Arena *arena, const Draw *draw, const Parameter *parameter)
{
    const bool is_local = parameter->bank == PARAMETER_LOCAL;
    return arena_format(arena, "parameter %d %zu %d %u", is_local,
                        is_local ? draw->program->index : 0, parameter->stage, parameter->index);
}

/* How many draws set something. */
typedef struct SettingUse {
    size_t draws;
    const Draw *last;
} SettingUse;

static void count_setting(Emitter *emitter, const Draw *draw, const char *key)
{
    MapEntry *entry = map_enter(emitter->arena, &emitter->settings, bytes_of_string(key));
    if (!entry->value)
        entry->value = arena_new(emitter->arena, SettingUse);
    SettingUse *use = entry->value;
    *use = (SettingUse){use->draws + (use->last != draw), draw};
}

void emit_survey_draw(Emitter *emitter, const Draw *draw)
{
    Arena *arena = emitter->arena;
    emitter->draws++;
    emitter->programs[draw->program->index].draws++;
    for (size_t i = 0; i < draw->uniforms.count; i++) {
        const Uniform *uniform = &draw->uniforms.items[i];
        count_setting(emitter, draw, uniform_key(arena, draw, uniform->name, uniform->count));
        emitter->shipment.has_oblong_matrices |=
            uniform->type == UNIFORM_MATRIX && uniform->rows != uniform->columns;
    }
    for (size_t i = 0; i < draw->bindings.count; i++) {
        const char *sampler = draw->bindings.items[i].sampler;
        if (sampler)
            count_setting(emitter, draw, uniform_key(arena, draw, sampler, 1));
    }
    for (size_t i = 0; i < draw->parameters.count; i++)
        count_setting(emitter, draw, parameter_key(arena, draw, &draw->parameters.items[i]));
}

/* A value must go back only if one of the `draws` that can see it does not set it. */
static bool must_go_back(const Emitter *emitter, const char *key, size_t draws)
{
    const SettingUse *use = map_get(&emitter->settings, key);
    return !use || use->draws < draws;
}

/* GL 1.3 has blend equations only by an extension, and ES its minimum and maximum. */
static const char *enum_name(const Emitter *emitter, const DrawSetting *setting, size_t choice)
{
    const char *name = setting->enums[choice].name;
    const bool is_extension = setting == &draw_settings[SETTING_blend_equation] &&
                              (!level_has(emitter->level, FEATURE(SEPARATE_STATE)) ||
                               (choice >= EQUATION_MIN && !emitter->desktop));
    return is_extension ? arena_format(emitter->arena, "%s_EXT", name) : name;
}

static void add_setting(const Emitter *emitter, Text *fields, const DrawSetting *setting,
                        SettingValue value)
{
    const size_t count = setting_item_count(setting);
    text_format(fields, ", .%s = %s", setting->key, count > 1 ? "{" : "");
    for (size_t i = 0; i < count; i++) {
        text_add(fields, i > 0 ? ", " : "");
        if (setting->enums)
            text_add(fields, enum_name(emitter, setting, (size_t)value.items[i]));
        else if (setting->type == SETTING_NUMBERS)
            text_add(fields, c_floats(fields->arena, &value.items[i], 1));
        else if (setting->type == SETTING_FLAG || setting->type == SETTING_CHANNELS)
            text_add(fields, c_bool(value.items[i] != 0));
        else
            text_format(fields, setting->type == SETTING_BITS ? "0x%XU" : "%uU",
                        (unsigned)value.items[i]);
    }
    text_add(fields, count > 1 ? "}" : "");
}

/* A test of a buffer that the draw lacks does nothing, but the host's framebuffer may have one. */
static bool is_switched_on(const Draw *draw, const DrawSetting *setting)
{
    while (!setting->capability.name && setting->parent)
        setting = setting->parent;
    return !setting->capability.name ||
           ((setting_is_used(setting, draw) || setting_formula(draw, setting)) &&
            (setting->scope != SCOPE_DEPTH_TARGET || draw->depth_target));
}

static void update_settings(Emitter *emitter, const char *name, const Draw *draw,
                            const Formula *range)
{
    Arena *arena = emitter->arena;
    FOR_EACH_SETTING (setting) {
        const size_t count = setting->is_fixed ? 0 : setting_item_count(setting);
        for (size_t i = 0; i < count; i++)
            emit_update(emitter,
                        count > 1 ? arena_format(arena, "%s.%s[%zu]", name, setting->key, i)
                                  : arena_format(arena, "%s.%s", name, setting->key),
                        setting->type == SETTING_NUMBERS ? "GLfloat" : "GLuint",
                        setting_formula(draw, setting), i);
    }
    for (size_t i = 0; i < 2; i++)
        emit_update(emitter, arena_format(arena, "%s.depth_range[%zu]", name, i), "GLfloat", range,
                    i);
}

/* The fields of GlrtSettings have the keys of the table of draw state as their names. */
static const char *settings_field(Emitter *emitter, const Draw *draw, const char *label)
{
    Arena *arena = emitter->arena;
    const Formula *range_formula =
        formulas_find(&draw->formulas, SITE(STATE, .key = STATE_DEPTH_RANGE));
    const StateValue range = state_get(&draw->state, STATE_DEPTH_RANGE, 0);
    Text fields = {.arena = arena}, formulas = {.arena = arena};
    bool is_plain = range.value[0] == 0 && range.value[1] == 1;
    text_add(&formulas, emit_formula_key(emitter, range_formula));
    FOR_EACH_SETTING (setting) {
        if (setting->is_fixed || !is_switched_on(draw, setting))
            continue;
        if (setting->capability.name)
            text_format(&fields, ", .has_%s = true", setting->key);
        add_setting(emitter, &fields, setting, setting_get(setting, draw));
        is_plain &= !setting_is_used(setting, draw);
        if (setting_formula(draw, setting))
            text_format(&formulas, " %s%s", setting->key,
                        emit_formula_key(emitter, setting_formula(draw, setting)));
    }
    if (is_plain && formulas.size == 0)
        return "";
    text_format(&fields, ", .depth_range = {%s}", c_floats(arena, range.value, 2));
    SharedValue shared = {&emitter->numbers,
                          "GlrtSettings",
                          "settings",
                          label,
                          text_string(&fields) + 2,
                          .formulas = text_string(&formulas)};
    const char *name = emit_shared(emitter, &shared);
    if (shared.is_new)
        update_settings(emitter, name, draw, range_formula);
    return arena_format(arena, ", .settings = &%s", name);
}

static const char *uniform_type(Arena *arena, const Uniform *uniform)
{
    const bool is_int = uniform->type == UNIFORM_INT;
    if (uniform->type == UNIFORM_MATRIX)
        return uniform->rows == uniform->columns
                   ? arena_format(arena, "GLRT_MAT%u", uniform->rows)
                   : arena_format(arena, "GLRT_MAT%uX%u", uniform->columns, uniform->rows);
    if (uniform->rows == 1)
        return is_int ? "GLRT_INT" : "GLRT_FLOAT";
    return arena_format(arena, "GLRT_%sVEC%u", is_int ? "I" : "", uniform->rows);
}

/* GLSL 1.20 can give a uniform a first value, so init asks the driver for it. */
static const char *queried_initial(Emitter *emitter, const Draw *draw, const Uniform *uniform)
{
    Arena *arena = emitter->arena;
    const char *key =
        arena_format(arena, "initial %s", uniform_key(arena, draw, uniform->name, uniform->count));
    const char *array = map_get(&emitter->made, key);
    if (array)
        return array;
    array = emit_identifier(emitter, "initial", uniform->name);
    map_put(arena, &emitter->made, key, (void *)array);
    const size_t size = (size_t)uniform->rows * uniform->columns;
    const bool is_int = uniform->type == UNIFORM_INT;
    const char *bracket = string_ends_with(uniform->name, "]") ? strrchr(uniform->name, '[') : NULL;
    const int stem = (int)(bracket ? (size_t)(bracket - uniform->name) : strlen(uniform->name));
    const size_t first = bracket ? strtoul(bracket + 1, NULL, 10) : 0;
    /* The driver writes as much as the shader's type has, so there is room for the largest. */
    code_line(&emitter->numbers, "static %s %s[%zu];", is_int ? "GLint" : "GLfloat", array,
              size * (uniform->count - 1) + 16);
    for (size_t i = 0; i < uniform->count; i++) {
        const char *element =
            i == 0 ? uniform->name
                   : arena_format(arena, "%.*s[%zu]", stem, uniform->name, first + i);
        code_line(&emitter->init, "glrt_first_%s(&rt, &%s, %s, &%s[%zu]);",
                  is_int ? "ints" : "floats", emitter->programs[draw->program->index].row,
                  c_string(arena, element), array, i * size);
    }
    return array;
}

/* A uniform with no values is only put back. */
static const char *uniform_row(Emitter *emitter, const Draw *draw, const Uniform *uniform)
{
    Arena *arena = emitter->arena;
    const size_t count = uniform->count * uniform->rows * uniform->columns;
    const bool is_int = uniform->type == UNIFORM_INT;
    const char *values = "NULL", *after = "NULL";
    if (uniform->values)
        values = emit_numbers(emitter, uniform->name, uniform->values, count, is_int,
                              formulas_find(&draw->formulas, SITE(UNIFORM, .name = uniform->name)));
    if (must_go_back(emitter, uniform_key(arena, draw, uniform->name, uniform->count),
                     emitter->programs[draw->program->index].draws))
        after = emitter->desktop && uniform->values
                    ? queried_initial(emitter, draw, uniform)
                    : emit_numbers(emitter, "zero", arena_alloc(arena, count, sizeof(float)), count,
                                   is_int, NULL);
    return arena_format(arena, "%zuU, %s, %zu, %s, %s",
                        emit_slot(emitter, draw->program, LOOKUP_UNIFORM, uniform->name),
                        uniform_type(arena, uniform), uniform->count, values, after);
}

static const char *shader_fields(Emitter *emitter, const Draw *draw, const char *label)
{
    Arena *arena = emitter->arena;
    const EmittedProgram *program = &emitter->programs[draw->program->index];
    Strings bindings = {0}, uniforms = {0}, parameters = {0};
    for (size_t i = 0; program->has_glsl && i < draw->uniforms.count; i++)
        vec_push(arena, &uniforms, uniform_row(emitter, draw, &draw->uniforms.items[i]));
    for (size_t i = 0; i < draw->bindings.count; i++) {
        const Binding *binding = &draw->bindings.items[i];
        const char *sampler = program->has_glsl ? binding->sampler : NULL;
        const char *slot =
            sampler ? arena_format(arena, "%zuU",
                                   emit_slot(emitter, draw->program, LOOKUP_UNIFORM, sampler))
                    : "GLRT_NO_SAMPLER";
        vec_push(arena, &bindings,
                 arena_format(arena, "%uU, &%s, %s", binding->unit,
                              emitter->textures[binding->texture->index], slot));
        if (sampler && must_go_back(emitter, uniform_key(arena, draw, sampler, 1), program->draws))
            vec_push(arena, &uniforms,
                     uniform_row(emitter, draw, &(Uniform){sampler, UNIFORM_INT, 1, 1, 1, NULL}));
    }
    for (size_t i = 0; i < draw->parameters.count; i++) {
        const Parameter *parameter = &draw->parameters.items[i];
        const Shader *shader = draw->program->shaders[parameter->stage];
        const bool is_local = parameter->bank == PARAMETER_LOCAL;
        const Site site = program_parameter_site(parameter);
        if (!shader || shader->language != LANGUAGE_ARB)
            continue;
        const char *values = emit_numbers(emitter, site_name(arena, site), parameter->value, 4,
                                          false, formulas_find(&draw->formulas, site));
        vec_push(arena, &parameters,
                 arena_format(arena, "GL_%s_PROGRAM_ARB, %s, %uU, %s, %s",
                              string_in_case(arena, stage_names.items[parameter->stage], true),
                              c_bool(is_local), parameter->index, values,
                              c_bool(must_go_back(emitter, parameter_key(arena, draw, parameter),
                                                  is_local ? program->draws : emitter->draws))));
    }
    const char *bound = emit_list(emitter, "GlrtBinding", "binding", label, &bindings);
    const char *set = emit_list(emitter, "GlrtUniform", "uniform", label, &uniforms);
    return arena_format(arena, "%s%s%s", bound, set,
                        emit_list(emitter, "GlrtParameter", "parameter", label, &parameters));
}

const char *emit_command_name(Arena *arena, const Command *command)
{
    if (!command->source || !command->location.file)
        return command_label(command);
    return arena_format(arena, "%s:%u", path_base(command->location.file), command->location.line);
}

const char *emit_command_origin(Arena *arena, const Command *command)
{
    const char *number = arena_format(arena, "command %u of the original", command->origin);
    return command->source ? arena_format(arena, "%s, at %s", number, command->source) : number;
}

size_t emit_pass(Emitter *emitter, const Command *command)
{
    Arena *arena = emitter->arena;
    const Draw *draw = &command->draw;
    const char *label = emit_command_name(arena, command);
    const char *place = emit_next_row(emitter, TABLE_PASSES);
    Text row = {.arena = arena};
    text_format(&row, ".label = %s, .program = &%s, .targets = %s, .viewport = %s",
                c_string(arena, label), emitter->programs[draw->program->index].row,
                emit_targets(emitter, draw->targets, draw->target_count, draw->depth_target),
                c_rect(arena, draw->viewport));
    emit_rect_update(emitter, TABLE_PASSES, arena_format(arena, "%s.viewport", place),
                     formulas_find(&draw->formulas, SITE(VIEWPORT)));
    if (draw->has_scissor) {
        text_format(&row, ", .has_scissor = true, .scissor = %s", c_rect(arena, draw->scissor));
        emit_rect_update(emitter, TABLE_PASSES, arena_format(arena, "%s.scissor", place),
                         formulas_find(&draw->formulas, SITE(SCISSOR)));
    }
    text_add(&row, settings_field(emitter, draw, label));
    text_add(&row, shader_fields(emitter, draw, label));
    text_add(&row, emit_vertices(emitter, draw));
    if (emitter->desktop)
        text_add(&row, emit_hooks(emitter, draw));
    return emit_row(emitter, TABLE_PASSES, emit_command_origin(arena, command), text_string(&row));
}
