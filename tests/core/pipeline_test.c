#include "core/base/install.h"
#include "core/pipeline/pipeline_file.h"
#include "tests/support/test.h"

#include <math.h>
#include <unistd.h>

static Pipeline *load(const char *text, const Arrays *inputs)
{
    test_write("p/pipeline.yaml", text);
    test_write("p/saxpy.fp", "# shipped\r\n!!ARBfp1.0\r\nEND\r\n");
    test_write("p/table.txt", "1 2\n3 4\n5 6\n");
    return pipeline_load(test_arena, "p", inputs, test_error);
}

static Pipeline *load_everything(void)
{
    const char *path = install_data(test_arena, "tests/fuzz/seeds/pipeline/everything.yaml");
    Pipeline *pipeline = load(test_read(path), NULL);
    assert_ok(pipeline);
    return pipeline;
}

static Bundle bundle_of(const Pipeline *pipeline)
{
    Bundle bundle = {0};
    assert_ok(pipeline_to_bundle(test_arena, pipeline, &bundle, test_error));
    return bundle;
}

static Pipeline *sent_through_a_bundle(const Pipeline *pipeline)
{
    const Bundle bundle = bundle_of(pipeline);
    Pipeline *copy = pipeline_from_bundle(test_arena, &bundle, test_error);
    assert_ok(copy);
    return copy;
}

static void assert_same_files(Bundle a, Bundle b)
{
    ck_assert_uint_eq(a.count, b.count);
    for (size_t i = 0; i < a.count; i++) {
        ck_assert_str_eq(a.items[i].name, b.items[i].name);
        ck_assert_uint_eq(a.items[i].contents.size, b.items[i].contents.size);
        ck_assert(memcmp(a.items[i].contents.data, b.items[i].contents.data,
                         a.items[i].contents.size) == 0);
    }
}

static void check_parts(const Pipeline *pipeline)
{
    ck_assert_str_eq(pipeline->notes.items[1], "two\nlines");
    const Port *sums = pipeline_find_port(pipeline, "sums");
    ck_assert(sums->tolerance.l2 == 1e-6 && sums->type == ELEMENT_FLOAT32 &&
              array_get(sums->data, 3) == 4);
    ck_assert(pipeline_find_port(pipeline, "picture")->is_image &&
              !pipeline_find_port(pipeline, "later")->data);
    const Texture *twin = pipeline_find_texture(pipeline, "twin");
    ck_assert(twin->width == 4 && twin->height == 2 && twin->sampling.wrap[1] == WRAP_CLAMP &&
              twin->sampling.border[3] == 0.5F);
    const Texture *fixed = pipeline_find_texture(pipeline, "fixed");
    ck_assert(fixed->scale == 0.1 && fixed->immutable && fixed->origins.items[0].x == 1);
    const Program *es = pipeline_find_program(pipeline, "es");
    ck_assert(es->offline && es->binary.size == 12 &&
              es->shaders[STAGE_VERTEX]->language == LANGUAGE_ESSL);
    ck_assert(pipeline_find_program(pipeline, "forced")->shaders[STAGE_FRAGMENT]->language ==
              LANGUAGE_ESSL);
    ck_assert_str_eq(pipeline_find_program(pipeline, "arb")->shaders[STAGE_FRAGMENT]->source,
                     "!!ARBfp1.0\n\r\nEND\r\n");
    const Block *blocks = pipeline_find_geometry(pipeline, "lines")->blocks.items;
    const AttributeValue *position = &blocks[0].calls.items[1];
    ck_assert(position->size == 2 && position->value[0] == 0.1F && signbit(position->value[1]));
    ck_assert(blocks[0].calls.count == 4 && blocks[1].calls.count == 140);
    const Geometry *mesh = pipeline_find_geometry(pipeline, "mesh");
    ck_assert(mesh->arrays.items[0].attribute.kind == ATTRIBUTE_NAMED &&
              mesh->ranges.items[0].first == 1 && mesh->ranges.items[1].count == 4);
}

