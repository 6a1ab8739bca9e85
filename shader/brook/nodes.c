/* Builders of a kernel's expressions, and with them Brook's type rules: C's, with Cg's vectors. */
#include "shader/brook/parser.h"

#include <math.h>

KernelExpr *node_new(KernelParser *parser, KernelExprKind kind, KernelType type, Location place,
                     KernelOperands operands)
{
    KernelExpr *expr = arena_new(parser->arena, KernelExpr);
    *expr = (KernelExpr){kind, type, place, .depth = 1, .count = operands.count};
    expr->operands = arena_alloc(parser->arena, operands.count + 1, sizeof *expr->operands);
    for (size_t i = 0; i < operands.count; i++) {
        const KernelExpr *operand = expr->operands[i] = operands.items[i];
        expr->has_effects |= operand->has_effects;
        if (operand->depth >= expr->depth)
            expr->depth = operand->depth + 1;
    }
    if (expr->depth > KERNEL_MAX_DEPTH)
        kernel_exceed(parser, place, "the expression's depth is", KERNEL_MAX_DEPTH);
    return expr;
}

static KernelExpr *number_new(KernelParser *parser, KernelBase base, double number, Location place)
{
    KernelExpr *expr =
        node_new(parser, NODE_NUMBER, kernel_type(base, 1), place, (KernelOperands){0});
    /* A whole number keeps all its bits for as long as constants are folded. */
    expr->number = kernel_base_is_whole(base) ? number : (float)number;
    if (!isfinite((float)number))
        kernel_fail(parser, place, "this number is too large for a float");
    return expr;
}

const KernelExpr *node_number(KernelParser *parser, KernelBase base, double number, Location place)
{
    KernelExpr *expr = number_new(parser, base, number, place);
    expr->is_literal = !parser->is_host_code;
    return expr;
}

bool node_value(const KernelExpr *expr, double *value)
{
    if (expr->kind == NODE_VARIABLE && expr->variable->has_value)
        *value = expr->variable->value;
    else if (expr->kind == NODE_NUMBER)
        *value = expr->number;
    else
        return false;
    return true;
}

static const char *describe(KernelParser *parser, const KernelExpr *expr)
{
    return kernel_type_name(parser->arena, expr->type);
}

static bool require_number(KernelParser *parser, const KernelExpr *expr)
{
    if (!kernel_type_is_numeric(expr->type))
        kernel_fail(parser, expr->location, "this needs a number or a vector, not %s",
                    describe(parser, expr));
    return !parser->failed;
}

const KernelExpr *node_convert(KernelParser *parser, const KernelExpr *value, KernelType type)
{
    if (kernel_types_equal(value->type, type) || parser->failed)
        return value;
    if (!kernel_type_is_numeric(value->type) || !kernel_type_is_numeric(type) ||
        (value->type.lanes > 1 && value->type.lanes < type.lanes))
        return kernel_fail(parser, value->location, "%s does not convert to %s",
                           describe(parser, value), kernel_type_name(parser->arena, type));
    double known = 0;
    const bool is_plain = type.lanes == 1 && type.base >= KERNEL_INT;
    if (is_plain && node_value(value, &known) &&
        (value->kind == NODE_NUMBER || kernel_base_is_whole(type.base)))
        return number_new(parser, type.base, kernel_base_is_whole(type.base) ? trunc(known) : known,
                          value->location);
    return node_new(parser, NODE_CONVERT, type, value->location, NODES(value));
}

const KernelExpr *node_condition(KernelParser *parser, const KernelExpr *value)
{
    if (require_number(parser, value) && value->type.lanes > 1)
        return kernel_fail(parser, value->location,
                           "a condition must be a scalar, not %s: use any() or all()",
                           describe(parser, value));
    return node_convert(parser, value, kernel_type(KERNEL_BOOL, 1));
}

KernelType node_common_type(KernelParser *parser, KernelOperands operands)
{
    KernelType type = kernel_type(KERNEL_INT, 1);
    for (size_t i = 0; i < operands.count && require_number(parser, operands.items[i]); i++) {
        const KernelType own = operands.items[i]->type;
        if (own.base > type.base)
            type.base = own.base == KERNEL_FIXED ? KERNEL_FLOAT : own.base;
        if (type.lanes == 1 || (own.lanes > 1 && own.lanes < type.lanes))
            type.lanes = own.lanes;
    }
    return type;
}

