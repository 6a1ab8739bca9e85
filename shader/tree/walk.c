/* Visits statements and expressions in the order of the source, and splices in what callbacks
 * give back. */
#include "shader/tree/walk.h"

#include "shader/tree/build.h"

static Access operand_access(const Expr *expr, size_t index, Access own)
{
    switch (expr->kind) {
    case EXPR_ASSIGN:
        return index == 1 ? ACCESS_READ : expr->op == OP_NONE ? ACCESS_WRITE : ACCESS_BOTH;
    case EXPR_UNARY:
        return expr->op >= OP_PRE_INCREMENT ? ACCESS_BOTH : ACCESS_READ;
    case EXPR_SWIZZLE:
    case EXPR_FIELD:
    case EXPR_INDEX:
        return index == 0 ? own : ACCESS_READ;
    case EXPR_CALL: {
        const Symbols *parameters = &expr->function->parameters;
        const Storage storage =
            index < parameters->count ? parameters->items[index]->storage : STORAGE_IN;
        return storage == STORAGE_OUT     ? ACCESS_WRITE
               : storage == STORAGE_INOUT ? ACCESS_BOTH
                                          : ACCESS_READ;
    }
    default:
        return ACCESS_READ;
    }
}

static bool operand_is_conditional(const Expr *expr, size_t index)
{
    return index > 0 && (expr->kind == EXPR_SELECT ||
                         (expr->kind == EXPR_BINARY && (expr->op == OP_AND || expr->op == OP_OR)));
}

static void stand_at(Walk *walk, const Expr *expr, Expr *parent, Access access)
{
    walk->parent = parent;
    walk->access = access;
    walk->tree->here = expr->location;
}

static inline Expr *visit_expr(Walk *walk, Expr *expr, Expr *parent, Access access);

static void visit_operands(Walk *walk, Expr *expr, Access access)
{
    for (size_t i = 0; i < expr->count && !walk->stop; i++) {
        const bool conditional = operand_is_conditional(expr, i);
        walk->conditions += conditional;
        expr->operands[i] =
            visit_expr(walk, expr->operands[i], expr, operand_access(expr, i, access));
        walk->conditions -= conditional;
    }
}

static inline Expr *visit_expr(Walk *walk, Expr *expr, Expr *parent, Access access)
{
    if (walk->enter_expr) {
        stand_at(walk, expr, parent, access);
        if (!walk->enter_expr(walk, expr))
            return expr;
    }
    if (expr->count > 0)
        visit_operands(walk, expr, access);
    if (!walk->leave_expr || walk->stop)
        return expr;
    stand_at(walk, expr, parent, access);
    return walk->leave_expr(walk, expr);
}

Expr *walk_expr(Walk *walk, Expr *expr)
{
    return walk->stop ? expr : visit_expr(walk, expr, NULL, ACCESS_READ);
}

static void visit_slot(Walk *walk, Expr **slot)
{
    if (*slot && (walk->enter_expr || walk->leave_expr))
        *slot = walk_expr(walk, *slot);
}

static void visit_children(Walk *walk, Stmt *stmt)
{
    if (stmt->kind == STMT_FUNCTION) {
        walk->function = stmt->function;
        walk_stmts(walk, &stmt->function->body);
        walk->function = NULL;
        return;
    }
    if (stmt->kind == STMT_EXPR) {
        visit_slot(walk, &stmt->expr);
        return;
    }
    const bool loop = stmt_is_loop(stmt);
    walk_stmts(walk, &stmt->init);
    walk->loops += loop;
    if (stmt->kind != STMT_DO)
        visit_slot(walk, &stmt->expr);
    visit_slot(walk, &stmt->step);
    walk->conditions += stmt->kind == STMT_IF;
    walk_stmts(walk, &stmt->body);
    walk_stmts(walk, &stmt->otherwise);
    walk->conditions -= stmt->kind == STMT_IF;
    if (stmt->kind == STMT_DO)
        visit_slot(walk, &stmt->expr);
    walk->loops -= loop;
}

/* What takes a statement's place. */
typedef struct StmtReplacement {
    Stmts before;
    Stmt *stmt;
    Stmts after;
} StmtReplacement;

/* Visits one statement. What callbacks put around it stays in Walk.before and Walk.after. */
static Stmt *visit_stmt(Walk *walk, Stmt *stmt)
{
    walk->before = walk->after = (Stmts){0};
    walk->stmt = stmt;
    walk->tree->here = stmt->location;
    if (walk->stop || (walk->enter_stmt && !walk->enter_stmt(walk, stmt)))
        return stmt;
    visit_children(walk, stmt);
    walk->tree->here = stmt->location;
    return walk->leave_stmt && !walk->stop ? walk->leave_stmt(walk, stmt) : stmt;
}

static StmtReplacement outcome_so_far(const Walk *walk, Stmt *stmt)
{
    return (StmtReplacement){walk->before, stmt, walk->after};
}

static void return_to(Walk *walk, const StmtReplacement *outer)
{
    walk->before = outer->before;
    walk->stmt = outer->stmt;
    walk->after = outer->after;
}

static void add_outcome(Tree *tree, Stmts *list, const StmtReplacement *outcome)
{
    stmts_insert(tree, list, list->count, outcome->before);
    if (outcome->stmt)
        stmts_push(tree, list, outcome->stmt);
    stmts_insert(tree, list, list->count, outcome->after);
}

/* The list is copied only from the first statement that does not map one to one. */
bool walk_stmts(Walk *walk, Stmts *list)
{
    const StmtReplacement outer = outcome_so_far(walk, walk->stmt);
    const Stmts old = *list;
    Stmts rebuilt = {0};
    bool spliced = false;
    for (size_t i = 0; i < old.count; i++) {
        Stmt *stmt = visit_stmt(walk, old.items[i]);
        if (!spliced && stmt && walk->before.count + walk->after.count == 0) {
            old.items[i] = stmt;
            continue;
        }
        const StmtReplacement outcome = outcome_so_far(walk, stmt);
        if (!spliced)
            stmts_insert(walk->tree, &rebuilt, 0, (Stmts){old.items, i, i});
        spliced = true;
        add_outcome(walk->tree, &rebuilt, &outcome);
    }
    return_to(walk, &outer);
    if (spliced)
        *list = rebuilt;
    return !walk->stop;
}

/* Callbacks may insert globals, so the walk goes over a copy of the list and merges afterwards. */
bool walk_tree(Walk *walk)
{
    Tree *tree = walk->tree;
    Stmts old = {0};
    stmts_insert(tree, &old, 0, tree->globals);
    StmtReplacement *outcomes = arena_alloc(tree->arena, old.count, sizeof *outcomes);
    const StmtReplacement outer = outcome_so_far(walk, walk->stmt);
    for (size_t i = 0; i < old.count; i++)
        outcomes[i] = outcome_so_far(walk, visit_stmt(walk, old.items[i]));
    return_to(walk, &outer);
    Stmts merged = {0};
    for (size_t i = 0, next = 0; i < tree->globals.count; i++) {
        if (next < old.count && tree->globals.items[i] == old.items[next])
            add_outcome(tree, &merged, &outcomes[next++]);
        else
            stmts_push(tree, &merged, tree->globals.items[i]);
    }
    tree->globals = merged;
    tree->preamble = 0;
    return !walk->stop;
}
