#include "capture/proposal/candidates.h"

#include "core/base/file.h"

#include <float.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

/* A name with more values in one run gets one table, with an entry for each use. */
enum { MOST_VALUES_OF_A_NAME = 4, MOST_CANDIDATES = 256 };

/* How a site's numbers are made: a formula, but with candidates for its leaves. */
typedef struct Recipe Recipe;
struct Recipe {
    const Formula *fixed;
    const Candidate *candidate; /* where there is one, it takes the place of `fixed` */
    size_t first;               /* of the candidate's numbers; it takes as many as `fixed` has */
    LinearRule rule;            /* applied to those */
    FormulaOp op;               /* of the parts, if there is no `fixed` */
    VEC(Recipe *) parts;
    const char *name;      /* under `let`, for calls that several matrices start with */
    const Formula *result; /* once it has been followed */
};

struct CandidateUse {
    Command *command;
    Site site;
    Recipe *recipe;
};

/* What has one name. */
typedef struct Namesakes {
    VEC(Candidate *) candidates;
    size_t steady;      /* how many of those are the same in all frames */
    VEC(Recipe *) uses; /* of such values, with a candidate or without */
    bool is_mixed;      /* some of them are whole numbers, and some not */
    bool is_settled;
} Namesakes;

typedef struct CandidateFinder {
    Arena *arena;
    const AlikeFrames *alike;
    Map by_name;
    Map matrices; /* their recipes, by the addresses of their frames */
    unsigned named[STATE_KEY_COUNT];
    VEC(Candidate *) all;
    VEC(Candidate *) moving; /* single numbers that differ between frames */
    Candidates found;
    bool has_rules;
    const Command *command; /* in the first frame */
    Site site;
} CandidateFinder;

static Recipe *recipe_new(const CandidateFinder *finder, Recipe recipe)
{
    return arena_copy(finder->arena, &recipe, sizeof recipe);
}

static const char *place_text(const CandidateFinder *finder)
{
    const Command *command = finder->command;
    while (command->kind == COMMAND_REPEAT)
        command = command->repeat.body.items[0];
    const Location place = command->location;
    return command->source && place.file
               ? arena_format(finder->arena, "%s:%u", path_base(place.file), place.line)
               : command_label(command);
}

static FormulaBounds proposed_range(const CandidateFinder *finder, FrameSeries series,
                                    bool is_angle)
{
    const FormulaBounds seen = series_bounds(series);
    const SiteKind kind = finder->site.kind;
    if (is_angle)
        return (FormulaBounds){fmin(floor(seen.low), -360), fmax(ceil(seen.high), 360)};
    if (kind == SITE_TIMES)
        return (FormulaBounds){0, fmax(seen.high, fmin(4 * seen.high, 1000))};
    if (kind == SITE_UNIFORM && site_is_whole(finder->command, finder->site))
        return (FormulaBounds){fmin(seen.low, 0), fmax(seen.high, 1)};
    const bool is_color =
        kind == SITE_COLOR || (kind == SITE_ATTRIBUTE && finder->site.key == ATTRIBUTE_COLOR);
    if (is_color)
        return (FormulaBounds){fmin(seen.low, 0), fmax(seen.high, 1)};
    /* Most values of GL's own have limits that are not known here. */
    const bool is_free = kind <= SITE_ENV || kind == SITE_ATTRIBUTE ||
                         (kind == SITE_STATE && finder->site.key <= STATE_PROGRAM_MATRIX);
    return is_free ? (FormulaBounds){-FLT_MAX, FLT_MAX} : seen;
}

static Candidate *find_namesake(const Namesakes *namesakes, FrameSeries series, bool is_int)
{
    for (size_t i = 0; i < namesakes->candidates.count; i++) {
        Candidate *candidate = namesakes->candidates.items[i];
        if (candidate->is_int == is_int && series_equal(candidate->series, series))
            return candidate;
    }
    return NULL;
}

