/* One comparison from start to end: pair, search, run on the driver, judge, and give the verdict.
 */
#include "conformance/equivalence/equiv.h"

#include "conformance/equivalence/blame.h"
#include "conformance/equivalence/example.h"
#include "conformance/equivalence/inputs/draw.h"
#include "conformance/equivalence/pairing.h"
#include "conformance/equivalence/probe.h"
#include "conformance/equivalence/search/search.h"
#include "conformance/equivalence/verdict.h"
#include "shader/tree/print.h"

/* A tolerance of half a step of mediump, or more, says that the user accepts mediump. */
static const double MEDIUMP_TOLERANCE = 0x1p-11;

typedef struct Comparing {
    Experiment experiment;
    Subject *subjects[ROLE_COUNT];
    Text notes;
    const char *missing;         /* an output that the port does not write */
    const char *unwritten_depth; /* the same, which counts only if the depths differ */
} Comparing;

static void add_channels(Comparing *comparing, const Slot *output)
{
    Experiment *experiment = &comparing->experiment;
    const Slot *twin = subject_find_key(comparing->subjects[ROLE_PORT], SLOT_OUTPUT, output->key);
    if (output->undefined)
        text_format(&comparing->notes, "  %s of %s is undefined, and is not compared\n",
                    output->defined ? "some" : "the value", output->name);
    if (!output->defined)
        return;
    /* A fragment has a depth whether or not its shader writes one. */
    if (!twin && string_equal(output->key, KEY_DEPTH)) {
        comparing->unwritten_depth = output->name;
        twin = output;
    }
    if (!twin) {
        comparing->missing = comparing->missing ? comparing->missing : output->name;
        return;
    }
    if (output->defined >> twin->type.rows)
        text_format(&comparing->notes,
                    "  %s has %u components, so the rest of %s is not compared\n", twin->name,
                    twin->type.rows, output->name);
    const ChannelKind kind = string_equal(output->key, KEY_DEPTH) ? CHANNEL_DEPTH : CHANNEL_OUTPUT;
    for (unsigned lane = 0; lane < twin->type.rows; lane++) {
        const char *name = output->type.rows == 1 ? output->name
                                                  : arena_format(experiment->arena, "%s.%c",
                                                                 output->name, "xyzw"[lane]);
        if (output->defined >> lane & 1U)
            vec_push(experiment->arena, &experiment->channels,
                     (Channel){kind, output->key, name, lane});
    }
}

static void list_channels(Comparing *comparing)
{
    Experiment *experiment = &comparing->experiment;
    const Subject *original = comparing->subjects[ROLE_ORIGINAL];
    const Subject *port = comparing->subjects[ROLE_PORT];
    if (original->discards || port->discards)
        vec_push(experiment->arena, &experiment->channels,
                 (Channel){CHANNEL_DISCARD, NULL, "the discard", 0});
    for (size_t i = 0; i < original->slots.count; i++) {
        if (original->slots.items[i]->kind == SLOT_OUTPUT)
            add_channels(comparing, original->slots.items[i]);
    }
    if (subject_find_key(port, SLOT_OUTPUT, KEY_DEPTH) &&
        !subject_find_key(original, SLOT_OUTPUT, KEY_DEPTH))
        vec_push(experiment->arena, &experiment->channels,
                 (Channel){CHANNEL_DEPTH, KEY_DEPTH, "the depth", 0});
}

/* From the most exact to the least. */
typedef enum PrecisionUse {
    USES_HIGHP,
    USES_ES_DEFAULTS, /* such as lowp for a sampler */
    USES_MEDIUMP,
} PrecisionUse;

static PrecisionUse precision_use(const Subject *subject, const Evaluator *evaluator)
{
    if (!subject_is_es(subject) || subject->runs_in_highp)
        return USES_HIGHP;
    return evaluator->mediump.line > 0 ? USES_MEDIUMP : USES_ES_DEFAULTS;
}

