/* Changes to a tree that several steps make. */
#include "migrate/shared/edit.h"

#include "shader/tree/query.h"
#include "shader/tree/walk.h"

/* The copies of a function's symbols, by the ids of the originals. */
typedef struct Copies {
    Symbol **symbols;
    size_t count;
} Copies;

static Symbol *copy_symbol(Tree *tree, Copies *copies, const Symbol *symbol)
{
    Symbol *copy = symbol_new(tree, symbol->name, symbol->type, symbol->storage);
    const size_t id = copy->id;
    *copy = *symbol;
    copy->id = id;
    copy->length = NULL;
    copies->symbols[symbol->id] = copy;
    return copy;
}

static Stmts copy_stmts(Tree *tree, Copies *copies, Stmts list)
{
    vec_unshare(tree->arena, &list);
    for (size_t i = 0; i < list.count; i++) {
        Stmt *stmt = arena_copy(tree->arena, list.items[i], sizeof(Stmt));
        if (stmt->kind == STMT_DECLARE)
            stmt->symbol = copy_symbol(tree, copies, stmt->symbol);
        stmt->expr = stmt->expr ? expr_clone(tree, stmt->expr) : NULL;
        stmt->step = stmt->step ? expr_clone(tree, stmt->step) : NULL;
        stmt->init = copy_stmts(tree, copies, stmt->init);
        stmt->body = copy_stmts(tree, copies, stmt->body);
        stmt->otherwise = copy_stmts(tree, copies, stmt->otherwise);
        list.items[i] = stmt;
    }
    return list;
}

static Expr *use_copy(Walk *walk, Expr *expr)
{
    const Copies *copies = walk->context;
    if (expr->kind == EXPR_VARIABLE && expr->symbol->id < copies->count &&
        copies->symbols[expr->symbol->id])
        expr->symbol = copies->symbols[expr->symbol->id];
    return expr;
}

Function *function_copy(Tree *tree, const Function *function, const char *name)
{
    Copies copies = {arena_alloc(tree->arena, tree->id_count, sizeof(Symbol *)), tree->id_count};
    Function *copy = function_new(tree, name, function->result);
    copy->location = function->location;
    copy->precision = function->precision;
    copy->defined = true;
    for (size_t i = 0; i < function->parameters.count; i++) {
        Symbol *parameter = copy_symbol(tree, &copies, function->parameters.items[i]);
        vec_push(tree->arena, &copy->parameters, parameter);
    }
    copy->body = copy_stmts(tree, &copies, function->body);
    Walk walk = {.tree = tree, .context = &copies, .leave_expr = use_copy};
    walk_stmts(&walk, &copy->body);
    return copy;
}

Stmts stmts_copy(Tree *tree, Stmts list, const Symbol *from, Symbol *to)
{
    SCRATCH_ARENA(scratch);
    Copies copies = {arena_alloc(&scratch, tree->id_count, sizeof(Symbol *)), tree->id_count};
    copies.symbols[from->id] = to;
    Stmts copy = copy_stmts(tree, &copies, list);
    walk_stmts(&(Walk){.tree = tree, .context = &copies, .leave_expr = use_copy}, &copy);
    return copy;
}

Symbol *declare_global(Tree *tree, const char *name, Type type, Storage storage)
{
    Symbol *symbol = symbol_new(tree, name, type, storage);
    tree_insert_global(tree, stmt_declare(tree, symbol, NULL));
    return symbol;
}

void replace_symbol(Tree *tree, const Symbol *from, Symbol *to)
{
    Copies copies = {arena_alloc(tree->arena, from->id + 1, sizeof(Symbol *)), from->id + 1};
    copies.symbols[from->id] = to;
    Walk walk = {.tree = tree, .context = &copies, .leave_expr = use_copy};
    walk_tree(&walk);
}

void move_initialisers_to_main(Tree *tree)
{
    tree_count_uses(tree);
    Stmts resets = {0};
    for (size_t i = 0; i < tree->globals.count; i++) {
        Stmt *stmt = tree->globals.items[i];
        if (stmt->kind == STMT_DECLARE && stmt->symbol->storage == STORAGE_VARIABLE && stmt->expr &&
            (!stmt->expr->constant || stmt->symbol->uses.writes > 0)) {
            stmts_push(tree, &resets, stmt_set(tree, stmt->symbol, stmt->expr));
            stmt->expr = NULL;
        }
    }
    tree_prepend_to_main(tree, resets);
}

Function *main_to_function(Tree *tree, const char *wanted)
{
    move_initialisers_to_main(tree);
    Function *function = tree->main;
    function->name = tree_fresh_name(tree, wanted);
    tree->main = NULL;
    tree_add_main(tree);
    return function;
}

static Expr *write_out_ftransform(Walk *walk, Expr *expr)
{
    if (!expr_is_builtin_call(expr, "ftransform"))
        return expr;
    return build_binary(walk->tree, OP_MULTIPLY,
                        build_builtin_variable(walk->tree, "gl_ModelViewProjectionMatrix"),
                        build_builtin_variable(walk->tree, "gl_Vertex"));
}

void expand_ftransform(Tree *tree)
{
    walk_tree(&(Walk){.tree = tree, .leave_expr = write_out_ftransform});
}

Symbol *used_builtin(const Tree *tree, const char *name)
{
    Symbol *symbol = tree_find_global(tree, name);
    return symbol && symbol_is_used(symbol) ? symbol : NULL;
}
