/* Where a command keeps the numbers of each site. */
#include "core/pipeline/names.h"
#include "core/pipeline/parameters.h"

#include <math.h>
#include <string.h>

bool sites_equal(Site a, Site b)
{
    return a.kind == b.kind && a.key == b.key && a.index == b.index && string_equal(a.name, b.name);
}

SiteFormulas *command_formulas(const Command *command)
{
    return (SiteFormulas *)(command->kind == COMMAND_DRAW ? &command->draw.formulas
                                                          : &command->formulas);
}

static size_t place_of(const SiteFormulas *formulas, Site site)
{
    size_t at = 0;
    while (at < formulas->count && !sites_equal(formulas->items[at].site, site))
        at++;
    return at;
}

const Formula *formulas_find_written(const SiteFormulas *formulas, Site site)
{
    const size_t at = place_of(formulas, site);
    return at < formulas->count ? formulas->items[at].formula : NULL;
}

const Formula *formulas_find(const SiteFormulas *formulas, Site site)
{
    const Formula *formula = formulas_find_written(formulas, site);
    return formula_varies(formula) ? formula : NULL;
}

void formulas_put(Arena *arena, SiteFormulas *formulas, Site site, const Formula *formula)
{
    const size_t at = place_of(formulas, site);
    const bool is_kept = formula_varies(formula) || (formula && formula->unfolded);
    if (at == formulas->count && is_kept) {
        site.name = arena_string(arena, site.name);
        vec_push(arena, formulas, (SiteFormula){site, formula});
    } else if (is_kept) {
        formulas->items[at].formula = formula;
    } else if (at < formulas->count) {
        formulas->count--;
        memmove(&formulas->items[at], &formulas->items[at + 1],
                (formulas->count - at) * sizeof *formulas->items);
    }
}

/* Where a draw sets one thing twice, the later value counts. */
static Uniform *find_uniform(const Draw *draw, const char *name)
{
    for (size_t i = draw->uniforms.count; i-- > 0;) {
        if (string_equal(draw->uniforms.items[i].name, name))
            return &draw->uniforms.items[i];
    }
    return NULL;
}

static Attribute attribute_at(Site site)
{
    return (Attribute){(AttributeKind)site.key, site.index, site.name};
}

static AttributeValue *find_constant(const Draw *draw, Site site)
{
    for (size_t i = draw->constants.count; i-- > 0;) {
        if (attribute_equal(draw->constants.items[i].attribute, attribute_at(site)))
            return &draw->constants.items[i];
    }
    return NULL;
}

Site program_parameter_site(const Parameter *parameter)
{
    return (Site){parameter->bank == PARAMETER_LOCAL ? SITE_LOCAL : SITE_ENV, parameter->stage,
                  parameter->index, NULL};
}

static Parameter *find_parameter(const Draw *draw, Site site)
{
    for (size_t i = draw->parameters.count; i-- > 0;) {
        if (sites_equal(program_parameter_site(&draw->parameters.items[i]), site))
            return &draw->parameters.items[i];
    }
    return NULL;
}

static Binding *find_binding(const Draw *draw, unsigned unit)
{
    for (size_t i = draw->bindings.count; i-- > 0;) {
        if (draw->bindings.items[i].unit == unit)
            return &draw->bindings.items[i];
    }
    return NULL;
}

static const Formula *of_rect(Arena *arena, Rect rect)
{
    return formula_constant(arena, (const double[]){rect.x, rect.y, rect.width, rect.height}, 4);
}

/* What lies outside is caught by a condition, or by validation. */
static int whole_at(const Formula *formula, size_t index)
{
    return (int)fmin(fmax(formula->value[index], -INT32_MAX), INT32_MAX);
}

static Rect to_rect(const Formula *formula)
{
    return (Rect){whole_at(formula, 0), whole_at(formula, 1), whole_at(formula, 2),
                  whole_at(formula, 3)};
}

static const Formula *draw_numbers(Arena *arena, const Draw *draw, Site site)
{
    if (site.kind == SITE_UNIFORM) {
        const Uniform *uniform = find_uniform(draw, site.name);
        return uniform ? formula_of_floats(arena, uniform->values,
                                           uniform->count * uniform->rows * uniform->columns)
                       : NULL;
    }
    if (site.kind == SITE_LOCAL || site.kind == SITE_ENV) {
        const Parameter *parameter = find_parameter(draw, site);
        return parameter ? formula_of_floats(arena, parameter->value, 4) : NULL;
    }
    if (site.kind == SITE_STATE) {
        const StateValue state = state_get(&draw->state, (StateKey)site.key, site.index);
        return formula_of_floats(arena, state.value, state_info(state.key)->size);
    }
    if (site.kind == SITE_ATTRIBUTE) {
        const AttributeValue *constant = find_constant(draw, site);
        return constant ? formula_of_floats(arena, constant->value, 4) : NULL;
    }
    if (site.kind == SITE_SETTING) {
        const SettingValue value = setting_get(&draw_settings[site.key], draw);
        return formula_of_floats(arena, value.items, setting_item_count(&draw_settings[site.key]));
    }
    if (site.kind == SITE_LOD_BIAS) {
        const Binding *binding = find_binding(draw, site.index);
        return binding ? formula_number(arena, binding->lod_bias) : NULL;
    }
    if (site.kind == SITE_SCISSOR)
        return draw->has_scissor ? of_rect(arena, draw->scissor) : NULL;
    return site.kind == SITE_VIEWPORT ? of_rect(arena, draw->viewport) : NULL;
}

