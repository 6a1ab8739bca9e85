/* Runs the stages of a migration, and holds each to the one before, to the source and to the
 * goldens. docs/steps.md gives the reasons for the bounds. */
#include "conformance/limits/limits.h"
#include "conformance/mediump.h"
#include "conformance/migration.h"
#include "core/pipeline/names.h"
#include "core/pipeline/parameters.h"

#include <float.h>
#include <math.h>

/* A driver may compile the same arithmetic in two ways. Where terms cancel, that moves a single
 * value by more than it moves the array as a whole. */
static const Tolerance regrouping = {.relative = 0x1p-16, .l2 = 0x1p-20};

/* Relative L2 errors. A step's bound grows with its passes, and is the same for small values as for
 * large ones. These two keep it from excusing the loss of an output, or of one of its channels. */
static const double rounding_l2 = 0x1p-7;
static const double channel_l2 = 0x1p-2;

Side migration_side(const Migration *migration, Runners *runners, size_t index)
{
    const MigrationStage *stage = &migration->stages.items[index];
    return (Side){runners, stage->level, stage->pipeline, migration->seeded};
}

static const Array *output_of(const Migration *migration, size_t index, const Port *port)
{
    return arrays_find(&migration->stages.items[index].outputs, port->name);
}

/* How far the steps after the stage `from` may move an output, up to the stage `to`. */
static Tolerance steps_bound(const Migration *migration, const Port *port, size_t from, size_t to)
{
    Tolerance bound = {0};
    bool flushes = false;
    for (size_t i = from + 1; i <= to; i++) {
        const MigrationStage *stage = &migration->stages.items[i];
        Tolerance own = tolerances_find(&stage->rounded, port->name);
        if (!tolerance_is_zero(own) && stage->report.rounding.typical > 0)
            own.absolute += stage->report.rounding.typical *
                            array_typical_size(output_of(migration, i - 1, port));
        bound = tolerance_sum(bound, own);
        flushes = flushes || stage->report.flushes_subnormals;
    }
    if (!tolerance_is_zero(bound))
        bound.l2 = tolerance_is_for_pictures(bound) ? 0 : rounding_l2;
    else if (from < to && !element_info(port->type)->is_integer)
        bound = regrouping;
    if (flushes && !element_info(port->type)->is_integer)
        bound.absolute = fmax(bound.absolute, FLT_MIN);
    return bound;
}

static Tolerance allowance(const Migration *migration, const Port *port, size_t from, size_t to)
{
    return migration->tolerance > 0 ? (Tolerance){.l2 = migration->tolerance}
                                    : steps_bound(migration, port, from, to);
}

/* Whether rounding has left little of one lane of a read. */
static bool lane_is_lost(const Transfer *read, int lane, const Array *expected, const Array *actual)
{
    SCRATCH_ARENA(scratch);
    const Layout *layout = &read->layout;
    const Shape shape = {1, {(size_t)read->region.width * (size_t)read->region.height}};
    double *due = arena_alloc(&scratch, shape.size[0], sizeof *due);
    double *got = arena_alloc(&scratch, shape.size[0], sizeof *got);
    for (size_t i = 0; i < shape.size[0]; i++) {
        const ptrdiff_t x = (ptrdiff_t)i % read->region.width;
        const ptrdiff_t y = (ptrdiff_t)i / read->region.width;
        const ptrdiff_t scalar =
            layout->offset + x * layout->x_stride + y * layout->y_stride + layout->lane[lane];
        if ((size_t)scalar >= array_scalars(expected))
            continue;
        due[i] = array_get(expected, (size_t)scalar);
        got[i] = array_get(actual, (size_t)scalar);
    }
    return !tolerance_judge((Tolerance){.l2 = channel_l2}, &(Array){ELEMENT_FLOAT64, shape, due},
                            &(Array){ELEMENT_FLOAT64, shape, got})
                .within;
}

/* A line on the first channel that is too small for fixed16 to hold, or NULL. The reads are those
 * of the stage before, where a texel still has all its channels. */
