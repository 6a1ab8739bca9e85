/* Takes a pipeline through steps. verification.c proves each of them. */
#include "conformance/migration.h"

#include "conformance/cases/signal.h"
#include "conformance/mediump.h"
#include "migrate/lint/gate.h"
#include "migrate/shared/rewrite.h"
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
    stage.reads = list_commands(stage.pipeline, COMMAND_READ);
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

void migration_prepare_stage(Arena *arena, MigrationStage *stage)
{
    stage->reads = list_commands(stage->pipeline, COMMAND_READ);
    const Tolerance *bounds = rounding_bounds(arena, stage->pipeline, stage->report.rounding);
    for (size_t i = 0; i < stage->pipeline->ports.count; i++) {
        const Port *port = stage->pipeline->ports.items[i];
        if (!tolerance_is_zero(bounds[port->index]))
            tolerances_put(arena, &stage->rounded, port->name, bounds[port->index]);
    }
}

bool migration_add(Migration *migration, Step step, Error *error)
{
    const MigrationStage *last = &migration->stages.items[migration->stages.count - 1];
    MigrationStage stage = {step_info(step)->name, .level = step_level_after(step, last->level)};
    stage.pipeline = step_apply(migration->arena, step, last->pipeline, &migration->options,
                                &stage.report, error);
    if (!stage.pipeline || !level_accepts(stage.level, stage.pipeline, error) ||
        !lint_accepts_pipeline(stage.level, stage.pipeline, error) ||
        !hold_to_profile(migration, &stage, error))
        return false;
    migration_prepare_stage(migration->arena, &stage);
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
