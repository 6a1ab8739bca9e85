/* glPushAttrib, glPushClientAttrib and their pops. */
#include "capture/machine/calls.h"

#include <stddef.h>
#include <string.h>

struct SavedState {
    GLbitfield groups;
    ServerState state;
    bool is_window;
    FramebufferObject buffers;                             /* only which are drawn to and read */
    TextureParameters parameters[MAX_UNITS][TARGET_COUNT]; /* of the bound textures */
};

struct SavedClient {
    GLbitfield groups;
    ClientState client;
};

typedef struct AttribGroup {
    GLbitfield bit;
    size_t offset;
    size_t size;
} AttribGroup;

#define GROUP(bit, member)                                                                         \
    {                                                                                              \
        bit, offsetof(ServerState, member), sizeof(((ServerState *)NULL)->member)                  \
    }

static const AttribGroup groups[] = {
    GROUP(GL_ACCUM_BUFFER_BIT, accumulation),
    GROUP(GL_CURRENT_BIT, current),
    GROUP(GL_VIEWPORT_BIT, viewport),
    GROUP(GL_SCISSOR_BIT, scissor),
    GROUP(GL_COLOR_BUFFER_BIT, color),
    GROUP(GL_DEPTH_BUFFER_BIT, depth),
    GROUP(GL_POLYGON_STIPPLE_BIT, polygon_stipple),
    GROUP(GL_POINT_BIT, point),
    GROUP(GL_STENCIL_BUFFER_BIT, stencil),
    GROUP(GL_PIXEL_MODE_BIT, pixel),
    GROUP(GL_TEXTURE_BIT, texture),
    GROUP(GL_LIGHTING_BIT, lighting),
    GROUP(GL_TRANSFORM_BIT, transform),
    GROUP(GL_FOG_BIT, fog),
    GROUP(GL_EVAL_BIT, evaluators),
};

static void push_state(Machine *machine, const Call *call)
{
    Context *context = machine->context;
    if (context->saved_count == MAX_STACK_DEPTH)
        return;
    SavedState **slot = &context->saved_states[context->saved_count];
    if (!*slot && !machine_afford(machine, call, sizeof **slot))
        return;
    if (!*slot)
        *slot = arena_new(machine->arena, SavedState);
    context->saved_count++;
    materials_take_color(machine);
    SavedState *saved = *slot;
    saved->groups = enum_at(call, 0);
    saved->state = context->state;
    saved->is_window = context->draw_framebuffer == &context->window;
    saved->buffers = *context->draw_framebuffer;
    saved->buffers.read_buffer = context->read_framebuffer->read_buffer;
    for (size_t unit = 0; unit < MAX_UNITS && (saved->groups & GL_TEXTURE_BIT); unit++) {
        for (size_t target = 0; target < TARGET_COUNT; target++)
            saved->parameters[unit][target] =
                context->state.texture.units[unit].bound[target]->parameters;
    }
}

static void take_values(Arena *arena, State *kept, const State *from, GLbitfield bits, bool inside)
{
    for (size_t i = 0; i < from->count; i++) {
        if (((state_group(from->items[i].key) & bits) != 0) == inside)
            vec_push(arena, kept, from->items[i]);
    }
}

static void restore_values(Machine *machine, const SavedState *saved)
{
    State *values = &machine->context->state.values;
    if (values->items == saved->state.values.items)
        return;
    State kept = {0};
    take_values(machine->arena, &kept, values, saved->groups, false);
    take_values(machine->arena, &kept, &saved->state.values, saved->groups, true);
    *values = kept;
}

static void pop_state(Machine *machine, const Call *call)
{
    (void)call;
    Context *context = machine->context;
    if (context->saved_count == 0)
        return;
    materials_take_color(machine);
    const SavedState *saved = context->saved_states[--context->saved_count];
    for (size_t i = 0; i < COUNT_OF(groups); i++) {
        if (saved->groups & groups[i].bit)
            memcpy((char *)&context->state + groups[i].offset,
                   (const char *)&saved->state + groups[i].offset, groups[i].size);
    }
    settings_restore(&context->state, &saved->state, saved->groups);
    switches_restore(&context->state.switches, &saved->state.switches, saved->groups);
    restore_values(machine, saved);
    /* A window's buffers have other names than a framebuffer object's. */
    const bool names_fit = saved->is_window == (context->draw_framebuffer == &context->window);
    if (names_fit && (saved->groups & GL_COLOR_BUFFER_BIT))
        memcpy(context->draw_framebuffer->draw_buffers, saved->buffers.draw_buffers,
               sizeof saved->buffers.draw_buffers);
    if (names_fit && (saved->groups & GL_PIXEL_MODE_BIT))
        context->read_framebuffer->read_buffer = saved->buffers.read_buffer;
    for (size_t unit = 0; unit < MAX_UNITS && (saved->groups & GL_TEXTURE_BIT); unit++) {
        for (size_t target = 0; target < TARGET_COUNT; target++)
            context->state.texture.units[unit].bound[target]->parameters =
                saved->parameters[unit][target];
    }
}

static void push_client(Machine *machine, const Call *call)
{
    Context *context = machine->context;
    if (context->saved_client_count == MAX_STACK_DEPTH)
        return;
    SavedClient **slot = &context->saved_clients[context->saved_client_count++];
    if (!*slot)
        *slot = arena_new(machine->arena, SavedClient);
    **slot = (SavedClient){enum_at(call, 0), context->client};
}

static void pop_client(Machine *machine, const Call *call)
{
    (void)call;
    Context *context = machine->context;
    if (context->saved_client_count == 0)
        return;
    const SavedClient *saved = context->saved_clients[--context->saved_client_count];
    const PixelState pixels = context->client.pixels;
    if (saved->groups & GL_CLIENT_VERTEX_ARRAY_BIT)
        context->client = saved->client;
    context->client.pixels =
        saved->groups & GL_CLIENT_PIXEL_STORE_BIT ? saved->client.pixels : pixels;
}

const CallRule attrib_stack_rules[] = {
    {"glPushAttrib", push_state, 0, 0},
    {"glPopAttrib", pop_state, 0, 0},
    {"glPushClientAttrib", push_client, CALL_NOT_LISTED | CALL_IN_BATCH, 0},
    {"glPopClientAttrib", pop_client, CALL_NOT_LISTED | CALL_IN_BATCH, 0},
    {0},
};
