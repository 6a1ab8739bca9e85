/* Gives every loop the one form that GLSL ES promises: a `for` with constant bounds. The author's
 * own test stays, as a `break`. */
#include "migrate/shared/loop_note.h"
#include "migrate/steps/essl/passes.h"
#include "migrate/steps/essl/trips.h"
#include "shader/glsl/appendix_a.h"
#include "shader/tree/print.h"

#include <limits.h>
#include <math.h>

/* `int i; for (i = 0; ...)` becomes `for (int i = 0; ...)` where i has no use outside such loops.
 */
typedef struct IndexUse {
    bool outside;
    bool in_loop;
    const Stmt *loop; /* the loop that set the variable, while the walk is inside it */
    Symbol *own;      /* that loop's copy */
} IndexUse;

static Symbol *index_set_by(const Stmt *loop)
{
    const Expr *init = loop->init.count == 1 && loop->init.items[0]->kind == STMT_EXPR
                           ? loop->init.items[0]->expr
                           : NULL;
    if (!init || init->kind != EXPR_ASSIGN || init->op != OP_NONE ||
        init->operands[0]->kind != EXPR_VARIABLE || !init->operands[1]->constant)
        return NULL;
    Symbol *index = init->operands[0]->symbol;
    return index->storage == STORAGE_VARIABLE && !index->global ? index : NULL;
}

static bool survey_loop(Walk *walk, Stmt *stmt)
{
    const Symbol *index = index_set_by(stmt);
    IndexUse *uses = walk->context;
    if (index) {
        uses[index->id].outside |= uses[index->id].loop != NULL;
        uses[index->id].in_loop = true;
        uses[index->id].loop = stmt;
    }
    if (stmt->kind == STMT_DECLARE && stmt->expr)
        uses[stmt->symbol->id].outside |= !stmt->expr->constant;
    return true;
}

static Stmt *survey_loop_end(Walk *walk, Stmt *stmt)
{
    const Symbol *index = index_set_by(stmt);
    if (index)
        ((IndexUse *)walk->context)[index->id].loop = NULL;
    return stmt;
}

static bool survey_use(Walk *walk, Expr *expr)
{
    IndexUse *uses = walk->context;
    if (expr->kind == EXPR_VARIABLE && !uses[expr->symbol->id].loop)
        uses[expr->symbol->id].outside = true;
    return true;
}

static bool can_move(const IndexUse *use)
{
    return use->in_loop && !use->outside;
}

static bool declare_in_loop(Walk *walk, Stmt *stmt)
{
    const Symbol *index = index_set_by(stmt);
    IndexUse *uses = walk->context;
    if (index && can_move(&uses[index->id])) {
        uses[index->id].own = symbol_new(walk->tree, index->name, index->type, STORAGE_VARIABLE);
        stmt->init.items[0] =
            stmt_declare(walk->tree, uses[index->id].own, stmt->init.items[0]->expr->operands[1]);
    }
    return true;
}

static bool use_own_index(Walk *walk, Expr *expr)
{
    const IndexUse *uses = walk->context;
    if (expr->kind == EXPR_VARIABLE && uses[expr->symbol->id].own)
        expr->symbol = uses[expr->symbol->id].own;
    return true;
}

static Stmt *drop_outer_index(Walk *walk, Stmt *stmt)
{
    const IndexUse *uses = walk->context;
    if (stmt->kind != STMT_DECLARE || !can_move(&uses[stmt->symbol->id]))
        return stmt;
    *stmt = (Stmt){.kind = STMT_EMPTY,
                   .comment = stmt->comment,
                   .remark = stmt->remark,
                   .spaced = stmt->spaced};
    return stmt->comment || stmt->remark ? stmt : NULL;
}

static bool count_loop(Walk *walk, Stmt *stmt)
{
    *(size_t *)walk->context += stmt_is_loop(stmt);
    return true;
}

static void localise_indices(Tree *tree, size_t loops)
{
    IndexUse *uses = arena_alloc(tree->arena, tree->id_count + loops, sizeof *uses);
    walk_tree(&(Walk){.tree = tree,
                      .context = uses,
                      .enter_stmt = survey_loop,
                      .enter_expr = survey_use,
                      .leave_stmt = survey_loop_end});
    walk_tree(&(Walk){.tree = tree,
                      .context = uses,
                      .enter_stmt = declare_in_loop,
                      .enter_expr = use_own_index,
                      .leave_stmt = drop_outer_index});
}

static Stmt *break_unless(Tree *tree, Expr *test)
{
    static const Operator opposites[OP_COUNT] = {
        [OP_LESS] = OP_GREATER_EQUAL, [OP_GREATER] = OP_LESS_EQUAL, [OP_LESS_EQUAL] = OP_GREATER,
        [OP_GREATER_EQUAL] = OP_LESS, [OP_EQUAL] = OP_NOT_EQUAL,    [OP_NOT_EQUAL] = OP_EQUAL,
    };
    Expr *failed;
    /* Only a test of ints is inverted. With floats, a NaN fails both a test and its opposite. */
    if (test->kind == EXPR_BINARY && opposites[test->op] &&
        test->operands[0]->type.base == TYPE_INT)
        failed = build_binary(tree, opposites[test->op], test->operands[0], test->operands[1]);
    else if (test->kind == EXPR_UNARY && test->op == OP_NOT)
        failed = test->operands[0];
    else
        failed = build_unary(tree, OP_NOT, test);
    return stmt_if(tree, failed, stmt_new(tree, STMT_BREAK));
}

