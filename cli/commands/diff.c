/* glstep diff: compares two things that hold or compute arrays, and traces a difference. */
#include "cli/diff/diff.h"
#include "cli/common.h"
#include "core/base/file.h"

#include <stdio.h>

static bool read_request(const Arguments *arguments, const Operand operands[2],
                         DiffRequest *request, Error *error)
{
    *request = (DiffRequest){.has_tolerance = option_given(arguments, "tolerance")};
    if (!option_inputs(arguments, &request->given, error) ||
        !option_number(arguments, "tolerance", &request->options.tolerances.otherwise.l2, error) ||
        !option_decode(arguments, &request->options, error))
        return false;
    const bool runs = operands[0].kind == OPERAND_RUN || operands[1].kind == OPERAND_RUN;
    if (request->given.count > 0 &&
        (!runs || operands[0].kind == OPERAND_CPU || operands[1].kind == OPERAND_CPU))
        return fail(error, ERROR_USAGE,
                    "--input needs a pipeline to run, and does not go with @cpu");
    return true;
}

static bool compare(const Arguments *arguments, Operand operands[2], Comparison *comparison,
                    Error *error)
{
    Arena *arena = arguments->arena;
    DiffRequest request;
    if (!read_request(arguments, operands, &request, error))
        return false;
    const bool is_port = operands[0].kind == OPERAND_RUN && operands[1].kind == OPERAND_RUN &&
                         are_two_programs(operands[0].side.pipeline, operands[1].side.pipeline);
    if (!is_port && option_given(arguments, "decode"))
        return fail(error, ERROR_USAGE, "--decode is for the captures of two different programs");
    Hazards *hazards = &comparison->diagnosis.hazards;
    for (size_t i = 0; i < 2; i++) {
        comparison->sides[i].operand = operands[i].text;
        if (operands[i].kind != OPERAND_RUN || precheck_and_report(operands[i].side.pipeline))
            continue;
        const Hazards found = precheck_pipeline(arena, operands[i].side.pipeline);
        for (size_t k = 0; k < found.count; k++)
            vec_push(arena, hazards, found.items[k]);
    }
    const bool ok = is_port ? compare_programs(arena, &request, operands, comparison, error)
                            : compare_by_name(arena, &request, operands, comparison, error);
    comparison->agrees &= hazards->count == 0;
    return ok;
}

/* The runners that the operands were loaded with make way for one set a side. */
static bool separate_runners(const Arguments *arguments, Operand operands[2], Runners *runners[2],
                             Error *error)
{
    const Operand *a = &operands[0];
    const Operand *b = &operands[1];
    const bool both_run = a->kind == OPERAND_RUN && b->kind == OPERAND_RUN;
    RunnerOptions options[2];
    if (!option_side_runners(
            arguments, both_run && a->side.level == b->side.level ? a->side.level : LEVEL_COUNT,
            options, error))
        return false;
    if (b->kind != OPERAND_RUN && option_list(arguments, "driver").count == 1)
        options[0].driver = options[1].driver;
    runners_for_sides(options, runners);
    operands[0].side.runners = runners[0];
    operands[1].side.runners = runners[1];
    return true;
}

static const char *html_path(const Arguments *arguments)
{
    const char *folder = option_value(arguments, "html");
    return folder ? path_join(arguments->arena, folder, "index.html") : NULL;
}

/* A file that cannot be written does not cost the other. */
static bool write_reports(const Arguments *arguments, const Comparison *comparison, Error *error)
{
    Arena *arena = arguments->arena;
    const char *json = option_value(arguments, "json");
    const char *html = html_path(arguments);
    bool ok = !json || file_write(json, bytes_of_string(comparison_json(arena, comparison)), error);
    if (html)
        ok &= file_write(html, bytes_of_string(comparison_html(arena, comparison)), error);
    return ok;
}

static ExitStatus run(const Arguments *arguments, Error *error)
{
    Arena *arena = arguments->arena;
    const char *const reports[] = {option_value(arguments, "json"), html_path(arguments)};
    RunnerOptions options[2];
    Runners *runners[2] = {NULL, NULL};
    Operand operands[2];
    Comparison comparison = {0};
    bool ok = option_side_runners(arguments, LEVEL_COUNT, options, error);
    if (ok)
        runners_for_sides(options, runners);
    for (size_t i = 0; ok && i < 2; i++) {
        const char *text = arguments->operands.items[i];
        operands[i] =
            (Operand){.text = text, .kind = operand_kind(arena, text), .side.runners = runners[i]};
        ok = (!reports[i] || file_may_write(reports[i], error)) &&
             operand_load(arena, &operands[i], error);
    }
    ok = ok && separate_runners(arguments, operands, runners, error) &&
         compare(arguments, operands, &comparison, error);
    fputs(comparison_text(arena, &comparison), stdout);
    ok = ok && write_reports(arguments, &comparison, error);
    runners_destroy_sides(runners);
    return !ok ? exit_status_of(error) : comparison.agrees ? EXIT_AGREES : EXIT_DIFFERS;
}

static const Option options[] = {
    {"tolerance", 0, "ERROR",
     "the relative L2 error that still agrees (default: the case's, else 0)"},
    OPTION_INPUT,
    OPTION_DECODE,
    {"json", 0, "FILE", "write what was found as JSON"},
    {"html", 0, "DIR", "write a report that opens from DIR/index.html"},
    OPTION_DRIVERS,
    OPTION_RUNNER,
    OPTION_TIMEOUT,
    {0},
};

const Subcommand diff_command = {
    .name = "diff",
    .usage = "[OPTION...] A B",
    .summary = "compare two results or runs, and trace a difference to its pass",
    .description =
        "A and B are each an array file, a folder of results, a pipeline, or a case of the corpus. "
        "A pipeline or case may end in @LEVEL, in @STEP, or in @cpu for its goldens. A is what is "
        "expected.\n\n"
        "Where they differ, diff finds the first pass that does, shows its program and the first "
        "wrong texel, and names the likely cause.\n\n"
        "The captures of two programs are compared by what each really read back. Their uploads "
        "and passes are paired by data flow and content.\n\n"
        "One --driver applies to B alone, which compares two drivers. Of two, the first is A's. So "
        "does --runner, when both run at the same level.",
    .example = "glstep diff old/sum.npy new/sum.npy\n"
               "glstep diff old/pipeline.yaml new/pipeline.yaml\n"
               "glstep diff fft/noise/1024@gl13 fft/noise/1024@gles2\n"
               "glstep diff captured ported --decode float32 --html report\n"
               "glstep diff captured captured --driver llvmpipe,softpipe",
    .options = options,
    .min_operands = 2,
    .max_operands = 2,
    .run = run,
};
