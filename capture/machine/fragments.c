/* The state of rasterization and of the per-fragment operations, and glClear. */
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
        image_reaches(surface->depth.image, rect_at(call, 0));
    }
}

static void set_scissor(Machine *machine, const Call *call)
{
    state_of(machine)->scissor.rect = rect_at(call, 0);
}

static void set_color_mask(Machine *machine, const Call *call)
{
    for (size_t i = 0; i < 4; i++)
        state_of(machine)->color.mask[i] = int_at(call, i) != 0;
}

static void set_clear_color(Machine *machine, const Call *call)
{
    floats_at(call, 0, state_of(machine)->color.clear, 4);
}

static void set_clear_depth(Machine *machine, const Call *call)
{
    floats_at(call, 0, &state_of(machine)->depth.clear, 1);
}

static void set_depth_test(Machine *machine, const Call *call)
{
    state_of(machine)->depth.test = test_at(call, 0);
}

static void set_depth_mask(Machine *machine, const Call *call)
{
    state_of(machine)->depth.write = int_at(call, 0) != 0;
}

static void set_alpha_test(Machine *machine, const Call *call)
{
    state_of(machine)->color.alpha_test = test_at(call, 0);
    floats_at(call, 1, &state_of(machine)->color.alpha_reference, 1);
}

/* Whether a call that sets colour and alpha apart gives both the same `count` arguments. */
static bool is_same_for_alpha(const Call *call, size_t count)
{
    bool same = true;
    for (size_t i = count; i < call->arguments.count; i++)
        same = same && enum_at(call, i) == enum_at(call, i - count);
    return same;
}

static void set_blend_factors(Machine *machine, const Call *call)
{
    const int source = gl_enum_index(enum_at(call, 0), gl_blend_factors, BLEND_FACTOR_COUNT);
    const int destination = gl_enum_index(enum_at(call, 1), gl_blend_factors, BLEND_FACTOR_COUNT);
    ServerState *state = state_of(machine);
    state->color.factor_problem = NULL;
    if (source >= 0 && destination >= 0 && is_same_for_alpha(call, 2))
        state->color.blend = (Blend){false, (BlendFactor)source, (BlendFactor)destination};
    else
        state->color.factor_problem = problem_new(
            machine, call, "a pipeline has no constant, saturating or separate blend factors");
}

static void set_blend_equation(Machine *machine, const Call *call)
{
    const bool adds = enum_at(call, 0) == GL_FUNC_ADD && is_same_for_alpha(call, 1);
    state_of(machine)->color.equation_problem =
        adds ? NULL : problem_new(machine, call, "a pipeline blends with GL_FUNC_ADD only");
}

static void set_cull_face(Machine *machine, const Call *call)
{
    state_of(machine)->polygon.cull_face = enum_at(call, 0);
}

static void set_front_face(Machine *machine, const Call *call)
{
    state_of(machine)->polygon.clockwise = enum_at(call, 0) == GL_CW;
}

/* Which faces it is for is not followed. The final run shows if that mattered. */
static void set_polygon_mode(Machine *machine, const Call *call)
{
    state_of(machine)->polygon.mode_problem =
        enum_at(call, 1) == GL_FILL ? NULL
                                    : problem_new(machine, call, "a pipeline fills its polygons");
}

static void set_line_width(Machine *machine, const Call *call)
{
    state_of(machine)->line.width_problem =
        trace_number(argument(call, 0)) == 1
            ? NULL
            : problem_new(machine, call, "a pipeline's lines are one pixel wide");
}

/* GL's own rule is to clamp for fixed-point targets only, and a pipeline follows it. The vertex
 * colour does not depend on the inputs, so the final run settles whether its clamping mattered. */
static void set_clamping(Machine *machine, const Call *call)
{
    if (enum_at(call, 0) != GL_CLAMP_VERTEX_COLOR && enum_at(call, 1) == GL_TRUE)
        machine_bar(machine, call,
                    problem_new(machine, call, "a pipeline does not clamp the colours of floats"));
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

static void clear_buffers(Machine *machine, const Call *call)
{
    const ServerState *state = state_of(machine);
    const Targets targets = framebuffer_targets(machine);
    Clear color = {.region = framebuffer_clip(machine)};
    memcpy(color.value, state->color.clear, sizeof color.value);
    memcpy(color.mask, state->color.mask, sizeof color.mask);
    for (size_t i = 0; i < targets.count && (enum_at(call, 0) & GL_COLOR_BUFFER_BIT); i++)
        clear_image(machine, call, targets.colors[i], color, targets.problem);
    const Clear depth = {NULL, color.region, {state->depth.clear}, {true, true, true, true}};
    if ((enum_at(call, 0) & GL_DEPTH_BUFFER_BIT) && state->depth.write)
        clear_image(machine, call, targets.depth, depth, targets.problem);
}

const CallRule fragment_rules[] = {
    {"glViewport", set_viewport, 0, 0},
    {"glScissor", set_scissor, 0, 0},
    {"glColorMask", set_color_mask, 0, 0},
    {"glClearColor", set_clear_color, 0, 0},
    {"glClearDepth", set_clear_depth, 0, 0},
    {"glClearDepthf", set_clear_depth, 0, 0},
    {"glDepthFunc", set_depth_test, 0, 0},
    {"glDepthMask", set_depth_mask, 0, 0},
    {"glAlphaFunc", set_alpha_test, 0, 0},
    {"glBlendFunc", set_blend_factors, 0, 0},
    {"glBlendFuncSeparate", set_blend_factors, 0, 0},
    {"glBlendEquation", set_blend_equation, 0, 0},
    {"glBlendEquationSeparate", set_blend_equation, 0, 0},
    {"glCullFace", set_cull_face, 0, 0},
    {"glFrontFace", set_front_face, 0, 0},
    {"glPolygonMode", set_polygon_mode, 0, 0},
    {"glLineWidth", set_line_width, 0, 0},
    {"glClampColor", set_clamping, 0, 0},
    {"glClear", clear_buffers, 0, 0},
    {0},
};
