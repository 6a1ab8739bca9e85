/* Changes to a tree that several steps make. */
#ifndef GLSTEP_MIGRATE_SHARED_EDIT_H
#define GLSTEP_MIGRATE_SHARED_EDIT_H

#include "shader/tree/build.h"

/* A copy with symbols of its own, under the given name. It is not yet in the tree. */
NEVER_NULL Function *function_copy(Tree *tree, const Function *function, const char *name);

/* A copy that declares symbols of its own, and mentions `to` in place of `from`. */
Stmts stmts_copy(Tree *tree, Stmts list, const Symbol *from, Symbol *to);

/* Declares a global under exactly this name, which nothing else in the tree may have. */
NEVER_NULL Symbol *declare_global(Tree *tree, const char *name, Type type, Storage storage);

/* Makes every mention of `from` one of `to`, which has the same type. */
void replace_symbol(Tree *tree, const Symbol *from, Symbol *to);

/* Makes main() start by setting each global variable that changes, or has no constant value. */
void move_initialisers_to_main(Tree *tree);

/* Turns main() into a function that can be called more than once, and adds an empty main(). */
NEVER_NULL Function *main_to_function(Tree *tree, const char *wanted);

/* Writes each ftransform() out as a product, in which gl_Vertex can then be replaced. */
void expand_ftransform(Tree *tree);

/* The built-in variable if reachable code mentions it, else NULL. Uses must have been counted. */
Symbol *used_builtin(const Tree *tree, const char *name);

static inline Expr *build_element(Tree *tree, const char *builtin, unsigned index)
{
    return build_member(tree, build_builtin_variable(tree, builtin), index);
}

static inline Stmt *stmt_call(Tree *tree, Function *function)
{
    return stmt_expr(tree, build_call(tree, function, (Operands){0}));
}

#endif
