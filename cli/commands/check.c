/* glstep check: runs cases at every level and through every step. */
#include "cli/common.h"
#include "cli/originals.h"
#include "cli/reports.h"
#include "conformance/harness/baseline.h"
#include "conformance/harness/harness.h"
#include "conformance/markup.h"
#include "conformance/report/report.h"

#include <sched.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* Each worker has its own runners, which compile every shader again, so more gain little. */
enum { DEFAULT_MAX_WORKERS = 4, PROGRESS_LINES = 10 };

typedef struct Check {
    Selection selection;
    HarnessOptions harness;
    Baseline baseline;
} Check;

static bool read_stage_list(const Arguments *arguments, const char *option, CheckStage first,
                            CheckStage end, Selection *selection, Error *error)
{
    const Strings names = option_list(arguments, option);
    for (size_t i = 0; i < names.count; i++) {
        CheckStage stage;
        if (!check_stage_parse(names.items[i], &stage, error))
            return false;
        if (stage < first || stage >= end)
            return fail(error, ERROR_USAGE, "'%s' is not a %s; it goes with --%s", names.items[i],
                        option, first == CHECK_FIRST_LEVEL ? "step" : "level");
        selection->stages[stage] = true;
    }
    return true;
}

static bool read_shard(const char *text, Selection *selection, Error *error)
{
    if (!text)
        return true;
    char *end = NULL;
    const bool digits = text[strspn(text, "0123456789/")] == '\0' && strlen(text) < 18;
    selection->shard = strtoul(text, &end, 10);
    selection->shard_count = *end == '/' ? strtoul(end + 1, &end, 10) : 0;
    return (digits && !*end && selection->shard >= 1 &&
            selection->shard <= selection->shard_count) ||
           fail(error, ERROR_USAGE, "--shard takes I/N with I from 1 to N, as in 1/4, not '%s'",
                text);
}

static bool read_selection(const Arguments *arguments, Selection *selection, Error *error)
{
    selection->operands = arguments->operands;
    selection->everything = option_given(arguments, "all");
    selection->named = option_given(arguments, "level") || option_given(arguments, "step");
    for (CheckStage stage = 0; stage < CHECK_STAGE_COUNT; stage++)
        selection->stages[stage] =
            !selection->named && (!option_given(arguments, "profile") ||
                                  level_has(check_stage_level(stage), FEATURE(ESSL)));
    /* A user's program runs as it is, so no profile can hold it. */
    selection->stages[CHECK_PROGRAM] &= !option_given(arguments, "profile");
    return read_stage_list(arguments, "level", CHECK_FIRST_LEVEL, CHECK_FIRST_STEP, selection,
                           error) &&
           read_stage_list(arguments, "step", CHECK_FIRST_STEP, CHECK_STAGE_COUNT, selection,
                           error) &&
           read_shard(option_value(arguments, "shard"), selection, error);
}

/* One line that rewrites itself on a terminal, and a few plain lines in a log. */
static void show_progress(size_t done, size_t total, const Case *subject, const Tally *so_far,
                          void *context)
{
    (void)context;
    Arena arena = {0};
    const char *line =
        arena_format(&arena, "[%zu/%zu] %s; %s", done, total, tally_text(&arena, so_far),
                     markup_clean(&arena, subject->name));
    if (isatty(STDERR_FILENO))
        fprintf(stderr, "\r\033[K%.79s", done < total ? line : "");
    else if (done * PROGRESS_LINES / total != (done - 1) * PROGRESS_LINES / total)
        fprintf(stderr, "%s\n", line);
    arena_free(&arena);
}

static size_t default_workers(void)
{
    cpu_set_t cores;
    const int count = sched_getaffinity(0, sizeof cores, &cores) == 0 ? CPU_COUNT(&cores) : 1;
    return count < DEFAULT_MAX_WORKERS ? (size_t)count : DEFAULT_MAX_WORKERS;
}

static bool read_check(const Arguments *arguments, Check *check, Error *error)
{
    check->harness = (HarnessOptions){.workers = default_workers(),
                                      .wants_evidence = option_given(arguments, "html"),
                                      .progress = show_progress};
    const char *baseline = option_value(arguments, "baseline");
    return read_selection(arguments, &check->selection, error) &&
           option_runners(arguments, &check->harness.runners, error) &&
           option_profile(arguments, &check->harness.profile, error) &&
           option_count(arguments, "jobs", 1, HARNESS_MAX_WORKERS, &check->harness.workers,
                        error) &&
           (!baseline || baseline_load(arguments->arena, baseline, &check->baseline, error));
}

