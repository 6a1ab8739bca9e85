/* Builders of expressions, and with them the type rules of GLSL (chapter 5). */
#include "shader/tree/build.h"

#include "shader/tree/builtin.h"
#include "shader/tree/query.h"

#include <math.h>
#include <string.h>

static const char *describe(Tree *tree, const Expr *expr)
{
    return type_describe(tree->arena, expr->type);
}

static Expr *node(Tree *tree, ExprKind kind, Type type, Operands operands)
{
    Expr *expr = arena_alloc(tree->arena, 1, sizeof(Expr) + operands.count * sizeof(Expr *));
    *expr = (Expr){.kind = kind,
                   .type = type,
                   .location = tree->here,
                   .depth = 1,
                   .constant = true,
                   .count = operands.count,
                   .operands = (Expr **)(expr + 1)};
    for (size_t i = 0; i < operands.count; i++) {
        Expr *operand = operands.items[i];
        expr->operands[i] = operand;
        expr->constant &= operand->constant;
        if (operand->depth >= expr->depth)
            expr->depth = operand->depth + 1;
    }
    return expr;
}

static Expr *literal(Tree *tree, BaseType base, double number)
{
    Expr *expr = node(tree, EXPR_LITERAL, type_vector(base, 1), (Operands){0});
    expr->number = number;
    return expr;
}

Expr *build_fault(Tree *tree, const char *format, ...)
{
    va_list args;
    va_start(args, format);
    if (!tree->fault)
        tree->fault = arena_vformat(tree->arena, format, args);
    va_end(args);
    return literal(tree, TYPE_FLOAT, 0);
}

Expr *build_float(Tree *tree, float value)
{
    return literal(tree, TYPE_FLOAT, value);
}

Expr *build_int(Tree *tree, int value)
{
    return literal(tree, TYPE_INT, value);
}

Expr *build_bool(Tree *tree, bool value)
{
    return literal(tree, TYPE_BOOL, value);
}

Expr *build_vector(Tree *tree, const float *values, unsigned count)
{
    if (count < 1 || count > 4)
        return build_fault(tree, "no vector has %u components", count);
    double scalars[4] = {0};
    for (unsigned i = 0; i < count; i++)
        scalars[i] = values[i];
    return build_value(tree, type_float(count), scalars);
}

static bool all_same(const double *scalars, size_t count)
{
    for (size_t i = 1; i < count; i++)
        if (scalars[i] != scalars[0] || signbit(scalars[i]) != signbit(scalars[0]))
            return false;
    return true;
}

Expr *build_value(Tree *tree, Type type, const double *scalars)
{
    if (type_is_scalar(type))
        return literal(tree, type.base, scalars[0]);
    const Struct *structure = type.length > 0 ? NULL : type.structure;
    size_t count = type.length > 0 ? type.length
                   : structure     ? structure->fields.count
                                   : type_components(type);
    if (type_is_vector(type) && all_same(scalars, count))
        count = 1;
    Expr **parts = arena_alloc(tree->arena, count, sizeof *parts);
    for (size_t i = 0; i < count; i++) {
        const Type part = type.length > 0 ? type_element(type)
                          : structure     ? structure->fields.items[i].type
                                          : type_vector(type.base, 1);
        parts[i] = build_value(tree, part, scalars);
        scalars += type_components(part);
    }
    return build_construct(tree, type, (Operands){parts, count});
}

Expr *build_variable(Tree *tree, Symbol *symbol)
{
    if (!symbol)
        return build_fault(tree, "a variable is missing");
    Expr *expr = node(tree, EXPR_VARIABLE, symbol->type, (Operands){0});
    expr->symbol = symbol;
    expr->constant = symbol->storage == STORAGE_CONST || symbol->storage == STORAGE_DEFINE;
    return expr;
}

Expr *build_builtin_variable(Tree *tree, const char *name)
{
    Symbol *symbol = tree_builtin(tree, name);
    return symbol ? build_variable(tree, symbol)
                  : build_fault(tree, "this stage has no '%s'", name);
}

