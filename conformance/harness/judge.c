#include "conformance/harness/judge.h"

#include "conformance/cases/property.h"
#include "conformance/diagnose/precheck.h"
#include "conformance/fft/record.h"
#include "conformance/harness/explain.h"
#include "conformance/limits/limits.h"
#include "conformance/mediump.h"
#include "core/base/process.h"

/* One run, kept so that stages share it: a step's output is often the next one's input. */
typedef struct CachedRun {
    const Pipeline *pipeline;
    Level level;
    bool ok;
    Arrays outputs;
    Error error;
} CachedRun;

/* The work on one case. */
typedef struct Hearing {
    Judge *judge;
    Arena *arena;
    CaseData data;
    Hazards hazards;
    Strings unjudged; /* in the judge's arena */
    VEC(CachedRun *) runs;
    bool hung[LEVEL_COUNT]; /* a case waits out each level's timeout only once */
    Mismatches mismatches;  /* of the stage at hand */
    bool lacks_level;       /* the stage at hand needs `lacked`, which this machine cannot run */
    Level lacked;
    Case reverse; /* the second half of a round trip */
} Hearing;

static bool reject(Hearing *hearing, Result *result, const Error *error)
{
    result_reject(hearing->judge->arena, result, hearing->judge->options->profile, error);
    return false;
}

PRINTF_LIKE(4, 5)
static void find_wrong(Hearing *hearing, Result *result, Fault fault, const char *format, ...)
{
    va_list args;
    va_start(args, format);
    result_complain(hearing->judge->arena, result, STATUS_FAIL,
                    arena_vformat(hearing->arena, format, args));
    va_end(args);
    result_add_fault(hearing->judge->arena, result, fault);
}

/* Starts the level's runner if need be, and notes its driver for the report. */
static bool greet(Hearing *hearing, Level level, Error *error)
{
    Judge *judge = hearing->judge;
    const DriverInfo *driver = runners_driver(judge->runners, level, error);
    if (!driver) {
        hearing->lacks_level = true;
        hearing->lacked = level;
    }
    if (driver && !judge->drivers[level]) {
        DriverInfo *copy = arena_new(judge->arena, DriverInfo);
        *copy = (DriverInfo){arena_string(judge->arena, driver->vendor),
                             arena_string(judge->arena, driver->renderer),
                             arena_string(judge->arena, driver->version), driver->limits,
                             driver->extensions};
        judge->drivers[level] = copy;
    }
    return driver != NULL;
}

static bool can_imitate(Judge *judge, Level level, Error *error)
{
    if (!judge->imitates[level])
        judge->imitates[level] =
            runners_can_imitate(judge->runners, level, judge->options->profile, error);
    return judge->imitates[level];
}

static CachedRun *run_afresh(Hearing *hearing, const Pipeline *pipeline, Level level, Arrays inputs)
{
    CachedRun *run = arena_new(hearing->arena, CachedRun);
    *run = (CachedRun){.pipeline = pipeline, .level = level};
    if (hearing->hung[level]) {
        error_set(&run->error, ERROR_TIMEOUT, "not run, since this case has already made %s hang",
                  level_name(level));
        return run;
    }
    const RunRequest request = {.inputs = inputs};
    RunResult result = {0};
    run->ok = greet(hearing, level, &run->error) &&
              can_imitate(hearing->judge, level, &run->error) &&
              runners_run(hearing->judge->runners, level, pipeline, &request, hearing->arena,
                          &result, &run->error);
    run->outputs = result.outputs;
    hearing->hung[level] = !run->ok && run->error.kind == ERROR_TIMEOUT;
    return run;
}

/* Only a run that gave results is shared, so that a crash costs one result. */
static const CachedRun *run_shared(Hearing *hearing, const Pipeline *pipeline, Level level)
{
    for (size_t i = 0; i < hearing->runs.count; i++) {
        const CachedRun *run = hearing->runs.items[i];
        if (run->pipeline == pipeline && run->level == level)
            return run;
    }
    CachedRun *run = run_afresh(hearing, pipeline, level, hearing->data.inputs);
    if (run->ok)
        vec_push(hearing->arena, &hearing->runs, run);
    return run;
}

