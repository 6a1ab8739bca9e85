/* Takes a pipeline through steps, and proves each by running both of its sides. */
#include "conformance/migration.h"

#include "conformance/cases/signal.h"
#include "conformance/mediump.h"
#include "migrate/shared/rounding.h"
#include "migrate/steps/pack/packing.h"

#include <math.h>

/* Seeded whole numbers leave room for sums: within a byte, and within a float's 24 bits. */
enum { SEEDED_UNITS = 63, SEEDED_INTEGER = 1 << 22 };

/* The step between the numbers that the input's texture will hold, or 0 if it holds any float. */
static double packed_unit(const Pipeline *pipeline, Packings packings, const Port *port)
{
    const Commands commands = pipeline_list_commands(pipeline->arena, pipeline);
    for (size_t i = 0; i < commands.count; i++) {
        const Transfer *upload = &commands.items[i]->transfer;
        if (commands.items[i]->kind != COMMAND_UPLOAD || upload->port != port)
            continue;
        const Packing *packing = packing_of(packings, upload->texture);
        if (packing_is_encoded(packing) && packing->encoding != ENCODING_FLOAT32)
            return packing->encoding == ENCODING_FIXED16 ? packing->scale : 1;
    }
    return 0;
}

static Array *seed_input(Arena *arena, const Port *port, double unit, Error *error)
{
    const ElementInfo *element = element_info(port->type);
    Signal noise = {SIGNAL_NOISE,
                    port->type,
                    port->shape,
                    .seed = port->index + 1,
                    .low = port->is_image ? 0 : -1,
                    .high = 1};
    if (unit > 0) {
        noise.low = 0;
        noise.high = SEEDED_UNITS;
    } else if (element->is_integer) {
        noise.low = fmax(element->min, -SEEDED_INTEGER);
        noise.high = fmin(element->max, SEEDED_INTEGER);
    }
    Array *array = signal_generate(arena, &noise, error);
    for (size_t i = 0; array && unit > 0 && i < array_scalars(array); i++)
        array_set(array, i, floor(array_get(array, i)) * unit);
    return array;
}

bool migration_start(Migration *migration, Pipeline *source, Error *error)
{
    MigrationStage stage = {.name = "source", .pipeline = source};
    Packings packings;
    if (!level_for_pipeline(source, &stage.level, error) ||
        !packings_choose(source, &migration->options, &packings, error))
        return false;
    bool has_output = false;
    for (size_t i = 0; i < source->ports.count; i++) {
        const Port *port = source->ports.items[i];
        has_output = has_output || port->kind == PORT_OUTPUT;
        if (port->kind != PORT_INPUT || port->data)
            continue;
        Array *array =
            seed_input(migration->arena, port, packed_unit(source, packings, port), error);
        if (!array)
            return false;
        vec_push(migration->arena, &migration->seeded, (NamedArray){port->name, array});
    }
    vec_push(migration->arena, &migration->stages, stage);
    return has_output ||
           fail(error, ERROR_INPUT, "the pipeline '%s' has no output, so no step can be verified",
                source->name);
}

static bool hold_to_profile(Migration *migration, MigrationStage *stage, Error *error)
{
    if (!migration->profile || !level_has(stage->level, FEATURE(ESSL)))
        return true;
    const Pipeline *held = profile_apply(migration->arena, migration->profile, stage->pipeline,
                                         &migration->notes, error);
    if (held && held != stage->pipeline) {
        stage->pipeline = pipeline_clone(migration->arena, held);
        vec_push(migration->arena, &stage->report.changes,
                 "fragment shaders: now mediump, for the profile");
    }
    return held != NULL;
}

static void list_rounded(Arena *arena, MigrationStage *stage)
{
    if (!stage->report.may_round)
        return;
    const bool *reached = rounding_reach(arena, stage->pipeline);
    for (size_t i = 0; i < stage->pipeline->ports.count; i++) {
        Port *port = stage->pipeline->ports.items[i];
        if (reached[port->index])
            map_put(arena, &stage->rounded, port->name, port);
    }
}

