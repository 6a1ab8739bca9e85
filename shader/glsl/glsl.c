/* The entry points of the GLSL front end. */
#include "core/base/unicode.h"
#include "shader/glsl/parser.h"
#include "shader/tree/import.h"
#include "shader/tree/places.h"
#include "shader/tree/query.h"

#include <fnmatch.h>

static bool read_part(GlslParser *parser, const ShaderText *text)
{
    Tree *tree = parser->tree;
    Preprocessor *pp = parser->pp;
    const bool was_es = pp->version == DIALECT_ES100;
    if (!preprocess(pp, text))
        return false;
    if (pp->part > 1 && (pp->version == DIALECT_ES100) != was_es)
        return fail_at(pp->error, ERROR_INPUT, (Location){.file = text->file},
                       "one stage cannot mix GLSL and GLSL ES");
    if (pp->version > tree->dialect)
        tree->dialect = pp->version;
    tree->comment = comments_join(tree->arena, tree->comment, "\n\n", pp->lexer.heading);
    parser->position = 0;
    parser->first_id = tree->id_count;
    if (pp->tokens.count == 1 && !parser->options.partial && !text->files)
        parser_fail(parser, pp->tokens.items, "the shader is empty");
    parse_translation_unit(parser);
    return !pp->failed;
}

static Tree *read_parts(GlslParser *parser, ShaderTexts parts, GlslReading *reading, Error *error)
{
    Tree *tree = parser->tree;
    Preprocessor pp = {.arena = tree->arena,
                       .options = parser->options,
                       .error = error,
                       .spliced.arena = reading ? tree->arena : NULL};
    parser->pp = &pp;
    parser->scopes.arena = tree->arena;
    bool ok = true;
    for (size_t i = 0; ok && i < parts.count; i++)
        ok = read_part(parser, &parts.items[i]);
    if (ok) {
        stmts_insert(tree, &tree->globals, 0, parser->defines);
        parser_size_arrays(parser);
        parser_check_program(parser);
        tree->here = (Location){.file = tree->file};
    }
    if (reading)
        *reading = (GlslReading){preprocessor_spliced(&pp), pp.skipped, pp.fault};
    parser->pp = NULL;
    return ok && !pp.failed ? tree : NULL;
}

static Tree *read_objects(GlslParser *parser, const Bytes *sources, size_t count, Error *error)
{
    Arena *arena = parser->tree->arena;
    ShaderTexts parts = {0};
    for (size_t i = 0; i < count || i == 0; i++) {
        const Bytes bytes = count > 0 && sources[i].size > 0 ? unicode_to_utf8(arena, sources[i])
                                                             : bytes_of_string("");
        vec_push(arena, &parts, ((ShaderText){.file = parser->tree->file, .bytes = bytes}));
    }
    return read_parts(parser, parts, NULL, error);
}

Tree *glsl_read(Arena *arena, ShaderTexts parts, Stage stage, GlslOptions options,
                GlslReading *reading, Error *error)
{
    GlslParser parser = {.tree = tree_new(arena, parts.items[0].file, stage, DIALECT_110),
                         .options = options};
    return read_parts(&parser, parts, reading, error);
}

Tree *glsl_link(Arena *arena, const char *file, const Bytes *sources, size_t count, Stage stage,
                GlslOptions options, Error *error)
{
    GlslParser parser = {.tree = tree_new(arena, file, stage, DIALECT_110), .options = options};
    return read_objects(&parser, sources, count, error);
}

Tree *glsl_parse(Arena *arena, const char *file, Bytes source, Stage stage, GlslOptions options,
                 Error *error)
{
    return glsl_link(arena, file, &source, 1, stage, options, error);
}

Tree *glsl_parse_shader(Arena *arena, const Shader *shader, Error *error)
{
    if (shader->tree)
        return tree_clone(shader->tree);
    const GlslOptions options = {.es = shader->language == LANGUAGE_ESSL};
    Tree *tree = glsl_parse(arena, shader->file, bytes_of_string(shader->source), shader->stage,
                            options, error);
    if (!tree)
        return NULL;
    places_restore(tree, shader);
    /* A desktop level can run `#version 100`. What is made from such a shader is desktop GLSL. */
    if (shader->language == LANGUAGE_GLSL && tree->dialect == DIALECT_ES100)
        tree->dialect = DIALECT_120;
    return tree;
}

bool glsl_has_word(const char *source, const char *pattern)
{
    Arena arena = {0};
    Lexer lexer = {.arena = &arena, .source = bytes_of_string(source)};
    Token token = lexer_next(&lexer);
    while (token.kind != TOKEN_END && fnmatch(pattern, token.word->text, 0) != 0)
        token = lexer_next(&lexer);
    arena_free(&arena);
    return token.kind != TOKEN_END;
}

static Import *open_library(Tree *tree, const char *library)
{
    Import *import = map_get(&tree->imports, library);
    if (import)
        return import;
    Error error;
    GlslParser parser = {.tree = tree_new(tree->arena, "helpers", tree->stage, DIALECT_110),
                         .options = {.partial = true},
                         .is_library = true};
    const Bytes source = bytes_of_string(library);
    if (!read_objects(&parser, &source, 1, &error)) {
        build_fault(tree, "%s", error.message);
        return NULL;
    }
    import = import_new(tree->arena, parser.tree);
    map_put(tree->arena, &tree->imports, library, import);
    return import;
}

Expr *glsl_call_helper(Tree *tree, const char *library, const char *name, Operands arguments)
{
    Import *import = open_library(tree, library);
    Overloads overloads = {0};
    for (size_t i = 0; import && i < import->library->globals.count; i++) {
        const Stmt *stmt = import->library->globals.items[i];
        if (stmt->kind == STMT_FUNCTION && strcmp(stmt->function->name, name) == 0)
            vec_push(tree->arena, &overloads, stmt->function);
    }
    const Function *function = overloads_choose(&overloads, arguments, true);
    if (!function)
        function = overloads_choose(&overloads, arguments, false);
    /* A helper with a struct parameter cannot match yet, as its struct is imported with it. */
    if (!function && overloads.count == 1)
        function = overloads.items[0];
    return function ? build_call(tree, import_function(tree, import, function), arguments)
                    : build_no_overload(tree, name, arguments);
}

Symbol *glsl_import_global(Tree *tree, const char *library, const char *name)
{
    Import *import = open_library(tree, library);
    const Symbol *symbol = import ? tree_find_global(import->library, name) : NULL;
    if (!symbol)
        build_fault(tree, "the helpers have no '%s'", name);
    return symbol ? import_symbol(tree, import, symbol) : NULL;
}