static bool prepare(Hearing *hearing, const CaseData *data, CheckStage stage, Trial *trial,
                    Error *error)
{
    /* An FFT is laid out for its level's limits, and the steps start from gl13's. */
    const Level first = stage < CHECK_FIRST_STEP ? (Level)stage : LEVEL_GL13;
    return (data->pipeline || greet(hearing, first, error)) &&
           trial_prepare(data, stage, hearing->judge->runners, trial, error);
}

static const Array *find_output(const CachedRun *run, const NamedArray *golden, Error *error)
{
    const Array *output = arrays_find(&run->outputs, golden->name);
    if (output && array_scalars(output) == array_scalars(golden->array))
        return output;
    error_set(error, ERROR_PROTOCOL, "the output '%s' came back %s", golden->name,
              output ? "in another size" : "not at all");
    return NULL;
}

static void find_mismatch(Hearing *hearing, Result *result, FaultKind kind, Mismatch mismatch,
                          Tolerance tolerance, const Verdict *verdict)
{
    Fault fault = {kind, mismatch.name, .measured = true, .difference = verdict->difference};
    fault_rank_errors(hearing->judge->arena, &fault, tolerance, mismatch.expected, mismatch.actual);
    const char *figures = verdict_text(hearing->arena, verdict);
    if (verdict->wrong > 0)
        figures = arena_format(hearing->arena, "%s\nAt worst, %s.", figures,
                               wrong_value_text(hearing->arena, verdict->worst));
    if (kind == FAULT_GOLDEN)
        find_wrong(hearing, result, fault, "'%s' differs from its golden: %s", fault.name, figures);
    else
        find_wrong(hearing, result, fault, "the step changed '%s': %s", fault.name, figures);
    vec_push(hearing->arena, &hearing->mismatches, mismatch);
}

/* Returns false if an output could not be judged. */
static bool hold_to_goldens(Hearing *hearing, const CachedRun *run, Result *result)
{
    const CaseData *data = &hearing->data;
    Arena *arena = hearing->judge->arena;
    for (size_t i = 0; i < data->expected.count; i++) {
        const NamedArray *golden = &data->expected.items[i];
        const Tolerance tolerance = data->tolerances.items[i];
        Error error;
        const Array *output = find_output(run, golden, &error);
        if (!output)
            return reject(hearing, result, &error);
        const Verdict verdict = tolerance_judge(tolerance, golden->array, output);
        result_add_verdict(arena, result, golden->name, tolerance, &verdict);
        if (!verdict.within)
            find_mismatch(hearing, result, FAULT_GOLDEN,
                          (Mismatch){golden->name, golden->array, output}, tolerance, &verdict);
    }
    return true;
}

static bool is_llvmpipe(const Judge *judge, Level level)
{
    return judge->drivers[level] && string_starts_with(judge->drivers[level]->renderer, "llvmpipe");
}

/* Other drivers may fuse or reorder arithmetic differently for each form of a shader. */
static bool owes_same_bits(const Hearing *hearing, const Trial *trial)
{
    return hearing->data.subject->same_bits && !profile_lacks_highp(hearing->data.profile) &&
           is_llvmpipe(hearing->judge, trial->level) &&
           is_llvmpipe(hearing->judge, trial->before_level);
}

