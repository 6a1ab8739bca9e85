#include "migrate/shared/rounding.h"

#include "migrate/shared/rewrite.h"

static const char rounding_mark[] = "may round differently: ";

void note_rounding(Pipeline *pipeline, Strings *changes, const char *reason)
{
    const char *line = arena_format(pipeline->arena, "%s%s", rounding_mark, reason);
    vec_push(pipeline->arena, changes, line);
    note_for_reader(pipeline, arena_format(pipeline->arena, "results %s", line));
}

bool step_may_round(const Strings *changes)
{
    for (size_t i = 0; i < changes->count; i++) {
        if (string_starts_with(changes->items[i], rounding_mark))
            return true;
    }
    return false;
}

void rounding_forget(Pipeline *pipeline)
{
    const Commands commands = pipeline_list_commands(pipeline->arena, pipeline);
    for (size_t i = 0; i < commands.count; i++)
        commands.items[i]->may_round = false;
}

typedef struct Reach {
    bool *textures;
    bool *ports;
    size_t count; /* of the textures that are reached */
} Reach;

static bool is_reached(const Reach *reach, const Texture *texture)
{
    return texture && reach->textures[texture->index];
}

static void pass_to(Reach *reach, const Texture *texture, bool rounds)
{
    if (!rounds || !texture || is_reached(reach, texture))
        return;
    reach->textures[texture->index] = true;
    reach->count++;
}

static void follow_draw(Reach *reach, const Command *command)
{
    const Draw *draw = &command->draw;
    bool rounds = command->may_round || is_reached(reach, draw->depth_target);
    for (size_t i = 0; i < draw->bindings.count; i++)
        rounds = rounds || is_reached(reach, draw->bindings.items[i].texture);
    for (size_t i = 0; i < draw->target_count; i++)
        pass_to(reach, draw->targets[i], rounds);
    pass_to(reach, draw->depth_target, rounds);
}

static void follow(Reach *reach, const Commands *commands);

static void follow_command(Reach *reach, const Command *command)
{
    size_t before = SIZE_MAX;
    switch (command->kind) {
    case COMMAND_UPLOAD:
        pass_to(reach, command->transfer.texture, command->may_round);
        break;
    case COMMAND_CLEAR:
        pass_to(reach, command->clear.texture, command->may_round);
        break;
    case COMMAND_DRAW:
        follow_draw(reach, command);
        break;
    case COMMAND_COPY:
        pass_to(reach, command->copy.destination,
                command->may_round || is_reached(reach, command->copy.source));
        break;
    case COMMAND_READ:
        reach->ports[command->transfer.port->index] |= is_reached(reach, command->transfer.texture);
        break;
    case COMMAND_SWAP:
        pass_to(reach, command->swap.first, is_reached(reach, command->swap.second));
        pass_to(reach, command->swap.second, is_reached(reach, command->swap.first));
        break;
    default:
        for (size_t turn = 0; turn < command->repeat.times && before != reach->count; turn++) {
            before = reach->count;
            follow(reach, &command->repeat.body);
        }
    }
}

static void follow(Reach *reach, const Commands *commands)
{
    for (size_t i = 0; i < commands->count; i++)
        follow_command(reach, commands->items[i]);
}

const bool *rounding_reach(Arena *arena, const Pipeline *pipeline)
{
    Reach reach = {.textures = arena_alloc(arena, pipeline->textures.count + 1, sizeof(bool)),
                   .ports = arena_alloc(arena, pipeline->ports.count + 1, sizeof(bool))};
    follow(&reach, &pipeline->commands);
    return reach.ports;
}
