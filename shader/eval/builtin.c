/* Compiles GLSL's built-in functions, by their definitions in chapter 8 of the specification. */
#include "shader/eval/compiler.h"

typedef struct BuiltinCall {
    TreeCompiler *compiler;
    EvalCode *code;
    const Expr *expr;
    const Cells *in;
    Arithmetic arithmetic; /* from its rule */
} BuiltinCall;

static Cell sum(EvalCode *code, Cell a, Cell b)
{
    return code_binary(code, ARITHMETIC_ADD, a, b);
}

static Cell minus(EvalCode *code, Cell a, Cell b)
{
    return code_binary(code, ARITHMETIC_SUBTRACT, a, b);
}

static Cell times(EvalCode *code, Cell a, Cell b)
{
    return code_binary(code, ARITHMETIC_MULTIPLY, a, b);
}

static Cell over(EvalCode *code, Cell a, Cell b)
{
    return code_binary(code, ARITHMETIC_DIVIDE, a, b);
}

static Cell scaled(EvalCode *code, Cell a, double factor)
{
    return times(code, a, code_constant(code, factor));
}

/* Functions of one lane. `x` holds that lane of each argument. */

static Cell lane_plain(const BuiltinCall *call, const Cell *x)
{
    return code_apply(call->code, call->arithmetic, x[0], x[1], x[2]);
}

static Cell lane_reversed(const BuiltinCall *call, const Cell *x)
{
    return code_binary(call->code, call->arithmetic, x[1], x[0]);
}

static Cell lane_not_equal(const BuiltinCall *call, const Cell *x)
{
    return code_unary(call->code, ARITHMETIC_NOT, lane_plain(call, x));
}

static Cell lane_radians(const BuiltinCall *call, const Cell *x)
{
    return scaled(call->code, x[0], M_PI / 180);
}

static Cell lane_degrees(const BuiltinCall *call, const Cell *x)
{
    return scaled(call->code, x[0], 180 / M_PI);
}

static Cell lane_tan(const BuiltinCall *call, const Cell *x)
{
    const Cell sine = code_unary(call->code, ARITHMETIC_SIN, x[0]);
    return over(call->code, sine, code_unary(call->code, ARITHMETIC_COS, x[0]));
}

static Cell lane_atan(const BuiltinCall *call, const Cell *x)
{
    return code_binary(call->code, ARITHMETIC_ATAN, x[0], call->expr->count > 1 ? x[1] : CELL_ONE);
}

static Cell lane_exp(const BuiltinCall *call, const Cell *x)
{
    return code_exp(call->code, x[0]);
}

static Cell lane_log(const BuiltinCall *call, const Cell *x)
{
    return scaled(call->code, code_unary(call->code, ARITHMETIC_LOG2, x[0]), M_LN2);
}

static Cell lane_inversesqrt(const BuiltinCall *call, const Cell *x)
{
    return over(call->code, CELL_ONE, code_unary(call->code, ARITHMETIC_SQRT, x[0]));
}

static Cell lane_sign(const BuiltinCall *call, const Cell *x)
{
    const Cell is_positive = code_binary(call->code, ARITHMETIC_LESS, CELL_ZERO, x[0]);
    return minus(call->code, is_positive,
                 code_binary(call->code, ARITHMETIC_LESS, x[0], CELL_ZERO));
}

static Cell lane_ceil(const BuiltinCall *call, const Cell *x)
{
    EvalCode *code = call->code;
    const Cell negated = code_unary(code, ARITHMETIC_NEGATE, x[0]);
    return code_unary(code, ARITHMETIC_NEGATE, code_unary(code, ARITHMETIC_FLOOR, negated));
}

static Cell lane_mod(const BuiltinCall *call, const Cell *x)
{
    EvalCode *code = call->code;
    const Cell whole = code_unary(code, ARITHMETIC_FLOOR, over(code, x[0], x[1]));
    return minus(code, x[0], times(code, x[1], whole));
}

