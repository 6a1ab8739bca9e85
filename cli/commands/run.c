/* glstep run: runs one pipeline at one level and saves its outputs. */
#include "cli/common.h"

#include "conformance/compare.h"
#include "conformance/diagnose/precheck.h"
#include "conformance/mediump.h"
#include "core/array/array_file.h"
#include "core/pipeline/pipeline_file.h"

#include <stdio.h>

static bool check_inputs(const Pipeline *pipeline, Error *error)
{
    for (size_t i = 0; i < pipeline->ports.count; i++) {
        const Port *port = pipeline->ports.items[i];
        if (port->kind == PORT_INPUT && !port->data)
            return fail_at(error, ERROR_USAGE, port->location,
                           "the input '%s' has no data\n  run with --input %s=FILE", port->name,
                           port->name);
    }
    return true;
}

static bool choose_level(const Arguments *arguments, const Pipeline *pipeline, Level *level,
                         Error *error)
{
    if (!option_given(arguments, "level"))
        return level_for_pipeline(pipeline, level, error);
    return option_level(arguments, "level", level, error) && level_accepts(*level, pipeline, error);
}

static const Pipeline *hold_to_profile(Arena *arena, const Profile *profile,
                                       const Pipeline *pipeline, Error *error)
{
    Strings notes = {0};
    pipeline = profile ? profile_apply(arena, profile, pipeline, &notes, error) : pipeline;
    if (pipeline)
        print_notes(&notes);
    return pipeline;
}

static bool run_once(const Arguments *arguments, const Profile *profile, const Pipeline *pipeline,
                     Level level, RunResult *result, Error *error)
{
    const RunRequest request = {.checkpoints = option_given(arguments, "checkpoints")};
    Runners *runners = runners_from_arguments(arguments, error);
    if (!runners)
        return false;
    const bool ok =
        runners_can_imitate(runners, level, profile, error) &&
        runners_run(runners, level, pipeline, &request, arguments->arena, result, error);
    runners_destroy(runners);
    print_notes(&result->notes);
    return ok;
}

static const Array *result_of(const RunResult *result, const Port *port)
{
    return arrays_find(port->kind == PORT_OUTPUT ? &result->outputs : &result->checkpoints,
                       port->name);
}

static bool add_file(Arena *arena, Bundle *files, const Port *port, const Array *array,
                     const char *extension, Error *error)
{
    BundleFile file = {.name = arena_format(arena, "%s%s", port->name, extension)};
    if (!array_serialize(arena, array, file.name, &file.contents, error))
        return false;
    vec_push(arena, files, file);
    return true;
}

/* A run that replaced a golden would pass the next time, whatever it computed. */
static bool spares_own_arrays(const Pipeline *pipeline, const char *path, Error *error)
{
    for (size_t i = 0; i < pipeline->ports.count; i++) {
        const Port *port = pipeline->ports.items[i];
        if (!port->file || !path_same(port->file, path))
            continue;
        error_set(error, ERROR_USAGE, "%s is the %s of '%s', and a result would replace it", path,
                  port->kind >= PORT_OUTPUT ? "golden" : "data", port->name);
        error_hint(error, "Give -o another folder.");
        return false;
    }
    return true;
}

static bool save_results(Arena *arena, const Pipeline *pipeline, const RunResult *result,
                         const char *folder, Error *error)
{
    Bundle files = {0};
    for (size_t i = 0; i < pipeline->ports.count; i++) {
        const Port *port = pipeline->ports.items[i];
        const Array *array = result_of(result, port);
        if (array && (!add_file(arena, &files, port, array, ".npy", error) ||
                      (port->is_image && !add_file(arena, &files, port, array, ".png", error))))
            return false;
    }
    if (files.count == 0)
        return fail(error, ERROR_INPUT, "the pipeline '%s' has no output", pipeline->name);
    for (size_t i = 0; i < files.count; i++) {
        if (!spares_own_arrays(pipeline, path_join(arena, folder, files.items[i].name), error))
            return false;
    }
    return bundle_write(&files, folder, error);
}

