#include "core/session/executor.h"

#include "core/level/extensions.h"
#include "core/level/gl_enums.h"
#include "core/level/texels.h"
#include "core/pipeline/effects.h"
#include "core/session/resolve.h"

typedef struct Action Action;
typedef VEC(Action) Actions;

/* A command, ready to run. */
struct Action {
    const Command *command;
    bool done; /* an upload that no run has to repeat */
    DeviceDraw draw;
    Actions body;
};

struct Executor {
    Arena arena; /* holds the executor too */
    Session *session;
    const DeviceApi *api;
    const Pipeline *pipeline;
    DeviceTexture *textures; /* these four by their indices in the pipeline */
    bool *has_current_mipmaps;
    DeviceGeometry *geometries;
    void **ports;
    Actions actions;
    void *staging; /* for the texels of the largest transfer that must be rearranged */
    Framebuffer attached;
    size_t draws; /* so far in this run */
    bool has_run;
};

static void attach(Executor *executor, const Framebuffer *framebuffer)
{
    if (framebuffer_equal(&executor->attached, framebuffer))
        return;
    executor->api->attach(session_device(executor->session), framebuffer);
    executor->attached = *framebuffer;
}

static void attach_texture(Executor *executor, const Texture *texture)
{
    const DeviceTexture own = executor->textures[texture->index];
    if (texture->format == FORMAT_DEPTH)
        attach(executor, &(Framebuffer){.depth = own});
    else
        attach(executor, &(Framebuffer){.colors = {own}, .color_count = 1});
}

/* Returns false for a command that needs no framebuffer. */
static bool attach_for(Executor *executor, const Command *command)
{
    const Effects effects = command_effects(command);
    Framebuffer framebuffer = {0};
    for (size_t i = 0; i < effects.count; i++) {
        const Texture *texture = effects.items[i].texture;
        if (!effects.items[i].is_attached)
            continue;
        if (texture->format == FORMAT_DEPTH)
            framebuffer.depth = executor->textures[texture->index];
        else
            framebuffer.colors[framebuffer.color_count++] = executor->textures[texture->index];
    }
    if (framebuffer.color_count == 0 && !framebuffer.depth.texture)
        return false;
    attach(executor, &framebuffer);
    return true;
}

/* Executors share their session's framebuffer, and each leaves it empty. */
static void leave(Executor *executor)
{
    attach(executor, &(Framebuffer){0});
    session_leave(executor->session);
}

/* Returns the texels' place inside the port's own memory, or NULL if they must be rearranged. */
static void *direct_texels(const Transfer *transfer, Direction direction, void *numbers)
{
    ptrdiff_t first;
    if (!transfer_is_direct(transfer, direction, &first))
        return NULL;
    const ptrdiff_t size = (ptrdiff_t)element_info(transfer->port->type)->scalar_size;
    return (char *)numbers + (transfer->layout.offset + first) * size;
}

static bool upload(Executor *executor, const Transfer *transfer, Error *error)
{
    void *numbers = executor->ports[transfer->port->index];
    if (!numbers)
        return fail_without_input(transfer->port->name, error);
    const void *texels = direct_texels(transfer, TO_TEXTURE, numbers);
    if (!texels)
        texels_encode(transfer, numbers, executor->staging);
    executor->api->upload(executor->textures[transfer->texture->index], transfer->region,
                          transfer->layer, transfer->level, texels ? texels : executor->staging);
    return true;
}

static void read_back(Executor *executor, const Transfer *transfer, void *numbers, void *staging)
{
    void *texels = direct_texels(transfer, FROM_TEXTURE, numbers);
    attach_texture(executor, transfer->texture);
    executor->api->read(transfer->texture, transfer->region, texels ? texels : staging);
    if (!texels)
        texels_decode(transfer, staging, numbers);
}

static void swap(Executor *executor, const Swap *swap)
{
    DeviceTexture *first = &executor->textures[swap->first->index];
    DeviceTexture *second = &executor->textures[swap->second->index];
    const DeviceTexture held = *first;
    *first = *second;
    *second = held;
    first->texture = swap->first;
    second->texture = swap->second;
}

/* Mipmaps are generated when a draw is about to sample them, and only if level 0 has changed. */
static void follow_mipmaps(Executor *executor, const Command *command)
{
    const Effects effects = command_effects(command);
    for (size_t i = 0; i < effects.count; i++) {
        const TextureAccess *access = &effects.items[i];
        bool *are_current = &executor->has_current_mipmaps[access->texture->index];
        if (access->writes) {
            *are_current = false;
        } else if (command->kind == COMMAND_DRAW && access->texture->generates_mipmaps &&
                   !*are_current) {
            executor->api->generate_mipmaps(executor->textures[access->texture->index]);
            *are_current = true;
        }
    }
}

