#include "migrate/lint/lint.h"
#include "tests/support/test.h"

static Lint start_with(Level level, EsExtensions extensions)
{
    const Lint lint = {.arena = test_arena,
                       .level = level,
                       .extensions = extensions,
                       .registry = registry_load(test_arena, extensions, test_error)};
    assert_ok(lint.registry);
    return lint;
}

static Lint start(Level level)
{
    return start_with(level, 0);
}

/* "line:column feature step", with a semicolon after each. */
static const char *findings_in(Level level, const char *file, const char *text)
{
    Lint lint = start(level);
    assert_ok(lint_contents(&lint, file, bytes_of_string(text), test_error));
    lint_finish(&lint);
    Text summary = {.arena = test_arena};
    for (size_t i = 0; i < lint.findings.count; i++) {
        const LintFinding *finding = &lint.findings.items[i];
        text_format(&summary, "%u:%u %.*s %s;", finding->location.line, finding->location.column,
                    (int)strcspn(finding->feature, "("), finding->feature,
                    remedy_name(finding->remedy));
    }
    return text_string(&summary);
}

static const char *const harmless[] = {
    "// glBegin \\\n glEnd\n/* glBegin\n * / glEnd */ /**/",
    "puts(\"glBegin \\\" glEnd\"); c = '\"'; puts(\"GL_QUADS\"); c = '\\'';",
    "s = R\"x(glBegin )\" glEnd)x\"; n = 1'000; t = \"'glEnd\";",
    "#if 0\nglBegin(); it's\n#ifdef A\n#else\nglEnd();\n#endif\nglEnd();\n#endif\n",
    "#include <glEnd>\n#ifndef GL_QUADS\n#define GL_QUADS 7\n#endif\n#error glBegin\n",
    "my_glBegin(); glBegin2(); glutInit(); glewInit(); GL_MINE; glClear(GL_COLOR_BUFFER_BIT);",
    "strncmp(s, \"!!ARBfp1.0\", 10); puts(\"expected !!ARBfp1.0; or void main()\");",
    "glVertexAttribPointer(0, 2, GL_FLOAT, 0, 0, 0); glTexImage2D(GL_TEXTURE_2D, size(GL_FLOAT));",
    "s = \"precision mediump float; void main() { gl_FragColor = vec4(1); }\";",
};

TEST_EACH(comments_strings_and_other_names_give_no_finding, COUNT_OF(harmless))
{
    ck_assert_str_eq(findings_in(LEVEL_GLES2, "a.cpp", harmless[row]), "");
}

