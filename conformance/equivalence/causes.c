/* Describes a difference, and looks for a cause in how the two shaders are built. */
#include "conformance/equivalence/blame.h"
#include "conformance/equivalence/example.h"
#include "conformance/equivalence/verdict.h"

typedef struct CauseSearch {
    Experiment *experiment;
    const Judgement *judgement;
    const Disagreement *difference;
    const float *input;
    const Subject *original;
    const Subject *port;
    Text *text;
} CauseSearch;

const char *undefined_text(Arena *arena, unsigned causes)
{
    static const struct {
        Undefined cause;
        const char *text;
    } texts[] = {
        {UNDEFINED_UNSET, "a value that was never written"},
        {UNDEFINED_INDEX, "an index outside its array"},
        {UNDEFINED_DOMAIN, "an operation with no finite result"},
    };
    Text text = {.arena = arena};
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        if (causes & texts[i].cause)
            text_format(&text, "%s%s", text.size > 0 ? ", or " : "", texts[i].text);
    }
    return text_string(&text);
}

static void blame_samplers(const CauseSearch *search)
{
    const InputSpace *space = &search->experiment->space;
    for (size_t i = 0; i < space->shared_groups; i++) {
        const InputGroup *group = &space->groups.items[i];
        const Slot *old = group->slots[ROLE_ORIGINAL];
        const Slot *new = group->slots[ROLE_PORT];
        if (group->kind != GROUP_TEXTURE || !old || !new || type_equal(old->type, new->type))
            continue;
        const bool lost_rectangle = group->stays_unfiltered && old->type.target == TARGET_RECTANGLE;
        if (lost_rectangle && group->fixed_size[0] > 0)
            text_format(search->text,
                        "  %s is a rectangle, addressed in texels, but %s reads it through a %s, "
                        "addressed from 0 to 1;\n  divide by its size, which a `uniform vec2 "
                        "%s_size` is given\n",
                        old->name, search->port->file, type_name(new->type), new->name);
        else if (!lost_rectangle && !search->experiment->options->is_translation)
            text_format(search->text, "  %s reads %s as a %s, but %s as a %s\n",
                        search->original->file, old->name, type_name(old->type), search->port->file,
                        type_name(new->type));
    }
}

static void blame_sampling(const CauseSearch *search)
{
    enum { ENOUGH = 16 }; /* differences, for it to be no chance */
    const unsigned samplings = search->judgement->samplings;
    if (search->experiment->space.texture_count == 0 ||
        search->judgement->counts.differing < ENOUGH)
        return;
    if (samplings == 1U << SAMPLING_FILTERS)
        text_add(search->text, "  they differ only where textures are filtered linearly\n");
    else if (samplings == 1U << SAMPLING_CLAMPS)
        text_add(search->text, "  they differ only where textures are clamped to the edge\n");
}

static void blame_clamp(const CauseSearch *search)
{
    const size_t channel = search->difference->channel;
    const ModelOutput *old = &search->experiment->models[ROLE_ORIGINAL].outputs[channel];
    const ModelOutput *new = &search->experiment->models[ROLE_PORT].outputs[channel];
    if (!old->slot || !new->slot || old->is_clamped == new->is_clamped)
        return;
    const double unclamped =
        search->difference->values[old->is_clamped ? ROLE_PORT : ROLE_ORIGINAL];
    if (unclamped < 0 || unclamped > 1)
        text_format(search->text, "  GL clamps %s to 0..1, but not the varying %s\n",
                    (old->is_clamped ? old : new)->slot->name,
                    (old->is_clamped ? new : old)->slot->name);
}

static void blame_unread_inputs(const CauseSearch *search)
{
    enum { MOST = 4 };
    size_t count = 0;
    for (size_t i = 0; i < search->original->slots.count && count < MOST; i++) {
        const Slot *slot = search->original->slots.items[i];
        if (slot->is_paired || search->experiment->space.feeds[ROLE_ORIGINAL][i].kind != FEED_GROUP)
            continue;
        text_format(search->text, "  %s never reads %s\n", search->port->file, slot->name);
        count++;
    }
}

static void blame_cut_loops(const CauseSearch *search)
{
    const Experiment *experiment = search->experiment;
    for (size_t i = 0; i < experiment->cut_loops.count; i++) {
        const CutLoop *loop = &experiment->cut_loops.items[i];
        const EvalSite *site =
            &experiment->models[ROLE_ORIGINAL].evaluator->sites.items[loop->site];
        const unsigned turns = experiment->options->limits.turns;
        if (loop->is_too_short)
            text_format(
                search->text, "  the loop at %s needs more than the %u turn%s of --loop-limit\n",
                place_text(experiment, ROLE_ORIGINAL, site->location), turns, plural(turns));
    }
}

