/* The step fuse. On llvmpipe a fused pipeline must give the bits of its source. */
#include "tests/steps/fixture.h"

#include "core/pipeline/parameters.h"
#include "migrate/shared/rewrite.h"

#define RECT "#extension GL_ARB_texture_rectangle : enable\nuniform sampler2DRect s, t;\n"
#define AT(offset) "texture2DRect(s, gl_TexCoord[0].xy + " offset ")"
#define OWN "texture2DRect(s, gl_TexCoord[0].xy)"

static const char *const shaders[][2] = {
    {"lift", RECT "void main() { gl_FragColor = " OWN " + 4096.0; }"},
    {"lower", RECT "void main() { gl_FragColor = " OWN " - 4096.0; }"},
    {"triple", RECT "void main() { gl_FragColor = " OWN ".gbar * 3.0; }"},
    {"tenth", RECT "void main() { gl_FragColor = " OWN " * 0.1; }"},
    {"scale", RECT "uniform vec4 k[2]; void main() { gl_FragColor = " OWN " * k[1]; }"},
    {"sum", RECT "void main() { gl_FragColor = " OWN " + texture2DRect(t, gl_FragCoord.xy); }"},
    {"place", RECT "vec2 p = floor(gl_TexCoord[0].xy); float n = 1.0;\n"
                   "void main() { n += p.x; gl_FragColor = " OWN " + n; if (p.y > 2.0) return;\n"
                   "gl_FragColor.x = gl_FragCoord.y; }"},
    {"gauss", RECT "void main() { vec4 sum = vec4(0.0);\n"
                   "for (int y = -1; y <= 1; y++) for (float x = -1.0; x < 2.0; x += 1.0)\n"
                   "sum += " AT("vec2(x, y)") " * (2.0 - abs(x)) * (2.0 - abs(float(y)));\n"
                                              "gl_FragColor = sum / 16.0; }"},
    {"sobel",
     RECT "vec4 at(sampler2DRect from, float x, float y) {\n"
          "return texture2DRect(from, floor(floor(gl_FragCoord.xy) + vec2(x, y) + 0.25) + 0.5); }\n"
          "void main() { gl_FragColor =\n"
          "abs(at(s, 1., -1.) + 2. * at(s, 1., 0.) + at(s, 1., 1.) - at(s, -1., -1.) -\n"
          "2. * at(s, -1., 0.) - at(s, -1., 1.)) + abs(at(s, 0., 1.) - at(s, 0., -1.)); }"},
    {"far",
     RECT "uniform vec2 d; void main() { gl_FragColor = " AT("d") " - " AT("vec2(1, 0)") "; }"},
    {"inset",
     RECT "void main() { gl_FragColor = texture2DRect(s, clamp(gl_FragCoord.xy, 1.5, 5.5)); }"},
    {"branch", RECT "void main() { vec2 p = gl_FragCoord.xy; if (p.x > 3.0) p.y += 1.0;\n"
                    "gl_FragColor = texture2DRect(s, p); }"},
    {"bump",
     RECT "vec2 p; void bump() { if (gl_FragCoord.x > 3.0) return; p.x += 1.0; }\n"
          "void main() { p = gl_FragCoord.xy; bump(); gl_FragColor = texture2DRect(s, p); }"},
    {"walk", RECT "void main() { vec2 p = gl_FragCoord.xy; vec4 a = texture2DRect(s, p += 1.0);\n"
                  "gl_FragColor = a - texture2DRect(s, p += 1.0); }"},
    {"flip", RECT "void main() { gl_FragColor = texture2DRect(s, gl_FragCoord.yx); }"},
    {"halve", RECT "void main() { vec2 p = 2.0 * floor(gl_FragCoord.xy) + 0.5;\n"
                   "gl_FragColor = max(texture2DRect(s, p), texture2DRect(s, p + 1.0)); }"},
    {"holes", RECT "void main() { if (gl_FragCoord.x < 3.0) discard; gl_FragColor = " OWN "; }"},
    {"slope", RECT "void main() { gl_FragColor = dFdx(" OWN "); }"},
    {"flat2d", "uniform sampler2D s; void main() { vec2 p = gl_TexCoord[0].xy;\n"
               "gl_FragColor = texture2D(s, p + vec2(1.0 / 9.0, 0)) - texture2D(s, p - vec2(2.0 / "
               "9.0, 1.0 / 7.0)); }"},
};

#define DRAW(program, from, to)                                                                    \
    "draw: {program: " #program ", textures: {s: " #from "}, to: " #to "}, "
#define DRAW_WITH(program, from, to, more)                                                         \
    "draw: {program: " #program ", textures: {s: " #from "}, to: " #to ", " more "}, "
#define SUM(first, second, to)                                                                     \
    "draw: {program: sum, textures: {s: " #first ", t: " #second "}, to: " #to "}, "
