#include "core/pipeline/parameters/trials.h"

#include "core/base/minmax.h"
#include "core/base/random.h"

#include <float.h>
#include <math.h>

/* Past so many parameters, several go to their ends at once. */
enum { MOST_APART = 8, SEEDED_TRIALS = 3, MOST_HALVINGS = 32 };

typedef struct TrialMaker {
    Arena *arena;
    const Pipeline *pipeline;
    Conditions conditions;
    ValueTrials trials;
} TrialMaker;

static bool allows(const TrialMaker *maker, const PipelineParameters *values)
{
    SCRATCH_ARENA(scratch);
    Revaluation at = {&scratch, values, {0}};
    for (size_t i = 0; i < maker->conditions.count; i++) {
        Condition condition = maker->conditions.items[i];
        condition.formula = formula_at(&at, condition.formula);
        if (!condition_holds(&condition))
            return false;
    }
    return true;
}

static double as_held(const PipelineParameter *parameter, double number)
{
    return parameter->is_int ? floor(number) : (float)number;
}

/* Finds by halving how far the number can go. */
static void move_number(const TrialMaker *maker, const PipelineParameters *values,
                        const PipelineParameter *parameter, double *number, double wanted)
{
    double good = *number, bad = wanted;
    *number = wanted;
    if (good == wanted || allows(maker, values))
        return;
    for (int i = 0; i < MOST_HALVINGS; i++) {
        *number = as_held(parameter, good / 2 + bad / 2);
        if (*number == good || *number == bad)
            break;
        *(allows(maker, values) ? &good : &bad) = *number;
    }
    *number = good;
}

static PipelineParameters move(const TrialMaker *maker, const PipelineParameters *wanted)
{
    if (allows(maker, wanted))
        return *wanted;
    PipelineParameters values = maker->pipeline->parameters;
    vec_unshare(maker->arena, &values);
    for (size_t i = 0; i < values.count; i++) {
        PipelineParameter *parameter = &values.items[i];
        double *numbers =
            arena_copy(maker->arena, parameter->value, parameter->size * sizeof *numbers);
        parameter->value = wanted->items[i].value;
        if (allows(maker, &values))
            continue;
        parameter->value = numbers;
        for (size_t n = 0; n < parameter->size; n++)
            move_number(maker, &values, parameter, &numbers[n], wanted->items[i].value[n]);
    }
    return values;
}

static TrialMaker start(Arena *arena, const Pipeline *pipeline)
{
    return (TrialMaker){arena, pipeline, pipeline_all_conditions(arena, pipeline), {0}};
}

PipelineParameters values_towards(Arena *arena, const Pipeline *pipeline,
                                  const PipelineParameters *wanted)
{
    const TrialMaker maker = start(arena, pipeline);
    return move(&maker, wanted);
}

/* The number that lies so far along its range: 0 is the low end, and 1 the high one. */
static double along_range(const PipelineParameter *parameter, size_t index, double part)
{
    const double present = parameter->value[index], reach = fabs(present) + 1;
    const double low = parameter->low > -FLT_MAX ? parameter->low : fmax(present - reach, -FLT_MAX);
    const double high =
        parameter->high < FLT_MAX ? parameter->high : fmin(present + reach, FLT_MAX);
    const double number = as_held(parameter, low * (1 - part) + (high + parameter->is_int) * part);
    return fmin(fmax(number, parameter->low), parameter->high);
}

/* Which parameters move, and where to. */
typedef struct TrialAim {
    size_t first;
    size_t step;
    double part;    /* of the range */
    Random *random; /* unless NULL, it gives the parts */
} TrialAim;

static void add_trial(TrialMaker *maker, TrialAim aim)
{
    const PipelineParameters *present = &maker->pipeline->parameters;
    PipelineParameters wanted = *present;
    vec_unshare(maker->arena, &wanted);
    for (size_t i = aim.first; i < wanted.count; i += aim.step) {
        double *numbers = arena_alloc(maker->arena, wanted.items[i].size, sizeof *numbers);
        for (size_t n = 0; n < wanted.items[i].size; n++)
            numbers[n] = along_range(&present->items[i], n,
                                     aim.random ? random_between(aim.random, 0, 1) : aim.part);
        wanted.items[i].value = numbers;
    }
    const ValueTrial trial = {aim.random ? TRIAL_SEEDED : TRIAL_AT_END, move(maker, &wanted), NULL};
    bool is_new = !parameter_values_equal(present, &trial.values);
    for (size_t i = 0; is_new && i < maker->trials.count; i++)
        is_new = !parameter_values_equal(&maker->trials.items[i].values, &trial.values);
    if (is_new)
        vec_push(maker->arena, &maker->trials, trial);
}

static void add_vectors(TrialMaker *maker, size_t first)
{
    for (size_t i = first; i < maker->pipeline->vectors.count; i++) {
        const TestVector *vector = &maker->pipeline->vectors.items[i];
        if (allows(maker, &vector->values))
            vec_push(maker->arena, &maker->trials,
                     (ValueTrial){TRIAL_OF_VECTOR, vector->values, vector});
    }
}

static void add_ends(TrialMaker *maker, size_t groups)
{
    for (size_t first = 0; first < groups; first++) {
        add_trial(maker, (TrialAim){first, groups, 0, NULL});
        add_trial(maker, (TrialAim){first, groups, 1, NULL});
    }
}

static void add_seeded(TrialMaker *maker, size_t count)
{
    Random random = {1};
    for (size_t i = 0; i < count; i++)
        add_trial(maker, (TrialAim){0, 1, 0, &random});
}

ValueTrials trials_together(Arena *arena, const Pipeline *pipeline)
{
    TrialMaker maker = start(arena, pipeline);
    add_seeded(&maker, 1);
    add_ends(&maker, 1);
    /* Conditions can tie parameters so that only a test vector moves them. */
    if (maker.conditions.count > 0 && pipeline->vectors.count > 0)
        add_vectors(&maker, pipeline->vectors.count - 1);
    return maker.trials;
}

ValueTrials trials_in_full(Arena *arena, const Pipeline *pipeline)
{
    TrialMaker maker = start(arena, pipeline);
    add_vectors(&maker, 0);
    add_ends(&maker, smaller(pipeline->parameters.count, (size_t)MOST_APART));
    add_ends(&maker, 1);
    add_seeded(&maker, SEEDED_TRIALS);
    return maker.trials;
}

const char *values_text(Arena *arena, const PipelineParameters *present,
                        const PipelineParameters *values)
{
    Text text = {.arena = arena};
    for (size_t i = 0; i < values->count; i++) {
        if (parameter_differs(&present->items[i], &values->items[i]))
            text_format(&text, "%s%s = %s", text.size > 0 ? ", " : "", values->items[i].name,
                        parameter_value_text(arena, &values->items[i]));
    }
    return text.size > 0 ? text_string(&text) : "the defaults";
}
