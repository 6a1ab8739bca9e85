/* A kernel's expressions, as GLSL. */
#include "shader/brook/lowering.h"

#include "core/base/embedded.h"
#include "shader/glsl/glsl.h"

#include <math.h>

extern const EmbeddedFile brook_shaders[];

Expr *lower_helper(KernelLowering *lowering, const char *name, Operands arguments)
{
    return glsl_call_helper(lowering->tree, embedded_text(brook_shaders, "brook.glsl"), name,
                            arguments);
}

static Expr *spread(Tree *tree, Expr *value, unsigned lanes)
{
    return value->type.rows == lanes ? value
                                     : build_construct(tree, type_float(lanes), ARGUMENTS(value));
}

static Function *vector_helper(KernelLowering *lowering, const char *name, size_t arity,
                               unsigned lanes)
{
    Tree *tree = lowering->tree;
    const char *key = arena_format(lowering->arena, "%s%u", name, lanes);
    Function *function = map_get(&lowering->functions, key);
    if (function)
        return function;
    function = function_new(tree, tree_fresh_name(tree, key), type_float(lanes));
    for (size_t i = 0; i < arity; i++)
        lower_add_parameter(tree, function, (const char[]){"abc"[i], '\0'}, type_float(lanes));
    Expr *results[4];
    for (unsigned lane = 0; lane < lanes; lane++) {
        const unsigned char picked = (unsigned char)lane;
        Expr *scalars[3];
        for (size_t i = 0; i < arity; i++)
            scalars[i] =
                build_lanes(tree, build_variable(tree, function->parameters.items[i]), &picked, 1);
        results[lane] = lower_helper(lowering, name, (Operands){scalars, arity});
    }
    stmts_push(
        tree, &function->body,
        stmt_return(tree, build_construct(tree, function->result, (Operands){results, lanes})));
    stmts_push(tree, &tree->globals, stmt_function(tree, function));
    map_put(lowering->arena, &lowering->functions, key, function);
    return function;
}

Expr *lower_by_lane(KernelLowering *lowering, const char *name, Operands arguments)
{
    unsigned lanes = 1;
    for (size_t i = 0; i < arguments.count; i++)
        lanes = arguments.items[i]->type.rows > lanes ? arguments.items[i]->type.rows : lanes;
    if (lanes == 1)
        return lower_helper(lowering, name, arguments);
    Expr *vectors[3];
    for (size_t i = 0; i < arguments.count; i++)
        vectors[i] = spread(lowering->tree, arguments.items[i], lanes);
    return build_call(lowering->tree, vector_helper(lowering, name, arguments.count, lanes),
                      (Operands){vectors, arguments.count});
}

static Operands lower_operands(KernelLowering *lowering, const KernelExpr *expr)
{
    Expr **operands = arena_alloc(lowering->arena, expr->count + 1, sizeof *operands);
    for (size_t i = 0; i < expr->count; i++)
        operands[i] = lower_value(lowering, expr->operands[i]);
    return (Operands){operands, expr->count};
}

typedef struct OperatorForm {
    Operator op;
    const char *function; /* a helper, or for a comparison the function for vectors */
} OperatorForm;

static const OperatorForm operator_forms[] = {
    [DO_ADD] = {.op = OP_ADD},
    [DO_SUBTRACT] = {.op = OP_SUBTRACT},
    [DO_MULTIPLY] = {.op = OP_MULTIPLY},
    [DO_DIVIDE] = {OP_DIVIDE, "quotient"},
    [DO_REMAINDER] = {OP_NONE, "fmod"},
    [DO_SHIFT_LEFT] = {OP_NONE, "shifted_left"},
    [DO_SHIFT_RIGHT] = {OP_NONE, "shifted_right"},
    [DO_BIT_AND] = {OP_NONE, "bits_of_both"},
    [DO_BIT_OR] = {OP_NONE, "bits_of_either"},
    [DO_BIT_XOR] = {OP_NONE, "bits_of_one"},
    [DO_LESS] = {OP_LESS, "lessThan"},
    [DO_GREATER] = {OP_GREATER, "greaterThan"},
    [DO_LESS_EQUAL] = {OP_LESS_EQUAL, "lessThanEqual"},
    [DO_GREATER_EQUAL] = {OP_GREATER_EQUAL, "greaterThanEqual"},
    [DO_EQUAL] = {OP_EQUAL, "equal"},
    [DO_NOT_EQUAL] = {OP_NOT_EQUAL, "notEqual"},
    [DO_AND] = {.op = OP_AND},
    [DO_OR] = {.op = OP_OR},
    [DO_COMMA] = {.op = OP_COMMA},
};

