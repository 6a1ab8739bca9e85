/* Materials that change with the vertices: under GL_COLOR_MATERIAL, and by glMaterial between
 * glBegin and glEnd (OpenGL 2.1, sections 2.14.2 and 2.14.3). */
#include "capture/machine/calls.h"

#include <string.h>

bool material_is_tracked(const Machine *machine, Face face, StateKey key)
{
    FixedFunction fixed = machine->context->state.settings.fixed;
    fixed.color_material = is_enabled(machine, GL_COLOR_MATERIAL);
    return material_follows_color(&fixed, face, key);
}

void materials_take_color(Machine *machine)
{
    machine->context->late_materials.lasting = 0;
    const float *color = machine->context->state.current.values.values[SLOT_COLOR];
    for (Face face = 0; face < FACE_COUNT; face++) {
        for (StateKey key = STATE_MATERIAL_AMBIENT; key < STATE_MATERIAL_SHININESS; key++) {
            if (material_is_tracked(machine, face, key))
                values_set(machine, key, face, color);
        }
    }
}

static unsigned material_bit(Face face, StateKey key)
{
    return 1U << ((key - STATE_MATERIAL_AMBIENT) * FACE_COUNT + face);
}

void material_was_set(Machine *machine, Face face, StateKey key)
{
    if (!machine->batch.is_open)
        machine->context->late_materials.undrawn |= material_bit(face, key);
}

void materials_switch(Machine *machine, bool on)
{
    LateMaterials *late = &machine->context->late_materials;
    if (on == is_enabled(machine, GL_COLOR_MATERIAL))
        return;
    materials_take_color(machine);
    late->lasting = on ? late->undrawn : 0;
    memcpy(late->color, machine->context->state.current.values.values[SLOT_COLOR],
           sizeof late->color);
}

void materials_foresee_mesa(Machine *machine, Operation *operation)
{
    const ServerState *now = &machine->context->state;
    const Draw *draw = &operation->command.draw;
    LateMaterials *late = &machine->context->late_materials;
    late->undrawn = 0;
    if (!floats_equal(late->color, now->current.values.values[SLOT_COLOR], 4))
        late->lasting = 0;
    if (!late->lasting || !draw->fixed.color_material)
        return;
    State *state = arena_copy(machine->arena, &draw->state, sizeof *state);
    vec_unshare(machine->arena, state);
    for (Face face = 0; face < FACE_COUNT; face++) {
        for (StateKey key = STATE_MATERIAL_AMBIENT; key < STATE_MATERIAL_SHININESS; key++) {
            const bool lasts = late->lasting & material_bit(face, key);
            const StateValue set = state_get(&now->values, key, face);
            if (!material_is_tracked(machine, face, key))
                continue;
            state_set(machine->arena, state, key, face, lasts ? set.value : late->color);
            operation->mesa_state = lasts ? state : operation->mesa_state;
        }
    }
}

/* Whether the part of the material bears on the draw, and is no longer what the draw began with. */
static bool has_changed(const Machine *machine, const Draw *draw, Face face, StateKey key)
{
    if ((face == FACE_BACK && !draw->fixed.two_sided) || material_is_tracked(machine, face, key))
        return false;
    return !floats_equal(state_get(&machine->context->state.values, key, face).value,
                         state_get(&draw->state, key, face).value, state_info(key)->size);
}

/* Whether the parts that follow the colour under `fixed` all have one value in `state`. */
static bool find_one_color(const FixedFunction *fixed, const State *state, float color[4])
{
    bool is_known = false;
    for (Face face = 0; face < FACE_COUNT; face++) {
        for (StateKey key = STATE_MATERIAL_AMBIENT; key < STATE_MATERIAL_SHININESS; key++) {
            const StateValue part = state_get(state, key, face);
            if (!material_follows_color(fixed, face, key))
                continue;
            if (is_known && !floats_equal(color, part.value, 4))
                return false;
            memcpy(color, part.value, 4 * sizeof *color);
            is_known = true;
        }
    }
    return is_known;
}

/* Whether all that has changed follows the colour under `fixed`. */
static bool covers_changes(const Machine *machine, const Draw *draw, const FixedFunction *fixed)
{
    for (Face face = 0; face < FACE_COUNT; face++) {
        for (StateKey key = STATE_MATERIAL_AMBIENT; key <= STATE_MATERIAL_SHININESS; key++) {
            if (has_changed(machine, draw, face, key) && !material_follows_color(fixed, face, key))
                return false;
        }
    }
    return true;
}

/* Whether colour material, set as in `fixed`, gives the present material with the colour `now`. */
static bool color_serves(const Machine *machine, const Draw *draw, const FixedFunction *fixed,
                         float now[4])
{
    return covers_changes(machine, draw, fixed) &&
           find_one_color(fixed, &machine->context->state.values, now);
}

/* Lighting leaves a vertex's colour unused, so that can carry the part of the material that
 * changes. Looks for the mode of colour material that does so, and turns it on. */
static bool carry_in_color(Machine *machine, Draw *draw, float now[4])
{
    FixedFunction fixed = draw->fixed;
    fixed.color_material = true;
    for (MaterialMode mode = 0; mode < MATERIAL_MODE_COUNT; mode++) {
        for (MaterialFaces faces = 0; faces < MATERIAL_FACES_COUNT; faces++) {
            float before[4];
            fixed.color_material_mode = mode;
            fixed.color_material_face = faces;
            if (!color_serves(machine, draw, &fixed, now) ||
                !find_one_color(&fixed, &draw->state, before))
                continue;
            draw->fixed = fixed;
            immediate_take_over_color(machine, before);
            return true;
        }
    }
    return false;
}

void materials_reach_vertex(Machine *machine)
{
    BlockBatch *batch = &machine->batch;
    Draw *draw = &batch->operation->command.draw;
    float color[4];
    if (batch->color_is_material && color_serves(machine, draw, &draw->fixed, color)) {
        immediate_add_material_color(machine, color);
        return;
    }
    if (!batch->color_is_material && covers_changes(machine, draw, &(FixedFunction){0}))
        return;
    if (immediate_start_anew(machine))
        return;
    if (!draw->fixed.color_material && carry_in_color(machine, draw, color))
        immediate_add_material_color(machine, color);
    else
        operation_blame(batch->operation,
                        problem_new(machine, &batch->material_call,
                                    "within one primitive, a pipeline's vertices can differ in "
                                    "only one colour of their material"));
}
