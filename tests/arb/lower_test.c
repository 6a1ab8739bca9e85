/* What lowered assembly looks like, and what the step glsl makes of a pipeline. */
#include "conformance/compare.h"
#include "conformance/runner.h"
#include "core/pipeline/pipeline_file.h"
#include "migrate/steps/step.h"
#include "shader/arb/lower.h"
#include "shader/tree/print.h"
#include "tests/support/test.h"

static const char *lowered(const char *stage, const char *body)
{
    const char *text = arena_format(test_arena, "!!ARB%s1.0\n%s\nEND", stage, body);
    ArbPrograms programs = {0};
    assert_ok(arb_parse_file(test_arena, "p.arb", bytes_of_string(text), &programs, test_error));
    Tree *tree = arb_lower(test_arena, programs.items[0], (ArbPartner){0}).tree;
    const Shader *shader = tree_to_shader(test_arena, tree, NULL, test_error);
    assert_ok(shader);
    return shader->source;
}

static const char *const expectations[][3] = {
    {"fp", "MOV result.color, 2;", "gl_FragColor = vec4(2.0);"},
    {"fp", "MOV result.color, {2};", "gl_FragColor = vec4(2.0, 0.0, 0.0, 1.0);"},
    {"fp", "TEMP t; MOV t, 1; MOV t.xy, t.yxzw; MOV result.color, t;", "t.xy = t.yx;"},
    {"fp", "TEMP t; MOV result.color, t;", "vec4 t = vec4(0.0);"},
    {"fp", "MOV result.depth, fragment.color;", "gl_FragDepth = gl_Color.z;"},
    {"fp", "KIL fragment.color.xyyx;", "any(lessThan(gl_Color.xy, vec2(0.0)))"},
    {"fp", "TEX result.color, fragment.texcoord[2], texture[3], RECT;",
     "texture2DRect(texture3, gl_TexCoord[2].xy)"},
    {"fp", "PARAM gain = program.local[2]; MOV result.color, gain;", "vec4 gain = local[2];"},
    {"fp", "PARAM local = program.local[0]; MOV result.color, local;", "vec4 local_2 = local[0];"},
    {"fp", "TEMP dot; MOV dot, 1; DP3 result.color.x, dot, dot;", "dot(dot_.xyz, dot_.xyz)"},
    {"fp", "# Above.\nMOV result.color, 1; # Beside.\n# Below.",
     "    // Above.\n    gl_FragColor = vec4(1.0); // Beside.\n    // Below.\n"},
    {"fp", "# All of it.\n\nTEMP unused; # Kept.", "// All of it.\n"},
    {"fp", "TEMP unused; # Kept.", "// Kept."},
    {"vp", "OPTION ARB_position_invariant;", "gl_Position = ftransform();"},
    {"vp", "DP4 result.position.x, state.matrix.mvp.row[1], vertex.attrib[0];",
     "dot(gl_ModelViewProjectionMatrixTranspose[1], gl_Vertex)"},
    {"vp",
     "ADDRESS a; PARAM p[] = {program.env[4..9]}; ARL a.x, vertex.attrib[6].y; MOV result.color, "
     "p[a.x - 1];",
     "gl_FrontColor = env[a + 3];"},
    {"vp", "MUL result.color, vertex.weight, state.matrix.palette[3].transpose.row[0];",
     "weight0 * palette_matrix3[0]"},
};

TEST_EACH(lowering_reads_as_a_person_would_write_it, COUNT_OF(expectations))
{
    assert_contains(lowered(expectations[row][0], expectations[row][1]), expectations[row][2]);
}

TEST(a_translation_holds_no_helper_that_it_does_not_call)
{
    const char *source = lowered("fp", "CMP result.color.xy, fragment.color, 1, 2;");
    assert_contains(source, "vec2 if_negative(");
    ck_assert(!strstr(source, "vec4 if_negative(") && !strstr(source, "lit("));
}

