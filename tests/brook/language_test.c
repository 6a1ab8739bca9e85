/* Brook's front end with no GPU: what it refuses, what it calls a mistake, and what kernels mean.
 */
#include "migrate/brook/host.h"
#include "shader/brook/evaluate.h"
#include "tests/support/test.h"

static KernelFile *read_source(const char *source, BrookHost *host)
{
    const ShaderText text = {.file = "a.br", .bytes = bytes_of_string(source)};
    KernelFile *file = kernel_file_read(test_arena, &text, test_error);
    return file && host_read(file, host, test_error) && kernel_file_accept(file, test_error) ? file
                                                                                             : NULL;
}

/* The `@` of a source marks where the caret must point. */
static void assert_stops(const char *marked, ErrorKind kind, const char *words)
{
    const size_t column = strcspn(marked, "@");
    BrookHost host;
    ck_assert_msg(
        !read_source(arena_format(test_arena, "%.*s%s", (int)column, marked, marked + column + 1),
                     &host),
        "%s", marked);
    ck_assert_msg(test_error->kind == kind && strstr(test_error->message, words) &&
                      test_error->column == column + 1 && strchr(test_error->message, '^'),
                  "%s", test_error->message);
}

#define IN_KERNEL(body) "kernel void k(float a<>, float t[], out float r<>) { " body " }"
#define IN_HOST(body) "int main() { " body " }"

static const char *const refusals[][2] = {
    {"kernel void k(float a<>, @vout[2] float r<>) { push(r); }", "vout"},
    {"kernel void k(float a<>, out float @r[]) {}", "scatter"},
    {IN_KERNEL("@t[0] = a;"), "scatter"},
    {"kernel void k(@double2 a<>, out float r<>) {}", "double2"},
    {"typedef struct { @double d; } S; kernel void k(S a<>, out float r<>) {}", "double"},
    {"kernel void k(float @t[][][], out float r<>) {}", "more than two dimensions"},
    {IN_KERNEL("float @*p;"), "pointer"},
    {IN_KERNEL("again: @goto again;"), "goto"},
    {IN_KERNEL("r = (int)a * @1103515245;"), "more than 24 bits"},
    {IN_KERNEL("r = @0x7fffffff & 255;"), "more than 24 bits"},
    {"float f(float @*p) { return *p; } " IN_KERNEL("r = f(a);"), "pointer"},
    {"float f(float x) { return @f(x); } " IN_KERNEL("r = f(a);"), "recursion"},
    {"kernel float f(float x) { return g(x); } kernel float g(float x) { return @f(x); }",
     "recursion"},
    {IN_HOST("@double s<4>;"), "double"},
    {IN_HOST("float s@<2, 3, 4>;"), "more than two dimensions"},
    {"struct S { float s@<4>; };", "a size in a struct's stream"},
    {IN_HOST("@streamGatherOp(a, b, c, d);"), "streamGatherOp"},
    {IN_HOST("@streamScatterOp(a, b, c, d);"), "streamScatterOp"},
    {IN_HOST("brook@::initialize();"), "C++"},
    {"@class Grid {};", "C++"},
    {"kernel void k(out float r<>); " IN_HOST("@k(s);"), "another file"},
    {"void f(float @&x) {}", "C++"},
};

TEST_EACH(what_is_out_of_scope_is_refused_by_name, COUNT_OF(refusals))
{
    assert_stops(refusals[row][0], ERROR_REFUSED, refusals[row][1]);
}

