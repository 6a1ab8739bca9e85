/* Builders of expressions and statements. They hold GLSL's type rules: each works out its result's
 * type, and converts ints to floats where GLSL 1.20 would. One that is misused sets Tree.fault
 * and still returns a node, so a caller checks once, with tree_validate(). */
#ifndef GLSTEP_SHADER_TREE_BUILD_H
#define GLSTEP_SHADER_TREE_BUILD_H

#include "shader/tree/tree.h"

/* A list of arguments: build_builtin(tree, "mix", ARGUMENTS(a, b, t)). */
typedef struct Operands {
    Expr *const *items;
    size_t count;
} Operands;
#define ARGUMENTS(...)                                                                             \
    ((Operands){(Expr *[]){__VA_ARGS__}, sizeof((Expr *[]){__VA_ARGS__}) / sizeof(Expr *)})

/* Any float prints as an expression that gives it back, even a negative or an infinite one. */
NEVER_NULL Expr *build_float(Tree *tree, float value);
NEVER_NULL Expr *build_int(Tree *tree, int value);
NEVER_NULL Expr *build_bool(Tree *tree, bool value);
/* A float or vecN; `vec4(1.0)` when all components have the same bits. */
NEVER_NULL Expr *build_vector(Tree *tree, const float *values, unsigned count);
/* A constant of any type, from type_components() scalars. */
NEVER_NULL Expr *build_value(Tree *tree, Type type, const double *scalars);

NEVER_NULL Expr *build_variable(Tree *tree, Symbol *symbol);
/* A gl_* variable. */
NEVER_NULL Expr *build_builtin_variable(Tree *tree, const char *name);
NEVER_NULL Expr *build_unary(Tree *tree, Operator op, Expr *operand);
NEVER_NULL Expr *build_binary(Tree *tree, Operator op, Expr *left, Expr *right);
/* OP_NONE gives =, OP_ADD gives +=. */
NEVER_NULL Expr *build_assign(Tree *tree, Operator op, Expr *target, Expr *value);
NEVER_NULL Expr *build_select(Tree *tree, Expr *condition, Expr *if_true, Expr *if_false);
/* Exactly these letters: "xy", "bgr". */
NEVER_NULL Expr *build_swizzle(Tree *tree, Expr *vector, const char *letters);
/* The same in its shortest form: it merges with a swizzle below it, leaves out one that changes
 * nothing, and spreads a scalar with a constructor. Lanes are 0 to 3. */
NEVER_NULL Expr *build_lanes(Tree *tree, Expr *vector, const unsigned char *lanes, unsigned count);
NEVER_NULL Expr *build_field(Tree *tree, Expr *structure, const char *name);
NEVER_NULL Expr *build_index(Tree *tree, Expr *base, Expr *index);
/* An element, column or component, by its number. */
NEVER_NULL Expr *build_member(Tree *tree, Expr *base, size_t index);
NEVER_NULL Expr *build_construct(Tree *tree, Type type, Operands arguments);
NEVER_NULL Expr *build_call(Tree *tree, Function *function, Operands arguments);
NEVER_NULL Expr *build_builtin(Tree *tree, const char *name, Operands arguments);
/* Builds a node again from its present operands, after their types have changed. */
NEVER_NULL Expr *build_again(Tree *tree, const Expr *expr);
/* Returns `value` as `type`, which it must have already but for ints that become floats. */
NEVER_NULL Expr *build_converted(Tree *tree, Expr *value, Type type);
/* Whether build_converted() can do that. */
bool type_converts(Type from, Type to);

/* Sets Tree.fault, unless it is set, and returns a stand-in. */
NEVER_NULL Expr *build_fault(Tree *tree, const char *format, ...) PRINTF_LIKE(2, 3);
/* The fault for a call that fits no overload. */
NEVER_NULL Expr *build_no_overload(Tree *tree, const char *name, Operands arguments);

/* Fill in what the kind needs. */
NEVER_NULL Stmt *stmt_new(Tree *tree, StmtKind kind);
NEVER_NULL Stmt *stmt_expr(Tree *tree, Expr *expr);
NEVER_NULL Stmt *stmt_assign(Tree *tree, Expr *target, Expr *value);
NEVER_NULL Stmt *stmt_set(Tree *tree, Symbol *variable, Expr *value);
/* `initialiser` may be NULL. It also gives a constant its value. */
NEVER_NULL Stmt *stmt_declare(Tree *tree, Symbol *symbol, Expr *initialiser);
/* Declares a local with a fresh name and the type of `value`: the statement's `symbol`. */
NEVER_NULL Stmt *stmt_local(Tree *tree, const char *wanted, Expr *value);
/* `then` may be NULL; push more to `body` and `otherwise`. */
NEVER_NULL Stmt *stmt_if(Tree *tree, Expr *condition, Stmt *then);
NEVER_NULL Stmt *stmt_return(Tree *tree, Expr *value);
/* The definition of a function, whose body may be filled in later. */
NEVER_NULL Stmt *stmt_function(Tree *tree, Function *function);

void stmts_push(Tree *tree, Stmts *list, Stmt *stmt);
void stmts_insert(Tree *tree, Stmts *list, size_t position, Stmts inserted);

#endif