static Cell lane_clamp(const BuiltinCall *call, const Cell *x)
{
    EvalCode *code = call->code;
    const Cell clamped = code_clamp(code, x[0], x[1], x[2]);
    if (x[1] == CELL_ZERO && x[2] == CELL_ONE)
        return clamped;
    return code_binary(code, ARITHMETIC_REQUIRE, clamped,
                       code_binary(code, ARITHMETIC_LESS_EQUAL, x[1], x[2]));
}

/* With its edges reversed it is undefined, but drivers keep to the formula, and shaders count on
 * that. */
static Cell lane_smoothstep(const BuiltinCall *call, const Cell *x)
{
    EvalCode *code = call->code;
    const Cell along = minus(code, x[2], x[0]);
    const Cell t =
        code_clamp(code, over(code, along, minus(code, x[1], x[0])), CELL_ZERO, CELL_ONE);
    const Cell factor = minus(code, code_constant(code, 3), scaled(code, t, 2));
    return times(code, times(code, t, t), factor);
}

static Cell lane_dfdx(const BuiltinCall *call, const Cell *x)
{
    call->code->evaluator->takes_derivatives = true;
    return code_derivative(call->code, x[0]);
}

static Cell lane_dfdy(const BuiltinCall *call, const Cell *x)
{
    return lane_dfdx(call, x) + 1;
}

static Cell lane_fwidth(const BuiltinCall *call, const Cell *x)
{
    const Cell slopes = lane_dfdx(call, x);
    const Cell across = code_unary(call->code, ARITHMETIC_ABS, slopes);
    return sum(call->code, across, code_unary(call->code, ARITHMETIC_ABS, slopes + 1));
}

/* Functions of whole vectors. */

static Cell dot_of(const BuiltinCall *call, size_t first, size_t second)
{
    return code_dot(call->code, call->in[first].items, call->in[second].items, call->in[0].count);
}

static void whole_dot(const BuiltinCall *call, Cell *out)
{
    out[0] = dot_of(call, 0, 1);
}

static void whole_length(const BuiltinCall *call, Cell *out)
{
    out[0] = code_unary(call->code, ARITHMETIC_SQRT, dot_of(call, 0, 0));
}

static void whole_distance(const BuiltinCall *call, Cell *out)
{
    Cell apart[4] = {0};
    for (size_t i = 0; i < call->in[0].count; i++)
        apart[i] = minus(call->code, call->in[0].items[i], call->in[1].items[i]);
    out[0] = code_unary(call->code, ARITHMETIC_SQRT,
                        code_dot(call->code, apart, apart, call->in[0].count));
}

static void whole_cross(const BuiltinCall *call, Cell *out)
{
    for (size_t i = 0; i < 3; i++)
        out[i] = code_cross(call->code, call->in[0].items, call->in[1].items, i);
}

static void whole_normalize(const BuiltinCall *call, Cell *out)
{
    Cell length = CELL_ZERO;
    whole_length(call, &length);
    for (size_t i = 0; i < call->in[0].count; i++)
        out[i] = over(call->code, call->in[0].items[i], length);
}

static void whole_faceforward(const BuiltinCall *call, Cell *out)
{
    EvalCode *code = call->code;
    const Cell faces = code_binary(code, ARITHMETIC_LESS, dot_of(call, 2, 1), CELL_ZERO);
    for (size_t i = 0; i < call->in[0].count; i++)
        out[i] = code_apply(code, ARITHMETIC_SELECT, faces, call->in[0].items[i],
                            code_unary(code, ARITHMETIC_NEGATE, call->in[0].items[i]));
}

static void whole_reflect(const BuiltinCall *call, Cell *out)
{
    EvalCode *code = call->code;
    const Cell twice = scaled(code, dot_of(call, 1, 0), 2);
    for (size_t i = 0; i < call->in[0].count; i++)
        out[i] = minus(code, call->in[0].items[i], times(code, twice, call->in[1].items[i]));
}

