#include "conformance/verify/verify.h"

#include "capture/import.h"
#include "capture/record.h"
#include "conformance/align/align.h"
#include "conformance/verify/result_file.h"
#include "core/pipeline/file/conventions.h"
#include "core/pipeline/pipeline_file.h"
#include "migrate/brook/expand.h"

/* The goldens of a capture that did not replay are still what the program read back. */
static const char *find_original(Arena *arena, Verification *verification, Error *error)
{
    const char *path = verification->subject->program->original;
    const char *unverified = path_join(arena, path, "unverified");
    if (path_exists(path_is_folder(path) ? path_join(arena, path, PIPELINE_FILE_NAME) : path))
        return path;
    if (path_exists(path_join(arena, unverified, PIPELINE_FILE_NAME))) {
        vec_push(arena, &verification->notes,
                 "The original's pipeline did not reproduce its values. The verdict does not "
                 "depend on that, but a diagnosis does.");
        verification->is_unverified = true;
        return unverified;
    }
    error_set(error, ERROR_INPUT, "%s: there is no capture here", path);
    error_hint(error, "%s",
               verification->subject->operand
                   ? "'glstep check --record' makes the originals that are missing"
                   : "'glstep capture -o ORIGINAL -- COMMAND' makes one from the old program");
    return NULL;
}

static const char *folder_of(Arena *arena, const char *path)
{
    return path_is_folder(path) ? path : path_folder(arena, path);
}

static bool load_original(Arena *arena, Verification *verification, Error *error)
{
    const Case *subject = verification->subject;
    const char *path = find_original(arena, verification, error);
    verification->original = path ? pipeline_open(arena, path, NULL, (Strings){0}, error) : NULL;
    verification->form = (PortForm){subject->program->decoding, subject->program->is_flipped,
                                    subject->has_tolerance, subject->tolerance};
    return verification->original &&
           capture_settings_load(folder_of(arena, path), verification->original,
                                 &verification->settings, error) &&
           due_images(arena, verification->original, &verification->form, &verification->images,
                      error) &&
           (verification->images.count > 0 ||
            fail(error, ERROR_INPUT, "%s: no output has a golden to hold a port to", path));
}

/* Returns whether the run went as far as the original's. */
static bool judge_ending(Verification *verification, const char *log)
{
    const Ending *ending = &verification->facts.ending;
    const CaptureSettings *original = &verification->settings;
    const char *program = verification->subject->program->command.items[0];
    Error *failure = &verification->failure;
    switch (ending->kind) {
    case ENDING_UNKNOWN:
        return true;
    case ENDING_EXIT:
        if (ending->status == 0 || ending->status == original->exit_status)
            return true;
        error_set(failure, ERROR_INPUT, "%s %s, which the original did not", program, ending->text);
        break;
    case ENDING_STOPPED:
        if (original->was_stopped)
            return true;
        error_set(failure, ERROR_TIMEOUT, "%s did not end, and %s", program, ending->text);
        break;
    case ENDING_CRASH:
        error_set(failure, ERROR_CRASH, "%s %s", program, ending->text);
        break;
    }
    error_add_log(failure, log);
    return false;
}

static const char *stand_ins_of(Arena *arena, const Pipeline *original)
{
    Text sentences = {.arena = arena};
    for (size_t i = 0; i < original->notes.count; i++) {
        if (string_starts_with(original->notes.items[i], "Substitution: "))
            text_add(&sentences, original->notes.items[i]);
    }
    return text_string(&sentences);
}

