/* glstep emit */
#include "cli/common.h"

#include "conformance/cases/trial.h"
#include "core/binary/container.h"
#include "core/pipeline/pipeline_file.h"
#include "migrate/emit/emit.h"
#include "migrate/lint/gate.h"

#include <stdio.h>
#include <string.h>

typedef struct EmitRequest {
    Pipeline *pipeline;
    Level level;
    SelfTest test;
} EmitRequest;

static void add_goldens(Arena *arena, EmitRequest *subject, const CaseData *data)
{
    for (size_t i = 0; i < data->expected.count; i++) {
        const Port *port = pipeline_find_port(subject->pipeline, data->expected.items[i].name);
        if (port && port->kind == PORT_OUTPUT)
            vec_push(arena, &subject->test.goldens,
                     (EmitGolden){port, data->expected.items[i].array, data->tolerances.items[i],
                                  false});
    }
}

/* New inputs or values can change the pipeline's sizes, and its goldens no longer apply. */
static bool load_with_inputs(const Arguments *arguments, EmitRequest *subject, Error *error)
{
    subject->pipeline = load_given_pipeline(arguments, arguments->operands.items[0], error);
    return subject->pipeline && (option_given(arguments, "level") ||
                                 level_for_pipeline(subject->pipeline, &subject->level, error));
}

static bool load_subject(const Arguments *arguments, Runners *runners, EmitRequest *subject,
                         Error *error)
{
    if (!option_level(arguments, "level", &subject->level, error))
        return false;
    if (option_given(arguments, "input") || option_given(arguments, "set"))
        return load_with_inputs(arguments, subject, error);
    const CheckStage stage = check_stage_of_level(subject->level);
    Trial trial;
    if (!trial_resolve(arguments->arena, arguments->operands.items[0],
                       option_given(arguments, "level") ? &stage : NULL, runners, &trial, error) ||
        !level_takes_pipelines(trial.level, error))
        return false;
    subject->pipeline = pipeline_clone(arguments->arena, trial.pipeline);
    subject->level = trial.level;
    subject->test.inputs = trial.data.inputs;
    add_goldens(arguments->arena, subject, &trial.data);
    return true;
}

/* A binary that is whole and up to date is kept, since it may be for the target. Only --runner says
 * that another driver is meant. */
static bool provide_binaries(const Arguments *arguments, Runners *runners, Pipeline *pipeline,
                             Error *error)
{
    if (option_given(arguments, "runner"))
        return runners_compile(runners, pipeline, error);
    for (size_t i = 0; i < pipeline->programs.count; i++) {
        Program *program = pipeline->programs.items[i];
        Container container;
        Error stale;
        if (!program->offline ||
            (program->binary.size > 0 && (!container_parse(program->binary, &container, &stale) ||
                                          container_matches(&container, program, NULL, &stale))))
            continue;
        program->binary = (Bytes){0};
        if (!runners_load(runners, pipeline->arena, program, &program->binary, error))
            return false;
    }
    return true;
}

static bool has_golden(const SelfTest *test, const Port *port)
{
    for (size_t i = 0; i < test->goldens.count; i++) {
        if (test->goldens.items[i].port == port)
            return true;
    }
    return false;
}

static bool record_missing_goldens(Arena *arena, Runners *runners, EmitRequest *subject,
                                   Error *error)
{
    RunResult result = {0};
    for (size_t i = 0; i < subject->pipeline->ports.count; i++) {
        const Port *port = subject->pipeline->ports.items[i];
        if (port->kind != PORT_OUTPUT || has_golden(&subject->test, port))
            continue;
        if (result.outputs.count == 0 &&
            !runners_run(runners, subject->level, subject->pipeline,
                         &(RunRequest){.inputs = subject->test.inputs}, arena, &result, error))
            return false;
        vec_push(arena, &subject->test.goldens,
                 (EmitGolden){port, arrays_find(&result.outputs, port->name), .is_recorded = true});
        fprintf(stderr,
                "note: '%s' has no golden, so the self-test holds it to the values of "
                "glstep's own run\n",
                port->name);
    }
    return true;
}

/* Names such as Makefile and README.md are likely to be taken in a project's own folder. */
static bool spares_other_files(Arena *arena, const Bundle *bundle, const char *folder, Error *error)
{
    enum { README_LIMIT = 1 << 20 };
    Bytes readme;
    Error ignored;
    if (file_read_inside(arena, folder, "README.md", README_LIMIT, &readme, &ignored) &&
        strstr((const char *)readme.data, "written by `glstep emit`"))
        return true;
    for (size_t i = 0; i < bundle->count; i++) {
        const char *path = path_join(arena, folder, bundle->items[i].name);
        if (path_exists(path)) {
            error_set(error, ERROR_USAGE,
                      "%s would be replaced, and emit did not write that folder", path);
            error_hint(error, "Give -o a new folder.");
            return false;
        }
    }
    return true;
}

static ExitStatus run(const Arguments *arguments, Error *error)
{
    Arena *arena = arguments->arena;
    const char *folder = option_required(arguments, "output", error);
    Runners *runners = folder ? runners_from_arguments(arguments, error) : NULL;
    if (!runners)
        return exit_status_of(error);
    EmitRequest subject = {0};
    Bundle bundle = {0};
    const bool written =
        load_subject(arguments, runners, &subject, error) &&
        level_accepts(subject.level, subject.pipeline, error) &&
        lint_accepts_pipeline(subject.level, subject.pipeline, error) &&
        provide_binaries(arguments, runners, subject.pipeline, error) &&
        record_missing_goldens(arena, runners, &subject, error) &&
        emit_pipeline(arena, subject.pipeline, subject.level, &subject.test, &bundle, error) &&
        spares_other_files(arena, &bundle, folder, error) && bundle_write(&bundle, folder, error);
    runners_destroy(runners);
    if (!written)
        return exit_status_of(error);
    Text command = {.arena = arena};
    text_add_shell_word(&command, folder);
    printf("Wrote C for %s to %s. Build and test it with:\n  make -C %s check\n",
           level_name(subject.level), folder, text_string(&command));
    return EXIT_AGREES;
}

const Subcommand emit_command = {
    .name = "emit",
    .usage = "PIPELINE|CASE [--level LEVEL] -o DIR",
    .summary = "write a pipeline as C for its level",
    .description =
        "Writes a folder of readable C with a Makefile, an init, upload, run and read interface "
        "that "
        "uses the pipeline's names, and a self-test against the goldens. It needs only EGL and the "
        "level's GL library, uses no heap and no recursion, and carries no licence obligation.\n\n"
        "The level is the oldest that takes the pipeline, unless --level or CASE@LEVEL names one.",
    .example = "glstep emit new/pipeline.yaml -o port\nglstep emit fft/noise/1024@glsc2 -o fft-sc",
    .options =
        (const Option[]){
            {"output", 'o', "DIR", "the folder to write"},
            {"level", 0, "LEVEL", "the level to write for"},
            OPTION_INPUT,
            OPTION_SET,
            OPTION_RUNNER,
            OPTION_TIMEOUT,
            {0},
        },
    .min_operands = 1,
    .max_operands = 1,
    .run = run,
};
