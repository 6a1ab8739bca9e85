/* The values of a probe's draw. Each that can bear on the result becomes a parameter, which stands
 * for one of the run time's inputs. */
#include "core/pipeline/parameters.h"
#include "core/pipeline/raster.h"
#include "migrate/bridge/parts.h"

#include <float.h>
#include <math.h>
#include <string.h>

const Formula *probe_parameter(BridgePass *pass, const char *name, const Formula *present,
                               const ValueRange *range, const char *input)
{
    static const ValueRange any = {-FLT_MAX, FLT_MAX, false};
    Arena *arena = pass->probe->arena;
    double *values = arena_alloc(arena, present->size, sizeof *values);
    range = range ? range : &any;
    for (size_t i = 0; i < present->size; i++)
        values[i] =
            isnan(present->value[i]) ? 0 : fmin(fmax(present->value[i], range->low), range->high);
    vec_push(arena, &pass->inputs, input);
    return pipeline_add_parameter(
        pass->probe, (PipelineParameter){parameter_name_from(arena, name),
                                         .is_int = range->is_whole, .size = present->size,
                                         .value = values, .low = range->low, .high = range->high});
}

static void free_site(BridgePass *pass, Command *command, Site site, const ValueRange *range,
                      const char *input)
{
    Arena *arena = pass->probe->arena;
    command_put(arena, command, site,
                probe_parameter(pass, site_name(arena, site), command_get(arena, command, site),
                                range, input));
}

static bool bears_on_points(const LegacyKey *key, StateKey value)
{
    return key->shape == SHAPE_POINTS &&
           (value == STATE_POINT_SIZE ? key->is_wide : key->is_attenuated);
}

static bool bears_on_fixed_stages(const LegacyKey *key, uint32_t slots, StateKey value,
                                  unsigned index)
{
    bool generates = false, is_combined = false;
    for (size_t i = 0; i < LEGACY_UNITS; i++) {
        generates |= index < TEXCOORD_SLOTS && key->texgen[index][i % 4];
        is_combined |= key->samplers[i].environment && key->samplers[i].unit == index;
    }
    switch (value) {
    case STATE_MODELVIEW:
    case STATE_PROJECTION:
        return true;
    case STATE_TEXTURE_MATRIX:
        return slots >> (SLOT_TEXCOORD + index) & 1U;
    case STATE_TEXGEN_EYE_PLANES:
    case STATE_TEXGEN_OBJECT_PLANES:
        return generates;
    case STATE_TEXENV_COLOR:
        return is_combined;
    case STATE_FOG_COLOR:
    case STATE_FOG_PARAMETERS:
        return key->fog;
    case STATE_CLIP_PLANE:
        return key->clip_planes >> index & 1U;
    default:
        return value >= STATE_LIGHT_AMBIENT && value <= STATE_LIGHT_SPOT_CUTOFF
                   ? key->lights[index] != 0
                   : value != STATE_PROGRAM_MATRIX && key->is_lit;
    }
}

static bool bears_on_pass(const Bridge *bridge, const BridgePass *pass, StateKey value,
                          unsigned index)
{
    const LegacyKey *key = &pass->key;
    const bool is_matrix = value <= STATE_PROGRAM_MATRIX;
    bool is_read = false, reads_points = false;
    for (LegacyStage stage = 0; stage < LEGACY_STAGES; stage++) {
        const BridgeSource *source = source_of_key(bridge, key, stage);
        is_read |=
            source && (source->code->reads_state || (is_matrix && source->code->reads_matrices));
        reads_points |= source_reads_points(source);
    }
    if (value == STATE_POINT_SIZE || value == STATE_POINT_ATTENUATION)
        return key->shape == SHAPE_POINTS ? reads_points || bears_on_points(key, value) : is_read;
    if (is_matrix && key->shape >= SHAPE_BITMAPS)
        return false;
    return is_read || bears_on_fixed_stages(key, pass_slots(bridge, pass), value, index);
}

static void set_light(Arena *arena, State *state, unsigned light, unsigned kind)
{
    const float shift = 0.2F * (float)light;
    const float position[] = {0.6F - shift, 0.3F + shift, 1,
                              kind & LIGHT_IS_POSITIONAL ? 1.0F : 0.0F};
    state_set(arena, state, STATE_LIGHT_POSITION, light, position);
    state_set(arena, state, STATE_LIGHT_SPOT_CUTOFF, light,
              &(float){kind & LIGHT_IS_SPOT ? 80 : 180});
}

/* With these, each part of the fixed stages shows in a picture. Floats are compared more strictly,
 * so they are drawn with no matrices. */
