/* Times a pipeline before any step and after each of them, verified as glstep migrate does it. */
#include "conformance/bench/measure.h"

static bool measure_last_stage(Bench *bench, Migration *migration, Timing *timing, Error *error)
{
    size_t index = migration->stages.count - 1;
    const MigrationStage *stage = &migration->stages.items[index];
    if (!migration_verify(migration, bench->runners, index, error))
        return false;
    timing->cost = pipeline_cost(stage->pipeline);
    timing->error = stage->difference.relative_l2;
    timing->wrong = stage->breach.kind != BREACH_NONE;
    if (timing->wrong) {
        timing->reason = stage->breach.text;
        return true;
    }

    Arena arena = {0};
    Measurement measurement;
    bool measured =
        measure_pipeline(bench, stage->level, stage->pipeline,
                         (RunRequest){.inputs = migration->seeded}, &arena, &measurement, error);
    if (measured)
        timing->ms = measurement.ms;
    arena_free(&arena);
    return measured;
}

/* Takes the step, unless it is NULL, and times the last stage. */
static bool add_timing(Bench *bench, Migration *migration, const Step *step, Timing timing,
                       Timings *timings)
{
    Error error = {0};
    if ((step && !migration_add(migration, *step, &error)) ||
        !measure_last_stage(bench, migration, &timing, &error))
        timing_fail(bench->arena, &timing, &error);
    vec_push(bench->arena, timings, timing);
    return !timing.reason;
}

void bench_steps(Bench *bench, Migration *migration, StepList wanted, Timings *timings)
{
    const MigrationStage source = migration->stages.items[0];
    const StepList steps = steps_due(wanted, source.pipeline, source.level);
    bool going = add_timing(bench, migration, NULL, timing_new(source.name, source.level), timings);
    for (size_t i = 0; going && i < steps.count; i++) {
        const Step step = steps.items[i];
        if (!step_was_applied(step, source.pipeline))
            going = add_timing(
                bench, migration, &step,
                timing_new(step_info(step)->name,
                           step_level_after(
                               step, migration->stages.items[migration->stages.count - 1].level)),
                timings);
    }
}
