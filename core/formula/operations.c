#include "core/formula/operations.h"

#include "core/gl/mat4.h"
#include "runtime/matrix.h"

#include <math.h>
#include <string.h>

typedef enum Wholeness { WHOLE_NEVER, WHOLE_IF_OPERANDS, WHOLE_ALWAYS } Wholeness;

typedef struct OperationRow {
    FormulaOpInfo info;
    Wholeness wholeness;
    double (*of_one)(double);
    double (*of_two)(double, double);
    GlrtMatrixCall call;
} OperationRow;

static double negate(double a)
{
    return -a;
}

static double add(double a, double b)
{
    return a + b;
}

static double subtract(double a, double b)
{
    return a - b;
}

static double multiply(double a, double b)
{
    return a * b;
}

static double divide(double a, double b)
{
    return a / b;
}

static double round_to_single(double value)
{
    return (float)value;
}

#define OF_ONE(name, wholeness, function)                                                          \
    {                                                                                              \
        {name, .operands = 1}, wholeness, .of_one = (function)                                     \
    }
#define OF_TWO(name, wholeness, function)                                                          \
    {                                                                                              \
        {name, .operands = 2}, wholeness, .of_two = (function)                                     \
    }
#define OF_FLOATS(name, takes, gives)                                                              \
    {                                                                                              \
        .info = { name, 1, takes, gives, .least = (takes) }                                        \
    }
#define BUILDER(name, least, most, gl_call, ...)                                                   \
    {                                                                                              \
        {name, 1, most, 16, least, {__VA_ARGS__}}, .call = (gl_call)                               \
    }

static const OperationRow rows[FORMULA_OP_COUNT] = {
    [FORMULA_LIST] = {.wholeness = WHOLE_IF_OPERANDS},
    [FORMULA_SLICE] = {.wholeness = WHOLE_IF_OPERANDS},
    [FORMULA_NEGATE] = OF_ONE("-", WHOLE_IF_OPERANDS, negate),
    [FORMULA_ADD] = OF_TWO("+", WHOLE_IF_OPERANDS, add),
    [FORMULA_SUBTRACT] = OF_TWO("-", WHOLE_IF_OPERANDS, subtract),
    [FORMULA_MULTIPLY] = OF_TWO("*", WHOLE_IF_OPERANDS, multiply),
    [FORMULA_DIVIDE] = OF_TWO("/", WHOLE_NEVER, divide),
    [FORMULA_REMAINDER] = OF_TWO("%", WHOLE_IF_OPERANDS, fmod),
    [FORMULA_MIN] = OF_TWO("min", WHOLE_IF_OPERANDS, fmin),
    [FORMULA_MAX] = OF_TWO("max", WHOLE_IF_OPERANDS, fmax),
    [FORMULA_ABS] = OF_ONE("abs", WHOLE_IF_OPERANDS, fabs),
    [FORMULA_CEIL] = OF_ONE("ceil", WHOLE_ALWAYS, ceil),
    [FORMULA_FLOOR] = OF_ONE("floor", WHOLE_ALWAYS, floor),
    [FORMULA_ROUND] = OF_ONE("round", WHOLE_ALWAYS, rint),
    [FORMULA_SQRT] = OF_ONE("sqrt", WHOLE_NEVER, sqrt),
    [FORMULA_LOG2] = OF_ONE("log2", WHOLE_NEVER, log2),
    [FORMULA_POW2] = OF_ONE("pow2", WHOLE_ALWAYS, glrt_power_of_two),
    [FORMULA_SIN] = OF_ONE("sin", WHOLE_NEVER, sin),
    [FORMULA_COS] = OF_ONE("cos", WHOLE_NEVER, cos),
    [FORMULA_SINGLE] = OF_ONE("float", WHOLE_IF_OPERANDS, round_to_single),
    [FORMULA_PRODUCT] = {.info = {"*", 2, .takes = 16}},
    [FORMULA_INVERSE] = OF_FLOATS("inverse", 16, 16),
    [FORMULA_TRANSPOSE] = OF_FLOATS("transpose", 16, 16),
    [FORMULA_NORMAL_MATRIX] = OF_FLOATS("normal_matrix", 16, 9),
    [FORMULA_NORMAL_SCALE] = OF_FLOATS("normal_scale", 16, 1),
    [FORMULA_NORMALIZE] = OF_FLOATS("normalize", 3, 3),
    [FORMULA_TRANSLATE] = BUILDER("translate", 2, 3, GLRT_CALL_TRANSLATE, 0),
    [FORMULA_SCALE] = BUILDER("scale", 2, 3, GLRT_CALL_SCALE, 1, 1, 1),
    [FORMULA_ROTATE] = BUILDER("rotate", 4, 4, GLRT_CALL_ROTATE, 0),
    [FORMULA_ORTHO] = BUILDER("ortho", 4, 6, GLRT_CALL_ORTHO, 0, 0, 0, 0, -1, 1),
    [FORMULA_FRUSTUM] = BUILDER("frustum", 6, 6, GLRT_CALL_FRUSTUM, 0),
    [FORMULA_PERSPECTIVE] = OF_FLOATS("perspective", 4, 16),
};

