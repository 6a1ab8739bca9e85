/* Operators, from the loosest to the tightest (section 5.1). */
#include "shader/glsl/parser.h"
#include "shader/tree/printer.h"
#include "shader/tree/query.h"

/* The operator from `first` to `last` that the next token spells, or OP_NONE. */
static Operator operator_at(const GlslParser *parser, Operator first, Operator last)
{
    const Token *token = parser_peek(parser, 0);
    for (Operator op = first; token->kind == TOKEN_PUNCTUATOR && op <= last; op++)
        if (token_is(token, operator_text(op)))
            return op;
    return OP_NONE;
}

void parser_charge_folding(GlslParser *parser, const Token *at, size_t scalars)
{
    parser->folded += scalars;
    if (parser->folded > GLSL_MAX_FOLDING)
        parser_fail_limit(parser, at, "the work in the shader's constant expressions",
                          GLSL_MAX_FOLDING);
}

Expr *parser_checked(GlslParser *parser, const Token *at, Expr *expr)
{
    parser_check(parser, at);
    if (expr->depth > GLSL_MAX_EXPRESSION_DEPTH)
        parser_fail_limit(parser, at, "the depth of this expression", GLSL_MAX_EXPRESSION_DEPTH);
    const bool selects = expr->kind == EXPR_INDEX || expr->kind == EXPR_FIELD;
    for (size_t i = 0; i < expr->count && !selects; i++) {
        if (expr->operands[i]->type.length == UNSIZED)
            parser_fail(parser, at, "an array that has no length can only be indexed");
        /* Each index around it folds it again. */
        if (expr->constant)
            parser_charge_folding(parser, at,
                                  type_components(expr->operands[i]->type) * (parser->nesting + 1));
    }
    return parser->pp->failed ? build_float(parser->tree, 0) : expr;
}

void parser_check_whole_array(GlslParser *parser, const Token *at, Type type, const char *feature)
{
    if (type.length > 0 || (type_has_array(type) && parser_is_es(parser)))
        parser_require_120(parser, at, feature);
    else if (type_has_array(type))
        parser->tree->dialect = DIALECT_120;
}

/* An array with no length is as long as its constant indices need. */
static void note_index(GlslParser *parser, const Token *at, const Expr *base, const Expr *index)
{
    if (base->kind != EXPR_VARIABLE)
        return;
    const bool open_texcoord =
        expr_is_builtin_variable(base, "gl_TexCoord") && !parser->texcoord_sized;
    int value;
    if (base->type.length != UNSIZED && !open_texcoord)
        return;
    if (index->constant && expr_evaluate_int(parser->tree->arena, index, &value)) {
        if (value >= 0 && (unsigned)value >= base->symbol->uses.extent)
            base->symbol->uses.extent = (unsigned)value + 1;
    } else {
        parser_fail(parser, at, "'%s' needs a declared length for an index that is no constant",
                    base->symbol->name);
    }
}

static Expr *subscript(GlslParser *parser, Expr *base)
{
    parser_take(parser);
    const Token *first = parser_peek(parser, 0);
    Expr *index = parse_expression(parser);
    parser_expect(parser, "]");
    note_index(parser, first, base, index);
    return parser_checked(parser, first, build_index(parser_tree_at(parser, first), base, index));
}

static Expr *length_method(GlslParser *parser, const Token *name, const Expr *base)
{
    parser_expect(parser, "(");
    parser_expect(parser, ")");
    parser_require_120(parser, name, "length()");
    if (!token_is(name, "length") || base->type.length == 0 || base->type.length == UNSIZED)
        parser_fail(parser, name, "the only method is length(), of an array with a length");
    if (expr_is_builtin_variable(base, "gl_TexCoord") && !parser->texcoord_sized)
        parser_fail(parser, name, "gl_TexCoord has no length until it is declared with one");
    Tree *tree = parser_tree_at(parser, name);
    return build_int(tree, (int)base->type.length);
}

static Expr *selection(GlslParser *parser, Expr *base)
{
    parser_take(parser);
    if (parser_peek(parser, 0)->kind != TOKEN_NAME)
        parser_fail_expected(parser, "a field or components");
    const Token *name = parser_take(parser);
    const char *text = name->word->text;
    if (parser_at(parser, "("))
        return length_method(parser, name, base);
    Tree *tree = parser_tree_at(parser, name);
    if (base->type.structure)
        return parser_checked(parser, name, build_field(tree, base, text));
    Swizzle swizzle;
    const bool spreads = type_is_scalar(base->type) && !parser->options.strict &&
                         swizzle_parse(text, &swizzle) && strspn(text, "xrs") == strlen(text);
    return parser_checked(parser, name,
                          spreads ? build_lanes(tree, base, swizzle.lanes, (unsigned)strlen(text))
                                  : build_swizzle(tree, base, text));
}

