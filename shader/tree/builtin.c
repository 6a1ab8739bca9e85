/* The table of built-in functions, and the choice among their overloads. */
#include "shader/tree/builtin.h"

#include "shader/tree/build.h"

#include <string.h>

/* An overload is `result:parameters`, one letter a type. All letters share one size N:
 *   g  float or vecN      v  vecN      i  ivecN      b  bvecN
 *   f  float              B  bool      2, 3, 4  that vector
 *   s  the function's sampler          m  any matrix        t  its transpose
 *   c, r  a column and a row of m */
#define PLAIN(name_, signatures_)                                                                  \
    {                                                                                              \
        .name = (name_), .signatures = (signatures_)                                               \
    }
#define DESKTOP(name_, signatures_, since_)                                                        \
    {                                                                                              \
        .name = (name_), .signatures = (signatures_), .since = (since_), .desktop_only = true      \
    }
#define LOOKUP(name_, signatures_, form, projective_, target_, shadow_)                            \
    {                                                                                              \
        .name = (name_), .signatures = (signatures_), .lookup = (form),                            \
        .projective = (projective_), .target = (target_), .shadow = (shadow_),                     \
        .desktop_only = (shadow_) || ((target_) != TARGET_2D && (target_) != TARGET_CUBE)          \
    }

