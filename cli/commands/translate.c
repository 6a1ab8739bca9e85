/* glstep translate: shaders, as GLSL or GLSL ES. */
#include "conformance/equivalence/translation.h"

#include "cli/shader_options.h"
#include "core/base/file.h"
#include "core/level/extensions.h"
#include "migrate/translate/c_header.h"

#include <stdio.h>

static const Option options[] = {
    {"to", 0, "LEVEL", "gl20 for GLSL, or gles2 for GLSL ES 1.00"},
    {"output", 'o', "PATH", "a file, or a folder that gets one .vert or .frag a shader"},
    {"c-string", 0, NULL, "write C strings, as -o does for a file that ends in .h or .c"},
    {"verify", 0, NULL, "run the original and the translation, and compare them"},
    {"loop-limit", 0, "N", "for gles2: the most trips of a loop that has no constant bound"},
    OPTION_EXTENSIONS,
    OPTION_PROFILE,
    OPTIONS_COMPARISON,
    {0},
};

/* What a port in mediump needs, to count its rounding as rounding. */
static const double MEDIUMP_PORT_TOLERANCE = 1e-3;

/* A GPU's extensions are there to be used, unless the user names fewer. */
static bool read_extensions(const Arguments *arguments, TranslateOptions *target, Error *error)
{
    const EsExtensions offered = profile_extensions(target->profile);
    if (option_given(arguments, "extensions") || offered == ES_EXTENSIONS_ALL)
        return option_extensions(arguments, target->level, offered, &target->steps.extensions,
                                 error);
    target->steps.extensions = offered & level_extensions(target->level);
    return true;
}

