/* Lights, materials, fog and the other values of the fixed stages that programs can read too. */
#include "capture/machine/calls.h"

#include <string.h>

void values_set(Machine *machine, StateKey key, unsigned index, const float *value)
{
    State *values = &machine->context->state.values;
    const StateValue old = state_get(values, key, index);
    if (floats_equal(old.value, value, state_info(key)->size))
        return;
    vec_unshare(machine->arena, values);
    state_set(machine->arena, values, key, index, value);
}

GLbitfield values_group(StateKey key)
{
    if (key <= STATE_LIGHT_MODEL_AMBIENT)
        return GL_LIGHTING_BIT;
    if (key <= STATE_TEXENV_COLOR)
        return GL_TEXTURE_BIT;
    if (key <= STATE_FOG_PARAMETERS)
        return GL_FOG_BIT;
    if (key == STATE_CLIP_PLANE)
        return GL_TRANSFORM_BIT;
    if (key == STATE_POLYGON_STIPPLE)
        return GL_POLYGON_STIPPLE_BIT;
    return key == STATE_DEPTH_RANGE ? GL_VIEWPORT_BIT : GL_POINT_BIT;
}

/* A parameter's name, and the part of a value that it sets. */
typedef struct ValuePart {
    GLenum name;
    StateKey key;
    unsigned first;
    unsigned count;
} ValuePart;

static const ValuePart light_parts[] = {
    {GL_AMBIENT, STATE_LIGHT_AMBIENT, 0, 4},
    {GL_DIFFUSE, STATE_LIGHT_DIFFUSE, 0, 4},
    {GL_SPECULAR, STATE_LIGHT_SPECULAR, 0, 4},
    {GL_POSITION, STATE_LIGHT_POSITION, 0, 4},
    {GL_SPOT_DIRECTION, STATE_LIGHT_SPOT_DIRECTION, 0, 3},
    {GL_SPOT_EXPONENT, STATE_LIGHT_SPOT_EXPONENT, 0, 1},
    {GL_SPOT_CUTOFF, STATE_LIGHT_SPOT_CUTOFF, 0, 1},
    {GL_CONSTANT_ATTENUATION, STATE_LIGHT_ATTENUATION, 0, 1},
    {GL_LINEAR_ATTENUATION, STATE_LIGHT_ATTENUATION, 1, 1},
    {GL_QUADRATIC_ATTENUATION, STATE_LIGHT_ATTENUATION, 2, 1},
    {0},
};

static const ValuePart material_parts[] = {
    {GL_AMBIENT, STATE_MATERIAL_AMBIENT, 0, 4},
    {GL_DIFFUSE, STATE_MATERIAL_DIFFUSE, 0, 4},
    {GL_AMBIENT_AND_DIFFUSE, STATE_MATERIAL_AMBIENT, 0, 4},
    {GL_AMBIENT_AND_DIFFUSE, STATE_MATERIAL_DIFFUSE, 0, 4},
    {GL_SPECULAR, STATE_MATERIAL_SPECULAR, 0, 4},
    {GL_EMISSION, STATE_MATERIAL_EMISSION, 0, 4},
    {GL_SHININESS, STATE_MATERIAL_SHININESS, 0, 1},
    {0},
};

static const ValuePart other_parts[] = {
    {GL_LIGHT_MODEL_AMBIENT, STATE_LIGHT_MODEL_AMBIENT, 0, 4},
    {GL_TEXTURE_ENV_COLOR, STATE_TEXENV_COLOR, 0, 4},
    {GL_FOG_COLOR, STATE_FOG_COLOR, 0, 4},
    {GL_FOG_DENSITY, STATE_FOG_PARAMETERS, 0, 1},
    {GL_FOG_START, STATE_FOG_PARAMETERS, 1, 1},
    {GL_FOG_END, STATE_FOG_PARAMETERS, 2, 1},
    {GL_POINT_SIZE_MIN, STATE_POINT_SIZE, 1, 1},
    {GL_POINT_SIZE_MAX, STATE_POINT_SIZE, 2, 1},
    {GL_POINT_FADE_THRESHOLD_SIZE, STATE_POINT_SIZE, 3, 1},
    {GL_POINT_DISTANCE_ATTENUATION, STATE_POINT_ATTENUATION, 0, 3},
    {GL_COORD_REPLACE, STATE_COORD_REPLACE, 0, 1},
    {0},
};

/* The value is in the arguments from `at` on. */
static void apply(Machine *machine, const Call *call, size_t at, ValuePart part, unsigned index)
{
    if (index >= state_info(part.key)->count)
        return;
    const bool is_placed =
        part.key == STATE_LIGHT_POSITION || part.key == STATE_LIGHT_SPOT_DIRECTION;
    const bool is_eye_plane = part.key == STATE_TEXGEN_EYE_PLANES || part.key == STATE_CLIP_PLANE;
    const bool is_color =
        part.count == 4 && !is_placed && !is_eye_plane && part.key != STATE_TEXGEN_OBJECT_PLANES;
    float given[4] = {0};
    floats_at(call, at, given, part.count);
    for (size_t i = 0; is_color && i < 4; i++)
        given[i] = normalize_number(given[i], call->entry->type);
    const Mat4 modelview = machine->context->stacks[STACK_MODELVIEW].top;
    if (is_placed || is_eye_plane)
        mat4_transform(is_placed ? modelview : mat4_transpose(mat4_inverse(modelview)), given,
                       given);
    StateValue whole = state_get(&machine->context->state.values, part.key, index);
    memcpy(whole.value + part.first, given, part.count * sizeof *given);
    values_set(machine, part.key, index, whole.value);
}

