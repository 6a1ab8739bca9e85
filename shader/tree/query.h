/* Questions about a tree, and the removal of what it does not use. */
#ifndef GLSTEP_SHADER_TREE_QUERY_H
#define GLSTEP_SHADER_TREE_QUERY_H

#include "shader/tree/tree.h"

/* Sets Symbol.global. */
void tree_mark_globals(Tree *tree);
/* Sets Symbol.global, Symbol.uses and Function.reached throughout. With no main(), all functions
 * are reached. */
void tree_count_uses(Tree *tree);

/* The globals of one storage: those declared, in order, and then the built-in ones in use. It
 * counts uses first. Samplers are uniforms, and outputs are STORAGE_SYSTEM_OUT. */
Symbols tree_list(Tree *tree, Storage storage);
/* Like tree_list(), but it relies on the last tree_count_uses(). */
Symbols tree_list_counted(const Tree *tree, Storage storage);
static inline bool symbol_is_used(const Symbol *symbol)
{
    return symbol->uses.reads > 0 || symbol->uses.writes > 0;
}
/* A declared global, or a built-in one that the tree has mentioned; else NULL. */
Symbol *tree_find_global(const Tree *tree, const char *name);
/* The statement that declares a global, or NULL. */
Stmt *tree_find_declaration(const Tree *tree, const Symbol *symbol);
/* As Uses.whole, but for all the code, also that which main() does not reach. */
bool tree_uses_whole(Tree *tree, const Symbol *array);
/* Whether reachable code holds a statement of this kind: STMT_DISCARD, say. */
bool tree_has_stmt(Tree *tree, StmtKind kind);

/* The variable under any indices, fields and swizzles, or NULL. */
Symbol *expr_root(const Expr *expr);
bool expr_is_builtin_variable(const Expr *expr, const char *name);
bool expr_is_builtin_call(const Expr *expr, const char *name);
/* An assignment, ++ or --. */
bool expr_is_write(const Expr *expr);
/* Whether it assigns, or calls a function of the shader's own. */
bool expr_has_effects(const Expr *expr);
bool expr_mentions(const Expr *expr, const Symbol *symbol);
bool expr_has_comma(const Expr *expr);
/* Folds a constant expression, in single precision. False if it is not constant. */
bool expr_evaluate(Arena *arena, const Expr *expr, Value *value);
bool expr_evaluate_int(Arena *arena, const Expr *expr, int *value);

/* Removes the functions that main() does not reach, and the variables, constants, uniforms,
 * attributes and structs that nothing mentions. Varyings stay in a vertex shader. It counts no
 * uses. */
void tree_remove_unused(Tree *tree);
/* Also removes the assignments to variables that are never read, where that has no other effect.
 * It follows whole variables, not components. */
void tree_remove_dead_code(Tree *tree);

#endif
