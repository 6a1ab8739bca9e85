/* Removes what a shader does not need. Every statement that can go belongs to one symbol, function
 * or struct. All other statements are needed, and so is all that a needed statement mentions. */
#include "shader/tree/build.h"
#include "shader/tree/query.h"
#include "shader/tree/walk.h"

typedef struct Node {
    bool needed;
    bool pure;        /* a function that has no effect but its result */
    Stmts statements; /* those that go if it is not needed */
} Node;

typedef struct Pruner {
    Tree *tree;
    bool assignments; /* whether they can go too */
    Node *nodes;      /* by id */
    VEC(size_t) pending;
} Pruner;

enum { NO_OWNER = -1 };

static bool has_effects(const Pruner *pruner, const Expr *expr)
{
    if (expr_is_write(expr) || (expr->kind == EXPR_CALL && !pruner->nodes[expr->function->id].pure))
        return true;
    for (size_t i = 0; i < expr->count; i++)
        if (has_effects(pruner, expr->operands[i]))
            return true;
    return false;
}

static bool stop_at_discard(Walk *walk, Stmt *stmt)
{
    walk->stop = stmt->kind == STMT_DISCARD;
    return true;
}

static bool stop_at_effect(Walk *walk, Expr *expr)
{
    const Pruner *pruner = walk->context;
    if (expr->kind == EXPR_CALL)
        walk->stop = !pruner->nodes[expr->function->id].pure;
    else if (expr->kind == EXPR_VARIABLE && walk->access != ACCESS_READ)
        walk->stop = expr->symbol->global || expr->symbol->storage >= STORAGE_OUT;
    return true;
}

static void find_pure_functions(Pruner *pruner)
{
    const Stmts globals = pruner->tree->globals;
    for (size_t i = 0; i < globals.count; i++) {
        Function *function = globals.items[i]->function;
        if (globals.items[i]->kind != STMT_FUNCTION || function == pruner->tree->main)
            continue;
        Walk walk = {.tree = pruner->tree,
                     .context = pruner,
                     .enter_stmt = stop_at_discard,
                     .enter_expr = stop_at_effect};
        pruner->nodes[function->id].pure = walk_stmts(&walk, &function->body);
    }
}

static ptrdiff_t owner_of_assignment(const Pruner *pruner, const Expr *expr)
{
    if (!pruner->assignments || !expr_is_write(expr))
        return NO_OWNER;
    for (size_t i = 0; i < expr->count; i++)
        if (has_effects(pruner, expr->operands[i]))
            return NO_OWNER;
    const Symbol *root = expr_root(expr->operands[0]);
    return root && root->storage == STORAGE_VARIABLE ? (ptrdiff_t)root->id : NO_OWNER;
}

static ptrdiff_t owner_of(const Pruner *pruner, const Stmt *stmt)
{
    switch (stmt->kind) {
    case STMT_DECLARE:
        if (stmt->symbol->storage == STORAGE_VARYING && pruner->tree->stage == STAGE_VERTEX)
            return NO_OWNER;
        return stmt->expr && has_effects(pruner, stmt->expr) ? NO_OWNER
                                                             : (ptrdiff_t)stmt->symbol->id;
    case STMT_EXPR:
        return owner_of_assignment(pruner, stmt->expr);
    case STMT_STRUCT:
        return (ptrdiff_t)stmt->structure->id;
    case STMT_PROTOTYPE:
    case STMT_FUNCTION:
        return (ptrdiff_t)stmt->function->id;
    default:
        return NO_OWNER;
    }
}

static void need(Pruner *pruner, size_t id)
{
    if (!pruner->nodes[id].needed)
        vec_push(pruner->tree->arena, &pruner->pending, id);
    pruner->nodes[id].needed = true;
}

static void need_type(Pruner *pruner, Type type)
{
    if (type.structure)
        need(pruner, type.structure->id);
}

static void need_expr(Pruner *pruner, const Expr *expr)
{
    if (!expr)
        return;
    need_type(pruner, expr->type);
    if (expr->kind == EXPR_VARIABLE || expr->kind == EXPR_CALL)
        need(pruner, expr->kind == EXPR_CALL ? expr->function->id : expr->symbol->id);
    for (size_t i = 0; i < expr->count; i++)
        need_expr(pruner, expr->operands[i]);
}

static void need_stmt(Pruner *pruner, const Stmt *stmt);

static void sort_stmts(Pruner *pruner, Stmts list)
{
    for (size_t i = 0; i < list.count; i++) {
        const ptrdiff_t owner = owner_of(pruner, list.items[i]);
        if (owner == NO_OWNER || pruner->nodes[owner].needed)
            need_stmt(pruner, list.items[i]);
        else
            stmts_push(pruner->tree, &pruner->nodes[owner].statements, list.items[i]);
    }
}

static void need_stmt(Pruner *pruner, const Stmt *stmt)
{
    if (stmt->kind == STMT_DECLARE)
        need(pruner, stmt->symbol->id);
    need_expr(pruner, stmt->expr);
    need_expr(pruner, stmt->step);
    sort_stmts(pruner, stmt->init);
    sort_stmts(pruner, stmt->body);
    sort_stmts(pruner, stmt->otherwise);
}

static void follow(Pruner *pruner, size_t id)
{
    const Entity entity = pruner->tree->entities.items[id];
    const Stmts statements = pruner->nodes[id].statements;
    for (size_t i = 0; i < statements.count; i++)
        need_stmt(pruner, statements.items[i]);
    if (entity.symbol) {
        need_type(pruner, entity.symbol->type);
        need_expr(pruner, entity.symbol->length);
    } else if (entity.function) {
        need_type(pruner, entity.function->result);
        for (size_t i = 0; i < entity.function->parameters.count; i++)
            need(pruner, entity.function->parameters.items[i]->id);
        sort_stmts(pruner, entity.function->body);
    } else if (entity.structure) {
        for (size_t i = 0; i < entity.structure->fields.count; i++)
            need_type(pruner, entity.structure->fields.items[i].type);
    }
}

static Stmt *drop_unneeded(Walk *walk, Stmt *stmt)
{
    const Pruner *pruner = walk->context;
    const ptrdiff_t owner = owner_of(pruner, stmt);
    if (owner != NO_OWNER && !pruner->nodes[owner].needed) {
        if (!walk->function)
            walk->tree->entities.items[owner] = (Entity){0};
        return NULL;
    }
    const bool hollow = (stmt->kind == STMT_IF || stmt->kind == STMT_BLOCK) &&
                        stmt->body.count + stmt->otherwise.count == 0;
    return pruner->assignments && hollow && !(stmt->expr && has_effects(pruner, stmt->expr)) ? NULL
                                                                                             : stmt;
}

static void prune(Tree *tree, bool assignments)
{
    if (!tree->main)
        return;
    tree_mark_globals(tree);
    Pruner pruner = {.tree = tree, .assignments = assignments};
    pruner.nodes = arena_alloc(tree->arena, tree->id_count, sizeof *pruner.nodes);
    find_pure_functions(&pruner);
    sort_stmts(&pruner, tree->globals);
    need(&pruner, tree->main->id);
    for (size_t i = 0; i < pruner.pending.count; i++)
        follow(&pruner, pruner.pending.items[i]);
    Walk walk = {.tree = tree, .context = &pruner, .leave_stmt = drop_unneeded};
    walk_tree(&walk);
}

void tree_remove_unused(Tree *tree)
{
    prune(tree, false);
}

/* The second round takes what only the condition of an emptied `if` had read. */
void tree_remove_dead_code(Tree *tree)
{
    prune(tree, true);
    prune(tree, true);
}