static const struct {
    Level level;
    const char *file;
    const char *text;
    const char *findings;
} samples[] = {
    {LEVEL_GLES2, "a.c", "\xef\xbb\xbf/*\xe9*/glBegin(GL_QUADS);\r\n\tglE\\\r\nnd();\rglOrtho",
     "1:6 glBegin retained;1:14 GL_QUADS triangles;2:2 glEnd retained;4:1 glOrtho builtins;"},
    {LEVEL_GLES2, "a.c", "#if 0\n#elif 0\nglEnd\n#else\nglEnd\n#endif\n#define Q GL_QUADS\n",
     "5:1 glEnd retained;7:11 GL_QUADS triangles;"},
    {LEVEL_GLES2, "a.c", "glTexImage2D(w(), GL_FLOAT);\nglEnable(GL_TEXTURE_2D);",
     "1:19 GL_FLOAT in glTexImage2D pack;2:10 GL_TEXTURE_2D in glEnable builtins;"},
    {LEVEL_GLSC2, "a.c", "glDeleteTextures glCompileShaderARB glTexStorage2D",
     "1:1 glDeleteTextures offline;1:18 glCompileShaderARB offline;"},
    {LEVEL_GL20, "a.c", "glBegin(GL_QUADS); glBindProgramARB(GL_FLOAT_RGBA32_NV);",
     "1:37 GL_FLOAT_RGBA32_NV manual;"},
    {LEVEL_GLES2, "a.c",
     "s = \"!!ARBfp1.0\\n\" // first\n  \"TEX result.color, fragment.position, texture, "
     "RECT;\"\n\"END\";",
     "1:6 an ARB fragment program glsl;2:50 the rectangle look-up on texture[0] normalize;"},
    {LEVEL_GLES2, "a.c", "sprintf(s, \"!!ARBvp1.0\\nMOV result.position, %f;\\nEND\", x);",
     "1:13 an ARB vertex program glsl;"},
    {LEVEL_GLES2, "a.c", "s[] = {\"void main() {\\n\",\n\"gl_Position = gl_Vertex; }\"};",
     "2:16 desktop GLSL  essl;2:16 gl_Vertex builtins;"},
    {LEVEL_GLES2, "a.c", "s = \"void main() { gl_FragColor = %s(gl_Color); }\";",
     "1:38 gl_Color builtins;"},
    {LEVEL_GLES2, "a.fp",
     "!!ARBfp1.0\nOPTION ATI_draw_buffers;\nMOV result.color[1], state.fog.color;\nEND",
     "1:1 an ARB fragment program glsl;3:1 result.color[1] split;3:1 state.fog.color builtins;"},
    {LEVEL_GL13, "a.fp", "!!ARBfp1.0\nMOVE result.color, 1;\nEND",
     "2:1 assembly that glstep cannot read manual;"},
    {LEVEL_GLES2, "a.frag",
     "#version 110\nuniform sampler2DRect s; // gl_Color\nvoid main() {\ngl_FragData[1] "
     "=\ntexture2DRect(s,\ngl_TexCoord[0].xy); }",
     "1:1 desktop GLSL essl;2:23 sampler2DRect normalize;4:1 gl_FragData past [0] split;5:1 "
     "texture2DRect normalize;6:1 gl_TexCoord builtins;"},
    {LEVEL_GLES2, "a.frag",
     "#version 100\nuniform int n; uniform lowp vec4 v[4];\nvoid main() {\nfor (int i = 0; i < n; "
     "i++)\ngl_FragColor = v[n]; }",
     "4:1 a loop with no constant bound essl;5:16 an index that is computed essl;"},
    {LEVEL_GLES2, "a.vert", "void main() {\n#ifndef GL_ES\ngl_Position = ftransform();\n#endif\n}",
     ""},
};

TEST_EACH(each_lack_is_found_with_its_place_and_step, COUNT_OF(samples))
{
    ck_assert_str_eq(findings_in(samples[row].level, samples[row].file, samples[row].text),
                     samples[row].findings);
}

static const struct {
    Level level;
    const char *name;
    const char *replacement;
} aliases[] = {
    {LEVEL_GLES2, "glCreateShaderObjectARB", "use glCreateShader"},
    {LEVEL_GLES2, "glBindFramebufferEXT", "use glBindFramebuffer"},
    {LEVEL_GLES2, "GL_OBJECT_COMPILE_STATUS_ARB", "use GL_COMPILE_STATUS"},
    {LEVEL_GLES2, "GL_COLOR_ATTACHMENT0_EXT", "use GL_COLOR_ATTACHMENT0"},
    {LEVEL_GLES2, "glGetProgramivARB", "translate the assembly"},
    {LEVEL_GLES2, "GL_TEXTURE_RECTANGLE_NV", "use GL_TEXTURE_2D"},
    {LEVEL_GLSC2, "glReadPixels", "use glReadnPixels"},
    {LEVEL_GL20, "GL_TEXTURE_RECTANGLE_NV", "use GL_TEXTURE_RECTANGLE_ARB"},
    {LEVEL_GL13, "glDrawBuffers", "use glDrawBuffersARB"},
    {LEVEL_GL13, "glDispatchCompute", "GL_VERSION_4_3"},
};

TEST_EACH(the_registry_gives_the_replacement, COUNT_OF(aliases))
{
    Lint lint = start(aliases[row].level);
    assert_ok(lint_contents(&lint, "a.c", bytes_of_string(aliases[row].name), test_error));
    ck_assert_uint_eq(lint.findings.count, 1);
    assert_contains(lint.findings.items[0].replacement, aliases[row].replacement);
}

/* A text, and a part of its one finding, or NULL for none. */
typedef struct Probe {
    const char *text;
    const char *finding;
} Probe;