static void whole_refract(const BuiltinCall *call, Cell *out)
{
    EvalCode *code = call->code;
    const Cell eta = call->in[2].items[0];
    const Cell cosine = dot_of(call, 1, 0);
    const Cell sine_squared = minus(code, CELL_ONE, times(code, cosine, cosine));
    const Cell k = minus(code, CELL_ONE, times(code, times(code, eta, eta), sine_squared));
    const Cell reflects = code_binary(code, ARITHMETIC_LESS, k, CELL_ZERO);
    const Cell root = code_unary(code, ARITHMETIC_SQRT, k);
    const Cell bend = sum(code, times(code, eta, cosine), root);
    for (size_t i = 0; i < call->in[0].count; i++) {
        const Cell straight = times(code, eta, call->in[0].items[i]);
        const Cell bent = minus(code, straight, times(code, bend, call->in[1].items[i]));
        out[i] = code_apply(code, ARITHMETIC_SELECT, reflects, CELL_ZERO, bent);
    }
}

static void whole_reduce(const BuiltinCall *call, Cell *out)
{
    out[0] = call->in[0].items[0];
    for (size_t i = 1; i < call->in[0].count; i++)
        out[0] = code_binary(call->code, call->arithmetic, out[0], call->in[0].items[i]);
}

static void whole_ftransform(const BuiltinCall *call, Cell *out)
{
    TreeCompiler *compiler = call->compiler;
    const Lvalue *matrix =
        compile_variable(compiler, tree_builtin(compiler->tree, "gl_ModelViewProjectionMatrix"));
    const Lvalue *vertex = compile_variable(compiler, tree_builtin(compiler->tree, "gl_Vertex"));
    compile_product(compiler, matrix->cells.items, vertex->cells.items, 4, 4, 1, out);
}

static void whole_outer_product(const BuiltinCall *call, Cell *out)
{
    compile_product(call->compiler, call->in[0].items, call->in[1].items, call->in[0].count, 1,
                    call->in[1].count, out);
}

static void whole_transpose(const BuiltinCall *call, Cell *out)
{
    const Type type = call->expr->type;
    for (size_t i = 0; i < call->in[0].count; i++)
        out[i] = call->in[0].items[i % type.rows * type.columns + i / type.rows];
}

/* The specification gives its range, and no formula. */
static void whole_noise(const BuiltinCall *call, Cell *out)
{
    for (size_t i = 0; i < call->expr->type.rows; i++)
        out[i] = code_binary(call->code, ARITHMETIC_REQUIRE, CELL_ZERO, CELL_ZERO);
}

static void whole_lookup(const BuiltinCall *call, Cell *out)
{
    EvalCode *code = call->code;
    const Builtin *builtin = call->expr->builtin;
    const Cells given = call->in[1];
    const ScalarKind texel_number = code->number;
    compile_in(call->compiler, TYPE_FLOAT, given.precision);
    Cell coordinates[4] = {0};
    for (size_t i = 0; i < given.count - builtin->projective; i++)
        coordinates[i] = builtin->projective
                             ? over(code, given.items[i], given.items[given.count - 1])
                             : given.items[i];
    CodeLookup lookup = {.target = builtin->target,
                         .is_shadow = builtin->shadow,
                         .has_gradients = builtin->lookup == LOOKUP_GRADIENTS,
                         .sampler = call->in[0].items[0],
                         .reference = coordinates[2]};
    for (size_t i = 0; i < target_axes(builtin->target); i++) {
        lookup.coordinates[i] = coordinates[i];
        for (size_t direction = 0; lookup.has_gradients && direction < 2; direction++)
            lookup.gradients[i][direction] = call->in[2 + direction].items[i];
    }
    if (call->expr->count == 3)
        lookup.level = call->in[2].items[0];
    code->number = texel_number;
    const bool is_implicit =
        builtin->lookup == LOOKUP_PLAIN && call->compiler->tree->stage == STAGE_FRAGMENT;
    const Cell color = code_lookup(code, lookup, is_implicit);
    for (Cell i = 0; i < 4; i++)
        out[i] = color + i;
}

typedef struct BuiltinRule {
    const char *name;
    Cell (*lane)(const BuiltinCall *call, const Cell *x);
    void (*whole)(const BuiltinCall *call, Cell *out);
    Arithmetic arithmetic;
} BuiltinRule;

