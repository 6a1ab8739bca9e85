/* The search starts with seeded rounds. Then it takes each comparison in turn, and changes one
 * number of an input until the two operands meet: that reaches the other arm, and a wrong threshold
 * or a < for a <= shows there. In between, it changes inputs that reached rare places at random. */
#include "conformance/equivalence/search/search.h"

#include "conformance/equivalence/inputs/draw.h"
#include "core/base/minmax.h"

#include <string.h>

enum {
    ENOUGH_SUSPECTS = 32, /* the driver is all but sure to confirm one */
    SECANT_STEPS = 8,
    /* The budgets, for each of EquivOptions.rounds. */
    SEARCH_STEPS = 1 << 17,
    LEAST_INPUTS = 48, /* of a heavy shader */
    INPUTS_PER_GOAL = 12,
};

static size_t below(Search *search, size_t bound)
{
    return random_below(&search->random, bound);
}

static void copy_input(const Search *search, float *to, const float *from)
{
    memcpy(to, from, search->experiment->space.numbers.count * sizeof *to);
}

static const EvalSite *site_of(const Search *search, const Goal *goal)
{
    return &search->experiment->models[goal->role].evaluator->sites.items[goal->site];
}

static unsigned missing_outcomes(const Search *search, const Goal *goal)
{
    return site_of(search, goal)->possible & ~goal->seen;
}

/* Each outcome is as likely as another, however rare the inputs that have it. */
static const float *any_parent(Search *search, const Goal *goal)
{
    const size_t start = below(search, GOAL_OUTCOMES);
    for (size_t i = 0; i < GOAL_OUTCOMES; i++) {
        const Parent *parent = &goal->parents[(start + i) % GOAL_OUTCOMES];
        if (parent->input)
            return parent->input;
    }
    return NULL;
}

static Goal *any_goal(Search *search)
{
    return &search->goals.items[below(search, search->goals.count)];
}

/* Half of the time it is one that changes from sample to sample. */
static size_t any_number(Search *search)
{
    const InputSpace *space = &search->experiment->space;
    size_t number = 0;
    for (size_t i = 0; i < 16; i++) {
        const size_t first = below(search, 3) == 0 ? space->shared_numbers : 0;
        number = first + below(search, space->numbers.count - first);
        if (space->numbers.items[number].is_read &&
            space->numbers.items[number].kind != INPUT_FIXED)
            break;
    }
    return number;
}

/* Short numbers make arithmetic exact, and only then is a tie certain. */
static void shorten(Search *search, float *input)
{
    const InputSpace *space = &search->experiment->space;
    const double grid = (double)(1U << below(search, 4));
    const bool zeroes_some = below(search, 2) == 0;
    for (size_t i = 0; i < space->numbers.count; i++) {
        const InputKind kind = space->numbers.items[i].kind;
        if (kind != INPUT_REAL && kind != INPUT_RANGE && kind != INPUT_SLOPE)
            continue;
        const bool is_zeroed = kind == INPUT_SLOPE || (zeroes_some && below(search, 3) == 0);
        if (i >= space->state_numbers)
            input_set(space, input, i, is_zeroed ? 0 : round(input[i] * grid) / grid);
    }
}

static void mutate(Search *search, float *input)
{
    const InputSpace *space = &search->experiment->space;
    for (size_t left = 1 + below(search, 3); left > 0; left--) {
        const size_t number = any_number(search);
        const size_t choice = below(search, 8);
        if (choice < 3)
            draw_group(space, &search->random, space->numbers.items[number].group, input);
        else if (choice < 6)
            draw_number(space, &search->random, number, input);
        else if (choice < 7)
            input_set(space, input, number, input[any_number(search)]);
        else
            input_set(space, input, number, input[number] * random_between(&search->random, 0, 2));
    }
}

/* One number of an input, and the margin that it gives at a goal. */
typedef struct Probing {
    double value;
    double margin;
} Probing;

static bool measure(Search *search, const Goal *goal, float *input, size_t number, Probing *probing)
{
    const Evaluator *evaluator = search->experiment->models[goal->role].evaluator;
    const bool is_usable = search_offer(search, input);
    *probing = (Probing){input[number], evaluator->visits[goal->site].margin};
    return is_usable && evaluator->visits[goal->site].outcomes && isfinite(probing->margin);
}

/* Tries values on both sides of where the operands meet, at several distances. */
static void straddle(Search *search, float *input, size_t number, double centre)
{
    const InputSpace *space = &search->experiment->space;
    const InputKind kind = space->numbers.items[number].kind;
    const bool is_whole = kind == INPUT_INTEGER || kind == INPUT_PIXEL || kind == INPUT_CHOICE;
    for (int side = -1; side <= 1; side += 2) {
        const double share = exp2(-random_between(&search->random, 2, 18));
        const double distance = is_whole ? 1 : share * (centre != 0 ? fabs(centre) : 1);
        input_set(space, input, number, centre + side * distance);
        search_offer(search, input);
    }
}

static bool changes_sign(Probing a, Probing b)
{
    return (a.margin < 0) != (b.margin < 0);
}

