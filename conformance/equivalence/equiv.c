/* Judges what two shaders gave. Where their bits differ, the original runs again on nudged inputs:
 * a difference that a nudge explains is rounding. Any other is a fault, unless it is rare, and a
 * translation shows in its rigid form that the driver's optimiser made it. */
#include "conformance/equivalence/equiv.h"

#include "conformance/compare.h"
#include "conformance/equivalence/example.h"
#include "conformance/equivalence/observe.h"
#include "conformance/equivalence/pairing.h"
#include "conformance/equivalence/probe.h"
#include "conformance/equivalence/rigid.h"
#include "migrate/translate/convention.h"
#include "shader/tree/print.h"

#include <math.h>
#include <stdlib.h>

/* The first nudges leave exact values alone, so they cannot excuse a fault at a tie. The others
 * move those too, and count only where the result moves smoothly: by less than SMOOTH of its size.
 */
enum { GENTLE_NUDGES = 3, NUDGES = 5, NUDGE_MARGIN = 4 };
static const double SMOOTH = 1e-3;
/* GLSL ES 1.00 declares gl_PointSize as mediump, so no port can have it more exactly. */
static const double MEDIUMP_STEP = 0x1p-10;
/* Where more than one value in so many differs, a user must hear of it, whatever made it. */
enum { RARE = 100 };

/* One component of one output. */
typedef struct Channel {
    const char *key;
    const char *name;
    unsigned lane;
    bool is_scalar;
} Channel;

/* A rigid form of GLSL is printed from glstep's own reading of it. So it speaks for the shader only
 * where that reading, printed as it is, gives what the text gave. */
typedef struct Rigid {
    Observation reread;
    Observation rigid;
} Rigid;

typedef struct EquivJudge {
    Arena *arena;
    const EquivOptions *options;
    Seeding seeding;
    Observation original;
    Observation port;
    Observation nudged[NUDGES];
    size_t nudge_count;
    Observation finiteness;
    Rigid rigid_original;
    Rigid rigid_port;
    bool has_rigid_forms;
    VEC(Channel) channels;
    Text notes;
    const char *missing; /* an output that the port does not write */
} EquivJudge;

typedef struct LaneCounts {
    size_t values;
    size_t discards;
    size_t inexact;
    size_t unsettled;  /* they differ, but prove nothing */
    size_t rearranged; /* they differ, but not between the rigid forms */
    size_t differing;
    double max_ulp;
    size_t place;           /* of the simplest difference */
    const Channel *channel; /* NULL if it is that one shader discards */
} LaneCounts;

static void add_channels(EquivJudge *judge, const Slot *output)
{
    const Slot *twin = subject_find_key(judge->seeding.port, SLOT_OUTPUT, output->key);
    if (output->undefined)
        text_format(&judge->notes, "  %s of %s is undefined, and is not compared\n",
                    output->defined ? "some" : "the value", output->name);
    if (!output->defined)
        return;
    if (!twin) {
        judge->missing = judge->missing ? judge->missing : output->name;
        return;
    }
    if (output->defined >> twin->type.rows)
        text_format(&judge->notes, "  %s has %u components, so the rest of %s is not compared\n",
                    twin->name, twin->type.rows, output->name);
    for (unsigned lane = 0; lane < twin->type.rows; lane++) {
        if (output->defined >> lane & 1U)
            vec_push(judge->arena, &judge->channels,
                     (Channel){output->key, output->name, lane, output->type.rows == 1});
    }
}

/* A fragment has a depth whether or not its shader writes one. */
static void list_channels(EquivJudge *judge)
{
    const Subject *original = judge->seeding.original;
    const Subject *port = judge->seeding.port;
    for (size_t i = 0; i < original->slots.count; i++) {
        if (original->slots.items[i]->kind == SLOT_OUTPUT)
            add_channels(judge, original->slots.items[i]);
    }
    if (subject_find_key(port, SLOT_OUTPUT, KEY_DEPTH) &&
        !subject_find_key(original, SLOT_OUTPUT, KEY_DEPTH))
        vec_push(judge->arena, &judge->channels, (Channel){KEY_DEPTH, "the depth", 0, true});
}

static bool is_in_range(const Observation *observation, size_t place)
{
    const float *flag = observed_value(observation, KEY_IN_RANGE, place);
    return !flag || flag[0] > 0.5F;
}

/* GL clamps a vertex's colours, so a port may do the same. */
static float value_at(const EquivJudge *judge, const Observation *observation,
                      const Channel *channel, size_t place)
{
    const float *values = observed_value(observation, channel->key, place);
    const float value = values ? values[channel->lane] : NAN;
    const bool is_clamped =
        judge->seeding.original->stage == STAGE_VERTEX && key_is_color(channel->key);
    return is_clamped && isfinite(value) ? fminf(fmaxf(value, 0), 1) : value;
}

