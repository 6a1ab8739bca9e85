/* The steps polygons, lines and points. They may move single pixels, so faults are planted to show
 * what their verification still catches. */
#include "tests/steps/fixture.h"

#include "migrate/shared/rewrite.h"

static const struct {
    const char *name;
    Step step;
} samples[] = {{"lines", STEP_LINES}, {"points", STEP_POINTS}, {"polygons", STEP_POLYGONS}};

static Migration migrate(Pipeline *source, StepList steps, Runners *runners)
{
    Migration migration = {.arena = test_arena};
    assert_ok(migration_start(&migration, source, test_error));
    assert_ok(migration_extend(&migration, steps, test_error));
    for (size_t i = 0; i < migration.stages.count; i++) {
        assert_ok(migration_verify(&migration, runners, i, test_error));
        const Breach *breach = &migration.stages.items[i].breach;
        ck_assert_msg(breach->kind == BREACH_NONE, "%s\n%s", breach->text, breach->details);
    }
    return migration;
}

TEST_EACH(a_port_draws_only_what_the_least_gpu_must, COUNT_OF(samples))
{
    Runners *runners = runners_create(&(RunnerOptions){0});
    const Migration migration =
        migrate(load_sample(samples[row].name), steps_for_level(LEVEL_GLSC2), runners);
    runners_destroy(runners);
    const Pipeline *port = migration.stages.items[migration.stages.count - 1].pipeline;
    ck_assert(step_was_applied(samples[row].step, port));
    const Commands draws = list_draws(port);
    for (size_t i = 0; i < draws.count; i++) {
        const Draw *draw = &draws.items[i]->draw;
        ck_assert(draw->line_width == 1);
        ck_assert(!geometry_draws(draw->geometry, PRIMITIVE_POINTS, PRIMITIVE_POINTS));
    }
    Strings notes = {0};
    const Profile *least = profile_load(test_arena, "es2-minimum", test_error);
    assert_ok(least);
    Profile shaders_only = *least;
    shaders_only.limits.texture_size = 2048;
    assert_ok(profile_apply(test_arena, &shaders_only, port, &notes, test_error));
}

/* A change to the first draw that has this uniform at this value, once the step has made it. */
typedef struct PlantedFault {
    Step step;
    const char *uniform;
    float right;
    float wrong;
    bool is_smooth; /* the draw blends */
} PlantedFault;

static const PlantedFault faults[] = {
    {STEP_LINES, "u_LineWidth", 2, 3, false},
    {STEP_LINES, "u_LineWidth", 3.4F, 2, false},
    {STEP_LINES, "u_LineWidth", 1, 2, true},
    {STEP_LINES, "u_LineWidth", 2.5F, 3.5F, true},
    {STEP_LINES, "u_LineStipplePattern", 0xF, 0x7, false}, /* one bit of sixteen */
    {STEP_LINES, "u_LineStipplePattern", 0x7, 0xF, true},
    {STEP_LINES, "u_LineStippleFactor", 2, 3, false},
    {STEP_POLYGONS, "u_FrontWinding", 1, -1, false},
    {STEP_POLYGONS, "u_PolygonOffset", -1.5F, 1.5F, false},
};

static void plant(Pipeline *pipeline, const PlantedFault *fault)
{
    const Commands draws = list_draws(pipeline);
    for (size_t d = 0; d < draws.count; d++) {
        Draw *draw = &draws.items[d]->draw;
        for (size_t i = 0; i < draw->uniforms.count; i++) {
            Uniform *uniform = &draw->uniforms.items[i];
            if (!string_equal(uniform->name, fault->uniform) ||
                uniform->values[0] != fault->right ||
                (draw->blend.source != BLEND_OFF) != fault->is_smooth)
                continue;
            float *values = arena_copy(test_arena, uniform->values, uniform->rows * sizeof(float));
            values[0] = fault->wrong;
            uniform->values = values;
            return;
        }
    }
    ck_abort_msg("no draw has %s = %g", fault->uniform, (double)fault->right);
}

/* The last stage, with a pipeline of its own to be spoilt. */
static Pipeline *copy_last(Migration *migration, const Pipeline *right)
{
    MigrationStage *stage = &migration->stages.items[migration->stages.count - 1];
    stage->breach = (Breach){0};
    return stage->pipeline = pipeline_clone(test_arena, right);
}

static bool is_caught(Migration *migration, Runners *runners)
{
    const size_t last = migration->stages.count - 1;
    assert_ok(migration_verify(migration, runners, last, test_error));
    return migration->stages.items[last].breach.kind == BREACH_STEP;
}

