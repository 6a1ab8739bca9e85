#include "cli/originals.h"

#include "conformance/markup.h"
#include "core/base/process.h"
#include "core/pipeline/file/conventions.h"

#include <math.h>
#include <stdio.h>

/* `glstep capture`, as the user would type it in the case's folder. */
static Strings capture_words(Arena *arena, const ProgramCase *program)
{
    const CaptureSettings *settings = &program->capture;
    const char *const options[] = {
        "/proc/self/exe",
        "capture",
        arena_format(arena, "--output=%s", path_resolve(arena, program->original)),
        arena_format(arena, "--seconds=%.17g", settings->seconds),
        settings->frames > 0 ? arena_format(arena, "--frames=%zu", settings->frames) : NULL,
        settings->widens_halves ? "--widen-halves" : NULL,
        settings->is_repeatable ? "--repeatable" : NULL,
        settings->with_frames ? "--with-frames" : NULL,
        settings->ignores_errors ? "--ignore-errors" : NULL,
        "--",
    };
    Strings words = {0};
    for (size_t i = 0; i < COUNT_OF(options); i++) {
        if (options[i])
            vec_push(arena, &words, options[i]);
    }
    for (size_t i = 0; i < program->record.count; i++)
        vec_push(arena, &words, program->record.items[i]);
    vec_push(arena, &words, NULL);
    return words;
}

/* A process of its own keeps a failure to its case. */
static bool record_original(Arena *arena, const Case *subject, Error *error)
{
    const ProcessOptions options = {.words = capture_words(arena, subject->program).items,
                                    .output = STREAM_INHERIT,
                                    .errors = STREAM_INHERIT,
                                    .folder = subject->folder};
    Process process;
    if (!case_may_run(subject, error) || !process_start(&process, &options, error))
        return false;
    process_wait(&process, INFINITY);
    process_stop(&process);
    return process_succeeded(&process) ||
           fail(error, ERROR_INPUT, "glstep capture %s", process_fate(arena, &process));
}

ExitStatus record_originals(Arena *arena, const Jobs *jobs, Error *error)
{
    size_t recorded = 0, kept = 0, failed = 0;
    for (size_t i = 0; i < jobs->count; i++) {
        const Case *subject = jobs->items[i].subject;
        if (!subject->program && !subject->problem_loading)
            continue;
        const char *name = markup_clean(arena, subject->name);
        if (subject->program &&
            path_exists(path_join(arena, subject->program->original, PIPELINE_FILE_NAME))) {
            kept++;
            continue;
        }
        printf("%s:\n", name);
        fflush(stdout);
        Error problem;
        if (subject->program ? record_original(arena, subject, &problem)
                             : case_may_run(subject, &problem)) {
            recorded++;
        } else {
            printf("FAILED %s: %s\n", name, markup_clean(arena, problem.message));
            failed++;
        }
    }
    if (recorded + kept + failed == 0) {
        error_set(error, ERROR_USAGE, "nothing to record: no chosen case has a command");
        return exit_status_of(error);
    }
    printf("%zu recorded, %zu there already, %zu failed\n", recorded, kept, failed);
    return failed > 0 ? EXIT_DIFFERS : EXIT_AGREES;
}
