/* Calls of Cg's library: its names, its types, and the functions that are made of others. */
#include "shader/brook/parser.h"

#define CG_NAME(upper, lower, arity) [CG_##upper] = #lower,
#define CG_ARITY(upper, lower, arity) [CG_##upper] = (arity),

const char *cg_function_name(CgFunction function)
{
    static const char *const names[CG_COUNT] = {CG_FUNCTIONS(CG_NAME)};
    return names[function];
}

/* C's spellings count too: fabs, fminf, sqrtf. CG_COUNT stands for none. */
static CgFunction find_function(const char *name)
{
    if (string_equal(name, "frc") || string_equal(name, "len"))
        return name[0] == 'f' ? CG_FRAC : CG_LENGTH;
    for (CgFunction function = 0; function < CG_COUNT; function++) {
        const char *stem = name + (function <= CG_MAX && name[0] == 'f');
        const char *known = cg_function_name(function);
        if (string_starts_with(stem, known) &&
            (string_equal(stem, known) || string_equal(stem + strlen(known), "f")))
            return function;
    }
    return CG_COUNT;
}

static const KernelExpr *node_library(KernelParser *parser, CgFunction function,
                                      KernelOperands arguments, Location place)
{
    KernelType operand = node_common_type(parser, arguments);
    if (function == CG_ALL || function == CG_ANY)
        operand.base = KERNEL_BOOL;
    else if (function > CG_SIGN)
        operand.base = KERNEL_FLOAT;
    if (function == CG_CROSS)
        operand.lanes = 3;
    KernelType result = operand;
    if (function >= CG_ISFINITE && function <= CG_ISNAN)
        result.base = KERNEL_BOOL;
    else if (function >= CG_ALL && function <= CG_DISTANCE)
        result.lanes = 1;
    KernelExpr *expr = node_new(parser, NODE_LIBRARY, result, place, arguments);
    expr->function = function;
    for (size_t i = 0; i < arguments.count; i++)
        expr->operands[i] = node_convert(parser, arguments.items[i], operand);
    return expr;
}

/* x times 2 to the e. */
static const KernelExpr *expand_ldexp(KernelParser *parser, const KernelExpr **arguments,
                                      Location place)
{
    return node_binary(parser, DO_MULTIPLY, arguments[0],
                       node_library(parser, CG_EXP2, NODES(arguments[1]), place), place);
}

/* The argument may be an output too, so a variable keeps it. Returns the assignment to that. */
static const KernelExpr *keep_argument(KernelParser *parser, const KernelExpr *value,
                                       const KernelExpr **kept)
{
    *kept = kernel_temporary(parser, kernel_type(KERNEL_FLOAT, value->type.lanes), value->location);
    return node_assign(parser, *kept, value, value->location);
}

static const KernelExpr *assign_function(KernelParser *parser, const KernelExpr *target,
                                         CgFunction function, const KernelExpr *x, Location place)
{
    return node_assign(parser, target, node_library(parser, function, NODES(x), place), place);
}

/* The fraction of x. Its whole part goes to the second argument. */
static const KernelExpr *expand_modf(KernelParser *parser, const KernelExpr **arguments,
                                     Location place)
{
    const KernelExpr *x = NULL;
    const KernelExpr *first = keep_argument(parser, arguments[0], &x);
    const KernelExpr *whole = assign_function(parser, arguments[1], CG_TRUNC, x, place);
    return node_binary(parser, DO_COMMA, first, node_binary(parser, DO_SUBTRACT, x, whole, place),
                       place);
}

static const KernelExpr *expand_sincos(KernelParser *parser, const KernelExpr **arguments,
                                       Location place)
{
    const KernelExpr *x = NULL;
    const KernelExpr *first = keep_argument(parser, arguments[0], &x);
    const KernelExpr *both =
        node_binary(parser, DO_COMMA, assign_function(parser, arguments[1], CG_SIN, x, place),
                    assign_function(parser, arguments[2], CG_COS, x, place), place);
    return node_binary(parser, DO_COMMA, first, both, place);
}

static const KernelExpr *dot_of(KernelParser *parser, const KernelExpr *a, const KernelExpr *b,
                                Location place)
{
    return node_library(parser, CG_DOT, NODES(a, b), place);
}

