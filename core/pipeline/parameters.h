/* A pipeline's parameters, the formulas of its commands and parts, and its conditions. */
#ifndef GLSTEP_CORE_PIPELINE_PARAMETERS_H
#define GLSTEP_CORE_PIPELINE_PARAMETERS_H

#include "core/pipeline/pipeline.h"

#define PARAMETER_NAME_RULE                                                                        \
    "A name is a letter, then up to 62 letters, digits and underscores. It is not true or false."
bool parameter_name_is_valid(const char *name);
/* A valid name like any other: "lights_1_color" for "lights[1].color". */
NEVER_NULL const char *parameter_name_from(Arena *arena, const char *wish);
const PipelineParameter *pipeline_find_parameter(const Pipeline *pipeline, const char *name);
/* Copies it, with a number after a name that is taken, and returns the formula that stands for it.
 */
NEVER_NULL const Formula *pipeline_add_parameter(Pipeline *pipeline, PipelineParameter parameter);
/* Whether a texture's size depends on it, so that it must be set before the textures are made. */
bool parameter_sizes_textures(const Pipeline *pipeline, const PipelineParameter *parameter);

/* Sites: parameters/sites.c */

bool sites_equal(Site a, Site b);
/* Whether its numbers must be whole, as a region's are. */
bool site_is_whole(const Command *command, Site site);
/* A uniform's own, or one such as "local0", "light_position1" or "viewport". */
NEVER_NULL const char *site_name(Arena *arena, Site site);
Site program_parameter_site(const Parameter *parameter);
static inline Site setting_site(const DrawSetting *setting)
{
    return SITE(SETTING, .key = (unsigned)(setting - draw_settings));
}

/* Draw.formulas for a draw, and else Command.formulas. */
NEVER_NULL SiteFormulas *command_formulas(const Command *command);
/* NULL if the site's numbers are fixed. */
const Formula *formulas_find(const SiteFormulas *formulas, Site site);
/* The same, but that it also gives a fixed matrix that is unfolded. */
const Formula *formulas_find_written(const SiteFormulas *formulas, Site site);
/* Changes only the list. Plain numbers, or NULL, take the site out of it. */
void formulas_put(Arena *arena, SiteFormulas *formulas, Site site, const Formula *formula);

/* The site's formula, or else its numbers as a constant. NULL if there is no such site: a uniform,
 * local or attribute that the draw does not set, or the scissor box of one that has none. */
const Formula *draw_get(Arena *arena, const Draw *draw, Site site);
const Formula *command_get(Arena *arena, const Command *command, Site site);
/* The same, but always the numbers that the command holds. */
const Formula *command_numbers(Arena *arena, const Command *command, Site site);
/* Sets the site's numbers and keeps the formula. It adds a local, an attribute or a scissor box
 * that is missing. A uniform must be there already, with the formula's size. */
void draw_put(Arena *arena, Draw *draw, Site site, const Formula *formula);
void command_put(Arena *arena, Command *command, Site site, const Formula *formula);

/* For code that sets a site's numbers by itself. */
void draw_forget(Draw *draw, Site site);
bool draw_varies(const Draw *draw, Site site);
static inline Site state_site(StateKey key, unsigned index)
{
    return SITE(STATE, .key = key, .index = index);
}
/* Whether that state can be other than GL's initial value. */
bool draw_sets_state(const Draw *draw, Site site);
/* Takes all indices of a piece of state back to GL's initial value. */
void draw_drop_state(Draw *draw, StateKey key);
/* Takes a setting back to setting_unused(). */
void draw_drop_setting(Draw *draw, const DrawSetting *setting);
/* Forgets the formulas of sites that are gone, or that hold other numbers by now. */
void pipeline_prune_formulas(Pipeline *pipeline);

/* Width and height. */
NEVER_NULL const Formula *texture_size(Arena *arena, const Texture *texture);
void texture_put_size(Texture *texture, const Formula *size);
/* The region of all its texels. */
NEVER_NULL const Formula *texture_whole(Arena *arena, const Texture *texture);
NEVER_NULL const Formula *texture_level_whole(Arena *arena, const Texture *texture, int level);
NEVER_NULL const Formula *texture_border(Arena *arena, const Texture *texture);
void texture_put_border(Texture *texture, const Formula *border);
/* Whether each side is a power of two, at all values. */
bool texture_is_even(const Texture *texture);
/* Leaves its data alone. */
void port_put_shape(Port *port, const Formula *shape);
NEVER_NULL const Formula *port_shape(Arena *arena, const Port *port);
/* How many scalars it has. */
NEVER_NULL const Formula *port_scalars(Arena *arena, const Port *port);

/* Conditions: parameters/conditions.c */

/* Records what a step assumes, unless the ranges prove it or it is there already. `origin` and
 * `reason` are as in Condition. */
void pipeline_assume(Pipeline *pipeline, const Formula *formula, double low, double high,
                     unsigned origin, const char *reason);
/* All that must hold beside the ranges: Pipeline.conditions, and that each region lies in its
 * texture, each layout in its array, and each count and size within its limits. What the ranges
 * prove is left out. A program that takes values must check these before it uses them. */
Conditions pipeline_all_conditions(Arena *arena, const Pipeline *pipeline);
bool condition_holds(const Condition *condition);
/* "x + width <= 1024" */
NEVER_NULL const char *condition_text(Arena *arena, const Condition *condition);

/* Other values: parameters/values.c */

/* A clone at other values: `values` is a copy of Pipeline.parameters in which only those differ.
 * An input whose shape changes is cut or repeated. The goldens are those of the test vector with
 * these values, or none. It fails if a value is out of range or breaks a condition. */
Pipeline *pipeline_at(Arena *arena, const Pipeline *pipeline, const PipelineParameters *values,
                      Error *error);
Pipeline *pipeline_at_vector(Arena *arena, const Pipeline *pipeline, const TestVector *vector,
                             Error *error);
/* Only works the formulas out again, in place. Nothing is checked, and arrays stay as they are. */
void pipeline_revalue(Pipeline *pipeline, const PipelineParameters *values);
/* At the present values. */
bool pipeline_check_conditions(const Pipeline *pipeline, Error *error);
/* The first with these values, or NULL. */
const TestVector *pipeline_find_vector(const Pipeline *pipeline, const PipelineParameters *values);
/* These two compare values only. */
bool parameter_differs(const PipelineParameter *a, const PipelineParameter *b);
bool parameter_values_equal(const PipelineParameters *a, const PipelineParameters *b);
/* Whether it can take these numbers: as many as its size. The error has no place. */
bool parameter_accepts(const PipelineParameter *parameter, const double *numbers, Error *error);
/* "2", or "[1, 0, 0.5]" */
NEVER_NULL const char *parameter_value_text(Arena *arena, const PipelineParameter *parameter);
/* Cuts each axis, or repeats it. The shape must have the array's rank. */
Array *array_refit(Arena *arena, const Array *array, Shape shape, Error *error);
/* Drops the parameters, formulas, conditions and test vectors. The numbers stay. */
void pipeline_fix(Pipeline *pipeline);

#endif