bool type_converts(Type from, Type to)
{
    if (from.base == TYPE_INT && from.length == 0 && to.base == TYPE_FLOAT)
        from.base = TYPE_FLOAT;
    return type_equal(from, to);
}

/* Makes floats of ints, and leaves all else alone. */
static Expr *to_float(Tree *tree, Expr *value)
{
    if (value->type.base != TYPE_INT || value->type.length > 0)
        return value;
    tree->conversions++;
    const bool negated = value->kind == EXPR_UNARY && value->op == OP_NEGATE &&
                         value->operands[0]->kind == EXPR_LITERAL;
    Expr *converted;
    if (value->kind == EXPR_LITERAL)
        converted = build_float(tree, (float)value->number);
    else if (negated)
        converted = build_float(tree, (float)(0 - value->operands[0]->number));
    else
        converted = node(tree, EXPR_CONSTRUCT, type_float(value->type.rows), ARGUMENTS(value));
    converted->location = value->location;
    return converted;
}

Expr *build_converted(Tree *tree, Expr *value, Type type)
{
    if (!type_converts(value->type, type))
        return build_fault(tree, "this needs a value of type %s, not %s",
                           type_describe(tree->arena, type), describe(tree, value));
    return type.base == TYPE_FLOAT ? to_float(tree, value) : value;
}

static void balance(Tree *tree, Expr **left, Expr **right)
{
    if ((*left)->type.base == TYPE_FLOAT)
        *right = to_float(tree, *right);
    else if ((*right)->type.base == TYPE_FLOAT)
        *left = to_float(tree, *left);
}

static bool repeats_a_lane(const Expr *swizzle)
{
    unsigned seen = 0;
    for (unsigned i = 0; i < swizzle->type.rows; i++) {
        if (seen & 1U << swizzle->swizzle.lanes[i])
            return true;
        seen |= 1U << swizzle->swizzle.lanes[i];
    }
    return false;
}

static bool is_writable(const Tree *tree, const Symbol *symbol)
{
    switch (symbol->storage) {
    case STORAGE_VARIABLE:
    case STORAGE_SYSTEM_OUT:
    case STORAGE_IN:
    case STORAGE_OUT:
    case STORAGE_INOUT:
        return true;
    case STORAGE_VARYING:
        return tree->stage == STAGE_VERTEX;
    default:
        return false;
    }
}

static void require_writable(Tree *tree, const Expr *target)
{
    const Symbol *root = expr_root(target);
    if (!root) {
        build_fault(tree, "only a variable, or a part of one, can be written");
        return;
    }
    if (!is_writable(tree, root) || type_has_sampler(target->type))
        build_fault(tree, "'%s' is read-only", root->name);
    for (; target->kind != EXPR_VARIABLE; target = target->operands[0])
        if (target->kind == EXPR_SWIZZLE && repeats_a_lane(target))
            build_fault(tree, "a swizzle that repeats a component cannot be written");
}

static bool is_bool(Type type)
{
    return type_equal(type, type_vector(TYPE_BOOL, 1));
}

static bool is_arithmetic(Type type)
{
    return type_is_numeric(type) && type.base != TYPE_BOOL;
}

Expr *build_unary(Tree *tree, Operator op, Expr *operand)
{
    if (op < OP_PLUS || !(op == OP_NOT ? is_bool(operand->type) : is_arithmetic(operand->type)))
        return build_fault(tree, "'%s' does not take %s", operator_text(op),
                           describe(tree, operand));
    Expr *expr = node(tree, EXPR_UNARY, operand->type, ARGUMENTS(operand));
    expr->op = op;
    if (op >= OP_PRE_INCREMENT)
        require_writable(tree, operand);
    return expr;
}

