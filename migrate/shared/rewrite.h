/* What the steps share to change a pipeline's commands. */
#ifndef GLSTEP_MIGRATE_SHARED_REWRITE_H
#define GLSTEP_MIGRATE_SHARED_REWRITE_H

#include "core/pipeline/parameters.h"
#include "migrate/shared/report.h"

/* Every command of one kind. A command in a loop is listed once. */
Commands list_commands(const Pipeline *pipeline, CommandKind kind);
static inline Commands list_draws(const Pipeline *pipeline)
{
    return list_commands(pipeline, COMMAND_DRAW);
}

Commands list_draws_of_form(const Pipeline *pipeline, GeometryForm form);

/* Pushes to `out` what is to stand in the command's place: itself, others, or nothing. */
typedef bool CommandRewriter(Command *command, Commands *out, void *context, Error *error);

/* Rewrites every command but the loops, which are kept while anything is left in them. */
bool rewrite_commands(Pipeline *pipeline, CommandRewriter *rewrite, void *context, Error *error);

/* Puts commands before all others. */
void commands_prepend(Pipeline *pipeline, Commands first);

/* A blank command that does part of the work of `parent`. It may write all channels. */
NEVER_NULL Command *command_for(Pipeline *pipeline, const Command *parent, CommandKind kind);
/* Likewise, one that copies a region to the same place in another texture. */
NEVER_NULL Command *command_copy_for(Pipeline *pipeline, const Command *parent, Texture *source,
                                     Texture *destination, const Formula *region);

/* A new texture with all that `model` has but its name and origins. */
NEVER_NULL Texture *texture_add_like(Pipeline *pipeline, const char *name, const Texture *model);
/* For each texture's index, the lowest index among the textures that swaps join it with. */
NEVER_NULL size_t *texture_swap_groups(const Pipeline *pipeline);

/* Sets a uniform of floats, in place of any value that it has. It is an array if the formula has
 * the numbers of several elements. */
void draw_set_uniform(Arena *arena, Draw *draw, const char *name, unsigned rows, unsigned columns,
                      const Formula *formula);
/* The same for numbers that are fixed. They are copied. */
void draw_set_floats(Arena *arena, Draw *draw, const char *name, unsigned rows, unsigned columns,
                     const float *values);

NEVER_NULL const Formula *formula_clamped(Arena *arena, const Formula *formula, double low,
                                          double high);

/* Adds a line such as "3 draws: `what`", unless the count is 0. */
void note_change(Pipeline *pipeline, StepReport *report, size_t count, const char *thing,
                 const char *what);
/* Adds a note for the pipeline's reader, unless it is there already. */
void note_for_reader(Pipeline *pipeline, const char *note);

/* ERROR_REFUSED, in the form that all steps use. It gives false. */
#define refuse(error, location, way_out, ...)                                                      \
    (error_set_at((error), ERROR_REFUSED, (location), __VA_ARGS__),                                \
     error_hint((error), "%s", (way_out)), false)

#endif
