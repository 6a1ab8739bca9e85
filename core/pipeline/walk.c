/* Going through a pipeline's commands. */
#include "core/pipeline/names.h"
#include "core/pipeline/pipeline.h"

#include <stdlib.h>
#include <string.h>

#include <stdint.h>

static void list_commands(Arena *arena, const Commands *commands, Commands *all)
{
    for (size_t i = 0; i < commands->count; i++) {
        vec_push(arena, all, commands->items[i]);
        if (commands->items[i]->kind == COMMAND_REPEAT)
            list_commands(arena, &commands->items[i]->repeat.body, all);
    }
}

Commands pipeline_list_commands(Arena *arena, const Pipeline *pipeline)
{
    Commands all = {0};
    list_commands(arena, &pipeline->commands, &all);
    return all;
}

static bool walk(const Commands *commands, CommandVisitor *visit, void *context)
{
    for (size_t i = 0; i < commands->count; i++) {
        const Command *command = commands->items[i];
        if (command->kind != COMMAND_REPEAT) {
            if (!visit(command, context))
                return false;
            continue;
        }
        for (size_t turn = 0; turn < command->repeat.times; turn++) {
            if (!walk(&command->repeat.body, visit, context))
                return false;
        }
    }
    return true;
}

bool pipeline_walk(const Pipeline *pipeline, CommandVisitor *visit, void *context)
{
    return walk(&pipeline->commands, visit, context);
}

static size_t count_passes(const Commands *commands)
{
    size_t passes = 0;
    for (size_t i = 0; i < commands->count; i++) {
        const Command *command = commands->items[i];
        if (command->kind == COMMAND_REPEAT)
            passes += command->repeat.times * count_passes(&command->repeat.body);
        else if (command->kind == COMMAND_DRAW || command->kind == COMMAND_COPY)
            passes++;
    }
    return passes;
}

static size_t add_saturating(size_t a, size_t b)
{
    return b > SIZE_MAX - a ? SIZE_MAX : a + b;
}

static size_t buffer_bytes(const Geometry *geometry)
{
    size_t bytes = geometry->indices.count * sizeof(uint32_t);
    for (size_t i = 0; i < geometry->arrays.count; i++)
        bytes += geometry->vertex_count * geometry->arrays.items[i].size * sizeof(float);
    return bytes;
}

PipelineCost pipeline_cost(const Pipeline *pipeline)
{
    size_t bytes = 0;
    for (size_t i = 0; i < pipeline->textures.count; i++)
        bytes = add_saturating(bytes, texture_bytes(pipeline->textures.items[i]));
    for (size_t i = 0; i < pipeline->geometries.count; i++)
        bytes = add_saturating(bytes, buffer_bytes(pipeline->geometries.items[i]));
    return (PipelineCost){count_passes(&pipeline->commands), bytes};
}

const char *command_label(const Command *command)
{
    if (command->name)
        return command->name;
    return command->kind == COMMAND_DRAW ? command->draw.program->name
                                         : command_kind_names.items[command->kind];
}

bool values_include(const AttributeValues *values, Attribute attribute)
{
    for (size_t i = 0; i < values->count; i++) {
        if (attribute_equal(values->items[i].attribute, attribute))
            return true;
    }
    return false;
}

bool geometry_gives(const Geometry *geometry, Attribute attribute)
{
    bool found = false;
    for (size_t i = 0; !found && i < geometry->arrays.count; i++)
        found = attribute_equal(geometry->arrays.items[i].attribute, attribute);
    for (size_t i = 0; !found && i < geometry->blocks.count; i++)
        found = values_include(&geometry->blocks.items[i].calls, attribute);
    return found;
}

bool geometry_draws(const Geometry *geometry, Primitive first, Primitive last)
{
    for (size_t i = 0; i < geometry->blocks.count + geometry->ranges.count; i++) {
        const Primitive primitive =
            i < geometry->blocks.count
                ? geometry->blocks.items[i].primitive
                : geometry->ranges.items[i - geometry->blocks.count].primitive;
        if (primitive >= first && primitive <= last)
            return true;
    }
    return false;
}

void command_locate(Arena *arena, Command *command)
{
    if (!command->source)
        return;
    const char *caller = strstr(command->source, SOURCE_CALLER);
    char *file = arena_copy(arena, command->source,
                            caller ? (size_t)(caller - command->source) : strlen(command->source));
    char *colon = strrchr(file, ':');
    if (!colon)
        return;
    *colon = '\0';
    command->location = (Location){file, (unsigned)strtoul(colon + 1, NULL, 10), 0};
}
