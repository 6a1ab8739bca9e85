/* Copying a pipeline, and dropping what it does not use. */
#include "core/pipeline/effects.h"
#include "core/pipeline/parameters.h"

static void copy_commands(Pipeline *pipeline, Commands *commands)
{
    vec_unshare(pipeline->arena, commands);
    for (size_t i = 0; i < commands->count; i++)
        commands->items[i] = pipeline_derive_command(pipeline, commands->items[i]);
}

Command *pipeline_derive_command(Pipeline *pipeline, const Command *command)
{
    Arena *arena = pipeline->arena;
    Command *copy = arena_copy(arena, command, sizeof *command);
    if (command_formulas(copy)->items)
        vec_unshare(arena, command_formulas(copy));
    if (copy->kind == COMMAND_DRAW) {
        vec_unshare(arena, &copy->draw.state);
        vec_unshare(arena, &copy->draw.bindings);
        vec_unshare(arena, &copy->draw.uniforms);
        vec_unshare(arena, &copy->draw.parameters);
        vec_unshare(arena, &copy->draw.constants);
    } else if (copy->kind == COMMAND_REPEAT) {
        copy_commands(pipeline, &copy->repeat.body);
    }
    return copy;
}

/* Points copied commands at the copy's own parts. */
static void relink(const Pipeline *pipeline, const Commands *commands)
{
    for (size_t i = 0; i < commands->count; i++) {
        Command *command = commands->items[i];
        const Effects effects = command_effects(command);
        for (size_t j = 0; j < effects.count; j++)
            *effects.items[j].slot = pipeline->textures.items[effects.items[j].texture->index];
        if (effects.port) {
            command->transfer.port = pipeline->ports.items[effects.port->index];
        } else if (command->kind == COMMAND_DRAW) {
            Draw *draw = &command->draw;
            draw->program = pipeline->programs.items[draw->program->index];
            draw->geometry = pipeline->geometries.items[draw->geometry->index];
        } else if (command->kind == COMMAND_REPEAT) {
            relink(pipeline, &command->repeat.body);
        }
    }
}

static void unshare_geometry(Arena *arena, Geometry *geometry)
{
    vec_unshare(arena, &geometry->blocks);
    for (size_t i = 0; i < geometry->blocks.count; i++)
        vec_unshare(arena, &geometry->blocks.items[i].calls);
    vec_unshare(arena, &geometry->arrays);
    vec_unshare(arena, &geometry->indices);
    vec_unshare(arena, &geometry->ranges);
}

#define COPY_PARTS(arena, list)                                                                    \
    do {                                                                                           \
        vec_unshare((arena), (list));                                                              \
        for (size_t i = 0; i < (list)->count; i++)                                                 \
            (list)->items[i] = arena_copy((arena), (list)->items[i], sizeof *(list)->items[i]);    \
    } while (0)

Pipeline *pipeline_clone(Arena *arena, const Pipeline *pipeline)
{
    Pipeline *copy = arena_copy(arena, pipeline, sizeof *pipeline);
    copy->arena = arena;
    copy->recorded_from = NULL;
    copy->names_taken = (Map){0};
    vec_unshare(arena, &copy->notes);
    vec_unshare(arena, &copy->steps);
    vec_unshare(arena, &copy->parameters);
    vec_unshare(arena, &copy->conditions);
    vec_unshare(arena, &copy->vectors);
    COPY_PARTS(arena, &copy->ports);
    COPY_PARTS(arena, &copy->textures);
    COPY_PARTS(arena, &copy->programs);
    COPY_PARTS(arena, &copy->geometries);
    for (size_t i = 0; i < copy->textures.count; i++)
        vec_unshare(arena, &copy->textures.items[i]->origins);
    for (size_t i = 0; i < copy->geometries.count; i++)
        unshare_geometry(arena, copy->geometries.items[i]);
    copy_commands(copy, &copy->commands);
    relink(copy, &copy->commands);
    return copy;
}

/* One flag for each part, by its index. */
typedef struct UsedParts {
    bool *ports;
    bool *textures;
    bool *programs;
    bool *geometries;
} UsedParts;

static UsedParts find_usage(Arena *arena, const Pipeline *pipeline)
{
    const UsedParts used = {
        arena_alloc(arena, pipeline->ports.count, sizeof(bool)),
        arena_alloc(arena, pipeline->textures.count, sizeof(bool)),
        arena_alloc(arena, pipeline->programs.count, sizeof(bool)),
        arena_alloc(arena, pipeline->geometries.count, sizeof(bool)),
    };
    for (size_t i = 0; i < pipeline->ports.count; i++)
        used.ports[i] = pipeline->ports.items[i]->kind != PORT_CONSTANT;
    const Commands commands = pipeline_list_commands(arena, pipeline);
    for (size_t i = 0; i < commands.count; i++) {
        Command *command = commands.items[i];
        const Effects effects = command_effects(command);
        for (size_t j = 0; j < effects.count; j++)
            used.textures[effects.items[j].texture->index] = true;
        if (effects.port)
            used.ports[effects.port->index] = true;
        if (command->kind == COMMAND_DRAW) {
            used.programs[command->draw.program->index] = true;
            used.geometries[command->draw.geometry->index] = true;
        }
    }
    return used;
}

#define KEEP_PARTS(list, used)                                                                     \
    do {                                                                                           \
        size_t kept = 0;                                                                           \
        for (size_t i = 0; i < (list)->count; i++) {                                               \
            if (!(used)[i])                                                                        \
                continue;                                                                          \
            (list)->items[i]->index = kept;                                                        \
            (list)->items[kept++] = (list)->items[i];                                              \
        }                                                                                          \
        (list)->count = kept;                                                                      \
    } while (0)

void pipeline_prune(Pipeline *pipeline)
{
    SCRATCH_ARENA(scratch);
    const UsedParts used = find_usage(&scratch, pipeline);
    KEEP_PARTS(&pipeline->ports, used.ports);
    KEEP_PARTS(&pipeline->textures, used.textures);
    KEEP_PARTS(&pipeline->programs, used.programs);
    KEEP_PARTS(&pipeline->geometries, used.geometries);
    pipeline->names_taken = (Map){0};
    pipeline_prune_formulas(pipeline);
}