static void blame_undefined_port(const CauseSearch *search)
{
    Experiment *experiment = search->experiment;
    const Disagreement *difference = search->difference;
    const Round *round = &experiment->rounds.items[difference->round];
    const Interval value =
        round->samples.items[difference->sample].ideal[ROLE_PORT][difference->channel];
    const Location place =
        blame_undefined(experiment, ROLE_PORT, search->input, difference->channel);
    text_format(search->text, "  %s has no defined result there, because of %s", search->port->file,
                undefined_text(experiment->arena, value.undefined));
    if (place.line > 0)
        text_format(search->text, " at %s", place_text(experiment, ROLE_PORT, place));
    text_add(search->text, "\n");
}

static bool mediump_explains(const CauseSearch *search)
{
    Experiment *experiment = search->experiment;
    Interval *lanes = arena_alloc(experiment->arena, experiment->channels.count, sizeof *lanes);
    const EvalRequest request = {.mode = EVAL_DECLARED, .step_limit = EXPERIMENT_STEP_LIMIT};
    model_run(&experiment->models[ROLE_PORT], search->input, request, lanes);
    const Interval value = interval_point(search->difference->values[ROLE_PORT]);
    return subject_is_es(search->port) &&
           interval_gap(lanes[search->difference->channel], value) == 0;
}

static void blame_driver(const CauseSearch *search)
{
    const Disagreement *difference = search->difference;
    Text *text = search->text;
    if (difference->stray == ROLE_PORT && mediump_explains(search)) {
        const Location place = search->experiment->models[ROLE_PORT].evaluator->mediump;
        text_format(
            text, "  they compute the same, but %s does so in mediump (%s);\n", search->port->file,
            place.line > 0 ? place_text(search->experiment, ROLE_PORT, place)
                           : "which samplers, ints and gl_FragCoord are at most by default");
        text_add(text, "  --tolerance 1e-3 or more accepts its rounding\n");
        return;
    }
    text_format(text, "  as glstep reads them they compute the same, and %s must give from ",
                search->experiment->space.subjects[difference->stray]->file);
    text_add_float(text, (float)difference->allowed.low);
    text_add(text, " to ");
    text_add_float(text, (float)difference->allowed.high);
    text_add(text,
             ";\n  so the driver reads it otherwise, as by an #ifdef of its own, or has a fault\n");
}

static void describe_values(const Experiment *experiment, const Disagreement *difference,
                            Text *text)
{
    const Channel *channel = &experiment->channels.items[difference->channel];
    for (Role role = 0; role < ROLE_COUNT; role++) {
        text_format(text, "  %s ", experiment->space.subjects[role]->file);
        if (channel->kind == CHANNEL_DISCARD) {
            text_add(text, difference->values[role] != 0 ? "discards the fragment"
                                                         : "keeps the fragment");
        } else {
            text_format(text, "gives %s = ", channel->name);
            text_add_float(text, (float)difference->values[role]);
        }
        text_add(text, "\n");
    }
}

void describe_difference(Experiment *experiment, const Judgement *judgement, Text *text)
{
    Text statements = {.arena = experiment->arena};
    const Disagreement *difference = blame_statement(experiment, judgement, &statements);
    float *input = experiment_input(experiment);
    experiment_assemble(experiment, &experiment->rounds.items[difference->round],
                        difference->sample, input);
    const CauseSearch search = {experiment,
                                judgement,
                                difference,
                                input,
                                experiment->space.subjects[ROLE_ORIGINAL],
                                experiment->space.subjects[ROLE_PORT],
                                text};
    describe_values(experiment, difference, text);
    switch (difference->kind) {
    case DISAGREEMENT_IN_MEANING:
        blame_samplers(&search);
        blame_sampling(&search);
        blame_clamp(&search);
        blame_unread_inputs(&search);
        blame_cut_loops(&search);
        break;
    case DISAGREEMENT_UNDEFINED:
        blame_undefined_port(&search);
        break;
    case DISAGREEMENT_IN_BITS:
        text_add(text, "  they compute the same, but round differently\n");
        break;
    case DISAGREEMENT_OF_A_DRIVER:
        blame_driver(&search);
        break;
    }
    text_add(text, text_string(&statements));
    describe_input(text, &experiment->values, input);
}