/* The one with this name and these numbers. */
static Recipe *from_candidate(CandidateFinder *finder, const char *wish, const char *what,
                              FrameSeries series, bool is_angle)
{
    Arena *arena = finder->arena;
    const char *name = parameter_name_from(arena, wish);
    const bool is_int = site_is_whole(finder->command, finder->site),
               varies = series_varies(series);
    Recipe *recipe = recipe_new(finder, (Recipe){.fixed = series.frames[0], .rule = {1, 0}});
    if (!series_is_finite(series) || series.frames[0]->size > FORMULA_MAX_SIZE)
        return recipe;
    MapEntry *entry = map_enter(arena, &finder->by_name, bytes_of_string(name));
    Namesakes *namesakes = entry->value = entry->value ? entry->value : arena_new(arena, Namesakes);
    if (!varies)
        vec_push(arena, &namesakes->uses, recipe);
    namesakes->is_mixed |=
        namesakes->candidates.count > 0 && namesakes->candidates.items[0]->is_int != is_int;
    recipe->candidate = find_namesake(namesakes, series, is_int);
    if (recipe->candidate || finder->all.count == MOST_CANDIDATES ||
        (!varies && namesakes->steady > MOST_VALUES_OF_A_NAME))
        return recipe;
    Candidate *candidate = arena_new(arena, Candidate);
    *candidate = (Candidate){name,
                             arena_format(arena, "%s, first at %s", what, place_text(finder)),
                             series,
                             is_int,
                             proposed_range(finder, series, is_angle),
                             .formula = series.frames[0]};
    vec_push(arena, &namesakes->candidates, candidate);
    vec_push(arena, &finder->all, candidate);
    namesakes->steady += !varies;
    if (varies && !is_int && series.frames[0]->size == 1)
        vec_push(arena, &finder->moving, candidate);
    recipe->candidate = candidate;
    return recipe;
}

static Recipe *of_argument(CandidateFinder *finder, FormulaOp call, size_t index,
                           FrameSeries series)
{
    static const char *const names[][6] = {
        {"shift_x", "shift_y", "shift_z"},
        {"scale_x", "scale_y", "scale_z"},
        {"angle", "axis_x", "axis_y", "axis_z"},
        {"left", "right", "bottom", "top", "near_plane", "far_plane"},
    };
    if (!series_varies(series))
        return recipe_new(finder, (Recipe){.fixed = series.frames[0]});
    for (size_t i = 0; i < finder->moving.count; i++) {
        LinearRule rule;
        if (!series_find_rule(finder->moving.items[i]->series, series, &rule))
            continue;
        finder->has_rules |= rule.factor != 1 || rule.offset != 0;
        return recipe_new(finder,
                          (Recipe){series.frames[0], finder->moving.items[i], .rule = rule});
    }
    const char *what =
        arena_format(finder->arena, "argument %zu of a %s in %s", index + 1,
                     formula_op_info(call)->name, site_name(finder->arena, finder->site));
    return from_candidate(
        finder, names[(call < FORMULA_ORTHO ? call : FORMULA_ORTHO) - FORMULA_TRANSLATE][index],
        what, series, call == FORMULA_ROTATE && index == 0);
}

static FrameSeries operand_of_calls(Arena *arena, FrameSeries series, size_t index)
{
    const FrameSeries operands = series_new(arena, series.count);
    for (size_t i = 0; i < series.count; i++)
        operands.frames[i] = series.frames[i]->unfolded->operands[index];
    return operands;
}

static Recipe *of_matrix(CandidateFinder *finder, FrameSeries series);