/* Void where the operator does not take these types. */
static Type arithmetic_type(Operator op, Type left, Type right)
{
    if (!is_arithmetic(left) || !is_arithmetic(right) || left.base != right.base)
        return type_void();
    if (type_is_scalar(left) || type_is_scalar(right))
        return type_is_scalar(left) ? right : left;
    if (op != OP_MULTIPLY || (!type_is_matrix(left) && !type_is_matrix(right)))
        return type_equal(left, right) ? left : type_void();
    if (type_is_vector(left))
        return left.rows == right.rows ? type_float(right.columns) : type_void();
    return left.columns == right.rows ? type_matrix(right.columns, left.rows) : type_void();
}

static Type binary_type(Operator op, Type left, Type right)
{
    if (op >= OP_ADD && op <= OP_DIVIDE)
        return arithmetic_type(op, left, right);
    if (op == OP_COMMA)
        return right;
    bool fits = false;
    if (op >= OP_LESS && op <= OP_GREATER_EQUAL)
        fits = is_arithmetic(left) && type_is_scalar(left);
    else if (op == OP_EQUAL || op == OP_NOT_EQUAL)
        fits = left.base != TYPE_VOID && !type_has_sampler(left);
    else if (op >= OP_AND && op <= OP_OR)
        fits = is_bool(left);
    return fits && type_equal(left, right) ? type_vector(TYPE_BOOL, 1) : type_void();
}

Expr *build_binary(Tree *tree, Operator op, Expr *left, Expr *right)
{
    const Type given[2] = {left->type, right->type};
    if (op != OP_COMMA)
        balance(tree, &left, &right);
    const Type type = binary_type(op, left->type, right->type);
    if (type.base == TYPE_VOID && op != OP_COMMA)
        return build_fault(tree, "'%s' does not take %s and %s", operator_text(op),
                           type_describe(tree->arena, given[0]),
                           type_describe(tree->arena, given[1]));
    Expr *expr = node(tree, EXPR_BINARY, type, ARGUMENTS(left, right));
    expr->op = op;
    return expr;
}

Expr *build_assign(Tree *tree, Operator op, Expr *target, Expr *value)
{
    require_writable(tree, target);
    const Type given = value->type;
    if (target->type.base == TYPE_FLOAT)
        value = to_float(tree, value);
    const Type result =
        op == OP_NONE ? value->type : arithmetic_type(op, target->type, value->type);
    if (op > OP_DIVIDE || !type_equal(result, target->type))
        return build_fault(tree, "'%s=' does not take %s and %s", operator_text(op),
                           describe(tree, target), type_describe(tree->arena, given));
    Expr *expr = node(tree, EXPR_ASSIGN, target->type, ARGUMENTS(target, value));
    expr->op = op;
    return expr;
}

Expr *build_select(Tree *tree, Expr *condition, Expr *if_true, Expr *if_false)
{
    if (!is_bool(condition->type))
        return build_fault(tree, "the condition of '?:' must be a bool, not %s",
                           describe(tree, condition));
    balance(tree, &if_true, &if_false);
    if (!type_equal(if_true->type, if_false->type) || type_has_sampler(if_true->type))
        return build_fault(tree, "'?:' cannot choose between %s and %s", describe(tree, if_true),
                           describe(tree, if_false));
    return node(tree, EXPR_SELECT, if_true->type, ARGUMENTS(condition, if_true, if_false));
}

static Expr *swizzle_node(Tree *tree, Expr *vector, Swizzle swizzle, unsigned count)
{
    if (!type_is_vector(vector->type))
        return build_fault(tree, "%s has no components to select", describe(tree, vector));
    for (unsigned i = 0; i < count; i++)
        if (swizzle.lanes[i] >= vector->type.rows)
            return build_fault(tree, "%s has no component %u", describe(tree, vector),
                               swizzle.lanes[i] + 1U);
    Expr *expr = node(tree, EXPR_SWIZZLE, type_vector(vector->type.base, count), ARGUMENTS(vector));
    expr->swizzle = swizzle;
    return expr;
}

Expr *build_swizzle(Tree *tree, Expr *vector, const char *letters)
{
    Swizzle swizzle;
    if (!swizzle_parse(letters, &swizzle))
        return build_fault(tree, "%s has no '.%s'", describe(tree, vector), letters);
    return swizzle_node(tree, vector, swizzle, (unsigned)strlen(letters));
}

