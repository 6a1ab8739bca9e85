/* Whatever the parser takes must print as a shader that it takes again, also as GLSL ES. */
#include "shader/glsl/glsl.h"
#include "migrate/steps/essl/essl.h"
#include "shader/tree/print.h"

#include <stdio.h>
#include <stdlib.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static void round_trip(Arena *arena, Tree *tree)
{
    Error error;
    const Shader *shader = tree_to_shader(arena, tree, NULL, &error);
    if (shader ? glsl_parse_shader(arena, shader, &error) || error.kind == ERROR_LIMIT
               : tree_validate(tree, &error))
        return;
    fprintf(stderr, "%s\n%s\n", error.message, shader ? shader->source : "");
    abort();
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    Arena arena = {0};
    Error error;
    const Bytes source = {(const char *)data, size};
    Stage stage;
    if (!glsl_guess_stage("fuzz", source, &stage))
        stage = STAGE_FRAGMENT;
    Tree *tree = glsl_parse(&arena, "fuzz", source, stage, (GlslOptions){0}, &error);
    if (tree) {
        round_trip(&arena, tree_clone(tree));
        if (essl_convert_tree(tree, &(StepOptions){.loop_limit = 8}, &(StepReport){0}, &error))
            round_trip(&arena, tree);
    }
    arena_free(&arena);
    return 0;
}
