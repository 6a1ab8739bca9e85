/* Counts how a shader uses its variables, and answers small questions about expressions. */
#include "shader/tree/query.h"

#include "shader/tree/builtin.h"
#include "shader/tree/walk.h"

#include <string.h>

typedef VEC(Function *) Functions;

static void reach(Tree *tree, Functions *pending, Function *function)
{
    if (!function->reached)
        vec_push(tree->arena, pending, function);
    function->reached = true;
}

static bool has_constant_index(const Walk *walk, const Expr *array, int *index)
{
    const Expr *parent = walk->parent;
    return parent && parent->kind == EXPR_INDEX && parent->operands[0] == array &&
           expr_evaluate_int(walk->tree->arena, parent->operands[1], index) && *index >= 0;
}

static bool stop_at_whole(Walk *walk, Expr *expr)
{
    int index;
    walk->stop = expr->kind == EXPR_VARIABLE && expr->symbol == walk->context &&
                 !has_constant_index(walk, expr, &index);
    return true;
}

bool tree_uses_whole(Tree *tree, const Symbol *array)
{
    Walk walk = {.tree = tree, .context = (void *)array, .enter_expr = stop_at_whole};
    return !walk_stmts(&walk, &tree->globals);
}

static void count_element(Walk *walk, const Expr *array)
{
    Uses *uses = &array->symbol->uses;
    int index;
    if (!has_constant_index(walk, array, &index)) {
        uses->whole = true;
        return;
    }
    if (index < 64)
        uses->elements |= UINT64_C(1) << index;
    if ((unsigned)index >= uses->extent)
        uses->extent = (unsigned)index + 1;
}

static bool count_use(Walk *walk, Expr *expr)
{
    if (expr->kind == EXPR_CALL)
        reach(walk->tree, walk->context, expr->function);
    if (expr->kind != EXPR_VARIABLE)
        return true;
    Uses *uses = &expr->symbol->uses;
    if (!symbol_is_used(expr->symbol))
        uses->first = expr->location;
    uses->reads += walk->access != ACCESS_WRITE;
    uses->writes += walk->access != ACCESS_READ;
    if (expr->type.length > 0)
        count_element(walk, expr);
    return true;
}

void tree_mark_globals(Tree *tree)
{
    for (size_t i = 0; i < tree->globals.count; i++) {
        if (tree->globals.items[i]->kind == STMT_DECLARE)
            tree->globals.items[i]->symbol->global = true;
    }
}

void tree_count_uses(Tree *tree)
{
    tree_mark_globals(tree);
    const Location here = tree->here;
    for (size_t id = 0; id < tree->id_count; id++) {
        const Entity entity = tree->entities.items[id];
        if (entity.symbol)
            entity.symbol->uses = (Uses){0};
        if (entity.function)
            entity.function->reached = false;
    }
    Functions pending = {0};
    Walk walk = {.tree = tree, .context = &pending, .enter_expr = count_use};
    for (size_t i = 0; i < tree->globals.count; i++) {
        const Stmt *stmt = tree->globals.items[i];
        if (stmt->expr)
            walk_expr(&walk, stmt->expr);
        if (stmt->kind == STMT_FUNCTION && (!tree->main || stmt->function == tree->main))
            reach(tree, &pending, stmt->function);
    }
    for (size_t i = 0; i < pending.count; i++)
        walk_stmts(&walk, &pending.items[i]->body);
    tree->here = here;
}

Symbols tree_list(Tree *tree, Storage storage)
{
    tree_count_uses(tree);
    return tree_list_counted(tree, storage);
}

Symbols tree_list_counted(const Tree *tree, Storage storage)
{
    Symbols list = {0};
    for (size_t i = 0; i < tree->globals.count; i++) {
        const Stmt *stmt = tree->globals.items[i];
        if (stmt->kind == STMT_DECLARE && stmt->symbol->storage == storage)
            vec_push(tree->arena, &list, stmt->symbol);
    }
    for (size_t i = 0; i < tree->builtins.count; i++) {
        Symbol *symbol = tree->builtins.items[i];
        if (symbol->storage == storage && symbol_is_used(symbol))
            vec_push(tree->arena, &list, symbol);
    }
    return list;
}

Symbol *tree_find_global(const Tree *tree, const char *name)
{
    for (size_t i = 0; i < tree->globals.count; i++) {
        const Stmt *stmt = tree->globals.items[i];
        if (stmt->kind == STMT_DECLARE && strcmp(stmt->symbol->name, name) == 0)
            return stmt->symbol;
    }
    for (size_t i = 0; i < tree->builtins.count; i++)
        if (strcmp(tree->builtins.items[i]->name, name) == 0)
            return tree->builtins.items[i];
    return NULL;
}

Stmt *tree_find_declaration(const Tree *tree, const Symbol *symbol)
{
    for (size_t i = 0; i < tree->globals.count; i++) {
        Stmt *stmt = tree->globals.items[i];
        if (stmt->kind == STMT_DECLARE && stmt->symbol == symbol)
            return stmt;
    }
    return NULL;
}

static bool stop_at_kind(Walk *walk, Stmt *stmt)
{
    walk->stop = stmt->kind == *(const StmtKind *)walk->context;
    return stmt->kind != STMT_FUNCTION || stmt->function->reached;
}

bool tree_has_stmt(Tree *tree, StmtKind kind)
{
    tree_count_uses(tree);
    Walk walk = {.tree = tree, .context = &kind, .enter_stmt = stop_at_kind};
    return !walk_stmts(&walk, &tree->globals);
}

Symbol *expr_root(const Expr *expr)
{
    while (expr->kind == EXPR_SWIZZLE || expr->kind == EXPR_FIELD || expr->kind == EXPR_INDEX)
        expr = expr->operands[0];
    return expr->kind == EXPR_VARIABLE ? expr->symbol : NULL;
}

bool expr_is_builtin_variable(const Expr *expr, const char *name)
{
    return expr->kind == EXPR_VARIABLE && expr->symbol->builtin &&
           strcmp(expr->symbol->name, name) == 0;
}

bool expr_is_builtin_call(const Expr *expr, const char *name)
{
    return expr->kind == EXPR_BUILTIN && strcmp(expr->builtin->name, name) == 0;
}

bool expr_is_write(const Expr *expr)
{
    return expr->kind == EXPR_ASSIGN || (expr->kind == EXPR_UNARY && expr->op >= OP_PRE_INCREMENT);
}

bool expr_has_effects(const Expr *expr)
{
    if (expr->kind == EXPR_CALL || expr_is_write(expr))
        return true;
    for (size_t i = 0; i < expr->count; i++)
        if (expr_has_effects(expr->operands[i]))
            return true;
    return false;
}

bool expr_mentions(const Expr *expr, const Symbol *symbol)
{
    for (size_t i = 0; i < expr->count; i++)
        if (expr_mentions(expr->operands[i], symbol))
            return true;
    return expr->kind == EXPR_VARIABLE && expr->symbol == symbol;
}

bool expr_has_comma(const Expr *expr)
{
    for (size_t i = 0; i < expr->count; i++)
        if (expr_has_comma(expr->operands[i]))
            return true;
    return expr->kind == EXPR_BINARY && expr->op == OP_COMMA;
}
