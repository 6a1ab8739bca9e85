/* What the steps make of formulas. No GL runs here. */
#include "core/pipeline/parameters.h"
#include "core/pipeline/pipeline_file.h"
#include "migrate/steps/pack/colors.h"
#include "migrate/steps/step.h"
#include "tests/support/test.h"

#include <float.h>
#include <math.h>

static Pipeline *migrate(const char *rest, const StepOptions *options)
{
    test_write(
        "p/pipeline.yaml",
        arena_format(
            test_arena,
            "version: 1\nparameters: {other: 1, a: {default: 0, range: [0, 1]}}\noutputs: {y: {}}\n"
            "textures: {t: {target: 2d, format: rgba8, size: [8, 8]}}\n%s\n"
            "  - clear: {texture: t, value: other}\n  - read: {from: t, to: y}\n",
            rest));
    Pipeline *pipeline = pipeline_load(test_arena, "p", NULL, test_error);
    assert_ok(pipeline);
    const StepList steps = steps_due(steps_for_level(LEVEL_GLSC2), pipeline, LEVEL_GL13);
    for (size_t i = 0; pipeline && i < steps.count; i++)
        pipeline =
            step_apply(test_arena, steps.items[i], pipeline, options, &(StepReport){0}, test_error);
    return pipeline;
}

static const char *const built_in[][2] = {
    {"retained",
     "geometry: {g: {blocks: [lines: [position: [0, 0], {color: [1, 1, 1], position: [1, 1]}]]}}\n"
     "commands:\n  - draw: {geometry: g, to: t, attributes: {color: [a, 1, 1]}}"},
    {"lines", "geometry: {g: {blocks: [line_strip: [position: [0, 0], position: [0.5, 0], "
              "position: [0, 1]]]}}\n"
              "commands:\n  - draw: {geometry: g, to: t, line_stipple_pattern: 255, state: "
              "{modelview: 'scale(1 + a, 1)'}}"},
    {"polygons", "commands:\n  - draw: {to: t, polygon_stipple: true, state: {polygon_stipple0: "
                 "[floor(a * 9), 1, 2, 3, 4, 5, 6, 7, 8, 9, 0, 1, 2, 3, 4, 5]}}"},
};

TEST_EACH(a_step_that_would_build_a_parameter_in_refuses, COUNT_OF(built_in))
{
    assert_fails(migrate(built_in[row][1], &(StepOptions){0}), ERROR_REFUSED,
                 arena_format(test_arena, "the step '%s' would build the parameter 'a' into",
                              built_in[row][0]));
}

TEST_EACH(on_request_it_pins_that_parameter_alone, COUNT_OF(built_in))
{
    const Pipeline *pipeline = migrate(built_in[row][1], &(StepOptions){.pins_parameters = true});
    assert_ok(pipeline);
    ck_assert_uint_eq(pipeline->conditions.count, 1);
    ck_assert_str_eq(condition_text(test_arena, &pipeline->conditions.items[0]), "a = 0");
}

static const char *const assumed[][2] = {
    {"a = 0", "commands:\n  - draw: {to: t, lights: [0], state: {light_position0: [0, 0, 1, a]}}"},
    {"180 - 100 * a = 180",
     "commands:\n  - draw: {to: t, lights: [0], state: {light_spot_cutoff0: 180 - 100 * a}}"},
    {"floor(20 * a) <= 8",
     "programs: {p: \"uniform int taps;\\nvoid main() { for (int i = 0; i < taps; i++) "
     "gl_FragColor += 0.1; }\"}\n"
     "commands:\n  - draw: {program: p, to: t, uniforms: {taps: {int: floor(20 * a)}}}"},
    {"max(floor(2000 * a), 8) <= 1024",
     "programs: {p: \"void main()\\n{ gl_FragColor = gl_FragCoord; }\"}\n"
     "geometry: {g: {blocks: [lines: [position: [0, 0], position: [1, 1]]]}}\n"
     "commands:\n  - draw: {program: p, geometry: g, to: t, viewport: [0, 0, floor(2000 * a), 8]}"},
};

TEST_EACH(a_step_records_what_it_assumes, COUNT_OF(assumed))
{
    const Pipeline *pipeline = migrate(assumed[row][1], &(StepOptions){.loop_limit = 8});
    assert_ok(pipeline);
    ck_assert_uint_eq(pipeline->conditions.count, 1);
    ck_assert_str_eq(condition_text(test_arena, &pipeline->conditions.items[0]), assumed[row][0]);
}

TEST_EACH(a_clear_that_varies_has_the_bytes_of_a_fixed_one, ENCODING_COUNT - 1)
{
    static const float numbers[] = {0,          1,         -1,          0.1F,     -2.5F,
                                    3.5F,       127,       -129,        65536,    0x1.fffffep0F,
                                    -0x1p-126F, 0x1p-149F, 0x1.8p-130F, 16777216, -3e9F,
                                    5e9F,       FLT_MAX,   -INFINITY};
    Texture plane = {.format = FORMAT_RGBA8, .encoding = (Encoding)(row + 1), .scale = 0.25};
    const Packing packing = {.encoding = plane.encoding, .planes = {&plane}};
    for (size_t i = 0; i + 4 <= 2 * COUNT_OF(numbers); i++) {
        double values[4];
        for (size_t lane = 0; lane < 4; lane++)
            values[lane] = numbers[(i + lane) % COUNT_OF(numbers)];
        const Formula *parameter =
            formula_parameter(test_arena, &(PipelineParameter){"p", .size = 4, .value = values});
        const Formula *varying = plane_color(test_arena, &packing, 0, parameter);
        const Formula *fixed =
            plane_color(test_arena, &packing, 0, formula_constant(test_arena, values, 4));
        for (size_t byte = 0; byte < 4; byte++)
            ck_assert_msg((float)varying->value[byte] == fixed->value[byte], "byte %zu of %a", byte,
                          values[0]);
    }
}
