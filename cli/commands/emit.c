/* glstep emit */
#include "cli/common.h"

#include "cli/self_tests.h"
#include "conformance/cases/trial.h"
#include "core/binary/container.h"
#include "core/yaml/document.h"
#include "migrate/emit/ship/shipment.h"
#include "migrate/lint/gate.h"

#include <stdio.h>
#include <string.h>
#include <sys/stat.h>

typedef struct EmitRequest {
    Arena *arena;
    Runners *runners;
    Pipeline *pipeline;
    Level level;
    SelfTest test;
} EmitRequest;

static void add_goldens(EmitRequest *subject, const CaseData *data)
{
    for (size_t i = 0; i < data->expected.count; i++) {
        const Port *port = pipeline_find_port(subject->pipeline, data->expected.items[i].name);
        if (port && port->kind == PORT_OUTPUT)
            vec_push(subject->arena, &subject->test.goldens,
                     (EmitGolden){port, data->expected.items[i].array, data->tolerances.items[i],
                                  false});
    }
}

/* New inputs or values can change the pipeline's sizes, and its goldens may no longer apply. */
static bool load_with_inputs(const Arguments *arguments, EmitRequest *subject, Error *error)
{
    subject->pipeline = load_given_pipeline(arguments, arguments->operands.items[0], error);
    subject->test.pipeline = subject->pipeline;
    if (subject->pipeline)
        self_test_take_goldens(subject->arena, &subject->test);
    return subject->pipeline && (option_given(arguments, "level") ||
                                 level_for_pipeline(subject->pipeline, &subject->level, error));
}

static bool load_subject(const Arguments *arguments, EmitRequest *subject, Error *error)
{
    if (!option_level(arguments, "level", &subject->level, error))
        return false;
    if (option_given(arguments, "input") || option_given(arguments, "set"))
        return load_with_inputs(arguments, subject, error);
    const CheckStage stage = check_stage_of_level(subject->level);
    Trial trial;
    if (!trial_resolve(subject->arena, arguments->operands.items[0],
                       option_given(arguments, "level") ? &stage : NULL, subject->runners, &trial,
                       error) ||
        !level_takes_pipelines(trial.level, error))
        return false;
    subject->pipeline = pipeline_clone(subject->arena, trial.pipeline);
    subject->level = trial.level;
    subject->test = (SelfTest){.pipeline = subject->pipeline, .inputs = trial.data.inputs};
    add_goldens(subject, &trial.data);
    return true;
}

static bool compile_program(void *context, Program *program, Error *error)
{
    const EmitRequest *subject = context;
    program->binary = (Bytes){0};
    return runners_load(subject->runners, subject->arena, program, &program->binary, error);
}

static void note_foreign_binary(const EmitRequest *subject, const Container *kept, Strings *notes)
{
    Error unknown;
    const DriverInfo *driver =
        *kept->driver ? runners_driver(subject->runners, subject->level, &unknown) : NULL;
    if (driver && !string_equal(kept->driver, driver_identity(subject->arena, driver)))
        strings_add_once(subject->arena, notes,
                         arena_format(subject->arena,
                                      "the pipeline's binaries are kept, and are for '%s'. To test "
                                      "the port on this machine's driver, run 'make shaders' first",
                                      kept->driver));
}

/* A binary that is whole and up to date is kept, since it may be for the target. Only --runner says
 * that another driver is meant. */
static bool provide_binaries(const Arguments *arguments, EmitRequest *subject, Strings *notes,
                             Error *error)
{
    if (option_given(arguments, "runner"))
        return runners_compile(subject->runners, subject->pipeline, error);
    for (size_t i = 0; i < subject->pipeline->programs.count; i++) {
        Program *program = subject->pipeline->programs.items[i];
        Container container;
        Error stale;
        const bool has_binary = program->binary.size > 0;
        if (!program->offline ||
            (has_binary && !container_parse(program->binary, &container, &stale)))
            continue;
        if (has_binary && container_matches(&container, program, NULL, &stale))
            note_foreign_binary(subject, &container, notes);
        else if (!compile_program(subject, program, error))
            return false;
    }
    return true;
}

enum { LARGEST_SOURCE = 1 << 30 };