/* No specification says what follows from an infinity or from no number. */
static bool has_value(const EquivJudge *judge, const Observation *observation,
                      const Channel *channel, size_t place)
{
    return is_in_range(observation, place) && !observed_discard(observation, place) &&
           isfinite(value_at(judge, observation, channel, place));
}

static int compare_floats(const void *first, const void *second)
{
    const float a = *(const float *)first;
    const float b = *(const float *)second;
    return (a > b) - (a < b);
}

/* Terms of about this size may have cancelled in a small value. */
static double typical_magnitude(const EquivJudge *judge, const Channel *channel, size_t places)
{
    float *magnitudes = arena_alloc(judge->arena, places, sizeof *magnitudes);
    size_t count = 0;
    for (size_t place = 0; place < places; place++) {
        const float magnitude = fabsf(value_at(judge, &judge->original, channel, place));
        if (magnitude > 0 && has_value(judge, &judge->original, channel, place))
            magnitudes[count++] = magnitude;
    }
    qsort(magnitudes, count, sizeof *magnitudes, compare_floats);
    return magnitudes[count / 2];
}

/* Compilers fold 0 * x to 0 or not, as they please, so they differ where x is infinite. */
static bool met_infinity(const EquivJudge *judge, size_t place)
{
    const float *flag = observed_value(&judge->finiteness, KEY_FINITE, place);
    return flag && flag[3] < 0.5F;
}

static bool excuses_jumps(size_t nudge)
{
    return nudge < GENTLE_NUDGES;
}

/* With no channel: whether both discard or both keep the fragment. */
static bool are_same(const EquivJudge *judge, const Observation *a, const Observation *b,
                     const Channel *channel, size_t place)
{
    return observed_discard(a, place) == observed_discard(b, place) &&
           (!channel || (has_value(judge, a, channel, place) &&
                         value_at(judge, a, channel, place) == value_at(judge, b, channel, place)));
}

static bool rigid_forms_agree(const EquivJudge *judge, const Channel *channel, size_t place)
{
    const Rigid *original = &judge->rigid_original;
    const Rigid *port = &judge->rigid_port;
    return judge->has_rigid_forms &&
           are_same(judge, &original->rigid, &port->rigid, channel, place) &&
           are_same(judge, &judge->original, &original->reread, channel, place) &&
           are_same(judge, &judge->port, &port->reread, channel, place);
}

static double allowance(const EquivJudge *judge, const Channel *channel, size_t place,
                        double typical)
{
    const double value = value_at(judge, &judge->original, channel, place);
    const double size = fmax(fabs(value), typical);
    double moved = 0;
    for (size_t i = 0; i < judge->nudge_count; i++) {
        const double move = has_value(judge, &judge->nudged[i], channel, place)
                                ? fabs(value_at(judge, &judge->nudged[i], channel, place) - value)
                                : INFINITY;
        if (excuses_jumps(i) || move < SMOOTH * size)
            moved = fmax(moved, move);
    }
    if (judge->options->tolerance > 0 && string_equal(channel->key, KEY_DEPTH))
        return 1.5 * DEPTH_STEP + NUDGE_MARGIN * moved;
    if (judge->options->tolerance > 0 && string_equal(channel->key, KEY_POINT_SIZE) &&
        subject_is_es(judge->seeding.port))
        return judge->options->tolerance * size + MEDIUMP_STEP * fabs(value) + NUDGE_MARGIN * moved;
    return judge->options->tolerance * size + NUDGE_MARGIN * moved;
}

static unsigned complexity(const EquivJudge *judge, size_t place)
{
    return input_complexity(&judge->seeding, place / SAMPLE_COUNT, place % SAMPLE_COUNT);
}

static void note_difference(const EquivJudge *judge, LaneCounts *tally, const Channel *channel,
                            size_t place)
{
    if (tally->differing++ == 0 || complexity(judge, place) < complexity(judge, tally->place)) {
        tally->place = place;
        tally->channel = channel;
    }
}

static double ulps_between(float a, float b)
{
    const Array first = {ELEMENT_FLOAT32, {1, {1}}, &a};
    const Array second = {ELEMENT_FLOAT32, {1, {1}}, &b};
    return compare_arrays(&first, &second).max_ulp;
}