/* The name is argument `at`. Returns whether the table has it. */
static bool apply_named(Machine *machine, const Call *call, size_t at, const ValuePart *table,
                        unsigned index)
{
    bool found = false;
    for (; table->name; table++) {
        if (table->name == enum_at(call, at)) {
            apply(machine, call, at + 1, *table, index);
            found = true;
        }
    }
    return found;
}

static void set_light(Machine *machine, const Call *call)
{
    apply_named(machine, call, 1, light_parts, enum_at(call, 0) - GL_LIGHT0);
}

/* GL_COLOR_MATERIAL keeps the values that follow the colour. */
static void set_material(Machine *machine, const Call *call)
{
    for (Face face = 0; face < FACE_COUNT; face++) {
        const bool is_meant = enum_at(call, 0) != (face == FACE_FRONT ? GL_BACK : GL_FRONT);
        for (const ValuePart *part = material_parts; is_meant && part->name; part++) {
            if (part->name != enum_at(call, 1) || material_is_tracked(machine, face, part->key))
                continue;
            apply(machine, call, 2, *part, face);
            material_was_set(machine, face, part->key);
        }
    }
    BlockBatch *batch = &machine->batch;
    if (!batch->is_open)
        return;
    batch->material_varies = true;
    batch->has_new_material = batch->operation->command.draw.fixed.lighting;
    batch->material_call =
        (Call){.number = call->number, .entry = call->entry, .source = call->source};
}

static const Problem *unless(Machine *machine, const Call *call, bool is_initial, size_t name)
{
    return is_initial
               ? NULL
               : problem_new(machine, call, "a pipeline has no %s", name_at(machine, call, name));
}

static void set_light_model(Machine *machine, const Call *call)
{
    if (!settings_select(machine, call) && !apply_named(machine, call, 0, other_parts, 0))
        machine_bar(machine, call, unless(machine, call, false, 0));
}

/* The other parameters count only for NVIDIA's texture shaders, which are refused in their own
 * right. */
static void set_texture_env(Machine *machine, const Call *call)
{
    if (!apply_named(machine, call, 1, other_parts, machine->context->state.texture.active))
        unit_follow_environment(machine, call);
}

static void set_texgen(Machine *machine, const Call *call)
{
    const unsigned lane = enum_at(call, 0) - GL_S;
    const StateKey key =
        enum_at(call, 1) == GL_EYE_PLANE ? STATE_TEXGEN_EYE_PLANES : STATE_TEXGEN_OBJECT_PLANES;
    if (lane >= 4)
        return;
    if (enum_at(call, 1) == GL_TEXTURE_GEN_MODE)
        unit_follow_texgen(machine, call, lane);
    else
        apply(machine, call, 2, (ValuePart){0, key, 4 * lane, 4},
              machine->context->state.texture.active);
}

static void set_clip_plane(Machine *machine, const Call *call)
{
    apply(machine, call, 1, (ValuePart){0, STATE_CLIP_PLANE, 0, 4},
          enum_at(call, 0) - GL_CLIP_PLANE0);
}

static void set_point_parameter(Machine *machine, const Call *call)
{
    machine->context->state.point.has_maximum |= enum_at(call, 0) == GL_POINT_SIZE_MAX;
    if (!apply_named(machine, call, 0, other_parts, 0))
        settings_select(machine, call);
}

static void set_fog(Machine *machine, const Call *call)
{
    apply_named(machine, call, 0, other_parts, 0);
    if (enum_at(call, 0) == GL_FOG_DISTANCE_MODE_NV)
        machine->context->state.fog.distance_problem =
            unless(machine, call, enum_at(call, 1) == GL_EYE_PLANE_ABSOLUTE_NV, 0);
    settings_select(machine, call);
}

static void set_point_size(Machine *machine, const Call *call)
{
    apply(machine, call, 0, (ValuePart){0, STATE_POINT_SIZE, 0, 1}, 0);
}

static void set_depth_range(Machine *machine, const Call *call)
{
    apply(machine, call, 0, (ValuePart){0, STATE_DEPTH_RANGE, 0, 2}, 0);
}

const CallRule lighting_rules[] = {
    {"glLight[if]*", set_light, 0, 0},
    {"glMaterial[if]*", set_material, 0, 0},
    {"glLightModel[if]*", set_light_model, 0, 0},
    {"glTexEnv[if]*", set_texture_env, 0, 0},
    {"glTexGen[ifd]*", set_texgen, 0, 0},
    {"glClipPlane*", set_clip_plane, 0, 0},
    {"glFog[if]*", set_fog, 0, 0},
    {"glPointParameter[if]*", set_point_parameter, 0, 0},
    {"glPointSize", set_point_size, 0, 0},
    {"glDepthRange", set_depth_range, 0, 0},
    {"glDepthRangef", set_depth_range, 0, 0},
    {0},
};
