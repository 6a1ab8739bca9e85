/* Emits the functions that set desktop GL's fixed stages for a pass, and set them back. */
#include "migrate/emit/emitter.h"

#include "core/pipeline/raster.h"
#include "shader/uses.h"

#include <string.h>

/* One call a line. In them # is the index, @ the face, $0 to $3 one value, $v all of them as an
 * array, $d the same as doubles, and $s, $t, $r and $q four each. */
static const char *const calls[STATE_KEY_COUNT] = {
    [STATE_MODELVIEW] = "glMatrixMode(GL_MODELVIEW);",
    [STATE_PROJECTION] = "glMatrixMode(GL_PROJECTION);",
    [STATE_TEXTURE_MATRIX] = "glActiveTexture(GL_TEXTURE#);\nglMatrixMode(GL_TEXTURE);",
    [STATE_PROGRAM_MATRIX] = "glMatrixMode(GL_MATRIX#_ARB);",
    [STATE_MATERIAL_AMBIENT] = "glMaterialfv(@, GL_AMBIENT, $v);",
    [STATE_MATERIAL_DIFFUSE] = "glMaterialfv(@, GL_DIFFUSE, $v);",
    [STATE_MATERIAL_SPECULAR] = "glMaterialfv(@, GL_SPECULAR, $v);",
    [STATE_MATERIAL_EMISSION] = "glMaterialfv(@, GL_EMISSION, $v);",
    [STATE_MATERIAL_SHININESS] = "glMaterialf(@, GL_SHININESS, $0);",
    [STATE_LIGHT_AMBIENT] = "glLightfv(GL_LIGHT#, GL_AMBIENT, $v);",
    [STATE_LIGHT_DIFFUSE] = "glLightfv(GL_LIGHT#, GL_DIFFUSE, $v);",
    [STATE_LIGHT_SPECULAR] = "glLightfv(GL_LIGHT#, GL_SPECULAR, $v);",
    [STATE_LIGHT_POSITION] = "glLightfv(GL_LIGHT#, GL_POSITION, $v);",
    [STATE_LIGHT_ATTENUATION] = ("glLightf(GL_LIGHT#, GL_CONSTANT_ATTENUATION, $0);\n"
                                 "glLightf(GL_LIGHT#, GL_LINEAR_ATTENUATION, $1);\n"
                                 "glLightf(GL_LIGHT#, GL_QUADRATIC_ATTENUATION, $2);"),
    [STATE_LIGHT_SPOT_DIRECTION] = "glLightfv(GL_LIGHT#, GL_SPOT_DIRECTION, $v);",
    [STATE_LIGHT_SPOT_EXPONENT] = "glLightf(GL_LIGHT#, GL_SPOT_EXPONENT, $0);",
    [STATE_LIGHT_SPOT_CUTOFF] = "glLightf(GL_LIGHT#, GL_SPOT_CUTOFF, $0);",
    [STATE_LIGHT_MODEL_AMBIENT] = "glLightModelfv(GL_LIGHT_MODEL_AMBIENT, $v);",
    [STATE_TEXGEN_EYE_PLANES] =
        ("glActiveTexture(GL_TEXTURE#);\n"
         "glTexGenfv(GL_S, GL_EYE_PLANE, $s);\nglTexGenfv(GL_T, GL_EYE_PLANE, $t);\n"
         "glTexGenfv(GL_R, GL_EYE_PLANE, $r);\nglTexGenfv(GL_Q, GL_EYE_PLANE, $q);"),
    [STATE_TEXGEN_OBJECT_PLANES] =
        ("glActiveTexture(GL_TEXTURE#);\n"
         "glTexGenfv(GL_S, GL_OBJECT_PLANE, $s);\nglTexGenfv(GL_T, GL_OBJECT_PLANE, $t);\n"
         "glTexGenfv(GL_R, GL_OBJECT_PLANE, $r);\nglTexGenfv(GL_Q, GL_OBJECT_PLANE, $q);"),
    [STATE_TEXENV_COLOR] =
        "glActiveTexture(GL_TEXTURE#);\nglTexEnvfv(GL_TEXTURE_ENV, GL_TEXTURE_ENV_COLOR, $v);",
    [STATE_FOG_COLOR] = "glFogfv(GL_FOG_COLOR, $v);",
    [STATE_FOG_PARAMETERS] =
        "glFogf(GL_FOG_DENSITY, $0);\nglFogf(GL_FOG_START, $1);\nglFogf(GL_FOG_END, $2);",
    [STATE_CLIP_PLANE] = "glClipPlane(GL_CLIP_PLANE#, $d);",
    [STATE_POINT_SIZE] = ("glPointSize($0);\nglPointParameterfARB(GL_POINT_SIZE_MIN_ARB, $1);\n"
                          "glPointParameterfARB(GL_POINT_SIZE_MAX_ARB, $2);\n"
                          "glPointParameterfARB(GL_POINT_FADE_THRESHOLD_SIZE_ARB, $3);"),
    [STATE_POINT_ATTENUATION] = "glPointParameterfvARB(GL_POINT_DISTANCE_ATTENUATION_ARB, $v);",
    [STATE_COORD_REPLACE] =
        "glActiveTexture(GL_TEXTURE#);\nglTexEnvf(GL_POINT_SPRITE, GL_COORD_REPLACE, $0);",
};