static const char *find_lost_channel(const Migration *migration, size_t index, const Port *port)
{
    const MigrationStage *stage = &migration->stages.items[index];
    if (migration->tolerance > 0 || stage->report.rounding.units == 0 ||
        tolerance_is_zero(tolerances_find(&stage->rounded, port->name)))
        return NULL;
    const Commands reads = stage[-1].reads;
    for (size_t i = 0; i < reads.count; i++) {
        const Transfer *read = &reads.items[i]->transfer;
        for (int lane = 0; lane < 4 && string_equal(read->port->name, port->name); lane++) {
            if (read->layout.lane[lane] != LANE_UNUSED &&
                lane_is_lost(read, lane, output_of(migration, index - 1, port),
                             output_of(migration, index, port)))
                return arena_format(migration->arena,
                                    "  the channel %c of '%s' is lost: its values are too small "
                                    "for the scale of fixed16\n",
                                    "rgba"[lane], read -> texture -> name);
        }
    }
    return NULL;
}

static const char *verdict_lines(Arena *arena, const Verdict *verdict)
{
    return arena_format(arena, "  %s\n%s", verdict_text(arena, verdict),
                        verdict->wrong > 0 ? arena_format(arena, "  at worst, %s\n",
                                                          wrong_value_text(arena, verdict->worst))
                                           : "");
}

/* Holds an output to that of an earlier stage. Its own tolerance is the user's word on what is
 * harmless, so it passes within that too. */
static void hold_to_stage(Migration *migration, size_t index, const Port *port, BreachKind kind)
{
    Arena *arena = migration->arena;
    MigrationStage *stage = &migration->stages.items[index];
    const size_t earlier = kind == BREACH_STEP ? index - 1 : 0;
    const Array *expected = output_of(migration, earlier, port);
    const Array *actual = output_of(migration, index, port);
    Tolerance tolerance = allowance(migration, port, earlier, index);
    const Verdict verdict = tolerance_judge(tolerance, expected, actual);
    const char *details = verdict.within ? NULL : verdict_lines(arena, &verdict);
    if (verdict.within && kind == BREACH_STEP && verdict.difference.differing > 0) {
        details = find_lost_channel(migration, index, port);
        tolerance = (Tolerance){0};
    }
    if (!details)
        return;
    if (tolerance_judge(port->tolerance, expected, actual).within) {
        if (!strings_contain(&migration->excused, port->name))
            vec_push(arena, &migration->excused, port->name);
        return;
    }
    const char *text =
        kind == BREACH_STEP
            ? arena_format(arena, "the step '%s' changes the output '%s' by more than it may",
                           stage->name, port->name)
            : arena_format(arena,
                           "each step keeps to its bound, but together they take the output '%s' "
                           "too far from the source's",
                           port->name);
    stage->breach = (Breach){kind, text, details, port, tolerance};
}

/* The steps may have taken an output past its own tolerance, as far as they may move it. */
static void hold_to_golden(const Migration *migration, size_t index, const Port *port)
{
    MigrationStage *stage = &migration->stages.items[index];
    const Array *actual = output_of(migration, index, port);
    const Tolerance steps = allowance(migration, port, 0, index);
    Tolerance each_value = tolerance_sum(port->tolerance, steps);
    each_value.l2 = 0;
    const Tolerance wider = port->tolerance.l2 > 0 || migration->tolerance > 0
                                ? (Tolerance){.l2 = fmax(port->tolerance.l2, steps.l2)}
                                : each_value;
    const Verdict verdict = tolerance_judge(port->tolerance, port->data, actual);
    if (verdict.within ||
        (!tolerance_is_zero(steps) && tolerance_judge(wider, port->data, actual).within))
        return;
    const char *text =
        arena_format(migration->arena, "at the stage '%s', the output '%s' is off its golden",
                     stage->name, port->name);
    stage->breach = (Breach){BREACH_GOLDEN, text, verdict_lines(migration->arena, &verdict), port,
                             port->tolerance};
}