/* Returns false if the two could not be compared. */
static bool hold_to_input(Hearing *hearing, const Trial *trial, const CachedRun *after,
                          const CachedRun *before, Result *result)
{
    Error error = before->error;
    if (!before->ok) {
        error_prefix(&error, "the step's input, at %s", level_name(before->level));
        return reject(hearing, result, &error);
    }
    if (!compare_results(&before->outputs, &after->outputs, &result->step_difference, &error))
        return reject(hearing, result, &error);
    result->compared = true;
    const Difference *difference = &result->step_difference;
    if (difference->differing == 0)
        return true;
    if (owes_same_bits(hearing, trial)) {
        find_wrong(hearing, result,
                   (Fault){FAULT_STEP, .measured = true, .difference = *difference},
                   "the step changed %zu of %zu values, by up to %.0f ULP; on llvmpipe the "
                   "bits must stay the same",
                   difference->differing, difference->count, difference->max_ulp);
        return true;
    }
    for (size_t i = 0; i < hearing->data.expected.count; i++) {
        const NamedArray *golden = &hearing->data.expected.items[i];
        const Array *old = find_output(before, golden, &error);
        const Array *new = find_output(after, golden, &error);
        if (!old || !new)
            return reject(hearing, result, &error);
        const Tolerance tolerance = hearing->data.tolerances.items[i];
        const Verdict verdict = tolerance_judge(tolerance, old, new);
        if (!verdict.within)
            find_mismatch(hearing, result, FAULT_STEP, (Mismatch){golden->name, old, new},
                          tolerance, &verdict);
    }
    return true;
}

/* Saturation and a loop that is cut short fail a step, whatever the tolerance. */
static void hold_to_limits(Hearing *hearing, const Trial *trial, Result *result)
{
    const Side input = {hearing->judge->runners, trial->before_level, trial->before,
                        hearing->data.inputs};
    const char *breach = NULL;
    Error error;
    if (!find_saturation(hearing->arena, &input, trial->report, &breach, &error) ||
        (!breach && !find_cut_loop(hearing->arena, &input, trial->report, &breach, &error)))
        reject(hearing, result, &error);
    else if (breach)
        find_wrong(hearing, result, (Fault){.kind = FAULT_STEP}, "the step %s", breach);
}

/* Sends the output back through the opposite transform, at the same stage. */
static bool judge_round_trip(Hearing *hearing, CheckStage stage, Array *spectrum, Verdict *verdict,
                             Error *error)
{
    CaseData data = {.subject = &hearing->reverse,
                     .derivations = derivations_new(hearing->arena),
                     .profile = hearing->data.profile};
    vec_push(hearing->arena, &data.inputs, (NamedArray){"in", spectrum});
    Trial trial;
    if (!prepare(hearing, &data, stage, &trial, error))
        return false;
    const CachedRun *run = run_afresh(hearing, trial.pipeline, trial.level, data.inputs);
    const NamedArray golden = {"out", hearing->data.inputs.items[0].array};
    *error = run->error;
    const Array *output = run->ok ? find_output(run, &golden, error) : NULL;
    if (!output)
        return false;
    const Case *subject = hearing->data.subject;
    const double l2 = 2 * hearing->data.tolerances.items[0].l2;
    *verdict = tolerance_judge(case_is_noise(subject) ? tolerance_of_noise(l2, golden.array)
                                                      : (Tolerance){.l2 = l2},
                               golden.array, output);
    return true;
}

static void hold_to_property(Hearing *hearing, const CachedRun *run, Result *result)
{
    static const char *const complaints[PROPERTY_COUNT] = {
        [PROPERTY_ROUND_TRIP] = "the inverse transform does not bring the input back",
        [PROPERTY_LINEARITY] = "the transform of a sum is not the sum of the transforms",
        [PROPERTY_SHIFT] = "a shifted input does not give the turned spectrum",
    };
    const Case *subject = result->subject;
    if (subject->property == PROPERTY_NONE)
        return;
    Array *output = arrays_find(&run->outputs, "out");
    Verdict verdict;
    Error error;
    const bool judged =
        subject->property == PROPERTY_ROUND_TRIP
            ? judge_round_trip(hearing, result->stage, output, &verdict, &error)
            : property_judge(hearing->arena, subject->property, subject->problem.length, output,
                             hearing->data.tolerances.items[0], &verdict, &error);
    if (!judged)
        reject(hearing, result, &error);
    else if (!verdict.within)
        find_wrong(hearing, result,
                   (Fault){FAULT_LAW, .measured = true, .difference = verdict.difference}, "%s: %s",
                   complaints[subject->property], verdict_text(hearing->arena, &verdict));
}

