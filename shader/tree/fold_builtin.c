/* The built-in functions on constants, by their definitions in chapter 8. */
#include "shader/tree/builtin.h"
#include "shader/tree/fold.h"

#include <math.h>
#include <string.h>

/* Defines a function of one lane, whose operands are a, b and c. */
#define LANEWISE(name, formula)                                                                    \
    static double lane_##name(double a, __attribute__((unused)) double b,                          \
                              __attribute__((unused)) double c)                                    \
    {                                                                                              \
        return formula;                                                                            \
    }

LANEWISE(radians, (a * M_PI / 180))
LANEWISE(degrees, (a * 180 / M_PI))
LANEWISE(inversesqrt, 1 / sqrt(a))
LANEWISE(sign, (a > 0) - (a < 0))
LANEWISE(fract, a - floor(a))
LANEWISE(pow, pow(a, b))
LANEWISE(atan, atan2(a, b))
LANEWISE(mod, a - b * floor(a / b))
LANEWISE(min, fmin(a, b))
LANEWISE(max, fmax(a, b))
LANEWISE(clamp, fmin(fmax(a, b), c))
LANEWISE(mix, (a * (1 - c) + b * c))
LANEWISE(step, b >= a)
LANEWISE(product, (a * b))
LANEWISE(less, a < b)
LANEWISE(less_equal, a <= b)
LANEWISE(greater, a > b)
LANEWISE(greater_equal, a >= b)
LANEWISE(equal, a == b)
LANEWISE(not_equal, a != b)
LANEWISE(inverse, a == 0)
LANEWISE(slope, 0 * a)

static double lane_smoothstep(double low, double high, double x)
{
    const double t = lane_clamp((x - low) / (high - low), 0, 1);
    return t * t * (3 - 2 * t);
}

static double dot(Value a, Value b)
{
    double sum = 0;
    for (size_t i = 0; i < a.count; i++)
        sum += a.scalars[i] * b.scalars[i];
    return sum;
}

/* These give lane `i` of the result from whole operands. */
#define WHOLE(name) static double whole_##name(const Value *in, __attribute__((unused)) size_t i)

WHOLE(dot)
{
    return dot(in[0], in[1]);
}

WHOLE(length)
{
    return sqrt(dot(in[0], in[0]));
}

WHOLE(distance)
{
    double sum = 0;
    for (size_t k = 0; k < in[0].count; k++)
        sum += pow(in[0].scalars[k] - in[1].scalars[k], 2);
    return sqrt(sum);
}

WHOLE(cross)
{
    const size_t next = (i + 1) % 3;
    const size_t last = (i + 2) % 3;
    return in[0].scalars[next] * in[1].scalars[last] - in[0].scalars[last] * in[1].scalars[next];
}

WHOLE(normalize)
{
    return in[0].scalars[i] / sqrt(dot(in[0], in[0]));
}

WHOLE(faceforward)
{
    return dot(in[2], in[1]) < 0 ? in[0].scalars[i] : -in[0].scalars[i];
}

WHOLE(reflect)
{
    return in[0].scalars[i] - 2 * dot(in[1], in[0]) * in[1].scalars[i];
}

WHOLE(refract)
{
    const double eta = in[2].scalars[0];
    const double cosine = dot(in[1], in[0]);
    const double k = 1 - eta * eta * (1 - cosine * cosine);
    return k < 0 ? 0 : eta * in[0].scalars[i] - (eta * cosine + sqrt(k)) * in[1].scalars[i];
}

WHOLE(any)
{
    return dot(in[0], in[0]) > 0;
}

WHOLE(all)
{
    return dot(in[0], in[0]) == (double)in[0].count;
}

WHOLE(outer_product)
{
    return in[0].scalars[i % in[0].count] * in[1].scalars[i / in[0].count];
}

typedef struct BuiltinFold {
    const char *name;
    double (*unary)(double);
    double (*lane)(double, double, double);
    double (*whole)(const Value *in, size_t i);
} BuiltinFold;

static const BuiltinFold folders[] = {
    {"sin", .unary = sin},
    {"cos", .unary = cos},
    {"tan", .unary = tan},
    {"asin", .unary = asin},
    {"acos", .unary = acos},
    {"atan", .unary = atan, .lane = lane_atan},
    {"exp", .unary = exp},
    {"log", .unary = log},
    {"exp2", .unary = exp2},
    {"log2", .unary = log2},
    {"sqrt", .unary = sqrt},
    {"abs", .unary = fabs},
    {"floor", .unary = floor},
    {"ceil", .unary = ceil},
    {"radians", .lane = lane_radians},
    {"degrees", .lane = lane_degrees},
    {"inversesqrt", .lane = lane_inversesqrt},
    {"sign", .lane = lane_sign},
    {"fract", .lane = lane_fract},
    {"pow", .lane = lane_pow},
    {"mod", .lane = lane_mod},
    {"min", .lane = lane_min},
    {"max", .lane = lane_max},
    {"clamp", .lane = lane_clamp},
    {"mix", .lane = lane_mix},
    {"step", .lane = lane_step},
    {"smoothstep", .lane = lane_smoothstep},
    {"matrixCompMult", .lane = lane_product},
    {"lessThan", .lane = lane_less},
    {"lessThanEqual", .lane = lane_less_equal},
    {"greaterThan", .lane = lane_greater},
    {"greaterThanEqual", .lane = lane_greater_equal},
    {"equal", .lane = lane_equal},
    {"notEqual", .lane = lane_not_equal},
    {"not", .lane = lane_inverse},
    {"dFdx", .lane = lane_slope},
    {"dFdy", .lane = lane_slope},
    {"fwidth", .lane = lane_slope},
    {"dot", .whole = whole_dot},
    {"length", .whole = whole_length},
    {"distance", .whole = whole_distance},
    {"cross", .whole = whole_cross},
    {"normalize", .whole = whole_normalize},
    {"faceforward", .whole = whole_faceforward},
    {"reflect", .whole = whole_reflect},
    {"refract", .whole = whole_refract},
    {"any", .whole = whole_any},
    {"all", .whole = whole_all},
    {"outerProduct", .whole = whole_outer_product},
};

static double fold_lane(const BuiltinFold *folder, const Value *in, size_t count, size_t i)
{
    if (folder->whole)
        return folder->whole(in, i);
    if (folder->unary && count == 1)
        return folder->unary(in[0].scalars[i]);
    return folder->lane(value_lane(in[0], i), count > 1 ? value_lane(in[1], i) : 0,
                        count > 2 ? value_lane(in[2], i) : 0);
}

bool fold_builtin(const Expr *call, const Value *in, double *out)
{
    const Type type = call->type;
    if (strcmp(call->builtin->name, "transpose") == 0) {
        for (size_t i = 0; i < in[0].count; i++)
            out[i] = in[0].scalars[i % type.rows * type.columns + i / type.rows];
        return true;
    }
    for (size_t f = 0; f < COUNT_OF(folders); f++) {
        if (strcmp(folders[f].name, call->builtin->name) != 0)
            continue;
        for (size_t i = 0; i < type_components(type); i++)
            out[i] = fold_lane(&folders[f], in, call->count, i);
        return true;
    }
    return false;
}