const FormulaOpInfo *formula_op_info(FormulaOp op)
{
    return &rows[op].info;
}

bool operation_is_whole(FormulaOp op, bool operands_are)
{
    return rows[op].wholeness == WHOLE_ALWAYS ||
           (rows[op].wholeness == WHOLE_IF_OPERANDS && operands_are);
}

double operation_on_numbers(FormulaOp op, double a, double b)
{
    return rows[op].of_one ? rows[op].of_one(a) : rows[op].of_two(a, b);
}

static Mat4 build_matrix(FormulaOp op, Mat4 given)
{
    Mat4 built;
    if (op == FORMULA_PERSPECTIVE)
        glrt_matrix_build(glrt_matrix_perspective, given.m, 4, built.m);
    else
        glrt_matrix_of_call(rows[op].call, given.m, built.m);
    return built;
}

/* A Mat4 also holds what is shorter, in its first numbers. */
static Mat4 on_floats(FormulaOp op, Mat4 a, Mat4 b)
{
    if (op == FORMULA_PRODUCT)
        return mat4_multiply(a, b);
    if (op == FORMULA_INVERSE || op == FORMULA_TRANSPOSE)
        return op == FORMULA_INVERSE ? mat4_inverse(a) : mat4_transpose(a);
    if (op == FORMULA_NORMAL_MATRIX || op == FORMULA_NORMAL_SCALE) {
        (op == FORMULA_NORMAL_MATRIX ? glrt_normal_matrix : glrt_normal_scale)(a.m, b.m);
        return b;
    }
    if (op != FORMULA_NORMALIZE)
        return build_matrix(op, a);
    vector3_normalize(a.m);
    return a;
}

void operation_evaluate(const Formula *node, double *value)
{
    const Formula *a = node->operands[0], *b = node->operands[node->count - 1];
    if (node->op == FORMULA_LIST) {
        for (size_t i = 0; i < node->count; value += node->operands[i++]->size)
            memcpy(value, node->operands[i]->value, node->operands[i]->size * sizeof *value);
    } else if (node->op == FORMULA_SLICE) {
        memcpy(value, a->value + node->index, node->size * sizeof *value);
    } else if (node->op < FORMULA_PRODUCT) {
        for (size_t i = 0; i < node->size; i++)
            value[i] = operation_on_numbers(node->op, a->value[i % a->size], b->value[i % b->size]);
    } else {
        Mat4 first = {{0}}, second = {{0}};
        formula_to_floats(a, first.m);
        formula_to_floats(b, second.m);
        const Mat4 result = on_floats(node->op, first, second);
        for (size_t i = 0; i < node->size; i++)
            value[i] = result.m[i];
    }
}
