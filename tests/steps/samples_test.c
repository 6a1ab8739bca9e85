/* Takes the pipelines in pipelines/ through the steps, alone and in several orders. */
#include "tests/steps/fixture.h"

#include "core/pipeline/pipeline_file.h"
#include "migrate/shared/rounding.h"
#include "shader/glsl/glsl.h"
#include "shader/tree/query.h"

typedef struct Sample {
    const char *name;
    double rounding; /* the relative L2 difference of a step that says it may round */
} Sample;

/* A float filter and an inverse may round once more. Levels are weighed in steps of 1/255. */
static const Sample samples[] = {
    {"depth", 0},           {"environments", 0}, {"flat", 0},        {"formats-byte", 0},
    {"formats-float", 0},   {"lighting", 0},     {"planes", 0},      {"primitives", 0},
    {"samplers", 0},        {"targets", 0},      {"wraps", 0},       {"embedded", 0},
    {"liveness", 0},        {"layers", 0},       {"state", 0x1p-23}, {"wraps-linear", 0x1p-23},
    {"mipmaps", 1.0 / 255}, {"pictures", 0},     {"aliases", 0},     {"shading", 0},
};

static void assert_not_blank(const Arrays *outputs)
{
    for (size_t i = 0; i < outputs->count; i++) {
        const Array *array = outputs->items[i].array;
        bool has_value = false;
        for (size_t j = 0; j < array_scalars(array); j++)
            has_value = has_value || array_get(array, j) != 0;
        ck_assert_msg(has_value, "'%s' is all zeros, and proves nothing", outputs->items[i].name);
    }
}

static void verify(const Sample *sample, Runners *runners, StepList steps)
{
    Migration migration = {.arena = test_arena};
    assert_ok(migration_start(&migration, load_sample(sample->name), test_error));
    assert_ok(migration_extend(&migration, steps, test_error));
    for (size_t i = 0; i < migration.stages.count; i++) {
        assert_ok(migration_verify(&migration, runners, i, test_error));
        const MigrationStage *stage = &migration.stages.items[i];
        const Difference *difference = &stage->difference;
        ck_assert_msg(difference->differing == 0 || (stage->report.rounding.relative > 0 &&
                                                     difference->relative_l2 <= sample->rounding),
                      "%s: '%s', number %zu of %zu, changed %zu values by a relative L2 of %g",
                      sample->name, stage->name, i, steps.count, difference->differing,
                      difference->relative_l2);
        ck_assert_msg(stage->breach.kind == BREACH_NONE, "%s: %s\n%s", sample->name,
                      stage->breach.text, stage->breach.details);
    }
    assert_not_blank(&migration.stages.items[0].outputs);
}

TEST_EACH(steps_keep_the_bits_in_sequence_alone_and_in_other_orders, COUNT_OF(samples))
{
    static const StepList orders[] = {
        {{STEP_GLSL, STEP_NORMALIZE, STEP_SPLIT, STEP_PACK, STEP_RETAINED, STEP_BUILTINS,
          STEP_TRIANGLES},
         .count = 7},
        {{STEP_RETAINED, STEP_GLSL, STEP_BUILTINS, STEP_TRIANGLES, STEP_NORMALIZE, STEP_SPLIT},
         .count = 6},
    };
    /* Every other step stands alone at the start of one of the lists. */
    static const Step alone[] = {STEP_SPLIT, STEP_TRIANGLES};
    Runners *runners = runners_create(&(RunnerOptions){0});
    verify(&samples[row], runners, steps_for_level(LEVEL_GLSC2));
    for (size_t i = 0; i < COUNT_OF(orders); i++)
        verify(&samples[row], runners, orders[i]);
    for (size_t i = 0; i < COUNT_OF(alone); i++)
        verify(&samples[row], runners, steps_for_step(alone[i]));
    runners_destroy(runners);
}

static const char *saved_text(const Pipeline *pipeline)
{
    Bundle bundle = {0};
    assert_ok(pipeline_to_bundle(test_arena, pipeline, &bundle, test_error));
    assert_ok(pipeline_from_bundle(test_arena, &bundle, test_error));
    return arena_format(test_arena, "%s%s", bundle_find(&bundle, "pipeline.yaml")->contents.data,
                        all_shaders(pipeline));
}

TEST_EACH(a_step_leaves_its_input_alone_and_finds_nothing_to_do_twice, COUNT_OF(samples))
{
    const Pipeline *input = load_sample(samples[row].name);
    const StepList steps = steps_due(steps_for_level(LEVEL_GLSC2), input, LEVEL_GL13);
    for (size_t i = 0; i < steps.count; i++) {
        const StepList one = {{steps.items[i]}, .count = 1};
        const char *before = saved_text(input);
        const Pipeline *once = step_apply(test_arena, one.items[0], input, &(StepOptions){0},
                                          &(StepReport){0}, test_error);
        assert_ok(once);
        ck_assert(string_equal(saved_text(input), before));

        StepReport report = {0};
        const Pipeline *twice =
            step_apply(test_arena, one.items[0], once, &(StepOptions){0}, &report, test_error);
        assert_ok(twice);
        ck_assert_msg(
            report.changes.count == 0 && string_equal(saved_text(once), saved_text(twice)),
            "%s: '%s' changed its own output", samples[row].name, step_info(one.items[0])->name);
        input = once;
    }
}

