/* Verifies a migration at other values of the parameters than their defaults. */
#include "conformance/migration.h"

#include "core/pipeline/parameters/trials.h"

#include <float.h>
#include <math.h>

/* The same stages, ready to be verified. */
static Migration *migration_at(Arena *arena, const Migration *migration, const ValueTrial *trial,
                               Error *error)
{
    Migration *other = arena_copy(arena, migration, sizeof *migration);
    other->arena = arena;
    other->excused = (Strings){0};
    vec_unshare(arena, &other->stages);
    other->seeded = (Arrays){0};
    for (size_t i = 0; i < other->stages.count; i++) {
        MigrationStage *stage = &other->stages.items[i];
        Pipeline *pipeline = trial->vector
                                 ? pipeline_at_vector(arena, stage->pipeline, trial->vector, error)
                                 : pipeline_at(arena, stage->pipeline, &trial->values, error);
        if (!pipeline)
            return NULL;
        pipeline_fix(pipeline);
        *stage = (MigrationStage){stage->name, pipeline, stage->level, .report = stage->report};
        migration_prepare_stage(arena, stage);
    }
    /* A test vector may bring the data that an input lacks. */
    for (size_t i = 0; i < migration->seeded.count; i++) {
        const NamedArray *noise = &migration->seeded.items[i];
        const Port *port = pipeline_find_port(other->stages.items[0].pipeline, noise->name);
        if (port->data)
            continue;
        Array *array = array_refit(arena, noise->array, port->shape, error);
        if (!array)
            return NULL;
        vec_push(arena, &other->seeded, (NamedArray){noise->name, array});
    }
    const MigrationStage *last = &other->stages.items[other->stages.count - 1];
    const bool has_profile = other->profile && level_has(last->level, FEATURE(ESSL));
    return !has_profile ||
                   profile_apply(arena, other->profile, last->pipeline, &(Strings){0}, error)
               ? other
               : NULL;
}

/* The number of stages, if there is none. */
static size_t first_breach(const Migration *migration)
{
    size_t i = 0;
    while (i < migration->stages.count && migration->stages.items[i].breach.kind == BREACH_NONE)
        i++;
    return i;
}

/* Only the stage before fixed16 shows whether that loses a channel. */
static bool needs_every_stage(const Migration *migration)
{
    bool needs = migration->stages.count < 3;
    for (size_t i = 0; i < migration->stages.count; i++)
        needs = needs || migration->stages.items[i].report.rounding.units > 0;
    return needs;
}

static Migration *verify_at(Arena *arena, const Migration *migration, Runners *runners,
                            const ValueTrial *trial, bool every_stage, Error *error)
{
    Migration *other = migration_at(arena, migration, trial, error);
    if (!other || !every_stage)
        return other && migration_verify_ends(other, runners, error) ? other : NULL;
    for (size_t i = 0; i < other->stages.count && first_breach(other) == other->stages.count; i++) {
        if (!migration_verify(other, runners, i, error))
            return NULL;
    }
    return other;
}

static void take_findings(Migration *migration, const Migration *other, bool every_stage)
{
    const size_t count = migration->stages.count;
    migration->other_values++;
    migration->worst = migration_worst(other);
    for (size_t i = 0; i < other->excused.count; i++)
        strings_add_once(migration->arena, &migration->excused, other->excused.items[i]);
    for (size_t i = every_stage ? 0 : count - 1; i < count; i++)
        migration_note_vector(migration, other, i);
}

