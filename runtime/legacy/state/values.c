/* Lights, materials, fog and the other values that programs can read too. */
#include "runtime/legacy/calls.h"
#include <math.h>
#include <string.h>

/* Where each key's first value lies in LegacyState.values, and the size of each. */
static uint16_t offsets[STATE_KEY_COUNT];
static uint16_t value_sizes[STATE_KEY_COUNT];

float *legacy_value(LegacyState *state, StateKey key, unsigned index)
{
    return &state->values[offsets[key] + index * value_sizes[key]];
}

void legacy_read_value(const void *state, StateKey key, unsigned index, float value[16])
{
    const float *values = ((const LegacyState *)state)->values;
    (void)memcpy(value, &values[offsets[key] + index * value_sizes[key]],
                 value_sizes[key] * sizeof *value);
}

void legacy_start_values(LegacyState *state)
{
    /* No driver is known to draw larger points. */
    const float any_point_size = 8192.0F;
    unsigned offset = 0;
    for (unsigned key = 0; key < (unsigned)STATE_KEY_COUNT; key++) {
        const StateInfo *info = state_info((StateKey)key);
        offsets[key] = (uint16_t)offset;
        value_sizes[key] = (uint16_t)info->size;
        for (unsigned index = 0; index < info->count; index++) {
            float initial[16];
            state_initial((StateKey)key, index, initial);
            (void)memcpy(&state->values[offset], initial, info->size * sizeof(float));
            offset += info->size;
        }
    }
    legacy_value(state, STATE_POINT_SIZE, 0)[2] = any_point_size;
}

StateKey legacy_material_key(size_t index)
{
    const size_t key = (size_t)STATE_MATERIAL_AMBIENT + index;
    return (StateKey)key;
}

bool legacy_material_follows(const float face_and_mode[2], unsigned face, StateKey key)
{
    bool follows = false;
    for (const ValuePart *part = material_parts; part->name != 0U; part++) {
        follows = follows || (part->key == key && (float)part->name == face_and_mode[1]);
    }
    const GLenum other = face == 0U ? (GLenum)GL_BACK : (GLenum)GL_FRONT;
    return follows && face_and_mode[0] != (float)other;
}

/* GL does so with every glColor. Here it waits for a call that ends the tracking, saves the
 * material or reads it. */
void legacy_take_color(const float color[4])
{
    LegacyState *state = &legacy_gl->state;
    for (unsigned i = 0; state->color_material != 0.0F && i < 8U; i++) {
        const StateKey key = legacy_material_key((size_t)i / 2U);
        if (legacy_material_follows(state->color_material_parts, i % 2U, key)) {
            (void)memcpy(legacy_value(state, key, i % 2U), color, 4U * sizeof *color);
        }
    }
}

static const ValuePart *part_named(const ValuePart *table, GLenum name)
{
    const ValuePart *part = table;
    while (part->name != 0U && part->name != name) {
        part++;
    }
    return part->name != 0U ? part : NULL;
}

void legacy_parameter(LegacyHandler *run, GLenum target, GLenum name, GLenum type,
                      const void *values, bool is_vector)
{
    const ValuePart *part = part_named(light_parts, name);
    part = part != NULL ? part : part_named(material_parts, name);
    part = part != NULL ? part : part_named(other_parts, name);
    const bool is_color =
        name == GL_TEXTURE_BORDER_COLOR || (part != NULL && value_is_color(*part));
    const size_t count = is_color || name == GL_EYE_PLANE || name == GL_OBJECT_PLANE ? 4U
                         : part != NULL                                              ? part->count
                                                                                     : 1U;
    LegacyCall call = {.run = run, .i = {[0] = (GLint)target, [1] = (GLint)name}};
    if (legacy_check(is_vector || count == 1U, GL_INVALID_ENUM)) {
        for (size_t i = 0; i < count; i++) {
            const float number =
                (float)number_in_memory(&((const char *)values)[i * number_size(type)], type);
            call.f[i] = is_color ? normalize_number(number, type) : number;
        }
        legacy_submit(&call);
    }
}

static void set_value_part(ValuePart part, unsigned index, const float *values)
{
    LegacyState *state = &legacy_gl->state;
    float given[4] = {0};
    if (legacy_check(index < state_info(part.key)->count, GL_INVALID_ENUM)) {
        (void)memcpy(given, values, part.count * sizeof *given);
        value_to_eye(part.key, legacy_value(state, STATE_MODELVIEW, 0), given);
        legacy_store(&legacy_value(state, part.key, index)[part.first], given, part.count);
    }
}

static bool is_in_range(GLenum name, float value)
{
    const bool is_attenuation = name >= GL_CONSTANT_ATTENUATION && name <= GL_QUADRATIC_ATTENUATION;
    const bool is_exponent = name == GL_SHININESS || name == GL_SPOT_EXPONENT;
    const bool fits = name == GL_SPOT_CUTOFF ? (value >= 0.0F && value <= 90.0F) || value == 180.0F
                      : is_exponent          ? value >= 0.0F && value <= 128.0F
                                    : !(is_attenuation || name == GL_FOG_DENSITY) || value >= 0.0F;
    return legacy_check(fits, GL_INVALID_VALUE);
}

