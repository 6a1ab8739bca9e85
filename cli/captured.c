#include "cli/captured.h"

#include "capture/import.h"
#include "capture/record.h"
#include "capture/recording/assemble.h"
#include "cli/mismatch.h"
#include "conformance/cases/capture_settings.h"
#include "conformance/diagnose/diagnose.h"
#include "conformance/diagnose/precheck.h"
#include "core/pipeline/pipeline_file.h"

#include <stdlib.h>

enum { MAX_LISTED = 12, REPLAY_SECONDS = 3600 };

static const char *describe_reference(const RunFacts *facts, bool is_saved)
{
    if (is_saved && facts->frames.count > 0)
        return facts->read_count > 0
                   ? "The reference values are what the program itself showed and read back."
                   : "The reference values are what the program itself showed.";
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
    if (facts->shows_other_frames)
        fputs("note: The program reads back, so what it shows is no output. --with-frames adds "
              "its frames.\n",
              stderr);
}

/* The outputs that the program read back from an 8-bit window. */
static Map window_reads(Arena *arena, const Imported *imported)
{
    Map reads = {0};
    for (size_t i = 0; i < imported->operations.count; i++) {
        Operation *operation = imported->operations.items[i];
        Texture *texture = operation->command.transfer.texture;
        if (operation->command.kind == COMMAND_READ && image_of(texture)->is_window &&
            !format_info(texture->format)->is_float && texture->format != FORMAT_DEPTH)
            map_enter(arena, &reads, (Bytes){(const char *)&operation->data, sizeof(Array *)})
                ->value = operation;
    }
    return reads;
}

/* A read-back keeps a tolerance only if it needs one. Prints each output that is past its
 * tolerance, and gives the first to `replay`. `worst` is the largest difference among the rest. */
static void judge_outputs(Arena *arena, ReplayCheck *replay, const Arrays *outputs,
                          Difference *worst)
{
    const Pipeline *pipeline = replay->imported->pipeline;
    const Map from_window = window_reads(arena, replay->imported);
    Map results = {0};
    for (size_t i = 0; i < outputs->count; i++)
        map_put(arena, &results, outputs->items[i].name, outputs->items[i].array);
    for (size_t i = 0, count = 0; i < pipeline->ports.count; i++) {
        Port *port = pipeline->ports.items[i];
        if (port->kind != PORT_OUTPUT)
            continue;
        const Array *result = map_get(&results, port->name);
        const bool is_whole = result && array_scalars(result) == array_scalars(port->data);
        const bool is_window =
            map_find(&from_window, (Bytes){(const char *)&port->data, sizeof(Array *)});
        const Tolerance tolerance = is_window ? window_tolerance(port->type) : (Tolerance){0};
        const Verdict verdict =
            is_whole ? tolerance_judge(tolerance, port->data, result) : (Verdict){0};
        if (verdict.within && verdict.difference.differing > 0)
            port->tolerance = tolerance;
        if (verdict.within && verdict.difference.differing > worst->differing)
            *worst = verdict.difference;
        if (verdict.within)
            continue;
        if (!replay->output) {
            replay->output = port;
            replay->actual = is_whole ? result : NULL;
        }
        if (++count <= MAX_LISTED)
            printf("%s: %s\n", port->name,
                   !is_whole        ? "missing"
                   : port->is_image ? verdict_text(arena, &verdict)
                                    : difference_text(arena, verdict.difference));
    }
}

static void note_difference(Pipeline *pipeline, Difference worst)
{
    const char *note = arena_format(
        pipeline->arena,
        "A texture stands for the window, and the driver rounds differently there. In the output "
        "that differs most, %zu of %zu values differ, by up to %g. That is within the rule for "
        "pictures.",
        worst.differing, worst.count, worst.max_absolute);
    vec_push(pipeline->arena, &pipeline->notes, note);
    fflush(stdout);
    print_notes(&(Strings){&note, 1, 1});
}

/* Runs the pipeline. `cause` is NULL if it gives the saved values. */
static bool check_replay(const Arguments *arguments, ReplayCheck *replay, const char **cause,
                         Error *error)
{
    Arena *arena = arguments->arena;
    Pipeline *pipeline = replay->imported->pipeline;
    RunResult result;
    Difference worst = {0};
    replay->runners = runners_from_arguments(arguments, error);
    if (!replay->runners)
        return false;
    const bool ran = runners_run(replay->runners, replay->level, pipeline, &(RunRequest){0}, arena,
                                 &result, error);
    if (ran)
        judge_outputs(arena, replay, &result.outputs, &worst);
    replay->is_exact = worst.differing == 0;
    if (!replay->output && !replay->is_exact)
        note_difference(pipeline, worst);
    *cause = replay->output ? mismatch_text(arena, replay) : NULL;
    runners_destroy(replay->runners);
    return ran;
}

/* `import` has none of these options, and knows nothing of how its program ended. */
static bool add_settings(const Arguments *arguments, const RunFacts *facts, Bundle *bundle,
                         Error *error)
{
    const Ending ending = facts->ending;
    CaptureSettings settings = {.seconds = CAPTURE_DEFAULT_SECONDS,
                                .widens_halves = option_given(arguments, "widen-halves"),
                                .is_repeatable = option_given(arguments, "repeatable"),
                                .with_frames = facts->frames.count > 0,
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
        !add_settings(arguments, replay.facts, &bundle, error))
        return exit_status_of(error);
    const bool agrees = !cause;
    const char *place = agrees ? folder : path_join(arena, folder, "unverified");
    if (!bundle_write(&bundle, place, error))
        return exit_status_of(error);
    const char *file = path_join(arena, place, "pipeline.yaml");
    if (agrees) {
        printf("Wrote %s. At %s it reproduces the reference values %s.\n", file,
               level_name(replay.level), replay.is_exact ? "exactly" : "as pictures");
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
    if (!is_saved && !record_replay(arena, trace, REPLAY_SECONDS, facts, error))
        return exit_status_of(error);
    if (!import_trace(arena, trace, facts, options, &imported, error)) {
        if (imported.refusals) {
            fprintf(stderr, "%s\n", imported.refusals);
            error_set(error, ERROR_REFUSED, "Nothing was written.");
        }
        return exit_status_of(error);
    }
    for (size_t i = 0; i < facts->notes.count; i++)
        vec_push(arena, &imported.pipeline->notes, facts->notes.items[i]);
    vec_push(arena, &imported.pipeline->notes, describe_reference(facts, is_saved));
    print_summary(arena, facts, &imported);
    return verify_and_write(
        arguments, (ReplayCheck){.trace = trace, .facts = facts, .imported = &imported}, error);
}
