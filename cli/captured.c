#include "cli/captured.h"

#include "capture/import.h"
#include "capture/record.h"
#include "cli/mismatch.h"
#include "conformance/cases/capture_settings.h"
#include "conformance/diagnose/diagnose.h"
#include "conformance/diagnose/precheck.h"
#include "core/pipeline/pipeline_file.h"

#include <stdlib.h>

enum { MAX_LISTED = 12, REPLAY_SECONDS = 3600 };

static const char *describe_reference(bool is_saved)
{
    return is_saved
               ? "The reference values are what the program itself read back."
               : "The reference values come from a replay of the trace on this machine, by "
                 "apitrace's player. The trace does not hold what the program itself read back.";
}

static void print_ports(Arena *arena, const Pipeline *pipeline, PortKind kind)
{
    size_t count = 0;
    for (size_t i = 0; i < pipeline->ports.count; i++) {
        const Port *port = pipeline->ports.items[i];
        if (port->kind == kind && ++count <= MAX_LISTED)
            printf("  %-10s %s %s\n", port->name, element_info(port->type)->name,
                   shape_text(arena, port->shape));
    }
    if (count > MAX_LISTED)
        printf("  and %zu more\n", count - MAX_LISTED);
}

static void print_summary(Arena *arena, const RunFacts *facts, const Imported *imported)
{
    printf("%zu calls: %zu draw%s kept, %zu dropped, %zu loop%s\n", facts->call_count,
           imported->kept_draws, plural(imported->kept_draws), imported->dropped_draws,
           imported->loops, plural(imported->loops));
    print_ports(arena, imported->pipeline, PORT_INPUT);
    print_ports(arena, imported->pipeline, PORT_OUTPUT);
    fflush(stdout);
    print_notes(&imported->pipeline->notes);
}

/* Prints each output that differs from its golden, and returns the first, or NULL. */
static const Port *first_differing(Arena *arena, const Pipeline *pipeline, const Arrays *outputs)
{
    Map results = {0};
    for (size_t i = 0; i < outputs->count; i++)
        map_put(arena, &results, outputs->items[i].name, outputs->items[i].array);
    const Port *first = NULL;
    for (size_t i = 0, count = 0; i < pipeline->ports.count; i++) {
        const Port *port = pipeline->ports.items[i];
        if (port->kind != PORT_OUTPUT)
            continue;
        const Array *result = map_get(&results, port->name);
        const bool is_whole = result && array_scalars(result) == array_scalars(port->data);
        const Difference difference =
            is_whole ? compare_arrays(port->data, result) : (Difference){0};
        if (is_whole && difference.differing == 0)
            continue;
        first = first ? first : port;
        if (++count <= MAX_LISTED)
            printf("%s: %s\n", port->name,
                   is_whole ? difference_text(arena, difference) : "missing");
    }
    return first;
}

/* Runs the pipeline. `cause` is NULL if it gives the saved values. */
static bool check_replay(const Arguments *arguments, ReplayCheck *replay, const char **cause,
                         Error *error)
{
    Arena *arena = arguments->arena;
    const Pipeline *pipeline = replay->imported->pipeline;
    RunResult result;
    replay->runners = runners_from_arguments(arguments, error);
    if (!replay->runners)
        return false;
    const bool ran = runners_run(replay->runners, replay->level, pipeline, &(RunRequest){0}, arena,
                                 &result, error);
    replay->output = ran ? first_differing(arena, pipeline, &result.outputs) : NULL;
    *cause = replay->output ? mismatch_text(arena, replay) : NULL;
    runners_destroy(replay->runners);
    return ran;
}

/* `import` has none of these options, and knows nothing of how its program ended. */
static bool add_settings(const Arguments *arguments, Ending ending, Bundle *bundle, Error *error)
{
    CaptureSettings settings = {.seconds = CAPTURE_DEFAULT_SECONDS,
                                .widens_halves = option_given(arguments, "widen-halves"),
                                .ignores_errors = option_given(arguments, "ignore-errors"),
                                .exit_status = ending.status,
                                .was_stopped = ending.kind == ENDING_STOPPED};
    if (!option_number(arguments, "seconds", &settings.seconds, error) ||
        !option_count(arguments, "frames", 1, SIZE_MAX, &settings.frames, error))
        return false;
    capture_settings_add(arguments->arena, &settings, bundle);
    return true;
}

/* One that does not give the saved values is kept apart, so that nothing takes it for good. */
static ExitStatus verify_and_write(const Arguments *arguments, ReplayCheck replay, Error *error)
{
    Arena *arena = arguments->arena;
    const Pipeline *pipeline = replay.imported->pipeline;
    const char *folder = option_value(arguments, "output"), *cause = NULL;
    Bundle bundle = {0};
    precheck_and_report(pipeline);
    if (!level_for_pipeline(pipeline, &replay.level, error) ||
        !check_replay(arguments, &replay, &cause, error) ||
        !pipeline_to_bundle(arena, pipeline, &bundle, error) ||
        !add_settings(arguments, replay.facts->ending, &bundle, error))
        return exit_status_of(error);
    const bool agrees = !cause;
    const char *place = agrees ? folder : path_join(arena, folder, "unverified");
    if (!bundle_write(&bundle, place, error))
        return exit_status_of(error);
    const char *file = path_join(arena, place, "pipeline.yaml");
    if (agrees) {
        printf("Wrote %s. At %s it reproduces the reference values exactly.\n", file,
               level_name(replay.level));
        return EXIT_AGREES;
    }
    printf("FAILED: at %s the pipeline does not reproduce the reference values. It is in %s.\n%s",
           level_name(replay.level), file, cause);
    return EXIT_DIFFERS;
}

/* llvmpipe gives each tile of 64x64 pixels to one thread. With draws no larger, handing each over
 * costs several times as much as the drawing. */
static void spare_threads(const RunFacts *facts)
{
    enum { TILE = 64 };
    if (facts->longest_side > 0 && facts->longest_side <= TILE)
        setenv("LP_NUM_THREADS", "0", false);
}

ExitStatus write_captured(const Arguments *arguments, const Trace *trace, RunFacts *facts,
                          const char *name, Error *error)
{
    Arena *arena = arguments->arena;
    const ImportOptions options = {.name = pipeline_name_is_valid(name) ? name : "captured",
                                   .ignore_errors = option_given(arguments, "ignore-errors")};
    Imported imported;
    spare_threads(facts);
    const bool is_saved = facts_have_values(facts);
    if ((!is_saved && !record_replay(arena, trace, REPLAY_SECONDS, facts, error)) ||
        !import_trace(arena, trace, facts, options, &imported, error))
        return exit_status_of(error);
    for (size_t i = 0; i < facts->notes.count; i++)
        vec_push(arena, &imported.pipeline->notes, facts->notes.items[i]);
    vec_push(arena, &imported.pipeline->notes, describe_reference(is_saved));
    print_summary(arena, facts, &imported);
    return verify_and_write(
        arguments, (ReplayCheck){.trace = trace, .facts = facts, .imported = &imported}, error);
}
