/* Tries one input on the CPU, and decides whether the driver should run it too. */
#include "conformance/equivalence/inputs/draw.h"
#include "conformance/equivalence/search/search.h"
#include "core/base/minmax.h"

enum {
    MOST_DOUBTS = 8,
    FEW_VALUES = 4, /* of a channel */
    MOST_ROUNDS = 1024,
    /* The original gets this many times its usual steps, so that a huge loop count costs little. */
    PATIENCE = 32,
    LEAST_STEP_LIMIT = 1 << 16,
    MOST_STEP_LIMIT = EXPERIMENT_STEP_LIMIT / 4,
    /* A port is said not to end if it takes this many times the original's steps. */
    ENDLESS = 64,
};

static size_t step_limit(const Search *search)
{
    if (search->finished == 0)
        return MOST_STEP_LIMIT;
    const size_t limit = PATIENCE * (search->finished_steps / search->finished);
    return smaller(larger(limit, (size_t)LEAST_STEP_LIMIT), (size_t)MOST_STEP_LIMIT);
}

static EvalResult run_role(Search *search, Role role, const float *input, size_t limit)
{
    const EvalResult result =
        model_run(&search->experiment->models[role], input,
                  (EvalRequest){.mode = EVAL_IDEAL, .step_limit = limit}, search->ideal[role]);
    search->steps += result.steps;
    return result;
}

/* An input on which a shader may not end must never reach a GPU. */
static bool run_both(Search *search, const float *input)
{
    Experiment *experiment = search->experiment;
    const EvalResult original = run_role(search, ROLE_ORIGINAL, input, step_limit(search));
    if (cut_loops_note(experiment, input) && !search->ignores_cuts)
        return false;
    const EvalResult port = original.ending == EVAL_FINISHED
                                ? run_role(search, ROLE_PORT, input, EXPERIMENT_STEP_LIMIT)
                                : original;
    if (port.ending == EVAL_FINISHED) {
        search->finished++;
        search->finished_steps += original.steps;
        return true;
    }
    experiment->unfinished++;
    if (original.ending == EVAL_FINISHED && port.ending == EVAL_TOO_LONG &&
        original.steps < EXPERIMENT_STEP_LIMIT / ENDLESS) {
        experiment->endless_input =
            arena_copy(experiment->arena, input, experiment->space.numbers.count * sizeof *input);
        experiment->endless_loop = port.loop;
    }
    return false;
}

static bool has_value(Interval lane)
{
    return !lane.undefined && !isinf(lane.low);
}

static Worth compare_channel(const Search *search, size_t channel)
{
    const Interval original = search->ideal[ROLE_ORIGINAL][channel];
    const Interval port = search->ideal[ROLE_PORT][channel];
    if (port.undefined && !(port.undefined & UNDEFINED_PERHAPS) && search->doubts < MOST_DOUBTS)
        return WORTH_DOUBT;
    const double gap = interval_gap(original, port);
    if (gap > 0 && gap > experiment_allowance(search->experiment, channel, original.high))
        return WORTH_SUSPECT;
    return search->defined[channel] < FEW_VALUES ? WORTH_NEW_VALUE : WORTH_NOTHING_NEW;
}

static Worth compare_channels(Search *search)
{
    const Channels *channels = &search->experiment->channels;
    const Interval *original = search->ideal[ROLE_ORIGINAL];
    Worth worth = WORTH_NOTHING_NEW;
    search->is_discarded =
        channels->count > 0 && channels->items[0].kind == CHANNEL_DISCARD && original[0].low == 1;
    search->lost = 0;
    for (size_t i = 0; i < channels->count; i++) {
        const Worth own = has_value(original[i]) ? compare_channel(search, i) : WORTH_NOTHING_NEW;
        search->lost += !has_value(original[i]);
        worth = own > worth ? own : worth;
    }
    return worth;
}

