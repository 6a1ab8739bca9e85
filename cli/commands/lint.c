/* glstep lint: lists what a level lacks in sources and shaders, and the steps that deal with it. */
#include "cli/shader_options.h"

#include "migrate/lint/lint.h"

#include <stdio.h>

static bool lint_operands(const Arguments *arguments, Lint *lint, Error *error)
{
    const ShaderFiles *files = option_shader_files(arguments, error);
    if (!files)
        return false;
    lint->defines = files->defines;
    lint->include_folders = files->include_folders;
    for (size_t i = 0; i < arguments->operands.count; i++) {
        if (!lint_path(lint, arguments->operands.items[i], error))
            return false;
    }
    return lint->files > 0 ||
           fail(error, ERROR_USAGE, "there is no C or C++ source and no shader in %s",
                arguments->operands.items[0]);
}

static ExitStatus run(const Arguments *arguments, Error *error)
{
    Lint lint = {.arena = arguments->arena};
    if (!option_required(arguments, "level", error) ||
        !option_level(arguments, "level", &lint.level, error) ||
        !option_profile(arguments, &lint.profile, error) ||
        !option_extensions(arguments, lint.level, profile_extensions(lint.profile),
                           &lint.extensions, error))
        return exit_status_of(error);
    if (lint.profile && !level_has(lint.level, FEATURE(ESSL))) {
        error_set(error, ERROR_USAGE, "--profile goes with --level gles2 or glsc2");
        return exit_status_of(error);
    }
    lint.registry = registry_load(arguments->arena, lint.extensions, error);
    if (!lint.registry || !lint_operands(arguments, &lint, error))
        return exit_status_of(error);
    lint_finish(&lint);
    print_notes(&lint.notes);
    const char *sarif = option_value(arguments, "sarif");
    if (sarif && !lint_write_sarif(&lint, sarif, error))
        return exit_status_of(error);
    if (!string_equal(sarif, "/dev/stdout"))
        lint_print(&lint, stdout);
    return lint.findings.count > 0 ? EXIT_DIFFERS : EXIT_AGREES;
}

const Subcommand lint_command = {
    .name = "lint",
    .usage =
        "--level L [--profile P] [--extensions NAME,..] [-D NAME] [-I DIR] [--sarif FILE] FILE...",
    .summary = "list what a level lacks in sources and shaders",
    .description =
        "Reads C and C++ sources, shaders, Brook programs and folders of them. It lists each "
        "call, enum and shader feature that the level lacks, with its replacement and the step "
        "that deals with it, and ends with a count by step. Shaders inside C strings are read "
        "too.\n\n"
        "The exit status is 1 if there is a finding.",
    .example = "glstep lint --level gles2 src\n"
               "glstep lint --level glsc2 --sarif lint.sarif main.c shaders",
    .options =
        (const Option[]){
            {"level", 0, "L", "gl13, gl20, gles2 or glsc2"},
            OPTION_PROFILE,
            OPTION_EXTENSIONS,
            OPTIONS_PREPROCESSOR,
            {"sarif", 0, "FILE", "also write the findings as SARIF 2.1.0"},
            {NULL, 0, NULL, NULL},
        },
    .min_operands = 1,
    .max_operands = SIZE_MAX,
    .run = run,
};