TEST_EACH(no_shader_holds_a_function_that_it_does_not_call, COUNT_OF(samples))
{
    const Pipeline *pipeline =
        apply_steps(load_sample(samples[row].name), steps_for_level(LEVEL_GLSC2), NULL);
    for (size_t i = 0; i < pipeline->programs.count * STAGE_COUNT; i++) {
        const Shader *shader = pipeline->programs.items[i / STAGE_COUNT]->shaders[i % STAGE_COUNT];
        Tree *tree = shader ? glsl_parse_shader(test_arena, shader, test_error) : NULL;
        assert_ok(tree || !shader);
        if (tree)
            tree_count_uses(tree);
        for (size_t g = 0; tree && g < tree->globals.count; g++) {
            const Stmt *stmt = tree->globals.items[g];
            ck_assert_msg(stmt->kind != STMT_FUNCTION || stmt->function->reached,
                          "%s: nothing calls %s", shader->file, stmt->function->name);
        }
    }
}

TEST(the_authors_names_and_comments_are_kept)
{
    const char *text =
        all_shaders(apply_steps(load_sample("samplers"), steps_for_level(LEVEL_GLSC2), NULL));
    assert_contains(text, "// Looks both ways.\nvec4 both(");
    assert_contains(text, "other_size; // a name that the step would like to have");
    assert_contains(text, "vec4 tap(");
}

TEST(a_part_of_a_split_draw_keeps_only_its_own_code)
{
    const Pipeline *pipeline =
        apply_steps(load_sample("targets"), steps_for_step(STEP_SPLIT), NULL);
    const char *first = pipeline_find_program(pipeline, "three_0")->shaders[STAGE_FRAGMENT]->source;
    const char *last = pipeline_find_program(pipeline, "three_2")->shaders[STAGE_FRAGMENT]->source;
    ck_assert(strstr(first, "gain") && !strstr(first, "for ("));
    ck_assert(!strstr(last, "gain") && !strstr(last, "total") && strstr(last, "for ("));
    ck_assert(strstr(first, "discard") && strstr(last, "discard"));
}

TEST(a_channel_that_reaches_no_output_gets_no_plane)
{
    const Pipeline *pipeline = apply_steps(load_sample("planes"), steps_for_step(STEP_PACK), NULL);
    ck_assert(!pipeline_find_texture(pipeline, "ping_b") &&
              !pipeline_find_texture(pipeline, "ping_a"));
    const Texture *green = pipeline_find_texture(pipeline, "ping_g");
    ck_assert(green && green->origins.count == 1 && green->origins.items[0].channel == 1);
    ck_assert_str_eq(green->origins.items[0].name, "ping");
}

TEST(a_mesh_too_large_for_short_indices_reaches_the_last_level)
{
    enum { SIDE = 129, QUADS = SIDE * SIDE };
    Pipeline *pipeline = load_text(
        "version: 1\n"
        "outputs: {out: {}}\n"
        "textures: {t: {size: [129, 129], format: rgba8}}\n"
        "geometry: {g: {arrays: {position: [[0, 0]]}, draw: quads}}\n"
        "commands:\n"
        "- draw: {geometry: g, to: t, state: {projection: {ortho: [0, 129, 0, 129, -1, 1]}}}\n"
        "- read: {from: t, to: out}\n");
    float *positions = arena_alloc(test_arena, (size_t)QUADS * 8, sizeof *positions);
    for (size_t v = 0; v < (size_t)QUADS * 4; v++) {
        const size_t column = v / 4 % SIDE + (v % 4 == 1 || v % 4 == 2);
        const size_t line = v / 4 / SIDE + (v % 4 >= 2);
        positions[2 * v] = (float)column;
        positions[2 * v + 1] = (float)line;
    }
    Geometry *grid = pipeline->geometries.items[0];
    grid->arrays.items[0].values = positions;
    grid->vertex_count = grid->ranges.items[0].count = (size_t)QUADS * 4;
    const Array *out = run_on(apply_steps(pipeline, steps_for_level(LEVEL_GLSC2), NULL), NULL);
    for (size_t i = 0; i < array_scalars(out); i += 97)
        ck_assert(array_get(out, i) == UINT8_MAX);
    ck_assert(array_get(out, array_scalars(out) - 1) == UINT8_MAX);
}
