#include "cli/captured.h"

#include "capture/import.h"
#include "capture/record.h"
#include "capture/recording/assemble.h"
#include "capture/usage.h"
#include "cli/mismatch.h"
#include "cli/proposed.h"
#include "conformance/cases/capture_settings.h"
#include "conformance/diagnose/diagnose.h"
#include "conformance/diagnose/precheck.h"
#include "core/pipeline/pipeline_file.h"

#include <stdlib.h>
#include <string.h>

enum { MAX_LISTED = 12, REPLAY_SECONDS = 3600 };

static const char *describe_reference(const RunFacts *facts, bool is_saved)
{
    if (is_saved && facts->frames.count > 0)
        return facts->read_count > 0
                   ? "The reference values are what the program itself showed and read back."
                   : "The reference values are what the program itself showed.";
    if (facts->frames.count > 0)
        return "The reference values come from a replay of the trace on this machine, by "
               "apitrace's player. The trace does not hold what the program itself showed.";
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

/* One way to import the trace, and what its pipeline gave. */
typedef struct Attempt {
    Imported imported;
    ReplayCheck replay;
    Text complaints;  /* a line for each output that is past its tolerance */
    size_t wrong;     /* of all outputs' values */
    Difference worst; /* among the outputs that are within theirs */
} Attempt;

/* A read-back keeps a tolerance only if it needs one. */
static void judge_outputs(Arena *arena, Attempt *attempt, const Arrays *outputs)
{
    const Pipeline *pipeline = attempt->imported.pipeline;
    const Map from_window = window_reads(arena, &attempt->imported);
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
        if (verdict.within && verdict.difference.differing > 0 &&
            tolerance_is_zero(port->tolerance))
            port->tolerance = tolerance;
        if (verdict.within && verdict.difference.differing > attempt->worst.differing)
            attempt->worst = verdict.difference;
        if (verdict.within)
            continue;
        attempt->wrong += 1 + verdict.difference.differing;
        if (!attempt->replay.output) {
            attempt->replay.output = port;
            attempt->replay.actual = is_whole ? result : NULL;
        }
        if (++count <= MAX_LISTED)
            text_format(&attempt->complaints, "%s: %s\n", port->name,
                        !is_whole        ? "missing"
                        : port->is_image ? verdict_text(arena, &verdict)
                                         : difference_text(arena, verdict.difference));
    }
}

static const char *describe_difference(Arena *arena, Difference worst)
{
    return arena_format(
        arena,
        "A texture stands for the window, and the driver rounds differently there. In the output "
        "that differs most, %zu of %zu values differ, by up to %g. That is within the rule for "
        "pictures.",
        worst.differing, worst.count, worst.max_absolute);
}

/* `attempt->replay` has the trace, its facts and the runners. */
static bool import_and_run(Arena *arena, ImportOptions options, Attempt *attempt, Error *error)
{
    ReplayCheck *replay = &attempt->replay;
    RunResult result;
    replay->imported = &attempt->imported;
    attempt->complaints.arena = arena;
    if (!import_trace(arena, replay->trace, replay->facts, options, &attempt->imported, error))
        return false;
    const Pipeline *pipeline = attempt->imported.pipeline;
    if (!level_for_pipeline(pipeline, &replay->level, error) ||
        !runners_run(replay->runners, replay->level, pipeline, &(RunRequest){0}, arena, &result,
                     error))
        return false;
    judge_outputs(arena, attempt, &result.outputs);
    return true;
}

/* Only a run can tell whether the driver had Mesa's ways. A program that reads back
 * mostly has linear data on the quads of its display lists, so there they stay quads if they can.
 */
static bool find_best_import(Arena *arena, ImportOptions options, Attempt *best, Error *error)
{
    const Attempt blank = *best;
    const bool has_frames = best->replay.facts->frames.count > 0;
    options.follows_mesa = has_frames;
    if (!import_and_run(arena, options, best, error))
        return false;
    Attempt other = blank;
    options.follows_mesa = !has_frames;
    if (best->wrong > 0 && best->imported.depends_on_driver &&
        import_and_run(arena, options, &other, &(Error){0}) && other.wrong < best->wrong)
        *best = other;
    else
        options.follows_mesa = has_frames;
    /* A pipeline that is wrong in any case is easier to read upright. */
    other = blank;
    options.rounds_as_window = true;
    if (best->wrong > 0 && has_frames && import_and_run(arena, options, &other, &(Error){0}) &&
        other.wrong == 0)
        *best = other;
    best->replay.imported = &best->imported;
    return true;
}

/* A read-back after a GL error may hold anything, unseen. A display's user has seen its frames. */
static bool ignores_errors(const Arguments *arguments, const RunFacts *facts)
{
    return option_given(arguments, "ignore-errors") ||
           (facts->frames.count > 0 && facts->read_count == 0 && facts->failures.count > 0);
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
                                .ignores_errors = ignores_errors(arguments, facts),
                                .exit_status = ending.status,
                                .was_stopped = ending.kind == ENDING_STOPPED};
    if (!option_number(arguments, "seconds", &settings.seconds, error) ||
        !option_count(arguments, "frames", 1, SIZE_MAX, &settings.frames, error))
        return false;
    capture_settings_add(arguments->arena, &settings, bundle);
    return true;
}

static bool add_usage(Arena *arena, const Attempt *attempt, Bundle *bundle, Error *error)
{
    const ReplayCheck *replay = &attempt->replay;
    Usage usage;
    if (!usage_from_trace(arena, replay->trace, replay->facts, &attempt->imported, &usage, error))
        return false;
    if (replay->facts->command)
        usage_add_imports(arena, &usage, replay->facts->command);
    return usage_to_bundle(arena, &usage, bundle, error);
}