static void judge_output(Migration *migration, size_t index, const Port *port)
{
    const Breach *breach = &migration->stages.items[index].breach;
    if (!output_of(migration, index, port))
        return;
    if (breach->kind == BREACH_NONE && index > 0)
        hold_to_stage(migration, index, port, BREACH_STEP);
    if (breach->kind == BREACH_NONE && index > 1 && index + 1 == migration->stages.count)
        hold_to_stage(migration, index, port, BREACH_SOURCE);
    if (breach->kind == BREACH_NONE && port->data && migration->seeded.count == 0)
        hold_to_golden(migration, index, port);
}

/* A limit that is passed fails the stage whatever the outputs show, and explains what they show. */
static bool hold_to_limits(Migration *migration, Runners *runners, size_t index, Error *error)
{
    MigrationStage *stage = &migration->stages.items[index];
    const Side input = migration_side(migration, runners, index - 1);
    const char *saturation = NULL;
    const char *cut = NULL;
    if (!find_saturation(migration->arena, &input, &stage->report, &saturation, error) ||
        !find_cut_loop(migration->arena, &input, &stage->report, &cut, error))
        return false;
    if (!saturation && !cut)
        return true;
    Breach *breach = &stage->breach;
    if (breach->kind != BREACH_STEP)
        *breach = (Breach){.details = ""};
    breach->kind = saturation ? BREACH_RANGE : BREACH_LOOP;
    breach->text = arena_format(migration->arena, "the step '%s' %s", stage->name,
                                saturation ? saturation : cut);
    return true;
}

bool migration_verify(Migration *migration, Runners *runners, size_t index, Error *error)
{
    MigrationStage *stage = &migration->stages.items[index];
    const MigrationStage *before = &migration->stages.items[index > 0 ? index - 1 : 0];
    RunResult result = {0};
    if (index > 0 && !runners_can_imitate(runners, stage->level, migration->profile, error))
        return false;
    /* The last stage is what the user gets, so no step's word is taken for it. */
    const bool is_inner = index > 0 && index + 1 < migration->stages.count;
    if (is_inner && stage->report.changes.count == 0 && stage->level == before->level)
        result.outputs = before->outputs;
    else if (!runners_run(runners, stage->level, stage->pipeline,
                          &(RunRequest){.inputs = migration->seeded}, migration->arena, &result,
                          error))
        return false;
    stage->outputs = result.outputs;
    if (index > 0 && !compare_results(&before->outputs, &stage->outputs, &stage->difference, error))
        return false;
    for (size_t i = 0; i < stage->pipeline->ports.count; i++)
        judge_output(migration, index, stage->pipeline->ports.items[i]);
    return index == 0 || hold_to_limits(migration, runners, index, error);
}

bool migration_verify_ends(Migration *migration, Runners *runners, Error *error)
{
    MigrationStage *stages = migration->stages.items;
    const size_t last = migration->stages.count - 1;
    if (!migration_verify(migration, runners, 0, error))
        return false;
    for (size_t i = 1; i <= last; i++) {
        stages[i].outputs = stages[0].outputs;
        if (!hold_to_limits(migration, runners, i, error))
            return false;
    }
    RunResult result = {0};
    if (!runners_run(runners, stages[last].level, stages[last].pipeline,
                     &(RunRequest){.inputs = migration->seeded}, migration->arena, &result, error))
        return false;
    stages[last].outputs = result.outputs;
    for (size_t i = 0; i < stages[last].pipeline->ports.count; i++) {
        const Port *port = stages[last].pipeline->ports.items[i];
        if (stages[last].breach.kind == BREACH_NONE && output_of(migration, last, port))
            hold_to_stage(migration, last, port, BREACH_SOURCE);
        if (stages[last].breach.kind == BREACH_NONE && output_of(migration, last, port) &&
            port->data && migration->seeded.count == 0)
            hold_to_golden(migration, last, port);
    }
    return true;
}

/* One flipped pixel must not become a bound of 255 on all of them. So a picture keeps its rule, and
 * takes of what the steps may add only as much as it needs. Zeroed if that is not enough. */
