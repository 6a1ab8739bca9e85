/* Each instruction gives what its specification says, for the operands where ports go wrong. */
#include "shader/eval/eval.h"
#include "tests/support/test.h"

typedef struct AssemblyCase {
    Stage stage;
    const char *body;  /* it writes o */
    float expected[4]; /* NAN for a lane that is undefined */
} AssemblyCase;

static const AssemblyCase cases[] = {
    {STAGE_FRAGMENT, "MOV o, {2};", {2, 0, 0, 1}},
    {STAGE_FRAGMENT, "MOV t, {1, 2, 3, 4}; MOV t, t.wzyx; MOV o, -t;", {-4, -3, -2, -1}},
    {STAGE_FRAGMENT, "SWZ o, {1, 2, 3, 4}, -w, 0, -1, y;", {-4, 0, -1, 2}},
    {STAGE_FRAGMENT, "RSQ o, {-4}.x;", {0.5F, 0.5F, 0.5F, 0.5F}},
    {STAGE_FRAGMENT, "MOV o, 1; LG2 o.y, {-4}.x; LG2 o.z, {8}.x;", {1, NAN, 3, 1}},
    {STAGE_FRAGMENT, "LRP o, 0.25, 8, {0, 4, 8, 12};", {2, 5, 8, 11}},
    {STAGE_FRAGMENT, "CMP o, {-1, -0, 0, 1}, 5, 6;", {5, 6, 6, 6}},
    {STAGE_FRAGMENT, "SGE o, {1, 2, 3, 4}, 2;", {0, 1, 1, 1}},
    {STAGE_FRAGMENT, "MAD_SAT o, {-1, 0, 0.25, 3}, 2, 0.25;", {0, 0.25F, 0.75F, 1}},
    {STAGE_FRAGMENT, "FRC o, {-0.25, 1.5, 2, -3};", {0.75F, 0.5F, 0, 0}},
    {STAGE_FRAGMENT, "DPH o, {1, 2, 3, 100}, {1, 1, 1, 4};", {10, 10, 10, 10}},
    {STAGE_FRAGMENT, "DST o, {9, 2, 3, 9}, {9, 4, 9, 5};", {1, 8, 3, 5}},
    {STAGE_FRAGMENT, "XPD o, {1, 0, 0}, {0, 2, 0};", {0, 0, 2, NAN}},
    {STAGE_FRAGMENT, "SCS o, {0}.x;", {1, 0, NAN, NAN}},
    {STAGE_FRAGMENT, "LIT o, {3, 0.5, 0, 2};", {1, 3, 0.25F, 1}},
    {STAGE_FRAGMENT, "LIT o, {-3, 0, 0, -2};", {1, 0, 0, 1}},
    {STAGE_FRAGMENT, "RCP t, {0}.x; MIN o, t, 5;", {5, 5, 5, 5}},
    {STAGE_FRAGMENT, "MOV t.xz, 1; ADD o, t, 1;", {2, NAN, 2, NAN}},
    {STAGE_VERTEX, "EXP o, {3}.x;", {8, 0, 8, 1}},
    {STAGE_VERTEX, "LOG o.xyw, {-12}.x;", {3, 1.5F, NAN, 1}},
    {STAGE_VERTEX, "PARAM c[] = {1, 2, 3}; ARL a.x, {-0.5}.x; MOV o, c[a.x + 2];", {2, 2, 2, 2}},
    {STAGE_VERTEX,
     "PARAM c[] = {1, 2}; ARL a.x, {2}.x; MOV o, 7; MOV o.y, c[a.x];",
     {7, NAN, 7, 7}},
};

static Evaluator *compile(Stage stage, const char *body, const Interval **output)
{
    ArbPrograms programs = {0};
    const char *head = stage == STAGE_VERTEX ? "!!ARBvp1.0 ADDRESS a; OUTPUT o = result.position;"
                                             : "!!ARBfp1.0 OUTPUT o = result.color;";
    const char *source = arena_format(test_arena, "%s TEMP t; %s END", head, body);
    assert_ok(
        arb_parse_file(test_arena, "test.arb", bytes_of_string(source), &programs, test_error));
    Evaluator *evaluator = eval_of_program(test_arena, programs.items[0], test_error);
    assert_ok(evaluator);
    *output = eval_binding(evaluator, programs.items[0]->results.items[0].binding);
    return evaluator;
}

TEST_EACH(an_instruction_keeps_to_its_specification, COUNT_OF(cases))
{
    const Interval *output = NULL;
    Evaluator *evaluator = compile(cases[row].stage, cases[row].body, &output);
    ck_assert_int_eq(eval_run(evaluator, &(EvalRequest){.step_limit = 1000}).ending, EVAL_FINISHED);
    for (size_t i = 0; i < 4; i++) {
        const float expected = cases[row].expected[i];
        ck_assert_msg(isnan(expected) ? output[i].undefined != 0
                                      : output[i].low == expected && output[i].high == expected,
                      "%s: lane %zu is [%g, %g]", cases[row].body, i, output[i].low,
                      output[i].high);
    }
}

TEST(an_unwritten_lane_leaves_a_kil_undefined)
{
    const Interval *output = NULL;
    Evaluator *evaluator =
        compile(STAGE_FRAGMENT, "TEMP k; MOV k.xyz, -1; KIL k; MOV o, 1;", &output);
    const EvalResult result = eval_run(evaluator, &(EvalRequest){.step_limit = 1000});
    ck_assert_uint_ne(result.discarded.undefined, 0);
}

TEST(kil_tests_four_lanes_and_is_recorded)
{
    const Interval *output = NULL;
    Evaluator *evaluator = compile(STAGE_FRAGMENT, "KIL program.local[0]; MOV o, 1;", &output);
    Interval *local = evaluator->bindings.items[1].lanes;
    const size_t kil = evaluator->sites.count - 1;
    ck_assert_int_eq(evaluator->sites.items[kil].kind, EVAL_SITE_KIL);
    const Interval lasts[] = {{-0.0, -0.0, 0}, {-1, -1, 0}, {-1, 1, 0}};
    const Interval discards[] = {{0, 0, 0}, {1, 1, 0}, {0, 1, 0}};
    const unsigned outcomes[] = {EVAL_FALSE, EVAL_TRUE, EVAL_UNSURE};
    for (size_t i = 0; i < COUNT_OF(lasts); i++) {
        local[0] = local[1] = local[2] = interval_point(1);
        local[3] = lasts[i];
        const EvalResult result = eval_run(evaluator, &(EvalRequest){.step_limit = 1000});
        ck_assert_double_eq(result.discarded.low, discards[i].low);
        ck_assert_double_eq(result.discarded.high, discards[i].high);
        ck_assert_uint_eq(evaluator->visits[kil].outcomes, outcomes[i]);
    }
}
