/* Turns GL's current state into a draw that stands alone, and holds only what bears on it. */
#include "capture/machine/calls.h"

#include <string.h>

/* Those that a vertex shader can read. */
static const uint32_t fixed_slots = ((1U << SLOT_GENERIC) - 1) & ~(1U << SLOT_EDGE_FLAG);

Attribute slot_attribute(const Machine *machine, AttributeSlot slot)
{
    if (slot < SLOT_TEXCOORD)
        return (Attribute){.kind = (AttributeKind)slot};
    if (slot < SLOT_GENERIC)
        return (Attribute){.kind = ATTRIBUTE_TEXCOORD, .index = slot - SLOT_TEXCOORD};
    const Linked *glsl = glsl_in_use(machine);
    if (glsl && glsl->stages[STAGE_VERTEX])
        return (Attribute){.kind = ATTRIBUTE_NAMED, .name = glsl->attributes[slot - SLOT_GENERIC]};
    return (Attribute){.kind = ATTRIBUTE_GENERIC, .index = slot - SLOT_GENERIC};
}

/* GLSL comes before ARB assembly, stage by stage. NULL is the fixed stage. */
static const StageCode *active_stage(Machine *machine, Operation *operation, Stage stage)
{
    static const GLenum switches[] = {GL_VERTEX_PROGRAM_ARB, GL_FRAGMENT_PROGRAM_ARB};
    const Linked *glsl = glsl_in_use(machine);
    if (glsl && glsl->stages[stage]) {
        operation_blame(operation, glsl->problem);
        return glsl->stages[stage];
    }
    const ArbObject *arb = machine->context->arb[stage];
    if (!is_enabled(machine, switches[stage]) || !arb->code)
        return NULL;
    operation_blame(operation, arb->problem);
    arb_describe(machine, stage, &operation->command.draw);
    return arb->code;
}

static Program *program_for(Machine *machine, const StageCode *const stages[STAGE_COUNT])
{
    const Linked *glsl = glsl_in_use(machine);
    const bool is_binary = glsl && glsl->is_binary;
    const char *label = glsl ? label_of(machine, machine->context->glsl) : NULL;
    if (glsl && !label)
        label = glsl->shader_label;
    machine->key.size = 0;
    text_format(&machine->key, "%s %s ", is_binary ? "binary" : "program", label ? label : "");
    text_append(&machine->key, stages, STAGE_COUNT * sizeof *stages);
    MapEntry *entry = map_enter(machine->arena, &machine->interned, text_bytes(&machine->key));
    if (!entry->value) {
        Program *program = arena_new(machine->arena, Program);
        for (Stage stage = 0; stage < STAGE_COUNT; stage++)
            program->shaders[stage] = stages[stage] ? &stages[stage]->shader : NULL;
        program->name = label;
        program->offline = is_binary;
        entry->value = program;
    }
    return entry->value;
}

static bool reads_fog_coord(const Machine *machine, const StageCode *fragment)
{
    return fragment ? fragment->reads_fog_coord : is_enabled(machine, GL_FOG);
}

static uint32_t slots_read(const Machine *machine, const StageCode *const stages[STAGE_COUNT])
{
    const StageCode *vertex = stages[STAGE_VERTEX], *fragment = stages[STAGE_FRAGMENT];
    if (vertex) {
        const Linked *glsl = vertex->shader.language == LANGUAGE_ARB ? NULL : glsl_in_use(machine);
        uint32_t slots = vertex->shader.language == LANGUAGE_ESSL ? 0 : fixed_slots;
        for (unsigned i = 0; i < MAX_GENERICS; i++) {
            if (glsl ? glsl->attributes[i] != NULL : i > 0)
                slots |= 1U << (SLOT_GENERIC + i);
        }
        return slots;
    }
    uint32_t slots = 1U << SLOT_POSITION | (fragment ? fragment->slots : 1U << SLOT_COLOR);
    if (is_enabled(machine, GL_LIGHTING) &&
        (slots & (1U << SLOT_COLOR | 1U << SLOT_SECONDARY_COLOR)))
        slots |= 1U << SLOT_NORMAL | 1U << SLOT_COLOR;
    else if (!fragment && is_enabled(machine, GL_COLOR_SUM))
        slots |= 1U << SLOT_SECONDARY_COLOR;
    const ServerState *state = &machine->context->state;
    if (units_need_normals(state, fragment))
        slots |= 1U << SLOT_NORMAL;
    if (reads_fog_coord(machine, fragment) &&
        state->settings.fixed.fog_source == FOG_FROM_COORDINATE)
        slots |= 1U << SLOT_FOG_COORD;
    return slots;
}