/* Whether GLSL's own operator does this arithmetic. */
static bool is_native_arithmetic(const KernelExpr *expr)
{
    return expr->kind == NODE_BINARY &&
           (expr->op < DO_DIVIDE || (expr->op == DO_DIVIDE && expr->type.base == KERNEL_FLOAT));
}

/* Whether it is a bool in GLSL before it is a number. */
static bool is_test(const KernelExpr *expr)
{
    if (expr->type.base != KERNEL_BOOL || expr->type.lanes > 1)
        return false;
    if (expr->kind == NODE_LIBRARY)
        return expr->function == CG_ALL || expr->function == CG_ANY;
    return expr->kind == NODE_CONVERT || expr->kind == NODE_UNARY ||
           (expr->kind == NODE_BINARY && expr->op != DO_COMMA);
}

static Expr *first_lanes(Tree *tree, Expr *value, unsigned lanes)
{
    static const unsigned char in_order[4] = {0, 1, 2, 3};
    return value->type.rows > lanes ? build_lanes(tree, value, in_order, lanes) : value;
}

static Expr *is_not_zero(Tree *tree, Expr *value)
{
    return build_binary(tree, OP_NOT_EQUAL, first_lanes(tree, value, 1), build_float(tree, 0));
}

Expr *lower_test(KernelLowering *lowering, const KernelExpr *expr)
{
    Tree *tree = lowering->tree;
    const KernelExpr *first = expr->count > 0 ? expr->operands[0] : expr;
    if (expr->kind == NODE_NUMBER)
        return build_bool(tree, expr->number != 0);
    if (!is_test(expr))
        return is_not_zero(tree, lower_value(lowering, expr));
    if (expr->kind == NODE_CONVERT || (expr->kind == NODE_LIBRARY && first->type.lanes == 1))
        return lower_test(lowering, first);
    if (expr->kind == NODE_UNARY)
        return build_unary(tree, OP_NOT, lower_test(lowering, first));
    if (expr->kind == NODE_LIBRARY) {
        Expr *truths = build_construct(tree, type_vector(TYPE_BOOL, first->type.lanes),
                                       lower_operands(lowering, expr));
        return build_builtin(tree, expr->function == CG_ALL ? "all" : "any", ARGUMENTS(truths));
    }
    Expr *(*lower)(KernelLowering *, const KernelExpr *) =
        expr->op >= DO_AND ? lower_test : lower_value;
    Expr *left = lower(lowering, first);
    return build_binary(tree, operator_forms[expr->op].op, left,
                        lower(lowering, expr->operands[1]));
}

static Expr *compare_vectors(Tree *tree, const char *function, Operands operands, unsigned lanes)
{
    Expr *truths = build_builtin(
        tree, function,
        ARGUMENTS(spread(tree, operands.items[0], lanes), spread(tree, operands.items[1], lanes)));
    return build_construct(tree, type_float(lanes), ARGUMENTS(truths));
}

/* Whether it is 1, 3, 7 or the like. */
static bool is_low_mask(const Expr *value)
{
    int exponent = 0;
    return value->kind == EXPR_LITERAL && frexp(value->number + 1, &exponent) == 0.5;
}

static Expr *lower_binary(KernelLowering *lowering, const KernelExpr *expr)
{
    Tree *tree = lowering->tree;
    const OperatorForm form = operator_forms[expr->op];
    const Operands operands = lower_operands(lowering, expr);
    const unsigned lanes = expr->type.lanes;
    if (is_native_arithmetic(expr) || expr->op == DO_COMMA)
        return build_binary(tree, form.op, operands.items[0], operands.items[1]);
    if (expr->op == DO_BIT_AND && is_low_mask(operands.items[1]))
        return lower_by_lane(lowering, "low_bits", operands);
    if (expr->op < DO_LESS)
        return lower_by_lane(lowering, form.function, operands);
    if (expr->op < DO_AND)
        return compare_vectors(tree, form.function, operands, lanes);
    return build_builtin(
        tree, expr->op == DO_AND ? "min" : "max",
        ARGUMENTS(spread(tree, operands.items[0], lanes), spread(tree, operands.items[1], lanes)));
}