static void check_fixed_draw(const Draw *draw)
{
    ck_assert(draw->target_count == 2 && draw->depth_test == TEST_GEQUAL && !draw->depth_write);
    ck_assert(draw->bindings.items[1].unit == 5 && draw->bindings.items[1].env == ENV_DECAL);
    ck_assert(draw->parameters.items[0].stage == STAGE_VERTEX &&
              draw->parameters.items[1].value[3] == 2);
    ck_assert(draw->parameters.items[2].value[0] == 1e-30F &&
              draw->parameters.items[2].value[3] == 1);
    ck_assert(draw->viewport.x == -1 && draw->has_scissor && draw->cull == CULL_BACK);
    ck_assert(draw->blend.source == BLEND_SRC_ALPHA && draw->constants.items[0].value[1] == 1);
    ck_assert(draw->fixed.lighting && draw->fixed.lights == 5 &&
              draw->fixed.alpha_reference == 0.5F);
    const StateValue modelview = state_get(&draw->state, STATE_MODELVIEW, 0);
    ck_assert(modelview.value[1] == 1 && modelview.value[4] == -1 && modelview.value[13] == 2);
    ck_assert(state_get(&draw->state, STATE_PROJECTION, 0).value[0] == 0.5F);
    ck_assert(state_get(&draw->state, STATE_LIGHT_DIFFUSE, 2).value[1] == 1);
}

static void check_commands(const Pipeline *pipeline)
{
    Command *const *commands = pipeline_list_commands(test_arena, pipeline).items;
    ck_assert(commands[0]->transfer.layout.offset == 16 &&
              commands[0]->transfer.layout.y_stride == -16);
    const Transfer *tail = &commands[3]->transfer;
    ck_assert(tail->region.y == 1 && tail->layout.offset == 4 &&
              tail->layout.lane[1] == LANE_UNUSED);
    ck_assert(commands[4]->clear.value[0] == 1 && commands[5]->origin == 40 &&
              !commands[5]->clear.mask[1]);
    ck_assert(commands[6]->origin == 41 && commands[9]->origin == 2 && pipeline->last_origin == 99);
    check_fixed_draw(&commands[7]->draw);
    const Uniform *uniforms = commands[9]->draw.uniforms.items;
    ck_assert(uniforms[0].values[0] == 0.25F && uniforms[1].rows == 2 &&
              uniforms[2].type == UNIFORM_INT);
    ck_assert(uniforms[3].count == 3 && uniforms[4].columns == 2 && uniforms[4].values[2] == 3);
    ck_assert_str_eq(commands[9]->draw.bindings.items[0].sampler, "image");
    ck_assert(commands[11]->copy.y == 1 && commands[14]->transfer.layout.lane[2] == 0);
}

TEST_EACH(every_key_is_read_and_survives_a_bundle, 2)
{
    const Pipeline *pipeline =
        row == 0 ? load_everything() : sent_through_a_bundle(load_everything());
    check_parts(pipeline);
    check_commands(pipeline);
    assert_same_files(bundle_of(pipeline), bundle_of(sent_through_a_bundle(pipeline)));
}

TEST(a_clone_can_be_changed_and_pruned_without_touching_the_original)
{
    const Pipeline *original = load_everything();
    const Bundle before = bundle_of(original);
    Pipeline *clone = pipeline_clone(test_arena, original);
    Draw *draw = &pipeline_list_commands(test_arena, clone).items[7]->draw;
    draw->bindings.items[0].texture->sampling.border[0] = 9;
    draw->geometry->blocks.items[0].calls.items[0].value[0] = 9;
    draw->parameters.items[0].index = 9;
    clone->commands.count = 1;
    pipeline_prune(clone);
    assert_ok(pipeline_validate(clone, test_error));
    ck_assert(clone->textures.count == 1 && clone->programs.count == 0 &&
              !pipeline_find_port(clone, "table"));
    assert_same_files(before, bundle_of(original));
}

static bool count_command(const Command *command, void *context)
{
    ((size_t *)context)[command->kind]++;
    return true;
}