/* The normal, turned against the incident vector. The third argument decides. */
static const KernelExpr *expand_faceforward(KernelParser *parser, const KernelExpr **arguments,
                                            Location place)
{
    const KernelExpr *faces =
        node_binary(parser, DO_LESS, dot_of(parser, arguments[2], arguments[1], place),
                    node_number(parser, KERNEL_FLOAT, 0, place), place);
    const KernelExpr *side = node_select(parser,
                                         NODES(faces, node_number(parser, KERNEL_FLOAT, 1, place),
                                               node_number(parser, KERNEL_FLOAT, -1, place)),
                                         place);
    return node_binary(parser, DO_MULTIPLY, arguments[0], side, place);
}

/* Snell's law, for an incident vector, a normal and the ratio of the indices. Total reflection
 * gives zeros. */
static const KernelExpr *expand_refract(KernelParser *parser, const KernelExpr **arguments,
                                        Location place)
{
    const KernelExpr *first = NULL;
    const KernelExpr *incident = node_keep(parser, arguments[0], &first);
    const KernelExpr *normal = node_keep(parser, arguments[1], &first);
    const KernelExpr *ratio =
        node_keep(parser, node_convert(parser, arguments[2], kernel_type(KERNEL_FLOAT, 1)), &first);
    const KernelExpr *zero = node_number(parser, KERNEL_FLOAT, 0, place);
    const KernelExpr *one = node_number(parser, KERNEL_FLOAT, 1, place);
    const KernelExpr *cosine = node_keep(parser, dot_of(parser, normal, incident, place), &first);
    const KernelExpr *sine_squared =
        node_binary(parser, DO_SUBTRACT, one, dot_of(parser, cosine, cosine, place), place);
    const KernelExpr *new_sine_squared =
        dot_of(parser, dot_of(parser, ratio, ratio, place), sine_squared, place);
    const KernelExpr *rest =
        node_keep(parser, node_binary(parser, DO_SUBTRACT, one, new_sine_squared, place), &first);
    const KernelExpr *along_normal =
        node_binary(parser, DO_ADD, dot_of(parser, ratio, cosine, place),
                    node_library(parser, CG_SQRT, NODES(rest), place), place);
    const KernelExpr *bent =
        node_binary(parser, DO_SUBTRACT, node_binary(parser, DO_MULTIPLY, ratio, incident, place),
                    node_binary(parser, DO_MULTIPLY, along_normal, normal, place), place);
    const KernelExpr *is_reflected = node_binary(parser, DO_LESS, rest, zero, place);
    return node_after(parser, first, node_select(parser, NODES(is_reflected, zero, bent), place));
}

typedef struct MadeFunction {
    const char *name;
    size_t arity;
    Expansion *expand;
} MadeFunction;

static const MadeFunction *find_made_function(const char *name)
{
    static const MadeFunction made[] = {
        {"ldexp", 2, expand_ldexp},
        {"modf", 2, expand_modf},
        {"sincos", 3, expand_sincos},
        {"refract", 3, expand_refract},
        {"faceforward", 3, expand_faceforward},
        {"mul", 2, expand_mul},
        {"transpose", 1, expand_transpose},
        {"determinant", 1, expand_determinant},
    };
    for (size_t i = 0; i < COUNT_OF(made); i++) {
        if (string_equal(made[i].name, name))
            return &made[i];
    }
    return NULL;
}

bool library_has(const char *name)
{
    return find_made_function(name) || find_function(name) < CG_COUNT;
}

const KernelExpr *node_library_call(KernelParser *parser, const char *name,
                                    KernelOperands arguments, Location place)
{
    static const size_t arities[CG_COUNT + 1] = {CG_FUNCTIONS(CG_ARITY)};
    const MadeFunction *made = find_made_function(name);
    const CgFunction function = find_function(name);
    const size_t arity = made ? made->arity : arities[function];
    if (arguments.count != arity || parser->failed)
        return kernel_fail(parser, place, "'%s' takes %zu argument%s, not %zu", name, arity,
                           plural(arity), arguments.count);
    return made ? made->expand(parser, arguments.items, place)
                : node_library(parser, function, arguments, place);
}