static bool always_holds(const Expr *test)
{
    return !test || (test->kind == EXPR_LITERAL && test->number != 0);
}

static void add_commas(Tree *tree, Stmts *list, const Expr *expr)
{
    if (expr->kind == EXPR_BINARY && expr->op == OP_COMMA) {
        add_commas(tree, list, expr->operands[0]);
        add_commas(tree, list, expr->operands[1]);
    } else {
        stmts_push(tree, list, stmt_expr(tree, expr_clone(tree, expr)));
    }
}

/* Appends what the loop does between two trips: its step, or a do-while's test. */
static void add_trip_end(Tree *tree, const Stmt *loop, Stmts *list)
{
    if (loop->step)
        add_commas(tree, list, loop->step);
    if (loop->kind == STMT_DO && !always_holds(loop->expr))
        stmts_push(tree, list, break_unless(tree, expr_clone(tree, loop->expr)));
}

static Stmt *end_trip_at_continue(Walk *walk, Stmt *stmt)
{
    if (stmt->kind == STMT_CONTINUE && walk->loops == 0)
        add_trip_end(walk->tree, walk->context, &walk->before);
    return stmt;
}

/* Keeps an int counter as the loop's index, so that it can still index arrays. */
static bool keep_counter(Tree *tree, Stmt *loop, Counter counter, unsigned bound)
{
    int start;
    int stride = 1;
    const Expr *step = counter.step;
    if (!step || step != loop->step || loop->init.count != 1 ||
        loop->init.items[0]->symbol != counter.symbol ||
        !expr_evaluate_int(tree->arena, counter.start, &start))
        return false;
    if (step->kind == EXPR_ASSIGN && ((step->op != OP_ADD && step->op != OP_SUBTRACT) ||
                                      !expr_evaluate_int(tree->arena, step->operands[1], &stride)))
        return false;
    const bool down =
        step->op == OP_SUBTRACT || step->op == OP_PRE_DECREMENT || step->op == OP_POST_DECREMENT;
    const double end = start + (double)bound * (down ? -(double)stride : stride);
    if (stride == 0 || fabs(end) > INT_MAX)
        return false;
    if (!always_holds(loop->expr))
        stmts_insert(tree, &loop->body, 0,
                     (Stmts){&(Stmt *){break_unless(tree, loop->expr)}, 1, 1});
    loop->expr = build_binary(tree, end > start ? OP_LESS : OP_GREATER,
                              build_variable(tree, counter.symbol), build_int(tree, (int)end));
    return true;
}

/* Rewrites the loop with a new trip counter as its index, and returns the new statement. */
static Stmt *count_trips(Tree *tree, Stmt *loop, unsigned bound)
{
    Stmt *counted = essl_counted_loop(tree, tree_fresh_name(tree, "trip"), 0, bound);
    walk_stmts(&(Walk){.tree = tree, .context = loop, .leave_stmt = end_trip_at_continue},
               &loop->body);
    if (loop->kind != STMT_DO && !always_holds(loop->expr))
        stmts_push(tree, &counted->body, break_unless(tree, loop->expr));
    stmts_insert(tree, &counted->body, counted->body.count, loop->body);
    add_trip_end(tree, loop, &counted->body);
    Stmt *result = counted;
    if (loop->init.count > 0) {
        result = stmt_new(tree, STMT_BLOCK);
        result->body = loop->init;
        stmts_push(tree, &result->body, counted);
    }
    essl_hand_over_comments(loop, (Stmts){&result, 1, 1});
    return result;
}

/* `while (true) { if (i >= 4) break; ...` has a test after all. */
static void lift_opening_break(Tree *tree, Stmt *loop)
{
    Stmt *first = loop->body.count > 0 ? loop->body.items[0] : NULL;
    if (loop->kind == STMT_DO || !always_holds(loop->expr) || !first || first->kind != STMT_IF ||
        first->otherwise.count > 0 || first->body.count != 1 ||
        first->body.items[0]->kind != STMT_BREAK)
        return;
    loop->expr = break_unless(tree, first->expr)->expr;
    *first = (Stmt){.kind = STMT_EMPTY, .location = first->location, .comment = first->comment};
}

/* A uniform, or a part or a conversion of one. */
static const Expr *as_uniform(const Expr *expr)
{
    if (expr->kind == EXPR_CONSTRUCT && expr->count == 1 && expr->type.base == TYPE_FLOAT)
        expr = expr->operands[0];
    const Symbol *root = expr_root(expr);
    return root && root->storage == STORAGE_UNIFORM ? expr : NULL;
}