TEST(a_walk_and_the_cost_unroll_loops)
{
    const Pipeline *pipeline = load_everything();
    size_t counts[COMMAND_KIND_COUNT] = {0};
    ck_assert(pipeline_walk(pipeline, count_command, counts));
    ck_assert(counts[COMMAND_DRAW] == 5 && counts[COMMAND_SWAP] == 3 &&
              counts[COMMAND_REPEAT] == 0);
    ck_assert_uint_eq(pipeline_cost(pipeline).passes, 6);
}

TEST(state_holds_only_what_differs_from_gl)
{
    State state = {0};
    const float white[] = {1, 1, 1, 1};
    state_set(test_arena, &state, STATE_LIGHT_DIFFUSE, 0, white);
    state_set(test_arena, &state, STATE_LIGHT_DIFFUSE, 1, white);
    ck_assert(state.count == 1 && state.items[0].index == 1);
    state_set(test_arena, &state, STATE_LIGHT_DIFFUSE, 1, (const float[]){0, 0, 0, 1});
    ck_assert_uint_eq(state.count, 0);
}

TEST(many_draws_with_parts_of_one_name_travel_whole)
{
    enum { DRAWS = 20000 };
    Pipeline *pipeline = pipeline_new(test_arena, "long");
    Texture *target = pipeline_add_texture(pipeline, "t", TARGET_2D, FORMAT_RGBA8, 1, 1);
    Program *program = pipeline_add_program(pipeline, "p", NULL, NULL);
    for (int i = 0; i < DRAWS; i++) {
        Draw *draw = &pipeline_add_command(pipeline, &pipeline->commands, COMMAND_DRAW)->draw;
        draw->program = program;
        draw->geometry = pipeline_add_geometry(pipeline, "quad", GEOMETRY_IMMEDIATE);
        draw->targets[draw->target_count++] = target;
    }
    ck_assert_str_eq(
        sent_through_a_bundle(pipeline)->commands.items[DRAWS - 1]->draw.geometry->name,
        "quad_20000");
}

TEST(shaders_of_one_name_or_a_harmful_one_get_files_of_their_own)
{
    static const char *const names[][2] = {{"a/x.frag", "x.frag"},
                                           {"b/X.frag", "X_2.frag"},
                                           {"../Makefile", "Makefile.frag"},
                                           {".profile", "p_4.frag"}};
    Pipeline *pipeline = pipeline_new(test_arena, "names");
    for (size_t i = 0; i < COUNT_OF(names); i++)
        pipeline_add_program(
            pipeline, "p", NULL,
            shader_new(test_arena, names[i][0], STAGE_FRAGMENT, LANGUAGE_GLSL, names[i][0]));
    const Bundle bundle = bundle_of(pipeline);
    for (size_t i = 0; i < COUNT_OF(names); i++)
        ck_assert_str_eq(bundle_find(&bundle, names[i][1])->contents.data, names[i][0]);
}

TEST(a_given_picture_settles_the_sizes_and_drops_the_golden)
{
    NamedArray photo = {"photo",
                        array_new(test_arena, ELEMENT_UINT16, (Shape){3, {5, 7, 1}}, test_error)};
    array_set(photo.array, 0, 65535);
    const char *text = "version: 1\ninputs: {photo: {image: true}}\n"
                       "outputs: {out: {like: photo, golden: table.txt}}\n"
                       "textures: {t: {size: [pow2(photo.width), photo.height]}}\ncommands: []\n";
    const Pipeline *pipeline = load(text, &(Arrays){&photo, 1, 1});
    assert_ok(pipeline);
    ck_assert(pipeline->textures.items[0]->width == 8 && pipeline->textures.items[0]->height == 5);
    ck_assert(pipeline->ports.items[1]->shape.size[2] == 4 && !pipeline->ports.items[1]->data);
    ck_assert(array_get(pipeline->ports.items[0]->data, 2) == 255);
    photo.name = "phot";
    assert_fails(load(text, &(Arrays){&photo, 1, 1}), ERROR_USAGE, "did you mean 'photo'?");
}

