/* glstep verify: a check of one case, which is the user's own program. */
#include "cli/common.h"
#include "cli/reports.h"
#include "conformance/harness/harness.h"
#include "conformance/report/report.h"
#include "core/base/file.h"

#include <stdio.h>

static bool read_program(const Arguments *arguments, Case *subject, Error *error)
{
    Arena *arena = arguments->arena;
    const Strings *operands = &arguments->operands;
    ProgramCase *program = arena_new(arena, ProgramCase);
    *program = (ProgramCase){.original = operands->items[0],
                             .results = option_values(arguments, "result"),
                             .is_flipped = option_given(arguments, "flip"),
                             .is_named = true};
    for (size_t i = 1; i < operands->count; i++)
        vec_push(arena, &program->command, operands->items[i]);
    *subject = (Case){.name = case_of_pipeline(arena, program->original)->name,
                      .program = program,
                      .has_tolerance = option_given(arguments, "tolerance")};
    subject->group = subject->name;
    const Strings choices = option_list(arguments, "decode");
    for (size_t i = 0; i < choices.count; i++) {
        if (!step_options_add_packing(arena, &program->decoding, choices.items[i], error))
            return false;
    }
    return option_number(arguments, "tolerance", &subject->tolerance.l2, error);
}

static ExitStatus conclude(Arena *arena, const Result *result, Error *error)
{
    if (result->obstacle != ERROR_NONE) {
        error_set(error, result->obstacle, "%s", result->message);
        return exit_status_of(error);
    }
    print_notes(&result->notes);
    fputs(report_program_text(arena, result), stdout);
    return result->status == STATUS_PASS ? EXIT_AGREES : EXIT_DIFFERS;
}

static ExitStatus run_verify(const Arguments *arguments, Error *error)
{
    static const char *const repeated[] = {"decode",  "result", "flip", "tolerance",
                                           "timeout", "runner", NULL};
    Arena *arena = arguments->arena;
    Case subject;
    HarnessOptions options = {.workers = 1, .wants_evidence = option_given(arguments, "html")};
    if (!read_program(arguments, &subject, error) ||
        !option_runners(arguments, &options.runners, error) || !reports_have_room(arguments, error))
        return exit_status_of(error);
    CheckPlan plan = {.selection.named = true};
    vec_push(arena, &plan.jobs, (CheckJob){.subject = &subject, .stages[CHECK_PROGRAM] = true});
    Report report = {.repeat_options = repeat_options(arguments, repeated)};
    harness_run(arena, &plan, &options, &report);
    Error unwritten;
    const bool written = write_reports(arguments, &report, &unwritten);
    const ExitStatus status = conclude(arena, &report.results.items[0], error);
    report_free(&report);
    if (!written)
        *error = unwritten;
    return written ? status : exit_status_of(error);
}

const Subcommand verify_command = {
    .name = "verify",
    .usage = "ORIGINAL [OPTION]... -- COMMAND...",
    .summary = "check your own port against a capture of the original",
    .description =
        "Runs COMMAND, and holds what it reads back to the outputs of ORIGINAL, a folder that "
        "`glstep capture` wrote. COMMAND may use any of the four levels, and runs with the options "
        "that ORIGINAL was captured with.\n\n"
        "Read-backs are paired with outputs by content and shape, so they may come in another "
        "order, in pieces or in another format. The verdict rests on what the program itself "
        "read. If that is wrong, both programs are replayed to find the first wrong pass.\n\n"
        "The exit status is 0 if every output agrees. It is 1 if one differs or is missing, or if "
        "the program fails, crashes or hangs.",
    .example = "glstep capture -o old -- ./legacy 256\n"
               "glstep verify old -- ./port 256\n"
               "glstep verify old --decode float32 -- ./port-es 256\n"
               "glstep verify old --result out.npy -- ./port-sc 256 out.npy",
    .options =
        (const Option[]){
            {"decode", 0, "[OUTPUT=]ENCODING",
             "the port packs numbers: float32, fixed16:SCALE, uint8, int8, uint32 or int32"},
            {"result", 0, "FILE",
             "judge this file, which the port writes: raw, .npy, text or a picture"},
            {"flip", 0, NULL, "the port's rows are in the other order"},
            {"tolerance", 0, "ERROR",
             "the relative L2 error that is allowed; 0 asks for the same values"},
            {"timeout", 0, "SECONDS",
             "how long the port may run (default: as long as the original might)"},
            OPTIONS_REPORTS,
            OPTION_RUNNER,
            {0},
        },
    .min_operands = 2,
    .max_operands = SIZE_MAX,
    .run = run_verify,
};
