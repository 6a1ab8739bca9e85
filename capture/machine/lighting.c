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

/* The value is in the arguments from `at` on. */
static void apply(Machine *machine, const Call *call, size_t at, ValuePart part, unsigned index)
{
    if (index >= state_info(part.key)->count)
        return;
    float given[4] = {0};
    floats_at(call, at, given, part.count);
    for (size_t i = 0; value_is_color(part) && i < 4; i++)
        given[i] = normalize_number(given[i], call->entry->type);
    value_to_eye(part.key, machine->context->stacks[STACK_MODELVIEW].top.m, given);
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
