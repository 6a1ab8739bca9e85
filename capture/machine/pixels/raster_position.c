/* The raster position, which goes through the fixed vertex stage as a point does. Bitmaps and pixel
 * rectangles then take their place, colour and coordinates from it. */
#include "capture/machine/calls.h"

#include <math.h>
#include <string.h>

static float dot(const float *a, const float *b, size_t size)
{
    float sum = 0;
    for (size_t i = 0; i < size; i++)
        sum += a[i] * b[i];
    return sum;
}

static float unit_range(float value)
{
    return fminf(fmaxf(value, 0), 1);
}

/* A point in eye coordinates, as the lights see it. */
typedef struct LitPoint {
    const State *state;
    float position[3];
    float normal[3];
    float to_eye[3];
} LitPoint;

/* How much of a light arrives, and from where (OpenGL 2.1, section 2.14.1). */
static float light_strength(const LitPoint *point, unsigned light, float to_light[3])
{
    const StateValue place = state_get(point->state, STATE_LIGHT_POSITION, light);
    const bool is_local = place.value[3] != 0;
    for (size_t i = 0; i < 3; i++)
        to_light[i] =
            is_local ? place.value[i] / place.value[3] - point->position[i] : place.value[i];
    const float squared = dot(to_light, to_light, 3), powers[] = {1, sqrtf(squared), squared};
    const float strength =
        is_local ? 1 / dot(state_get(point->state, STATE_LIGHT_ATTENUATION, light).value, powers, 3)
                 : 1;
    vector3_normalize(to_light);
    const float cutoff = state_get(point->state, STATE_LIGHT_SPOT_CUTOFF, light).value[0];
    if (cutoff == 180)
        return strength;
    StateValue axis = state_get(point->state, STATE_LIGHT_SPOT_DIRECTION, light);
    vector3_normalize(axis.value);
    const float cosine = -dot(to_light, axis.value, 3);
    return cosine < cosf(cutoff * (float)M_PI / 180)
               ? 0
               : strength *
                     powf(cosine,
                          state_get(point->state, STATE_LIGHT_SPOT_EXPONENT, light).value[0]);
}

static void add_product(float color[3], float factor, StateValue light, StateValue material)
{
    for (size_t i = 0; i < 3; i++)
        color[i] += factor * light.value[i] * material.value[i];
}

static void add_light(const LitPoint *point, unsigned light, float color[3])
{
    const State *state = point->state;
    float to_light[3], halfway[3];
    const float strength = light_strength(point, light, to_light);
    const float facing = dot(point->normal, to_light, 3);
    add_product(color, strength, state_get(state, STATE_LIGHT_AMBIENT, light),
                state_get(state, STATE_MATERIAL_AMBIENT, 0));
    if (facing <= 0)
        return;
    add_product(color, strength * facing, state_get(state, STATE_LIGHT_DIFFUSE, light),
                state_get(state, STATE_MATERIAL_DIFFUSE, 0));
    for (size_t i = 0; i < 3; i++)
        halfway[i] = to_light[i] + point->to_eye[i];
    vector3_normalize(halfway);
    const float gloss = powf(fmaxf(dot(point->normal, halfway, 3), 0),
                             state_get(state, STATE_MATERIAL_SHININESS, 0).value[0]);
    add_product(color, strength * gloss, state_get(state, STATE_LIGHT_SPECULAR, light),
                state_get(state, STATE_MATERIAL_SPECULAR, 0));
}

static void light_color(Machine *machine, const float eye[4], float color[4])
{
    materials_take_color(machine);
    const ServerState *state = &machine->context->state;
    const float *given = state->current.values.values[SLOT_NORMAL];
    float normal[4] = {given[0], given[1], given[2], 0};
    mat4_transform(mat4_transpose(mat4_inverse(machine->context->stacks[STACK_MODELVIEW].top)),
                   normal, normal);
    if (is_enabled(machine, GL_NORMALIZE) || is_enabled(machine, GL_RESCALE_NORMAL))
        vector3_normalize(normal);
    LitPoint point = {.state = &state->values, .to_eye = {0, 0, 1}};
    for (size_t i = 0; i < 3; i++) {
        point.position[i] = eye[i] / eye[3];
        point.normal[i] = normal[i];
        point.to_eye[i] = state->settings.fixed.local_viewer ? -point.position[i] : point.to_eye[i];
    }
    vector3_normalize(point.to_eye);
    memcpy(color, state_get(point.state, STATE_MATERIAL_EMISSION, 0).value, 3 * sizeof *color);
    color[3] = state_get(point.state, STATE_MATERIAL_DIFFUSE, 0).value[3];
    add_product(color, 1, state_get(point.state, STATE_LIGHT_MODEL_AMBIENT, 0),
                state_get(point.state, STATE_MATERIAL_AMBIENT, 0));
    for (unsigned light = 0; light < MAX_LIGHTS; light++) {
        if (is_enabled(machine, GL_LIGHT0 + light))
            add_light(&point, light, color);
    }
}

