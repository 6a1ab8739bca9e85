/* The evaluator runs GLSL as its specification says, and is unsure only where it must be. */
#include "shader/eval/eval.h"
#include "shader/eval/trace.h"
#include "shader/glsl/glsl.h"
#include "shader/tree/query.h"
#include "tests/support/test.h"

/* A fragment shader that reads the varying u and the sampler s, and writes the vec4 o. */
typedef struct Fragment {
    Evaluator *evaluator;
    Interval *u;
    const Interval *o;
    EvalRequest request;
} Fragment;

/* Two texels at level 0, and one at level 1. */
static const float texels[] = {1, 0, 0, 0, 3, 0, 0, 0, 9, 0, 0, 0};

static Fragment compile(const char *head, const char *body)
{
    const char *source = arena_format(
        test_arena,
        "%s\nvarying float u; uniform sampler2D s; vec4 o;\n"
        "void main() { o = vec4(0.0);\n%s\n}",
        *head == '#' ? head : arena_format(test_arena, "#version 120\n%s", head), body);
    Tree *tree = glsl_parse(test_arena, "test.frag", bytes_of_string(source), STAGE_FRAGMENT,
                            (GlslOptions){0}, test_error);
    assert_ok(tree);
    Evaluator *evaluator = eval_of_tree(test_arena, tree, test_error);
    assert_ok(evaluator);
    Interval *sampler = eval_variable(evaluator, tree_find_global(tree, "s"));
    if (sampler)
        *sampler = interval_point(0);
    return (Fragment){evaluator,
                      eval_variable(evaluator, tree_find_global(tree, "u")),
                      eval_variable(evaluator, tree_find_global(tree, "o")),
                      {.step_limit = 100000}};
}

static EvalResult run(Fragment *fragment, double low, double high)
{
    if (fragment->u)
        *fragment->u = (Interval){low, high, 0};
    return eval_run(fragment->evaluator, &fragment->request);
}

#define assert_lane(lane, lowest, highest)                                                         \
    ck_assert_msg((lane).low == (lowest) && (lane).high == (highest), "it is [%.9g, %.9g]",        \
                  (lane).low, (lane).high)

static bool holds(Interval interval, double value)
{
    return !interval.undefined && interval.low <= value && value <= interval.high;
}

typedef struct GlslCase {
    const char *head;
    const char *body;
    float expected[4]; /* for u = 2; NAN for a lane that is undefined */
} GlslCase;

static const GlslCase cases[] = {
    {"const vec2 c = vec2(1, -2); const vec2 d = normalize(c * 0.0);\n#define E 3.0",
     "o = vec4(c, d.x, E * float(gl_MaxLights));",
     {1, -2, NAN, 24}},
    {"", "o = vec4(1, 2, 3, 4); o = o.wzyx; o.xy = o.yx;", {3, 4, 2, 1}},
    {"", "int i = int(-u * 3.5); o = vec4(i / 2, i++, i, --i);", {-3, -7, -6, -7}},
    {"",
     "mat2 m = mat2(1, 2, 3, u); o = vec4(m * vec2(1, 10), vec2(1, 10) * m);",
     {31, 22, 21, 23}},
    {"",
     "mat3 m = mat3(mat2(u)); o = vec4(m[0].x, m[1].x, m[2].z, transpose(outerProduct(vec2(1, u), "
     "vec3(3, 4, 5)))[1].z);",
     {2, 0, 1, 10}},
    {"",
     "o = vec4(mod(-u, 3.0), step(u, 2.0), smoothstep(0.0, 4.0, u), sign(-u));",
     {1, 1, 0.5F, -1}},
    {"",
     "o = vec4(reflect(vec2(u, 1), vec2(0, 1)), refract(vec2(1, 0), vec2(0, 1), u));",
     {2, -1, 0, 0}},
    {"void f(inout float a, out float b, float c) { b = a; a = c; c = 9.0; }",
     "float c = u; o.x = 5.0; f(o.x, o.y, c); o.z = c;",
     {2, 5, 2, 0}},
    {"float n = 0.0; float next() { return ++n; }",
     "o = vec4(next(), next(), u > 5.0 && next() > 0.0, n);",
     {1, 2, 0, 2}},
    {"struct P { float a; vec2 b[2]; };",
     "P p[3]; int i = int(u); p[i].b[i - 1].y = 7.0; o.x = p[2].b[1].y; o.wzy[i] = 4.0; o.z = "
     "p[i].a;",
     {7, 4, NAN, 0}},
    {"",
     "float a[2] = float[2](1.0, 2.0); o = vec4(a[int(u) - 1], a[int(u)], a == a, 1);",
     {2, NAN, 1, 1}},
    {"",
     "for (int i = 0; i < 9; i++) { if (i == 1) continue; if (i > 3) break; o.x += float(i); } do "
     "o.y++; while (false);",
     {5, 1, 0, 0}},
    {"",
     "o = vec4(pow(-u, 2.0), clamp(1.0, u, 0.0), sqrt(u * 8.0), min(1.0 / (u - 2.0), 3.0));",
     {NAN, NAN, 4, 3}},
};