Expr *build_lanes(Tree *tree, Expr *vector, const unsigned char *lanes, unsigned count)
{
    if (count < 1 || count > 4)
        return build_fault(tree, "no vector has %u components", count);
    if (type_is_scalar(vector->type) && vector->kind != EXPR_SWIZZLE)
        return count == 1 ? vector
                          : build_construct(tree, type_vector(vector->type.base, count),
                                            ARGUMENTS(vector));
    const bool merge = vector->kind == EXPR_SWIZZLE;
    Swizzle swizzle = {.alphabet = merge ? vector->swizzle.alphabet : 0};
    bool identity = true;
    for (unsigned i = 0; i < count; i++) {
        const unsigned char lane = vector->type.rows == 1 ? 0 : lanes[i];
        if (lane >= vector->type.rows)
            return build_fault(tree, "%s has no component %u", describe(tree, vector), lane + 1U);
        swizzle.lanes[i] = merge ? vector->swizzle.lanes[lane] : lane;
        identity &= swizzle.lanes[i] == i;
    }
    if (merge)
        vector = vector->operands[0];
    return identity && count == vector->type.rows ? vector
                                                  : swizzle_node(tree, vector, swizzle, count);
}

Expr *build_field(Tree *tree, Expr *structure, const char *name)
{
    const Struct *type = structure->type.length == 0 ? structure->type.structure : NULL;
    const int field = type ? struct_find_field(type, name) : -1;
    if (field < 0)
        return build_fault(tree, "%s has no field '%s'", describe(tree, structure), name);
    Expr *expr = node(tree, EXPR_FIELD, type->fields.items[field].type, ARGUMENTS(structure));
    expr->field = (size_t)field;
    return expr;
}

Expr *build_index(Tree *tree, Expr *base, Expr *index)
{
    const unsigned count = type_index_count(base->type);
    if (count == 0)
        return build_fault(tree, "%s cannot be indexed", describe(tree, base));
    if (!type_equal(index->type, type_vector(TYPE_INT, 1)))
        return build_fault(tree, "an index must be an int, not %s", describe(tree, index));
    int value;
    if (index->constant && expr_evaluate_int(tree->arena, index, &value) &&
        (value < 0 || (unsigned)value >= count))
        return build_fault(tree, "index %d is outside 0..%u", value, count - 1);
    return node(tree, EXPR_INDEX, type_element(base->type), ARGUMENTS(base, index));
}

Expr *build_member(Tree *tree, Expr *base, size_t index)
{
    return build_index(tree, base, build_int(tree, (int)index));
}

/* An array or a struct takes one argument a member. */
static Expr *construct_aggregate(Tree *tree, Type type, Operands arguments)
{
    const size_t count = type.length > 0 ? type.length : type.structure->fields.count;
    if (arguments.count != count)
        return build_fault(tree, "%s is made of %zu values, not %zu",
                           type_describe(tree->arena, type), count, arguments.count);
    Expr *expr = node(tree, EXPR_CONSTRUCT, type, arguments);
    for (size_t i = 0; i < count; i++)
        expr->operands[i] = build_converted(tree, expr->operands[i],
                                            type.length > 0 ? type_element(type)
                                                            : type.structure->fields.items[i].type);
    return expr;
}

Expr *build_construct(Tree *tree, Type type, Operands arguments)
{
    if (type.base == TYPE_VOID || type_has_sampler(type))
        return build_fault(tree, "%s has no constructor", type_name(type));
    if (type.length > 0 || type.structure)
        return construct_aggregate(tree, type, arguments);
    const size_t needed = type_components(type);
    size_t given = 0;
    for (size_t i = 0; i < arguments.count; i++) {
        const Type part = arguments.items[i]->type;
        if (!type_is_numeric(part) ||
            (type_is_matrix(type) && type_is_matrix(part) && arguments.count > 1))
            return build_fault(tree, "%s cannot be made from %s here", type_name(type),
                               type_describe(tree->arena, part));
        if (given >= needed)
            return build_fault(tree, "too many arguments for %s", type_name(type));
        given += type_is_matrix(type) && type_is_matrix(part) ? needed : type_components(part);
    }
    if (given < needed && given != 1)
        return build_fault(tree, "%s needs %zu components, not %zu", type_name(type), needed,
                           given);
    return node(tree, EXPR_CONSTRUCT, type, arguments);
}