/* A port that is less exact than its original is held to highp, unless the user accepts that.
 * Returns whether either shader is then judged in mediump. */
static bool choose_modes(Comparing *comparing, Evaluator *const evaluators[ROLE_COUNT])
{
    Experiment *experiment = &comparing->experiment;
    const PrecisionUse original =
        precision_use(comparing->subjects[ROLE_ORIGINAL], evaluators[ROLE_ORIGINAL]);
    PrecisionUse port = precision_use(comparing->subjects[ROLE_PORT], evaluators[ROLE_PORT]);
    if (port > original && experiment->options->tolerance < MEDIUMP_TOLERANCE)
        port = USES_HIGHP;
    experiment->driver_modes[ROLE_ORIGINAL] = original == USES_HIGHP ? EVAL_HIGHP : EVAL_DECLARED;
    experiment->driver_modes[ROLE_PORT] = port == USES_HIGHP ? EVAL_HIGHP : EVAL_DECLARED;
    return original == USES_MEDIUMP || port == USES_MEDIUMP;
}

static bool choose_inputs(Comparing *comparing, Error *error)
{
    Experiment *experiment = &comparing->experiment;
    Arena *arena = experiment->arena;
    Evaluator *evaluators[ROLE_COUNT];
    for (Role role = 0; role < ROLE_COUNT; role++) {
        const Subject *subject = comparing->subjects[role];
        evaluators[role] = subject->tree ? eval_of_tree(arena, subject->tree, error)
                                         : eval_of_program(arena, subject->program, error);
        if (!evaluators[role])
            return false;
    }
    Random random = {experiment->options->seed};
    experiment->space = inputs_list(arena, comparing->subjects[ROLE_ORIGINAL],
                                    comparing->subjects[ROLE_PORT], evaluators);
    draw_prepare(&experiment->space, choose_modes(comparing, evaluators), &random);
    experiment->values = values_new(&experiment->space);
    experiment->typical = arena_alloc(arena, experiment->channels.count + 1, sizeof(double));
    for (Role role = 0; role < ROLE_COUNT; role++)
        experiment->models[role] =
            model_new(role, evaluators[role], &experiment->values, &experiment->channels);
    search_inputs(experiment, random);
    return true;
}

/* Desktop GLSL has all that the extensions of GLSL ES add, in other words. So a driver that lacks
 * one can still run what glstep reads in the shader, though it does not check the text. */
static bool observe_on_desktop(Comparing *comparing, Runners *runners, Role role,
                               const char *missing, Observation *observation, Error *error)
{
    Subject respelled = *comparing->subjects[role];
    if (subject_is_es(&respelled)) {
        respelled.tree = tree_clone(respelled.tree);
        respelled.tree->dialect = DIALECT_120;
        respelled.source = tree_print(respelled.tree);
        respelled.runs_in_highp = false;
        if (observe(&comparing->experiment, runners, role, &respelled, observation, &(Error){0})) {
            text_format(&comparing->notes,
                        "  the driver lacks %s, so %s ran in desktop GLSL's spelling\n", missing,
                        respelled.file);
            *error = (Error){0};
            return true;
        }
    }
    return fail(error, ERROR_UNSUPPORTED, "%s needs %s, which this machine's driver lacks",
                respelled.file, missing);
}