static const char *const mistakes[][2] = {
    {IN_KERNEL("r = @b;"), "'b' is not declared"},
    {IN_KERNEL("r = a @}"), "expected ';'"},
    {IN_KERNEL("float3 v = @float2(a, a);"), "float2 does not convert to float3"},
    {IN_KERNEL("r = a.@y;"), "no '.y'"},
    {IN_KERNEL("r = @t;"), "needs an index"},
    {IN_KERNEL("r = @clamp(a, 0);"), "takes 3 arguments"},
    {IN_KERNEL("r = @indexof(t).x;"), "indexof takes a stream"},
    {IN_KERNEL("float2 v; if (@v) r = 1;"), "any() or all()"},
    {IN_KERNEL("float v[2]; r = v@[2];"), "outside 0..1"},
    {IN_KERNEL("r = @'ab';"), "no strings"},
    {IN_KERNEL("r = @09;"), "no number"},
    {IN_KERNEL("r = a @& 1;"), "only whole numbers"},
    {IN_KERNEL("float2x2 m = @{1, 2, 3};"), "2 rows of 2"},
    {IN_KERNEL("float2x3 m; r = @mul(m, m)._11;"), "do not fit"},
    {IN_KERNEL("float2x2 m; r = m.@_m20;"), "no '._m20'"},
    {IN_KERNEL("float2x2 m; m@[a] = 1;"), "computed index"},
    {"float seen; float f(float x) { return @seen; } " IN_KERNEL("r = f(a);"), "not declared"},
    {"kernel float f(float s<>) { return indexof(s).x; } " IN_KERNEL("r = f(@1);"),
     "must be a stream"},
    {"reduce void k(float2 a<>, reduce float @r<>) {}", "one type"},
    {"kernel float @f(float x) { return x; } " IN_HOST("f(1);"), "is a helper"},
};

TEST_EACH(a_mistake_is_shown_with_a_caret, COUNT_OF(mistakes))
{
    assert_stops(mistakes[row][0], ERROR_INPUT, mistakes[row][1]);
}

TEST(deep_nesting_is_past_a_limit)
{
    static const char *const repeated[] = {"(", "-", "{", "a + ", "a ? a : ", "if (a) ", "r = "};
    for (size_t i = 0; i < COUNT_OF(repeated); i++) {
        Text text = {.arena = test_arena};
        text_add(&text, "kernel void k(float a<>, out float r<>) { ");
        for (size_t j = 0; j < 5000; j++)
            text_format(&text, "%s ", repeated[i]);
        BrookHost host;
        ck_assert_ptr_null(read_source(text_string(&text), &host));
        ck_assert_msg(test_error->kind == ERROR_LIMIT, "%s", test_error->message);
    }
}

/* `a` is 7, and `t` holds 10, 20 and 30. */
static const struct {
    const char *body;
    double value;
} meanings[] = {
    {"r = 7 / 2;", 3.5},
    {"r = 'a' / 2;", 48},
    {"int i = a; r = i / (8 / 2) + 10 * (i & 8 / 2) + 1 / (4 / 2);", 41.5},
    {"const int m = 20000001; r = m - 20000000 + (0x7fffffff >> 28);", 8},
    {"r = '\\n' + '\\0' + '\\'' + '\\xff' + '\\101';", 113},
    {"r = '\\a' + 100 * '\\f' + 10000 * '\\r';", 131207},
    {"r = M_PI > 3.14 && FLT_MAX > 3e38;", 1},
    {"int i = -a; r = i / 2;", -3},
    {"r = (int)7 / 2;", 3},
    {"r = fmod(-a, 4);", -3},
    {"r = round(-2.5) + 10 * round(0.5);", 7},
    {"r = frac(-0.25);", 0.75},
    {"char c = 120; c += 8; r = c;", -128},
    {"unsigned char c = -1; r = c;", 255},
    {"int i = -a; r = i >> 1;", -4},
    {"int i = a; r = (i & 12) + 10 * (i | 8) + 1000 * (i ^ 5);", 2154},
    {"int i = -a; i &= ~2; r = i + (6 ^ 3);", -2},
    {"float3 w[5]; r = sizeof w / sizeof(w[0]) + 10 * sizeof(char3) + 100 * sizeof a;", 435},
    {"float2x3 m = {{1, 2, 3}, {4, 5, a}}; r = dot(mul(m, float3(1, 10, 100)), float2(1, 1000));",
     754321},
    {"float2x3 m = float2x3(1, 2, 3, 4, 5, a); r = mul(float2(1, 10), m).z;", 73},
    {"float2x3 m = {1, 2, 3, 4, 5, a}; r = mul(m, transpose(m))[a - 6][0];", 35},
    {"float2x2 m = {1, 2, 3, a}; m = -m * m + 1; m._12 *= 2; r = m._m01 + 100 * m[1].x;", -806},
    {"r = determinant(float4x4(2, 0, 1, 3, 1, 3, 0, 1, 0, 1, 4, 2, 5, 1, 1, a));", 9},
    {"r = refract(float2(0.6, -0.8), float2(0, 1), 4 / 3).y;", -0.6},
    {"r = refract(float2(0.8, -0.6), float2(0, 1), 4 / 3).x;", 0},
    {"r = faceforward(a, 1, 2) + 10 * faceforward(a, -1, 2);", 63},
    {"enum Mode mode = a / 2; r = mode;", 3},
    {"r = pow(-2, 3);", -8},
    {"r = t[-4] + t[9];", 40},
    {"r = t[0.7] + t[0.8];", 30},
    {"float unset; r += unset + (a > 3) + (a == 3);", 1},
    {"float3 v = {1, 2}; v.zx = v.xy; r = dot(v, float3(100, 10, 1));", 221},
    {"r = float4(a, 1, 2, 3);", 7},
    {"for (int i = 0; i < 9; i++) { if (i == 2) continue; if (i > 3) break; r += i; }", 4},
};

