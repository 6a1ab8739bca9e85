/* Builders of statements. */
#include "shader/tree/build.h"
#include "shader/tree/query.h"

#include <string.h>

Stmt *stmt_new(Tree *tree, StmtKind kind)
{
    Stmt *stmt = arena_new(tree->arena, Stmt);
    stmt->kind = kind;
    stmt->location = tree->here;
    return stmt;
}

Stmt *stmt_expr(Tree *tree, Expr *expr)
{
    Stmt *stmt = stmt_new(tree, STMT_EXPR);
    stmt->expr = expr;
    return stmt;
}

Stmt *stmt_assign(Tree *tree, Expr *target, Expr *value)
{
    return stmt_expr(tree, build_assign(tree, OP_NONE, target, value));
}

Stmt *stmt_set(Tree *tree, Symbol *variable, Expr *value)
{
    return stmt_assign(tree, build_variable(tree, variable), value);
}

Stmt *stmt_declare(Tree *tree, Symbol *symbol, Expr *initialiser)
{
    Stmt *stmt = stmt_new(tree, STMT_DECLARE);
    stmt->symbol = symbol;
    if (initialiser)
        stmt->expr = build_converted(tree, initialiser, symbol->type);
    const bool constant = symbol->storage == STORAGE_CONST || symbol->storage == STORAGE_DEFINE;
    if (constant && !initialiser)
        build_fault(tree, "the constant '%s' needs an initialiser", symbol->name);
    if (!tree->fault && initialiser && (constant || symbol->storage == STORAGE_UNIFORM) &&
        !expr_evaluate(tree->arena, stmt->expr, &symbol->value))
        build_fault(tree, "the initialiser of '%s' must be a constant expression", symbol->name);
    return stmt;
}

Stmt *stmt_local(Tree *tree, const char *wanted, Expr *value)
{
    Symbol *symbol = symbol_new(tree, tree_fresh_name(tree, wanted), value->type, STORAGE_VARIABLE);
    return stmt_declare(tree, symbol, value);
}

Stmt *stmt_if(Tree *tree, Expr *condition, Stmt *then)
{
    Stmt *stmt = stmt_new(tree, STMT_IF);
    stmt->expr = build_converted(tree, condition, type_vector(TYPE_BOOL, 1));
    if (then)
        stmts_push(tree, &stmt->body, then);
    return stmt;
}

Stmt *stmt_return(Tree *tree, Expr *value)
{
    Stmt *stmt = stmt_new(tree, STMT_RETURN);
    stmt->expr = value;
    return stmt;
}

Stmt *stmt_function(Tree *tree, Function *function)
{
    Stmt *stmt = stmt_new(tree, STMT_FUNCTION);
    stmt->function = function;
    function->defined = true;
    return stmt;
}

void stmts_push(Tree *tree, Stmts *list, Stmt *stmt)
{
    vec_push(tree->arena, list, stmt);
}

void stmts_insert(Tree *tree, Stmts *list, size_t position, Stmts inserted)
{
    if (inserted.count == 0)
        return;
    const size_t moved = list->count - position;
    for (size_t i = 0; i < inserted.count; i++)
        stmts_push(tree, list, NULL);
    Stmt **gap = list->items + position;
    memmove(gap + inserted.count, gap, moved * sizeof *gap);
    memcpy(gap, inserted.items, inserted.count * sizeof *gap);
}
