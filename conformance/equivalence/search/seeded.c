/* The rounds that the search starts with. An input that leaves more outputs undefined than others
 * do is compared on the CPU like any other, but the driver gets another in its place. */
#include "conformance/equivalence/inputs/draw.h"
#include "conformance/equivalence/search/search.h"

#include <string.h>

enum {
    FRESH_DRAWS = 3, /* after these, a good input is changed instead */
    MOST_DRAWS = 12,
    ROUND_STEPS = 1 << 18,
};

/* Discarded fragments are wanted too, though they have no outputs. */
static bool is_wanted(Search *search, Worth worth)
{
    if (worth != WORTH_NOTHING_NEW)
        return worth != WORTH_UNUSABLE;
    return search->lost <= search->best.lost ||
           (search->is_discarded && random_below(&search->random, 2) == 0);
}

/* Draws the groups from `first` on: all of them, or about half and the rest as `good` has them. */
static void draw_input(Search *search, size_t first, const float *good, float *input)
{
    const InputSpace *space = &search->experiment->space;
    if (first == 0)
        draw_shared(space, &search->random, input);
    draw_own(space, &search->random, input);
    for (size_t i = first; good && i < space->groups.count; i++) {
        const InputGroup *group = &space->groups.items[i];
        if (group->kind != GROUP_FRAGMENT && random_below(&search->random, 3) > 0)
            memcpy(input + group->first, good + group->first, group->count * sizeof *input);
    }
}

/* Draws a round's first sample, and with it what the others share. */
static Worth draw_first_sample(Search *search, float *input)
{
    for (size_t i = 0; i < MOST_DRAWS && !search->experiment->endless_input; i++) {
        draw_input(search, 0, i < FRESH_DRAWS ? NULL : search->best.input, input);
        const Worth worth = search_try(search, input);
        if (is_wanted(search, worth) || i == MOST_DRAWS - 1)
            return worth;
    }
    return WORTH_UNUSABLE;
}

static Worth draw_next_sample(Search *search, size_t sample, const float *first, float *input)
{
    const InputSpace *space = &search->experiment->space;
    const size_t row = sample / ROUND_SIDE;
    float *pixel = input + space->fragment;
    for (size_t i = 0; i < MOST_DRAWS && !search->experiment->endless_input; i++) {
        draw_input(search, space->shared_groups, i < FRESH_DRAWS ? NULL : first, input);
        pixel[FRAGMENT_X] = first[space->fragment + FRAGMENT_X] + (float)(sample % ROUND_SIDE);
        pixel[FRAGMENT_Y] = first[space->fragment + FRAGMENT_Y] + (float)row;
        const Worth worth = search_try(search, input);
        if (is_wanted(search, worth))
            return worth;
    }
    return WORTH_UNUSABLE;
}

static void add_round(Search *search, float *first, float *input)
{
    Experiment *experiment = search->experiment;
    const size_t start = search->steps;
    Worth worth = draw_first_sample(search, first);
    if (worth == WORTH_UNUSABLE)
        return;
    Round *round = experiment_add_round(experiment, first);
    search_keep(search, round, first, worth);
    memcpy(input, first, experiment->space.numbers.count * sizeof *input);
    for (size_t sample = 1; sample < ROUND_SAMPLES; sample++) {
        if (search->steps - start > (sample < ROUND_SIDE ? HEAVY_ROUND_STEPS : ROUND_STEPS))
            return;
        worth = draw_next_sample(search, sample, first, input);
        if (worth == WORTH_UNUSABLE)
            return;
        search_keep(search, round, input, worth);
    }
}

void search_seeded_rounds(Search *search)
{
    const size_t rounds = search->experiment->options->rounds;
    float *first = experiment_input(search->experiment);
    float *input = experiment_input(search->experiment);
    for (size_t i = 0; i < rounds && search->steps < 2 * rounds * HEAVY_ROUND_STEPS; i++)
        add_round(search, first, input);
}