TEST_EACH(a_kernel_means_what_the_manual_says, COUNT_OF(meanings))
{
    BrookHost host;
    const KernelFile *file =
        read_source(arena_format(test_arena, IN_KERNEL("%s"), meanings[row].body), &host);
    assert_ok(file);
    const Interval a = interval_point(7);
    const Interval t[] = {interval_point(10), interval_point(20), interval_point(30)};
    const KernelData arguments[] = {{1, 1, &a}, {3, 1, t}, {1, 1, NULL}};
    KernelEvaluator *evaluator = kernel_evaluator_new(test_arena, file, kernel_find(file, "k"));
    ck_assert(kernel_evaluate(evaluator, &(KernelJob){arguments, .steps = 1000}));
    const Interval result = *kernel_result(evaluator, 2);
    ck_assert_msg(interval_gap(result, interval_point(meanings[row].value)) == 0 &&
                      result.high - result.low < 1e-3,
                  "%s gives %g to %g", meanings[row].body, result.low, result.high);
}

static const char *const rewrites[][2] = {
    {"void f(float a<>, float4 (*b)<2, 3>);", "void f(BrookStream a, BrookStream (*b));"},
    {IN_HOST("static float x, s<n>, *p;"),
     IN_HOST("static float x; BROOK_STREAM(STATIC, s, float, n); static float *p;")},
    {IN_HOST("float s< p->n >> 1, (a > b) >;"),
     IN_HOST("BROOK_STREAM(LOCAL, s, float, p->n >> 1, (a > b));")},
    {IN_HOST("f(p[0]->domain(0, 9).domain(1, 2));"),
     IN_HOST("f(brook_domain(brook_domain(*p[0], 0, 9), 1, 2));")},
    {IN_HOST("if (a < b && c > d) puts(\"float s<4>; x::y\"); /* float t<4>; */"),
     IN_HOST("if (a < b && c > d) puts(\"float s<4>; x::y\"); /* float t<4>; */")},
    {"#ifdef __cplusplus\nextern \"C\" {\n#endif\n",
     "#ifdef __cplusplus\nextern \"C\" {\n#endif\n"},
    {IN_HOST("float s[2][n + 1]<4>, t<>;"),
     IN_HOST("BROOK_STREAM_ARRAY(LOCAL, s, [2][n + 1], float, 4); BrookStream t = {0};")},
    {IN_HOST("float s<4>, t<4>; t = s; g.t = t;"),
     IN_HOST("BROOK_STREAM(LOCAL, s, float, 4); BROOK_STREAM(KEPT, t, float, 4); t = s; g.t = t;")},
    {"const int n = 4; float a[n];", "enum { n = 4 }; float a[n];"},
    {"#include <iostream>\n#include <brook/brt.hpp>\n#include <math.h>\n", "#include <math.h>\n"},
    {"int seed = 0629;", "int seed = 062;"},
};

TEST_EACH(the_host_keeps_its_text_but_for_streams, COUNT_OF(rewrites))
{
    BrookHost host;
    assert_ok(read_source(rewrites[row][0], &host));
    ck_assert_str_eq(host_text(&host, "a.br", bytes_of_string(rewrites[row][0])), rewrites[row][1]);
}
