/* The raster position, which goes through the fixed vertex stage as a point does. Bitmaps and pixel
 * rectangles then take their place, colour and coordinates from it. */
#include "capture/machine/calls.h"

#include <math.h>
#include <string.h>

static float unit_range(float value)
{
    return fminf(fmaxf(value, 0), 1);
}

static void get_value(const void *state, StateKey key, unsigned index, float value[16])
{
    memcpy(value, state_get(state, key, index).value, state_info(key)->size * sizeof *value);
}

static void light_color(Machine *machine, const float eye[4], float color[4])
{
    materials_take_color(machine);
    const ServerState *state = &machine->context->state;
    PointLighting lighting = {.normalizes = is_enabled(machine, GL_NORMALIZE) ||
                                            is_enabled(machine, GL_RESCALE_NORMAL),
                              .has_local_viewer = state->settings.fixed.local_viewer};
    for (unsigned light = 0; light < MAX_LIGHTS; light++)
        lighting.lights |= (unsigned)is_enabled(machine, GL_LIGHT0 + light) << light;
    light_point((StateSource){&state->values, get_value}, lighting,
                machine->context->stacks[STACK_MODELVIEW].top.m, eye,
                state->current.values.values[SLOT_NORMAL], color);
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