TEST_EACH(glsl_keeps_to_its_specification, COUNT_OF(cases))
{
    Fragment fragment = compile(cases[row].head, cases[row].body);
    ck_assert_int_eq(run(&fragment, 2, 2).ending, EVAL_FINISHED);
    for (size_t i = 0; i < 4; i++) {
        const float expected = cases[row].expected[i];
        const Interval lane = fragment.o[i];
        ck_assert_msg(isnan(expected) ? lane.undefined != 0
                                      : lane.low == expected && lane.high == expected,
                      "%s: lane %zu is [%g, %g]", cases[row].body, i, lane.low, lane.high);
    }
}

TEST(an_unsure_branch_widens_only_the_lanes_that_it_writes)
{
    Fragment fragment =
        compile("", "o.w = 5.0; if (u < 1.0) o.x = 2.0; else o.y = 3.0; o.z = 1.0;");
    run(&fragment, 0.5, 1.5);
    assert_lane(fragment.o[0], 0, 2);
    assert_lane(fragment.o[1], 0, 3);
    assert_lane(fragment.o[2], 1, 1);
    assert_lane(fragment.o[3], 5, 5);
}

TEST(an_undefined_condition_spoils_only_the_lanes_that_it_writes)
{
    Fragment fragment = compile("", "float unset; if (unset < u) o.x = 2.0; o.y = u;");
    run(&fragment, 1, 1);
    ck_assert_uint_eq(fragment.o[0].undefined, UNDEFINED_UNSET);
    assert_lane(fragment.o[1], 1, 1);
}

TEST(paths_that_jump_apart_meet_again)
{
    Fragment fragment = compile(
        "float f(float x) { if (x < 3.0) return 1.0; return 4.0; }",
        "for (int i = 0; i < 9; i++) { if (float(i) > u) break; o.x += 1.0; }"
        "for (int i = 0; i < 4; i++) { o.z += 1.0; if (float(i) > u) continue; o.y += 1.0; }"
        "o.w = f(u);");
    run(&fragment, 1.5, 3.5);
    for (size_t i = 0; i < 2; i++) {
        ck_assert_double_eq_tol(fragment.o[i].low, 2, 1e-5);
        ck_assert_double_eq_tol(fragment.o[i].high, 4, 1e-5);
    }
    assert_lane(fragment.o[2], 4, 4);
    assert_lane(fragment.o[3], 1, 4);
}

TEST(a_fragment_that_may_be_discarded_has_the_outputs_of_one_that_stays)
{
    Fragment fragment = compile("", "if (u < 0.0) { o.x = 9.0; discard; } o.y = 1.0;");
    assert_lane(run(&fragment, -1, 1).discarded, 0, 1);
    assert_lane(fragment.o[0], 0, 0);
    assert_lane(fragment.o[1], 1, 1);
    ck_assert_double_eq(run(&fragment, -1, -1).discarded.low, 1);
    ck_assert_double_eq(run(&fragment, 1, 1).discarded.high, 0);
}

TEST(it_records_arms_turns_and_margins)
{
    Fragment fragment = compile("", "while (o.x < u) o.x += 1.0;\nif (u > 7.0) o.y = 1.0;");
    run(&fragment, 3, 3);
    const EvalSite *sites = fragment.evaluator->sites.items;
    const EvalVisit *visits = fragment.evaluator->visits;
    ck_assert_uint_eq(visits[0].outcomes, EVAL_TRUE | EVAL_TIE);
    ck_assert_int_eq(sites[1].kind, EVAL_SITE_LOOP);
    ck_assert_uint_eq(visits[1].turns, 3);
    ck_assert_double_eq(visits[2].margin, 4);
    ck_assert_uint_eq(visits[3].outcomes, EVAL_FALSE);
    ck_assert_uint_eq(sites[3].location.line, sites[1].location.line + 1);
}

TEST(it_gives_up_on_a_loop_that_does_not_end)
{
    Fragment fragment = compile("", "while (o.x * 0.0 < u) o.x += 1.0;");
    ck_assert_int_eq(run(&fragment, 1, 1).ending, EVAL_TOO_LONG);
    ck_assert_int_eq(run(&fragment, -1, 1).ending, EVAL_TOO_UNSURE);
    ck_assert_int_eq(run(&fragment, -1, -1).ending, EVAL_FINISHED);
}

