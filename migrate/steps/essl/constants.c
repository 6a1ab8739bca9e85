/* Keeps constant expressions constant in GLSL ES, and moves into main() the initialisers of globals
 * that ES does not take. */
#include "migrate/steps/essl/passes.h"
#include "shader/tree/builtin.h"
#include "shader/tree/print.h"

/* Whether a later pass would put a variable or a call into it, or ES compilers differ on it. */
static bool needs_folding(const Expr *expr)
{
    if (essl_lacks_values_of(expr->type) || (expr->kind == EXPR_BINARY && expr->op == OP_COMMA))
        return true;
    if (expr->kind == EXPR_BUILTIN && (expr->builtin->desktop_only || type_is_matrix(expr->type) ||
                                       builtin_is_derivative(expr->builtin)))
        return true;
    if (expr->kind == EXPR_VARIABLE && expr->symbol->builtin)
        return true;
    for (size_t i = 0; i < expr->count; i++)
        if (needs_folding(expr->operands[i]))
            return true;
    return false;
}

/* Returns whether its parts are still to be looked at. */
static bool fold_in_place(Walk *walk, Expr *expr)
{
    Value value;
    if (!expr->constant || essl_lacks_values_of(expr->type))
        return true;
    if (!needs_folding(expr))
        return false;
    if (!expr_evaluate(walk->tree->arena, expr, &value))
        return true;
    *expr = *build_value(walk->tree, expr->type, value.scalars);
    return false;
}

static bool fold_length(Walk *walk, Stmt *stmt)
{
    const Symbols *parameters = stmt->function ? &stmt->function->parameters : NULL;
    for (size_t i = 0; parameters && i < parameters->count; i++)
        if (parameters->items[i]->length)
            walk_expr(walk, parameters->items[i]->length);
    if (stmt->symbol && stmt->symbol->length)
        walk_expr(walk, stmt->symbol->length);
    return true;
}

static Expr *refresh_constant(__attribute__((unused)) Walk *walk, Expr *expr)
{
    if (expr->kind == EXPR_VARIABLE && expr->symbol->storage == STORAGE_VARIABLE)
        expr->constant = false;
    for (size_t i = 0; i < expr->count; i++)
        expr->constant &= expr->operands[i]->constant;
    return expr;
}

void essl_fold_constants(Essl *essl)
{
    Tree *tree = essl->tree;
    walk_tree(&(Walk){.tree = tree, .enter_stmt = fold_length, .enter_expr = fold_in_place});
    bool demoted = false;
    for (size_t id = 0; id < tree->id_count; id++) {
        Symbol *symbol = tree->entities.items[id].symbol;
        if (symbol && (symbol->storage == STORAGE_CONST || symbol->storage == STORAGE_DEFINE) &&
            essl_lacks_values_of(symbol->type)) {
            symbol->storage = STORAGE_VARIABLE;
            demoted = true;
        }
    }
    if (demoted)
        walk_tree(&(Walk){.tree = tree, .leave_expr = refresh_constant});
}

static void drop_uniform_initialiser(Essl *essl, Stmt *stmt)
{
    Arena *arena = essl->tree->arena;
    const char *note =
        arena_format(arena, "The host must start this at %s.", expr_print(arena, stmt->expr));
    stmt->comment = stmt->comment ? arena_format(arena, "%s\n%s", stmt->comment, note) : note;
    stmt->expr = NULL;
    essl->counts[ESSL_UNIFORM_INITIALISER]++;
}

void essl_move_initialisers(Essl *essl)
{
    Tree *tree = essl->tree;
    Stmts moved = {0};
    for (size_t i = 0; i < tree->globals.count; i++) {
        Stmt *stmt = tree->globals.items[i];
        if (stmt->kind != STMT_DECLARE || !stmt->expr)
            continue;
        tree->here = stmt->location;
        if (stmt->symbol->storage == STORAGE_UNIFORM) {
            drop_uniform_initialiser(essl, stmt);
        } else if (stmt->symbol->storage == STORAGE_VARIABLE &&
                   (!stmt->expr->constant || essl_lacks_values_of(stmt->symbol->type))) {
            stmts_push(tree, &moved, stmt_set(tree, stmt->symbol, stmt->expr));
            stmt->expr = NULL;
        }
    }
    essl->counts[ESSL_GLOBAL_INITIALISER] += moved.count;
    tree_prepend_to_main(tree, moved);
}
