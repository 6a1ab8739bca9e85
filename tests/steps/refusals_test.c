/* What a step cannot keep is refused with the place, the reason and a way out. */
#include "tests/steps/fixture.h"

typedef struct Refusal {
    const char *texture; /* more settings of `a` */
    const char *body;    /* of the fragment shader */
    const char *draw;    /* more settings of the draw */
    const char *place;
    const char *reason;
    const char *way_out;
} Refusal;

static const char plain[] = "void main() { gl_FragColor = vec4(1.0); }";

static const Refusal refusals[] = {
    {"", plain, "blend: [one, one]", "pipeline.yaml:9:", "blends into 'b'", "second texture"},
    {"target: cube, filter: linear, wrap: clamp", plain, "", "pipeline.yaml:4:", "cannot address",
     "edge"},
    {"target: cube, filter: linear",
     "uniform samplerCube s; void main() { gl_FragColor = textureCube(s, vec3(1.0)); }", "",
     "pipeline.yaml:4:", "filtering 'a'", "nearest"},
    {"",
     "uniform sampler2DRect s[2]; vec4 f(sampler2DRect t[2]) { return texture2DRect(t[0], "
     "vec2(0.0)); }"
     " void main() { gl_FragColor = f(s); }",
     "", "p.frag:1:", "which texture", "by itself"},
    {"", "uniform float n; void main() { for (float i = 0.0; i < n; i++) gl_FragColor += i; }", "",
     "p.frag:1:32:", "loop", "--loop-limit"},
};

static Pipeline *one_draw(const Refusal *refusal)
{
    static const char format[] = "version: 1\n"
                                 "outputs: {out: {}}\n"
                                 "textures:\n"
                                 "  a: {size: [4, 4], %s}\n"
                                 "  b: {size: [4, 4]}\n"
                                 "programs: {p: p.frag}\n"
                                 "commands:\n"
                                 "- clear: b\n"
                                 "- draw: {program: p, textures: [a], to: b, %s}\n"
                                 "- read: {from: b, to: out}\n";
    test_write("p.frag", refusal->body);
    return load_text(arena_format(test_arena, format, refusal->texture, refusal->draw));
}

TEST_EACH(a_refusal_gives_the_place_the_reason_and_a_way_out, COUNT_OF(refusals))
{
    const Refusal *refusal = &refusals[row];
    assert_fails(try_steps(one_draw(refusal), steps_for_level(LEVEL_GLES2), NULL), ERROR_REFUSED,
                 refusal->reason);
    assert_contains(test_error->message, refusal->place);
    assert_contains(test_error->message, refusal->way_out);
}

TEST(a_draw_cannot_read_more_planes_than_there_are_units)
{
    Text body = {.arena = test_arena};
    Text sum = {.arena = test_arena};
    for (int i = 0; i <= MAX_UNITS / 4; i++) {
        text_format(&body, "uniform sampler2DRect s%d;\n", i);
        text_format(&sum, " + length(texture2DRect(s%d, gl_FragCoord.xy))", i);
    }
    text_format(&body, "void main() { gl_FragColor = vec4(%s); }\n", sum.data);
    const Refusal refusal = {.texture = "", .body = body.data, .draw = ""};
    assert_fails(try_steps(one_draw(&refusal), steps_for_step(STEP_PACK), NULL), ERROR_REFUSED,
                 "36 planes");
}

TEST(without_highp_floats_are_refused)
{
    assert_fails(try_steps(load_sample("planes"), steps_for_step(STEP_PACK),
                           &(StepOptions){.no_highp = true}),
                 ERROR_REFUSED, "needs highp");
    assert_contains(test_error->message, "fixed16");
}

TEST(swapped_textures_cannot_be_packed_differently)
{
    StepOptions options = packed_as("ping=int8");
    assert_ok(step_options_add_packing(test_arena, &options, "pong=uint8", test_error));
    assert_fails(try_steps(load_sample("planes"), steps_for_step(STEP_PACK), &options),
                 ERROR_REFUSED, "swapped");
}

TEST(a_step_names_the_one_that_must_come_first)
{
    const Pipeline *pipeline = load_sample("primitives");
    /* Its wide points would bring in an optional step, and with it all that is missing. */
    pipeline->commands.items[1]->draw.state.count = 0;
    assert_fails(try_steps(pipeline, (StepList){{STEP_SPLIT}, .count = 1}, NULL), ERROR_REFUSED,
                 "'glsl'");
    assert_fails(try_steps(pipeline, (StepList){{STEP_TRIANGLES}, .count = 1}, NULL), ERROR_REFUSED,
                 "'retained'");
    assert_fails(try_steps(load_sample("targets"),
                           (StepList){{STEP_NORMALIZE, STEP_PACK}, .count = 2}, NULL),
                 ERROR_REFUSED, "'split'");
    assert_fails(try_steps(load_sample("planes"), (StepList){{STEP_PACK}, .count = 1}, NULL),
                 ERROR_REFUSED, "'normalize'");
}

TEST(a_bad_choice_of_packing_is_explained)
{
    static const char *const bad[][2] = {
        {"float", "no encoding 'float'"}, {"int8:2", "takes no scale"}, {"fixed16:0", "no scale"},
        {"fixed16:1/0", "no scale"},      {"fixed16:0,5", "no scale"},  {"a=", "no encoding ''"},
    };
    for (size_t i = 0; i < COUNT_OF(bad); i++)
        assert_fails(step_options_add_packing(test_arena, &(StepOptions){0}, bad[i][0], test_error),
                     ERROR_USAGE, bad[i][1]);
    const StepOptions options = packed_as("pang=int8");
    assert_fails(try_steps(load_sample("planes"), steps_for_step(STEP_PACK), &options), ERROR_USAGE,
                 "ping pong");
}

TEST(calls_that_multiply_without_end_are_past_a_limit)
{
    Text body = {.arena = test_arena};
    text_add(&body, "float f0(float x) { return x + 1.0; }\n");
    for (int i = 1; i <= 40; i++)
        text_format(&body, "float f%d(float x) { return f%d(f%d(x)); }\n", i, i - 1, i - 1);
    text_add(&body, "void main() { gl_FragColor = vec4(f40(gl_FragCoord.x)); }\n");
    const Refusal refusal = {.texture = "", .body = body.data, .draw = ""};
    assert_fails(try_steps(one_draw(&refusal), steps_for_step(STEP_PACK), NULL), ERROR_LIMIT,
                 "every call written out");
}
