/* Brook's kernels, parsed and typed. Names are resolved and conversions are explicit. lower.h makes
 * shaders of them, and evaluate.h runs them on the CPU. docs/brook.md has the language. */
#ifndef GLSTEP_SHADER_BROOK_KERNEL_H
#define GLSTEP_SHADER_BROOK_KERNEL_H

#include "shader/glsl/lexer.h"

/* Past these, a file is ERROR_LIMIT. The preprocessor's limits are those of glsl.h. */
enum {
    KERNEL_MAX_NESTING = 100, /* of statements and brackets */
    KERNEL_MAX_DEPTH = 500,   /* of an expression: a + b + c is three deep */
    KERNEL_MAX_CALL_DEPTH = 32,
    KERNEL_MAX_SCALARS = 1024, /* in one variable */
    KERNEL_MAX_PARAMETERS = 128,
    KERNEL_MAX_KERNELS = 1024,
};

/* In the order in which operands are promoted. */
typedef enum KernelBase {
    KERNEL_VOID,
    KERNEL_BOOL,
    KERNEL_CHAR,
    KERNEL_UCHAR,
    KERNEL_INT,
    KERNEL_UINT,
    KERNEL_FIXED, /* a float, that a stream keeps as one of 256 steps from 0 to 1 */
    KERNEL_FLOAT,
    KERNEL_STRUCT,
} KernelBase;

typedef struct KernelStruct KernelStruct;

typedef struct KernelType {
    KernelBase base;
    unsigned lanes;  /* 1 to 4; 1 for a struct */
    unsigned length; /* of an array, with its rows laid end to end; else 0 */
    const KernelStruct *structure;
} KernelType;

typedef struct KernelField {
    const char *name;
    KernelType type;
    size_t first; /* its first scalar, among the struct's */
} KernelField;

struct KernelStruct {
    const char *name;   /* for shaders */
    const char *c_name; /* "Pair" or "struct pair" */
    VEC(KernelField) fields;
    size_t scalars;
    unsigned depth;
    bool is_matrix; /* its fields are the rows */
};

static inline KernelType kernel_type(KernelBase base, unsigned lanes)
{
    return (KernelType){.base = base, .lanes = lanes};
}

static inline bool kernel_base_is_whole(KernelBase base)
{
    return base >= KERNEL_BOOL && base <= KERNEL_UINT;
}

static inline bool kernel_type_is_matrix(KernelType type)
{
    return type.structure && type.structure->is_matrix && type.length == 0;
}

/* A scalar or a vector. */
bool kernel_type_is_numeric(KernelType type);
bool kernel_types_equal(KernelType a, KernelType b);
size_t kernel_type_scalars(KernelType type);
/* As the host's C spells it. */
NEVER_NULL const char *kernel_type_name(Arena *arena, KernelType type);
/* Reads a name such as float3 or uchar. */
bool kernel_type_parse(const char *name, KernelType *type);

/* A scalar or vector inside an element. A stream has one texture for each. */
typedef struct KernelPart {
    const char *path; /* "", or its fields: ".position" */
    KernelType type;
    size_t first;  /* among the element's scalars */
    size_t offset; /* bytes, in the host's memory */
} KernelPart;

typedef struct KernelParts {
    KernelPart *items;
    size_t count;
    size_t capacity;
    size_t size; /* bytes of the whole element */
} KernelParts;

KernelParts kernel_type_parts(Arena *arena, KernelType type);

typedef enum KernelRole {
    ROLE_LOCAL,
    ROLE_CONSTANT,
    ROLE_INPUT,
    ROLE_ITERATOR,
    ROLE_GATHER,
    ROLE_OUTPUT,
    ROLE_ACCUMULATOR,
} KernelRole;

typedef struct KernelVariable {
    const char *name;
    Location location;
    KernelType type; /* of a stream or a gather array, that of one element */
    KernelRole role;
    size_t index;     /* among its kernel's variables, where the parameters come first */
    size_t cell;      /* its first scalar, among those of the whole file */
    unsigned columns; /* of a local array with two dimensions; else 0 */
    bool is_const;
    bool has_value; /* it is a constant scalar, and `value` is known */
    double value;
    bool wants_index; /* `indexof` is taken of it, here or in a kernel that it is passed to */
} KernelVariable;