/* Old drivers took GLSL that this one may not. Then glstep's own reading of it has to serve. */
static bool observe_subject(Comparing *comparing, Runners *runners, Role role,
                            Observation *observation, Error *error)
{
    Experiment *experiment = &comparing->experiment;
    const Subject *subject = comparing->subjects[role];
    if (observe(experiment, runners, role, subject, observation, error))
        return true;
    const char *missing = error->kind == ERROR_DRIVER && subject->tree
                              ? probe_missing_extension(experiment->arena, runners, subject)
                              : NULL;
    if (missing)
        return observe_on_desktop(comparing, runners, role, missing, observation, error);
    if (error->kind == ERROR_DRIVER && subject->tree &&
        !(role == ROLE_PORT && experiment->options->is_translation)) {
        Subject reprinted = *subject;
        reprinted.source = tree_print(subject->tree);
        Error second = {0};
        if (observe(experiment, runners, role, &reprinted, observation, &second)) {
            text_format(&comparing->notes,
                        "  the driver refuses %s, so it ran as glstep reads it\n", subject->file);
            *error = (Error){0};
            return true;
        }
        if (second.kind != ERROR_DRIVER)
            *error = second;
    }
    if (error->kind != ERROR_UNSUPPORTED)
        error_prefix(error, "%s", subject->file);
    if (error->kind == ERROR_DRIVER)
        error_hint(
            error,
            "That is %s as it runs for a comparison, with code added that shows its results.",
            subject->file);
    return false;
}

/* ", because of an index outside its array at a.frag:3", if the first input shows why. */
static const char *why_undefined(Experiment *experiment, size_t channel)
{
    const Round *round = &experiment->rounds.items[0];
    const unsigned causes = round->samples.items[0].ideal[ROLE_ORIGINAL][channel].undefined;
    float *input = experiment_input(experiment);
    experiment_assemble(experiment, round, 0, input);
    const Location place = blame_undefined(experiment, ROLE_ORIGINAL, input, channel);
    if (place.line == 0 || (causes & UNDEFINED_PERHAPS))
        return "";
    return arena_format(experiment->arena, ", because of %s at %s",
                        undefined_text(experiment->arena, causes),
                        place_text(experiment, ROLE_ORIGINAL, place));
}

/* Gives the reason why no verdict can rest on these values, or NULL. A translation means what its
 * original means wherever they are uncertain, or the evaluator would have told. */
static const char *find_doubt(Comparing *comparing, const Judgement *judgement)
{
    Experiment *experiment = &comparing->experiment;
    size_t first = SIZE_MAX;
    size_t compared = 0;
    for (size_t i = 0; i < experiment->channels.count; i++) {
        const Channel *channel = &experiment->channels.items[i];
        const EquivCounts *counts = &judgement->channels[i];
        if (!experiment->options->is_translation && counts->uncertain > counts->compared)
            return arena_format(experiment->arena,
                                "most values of %s differ where rounding decides them, so they "
                                "prove nothing",
                                channel->name);
        if (channel->kind == CHANNEL_DISCARD)
            continue;
        first = first == SIZE_MAX ? i : first;
        compared += counts->compared;
    }
    if (first == SIZE_MAX || compared > 0)
        return NULL;
    return arena_format(experiment->arena, "no input gave an output a defined, finite value%s",
                        why_undefined(experiment, first));
}

static const char *agreement_text(Arena *arena, const EquivCounts *counts)
{
    Text text = {.arena = arena};
    if (counts->inexact == 0 && counts->uncertain == 0)
        text_format(&text, "the same bits in all %zu values", counts->compared);
    else
        text_format(&text, "all %zu values agree", counts->compared);
    if (counts->inexact > 0)
        text_format(&text, ", %zu of them only to rounding", counts->inexact);
    if (counts->undefined > 0)
        text_format(&text, "; %zu more are undefined", counts->undefined);
    if (counts->uncertain > 0)
        text_format(&text, "; %zu more are too uncertain to judge", counts->uncertain);
    return text_string(&text);
}

static void add_notes(Comparing *comparing, const Judgement *judgement)
{
    const Experiment *experiment = &comparing->experiment;
    const Disagreement *stray = &judgement->stray;
    Text *notes = &comparing->notes;
    if (judgement->undefined_causes)
        text_format(notes, "  the undefined ones follow from %s\n",
                    undefined_text(experiment->arena, judgement->undefined_causes));
    if (judgement->counts.strays > 0)
        text_format(notes,
                    "  the driver gives %zu alike for both, but not as glstep reads them, such "
                    "as\n  %s = %g, where %s must give from %g to %g\n",
                    judgement->counts.strays, experiment->channels.items[stray->channel].name,
                    stray->values[stray->stray], comparing->subjects[stray->stray]->file,
                    stray->allowed.low, stray->allowed.high);
    if (experiment->unfinished > 0)
        text_format(notes, "  %zu inputs were not run, since a loop may not end on them in time\n",
                    experiment->unfinished);
}