static const KernelExpr *as_operand(KernelParser *parser, const KernelExpr *value, KernelType type)
{
    return node_convert(parser, value,
                        kernel_type(type.base, value->type.lanes == 1 ? 1 : type.lanes));
}

const KernelExpr *node_unary(KernelParser *parser, KernelOperator op, const KernelExpr *operand,
                             Location place)
{
    if (op == DO_NEGATE && kernel_type_is_matrix(operand->type))
        return node_binary(parser, DO_MULTIPLY, operand, node_number(parser, KERNEL_INT, -1, place),
                           place);
    KernelType type = node_common_type(parser, NODES(operand));
    type.base = op == DO_NOT ? KERNEL_BOOL : type.base;
    KernelExpr *expr = NULL;
    if (op == DO_NEGATE && operand->kind == NODE_NUMBER) {
        expr = number_new(parser, type.base, 0 - operand->number, place);
    } else {
        expr =
            node_new(parser, NODE_UNARY, type, place, NODES(node_convert(parser, operand, type)));
        expr->op = op;
    }
    expr->is_literal = operand->is_literal;
    return expr;
}

/* Sizes of arrays and bounds of loops must be known, so arithmetic on constants is done here. */
static bool fold(KernelOperator op, KernelBase base, double a, double b, double *result)
{
    const double quotient = b == 0 ? NAN : a / b;
    const double shift = exp2(fmin(fabs(b), 32));
    const long long a_bits = (long long)fmod(a, 0x1p40);
    const long long b_bits = (long long)fmod(b, 0x1p40);
    const double results[] = {
        [DO_ADD] = a + b,
        [DO_SUBTRACT] = a - b,
        [DO_MULTIPLY] = a * b,
        [DO_DIVIDE] = base == KERNEL_FLOAT ? quotient : trunc(quotient),
        [DO_REMAINDER] = b == 0 ? NAN : fmod(a, b),
        [DO_SHIFT_LEFT] = a * shift,
        [DO_SHIFT_RIGHT] = floor(a / shift),
        [DO_BIT_AND] = (double)(a_bits & b_bits),
        [DO_BIT_OR] = (double)(a_bits | b_bits),
        [DO_BIT_XOR] = (double)(a_bits ^ b_bits),
    };
    *result = op < DO_LESS ? results[op] : NAN;
    return fabs(*result) <= 0x1p32;
}

/* Such a number belongs to a hash or to a generator of random numbers, which needs every bit. */
static void refuse_long_whole(KernelParser *parser, const KernelExpr *operand)
{
    double value = 0;
    if (node_value(operand, &value) && fabs(value) > 0x1p24)
        kernel_refuse(parser, operand->location, "whole arithmetic of more than 24 bits",
                      "A shader holds an int in a float. Use smaller numbers, or cast to float.");
}

/* Of two written numbers, a quotient keeps its fraction. Without one it stays whole, as in C. */
static KernelBase written_quotient_base(KernelParser *parser, KernelBase base,
                                        const KernelExpr *left, const KernelExpr *right,
                                        Location place)
{
    double a = 0;
    double b = 0;
    if (base == KERNEL_FLOAT || !node_value(left, &a) || !node_value(right, &b) || b == 0)
        return KERNEL_FLOAT;
    if (fmod(a, b) == 0)
        return fabs(a / b) <= 0x1p24 ? base : KERNEL_FLOAT;
    Strings *notes = &parser->file->notes;
    const char *note = arena_format(
        parser->arena, "%s:%u: in a kernel, %.0f / %.0f is %g. For C's %.0f, cast one to int.",
        place.file, place.line, a, b, a / b, trunc(a / b) + 0);
    if (notes->count == 0 || !string_equal(notes->items[notes->count - 1], note))
        vec_push(parser->arena, notes, note);
    return KERNEL_FLOAT;
}