#define READ(from) "read: {from: " #from ", to: y}"

/* The input is in `a`. `b` has the row's settings, and `c` and `d` are like `a`. */
typedef struct FuseSample {
    const char *a;
    const char *b;
    const char *commands;
    size_t passes; /* afterwards */
    const char *says;
} FuseSample;

static const char point[] = "reads one texel", shared[] = "share their look-ups",
                  gather[] = "where it looks it up", again[] = "needed again";

static const FuseSample samples[] = {
    /* An intermediate keeps its rounding, its saturation and its channels. */
    {"", "", DRAW(lift, a, b) DRAW(lower, b, c) READ(c), 1, point},
    {"", "format: rgba8", DRAW(triple, a, b) DRAW(tenth, b, c) READ(c), 1, point},
    {"", "format: luminance32f", DRAW(triple, a, b) DRAW(tenth, b, c) READ(c), 1, point},
    {"", "format: rgb8", DRAW(place, a, b) DRAW(triple, b, c) READ(c), 1, point},
    {"", "", DRAW(place, a, b) DRAW(place, b, c) READ(c), 1, point},
    {"", "",
     DRAW_WITH(scale, a, b, "uniforms: {'k[1]': [1, 2, 3, 4]}")
         DRAW_WITH(scale, b, c, "uniforms: {'k[1]': [5, 6, 7, 8]}") READ(c),
     1, point},
    /* Textures that take turns */
    {"", "", DRAW(lift, a, b) DRAW(lower, b, a) DRAW(triple, a, b) DRAW(tenth, b, a) READ(a), 1,
     "second texture"},
    {"", "", DRAW(lift, a, b) "swap: [a, b], " DRAW(triple, a, b) "swap: [a, b], " READ(a), 1,
     point},
    {"", "", "{repeat: 3, commands: [" DRAW(triple, a, b) DRAW(tenth, b, a) "]}, " READ(a), 3,
     point},
    {"", "", DRAW(tenth, a, b) DRAW(triple, b, c) DRAW(lift, b, d) SUM(c, d, a) READ(a), 1, point},
    /* Neighbourhoods, and their edges */
    {"", "", DRAW(gauss, a, b) DRAW(sobel, b, c) READ(c), 1, shared},
    {"format: rgba8", "", DRAW(gauss, a, b) DRAW(sobel, b, c) READ(c), 1, shared},
    {"wrap: clamp_to_border, border: [1, 0, 2, 0]", "wrap: [clamp, clamp_to_border]",
     DRAW(gauss, a, b) DRAW(sobel, b, c) READ(c), 1, shared},
    {"", "",
     DRAW_WITH(far, a, b, "uniforms: {d: [2, -1]}") DRAW_WITH(far, b, c, "uniforms: {d: [-3, 2]}")
         READ(c),
     1, shared},
    {"", "format: rgba8, wrap: clamp_to_border, border: [0.25, 2, -1, 0.5]",
     DRAW(tenth, a, b) DRAW_WITH(far, b, c, "uniforms: {d: [-3, 2]}") READ(c), 1, shared},
    {"target: 2d", "", DRAW(flat2d, a, b) DRAW(flat2d, b, c) READ(c), 1, shared},
    {"", "", DRAW(tenth, a, b) DRAW(gauss, b, c) SUM(a, c, d) READ(d), 1, shared},
    {"", "",
     DRAW_WITH(tenth, a, b, "scissor: [1, 1, 6, 5]") DRAW_WITH(gauss, b, c, "scissor: [2, 2, 4, 3]")
         READ(c),
     1, shared},
    /* Look-ups that only seem to go to a fixed neighbour */
    {"target: 2d", "wrap: [repeat, mirrored_repeat]", DRAW(flat2d, a, b) DRAW(flat2d, b, c) READ(c),
     1, gather},
    {"", "", DRAW(gauss, a, b) DRAW(inset, b, c) READ(c), 1, gather},
    {"", "", DRAW(branch, a, b) DRAW(branch, b, c) READ(c), 1, gather},
    {"", "", DRAW(tenth, a, b) DRAW(bump, b, c) READ(c), 1, gather},
    {"", "wrap: clamp_to_border, border: [1, 2, 3, 4]", DRAW(place, a, b) DRAW(walk, b, c) READ(c),
     1, gather},
    {"", "", DRAW(lift, a, b) DRAW(flip, b, c) DRAW(halve, c, d) READ(d), 1, gather},
    /* What must stay apart */
    {"", "",
     DRAW(tenth, a, b) DRAW(triple, b, c) "copy: {from: b, to: c, region: [0, 0, 2, 2]}, " READ(c),
     3, again},
    {"", "",
     "{repeat: 2, commands: [" SUM(a, b, d) DRAW(tenth, a, b) DRAW(triple, b, c) "]}, " READ(d), 6,
     again},
    {"", "", DRAW(tenth, a, b) DRAW(triple, b, c) DRAW(holes, c, b) READ(b), 3, again},
    /* A port's next step starts from `a` or `d`, or would lose a turn or an upload. */
    {"", "", DRAW(lift, a, b) DRAW(lower, b, a) DRAW(triple, a, c) READ(c), 2, again},
    {"", "", SUM(a, d, c) DRAW(tenth, a, d) SUM(c, d, b) READ(b), 3, again},
    {"", "",
     DRAW(tenth, a, b) "swap: [a, b], {repeat: 2, commands: [" DRAW(tenth, a, b)
         DRAW(tenth, b, a) "]}, " READ(a),
     5, "port's steps"},
    {"", "", DRAW(tenth, a, b) "upload: {from: x, to: c}, " SUM(b, c, d) "swap: [c, d], " READ(c),
     2, "port's steps"},
    {"", "", DRAW(tenth, a, b) "upload: {from: x, to: c}, " SUM(b, c, d) READ(d), 1, point},
    {"", "", DRAW(tenth, a, b) "clear: a, " SUM(a, b, c) READ(c), 2, "inputs change"},
    {"", "", DRAW(holes, a, b) DRAW(triple, b, c) READ(c), 2, "what its target held"},
    {"", "", DRAW_WITH(tenth, a, b, "mask: rg") DRAW(triple, b, c) READ(c), 2,
     "what its target held"},
    {"", "", DRAW_WITH(tenth, a, b, "geometry: wedge") DRAW(triple, b, c) READ(c), 2,
     "plain rectangle"},
    {"", "", DRAW_WITH(tenth, a, b, "scissor: [1, 1, 6, 5]") DRAW(gauss, b, c) READ(c), 2,
     "only a part"},
    {"", "", DRAW(tenth, a, b) DRAW_WITH(triple, b, a, "scissor: [1, 1, 6, 5]") READ(a), 2,
     "a part of its input"},
    {"", "", DRAW(slope, a, b) DRAW(triple, b, c) READ(c), 2, "derivatives"},
    {"", "filter: linear",
     DRAW(tenth, a, b) DRAW_WITH(far, b, c, "uniforms: {d: [0.5, 0]}") READ(c), 2,
     "through a filter"},
};

