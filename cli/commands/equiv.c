/* glstep equiv: do two shaders compute the same? */
#include "cli/shader_options.h"

#include <stdio.h>

static const Option options[] = {
    {"pair", 0, "OLD=NEW", "say that these inputs, or outputs, are the same thing"},
    {"old-part", 0, "FILE", "a further part of OLD, which has no main() of its own"},
    {"new-part", 0, "FILE", "the same for NEW"},
    OPTIONS_COMPARISON,
    {0},
};

static ExitStatus report(const Subject *original, const Subject *port, const EquivResult *result,
                         Error *error)
{
    if (result->verdict == EQUIV_NO_RESULT) {
        error_set(error, ERROR_INPUT, "%s defines no output, so there is nothing to compare",
                  original->file);
        return EXIT_BAD_INPUT;
    }
    if (result->verdict == EQUIV_INCONCLUSIVE) {
        error_set(error, ERROR_INPUT, "%s: %s", original->file, result->summary);
        error_hint(error, "Give --set the values that its inputs really have.");
        return EXIT_BAD_INPUT;
    }
    const bool differs = result->verdict == EQUIV_DIFFERENT;
    printf("%s and %s %s: %s\n%s", original->file, port->file,
           differs ? "differ" : "are equivalent", result->summary, result->details);
    if (result->condition)
        printf("  equivalent %s\n", result->condition);
    return differs ? EXIT_DIFFERS : EXIT_AGREES;
}

/* Each shader of NEW answers to the one of OLD with the same stage and number. */
static ExitStatus compare_all(const Arguments *arguments, Runners *runners,
                              const Subjects *originals, const Subjects *ports,
                              const EquivOptions *comparison, Error *error)
{
    ExitStatus status = EXIT_AGREES;
    size_t numbers[STAGE_COUNT] = {0};
    for (size_t i = 0; i < ports->count && !error->kind; i++) {
        Subject *port = ports->items[i];
        Subject *original = subjects_nth(originals, port->stage, numbers[port->stage]++);
        EquivResult result;
        if (!original)
            error_set(error, ERROR_INPUT, "%s has no %s shader to go with the one in %s",
                      arguments->operands.items[0],
                      port->stage == STAGE_VERTEX ? "vertex" : "fragment", port->file);
        else if (equiv_compare(arguments->arena, runners, original, port, comparison, &result,
                               error) &&
                 report(original, port, &result, error) == EXIT_DIFFERS)
            status = EXIT_DIFFERS;
    }
    if (!error->kind && originals->count > ports->count)
        printf("  %s has %zu programs, of which %zu had a match\n", arguments->operands.items[0],
               originals->count, ports->count);
    return error->kind ? exit_status_of(error) : status;
}

/* The parts come first, since the file with main() may rely on their macros. */
static bool load_side(const Arguments *arguments, const char *operand, Strings parts,
                      const Stage *fallback, Subjects *subjects, Error *error)
{
    ShaderFiles *files = option_shader_files(arguments, error);
    StageChoice choice = {.fallback = fallback};
    vec_push(arguments->arena, &parts, operand);
    if (!files || !option_stage(arguments, &choice, error) ||
        !subjects_load(files, parts, choice, false, subjects, error))
        return false;
    print_subject_notes(subjects);
    return true;
}

static ExitStatus run(const Arguments *arguments, Error *error)
{
    Subjects originals = {0};
    Subjects ports = {0};
    EquivOptions comparison;
    if (!option_comparison(arguments, &comparison, error) ||
        !load_side(arguments, arguments->operands.items[0], option_values(arguments, "old-part"),
                   NULL, &originals, error) ||
        !load_side(arguments, arguments->operands.items[1], option_values(arguments, "new-part"),
                   &originals.items[0]->stage, &ports, error))
        return exit_status_of(error);
    comparison.pairs = option_values(arguments, "pair");
    Runners *runners = runners_from_arguments(arguments, error);
    if (!runners)
        return exit_status_of(error);
    const ExitStatus status =
        compare_all(arguments, runners, &originals, &ports, &comparison, error);
    runners_destroy(runners);
    return status;
}

const Subcommand equiv_command = {
    .name = "equiv",
    .usage = "[--pair OLD=NEW].. OLD NEW",
    .summary = "tell whether two shaders compute the same",
    .description =
        "Searches for attributes, parameters, state and textures that reach all the code of two "
        "shaders, runs both on them, and compares all that OLD defines. Each is ARB assembly, GLSL "
        "or GLSL ES, in a file of its own or in a C string, which FILE:NAME or FILE:LINE chooses. "
        "On a difference it names the first statement that goes wrong, prints an input "
        "that shows it, and exits 1. A pass that rests on a condition says so in its last line.\n\n"
        "By convention texture[N] is the sampler textureN, fragment.texcoord[N] is gl_TexCoord[N], "
        "and program.local[N] is the uniform local[N]. A name that OLD gives with PARAM, ATTRIB or "
        "OUTPUT pairs with the same name in NEW. --pair joins any others.",
    .example = "glstep equiv blur.fp blur.frag\n"
               "glstep equiv --pair 'texture[0]=image' --pair 'program.local[0].y=gain' blur.fp "
               "blur.frag",
    .options = options,
    .min_operands = 2,
    .max_operands = 2,
    .run = run,
};
