/* What the three files that compile a tree share. */
#ifndef GLSTEP_SHADER_EVAL_COMPILER_H
#define GLSTEP_SHADER_EVAL_COMPILER_H

#include "shader/eval/code.h"

/* The cells that hold a value of any type, in the order of Value. A swizzle or a constructor only
 * lists cells anew, and costs a run nothing. */
typedef struct Cells {
    const Cell *items;
    size_t count;
    Precision precision; /* PRECISION_DEFAULT for a literal or a bool, which takes on another's */
} Cells;

/* A variable, or a part of one. */
typedef struct Lvalue {
    Cells cells;
    Cell offset;   /* holds how far a computed index moves the cells; CELL_ZERO if there is none */
    CellSpan span; /* of the whole variable */
    const char *name;
    bool in_vector; /* whether the whole variable is one, so that its components have names */
} Lvalue;

typedef struct CompiledFunction {
    CodeBlock body;
    Lvalue result;
} CompiledFunction;

/* The precisions that a declaration gets if it names none. */
typedef struct DefaultPrecisions {
    Precision of[TYPE_STRUCT + 1];
} DefaultPrecisions;

typedef struct TreeCompiler {
    EvalCode *code;
    Tree *tree;
    Lvalue *variables;           /* by id; empty until first needed */
    CompiledFunction *functions; /* by id */
    const Lvalue *result;        /* of the function being compiled */
    DefaultPrecisions defaults;
    Cells zeros;
} TreeCompiler;

/* In statement.c. */
NEVER_NULL const Lvalue *compile_variable(TreeCompiler *compiler, const Symbol *symbol);
NEVER_NULL CompiledFunction *compile_signature(TreeCompiler *compiler, const Function *function);
/* Cells that no variable has. */
Lvalue compile_temporary(TreeCompiler *compiler, size_t count, Precision precision);
Precision compile_precision(const TreeCompiler *compiler, Type type, Precision declared);

/* In expression.c. */
Cells compile_expr(TreeCompiler *compiler, const Expr *expr);
void compile_store(TreeCompiler *compiler, const Lvalue *target, Type type, Cells value);
NEVER_NULL Cell *compile_list(const TreeCompiler *compiler, size_t count);
/* Sets the kind of number that the next operations work in. */
void compile_in(TreeCompiler *compiler, BaseType base, Precision precision);
/* A scalar has its value in every lane. */
static inline Cell cells_lane(Cells cells, size_t lane)
{
    return cells.items[cells.count == 1 ? 0 : lane];
}
/* A column vector is a matrix of one column, and a row vector one of one row. */
void compile_product(TreeCompiler *compiler, const Cell *left, const Cell *right, size_t rows,
                     size_t inner, size_t columns, Cell *product);

/* In builtin.c. It fills in a cell for each component of the result. */
void compile_builtin(TreeCompiler *compiler, const Expr *call, const Cells *arguments,
                     Cell *result);

#endif