static void tally_channel(const EquivJudge *judge, const Channel *channel, size_t places,
                          LaneCounts *tally)
{
    const double typical = judge->nudge_count > 0 ? typical_magnitude(judge, channel, places) : 0;
    for (size_t place = 0; place < places; place++) {
        if (!has_value(judge, &judge->original, channel, place) ||
            observed_discard(&judge->port, place))
            continue;
        const float expected = value_at(judge, &judge->original, channel, place);
        const float actual = value_at(judge, &judge->port, channel, place);
        const double allowed = expected == actual ? 0 : allowance(judge, channel, place, typical);

        /* A port by hand that gives no number has lost a guard against the infinity. */
        const bool is_excused = expected != actual && met_infinity(judge, place) &&
                                (isfinite(actual) || judge->options->is_translation);
        if (isinf(allowed) || is_excused) {
            tally->unsettled++;
            continue;
        }
        tally->inexact += expected != actual;
        tally->values++;
        if (expected == actual)
            continue;
        if (fabs((double)actual - expected) <= allowed)
            tally->max_ulp = fmax(tally->max_ulp, ulps_between(expected, actual));
        else if (isfinite(actual) && rigid_forms_agree(judge, channel, place))
            tally->rearranged++;
        else
            note_difference(judge, tally, channel, place);
    }
}

static void tally_discards(const EquivJudge *judge, size_t places, LaneCounts *tally)
{
    for (size_t place = 0; place < places; place++) {
        const bool discards = observed_discard(&judge->original, place);
        bool is_firm = true;
        for (size_t i = 0; i < judge->nudge_count; i++)
            is_firm &= !excuses_jumps(i) || observed_discard(&judge->nudged[i], place) == discards;
        const bool differs = observed_discard(&judge->port, place) != discards;
        is_firm &= !met_infinity(judge, place);
        tally->discards += is_firm;
        tally->unsettled += differs && !is_firm;
        if (!differs || !is_firm)
            continue;
        if (rigid_forms_agree(judge, NULL, place)) {
            tally->inexact++;
            tally->rearranged++;
        } else {
            note_difference(judge, tally, NULL, place);
        }
    }
}

static LaneCounts tally_all(const EquivJudge *judge)
{
    const size_t places = judge->seeding.rounds * SAMPLE_COUNT;
    LaneCounts tally = {0};
    if (judge->seeding.original->discards || judge->seeding.port->discards)
        tally_discards(judge, places, &tally);
    for (size_t i = 0; i < judge->channels.count; i++)
        tally_channel(judge, &judge->channels.items[i], places, &tally);
    return tally;
}

static void describe_difference(const EquivJudge *judge, const LaneCounts *tally, Text *text)
{
    const Channel *channel = tally->channel;
    const Subject *const subjects[] = {judge->seeding.original, judge->seeding.port};
    const Observation *const observations[] = {&judge->original, &judge->port};
    for (size_t i = 0; i < COUNT_OF(subjects); i++) {
        text_format(text, "  %s ", subjects[i]->file);
        if (channel) {
            text_format(text, "gives %s", channel->name);
            if (!channel->is_scalar)
                text_format(text, ".%c", "xyzw"[channel->lane]);
            text_add(text, " = ");
            text_add_float(text, value_at(judge, observations[i], channel, tally->place));
        } else {
            const bool discards = observed_discard(observations[i], tally->place);
            text_add(text, discards ? "discards the fragment" : "keeps the fragment");
        }
        text_add(text, "\n");
    }
}

static void conclude(EquivJudge *judge, const LaneCounts *tally, EquivResult *result)
{
    Arena *arena = judge->arena;
    const size_t compared = tally->values + tally->discards;
    *result = (EquivResult){.compared = compared,
                            .differing = tally->differing,
                            .rearranged = tally->rearranged,
                            .max_ulp = tally->max_ulp};
    if (judge->missing || tally->differing > 0) {
        result->verdict = EQUIV_DIFFERENT;
        result->summary =
            arena_format(arena, "%zu of %zu values differ", tally->differing, compared);
        if (judge->missing)
            result->summary = arena_format(arena, "%s is never written by %s", judge->missing,
                                           judge->seeding.port->file);
        if (tally->differing > 0)
            describe_difference(judge, tally, &judge->notes);
        describe_input(&judge->notes, &judge->seeding, tally->place / SAMPLE_COUNT,
                       tally->place % SAMPLE_COUNT);
    } else if (judge->channels.count > 0 && tally->values == 0) {
        result->verdict = EQUIV_INCONCLUSIVE;
        result->summary = "no input gave an output a defined, finite value";
    } else if (!judge->options->is_translation && tally->unsettled > compared) {
        result->verdict = EQUIV_INCONCLUSIVE;
        result->summary =
            "most values differ where it meets an infinity or a step, so they prove nothing";
    } else if (compared == 0) {
        result->verdict = EQUIV_NO_RESULT;
        result->summary = "both run, but the original defines no output, so no value was compared";
    } else if (tally->inexact == 0 && tally->unsettled == 0) {
        result->summary = arena_format(arena, "the same bits in all %zu values", compared);
    } else {
        result->verdict = EQUIV_WITHIN_TOLERANCE;
        result->summary =
            tally->inexact == 0
                ? arena_format(arena, "all %zu values agree", compared)
                : arena_format(arena, "all %zu values agree, %zu of them only to rounding",
                               compared, tally->inexact);
    }
    if (tally->rearranged > 0 && result->verdict != EQUIV_DIFFERENT)
        text_format(&judge->notes,
                    "  %zu are further apart than the tolerance, since this driver rearranges the "
                    "two differently;\n  they have the same bits when it is kept from that\n",
                    tally->rearranged);
    if (tally->unsettled > 0 && result->verdict != EQUIV_DIFFERENT)
        text_format(
            &judge->notes,
            "  %zu more differ where the original meets an infinity or a step, and are left out\n",
            tally->unsettled);
    result->details = text_string(&judge->notes);
}

