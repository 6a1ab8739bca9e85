/* Finds the pipeline that stands for a case at a stage. */
#include "conformance/cases/trial.h"

#include "conformance/fft/record.h"
#include "core/base/file.h"

#include <string.h>

/* A pipeline and the level that runs it. */
typedef struct LevelledPipeline {
    const Pipeline *pipeline;
    Level level;
} LevelledPipeline;

typedef struct Derivation {
    const Pipeline *input;
    Step step;
    const Pipeline *output; /* NULL if the step failed */
    StepReport report;
    Error error;
} Derivation;

struct Derivations {
    Arena *arena;
    const Pipeline *versions[LEVEL_COUNT]; /* of an FFT */
    VEC(Derivation *) steps;
};

Derivations *derivations_new(Arena *arena)
{
    Derivations *derivations = arena_new(arena, Derivations);
    derivations->arena = arena;
    return derivations;
}

const char *check_stage_name(CheckStage stage)
{
    if (stage < CHECK_FIRST_STEP)
        return level_name((Level)stage);
    if (stage == CHECK_PROGRAM)
        return "program";
    return stage < CHECK_SEQUENCE ? step_info((Step)(stage - CHECK_FIRST_STEP))->name : "sequence";
}

Level check_stage_level(CheckStage stage)
{
    if (stage < CHECK_FIRST_STEP)
        return (Level)stage;
    return stage < CHECK_SEQUENCE ? step_level((Step)(stage - CHECK_FIRST_STEP)) : LEVEL_GLSC2;
}

bool check_stage_parse(const char *name, CheckStage *stage, Error *error)
{
    Arena arena = {0};
    Text names = {.arena = &arena};
    bool found = false;
    for (CheckStage each = 0; each < CHECK_STAGE_COUNT && !found; each++) {
        text_format(&names, " %s", check_stage_name(each));
        found = string_equal(name, check_stage_name(each));
        if (found)
            *stage = each;
    }
    if (!found) {
        error_set(error, ERROR_USAGE, "there is no level or step '%s'", name);
        error_hint(error, "choose from:%s", text_string(&names));
    }
    arena_free(&arena);
    return found;
}

/* The pipeline that steps start from, or for an FFT the version of `level`. */
static bool find_source(const CaseData *data, Level level, Runners *runners,
                        LevelledPipeline *source, Error *error)
{
    if (data->pipeline) {
        source->pipeline = data->pipeline;
        return level_for_pipeline(data->pipeline, &source->level, error);
    }
    const Pipeline **version = &data->derivations->versions[level];
    if (!*version) {
        const DriverInfo *driver = runners_driver(runners, level, error);
        if (!driver)
            return false;
        Limits limits = profile_narrow(data->profile, driver->limits);
        /* A desktop version has its targets and units, but its textures must fit once it has been
         * ported. */
        if (!level_has(level, FEATURE(ESSL))) {
            const int texture_size = limits.texture_size;
            limits = driver->limits;
            limits.texture_size = texture_size;
        }
        *version =
            fft_pipeline(data->derivations->arena, level, &data->subject->problem, &limits, error);
    }
    *source = (LevelledPipeline){*version, level};
    return *version != NULL;
}

static const Derivation *derive(const CaseData *data, const Pipeline *input, Step step)
{
    Derivations *known = data->derivations;
    for (size_t i = 0; i < known->steps.count; i++) {
        if (known->steps.items[i]->input == input && known->steps.items[i]->step == step)
            return known->steps.items[i];
    }
    Derivation *derivation = arena_new(known->arena, Derivation);
    *derivation = (Derivation){.input = input, .step = step};
    StepOptions options = data->subject->step_options;
    options.profile = data->profile;
    options.no_highp |= profile_lacks_highp(data->profile);
    derivation->output =
        step_apply(known->arena, step, input, &options, &derivation->report, &derivation->error);
    vec_push(known->arena, &known->steps, derivation);
    return derivation;
}

static bool take_step(const CaseData *data, Step step, LevelledPipeline *placed, Error *error)
{
    const Derivation *derivation = derive(data, placed->pipeline, step);
    if (!derivation->output) {
        *error = derivation->error;
        return false;
    }
    *placed = (LevelledPipeline){derivation->output, step_level_after(step, placed->level)};
    return true;
}