/* A driver may hold its commands back until it is asked for a result. Flushing after draws 1, 2, 4,
 * 8 and so on lets the GPU work while the rest are issued, at the cost of only a few flushes. */
static void issue_draw(Executor *executor, const DeviceDraw *draw)
{
    executor->api->draw(draw);
    executor->draws++;
    if ((executor->draws & (executor->draws - 1)) == 0)
        executor->api->flush();
}

static bool perform(Executor *executor, const Action *action, Error *error)
{
    const Command *command = action->command;
    if (command->kind == COMMAND_READ && !executor->ports[command->transfer.port->index])
        return true; /* nobody asked for this output */
    if (!action->done)
        follow_mipmaps(executor, command);
    attach_for(executor, command);
    switch (command->kind) {
    case COMMAND_UPLOAD:
        return action->done || upload(executor, &command->transfer, error);
    case COMMAND_READ:
        read_back(executor, &command->transfer, executor->ports[command->transfer.port->index],
                  executor->staging);
        break;
    case COMMAND_DRAW:
        issue_draw(executor, &action->draw);
        break;
    case COMMAND_CLEAR:
        executor->api->clear(&command->clear);
        break;
    case COMMAND_COPY:
        executor->api->copy(&command->copy, executor->textures[command->copy.destination->index]);
        break;
    case COMMAND_SWAP:
        swap(executor, &command->swap);
        break;
    case COMMAND_REPEAT: /* run_actions() unrolls it */
        break;
    }
    return true;
}

static bool check_command(Executor *executor, const Command *command, Error *error)
{
    if (session_check(executor->session, "command", command_label(command), error))
        return true;
    if (command->kind == COMMAND_DRAW && error->kind == ERROR_DRIVER)
        error_hint(error, "Does each uniform have its shader's type and size, and each sampler a "
                          "unit of its own?");
    return false;
}

/* Asking for errors can stall a driver, so only the first run asks after every command. */
static bool run_actions(Executor *executor, const Actions *actions, const Observer *observer,
                        Error *error)
{
    for (size_t a = 0; a < actions->count; a++) {
        const Action *action = &actions->items[a];
        const Command *command = action->command;
        if (command->kind == COMMAND_REPEAT) {
            for (size_t i = 0; i < command->repeat.times; i++) {
                if (!run_actions(executor, &action->body, observer, error))
                    return false;
            }
            continue;
        }
        if (observer->skips_uploads && command->kind == COMMAND_UPLOAD)
            continue;
        if (observer->before && !action->done)
            observer->before(command, observer->context);
        if (!perform(executor, action, error) ||
            (!executor->has_run && !check_command(executor, command, error)) ||
            (observer->after && !observer->after(command, observer->context, error)))
            return false;
    }
    return true;
}

bool executor_run_observed(Executor *executor, const Observer *observer, Error *error)
{
    if (!session_enter(executor->session, error))
        return false;
    executor->draws = 0;
    const bool ran = run_actions(executor, &executor->actions, observer, error) &&
                     session_check(executor->session, "pipeline", executor->pipeline->name, error);
    executor->has_run = ran;
    leave(executor);
    return ran;
}

bool executor_run(Executor *executor, Error *error)
{
    return executor_run_observed(executor, &(Observer){0}, error);
}

void executor_set_input(Executor *executor, const Port *port, const void *data)
{
    executor->ports[port->index] = (void *)data;
}

void executor_set_output(Executor *executor, const Port *port, void *data)
{
    executor->ports[port->index] = data;
}

static void *reserve(Arena *arena, size_t size, Error *error)
{
    void *memory = arena_try_alloc(arena, size, 1);
    if (!memory)
        error_set(error, ERROR_UNSUPPORTED, "not enough memory for %zu bytes of texels", size);
    return memory;
}

bool executor_snapshot(Executor *executor, Arena *arena, Texture *texture, Array **texels,
                       Error *error)
{
    *texels = NULL;
    attach_texture(executor, texture);
    if (executor->api->framebuffer_status() != FRAMEBUFFER_COMPLETE)
        return true;
    const Shape shape = {3, {(size_t)texture->height, (size_t)texture->width, 4}};
    Port port = {.type = ELEMENT_FLOAT32, .shape = shape};
    const Transfer transfer = {&port, texture, texture_rect(texture),
                               .layout = layout_packed(texture->width, 4)};
    SCRATCH_ARENA(scratch);
    void *staging = reserve(&scratch, texels_size(texture, transfer.region, FROM_TEXTURE), error);
    *texels = staging ? array_new(arena, port.type, shape, error) : NULL;
    if (*texels)
        read_back(executor, &transfer, (*texels)->data, staging);
    return *texels != NULL;
}