typedef enum KernelOperator {
    DO_ADD,
    DO_SUBTRACT,
    DO_MULTIPLY,
    DO_DIVIDE, /* truncates if its type is whole */
    DO_REMAINDER,
    DO_SHIFT_LEFT,
    DO_SHIFT_RIGHT,
    DO_BIT_AND, /* these three see a negative number as two's complement */
    DO_BIT_OR,
    DO_BIT_XOR,
    DO_LESS,
    DO_GREATER,
    DO_LESS_EQUAL,
    DO_GREATER_EQUAL,
    DO_EQUAL,
    DO_NOT_EQUAL,
    DO_AND, /* of scalars, these two may leave their second operand out */
    DO_OR,
    DO_COMMA,
    DO_NEGATE,
    DO_NOT,
} KernelOperator;

/* Cg's library. All work lane by lane, up to CG_ALL. */
// clang-format off
#define CG_FUNCTIONS(X) \
    X(ABS, abs, 1) X(MIN, min, 2) X(MAX, max, 2) X(CLAMP, clamp, 3) X(SIGN, sign, 1) \
    X(FLOOR, floor, 1) X(CEIL, ceil, 1) X(TRUNC, trunc, 1) X(ROUND, round, 1) X(FRAC, frac, 1) \
    X(FMOD, fmod, 2) X(SATURATE, saturate, 1) X(LERP, lerp, 3) X(STEP, step, 2) \
    X(SMOOTHSTEP, smoothstep, 3) X(SQRT, sqrt, 1) X(RSQRT, rsqrt, 1) X(POW, pow, 2) \
    X(EXP, exp, 1) X(EXP2, exp2, 1) X(LOG, log, 1) X(LOG2, log2, 1) X(LOG10, log10, 1) \
    X(SIN, sin, 1) X(COS, cos, 1) X(TAN, tan, 1) X(ASIN, asin, 1) X(ACOS, acos, 1) \
    X(ATAN, atan, 1) X(ATAN2, atan2, 2) X(SINH, sinh, 1) X(COSH, cosh, 1) X(TANH, tanh, 1) \
    X(RADIANS, radians, 1) X(DEGREES, degrees, 1) \
    X(ISFINITE, isfinite, 1) X(ISINF, isinf, 1) X(ISNAN, isnan, 1) \
    X(ALL, all, 1) X(ANY, any, 1) X(DOT, dot, 2) X(LENGTH, length, 1) X(DISTANCE, distance, 2) \
    X(NORMALIZE, normalize, 1) X(REFLECT, reflect, 2) X(CROSS, cross, 2)
// clang-format on

#define CG_ENUMERATOR(upper, lower, arity) CG_##upper,
typedef enum CgFunction { CG_FUNCTIONS(CG_ENUMERATOR) CG_COUNT } CgFunction;

NEVER_NULL const char *cg_function_name(CgFunction function);

/* Beside each kind stand the fields that it uses, in backquotes, and then its operands. An operand
 * of a binary operator has the lanes of the result, or is a scalar. */
typedef enum KernelExprKind {
    NODE_NUMBER,    /* `number` */
    NODE_VARIABLE,  /* `variable` */
    NODE_CONVERT,   /* value; a scalar is spread, and a longer vector is cut */
    NODE_UNARY,     /* `op`; operand */
    NODE_BINARY,    /* `op`; left, right */
    NODE_ASSIGN,    /* `gives_old`; target, value. In `a += b`, the value holds the target too. */
    NODE_SELECT,    /* condition, if true, if false; a vector chooses lane by lane */
    NODE_SWIZZLE,   /* `lanes`; scalar or vector */
    NODE_FIELD,     /* `field`; struct */
    NODE_ELEMENT,   /* array or vector, whole index */
    NODE_CONSTRUCT, /* the parts of a vector, or the members of a struct or an array */
    NODE_CALL,      /* `callee`; arguments, where a gather array is a NODE_VARIABLE */
    NODE_LIBRARY,   /* `function`; arguments, which all have the same lanes */
    NODE_GATHER,    /* `variable`; a float2 of column and row */
    NODE_INDEXOF,   /* `variable` */
} KernelExprKind;

typedef struct Kernel Kernel;
typedef struct KernelFile KernelFile;

