/* Runs the sides, decides whether they differ, and chooses how to trace the difference. */
#include "conformance/diagnose/frame.h"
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

/* The tolerance of an output, as far as it also fits the textures before it. These may hold larger
 * numbers than an FFT's output does, and hold a picture's levels as fractions. */
static Tolerance inner_tolerance(Tolerance tolerance, const Array *output, double error)
{
    Tolerance inner = {.l2 = tolerance.l2};
    if ((tolerance.l2 == 0 || tolerance.relative > 0) && !element_info(output->type)->is_integer)
        inner = (Tolerance){tolerance.absolute, tolerance.relative, .l2 = tolerance.l2};
    /* Two drivers round differently from the first pass on. That must not hide a gross fault. */
    if (error > 1e-4 && inner.absolute == 0 && inner.relative == 0)
        inner.l2 = fmax(inner.l2, 2e-6);
    return inner;
}

/* The output that is furthest off says what counts as wrong before it. */
static bool outputs_differ(Inquiry *inquiry, const Arrays *expected, const Arrays *outputs)
{
    double worst = -1;
    for (size_t i = 0; i < outputs->count; i++) {
        const NamedArray *output = &outputs->items[i];
        const Array *due = arrays_find(expected, output->name);
        if (!due || array_scalars(due) != array_scalars(output->array))
            continue;
        const Tolerance tolerance = tolerances_find(inquiry->tolerances, output->name);
        const Verdict verdict = tolerance_judge(tolerance, due, output->array);
        if (!verdict.within && verdict.difference.relative_l2 > worst) {
            worst = verdict.difference.relative_l2;
            inquiry->inner = inner_tolerance(tolerance, output->array, worst);
        }
    }
    return worst >= 0;
}

/* False if no frame is wrong. */
static bool find_wrong_frame(const Inquiry *inquiry, const Arrays *expected, const Arrays *outputs,
                             WrongFrame *frame)
{
    for (size_t i = 0; i < outputs->count; i++) {
        const NamedArray *output = &outputs->items[i];
        *frame = (WrongFrame){output->name, arrays_find(expected, output->name), output->array,
                              tolerances_find(inquiry->tolerances, output->name)};
        if (frame->expected && shape_equal(frame->expected->shape, frame->actual->shape) &&
            frame->actual->type == ELEMENT_UINT8 &&
            !tolerance_judge(frame->tolerance, frame->expected, frame->actual).within &&
            pipeline_find_frame(inquiry->actual->pipeline, frame->name)) {
            frame->name = arena_string(inquiry->arena, frame->name);
            return true;
        }
    }
    return false;
}

static Inquiry inquiry_of(Arena *arena, Arena *scratch, const Side *actual,
                          const Tolerances *tolerances, Diagnosis *diagnosis)
{
    return (Inquiry){.arena = arena,
                     .scratch = scratch,
                     .actual = actual,
                     .tolerances = tolerances,
                     .diagnosis = diagnosis};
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
    diagnosis->differs = outputs_differ(inquiry, expected, &actual.outputs);
    if (!diagnosis->differs)
        return true;
    WrongFrame frame;
    if (find_wrong_frame(inquiry, expected, &actual.outputs, &frame))
        return diagnose_frame(inquiry->arena, &frame, other, inquiry->actual, diagnosis, error);
    inquiry->timeline = timeline_of(inquiry->scratch, pipeline);
    const bool both_draw =
        other && !pipeline_is_outline(other->pipeline) && !pipeline_is_outline(pipeline);
    if (!trace_checkpoints(inquiry, expected, &actual.all, error) ||
        (both_draw && !trace_passes(inquiry, other, error)))
        return false;
    cause_consult_shaders(inquiry->arena, &diagnosis->cause, diagnosis->command, pipeline,
                          other ? other->pipeline : NULL);
    return true;
}

bool diagnose_against(Arena *arena, const Arrays *expected, const Side *actual,
                      const Tolerances *tolerances, Diagnosis *diagnosis, Error *error)
{
    SCRATCH_ARENA(scratch);
    Inquiry inquiry = inquiry_of(arena, &scratch, actual, tolerances, diagnosis);
    return inquire(&inquiry, expected, NULL, error);
}

bool diagnose_sides(Arena *arena, const Side *expected, const Side *actual,
                    const Tolerances *tolerances, Diagnosis *diagnosis, Error *error)
{
    SCRATCH_ARENA(scratch);
    Inquiry inquiry = inquiry_of(arena, &scratch, actual, tolerances, diagnosis);
    Observed due;
    return observe(&scratch, expected, &due, error) && inquire(&inquiry, &due.all, expected, error);
}

Tolerances trial_tolerances(Arena *arena, const Trial *trial)
{
    const CaseData *data = &trial->data;
    Tolerances tolerances = {0};
    for (size_t i = 0; i < data->expected.count; i++)
        tolerances_put(arena, &tolerances, data->expected.items[i].name, data->tolerances.items[i]);
    return tolerances;
}

bool diagnose_against_cpu(Arena *arena, const Trial *trial, Runners *runners, Diagnosis *diagnosis,
                          Error *error)
{
    SCRATCH_ARENA(scratch);
    Arrays expected = {0};
    Side side = {runners, trial->level, trial->pipeline, trial->data.inputs};
    bool ok = trial_reference_checkpoints(&scratch, trial, &expected, error);
    append_arrays(&scratch, &expected, &trial->data.expected);
    const Tolerances tolerances = trial_tolerances(&scratch, trial);
    return ok && diagnose_against(arena, &expected, &side, &tolerances, diagnosis, error);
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
        return diagnose_sides(arena, &before, &after, &(Tolerances){0}, diagnosis, error);

    Trial earlier = *trial;
    earlier.pipeline = trial->before;
    earlier.level = trial->before_level;
    bool ok = diagnose_against_cpu(arena, &earlier, runners, diagnosis, error);
    diagnosis->is_inherited = true;
    return ok;
}
