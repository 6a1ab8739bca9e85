/* A fragment has the depth gl_FragCoord.z unless its shader writes another. So a shader that writes
 * just that needs no depth output, which OpenGL ES 2.0 lacks. */
#include "migrate/steps/essl/passes.h"

enum { LONGEST_CHAIN = 16 }; /* of copies that are followed back to gl_FragCoord */

typedef struct DepthWrites {
    const Symbol *depth;
    const Expr **values; /* by symbol id: what was last found to be stored in all of it */
    unsigned *stores;    /* by symbol id: how many such stores there are */
    unsigned plain_writes;
} DepthWrites;

/* The variable that a statement gives a whole new value, or NULL. */
static const Symbol *stored_variable(const Stmt *stmt, const Expr **value)
{
    *value = stmt->expr;
    if (stmt->kind == STMT_DECLARE)
        return stmt->expr ? stmt->symbol : NULL;
    if (stmt->kind != STMT_EXPR || stmt->expr->kind != EXPR_ASSIGN || stmt->expr->op != OP_NONE ||
        stmt->expr->operands[0]->kind != EXPR_VARIABLE)
        return NULL;
    *value = stmt->expr->operands[1];
    return stmt->expr->operands[0]->symbol;
}

static bool note_store(Walk *walk, Stmt *stmt)
{
    DepthWrites *writes = walk->context;
    const Expr *value = NULL;
    const Symbol *variable = stored_variable(stmt, &value);
    if (variable && variable->storage == STORAGE_VARIABLE)
        writes->values[variable->id] = value;
    if (variable && stmt->kind == STMT_DECLARE)
        writes->stores[variable->id]++;
    return true;
}

static bool note_write(Walk *walk, Expr *expr)
{
    DepthWrites *writes = walk->context;
    if (expr->kind == EXPR_VARIABLE && walk->access != ACCESS_READ)
        writes->stores[expr->symbol->id]++;
    return true;
}

/* A variable that is stored once holds that value wherever it holds any. */
static bool is_window_depth(const DepthWrites *writes, const Expr *expr)
{
    unsigned lane = 0;
    for (unsigned i = 0; i < LONGEST_CHAIN && expr; i++) {
        if (expr_is_builtin_variable(expr, "gl_FragCoord"))
            return lane == 2;
        if (expr->kind == EXPR_SWIZZLE) {
            lane = expr->swizzle.lanes[lane];
            expr = expr->operands[0];
        } else if (expr->kind == EXPR_INDEX && type_is_vector(expr->operands[0]->type) &&
                   expr->operands[1]->kind == EXPR_LITERAL) {
            lane = (unsigned)expr->operands[1]->number;
            expr = expr->operands[0];
        } else if (expr->kind == EXPR_VARIABLE && writes->stores[expr->symbol->id] == 1) {
            expr = writes->values[expr->symbol->id];
        } else {
            return false;
        }
    }
    return false;
}

static bool count_plain_write(Walk *walk, Stmt *stmt)
{
    DepthWrites *writes = walk->context;
    const Expr *value = NULL;
    writes->plain_writes +=
        stored_variable(stmt, &value) == writes->depth && is_window_depth(writes, value);
    return true;
}

bool essl_keeps_own_depth(Tree *fragment)
{
    DepthWrites writes = {.depth = tree_find_global(fragment, "gl_FragDepth")};
    if (!writes.depth)
        return false;
    writes.values = (const Expr **)arena_alloc(fragment->arena, fragment->id_count, sizeof(Expr *));
    writes.stores = arena_alloc(fragment->arena, fragment->id_count, sizeof(unsigned));
    walk_tree(&(Walk){
        .tree = fragment, .context = &writes, .enter_stmt = note_store, .enter_expr = note_write});
    walk_tree(&(Walk){.tree = fragment, .context = &writes, .enter_stmt = count_plain_write});
    return writes.plain_writes > 0 && writes.plain_writes == writes.stores[writes.depth->id];
}

void essl_drop_depth(Tree *fragment)
{
    (void)essl_replace_builtin(fragment, tree_builtin(fragment, "gl_FragDepth"), "frag_depth",
                               type_float(1));
    tree_remove_dead_code(fragment);
}