/* One that does not give the saved values is kept apart, so that nothing takes it for good. */
static ExitStatus write_attempt(const Arguments *arguments, const Attempt *attempt, Error *error)
{
    Arena *arena = arguments->arena;
    const ReplayCheck *replay = &attempt->replay;
    const bool agrees = attempt->wrong == 0;
    const char *place = agrees ? option_value(arguments, "output") : replay->folder;
    Bundle bundle = {0};
    fputs(text_string(&attempt->complaints), stdout);
    if (!pipeline_to_bundle(arena, attempt->imported.pipeline, &bundle, error) ||
        !add_settings(arguments, replay->facts, &bundle, error) ||
        (agrees && !add_usage(arena, attempt, &bundle, error)) ||
        !bundle_write(&bundle, place, error))
        return exit_status_of(error);
    const char *file = path_join(arena, place, "pipeline.yaml");
    if (agrees) {
        printf("Wrote %s. At %s it reproduces the reference values %s.\n", file,
               level_name(replay->level),
               attempt->worst.differing == 0 ? "exactly" : "as pictures");
        return EXIT_AGREES;
    }
    printf("FAILED: at %s the pipeline does not reproduce the reference values. It is in %s.\n%s",
           level_name(replay->level), file, mismatch_text(arena, replay));
    return EXIT_DIFFERS;
}

static void add_notes(Arena *arena, const Attempt *attempt, bool is_saved)
{
    const RunFacts *facts = attempt->replay.facts;
    Strings *notes = &attempt->imported.pipeline->notes;
    for (size_t i = 0; i < facts->notes.count; i++)
        vec_push(arena, notes, facts->notes.items[i]);
    vec_push(arena, notes, describe_reference(facts, is_saved));
    if (attempt->wrong == 0 && attempt->worst.differing > 0)
        vec_push(arena, notes, describe_difference(arena, attempt->worst));
}

/* `verify` needs only what a display showed. `error` has the limit that its draws are past. */
static ExitStatus write_frames_alone(const Arguments *arguments, const ReplayCheck *replay,
                                     ImportOptions options, Error *error)
{
    Arena *arena = arguments->arena;
    Imported imported;
    Bundle bundle = {0};
    Error again;
    options.draws = KEEP_NO_DRAWS;
    if (!import_trace(arena, replay->trace, replay->facts, options, &imported, &again))
        return exit_status_of(error);
    pipeline_fix(imported.pipeline);
    vec_push(arena, &imported.pipeline->notes,
             "The run was past a limit, so this has its outputs and none of its draws.");
    if (!pipeline_to_bundle(arena, imported.pipeline, &bundle, &again) ||
        !add_settings(arguments, replay->facts, &bundle, &again) ||
        !bundle_write(&bundle, replay->folder, &again))
        return exit_status_of(error);
    printf(
        "FAILED: no pipeline can hold this run: %.*s\n"
        "Its frames are in %s, where `glstep verify` finds them. Other commands need the draws.\n",
        (int)strcspn(error->message, "\n"), error->message, replay->folder);
    *error = (Error){0};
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
    ProposalRequest proposal;
    if (!option_proposal(arguments, &proposal, error))
        return exit_status_of(error);
    spare_threads(facts);
    /* A trace from glstep has described its window, and has any frames that were shown. */
    const bool lacks_frames = facts->read_count == 0 && facts->windows.count == 0 &&
                              facts->frames.count == 0 && facts->showing_calls.count > 0 &&
                              facts->ending.kind == ENDING_UNKNOWN;
    const bool is_saved = facts_have_values(facts) && !lacks_frames;
    if (!is_saved &&
        !(lacks_frames ? record_frames : record_replay)(arena, trace, REPLAY_SECONDS, facts, error))
        return exit_status_of(error);
    const ImportOptions options = {.name = pipeline_name_is_valid(name) ? name : "captured",
                                   .keeps_matrix_calls = proposal.is_wanted,
                                   .ignore_errors = ignores_errors(arguments, facts)};
    Runners *runners = runners_from_arguments(arguments, error);
    if (!runners)
        return exit_status_of(error);
    const char *folder = path_join(arena, option_value(arguments, "output"), "unverified");
    Attempt attempt = {
        .replay = {.trace = trace, .facts = facts, .runners = runners, .folder = folder}};
    const bool ran = find_best_import(arena, options, &attempt, error);
    if (attempt.imported.refusals) {
        fprintf(stderr, "%s\n", attempt.imported.refusals);
        error_set(error, ERROR_REFUSED, "Nothing was written.");
    }
    const Pipeline *unfolded =
        ran && proposal.is_wanted ? pipeline_clone(arena, attempt.imported.pipeline) : NULL;
    if (attempt.imported.pipeline) {
        pipeline_fix(attempt.imported.pipeline);
        add_notes(arena, &attempt, is_saved);
        print_summary(arena, facts, &attempt.imported);
        precheck_and_report(attempt.imported.pipeline);
    }
    ExitStatus status = ran ? write_attempt(arguments, &attempt, error) : exit_status_of(error);
    if (status != EXIT_AGREES && error->kind == ERROR_LIMIT && facts->frames.count > 0)
        status = write_frames_alone(arguments, &attempt.replay, options, error);
    if (status == EXIT_AGREES && unfolded)
        status = write_proposal(arguments, &proposal, unfolded, runners, error);
    runners_destroy(runners);
    return status;
}