static bool changes_value(KernelBase from, KernelBase to)
{
    return from != to && from != KERNEL_BOOL && kernel_base_is_whole(to) &&
           (to < KERNEL_INT || !kernel_base_is_whole(from));
}

static Expr *lower_conversion(KernelLowering *lowering, const KernelExpr *expr)
{
    Tree *tree = lowering->tree;
    const KernelBase from = expr->operands[0]->type.base;
    const KernelBase to = expr->type.base;
    Expr *value = first_lanes(tree, lower_value(lowering, expr->operands[0]), expr->type.lanes);
    if (changes_value(from, to) && to == KERNEL_BOOL)
        return compare_vectors(tree, "notEqual", ARGUMENTS(value, build_float(tree, 0)),
                               expr->type.lanes);
    if (changes_value(from, to) && !kernel_base_is_whole(from))
        value = lower_by_lane(lowering, "truncated", ARGUMENTS(value));
    if (changes_value(from, to) && to < KERNEL_INT)
        value =
            lower_by_lane(lowering, to == KERNEL_CHAR ? "to_char" : "to_uchar", ARGUMENTS(value));
    return spread(tree, value, expr->type.lanes);
}

static const KernelExpr *without_idle_conversions(const KernelExpr *expr)
{
    while (expr->kind == NODE_CONVERT && expr->operands[0]->type.lanes == expr->type.lanes &&
           !changes_value(expr->operands[0]->type.base, expr->type.base))
        expr = expr->operands[0];
    return expr;
}

/* `i += 1` and `i++` keep their forms, by which the step essl knows a counted loop. */
static Expr *lower_assignment(KernelLowering *lowering, const KernelExpr *expr)
{
    Tree *tree = lowering->tree;
    const KernelExpr *target = expr->operands[0];
    const KernelExpr *value = without_idle_conversions(expr->operands[1]);
    const KernelExpr *left =
        is_native_arithmetic(value) ? without_idle_conversions(value->operands[0]) : NULL;
    const bool is_update =
        left && (left == target || (left->kind == NODE_VARIABLE && target->kind == NODE_VARIABLE &&
                                    left->variable == target->variable));
    Expr *place = lower_value(lowering, target);
    if (expr->gives_old)
        return build_unary(tree, value->op == DO_ADD ? OP_POST_INCREMENT : OP_POST_DECREMENT,
                           place);
    if (is_update)
        return build_assign(tree, operator_forms[value->op].op, place,
                            lower_value(lowering, value->operands[1]));
    return build_assign(tree, OP_NONE, place, lower_value(lowering, value));
}

static Expr *lower_select(KernelLowering *lowering, const KernelExpr *expr)
{
    if (expr->operands[0]->type.lanes > 1)
        return lower_by_lane(lowering, "choose", lower_operands(lowering, expr));
    Expr *condition = lower_test(lowering, expr->operands[0]);
    Expr *if_true = lower_value(lowering, expr->operands[1]);
    return build_select(lowering->tree, condition, if_true,
                        lower_value(lowering, expr->operands[2]));
}

static Expr *lower_element(KernelLowering *lowering, const KernelExpr *expr)
{
    Tree *tree = lowering->tree;
    const Operands operands = lower_operands(lowering, expr);
    Expr *index = operands.items[1];
    if (index->kind == EXPR_LITERAL)
        return build_member(tree, operands.items[0], (size_t)index->number);
    return build_index(tree, operands.items[0],
                       build_construct(tree, type_vector(TYPE_INT, 1), ARGUMENTS(index)));
}

/* The entry's stream that an argument is, or is a part of. */
static StreamAccess *stream_of(const KernelLowering *lowering, const KernelExpr *argument)
{
    while (argument->kind != NODE_VARIABLE)
        argument = argument->operands[0];
    return lowering->frame.streams[argument->variable->index];
}

static Expr *lower_call(KernelLowering *lowering, const KernelExpr *expr)
{
    StreamAccess **streams = arena_alloc(lowering->arena, expr->count + 1, sizeof *streams);
    Exprs arguments = {0};
    for (size_t i = 0; i < expr->count; i++) {
        const KernelVariable *parameter = expr->callee->variables.items[i];
        if (parameter->role == ROLE_GATHER || parameter->wants_index)
            streams[i] = stream_of(lowering, expr->operands[i]);
        if (parameter->role != ROLE_GATHER)
            vec_push(lowering->arena, &arguments, lower_value(lowering, expr->operands[i]));
    }
    Function *function = lower_instance(lowering, expr->callee, streams);
    return build_call(lowering->tree, function, (Operands){arguments.items, arguments.count});
}