static Rect *region_of(const Command *command)
{
    if (command->kind == COMMAND_CLEAR || command->kind == COMMAND_COPY)
        return (Rect *)(command->kind == COMMAND_CLEAR ? &command->clear.region
                                                       : &command->copy.region);
    return (Rect *)&command->transfer.region;
}

static bool has_site(const Command *command, SiteKind kind)
{
    switch (command->kind) {
    case COMMAND_UPLOAD:
    case COMMAND_READ:
        return kind == SITE_REGION || kind == SITE_LAYOUT;
    case COMMAND_CLEAR:
        return kind == SITE_REGION || kind == SITE_COLOR;
    case COMMAND_COPY:
        return kind == SITE_REGION || kind == SITE_LANDING;
    case COMMAND_REPEAT:
        return kind == SITE_TIMES;
    case COMMAND_DRAW:
        return kind <= SITE_SCISSOR;
    case COMMAND_SWAP:
        break;
    }
    return false;
}

const Formula *command_numbers(Arena *arena, const Command *command, Site site)
{
    if (!has_site(command, site.kind))
        return NULL;
    if (command->kind == COMMAND_DRAW)
        return draw_numbers(arena, &command->draw, site);
    if (site.kind == SITE_REGION)
        return of_rect(arena, *region_of(command));
    if (site.kind == SITE_COLOR)
        return formula_of_floats(arena, command->clear.value, 4);
    if (site.kind == SITE_LANDING)
        return formula_constant(arena, (const double[]){command->copy.x, command->copy.y}, 2);
    if (site.kind == SITE_TIMES)
        return formula_number(arena, (double)command->repeat.times);
    const Layout *layout = &command->transfer.layout;
    const double numbers[] = {(double)layout->offset, (double)layout->x_stride,
                              (double)layout->y_stride};
    return formula_constant(arena, numbers, COUNT_OF(numbers));
}

const Formula *draw_get(Arena *arena, const Draw *draw, Site site)
{
    const Formula *formula = formulas_find_written(&draw->formulas, site);
    return formula ? formula : draw_numbers(arena, draw, site);
}

const Formula *command_get(Arena *arena, const Command *command, Site site)
{
    const Formula *formula = formulas_find_written(command_formulas(command), site);
    return formula ? formula : command_numbers(arena, command, site);
}

static void put_program_parameter(Arena *arena, Draw *draw, Site site, const Formula *formula)
{
    if (!find_parameter(draw, site))
        vec_push(arena, &draw->parameters,
                 (Parameter){(Stage)site.key,
                             site.kind == SITE_LOCAL ? PARAMETER_LOCAL : PARAMETER_ENV,
                             site.index,
                             {0}});
    formula_to_floats(formula, find_parameter(draw, site)->value);
}

static void put_constant(Arena *arena, Draw *draw, Site site, const Formula *formula)
{
    if (!find_constant(draw, site))
        vec_push(arena, &draw->constants, (AttributeValue){attribute_at(site), 4, {0}});
    formula_to_floats(formula, find_constant(draw, site)->value);
}

static void put_setting(Draw *draw, const DrawSetting *setting, const Formula *formula)
{
    SettingValue value = {{0}};
    formula_to_floats(formula, value.items);
    for (size_t i = 0; setting->type != SETTING_NUMBERS && i < formula->size; i++)
        value.items[i] = fminf(fmaxf(value.items[i], 0), (float)setting->largest);
    setting_put(setting, draw, value);
}

void draw_put(Arena *arena, Draw *draw, Site site, const Formula *formula)
{
    formulas_put(arena, &draw->formulas, site, formula);
    if (site.kind == SITE_UNIFORM) {
        float *values = arena_alloc(arena, formula->size, sizeof *values);
        formula_to_floats(formula, values);
        find_uniform(draw, site.name)->values = values;
    } else if (site.kind == SITE_LOCAL || site.kind == SITE_ENV) {
        put_program_parameter(arena, draw, site, formula);
    } else if (site.kind == SITE_STATE) {
        float values[16];
        formula_to_floats(formula, values);
        state_set(arena, &draw->state, (StateKey)site.key, site.index, values);
    } else if (site.kind == SITE_ATTRIBUTE) {
        put_constant(arena, draw, site, formula);
    } else if (site.kind == SITE_SETTING) {
        put_setting(draw, &draw_settings[site.key], formula);
    } else if (site.kind == SITE_LOD_BIAS) {
        find_binding(draw, site.index)->lod_bias = (float)formula->value[0];
    } else {
        draw->has_scissor = draw->has_scissor || site.kind == SITE_SCISSOR;
        *(site.kind == SITE_SCISSOR ? &draw->scissor : &draw->viewport) = to_rect(formula);
    }
}

