/* The entry points of the GLSL front end. */
#include "core/base/file.h"
#include "core/base/unicode.h"
#include "shader/glsl/parser.h"
#include "shader/tree/import.h"
#include "shader/tree/places.h"
#include "shader/tree/query.h"

#include <fnmatch.h>

static bool read_object(GlslParser *parser, Bytes source, Error *error)
{
    Tree *tree = parser->tree;
    if (source.size > GLSL_MAX_SOURCE_SIZE)
        return fail_at(error, ERROR_LIMIT, (Location){.file = tree->file},
                       "the shader is larger than %d bytes", GLSL_MAX_SOURCE_SIZE);
    source = source.size > 0 ? unicode_to_utf8(tree->arena, source) : bytes_of_string("");
    const Preprocessor *earlier = parser->pp;
    Preprocessor *pp = parser->pp = arena_new(tree->arena, Preprocessor);
    *pp = (Preprocessor){.arena = tree->arena,
                         .file = tree->file,
                         .options = parser->options,
                         .error = error,
                         .lexer = {.arena = tree->arena, .source = source},
                         .token_count = earlier ? earlier->token_count : 0};
    if (!preprocess(pp))
        return false;
    if (earlier && (pp->version == DIALECT_ES100) != (earlier->version == DIALECT_ES100))
        return fail_at(error, ERROR_INPUT, (Location){.file = tree->file},
                       "one stage cannot mix GLSL and GLSL ES");
    if (pp->version > tree->dialect)
        tree->dialect = pp->version;
    tree->comment = comments_join(tree->arena, tree->comment, "\n\n", pp->lexer.heading);
    parser->position = 0;
    parser->first_id = tree->id_count;
    if (pp->tokens.count == 1 && !parser->options.partial)
        parser_fail(parser, pp->tokens.items, "the shader is empty");
    parse_translation_unit(parser);
    return !pp->failed;
}

static Tree *read_objects(GlslParser *parser, const Bytes *sources, size_t count, Error *error)
{
    Tree *tree = parser->tree;
    parser->scopes.arena = tree->arena;
    for (size_t i = 0; i < count || i == 0; i++)
        if (!read_object(parser, count > 0 ? sources[i] : (Bytes){0}, error))
            return NULL;
    stmts_insert(tree, &tree->globals, 0, parser->defines);
    parser_size_arrays(parser);
    parser_check_program(parser);
    tree->here = (Location){.file = tree->file};
    return parser->pp->failed ? NULL : tree;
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

static bool stage_of_extension(const char *file, Stage *stage)
{
    static const char *const extensions[STAGE_COUNT][6] = {
        [STAGE_VERTEX] = {".vert", ".vs", ".vsh", ".vp", ".glslv", ".vertex"},
        [STAGE_FRAGMENT] = {".frag", ".fs", ".fsh", ".fp", ".glslf", ".fragment"},
    };
    for (*stage = STAGE_VERTEX; *stage < STAGE_COUNT; ++*stage)
        for (size_t i = 0; i < COUNT_OF(extensions[0]); i++)
            if (strcmp(path_extension(file), extensions[*stage][i]) == 0)
                return true;
    return false;
}

static bool only_in_stage(const Token *token, Stage stage)
{
    const char *name = token->word->text;
    if (token_is(token, stage == STAGE_VERTEX ? "attribute" : "discard"))
        return true;
    return string_starts_with(name, "gl_") && builtin_variable_in_stage(name, stage) &&
           !builtin_variable_in_stage(name, stage == STAGE_VERTEX ? STAGE_FRAGMENT : STAGE_VERTEX);
}

bool glsl_guess_stage(const char *file, Bytes source, Stage *stage)
{
    if (stage_of_extension(file, stage))
        return true;
    Arena arena = {0};
    Lexer lexer = {.arena = &arena, .source = unicode_to_utf8(&arena, source)};
    bool found = false;
    for (Token token = lexer_next(&lexer); token.kind != TOKEN_END && !found;
         token = lexer_next(&lexer)) {
        *stage = only_in_stage(&token, STAGE_VERTEX) ? STAGE_VERTEX : STAGE_FRAGMENT;
        found = only_in_stage(&token, *stage);
    }
    arena_free(&arena);
    return found;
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
