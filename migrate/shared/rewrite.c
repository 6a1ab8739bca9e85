/* What the steps share to change a pipeline's commands. */
#include "migrate/shared/rewrite.h"

#include <string.h>

Commands list_commands(const Pipeline *pipeline, CommandKind kind)
{
    Commands list = pipeline_list_commands(pipeline->arena, pipeline);
    size_t kept = 0;
    for (size_t i = 0; i < list.count; i++) {
        if (list.items[i]->kind == kind)
            list.items[kept++] = list.items[i];
    }
    list.count = kept;
    return list;
}

static bool rewrite_list(Arena *arena, Commands *list, CommandRewriter *rewrite, void *context,
                         Error *error)
{
    Commands out = {0};
    for (size_t i = 0; i < list->count; i++) {
        Command *command = list->items[i];
        if (command->kind != COMMAND_REPEAT) {
            if (!rewrite(command, &out, context, error))
                return false;
            continue;
        }
        if (!rewrite_list(arena, &command->repeat.body, rewrite, context, error))
            return false;
        if (command->repeat.body.count > 0)
            vec_push(arena, &out, command);
    }
    *list = out;
    return true;
}

Commands list_draws_of_form(const Pipeline *pipeline, GeometryForm form)
{
    const Commands draws = list_draws(pipeline);
    Commands found = {0};
    for (size_t i = 0; i < draws.count; i++) {
        if (draws.items[i]->draw.geometry->form == form)
            vec_push(pipeline->arena, &found, draws.items[i]);
    }
    return found;
}

bool rewrite_commands(Pipeline *pipeline, CommandRewriter *rewrite, void *context, Error *error)
{
    return rewrite_list(pipeline->arena, &pipeline->commands, rewrite, context, error);
}

void commands_prepend(Pipeline *pipeline, Commands first)
{
    for (size_t i = 0; i < pipeline->commands.count; i++)
        vec_push(pipeline->arena, &first, pipeline->commands.items[i]);
    pipeline->commands = first;
}

Command *command_for(Pipeline *pipeline, const Command *parent, CommandKind kind)
{
    Command *command = command_new(pipeline->arena, kind);
    command->source = parent->source;
    command->location = parent->location;
    command->origin = parent->origin;
    command->may_round = parent->may_round;
    return command;
}

Command *command_copy_for(Pipeline *pipeline, const Command *parent, Texture *source,
                          Texture *destination, const Formula *region)
{
    Arena *arena = pipeline->arena;
    Command *command = command_for(pipeline, parent, COMMAND_COPY);
    command->copy = (Copy){.source = source, .destination = destination};
    command_put(arena, command, SITE(REGION), region);
    command_put(arena, command, SITE(LANDING), formula_slice(arena, region, 0, 2));
    return command;
}

Texture *texture_add_like(Pipeline *pipeline, const char *name, const Texture *model)
{
    Texture *texture = pipeline_add_texture(pipeline, name, model->target, model->format,
                                            model->width, model->height);
    const Texture blank = *texture;
    *texture = *model;
    texture->name = blank.name;
    texture->index = blank.index;
    texture->origins = blank.origins;
    return texture;
}

static size_t group_of(const size_t *groups, size_t index)
{
    while (groups[index] != index)
        index = groups[index];
    return index;
}

size_t *texture_swap_groups(const Pipeline *pipeline)
{
    size_t *groups = arena_alloc(pipeline->arena, pipeline->textures.count, sizeof *groups);
    for (size_t i = 0; i < pipeline->textures.count; i++)
        groups[i] = i;
    const Commands swaps = list_commands(pipeline, COMMAND_SWAP);
    for (size_t i = 0; i < swaps.count; i++) {
        const size_t first = group_of(groups, swaps.items[i]->swap.first->index);
        const size_t second = group_of(groups, swaps.items[i]->swap.second->index);
        groups[first > second ? first : second] = first > second ? second : first;
    }
    for (size_t i = 0; i < pipeline->textures.count; i++)
        groups[i] = groups[groups[i]];
    return groups;
}

void draw_set_uniform(Arena *arena, Draw *draw, const char *name, unsigned rows, unsigned columns,
                      const Formula *formula)
{
    const Uniform uniform = {
        .name = arena_string(arena, name),
        .type = columns > 1 ? UNIFORM_MATRIX : UNIFORM_FLOAT,
        .rows = rows,
        .columns = columns,
        .count = formula->size / rows / columns,
    };
    size_t at = draw->uniforms.count;
    while (at > 0 && strcmp(draw->uniforms.items[at - 1].name, name) != 0)
        at--;
    if (at > 0)
        draw->uniforms.items[at - 1] = uniform;
    else
        vec_push(arena, &draw->uniforms, uniform);
    draw_put(arena, draw, SITE(UNIFORM, .name = name), formula);
}

void draw_set_floats(Arena *arena, Draw *draw, const char *name, unsigned rows, unsigned columns,
                     const float *values)
{
    draw_set_uniform(arena, draw, name, rows, columns,
                     formula_of_floats(arena, values, (size_t)rows * columns));
}

const Formula *formula_clamped(Arena *arena, const Formula *formula, double low, double high)
{
    return FORMULA(arena, MIN, FORMULA(arena, MAX, formula, formula_number(arena, low)),
                   formula_number(arena, high));
}

void note_change(Pipeline *pipeline, StepReport *report, size_t count, const char *thing,
                 const char *what)
{
    if (count == 0)
        return;
    const bool in_y = count > 1 && string_ends_with(thing, "y");
    const char *ending = in_y ? "ies" : count > 1 ? "s" : "";
    vec_push(pipeline->arena, &report->changes,
             arena_format(pipeline->arena, "%zu %.*s%s: %s", count, (int)(strlen(thing) - in_y),
                          thing, ending, what));
}

void note_for_reader(Pipeline *pipeline, const char *note)
{
    strings_add_once(pipeline->arena, &pipeline->notes, note);
}