static void conclude(Comparing *comparing, const Judgement *judgement, EquivResult *result)
{
    Experiment *experiment = &comparing->experiment;
    Arena *arena = experiment->arena;
    const EquivCounts *counts = &judgement->counts;
    *result = (EquivResult){.verdict = EQUIV_DIFFERENT, .counts = *counts};
    for (size_t i = 0; i < experiment->channels.count && !comparing->missing; i++) {
        if (experiment->channels.items[i].kind == CHANNEL_DEPTH &&
            judgement->channels[i].differing > 0)
            comparing->missing = comparing->unwritten_depth;
    }
    if (comparing->missing || counts->differing > 0) {
        result->summary = comparing->missing
                              ? arena_format(arena, "%s is never written by %s", comparing->missing,
                                             comparing->subjects[ROLE_PORT]->file)
                              : arena_format(arena, "%zu of %zu values differ", counts->differing,
                                             counts->compared);
        if (counts->differing > 0)
            describe_difference(experiment, judgement, &comparing->notes);
    } else if ((result->summary = find_doubt(comparing, judgement))) {
        result->verdict = EQUIV_INCONCLUSIVE;
    } else if (counts->compared == 0) {
        result->verdict = EQUIV_NO_RESULT;
        result->summary = "both run, but the original defines no output, so no value was compared";
    } else {
        const bool is_exact = counts->inexact == 0 && counts->uncertain == 0;
        result->verdict = is_exact ? EQUIV_SAME_BITS : EQUIV_WITHIN_TOLERANCE;
        result->summary = agreement_text(arena, counts);
        add_notes(comparing, judgement);
        result->condition = describe_conditions(experiment, judgement, &comparing->notes);
    }
    result->details = text_string(&comparing->notes);
}

/* A shader that does not end must not reach the driver, so this verdict is the evaluator's alone.
 */
static void conclude_unfinished(Comparing *comparing, EquivResult *result)
{
    Experiment *experiment = &comparing->experiment;
    *result = (EquivResult){.verdict = EQUIV_INCONCLUSIVE,
                            .summary = "no input was found on which both are sure to end in time"};
    if (experiment->endless_input) {
        result->verdict = EQUIV_DIFFERENT;
        result->summary = arena_format(experiment->arena, "the loop at %s does not end",
                                       place_text(experiment, ROLE_PORT, experiment->endless_loop));
        describe_input(&comparing->notes, &experiment->values, experiment->endless_input);
    }
    result->details = text_string(&comparing->notes);
}

bool equiv_compare(Arena *arena, Runners *runners, Subject *original, Subject *port,
                   const EquivOptions *options, EquivResult *result, Error *error)
{
    if (!subject_is_whole(original, error) || !subject_is_whole(port, error) ||
        !pair_subjects(original, port, &options->pairs, &options->settings, error))
        return false;
    Comparing comparing = {.experiment = {.arena = arena, .options = options},
                           .subjects = {original, port},
                           .notes = {.arena = arena}};
    list_channels(&comparing);
    if (!choose_inputs(&comparing, error))
        return false;
    if (comparing.experiment.endless_input || comparing.experiment.rounds.count == 0) {
        conclude_unfinished(&comparing, result);
        return true;
    }
    Observation observations[ROLE_COUNT];
    for (Role role = 0; role < ROLE_COUNT; role++) {
        if (!observe_subject(&comparing, runners, role, &observations[role], error))
            return false;
    }
    const Judgement judgement = judge_all(&comparing.experiment, observations);
    conclude(&comparing, &judgement, result);
    return true;
}
