/* A level refuses what its API lacks, and names the step that removes it. */
#include "core/level/level.h"
#include "core/pipeline/pipeline_file.h"
#include "tests/support/test.h"

static const char *const shaders[][2] = {
    {"p.fp", "!!ARBfp1.0\nEND"},
    {"p.frag", "void main() {}"},
    {"p.vert", "void main() {}"},
    {"es.frag", "#version 100\nvoid main() {}"},
    {"es.vert", "#version 100\nvoid main() {}"},
};

#define TEXTURE "target: 2d, format: rgba8"
#define PROGRAM "vertex: es.vert, fragment: es.frag"
#define GEOMETRY "arrays: {attribute p: [[0], [0], [0], [0]]}, draw: triangles"

static const struct {
    Level level;
    const char *message;
    const char *texture; /* NULL is what gles2 takes */
    const char *program;
    const char *geometry;
    const char *draw;
} refusals[] = {
    {LEVEL_GL13, "has no desktop GLSL", .program = "fragment: p.frag"},
    {LEVEL_GL13, "has no vertex buffers", .program = "fragment: p.fp"},
    {LEVEL_GL20, "has no GLSL ES", .texture = TEXTURE},
    {LEVEL_GLES2, "'retained'", .geometry = "quad: {position: [0, 0, 1, 1]}"},
    {LEVEL_GLES2, "'glsl'", .program = "fragment: p.fp"},
    {LEVEL_GLES2, "'split'", .draw = "to: [a, b]"},
    {LEVEL_GLES2, "'normalize'", .texture = "format: rgba8"},
    {LEVEL_GLES2, "'normalize'", .texture = TEXTURE ", wrap: clamp_to_border"},
    {LEVEL_GLES2, "'normalize'", .texture = TEXTURE ", wrap: repeat"},
    {LEVEL_GLES2, "'triangles'",
     .geometry = "arrays: {attribute p: [[0], [0], [0], [0]]}, draw: quads"},
    {LEVEL_GLES2, "'builtins'", .program = "fragment: p.frag"},
    {LEVEL_GLES2, "'builtins'", .draw = "to: a, alpha_test: less"},
    {LEVEL_GLES2, "'pack'", .texture = "target: 2d"},
    {LEVEL_GLES2, "'pack'", .texture = "target: 2d, format: luminance8"},
    {LEVEL_GLES2, "'essl'", .program = "vertex: p.vert, fragment: p.frag"},
    {LEVEL_GLES2, "has no offline programs", .program = PROGRAM ", offline: true"},
    {LEVEL_GLSC2, "'offline'", .texture = TEXTURE},
    {LEVEL_GLSC2, "has no mutable storage", .program = PROGRAM ", offline: true"},
};

static const Pipeline *pipeline_of(const char *texture, const char *program, const char *geometry,
                                   const char *draw)
{
    for (size_t i = 0; i < COUNT_OF(shaders); i++)
        test_write(shaders[i][0], shaders[i][1]);
    test_write("pipeline.yaml",
               arena_format(test_arena,
                            "version: 1\ntextures: {a: {size: [3, 2], %s}, b: {like: a}}\n"
                            "programs: {p: {%s}}\ngeometry: {g: {%s}}\n"
                            "commands: [draw: {program: p, geometry: g, %s}]\n",
                            texture ? texture : TEXTURE, program ? program : PROGRAM,
                            geometry ? geometry : GEOMETRY, draw ? draw : "to: a"));
    const Pipeline *pipeline = pipeline_load(test_arena, "pipeline.yaml", NULL, test_error);
    assert_ok(pipeline);
    return pipeline;
}

TEST_EACH(a_refusal_has_the_place_and_the_step, COUNT_OF(refusals))
{
    const Pipeline *pipeline = pipeline_of(refusals[row].texture, refusals[row].program,
                                           refusals[row].geometry, refusals[row].draw);
    assert_fails(level_accepts(refusals[row].level, pipeline, test_error), ERROR_REFUSED,
                 refusals[row].message);
    assert_contains(test_error->message, "pipeline.yaml:");
}

TEST(the_oldest_level_is_chosen)
{
    Level level;
    assert_ok(level_for_pipeline(pipeline_of(NULL, NULL, NULL, NULL), &level, test_error));
    ck_assert_int_eq(level, LEVEL_GLES2);
    assert_ok(
        level_for_pipeline(pipeline_of(NULL, "fragment: p.fp", NULL, NULL), &level, test_error));
    ck_assert_int_eq(level, LEVEL_GL20);
    assert_fails(
        level_for_pipeline(pipeline_of("target: 2d", NULL, NULL, NULL), &level, test_error),
        ERROR_REFUSED, "gles2 has no float textures");
}
