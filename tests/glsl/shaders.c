#include "tests/glsl/shaders.h"

#include "shader/tree/print.h"

Tree *try_parse(const char *source, GlslOptions options)
{
    Stage stage;
    if (!glsl_guess_stage("t", bytes_of_string(source), &stage))
        stage = STAGE_FRAGMENT;
    return glsl_parse(test_arena, "t", bytes_of_string(source), stage, options, test_error);
}

Tree *parse(const char *source)
{
    Tree *tree = try_parse(source, (GlslOptions){0});
    assert_ok(tree);
    return tree;
}

const char *print(Tree *tree)
{
    const Shader *shader = tree_to_shader(test_arena, tree, NULL, test_error);
    assert_ok(shader);
    assert_ok(glsl_parse(test_arena, "printed", bytes_of_string(shader->source), tree->stage,
                         (GlslOptions){.strict = true}, test_error));
    return shader->source;
}

const char *surround(const char *before, const char *middle, const char *after, size_t count)
{
    Text text = {.arena = test_arena};
    for (size_t i = 0; i < count; i++)
        text_add(&text, before);
    text_add(&text, middle);
    for (size_t i = 0; i < count; i++)
        text_add(&text, after);
    return text_string(&text);
}