static const Builtin builtins[] = {
    PLAIN("radians", "g:g"),
    PLAIN("degrees", "g:g"),
    PLAIN("sin", "g:g"),
    PLAIN("cos", "g:g"),
    PLAIN("tan", "g:g"),
    PLAIN("asin", "g:g"),
    PLAIN("acos", "g:g"),
    PLAIN("atan", "g:g g:gg"),
    PLAIN("pow", "g:gg"),
    PLAIN("exp", "g:g"),
    PLAIN("log", "g:g"),
    PLAIN("exp2", "g:g"),
    PLAIN("log2", "g:g"),
    PLAIN("sqrt", "g:g"),
    PLAIN("inversesqrt", "g:g"),
    PLAIN("abs", "g:g"),
    PLAIN("sign", "g:g"),
    PLAIN("floor", "g:g"),
    PLAIN("ceil", "g:g"),
    PLAIN("fract", "g:g"),
    PLAIN("mod", "g:gg g:gf"),
    PLAIN("min", "g:gg g:gf"),
    PLAIN("max", "g:gg g:gf"),
    PLAIN("clamp", "g:ggg g:gff"),
    PLAIN("mix", "g:ggg g:ggf"),
    PLAIN("step", "g:gg g:fg"),
    PLAIN("smoothstep", "g:ggg g:ffg"),
    PLAIN("length", "f:g"),
    PLAIN("distance", "f:gg"),
    PLAIN("dot", "f:gg"),
    PLAIN("cross", "3:33"),
    PLAIN("normalize", "g:g"),
    PLAIN("faceforward", "g:ggg"),
    PLAIN("reflect", "g:gg"),
    PLAIN("refract", "g:ggf"),
    PLAIN("matrixCompMult", "m:mm"),
    PLAIN("lessThan", "b:vv b:ii"),
    PLAIN("lessThanEqual", "b:vv b:ii"),
    PLAIN("greaterThan", "b:vv b:ii"),
    PLAIN("greaterThanEqual", "b:vv b:ii"),
    PLAIN("equal", "b:vv b:ii b:bb"),
    PLAIN("notEqual", "b:vv b:ii b:bb"),
    PLAIN("any", "B:b"),
    PLAIN("all", "B:b"),
    PLAIN("not", "b:b"),
    PLAIN("dFdx", "g:g"),
    PLAIN("dFdy", "g:g"),
    PLAIN("fwidth", "g:g"),
    DESKTOP("ftransform", "4:", DIALECT_110),
    DESKTOP("noise1", "f:g", DIALECT_110),
    DESKTOP("noise2", "2:g", DIALECT_110),
    DESKTOP("noise3", "3:g", DIALECT_110),
    DESKTOP("noise4", "4:g", DIALECT_110),
    DESKTOP("outerProduct", "m:cr", DIALECT_120),
    DESKTOP("transpose", "t:m", DIALECT_120),
    LOOKUP("texture1D", "4:sf 4:sff", LOOKUP_PLAIN, false, TARGET_1D, false),
    LOOKUP("texture1DLod", "4:sff", LOOKUP_LOD, false, TARGET_1D, false),
    LOOKUP("texture1DGradARB", "4:sfff", LOOKUP_GRADIENTS, false, TARGET_1D, false),
    LOOKUP("texture1DProj", "4:s2 4:s2f 4:s4 4:s4f", LOOKUP_PLAIN, true, TARGET_1D, false),
    LOOKUP("texture1DProjLod", "4:s2f 4:s4f", LOOKUP_LOD, true, TARGET_1D, false),
    LOOKUP("texture1DProjGradARB", "4:s2ff 4:s4ff", LOOKUP_GRADIENTS, true, TARGET_1D, false),
    LOOKUP("texture2D", "4:s2 4:s2f", LOOKUP_PLAIN, false, TARGET_2D, false),
    LOOKUP("texture2DLod", "4:s2f", LOOKUP_LOD, false, TARGET_2D, false),
    LOOKUP("texture2DGradARB", "4:s222", LOOKUP_GRADIENTS, false, TARGET_2D, false),
    LOOKUP("texture2DProj", "4:s3 4:s3f 4:s4 4:s4f", LOOKUP_PLAIN, true, TARGET_2D, false),
    LOOKUP("texture2DProjLod", "4:s3f 4:s4f", LOOKUP_LOD, true, TARGET_2D, false),
    LOOKUP("texture2DProjGradARB", "4:s322 4:s422", LOOKUP_GRADIENTS, true, TARGET_2D, false),
    LOOKUP("texture3D", "4:s3 4:s3f", LOOKUP_PLAIN, false, TARGET_3D, false),
    LOOKUP("texture3DLod", "4:s3f", LOOKUP_LOD, false, TARGET_3D, false),
    LOOKUP("texture3DGradARB", "4:s333", LOOKUP_GRADIENTS, false, TARGET_3D, false),
    LOOKUP("texture3DProj", "4:s4 4:s4f", LOOKUP_PLAIN, true, TARGET_3D, false),
    LOOKUP("texture3DProjLod", "4:s4f", LOOKUP_LOD, true, TARGET_3D, false),
    LOOKUP("texture3DProjGradARB", "4:s433", LOOKUP_GRADIENTS, true, TARGET_3D, false),
    LOOKUP("textureCube", "4:s3 4:s3f", LOOKUP_PLAIN, false, TARGET_CUBE, false),
    LOOKUP("textureCubeLod", "4:s3f", LOOKUP_LOD, false, TARGET_CUBE, false),
    LOOKUP("textureCubeGradARB", "4:s333", LOOKUP_GRADIENTS, false, TARGET_CUBE, false),
    LOOKUP("shadow1D", "4:s3 4:s3f", LOOKUP_PLAIN, false, TARGET_1D, true),
    LOOKUP("shadow1DLod", "4:s3f", LOOKUP_LOD, false, TARGET_1D, true),
    LOOKUP("shadow1DGradARB", "4:s3ff", LOOKUP_GRADIENTS, false, TARGET_1D, true),
    LOOKUP("shadow1DProj", "4:s4 4:s4f", LOOKUP_PLAIN, true, TARGET_1D, true),
    LOOKUP("shadow1DProjLod", "4:s4f", LOOKUP_LOD, true, TARGET_1D, true),
    LOOKUP("shadow1DProjGradARB", "4:s4ff", LOOKUP_GRADIENTS, true, TARGET_1D, true),
    LOOKUP("shadow2D", "4:s3 4:s3f", LOOKUP_PLAIN, false, TARGET_2D, true),
    LOOKUP("shadow2DLod", "4:s3f", LOOKUP_LOD, false, TARGET_2D, true),
    LOOKUP("shadow2DGradARB", "4:s322", LOOKUP_GRADIENTS, false, TARGET_2D, true),
    LOOKUP("shadow2DProj", "4:s4 4:s4f", LOOKUP_PLAIN, true, TARGET_2D, true),
    LOOKUP("shadow2DProjLod", "4:s4f", LOOKUP_LOD, true, TARGET_2D, true),
    LOOKUP("shadow2DProjGradARB", "4:s422", LOOKUP_GRADIENTS, true, TARGET_2D, true),
    LOOKUP("texture2DRect", "4:s2", LOOKUP_PLAIN, false, TARGET_RECTANGLE, false),
    LOOKUP("texture2DRectGradARB", "4:s222", LOOKUP_GRADIENTS, false, TARGET_RECTANGLE, false),
    LOOKUP("texture2DRectProj", "4:s3 4:s4", LOOKUP_PLAIN, true, TARGET_RECTANGLE, false),
    LOOKUP("texture2DRectProjGradARB", "4:s322 4:s422", LOOKUP_GRADIENTS, true, TARGET_RECTANGLE,
           false),
    LOOKUP("shadow2DRect", "4:s3", LOOKUP_PLAIN, false, TARGET_RECTANGLE, true),
    LOOKUP("shadow2DRectGradARB", "4:s322", LOOKUP_GRADIENTS, false, TARGET_RECTANGLE, true),
    LOOKUP("shadow2DRectProj", "4:s4", LOOKUP_PLAIN, true, TARGET_RECTANGLE, true),
    LOOKUP("shadow2DRectProjGradARB", "4:s422", LOOKUP_GRADIENTS, true, TARGET_RECTANGLE, true),
};