const KernelExpr *node_binary(KernelParser *parser, KernelOperator op, const KernelExpr *left,
                              const KernelExpr *right, Location place)
{
    if (op == DO_COMMA) {
        KernelExpr *both = node_new(parser, NODE_BINARY, right->type, place, NODES(left, right));
        both->op = op;
        return both;
    }
    if (op <= DO_DIVIDE &&
        (kernel_type_is_matrix(left->type) || kernel_type_is_matrix(right->type)))
        return node_matrix_binary(parser, op, left, right, place);
    const bool is_literal = left->is_literal && right->is_literal;
    KernelType type = node_common_type(parser, NODES(left, right));
    if (op == DO_AND || op == DO_OR)
        type.base = KERNEL_BOOL;
    else if (op == DO_DIVIDE && is_literal)
        type.base = written_quotient_base(parser, type.base, left, right, place);
    else if (op >= DO_SHIFT_LEFT && op < DO_LESS && type.base == KERNEL_FLOAT)
        return kernel_fail(parser, place, "only whole numbers have bits");
    double a = 0;
    double b = 0;
    KernelExpr *expr = NULL;
    const bool is_known =
        node_value(left, &a) && node_value(right, &b) && fold(op, type.base, a, b, &a);
    if (type.base != KERNEL_FLOAT && op < DO_LESS &&
        (!is_known || op == DO_REMAINDER || op >= DO_BIT_AND)) {
        refuse_long_whole(parser, left);
        refuse_long_whole(parser, right);
    }
    if (is_known) {
        expr = number_new(parser, type.base, a, place);
    } else {
        expr = node_new(parser, NODE_BINARY,
                        op >= DO_LESS ? kernel_type(KERNEL_BOOL, type.lanes) : type, place,
                        NODES(as_operand(parser, left, type), as_operand(parser, right, type)));
        expr->op = op;
    }
    expr->is_literal = is_literal;
    return expr;
}

const KernelExpr *node_select(KernelParser *parser, KernelOperands operands, Location place)
{
    const KernelExpr *condition = operands.items[0];
    KernelType type = operands.items[1]->type;
    if (!kernel_types_equal(type, operands.items[2]->type) || !type.structure)
        type = node_common_type(parser, (KernelOperands){operands.items + 1, 2, 0});
    if (condition->type.lanes > 1 && !type.structure)
        type.lanes = node_common_type(parser, operands).lanes;
    condition = condition->type.lanes > 1 && !type.structure
                    ? node_convert(parser, condition, kernel_type(KERNEL_BOOL, type.lanes))
                    : node_condition(parser, condition);
    return node_new(parser, NODE_SELECT, type, place,
                    NODES(condition, node_convert(parser, operands.items[1], type),
                          node_convert(parser, operands.items[2], type)));
}

static bool repeats_a_lane(const KernelExpr *swizzle)
{
    unsigned seen = 0;
    for (unsigned i = 0; i < swizzle->type.lanes; i++) {
        if (seen & 1U << swizzle->lanes[i])
            return true;
        seen |= 1U << swizzle->lanes[i];
    }
    return false;
}

void node_require_writable(KernelParser *parser, const KernelExpr *target)
{
    const KernelExpr *root = target;
    while (root->kind == NODE_FIELD || root->kind == NODE_ELEMENT ||
           (root->kind == NODE_SWIZZLE && !repeats_a_lane(root)))
        root = root->operands[0];
    if (root->kind == NODE_GATHER)
        kernel_refuse(parser, root->location, "scatter (a write to a gather array)",
                      "Let each output element gather the values that belong to it.");
    else if (root->kind == NODE_SELECT || (root->kind == NODE_BINARY && root->op == DO_COMMA &&
                                           root->operands[1]->kind == NODE_SELECT))
        kernel_fail(parser, target->location,
                    "neither a `?:` nor a matrix's row at a computed index can be written");
    else if (root->kind != NODE_VARIABLE || target->type.length > 0)
        kernel_fail(parser, target->location, "this cannot be written");
    else if (root->variable->is_const)
        kernel_fail(parser, target->location, "'%s' is constant", root->variable->name);
}