void legacy_light(const LegacyCall *call)
{
    const ValuePart *part = part_named(light_parts, (GLenum)call->i[1]);
    if (legacy_check(part != NULL, GL_INVALID_ENUM) && is_in_range(part->name, call->f[0])) {
        set_value_part(*part, (unsigned)call->i[0] - GL_LIGHT0, call->f);
    }
}

/* Returns whether the call changes the material. */
static bool set_material(const LegacyCall *call, bool writes)
{
    LegacyState *state = &legacy_gl->state;
    bool changes = false;
    for (const ValuePart *part = material_parts; part->name != 0U; part++) {
        for (unsigned face = 0; part->name == (GLenum)call->i[1] && face < 2U; face++) {
            float *place = legacy_value(state, part->key, face);
            if ((GLenum)call->i[0] == (face == 0U ? GL_BACK : GL_FRONT) ||
                (state->color_material != 0.0F &&
                 legacy_material_follows(state->color_material_parts, face, part->key))) {
                continue;
            }
            changes = changes || !legacy_floats_match(place, call->f, part->count);
            if (writes) {
                (void)memcpy(place, call->f, part->count * sizeof(float));
            }
        }
    }
    return changes;
}

void legacy_material(const LegacyCall *call)
{
    const GLenum name = (GLenum)call->i[1];
    const GLenum face = (GLenum)call->i[0];
    const bool is_valid = (face == GL_FRONT || face == GL_BACK || face == GL_FRONT_AND_BACK) &&
                          (name == GL_COLOR_INDEXES || part_named(material_parts, name) != NULL);
    if (legacy_check(is_valid, GL_INVALID_ENUM) && is_in_range(name, call->f[0]) &&
        set_material(call, false)) {
        legacy_before_material();
        (void)set_material(call, true);
    }
}

/* For glFog, glLightModel, glPointParameter and glPixelTransfer. */
void legacy_named_value(const LegacyCall *call)
{
    const GLenum name = (GLenum)call->i[1];
    const ValuePart *part = part_named(other_parts, name);
    if (part == NULL) {
        legacy_put(name, false, call->f);
    }
    if (part != NULL && is_in_range(name, call->f[0])) {
        set_value_part(*part, 0, call->f);
    }
}

void legacy_texture_environment(const LegacyCall *call)
{
    const ValuePart *part = part_named(other_parts, (GLenum)call->i[1]);
    if (part == NULL) {
        legacy_put((GLenum)call->i[1], true, call->f);
    } else {
        set_value_part(*part, (unsigned)legacy_active_unit(), call->f);
    }
}

void legacy_texgen(const LegacyCall *call)
{
    static const uint16_t texgen_modes[] = {
        5, GL_OBJECT_LINEAR, GL_EYE_LINEAR, GL_SPHERE_MAP, GL_REFLECTION_MAP, GL_NORMAL_MAP};
    const unsigned lane = (unsigned)call->i[0] - GL_S;
    const GLenum name = (GLenum)call->i[1];
    const bool is_mode = name == GL_TEXTURE_GEN_MODE;
    const bool is_valid = is_mode ? legacy_is_choice(texgen_modes, call->f[0])
                                  : name == GL_EYE_PLANE || name == GL_OBJECT_PLANE;
    const StateKey key =
        name == GL_EYE_PLANE ? STATE_TEXGEN_EYE_PLANES : STATE_TEXGEN_OBJECT_PLANES;
    if (!legacy_check(lane < 4U && is_valid, GL_INVALID_ENUM)) {
        return;
    }
    if (is_mode) {
        legacy_put((GLenum)call->i[0], true, call->f);
    } else {
        set_value_part((ValuePart){0, key, 4U * lane, 4}, (unsigned)legacy_active_unit(), call->f);
    }
}

void legacy_clip_plane(const LegacyCall *call)
{
    set_value_part((ValuePart){0, STATE_CLIP_PLANE, 0, 4}, (unsigned)call->i[0] - GL_CLIP_PLANE0,
                   call->f);
}

void legacy_point_size(const LegacyCall *call)
{
    if (legacy_check(call->f[0] > 0.0F, GL_INVALID_VALUE)) {
        set_value_part((ValuePart){0, STATE_POINT_SIZE, 0, 1}, 0, call->f);
    }
}

void legacy_depth_range(const LegacyCall *call)
{
    const float range[] = {fminf(fmaxf(call->f[0], 0.0F), 1.0F),
                           fminf(fmaxf(call->f[1], 0.0F), 1.0F)};
    set_value_part((ValuePart){0, STATE_DEPTH_RANGE, 0, 2}, 0, range);
}
