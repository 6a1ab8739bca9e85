/* Two values differ if the driver's results are further apart than the tolerance, and rounding
 * cannot be the cause: either the ideal intervals do not meet, or a result lies outside all that a
 * driver may give. */
#include "conformance/equivalence/judge.h"

#include <string.h>

/* Where rounding explains a difference larger than this share of a value, the value proves nothing.
 */
static const double LARGEST_ROUNDING = 0x1p-7;

typedef enum Finding {
    FINDING_SAME,
    FINDING_ROUNDED,
    FINDING_UNDEFINED,
    FINDING_UNCERTAIN,
    FINDING_DIFFERENT,
} Finding;

typedef struct SampleJudge {
    Experiment *experiment;
    const Observation *observations;
    Judgement *judgement;
    float *input;
    size_t round;
    size_t sample;
    const RoundSample *seen;
    Interval *possible[ROLE_COUNT]; /* by channel: what a driver may give; worked out on demand */
    bool has_possible[ROLE_COUNT];
} SampleJudge;

static Interval possible_value(SampleJudge *judge, Role role, size_t channel)
{
    Experiment *experiment = judge->experiment;
    if (!judge->has_possible[role]) {
        const EvalRequest request = {.mode = experiment->driver_modes[role],
                                     .step_limit = EXPERIMENT_STEP_LIMIT};
        experiment_assemble(experiment, &experiment->rounds.items[judge->round], judge->sample,
                            judge->input);
        model_run(&experiment->models[role], judge->input, request, judge->possible[role]);
        judge->has_possible[role] = true;
    }
    return judge->possible[role][channel];
}

static bool lies_in(double value, Interval interval, double slack)
{
    return interval.undefined || (value >= interval.low - slack && value <= interval.high + slack);
}

static bool driver_may_give(SampleJudge *judge, Role role, size_t channel, double value,
                            double allowance)
{
    const bool is_depth = judge->experiment->channels.items[channel].kind == CHANNEL_DEPTH;
    const double slack = is_depth ? 1.5 * DEPTH_STEP : allowance;
    return lies_in(value, judge->seen->ideal[role][channel], slack) ||
           lies_in(value, possible_value(judge, role, channel), slack);
}

static bool find_stray(SampleJudge *judge, Disagreement *difference, double allowance)
{
    for (Role role = 0; role < ROLE_COUNT; role++) {
        if (driver_may_give(judge, role, difference->channel, difference->values[role], allowance))
            continue;
        difference->stray = role;
        difference->allowed = possible_value(judge, role, difference->channel);
        return true;
    }
    return false;
}

/* A fragment that stays at the very depth which the target was cleared to looks discarded. */
static bool may_look_discarded(SampleJudge *judge)
{
    const Channels *channels = &judge->experiment->channels;
    for (size_t i = 0; i < channels->count; i++) {
        for (Role role = 0; channels->items[i].kind == CHANNEL_DEPTH && role < ROLE_COUNT; role++) {
            if (judge->seen->ideal[role][0].low != 1 &&
                lies_in(UNTOUCHED_DEPTH, possible_value(judge, role, i), DEPTH_STEP))
                return true;
        }
    }
    return false;
}

/* Drivers give x * x for pow(x, 2.0), and so on. That is a risk, but no difference on this one. A
 * variable that was never set, or an index past the end, is a fault on any. */
static Finding judge_undefined_port(SampleJudge *judge, Disagreement *difference, bool is_near)
{
    const unsigned causes = judge->seen->ideal[ROLE_PORT][difference->channel].undefined;
    const double value = difference->values[ROLE_PORT];
    difference->kind = DISAGREEMENT_UNDEFINED;
    if (causes != UNDEFINED_DOMAIN || !isfinite(value) ||
        !(is_near || driver_may_give(judge, ROLE_ORIGINAL, difference->channel, value, 0)))
        return FINDING_DIFFERENT;
    if (!judge->judgement->has_lucky)
        judge->judgement->lucky = *difference;
    judge->judgement->has_lucky = true;
    return FINDING_UNCERTAIN;
}

static Finding judge_value(SampleJudge *judge, Disagreement *difference)
{
    const Experiment *experiment = judge->experiment;
    const size_t channel = difference->channel;
    const Interval original = judge->seen->ideal[ROLE_ORIGINAL][channel];
    const Interval port = judge->seen->ideal[ROLE_PORT][channel];
    const double expected = difference->values[ROLE_ORIGINAL];
    const double actual = difference->values[ROLE_PORT];
    if (!original.undefined && isinf(original.low) && expected == original.low &&
        actual == expected)
        return FINDING_SAME;
    if (original.undefined ? !(original.undefined & UNDEFINED_PERHAPS) : isinf(original.low)) {
        judge->judgement->undefined_causes |=
            original.undefined ? original.undefined : UNDEFINED_DOMAIN;
        return FINDING_UNDEFINED;
    }
    const double allowance = experiment_allowance(experiment, channel, expected);
    const double distance = fabs(actual - expected);
    const bool is_near = distance <= allowance;
    if (!original.undefined && port.undefined && !(port.undefined & UNDEFINED_PERHAPS))
        return judge_undefined_port(judge, difference, is_near);
    if (is_near || expected == actual || (isnan(expected) && isnan(actual))) {
        if (find_stray(judge, difference, allowance) && judge->judgement->counts.strays++ == 0)
            judge->judgement->stray = *difference;
        /* With a gap they mean different things, which this driver's rounding happens to hide. */
        if (interval_gap(original, port) > 2 * allowance)
            return FINDING_UNCERTAIN;
        if (!is_near) {
            judge->judgement->undefined_causes |= UNDEFINED_DOMAIN;
            return FINDING_UNDEFINED;
        }
        return distance == 0 ? FINDING_SAME : FINDING_ROUNDED;
    }
    if (interval_gap(original, port) > allowance)
        return FINDING_DIFFERENT;
    if (experiment->options->tolerance == 0 && isfinite(expected)) {
        difference->kind = DISAGREEMENT_IN_BITS;
        return FINDING_DIFFERENT;
    }
    if (experiment->channels.items[channel].kind == CHANNEL_DISCARD && may_look_discarded(judge))
        return FINDING_UNCERTAIN;
    if (find_stray(judge, difference, allowance)) {
        difference->kind = DISAGREEMENT_OF_A_DRIVER;
        return FINDING_DIFFERENT;
    }
    const double size = fmax(fabs(expected), experiment->typical[channel]);
    return isfinite(size) && distance <= LARGEST_ROUNDING * size ? FINDING_ROUNDED
                                                                 : FINDING_UNCERTAIN;
}