/* Goes down the calls for as long as all frames made the same ones. */
static Recipe *of_calls(CandidateFinder *finder, FrameSeries series)
{
    Arena *arena = finder->arena;
    const Formula *calls = series.frames[0]->unfolded;
    bool has_same_calls = calls != NULL;
    for (size_t i = 0; has_same_calls && i < series.count; i++)
        has_same_calls = series.frames[i]->unfolded && series.frames[i]->unfolded->op == calls->op;
    if (!series_varies(series) && !(has_same_calls && calls->op == FORMULA_PRODUCT))
        return recipe_new(finder, (Recipe){.fixed = series.frames[0]});
    if (!has_same_calls)
        return from_candidate(finder, site_name(arena, finder->site), "a matrix", series, false);
    Recipe *recipe = recipe_new(finder, (Recipe){.op = calls->op});
    Recipe *parts =
        calls->op == FORMULA_PRODUCT ? recipe : recipe_new(finder, (Recipe){.op = FORMULA_LIST});
    for (size_t i = 0; i < (parts == recipe ? 2 : calls->operands[0]->size); i++) {
        Recipe *part =
            parts == recipe
                ? of_matrix(finder, operand_of_calls(arena, series, i))
                : of_argument(finder, calls->op, i,
                              series_slice(arena, operand_of_calls(arena, series, 0), i, 1));
        vec_push(arena, &parts->parts, part);
    }
    if (parts != recipe)
        vec_push(arena, &recipe->parts, parts);
    return recipe;
}

/* A stack gives the same formula to all that are drawn or built on it. */
static Recipe *of_matrix(CandidateFinder *finder, FrameSeries series)
{
    Arena *arena = finder->arena;
    const Bytes key = {(const char *)series.frames, series.count * sizeof(const Formula *)};
    const MapEntry *known = map_find(&finder->matrices, key);
    Recipe *recipe = known ? known->value : of_calls(finder, series);
    const Formula *calls = series.frames[0]->unfolded;
    if (known && !recipe->name && calls && calls->op == FORMULA_PRODUCT)
        recipe->name = arena_format(arena, "%s_%u", state_info((StateKey)finder->site.key)->name,
                                    ++finder->named[finder->site.key]);
    return map_enter(arena, &finder->matrices, key)->value = recipe;
}

/* The name in `PARAM alpha = program.local[0];`, or else "local0". */
static const char *name_in_assembly(const CandidateFinder *finder)
{
    const Site site = finder->site;
    const Shader *shader = finder->command->draw.program->shaders[site.key];
    const char *binding = arena_format(finder->arena, "program.%s[%u]",
                                       site.kind == SITE_LOCAL ? "local" : "env", site.index);
    for (const char *at = shader ? strstr(shader->source, "PARAM") : NULL; at;
         at = strstr(at + 1, "PARAM")) {
        char name[64], value[32];
        if (sscanf(at, "PARAM %63[A-Za-z0-9_$] = %31[^; \t\r\n]", name, value) == 2 &&
            string_equal(value, binding))
            return arena_string(finder->arena, name);
    }
    return site_name(finder->arena, site);
}

static Recipe *of_program_parameter(CandidateFinder *finder, FrameSeries series)
{
    const char *what =
        arena_format(finder->arena, "%s of %s", site_name(finder->arena, finder->site),
                     finder->command->draw.program->name);
    if (!series_is_level(series))
        return from_candidate(finder, name_in_assembly(finder), what, series, false);
    Recipe *one = from_candidate(finder, name_in_assembly(finder), what,
                                 series_slice(finder->arena, series, 0, 1), false);
    Recipe *all = recipe_new(finder, (Recipe){.op = FORMULA_LIST});
    for (size_t i = 0; i < 4; i++)
        vec_push(finder->arena, &all->parts, one);
    return all;
}

/* From the first number that differs to the last. */
static Recipe *of_moving_part(CandidateFinder *finder, FrameSeries series)
{
    Arena *arena = finder->arena;
    const Formula *whole = series.frames[0];
    size_t first = 0, end = whole->size;
    while (!series_varies_at(series, first))
        first++;
    while (!series_varies_at(series, end - 1))
        end--;
    const char *name = site_name(arena, finder->site);
    const char *what = end - first == whole->size ? name
                       : end - first == 1
                           ? arena_format(arena, "%s[%zu]", name, first)
                           : arena_format(arena, "%s[%zu..%zu]", name, first, end - 1);
    Recipe *parts[] = {
        first > 0 ? recipe_new(finder, (Recipe){.fixed = formula_slice(arena, whole, 0, first)})
                  : NULL,
        from_candidate(finder, name, what, series_slice(arena, series, first, end - first), false),
        end < whole->size ? recipe_new(finder, (Recipe){.fixed = formula_slice(arena, whole, end,
                                                                               whole->size - end)})
                          : NULL};
    Recipe *list = recipe_new(finder, (Recipe){.op = FORMULA_LIST});
    for (size_t i = 0; i < COUNT_OF(parts); i++) {
        if (parts[i])
            vec_push(arena, &list->parts, parts[i]);
    }
    return list;
}