/* Ends the output's line, and returns false if it is off its golden. */
static bool report_golden(Arena *arena, const Port *port, const Array *array)
{
    if (!port->data) {
        putchar('\n');
        return true;
    }
    const Verdict verdict = tolerance_judge(port->tolerance, port->data, array);
    const Difference *difference = &verdict.difference;
    const char *figures = arena_format(arena, "%s %.2g, tolerance %.2g", verdict.measure_name,
                                       verdict.measure, verdict.limit);
    if (difference->differing == 0)
        printf(", the same as its golden\n");
    else if (verdict.within)
        printf(", agrees with its golden (%s)\n", figures);
    else
        printf(", DIFFERS from its golden in %zu of %zu values (%s)\n", difference->differing,
               difference->count, figures);
    if (!verdict.within && verdict.wrong > 0)
        printf("  the first is number %zu: %.9g, where %.9g is due\n", verdict.first.index,
               verdict.first.actual, verdict.first.expected);
    if (!verdict.within && verdict.worst.index != verdict.first.index)
        printf("  at worst, %s\n", wrong_value_text(arena, verdict.worst));
    return verdict.within;
}

static bool report_results(Arena *arena, const Pipeline *pipeline, const RunResult *result,
                           const char *folder)
{
    bool agrees = true;
    for (size_t i = 0; i < pipeline->ports.count; i++) {
        const Port *port = pipeline->ports.items[i];
        const Array *array = result_of(result, port);
        if (!array)
            continue;
        printf("%s.npy%s: %s %s", path_join(arena, folder, port->name),
               port->is_image ? " and .png" : "", element_info(array->type)->name,
               shape_text(arena, array->shape));
        agrees = report_golden(arena, port, array) && agrees;
    }
    return agrees;
}

static ExitStatus run(const Arguments *arguments, Error *error)
{
    Arena *arena = arguments->arena;
    const char *folder = option_required(arguments, "output", error);
    const Profile *profile;
    if (!folder || !option_profile(arguments, &profile, error))
        return exit_status_of(error);
    const Pipeline *pipeline = load_given_pipeline(arguments, arguments->operands.items[0], error);
    Level level = LEVEL_GL13;
    if (!pipeline || !check_inputs(pipeline, error) ||
        !choose_level(arguments, pipeline, &level, error))
        return exit_status_of(error);
    const bool is_sound = precheck_and_report(pipeline);
    RunResult result = {0};
    const Pipeline *held = hold_to_profile(arena, profile, pipeline, error);
    if (!held || !run_once(arguments, profile, held, level, &result, error) ||
        !save_results(arena, pipeline, &result, folder, error))
        return exit_status_of(error);
    const size_t passes = pipeline_cost(pipeline).passes;
    printf("ran %s at %s in %zu pass%s\n", pipeline->name, level_name(level), passes,
           passes == 1 ? "" : "es");
    return report_results(arena, pipeline, &result, folder) && is_sound ? EXIT_AGREES
                                                                        : EXIT_DIFFERS;
}

const Subcommand run_command = {
    .name = "run",
    .usage = "PIPELINE [--level L] [--input NAME=FILE].. [--set NAME=VALUE].. -o DIR",
    .summary = "run a pipeline and save its outputs",
    .description =
        "Runs PIPELINE, which is a pipeline.yaml or its folder, and writes DIR/NAME.npy for each "
        "output. An output that is an image is also written as DIR/NAME.png.\n\n"
        "An output that has a golden is compared with it, unless --input replaces an input or "
        "--set changes a parameter. The "
        "exit status is 1 if one differs, or if the checks before the run find a fault, such as a "
        "texture that is read while it is written.",
    .example = "glstep run examples/saxpy -o out\n"
               "glstep run examples/saxpy --level gl20 --input x=x.csv --input y=y.npy -o out",
    .options =
        (const Option[]){
            {"output", 'o', "DIR", "the folder for the outputs"},
            {"level", 0, "L", "gl13, gl20, gles2 or glsc2 (default: the oldest that can run it)"},
            OPTION_INPUT,
            OPTION_SET,
            OPTION_PROFILE,
            {"checkpoints", 0, NULL, "save the checkpoints too"},
            OPTION_DRIVER,
            OPTION_RUNNER,
            OPTION_TIMEOUT,
            {NULL, 0, NULL, NULL},
        },
    .min_operands = 1,
    .max_operands = 1,
    .run = run,
};
