/* glClear, and the state of rasterization and of the per-fragment operations that is not in the
 * table of settings. */
#include "capture/machine/calls.h"

#include <string.h>

static ServerState *state_of(Machine *machine)
{
    return &machine->context->state;
}

/* apitrace tells a new window's size with a viewport of its own. */
static void set_viewport(Machine *machine, const Call *call)
{
    state_of(machine)->viewport.rect = rect_at(call, 0);
    const Drawable *surface = machine->context->draw_surface;
    if (call->fake && surface) {
        image_reaches(surface->color.image, rect_at(call, 0));
        if (surface->depth.image)
            image_reaches(surface->depth.image, rect_at(call, 0));
        if (surface->stencil.image)
            image_reaches(surface->stencil.image, rect_at(call, 0));
    }
}

static void set_scissor(Machine *machine, const Call *call)
{
    state_of(machine)->scissor.rect = rect_at(call, 0);
}

static void set_clear_color(Machine *machine, const Call *call)
{
    floats_at(call, 0, state_of(machine)->color.clear, 4);
}

static void set_clear_depth(Machine *machine, const Call *call)
{
    floats_at(call, 0, &state_of(machine)->depth.clear, 1);
}

static void set_clear_stencil(Machine *machine, const Call *call)
{
    state_of(machine)->stencil.clear = (float)(enum_at(call, 0) & STENCIL_MAX);
}

static void set_clamping(Machine *machine, const Call *call)
{
    ServerState *state = state_of(machine);
    const GLenum target = enum_at(call, 0), value = enum_at(call, 1);
    const bool is_initial = value == (target == GL_CLAMP_VERTEX_COLOR ? GL_TRUE : GL_FIXED_ONLY);
    const Clamping clamping = {
        value == GL_TRUE, is_initial ? NULL
                                     : problem_new(machine, call, "a pipeline cannot set %s to %s",
                                                   name_at(machine, call, 0),
                                                   value == GL_FIXED_ONLY ? "GL_FIXED_ONLY"
                                                   : value                ? "GL_TRUE"
                                                                          : "GL_FALSE")};
    if (target == GL_CLAMP_VERTEX_COLOR)
        state->lighting.unclamped_problem = clamping.problem;
    else if (target == GL_CLAMP_FRAGMENT_COLOR)
        state->color.fragments = clamping;
    else
        state->color.reads = clamping;
}

static void clear_image(Machine *machine, const Call *call, Image *image, Clear clear,
                        const Problem *problem)
{
    bool writes = false;
    for (size_t i = 0; image && i < 4; i++) {
        writes = writes || (clear.mask[i] && image->channels[i]);
        if (!image->channels[i] && format_info(image->texture.format)->stored[i])
            clear.value[i] = 0;
    }
    if (!writes || rect_is_empty(clear.region))
        return;
    clear.texture = &image->texture;
    Operation *operation = operation_add(machine, call, COMMAND_CLEAR);
    operation->command.clear = clear;
    operation->problem = problem;
}

/* An image gets its stencil from the first draw that tests it, so it may yet get one. */
static void clear_depth_and_stencil(Machine *machine, const Call *call, Targets targets,
                                    Rect region)
{
    const ServerState *state = state_of(machine);
    const unsigned bits = state->settings.stencil_write_mask[0];
    const bool depth =
        targets.depth && (enum_at(call, 0) & GL_DEPTH_BUFFER_BIT) && state->settings.depth_write;
    const bool stencil = targets.stencil && (enum_at(call, 0) & GL_STENCIL_BUFFER_BIT) && bits != 0;
    if ((!depth && !stencil) || rect_is_empty(region))
        return;
    Operation *operation = operation_add(machine, call, COMMAND_CLEAR);
    operation->command.clear =
        (Clear){&(depth ? targets.depth : targets.stencil)->texture,
                region,
                {depth ? state->depth.clear : 0, stencil ? state->stencil.clear : 0},
                {depth, stencil, true, true},
                stencil ? (int)(STENCIL_MAX - bits) : 0};
    operation->problem = targets.problem;
}

static void clear_buffers(Machine *machine, const Call *call)
{
    const ServerState *state = state_of(machine);
    Targets targets = framebuffer_targets(machine);
    const Switch *discard = switch_find(&state->switches, GL_RASTERIZER_DISCARD, 0);
    if (discard)
        targets.problem = switch_problem(machine, discard);
    if (enum_at(call, 0) & GL_ACCUM_BUFFER_BIT)
        accumulation_clear(machine, call);
    Clear color = {.region = framebuffer_clip(machine)};
    memcpy(color.value, state->color.clear, sizeof color.value);
    memcpy(color.mask, state->settings.color_mask, sizeof color.mask);
    for (size_t i = 0; i < targets.count && (enum_at(call, 0) & GL_COLOR_BUFFER_BIT); i++)
        clear_image(machine, call, targets.colors[i], color, targets.problem);
    clear_depth_and_stencil(machine, call, targets, color.region);
}

const CallRule fragment_rules[] = {
    {"glViewport", set_viewport, 0, 0},
    {"glScissor", set_scissor, 0, 0},
    {"glClearColor", set_clear_color, 0, 0},
    {"glClearDepth", set_clear_depth, 0, 0},
    {"glClearDepthf", set_clear_depth, 0, 0},
    {"glClearStencil", set_clear_stencil, 0, 0},
    {"glClampColor", set_clamping, 0, 0},
    {"glClear", clear_buffers, 0, 0},
    {0},
};