/* Takes away the last two triangles, line or point of each draw that the step has changed. */
static void lose_one_shape_of_each(Migration *migration, const Pipeline *right, Runners *runners)
{
    const size_t count = list_draws(right).count;
    for (size_t i = 0; i < count; i++) {
        const Command *command = list_draws(copy_last(migration, right)).items[i];
        Range *range = command->draw.geometry->ranges.items;
        if (!command->may_round)
            continue;
        const size_t lost = range->primitive == PRIMITIVE_TRIANGLES ? 6 : 2;
        range->first += lost;
        range->count -= lost;
        ck_assert_msg(is_caught(migration, runners), "draw %zu, '%s', lost a shape unseen", i,
                      command_label(command));
    }
}

TEST_EACH(a_wrong_width_pattern_or_face_and_a_missing_shape_fail_the_step, COUNT_OF(samples))
{
    const Step step = samples[row].step;
    Runners *runners = runners_create(&(RunnerOptions){0});
    Migration migration = migrate(load_sample(samples[row].name), steps_for_step(step), runners);
    const Pipeline *right = migration.stages.items[migration.stages.count - 1].pipeline;
    for (const PlantedFault *fault = faults; fault < faults + COUNT_OF(faults); fault++) {
        if (fault->step != step)
            continue;
        plant(copy_last(&migration, right), fault);
        ck_assert_msg(is_caught(&migration, runners), "%s = %g passes for %g", fault->uniform,
                      (double)fault->wrong, (double)fault->right);
    }
    if (step != STEP_POLYGONS)
        lose_one_shape_of_each(&migration, right, runners);
    runners_destroy(runners);

    StepReport again = {0};
    assert_ok(step_apply(test_arena, step, right, &(StepOptions){0}, &again, test_error));
    ck_assert_uint_eq(again.changes.count, 0);
}

static Pipeline *one_line(const char *primitive, const char *settings)
{
    return load_text(arena_format(
        test_arena,
        "version: 1\n"
        "outputs: {out: {image: true}}\n"
        "textures: {t: {size: [1920, 64], format: rgba8, target: 2d}}\n"
        "geometry: {g: {arrays: {position: [[-0.9, -0.6], [0.99, -0.6], [0.99, 0.8]]}, draw: %s}}\n"
        "commands: [draw: {geometry: g, to: t, %s}, read: {from: t, to: out}]\n",
        primitive, settings));
}

TEST(stipples_hold_at_the_far_side_of_a_wide_frame)
{
    Runners *runners = runners_create(&(RunnerOptions){0});
    const StepList steps = steps_for_level(LEVEL_GLES2);
    migrate(one_line("line_strip", "line_width: 2, line_stipple_pattern: 0x0C3F"), steps, runners);
    migrate(one_line("triangles", "polygon_stipple: true, state: {polygon_stipple1: "
                                  "[1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16]}"),
            steps, runners);
    runners_destroy(runners);
}

TEST(only_a_stippled_strip_depends_on_the_matrices_and_says_so)
{
    static const char *const primitives[] = {"lines", "line_strip"};
    for (size_t i = 0; i < COUNT_OF(primitives); i++) {
        const Pipeline *ports[2];
        for (size_t turn = 0; turn < 2; turn++)
            ports[turn] = apply_steps(
                one_line(primitives[i], arena_format(test_arena,
                                                     "line_width: %zu, line_stipple_pattern: %zu, "
                                                     "state: {modelview: {scale: [%g, 1]}}",
                                                     2 + turn, 7 + turn, 1 - 0.3 * (double)turn)),
                steps_for_step(STEP_LINES), NULL);
        ck_assert_str_eq(all_shaders(ports[0]), all_shaders(ports[1]));
        const Geometry *first = ports[0]->geometries.items[0];
        bool is_same = true;
        for (size_t a = 0; a < first->arrays.count; a++)
            is_same &=
                memcmp((const void *)first->arrays.items[a].values,
                       (const void *)ports[1]->geometries.items[0]->arrays.items[a].values,
                       first->vertex_count * first->arrays.items[a].size * sizeof(float)) == 0;
        ck_assert(is_same == (i == 0));
        ck_assert(is_same != (strstr(ports[0]->notes.items[0], "carry their lengths") != NULL));
    }
}

TEST(a_strip_whose_vertices_come_from_a_texture_is_refused_by_name)
{
    const Pipeline *pipeline = load_text(
        "version: 1\n"
        "outputs: {out: {}}\n"
        "textures: {t: {size: [8, 8]}, heights: {size: [1, 1], target: 2d}}\n"
        "programs: {p: {vertex: \"uniform sampler2D s;\\nvoid main() {\\n"
        "  gl_Position = gl_Vertex + texture2DLod(s, vec2(0.0), 0.0); }\"}}\n"
        "geometry: {g: {arrays: {position: [[0, 0], [1, 0], [1, 1]]}, draw: line_strip}}\n"
        "commands: [draw: {program: p, geometry: g, to: t, textures: {s: heights}, "
        "line_stipple_pattern: 7}, read: {from: t, to: out}]\n");
    assert_fails(try_steps(pipeline, steps_for_step(STEP_LINES), NULL), ERROR_REFUSED,
                 "cannot work out where its vertices are");
}
