/* Ports with extensions: which steps they spare, what they record, and that the results hold. */
#include "tests/steps/fixture.h"

#define FLOATS (ES_EXTENSION(TEXTURE_FLOAT) | ES_EXTENSION(FLOAT_TARGETS))
/* Mesa has no EXT_shadow_samplers. */
#define MOST (ES_EXTENSIONS_ALL & ~ES_EXTENSION(SHADOW_SAMPLERS))

/* Verifies each step, and returns the last pipeline. */
static const Pipeline *port(Pipeline *source, Level level, StepOptions options)
{
    Migration migration = {.arena = test_arena, .options = options};
    assert_ok(migration_start(&migration, source, test_error));
    assert_ok(migration_extend(&migration, steps_for_port(level, &options, source), test_error));
    Runners *runners = runners_create(&(RunnerOptions){0});
    for (size_t i = 0; i < migration.stages.count; i++) {
        const MigrationStage *stage = &migration.stages.items[i];
        assert_ok(migration_verify(&migration, runners, i, test_error));
        ck_assert_msg(stage->breach.kind == BREACH_NONE, "%s\n%s", stage->breach.text,
                      stage->breach.details);
    }
    runners_destroy(runners);
    const MigrationStage *last = &migration.stages.items[migration.stages.count - 1];
    ck_assert_int_eq(last->level, level);
    return last->pipeline;
}

static const struct {
    const char *sample;
    EsExtensions offered;
    bool splits;
    bool packs;
    EsExtensions needs; /* beside those that are assumed */
} ports[] = {
    {"depth", MOST, false, false, FLOATS | ES_EXTENSION(DRAW_BUFFERS)},
    {"depth", FLOATS, true, false, FLOATS},
    /* A packed target takes one pass a plane, so draw buffers do not help. */
    {"depth", ES_EXTENSION(DRAW_BUFFERS), true, true, 0},
    /* Luminance and RGB floats become RGBA, and copies between formats become draws. */
    {"formats-float", FLOATS, true, true, FLOATS},
    /* Inputs stay floats and are filtered in the shader; targets are packed. */
    {"wraps-linear", ES_EXTENSION(TEXTURE_FLOAT), true, true, ES_EXTENSION(TEXTURE_FLOAT)},
    {"layers", MOST, false, false, FLOATS | ES_EXTENSION(TEXTURE_3D)},
};

TEST_EACH(extensions_spare_steps_and_only_those_in_use_are_recorded, COUNT_OF(ports))
{
    const Pipeline *pipeline = port(load_sample(ports[row].sample), LEVEL_GLES2,
                                    (StepOptions){.extensions = ports[row].offered});
    ck_assert_int_eq(step_was_applied(STEP_SPLIT, pipeline), ports[row].splits);
    ck_assert_int_eq(step_was_applied(STEP_PACK, pipeline), ports[row].packs);
    ck_assert_str_eq(
        es_extensions_text(test_arena, pipeline->extensions & ~es_extensions_assumed(), " "),
        es_extensions_text(test_arena, ports[row].needs, " "));
}

TEST(a_port_with_extensions_goes_on_to_sc_without_them)
{
    const Pipeline *extended =
        port(load_sample("depth"), LEVEL_GLES2, (StepOptions){.extensions = MOST});
    assert_fails(level_accepts(LEVEL_GLSC2, extended, test_error), ERROR_REFUSED,
                 "second render target");
    const Pipeline *sc = port(pipeline_clone(test_arena, extended), LEVEL_GLSC2, (StepOptions){0});
    ck_assert_uint_eq(sc->extensions, ES_EXTENSION(RGB8_RGBA8));
}

TEST(a_chosen_encoding_is_used_though_floats_are_offered)
{
    StepOptions options = packed_as("a=float32");
    options.extensions = MOST;
    const Pipeline *pipeline = port(load_sample("depth"), LEVEL_GLES2, options);
    ck_assert_int_eq(pipeline_find_texture(pipeline, "a_r")->encoding, ENCODING_FLOAT32);
    ck_assert_int_eq(pipeline_find_texture(pipeline, "b")->format, FORMAT_RGBA32F);
}

TEST(indices_stay_wide_with_their_extension)
{
    enum { VERTICES = 70000 };
    Pipeline *source =
        load_text("version: 1\noutputs: {out: {}}\ntextures: {out: {target: 2d, size: [2, 2], "
                  "format: rgba8}}\n"
                  "geometry: {far: {arrays: {position: [[0, 0], [0, 0], [0, 0]]}, indices: [0, 1, "
                  "2], draw: triangles}}\n"
                  "commands: [draw: {geometry: far, to: out}, read: {from: out, to: out}]\n");
    Geometry *geometry = pipeline_find_geometry(source, "far");
    float *positions = arena_alloc(test_arena, VERTICES, 2 * sizeof(float));
    static const float corners[] = {-1, -1, 3, -1, -1, 3};
    memcpy(positions + 2 * (VERTICES - 3), corners, sizeof corners);
    geometry->vertex_count = VERTICES;
    geometry->arrays.items[0].values = positions;
    for (size_t i = 0; i < 3; i++)
        geometry->indices.items[i] += VERTICES - 3;
    const Pipeline *pipeline = port(source, LEVEL_GLES2, (StepOptions){.extensions = MOST});
    ck_assert(pipeline->extensions & ES_EXTENSION(INDEX_UINT));
    ck_assert(array_get(run_on(pipeline, NULL), 0) > 0);
}