static Pipeline *load_fuse_sample(const FuseSample *sample, const char *size, const char *more)
{
    Text text = {.arena = test_arena};
    text_format(&text,
                "version: 1\n%s\nlet: {%s}\n"
                "inputs: {x: {random: 1, shape: [h, w, 4], range: [-0.25, 1]}}\n"
                "outputs: {y: {like: x}}\n"
                "textures: {a: {size: [w, h], %s}, b: {like: a, %s}, c: {like: a}, d: {like: a}}\n"
                "geometry: {wedge: {blocks: [triangles: [{texcoord0: [1, 1], position: [-1, -1]},\n"
                "  position: [1, -1], position: [1, 1]]]}}\n"
                "commands: [upload: {from: x, to: a}, %s]\nprograms:\n",
                more, size, sample->a, sample->b, sample->commands);
    for (size_t i = 0; i < COUNT_OF(shaders); i++) {
        const char *file = arena_format(test_arena, "%s.frag", shaders[i][0]);
        test_write(file, shaders[i][1]);
        if (strstr(sample->commands, arena_format(test_arena, "program: %s,", shaders[i][0])))
            text_format(&text, "  %s: %s\n", shaders[i][0], file);
    }
    return load_text(text_string(&text));
}

static Pipeline *fuse(const Pipeline *source, const StepOptions *options, const char *says)
{
    StepReport report = {0};
    Pipeline *fused =
        step_apply(test_arena, STEP_FUSE, apply_steps(source, steps_for_level(LEVEL_GL20), NULL),
                   options, &report, test_error);
    assert_ok(fused);
    Text said = {.arena = test_arena};
    for (size_t i = 0; i < report.changes.count; i++)
        text_format(&said, "%s\n", report.changes.items[i]);
    ck_assert_msg(strstr(text_string(&said), says), "'%s' is not in:\n%s", says,
                  text_string(&said));
    return fused;
}

static void assert_same_bits(const Pipeline *source, const Pipeline *fused)
{
    Runners *runners = runners_create(&(RunnerOptions){0});
    RunResult results[2] = {0};
    assert_ok(runners_run(runners, LEVEL_GL20, source, &(RunRequest){0}, test_arena, &results[0],
                          test_error));
    assert_ok(runners_run(runners, LEVEL_GL20, fused, &(RunRequest){0}, test_arena, &results[1],
                          test_error));
    runners_destroy(runners);
    const Array *due = results[0].outputs.items[0].array;
    const Verdict verdict = tolerance_judge((Tolerance){0}, due, results[1].outputs.items[0].array);
    ck_assert_msg(verdict.within, "%s\n%s", verdict_text(test_arena, &verdict), all_shaders(fused));
    ck_assert(array_typical_size(due) > 0);
}

