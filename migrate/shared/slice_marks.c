/* Keeps the marks of a slice, and removes the code that has none. */
#include "migrate/shared/slice_marks.h"

#include "core/base/hash.h"
#include "shader/tree/build.h"
#include "shader/tree/query.h"
#include "shader/tree/walk.h"

enum { FIRST_CAPACITY = 256 };

/* The node's entry, or the free one where it belongs. */
static Mark *entry_for(const Slice *slice, const void *node)
{
    size_t at = hash_for_table((Bytes){(const char *)&node, sizeof node}) & (slice->capacity - 1);
    while (slice->marks[at].node && slice->marks[at].node != node)
        at = (at + 1) & (slice->capacity - 1);
    return &slice->marks[at];
}

static void grow(Slice *slice)
{
    const Mark *old = slice->marks;
    const size_t old_capacity = slice->capacity;
    slice->capacity = old ? 4 * old_capacity : FIRST_CAPACITY;
    slice->marks = arena_alloc(slice->tree->arena, slice->capacity, sizeof(Mark));
    for (size_t i = 0; old && i < old_capacity; i++) {
        if (old[i].node)
            *entry_for(slice, old[i].node) = old[i];
    }
}

void slice_mark(Slice *slice, const void *node, unsigned bits)
{
    if (2 * slice->mark_count >= slice->capacity)
        grow(slice);
    Mark *mark = entry_for(slice, node);
    slice->mark_count += !mark->node;
    *mark = (Mark){node, mark->bits | bits};
}

static const Mark *find_mark(const Slice *slice, const void *node)
{
    const Mark *mark = slice->marks ? entry_for(slice, node) : NULL;
    return mark && mark->node ? mark : NULL;
}

Lanes slice_input_lanes(const Slice *slice, const Symbol *input)
{
    return input->id < slice->id_count ? slice->live[input->id] : 0;
}

Lanes slice_lookup_lanes(const Slice *slice, const Expr *lookup)
{
    const Mark *mark = find_mark(slice, lookup);
    return mark ? mark->bits & ALL_LANES : ALL_LANES;
}

static bool is_removable(const Stmt *stmt)
{
    return stmt->kind != STMT_EMPTY && stmt->kind != STMT_DECLARE && stmt->kind != STMT_STRUCT &&
           stmt->kind != STMT_PRECISION && stmt->kind != STMT_PROTOTYPE &&
           stmt->kind != STMT_FUNCTION;
}

/* An expression that is about to go need not be visited. */
static bool hollow_out(Walk *walk, Stmt *stmt)
{
    if (stmt->kind == STMT_EXPR && !find_mark(walk->context, stmt))
        stmt->expr = NULL;
    return true;
}

static Stmt *cut_stmt(Walk *walk, Stmt *stmt)
{
    if (find_mark(walk->context, stmt))
        return stmt;
    if (stmt->kind == STMT_DECLARE && stmt->symbol->storage == STORAGE_VARIABLE)
        stmt->expr = NULL;
    return is_removable(stmt) ? NULL : stmt;
}

/* An operand that is there only for the lanes that nothing needs becomes zero. */
static Expr *cut_expr(Walk *walk, Expr *expr)
{
    static const double zeros[16];
    const Mark *mark = find_mark(walk->context, expr);
    if (!mark || (mark->bits & MARK_KEPT) || expr->kind == EXPR_LITERAL)
        return expr;
    return build_value(walk->tree, expr->type, zeros);
}

void slice_cut(const Slice *slice)
{
    Walk walk = {.tree = slice->tree,
                 .context = (void *)slice,
                 .enter_stmt = hollow_out,
                 .leave_stmt = cut_stmt,
                 .leave_expr = cut_expr};
    walk_tree(&walk);
    tree_remove_unused(slice->tree);
}