static bool read_target(const Arguments *arguments, TranslateOptions *target, Error *error)
{
    size_t loop_limit = 0;
    *target = (TranslateOptions){.level = LEVEL_GLES2};
    if (!option_profile(arguments, &target->profile, error) ||
        (!target->profile && !option_required(arguments, "to", error)) ||
        !option_level(arguments, "to", &target->level, error) ||
        !option_count(arguments, "loop-limit", 1, MAX_LOOP_LIMIT, &loop_limit, error))
        return false;
    target->steps.loop_limit = (unsigned)loop_limit;
    target->steps.no_highp = profile_lacks_highp(target->profile);
    if (target->level != LEVEL_GL20 && target->level != LEVEL_GLES2)
        return fail(error, ERROR_USAGE,
                    "--to takes gl20 or gles2, whose shaders also serve for glsc2");
    if (target->profile && target->level != LEVEL_GLES2)
        return fail(error, ERROR_USAGE, "--profile is for --to gles2");
    return read_extensions(arguments, target, error);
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

/* A fragment shader comes after its partner. Where the driver lacks an extension that it needs,
 * glstep's own check of the pair has to serve. */
static ExitStatus verify_link(Arena *arena, Runners *runners, const Translation *fragment,
                              Error *error)
{
    const Translation *vertex = fragment;
    while (vertex->original != fragment->partner)
        vertex--;
    const char *missing = NULL;
    if (!translations_link(arena, runners, vertex, fragment, &missing, error))
        return exit_status_of(error);
    if (missing)
        fprintf(stderr, "%s and %s: not linked here, since the driver lacks %s\n",
                vertex->shader->file, fragment->shader->file, missing);
    else
        fprintf(stderr, "%s and %s: the driver links them\n", vertex->shader->file,
                fragment->shader->file);
    return EXIT_AGREES;
}

static ExitStatus verify(const Arguments *arguments, const Translations *translations,
                         const EquivOptions *comparison, Error *error)
{
    Runners *runners = runners_from_arguments(arguments, error);
    if (!runners)
        return exit_status_of(error);
    ExitStatus status = EXIT_AGREES;
    for (size_t i = 0; i < translations->count && status == EXIT_AGREES; i++) {
        const Translation *translation = &translations->items[i];
        status = verify_one(arguments, runners, translation, comparison, error);
        if (status == EXIT_AGREES && translation->partner &&
            translation->shader->stage == STAGE_FRAGMENT)
            status = verify_link(arguments->arena, runners, translation, error);
    }
    runners_destroy(runners);
    return status;
}

static bool print_all(Arena *arena, const Translations *translations, bool as_c, Error *error)
{
    if (as_c)
        fputs(translations_as_c(arena, translations->items, translations->count).data, stdout);
    for (size_t i = 0; !as_c && i < translations->count; i++) {
        const Shader *shader = translations->items[i].shader;
        if (translations->count > 1)
            printf("%s// ---- %s\n", i > 0 ? "\n" : "", shader->file);
        fputs(shader->source, stdout);
    }
    return fflush(stdout) == 0 || fail(error, ERROR_IO, "cannot write to standard output");
}

/* Included files are originals too. */
static bool spares_inputs(const ShaderFiles *files, const char *path, Error *error)
{
    for (size_t i = 0; i < files->paths.count; i++) {
        if (!path_same(files->paths.items[i], path))
            continue;
        error_set(error, ERROR_USAGE, "%s is the original, and the translation would replace it",
                  path);
        error_hint(error, "Give -o another path.");
        return false;
    }
    return true;
}

/* A path that is not there yet is a file if it has an extension, and else a folder. */
static bool names_a_file(const char *path)
{
    if (path_exists(path))
        return !path_is_folder(path);
    return !string_ends_with(path, "/") && *path_extension(path);
}

static bool write_file(const ShaderFiles *files, const Translations *translations, const char *path,
                       bool as_c, Error *error)
{
    as_c |= list_has_word(".h .hh .hpp .hxx .c .cc .cpp .cxx", path_extension(path));
    if (!as_c && translations->count > 1) {
        error_set(error, ERROR_USAGE, "%s gives %zu shaders, which the one file %s cannot hold",
                  translations->items[0].original->file, translations->count, path);
        error_hint(error, "Give -o a folder, with a slash at its end.");
        return false;
    }
    const Bytes contents =
        as_c ? translations_as_c(files->arena, translations->items, translations->count)
             : bytes_of_string(translations->items[0].shader->source);
    return spares_inputs(files, path, error) && file_write(path, contents, error);
}

static bool write_folder(const ShaderFiles *files, const Translations *translations,
                         const char *path, bool as_c, Error *error)
{
    Arena *arena = files->arena;
    Bundle bundle = {0};
    for (size_t i = 0; i < translations->count; i++) {
        const Shader *shader = translations->items[i].shader;
        const char *name = as_c ? arena_format(arena, "%s.h", shader->file) : shader->file;
        if (!spares_inputs(files, path_join(arena, path, name), error))
            return false;
        vec_push(arena, &bundle,
                 (BundleFile){name, as_c ? translations_as_c(arena, &translations->items[i], 1)
                                         : bytes_of_string(shader->source)});
    }
    return bundle_write(&bundle, path, error);
}

static bool write_all(const Arguments *arguments, const ShaderFiles *files,
                      const Translations *translations, Error *error)
{
    const char *path = option_value(arguments, "output");
    const bool as_c = option_given(arguments, "c-string");
    if (!path)
        return print_all(arguments->arena, translations, as_c, error);
    return (names_a_file(path) ? write_file : write_folder)(files, translations, path, as_c, error);
}

static ExitStatus run(const Arguments *arguments, Error *error)
{
    TranslateOptions target;
    EquivOptions comparison;
    StageChoice choice = {0};
    Subjects subjects = {0};
    Translations translations = {0};
    ShaderFiles *files = option_shader_files(arguments, error);
    if (!files || !read_target(arguments, &target, error) ||
        !option_comparison(arguments, &comparison, error) ||
        !option_stage(arguments, &choice, error) ||
        !subjects_load(files, arguments->operands, choice, target.steps.no_highp, &subjects, error))
        return exit_status_of(error);
    print_subject_notes(&subjects);
    if (!translate_subjects(arguments->arena, &subjects, &target, &translations, error))
        return exit_status_of(error);
    for (size_t i = 0; i < translations.count; i++) {
        const Translation *translation = &translations.items[i];
        for (size_t j = 0; j < translation->notes.count; j++)
            fprintf(stderr, "note: %s: %s\n", translation->shader->file,
                    translation->notes.items[j]);
    }
    if (target.steps.no_highp && !option_given(arguments, "tolerance"))
        comparison.tolerance = MEDIUMP_PORT_TOLERANCE;
    if (option_given(arguments, "verify")) {
        const ExitStatus status = verify(arguments, &translations, &comparison, error);
        if (status != EXIT_AGREES)
            return status;
    }
    return write_all(arguments, files, &translations, error) ? EXIT_AGREES : exit_status_of(error);
}

const Subcommand translate_command = {
    .name = "translate",
    .usage = "--to gl20|gles2 [--verify] [-o PATH] FILE..",
    .summary = "translate shaders to GLSL or GLSL ES",
    .description =
        "FILE is ARB assembly, GLSL 1.10 or 1.20, or GLSL ES 1.00; or C or C++ with those in its "
        "strings, of which FILE:NAME or FILE:LINE chooses one. The translation keeps its names "
        "and comments, and goes to standard output unless -o is given. For gles2, a shader with "
        "several render targets gives one shader a target.\n\n"
        "A vertex and a fragment shader, in one file or two, give a pair that links. A file with "
        "no main() is a part of the others. --profile writes for that GPU, with its extensions.\n\n"
        "With --verify they are compared as by 'glstep equiv', and nothing is written unless they "
        "agree. If that rests on a condition, such as a loop limit, the last line says so.",
    .example = "glstep translate --to gl20 --verify blur.fp\n"
               "glstep translate --to gles2 -o shaders/ interaction.vfp\n"
               "glstep translate --to gles2 -D FOG -I lib -o water.h water.vert water.frag",
    .options = options,
    .min_operands = 1,
    .max_operands = SIZE_MAX,
    .run = run,
};