/* When `bound` trips are enough. For a loop that counts up to a uniform, that is "taps <= 8". */
static LoopLimit limit_of(Tree *tree, const Stmt *loop, Counter counter, unsigned bound)
{
    const Expr *test = loop->expr;
    const Expr *step = loop->step;
    Value start;
    const bool counts_up = step && step == counter.step &&
                           (step->op == OP_POST_INCREMENT ||
                            (step->op == OP_ADD && step->operands[1]->kind == EXPR_LITERAL &&
                             step->operands[1]->number == 1)) &&
                           counter.start && expr_evaluate(tree->arena, counter.start, &start);
    const bool tests_counter = counts_up && test && test->kind == EXPR_BINARY &&
                               (test->op == OP_LESS || test->op == OP_LESS_EQUAL) &&
                               test->operands[0]->kind == EXPR_VARIABLE &&
                               test->operands[0]->symbol == counter.symbol;
    const Expr *end = tests_counter ? as_uniform(test->operands[1]) : NULL;
    LoopLimit limit = {loop->location, .trips = bound};
    if (!end) {
        limit.condition = arena_format(tree->arena, "the loop at %s:%u makes at most %u trips",
                                       loop->location.file, loop->location.line, bound);
        return limit;
    }
    limit.most = start.scalars[0] + bound - (test->op == OP_LESS_EQUAL);
    limit.condition =
        arena_format(tree->arena, "%s <= %.9g", expr_print(tree->arena, end), limit.most);
    const Expr *whole = end->kind == EXPR_SWIZZLE ? end->operands[0] : end;
    limit.uniform = expr_print(tree->arena, whole);
    limit.lane = whole == end ? 0 : end->swizzle.lanes[0];
    return limit;
}

static bool bound_all(Essl *essl, Trips *trips, Stmts list);

static bool bound_loop(Essl *essl, Trips *trips, Stmt **slot, Stmts earlier)
{
    Tree *tree = essl->tree;
    Stmt *loop = *slot;
    lift_opening_break(tree, loop);
    const bool inductive = loop_is_inductive(tree, loop);
    const Counter counter = loop_counter(tree, loop, earlier);
    unsigned bound;
    const bool known = trips_bound(trips, loop, counter, &bound);
    if (!inductive && !known && essl->options->loop_limit == 0)
        return refuse(
            essl->error, loop->location,
            "Give the most trips that it can make with --loop-limit N, or give it constant bounds.",
            "GLSL ES needs a constant bound for each loop, and this one has none");
    if (!bound_all(essl, trips, loop->body))
        return false;
    trips_leave(trips, counter);
    /* Appendix A lists i++, but not ++i. */
    Expr *step = loop->step;
    if (step && step->kind == EXPR_UNARY &&
        (step->op == OP_PRE_INCREMENT || step->op == OP_PRE_DECREMENT))
        step->op = step->op == OP_PRE_INCREMENT ? OP_POST_INCREMENT : OP_POST_DECREMENT;
    if (inductive)
        return true;
    tree->here = loop->location;
    if (!known) {
        bound = essl->options->loop_limit < INT_MAX ? essl->options->loop_limit : INT_MAX - 1;
        vec_push(tree->arena, &essl->limited, limit_of(tree, loop, counter, bound));
    }
    /* The last test, which fails, may have effects too. */
    const unsigned tests = bound + (known && loop->kind != STMT_DO && expr_has_effects(loop->expr));
    if (!keep_counter(tree, loop, counter, tests))
        *slot = count_trips(tree, loop, tests);
    Stmt *counted = stmt_is_loop(*slot) ? *slot : (*slot)->body.items[(*slot)->body.count - 1];
    counted->cut_off = !known;
    if (!known) {
        const char *note = arena_format(tree->arena, LOOP_NOTE, bound);
        (*slot)->comment =
            (*slot)->comment ? arena_format(tree->arena, "%s\n%s", (*slot)->comment, note) : note;
    }
    essl->counts[known ? ESSL_LOOP_RESHAPED : ESSL_LOOP_LIMITED]++;
    return true;
}

static bool bound_all(Essl *essl, Trips *trips, Stmts list)
{
    for (size_t i = 0; i < list.count; i++) {
        Stmt *stmt = list.items[i];
        bool done = true;
        if (stmt->kind == STMT_DECLARE)
            trips_declare(trips, stmt);
        else if (stmt_is_loop(stmt))
            done = bound_loop(essl, trips, &list.items[i], (Stmts){list.items, i, i});
        else
            done = bound_all(essl, trips,
                             stmt->kind == STMT_FUNCTION ? stmt->function->body : stmt->body) &&
                   bound_all(essl, trips, stmt->otherwise);
        if (!done)
            return false;
    }
    return true;
}

bool essl_bound_loops(Essl *essl)
{
    size_t loops = 0;
    walk_tree(&(Walk){.tree = essl->tree, .context = &loops, .enter_stmt = count_loop});
    if (loops == 0)
        return true;
    localise_indices(essl->tree, loops);
    tree_count_uses(essl->tree);
    Trips trips = trips_start(essl->tree);
    return bound_all(essl, &trips, essl->tree->globals);
}