static const Bytes *add_source(Arena *arena, Bundle *sources, const char *path, const char *name)
{
    BundleFile file = {.name = name};
    Error ignored;
    struct stat status;
    if (bundle_find(sources, name) || stat(path, &status) != 0 || !S_ISREG(status.st_mode) ||
        !file_read(arena, path, LARGEST_SOURCE, &file.contents, &ignored))
        return NULL;
    vec_push(arena, sources, file);
    return &sources->items[sources->count - 1].contents;
}

static void add_named_sources(Arena *arena, Bundle *sources, const char *folder,
                              const YamlNode *node)
{
    for (size_t i = 0; i < node->count; i++)
        add_named_sources(arena, sources, folder, &node->items[i]);
    const char *extension = node->text ? path_extension(node->text) : "";
    if (*extension && !strchr("0123456789", extension[1]) && path_stays_inside(node->text))
        add_source(arena, sources, path_join(arena, folder, node->text), node->text);
}

/* The pipeline's file, each file beside it that it names, and those of --input. A case of the
 * corpus has none. */
static Bundle find_sources(const Arguments *arguments)
{
    Arena *arena = arguments->arena;
    const char *path = arguments->operands.items[0];
    if (!path_exists(path))
        path = arena_copy(arena, path, strcspn(path, "@"));
    if (path_is_folder(path))
        path = path_join(arena, path, "pipeline.yaml");
    Bundle sources = {0};
    const Bytes *text = add_source(arena, &sources, path, path_base(path));
    Error ignored;
    const YamlNode *root = text ? yaml_parse(arena, path, *text, &ignored) : NULL;
    if (root)
        add_named_sources(arena, &sources, path_folder(arena, path), root);
    const Strings inputs = option_values(arguments, "input");
    for (size_t i = 0; i < inputs.count; i++) {
        const char *file = inputs.items[i] + strcspn(inputs.items[i], "=") + 1;
        add_source(arena, &sources, file, inputs.items[i]);
    }
    return sources;
}

static bool make_port(const Arguments *arguments, EmitRequest *subject, Bundle *bundle,
                      Error *error)
{
    Strings notes = {0};
    if (!load_subject(arguments, subject, error) ||
        !level_accepts(subject->level, subject->pipeline, error) ||
        !lint_accepts_pipeline(subject->level, subject->pipeline, error) ||
        !provide_binaries(arguments, subject, &notes, error))
        return false;
    EmitJob job = {
        subject->pipeline,          subject->level,     .sources = find_sources(arguments),
        .compile = compile_program, .context = subject, .notes = &notes};
    vec_push(subject->arena, &job.tests, subject->test);
    const bool made = self_tests_complete(subject->arena, subject->runners, &job, error) &&
                      emit_pipeline(subject->arena, &job, bundle, error);
    print_notes(&notes);
    return made;
}

static ExitStatus run(const Arguments *arguments, Error *error)
{
    Arena *arena = arguments->arena;
    const char *folder = option_required(arguments, "output", error);
    Runners *runners = folder ? runners_from_arguments(arguments, error) : NULL;
    if (!runners)
        return exit_status_of(error);
    EmitRequest subject = {arena, .runners = runners};
    Bundle bundle = {0};
    const bool written = make_port(arguments, &subject, &bundle, error) &&
                         ship_write(arena, &bundle, folder, "emit", error);
    runners_destroy(runners);
    if (!written)
        return exit_status_of(error);
    printf("Wrote C for %s to %s. Build and test it with:\n  make -C %s check\n",
           level_name(subject.level), folder, ship_shell_word(arena, folder));
    return EXIT_AGREES;
}

const Subcommand emit_command = {
    .name = "emit",
    .usage = "PIPELINE|CASE [--level LEVEL] -o DIR",
    .summary = "write a pipeline as C for its level",
    .description =
        "Writes a folder of C99 with a Makefile, a self-test against the goldens, and an interface "
        "that uses the pipeline's names: init, setters, upload, run, step, draw and read. It needs "
        "only the level's GL library, uses no heap, no stdio and no recursion, and carries no "
        "licence obligation.\n\n"
        "The level is the oldest that takes the pipeline, unless --level or CASE@LEVEL names one.",
    .example = "glstep emit new/pipeline.yaml -o port\nglstep emit fft/noise/1024@glsc2 -o fft-sc",
    .options =
        (const Option[]){
            OPTIONS_WRITING_C("the level to write for"), OPTION_INPUT, OPTION_SET, {0}},
    .min_operands = 1,
    .max_operands = 1,
    .run = run,
};