/* With `one_step`, the trial's `before` is the input of the last step. */
static bool take_steps(StepList steps, bool one_step, Runners *runners, Trial *trial, Error *error)
{
    LevelledPipeline placed;
    if (!find_source(&trial->data, LEVEL_GL13, runners, &placed, error))
        return false;
    const StepList due = steps_due(steps, placed.pipeline, placed.level);
    if (one_step && (due.count == 0 || due.items[due.count - 1] != steps.items[steps.count - 1]))
        return fail(error, ERROR_UNSUPPORTED,
                    "the pipeline is written for %s, and so is past this step",
                    level_name(placed.level));
    for (size_t i = 0; i < due.count; i++) {
        if (i == 0 || one_step) {
            trial->before = placed.pipeline;
            trial->before_level = placed.level;
        }
        if (one_step)
            trial->report = &derive(&trial->data, placed.pipeline, due.items[i])->report;
        if (!take_step(&trial->data, due.items[i], &placed, error))
            return false;
    }
    trial->pipeline = placed.pipeline;
    trial->level = placed.level;
    return true;
}

static bool prepare_level(Level level, Runners *runners, Trial *trial, Error *error)
{
    const Case *subject = trial->data.subject;
    trial->pipeline = trial->data.pipeline;
    if (trial->pipeline && !level_takes_pipelines(level, error))
        return false;
    if (!subject->demands_level) {
        LevelledPipeline source;
        if (!find_source(&trial->data, level, runners, &source, error))
            return false;
        trial->pipeline = source.pipeline;
        if (source.level != level &&
            !take_steps(steps_for_level(level), false, runners, trial, error))
            return false;
    }
    trial->level = level;
    return level_accepts(level, trial->pipeline, error);
}

static bool prepare_stage(CheckStage stage, Runners *runners, Trial *trial, Error *error)
{
    if (stage < CHECK_FIRST_STEP)
        return prepare_level((Level)stage, runners, trial, error);
    if (stage == CHECK_PROGRAM)
        return fail(error, ERROR_USAGE, "the stage 'program' is for a case with a command");
    if (stage == CHECK_SEQUENCE)
        return take_steps(steps_for_level(LEVEL_GLSC2), false, runners, trial, error);
    return take_steps(steps_for_step((Step)(stage - CHECK_FIRST_STEP)), true, runners, trial,
                      error);
}

bool trial_prepare(const CaseData *data, CheckStage stage, Runners *runners, Trial *trial,
                   Error *error)
{
    *trial = (Trial){.data = *data, .stage = stage};
    if (!prepare_stage(stage, runners, trial, error))
        return false;
    if (data->profile && level_has(trial->level, FEATURE(ESSL)))
        trial->pipeline = profile_apply(data->derivations->arena, data->profile, trial->pipeline,
                                        &trial->notes, error);
    return trial->pipeline != NULL;
}

/* A folder may have the name of a case, as fft/ has in glstep's own tree. */
static bool names_pipeline(Arena *arena, const char *path)
{
    return path_exists(path_is_folder(path) ? path_join(arena, path, "pipeline.yaml") : path);
}

static const Case *find_subject(Arena *arena, const char *name, Error *error)
{
    if (names_pipeline(arena, name))
        return case_of_pipeline(arena, name);
    Cases corpus = {0};
    if (!cases_load_corpus(arena, &corpus, error))
        return NULL;
    const Case *subject = cases_find(&corpus, name);
    for (size_t i = 0; i < corpus.count && !subject; i++) {
        if (!corpus.items[i]->on_request && case_matches(corpus.items[i], name))
            subject = corpus.items[i];
    }
    if (!subject) {
        error_set(error, ERROR_INPUT, "%s: no such pipeline or case", name);
        error_hint(error, "'glstep check --list' names the cases");
    }
    return subject;
}

bool trial_resolve(Arena *arena, const char *operand, const CheckStage *fallback, Runners *runners,
                   Trial *trial, Error *error)
{
    const char *at = path_exists(operand) ? NULL : strrchr(operand, '@');
    CheckStage stage = fallback ? *fallback : CHECK_FIRST_LEVEL;
    if (at && !check_stage_parse(at + 1, &stage, error))
        return false;
    const char *name = at ? arena_copy(arena, operand, (size_t)(at - operand)) : operand;
    const Case *subject = find_subject(arena, name, error);
    CaseData data;
    if (!subject || !case_data_load(arena, subject, &data, error))
        return false;
    if (!at && !fallback && data.pipeline) {
        Level level;
        if (!level_for_pipeline(data.pipeline, &level, error))
            return false;
        stage = check_stage_of_level(level);
    } else if (!at && !fallback && !fft_has_powers_of_two(&subject->problem)) {
        stage = check_stage_of_level(LEVEL_GLES31);
    }
    return trial_prepare(&data, stage, runners, trial, error);
}