TEST_EACH(fusing_keeps_the_bits_or_says_why_passes_stay_apart, COUNT_OF(samples))
{
    const Pipeline *source = load_fuse_sample(&samples[row], "w: 9, h: 7", "");
    const Pipeline *fused = fuse(source, &(StepOptions){0}, samples[row].says);
    ck_assert_uint_eq(pipeline_cost(fused).passes, samples[row].passes);
    if (samples[row].passes < pipeline_cost(source).passes)
        assert_same_bits(source, fused);
    ck_assert_str_eq(all_shaders(fuse(fused, &(StepOptions){0}, "")), all_shaders(fused));
}

static const FuseSample edges = {"", "", DRAW(gauss, a, b) DRAW(sobel, b, c) READ(c), 0, NULL};

TEST(sobel_of_gauss_takes_25_look_ups_and_only_where_that_gains)
{
    const char *text =
        all_shaders(fuse(load_fuse_sample(&edges, "w: 9, h: 7", ""), &(StepOptions){0}, shared));
    size_t lookups = 0;
    for (; (text = strstr(text, "texture2DRect(")) != NULL; text++)
        lookups++;
    ck_assert_uint_eq(lookups, 25);
    fuse(load_fuse_sample(&edges, "w: 200, h: 200", ""), &(StepOptions){0},
         "not expected to save time");
}

TEST(a_fused_pass_keeps_to_the_profile_and_to_a_named_encoding)
{
    const FuseSample sample = {"", "", DRAW(lift, a, b) SUM(b, d, c) READ(c), 0, NULL};
    const Pipeline *source = load_fuse_sample(&sample, "w: 9, h: 7", "");
    const Profile *roomy = profile_load(test_arena, "videocore-iv", test_error);
    assert_ok(roomy);
    fuse(source, &(StepOptions){.profile = roomy}, point);
    Profile narrow = *roomy;
    narrow.limits.texture_units = 1;
    fuse(source, &(StepOptions){.profile = &narrow}, "would not fit the profile");
    const StepOptions packed = packed_as("b=fixed16:0.25");
    fuse(source, &packed, "--pack names its target");
}

TEST(a_fused_pass_keeps_its_parameters)
{
    const FuseSample sample = {"", "",
                               DRAW_WITH(scale, a, b, "uniforms: {'k[1]': [n, 2, 3, 4]}")
                                   DRAW_WITH(far, b, c, "uniforms: {d: [n, 0]}") READ(c),
                               0, NULL};
    const Pipeline *source =
        load_fuse_sample(&sample, "w: 9, h: 7", "parameters: {n: {default: 2, range: [-4, 4]}}");
    const Pipeline *fused = fuse(source, &(StepOptions){0}, gather);
    PipelineParameters values = source->parameters;
    vec_unshare(test_arena, &values);
    values.items[0].value = (double[]){-3};
    const Pipeline *moved[] = {pipeline_at(test_arena, source, &values, test_error),
                               pipeline_at(test_arena, fused, &values, test_error)};
    assert_ok(moved[0] && moved[1]);
    assert_same_bits(moved[0], moved[1]);
}

TEST(a_reduction_does_not_become_one_huge_fragment)
{
    test_write("four.frag",
               RECT "void main() { vec2 p = 2.0 * floor(gl_FragCoord.xy) + 0.5;\n"
                    "gl_FragColor = texture2DRect(s, p) + texture2DRect(s, p + 1.0) +\n"
                    "texture2DRect(s, p + vec2(1, 0)) + texture2DRect(s, p + vec2(0, 1)); }");
    Text textures = {.arena = test_arena}, draws = {.arena = test_arena};
    for (int size = 16; size >= 1; size /= 2) {
        text_format(&textures, ", t%d: {size: [%d, %d], format: luminance32f}", size, size, size);
        text_format(&draws, "draw: {program: four, textures: [t%d], to: t%d}, ", 2 * size, size);
    }
    const Pipeline *source = load_text(arena_format(
        test_arena,
        "version: 1\ninputs: {x: {random: 1, shape: [32, 32]}}\noutputs: {y: {}}\n"
        "programs: {four: four.frag}\ntextures: {t32: {size: [32, 32], format: luminance32f}%s}\n"
        "commands: [upload: {from: x, to: t32}, %s" READ(t1) "]\n",
        text_string(&textures), text_string(&draws)));
    const size_t passes = pipeline_cost(fuse(source, &(StepOptions){0}, gather)).passes;
    ck_assert(passes > 1 && passes < 5);
}