Expr *build_call(Tree *tree, Function *function, Operands arguments)
{
    if (arguments.count != function->parameters.count)
        return build_fault(tree, "'%s' takes %zu arguments, not %zu", function->name,
                           function->parameters.count, arguments.count);
    Expr *expr = node(tree, EXPR_CALL, function->result, arguments);
    expr->function = function;
    expr->constant = false;
    for (size_t i = 0; i < arguments.count; i++) {
        const Symbol *parameter = function->parameters.items[i];
        expr->operands[i] = build_converted(tree, expr->operands[i], parameter->type);
        if (parameter->storage == STORAGE_OUT || parameter->storage == STORAGE_INOUT)
            require_writable(tree, expr->operands[i]);
    }
    return expr;
}

Expr *build_no_overload(Tree *tree, const char *name, Operands arguments)
{
    Text types = {.arena = tree->arena};
    for (size_t i = 0; i < arguments.count; i++)
        text_format(&types, "%s%s", i > 0 ? ", " : "", describe(tree, arguments.items[i]));
    return build_fault(tree, "no form of '%s' takes (%s)", name, text_string(&types));
}

static Expr *call_builtin(Tree *tree, const Builtin *builtin, Operands arguments)
{
    Signature match;
    if (!builtin_match(builtin, arguments.items, arguments.count, &match))
        return build_no_overload(tree, builtin->name, arguments);
    Expr *expr = node(tree, EXPR_BUILTIN, match.result, arguments);
    expr->builtin = builtin;
    expr->constant &= arguments.count > 0 && !string_starts_with(builtin->name, "noise");
    for (size_t i = 0; i < arguments.count; i++)
        expr->operands[i] = build_converted(tree, expr->operands[i], match.parameters[i]);
    return expr;
}

Expr *build_builtin(Tree *tree, const char *name, Operands arguments)
{
    const Builtin *builtin = builtin_find(name);
    return builtin ? call_builtin(tree, builtin, arguments)
                   : build_fault(tree, "there is no built-in function '%s'", name);
}

Expr *build_again(Tree *tree, const Expr *expr)
{
    Expr *const *operands = expr->operands;
    const Operands all = {operands, expr->count};
    const Struct *structure = expr->count > 0 ? operands[0]->type.structure : NULL;
    switch (expr->kind) {
    case EXPR_LITERAL:
        return literal(tree, expr->type.base, expr->number);
    case EXPR_VARIABLE:
        return build_variable(tree, expr->symbol);
    case EXPR_UNARY:
        return build_unary(tree, expr->op, operands[0]);
    case EXPR_BINARY:
        return build_binary(tree, expr->op, operands[0], operands[1]);
    case EXPR_ASSIGN:
        return build_assign(tree, expr->op, operands[0], operands[1]);
    case EXPR_SELECT:
        return build_select(tree, operands[0], operands[1], operands[2]);
    case EXPR_SWIZZLE:
        return swizzle_node(tree, operands[0], expr->swizzle, expr->type.rows);
    case EXPR_FIELD:
        return build_field(tree, operands[0],
                           structure && expr->field < structure->fields.count
                               ? structure->fields.items[expr->field].name
                               : "");
    case EXPR_INDEX:
        return build_index(tree, operands[0], operands[1]);
    case EXPR_CONSTRUCT:
        return build_construct(tree, expr->type, all);
    case EXPR_CALL:
        return build_call(tree, expr->function, all);
    case EXPR_BUILTIN:
        break;
    }
    return call_builtin(tree, expr->builtin, all);
}