/* NULL if the site stays as it is. */
static Recipe *recipe_for(CandidateFinder *finder, FrameSeries series)
{
    const Site site = finder->site;
    if (site.kind == SITE_UNIFORM)
        return from_candidate(
            finder, site.name,
            arena_format(finder->arena, "a uniform of %s", finder->command->draw.program->name),
            series, false);
    if (site.kind == SITE_LOCAL || site.kind == SITE_ENV)
        return of_program_parameter(finder, series);
    if (site.kind == SITE_TIMES)
        return from_candidate(finder, "turns", "the count of a loop", series, false);
    if (site.kind == SITE_STATE && site.key <= STATE_PROGRAM_MATRIX)
        return of_matrix(finder, series);
    return series_varies(series) ? of_moving_part(finder, series) : NULL;
}

/* Gives a draw each uniform that only its counterpart sets, with the zeros that it had. */
static void add_unset_uniforms(Arena *arena, Draw *draw, const Draw *other)
{
    for (size_t i = 0; i < other->uniforms.count; i++) {
        Uniform uniform = other->uniforms.items[i];
        if (draw_get(arena, draw, SITE(UNIFORM, .name = uniform.name)))
            continue;
        uniform.values =
            arena_alloc(arena, uniform.count * uniform.rows * uniform.columns, sizeof(float));
        vec_push(arena, &draw->uniforms, uniform);
    }
}

/* A site that a frame does not set has GL's initial value. */
static FrameSeries series_of_site(const CandidateFinder *finder, size_t place)
{
    Arena *arena = finder->arena;
    const Site site = finder->site;
    const FrameSeries series = series_new(arena, finder->alike->frames.count);
    for (size_t i = 0; i < series.count; i++) {
        series.frames[i] =
            command_get(arena, finder->alike->frames.items[i].commands.items[place], site);
        if (series.frames[i])
            continue;
        const Attribute attribute = {(AttributeKind)site.key, site.index, site.name};
        const size_t size =
            site.kind == SITE_UNIFORM ? command_get(arena, finder->command, site)->size : 4;
        series.frames[i] =
            site.kind == SITE_ATTRIBUTE
                ? formula_of_floats(arena, attribute_initial(attribute).value, 4)
                : formula_constant(arena, arena_alloc(arena, size, sizeof(double)), size);
    }
    return series;
}

static void look_at_command(CandidateFinder *finder, size_t place)
{
    const AlikeFrame *frames = finder->alike->frames.items;
    Command *command = frames[0].commands.items[place];
    Sites sites = {0};
    for (size_t i = 0; i < finder->alike->frames.count; i++) {
        list_sites(finder->arena, frames[i].commands.items[place], &sites);
        if (i > 0 && command->kind == COMMAND_DRAW)
            add_unset_uniforms(finder->arena, &command->draw,
                               &frames[i].commands.items[place]->draw);
    }
    finder->command = command;
    for (size_t i = 0; i < sites.count; i++) {
        finder->site = sites.items[i];
        const CandidateUse use = {command, sites.items[i],
                                  recipe_for(finder, series_of_site(finder, place))};
        if (use.recipe)
            vec_push(finder->arena, &finder->found.uses,
                     arena_copy(finder->arena, &use, sizeof use));
    }
}

