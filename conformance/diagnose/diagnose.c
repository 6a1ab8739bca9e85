/* Runs the sides, decides whether they differ, and chooses how to trace the difference. */
#include "conformance/diagnose/inquiry.h"

#include <math.h>

typedef struct Observed {
    Arrays outputs;
    Arrays all; /* and the checkpoints */
} Observed;

static void append_arrays(Arena *arena, Arrays *to, const Arrays *from)
{
    for (size_t i = 0; i < from->count; i++)
        vec_push(arena, to, from->items[i]);
}

static bool observe(Arena *arena, const Side *side, Observed *observed, Error *error)
{
    RunResult result = {0};
    RunRequest request = {.inputs = side->inputs, .checkpoints = true};
    if (!runners_run(side->runners, side->level, side->pipeline, &request, arena, &result, error))
        return false;
    *observed = (Observed){.outputs = result.outputs};
    append_arrays(arena, &observed->all, &result.checkpoints);
    append_arrays(arena, &observed->all, &result.outputs);
    return true;
}

/* The worst relative L2 error among the outputs that are past the tolerance, or -1. */
static double output_error(const Inquiry *inquiry, const Arrays *expected, const Arrays *outputs)
{
    double worst = -1;
    for (size_t i = 0; i < outputs->count; i++) {
        const Array *due = arrays_find(expected, outputs->items[i].name);
        if (!due || array_scalars(due) != array_scalars(outputs->items[i].array))
            continue;
        Difference difference = compare_arrays(due, outputs->items[i].array);
        if (inquiry_is_wrong(inquiry, difference))
            worst = fmax(worst, difference.relative_l2);
    }
    return worst;
}

/* `other` is NULL where the expected arrays come from no run. */
static bool inquire(Inquiry *inquiry, const Arrays *expected, const Side *other, Error *error)
{
    const Pipeline *pipeline = inquiry->actual->pipeline;
    Diagnosis *diagnosis = inquiry->diagnosis;
    *diagnosis = (Diagnosis){.hazards = precheck_pipeline(inquiry->arena, pipeline),
                             .pass_count = pipeline_cost(pipeline).passes};
    Observed actual;
    if (!observe(inquiry->scratch, inquiry->actual, &actual, error))
        return false;
    double worst = output_error(inquiry, expected, &actual.outputs);
    diagnosis->differs = worst >= 0;
    if (!diagnosis->differs)
        return true;

    /* Two drivers round differently from the first pass on. That must not hide a gross fault. */
    if (worst > 1e-4)
        inquiry->threshold = fmax(inquiry->threshold, 2e-6);
    inquiry->timeline = timeline_of(inquiry->scratch, pipeline);
    return trace_checkpoints(inquiry, expected, &actual.all, error) &&
           (!other || trace_passes(inquiry, other, error));
}

bool diagnose_against(Arena *arena, const Arrays *expected, const Side *actual, double tolerance,
                      Diagnosis *diagnosis, Error *error)
{
    SCRATCH_ARENA(scratch);
    Inquiry inquiry = {.arena = arena,
                       .scratch = &scratch,
                       .actual = actual,
                       .threshold = tolerance,
                       .diagnosis = diagnosis};
    return inquire(&inquiry, expected, NULL, error);
}

bool diagnose_sides(Arena *arena, const Side *expected, const Side *actual, double tolerance,
                    Diagnosis *diagnosis, Error *error)
{
    SCRATCH_ARENA(scratch);
    Inquiry inquiry = {.arena = arena,
                       .scratch = &scratch,
                       .actual = actual,
                       .threshold = tolerance,
                       .diagnosis = diagnosis};
    Observed due;
    return observe(&scratch, expected, &due, error) && inquire(&inquiry, &due.all, expected, error);
}

double trial_relative_tolerance(const Trial *trial)
{
    const Tolerance *first =
        trial->data.tolerances.count > 0 ? &trial->data.tolerances.items[0] : NULL;
    return first && first->kind == TOLERANCE_RELATIVE_L2 ? first->bound : 0;
}

bool diagnose_against_cpu(Arena *arena, const Trial *trial, Runners *runners, Diagnosis *diagnosis,
                          Error *error)
{
    SCRATCH_ARENA(scratch);
    Arrays expected = {0};
    Side side = {runners, trial->level, trial->pipeline, trial->data.inputs};
    bool ok = trial_reference_checkpoints(&scratch, trial, &expected, error);
    append_arrays(&scratch, &expected, &trial->data.expected);
    ok = ok && diagnose_against(arena, &expected, &side, trial_relative_tolerance(trial), diagnosis,
                                error);
    return ok;
}

static bool meets_goldens(const CaseData *data, const Side *side, bool *meets, Error *error)
{
    SCRATCH_ARENA(scratch);
    RunResult result = {0};
    *meets = true;
    bool ok = runners_run(side->runners, side->level, side->pipeline,
                          &(RunRequest){.inputs = side->inputs}, &scratch, &result, error);
    for (size_t i = 0; ok && *meets && i < data->expected.count; i++) {
        const Array *due = data->expected.items[i].array;
        const Array *got = arrays_find(&result.outputs, data->expected.items[i].name);
        *meets = got && array_scalars(got) == array_scalars(due) &&
                 tolerance_judge(data->tolerances.items[i], due, got).within;
    }
    return ok;
}

bool diagnose_trial(Arena *arena, const Trial *trial, Runners *runners, Diagnosis *diagnosis,
                    Error *error)
{
    if (!trial->before)
        return diagnose_against_cpu(arena, trial, runners, diagnosis, error);
    Side before = {runners, trial->before_level, trial->before, trial->data.inputs};
    Side after = {runners, trial->level, trial->pipeline, trial->data.inputs};
    bool input_is_right = false;
    if (!meets_goldens(&trial->data, &before, &input_is_right, error))
        return false;
    if (input_is_right)
        return diagnose_sides(arena, &before, &after, 0, diagnosis, error);

    Trial earlier = *trial;
    earlier.pipeline = trial->before;
    earlier.level = trial->before_level;
    bool ok = diagnose_against_cpu(arena, &earlier, runners, diagnosis, error);
    diagnosis->is_inherited = true;
    return ok;
}