static bool zero_by_clearing(Executor *executor, Texture *texture)
{
    const bool is_plane = texture->target == TARGET_2D || texture->target == TARGET_RECTANGLE;
    if (!is_plane || texture->levels > 1)
        return false;
    attach_texture(executor, texture);
    if (executor->api->framebuffer_status() != FRAMEBUFFER_COMPLETE)
        return false;
    executor->api->clear(
        &(Clear){texture, texture_rect(texture), .mask = {true, true, true, true}});
    return true;
}

static bool zero_by_uploading(Executor *executor, const Texture *texture, Error *error)
{
    SCRATCH_ARENA(scratch);
    const void *zeros =
        reserve(&scratch, texels_size(texture, texture_rect(texture), TO_TEXTURE), error);
    for (int level = 0; zeros && level < texture->levels; level++) {
        const Rect region = texture_level_rect(texture, level);
        for (int layer = 0; layer < texture_level_layers(texture, level); layer++)
            executor->api->upload(executor->textures[texture->index], region, layer, level, zeros);
    }
    return zeros != NULL;
}

static DeviceTexture create_texture(const Executor *executor, const Texture *texture)
{
    const DeviceApi *api = executor->api;
    const bool is_extended = texture->format == FORMAT_DEPTH && api->create_depth_texture &&
                             (executor->pipeline->extensions & ES_EXTENSION(DEPTH_TEXTURE));
    return is_extended ? api->create_depth_texture(texture) : api->create_texture(texture);
}

static bool create_textures(Executor *executor, Error *error)
{
    for (size_t i = 0; i < executor->pipeline->textures.count; i++) {
        Texture *texture = executor->pipeline->textures.items[i];
        executor->textures[i] = create_texture(executor, texture);
        if (!session_check(executor->session, "texture", texture->name, error)) {
            error->kind = ERROR_UNSUPPORTED;
            error_hint(error, "It cannot make one of format %s at %d by %d.",
                       format_info(texture->format)->name, texture->width, texture->height);
            return false;
        }
        if (!(zero_by_clearing(executor, texture) || zero_by_uploading(executor, texture, error)) ||
            !session_check(executor->session, "texture", texture->name, error))
            return false;
    }
    return true;
}

static bool create_geometries(Executor *executor, Error *error)
{
    for (size_t i = 0; i < executor->pipeline->geometries.count; i++) {
        const Geometry *geometry = executor->pipeline->geometries.items[i];
        if (geometry->form != GEOMETRY_BUFFERS)
            continue;
        SCRATCH_ARENA(scratch);
        const bool is_wide = feature_info(FEATURE_WIDE_INDICES)->geometry(geometry);
        executor->geometries[i] = executor->api->create_geometry(
            geometry_vertex_bytes(&scratch, geometry),
            geometry_index_bytes(&scratch, geometry,
                                 is_wide ? sizeof(uint32_t) : executor->api->index_size));
        executor->geometries[i].has_wide_indices = is_wide;
        if (!session_check(executor->session, "geometry", geometry->name, error))
            return false;
    }
    return true;
}

static bool create_staging(Executor *executor, const Commands *commands, Error *error)
{
    size_t largest = 0;
    for (size_t i = 0; i < commands->count; i++) {
        const Command *command = commands->items[i];
        const Direction direction = command->kind == COMMAND_READ ? FROM_TEXTURE : TO_TEXTURE;
        ptrdiff_t first;
        if ((command->kind != COMMAND_READ && command->kind != COMMAND_UPLOAD) ||
            transfer_is_direct(&command->transfer, direction, &first))
            continue;
        const size_t size =
            texels_size(command->transfer.texture, command->transfer.region, direction);
        largest = size > largest ? size : largest;
    }
    executor->staging = reserve(&executor->arena, largest, error);
    return executor->staging != NULL;
}

static bool prepare_draw(Executor *executor, Action *action, Error *error)
{
    const Draw *draw = &action->command->draw;
    action->draw.draw = draw;
    action->draw.geometry = executor->geometries[draw->geometry->index];
    if (!session_program(executor->session, draw->program, &action->draw.program, error))
        return false;
    resolve_draw(&executor->arena, executor->api, executor->textures, &action->draw);
    return true;
}

