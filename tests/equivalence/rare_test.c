/* A rare difference in a translation passes if the driver's optimiser made it, and not otherwise.
 */
#include "conformance/equivalence/translation.h"
#include "tests/support/test.h"

#include <string.h>

typedef struct Planted {
    const char *program;
    const char *right; /* in the translation */
    const char *wrong;
} Planted;

/* Each fault shows in few values. */
static const Planted planted[] = {
    {"!!ARBfp1.0 TEMP t; MOV t, fragment.texcoord[1]; SGE t.x, fragment.texcoord[0].x, 1.7;"
     "MOV result.color, t; END",
     ">=", ">"},
    {"!!ARBfp1.0 TEMP t; SUB t.x, fragment.texcoord[0].x, 600; KIL -t.x;"
     "MOV result.color, fragment.texcoord[1]; END",
     "600.0", "900.0"},
    {"!!ARBvp1.0 TEMP t; MOV t, vertex.texcoord[1]; MIN t.x, vertex.texcoord[0].x, 500;"
     "MOV result.texcoord[0], t; END",
     "500.0", "500.1"},
    {"!!ARBfp1.0 TEMP t; MOV t, fragment.texcoord[1]; SGE t.x, fragment.texcoord[0].x, 300;"
     "LRP t.x, t.x, 3, fragment.texcoord[0].y; MOV result.color, t; END",
     "3.0,", "3.01,"},
};

/* GLSL shows the compiler that the fog coordinate's w is 1, and so that a term cancels. */
static const char *const cancelling[] = {
    "!!ARBvp1.0 TEMP a, b; MOV a, vertex.fogcoord; MOV b, program.env[4];"
    "MOV b.xw, vertex.texcoord[2].w; DPH b.y, -a.wzxz, b; RCP b, b.y; MOV b.yzw, a;"
    "MOV result.texcoord[0], b; END",
    "!!ARBvp1.0 TEMP a; DP4 a, vertex.fogcoord, -vertex.texcoord[5];"
    "ADD a, a, vertex.texcoord[5]; EX2 a.x, a.w; MOV result.texcoord[0], a; END",
};

static Translation translate(const char *source)
{
    ArbPrograms programs = {0};
    Subjects subjects = {0};
    Translations translations = {0};
    assert_ok(
        arb_parse_file(test_arena, "test.arb", bytes_of_string(source), &programs, test_error));
    vec_push(test_arena, &subjects, subject_of_program(test_arena, programs.items[0]));
    assert_ok(translate_subjects(test_arena, &subjects, &(TranslateOptions){.level = LEVEL_GL20},
                                 &translations, test_error));
    return translations.items[0];
}

static EquivResult verify(const Translation *translation)
{
    Runners *runners = runners_create(&(RunnerOptions){0});
    const EquivOptions options = {.rounds = EQUIV_ROUNDS, .tolerance = EQUIV_TOLERANCE};
    EquivResult result = {0};
    assert_ok(translation_verify(test_arena, runners, translation, options, &result, test_error));
    runners_destroy(runners);
    return result;
}

TEST_EACH(a_rare_fault_is_not_put_down_to_the_driver, COUNT_OF(planted))
{
    const Planted *fault = &planted[row];
    Translation translation = translate(fault->program);
    ck_assert_int_eq(verify(&translation).verdict, EQUIV_SAME_BITS);

    Shader broken = *translation.shader;
    const char *at = strstr(broken.source, fault->right);
    ck_assert_ptr_nonnull(at);
    broken.source = arena_format(test_arena, "%.*s%s%s", (int)(at - broken.source), broken.source,
                                 fault->wrong, at + strlen(fault->right));
    translation.shader = &broken;
    const EquivResult result = verify(&translation);
    ck_assert_int_eq(result.verdict, EQUIV_DIFFERENT);
    ck_assert_uint_lt(result.counts.differing * 10, result.counts.compared);
}

TEST_EACH(a_term_that_cancels_in_one_language_is_no_fault, COUNT_OF(cancelling))
{
    const Translation translation = translate(cancelling[row]);
    const EquivResult result = verify(&translation);
    ck_assert_msg(result.verdict <= EQUIV_WITHIN_TOLERANCE, "%s\n%s", result.summary,
                  result.details);
}