/* Makes the first candidate of a name the table of all its uses, unless that is too long. */
static bool make_table(Arena *arena, const Namesakes *namesakes, Candidate *table)
{
    const size_t count = namesakes->uses.count;
    const Formula **entries = arena_alloc(arena, count, sizeof(const Formula *));
    size_t size = 0;
    for (size_t i = 0; i < count; size += entries[i++]->size) {
        entries[i] = namesakes->uses.items[i]->fixed;
        namesakes->uses.items[i]->first = size;
    }
    const bool fits = size <= FORMULA_MAX_SIZE && !namesakes->is_mixed;
    for (size_t i = 0; i < count; i++)
        namesakes->uses.items[i]->candidate = fits ? table : NULL;
    if (!fits)
        return false;
    table->formula = formula_apply(arena, FORMULA_LIST, entries, count);
    table->series = series_new(arena, table->series.count);
    for (size_t i = 0; i < table->series.count; i++)
        table->series.frames[i] = table->formula;
    table->range = series_bounds(table->series);
    table->meaning = arena_format(arena, "for each of %zu turns, %s", count, table->meaning);
    return true;
}

static void settle(CandidateFinder *finder, Candidate *candidate, Strings *notes)
{
    Arena *arena = finder->arena;
    Namesakes *namesakes = map_get(&finder->by_name, candidate->name);
    if (namesakes->steady > MOST_VALUES_OF_A_NAME && !series_varies(candidate->series)) {
        if (namesakes->is_settled)
            return;
        namesakes->is_settled = true;
        if (!make_table(arena, namesakes, candidate)) {
            vec_push(arena, notes,
                     arena_format(arena,
                                  "'%s' has more values in one run than a parameter can hold, so "
                                  "they stay numbers.",
                                  candidate->name));
            return;
        }
    }
    vec_push(arena, &finder->found.list, candidate);
}

Candidates candidates_find(Arena *arena, const AlikeFrames *alike, Strings *notes)
{
    CandidateFinder finder = {arena, .alike = alike};
    for (size_t i = 0; i < alike->frames.items[0].commands.count; i++)
        look_at_command(&finder, i);
    for (size_t i = 0; i < finder.all.count; i++)
        settle(&finder, finder.all.items[i], notes);
    if (finder.has_rules)
        vec_push(arena, notes,
                 "Some arguments of matrix calls follow a parameter by a linear rule. It fits all "
                 "captured frames, but the program may do otherwise in later ones.");
    if (finder.all.count == MOST_CANDIDATES)
        vec_push(arena, notes,
                 arena_format(arena,
                              "Capture proposes at most %d parameters. All else stays numbers.",
                              MOST_CANDIDATES));
    return finder.found;
}

static const Formula *result_of(Arena *arena, Recipe *recipe);

static const Formula *follow_recipe(Arena *arena, const Recipe *recipe)
{
    if (recipe->fixed && !recipe->candidate)
        return recipe->fixed;
    if (recipe->fixed) {
        const Formula *numbers =
            formula_slice(arena, recipe->candidate->formula, recipe->first, recipe->fixed->size);
        const Formula *term =
            FORMULA(arena, MULTIPLY, formula_number(arena, recipe->rule.factor), numbers);
        const Formula *offset = formula_number(arena, fabs(recipe->rule.offset));
        return recipe->rule.offset > 0 ? FORMULA(arena, ADD, term, offset)
                                       : FORMULA(arena, SUBTRACT, term, offset);
    }
    const Formula **parts = arena_alloc(arena, recipe->parts.count, sizeof(const Formula *));
    for (size_t i = 0; i < recipe->parts.count; i++)
        parts[i] = result_of(arena, recipe->parts.items[i]);
    return formula_apply(arena, recipe->op, parts, recipe->parts.count);
}

static const Formula *result_of(Arena *arena, Recipe *recipe)
{
    if (!recipe->result) {
        const Formula *formula = follow_recipe(arena, recipe);
        recipe->result = recipe->name ? formula_named(arena, formula, recipe->name) : formula;
    }
    return recipe->result;
}

void candidates_apply(Arena *arena, const Candidates *candidates)
{
    for (size_t i = 0; i < candidates->uses.count; i++) {
        const CandidateUse *use = candidates->uses.items[i];
        command_put(arena, use->command, use->site, result_of(arena, use->recipe));
    }
}