/* A piece of state, with its numbers in the tables. */
typedef struct EmittedState {
    StateKey key;
    unsigned index;
    const char *numbers;
} EmittedState;
typedef VEC(EmittedState) EmittedStates;

static void add_values(Text *line, char code, const char *numbers)
{
    static const char planes[] = "strq";
    const char *plane = strchr(planes, code);
    if (code >= '0' && code <= '3')
        text_format(line, "%s[%c]", numbers, code);
    else if (code == 'd')
        text_format(line, "(const GLdouble[]){%s[0], %s[1], %s[2], %s[3]}", numbers, numbers,
                    numbers, numbers);
    else if (plane)
        text_format(line, "&%s[%td]", numbers, 4 * (plane - planes));
    else
        text_add(line, numbers);
}

static void emit_calls(Code *code, const char *pattern, const EmittedState *state)
{
    Text line = {.arena = code->text.arena};
    for (;; pattern++) {
        if (*pattern == '#') {
            text_format(&line, "%u", state->index);
        } else if (*pattern == '@') {
            text_add(&line, state->index == 0 ? "GL_FRONT" : "GL_BACK");
        } else if (*pattern == '$') {
            add_values(&line, *++pattern, state->numbers);
        } else if (*pattern && *pattern != '\n') {
            text_add_char(&line, *pattern);
        } else {
            code_line(code, "%s", text_string(&line));
            line = (Text){.arena = line.arena};
            if (!*pattern)
                return;
        }
    }
}

static void add_state(Emitter *emitter, EmittedStates *states, const Draw *draw, StateKey key,
                      unsigned index)
{
    for (size_t i = 0; i < states->count; i++) {
        if (states->items[i].key == key && states->items[i].index == index)
            return;
    }
    const Site site = SITE(STATE, .key = key, .index = index);
    const StateValue state = state_get(&draw->state, key, index);
    if (calls[key])
        vec_push(emitter->arena, states,
                 (EmittedState){key, index,
                                emit_numbers(emitter, site_name(emitter->arena, site), state.value,
                                             state_info(key)->size, false,
                                             formulas_find(&draw->formulas, site))});
}

/* A draw does not list a value that is GL's initial one, though a formula may change it. */
static EmittedStates states_of(Emitter *emitter, const Draw *draw)
{
    EmittedStates states = {0};
    for (size_t i = 0; i < draw->state.count; i++)
        add_state(emitter, &states, draw, draw->state.items[i].key, draw->state.items[i].index);
    for (size_t i = 0; i < draw->formulas.count; i++) {
        const SiteFormula given = draw->formulas.items[i];
        if (given.site.kind == SITE_STATE && formula_varies(given.formula))
            add_state(emitter, &states, draw, (StateKey)given.site.key, given.site.index);
    }
    return states;
}

static bool is_matrix(StateKey key)
{
    return key <= STATE_PROGRAM_MATRIX;
}

void emit_enable(Code *code, Code *undo, const char *capability)
{
    code_line(code, "glEnable(%s);", capability);
    code_line(undo, "glDisable(%s);", capability);
}

static void add_items(Emitter *emitter, Text *arguments, const DrawSetting *setting,
                      const Draw *draw, size_t first, size_t count)
{
    const SettingValue value = setting_get(setting, draw);
    const Formula *formula = setting_formula(draw, setting);
    const char *cast = setting->type == SETTING_NUMBERS ? ""
                       : setting->type == SETTING_BITS  ? "(GLushort)"
                                                        : "(GLint)";
    for (size_t i = first; i < first + count; i++) {
        text_add(arguments, arguments->size > 0 ? ", " : "");
        if (formula)
            text_format(
                arguments, "%s%s[%zu]", cast,
                emit_numbers(emitter, setting->key, value.items, formula->size, false, formula), i);
        else if (setting->enums)
            text_add(arguments, setting->enums[(size_t)value.items[i]].name);
        else if (setting->type == SETTING_NUMBERS)
            text_add(arguments, c_floats(arguments->arena, &value.items[i], 1));
        else if (setting->type == SETTING_FLAG)
            text_add(arguments, value.items[i] != 0 ? "GL_TRUE" : "GL_FALSE");
        else if (setting->type == SETTING_BITS)
            text_format(arguments, "0x%XU", (unsigned)value.items[i]);
        else
            text_format(arguments, "%d", (int)value.items[i]);
    }
}

