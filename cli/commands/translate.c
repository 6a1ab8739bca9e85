/* glstep translate: one file of shaders, as GLSL or GLSL ES. */
#include "conformance/equivalence/translation.h"

#include "cli/shader_options.h"
#include "core/base/file.h"

#include <stdio.h>

static const Option options[] = {
    {"to", 0, "LEVEL", "gl20 for GLSL, or gles2 for GLSL ES 1.00"},
    {"output", 'o', "PATH", "a file, or a folder that gets one .vert or .frag a shader"},
    {"verify", 0, NULL, "run the original and the translation, and compare them"},
    {"loop-limit", 0, "N", "for gles2: the most turns that a loop with no constant bound takes"},
    OPTION_EXTENSIONS,
    OPTIONS_COMPARISON,
    {0},
};

static bool read_target(const Arguments *arguments, Level *level, StepOptions *steps, Error *error)
{
    size_t loop_limit = 0;
    if (!option_required(arguments, "to", error) || !option_level(arguments, "to", level, error) ||
        !option_count(arguments, "loop-limit", 1, MAX_LOOP_LIMIT, &loop_limit, error) ||
        !option_extensions(arguments, *level, ES_EXTENSIONS_ALL, &steps->extensions, error))
        return false;
    steps->loop_limit = (unsigned)loop_limit;
    return *level == LEVEL_GL20 || *level == LEVEL_GLES2 ||
           fail(error, ERROR_USAGE, "--to takes gl20 or gles2, whose shaders also serve for glsc2");
}

static ExitStatus verify_one(const Arguments *arguments, Runners *runners,
                             const Translation *translation, const EquivOptions *comparison,
                             Error *error)
{
    EquivResult result;
    if (!translation_verify(arguments->arena, runners, translation, *comparison, &result, error))
        return exit_status_of(error);
    const char *file = translation->shader->file;
    if (result.verdict == EQUIV_INCONCLUSIVE) {
        error_set(error, ERROR_UNSUPPORTED, "%s cannot be verified: %s", file, result.summary);
        error_hint(error, "Give --set the values that its inputs really have.");
        return exit_status_of(error);
    }
    const bool differs = result.verdict == EQUIV_DIFFERENT;
    const char *verdict = result.verdict == EQUIV_NO_RESULT ? "nothing to verify" : "verified";
    fprintf(stderr, "%s: %s: %s\n%s", file, differs ? "differs from the original" : verdict,
            result.summary, result.details);
    if (result.condition)
        fprintf(stderr, "  verified %s\n", result.condition);
    return differs ? EXIT_DIFFERS : EXIT_AGREES;
}

static ExitStatus verify(const Arguments *arguments, const Translations *translations,
                         const EquivOptions *comparison, Error *error)
{
    Runners *runners = runners_from_arguments(arguments, error);
    if (!runners)
        return exit_status_of(error);
    ExitStatus status = EXIT_AGREES;
    for (size_t i = 0; i < translations->count && status == EXIT_AGREES; i++)
        status = verify_one(arguments, runners, &translations->items[i], comparison, error);
    runners_destroy(runners);
    return status;
}

static bool print_all(const Translations *translations, Error *error)
{
    for (size_t i = 0; i < translations->count; i++) {
        const Shader *shader = translations->items[i].shader;
        if (translations->count > 1)
            printf("%s// ---- %s\n", i > 0 ? "\n" : "", shader->file);
        fputs(shader->source, stdout);
    }
    return fflush(stdout) == 0 || fail(error, ERROR_IO, "cannot write to standard output");
}

static bool spares_input(const char *input, const char *path, Error *error)
{
    if (!path_same(input, path))
        return true;
    error_set(error, ERROR_USAGE, "%s is the original, and the translation would replace it", path);
    error_hint(error, "Give -o another path.");
    return false;
}

/* A path that is not there yet is a file if it has an extension, and else a folder. */
static bool names_a_file(const char *path)
{
    if (path_exists(path))
        return !path_is_folder(path);
    return !string_ends_with(path, "/") && *path_extension(path);
}

static bool write_all(Arena *arena, const Translations *translations, const char *path,
                      Error *error)
{
    const char *input = translations->items[0].original->file;
    if (names_a_file(path) && translations->count > 1) {
        error_set(error, ERROR_USAGE, "%s gives %zu shaders, which the one file %s cannot hold",
                  input, translations->count, path);
        error_hint(error, "Give -o a folder, with a slash at its end.");
        return false;
    }
    if (names_a_file(path))
        return spares_input(input, path, error) &&
               file_write(path, bytes_of_string(translations->items[0].shader->source), error);
    Bundle bundle = {0};
    for (size_t i = 0; i < translations->count; i++) {
        const Shader *shader = translations->items[i].shader;
        if (!spares_input(input, path_join(arena, path, shader->file), error))
            return false;
        vec_push(arena, &bundle, (BundleFile){shader->file, bytes_of_string(shader->source)});
    }
    return bundle_write(&bundle, path, error);
}

static ExitStatus run(const Arguments *arguments, Error *error)
{
    Arena *arena = arguments->arena;
    Level level = LEVEL_GL20;
    StepOptions steps = {0};
    EquivOptions comparison;
    Subjects subjects = {0};
    Translations translations = {0};
    if (!read_target(arguments, &level, &steps, error) ||
        !option_comparison(arguments, &comparison, error) ||
        !option_subjects(arguments, arguments->operands.items[0], NULL, &subjects, error) ||
        !translate_subjects(arena, &subjects, level, &steps, &translations, error))
        return exit_status_of(error);
    for (size_t i = 0; i < translations.count; i++) {
        const Translation *translation = &translations.items[i];
        for (size_t j = 0; j < translation->notes.count; j++)
            fprintf(stderr, "note: %s: %s\n", translation->shader->file,
                    translation->notes.items[j]);
    }
    if (option_given(arguments, "verify")) {
        const ExitStatus status = verify(arguments, &translations, &comparison, error);
        if (status != EXIT_AGREES)
            return status;
    }
    const char *path = option_value(arguments, "output");
    const bool written =
        path ? write_all(arena, &translations, path, error) : print_all(&translations, error);
    return written ? EXIT_AGREES : exit_status_of(error);
}

const Subcommand translate_command = {
    .name = "translate",
    .usage = "--to gl20|gles2 [--verify] [-o PATH] FILE",
    .summary = "translate one shader to GLSL or GLSL ES",
    .description =
        "FILE is ARB assembly, GLSL 1.10 or 1.20, or GLSL ES 1.00. The translation keeps its names "
        "and comments, and goes to standard output unless -o is given. A file with a vertex and a "
        "fragment program gives a matching pair. For gles2, a shader with several render targets "
        "gives one shader a target.\n\n"
        "With --verify they are compared as by 'glstep equiv', and nothing is written unless they "
        "agree. If that rests on a condition, such as a loop limit, the last line says so.",
    .example = "glstep translate --to gl20 --verify blur.fp\n"
               "glstep translate --to gles2 -o shaders/ interaction.vfp",
    .options = options,
    .min_operands = 1,
    .max_operands = 1,
    .run = run,
};