static Tolerance measure_picture(Tolerance own, Tolerance steps, const Array *expected,
                                 const Array *actual)
{
    Tolerance least = tolerance_sum(own, steps);
    least.l2 = 0;
    if (!tolerance_judge(least, expected, actual).within)
        return (Tolerance){0};
    double *const parts[] = {&least.relative, &least.absolute, &least.flips, &least.coverage};
    const double floors[] = {own.relative, own.absolute, own.flips, own.coverage};
    for (size_t i = 0; i < COUNT_OF(parts); i++) {
        const double widened = *parts[i];
        *parts[i] = floors[i];
        if (widened > floors[i] && !tolerance_judge(least, expected, actual).within)
            *parts[i] = widened;
    }
    return least;
}

/* The least tolerance that a stage's output needs. Where the user has let it pass by its L2 error,
 * single values may be far off, so that error is kept too. */
static Tolerance measure(const Migration *migration, size_t index, const Port *port,
                         const Array *expected)
{
    const Array *actual = output_of(migration, index, port);
    const Tolerance steps = steps_bound(migration, port, 0, index);
    const double absolute =
        element_info(port->type)->is_integer ? (double)INFINITY : steps.absolute;
    Tolerance measured = tolerance_measure(absolute, expected, actual);
    if (migration->tolerance == 0 && !strings_contain(&migration->excused, port->name))
        measured.l2 = 0;
    const Tolerance own = port->tolerance;
    if (!tolerance_is_for_pictures(tolerance_sum(own, steps)) || measured.absolute <= own.absolute)
        return measured;
    const Tolerance picture = measure_picture(own, steps, expected, actual);
    return tolerance_is_zero(picture) ? measured : picture;
}

static void add_condition(Arena *arena, Strings *conditions, const char *condition)
{
    if (!strings_contain(conditions, condition))
        vec_push(arena, conditions, condition);
}

static Strings list_limits(const Migration *migration)
{
    Arena *arena = migration->arena;
    Strings conditions = {0};
    for (size_t s = 0; s < migration->stages.count; s++) {
        const StepReport *report = &migration->stages.items[s].report;
        if (report->condition)
            add_condition(arena, &conditions, report->condition);
        for (size_t i = 0; i < report->loops.count; i++)
            add_condition(arena, &conditions, report->loops.items[i].condition);
        for (size_t i = 0; i < report->ranges.count; i++) {
            const RangeLimit *range = &report->ranges.items[i];
            add_condition(arena, &conditions,
                          arena_format(arena, "%s values stay %sfrom %.10g to %.10g",
                                       encoding_names.items[range->encoding],
                                       range->encoding == ENCODING_FIXED16 ? "" : "whole and ",
                                       range->low, range->high));
        }
    }
    const Conditions *assumed =
        &migration->stages.items[migration->stages.count - 1].pipeline->conditions;
    for (size_t i = 0; i < assumed->count; i++)
        add_condition(arena, &conditions, condition_text(arena, &assumed->items[i]));
    return conditions;
}

static Tolerance widest(Tolerance a, Tolerance b)
{
    return (Tolerance){.absolute = fmax(a.absolute, b.absolute),
                       .relative = fmax(a.relative, b.relative),
                       .edges = fmax(a.edges, b.edges),
                       .flips = fmax(a.flips, b.flips),
                       .coverage = fmax(a.coverage, b.coverage)};
}

Tolerance migration_worst(const Migration *migration)
{
    const size_t last = migration->stages.count - 1;
    const Pipeline *pipeline = migration->stages.items[last].pipeline;
    Tolerance worst = migration->worst;
    for (size_t i = 0; i < pipeline->ports.count; i++) {
        const Port *port = pipeline->ports.items[i];
        const Array *source = output_of(migration, 0, port);
        const Tolerance one = source ? measure(migration, last, port, source) : (Tolerance){0};
        worst = widest(worst, one);
    }
    return worst;
}

