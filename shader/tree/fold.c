/* Folds constant expressions, rounding each operation to single precision. */
#include "shader/tree/fold.h"

#include "shader/tree/query.h"

#include <math.h>

/* Ints wrap at 32 bits, and what no int can hold becomes 0. */
static double as_type(BaseType base, double number)
{
    if (base == TYPE_BOOL)
        return number != 0;
    if (base == TYPE_INT)
        return fabs(number) < 0x1p63 ? (int32_t)(uint32_t)(int64_t)number : 0;
    return (float)number;
}

double value_lane(Value value, size_t lane)
{
    return value.scalars[value.count == 1 ? 0 : lane];
}

static bool values_equal(Value a, Value b)
{
    for (size_t i = 0; i < a.count; i++)
        if (a.scalars[i] != b.scalars[i])
            return false;
    return true;
}

static double apply(Operator op, double a, double b)
{
    switch (op) {
    case OP_ADD:
        return a + b;
    case OP_SUBTRACT:
        return a - b;
    case OP_MULTIPLY:
        return a * b;
    case OP_DIVIDE:
        return a / b;
    case OP_LESS:
        return a < b;
    case OP_GREATER:
        return a > b;
    case OP_LESS_EQUAL:
        return a <= b;
    case OP_GREATER_EQUAL:
        return a >= b;
    case OP_AND:
        return a != 0 && b != 0;
    case OP_OR:
        return a != 0 || b != 0;
    case OP_XOR:
        return a != b;
    case OP_NEGATE:
        return -a;
    case OP_NOT:
        return a == 0;
    default:
        return a;
    }
}

/* A vector on the left is a row. */
static void multiply_matrices(const Expr *expr, const Value *in, double *out)
{
    const Type left = expr->operands[0]->type;
    const Type right = expr->operands[1]->type;
    const size_t rows = type_is_vector(left) ? 1 : left.rows;
    for (size_t column = 0; column < right.columns; column++) {
        for (size_t row = 0; row < rows; row++) {
            float sum = 0;
            for (size_t k = 0; k < right.rows; k++)
                sum +=
                    (float)(in[0].scalars[k * rows + row] * in[1].scalars[column * right.rows + k]);
            out[column * rows + row] = sum;
        }
    }
}

static void fold_operator(const Expr *expr, const Value *in, double *out, size_t count)
{
    const size_t last = expr->count - 1;
    const bool has_matrix =
        type_is_matrix(expr->operands[0]->type) || type_is_matrix(expr->operands[last]->type);
    if (expr->op == OP_EQUAL || expr->op == OP_NOT_EQUAL)
        out[0] = values_equal(in[0], in[1]) == (expr->op == OP_EQUAL);
    else if (expr->op == OP_MULTIPLY && has_matrix && in[0].count > 1 && in[1].count > 1)
        multiply_matrices(expr, in, out);
    else
        for (size_t i = 0; i < count; i++)
            out[i] = apply(expr->op, value_lane(in[0], i), value_lane(in[last], i));
}

static void resize_matrix(Type to, Type from, Value value, double *out)
{
    for (size_t column = 0; column < to.columns; column++) {
        for (size_t row = 0; row < to.rows; row++) {
            double *cell = &out[column * to.rows + row];
            if (value.count == 1)
                *cell = column == row ? value.scalars[0] : 0;
            else if (column < from.columns && row < from.rows)
                *cell = value.scalars[column * from.rows + row];
            else
                *cell = column == row;
        }
    }
}

static void fold_constructor(const Expr *expr, const Value *in, double *out, size_t count)
{
    const Type first = expr->operands[0]->type;
    if (type_is_matrix(expr->type) && expr->count == 1 && !type_is_vector(first)) {
        resize_matrix(expr->type, first, in[0], out);
        return;
    }
    size_t filled = 0;
    for (size_t i = 0; i < expr->count; i++)
        for (size_t k = 0; k < in[i].count && filled < count; k++)
            out[filled++] = in[i].scalars[k];
    while (filled < count)
        out[filled++] = out[0];
}

/* A part of a value needs no copy. */
static bool take_part(const Expr *expr, const Value *in, Value *value)
{
    const Type whole = expr->operands[0]->type;
    size_t offset = 0;
    if (expr->kind == EXPR_INDEX) {
        const double index = value_lane(in[expr->count - 1], 0);
        if (index < 0 || index >= type_index_count(whole))
            return false;
        offset = (size_t)index * value->count;
    }
    for (size_t i = 0; expr->kind == EXPR_FIELD && i < expr->field; i++)
        offset += type_components(whole.structure->fields.items[i].type);
    value->scalars = in[0].scalars + offset;
    return true;
}

static bool compute(Arena *arena, const Expr *expr, const Value *in, Value *value)
{
    double *out = arena_alloc(arena, value->count, sizeof *out);
    value->scalars = out;
    if (expr->kind == EXPR_BUILTIN && !fold_builtin(expr, in, out))
        return false;
    if (expr->kind == EXPR_UNARY || expr->kind == EXPR_BINARY)
        fold_operator(expr, in, out, value->count);
    if (expr->kind == EXPR_CONSTRUCT)
        fold_constructor(expr, in, out, value->count);
    for (size_t i = 0; expr->kind == EXPR_SWIZZLE && i < value->count; i++)
        out[i] = in[0].scalars[expr->swizzle.lanes[i]];
    for (size_t i = 0; type_is_numeric(expr->type) && i < value->count; i++)
        out[i] = as_type(expr->type.base, out[i]);
    return true;
}

static bool evaluate_operation(Arena *arena, const Expr *expr, Value *value)
{
    Value few[4] = {0};
    Value *in = expr->count <= COUNT_OF(few) ? few : arena_alloc(arena, expr->count, sizeof *in);
    for (size_t i = 0; i < expr->count; i++)
        if (!expr_evaluate(arena, expr->operands[i], &in[i]))
            return false;
    if (expr->kind == EXPR_SELECT || (expr->kind == EXPR_BINARY && expr->op == OP_COMMA)) {
        *value = in[expr->kind == EXPR_SELECT && value_lane(in[0], 0) == 0 ? 2 : 1];
        return true;
    }
    value->count = type_components(expr->type);
    if (expr->kind == EXPR_INDEX || expr->kind == EXPR_FIELD)
        return take_part(expr, in, value);
    return compute(arena, expr, in, value);
}

bool expr_evaluate(Arena *arena, const Expr *expr, Value *value)
{
    if (expr->kind == EXPR_LITERAL) {
        *value = (Value){1, &expr->number};
        return true;
    }
    if (expr->kind == EXPR_VARIABLE) {
        const Storage storage = expr->symbol->storage;
        *value = expr->symbol->value;
        return (storage == STORAGE_CONST || storage == STORAGE_DEFINE) && value->count > 0;
    }
    return expr->count > 0 && expr->kind != EXPR_CALL && !expr_is_write(expr) &&
           evaluate_operation(arena, expr, value);
}

bool expr_evaluate_int(Arena *arena, const Expr *expr, int *value)
{
    Value folded;
    if (!type_equal(expr->type, type_vector(TYPE_INT, 1)) || !expr_evaluate(arena, expr, &folded) ||
        !folded.scalars)
        return false;
    *value = (int)folded.scalars[0];
    return true;
}