static const BuiltinRule rules[] = {
    {"radians", .lane = lane_radians},
    {"degrees", .lane = lane_degrees},
    {"sin", lane_plain, NULL, ARITHMETIC_SIN},
    {"cos", lane_plain, NULL, ARITHMETIC_COS},
    {"tan", .lane = lane_tan},
    {"asin", lane_plain, NULL, ARITHMETIC_ASIN},
    {"acos", lane_plain, NULL, ARITHMETIC_ACOS},
    {"atan", .lane = lane_atan},
    {"pow", lane_plain, NULL, ARITHMETIC_POW},
    {"exp", .lane = lane_exp},
    {"log", .lane = lane_log},
    {"exp2", lane_plain, NULL, ARITHMETIC_EXP2},
    {"log2", lane_plain, NULL, ARITHMETIC_LOG2},
    {"sqrt", lane_plain, NULL, ARITHMETIC_SQRT},
    {"inversesqrt", .lane = lane_inversesqrt},
    {"abs", lane_plain, NULL, ARITHMETIC_ABS},
    {"sign", .lane = lane_sign},
    {"floor", lane_plain, NULL, ARITHMETIC_FLOOR},
    {"ceil", .lane = lane_ceil},
    {"fract", lane_plain, NULL, ARITHMETIC_FRACT},
    {"mod", .lane = lane_mod},
    {"min", lane_plain, NULL, ARITHMETIC_MIN},
    {"max", lane_plain, NULL, ARITHMETIC_MAX},
    {"clamp", .lane = lane_clamp},
    {"mix", lane_plain, NULL, ARITHMETIC_MIX},
    {"step", lane_plain, NULL, ARITHMETIC_LESS_EQUAL},
    {"smoothstep", .lane = lane_smoothstep},
    {"length", .whole = whole_length},
    {"distance", .whole = whole_distance},
    {"dot", .whole = whole_dot},
    {"cross", .whole = whole_cross},
    {"normalize", .whole = whole_normalize},
    {"faceforward", .whole = whole_faceforward},
    {"reflect", .whole = whole_reflect},
    {"refract", .whole = whole_refract},
    {"matrixCompMult", lane_plain, NULL, ARITHMETIC_MULTIPLY},
    {"lessThan", lane_plain, NULL, ARITHMETIC_LESS},
    {"lessThanEqual", lane_plain, NULL, ARITHMETIC_LESS_EQUAL},
    {"greaterThan", lane_reversed, NULL, ARITHMETIC_LESS},
    {"greaterThanEqual", lane_reversed, NULL, ARITHMETIC_LESS_EQUAL},
    {"equal", lane_plain, NULL, ARITHMETIC_EQUAL},
    {"notEqual", lane_not_equal, NULL, ARITHMETIC_EQUAL},
    {"any", NULL, whole_reduce, ARITHMETIC_OR},
    {"all", NULL, whole_reduce, ARITHMETIC_AND},
    {"not", lane_plain, NULL, ARITHMETIC_NOT},
    {"dFdx", .lane = lane_dfdx},
    {"dFdy", .lane = lane_dfdy},
    {"fwidth", .lane = lane_fwidth},
    {"ftransform", .whole = whole_ftransform},
    {"outerProduct", .whole = whole_outer_product},
    {"transpose", .whole = whole_transpose},
    /* The last rule takes the rest, which are noise1 to noise4. */
    {"noise", .whole = whole_noise},
};

void compile_builtin(TreeCompiler *compiler, const Expr *call, const Cells *arguments, Cell *result)
{
    const BuiltinRule *rule = rules;
    while (rule < &rules[COUNT_OF(rules) - 1] && !string_equal(rule->name, call->builtin->name))
        rule++;
    const BuiltinCall context = {compiler, compiler->code, call, arguments, rule->arithmetic};
    if (call->builtin->lookup != LOOKUP_NONE) {
        whole_lookup(&context, result);
        return;
    }
    if (rule->whole)
        rule->whole(&context, result);
    for (size_t i = 0; rule->lane && i < type_components(call->type); i++) {
        Cell lanes[3] = {CELL_ZERO, CELL_ZERO, CELL_ZERO};
        for (size_t j = 0; j < call->count; j++)
            lanes[j] = cells_lane(arguments[j], i);
        result[i] = rule->lane(&context, lanes);
    }
}