TEST(an_output_with_no_shape_takes_its_goldens_or_its_reads)
{
    const Pipeline *pipeline =
        load("version: 1\noutputs: {a: {}, b: {}, c: table.txt}\n"
             "textures: {t: {size: [3, 2]}}\ncommands: [read: {from: t, to: a}, "
             "read: {from: t, to: b, lanes: 1}, read: {from: t, to: c}]\n",
             NULL);
    assert_ok(pipeline);
    static const char *const shapes[] = {"(2, 3, 4)", "(2, 3)", "(3, 2)"};
    for (size_t i = 0; i < COUNT_OF(shapes); i++)
        ck_assert_str_eq(shape_text(test_arena, pipeline->ports.items[i]->shape), shapes[i]);
}

#define PARTS                                                                                      \
    "inputs: {x: [1, 2, 3, 4]}\noutputs: {y: {shape: 4}}\ntextures: {a: {size: [2, 2]}, b: "       \
    "{size: 3}}\n"

static const struct {
    const char *text;
    ErrorKind kind;
    const char *message;
} faults[] = {
    {"", ERROR_INPUT, "'commands' is missing"},
    {"outputs: {../y: {}}", ERROR_INPUT, "pipeline.yaml:2:11: '../y' cannot be a name"},
    {"inputs: {x: ../secret.txt}", ERROR_INPUT, "outside the folder"},
    {"inputs: {x: link.txt}", ERROR_INPUT, "outside the folder"},
    {"programs: {p: /secret.txt}", ERROR_INPUT, "outside the folder"},
    {"programs: {p: {binary: ../secret.txt}}", ERROR_INPUT, "outside the folder"},
    {"inputs: {x: {}}", ERROR_INPUT, "--input x=FILE"},
    {"inputs: {x: {shape: [2, 3], data: table.txt}}", ERROR_INPUT,
     "fixed shape (2, 3), but its array is (3, 2)"},
    {"inputs: {x: {type: uint8, data: [256]}}", ERROR_INPUT, "cannot hold"},
    {"inputs: {x: {random: 1, shape: [99999, 99999]}}", ERROR_LIMIT, "MiB"},
    {"let: {n: m, m: n}\ntextures: {a: {size: n}}", ERROR_LIMIT, "depends on itself"},
    {"textures: {a: {size: 5 / 2}}", ERROR_INPUT, "whole number"},
    {"textures: {a: {size: 2 +}}", ERROR_INPUT, "at the end"},
    {"textures: {a: {size: 1, wrap: repeat}}\ncommands: []", ERROR_INPUT, "cannot repeat"},
    {"textures: {a: {size: 70000}}\ncommands: []", ERROR_LIMIT, "edge"},
    {"textures: {a: {size: [65536, 65536]}}\ncommands: []", ERROR_LIMIT, "4096 MiB"},
    {"geometry: {g: {arrays: {positon: [1]}, draw: points}}", ERROR_INPUT,
     "did you mean 'position'"},
    {"geometry: {g: {arrays: {position: [1]}, indices: [1], draw: points}}\ncommands: []",
     ERROR_INPUT, "past its 1 vertices"},
    {"geometry: {g: {arrays: {position: [1]}, draw: {points: [1, 1]}}}\ncommands: []", ERROR_INPUT,
     "a range of 1 from 1"},
    {"commands: [{repeat: 9999, commands: [{repeat: 9999, commands: []}]}]", ERROR_LIMIT,
     "commands"},
    {"outputs: {y: {}}\ntextures: {a: {size: [2, 80000]}}\ncommands: [read: {from: a, to: y}]",
     ERROR_LIMIT, "80000 texels is past the limit of 65536"},
    {"outputs: {y: {}}\ntextures: {a: {size: [2, 0]}}\ncommands: [read: {from: a, to: y}]",
     ERROR_INPUT, "at least 1"},
    {PARTS "commands: [upload: {from: x, to: b}]", ERROR_INPUT, "do not fit 3x1"},
    {PARTS "commands: [upload: {from: y, to: a}]", ERROR_INPUT, "among the outputs"},
    {PARTS "commands: [read: {from: a, to: y, layout: {strides: [1, 3], lanes: 0}}]", ERROR_INPUT,
     "reaches number 4"},
    {PARTS "commands: [read: {from: a, to: y, layout: {strides: [1, -2], lanes: 0}}]", ERROR_INPUT,
     "reaches number -2"},
    {PARTS "commands: [clear: {texture: a, region: [1, 1, 2147483647, 1]}]", ERROR_INPUT,
     "does not lie in 'a'"},
    {PARTS "commands: [copy: {from: a, to: b}]", ERROR_INPUT, "does not lie in 'b'"},
    {PARTS "commands: [swap: [a, b]]", ERROR_INPUT, "the same size"},
    {PARTS "commands: [draw: {to: [a, b]}]", ERROR_INPUT, "pipeline.yaml:5:12: draw: its targets"},
    {PARTS "commands: [draw: {to: a, depth: a}]", ERROR_INPUT, "cannot be a depth target"},
    {PARTS "commands: [draw: {to: c}]", ERROR_INPUT, "choose from: a, b"},
    {PARTS "commands: [{clear: a, swap: [a, a]}]", ERROR_INPUT, "exactly one command"},
};