/* Adds the setting's call, with the values that the draw has for it and for the rows after it that
 * share the call. Faces that differ take a call each. */
static void emit_setting_call(Emitter *emitter, Code *code, const DrawSetting *first,
                              const Draw *draw)
{
    const DrawSetting *end = first;
    bool differ = false;
    do
        differ |= setting_halves_differ(end++, draw);
    while (end < draw_settings + SETTING_COUNT && end->argument > 0);
    const bool by_face = differ && first->halves != HALVES_BY_CHANNEL;
    for (size_t face = 0; face < (by_face ? COUNT_OF(gl_faces) : 1); face++) {
        Text arguments = {.arena = code->text.arena};
        if (by_face || first->halves == HALVES_IN_CALL)
            text_add(&arguments, by_face ? gl_faces[face].name : "GL_FRONT_AND_BACK");
        else if (first->selector.name)
            text_add(&arguments, first->selector.name);
        for (const DrawSetting *setting = first; setting < end; setting++) {
            const size_t half = setting_half_count(setting);
            add_items(emitter, &arguments, setting, draw, face * half,
                      differ && !by_face ? 2 * half : half);
        }
        code_line(code, "%s%s(%s);", first->call,
                  differ && first->halves != HALVES_IN_CALL ? "Separate" : "",
                  text_string(&arguments));
    }
}

static bool is_in_use(const DrawSetting *setting, const Draw *draw)
{
    return setting_is_used(setting, draw) || setting_formula(draw, setting);
}

static void emit_setting(Emitter *emitter, Code *code, const DrawSetting *setting, const Draw *draw)
{
    const char *capability = setting->capability.name;
    bool is_used = is_in_use(setting, draw);
    for (const DrawSetting *next = setting + 1;
         !capability && next < draw_settings + SETTING_COUNT && next->argument > 0; next++)
        is_used |= is_in_use(next, draw);
    if (!is_used || setting->argument > 0 ||
        (!capability && setting->parent && !is_in_use(setting->parent, draw)))
        return;
    for (unsigned member = 0; member < setting->members; member++) {
        if ((unsigned)setting_get(setting, draw).items[0] >> member & 1U)
            code_line(code, "glEnable(%s%u);", capability, member);
    }
    if (capability && setting->members == 0)
        code_line(code, "glEnable(%s);", capability);
    if (setting->call)
        emit_setting_call(emitter, code, setting, draw);
}

static void emit_texgen(Code *code, const FixedFunction *fixed)
{
    for (unsigned set = 0; set < MAX_TEXCOORDS; set++) {
        const TexGen *modes = fixed->texgen[set];
        if (texgen_used_lanes(modes) > 0)
            code_line(code, "glActiveTexture(GL_TEXTURE%u);", set);
        for (size_t lane = 0; lane < 4; lane++) {
            if (modes[lane] == TEXGEN_OFF)
                continue;
            code_line(code, "glTexGeni(GL_%c, GL_TEXTURE_GEN_MODE, %s);", "STRQ"[lane],
                      gl_texgens[modes[lane]].name);
            code_line(code, "glEnable(GL_TEXTURE_GEN_%c);", "STRQ"[lane]);
        }
    }
}

static void emit_combiner(Code *code, const Combiner *combiner, const CombinerNames *part)
{
    static const char call[] = "glTexEnvi(GL_TEXTURE_ENV";
    code_line(code, "%s, %s, %s);", call, part->function.name,
              gl_combine_functions[combiner->function].name);
    for (size_t i = 0; i < combiner_argument_count(combiner); i++) {
        code_line(code, "%s, %s, %s);", call, part->sources[i].name,
                  gl_combine_sources[combiner->sources[i]].name);
        code_line(code, "%s, %s, %s);", call, part->operands[i].name,
                  gl_combine_operands[combiner->operands[i]].name);
    }
    if (combiner->scale != 1)
        code_line(code, "%s, %s, %d);", call, part->scale.name, combiner->scale);
}

/* What glTexEnv sets on the binding's unit. */
static void emit_environment(Emitter *emitter, Code *code, const Draw *draw, const Binding *binding)
{
    const Formula *bias = formulas_find(&draw->formulas, SITE(LOD_BIAS, .index = binding->unit));
    const bool is_fixed = !draw->program->shaders[STAGE_FRAGMENT];
    if (is_fixed || bias || binding->lod_bias != 0)
        code_line(code, "glActiveTexture(GL_TEXTURE%u);", binding->unit);
    if (bias || binding->lod_bias != 0)
        code_line(code, "glTexEnvf(GL_TEXTURE_FILTER_CONTROL_EXT, GL_TEXTURE_LOD_BIAS_EXT, %s[0]);",
                  emit_numbers(emitter, "lod_bias", &binding->lod_bias, 1, false, bias));
    if (!is_fixed)
        return;
    code_line(code, "glEnable(%s);", gl_targets[binding->texture->target].name);
    code_line(code, "glTexEnvi(GL_TEXTURE_ENV, GL_TEXTURE_ENV_MODE, %s);",
              gl_texture_envs[binding->env].name);
    for (CombinePart part = 0; binding->env == ENV_COMBINE && part < PART_COUNT; part++)
        emit_combiner(code, &binding->combiners[part], &combiner_names[part]);
}