static bool run_program(Arena *arena, Verification *verification, VerifyOptions options,
                        Error *error)
{
    const Case *subject = verification->subject;
    const CaptureSettings *settings = &verification->settings;
    Strings words = subject->program->command;
    vec_unshare(arena, &words);
    vec_push(arena, &words, NULL);
    Text log = {.arena = arena};
    const RecordOptions record = {
        .words = words.items,
        .seconds =
            options.seconds > 0 && !settings->was_stopped ? options.seconds : settings->seconds,
        .frames = settings->frames,
        .widens_halves = settings->widens_halves,
        .is_repeatable = settings->is_repeatable,
        .frame_use = settings->with_frames ? FRAMES_ALWAYS : FRAMES_NEVER,
        .stand_ins = stand_ins_of(arena, verification->original),
        .folder = subject->folder,
        .log = options.is_quiet ? &log : NULL,
    };
    RunFacts *facts = &verification->facts;
    Error problem = {0};
    const bool recorded = record_program(arena, record, &verification->trace, facts, &problem);
    if (facts->ending.kind == ENDING_UNKNOWN) {
        *error = problem;
        return false;
    }
    if (!judge_ending(verification, text_string(&log)))
        return true;
    if (recorded)
        return reads_from_trace(arena, &verification->trace, facts, &verification->reads, error);
    /* A file can be judged even if no call of the program's could be seen. */
    if (subject->program->results.count == 0)
        verification->failure = problem;
    else
        vec_push(arena, &verification->notes, arena_string(arena, problem.message));
    return true;
}

static bool run_and_read(Arena *arena, Verification *verification, VerifyOptions options,
                         Error *error)
{
    const ProgramCase *program = verification->subject->program;
    ResultClaim claim;
    const bool ok =
        results_claim(&program->results, folder_of(arena, program->original), &claim, error) &&
        run_program(arena, verification, options, error);
    Error *failure = &verification->failure;
    for (size_t i = 0; ok && failure->kind == ERROR_NONE && i < program->results.count; i++)
        result_file_read(arena, program->results.items[i], &verification->images,
                         &verification->files, failure);
    results_release(&claim);
    return ok;
}

bool verify_program(Arena *arena, const Case *subject, VerifyOptions options,
                    Verification *verification, Error *error)
{
    *verification = (Verification){.subject = subject};
    if (!load_original(arena, verification, error) ||
        !run_and_read(arena, verification, options, error))
        return false;
    verification->is_matched = verification->failure.kind == ERROR_NONE;
    if (verification->is_matched &&
        !match_outputs(arena, &verification->images, &verification->reads, &verification->files,
                       &verification->matching, error))
        return false;
    verification_add_notes(arena, verification);
    return true;
}

void verification_close(Verification *verification)
{
    if (verification->trace.file)
        fclose(verification->trace.file);
    verification->trace.file = NULL;
}

/* That of the first output which is wrong. */
static PackChoice decoding_at_fault(const Matching *matching)
{
    for (size_t i = 0; i < matching->counterparts.count; i++) {
        if (matching->counterparts.items[i].kind != MATCH_RIGHT)
            return matching->counterparts.items[i].image.decoding;
    }
    return (PackChoice){0};
}

/* A call that GL refused may be the very fault, so the import goes on past it. A fault may also
 * leave right draws unused. They are kept, so that passes have the numbers that the user counts,
 * unless a pipeline cannot hold them, as with some draws for display. */
static bool import_port(Arena *arena, const Verification *verification, Imported *imported,
                        Error *error)
{
    const Trace *trace = &verification->trace;
    ImportOptions options = {.name = "port",
                             .ignore_errors = true,
                             .draws = KEEP_UNUSED_DRAWS,
                             .follows_mesa = verification->settings.with_frames};
    Error refusal = {0};
    Level level;
    if (import_trace(arena, trace, &verification->facts, options, imported, &refusal) &&
        level_for_pipeline(imported->pipeline, &level, &refusal))
        return true;
    options.draws = KEEP_USED_DRAWS;
    return import_trace(arena, trace, &verification->facts, options, imported, error);
}

