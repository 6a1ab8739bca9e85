#include "migrate/shared/rounding.h"

#include "core/pipeline/effects.h"
#include "migrate/shared/rewrite.h"

void note_rounding(Pipeline *pipeline, StepReport *report, const char *reason)
{
    const char *line = arena_format(pipeline->arena, "may round differently: %s", reason);
    report->may_round = true;
    vec_push(pipeline->arena, &report->changes, line);
    note_for_reader(pipeline, arena_format(pipeline->arena, "results %s", line));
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

static void follow_command(Reach *reach, const Command *command)
{
    const Effects effects = command_effects(command);
    bool rounds = command->may_round;
    for (size_t i = 0; i < effects.count; i++)
        rounds =
            rounds || (effects.items[i].reads && reach->textures[effects.items[i].texture->index]);
    for (size_t i = 0; rounds && i < effects.count; i++) {
        bool *is_reached = &reach->textures[effects.items[i].texture->index];
        reach->count += effects.items[i].writes && !*is_reached;
        *is_reached |= effects.items[i].writes;
    }
    if (rounds && command->kind == COMMAND_READ)
        reach->ports[effects.port->index] = true;
}

static void follow(Reach *reach, const Commands *commands)
{
    for (size_t i = 0; i < commands->count; i++) {
        const Command *command = commands->items[i];
        const size_t turns = command->kind == COMMAND_REPEAT ? command->repeat.times : 0;
        follow_command(reach, command);
        for (size_t turn = 0, before = SIZE_MAX; turn < turns && before != reach->count; turn++) {
            before = reach->count;
            follow(reach, &command->repeat.body);
        }
    }
}

const bool *rounding_reach(Arena *arena, const Pipeline *pipeline)
{
    Reach reach = {.textures = arena_alloc(arena, pipeline->textures.count + 1, sizeof(bool)),
                   .ports = arena_alloc(arena, pipeline->ports.count + 1, sizeof(bool))};
    follow(&reach, &pipeline->commands);
    return reach.ports;
}