static void set_showing_values(const LegacyKey *key, Arena *arena, State *state)
{
    static const StateValue values[] = {
        {STATE_MODELVIEW,
         0,
         {0.96F, 0.2F, 0.1F, 0, -0.2F, 0.96F, 0.05F, 0, -0.1F, -0.07F, 0.9F, 0, 0.02F, 0.03F, -2,
          1}},
        {STATE_PROJECTION, 0, {1.7F, 0, 0, 0, 0, 1.6F, 0, 0, 0, 0, -1.6F, -1, 0, 0, -2.6F, 0}},
        {STATE_TEXTURE_MATRIX,
         0,
         {0.9F, 0.1F, 0, 0, -0.1F, 0.8F, 0, 0, 0, 0, 1, 0, 0.1F, 0.05F, 0, 1}},
        {STATE_MATERIAL_AMBIENT, 0, {0.3F, 0.2F, 0.4F, 1}},
        {STATE_MATERIAL_DIFFUSE, 0, {0.7F, 0.5F, 0.3F, 0.8F}},
        {STATE_MATERIAL_SPECULAR, 0, {0.2F, 0.4F, 0.3F, 1}},
        {STATE_MATERIAL_EMISSION, 0, {0.05F, 0.1F, 0.15F, 1}},
        {STATE_MATERIAL_SHININESS, 0, {6}},
        {STATE_LIGHT_AMBIENT, 0, {0.1F, 0.15F, 0.05F, 1}},
        {STATE_LIGHT_DIFFUSE, 0, {0.5F, 0.6F, 0.7F, 1}},
        {STATE_LIGHT_SPECULAR, 0, {0.6F, 0.5F, 0.4F, 1}},
        {STATE_LIGHT_ATTENUATION, 0, {0.8F, 0.05F, 0.02F}},
        {STATE_LIGHT_SPOT_DIRECTION, 0, {-0.1F, -0.2F, -1}},
        {STATE_LIGHT_SPOT_EXPONENT, 0, {2}},
        {STATE_TEXENV_COLOR, 0, {0.8F, 0.3F, 0.5F, 0.6F}},
        {STATE_FOG_COLOR, 0, {0.2F, 0.7F, 0.4F, 1}},
        {STATE_FOG_PARAMETERS, 0, {0.3F, 0.2F, 4}},
        {STATE_CLIP_PLANE, 0, {1, 0.3F, 0, 0.6F}},
        {STATE_POLYGON_STIPPLE,
         0,
         {0xF0F0, 0x0FF0, 0x3C3C, 0xFFFF, 0xAAAA, 0x5555, 0xFF00, 0x00FF}},
    };
    for (size_t i = 0; i < COUNT_OF(values); i++) {
        const StateKey value = values[i].key;
        const bool is_plain = value <= STATE_TEXTURE_MATRIX &&
                              (legacy_is_float(key->targets[0]) || key->shape >= SHAPE_BITMAPS);
        for (unsigned index = 0; !is_plain && index < state_info(value)->count; index++)
            state_set(arena, state, value, index, values[i].value);
    }
    for (unsigned light = 0; light < MAX_LIGHTS; light++)
        set_light(arena, state, light, key->lights[light]);
}

static void set_points(const LegacyKey *key, Arena *arena, State *state)
{
    const bool is_wide = key->shape == SHAPE_POINTS && key->is_wide;
    /* Smooth points must not meet: the allowance for coverage is that of one rim. */
    const float size = !is_wide ? 1 : key->is_smooth ? 2.3F : 3.3F;
    state_set(arena, state, STATE_POINT_SIZE, 0, (const float[]){size, 0, 64, 1});
    state_set(arena, state, STATE_POINT_ATTENUATION, 0,
              (const float[]){1, key->is_attenuated ? 0.1F : 0, 0});
    for (unsigned set = 0; set < MAX_TEXCOORDS; set++)
        state_set(arena, state, STATE_COORD_REPLACE, set,
                  &(float){(float)(key->replaced_sets >> set & 1U)});
}

/* A vertex shader of the program's own keeps the captured values, which suit its vertices. */
static void free_state(const Bridge *bridge, BridgePass *pass, Command *command)
{
    Arena *arena = bridge->arena;
    const State *captured = &pass->model->draw.state;
    State values = {0};
    set_showing_values(&pass->key, arena, &values);
    for (StateKey key = 0; pass->key.sources[LEGACY_VERTEX] && key <= STATE_LIGHT_MODEL_AMBIENT;
         key++) {
        for (unsigned index = 0; index < state_info(key)->count; index++)
            state_set(arena, &values, key, index, state_get(captured, key, index).value);
    }
    set_points(&pass->key, arena, &values);
    for (StateKey key = 0; key < STATE_DEPTH_RANGE; key++) {
        for (unsigned index = 0; index < state_info(key)->count; index++) {
            const bool is_free =
                key < STATE_COORD_REPLACE && bears_on_pass(bridge, pass, key, index);
            if (is_free || key == STATE_COORD_REPLACE ||
                (key == STATE_POLYGON_STIPPLE && command->draw.fixed.polygon_stipple))
                state_set(arena, &command->draw.state, key, index,
                          state_get(&values, key, index).value);
            if (is_free)
                free_site(pass, command, SITE(STATE, .key = key, .index = index), NULL,
                          arena_format(arena, "legacy_input_state(STATE_%s, %u)",
                                       string_in_case(arena, state_info(key)->name, true), index));
        }
    }
}

