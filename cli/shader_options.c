/* The options that `translate` and `equiv` share. */
#include "cli/shader_options.h"

#include <stdio.h>

bool option_subjects(const Arguments *arguments, const char *path, const Stage *fallback,
                     Subjects *subjects, Error *error)
{
    const char *name = option_value(arguments, "stage");
    if (name && !string_equal(name, "vertex") && !string_equal(name, "fragment"))
        return fail(error, ERROR_USAGE, "--stage takes vertex or fragment, not '%s'", name);
    const Stage stage = string_equal(name, "vertex") ? STAGE_VERTEX : STAGE_FRAGMENT;
    return subjects_load(arguments->arena, path, name ? &stage : NULL, fallback, subjects, error);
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
