/* What must hold of the parameters, beside their ranges. */
#include "core/pipeline/parameters.h"

#include <math.h>

/* Conditions on their way into a list. */
typedef struct ConditionList {
    Arena *arena;
    const PipelineParameters *parameters;
    Conditions *list;
    Map *known; /* by text; without it the list is searched */
    unsigned origin;
} ConditionList;

static bool is_listed(const ConditionList *out, const Condition *condition)
{
    if (out->known) {
        MapEntry *entry = map_enter(out->arena, out->known,
                                    bytes_of_string(condition_text(out->arena, condition)));
        const bool was_known = entry->value != NULL;
        entry->value = out->list;
        return was_known;
    }
    for (size_t i = 0; i < out->list->count; i++) {
        const Condition *other = &out->list->items[i];
        if (other->low == condition->low && other->high == condition->high &&
            formulas_equal(other->formula, condition->formula))
            return true;
    }
    return false;
}

/* Each number becomes a condition of its own, with only the ends that it can pass. */
static void require(const ConditionList *out, const Formula *formula, double low, double high,
                    const char *reason)
{
    for (size_t i = 0; formula_varies(formula) && i < formula->size; i++) {
        const FormulaBounds bounds = formula_bounds(formula, i, out->parameters);
        if (bounds.low >= low && bounds.high <= high)
            continue;
        const bool is_equation = low == high;
        const Condition condition = {formula_item(out->arena, formula, i),
                                     bounds.low >= low && !is_equation ? -(double)INFINITY : low,
                                     bounds.high <= high && !is_equation ? (double)INFINITY : high,
                                     out->origin, reason};
        if (!is_listed(out, &condition))
            vec_push(out->arena, out->list, condition);
    }
}

void pipeline_assume(Pipeline *pipeline, const Formula *formula, double low, double high,
                     unsigned origin, const char *reason)
{
    require(&(ConditionList){pipeline->arena, &pipeline->parameters, &pipeline->conditions, NULL,
                             origin},
            formula, low, high, reason);
}

static void require_order(const ConditionList *out, const Formula *lesser, const Formula *greater,
                          const char *reason)
{
    for (size_t i = 0; i < lesser->size; i++) {
        const Formula *a = formula_item(out->arena, lesser, i);
        const Formula *b = formula_item(out->arena, greater, i);
        if (formula_varies(b))
            require(out, FORMULA(out->arena, SUBTRACT, b, a), 0, INFINITY, reason);
        else
            require(out, a, -INFINITY, b->value[0], reason);
    }
}

static void require_same_size(const ConditionList *out, const Texture *a, const Texture *b)
{
    Arena *arena = out->arena;
    if (!a->size_formula && !b->size_formula)
        return;
    const char *reason = arena_format(arena, "'%s' and '%s' have one size", a->name, b->name);
    for (size_t axis = 0; axis < 2; axis++)
        require(out,
                FORMULA(arena, SUBTRACT, formula_item(arena, texture_size(arena, a), axis),
                        formula_item(arena, texture_size(arena, b), axis)),
                0, 0, reason);
}

static void require_inside(const ConditionList *out, const Formula *region, const Texture *texture,
                           int level)
{
    Arena *arena = out->arena;
    if (!formula_varies(region) && !texture->size_formula)
        return;
    const char *reason = arena_format(arena, "a region lies in '%s'", texture->name);
    const Formula *size = formula_slice(arena, texture_level_whole(arena, texture, level), 2, 2);
    for (size_t axis = 0; axis < 2; axis++) {
        const Formula *start = formula_item(arena, region, axis);
        const Formula *length = formula_item(arena, region, 2 + axis);
        require(out, start, 0, INFINITY, reason);
        require(out, length, 1, INFINITY, reason);
        require_order(out, FORMULA(arena, ADD, start, length), formula_item(arena, size, axis),
                      reason);
    }
}

/* The part of a distance that lies on one side of 0. */
static const Formula *part_towards(const ConditionList *out, const Formula *distance, bool is_up)
{
    const FormulaBounds bounds = formula_bounds(distance, 0, out->parameters);
    const Formula *zero = formula_number(out->arena, 0);
    if (bounds.low >= 0 || bounds.high <= 0)
        return (bounds.low >= 0) == is_up ? distance : zero;
    return is_up ? FORMULA(out->arena, MAX, distance, zero)
                 : FORMULA(out->arena, MIN, distance, zero);
}

static void require_of_transfer(const ConditionList *out, const Command *command)
{
    Arena *arena = out->arena;
    const Transfer *transfer = &command->transfer;
    const Formula *region = command_get(arena, command, SITE(REGION));
    const Formula *layout = command_get(arena, command, SITE(LAYOUT));
    require_inside(out, region, transfer->texture, transfer->level);
    double least = INFINITY, most = -INFINITY;
    for (size_t i = 0; i < 4; i++) {
        if (transfer->layout.lane[i] == LANE_UNUSED)
            continue;
        least = fmin(least, (double)transfer->layout.lane[i]);
        most = fmax(most, (double)transfer->layout.lane[i]);
    }
    const char *reason = arena_format(arena, "a layout lies in '%s'", transfer->port->name);
    require(out, layout, -ARRAY_MAX_SCALARS, ARRAY_MAX_SCALARS, reason);
    if (least > most)
        return;
    const Formula *first = formula_item(arena, layout, 0), *last = first;
    for (size_t axis = 0; axis < 2; axis++) {
        const Formula *steps = FORMULA(arena, SUBTRACT, formula_item(arena, region, 2 + axis),
                                       formula_number(arena, 1));
        const Formula *span =
            FORMULA(arena, MULTIPLY, formula_item(arena, layout, 1 + axis), steps);
        first = FORMULA(arena, ADD, first, part_towards(out, span, false));
        last = FORMULA(arena, ADD, last, part_towards(out, span, true));
    }
    require(out, first, 0 - least, INFINITY, reason);
    if (transfer->is_padded)
        require(out, formula_item(arena, layout, 1), 1, INFINITY, reason);
    else
        require_order(out, FORMULA(arena, ADD, last, formula_number(arena, most + 1)),
                      port_scalars(arena, transfer->port), reason);
}