/* Parents whose outputs have values come first, since a fault can only show through those. */
static bool takes_place_of(Search *search, Parent *parent, size_t lost)
{
    if (!parent->input || lost < parent->lost)
        *parent = (Parent){.input = parent->input, .lost = lost};
    /* The chance stays large enough that parents keep changing. */
    return lost == parent->lost &&
           random_below(&search->random, smaller(++parent->rivals, (size_t)16)) == 0;
}

static Worth learn(Search *search, const float *input)
{
    Experiment *experiment = search->experiment;
    const size_t size = experiment->space.numbers.count * sizeof *input;
    const size_t lost = search->lost;
    const float *copy = NULL;
    if (takes_place_of(search, &search->best, lost))
        search->best.input = copy = arena_copy(experiment->arena, input, size);
    Worth worth = WORTH_NOTHING_NEW;
    for (size_t i = 0; i < search->goals.count; i++) {
        Goal *goal = &search->goals.items[i];
        const Evaluator *evaluator = experiment->models[goal->role].evaluator;
        const EvalVisit *visit = &evaluator->visits[goal->site];
        const EvalSite *site = &evaluator->sites.items[goal->site];
        const float **places[GOAL_OUTCOMES + 1];
        size_t count = 0;
        for (unsigned j = 0; j < GOAL_OUTCOMES; j++) {
            if ((visit->outcomes >> j & 1U) && takes_place_of(search, &goal->parents[j], lost))
                places[count++] = &goal->parents[j].input;
        }
        if (visit->outcomes && (!goal->nearest || fabs(visit->margin) <= goal->margin) &&
            (goal->seen & site->possible) != site->possible && !(visit->outcomes & EVAL_UNSURE)) {
            goal->margin = fabs(visit->margin);
            places[count++] = &goal->nearest;
        }
        if (count > 0 && !copy)
            copy = arena_copy(experiment->arena, input, size);
        while (count > 0)
            *places[--count] = copy;
        goal->attempts = visit->outcomes & ~goal->seen ? 0 : goal->attempts;
        goal->seen |= visit->outcomes;
        if (visit->outcomes & site->possible & ~experiment->reached[goal->role][goal->site] &&
            worth < WORTH_NEW_ARM)
            worth = site->kind == EVAL_SITE_COMPARISON ? WORTH_NEW_VALUE : WORTH_NEW_ARM;
    }
    search->steps += search->goals.count;
    return worth;
}

Worth search_try(Search *search, const float *input)
{
    search->tried++;
    if (!run_both(search, input))
        return WORTH_UNUSABLE;
    const Worth difference = compare_channels(search);
    const Worth novelty = learn(search, input);
    return difference > novelty ? difference : novelty;
}

void search_keep(Search *search, Round *round, const float *input, Worth worth)
{
    Experiment *experiment = search->experiment;
    experiment_add_sample(experiment, round, input, search->ideal);
    search->suspects += worth == WORTH_SUSPECT;
    search->doubts += worth == WORTH_DOUBT;
    for (size_t i = 0; i < experiment->channels.count; i++)
        search->defined[i] += has_value(search->ideal[ROLE_ORIGINAL][i]);
    for (Role role = 0; role < ROLE_COUNT; role++) {
        const Evaluator *evaluator = experiment->models[role].evaluator;
        for (size_t i = 0; i < evaluator->sites.count; i++)
            experiment->reached[role][i] |= evaluator->visits[i].outcomes;
    }
}

bool search_offer(Search *search, const float *input)
{
    Experiment *experiment = search->experiment;
    const Worth worth = search_try(search, input);
    const size_t rounds = experiment->rounds.count;
    const bool is_cheap =
        rounds < 2 * experiment->options->rounds && !input_is_far(&experiment->space, input);
    if (worth >= WORTH_DOUBT || (worth == WORTH_NEW_ARM && rounds < MOST_ROUNDS) ||
        (worth == WORTH_NEW_VALUE && is_cheap))
        search_keep(search, experiment_add_round(experiment, input), input, worth);
    return worth != WORTH_UNUSABLE;
}