static KernelExpr *assignment_new(KernelParser *parser, const KernelExpr *target,
                                  const KernelExpr *value, Location place)
{
    node_require_writable(parser, target);
    KernelExpr *expr = node_new(parser, NODE_ASSIGN, target->type, place,
                                NODES(target, node_convert(parser, value, target->type)));
    expr->has_effects = true;
    return expr;
}

const KernelExpr *node_assign(KernelParser *parser, const KernelExpr *target,
                              const KernelExpr *value, Location place)
{
    return assignment_new(parser, target, value, place);
}

/* The target stands twice in the result, so its subscripts must be simple. */
static KernelExpr *update_new(KernelParser *parser, KernelOperator op, const KernelExpr *target,
                              const KernelExpr *operand, Location place)
{
    if (target->has_effects)
        kernel_refuse(parser, place, "an update whose target has a side effect",
                      "Change the index in a statement of its own.");
    return assignment_new(parser, target, node_binary(parser, op, target, operand, place), place);
}

const KernelExpr *node_update(KernelParser *parser, KernelOperator op, const KernelExpr *target,
                              const KernelExpr *operand, Location place)
{
    return update_new(parser, op, target, operand, place);
}

const KernelExpr *node_post_update(KernelParser *parser, KernelOperator op,
                                   const KernelExpr *target, Location place)
{
    const KernelExpr *one = node_number(parser, KERNEL_INT, 1, place);
    KernelExpr *update = update_new(parser, op, target, one, place);
    update->gives_old = target->type.base >= KERNEL_INT;
    if (update->gives_old)
        return update;
    /* A byte wraps, and the opposite step gives its old value. */
    const KernelExpr *old =
        node_binary(parser, op == DO_ADD ? DO_SUBTRACT : DO_ADD, update, one, place);
    return node_convert(parser, old, target->type);
}

const KernelExpr *node_vector(KernelParser *parser, KernelType type, KernelOperands parts,
                              Location place)
{
    if (kernel_type_is_matrix(type))
        return node_matrix(parser, type, parts, place);
    if (!kernel_type_is_numeric(type))
        return kernel_fail(parser, place, "%s has no constructor",
                           kernel_type_name(parser->arena, type));
    if (parts.count == 1)
        return node_convert(parser, parts.items[0], type);
    KernelExpr *expr = node_new(parser, NODE_CONSTRUCT, type, place, parts);
    size_t lanes = 0;
    for (size_t i = 0; i < parts.count && require_number(parser, parts.items[i]); i++) {
        const unsigned own = parts.items[i]->type.lanes;
        expr->operands[i] = node_convert(parser, parts.items[i], kernel_type(type.base, own));
        lanes += own;
    }
    if (lanes != type.lanes)
        return kernel_fail(parser, place, "%s is made of %u number%s, not %zu",
                           kernel_type_name(parser->arena, type), type.lanes, plural(type.lanes),
                           lanes);
    return expr;
}

const KernelExpr *node_field(KernelParser *parser, const KernelExpr *base, const KernelField *field)
{
    KernelExpr *expr = node_new(parser, NODE_FIELD, field->type, base->location, NODES(base));
    expr->field = field;
    return expr;
}

const KernelExpr *node_lane(KernelParser *parser, const KernelExpr *vector, unsigned lane)
{
    KernelExpr *expr = node_new(parser, NODE_SWIZZLE, kernel_type(vector->type.base, 1),
                                vector->location, NODES(vector));
    expr->lanes[0] = (unsigned char)lane;
    return expr;
}

const KernelExpr *node_after(KernelParser *parser, const KernelExpr *first, const KernelExpr *value)
{
    return first ? node_binary(parser, DO_COMMA, first, value, value->location) : value;
}

const KernelExpr *node_keep(KernelParser *parser, const KernelExpr *value, const KernelExpr **first)
{
    if (value->kind == NODE_VARIABLE || value->kind == NODE_NUMBER)
        return value;
    const KernelExpr *kept = kernel_temporary(parser, value->type, value->location);
    *first = node_after(parser, *first, node_assign(parser, kept, value, value->location));
    return kept;
}
