/* What essl writes and refuses. essl.sh runs what it writes. */
#include "migrate/steps/essl/essl.h"
#include "tests/glsl/shaders.h"

static Tree *convert(const char *globals, const char *body, StepOptions options)
{
    Tree *tree = parse(arena_format(
        test_arena, "#version 120\nuniform int n; float x; %s\nvoid main() { %s }", globals, body));
    return essl_convert_tree(tree, &options, &(StepReport){0}, test_error) ? tree : NULL;
}

static const char *converted(const char *globals, const char *body, StepOptions options)
{
    Tree *tree = convert(globals, body, options);
    assert_ok(tree);
    return print(tree);
}

static const char *const bounded_loops[][2] = {
    {"for (int i = 9; i != 3; --i) x++;", "for (int i = 9; i != 3; i--)"},
    {"int i; for (i = 0; i < 7; i++) x++;", "{\n    for (int i = 0; i < 7; i++)\n        x++;"},
    {"int i; for (i = 0; i < 7; i++) x++; x = float(i);", "trip < 7"},
    {"for (int i = 0; i < 7 && i < n; i += 2) x++;", "i < 8; i += 2"},
    {"for (int i = 0; i < int(min(float(n), 5.0)); i++) x++;", "i < 5; i++"},
    {"for (int i = 0; i < 4; i++) for (int j = 0; j <= i; j++) x++;", "j < 4; j++"},
    {"for (int s = 64; s > 0; s /= 2) x++;", "trip < 7"},
    {"int i = 2; x = 0.0; while (i < 5) { x++; i++; }", "trip < 3"},
    {"int i = 9; do { i++; } while (i < 5);", "trip < 1"},
    {"for (g = 0; g < 6; g++) x++;", "trip < 6"},
};

TEST_EACH(a_loop_whose_bound_shows_needs_no_limit, COUNT_OF(bounded_loops))
{
    assert_contains(converted("int g;", bounded_loops[row][0], (StepOptions){0}),
                    bounded_loops[row][1]);
}

static const char *const unbounded_loops[] = {
    "for (int i = 0; i < n; i++) x++;",
    "for (int i = 0; i < 4; i++) i -= n;",
    "for (int i = n; i < 4; i++) x++;",
    "for (int i = 0; i < 4 || x < 1.0; i++) x++;",
    "int end = 4; end += n; for (int i = 0; i < end; i++) x++;",
    "int i = 0; i -= n; while (i < 4) i++;",
    "int i = 0; while (i < 4) { if (x < 1.0) continue; i++; }",
    "for (g = 0; g < 4; g++) rewind();",
};

TEST_EACH(any_other_loop_takes_the_users_limit_or_is_refused, COUNT_OF(unbounded_loops))
{
    static const char globals[] = "int g; void rewind() { g -= n; }";
    assert_fails(convert(globals, unbounded_loops[row], (StepOptions){0}), ERROR_REFUSED,
                 "--loop-limit");
    assert_contains(test_error->message, "t:3:");
    assert_contains(converted(globals, unbounded_loops[row], (StepOptions){.loop_limit = 77}),
                    " < 77; ");
}

static const char *const refusals[][3] = {
    {"uniform sampler3D s;", "texture3D(s, vec3(0));", "side by side"},
    {"uniform sampler2DShadow s;", "shadow2D(s, vec3(0));", "compare them in the shader"},
    {"uniform sampler2DRect s;", "texture2DRect(s, vec2(0));", "'normalize'"},
    {"uniform sampler2D s[2];", "texture2D(s[n], vec2(0));", "constant indices"},
    {"", "gl_FragData[1] = vec4(0);", "'split'"},
    {"", "gl_FragColor = gl_Color;", "'builtins'"},
    {"", "gl_FragDepth = 0.0;", "colour texture"},
    {"", "x = noise1(x);", "of your own"},
    {"vec2 v;", "if (v[n]++ > 0.0) discard;", "statement of its own"},
    {"float a[2], b[2];", "x = (a = b)[0];", "statement of its own"},
};

TEST_EACH(what_es_cannot_do_is_refused_with_the_place_and_a_way_out, COUNT_OF(refusals))
{
    assert_fails(convert(refusals[row][0], refusals[row][1], (StepOptions){0}), ERROR_REFUSED,
                 refusals[row][2]);
    assert_contains(test_error->message, "t:3:");
}

TEST(a_vertex_shader_may_index_its_uniforms_freely)
{
    assert_contains(
        converted("uniform vec4 bones[8];", "gl_Position = bones[n];", (StepOptions){0}),
        "gl_Position = bones[n];");
}

TEST(samplers_and_ints_get_the_best_precision_that_there_is)
{
    static const char body[] = "gl_FragColor = texture2D(s, gl_FragCoord.xy);";
    assert_contains(converted("uniform sampler2D s;", body, (StepOptions){0}),
                    "precision highp float;\nprecision highp int;\nprecision highp sampler2D;");
    const char *text = converted("uniform sampler2D s;", body, (StepOptions){.no_highp = true});
    assert_contains(text, "precision mediump sampler2D;");
    assert_lacks(text, "highp");
}
