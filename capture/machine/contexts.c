/* Contexts, their windows and pbuffers, and which is current, for GLX, EGL and WGL. */
#include "capture/machine/calls.h"

#include <EGL/egl.h>

static void initialize_state(Context *context)
{
    ServerState *state = &context->state;
    for (AttributeSlot slot = 0; slot < SLOT_COUNT; slot++)
        slot_initial_value(slot, state->current.values.values[slot]);
    FOR_EACH_SETTING (setting)
        setting_put(setting, &state->settings, setting->initial);
    state->current.raster.values = state->current.values;
    state->pixel.zoom[0] = state->pixel.zoom[1] = 1;
    for (size_t i = 0; i < 4; i++)
        state->pixel.transfer.scales[i] = 1;
    state->depth.clear = 1;
    state->transform.matrix_mode = GL_MODELVIEW;
    for (TextureTarget target = 0; target < TARGET_COUNT; target++) {
        context->default_textures[target] = texture_object(0, target);
        for (size_t unit = 0; unit < MAX_UNITS; unit++) {
            state->texture.units[unit].bound[target] = &context->default_textures[target];
            unit_initialize(&state->texture.units[unit]);
        }
    }
}

static Context *context_new(Machine *machine, const Context *shared)
{
    Context *context = arena_new(machine->arena, Context);
    context->objects = shared ? shared->objects : arena_new(machine->arena, Map);
    context->window.draw_buffers[0] = context->window.read_buffer = GL_BACK;
    context->draw_framebuffer = context->read_framebuffer = &context->window;
    context->vertex_array = &context->default_pointers;
    context->client.pixels.pack.alignment = context->client.pixels.unpack.alignment = 4;
    for (size_t i = 0; i < STACK_COUNT; i++)
        context->stacks[i].top = mat4_identity();
    for (Stage stage = 0; stage < STAGE_COUNT; stage++)
        context->arb[stage] = &context->default_arb[stage];
    initialize_state(context);
    machine->context_count++;
    return context;
}

/* Calls with no context do nothing in GL. Here they go to one that is kept for them. */
static Context *no_context(Machine *machine)
{
    Context *context = object_find(machine, OBJECT_CONTEXT, 0);
    if (!context) {
        context = context_new(machine, NULL);
        object_store(machine, OBJECT_CONTEXT, 0, context);
    }
    return context;
}

void contexts_follow_thread(Machine *machine, uint64_t thread)
{
    immediate_flush(machine);
    Context *context = object_find(machine, OBJECT_THREAD, (int64_t)thread);
    machine->thread = thread;
    machine->context = context ? context : no_context(machine);
}

static Context *add_context(Machine *machine, const Call *call, int64_t handle, int64_t share)
{
    if (machine->context_count > MACHINE_MAX_CONTEXTS)
        machine_give_up(machine, call, "contexts", MACHINE_MAX_CONTEXTS);
    Context *context =
        context_new(machine, share ? object_find(machine, OBJECT_CONTEXT, share) : NULL);
    object_store(machine, OBJECT_CONTEXT, handle, context);
    return context;
}

enum { NO_ARGUMENT = TRACE_MAX_ARGUMENTS };

/* The rule's detail is the argument that names the context to share with. */
static void create_context(Machine *machine, const Call *call)
{
    const int64_t handle = trace_integer(&call->result);
    if (handle == 0)
        return;
    Context *context =
        add_context(machine, call, handle, handle_at(call, (size_t)call->entry->rule->detail));
    context->is_es = string_starts_with(call->entry->name, "egl") && !machine->binds_desktop_gl;
}

static void share_lists(Machine *machine, const Call *call)
{
    const Context *owner = object_find(machine, OBJECT_CONTEXT, handle_at(call, 0));
    Context *guest = object_find(machine, OBJECT_CONTEXT, handle_at(call, 1));
    if (owner && guest)
        guest->objects = owner->objects;
}

static void bind_api(Machine *machine, const Call *call)
{
    machine->binds_desktop_gl = enum_at(call, 0) == EGL_OPENGL_API;
}

/* If no window has the handle, as happens in a replay, the last window's format is taken. */
static WindowFormat window_format(const RunFacts *facts, int64_t handle)
{
    WindowFormat format = {.red_bits = 8, .alpha_bits = 8, .depth_bits = 16, .stencil_bits = 8};
    for (size_t i = 0; i < facts->windows.count && format.handle != (uint64_t)handle; i++)
        format = facts->windows.items[i];
    return format;
}