/* One registry serves all rows, since it is slow to load. */
static void expect_each(Lint fresh, const char *file, const char *frame, const Probe *probes,
                        size_t count)
{
    for (const Probe *probe = probes; probe < probes + count; probe++) {
        Lint lint = fresh;
        const char *hole = strchr(frame, '@');
        const char *text =
            arena_format(test_arena, "%.*s%s%s", (int)(hole - frame), frame, probe->text, hole + 1);
        assert_ok(lint_contents(&lint, file, bytes_of_string(text), test_error));
        lint_finish(&lint);
        const LintFinding *first = lint.findings.items;
        const char *found =
            lint.findings.count == 0
                ? ""
                : arena_format(test_arena, "%s: %s", first->feature, first->replacement);
        ck_assert_msg(lint.findings.count == (probe->finding != NULL), "%s gave %zu: %s",
                      probe->text, lint.findings.count, found);
        assert_contains(found, probe->finding ? probe->finding : "");
    }
}
#define EXPECT_EACH(lint, file, frame, ...)                                                        \
    expect_each(lint, file, frame, (const Probe[]){__VA_ARGS__},                                   \
                COUNT_OF(((const Probe[]){__VA_ARGS__})))

TEST(wrong_literal_arguments_are_found)
{
    EXPECT_EACH(start(LEVEL_GLES2), "a.c", "void f(void) { @; }",
                {"glTexImage2D(t, 0, 4, w[0], f(1, 2), 0, format, type, (char[]){1, 2})",
                 "internal format 4"},
                {"glTexImage2D(t, 0, GL_RGBA4, 1, 1, 0, GL_RGBA, type, p)", "same enum"},
                {"glTexImage2D(t, 0, GL_ALPHA, 1, 1, 1, GL_ALPHA, type, p)", "border 1"},
                {"glTexImage2D(t, 3, GL_RGB, 3, 3, 0, GL_RGB, GL_UNSIGNED_SHORT_5_6_5, 0)", NULL},
                {"glTexImage2D(t, 0, a ? GL_RGB : GL_RGBA, 1, 1, 1 - 1, GL_RGB, type, p)", NULL},
                {"glTexSubImage2D(t, 0, 0, 0, 1, 1, GL_RGBA, GL_UNSIGNED_SHORT_5_6_5, p)",
                 "format GL_RGBA"},
                {"glTexImage2D(t, 0, GL_RGB, 1, 1, 0, image->format, image->type, p)", NULL},
                {"glUniformMatrix3fv(u, 1, true, m)", "transpose"},
                {"glUniformMatrix3fv(u, 1, 0, m); glUniformMatrix2fv(u, 1, GL_FALSE, m)", NULL},
                {"glFramebufferTexture2D(a, b, c, d, 2)", "level 2"},
                {"glReadPixels(0, 0, 1, 1, GL_RGB, GL_UNSIGNED_BYTE, p)", "GL_RGB in glReadPixels"},
                {"glGetIntegerv(GL_BLEND, p)", NULL});
    EXPECT_EACH(
        start(LEVEL_GLSC2), "a.c", "@;", {"glGetIntegerv(GL_BLEND, p)", "own type"},
        {"glGetFloatv(GL_VIEWPORT, p)", "own type"},
        {"glGetFloatv(GL_LINE_WIDTH, p); glGetBooleanv(GL_BLEND, q); glGetFloatv(name, p)", NULL},
        {"glTexStorage2D(t, 1, GL_RGBA, 1, 1)", "sized"},
        {"glRenderbufferStorage(t, GL_RGBA8, 1, 1)", "require GL_OES_rgb8_rgba8"});
}

#define ES_FRAME "#version 100\n@\nvoid main() {}"

