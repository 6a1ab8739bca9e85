/* glstep capture: records a program as it runs, and writes it as a pipeline. */
#include "capture/record.h"
#include "cli/captured.h"
#include "cli/proposed.h"
#include "conformance/cases/capture_settings.h"
#include "core/base/file.h"

#include <errno.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>

/* Keeps whatever there is, since the trace of a run that went wrong is wanted most. */
static bool keep_trace(const Trace *trace, const char *path, Error *error)
{
    struct stat status;
    if (!path || !trace->file || fstat(fileno(trace->file), &status) != 0 || status.st_size == 0)
        return true;
    void *bytes =
        mmap(NULL, (size_t)status.st_size, PROT_READ, MAP_PRIVATE, fileno(trace->file), 0);
    if (bytes == MAP_FAILED)
        return fail(error, ERROR_IO, "%s: %s", path, strerror(errno));
    const bool ok = file_write(path, (Bytes){bytes, (size_t)status.st_size}, error);
    munmap(bytes, (size_t)status.st_size);
    return ok;
}

static bool read_options(const Arguments *arguments, RecordOptions *options, Error *error)
{
    Strings words = arguments->operands;
    vec_unshare(arguments->arena, &words);
    vec_push(arguments->arena, &words, NULL);
    *options = (RecordOptions){
        .words = words.items,
        .seconds = CAPTURE_DEFAULT_SECONDS,
        .may_force_compiling = true,
        .is_repeatable = option_given(arguments, "repeatable"),
        .frame_use = option_given(arguments, "with-frames") ? FRAMES_ALWAYS : FRAMES_UNLESS_READ,
        .widens_halves = option_given(arguments, "widen-halves")};
    if (!option_required(arguments, "output", error) ||
        !option_runners(arguments, &(RunnerOptions){0}, error) ||
        !option_count(arguments, "frames", 1, SIZE_MAX, &options->frames, error) ||
        !option_number(arguments, "seconds", &options->seconds, error))
        return false;
    const char *kept = option_value(arguments, "trace");
    if ((kept && !file_may_write(kept, error)) ||
        !option_proposal(arguments, &(ProposalRequest){0}, error))
        return false;
    return options->seconds > 0 || fail(error, ERROR_USAGE, "--seconds must be above 0");
}

static ExitStatus run_capture(const Arguments *arguments, Error *error)
{
    RecordOptions options;
    if (!read_options(arguments, &options, error))
        return exit_status_of(error);
    Trace trace;
    RunFacts facts;
    const char *kept = option_value(arguments, "trace");
    const bool ran = record_program(arguments->arena, options, &trace, &facts, error);
    facts.command = options.words[0];
    const bool recorded = keep_trace(&trace, kept, ran ? error : &(Error){0}) && ran;
    const ExitStatus status =
        recorded ? write_captured(arguments, &trace, &facts, path_base(options.words[0]), error)
                 : exit_status_of(error);
    if (recorded && error->kind == ERROR_REFUSED) {
        for (size_t i = 0; i < facts.notes.count; i++)
            error_hint(error, "%s", facts.notes.items[i]);
        if (!kept)
            error_hint(error, "To see the calls, give --trace FILE and run: apitrace dump FILE");
    }
    if (trace.file)
        fclose(trace.file);
    return status;
}

const Subcommand capture_command = {
    .name = "capture",
    .usage = "-o DIR [OPTION]... -- COMMAND...",
    .summary = "record an unmodified OpenGL program as a pipeline",
    .description =
        "Runs COMMAND under apitrace, and writes what it computed as DIR/pipeline.yaml. Its "
        "uploads become inputs, and its read-backs become outputs, with the values that it really "
        "read as goldens. If it reads nothing back, the frames that it shows are the outputs. It "
        "may use GLX, GLUT or EGL. With no DISPLAY, glstep starts Xvfb.\n\n"
        "Capture ends by running the pipeline, and succeeds only if that gives the saved values. "
        "A frame is held to the rule for pictures. What reaches an output and has no place in a "
        "pipeline is refused, with the number and name of its call.",
    .example = "glstep capture -o old -- ./legacy-program 256\n"
               "glstep capture -o old --frames 3 --repeatable -- glxgears",
    .options =
        (const Option[]){
            OPTIONS_CAPTURED,
            {"frames", 0, "N", "end the program after it has shown N frames"},
            {"repeatable", 0, NULL, "make the clocks follow the frames, and fix the process id"},
            {"with-frames", 0, NULL, "make the frames outputs even if the program reads back"},
            {"seconds", 0, "N", "stop the program after N seconds (default 60)"},
            {"trace", 0, "FILE", "keep the trace, which holds the saved values too"},
            {"widen-halves", 0, NULL, "give the program 32-bit float textures for its 16-bit ones"},
            {0},
        },
    .min_operands = 1,
    .max_operands = SIZE_MAX,
    .run = run_capture,
};
