#include "shader/tree/query.h"
#include "tests/glsl/shaders.h"

#define MAIN(body) "void main() { " body " }"

/* The source, and what the printed shader holds. */
static const char *const legal[][2] = {
    {"#define SQUARE(x) ((x) * (x))\n" MAIN("float a = SQUARE(1.0 + 2.0);"),
     "(1.0 + 2.0) * (1.0 + 2.0)"},
    {"#define a a + 1.0\n#define id(x) x\n#define b id\nvoid f(float c) { c = b(b(c)); }" MAIN(""),
     "c = c;"},
    {"#define JOIN(a, b) a ## b\n" MAIN("JOIN(vec, 3) JOIN(v, );"), "vec3 v;"},
    {"#define LONG 1.0 + \\\n 2.0\n" MAIN("float x = LONG * 3.0;"), "1.0 + 2.0 * 3.0"},
    {"#if 0\n$ don't\n#elif defined(X) || 3 % 2 << 1 == 2\nfloat "
     "yes;\n#else\n#error\n#endif\n" MAIN(""),
     "float yes;"},
    {"#if 0 && 1 / 0\n#endif\n#line 70 3\nint i = __LINE__ + __FILE__ + __VERSION__;" MAIN(""),
     "71 + 3 + 110"},
    {"#define N 2\n#define M (N * 2)\nfloat a[M];" MAIN(""),
     "#define N 2\n#define M (N * 2)\n\nfloat a[M];"},
    {"#define N 2\nint a = N;\n#undef N\n#define N 3\nint b = N;" MAIN(""),
     "int a = 2;\nint b = 3;"},
    {"#define x 2.0\nfloat a = x;" MAIN(""), "float a = 2.0;"},
    {"\xef\xbb\xbf// caf\xe9\r\nfloat a;\rfloat b;" MAIN(""), "// caf\xe9\nfloat a;\nfloat b;"},
    {"float a[];" MAIN("a[4] = 1.0;"), "float a[5];"},
    {"varying vec4 gl_TexCoord[2]; uniform int i;" MAIN("gl_FragColor = gl_TexCoord[i];"),
     "varying vec4 gl_TexCoord[2];"},
    {"uniform struct { vec2 p; } s;" MAIN("gl_FragColor.xy = s.p;"), "uniform Unnamed s;"},
    {"float f(float); float f(int i) { return 1.0; } float f(float x) { return f(1); }" MAIN(
         "f(1.0);"),
     "return f(1);"},
    {"float sin(float x) { return x; }" MAIN("sin(1.0);"), "sin_(1.0);"},
    {MAIN("while (bool b = true) {}"), "if (!b)\n            break;"},
    {"uniform sampler2D texture;" MAIN("gl_FragColor = texture2D(texture, vec2(0));"),
     "uniform sampler2D texture;"},
    {"uniform sampler2DRect s;" MAIN(""), "#extension GL_ARB_texture_rectangle : require"},
    {"#version 120\n" MAIN("ivec2 i; vec2 v = i * 2.0 + 1;"), "vec2(i) * 2.0 + 1.0"},
    {"#version 120\nvoid f(out int i) { i = 1; }" MAIN("float x; f(x);"), "f_2(x);"},
    {"#version 100\n#extension GL_OES_standard_derivatives : enable\nvarying lowp float v;" MAIN(
         "dFdx(v);"),
     "#extension GL_OES_standard_derivatives : require\n\nvarying lowp float v;"},
};

TEST_EACH(a_legal_shader_keeps_its_meaning, COUNT_OF(legal))
{
    assert_ok(try_parse(legal[row][0], (GlslOptions){.strict = true}));
    assert_contains(print(parse(legal[row][0])), legal[row][1]);
}

static const char *const habits[][2] = {
    {MAIN("float x = 1.0f + 2f;"), "1.0 + 2.0"},
    {MAIN("int i; float x = 2 * pow(3.0, i) - 1;"), "2.0 * pow(3.0, float(i)) - 1.0"},
    {MAIN("float input = 1.0; gl_FragColor = input.xxxx;"), "gl_FragColor = vec4(input_);"},
    {MAIN("float4 v = frac(float4(0.5));"), "vec4 v = fract(vec4(0.5));"},
    {"float x;\n#extension GL_ARB_draw_buffers : enable\n#ifdef X\n#endif X\n" MAIN(""),
     "float x;"},
    {"#version 100\nvarying vec2 v;" MAIN(""), "varying highp vec2 v;"},
};

TEST_EACH(an_old_habit_is_taken_only_leniently_and_printed_legally, COUNT_OF(habits))
{
    ck_assert_ptr_null(try_parse(habits[row][0], (GlslOptions){.strict = true}));
    assert_contains(print(parse(habits[row][0])), habits[row][1]);
}