const char *migration_conditions(const Migration *migration)
{
    const Tolerance worst = migration_worst(migration);
    Text text = {.arena = migration->arena};
    if (!tolerance_is_zero(worst))
        text_format(&text, " to within %s", tolerance_text(migration->arena, worst));
    if (!tolerance_is_zero(worst) && migration->tolerance > 0)
        text_format(&text, ", under --tolerance %g", migration->tolerance);
    for (size_t i = 0; i < migration->excused.count; i++)
        text_format(&text, ", under the tolerance of '%s'", migration->excused.items[i]);
    if (migration->stages.items[0].pipeline->parameters.count > 0)
        text_format(&text, ", at the defaults and %zu other set%s of values",
                    migration->other_values, plural(migration->other_values));
    if (migration->seeded.count > 0)
        text_add(&text, ", on seeded noise only");
    const Strings limits = list_limits(migration);
    for (size_t i = 0; i < limits.count; i++)
        text_format(&text, "%s%s", i == 0 ? ", while " : " and ", limits.items[i]);
    return text_string(&text);
}

static void add_note(Migration *migration, size_t index, const char *note, Strings *notes)
{
    vec_push(migration->arena, &migration->stages.items[index].pipeline->notes, note);
    if (index == migration->stages.count - 1)
        vec_push(migration->arena, notes, note);
}

static void settle_golden(Migration *migration, size_t index, Port *port, Strings *notes)
{
    Arena *arena = migration->arena;
    const Array *actual = output_of(migration, index, port);
    if (!actual)
        return;
    if (!port->data) {
        port->data = output_of(migration, 0, port);
        add_note(migration, index,
                 arena_format(arena, "the golden of '%s' is what the source gave at %s", port->name,
                              level_name(migration->stages.items[0].level)),
                 notes);
    }
    const Tolerance for_vectors =
        tolerances_find(&migration->stages.items[index].for_vectors, port->name);
    const bool is_within = tolerance_judge(port->tolerance, port->data, actual).within;
    if (is_within && tolerance_is_zero(for_vectors))
        return;
    Tolerance measured = is_within ? for_vectors : measure(migration, index, port, port->data);
    if (!tolerance_is_zero(for_vectors)) {
        const Tolerance own = measure(migration, index, port, port->data);
        measured = widest(own, for_vectors);
        measured.l2 = fmax(own.l2, for_vectors.l2);
    }
    add_note(migration, index,
             arena_format(
                 arena, "the tolerance of '%s' was raised from %s to what was measured: %s",
                 port->name,
                 tolerance_is_zero(port->tolerance) ? "0" : tolerance_text(arena, port->tolerance),
                 tolerance_text(arena, measured)),
             notes);
    port->tolerance = measured;
}

void migration_note_vector(Migration *migration, const Migration *at_vector, size_t index)
{
    MigrationStage *stage = &migration->stages.items[index];
    const Pipeline *pipeline = at_vector->stages.items[index].pipeline;
    for (size_t i = 0; at_vector->seeded.count == 0 && i < pipeline->ports.count; i++) {
        const Port *port = pipeline->ports.items[i];
        const Array *actual = output_of(at_vector, index, port);
        if (!actual || !port->data || tolerance_judge(port->tolerance, port->data, actual).within)
            continue;
        const Tolerance known = tolerances_find(&stage->for_vectors, port->name);
        const Tolerance needed = measure(at_vector, index, port, port->data);
        Tolerance both = widest(widest(known, needed), port->tolerance);
        both.l2 = fmax(known.l2, needed.l2);
        tolerances_put(migration->arena, &stage->for_vectors, port->name, both);
    }
}

void migration_settle_goldens(Migration *migration, Strings *notes)
{
    for (size_t i = 0; migration->seeded.count == 0 && i < migration->stages.count; i++) {
        const Pipeline *pipeline = migration->stages.items[i].pipeline;
        for (size_t p = 0; p < pipeline->ports.count; p++)
            settle_golden(migration, i, pipeline->ports.items[p], notes);
    }
}