static void require_of_site(const ConditionList *out, SiteFormula given)
{
    enum { REACH = 4 * PIPELINE_MAX_TEXTURE_SIZE };
    const Formula *formula = given.formula;
    const char *reason =
        arena_format(out->arena, "GL can take the %s", site_name(out->arena, given.site));
    if (given.site.kind == SITE_VIEWPORT || given.site.kind == SITE_SCISSOR) {
        require(out, formula_slice(out->arena, formula, 0, 2), -REACH, REACH, reason);
        require(out, formula_slice(out->arena, formula, 2, 2), 0, REACH, reason);
    } else if (given.site.kind == SITE_SETTING) {
        const DrawSetting *setting = &draw_settings[given.site.key];
        if (setting->type != SETTING_NUMBERS)
            require(out, formula, setting->is_positive, setting->largest, reason);
        else if (setting->is_positive)
            require(out, formula, 0x1p-126, INFINITY, reason);
    }
}

static void require_of_draw(const ConditionList *out, const Command *command)
{
    const Draw *draw = &command->draw;
    for (size_t i = 0; i < draw->formulas.count; i++) {
        const SiteFormula given = draw->formulas.items[i];
        require_of_site(out, given);
        if (given.site.kind == SITE_UNIFORM && site_is_whole(command, given.site))
            require(out, given.formula, -0x1p24, 0x1p24, "an int uniform is exact");
    }
    for (size_t i = 1; i < draw->target_count; i++)
        require_same_size(out, draw->targets[0], draw->targets[i]);
    if (draw->target_count > 0 && draw->depth_target)
        require_same_size(out, draw->targets[0], draw->depth_target);
}

static void require_of_command(const ConditionList *out, const Command *command)
{
    Arena *arena = out->arena;
    const Formula *region = command_get(arena, command, SITE(REGION));
    switch (command->kind) {
    case COMMAND_UPLOAD:
    case COMMAND_READ:
        require_of_transfer(out, command);
        break;
    case COMMAND_CLEAR:
        require_inside(out, region, command->clear.texture, 0);
        if (clears_stencil(&command->clear))
            require(out, formula_item(arena, command_get(arena, command, SITE(COLOR)), 1), 0,
                    STENCIL_MAX, "a stencil has eight bits");
        break;
    case COMMAND_COPY:
        require_inside(out, region, command->copy.source, 0);
        require_inside(out,
                       FORMULA(arena, LIST, command_get(arena, command, SITE(LANDING)),
                               formula_slice(arena, region, 2, 2)),
                       command->copy.destination, 0);
        break;
    case COMMAND_DRAW:
        require_of_draw(out, command);
        break;
    case COMMAND_SWAP:
        require_same_size(out, command->swap.first, command->swap.second);
        break;
    case COMMAND_REPEAT:
        require(out, command_get(arena, command, SITE(TIMES)), 0, PIPELINE_MAX_RUN_LENGTH,
                "a loop can turn that often");
        break;
    }
}

Conditions pipeline_all_conditions(Arena *arena, const Pipeline *pipeline)
{
    Conditions all = {0};
    Map known = {0};
    ConditionList out = {arena, &pipeline->parameters, &all, &known, 0};
    if (pipeline->parameters.count == 0)
        return all;
    for (size_t i = 0; i < pipeline->conditions.count; i++) {
        if (!is_listed(&out, &pipeline->conditions.items[i]))
            vec_push(arena, &all, pipeline->conditions.items[i]);
    }
    for (size_t i = 0; i < pipeline->ports.count; i++) {
        const Port *port = pipeline->ports.items[i];
        const char *reason = arena_format(arena, "'%s' can have that shape", port->name);
        require(&out, port->shape_formula, 1, INFINITY, reason);
        require(&out, port_scalars(arena, port), -INFINITY, ARRAY_MAX_SCALARS, reason);
    }
    for (size_t i = 0; i < pipeline->textures.count; i++)
        require(&out, pipeline->textures.items[i]->size_formula, 1, PIPELINE_MAX_TEXTURE_SIZE,
                arena_format(arena, "'%s' can have that size", pipeline->textures.items[i]->name));
    const Commands commands = pipeline_list_commands(arena, pipeline);
    for (size_t i = 0; i < commands.count; i++) {
        out.origin = commands.items[i]->origin;
        require_of_command(&out, commands.items[i]);
    }
    return all;
}

bool condition_holds(const Condition *condition)
{
    for (size_t i = 0; i < condition->formula->size; i++) {
        const double value = condition->formula->value[i];
        if (!(value >= condition->low && value <= condition->high))
            return false;
    }
    return true;
}

const char *condition_text(Arena *arena, const Condition *condition)
{
    const char *formula = formula_text(arena, condition->formula, true);
    if (condition->low == condition->high)
        return arena_format(arena, "%s = %.9g", formula, condition->low);
    if (isinf(condition->high))
        return arena_format(arena, "%s >= %.9g", formula, condition->low);
    return isinf(condition->low) ? arena_format(arena, "%s <= %.9g", formula, condition->high)
                                 : arena_format(arena, "%.9g <= %s <= %.9g", condition->low,
                                                formula, condition->high);
}
