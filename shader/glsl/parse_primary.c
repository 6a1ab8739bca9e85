/* Literals, variables, and macros that stand for constants. */
#include "shader/glsl/parser.h"
#include "shader/tree/query.h"

#include <stdlib.h>

static const char digits[] = "0123456789";

/* The length of the floating-point constant that `text` starts with, without a suffix. */
static size_t float_length(const char *text)
{
    size_t length = strspn(text, digits);
    if (text[length] == '.')
        length += 1 + strspn(text + length + 1, digits);
    if (text[length] == 'e' || text[length] == 'E') {
        const size_t exponent = length + 1 + (text[length + 1] == '+' || text[length + 1] == '-');
        if (strspn(text + exponent, digits) > 0)
            length = exponent + strspn(text + exponent, digits);
    }
    return length;
}

static Expr *number(GlslParser *parser)
{
    const Token *token = parser_take(parser);
    const char *text = token->word->text;
    Tree *tree = parser_tree_at(parser, token);
    uint64_t integer;
    if (integer_parse(text, &integer)) {
        if (integer > UINT32_MAX)
            parser_fail(parser, token, "%.80s is too large for an int; write it as a float", text);
        return build_int(tree, (int32_t)(uint32_t)integer);
    }
    const size_t length = float_length(text);
    const bool suffixed = (text[length] == 'f' || text[length] == 'F') && text[length + 1] == '\0';
    const bool whole = length == strspn(text, digits);
    if (suffixed ? whole && parser->options.strict : whole || text[length] != '\0')
        parser_fail(parser, token, "'%.80s' is no number", text);
    if (suffixed && parser->pp->version != DIALECT_120)
        parser_object(parser, token, "the suffix f takes #version 120");
    return build_float(tree, strtof(text, NULL));
}

static Symbol *builtin_variable(GlslParser *parser, const Token *name)
{
    Tree *tree = parser->tree;
    const char *text = name->word->text;
    const Stage stage = tree->stage;
    if (parser_is_es(parser) && stage == STAGE_FRAGMENT && token_is(name, "gl_FragDepthEXT")) {
        parser_require_extension(parser, name, EXTENSION_FRAG_DEPTH);
        return tree_builtin(tree, "gl_FragDepth");
    }
    if (parser->is_library && !builtin_variable_in_stage(text, stage))
        tree->stage = stage == STAGE_VERTEX ? STAGE_FRAGMENT : STAGE_VERTEX;
    Symbol *symbol = tree_builtin(tree, text);
    tree->stage = stage;
    if (!symbol && builtin_variable_exists(text, parser->pp->version))
        parser_fail(parser, name, "a %s shader has no '%s'",
                    stage == STAGE_VERTEX ? "vertex" : "fragment", text);
    if (!symbol || builtin_variable_exists(text, parser->pp->version) ||
        token_is(name, "gl_PointCoord"))
        return symbol;
    return NULL;
}

static Expr *variable(GlslParser *parser)
{
    const Token *name = parser_take(parser);
    const char *text = name->word->text;
    const Meaning *meaning = scopes_find(&parser->scopes, text);
    while (meaning && meaning->entity.function && parser->pp->version == DIALECT_110)
        meaning = meaning->hidden;
    Symbol *symbol = meaning ? meaning->entity.symbol : NULL;
    if (string_starts_with(text, "gl_"))
        symbol = builtin_variable(parser, name);
    if (!symbol)
        parser_fail(parser, name, meaning ? "'%.80s' is no variable" : "'%.80s' is not declared",
                    text);
    else if (token_is(name, "gl_PointCoord") && parser->tree->dialect == DIALECT_110)
        parser->tree->dialect = DIALECT_120; /* drivers give it to GLSL 1.10 as well */
    if (symbol && !symbol->uses.first.line)
        symbol->uses.first = parser_tree_at(parser, name)->here;
    return build_variable(parser_tree_at(parser, name), symbol);
}

Expr *parse_primary(GlslParser *parser)
{
    const Token *token = parser_peek(parser, 0);
    if (token->kind == TOKEN_NUMBER)
        return number(parser);
    if (parser_accept(parser, "(")) {
        Expr *expr = parse_expression(parser);
        parser_expect(parser, ")");
        return expr;
    }
    if (parser_accept(parser, "true") || parser_accept(parser, "false"))
        return build_bool(parser_tree_at(parser, token), token_is(token, "true"));
    if (token->kind != TOKEN_NAME) {
        parser_fail_expected(parser, "an expression");
        return build_float(parser->tree, 0);
    }
    if (parser_at_type(parser, 0))
        return parse_constructor(parser);
    return token_is(parser_peek(parser, 1), "(") ? parse_call(parser) : variable(parser);
}

/* Whether the expression means the same wherever it stands. */
static bool is_self_contained(const Expr *expr)
{
    if (expr->kind == EXPR_VARIABLE)
        return expr->symbol->storage == STORAGE_DEFINE;
    for (size_t i = 0; i < expr->count; i++)
        if (!is_self_contained(expr->operands[i]))
            return false;
    return type_is_numeric(expr->type);
}

/* The #define moves to the top of a shader that steps will add to, so its name must be free of any
 * other meaning. */
static bool name_can_stay(const GlslParser *parser, const Word *word)
{
    Swizzle swizzle;
    return word->defined == 1 && !word->plain && !name_is_reserved(word->text) &&
           !builtin_find(word->text) && !swizzle_parse(word->text, &swizzle) &&
           !tree_has_name(parser->tree, word->text);
}

static bool has_value(Arena *arena, const Expr *expr, const Symbol *symbol)
{
    Value value;
    return type_equal(expr->type, symbol->type) && expr_evaluate(arena, expr, &value) &&
           memcmp(value.scalars, symbol->value.scalars, value.count * sizeof(double)) == 0;
}

Expr *parser_keep_macro(GlslParser *parser, const Token *first, Expr *value)
{
    Macro *macro = first->origin;
    Tree *tree = parser_tree_at(parser, &macro->name);
    Value folded;
    if (parser->pp->failed || parser->options.strict || !value->constant ||
        !is_self_contained(value))
        return value;
    if (!macro->symbol) {
        if (!name_can_stay(parser, macro->name.word) || !expr_evaluate(tree->arena, value, &folded))
            return value;
        macro->symbol = symbol_new(tree, macro->name.word->text, value->type, STORAGE_DEFINE);
        macro->symbol->global = true;
        Stmt *define = stmt_declare(tree, macro->symbol, value);
        define->comment = macro->name.comment;
        define->remark = macro->name.remark;
        stmts_push(tree, &parser->defines, define);
    } else if (!has_value(tree->arena, value, macro->symbol)) {
        return value;
    }
    return build_variable(parser_tree_at(parser, first), macro->symbol);
}