/* The secant method, which keeps to a bracket once it has one. */
static void find_tie(Search *search, const Goal *goal, float *input, size_t number, Probing a,
                     Probing b)
{
    for (size_t step = 0; step < SECANT_STEPS && a.margin != b.margin && b.margin != 0; step++) {
        const bool has_bracket = changes_sign(a, b);
        double value = b.value - b.margin * (b.value - a.value) / (b.margin - a.margin);
        if (has_bracket && step % 3 == 2)
            value = (a.value + b.value) / 2;
        input_set(&search->experiment->space, input, number, value);
        Probing next;
        if (input[number] == b.value || input[number] == a.value ||
            !measure(search, goal, input, number, &next))
            break;
        if (!has_bracket && !changes_sign(next, b) && step > 1 &&
            fabs(next.margin) > fabs(b.margin))
            return;
        a = has_bracket && !changes_sign(next, b) ? a : b;
        b = next;
    }
    straddle(search, input, number, fabs(a.margin) < fabs(b.margin) ? a.value : b.value);
}

static void approach(Search *search, Goal *goal, float *input)
{
    const InputSpace *space = &search->experiment->space;
    const unsigned missing = missing_outcomes(search, goal);
    const float *parent = below(search, 2) ? any_parent(search, goal) : NULL;
    if (!parent)
        parent = missing && goal->nearest ? goal->nearest : any_parent(search, any_goal(search));
    goal->attempts++;
    if (!parent)
        return;
    copy_input(search, input, parent);
    if (below(search, missing == EVAL_TIE ? 2 : 4) == 0)
        shorten(search, input);
    size_t *lever = &goal->levers[below(search, GOAL_LEVERS)];
    size_t number = *lever && below(search, 2) ? *lever - 1 : any_number(search);
    Probing first;
    if (!measure(search, goal, input, number, &first))
        return;
    for (size_t tries = 0; tries < 3; tries++, number = any_number(search)) {
        first.value = input[number];
        if (below(search, 2))
            draw_number(space, &search->random, number, input);
        else
            input_set(space, input, number, first.value + (below(search, 2) ? 1 : -0.125));
        Probing second;
        if (measure(search, goal, input, number, &second) && second.margin != first.margin) {
            *lever = number + 1;
            find_tie(search, goal, input, number, first, second);
            return;
        }
        input[number] = (float)first.value;
        input_set(space, input, number, first.value);
    }
}

/* Of a few comparisons, the one that lacks an outcome and has been tried least. */
static Goal *choose_comparison(Search *search)
{
    Goal *best = NULL;
    const bool seeks_outcomes = below(search, 2) == 0;
    for (size_t i = 0; i < 8 && (!best || seeks_outcomes); i++) {
        Goal *goal = any_goal(search);
        if (site_of(search, goal)->kind != EVAL_SITE_COMPARISON || !goal->seen)
            continue;
        const bool lacks = missing_outcomes(search, goal) != 0;
        if (!best ||
            (lacks && (!missing_outcomes(search, best) || goal->attempts < best->attempts)))
            best = goal;
    }
    return best;
}

static void take_turn(Search *search, float *input)
{
    const InputSpace *space = &search->experiment->space;
    const size_t choice = search->goals.count > 0 ? below(search, 8) : 0;
    Goal *comparison = choice == 7 ? choose_comparison(search) : NULL;
    const float *parent = choice > 1 ? any_parent(search, any_goal(search)) : NULL;
    if (comparison) {
        approach(search, comparison, input);
        return;
    }
    if (parent) {
        copy_input(search, input, parent);
        mutate(search, input);
    } else {
        draw_shared(space, &search->random, input);
        draw_own(space, &search->random, input);
    }
    search_offer(search, input);
}

static bool lacks_an_arm(const Search *search)
{
    for (size_t i = 0; i < search->goals.count; i++) {
        const Goal *goal = &search->goals.items[i];
        if (site_of(search, goal)->kind != EVAL_SITE_COMPARISON && missing_outcomes(search, goal))
            return true;
    }
    return false;
}

static void explore(Search *search, float *input)
{
    const size_t rounds = search->experiment->options->rounds;
    const size_t last_input = search->tried + rounds * INPUTS_PER_GOAL * (search->goals.count + 2);
    const size_t usual_steps = search->steps / (search->tried + 1);
    const size_t steps = smaller(larger((size_t)SEARCH_STEPS, LEAST_INPUTS * usual_steps),
                                 (size_t)HEAVY_ROUND_STEPS);
    const size_t last_step = search->steps + rounds * steps;
    while (search->tried < last_input && search->steps < last_step &&
           search->suspects < ENOUGH_SUSPECTS && !search->experiment->endless_input)
        take_turn(search, input);
}

static void list_goals(Search *search)
{
    Experiment *experiment = search->experiment;
    search->defined =
        arena_alloc(experiment->arena, experiment->channels.count + 1, sizeof(size_t));
    for (Role role = 0; role < ROLE_COUNT; role++) {
        const size_t count = experiment->models[role].evaluator->sites.count;
        experiment->reached[role] = arena_alloc(experiment->arena, count + 1, sizeof(unsigned));
        search->ideal[role] =
            arena_alloc(experiment->arena, experiment->channels.count + 1, sizeof(Interval));
        for (size_t site = 0; site < count; site++)
            vec_push(experiment->arena, &search->goals, (Goal){.role = role, .site = site});
    }
}

void search_inputs(Experiment *experiment, Random random)
{
    Search search = {.experiment = experiment, .random = random};
    float *input = experiment_input(experiment);
    list_goals(&search);
    cut_loops_find(experiment);
    search_seeded_rounds(&search);
    /* Until the typical sizes were known, differences within the tolerance counted too. */
    experiment_measure(experiment);
    search.suspects = 0;
    explore(&search, input);
    if (lacks_an_arm(&search))
        explore(&search, input);
    cut_loops_explain(&search);
}