static Expr *lower_library_call(KernelLowering *lowering, const KernelExpr *expr)
{
    static const char *const renamed[CG_COUNT] = {
        [CG_FRAC] = "fract", [CG_LERP] = "mix", [CG_RSQRT] = "inversesqrt", [CG_ATAN2] = "atan"};
    static const char *const helpers[CG_COUNT] = {
        [CG_TRUNC] = "truncated",    [CG_ROUND] = "rounded",     [CG_FMOD] = "fmod",
        [CG_SATURATE] = "saturate",  [CG_POW] = "power",         [CG_LOG10] = "log10",
        [CG_SINH] = "sinh_of",       [CG_COSH] = "cosh_of",      [CG_TANH] = "tanh_of",
        [CG_ISFINITE] = "is_finite", [CG_ISINF] = "is_infinite", [CG_ISNAN] = "is_nan"};
    const CgFunction function = expr->function;
    const Operands arguments = lower_operands(lowering, expr);
    if (helpers[function])
        return lower_by_lane(lowering, helpers[function], arguments);
    return build_builtin(lowering->tree,
                         renamed[function] ? renamed[function] : cg_function_name(function),
                         arguments);
}

static Expr *lower_unary(KernelLowering *lowering, const KernelExpr *expr)
{
    Tree *tree = lowering->tree;
    Expr *operand = lower_value(lowering, expr->operands[0]);
    return expr->op == DO_NEGATE ? build_unary(tree, OP_NEGATE, operand)
                                 : build_binary(tree, OP_SUBTRACT, build_float(tree, 1), operand);
}

/* The column and the row of an `indexof` need no vec4 around them. */
static Expr *lower_swizzle(KernelLowering *lowering, const KernelExpr *expr)
{
    Expr *vector = lower_value(lowering, expr->operands[0]);
    bool is_position = expr->operands[0]->kind == NODE_INDEXOF && !lowering->tree->fault;
    for (unsigned i = 0; i < expr->type.lanes; i++)
        is_position &= expr->lanes[i] < 2;
    return build_lanes(lowering->tree, is_position ? vector->operands[0] : vector, expr->lanes,
                       expr->type.lanes);
}

Expr *lower_value(KernelLowering *lowering, const KernelExpr *expr)
{
    Tree *tree = lowering->tree;
    if (is_test(expr))
        return build_construct(tree, type_float(1), ARGUMENTS(lower_test(lowering, expr)));
    switch (expr->kind) {
    case NODE_NUMBER:
        return build_float(tree, (float)expr->number);
    case NODE_VARIABLE:
        return build_variable(tree, lowering->frame.symbols[expr->variable->index]);
    case NODE_CONVERT:
        return lower_conversion(lowering, expr);
    case NODE_UNARY:
        return lower_unary(lowering, expr);
    case NODE_BINARY:
        return lower_binary(lowering, expr);
    case NODE_ASSIGN:
        return lower_assignment(lowering, expr);
    case NODE_SELECT:
        return lower_select(lowering, expr);
    case NODE_SWIZZLE:
        return lower_swizzle(lowering, expr);
    case NODE_FIELD:
        return build_field(tree, lower_value(lowering, expr->operands[0]),
                           lower_name(lowering, expr->field->name));
    case NODE_ELEMENT:
        return lower_element(lowering, expr);
    case NODE_CONSTRUCT:
        return build_construct(tree, lower_type(lowering, expr->type),
                               lower_operands(lowering, expr));
    case NODE_CALL:
        return lower_call(lowering, expr);
    case NODE_LIBRARY:
        return lower_library_call(lowering, expr);
    case NODE_GATHER:
        return lower_gather(lowering, lowering->frame.streams[expr->variable->index],
                            lower_value(lowering, expr->operands[0]));
    case NODE_INDEXOF:
        break;
    }
    Expr *position = lower_position(lowering, lowering->frame.streams[expr->variable->index]);
    return build_construct(tree, type_float(4),
                           ARGUMENTS(position, build_float(tree, 0), build_float(tree, 0)));
}