static Drawable *surface_for(Machine *machine, const Call *call, int64_t handle)
{
    Drawable *surface = object_find(machine, OBJECT_SURFACE, handle);
    if (surface || handle == 0)
        return surface;
    surface = arena_new(machine->arena, Drawable);
    object_store(machine, OBJECT_SURFACE, handle, surface);
    const WindowFormat format = window_format(machine->facts, handle);
    Image *color = image_new(machine, "window", TARGET_2D,
                             format.alpha_bits > 0 ? FORMAT_RGBA8 : FORMAT_RGB8, 1, 1);
    if (format.red_bits == 32)
        color->texture.format = format.alpha_bits > 0 ? FORMAT_RGBA32F : FORMAT_RGB32F;
    else if (format.red_bits != 8)
        color->problem = problem_new(
            machine, call, "the drawable has %ld bits a channel, and a pipeline has 8 or 32",
            format.red_bits);
    if (format.samples > 1)
        color->problem =
            problem_new(machine, call,
                        "the drawable has %ld samples a pixel, and a pipeline has no multisampling",
                        format.samples);
    surface->is_double = format.is_double;
    surface->color.image = color;
    surface->depth.image = image_new(machine, "window_depth", TARGET_2D, FORMAT_DEPTH, 1, 1);
    color->is_window = surface->depth.image->is_window = true;
    surface->depth.image->texture.is_deep = format.depth_bits > 16;
    surface->depth.image->has_32_bit_depths = format.depth_bits == 32;
    /* With no such buffer, its test always passes. */
    surface->stencil.image = format.stencil_bits > 0 ? surface->depth.image : NULL;
    if (format.depth_bits == 0)
        surface->depth.image = NULL;
    return surface;
}

/* The last argument is the context. The rule's detail says how many drawables come before it. */
static void make_current(Machine *machine, const Call *call)
{
    const size_t drawables = (size_t)call->entry->rule->detail;
    if (trace_integer(&call->result) == 0 || call->arguments.count <= drawables)
        return;
    const size_t last = call->arguments.count - 1;
    const int64_t handle = handle_at(call, last);
    Context *context = object_find(machine, OBJECT_CONTEXT, handle);
    if (!context)
        context = add_context(machine, call, handle, 0);
    context->draw_surface = surface_for(machine, call, handle_at(call, last - drawables));
    context->read_surface = surface_for(machine, call, handle_at(call, last - 1));
    machine->context = context;
    object_store(machine, OBJECT_THREAD, (int64_t)machine->thread, context);
}

static void swap_buffers(Machine *machine, const Call *call)
{
    (void)call;
    if (machine->context->draw_surface)
        machine->context->draw_surface->last_drawn = 0;
}

static void bind_surface_as_texture(Machine *machine, const Call *call)
{
    machine_bar(machine, call,
                problem_new(machine, call, "a pbuffer or pixmap that is bound as a texture"));
}

const CallRule context_rules[] = {
    {"glXCreateContext", create_context, CALL_NOT_LISTED, 2},
    {"glXCreateContextAttribs", create_context, CALL_NOT_LISTED, 2},
    {"glXCreateNewContext", create_context, CALL_NOT_LISTED, 3},
    {"glXCreateContextWithConfigSGIX", create_context, CALL_NOT_LISTED, 3},
    {"eglCreateContext", create_context, CALL_NOT_LISTED, 2},
    {"wglCreateContext", create_context, CALL_NOT_LISTED, NO_ARGUMENT},
    {"wglCreateContextAttribs", create_context, CALL_NOT_LISTED, 1},
    {"wglShareLists", share_lists, CALL_NOT_LISTED, 0},
    {"eglBindAPI", bind_api, CALL_NOT_LISTED, 0},
    {"glXMakeCurrent", make_current, CALL_NOT_LISTED, 1},
    {"wglMakeCurrent", make_current, CALL_NOT_LISTED, 1},
    {"glXMakeCurrentReadSGI", make_current, CALL_NOT_LISTED, 2},
    {"*MakeContextCurrent", make_current, CALL_NOT_LISTED, 2},
    {"eglMakeCurrent", make_current, CALL_NOT_LISTED, 2},
    {"*SwapBuffers", swap_buffers, CALL_NOT_LISTED | CALL_HARMLESS, 0},
    {"*BindTexImage", bind_surface_as_texture, CALL_NOT_LISTED, 0},
    {0},
};