static bool check_framebuffer(Executor *executor, const Command *command, Error *error)
{
    if (!attach_for(executor, command))
        return true;
    const unsigned status = executor->api->framebuffer_status();
    return status == FRAMEBUFFER_COMPLETE ||
           fail(error, ERROR_UNSUPPORTED,
                "command '%s': this driver cannot attach its textures to a framebuffer (%s)",
                command_label(command), gl_status_name(status));
}

static bool prepare_actions(Executor *executor, const Commands *commands, const bool *is_constant,
                            Actions *actions, Error *error)
{
    for (size_t i = 0; i < commands->count; i++) {
        const Command *command = commands->items[i];
        Action action = {.command = command};
        action.done =
            command->kind == COMMAND_UPLOAD && is_constant[command->transfer.texture->index];
        if ((action.done && !upload(executor, &command->transfer, error)) ||
            (command->kind == COMMAND_DRAW && !prepare_draw(executor, &action, error)) ||
            (command->kind == COMMAND_REPEAT &&
             !prepare_actions(executor, &command->repeat.body, is_constant, &action.body, error)) ||
            !check_framebuffer(executor, command, error))
            return false;
        vec_push(&executor->arena, actions, action);
    }
    return true;
}

static bool prepare(Executor *executor, const Commands *commands, Error *error)
{
    const Pipeline *pipeline = executor->pipeline;
    for (size_t i = 0; i < pipeline->ports.count; i++) {
        const Port *port = pipeline->ports.items[i];
        if ((port->kind != PORT_INPUT && port->kind != PORT_CONSTANT) || !port->data)
            continue;
        const Array *data = port->data->type == port->type
                                ? port->data
                                : array_convert(&executor->arena, port->data, port->type, error);
        if (!data)
            return false;
        executor->ports[i] = data->data;
    }
    return create_textures(executor, error) && create_geometries(executor, error) &&
           create_staging(executor, commands, error) &&
           prepare_actions(executor, &pipeline->commands,
                           pipeline_constant_textures(&executor->arena, pipeline),
                           &executor->actions, error) &&
           session_check(executor->session, "pipeline", pipeline->name, error);
}

static void discard_executor(void *executor)
{
    executor_destroy(executor);
}

Executor *executor_create(Session *session, const Pipeline *pipeline, Error *error)
{
    Arena arena = {0};
    ON_OUT_OF_MEMORY(free_scratch, &arena);
    Executor *executor = arena_new(&arena, Executor);
    *executor = (Executor){.session = session, .api = session_api(session), .pipeline = pipeline};
    executor->textures = arena_alloc(&arena, pipeline->textures.count, sizeof(DeviceTexture));
    executor->has_current_mipmaps = arena_alloc(&arena, pipeline->textures.count, sizeof(bool));
    executor->geometries = arena_alloc(&arena, pipeline->geometries.count, sizeof(DeviceGeometry));
    executor->ports = arena_alloc(&arena, pipeline->ports.count, sizeof(void *));
    const Commands commands = pipeline_list_commands(&arena, pipeline);
    executor->arena = arena;
    arena = (Arena){0};
    ON_OUT_OF_MEMORY(discard_executor, executor);

    bool ready =
        level_accepts(executor->api->level, pipeline, error) &&
        driver_meets_needs(session_driver(session), executor->api->level, pipeline, error) &&
        limits_allow(&session_driver(session)->limits, pipeline, &commands, error) &&
        session_enter(session, error);
    if (ready) {
        ready = prepare(executor, &commands, error);
        leave(executor);
    }
    if (ready)
        return executor;
    executor_destroy(executor);
    return NULL;
}

static void destroy_objects(Executor *executor)
{
    const DeviceApi *api = executor->api;
    for (size_t i = 0; i < executor->pipeline->textures.count; i++) {
        const DeviceTexture own = executor->textures[i];
        if (own.name && api->destroy_texture)
            api->destroy_texture(own);
        else if (own.name)
            session_abandon(executor->session,
                            texels_size(own.texture, texture_rect(own.texture), FROM_TEXTURE));
    }
    for (size_t i = 0; i < executor->pipeline->geometries.count; i++) {
        const Geometry *geometry = executor->pipeline->geometries.items[i];
        if (executor->geometries[i].vertices && api->destroy_geometry)
            api->destroy_geometry(executor->geometries[i]);
        else if (executor->geometries[i].vertices)
            session_abandon(executor->session,
                            geometry->vertex_count * geometry->arrays.count * 4 * sizeof(float));
    }
}

void executor_destroy(Executor *executor)
{
    if (!executor)
        return;
    Error ignored;
    if (session_enter(executor->session, &ignored)) {
        destroy_objects(executor);
        leave(executor);
    }
    Arena arena = executor->arena;
    arena_free(&arena);
}
