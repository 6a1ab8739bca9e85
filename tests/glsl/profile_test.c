#include "migrate/profile/profile.h"
#include "tests/glsl/shaders.h"

static const Profile *load(const char *name)
{
    const Profile *profile = profile_load(test_arena, name, test_error);
    assert_ok(profile);
    return profile;
}

/* The globals and the body of a shader, and the finding under the ES 2.0 minimum or NULL. */
static const char *const shaders[][3] = {
    {"uniform vec4 u[16];", "u[0];", NULL},
    {"uniform vec4 u[16]; uniform float v;", "u[0] * v;",
     "fragment uniform vectors: the shader needs 17, and es2-minimum has 16"},
    {"uniform vec4 u[16]; uniform float idle;", "u[0];", NULL},
    {"uniform vec3 u[16]; uniform float v[16];", "u[0] * v[0];", NULL},
    {"uniform float u[17];", "u[0];", "needs 17"},
    {"struct S { mat2 m; }; uniform S u[9];", "u[0];", "needs 18"},
    {"varying vec2 a[8], b[8];", "a[0] + b[0];", NULL},
    {"uniform vec4 u[15];", "u[14] * vec4(1.0, 1.0, 2.0, 2.0);", NULL},
    {"uniform vec4 u[15];", "u[14] * vec4(1.0, 1.0, 2.0, 2.0) + 2.0;", "needs 17"},
    {"uniform vec4 u[15];\n#define K 3.0\n", "u[0] * K * K * K * K;", NULL},
    {"uniform vec4 u[15];\n#define K 3.0\n", "u[0] * K * K * K * K * K;", "needs 17"},
    {"uniform vec4 u[15]; const float k = 3.0;", "u[0] * k * k * k * k * k;", NULL},
    {"varying vec3 a[8];", "a[0]; gl_FrontFacing;", NULL},
    {"varying vec3 a[8];", "a[0]; gl_PointCoord;", "varying vectors: the shader needs 9"},
    {"varying vec2 a[8];", "a[0]; gl_FragCoord.x;", "varying vectors: the shader needs 9"},
    /* The example of section F.6, which leaves one float free. */
    {"varying vec4 a; varying mat3 b; varying vec2 c[3], d[2], e; varying float f[3], g[2], h;",
     "a; b; c[0]; d[0]; e; f[0]; g[0]; h;", NULL},
    {"varying float a[5], b[5], c[5], d[5], e[5];", "a[0]; b[0]; c[0]; d[0]; e[0];", "needs 10"},
    {"struct S { vec4 v[2]; }; uniform S s; uniform int n;", "gl_Position = s.v[n];", NULL},
    {"varying mat3 a[3];", "a[0];", "varying vectors: the shader needs 9"},
    {"attribute mat4 a, b; attribute float c;", "a * b * c;", "attributes: the shader needs 9"},
    {"uniform sampler2D s[9];", "texture2D(s[0], vec2(0));", "texture units: the shader needs 9"},
    {"uniform sampler2D s;", "gl_Position = texture2D(s, vec2(0));", "vertex texture units"},
    {"uniform int n;", "for (int i = 0; i < n; i++);", "constant bounds"},
    {"uniform int n;", "vec4(0)[n];", "indices made of constants"},
    {"uniform vec4 u[4];", "for (int i = 0; i < 2; i++) u[2 * i + 1];", NULL},
    {"uniform sampler2D s; void f() { texture2D(s, vec2(0)); } void g() { f(); }",
     "if (gl_FrontFacing) g();", "inside a conditional"},
    {"uniform sampler2D s;", "if (texture2D(s, vec2(0)).x > 0.0) discard;", NULL},
    {"", "highp float x;", "no highp"},
    {"\n#ifdef GL_FRAGMENT_PRECISION_HIGH\nprecision highp float;\n#endif\n", "", NULL},
};

TEST_EACH(a_shader_is_held_to_each_rule, COUNT_OF(shaders))
{
    const char *source = arena_format(test_arena, "precision mediump float; %s void main() { %s }",
                                      shaders[row][0], shaders[row][1]);
    Tree *tree = try_parse(source, (GlslOptions){.es = true, .no_highp = true});
    assert_ok(tree);
    const ProfileFindings findings = profile_inspect(load("es2-minimum"), tree);
    ck_assert_uint_eq(findings.count, shaders[row][2] != NULL);
    if (shaders[row][2]) {
        assert_contains(findings.items[0].message, shaders[row][2]);
        ck_assert_uint_gt(findings.items[0].location.column, 0);
    }
}

TEST(the_built_in_profiles_load_by_any_spelling)
{
    ck_assert(profile_lacks_highp(load("Mali400")));
    ck_assert_int_eq(load("mali-400")->limits.varying_vectors, 12);
    ck_assert_int_eq(load("VideoCore IV")->limits.texture_size, 2048);
    ck_assert(!profile_lacks_highp(load("sgx530")) && !load("sgx530")->conditional_lookups);
    ck_assert(load("sgx530")->extensions & ~load("mali-400")->extensions &
              ES_EXTENSION(TEXTURE_FLOAT));
    assert_fails(profile_load(test_arena, "voodoo", test_error), ERROR_USAGE, "videocore-iv");
}

TEST(a_written_profile_reads_back)
{
    const DriverInfo driver = {.renderer = "Odd: \"GPU\" #1",
                               .limits = {.texture_size = 512,
                                          .texture_units = 4,
                                          .draw_buffers = 1,
                                          .attributes = 9,
                                          .varying_vectors = 10,
                                          .vertex_uniform_vectors = 130,
                                          .fragment_uniform_vectors = 20,
                                          .fragment_precision_bits = 23},
                               .extensions = ES_EXTENSION(DEPTH24) | ES_EXTENSION(FRAG_DEPTH)};
    const Profile *profile =
        profile_parse(test_arena, "p", profile_text(test_arena, &driver, 12), test_error);
    assert_ok(profile);
    ck_assert_str_eq(profile->name, driver.renderer);
    ck_assert_mem_eq(&profile->limits, (&(Limits){512, 4, 0, 1, 9, 10, 130, 20, 12, 0, 0, {0}}),
                     sizeof(Limits));
    ck_assert_uint_eq(profile->extensions, driver.extensions);
    assert_contains(profile_text(test_arena, &driver, 0).data,
                    "bits: 10\n# That precision was not measured");
}

static const char *const bad_files[][2] = {
    {"version: 1\n", "no profile"},
    {"version: 2\nprofile: x\n", "p:1:"},
    {"version: 1\nprofile: x\n", "texture_size"},
    {"version: 1\nprofile: x\ntexture_size: 0\n", "p:3:15:"},
    {"version: 1\nprofile: x\ntexture_sise: 64\n", "texture_size"},
};

TEST_EACH(a_bad_profile_is_refused, COUNT_OF(bad_files))
{
    assert_fails(profile_parse(test_arena, "p", bytes_of_string(bad_files[row][0]), test_error),
                 ERROR_INPUT, bad_files[row][1]);
}
