/* A formula says how some numbers follow from a pipeline's parameters. It is a tree that never
 * changes, and each node holds its numbers at the parameters' present values. What depends on no
 * parameter is folded into a constant as it is built. docs/parameters.md has the written form. */
#ifndef GLSTEP_CORE_FORMULA_FORMULA_H
#define GLSTEP_CORE_FORMULA_FORMULA_H

#include "core/base/map.h"
#include "core/base/vec.h"

enum {
    FORMULA_MAX_PARAMETERS = 1024, /* of one pipeline */
    FORMULA_MAX_SIZE = 1024,       /* numbers, of a parameter or of a formula in a file */
    FORMULA_MAX_WEIGHT = 16384,    /* of a formula in a file */
};

typedef struct PipelineParameter {
    const char *name; /* also a name in C */
    size_t index;     /* in Pipeline.parameters */
    bool is_int;      /* else its numbers are singles */
    size_t size;      /* 1, or the numbers of a vector or a matrix */
    const double *value;
    double low; /* of each number. A float with no stated range has -FLT_MAX and FLT_MAX. */
    double high;
} PipelineParameter;
typedef VEC(PipelineParameter) PipelineParameters;

typedef enum FormulaOp {
    FORMULA_CONSTANT,
    FORMULA_PARAMETER, /* number `index` */
    FORMULA_LIST,      /* the operands' numbers, one after another */
    FORMULA_SLICE,     /* `size` of the operand's numbers, from number `index` on */

    /* These work number by number, in double precision. An operand of size 1 stands for all. */
    FORMULA_NEGATE,
    FORMULA_ADD,
    FORMULA_SUBTRACT,
    FORMULA_MULTIPLY,
    FORMULA_DIVIDE,
    FORMULA_REMAINDER, /* fmod */
    FORMULA_MIN,
    FORMULA_MAX,
    FORMULA_ABS,
    FORMULA_CEIL,
    FORMULA_FLOOR,
    FORMULA_ROUND, /* rint: a half goes to the even neighbour */
    FORMULA_SQRT,
    FORMULA_LOG2,
    FORMULA_POW2, /* the least power of two that is not smaller, and at least 1 */
    FORMULA_SIN,
    FORMULA_COS,
    FORMULA_SINGLE, /* rounds to a float */

    /* These take floats and give floats, as core/gl/mat4.h does. Matrices are in column order. */
    FORMULA_PRODUCT, /* 16 numbers times 16, or times 4 */
    FORMULA_INVERSE,
    FORMULA_TRANSPOSE,
    FORMULA_NORMAL_MATRIX, /* gl_NormalMatrix of a modelview matrix: 9 numbers */
    FORMULA_NORMAL_SCALE,  /* and its gl_NormalScale */
    FORMULA_NORMALIZE,     /* of 3 numbers */

    /* Likewise, the matrices of GL's calls and of gluPerspective. One operand lists the arguments.
     */
    FORMULA_TRANSLATE,
    FORMULA_SCALE,
    FORMULA_ROTATE,
    FORMULA_ORTHO,
    FORMULA_FRUSTUM,
    FORMULA_PERSPECTIVE,
} FormulaOp;
enum { FORMULA_OP_COUNT = FORMULA_PERSPECTIVE + 1 };

typedef struct FormulaOpInfo {
    const char *name; /* of a function, or an operator's sign; NULL for the first four */
    size_t operands;
    size_t takes; /* the size of the first operand, or 0 if it works number by number */
    size_t gives;
    /* What a call may leave out: all from argument `least` on, for which `usual` stands. */
    size_t least;
    double usual[6];
} FormulaOpInfo;

NEVER_NULL const FormulaOpInfo *formula_op_info(FormulaOp op);

typedef struct Formula Formula;
struct Formula {
    FormulaOp op;
    bool is_whole; /* its numbers are whole at all values */
    size_t size;
    const double *value; /* `size` numbers */
    size_t index;
    /* A parameter's name. Any other node may have one, under which a file holds it in `let`. */
    const char *name;
    size_t weight; /* its nodes, with shared ones counted each time; it saturates */
    size_t count;
    const Formula *const *operands;
    const Formula *unfolded; /* of a constant matrix: the calls that made it, for people; or NULL */
};

/* NULL does not vary either. */
static inline bool formula_varies(const Formula *formula)
{
    return formula && formula->op != FORMULA_CONSTANT;
}

NEVER_NULL const Formula *formula_number(Arena *arena, double number);
NEVER_NULL const Formula *formula_constant(Arena *arena, const double *numbers, size_t size);
NEVER_NULL const Formula *formula_of_floats(Arena *arena, const float *numbers, size_t size);
NEVER_NULL const Formula *formula_parameter(Arena *arena, const PipelineParameter *parameter);
NEVER_NULL const Formula *formula_slice(Arena *arena, const Formula *whole, size_t first,
                                        size_t size);
static inline const Formula *formula_item(Arena *arena, const Formula *whole, size_t index)
{
    return formula_slice(arena, whole, index, 1);
}
NEVER_NULL const Formula *formula_named(Arena *arena, const Formula *formula, const char *name);

/* For FORMULA_LIST, and for all from FORMULA_NEGATE on. The operands must fit. */
NEVER_NULL const Formula *formula_apply(Arena *arena, FormulaOp op, const Formula *const *operands,
                                        size_t count);
bool formula_operands_fit(FormulaOp op, const Formula *const *operands, size_t count);
/* FORMULA(arena, ADD, a, b) */
#define FORMULA(arena, op, ...)                                                                    \
    formula_apply((arena), FORMULA_##op, (const Formula *const[]){__VA_ARGS__},                    \
                  sizeof((const Formula *const[]){__VA_ARGS__}) / sizeof(const Formula *))

void formula_to_floats(const Formula *formula, float *numbers);
/* Whether they are written alike, apart from the names of `let`. Two NULLs are. */
bool formulas_equal(const Formula *a, const Formula *b);
/* Sets the flag of each parameter that it uses, by index. The formula may be NULL. */
void formula_mark_parameters(const Formula *formula, bool *used);

/* Builds formulas again at other values. Start one with its first two fields. */
typedef struct Revaluation {
    Arena *arena;
    const PipelineParameters *parameters;
    Map done; /* so that what was shared stays shared */
} Revaluation;

/* NULL gives NULL. */
const Formula *formula_at(Revaluation *revaluation, const Formula *formula);

typedef struct FormulaBounds {
    double low;
    double high;
} FormulaBounds;

/* What one of its numbers stays within while the parameters keep to their ranges. The bounds can be
 * wider than needed, and are infinite where nothing is known. */
FormulaBounds formula_bounds(const Formula *formula, size_t index,
                             const PipelineParameters *parameters);

/* As a file has it: "rate * 2". A named part stands as its name if `uses_names`. */
NEVER_NULL const char *formula_text(Arena *arena, const Formula *formula, bool uses_names);

#endif