TEST(what_needs_an_extension_names_it_and_passes_with_it)
{
    Probe calls[] = {
        {"glTexImage2D(t, 0, f, 1, 1, 0, f, GL_FLOAT, p)", "require GL_OES_texture_float"},
        {"glTexSubImage3DOES", "require GL_OES_texture_3D"},
        {"glDrawElements(m, 3, GL_UNSIGNED_INT, 0)", "require GL_OES_element_index_uint"},
    };
    Probe shaders[] = {
        {"#extension GL_EXT_frag_depth : enable\nvoid f() { gl_FragDepthEXT = 0.5; }",
         "require GL_EXT_frag_depth"},
        {"#extension GL_EXT_shader_texture_lod : enable\nuniform sampler2D s;"
         "void f() { texture2DLodEXT(s, vec2(0), 1.0); }",
         "require GL_EXT_shader_texture_lod"},
        {"#extension GL_OES_standard_derivatives : require", "GL_OES_standard_derivatives"},
    };
    for (int round = 0; round < 2; round++) {
        const Lint lint = start_with(LEVEL_GLES2, round == 0 ? 0 : ES_EXTENSIONS_ALL);
        expect_each(lint, "a.c", "@", calls, COUNT_OF(calls));
        expect_each(lint, "a.frag", ES_FRAME, shaders, COUNT_OF(shaders));
        for (size_t i = 0; i < COUNT_OF(calls); i++)
            calls[i].finding = shaders[i].finding = NULL;
        EXPECT_EACH(lint, "a.c", "@",
                    {"has(\"GL_ARB_multitexture\")", "a test for GL_ARB_multitexture"},
                    {"if (GLEW_NV_float_buffer)", "a test for GL_NV_float_buffer"},
                    {"has(\"GL_OES_depth24\"); puts(\"GL_ARB_shadow is missing\")", NULL});
    }
}

TEST(precision_traps_are_found)
{
    const Lint lint = start(LEVEL_GLES2);
    EXPECT_EACH(lint, "a.frag",
                "precision mediump float; uniform float x; uniform highp float h; uniform int n;"
                "uniform sampler2D s; float f(float a) { return a; }\nvoid main() { @; }",
                {"fract(x * 43758.5)", "the constant 43758.5 is beyond mediump"},
                {"fract(h * 43758.5) + x * 16384.0", NULL}, {"x + 1.0 / 65536.0", "beyond mediump"},
                {"x * (65536.0 / 256.0)", NULL}, {"float big = 1e6", "beyond mediump"},
                {"{ precision highp float; float big = 1e6; } highp float y = 1e6", NULL},
                {"highp float y = x * 1e6", "beyond mediump"},
                {"highp float y = texture2D(s, vec2(h)).r * 65280.0", "beyond mediump"},
                {"f(1e5)", "beyond mediump"}, {"n > 5000", "whole numbers up to 1024"},
                {"float i = floor(x); mod(i + 1.0, 3.0)", "mod of whole numbers"},
                {"mod(float(n), x)", "mod of whole numbers"},
                {"mod(gl_FragCoord.x - 0.5, 6.0)", "mod of whole numbers"},
                {"mod(x, 5.0) == 0.0", "mod of whole numbers"},
                {"mod(floor(x), 4.0); mod(x, 3.0); mod(floor(x) + 0.5, 3.0)", NULL});
    EXPECT_EACH(
        lint, "a.c",
        "v = \"uniform float t; uniform mediump int n; void main() { gl_Position = vec4(t); }\";"
        "f = \"precision mediump float; @ void main() { gl_FragColor = vec4(0); }\";",
        {"uniform float t;", "the uniform 't' is mediump here, and highp at a.c:1"},
        {"uniform highp float t; uniform int n; uniform float other;", NULL});
}

TEST(what_cannot_be_read_is_never_clean)
{
    const Lint lint = start(LEVEL_GL20);
    const char *cg = "half4 tint(half4 c : COLOR0) : COLOR { return c; }";
    EXPECT_EACH(lint, "a.hlsl", "@", {"float f() { return 1; }", "Cg or HLSL"});
    EXPECT_EACH(lint, "a.ps", "@", {cg, "Cg or HLSL"}, {"ps_2_0\nmov oC0, v0", "cannot read"});
    EXPECT_EACH(lint, "a.c", "s = \"@\";", {cg, "Cg or HLSL"},
                {"void main() { gl_FragColor = elsewhere(); }", "cannot read"});
    EXPECT_EACH(lint, "a.java", "@", {"GL11.glFlush();", NULL},
                {"cgCreateProgramFromFile(c)", "cgc"});
}

TEST(too_many_findings_are_refused)
{
    Text text = {.arena = test_arena};
    for (int i = 0; i <= LINT_MAX_FINDINGS; i++)
        text_add(&text, "glEnd ");
    Lint lint = start(LEVEL_GLES2);
    assert_fails(lint_contents(&lint, "a.c", text_bytes(&text), test_error), ERROR_LIMIT,
                 "findings");
}