/* What goes well is forgotten at once. The rest is done again, to be kept and to find the stage. */
static bool try_values(Migration *migration, Runners *runners, const ValueTrial *trial,
                       bool every_stage, ValuesVerdict *verdict, Error *error)
{
    SCRATCH_ARENA(scratch);
    const Migration *other = verify_at(&scratch, migration, runners, trial, every_stage, error);
    if (other && first_breach(other) == other->stages.count) {
        take_findings(migration, other, every_stage);
        return true;
    }
    Migration *kept =
        other ? verify_at(migration->arena, migration, runners, trial, true, error) : NULL;
    if (kept && first_breach(kept) == kept->stages.count)
        kept = verify_at(migration->arena, migration, runners, trial, every_stage, error);
    if (kept && first_breach(kept) == kept->stages.count)
        return fail(error, ERROR_DRIVER,
                    "the same run gives different results from one time to the next");
    verdict->failed = kept;
    verdict->stage = kept ? first_breach(kept) : 0;
    return kept != NULL;
}

static const char *reach_line(Arena *arena, const PipelineParameter *parameter,
                              const ValueTrials *trials)
{
    double low = INFINITY, high = -INFINITY;
    bool moves = false;
    for (size_t i = 0; i <= trials->count; i++) {
        const PipelineParameter *tried =
            i < trials->count ? &trials->items[i].values.items[parameter->index] : parameter;
        moves = moves || parameter_differs(parameter, tried);
        for (size_t n = 0; n < tried->size; n++) {
            low = fmin(low, tried->value[n]);
            high = fmax(high, tried->value[n]);
        }
    }
    if (!moves)
        return arena_format(arena, "%s: only at its default, since %s", parameter->name,
                            parameter->low == parameter->high
                                ? "its range holds no more"
                                : "the conditions let it change only with others, if at all");
    const bool has_range = parameter->low > -FLT_MAX && parameter->high < FLT_MAX;
    return arena_format(arena, "%s: from %.7g to %.7g%s", parameter->name, low, high,
                        !has_range ? "; it states no range"
                        : low > parameter->low || high < parameter->high
                            ? ", as far as the conditions allow"
                            : "");
}

static void describe(Arena *arena, const Pipeline *pipeline, const ValueTrials *trials,
                     Strings *lines)
{
    size_t counts[TRIAL_SEEDED + 1] = {0};
    for (size_t i = 0; i < trials->count; i++)
        counts[trials->items[i].kind]++;
    const size_t vectors = counts[TRIAL_OF_VECTOR], left_out = pipeline->vectors.count - vectors;
    vec_push(arena, lines,
             arena_format(arena, "%s%zu at the ends of the ranges, and %zu seeded between them",
                          vectors > 0
                              ? arena_format(arena, "%zu test vector%s, ", vectors, plural(vectors))
                              : "",
                          counts[TRIAL_AT_END], counts[TRIAL_SEEDED]));
    for (size_t i = 0; i < pipeline->parameters.count; i++)
        vec_push(arena, lines, reach_line(arena, &pipeline->parameters.items[i], trials));
    if (left_out > 0)
        vec_push(arena, lines,
                 arena_format(arena, "not tried, since the conditions forbid it: %zu test vector%s",
                              left_out, plural(left_out)));
}

bool migration_verify_values(Migration *migration, Runners *runners, bool every_stage,
                             ValuesVerdict *verdict, Error *error)
{
    Arena *arena = migration->arena;
    const Pipeline *last = migration->stages.items[migration->stages.count - 1].pipeline;
    *verdict = (ValuesVerdict){0};
    if (last->parameters.count == 0 && last->vectors.count == 0)
        return true;
    const ValueTrials trials = trials_in_full(arena, last);
    for (size_t i = 0; i < trials.count && !verdict->failed; i++) {
        const ValueTrial *trial = &trials.items[i];
        verdict->where = values_text(arena, &last->parameters, &trial->values);
        if (trial->vector)
            verdict->where = arena_format(arena, "the test vector '%s'", trial->vector->name);
        if (!try_values(migration, runners, trial, every_stage || needs_every_stage(migration),
                        verdict, error)) {
            error_hint(error, "This was at %.500s.", verdict->where);
            return false;
        }
    }
    describe(arena, last, &trials, &verdict->lines);
    return true;
}