static const char *owed_stages(Arena *arena, const Report *report)
{
    Strings stages = {0};
    for (size_t i = 0; i < report->results.count; i++) {
        if (report->results.items[i].is_owed)
            strings_add_once(arena, &stages, check_stage_name(report->results.items[i].stage));
    }
    return quoted_names(arena, &stages);
}

static ExitStatus conclude(Arena *arena, const Report *report, Error *error)
{
    const Tally tally = report_tally(report);
    const bool is_empty = tally.statuses[STATUS_UNSUPPORTED] == tally.total;
    if (is_empty)
        error_set(error, ERROR_UNSUPPORTED, "nothing was checked: every result is unsupported");
    else if (tally.owed > 0)
        error_set(error, ERROR_UNSUPPORTED, "asked for by name, but could not be checked: %s",
                  owed_stages(arena, report));
    if (report->has_baseline ? tally.changes[CHANGE_REGRESSION] > 0
                             : status_is_failure(tally.worst))
        return EXIT_DIFFERS;
    return is_empty || tally.owed > 0 ? EXIT_CANNOT_RUN : EXIT_AGREES;
}

static ExitStatus run_check(const Arguments *arguments, Error *error)
{
    static const char *const repeated[] = {"driver", "runner", "timeout", "profile", NULL};
    Arena *arena = arguments->arena;
    Check check = {0};
    CheckPlan plan;
    if (!read_check(arguments, &check, error) || !plan_check(arena, &check.selection, &plan, error))
        return exit_status_of(error);
    if (option_given(arguments, "list")) {
        for (size_t i = 0; i < plan.jobs.count; i++)
            puts(markup_clean(arena, plan.jobs.items[i].subject->name));
        return EXIT_AGREES;
    }
    if (option_given(arguments, "record"))
        return record_originals(arena, &plan.jobs, error);

    if (!reports_have_room(arguments, error))
        return exit_status_of(error);
    Report report = {.repeat_options = repeat_options(arguments, repeated)};
    report.profile = check.harness.profile ? check.harness.profile->name : NULL;
    harness_run(arena, &plan, &check.harness, &report);
    if (option_given(arguments, "baseline")) {
        baseline_apply(arena, &check.baseline, &report);
        baseline_find_vanished(arena, &check.baseline, &plan, &report);
    }
    const bool written = write_reports(arguments, &report, error);
    fputs(report_text(arena, &report), stdout);
    const ExitStatus status = written ? conclude(arena, &report, error) : exit_status_of(error);
    report_free(&report);
    return status;
}

static const Option options[] = {
    {"level", 0, "LEVEL,..", "check these levels: gl13, gl20, gles2, glsc2, gles31"},
    {"step", 0, "STEP,..", "check these steps, each alone; 'sequence' is all of them in turn"},
    {"all", 0, NULL, "add the large cases, and take every case through every step"},
    {"list", 0, NULL, "print the names of the chosen cases, and run nothing"},
    {"jobs", 'j', "N", "run N cases at a time (default: one a core, up to 4)"},
    {"shard", 0, "I/N", "run the I-th of N equal parts, counted from 1"},
    {"baseline", 0, "FILE", "fail only on what is worse than in this earlier --json report"},
    {"record", 0, NULL,
     "capture the missing originals of cases that are programs, and check nothing"},
    OPTIONS_REPORTS,
    OPTION_PROFILE,
    OPTION_DRIVER,
    OPTION_RUNNER,
    OPTION_TIMEOUT,
    {0},
};

const Subcommand check_command = {
    .name = "check",
    .usage = "[PATTERN|DIR...] [OPTION...]",
    .summary = "run cases at every level and through every step",
    .description =
        "Runs the corpus at every level, through each migration step alone, and through all the "
        "steps in sequence. Every result is held against its golden, the expected values, and a "
        "step's also against the step's own input. A failure is traced to its first wrong "
        "pass.\n\n"
        "A DIR takes the corpus's place: every case file in it is run, and every pipeline.yaml "
        "with goldens. A PATTERN chooses the cases that have it as a part of their name, and may "
        "hold * and ?.\n\n"
        "A case may be a program of your own, which is judged as by `glstep verify`. Its command "
        "runs only if you name its case file, or the folder that the file is in.\n\n"
        "The exit status is 0 if nothing failed, 1 if something did, and 3 if nothing could run, "
        "or a level or step that was named could not.",
    .example = "glstep check\n"
               "glstep check fft/real --level gles2 --step pack\n"
               "glstep check my-port --junit results.xml --html report",
    .options = options,
    .max_operands = SIZE_MAX,
    .run = run_check,
};