/* `depth` is from 0 to 1. `distance` is for fog, unless that follows the fog coordinate. */
static void arrive(Machine *machine, const float at[2], float depth, float distance)
{
    ServerState *state = &machine->context->state;
    RasterPosition *raster = &state->current.raster;
    const StateValue range = state_get(&state->values, STATE_DEPTH_RANGE, 0);
    *raster = (RasterPosition){
        {at[0], at[1]},
        unit_range(range.value[0] + unit_range(depth) * (range.value[1] - range.value[0])),
        .values = state->current.values};
    if (state->settings.fixed.fog_source == FOG_FROM_DEPTH)
        raster->values.values[SLOT_FOG_COORD][0] = distance;
}

static void set_window_position(Machine *machine, const Call *call)
{
    float at[3] = {0};
    floats_at(call, 0, at, call->entry->size);
    arrive(machine, at, at[2], 0);
}

static bool is_clipped(const Machine *machine, const float eye[4], const float clip[4])
{
    bool found = !(clip[3] > 0 && fabsf(clip[0]) <= clip[3] && fabsf(clip[1]) <= clip[3] &&
                   fabsf(clip[2]) <= clip[3]);
    for (unsigned plane = 0; plane < MAX_CLIP_PLANES; plane++)
        found |= is_enabled(machine, GL_CLIP_PLANE0 + plane) &&
                 state_plane_distance(&machine->context->state.values, plane, eye) < 0;
    return found;
}

static bool generates_coordinates(const Machine *machine)
{
    const Switches *switches = &machine->context->state.switches;
    bool found = false;
    for (size_t i = 0; i < switches->count; i++)
        found |= switches->items[i].capability >= GL_TEXTURE_GEN_S &&
                 switches->items[i].capability <= GL_TEXTURE_GEN_Q;
    return found;
}

static void set_raster_position(Machine *machine, const Call *call)
{
    Context *context = machine->context;
    RasterPosition *raster = &context->state.current.raster;
    float eye[4] = {0, 0, 0, 1}, clip[4];
    floats_at(call, 0, eye, call->entry->size);
    mat4_transform(context->stacks[STACK_MODELVIEW].top, eye, eye);
    mat4_transform(context->stacks[STACK_PROJECTION].top, eye, clip);
    raster->is_clipped = is_clipped(machine, eye, clip);
    if (!raster->is_clipped) {
        const Rect viewport = context->state.viewport.rect;
        const float at[2] = {
            (clip[0] / clip[3] + 1) * (float)viewport.width / 2 + (float)viewport.x,
            (clip[1] / clip[3] + 1) * (float)viewport.height / 2 + (float)viewport.y};
        arrive(machine, at, (clip[2] / clip[3] + 1) / 2, fabsf(eye[2]));
    }
    for (unsigned set = 0; set < MAX_TEXCOORDS; set++) {
        float *coordinates = raster->values.values[SLOT_TEXCOORD + set];
        mat4_transform(context->stacks[STACK_TEXTURE + set].top, coordinates, coordinates);
    }
    if (is_enabled(machine, GL_LIGHTING))
        light_color(machine, eye, raster->values.values[SLOT_COLOR]);
    if (generates_coordinates(machine))
        raster->texture_problem = problem_new(
            machine, call, "glstep does not generate a raster position's texture coordinates");
    const Linked *glsl = glsl_in_use(machine);
    raster->problem =
        is_enabled(machine, GL_VERTEX_PROGRAM_ARB) || (glsl && glsl->stages[STAGE_VERTEX])
            ? problem_new(machine, call,
                          "glstep does not send a raster position through a vertex program")
            : NULL;
}

const CallRule raster_position_rules[] = {
    {"glRasterPos[234][sifd]*", set_raster_position, CALL_IN_BATCH, 0},
    {"glWindowPos[23][sifd]*", set_window_position, CALL_IN_BATCH, 0},
    {0},
};
