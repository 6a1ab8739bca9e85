/* The order of the steps, and where they run, follow from the features. */
#include "conformance/migration.h"
#include "shader/uses.h"
#include "tests/steps/fixture.h"

static const char *names_of(StepList steps)
{
    Text text = {.arena = test_arena};
    for (size_t i = 0; i < steps.count; i++)
        text_format(&text, "%s@%s ", step_info(steps.items[i])->name,
                    level_name(step_level(steps.items[i])));
    return text_string(&text);
}

TEST(a_level_is_reached_by_the_steps_that_remove_what_it_lacks)
{
    static const char to_es[] = "retained@gl20 glsl@gl20 split@gl20 normalize@gl20 triangles@gl20 "
                                "builtins@gl20 pack@gl20 essl@gles2 ";
    ck_assert_str_eq(names_of(steps_for_level(LEVEL_GL13)), "");
    ck_assert_str_eq(names_of(steps_for_level(LEVEL_GL20)), "retained@gl20 glsl@gl20 ");
    ck_assert_str_eq(names_of(steps_for_level(LEVEL_GLES2)), to_es);
    ck_assert_str_eq(names_of(steps_for_level(LEVEL_GLSC2)),
                     arena_format(test_arena, "%soffline@glsc2 ", to_es));
    ck_assert_str_eq(names_of(steps_for_step(STEP_PACK)),
                     "glsl@gl20 split@gl20 normalize@gl20 pack@gl20 ");
}

TEST_EACH(a_feature_names_a_step_that_exists, FEATURE_COUNT)
{
    const char *name = feature_info((Feature)row)->step;
    size_t removers = 0;
    for (Step step = 0; step < STEP_COUNT; step++)
        removers += step_removes(step) >> row & 1;
    ck_assert_uint_eq(removers, name != NULL);
}

TEST_EACH(an_optional_step_is_needed_by_a_later_one, STEP_COUNT)
{
    Features needed = 0;
    for (Step later = (Step)row + 1; later < STEP_COUNT; later++)
        needed |= step_info(later)->is_optional ? 0 : step_info(later)->needs;
    ck_assert(!step_info((Step)row)->is_optional || (step_removes((Step)row) & ~needed) == 0);
}

static const struct {
    const char *source;
    const char *target;
    Level goal;
    const char *stages;
} es_pipelines[] = {
    {"rgba8", "rgba8", LEVEL_GLSC2, "source@gles2 essl@gles2 offline@glsc2 "},
    {"luminance8", "rgba8", LEVEL_GLES2, "source@gles2 essl@gles2 "},
    {"luminance8", "rgba8", LEVEL_GLSC2, "source@gles2 pack@gles2 essl@gles2 offline@glsc2 "},
    {"rgba8", "rgb8", LEVEL_GLSC2, "source@gles2 pack@gles2 essl@gles2 offline@glsc2 "},
};

TEST_EACH(an_es_pipeline_is_packed_in_a_stage_of_its_own_where_sc_needs_it, COUNT_OF(es_pipelines))
{
    test_write("p.vert", "#version 100\nattribute vec4 p; varying vec2 uv;\n"
                         "void main() { gl_Position = p; uv = p.xy * 0.5 + 0.5; }");
    test_write("p.frag", "#version 100\nuniform sampler2D s; varying highp vec2 uv;\n"
                         "void main() { gl_FragColor = texture2D(s, uv); }");
    Pipeline *source = load_text(arena_format(
        test_arena,
        "version: 1\ninputs: {x: {data: [10, 20, 30, 40], type: uint8}}\noutputs: {y: {like: x}}\n"
        "textures: {a: {size: [2, 2], target: 2d, format: %s}, b: {like: a, format: %s}}\n"
        "programs: {p: {vertex: p.vert, fragment: p.frag}}\n"
        "geometry: {g: {arrays: {attribute p: [[-1, -1], [3, -1], [-1, 3]]}, draw: triangles}}\n"
        "commands: [upload: {from: x, to: a, lanes: 1},\n"
        "  draw: {program: p, geometry: g, textures: {s: a}, to: b},\n"
        "  read: {from: b, to: y, lanes: 1}]\n",
        es_pipelines[row].source, es_pipelines[row].target));
    Migration migration = {.arena = test_arena};
    assert_ok(migration_start(&migration, source, test_error));
    assert_ok(migration_extend(&migration, steps_for_level(es_pipelines[row].goal), test_error));
    Text stages = {.arena = test_arena};
    for (size_t i = 0; i < migration.stages.count; i++)
        text_format(&stages, "%s@%s ", migration.stages.items[i].name,
                    level_name(migration.stages.items[i].level));
    ck_assert_str_eq(text_string(&stages), es_pipelines[row].stages);
    const Array *y = run_on(migration.stages.items[migration.stages.count - 1].pipeline, NULL);
    ck_assert_double_eq(array_get(y, 3), 40);
}

/* The draw's state says 3, and a shader that sizes its point says 5. */
static const struct {
    const char *file;
    const char *source;
    double pixels;
} point_shaders[] = {
    {"p.vert", "void main() { gl_Position = gl_Vertex; gl_PointSize = 5.0; }", 25},
    {"p.vert", "void main() { gl_Position = gl_Vertex; /* gl_PointSize = 5.0; */ }", 9},
    {"p.vert", "void main() { gl_Position = gl_Vertex;\n#if 0\ngl_PointSize = 5.0;\n#endif\n}", 9},
    {"p.vert", "void f() { gl_PointSize = 5.0; }\nvoid main() { gl_Position = gl_Vertex; }", 9},
    {"p.vert", "#version 130\nvoid main() { gl_Position = gl_Vertex; gl_PointSize = 5.0; }", 25},
    {"p.vp", "!!ARBvp1.0\nMOV result.position, vertex.position; MOV result . pointsize, 5; END",
     25},
    {"p.vp", "!!ARBvp1.0\nMOV result.position, vertex.position; # result.pointsize\nEND", 9},
};

TEST_EACH(only_code_that_runs_gives_the_size_of_points, COUNT_OF(point_shaders))
{
    test_write(point_shaders[row].file, point_shaders[row].source);
    test_write("p.fp", "!!ARBfp1.0\nMOV result.color, 1; END");
    const Pipeline *pipeline = load_text(arena_format(
        test_arena,
        "version: 1\noutputs: {y: {shape: 49}}\ntextures: {a: {size: [7, 7]}}\n"
        "programs: {p: {vertex: %s, fragment: p.fp}}\n"
        "geometry: {g: {arrays: {position: [[0, 0]]}, draw: points}}\n"
        "commands: [draw: {program: p, geometry: g, to: a, state: {point_size: [3, 0, 64, 1]}},\n"
        "  read: {from: a, to: y, lanes: 1}]\n",
        point_shaders[row].file));
    ck_assert_int_eq(shader_sizes_points(pipeline->programs.items[0]->shaders[STAGE_VERTEX]),
                     point_shaders[row].pixels == 25);
    const Array *y = run_on(pipeline, NULL);
    double pixels = 0;
    for (size_t i = 0; i < array_scalars(y); i++)
        pixels += array_get(y, i);
    ck_assert_double_eq(pixels, point_shaders[row].pixels);
}
