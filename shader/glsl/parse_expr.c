/* Operators, from the loosest to the tightest (section 5.1). */
#include "shader/glsl/parser.h"
#include "shader/tree/query.h"

typedef struct OperatorToken {
    const char *text;
    Operator op;
    unsigned precedence;
} OperatorToken;

static const OperatorToken binary_operators[] = {
    {"||", OP_OR, 1},
    {"^^", OP_XOR, 2},
    {"&&", OP_AND, 3},
    {"==", OP_EQUAL, 4},
    {"!=", OP_NOT_EQUAL, 4},
    {"<", OP_LESS, 5},
    {">", OP_GREATER, 5},
    {"<=", OP_LESS_EQUAL, 5},
    {">=", OP_GREATER_EQUAL, 5},
    {"+", OP_ADD, 6},
    {"-", OP_SUBTRACT, 6},
    {"*", OP_MULTIPLY, 7},
    {"/", OP_DIVIDE, 7},
    {0},
};
static const OperatorToken prefix_operators[] = {
    {"+", OP_PLUS, 0},           {"-", OP_NEGATE, 0},         {"!", OP_NOT, 0},
    {"++", OP_PRE_INCREMENT, 0}, {"--", OP_PRE_DECREMENT, 0}, {0},
};
static const OperatorToken assignment_operators[] = {
    {"=", OP_NONE, 0},      {"+=", OP_ADD, 0},    {"-=", OP_SUBTRACT, 0},
    {"*=", OP_MULTIPLY, 0}, {"/=", OP_DIVIDE, 0}, {0},
};

static const OperatorToken *operator_at(const GlslParser *parser, const OperatorToken *table)
{
    const Token *token = parser_peek(parser, 0);
    for (; token->kind == TOKEN_PUNCTUATOR && table->text; table++)
        if (token_is(token, table->text))
            return table;
    return NULL;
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
    const OperatorToken *prefix = operator_at(parser, prefix_operators);
    Expr *expr;
    parser_descend(parser);
    if (prefix) {
        parser_take(parser);
        Expr *operand = unary(parser);
        expr = parser_checked(parser, first,
                              build_unary(parser_tree_at(parser, first), prefix->op, operand));
    } else {
        expr = postfix(parser);
    }
    parser->nesting--;
    return first->origin && parser->position - start == first->span
               ? parser_keep_macro(parser, first, expr)
               : expr;
}

static Expr *binary(GlslParser *parser, unsigned least)
{
    Expr *left = unary(parser);
    for (const OperatorToken *found;
         (found = operator_at(parser, binary_operators)) && found->precedence >= least;) {
        const Token *token = parser_take(parser);
        Expr *right = binary(parser, found->precedence + 1);
        if (found->op == OP_EQUAL || found->op == OP_NOT_EQUAL)
            parser_check_whole_array(parser, token, left->type, "comparison of arrays");
        Tree *tree = parser_tree_at(parser, token);
        left = parser_checked(parser, token, build_binary(tree, found->op, left, right));
    }
    return left;
}

Expr *parse_conditional(GlslParser *parser)
{
    Expr *condition = binary(parser, 1);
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
    Expr *target = parse_conditional(parser);
    const OperatorToken *found = operator_at(parser, assignment_operators);
    if (!found)
        return target;
    const Token *token = parser_take(parser);
    parser_descend(parser);
    Expr *value = parse_assignment(parser);
    parser->nesting--;
    parser_check_whole_array(parser, token, target->type, "assignment of arrays");
    return parser_checked(parser, token,
                          build_assign(parser_tree_at(parser, token), found->op, target, value));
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
