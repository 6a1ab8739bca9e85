/* The optional steps for the rarer parts of the fixed stages. shading.sh checks their formulas. */
#include "core/pipeline/pipeline_file.h"
#include "tests/steps/fixture.h"

static const char *one_draw(const char *keys)
{
    return arena_format(
        test_arena,
        "version: 1\noutputs: {y: {}}\n"
        "textures: {a: {size: [2, 2], target: 2d}, r: {size: [2, 2]}, b: {like: a}}\n"
        "commands: [draw: {to: b, %s}, read: {from: b, to: y}]\n",
        keys);
}

static const struct {
    const char *keys;
    const char *steps;
} needs[] = {
    {"lights: [0], color_material: true, color_material_face: front, rescale_normal: true",
     "retained glsl builtins "},
    {"two_sided: true, color_material_mode: emission", "retained glsl builtins "},
    {"lights: [0], color_material: true, color_material_mode: emission",
     "retained glsl lighting builtins "},
    {"color_sum: true, fog: exp", "retained glsl fog lighting builtins "},
    {"textures: [{texture: a, env: blend}]", "retained glsl combine builtins "},
    {"texgen: {texcoord3: [off, eye_linear]}", "retained glsl texgen builtins "},
    {"clip_planes: [5]", "retained glsl triangles clip builtins "},
};

TEST_EACH(an_optional_step_is_taken_only_where_it_has_work, COUNT_OF(needs))
{
    const Pipeline *source = load_text(one_draw(needs[row].keys));
    const StepList due = steps_due(steps_for_step(STEP_BUILTINS), source, LEVEL_GL13);
    Text names = {.arena = test_arena};
    for (size_t i = 0; i < due.count; i++)
        text_format(&names, "%s ", step_info(due.items[i])->name);
    ck_assert_str_eq(text_string(&names), needs[row].steps);
}

TEST(a_step_refuses_what_an_optional_one_should_have_removed)
{
    const Pipeline *source = load_text(one_draw("clip_planes: [0]"));
    assert_fails(step_apply(test_arena, STEP_BUILTINS, source, &(StepOptions){0}, &(StepReport){0},
                            test_error),
                 ERROR_REFUSED, "the step 'clip' must come before 'builtins'");
}

TEST(a_rectangle_cannot_be_biased)
{
    assert_fails(try_steps(load_text(one_draw("textures: [{texture: r, lod_bias: 1}]")),
                           steps_for_step(STEP_COMBINE), NULL),
                 ERROR_REFUSED, "no way to bias");
}

static const struct {
    const char *keys;
    const char *message;
} mistakes[] = {
    {"texgen: {texcoord1: [off, off, sphere_map]}",
     "sphere_map cannot give the coordinate r of texcoord1"},
    {"texgen: {texcoord0: [off, off, off, off, off]}", "at most 4"},
    {"texgen: {texcoord8: [off]}", "texcoord8"},
    {"textures: [{texture: a, rgb: {scale: 2}}]", "`rgb` is only for `env: combine`"},
    {"textures: [{texture: a, env: combine, rgb: {scale: 3}}]", "scale of 1, 2 or 4"},
    {"textures: [{texture: a, env: combine, alpha: {function: dot3_rgb}}]",
     "the alpha combiner of unit 0 cannot have this function"},
    {"textures: [{texture: a, env: combine, alpha: {operands: [color]}}]",
     "cannot have these operands"},
};

TEST_EACH(what_gl_would_refuse_is_refused_in_a_file, COUNT_OF(mistakes))
{
    test_write("pipeline.yaml", one_draw(mistakes[row].keys));
    assert_fails(pipeline_load(test_arena, "pipeline.yaml", NULL, test_error), ERROR_INPUT,
                 mistakes[row].message);
}
