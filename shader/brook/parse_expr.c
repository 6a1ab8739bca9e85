/* Expressions, from the comma down to the unary operators. */
#include "shader/brook/parser.h"

typedef struct InfixRule {
    const char *text;
    KernelOperator op;
    int rank; /* the higher, the tighter it binds */
} InfixRule;

static const InfixRule infix_rules[] = {
    {"||", DO_OR, 1},
    {"&&", DO_AND, 2},
    {"|", DO_BIT_OR, 3},
    {"^", DO_BIT_XOR, 4},
    {"&", DO_BIT_AND, 5},
    {"==", DO_EQUAL, 6},
    {"!=", DO_NOT_EQUAL, 6},
    {"<", DO_LESS, 7},
    {">", DO_GREATER, 7},
    {"<=", DO_LESS_EQUAL, 7},
    {">=", DO_GREATER_EQUAL, 7},
    {"<<", DO_SHIFT_LEFT, 8},
    {">>", DO_SHIFT_RIGHT, 8},
    {"+", DO_ADD, 9},
    {"-", DO_SUBTRACT, 9},
    {"*", DO_MULTIPLY, 10},
    {"/", DO_DIVIDE, 10},
    {"%", DO_REMAINDER, 10},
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

/* The bits of two truths need no arithmetic. */
static KernelOperator operator_for(const InfixRule *rule, const KernelExpr *left,
                                   const KernelExpr *right)
{
    if (left->type.base != KERNEL_BOOL || right->type.base != KERNEL_BOOL || right->has_effects)
        return rule->op;
    return rule->op == DO_BIT_AND   ? DO_AND
           : rule->op == DO_BIT_OR  ? DO_OR
           : rule->op == DO_BIT_XOR ? DO_NOT_EQUAL
                                    : rule->op;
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

static const KernelExpr *parse_complement(KernelParser *parser, Location place)
{
    const KernelExpr *operand = parse_unary(parser);
    if (!kernel_base_is_whole(operand->type.base))
        return kernel_fail(parser, place, "only whole numbers have bits");
    return node_binary(parser, DO_SUBTRACT, node_number(parser, KERNEL_INT, -1, place), operand,
                       place);
}

/* Only here does an array stand without an index. */
static KernelType parse_sized_operand(KernelParser *parser)
{
    const bool has_brackets = kernel_at(parser, "(");
    if (at_cast(parser)) {
        kernel_take(parser);
        const KernelType type = parse_kernel_type(parser);
        kernel_refuse_pointer(parser);
        kernel_expect(parser, ")");
        return type;
    }
    const KernelVariable *array =
        kernel_look_up(parser, kernel_peek(parser, has_brackets)->word->text);
    if (!array || array->type.length == 0 || token_is(kernel_peek(parser, has_brackets + 1U), "["))
        return parse_unary(parser)->type;
    parser->position += has_brackets + 1U;
    if (has_brackets)
        kernel_expect(parser, ")");
    return array->type;
}

/* As on the host. It is no written number, so a division of it truncates. */
static const KernelExpr *parse_sizeof(KernelParser *parser, Location place)
{
    const KernelType type = parse_sized_operand(parser);
    const size_t size =
        kernel_type_parts(parser->arena, type).size * (type.length > 0 ? type.length : 1);
    KernelExpr *number =
        node_new(parser, NODE_NUMBER, kernel_type(KERNEL_INT, 1), place, (KernelOperands){0});
    number->number = (double)size;
    return number;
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
    if (kernel_accept(parser, "~"))
        return parse_complement(parser, place);
    if (kernel_accept(parser, "sizeof"))
        return parse_sizeof(parser, place);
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
        left =
            node_binary(parser, operator_for(rule, left, right), left, right, token_place(token));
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
    return node_update(parser, operator_for(rule, left, right), left, right, place);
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