TEST_EACH(a_faulty_pipeline_is_refused_with_the_cause, COUNT_OF(faults))
{
    test_write("secret.txt", "1\n");
    assert_ok(folder_make("p", test_error));
    ck_assert_int_eq(symlink("../secret.txt", "p/link.txt"), 0);
    assert_fails(load(arena_format(test_arena, "version: 1\n%s\n", faults[row].text), NULL),
                 faults[row].kind, faults[row].message);
}

TEST(a_missing_or_newer_version_is_refused)
{
    assert_fails(load("commands: []\n", NULL), ERROR_INPUT, "version: 1");
    assert_fails(load("version: 2\nnovelty: 1\n", NULL), ERROR_INPUT, "reads up to 1");
}

static Pipeline *load_plain_draw(void)
{
    Pipeline *pipeline = load(
        "version: 1\ntextures: {t: {size: [1, 1]}, z: {like: t, format: depth, stencil: true}}\n"
        "commands: [draw: {to: t, depth: z, depth_test: off}]\n",
        NULL);
    assert_ok(pipeline);
    return pipeline;
}

/* A new row of the table is tested here with no edit. */
TEST_EACH(each_setting_survives_a_bundle_and_leaves_the_others_alone, SETTING_COUNT)
{
    const DrawSetting *changed = &draw_settings[row];
    Pipeline *pipeline = load_plain_draw();
    SettingValue value = setting_unused(changed);
    ck_assert_uint_le(setting_item_count(changed), COUNT_OF(value.items));
    for (size_t i = 0; i < setting_item_count(changed); i++)
        value.items[i] = value.items[i] == 0 ? 1 : changed->is_positive ? 2 : 0;
    setting_put(changed, &pipeline->commands.items[0]->draw, value);
    const Draw *draw = &sent_through_a_bundle(pipeline)->commands.items[0]->draw;
    ck_assert(setting_equals(changed, draw, value));
    FOR_EACH_SETTING (setting)
        ck_assert_msg(setting_is_used(setting, draw) == (setting == changed), "%s", setting->key);
}

TEST(a_setting_out_of_range_is_invalid)
{
    Pipeline *pipeline = load_plain_draw();
    Draw *draw = &pipeline->commands.items[0]->draw;
    draw->cull = CULL_COUNT;
    assert_fails(pipeline_validate(pipeline, test_error), ERROR_INPUT, "its cull is no face");
    draw_reset_settings(draw);
    draw->fixed.lights = 1U << MAX_LIGHTS;
    assert_fails(pipeline_validate(pipeline, test_error), ERROR_INPUT, "lights run from 0 to 7");
}