static void hold_to_demand(Hearing *hearing, const Trial *trial, Step step, Result *result)
{
    const StepList steps = steps_due(steps_for_step(step), trial->pipeline, LEVEL_GL13);
    const Pipeline *pipeline = trial->pipeline;
    StepReport report = {0};
    Error error;
    for (size_t i = 0; i < steps.count && pipeline; i++) {
        report = (StepReport){0};
        pipeline = step_apply(hearing->arena, steps.items[i], pipeline,
                              &result->subject->step_options, &report, &error);
    }
    const char *name = step_info(step)->name;
    if (!pipeline)
        reject(hearing, result, &error);
    else if (report.changes.count > 0)
        find_wrong(hearing, result, (Fault){FAULT_DEMAND, .name = name},
                   "the port is not finished: '%s' still has work. It would report:\n  %s", name,
                   report.changes.items[0]);
}

/* Where the values are wrong too, the diagnosis tells of the hazards. */
static void hold_to_hazards(Hearing *hearing, Result *result)
{
    const Hazards *hazards = &hearing->hazards;
    if (hazards->count > 0 && result->status == STATUS_PASS)
        result_complain(hearing->judge->arena, result, STATUS_FAIL,
                        arena_format(hearing->arena,
                                     "the values are right, but another driver's need not be:\n%s",
                                     hazards->items[0].message));
    for (size_t i = 0; i < hazards->count; i++)
        result_add_fault(
            hearing->judge->arena, result,
            (Fault){FAULT_HAZARD, .name = hazards->items[i].command->draw.program->name});
}

/* Goes on after wrong values, so that a known fault cannot hide a new one. */
static void try_trial(Hearing *hearing, const Trial *trial, Result *result)
{
    const CachedRun *run = run_shared(hearing, trial->pipeline, trial->level);
    if (!run->ok) {
        reject(hearing, result, &run->error);
        return;
    }
    if (hold_to_goldens(hearing, run, result) &&
        (trial->stage < CHECK_FIRST_STEP ||
         hold_to_input(hearing, trial, run, run_shared(hearing, trial->before, trial->before_level),
                       result)))
        hold_to_property(hearing, run, result);
}

/* Wrong values are run once more, to tell a fault from a flake. */
static void retry(Hearing *hearing, const Trial *trial, Result *result)
{
    const size_t mismatches = hearing->mismatches.count;
    hearing->runs.count = 0;
    Result second = {.subject = result->subject, .stage = result->stage};
    try_trial(hearing, trial, &second);
    hearing->mismatches.count = mismatches;
    if (second.status == STATUS_PASS) {
        result->status = STATUS_FLAKE;
        result_complain(hearing->judge->arena, result, STATUS_FLAKE, "A second run was right.");
    }
}

static void judge_stage(Hearing *hearing, Result *result)
{
    Trial trial;
    Error error;
    if (!prepare(hearing, &hearing->data, result->stage, &trial, &error)) {
        reject(hearing, result, &error);
        return;
    }
    for (size_t i = 0; i < trial.notes.count; i++)
        vec_push(hearing->judge->arena, &result->notes,
                 arena_string(hearing->judge->arena, trial.notes.items[i]));
    try_trial(hearing, &trial, result);
    if (result->status == STATUS_FAIL && result->measured)
        retry(hearing, &trial, result);
    if (result->status == STATUS_FAIL)
        explain_failure(hearing->judge, &trial, &hearing->mismatches, result);
    if (!result->measured || result->status == STATUS_UNSUPPORTED)
        return;
    if (trial.report && result->status == STATUS_PASS)
        hold_to_limits(hearing, &trial, result);
    hold_to_hazards(hearing, result);
    for (Step step = 0; step < STEP_COUNT; step++) {
        if (result->subject->demanded_steps[step])
            hold_to_demand(hearing, &trial, step, result);
    }
}

