/* The one typed syntax tree of a shader. The ARB and GLSL parsers produce it, steps change it, and
 * one printer turns it into GLSL. Names are resolved and conversions are explicit. Everything
 * lives in the tree's arena. No node may stand in two places: copy it with expr_clone(). */
#ifndef GLSTEP_SHADER_TREE_TREE_H
#define GLSTEP_SHADER_TREE_TREE_H

#include "core/base/map.h"
#include "core/gl/shader.h"
#include "shader/tree/type.h"

#include <stdint.h>

typedef enum Dialect { DIALECT_110, DIALECT_120, DIALECT_ES100 } Dialect;

typedef enum Storage {
    STORAGE_VARIABLE, /* local or global */
    STORAGE_CONST,
    STORAGE_DEFINE, /* a constant that is printed as a #define */
    STORAGE_UNIFORM,
    STORAGE_ATTRIBUTE,
    STORAGE_VARYING,
    STORAGE_SYSTEM_IN,  /* gl_FragCoord, gl_FrontFacing, gl_PointCoord */
    STORAGE_SYSTEM_OUT, /* gl_Position, gl_FragColor, gl_FragData and their like */
    STORAGE_IN,         /* the rest are parameters */
    STORAGE_CONST_IN,
    STORAGE_OUT,
    STORAGE_INOUT,
} Storage;

/* A constant's scalars in order: by element, by field, by column. Booleans are 0 and 1. */
typedef struct Value {
    size_t count;
    const double *scalars;
} Value;

/* What tree_count_uses() found in the code that main() can reach. */
typedef struct Uses {
    unsigned reads;
    unsigned writes;
    uint64_t elements; /* of an array: one bit for each constant index below 64 */
    unsigned extent;   /* of an array: one more than the largest constant index */
    bool whole;        /* an array with an index that is no constant, or with none */
    Location first;
} Uses;

typedef struct Symbol {
    const char *name;
    size_t id;
    Location location;
    Type type;
    Storage storage;
    Precision precision;
    bool global;
    bool builtin; /* gl_*; it has no declaration */
    bool invariant;
    bool centroid;
    bool loop_index; /* set by tree_mark_loop_indices() */
    Expr *length;    /* how the author wrote an array's length; may be NULL */
    Value value;     /* of a constant, or of a uniform's initialiser; else empty */
    Uses uses;
} Symbol;
typedef VEC(Symbol *) Symbols;

typedef struct Stmt Stmt;
typedef VEC(Stmt *) Stmts;
typedef VEC(Expr *) Exprs;

typedef struct Function {
    const char *name;
    size_t id;
    Location location;
    Type result;
    Precision precision;
    Symbols parameters;
    Stmts body;
    bool defined;
    bool imported; /* a helper from one of glstep's own files */
    bool reached;  /* from main(); set by tree_count_uses() */
} Function;

typedef enum Operator {
    OP_NONE,
    OP_ADD,
    OP_SUBTRACT,
    OP_MULTIPLY,
    OP_DIVIDE,
    OP_LESS,
    OP_GREATER,
    OP_LESS_EQUAL,
    OP_GREATER_EQUAL,
    OP_EQUAL,
    OP_NOT_EQUAL,
    OP_AND,
    OP_XOR,
    OP_OR,
    OP_COMMA,
    OP_PLUS, /* the rest are unary */
    OP_NEGATE,
    OP_NOT,
    OP_PRE_INCREMENT,
    OP_PRE_DECREMENT,
    OP_POST_INCREMENT,
    OP_POST_DECREMENT,
    OP_COUNT,
} Operator;

NEVER_NULL const char *operator_text(Operator op);

/* Beside each kind stand the fields that it uses, in backquotes, and then its operands. */
typedef enum ExprKind {
    EXPR_LITERAL,   /* `number`: a float, int or bool */
    EXPR_VARIABLE,  /* `symbol` */
    EXPR_UNARY,     /* `op`; operand */
    EXPR_BINARY,    /* `op`; left, right */
    EXPR_ASSIGN,    /* `op`, which is OP_NONE for a plain =; target, value */
    EXPR_SELECT,    /* condition, if true, if false */
    EXPR_SWIZZLE,   /* `swizzle`; vector */
    EXPR_FIELD,     /* `field`; struct */
    EXPR_INDEX,     /* array, matrix or vector; index */
    EXPR_CONSTRUCT, /* arguments */
    EXPR_CALL,      /* `function`; arguments */
    EXPR_BUILTIN,   /* `builtin`; arguments */
} ExprKind;

/* As many lanes count as the expression has rows. */
typedef struct Swizzle {
    unsigned char lanes[4];
    unsigned char alphabet; /* 0 xyzw, 1 rgba, 2 stpq */
} Swizzle;

bool swizzle_parse(const char *letters, Swizzle *swizzle);

typedef struct Builtin Builtin;

struct Expr {
    ExprKind kind;
    Type type;
    Location location;
    unsigned depth; /* of the expression as it was built */
    bool constant;  /* whether it was a constant expression as it was built */
    size_t count;
    Expr **operands;
    union {
        double number;
        Symbol *symbol;
        Operator op;
        Swizzle swizzle;
        size_t field;
        Function *function;
        const Builtin *builtin;
    };
};

