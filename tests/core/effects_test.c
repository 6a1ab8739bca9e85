#include "core/pipeline/effects.h"
#include "core/pipeline/pipeline_file.h"
#include "tests/support/test.h"

static const Pipeline *pipeline_of(const char *commands)
{
    test_write("p.fp", "!!ARBfp1.0\nEND");
    test_write("pipeline.yaml",
               arena_format(test_arena,
                            "version: 1\ninputs: {x: {shape: 16}}\noutputs: {y: {like: x}}\n"
                            "constants: {table: {random: 1, shape: 16}}\n"
                            "textures: {a: {size: [2, 2]}, b: {like: a}, "
                            "z: {size: [2, 2], format: depth}}\n"
                            "programs: {p: p.fp}\ncommands: [%s]\n",
                            commands));
    const Pipeline *pipeline = pipeline_load(test_arena, "pipeline.yaml", NULL, test_error);
    assert_ok(pipeline);
    return pipeline;
}

/* For each texture: r reads, w writes, f is on the framebuffer, and each channel replaced. */
static const char *const commands[][2] = {
    {"upload: {from: x, to: a}", "a:w0123 "},
    {"read: {from: a, to: y}", "a:rf "},
    {"clear: {texture: b, value: 0, mask: rb}", "b:wf02 "},
    {"copy: {from: a, to: b}", "a:rf b:w0123 "},
    {"swap: [a, b]", "a:rw b:rw "},
    {"draw: {program: p, textures: [a], to: b}", "b:wf a:r "},
    {"draw: {program: p, to: b, depth: z, depth_test: less}", "b:wf z:rwf "},
    {"draw: {program: p, to: b, depth: z, depth_test: less, depth_write: false}", "b:wf z:rf "},
    {"{repeat: 2, commands: [swap: [a, b]]}", ""},
};

TEST_EACH(a_command_says_what_it_reads_and_writes, COUNT_OF(commands))
{
    const Effects effects = command_effects(pipeline_of(commands[row][0])->commands.items[0]);
    Text text = {.arena = test_arena};
    for (size_t i = 0; i < effects.count; i++) {
        const TextureAccess *access = &effects.items[i];
        ck_assert_ptr_eq(*access->slot, access->texture);
        text_format(&text, "%s:%s%s%s", access->texture->name, access->reads ? "r" : "",
                    access->writes ? "w" : "", access->is_attached ? "f" : "");
        for (int c = 0; c < 4; c++)
            text_format(&text, "%.*s", access->replaces[c], &"0123"[c]);
        text_add(&text, " ");
    }
    ck_assert_str_eq(text_string(&text), commands[row][1]);
}

static const struct {
    bool is_constant;
    const char *commands;
} tables[] = {
    {true, "upload: {from: table, to: a}, copy: {from: a, to: b}"},
    {false, "upload: {from: x, to: a}"},
    {false, "copy: {from: a, to: b}, upload: {from: table, to: a}"},
    {false, "{repeat: 2, commands: [upload: {from: table, to: a}]}"},
    {false, "upload: {from: table, to: a}, swap: [b, a]"},
    {false, "upload: {from: table, to: a}, draw: {program: p, to: a}"},
};

TEST_EACH(a_texture_is_constant_if_constants_fill_it_before_its_use, COUNT_OF(tables))
{
    const Pipeline *pipeline = pipeline_of(tables[row].commands);
    ck_assert_int_eq(pipeline_constant_textures(test_arena, pipeline)[0], tables[row].is_constant);
}