static const char *const illegal[][2] = {
    {"", "t:1:1: the shader is empty"},
    {"float x;", "no main()"},
    {"void main()\n{\n\tx = 1.0;\n}", "t:3:2: 'x' is not declared\n    \tx = 1.0;\n    \t^"},
    {MAIN("vec3 v = vec2(0);"), "needs a value of type vec3, not vec2"},
    {MAIN("vec2(1, 2, 3);"), "too many arguments"},
    {MAIN("vec2(0).z;"), "no component 3"},
    {MAIN("gl_FragColor.xx = vec2(0);"), "repeats a component"},
    {"varying float v;" MAIN("v++;"), "'v' is read-only"},
    {MAIN("float a[2]; a[2];"), "outside 0..1"},
    {MAIN("if (1) ;"), "must be a bool, not int"},
    {MAIN("mix(1.0);"), "no form of 'mix' takes (float)"},
    {MAIN("int i = 1 % 2;"), "reserved before GLSL 1.30"},
    {MAIN("mat3(mat4(1));"), "takes #version 120"},
    {MAIN("break;"), "outside any loop"},
    {MAIN("float x; int x;"), "already declared"},
    {MAIN("gl_FragColor = gl_FragData[0] = vec4(0);"), "not both"},
    {MAIN("discard; gl_Position;"), "a fragment shader has no 'gl_Position'"},
    {"void f(); void g() { f(); } void f() { g(); }" MAIN(""), "no recursion"},
    {"void f();" MAIN("f();"), "never defined"},
    {"uniform float input;", "reserved word"},
    {"#version 330\n", "#version 330 is not supported"},
    {"#version 100\nuniform sampler3D s;", "needs #extension GL_OES_texture_3D"},
    {"#extension GL_EXT_gpu_shader4 : require\n", "GL_EXT_gpu_shader4 is not supported"},
    {"#include \"x\"\n", "no directive #include"},
    {"\n#if 1\n", "t:2:2: this #if has no #endif"},
    {"#define F(a) a\nF(1, 2)", "takes 1 arguments, not 2"},
    {"#define BAD y\n" MAIN("BAD;"), "t:2:15: 'y' is not declared"},
    {"float x; /* open", "t:1:10: this comment never ends"},
    {"float \x01;", "no character 0x01"},
};

TEST_EACH(an_illegal_shader_is_refused_with_the_place_and_cause, COUNT_OF(illegal))
{
    assert_fails(try_parse(illegal[row][0], (GlslOptions){0}), ERROR_INPUT, illegal[row][1]);
}

static const struct {
    const char *start;
    const char *before;
    const char *middle;
    const char *after;
    size_t count;
} excesses[] = {
    {"float x = ", "(", "1.0", ")", 5000},
    {"float x = ", "- ", "1.0", "", 5000},
    {"float x = ", "", "1.0", "+1.0", 5000},
    {"float x; void main() {", "x = ", "x", "", 5000},
    {"void main() ", "{", "", "}", 5000},
    {"void main() {", "if (true) ", ";", "", 5000},
    {"", "struct {", "", "", 5000},
    {"", "#if 1\n", "", "", 5000},
    {"#if ", "(", "1", ")", 5000},
    {"#define F(x) x\n", "F(", "1", ")", 5000},
    {"#define F(x) x x x x\n", "F(", "1", ")", 30},
    {"#define C(x) x ## x\n#define D(x) C(x)\n", "D(", "a", ")", 60},
    {"", "", "mat4 m[65536];", "", 0},
    {"", " ", "", "", GLSL_MAX_SOURCE_SIZE + 1},
};

TEST_EACH(what_is_past_a_limit_is_refused, COUNT_OF(excesses))
{
    const char *source = arena_format(test_arena, "%s%s", excesses[row].start,
                                      surround(excesses[row].before, excesses[row].middle,
                                               excesses[row].after, excesses[row].count));
    assert_fails(try_parse(source, (GlslOptions){0}), ERROR_LIMIT, "t:");
}

TEST(shader_objects_share_their_globals_but_not_their_macros)
{
    const Bytes sources[] = {
        bytes_of_string("#define N 1.0\nstruct S { float f; }; uniform S s; float g();" MAIN(
            "gl_FragColor.x = g() + s.f + N;")),
        bytes_of_string("#version 120\n#define N 2.0\nstruct S { float f; }; uniform S s; float "
                        "g() { return s.f * N; }"),
    };
    Tree *tree = glsl_link(test_arena, "t", sources, COUNT_OF(sources), STAGE_FRAGMENT,
                           (GlslOptions){0}, test_error);
    assert_ok(tree);
    ck_assert_uint_eq(tree_list(tree, STORAGE_UNIFORM).count, 1);
    assert_contains(print(tree), "#version 120");
    assert_contains(print(tree), "s.f * 2.0");
}