const Counterpart *verification_wrong_frame(Arena *arena, const Verification *verification,
                                            WrongFrame *frame)
{
    const Counterparts *all = &verification->matching.counterparts;
    for (const Counterpart *each = all->items; each < all->items + all->count; each++) {
        OutputVerdict judged;
        Error error;
        if (!each->image.is_frame || each->kind != MATCH_WRONG ||
            !arrangement_judge(arena, &each->image, 0, &each->arrangement, &judged, &error))
            continue;
        *frame =
            (WrongFrame){judged.port->name, judged.port->data, judged.actual, judged.tolerance};
        return each;
    }
    return NULL;
}

const char *verification_picture_folder(Arena *arena, const Verification *verification)
{
    return path_join(arena, folder_of(arena, verification->subject->program->original), "mismatch");
}

/* The name that the import gave to the port's frame or read-back; NULL if it has none of the size.
 */
static const char *imported_name(const Imported *imported, const RunFacts *facts,
                                 const Sheet *sheet)
{
    const size_t call = sheet->frame > 0          ? facts->frames.items[sheet->frame - 1].call
                        : sheet->reads.count == 1 ? sheet->reads.items[0]->call
                                                  : 0;
    for (size_t i = 0; i < imported->operations.count; i++) {
        const Operation *read = imported->operations.items[i];
        const Rect region = read->command.transfer.region;
        if (read->command.kind != COMMAND_READ || read->call != call ||
            (size_t)region.width != sheet->width || (size_t)region.height != sheet->height)
            continue;
        for (size_t j = 0; j < imported->pipeline->ports.count; j++) {
            if (imported->pipeline->ports.items[j]->data == read->data)
                return imported->pipeline->ports.items[j]->name;
        }
    }
    return NULL;
}

static bool follow_frame(Arena *arena, const Verification *verification, const WrongFrame *frame,
                         const Side *original, const Side *port, const char *output,
                         Diagnosis *diagnosis, Error *error)
{
    const FollowedPixels pixels = frame_choose_pixels(frame);
    Moments due, got;
    if (!output)
        return fail(error, ERROR_REFUSED, "the port does not give '%s' in one piece", frame->name);
    if (!frame_follow(arena, original, frame->name, true, &pixels, &due, error) ||
        !frame_follow(arena, port, output, !verification->form.is_flipped, &pixels, &got, error))
        return false;
    *diagnosis = (Diagnosis){.pass_count = pipeline_cost(port->pipeline).passes};
    frame_blame(arena, frame, &pixels, &due, &got, diagnosis);
    return true;
}

bool verification_diagnose(Arena *arena, const Verification *verification, Runners *runners,
                           Diagnosis *diagnosis, Error *error)
{
    Imported imported;
    if (verification->reads.all.count == 0 && verification->reads.frames.count == 0)
        return fail(error, ERROR_REFUSED, "no read-back of the port's was seen");
    if (verification->is_unverified && pipeline_cost(verification->original).passes == 0)
        return fail(error, ERROR_REFUSED, "the original's capture has no draws");
    if (!import_port(arena, verification, &imported, error))
        return false;
    Side original = {.runners = runners, .pipeline = verification->original};
    Side port = {.runners = runners, .pipeline = imported.pipeline};
    if (!level_for_pipeline(original.pipeline, &original.level, error) ||
        !level_for_pipeline(port.pipeline, &port.level, error))
        return false;
    WrongFrame frame;
    const Counterpart *wrong = verification_wrong_frame(arena, verification, &frame);
    if (wrong)
        return follow_frame(
            arena, verification, &frame, &original, &port,
            imported_name(&imported, &verification->facts, wrong->arrangement.sheets[0]), diagnosis,
            error);
    const PackChoice decoding = decoding_at_fault(&verification->matching);
    const AlignOptions options = {.encoding = decoding.encoding,
                                  .scale = decoding.scale,
                                  .is_flipped = verification->form.is_flipped,
                                  .tolerances = verification->tolerances};
    return diagnose_programs(arena, &original, &port, &options, diagnosis, error) &&
           (diagnosis->differs ||
            fail(error, ERROR_REFUSED,
                 "no pass of the replay is wrong. Look at what the port reads, and at what it "
                 "does with the values."));
}
