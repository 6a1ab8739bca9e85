/* glstep import: writes a trace that was recorded elsewhere as a pipeline. */
#include "cli/captured.h"
#include "core/base/file.h"

#include <errno.h>
#include <string.h>

static ExitStatus run_import(const Arguments *arguments, Error *error)
{
    Arena *arena = arguments->arena;
    const char *path = arguments->operands.items[0];
    if (!option_required(arguments, "output", error))
        return exit_status_of(error);
    const Trace trace = {path_is_folder(path) ? NULL : fopen(path, "rbe"), path, false};
    if (!trace.file) {
        error_set(error, ERROR_IO, "%s: %s", path, strerror(path_is_folder(path) ? EISDIR : errno));
        return exit_status_of(error);
    }
    const char *base = path_base(path);
    const char *name = arena_copy(arena, base, strlen(base) - strlen(path_extension(base)));
    RunFacts facts;
    const bool is_whole = facts_from_trace(arena, &trace, &facts, error);
    if (is_whole)
        facts_find_sources(arena, &facts, path);
    const ExitStatus status =
        is_whole ? write_captured(arguments, &trace, &facts, name, error) : exit_status_of(error);
    fclose(trace.file);
    return status;
}

const Subcommand import_command = {
    .name = "import",
    .usage = "TRACE -o DIR [OPTION]...",
    .summary = "turn an apitrace file into a pipeline",
    .description =
        "Does what `glstep capture` does, with a trace that was recorded elsewhere.\n\n"
        "A trace from `glstep capture --trace` holds what the program read back. One from apitrace "
        "alone does not, so apitrace's player replays it here, and that run gives the reference "
        "values. The pipeline's notes say which it was.",
    .example = "apitrace trace -o old.trace ./legacy-program\n"
               "glstep import old.trace -o old",
    .options = (const Option[]){OPTIONS_CAPTURED, {0}},
    .min_operands = 1,
    .max_operands = 1,
    .run = run_import,
};
