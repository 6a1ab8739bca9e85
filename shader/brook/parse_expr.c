/* Expressions, from the comma down to the unary operators. */
#include "shader/brook/parser.h"

typedef struct InfixRule {
    const char *text;
    KernelOperator op;
    int rank;        /* the higher, the tighter it binds */
    bool is_bitwise; /* shaders have no bits, so it takes only the results of comparisons */
} InfixRule;

static const InfixRule infix_rules[] = {
    {"||", DO_OR, .rank = 1},
    {"&&", DO_AND, .rank = 2},
    {"|", DO_OR, 3, true},
    {"^", DO_NOT_EQUAL, 4, true},
    {"&", DO_AND, 5, true},
    {"==", DO_EQUAL, .rank = 6},
    {"!=", DO_NOT_EQUAL, .rank = 6},
    {"<", DO_LESS, .rank = 7},
    {">", DO_GREATER, .rank = 7},
    {"<=", DO_LESS_EQUAL, .rank = 7},
    {">=", DO_GREATER_EQUAL, .rank = 7},
    {"<<", DO_SHIFT_LEFT, .rank = 8},
    {">>", DO_SHIFT_RIGHT, .rank = 8},
    {"+", DO_ADD, .rank = 9},
    {"-", DO_SUBTRACT, .rank = 9},
    {"*", DO_MULTIPLY, .rank = 10},
    {"/", DO_DIVIDE, .rank = 10},
    {"%", DO_REMAINDER, .rank = 10},
};

/* The rule for `a OP b` with a suffix of "", or for `a OP= b` with "=". */
static const InfixRule *find_rule(const Token *token, const char *suffix)
{
    const char *text = token->word->text;
    for (size_t i = 0; token->kind == TOKEN_PUNCTUATOR && i < COUNT_OF(infix_rules); i++) {
        if (string_starts_with(text, infix_rules[i].text) &&
            string_equal(text + strlen(infix_rules[i].text), suffix))
            return &infix_rules[i];
    }
    return NULL;
}

static const KernelExpr *refuse_bits(KernelParser *parser, const Token *token)
{
    return kernel_refuse(parser, token_place(token),
                         arena_format(parser->arena, "the bitwise operator %s", token->word->text),
                         "GLSL ES 1.00 has no bits. Use %, / and * with powers of two.");
}

static void check_bitwise(KernelParser *parser, const Token *token, const InfixRule *rule,
                          KernelOperands operands)
{
    const bool are_truths =
        operands.items[0]->type.base == KERNEL_BOOL && operands.items[1]->type.base == KERNEL_BOOL;
    if (rule->is_bitwise && (!are_truths || operands.items[1]->has_effects))
        refuse_bits(parser, token);
}

static const KernelExpr *parse_unary(KernelParser *parser);

static bool at_cast(KernelParser *parser)
{
    if (!kernel_at(parser, "("))
        return false;
    parser->position++;
    const bool is_cast = kernel_at_type(parser) && !token_is(kernel_peek(parser, 1), "(");
    parser->position--;
    return is_cast;
}

static const KernelExpr *parse_cast(KernelParser *parser)
{
    kernel_expect(parser, "(");
    const KernelType type = parse_kernel_type(parser);
    kernel_refuse_pointer(parser);
    kernel_expect(parser, ")");
    KernelExpr *cast = arena_new(parser->arena, KernelExpr);
    *cast = *node_convert(parser, parse_unary(parser), type);
    cast->is_literal = false;
    return cast;
}

static const KernelExpr *parse_prefixed(KernelParser *parser)
{
    const Token *token = kernel_peek(parser, 0);
    const Location place = token_place(token);
    kernel_refuse_pointer(parser);
    if (at_cast(parser))
        return parse_cast(parser);
    if (kernel_accept(parser, "-"))
        return node_unary(parser, DO_NEGATE, parse_unary(parser), place);
    if (kernel_accept(parser, "!"))
        return node_unary(parser, DO_NOT, parse_unary(parser), place);
    if (kernel_accept(parser, "+"))
        return parse_unary(parser);
    if (kernel_at(parser, "~"))
        return refuse_bits(parser, token);
    if (!kernel_accept(parser, "++") && !kernel_accept(parser, "--"))
        return parse_kernel_postfix(parser);
    const KernelExpr *target = parse_unary(parser);
    return node_update(parser, token_is(token, "++") ? DO_ADD : DO_SUBTRACT, target,
                       node_number(parser, KERNEL_INT, 1, place), place);
}

static const KernelExpr *parse_unary(KernelParser *parser)
{
    kernel_nest(parser);
    const KernelExpr *expr = parse_prefixed(parser);
    parser->nesting--;
    return expr;
}

static const KernelExpr *parse_infix(KernelParser *parser, int least_rank)
{
    const KernelExpr *left = parse_unary(parser);
    for (;;) {
        const Token *token = kernel_peek(parser, 0);
        const InfixRule *rule = find_rule(token, "");
        if (!rule || rule->rank < least_rank)
            return left;
        kernel_take(parser);
        const KernelExpr *right = parse_infix(parser, rule->rank + 1);
        check_bitwise(parser, token, rule, NODES(left, right));
        left = node_binary(parser, rule->op, left, right, token_place(token));
    }
}

static const KernelExpr *parse_right_side(KernelParser *parser, const KernelExpr *left)
{
    const Token *token = kernel_peek(parser, 0);
    const Location place = token_place(token);
    if (kernel_accept(parser, "?")) {
        const KernelExpr *if_true = parse_kernel_expr(parser);
        kernel_expect(parser, ":");
        const KernelExpr *if_false = parse_kernel_assignment(parser);
        return node_select(parser, NODES(left, if_true, if_false), place);
    }
    if (kernel_accept(parser, "="))
        return node_assign(parser, left, parse_kernel_assignment(parser), place);
    const InfixRule *rule = find_rule(token, "=");
    if (!rule)
        return left;
    kernel_take(parser);
    const KernelExpr *right = parse_kernel_assignment(parser);
    check_bitwise(parser, token, rule, NODES(left, right));
    return node_update(parser, rule->op, left, right, place);
}

const KernelExpr *parse_kernel_assignment(KernelParser *parser)
{
    const KernelExpr *left = parse_infix(parser, 1);
    kernel_nest(parser);
    const KernelExpr *expr = parse_right_side(parser, left);
    parser->nesting--;
    return expr;
}

const KernelExpr *parse_kernel_expr(KernelParser *parser)
{
    const KernelExpr *expr = parse_kernel_assignment(parser);
    while (kernel_at(parser, ",")) {
        const Location place = token_place(kernel_take(parser));
        expr = node_binary(parser, DO_COMMA, expr, parse_kernel_assignment(parser), place);
    }
    return expr;
}