void command_put(Arena *arena, Command *command, Site site, const Formula *formula)
{
    if (command->kind == COMMAND_DRAW) {
        draw_put(arena, &command->draw, site, formula);
        return;
    }
    formulas_put(arena, &command->formulas, site, formula);
    if (site.kind == SITE_REGION) {
        *region_of(command) = to_rect(formula);
    } else if (site.kind == SITE_COLOR) {
        formula_to_floats(formula, command->clear.value);
    } else if (site.kind == SITE_LANDING) {
        command->copy.x = whole_at(formula, 0);
        command->copy.y = whole_at(formula, 1);
    } else if (site.kind == SITE_TIMES) {
        command->repeat.times = formula->value[0] > 0 ? (size_t)whole_at(formula, 0) : 0;
    } else {
        Layout *layout = &command->transfer.layout;
        layout->offset = whole_at(formula, 0);
        layout->x_stride = whole_at(formula, 1);
        layout->y_stride = whole_at(formula, 2);
    }
}

bool site_is_whole(const Command *command, Site site)
{
    if (site.kind == SITE_UNIFORM) {
        const Uniform *uniform = find_uniform(&command->draw, site.name);
        return uniform && uniform->type == UNIFORM_INT;
    }
    if (site.kind == SITE_STATE)
        return site.key == STATE_POLYGON_STIPPLE || site.key == STATE_COORD_REPLACE;
    if (site.kind == SITE_SETTING)
        return draw_settings[site.key].type != SETTING_NUMBERS;
    return site.kind >= SITE_VIEWPORT && site.kind != SITE_COLOR;
}

const char *site_name(Arena *arena, Site site)
{
    static const char *const plain[] = {
        [SITE_VIEWPORT] = "viewport", [SITE_SCISSOR] = "scissor", [SITE_REGION] = "region",
        [SITE_LAYOUT] = "layout",     [SITE_COLOR] = "clear",     [SITE_LANDING] = "at",
        [SITE_TIMES] = "turns",
    };
    if (site.kind == SITE_UNIFORM || site.kind == SITE_SETTING)
        return site.kind == SITE_UNIFORM ? site.name : draw_settings[site.key].key;
    if (site.kind == SITE_LOCAL || site.kind == SITE_ENV)
        return arena_format(arena, "%s%s%u", site.key == STAGE_VERTEX ? "vertex_" : "",
                            site.kind == SITE_LOCAL ? "local" : "env", site.index);
    if (site.kind == SITE_STATE) {
        const StateInfo *info = state_info((StateKey)site.key);
        return info->count > 1 ? arena_format(arena, "%s%u", info->name, site.index) : info->name;
    }
    if (site.kind == SITE_ATTRIBUTE)
        return attribute_text(arena, attribute_at(site));
    return site.kind == SITE_LOD_BIAS ? arena_format(arena, "lod_bias%u", site.index)
                                      : plain[site.kind];
}

void draw_forget(Draw *draw, Site site)
{
    formulas_put(NULL, &draw->formulas, site, NULL);
}

bool draw_varies(const Draw *draw, Site site)
{
    return formulas_find(&draw->formulas, site) != NULL;
}

bool draw_sets_state(const Draw *draw, Site site)
{
    for (size_t i = 0; i < draw->state.count; i++) {
        if (sites_equal(state_site(draw->state.items[i].key, draw->state.items[i].index), site))
            return true;
    }
    return draw_varies(draw, site);
}

void draw_drop_state(Draw *draw, StateKey key)
{
    size_t kept = 0;
    for (size_t i = 0; i < draw->state.count; i++) {
        if (draw->state.items[i].key != key)
            draw->state.items[kept++] = draw->state.items[i];
    }
    draw->state.count = kept;
    for (unsigned index = 0; draw->formulas.count > 0 && index < state_info(key)->count; index++)
        draw_forget(draw, state_site(key, index));
}

void draw_drop_setting(Draw *draw, const DrawSetting *setting)
{
    setting_put(setting, draw, setting_unused(setting));
    draw_forget(draw, setting_site(setting));
}

static bool is_up_to_date(const Formula *formula, const Formula *numbers)
{
    bool is = numbers && numbers->size == formula->size;
    for (size_t i = 0; is && i < formula->size; i++) {
        const double due = formula->value[i], held = numbers->value[i];
        is = held == due || held == (float)due || (isnan(held) && isnan(due));
    }
    return is;
}

void pipeline_prune_formulas(Pipeline *pipeline)
{
    SCRATCH_ARENA(scratch);
    const Commands commands = pipeline_list_commands(&scratch, pipeline);
    for (size_t i = 0; i < commands.count; i++) {
        SiteFormulas *formulas = command_formulas(commands.items[i]);
        size_t kept = 0;
        for (size_t j = 0; j < formulas->count; j++) {
            if (is_up_to_date(
                    formulas->items[j].formula,
                    command_numbers(&scratch, commands.items[i], formulas->items[j].site)))
                formulas->items[kept++] = formulas->items[j];
        }
        formulas->count = kept;
    }
}