typedef enum StmtKind {
    STMT_EMPTY,   /* prints only its comment */
    STMT_EXPR,    /* `expr` */
    STMT_DECLARE, /* `symbol`, and `expr` as its initialiser or NULL */
    STMT_STRUCT,  /* `structure` */
    STMT_BLOCK,   /* `body` */
    STMT_IF,      /* `expr`, `body`, `otherwise` */
    STMT_FOR,     /* `init`, `expr` or NULL, `step` or NULL, `body` */
    STMT_WHILE,   /* `expr`, `body` */
    STMT_DO,      /* `body`, `expr` */
    STMT_RETURN,  /* `expr` or NULL */
    STMT_BREAK,
    STMT_CONTINUE,
    STMT_DISCARD,
    STMT_PRECISION, /* `precision`, `type` */
    STMT_PROTOTYPE, /* `function` */
    STMT_FUNCTION,  /* `function` */
} StmtKind;

struct Stmt {
    StmtKind kind;
    Location location;
    /* Comments are bare text with no comment marks, and may have several lines. */
    const char *comment; /* above the statement */
    const char *remark;  /* at the end of its first line */
    bool spaced;         /* a blank line stands above it */
    bool cut_off;        /* a loop that a step has limited to fewer turns than it may need */
    Expr *expr;
    Expr *step;
    Stmts init; /* one expression statement, or declarations of one type */
    Stmts body;
    Stmts otherwise;
    Symbol *symbol;
    Function *function;
    Struct *structure;
    Precision precision;
    Type type;
};

static inline bool stmt_is_loop(const Stmt *stmt)
{
    return stmt->kind == STMT_FOR || stmt->kind == STMT_WHILE || stmt->kind == STMT_DO;
}

/* What an id stands for: one of the three, or none once it has been removed. */
typedef struct Entity {
    Symbol *symbol;
    Function *function;
    Struct *structure;
} Entity;

typedef struct Tree {
    Arena *arena;
    const char *file;
    Stage stage;
    Dialect dialect;
    /* If set, tree_to_shader() stores this tree in the shader instead of text, so steps need not
     * print and parse, and errors point into the original file. Clear it to get text again. */
    bool travels;
    bool has_nv_draw_buffers; /* its #extension for gl_FragData is NV's, and not EXT's */
    const char *comment;      /* at the head of the file */
    Stmts globals;            /* in order; the printer works out #version and #extension itself */
    Function *main;           /* NULL only in a shader that is one part of its stage */
    Symbols builtins;         /* those that tree_builtin() has given out */
    size_t id_count;      /* symbols, functions and structs have ids below it, for side tables */
    Location here;        /* builders give this place to what they make */
    const char *fault;    /* the first misuse of a builder; tree_validate() reports it */
    size_t conversions;   /* how many ints the builders have turned into floats unasked */
    Map names;            /* every name in any scope */
    VEC(Entity) entities; /* by id */
    size_t preamble;      /* no function stands among this many globals */
    Map origins;          /* by name: what it was, or would be if that were free */
    Map builtin_names;
    Map imports;
} Tree;

/* It has no main() yet. */
NEVER_NULL Tree *tree_new(Arena *arena, const char *file, Stage stage, Dialect dialect);
/* A deep copy, in the same arena. Ids stay the same. */
NEVER_NULL Tree *tree_clone(const Tree *tree);
/* The copy refers to the same symbols. */
NEVER_NULL Expr *expr_clone(Tree *tree, const Expr *expr);

/* True for keywords and reserved words of any of the three dialects, and for the names that GLSL
 * keeps for itself: gl_*, GL_* and those with two underscores in a row. */
bool name_is_reserved(const char *name);
/* Returns `wanted`, or a name like it, that is legal in all dialects, hides no built-in function
 * and is new to the tree. The name is then taken. */
NEVER_NULL const char *tree_fresh_name(Tree *tree, const char *wanted);
/* Keeps tree_fresh_name() from giving out this name, say because the other stage has it. */
void tree_take_name(Tree *tree, const char *name);
void tree_take_names(Tree *tree, const Tree *other);
bool tree_has_name(const Tree *tree, const char *name);
/* Enters it in Tree.origins, unless the two are the same. */
void tree_note_origin(Tree *tree, const char *name, const char *origin);

/* These three use the name as it is, and declare nothing. */
NEVER_NULL Symbol *symbol_new(Tree *tree, const char *name, Type type, Storage storage);
NEVER_NULL Function *function_new(Tree *tree, const char *name, Type result);
NEVER_NULL Struct *struct_new(Tree *tree, const char *name);

/* Declares a global with a fresh name, after the globals that stand before the first function.
 * `initialiser` may be NULL. */
NEVER_NULL Symbol *tree_add_global(Tree *tree, const char *wanted, Type type, Storage storage,
                                   Expr *initialiser);
/* Puts a declaration, struct or function just before the first function. */
void tree_insert_global(Tree *tree, Stmt *stmt);
/* Appends an empty `void main()`. */
NEVER_NULL Function *tree_add_main(Tree *tree);
/* Makes `last` run whenever main() ends, also by an early return. */
void tree_append_to_main(Tree *tree, Stmts last);
void tree_prepend_to_main(Tree *tree, Stmts first);

/* The tree's symbol for a gl_* variable of its stage, or NULL if there is no such variable. */
Symbol *tree_builtin(Tree *tree, const char *name);

/* Checks types, scopes and jumps. A failure is a fault in glstep, not in the user's shader. */
bool tree_validate(Tree *tree, Error *error);

#endif