/* Long numbers, slopes and textures that must be listed make an input hard to follow by hand. */
static unsigned complexity_of(const InputSpace *space, const float *input)
{
    unsigned complexity = 0;
    for (size_t i = 0; i < space->numbers.count; i++) {
        const InputNumber *number = &space->numbers.items[i];
        const InputGroup *group = &space->groups.items[number->group];
        const bool is_texture = group->kind == GROUP_TEXTURE;
        if (number->kind == INPUT_SLOPE || (is_texture && i == group->first + TEXTURE_AMPLITUDE))
            complexity += input[i] != 0 ? 16U : 0U;
        else if (number->kind != INPUT_CHOICE)
            complexity += (input[i] * 4 != floorf(input[i] * 4) ? 2U : 0U) + (fabsf(input[i]) > 16);
    }
    return complexity;
}

static bool is_plainer(const Disagreement *a, const Disagreement *b)
{
    return a->kind != b->kind ? a->kind < b->kind : a->complexity < b->complexity;
}

static void keep_difference(SampleJudge *judge, Disagreement difference)
{
    const Experiment *experiment = judge->experiment;
    Judgement *judgement = judge->judgement;
    experiment_assemble(experiment, &experiment->rounds.items[judge->round], judge->sample,
                        judge->input);
    judgement->samplings |= 1U << (unsigned)judge->input[experiment->space.sampling];
    difference.complexity = complexity_of(&experiment->space, judge->input);
    size_t at = judgement->difference_count;
    judgement->difference_count += at < KEPT_DIFFERENCES;
    for (; at > 0 && is_plainer(&difference, &judgement->differences[at - 1]); at--) {
        if (at < KEPT_DIFFERENCES)
            judgement->differences[at] = judgement->differences[at - 1];
    }
    if (at < KEPT_DIFFERENCES)
        judgement->differences[at] = difference;
}

static void count_finding(EquivCounts *counts, Finding finding)
{
    counts->compared += finding != FINDING_UNDEFINED && finding != FINDING_UNCERTAIN;
    counts->inexact += finding == FINDING_ROUNDED;
    counts->differing += finding == FINDING_DIFFERENT;
    counts->undefined += finding == FINDING_UNDEFINED;
    counts->uncertain += finding == FINDING_UNCERTAIN;
}

static void judge_sample(SampleJudge *judge)
{
    const Channels *channels = &judge->experiment->channels;
    bool has_difference = false;
    memset(judge->has_possible, 0, sizeof judge->has_possible);
    for (size_t i = 0; i < channels->count; i++) {
        Disagreement difference = {.round = judge->round, .sample = judge->sample, .channel = i};
        for (Role role = 0; role < ROLE_COUNT; role++)
            difference.values[role] =
                observed_value(&judge->observations[role], judge->round, judge->sample, i);
        const Finding finding = judge_value(judge, &difference);
        count_finding(&judge->judgement->counts, finding);
        count_finding(&judge->judgement->channels[i], finding);
        if (finding == FINDING_DIFFERENT && !has_difference)
            keep_difference(judge, difference);
        has_difference |= finding == FINDING_DIFFERENT;
        if (channels->items[i].kind == CHANNEL_DISCARD &&
            difference.values[ROLE_ORIGINAL] + difference.values[ROLE_PORT] > 0)
            break;
    }
}

Judgement judge_all(Experiment *experiment, const Observation observations[ROLE_COUNT])
{
    const size_t channels = experiment->channels.count + 1;
    Judgement judgement = {.channels =
                               arena_alloc(experiment->arena, channels, sizeof(EquivCounts))};
    SampleJudge judge = {.experiment = experiment,
                         .observations = observations,
                         .judgement = &judgement,
                         .input = experiment_input(experiment)};
    for (Role role = 0; role < ROLE_COUNT; role++)
        judge.possible[role] = arena_alloc(experiment->arena, channels, sizeof(Interval));
    for (; judge.round < experiment->rounds.count; judge.round++) {
        const Round *round = &experiment->rounds.items[judge.round];
        for (judge.sample = 0; judge.sample < round->samples.count; judge.sample++) {
            judge.seen = &round->samples.items[judge.sample];
            judge_sample(&judge);
        }
    }
    for (size_t i = 0; i < experiment->channels.count; i++) {
        const EquivCounts *counts = &judgement.channels[i];
        judgement.counts.never_defined +=
            counts->compared + counts->uncertain == 0 ? counts->undefined : 0;
    }
    return judgement;
}
