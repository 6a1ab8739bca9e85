/* The parser's helpers for tokens, errors, comments and names. */
#include "shader/glsl/parser.h"

#include "shader/tree/keyword.h"

const Token *parser_take(GlslParser *parser)
{
    const Token *token = parser_peek(parser, 0);
    Arena *arena = parser->tree->arena;
    if (token->comment)
        parser->comment = comments_join(arena, parser->comment, "\n", token->comment);
    if (token->remark)
        parser->remark = comments_join(arena, parser->remark, "\n", token->remark);
    parser->position += token->kind != TOKEN_END;
    return token;
}

bool parser_accept(GlslParser *parser, const char *text)
{
    const bool found = parser_at(parser, text);
    if (found)
        parser_take(parser);
    return found;
}

bool parser_before(const GlslParser *parser, const char *closing)
{
    return !parser_at(parser, closing) && parser_peek(parser, 0)->kind != TOKEN_END;
}

static bool is_integer_operator(const Token *token)
{
    const char *text = token->word->text;
    return token->kind == TOKEN_PUNCTUATOR &&
           (strchr("%~", text[0]) || (strchr("&|^", text[0]) && text[1] != text[0]) ||
            (strchr("<>", text[0]) && text[1] == text[0]));
}

void parser_fail_expected(GlslParser *parser, const char *what)
{
    const Token *token = parser_peek(parser, 0);
    const unsigned char first = (unsigned char)token->word->text[0];
    if (token->kind == TOKEN_END)
        parser_fail(parser, token, "expected %s, but the shader ends", what);
    else if (token->kind == TOKEN_STRAY && (first < ' ' || first > '~'))
        parser_fail(parser, token, "GLSL has no character 0x%02x outside comments", first);
    else if (is_integer_operator(token))
        parser_fail(parser, token, "the operator '%s' is reserved before GLSL 1.30",
                    token->word->text);
    else
        parser_fail(parser, token, "expected %s, not '%.80s'", what, token->word->text);
}

void parser_expect(GlslParser *parser, const char *text)
{
    if (!parser_accept(parser, text) && !parser->pp->failed)
        parser_fail_expected(parser, arena_format(parser->tree->arena, "'%s'", text));
}

void parser_fail_limit(GlslParser *parser, const Token *at, const char *what, int limit)
{
    preprocessor_fail(parser->pp, ERROR_LIMIT, at, "%s is past the limit of %d", what, limit);
}

void parser_object(GlslParser *parser, const Token *at, const char *what)
{
    if (parser->options.strict)
        parser_fail(parser, at, "%s", what);
}

bool parser_is_es(const GlslParser *parser)
{
    return parser->pp->version == DIALECT_ES100;
}

void parser_require_120(GlslParser *parser, const Token *at, const char *feature)
{
    if (parser_is_es(parser))
        parser_fail(parser, at, "GLSL ES 1.00 has no %s", feature);
    else if (parser->pp->version == DIALECT_110 && !parser->is_library)
        parser_fail(parser, at, "GLSL 1.10 has no %s; that takes #version 120", feature);
}

void parser_require_extension(GlslParser *parser, const Token *at, Extension extension)
{
    const char *name = extension_name(extension, parser->pp->version);
    if (name && !parser->is_library && !parser->pp->extensions[extension])
        parser_fail(parser, at, "'%s' needs #extension %s : enable", at->word->text, name);
}

void parser_descend(GlslParser *parser)
{
    if (++parser->nesting > GLSL_MAX_NESTING)
        parser_fail_limit(parser, parser_peek(parser, 0), "the nesting here", GLSL_MAX_NESTING);
}

Tree *parser_tree_at(GlslParser *parser, const Token *at)
{
    parser->tree->here = token_place(at);
    parser->tree->conversions = 0;
    return parser->tree;
}

void parser_check(GlslParser *parser, const Token *at)
{
    if (parser->tree->fault)
        parser_fail(parser, at, "%s", parser->tree->fault);
    if (parser->tree->conversions > 0 && parser->pp->version != DIALECT_120)
        parser_object(
            parser, at,
            "an int stands for a float here, which takes #version 120; write 1.0 or float(i)");
}

/* A remark of several lines does not fit beside its statement. */
void parser_attach_comments(GlslParser *parser, Stmt *stmt)
{
    Arena *arena = parser->tree->arena;
    const char *remark = comments_join(arena, stmt->remark, "\n", parser->remark);
    stmt->comment = comments_join(arena, stmt->comment, "\n", parser->comment);
    stmt->remark = remark && !strchr(remark, '\n') ? remark : NULL;
    if (!stmt->remark)
        stmt->comment = comments_join(arena, stmt->comment, "\n", remark);
    parser->comment = parser->remark = NULL;
}

const Token *parser_take_name(GlslParser *parser, bool renamable)
{
    const Token *name = parser_peek(parser, 0);
    const char *text = name->word->text;
    if (name->kind != TOKEN_NAME)
        parser_fail_expected(parser, "a name");
    else if (word_is_keyword(text, parser->pp->version) &&
             (parser->options.strict || !renamable || !word_is_unused_keyword(text)))
        parser_fail(parser, name, "'%s' is a reserved word; choose another name", text);
    else if (string_starts_with(text, "gl_"))
        parser_fail(parser, name, "names that start with gl_ are reserved");
    return parser_take(parser);
}

void parser_declare(GlslParser *parser, const Token *name, Entity entity)
{
    const Meaning *rival = scopes_find(&parser->scopes, name->word->text);
    if (rival && rival->depth == parser->scopes.depth) {
        const Entity old = rival->entity;
        const size_t id = old.symbol     ? old.symbol->id
                          : old.function ? old.function->id
                                         : old.structure->id;
        /* GLSL 1.10 keeps functions apart from variables. */
        const bool apart = parser->pp->version == DIALECT_110 &&
                           ((old.function && entity.symbol) || (old.symbol && entity.function));
        if (id >= parser->first_id && !(old.function && entity.function) && !apart)
            parser_fail(parser, name, "'%s' is already declared", name->word->text);
    }
    scopes_declare(&parser->scopes, name->word->text, entity);
}