/* Old drivers took GLSL that this one may not. Then glstep's own reading of it has to serve. */
static bool observe_subject(EquivJudge *judge, Runners *runners, Subject *subject, bool may_reprint,
                            Observation *observation, Error *error)
{
    if (observe(judge->arena, runners, &judge->seeding, subject, PROBE_RESULTS, observation, error))
        return true;
    if (error->kind == ERROR_DRIVER && subject->tree && may_reprint) {
        subject->source = tree_print(subject->tree);
        Error ignored = {0};
        if (observe(judge->arena, runners, &judge->seeding, subject, PROBE_RESULTS, observation,
                    &ignored)) {
            text_format(&judge->notes, "  the driver refuses %s, so it ran as glstep reads it\n",
                        subject->file);
            *error = (Error){0};
            return true;
        }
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

/* Nudged runs have the driver's own LIT, so that a port may agree with it or with the
 * specification. */
static bool add_nudges(EquivJudge *judge, Runners *runners, Error *error)
{
    const Subject *original = judge->seeding.original;
    for (; judge->nudge_count < NUDGES; judge->nudge_count++) {
        Seeding nudged = judge->seeding;
        nudged.nudge = (unsigned)judge->nudge_count + 1;
        nudged.nudges_exact = judge->nudge_count >= GENTLE_NUDGES;
        if (!observe(judge->arena, runners, &nudged, original, PROBE_DRIVER_RESULTS,
                     &judge->nudged[judge->nudge_count], error))
            return false;
    }
    return true;
}

/* A rigid form may be past the driver's limits. Then it explains nothing. */
static bool observe_rigid(EquivJudge *judge, Runners *runners, const Subject *subject, Rigid *seen)
{
    Error ignored = {0};
    Subject reread = *subject;
    if (subject->tree)
        reread.source = tree_print(subject->tree);
    const Subject *rigid = subject_rigid(subject, &ignored);
    return rigid &&
           observe(judge->arena, runners, &judge->seeding, rigid, PROBE_RESULTS, &seen->rigid,
                   &ignored) &&
           observe(judge->arena, runners, &judge->seeding, &reread, PROBE_RESULTS, &seen->reread,
                   &ignored);
}

static bool look_closer(EquivJudge *judge, Runners *runners, LaneCounts *tally, Error *error)
{
    const Subject *original = judge->seeding.original;
    if (!add_nudges(judge, runners, error))
        return false;
    /* This probe is many times as long as the program. Past the driver's limits, nothing is
     * excused. */
    Error ignored = {0};
    if (original->program)
        observe(judge->arena, runners, &judge->seeding, original, PROBE_FINITENESS,
                &judge->finiteness, &ignored);
    *tally = tally_all(judge);
    if (!judge->options->is_translation || tally->differing == 0 ||
        tally->differing * RARE > tally->values + tally->discards)
        return true;
    judge->has_rigid_forms = observe_rigid(judge, runners, original, &judge->rigid_original) &&
                             observe_rigid(judge, runners, judge->seeding.port, &judge->rigid_port);
    *tally = tally_all(judge);
    return true;
}

bool equiv_compare(Arena *arena, Runners *runners, Subject *original, Subject *port,
                   const EquivOptions *options, EquivResult *result, Error *error)
{
    if (!subject_is_whole(original, error) || !subject_is_whole(port, error))
        return false;
    if (!pair_subjects(original, port, &options->pairs, &options->settings, error))
        return false;
    EquivJudge judge = {.arena = arena,
                        .options = options,
                        .seeding = {options->seed, options->rounds, original, port, 0, false},
                        .notes = {.arena = arena}};
    list_channels(&judge);
    if (!observe_subject(&judge, runners, original, true, &judge.original, error) ||
        !observe_subject(&judge, runners, port, !options->is_translation, &judge.port, error))
        return false;
    LaneCounts tally = tally_all(&judge);
    if (tally.differing > 0 && options->tolerance > 0 &&
        !look_closer(&judge, runners, &tally, error))
        return false;
    conclude(&judge, &tally, result);
    return true;
}