static void free_setting(BridgePass *pass, Command *command, unsigned row, const char *field)
{
    const DrawSetting *setting = &draw_settings[row];
    const ValueRange wholes = {setting->is_positive, setting->largest, true};
    const ValueRange reals = {setting->is_positive ? FLT_MIN : -FLT_MAX, FLT_MAX, false};
    free_site(pass, command, setting_site(setting),
              setting->type == SETTING_NUMBERS ? &reals : &wholes,
              arena_format(pass->probe->arena, "&legacy_gl->state.%s", field));
}

static void free_settings(BridgePass *pass, Command *command)
{
    static const ValueRange window = {-4096, 4096, true};
    const LegacyKey *key = &pass->key;
    const bool is_lines = key->shape == SHAPE_LINES;
    if (key->shape < SHAPE_BITMAPS)
        free_site(pass, command, SITE(VIEWPORT), &window, "legacy_gl->state.output.viewport");
    if (key->alpha_test)
        free_setting(pass, command, SETTING_alpha_reference, "alpha_reference");
    if (is_lines && key->is_wide)
        free_setting(pass, command, SETTING_line_width, "line_width");
    if (is_lines && key->is_stippled) {
        free_setting(pass, command, SETTING_line_stipple_factor, "line_factor");
        free_setting(pass, command, SETTING_line_stipple_pattern, "line_pattern");
    }
    if (key->is_offset)
        free_setting(pass, command, is_lines ? SETTING_line_offset : SETTING_point_offset,
                     "output.offset[0]");
    for (unsigned i = 0; i < command->draw.bindings.count; i++) {
        if (key->samplers[i].has_bias)
            free_site(pass, command, SITE(LOD_BIAS, .index = command->draw.bindings.items[i].unit),
                      NULL, arena_format(pass->probe->arena, "legacy_input_bias(%u)", i));
    }
}

static void free_assembly(const Bridge *bridge, BridgePass *pass, Command *command,
                          LegacyStage stage)
{
    const BridgeSource *source = source_of_key(bridge, &pass->key, stage);
    for (size_t i = 0; source && i < source->code->parameters.count; i++) {
        const Parameter *read = &source->code->parameters.items[i];
        const Site site = program_parameter_site(read);
        const Formula *captured = draw_get(bridge->arena, &pass->model->draw, site);
        command_put(bridge->arena, command, site,
                    captured ? formula_constant(bridge->arena, captured->value, 4)
                             : formula_of_floats(bridge->arena, read->value, 4));
        free_site(pass, command, site, NULL,
                  arena_format(bridge->arena, "legacy_input_parameter(%s, %s, %u)",
                               stage == LEGACY_VERTEX ? "LEGACY_VERTEX" : "LEGACY_FRAGMENT",
                               c_bool(read->bank == PARAMETER_LOCAL), read->index));
    }
}

static bool free_uniform(BridgePass *pass, Command *command, const BridgeVariable *variable,
                         Error *error)
{
    static const ValueRange wholes = {-0x1p24, 0x1p24, true}, truths = {0, 1, true};
    Arena *arena = pass->probe->arena;
    Uniform uniform = variable->declared.uniform;
    const size_t size = uniform.count * uniform.rows * uniform.columns;
    const Site site = SITE(UNIFORM, .name = uniform.name);
    const Formula *captured = draw_get(arena, &pass->model->draw, site);
    if (size > FORMULA_MAX_SIZE)
        return fail_at(error, ERROR_LIMIT, command->location,
                       "the uniform '%s' has more than %d numbers", uniform.name, FORMULA_MAX_SIZE);
    float *values = arena_alloc(arena, size, sizeof *values);
    if (captured && captured->size == size)
        formula_to_floats(captured, values);
    else if (uniform.values)
        memcpy(values, uniform.values, size * sizeof *values);
    uniform.values = values;
    vec_push(arena, &command->draw.uniforms, uniform);
    free_site(pass, command, site,
              uniform.type != UNIFORM_INT  ? NULL
              : variable->declared.is_bool ? &truths
                                           : &wholes,
              arena_format(arena, "legacy_input_uniform(%zu)", variable->offset));
    return true;
}

bool probe_free_values(const Bridge *bridge, BridgePass *pass, Command *command, Error *error)
{
    free_state(bridge, pass, command);
    free_settings(pass, command);
    free_assembly(bridge, pass, command, LEGACY_VERTEX);
    if (!pass->key.is_locator)
        free_assembly(bridge, pass, command, LEGACY_FRAGMENT);
    for (size_t i = 0; pass->linkage && i < pass->linkage->variables.count; i++) {
        const BridgeVariable *variable = &pass->linkage->variables.items[i];
        if (!variable->declared.is_sampler && !free_uniform(pass, command, variable, error))
            return false;
    }
    return true;
}
