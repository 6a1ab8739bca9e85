/* Translates seeded random ARB programs, and runs each beside its translation.
 * Usage: test-random-arb [COUNT [FIRST_SEED [gl20|gles2]]] */
#include "conformance/equivalence/translation.h"
#include "tests/equivalence/random_program.h"

#include <stdio.h>
#include <stdlib.h>

enum { DEFAULT_COUNT = 200, ROUNDS = 8, MOST_UNJUDGED_PERCENT = 5 };

static const char *const verdict_names[] = {
    [EQUIV_SAME_BITS] = "same bits",         [EQUIV_WITHIN_TOLERANCE] = "same but for rounding",
    [EQUIV_NO_RESULT] = "no defined output", [EQUIV_INCONCLUSIVE] = "no finite output",
    [EQUIV_DIFFERENT] = "different",
};

static bool compare(Arena *arena, Runners *runners, const char *source, Level level,
                    EquivResult *result, EquivCounts *values, Error *error)
{
    ArbPrograms programs = {0};
    Subjects subjects = {0};
    Translations translations = {0};
    if (!arb_parse_file(arena, "random.arb", bytes_of_string(source), &programs, error))
        return false;
    vec_push(arena, &subjects, subject_of_program(arena, programs.items[0]));
    if (!translate_subjects(arena, &subjects, &(TranslateOptions){.level = level}, &translations,
                            error))
        return false;
    const EquivOptions options = {.rounds = ROUNDS, .tolerance = EQUIV_TOLERANCE};
    for (size_t i = 0; i < translations.count; i++) {
        EquivResult part;
        if (!translation_verify(arena, runners, &translations.items[i], options, &part, error))
            return false;
        values->compared += part.counts.compared;
        values->undefined += part.counts.undefined;
        values->never_defined += part.counts.never_defined;
        values->uncertain += part.counts.uncertain;
        values->strays += part.counts.strays;
        if (i == 0 || part.verdict > result->verdict)
            *result = part;
    }
    return true;
}

typedef struct Counts {
    size_t verdicts[COUNT_OF(verdict_names)];
    EquivCounts values;
    size_t refused; /* OpenGL ES has no shadow or 3D textures, and no depth output */
    size_t errors;
} Counts;

static void try_seed(Runners *runners, unsigned long seed, Level level, Counts *counts)
{
    Arena arena = {0};
    Error error = {0};
    EquivResult result = {.verdict = EQUIV_NO_RESULT, .summary = "nothing was translated"};
    const char *source = random_program(&arena, seed);
    if (compare(&arena, runners, source, level, &result, &counts->values, &error)) {
        counts->verdicts[result.verdict]++;
        if (result.verdict != EQUIV_SAME_BITS || result.counts.strays > 0)
            printf("seed %lu: %s%s\n", seed, result.summary,
                   result.counts.strays > 0 ? " (some outside their intervals)" : "");
        if (result.verdict == EQUIV_DIFFERENT || result.counts.strays > 0)
            printf("%s%s", result.details, source);
    } else if (error.kind == ERROR_REFUSED && level == LEVEL_GLES2) {
        counts->refused++;
    } else {
        counts->errors++;
        printf("seed %lu: %s\n%s", seed, error.message, source);
    }
    fflush(stdout);
    arena_free(&arena);
}

static double percent(size_t part, size_t rest)
{
    return part > 0 ? 100.0 * (double)part / (double)(part + rest) : 0;
}

/* Some random programs take the logarithm of a negative constant, or the like. No choice of inputs
 * gives such an output a value, so the share is also given without those. */
static bool report_values(const EquivCounts *values, unsigned long programs)
{
    const size_t unjudged = values->undefined + values->uncertain;
    const double share = percent(unjudged - values->never_defined, values->compared);
    printf("%9zu values compared\n", values->compared);
    printf("%9zu of those agree, but outside the evaluator's intervals\n", values->strays);
    printf("%9zu too uncertain to judge\n", values->uncertain);
    printf("%9zu undefined\n", values->undefined);
    printf("%9zu of those in outputs that no input defines\n", values->never_defined);
    printf("%.2f%% unjudged, or %.2f%% with those outputs\n", share,
           percent(unjudged, values->compared));
    return share < MOST_UNJUDGED_PERCENT || programs < DEFAULT_COUNT;
}

int main(int argc, char **argv)
{
    const unsigned long count = argc > 1 ? strtoul(argv[1], NULL, 10) : DEFAULT_COUNT;
    const unsigned long first = argc > 2 ? strtoul(argv[2], NULL, 10) : 0;
    const Level level = argc > 3 && string_equal(argv[3], "gles2") ? LEVEL_GLES2 : LEVEL_GL20;
    Runners *runners = runners_create(&(RunnerOptions){0});
    Counts counts = {0};
    for (unsigned long seed = first; seed < first + count; seed++)
        try_seed(runners, seed, level, &counts);
    runners_destroy(runners);
    for (size_t i = 0; i < COUNT_OF(verdict_names); i++)
        printf("%6zu %s\n", counts.verdicts[i], verdict_names[i]);
    printf("%6zu refused\n%6zu errors\n", counts.refused, counts.errors);
    const bool is_judged = report_values(&counts.values, count);
    /* A generator whose programs mostly have nothing to compare would prove nothing. */
    const size_t agreed =
        counts.verdicts[EQUIV_SAME_BITS] + counts.verdicts[EQUIV_WITHIN_TOLERANCE];
    const bool passed = counts.verdicts[EQUIV_DIFFERENT] == 0 && counts.errors == 0 && is_judged &&
                        agreed > 0 && agreed * 4 >= (count - counts.refused) * 3;
    return passed ? EXIT_SUCCESS : EXIT_FAILURE;
}