bool migration_add(Migration *migration, Step step, Error *error)
{
    const MigrationStage *last = &migration->stages.items[migration->stages.count - 1];
    MigrationStage stage = {step_info(step)->name, .level = step_level_after(step, last->level)};
    stage.pipeline = step_apply(migration->arena, step, last->pipeline, &migration->options,
                                &stage.report, error);
    if (!stage.pipeline || !level_accepts(stage.level, stage.pipeline, error) ||
        !hold_to_profile(migration, &stage, error))
        return false;
    list_rounded(migration->arena, &stage);
    vec_push(migration->arena, &migration->stages, stage);
    return true;
}

bool migration_extend(Migration *migration, StepList steps, Error *error)
{
    const MigrationStage *last = &migration->stages.items[migration->stages.count - 1];
    const StepList due = steps_due(steps, last->pipeline, last->level);
    for (size_t i = 0; i < due.count; i++) {
        if (!migration_add(migration, due.items[i], error))
            return false;
    }
    return true;
}

/* What the steps from `first` to `last` may add to an output's own tolerance. */
static double allowance(const Migration *migration, const Port *port, size_t first, size_t last)
{
    if (migration->tolerance > 0)
        return migration->tolerance;
    for (size_t i = first; i <= last; i++) {
        if (map_get(&migration->stages.items[i].rounded, port->name))
            return MIGRATION_ROUNDING_TOLERANCE;
    }
    return last == 0 || element_info(port->type)->is_integer ? 0 : MIGRATION_TOLERANCE;
}

static bool is_within(const Array *expected, const Array *actual, double tolerance)
{
    return tolerance_judge((Tolerance){.l2 = tolerance}, expected, actual).within;
}

static void judge_output(const Migration *migration, size_t index, const Port *port)
{
    MigrationStage *stage = &migration->stages.items[index];
    const Array *actual = arrays_find(&stage->outputs, port->name);
    if (!actual || stage->off_before || stage->off_golden)
        return;
    stage->tolerance = fmax(port->tolerance.l2, allowance(migration, port, index, index));
    if (index > 0 &&
        !is_within(arrays_find(&migration->stages.items[index - 1].outputs, port->name), actual,
                   stage->tolerance)) {
        stage->off_before = port;
        return;
    }
    stage->tolerance = fmax(port->tolerance.l2, allowance(migration, port, 0, index));
    if (port->data && migration->seeded.count == 0 &&
        !is_within(port->data, actual, stage->tolerance))
        stage->off_golden = port;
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
    return true;
}

static void settle_golden(Migration *migration, size_t index, Port *port, Strings *notes)
{
    const MigrationStage *stage = &migration->stages.items[index];
    const Array *actual = arrays_find(&stage->outputs, port->name);
    const double allowed = fmax(port->tolerance.l2, allowance(migration, port, 0, index));
    const char *note = NULL;
    if (actual && !port->data) {
        port->data = arrays_find(&migration->stages.items[0].outputs, port->name);
        note = arena_format(migration->arena, "the golden of '%s' is what the source gave at %s",
                            port->name, level_name(migration->stages.items[0].level));
    } else if (actual && !is_within(port->data, actual, port->tolerance.l2)) {
        note = arena_format(migration->arena, "the tolerance of '%s' was raised from %g to %g",
                            port->name, port->tolerance.l2, allowed);
    }
    if (!note)
        return;
    port->tolerance.l2 = allowed;
    vec_push(migration->arena, &stage->pipeline->notes, note);
    if (index == migration->stages.count - 1)
        vec_push(migration->arena, notes, note);
}

void migration_settle_goldens(Migration *migration, Strings *notes)
{
    for (size_t i = 0; migration->seeded.count == 0 && i < migration->stages.count; i++) {
        const Pipeline *pipeline = migration->stages.items[i].pipeline;
        for (size_t p = 0; p < pipeline->ports.count; p++)
            settle_golden(migration, i, pipeline->ports.items[p], notes);
    }
}