const Builtin *builtin_find(const char *name)
{
    for (size_t i = 0; i < COUNT_OF(builtins); i++)
        if (builtins[i].name[0] == name[0] && strcmp(builtins[i].name, name) == 0)
            return &builtins[i];
    return NULL;
}

const Builtin *builtin_find_lookup(Type sampler, LookupForm form, bool projective)
{
    for (size_t i = 0; i < COUNT_OF(builtins); i++) {
        const Builtin *builtin = &builtins[i];
        if (builtin->lookup == form && builtin->projective == projective &&
            builtin->target == sampler.target && builtin->shadow == sampler.shadow)
            return builtin;
    }
    return NULL;
}

bool builtin_is_derivative(const Builtin *builtin)
{
    return string_starts_with(builtin->name, "dFd") || strcmp(builtin->name, "fwidth") == 0;
}

/* The sizes that an overload's letters share. */
typedef struct Sizes {
    unsigned rows;
    unsigned columns;
} Sizes;

static Sizes sizes_of(const char *letters, Expr *const *arguments, size_t count)
{
    Sizes sizes = {1, 1};
    for (size_t i = 0; i < count; i++) {
        const Type type = arguments[i]->type;
        if (strchr("gvibmc", letters[i]))
            sizes.rows = type.rows;
        if (letters[i] == 'm' || letters[i] == 'r')
            sizes.columns = letters[i] == 'm' ? type.columns : type.rows;
    }
    return sizes;
}

/* Void where the letter has no type of these sizes. */
static Type type_of_letter(const Builtin *builtin, char letter, Sizes sizes)
{
    if ((strchr("vibmtc", letter) && sizes.rows < 2) ||
        (strchr("mtr", letter) && sizes.columns < 2))
        return type_void();
    switch (letter) {
    case 'g':
    case 'v':
    case 'c':
        return type_float(sizes.rows);
    case 'r':
        return type_float(sizes.columns);
    case 'i':
        return type_vector(TYPE_INT, sizes.rows);
    case 'b':
        return type_vector(TYPE_BOOL, sizes.rows);
    case 'B':
        return type_vector(TYPE_BOOL, 1);
    case 'f':
        return type_float(1);
    case 's':
        return type_sampler(builtin->target, builtin->shadow);
    case 'm':
        return type_matrix(sizes.columns, sizes.rows);
    case 't':
        return type_matrix(sizes.rows, sizes.columns);
    default:
        return type_float((unsigned)(letter - '0'));
    }
}

static bool match_overload(const Builtin *builtin, const char *overload, Operands arguments,
                           bool exact, Signature *match)
{
    const char *letters = overload + 2;
    if (strcspn(letters, " ") != arguments.count)
        return false;
    const Sizes sizes = sizes_of(letters, arguments.items, arguments.count);
    for (size_t i = 0; i < arguments.count; i++) {
        const Type given = arguments.items[i]->type;
        const Type wanted = type_of_letter(builtin, letters[i], sizes);
        if (wanted.base == TYPE_VOID ||
            !(exact ? type_equal(given, wanted) : type_converts(given, wanted)))
            return false;
        match->parameters[i] = wanted;
    }
    match->result = type_of_letter(builtin, overload[0], sizes);
    return true;
}

bool builtin_match(const Builtin *builtin, Expr *const *arguments, size_t count, Signature *match)
{
    for (int exact = 1; exact >= 0; exact--) {
        for (const char *overload = builtin->signatures; *overload;) {
            if (match_overload(builtin, overload, (Operands){arguments, count}, exact, match))
                return true;
            overload += strcspn(overload, " ");
            overload += *overload == ' ';
        }
    }
    return false;
}