static const Pipeline *load(const char *program, const char *draw)
{
    test_write("v.vp",
               "!!ARBvp1.0 MOV result.position, vertex.attrib[0];\n"
               "MAD result.texcoord, vertex.attrib[6], program.local[1], program.env[0];\n"
               "MUL result.texcoord[1], vertex.attrib[7], state.matrix.program[2].row[1]; END");
    test_write("f.fp", "!!ARBfp1.0 TEMP t; TEX t, fragment.position, texture[2], RECT;\n"
                       "MAD t, t, program.local[1], fragment.texcoord; ADD t, t, program.env[0];\n"
                       "MOV result.color.xyw, t; END");
    test_write("v.vert", "uniform vec4 local; uniform sampler2DRect texture2;\n"
                         "void main() { gl_Position = gl_Vertex;\n"
                         "gl_TexCoord[0] = local + texture2DRect(texture2, vec2(0.5)); }");
    test_write("f.frag", "uniform float local;\n"
                         "void main() { gl_FragColor = local * gl_TexCoord[0] + gl_TexCoord[1]; }");
    test_write(
        "pipeline.yaml",
        arena_format(test_arena,
                     "version: 1\n"
                     "inputs: {x: {random: 1, shape: [4, 4, 4]}}\n"
                     "outputs: {y: {like: x}}\n"
                     "textures: {a: {size: [4, 4]}, b: {size: [4, 4]}}\n"
                     "programs: {p: {%s}}\n"
                     "geometry: {g: {quad: {attrib6: [1, 2, 3, 5]}}}\n"
                     "commands:\n"
                     "  - upload: {from: x, to: a}\n"
                     "  - draw: {program: p, to: b, geometry: g, attributes: {attrib7: [2, 3]},\n"
                     "           state: {program_matrix2: {rotate: [30, 1, 2, 3]}}, %s}\n"
                     "  - read: {from: b, to: y}\n",
                     program, draw));
    const Pipeline *pipeline = pipeline_load(test_arena, "pipeline.yaml", NULL, test_error);
    assert_ok(pipeline);
    return pipeline;
}

#define VERTEX_VALUES "vertex_local: {1: [1, 2, 3, 4]}, vertex_env: {0: 0.5}"
#define FRAGMENT_VALUES "local: {1: [5, 6, 7, 8], 9: 1}, env: {0: 0.25}"

static const char *const mixtures[][2] = {
    {"fragment: f.fp", "textures: [{texture: a, unit: 2}], " FRAGMENT_VALUES},
    {"vertex: v.vp, fragment: f.fp",
     "textures: [{texture: a, unit: 2}], " VERTEX_VALUES ", " FRAGMENT_VALUES},
    {"vertex: v.vp, fragment: f.frag", "uniforms: {local: 3}, " VERTEX_VALUES},
    {"vertex: v.vert, fragment: f.fp", "textures: [{texture: a, unit: 2, sampler: texture2}], "
                                       "uniforms: {local: [1, 2, 3, 4]}, " FRAGMENT_VALUES},
};

TEST_EACH(the_step_keeps_the_bits_of_any_mixture_of_stages, COUNT_OF(mixtures))
{
    const Pipeline *before = load(mixtures[row][0], mixtures[row][1]);
    StepReport report = {0};
    const Pipeline *after =
        step_apply(test_arena, STEP_GLSL, before, &(StepOptions){0}, &report, test_error);
    assert_ok(after);
    for (Stage stage = 0; stage < STAGE_COUNT; stage++) {
        const Shader *shader = after->programs.items[0]->shaders[stage];
        ck_assert(!shader || shader->language == LANGUAGE_GLSL);
    }
    Runners *runners = runners_create(&(RunnerOptions){0});
    RunResult expected = {0};
    RunResult actual = {0};
    const bool ran =
        runners_run(runners, LEVEL_GL20, before, &(RunRequest){0}, test_arena, &expected,
                    test_error) &&
        runners_run(runners, LEVEL_GL20, after, &(RunRequest){0}, test_arena, &actual, test_error);
    runners_destroy(runners);
    Difference difference = {0};
    assert_ok(ran && compare_results(&expected.outputs, &actual.outputs, &difference, test_error));
    ck_assert_uint_eq(difference.differing, 0);
    ck_assert(array_get(actual.outputs.items[0].array, 0) !=
              array_get(actual.outputs.items[0].array, 4));
}

TEST(the_step_refuses_a_unit_with_no_texture)
{
    const Pipeline *pipeline = load("fragment: f.fp", "textures: [a]");
    StepReport report = {0};
    assert_fails(
        step_apply(test_arena, STEP_GLSL, pipeline, &(StepOptions){0}, &report, test_error),
        ERROR_REFUSED, "f.fp samples texture[2]");
}
