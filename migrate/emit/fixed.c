/* Emits a draw's settings and its fixed-function values. */
#include "migrate/emit/emitter.h"

#include "core/pipeline/raster.h"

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
    [STATE_DEPTH_RANGE] = "glDepthRange($0, $1);",
};

static void add_values(Text *line, char code, const StateValue *state)
{
    static const char planes[] = "strq";
    const char *plane = strchr(planes, code);
    if (code >= '0' && code <= '3')
        text_add(line, c_floats(line->arena, &state->value[code - '0'], 1));
    else
        text_format(line, "(const %s[]){%s}", code == 'd' ? "GLdouble" : "GLfloat",
                    plane ? c_floats(line->arena, &state->value[4 * (plane - planes)], 4)
                          : c_floats(line->arena, state->value, state_info(state->key)->size));
}

static void emit_calls(Code *code, const char *pattern, const StateValue *state)
{
    Text line = {.arena = code->text.arena};
    for (;; pattern++) {
        if (*pattern == '#') {
            text_format(&line, "%u", state->index);
        } else if (*pattern == '@') {
            text_add(&line, state->index == 0 ? "GL_FRONT" : "GL_BACK");
        } else if (*pattern == '$') {
            add_values(&line, *++pattern, state);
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

static bool is_matrix(StateKey key)
{
    return key <= STATE_PROGRAM_MATRIX;
}

void emit_enable(Code *code, Code *undo, const char *capability)
{
    code_line(code, "glEnable(%s);", capability);
    code_line(undo, "glDisable(%s);", capability);
}

static void add_items(Text *arguments, const DrawSetting *setting, const Draw *draw, size_t first,
                      size_t count)
{
    const SettingValue value = setting_get(setting, draw);
    for (size_t i = first; i < first + count; i++) {
        text_add(arguments, arguments->size > 0 ? ", " : "");
        if (setting->enums)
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
static void emit_setting_call(Code *code, const DrawSetting *first, const Draw *draw)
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
            add_items(&arguments, setting, draw, face * half, differ && !by_face ? 2 * half : half);
        }
        code_line(code, "%s%s(%s);", first->call,
                  differ && first->halves != HALVES_IN_CALL ? "Separate" : "",
                  text_string(&arguments));
    }
}

static void emit_setting(Code *code, Code *undo, const DrawSetting *setting, const Draw *draw)
{
    const char *capability = setting->capability.name;
    bool is_used = setting_is_used(setting, draw);
    for (const DrawSetting *next = setting + 1;
         !capability && next < draw_settings + SETTING_COUNT && next->argument > 0; next++)
        is_used |= setting_is_used(next, draw);
    if (!is_used || setting->argument > 0 ||
        (!capability && setting->parent && !setting_is_used(setting->parent, draw)))
        return;
    for (unsigned member = 0; member < setting->members; member++) {
        if ((unsigned)setting_get(setting, draw).items[0] >> member & 1U)
            emit_enable(code, undo, arena_format(code->text.arena, "%s%u", capability, member));
    }
    if (capability && setting->members == 0)
        emit_enable(code, undo, capability);
    if (setting->call)
        emit_setting_call(code, setting, draw);
    if (!capability) {
        Draw plain = {0};
        draw_reset_settings(&plain);
        emit_setting_call(undo, setting, &plain);
    }
}

void emit_settings(Code *code, Code *undo, const Draw *draw, bool is_fixed)
{
    FOR_EACH_SETTING (setting) {
        if (setting->is_fixed == is_fixed)
            emit_setting(code, undo, setting, draw);
    }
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

bool emit_environment(Code *code, const Draw *draw, const Binding *binding)
{
    if (binding->lod_bias != 0)
        code_line(code, "glTexEnvf(GL_TEXTURE_FILTER_CONTROL_EXT, GL_TEXTURE_LOD_BIAS_EXT, %s);",
                  c_floats(code->text.arena, &binding->lod_bias, 1));
    if (draw->program->shaders[STAGE_FRAGMENT])
        return binding->lod_bias != 0;
    code_line(code, "glEnable(%s);", gl_targets[binding->texture->target].name);
    code_line(code, "glTexEnvi(GL_TEXTURE_ENV, GL_TEXTURE_ENV_MODE, %s);",
              gl_texture_envs[binding->env].name);
    for (CombinePart part = 0; binding->env == ENV_COMBINE && part < PART_COUNT; part++)
        emit_combiner(code, &binding->combiners[part], &combiner_names[part]);
    return true;
}

static void emit_polygon_stipple(Code *code, const State *state)
{
    PolygonStipple pattern = state_polygon_stipple(state);
    code_line(code, "glPolygonStipple((const GLubyte[]){");
    code_numbers(code, &(Array){ELEMENT_UINT8, {1, {sizeof pattern.bytes}}, pattern.bytes});
    code_line(code, "});");
}

/* Positions and planes are in eye coordinates already, so the matrices come after them. */
bool emit_fixed_state(Emitter *emitter, Code *code, Code *undo, const Draw *draw)
{
    const size_t start = code->text.size;
    for (size_t i = 0; i < draw->state.count; i++) {
        if (!is_matrix(draw->state.items[i].key) && calls[draw->state.items[i].key])
            emit_calls(code, calls[draw->state.items[i].key], &draw->state.items[i]);
    }
    Code unneeded = code_new(emitter->arena, 0); /* glPopAttrib takes these back */
    emit_settings(code, &unneeded, draw, true);
    /* Mesa's glPopAttrib forgets this one. */
    emit_setting(&unneeded, undo, &draw_settings[SETTING_fog_source], draw);
    emit_texgen(code, &draw->fixed);
    if (draw->fixed.polygon_stipple)
        emit_polygon_stipple(code, &draw->state);
    const bool has_more = code->text.size > start;
    for (size_t i = 0; i < draw->state.count; i++) {
        const StateValue *state = &draw->state.items[i];
        if (!is_matrix(state->key))
            continue;
        emit_calls(code, calls[state->key], state);
        emit_calls(code, "glLoadMatrixf($v);", state);
        emit_calls(undo, calls[state->key], state);
        code_line(undo, "glLoadIdentity();");
    }
    return has_more;
}