/* A draw buffer of GL_NONE among others still takes up an output of the program. */
static Image *spare_target(Machine *machine, const Image *like, size_t index)
{
    machine->key.size = 0;
    text_format(&machine->key, "spare %zu %zu", like->index, index);
    MapEntry *entry = map_enter(machine->arena, &machine->interned, text_bytes(&machine->key));
    const Texture *texture = &like->texture;
    if (!entry->value)
        entry->value = image_new(machine, "unused", texture->target, texture->format,
                                 texture->width, texture->height);
    return entry->value;
}

static void describe_targets(Machine *machine, const Call *call, Operation *operation,
                             Targets targets)
{
    const ServerState *state = &machine->context->state;
    Draw *draw = &operation->command.draw;
    draw->target_count = targets.count;
    for (size_t i = 0; i < targets.count; i++) {
        Image *image = targets.colors[i];
        draw->targets[i] =
            &(image ? image : spare_target(machine, targets.colors[targets.count - 1], i))->texture;
        for (size_t j = 0; image && j < 4; j++)
            draw->color_mask[j] &=
                image->channels[j] || !format_info(image->texture.format)->stored[j];
    }
    for (size_t i = 0; i < targets.count; i++) {
        for (size_t j = 0; targets.colors[i] && j < 4; j++) {
            if (targets.colors[i]->channels[j] && state->settings.color_mask[j] &&
                !draw->color_mask[j])
                operation_blame(operation,
                                problem_new(machine, call, "its targets have unlike channels"));
        }
    }
    if (draw->depth_test != TEST_OFF)
        draw->depth_target = &targets.depth->texture;
    if (targets.stencil && draw->stencil_test[0] != TEST_OFF) {
        draw->depth_target = &targets.stencil->texture;
        targets.stencil->texture.has_stencil = targets.stencil->channels[1] = true;
    }
}

static void describe_raster(Machine *machine, Operation *operation)
{
    const ServerState *state = &machine->context->state;
    Draw *draw = &operation->command.draw;
    draw->viewport = state->viewport.rect;
    const Rect clip = framebuffer_clip(machine);
    draw->has_scissor = !rect_contains(clip, everywhere);
    if (draw->has_scissor)
        draw->scissor = clip;
}

/* Whether a value bears on the fixed stages of the draw. */
static bool is_heeded(const Draw *draw, const StateValue *value)
{
    const FixedFunction *fixed = &draw->fixed;
    if (value->key == STATE_POLYGON_STIPPLE)
        return fixed->polygon_stipple;
    if (value->key == STATE_COORD_REPLACE)
        return fixed->point_sprite;
    if (value->key == STATE_CLIP_PLANE)
        return fixed->clip_planes >> value->index & 1U;
    if (value->key == STATE_TEXGEN_EYE_PLANES || value->key == STATE_TEXGEN_OBJECT_PLANES)
        return texgen_used_lanes(fixed->texgen[value->index]) > 0;
    for (size_t i = 0; value->key == STATE_TEXENV_COLOR && i < draw->bindings.count; i++) {
        const Binding *binding = &draw->bindings.items[i];
        if (binding->unit == value->index &&
            (binding->env == ENV_BLEND || binding->env == ENV_COMBINE))
            return true;
    }
    const GLbitfield groups = GL_POINT_BIT | GL_VIEWPORT_BIT |
                              (fixed->lighting ? GL_LIGHTING_BIT : 0) |
                              (fixed->fog != FOG_OFF ? GL_FOG_BIT : 0);
    return (state_group(value->key) & groups) &&
           !material_follows_color(fixed, (Face)value->index, value->key);
}

static void describe_values(Machine *machine, Draw *draw,
                            const StageCode *const stages[STAGE_COUNT], uint32_t slots)
{
    bool reads_state = false;
    for (Stage stage = 0; stage < STAGE_COUNT; stage++) {
        reads_state |= stages[stage] && stages[stage]->reads_state;
        if (stages[stage] && stages[stage]->reads_matrices)
            slots = fixed_slots;
    }
    if (reads_state)
        materials_take_color(machine);
    const State *values = &machine->context->state.values;
    matrices_describe(machine, slots, draw);
    for (size_t i = 0; i < values->count; i++) {
        if (reads_state || is_heeded(draw, &values->items[i]))
            vec_push(machine->arena, &draw->state, values->items[i]);
    }
}

static void describe_uniforms(Machine *machine, Draw *draw)
{
    const Linked *glsl = glsl_in_use(machine);
    for (size_t i = 0; glsl && i < glsl->variables.count; i++) {
        const UniformVariable *variable = glsl->variables.items[i];
        if (!variable->is_sampler && variable->uniform.values)
            vec_push(machine->arena, &draw->uniforms, variable->uniform);
    }
}