static Strings list_unjudged(Arena *arena, const CaseData *data)
{
    Strings names = {0};
    for (size_t i = 0; data->pipeline && i < data->pipeline->ports.count; i++) {
        const Port *port = data->pipeline->ports.items[i];
        if (port->kind == PORT_OUTPUT && !arrays_find(&data->expected, port->name))
            vec_push(arena, &names, arena_string(arena, port->name));
    }
    return names;
}

static size_t case_size(const CaseData *data)
{
    size_t size = case_points(data->subject);
    for (size_t i = 0; data->pipeline && i < data->expected.count; i++)
        size += array_scalars(data->expected.items[i].array);
    return size;
}

/* The reference for a size past gles31's limits would take minutes, and no other level needs it. A
 * level that is missing is told later, so that a fault in the case's files comes first. */
static bool can_be_planned(Hearing *hearing, const CheckJob *job, Error *error)
{
    const Case *subject = job->subject;
    if (!job->stages[check_stage_of_level(LEVEL_GLES31)] || subject->pipeline ||
        subject->problem_loading || fft_has_powers_of_two(&subject->problem))
        return true;
    SCRATCH_ARENA(scratch);
    return !greet(hearing, LEVEL_GLES31, &(Error){0}) ||
           fft_pipeline(&scratch, LEVEL_GLES31, &subject->problem,
                        &hearing->judge->drivers[LEVEL_GLES31]->limits, error);
}

static bool open_hearing(Hearing *hearing, const Case *subject, Error *error)
{
    hearing->reverse = *subject;
    hearing->reverse.problem.inverse = !subject->problem.inverse;
    if (!case_data_load(hearing->arena, subject, &hearing->data, error))
        return false;
    hearing->data.profile = hearing->judge->options->profile;
    hearing->unjudged = list_unjudged(hearing->judge->arena, &hearing->data);
    if (hearing->data.pipeline)
        hearing->hazards = precheck_pipeline(hearing->arena, hearing->data.pipeline);
    if (hearing->data.expected.count > 0)
        return true;
    error_set_at(error, ERROR_UNSUPPORTED, subject->location, "no output has a golden");
    error_hint(error, "give an output a golden, in the pipeline or in a case file");
    return false;
}

void judge_job(Judge *judge, const CheckJob *job, Result *results)
{
    size_t count = 0;
    for (CheckStage stage = 0; stage < CHECK_STAGE_COUNT; stage++) {
        if (job->stages[stage])
            results[count++] = (Result){.subject = job->subject,
                                        .stage = stage,
                                        .origin = plan_origin(job->subject, stage)};
    }
    if (job->subject->program) {
        judge_program(judge, results);
        return;
    }
    SCRATCH_ARENA(arena);
    Hearing hearing = {.judge = judge, .arena = &arena};
    Error error;
    double start = clock_seconds();
    const bool loaded =
        can_be_planned(&hearing, job, &error) && open_hearing(&hearing, job->subject, &error);
    for (size_t i = 0; i < count; i++) {
        Result *result = &results[judge->backwards ? count - 1 - i : i];
        result->unjudged = hearing.unjudged;
        result->size = loaded ? case_size(&hearing.data) : 0;
        hearing.mismatches.count = 0;
        hearing.lacks_level = false;
        if (loaded)
            judge_stage(&hearing, result);
        else
            reject(&hearing, result, &error);
        result->lacks_level = hearing.lacks_level && result->status == STATUS_UNSUPPORTED;
        result->lacked = hearing.lacked;
        result->seconds = clock_seconds() - start;
        start += result->seconds;
    }
}