static void emit_polygon_stipple(Code *code, const State *state)
{
    PolygonStipple pattern = state_polygon_stipple(state);
    code_line(code, "glPolygonStipple((const GLubyte[]){");
    code_numbers(code, &(Array){ELEMENT_UINT8, {1, {sizeof pattern.bytes}}, pattern.bytes});
    code_line(code, "});");
}

/* What only glPopAttrib takes back. */
static Code stacked_state(Emitter *emitter, const Draw *draw, const EmittedStates *states)
{
    Code code = code_new(emitter->arena, 1);
    for (size_t i = 0; i < states->count; i++) {
        if (!is_matrix(states->items[i].key))
            emit_calls(&code, calls[states->items[i].key], &states->items[i]);
    }
    FOR_EACH_SETTING (setting) {
        if (setting->is_fixed)
            emit_setting(emitter, &code, setting, draw);
    }
    emit_texgen(&code, &draw->fixed);
    if (draw->fixed.polygon_stipple)
        emit_polygon_stipple(&code, &draw->state);
    for (size_t i = 0; i < draw->bindings.count; i++)
        emit_environment(emitter, &code, draw, &draw->bindings.items[i]);
    return code;
}

/* Passes with the same calls share one function. */
static const char *hook_field(Emitter *emitter, const char *field, const Draw *draw,
                              const Code *body)
{
    if (body->text.size == 0)
        return "";
    MapEntry *entry = map_enter(emitter->arena, &emitter->made, text_bytes(&body->text));
    const char *name = entry->value;
    if (!name) {
        name = emit_identifier(emitter, arena_format(emitter->arena, "%s_for", field),
                               draw->geometry->name);
        entry->value = (void *)name;
        code_blank(&emitter->hooks);
        code_line(&emitter->hooks, "static void %s(void)", name);
        code_line(&emitter->hooks, "{");
        code_append(&emitter->hooks, body);
        code_line(&emitter->hooks, "}");
    }
    return arena_format(emitter->arena, ", .%s = &%s", field, name);
}

/* Positions and planes are in eye coordinates already, so the matrices come after them. */
const char *emit_hooks(Emitter *emitter, const Draw *draw)
{
    Arena *arena = emitter->arena;
    const EmittedStates states = states_of(emitter, draw);
    const Code stacked = stacked_state(emitter, draw, &states);
    Code enter = code_new(arena, 1), stamps = code_new(arena, 1), leave = code_new(arena, 1);
    if (stacked.text.size > 0)
        code_line(&enter, "glPushAttrib(GL_ALL_ATTRIB_BITS);");
    code_append(&enter, &stacked);
    for (size_t i = 0; i < states.count; i++) {
        const EmittedState *state = &states.items[i];
        if (!is_matrix(state->key))
            continue;
        emit_calls(&enter, calls[state->key], state);
        emit_calls(&enter, "glLoadMatrixf($v);", state);
        emit_calls(&leave, calls[state->key], state);
        code_line(&leave, "glLoadIdentity();");
        if (state->key != STATE_MODELVIEW)
            code_line(&leave, "glMatrixMode(GL_MODELVIEW);");
    }
    if (draw_rasterizes(draw, RASTER_POINT) &&
        shader_sizes_points(draw->program->shaders[STAGE_VERTEX]))
        emit_enable(&enter, &leave, "GL_VERTEX_PROGRAM_POINT_SIZE_ARB");
    if (draw->geometry->maps)
        emit_maps(emitter, &enter, &leave, draw->geometry);
    if (geometry_has_stamps(draw->geometry))
        emit_stamps(emitter, &stamps, draw);
    /* Mesa's glPopAttrib forgets this one. */
    if (draw->fixed.fog_source != FOG_FROM_DEPTH)
        code_line(&leave, "glFogi(GL_FOG_COORDINATE_SOURCE_EXT, GL_FRAGMENT_DEPTH_EXT);");
    if (stacked.text.size > 0)
        code_line(&leave, "glPopAttrib();");
    const char *first = hook_field(emitter, "enter", draw, &enter);
    const char *second = hook_field(emitter, "draw", draw, &stamps);
    return arena_format(arena, "%s%s%s", first, second, hook_field(emitter, "leave", draw, &leave));
}