static Expr *postfix(GlslParser *parser)
{
    Expr *expr = parse_primary(parser);
    for (;;) {
        const Location start = expr->location;
        if (parser_at(parser, "[")) {
            expr = subscript(parser, expr);
        } else if (parser_at(parser, ".")) {
            expr = selection(parser, expr);
        } else if (parser_at(parser, "++") || parser_at(parser, "--")) {
            const Token *token = parser_take(parser);
            const Operator op = token_is(token, "++") ? OP_POST_INCREMENT : OP_POST_DECREMENT;
            expr =
                parser_checked(parser, token, build_unary(parser_tree_at(parser, token), op, expr));
        } else {
            return expr;
        }
        expr->location = start;
    }
}

static Expr *unary(GlslParser *parser)
{
    const Token *first = parser_peek(parser, 0);
    const size_t start = parser->position;
    const Operator prefix = operator_at(parser, OP_PLUS, OP_PRE_DECREMENT);
    Expr *expr;
    parser_descend(parser);
    if (prefix != OP_NONE) {
        parser_take(parser);
        Expr *operand = unary(parser);
        expr = parser_checked(parser, first,
                              build_unary(parser_tree_at(parser, first), prefix, operand));
    } else {
        expr = postfix(parser);
    }
    parser->nesting--;
    return first->origin && parser->position - start == first->span
               ? parser_keep_macro(parser, first, expr)
               : expr;
}

static Expr *binary(GlslParser *parser, Precedence least)
{
    Expr *left = unary(parser);
    for (Operator op; (op = operator_at(parser, OP_ADD, OP_OR)) != OP_NONE &&
                      operator_precedence[op] >= least;) {
        const Token *token = parser_take(parser);
        Expr *right = binary(parser, operator_precedence[op] + 1);
        if (op == OP_EQUAL || op == OP_NOT_EQUAL)
            parser_check_whole_array(parser, token, left->type, "comparison of arrays");
        Tree *tree = parser_tree_at(parser, token);
        left = parser_checked(parser, token, build_binary(tree, op, left, right));
    }
    return left;
}

Expr *parse_conditional(GlslParser *parser)
{
    Expr *condition = binary(parser, PRECEDENCE_OR);
    if (!parser_at(parser, "?"))
        return condition;
    const Token *token = parser_take(parser);
    parser_descend(parser);
    Expr *if_true = parse_expression(parser);
    parser_expect(parser, ":");
    Expr *if_false = parse_assignment(parser);
    parser->nesting--;
    if (if_true->type.length > 0)
        parser_require_120(parser, token, "'?:' on arrays");
    return parser_checked(
        parser, token, build_select(parser_tree_at(parser, token), condition, if_true, if_false));
}

Expr *parse_assignment(GlslParser *parser)
{
    static const char *const texts[] = {[OP_NONE] = "=",
                                        [OP_ADD] = "+=",
                                        [OP_SUBTRACT] = "-=",
                                        [OP_MULTIPLY] = "*=",
                                        [OP_DIVIDE] = "/="};
    Expr *target = parse_conditional(parser);
    Operator op = OP_NONE;
    while (op < COUNT_OF(texts) && !parser_at(parser, texts[op]))
        op++;
    if (op == COUNT_OF(texts))
        return target;
    const Token *token = parser_take(parser);
    parser_descend(parser);
    Expr *value = parse_assignment(parser);
    parser->nesting--;
    parser_check_whole_array(parser, token, target->type, "assignment of arrays");
    return parser_checked(parser, token,
                          build_assign(parser_tree_at(parser, token), op, target, value));
}

Expr *parse_expression(GlslParser *parser)
{
    Expr *expr = parse_assignment(parser);
    while (parser_at(parser, ",")) {
        const Token *token = parser_take(parser);
        Expr *right = parse_assignment(parser);
        expr = parser_checked(parser, token,
                              build_binary(parser_tree_at(parser, token), OP_COMMA, expr, right));
    }
    return expr;
}