TEST(a_driver_may_fuse_regroup_and_flush)
{
    Fragment fragment =
        compile("", "o = vec4(u * u - 1.0000002, (u - 1.0) + 1e-9, u * 1e-20 * 1e-20, sin(u));");
    const float u = 1.0000001F;
    fragment.request.mode = EVAL_HIGHP;
    run(&fragment, u, u);
    ck_assert(holds(fragment.o[0], fmaf(u, u, -1.0000002F)) && holds(fragment.o[0], 0));
    ck_assert(holds(fragment.o[1], (u + 1e-9F) - 1) && holds(fragment.o[1], (u - 1) + 1e-9F));
    ck_assert(holds(fragment.o[2], 0) && holds(fragment.o[2], 1e-40));
    ck_assert(holds(fragment.o[3], sinf(u) + 1e-4) && !holds(fragment.o[3], sinf(u) + 1e-3));
    ck_assert(!holds(fragment.o[0], 1e-5) && !holds(fragment.o[1], 1e-5));
}

TEST(mediump_counts_only_where_it_is_declared_and_asked_for)
{
    Fragment fragment =
        compile("#version 100\nprecision highp float;",
                "mediump float m = u; o = vec4(m * 0.1, u * 0.1, m * m * 9.0, 0.0);");
    ck_assert_uint_gt(fragment.evaluator->mediump.line, 0);
    fragment.request.mode = EVAL_DECLARED;
    run(&fragment, 300, 300);
    ck_assert(holds(fragment.o[0], 30.015625) && !holds(fragment.o[0], 31));
    ck_assert(!holds(fragment.o[1], 30.001));
    ck_assert_uint_eq(fragment.o[2].undefined, UNDEFINED_PERHAPS);
    fragment.request.mode = EVAL_HIGHP;
    run(&fragment, 300, 300);
    ck_assert(!holds(fragment.o[0], 30.001) && holds(fragment.o[2], 810000));
}

TEST(a_look_up_spans_the_texels_that_it_may_reach)
{
    Fragment fragment = compile("", "o = texture2D(s, vec2(u, 0.5));");
    EvalTexture texture = {{2, 1, 1}, 1, false, true, texels};
    fragment.request.textures = &texture;
    run(&fragment, 1.5, 1.5);
    assert_lane(fragment.o[0], 3, 3);
    fragment.request.mode = EVAL_HIGHP;
    run(&fragment, 1.5, 1.5);
    assert_lane(fragment.o[0], 1, 3);
    texture.repeats = false;
    run(&fragment, -7, -7);
    assert_lane(fragment.o[0], 1, 1);
    texture.is_linear = true;
    run(&fragment, 0.375, 0.375);
    ck_assert(holds(fragment.o[0], 1.5 + 2.0 / 256) && !holds(fragment.o[0], 1.55));
}

TEST(derivatives_and_mipmaps_come_from_the_neighbours)
{
    Fragment fragment = compile("", "o = vec4(dFdx(u * u), dFdy(u), texture2D(s, vec2(u * "
                                    "0.125)).x, texture2D(s, vec2(u * 0.125), 2.0).x);");
    fragment.request.textures = &(EvalTexture){{2, 1, 1}, 2, false, false, texels};
    vec_push(test_arena, &fragment.request.slopes, (EvalSlope){fragment.u, {2, 0.5}});
    run(&fragment, 3, 3);
    assert_lane(fragment.o[0], 16, 16);
    assert_lane(fragment.o[1], 0.5, 0.5);
    assert_lane(fragment.o[2], 1, 1);
    assert_lane(fragment.o[3], 9, 9);
    fragment.request.corner = 1;
    run(&fragment, 3, 3);
    assert_lane(fragment.o[0], 8, 8);
}

TEST(a_trace_leads_from_an_output_to_its_operands)
{
    Fragment fragment = compile("", "float twice = u * 2.0;\no.y = twice + 1.0;");
    EvalTrace trace = {.arena = test_arena};
    fragment.request.trace = &trace;
    run(&fragment, 3, 3);
    const EvalEvent *store = eval_trace_writer(&trace, fragment.evaluator, &fragment.o[1]);
    ck_assert_int_eq(store->component, 1);
    const EvalEvent *operand = store->sources[0]->sources[0];
    ck_assert_str_eq(operand->name, "twice");
    ck_assert_uint_eq(operand->location.line + 1, store->location.line);
    assert_lane(operand->value, 6, 6);
}

TEST(a_shader_that_is_too_large_is_refused)
{
    Text source = {.arena = test_arena};
    text_add(&source, "#version 120\nuniform vec4 a[16000]; void main() { vec4 b[16000];");
    for (size_t i = 0; i < 2000; i++)
        text_add(&source, "b = a;");
    text_add(&source, "gl_FragColor = b[0]; }");
    Tree *tree = glsl_parse(test_arena, "test.frag", text_bytes(&source), STAGE_FRAGMENT,
                            (GlslOptions){0}, test_error);
    assert_ok(tree);
    assert_fails(eval_of_tree(test_arena, tree, test_error), ERROR_LIMIT, "too large to evaluate");
}