Operation *draw_begin(Machine *machine, const Call *call, uint32_t *slots)
{
    Operation *operation = operation_add(machine, call, COMMAND_DRAW);
    Draw *draw = &operation->command.draw;
    const StageCode *const stages[STAGE_COUNT] = {active_stage(machine, operation, STAGE_VERTEX),
                                                  active_stage(machine, operation, STAGE_FRAGMENT)};
    operation->last_call = machine->traced_call;
    draw->program = program_for(machine, stages);
    operation->may_discard = stages[STAGE_FRAGMENT] && stages[STAGE_FRAGMENT]->discards;
    *slots = slots_read(machine, stages);
    const Targets targets = framebuffer_targets(machine);
    const uint32_t colors = 1U << SLOT_COLOR | 1U << SLOT_SECONDARY_COLOR;
    const bool reads_colors = !stages[STAGE_FRAGMENT] || (stages[STAGE_FRAGMENT]->slots & colors);
    const bool is_lit = !stages[STAGE_VERTEX] && is_enabled(machine, GL_LIGHTING);
    const bool in_scope[SCOPE_COUNT] = {
        [SCOPE_ALL_DRAWS] = true,
        [SCOPE_POLYGONS] = true, /* until draw_finish() knows the geometry */
        [SCOPE_LINES] = true,
        [SCOPE_POINTS] = true,
        [SCOPE_DEPTH_TARGET] = targets.depth != NULL,
        [SCOPE_STENCIL_TARGET] = targets.stencil != NULL,
        [SCOPE_FIXED_NORMALS] = !stages[STAGE_VERTEX] && (*slots & 1U << SLOT_NORMAL),
        [SCOPE_VERTEX_COLORS] = reads_colors,
        [SCOPE_SHADER_COLORS] = reads_colors && stages[STAGE_VERTEX],
        [SCOPE_COLOR_MATERIAL] = is_enabled(machine, GL_COLOR_MATERIAL),
        [SCOPE_FIXED_FRAGMENT] = !stages[STAGE_FRAGMENT],
        [SCOPE_COLOR_SUM] = !stages[STAGE_FRAGMENT] && !is_lit,
        [SCOPE_FIXED_FOG_COORD] =
            !stages[STAGE_VERTEX] && reads_fog_coord(machine, stages[STAGE_FRAGMENT]),
    };
    operation->reads_colors = reads_colors;
    operation_blame(operation, targets.problem);
    settings_describe(machine, operation, in_scope);
    if (setting_is_used(&draw_settings[SETTING_polygon_mode], draw))
        *slots |= 1U << SLOT_EDGE_FLAG;
    describe_targets(machine, call, operation, targets);
    describe_raster(machine, operation);
    draw_bind_textures(machine, call, operation, stages[STAGE_FRAGMENT], slots);
    describe_uniforms(machine, draw);
    if (!stages[STAGE_VERTEX])
        units_describe_texgen(&machine->context->state, operation, *slots);
    if (in_scope[SCOPE_FIXED_FOG_COORD] && draw->fixed.fog_source == FOG_FROM_DEPTH)
        operation_blame(operation, machine->context->state.fog.distance_problem);
    describe_values(machine, draw, stages, *slots);
    materials_foresee_mesa(machine, operation);
    operation_blame(operation, switches_problem(machine));
    machine_afford(machine, call,
                   draw->uniforms.count * sizeof(Uniform) +
                       draw->parameters.count * sizeof(Parameter));
    return operation;
}

/* That of the vertex array object, or else of the first buffer that has one. */
static const char *geometry_label(Machine *machine)
{
    const Pointers *pointers = &machine->context->client.pointers;
    const char *label = label_of(machine, machine->context->vertex_array);
    for (AttributeSlot slot = 0; !label && slot < SLOT_COUNT; slot++)
        label =
            pointers->slots[slot].enabled ? label_of(machine, pointers->slots[slot].buffer) : NULL;
    return label;
}

void draw_finish(Machine *machine, Operation *operation, const Geometry *geometry, uint32_t slots,
                 const Currents *current)
{
    Draw *draw = &operation->command.draw;
    draw->geometry = geometry_intern(machine, geometry);
    if (geometry->form == GEOMETRY_BUFFERS && !draw->geometry->name)
        draw->geometry->name = geometry_label(machine);
    if (!draw->geometry->name)
        draw->geometry->name = geometry->form == GEOMETRY_BITMAPS ? "text" : machine->running_list;
    for (AttributeSlot slot = SLOT_NORMAL; slot < SLOT_COUNT; slot++) {
        AttributeValue constant = {slot_attribute(machine, slot), 4, {0}};
        slot_initial_value(slot, constant.value);
        if (!(slots >> slot & 1U) || floats_equal(constant.value, current->values[slot], 4))
            continue;
        memcpy(constant.value, current->values[slot], sizeof constant.value);
        constant.size = slot == SLOT_FOG_COORD || slot == SLOT_EDGE_FLAG      ? 1
                        : slot == SLOT_NORMAL || slot == SLOT_SECONDARY_COLOR ? 3
                                                                              : 4;
        vec_push(machine->arena, &draw->constants, constant);
    }
    raster_finish(machine, operation);
    draw_check_obstacles(machine, operation);
}
