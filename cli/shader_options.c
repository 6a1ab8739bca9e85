/* The options that `translate` and `equiv` share. */
#include "cli/shader_options.h"

#include "core/base/ascii.h"
#include "core/base/file.h"

#include <stdio.h>
#include <string.h>

/* A macro with parameters is written NAME(a,b)=BODY. */
static bool is_definition(const char *text)
{
    const char *end = text;
    while (is_letter(*end) || *end == '_' || (end > text && is_digit(*end)))
        end++;
    return end > text && strchr("=(", *end) && !strpbrk(text, "\r\n") && !strstr(text, "/*") &&
           !string_ends_with(text, "\\");
}

ShaderFiles *option_shader_files(const Arguments *arguments, Error *error)
{
    ShaderFiles *files = arena_new(arguments->arena, ShaderFiles);
    *files = (ShaderFiles){.arena = arguments->arena,
                           .defines = option_values(arguments, "define"),
                           .include_folders = option_values(arguments, "include-dir")};
    for (size_t i = 0; i < files->defines.count; i++) {
        if (!is_definition(files->defines.items[i])) {
            error_set(error, ERROR_USAGE, "-D takes NAME or NAME=VALUE on one line, not '%s'",
                      files->defines.items[i]);
            return NULL;
        }
    }
    for (size_t i = 0; i < files->include_folders.count; i++) {
        if (!path_is_folder(files->include_folders.items[i])) {
            error_set(error, ERROR_USAGE, "-I takes a folder, and %s is none",
                      files->include_folders.items[i]);
            return NULL;
        }
    }
    return files;
}

bool option_stage(const Arguments *arguments, StageChoice *choice, Error *error)
{
    static const Stage stages[] = {STAGE_VERTEX, STAGE_FRAGMENT};
    const char *name = option_value(arguments, "stage");
    if (name && !string_equal(name, "vertex") && !string_equal(name, "fragment"))
        return fail(error, ERROR_USAGE, "--stage takes vertex or fragment, not '%s'", name);
    choice->only = name ? &stages[string_equal(name, "fragment")] : NULL;
    return true;
}

void print_subject_notes(const Subjects *subjects)
{
    for (size_t i = 0; i < subjects->count; i++) {
        const Subject *subject = subjects->items[i];
        for (size_t j = 0; j < subject->notes.count; j++)
            fprintf(stderr, "note: %s: %s\n", subject->file, subject->notes.items[j]);
    }
}

/* Else a pass would seem to hold on the machine of that runner. It is no error, since a script may
 * give every command the same runners. */
static void note_unused_runners(const Arguments *arguments)
{
    const Strings assignments = option_values(arguments, "runner");
    RunnerOptions runners = {0};
    for (size_t i = 0; i < assignments.count; i++)
        runner_options_add(&runners, assignments.items[i], &(Error){0});
    for (Level level = 0; level < LEVEL_COUNT; level++) {
        if (level != LEVEL_GL20 && runners.commands[level])
            fprintf(stderr,
                    "note: the %s runner is not used: shaders are compared at gl20 only, so this "
                    "says nothing of its driver\n",
                    level_name(level));
    }
}

bool option_comparison(const Arguments *arguments, EquivOptions *options, Error *error)
{
    *options = (EquivOptions){.rounds = EQUIV_ROUNDS,
                              .tolerance = EQUIV_TOLERANCE,
                              .settings = option_values(arguments, "set")};
    size_t seed = 0;
    if (!option_count(arguments, "seed", 0, UINT32_MAX, &seed, error) ||
        !option_number(arguments, "tolerance", &options->tolerance, error))
        return false;
    options->seed = seed;
    note_unused_runners(arguments);
    return (options->tolerance >= 0 && options->tolerance < 1) ||
           fail(error, ERROR_USAGE, "--tolerance takes a number from 0 to below 1");
}