typedef struct KernelExpr {
    KernelExprKind kind;
    KernelType type;
    Location location;
    unsigned depth;
    bool is_literal; /* made of written numbers only, so that 7 / 2 is 3.5 */
    bool has_effects;
    size_t count;
    const struct KernelExpr **operands;
    union {
        double number;
        KernelVariable *variable;
        KernelOperator op;
        bool gives_old;
        unsigned char lanes[4];
        const KernelField *field;
        Kernel *callee;
        CgFunction function;
    };
} KernelExpr;

typedef enum KernelStmtKind {
    CLAUSE_EXPR,    /* `expr` */
    CLAUSE_DECLARE, /* `variable`, `expr` or NULL for zeros */
    CLAUSE_BLOCK,   /* `body` */
    CLAUSE_IF,      /* `expr`, `body`, `otherwise` */
    CLAUSE_FOR,     /* `init`, `expr` or NULL, `step` or NULL, `body`; also a `while` */
    CLAUSE_DO,      /* `body`, `expr` */
    CLAUSE_RETURN,  /* `expr` or NULL */
    CLAUSE_BREAK,
    CLAUSE_CONTINUE,
} KernelStmtKind;

typedef struct KernelStmt KernelStmt;
typedef VEC(KernelStmt *) KernelStmts;

struct KernelStmt {
    KernelStmtKind kind;
    Location location;
    const char *comment;
    size_t index; /* among those of the whole file */
    const KernelExpr *expr;
    const KernelExpr *step;
    const KernelVariable *variable;
    KernelStmts init;
    KernelStmts body;
    KernelStmts otherwise;
};

struct Kernel {
    const char *name;
    Location location;
    const char *comment;
    const KernelFile *file;
    const Token *opening; /* of its body */
    KernelType result;
    size_t parameter_count;
    VEC(KernelVariable *) variables;
    KernelStmts body;
    VEC(const KernelExpr *) calls;
    VEC(double) numbers; /* that are written in it */
    bool is_reduction;
    bool is_called; /* by another kernel */
    bool is_plain;  /* a function of the host, not marked `kernel`, that a kernel calls */
    bool is_refused;
};

/* What lies outside glstep's Brook. */
typedef struct KernelRefusal {
    Location location;
    const char *what; /* "vout" */
    const char *way_out;
    bool needs_file; /* it is no fault of this file: another is missing */
} KernelRefusal;

struct KernelFile {
    Arena *arena;
    ShaderText text;
    VEC(Kernel *) kernels;
    VEC(KernelRefusal) refusals;
    Strings notes; /* on what C would read otherwise */
    size_t cell_count;
    size_t stmt_count;
    /* For reading the host. */
    Tokens written; /* of all files, without directives and skipped branches, and not expanded */
    VEC(Macro *) macros;
    Tokens skipped_undefs;
    Map types;                /* KernelType, by the name of a typedef or by "struct TAG" */
    VEC(KernelType) matrices; /* those of Cg's types that the file has a use for */
};

/* Reads the kernels of a Brook file, and passes over its host code. A kernel that is refused is no
 * error yet: see kernel_file_accept(). An error has the place, the line and a caret. */
KernelFile *kernel_file_read(Arena *arena, const ShaderText *text, Error *error);
/* Fails with the first refusal, if there is one. */
bool kernel_file_accept(const KernelFile *file, Error *error);
Kernel *kernel_find(const KernelFile *file, const char *name);

/* Whether it can run over streams, and is no mere helper. The error says why not. */
bool kernel_is_entry(const Kernel *kernel, Error *error);

static inline bool role_is_read(KernelRole role)
{
    return role == ROLE_INPUT || role == ROLE_ITERATOR || role == ROLE_GATHER;
}

static inline bool role_is_written(KernelRole role)
{
    return role == ROLE_OUTPUT || role == ROLE_ACCUMULATOR;
}

/* 1 for a bracket that opens, -1 for one that closes, else 0. */
int token_bracket_step(const Token *token);
/* One past the last token of the declaration or function that starts at `first`, at file scope. */
size_t tokens_declaration_end(Tokens tokens, size_t first);
/* Whether that is a kernel or a kernel's prototype. */
bool tokens_start_kernel(Tokens tokens, size_t first);
/* Reads the words of a type, such as `unsigned char`, from `*position` on. */
bool tokens_read_type(const KernelFile *file, Tokens tokens, size_t *position, KernelType *type);
/* The way out for a type that glstep's Brook lacks, such as double2; else NULL. */
const char *refused_type_way_out(const char *name);

#endif
