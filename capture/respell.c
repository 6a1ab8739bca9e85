/* glstep-respell vertex|fragment: copies a GLSL shader from standard input to standard output, with
 * the habits of old drivers in their legal form. The preloaded library runs it, so that the front
 * end stays out of the user's process. */
#include "core/base/file.h"
#include "shader/glsl/glsl.h"
#include "shader/tree/keyword.h"
#include "shader/tree/print.h"
#include "shader/tree/query.h"

#include <stdio.h>
#include <stdlib.h>

/* The host and the other stage count on one underscore, so it fails if that name is taken. */
static bool rename_reserved(Tree *tree, Storage storage)
{
    const Symbols symbols = tree_list(tree, storage);
    for (size_t i = 0; i < symbols.count; i++) {
        Symbol *symbol = symbols.items[i];
        if (!word_is_unused_keyword(symbol->name))
            continue;
        symbol->name = tree_fresh_name(tree, symbol->name);
        if (!string_ends_with(symbol->name, "_"))
            return false;
    }
    return true;
}

static const Shader *respell(Arena *arena, Stage stage, Error *error)
{
    const GlslOptions options = {.partial = true, .any_interface_names = true};
    Bytes source;
    if (!file_read(arena, "/dev/stdin", GLSL_MAX_SOURCE_SIZE, &source, error))
        return NULL;
    Tree *tree = glsl_parse(arena, "shader", source, stage, options, error);
    if (!tree || !rename_reserved(tree, STORAGE_UNIFORM) || !rename_reserved(tree, STORAGE_VARYING))
        return NULL;
    return tree_to_shader(arena, tree, NULL, error);
}

int main(int argc, char **argv)
{
    if (argc != 2) {
        fputs("usage: glstep-respell vertex|fragment <OLD >NEW\n", stderr);
        return EXIT_FAILURE;
    }
    SCRATCH_ARENA(arena);
    Error error = {0};
    const Shader *shader =
        respell(&arena, string_equal(argv[1], "vertex") ? STAGE_VERTEX : STAGE_FRAGMENT, &error);
    const bool ok = shader && fputs(shader->source, stdout) >= 0 && fflush(stdout) == 0;
    return ok ? EXIT_SUCCESS : EXIT_FAILURE;
}
