/* State that no pipeline holds, and that changes only some draws. Each draw that it can change gets
 * a problem, whatever the data of this run are. */
#include "capture/machine/calls.h"

typedef bool ValueTest(const float *value, unsigned size);

/* Whether a vertex of the draw can have such a value of the attribute. */
static bool has_value(const Draw *draw, AttributeKind kind, ValueTest *is_such)
{
    const Geometry *geometry = draw->geometry;
    bool found = false;
    for (size_t i = 0; i <= geometry->blocks.count; i++) {
        const AttributeValues *values =
            i < geometry->blocks.count ? &geometry->blocks.items[i].calls : &draw->constants;
        for (size_t j = 0; j < values->count; j++)
            found |= values->items[j].attribute.kind == kind &&
                     is_such(values->items[j].value, values->items[j].size);
    }
    for (size_t i = 0; i < geometry->arrays.count; i++) {
        const VertexArray *array = &geometry->arrays.items[i];
        for (size_t j = 0; array->attribute.kind == kind && j < geometry->vertex_count; j++)
            found |= is_such(array->values + j * array->size, array->size);
    }
    return found;
}

static bool is_out_of_range(const float *color, unsigned size)
{
    bool found = false;
    for (unsigned i = 0; i < size; i++)
        found |= !(color[i] >= 0 && color[i] <= 1);
    return found;
}

static bool is_tinted(const float *color, unsigned size)
{
    bool found = false;
    for (unsigned i = 0; i < size; i++)
        found |= color[i] != 1;
    return found;
}

static bool computes_colors(const Draw *draw)
{
    return draw->fixed.lighting || draw->program->shaders[STAGE_VERTEX];
}

/* A fixed-point target clamps a fragment's colour in the end. Before that, only the alpha test,
 * fog, the colour sum and the texture environments can see that it was not clamped. */
static bool sees_unclamped_fragments(const Draw *draw)
{
    if (draw->fixed.alpha_test != TEST_OFF || draw->fixed.fog != FOG_OFF ||
        (!draw->program->shaders[STAGE_FRAGMENT] && draw_sums_colors(draw)))
        return true;
    if (draw->program->shaders[STAGE_FRAGMENT] || draw->bindings.count != 1)
        return !draw->program->shaders[STAGE_FRAGMENT] && draw->bindings.count > 1;
    const Binding *binding = draw->bindings.items;
    if (binding->env == ENV_BLEND || binding->env == ENV_COMBINE)
        return true;
    const bool passes_texels =
        binding->env == ENV_REPLACE || (binding->env == ENV_MODULATE && !computes_colors(draw) &&
                                        !has_value(draw, ATTRIBUTE_COLOR, is_tinted));
    return format_info(binding->texture->format)->is_float && !passes_texels;
}

/* A pipeline clamps as a new context does (ARB_color_buffer_float): the colours of vertices always,
 * and those of fragments only for fixed-point targets. */
static void check_clamping(const ServerState *state, Operation *operation)
{
    const Draw *draw = &operation->command.draw;
    if (state->lighting.unclamped_problem && operation->reads_colors &&
        (computes_colors(draw) || has_value(draw, ATTRIBUTE_COLOR, is_out_of_range) ||
         has_value(draw, ATTRIBUTE_SECONDARY_COLOR, is_out_of_range)))
        operation_blame(operation, state->lighting.unclamped_problem);
    const Clamping *clamping = &state->color.fragments;
    bool is_float = false;
    for (size_t i = 0; i < draw->target_count; i++)
        is_float |= format_info(draw->targets[i]->format)->is_float;
    if (clamping->problem &&
        (clamping->always ? is_float : !is_float && sees_unclamped_fragments(draw)))
        operation_blame(operation, clamping->problem);
}

void draw_check_obstacles(Machine *machine, Operation *operation)
{
    const ServerState *state = &machine->context->state;
    check_clamping(state, operation);
}
