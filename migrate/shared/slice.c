/* A liveness analysis that runs backwards through main() and into each call. Only an assignment
 * that is sure to run ends a value's life, so one set of live lanes serves all branches. */
#include "migrate/shared/slice.h"

#include "shader/tree/build.h"
#include "shader/tree/builtin.h"
#include "shader/tree/query.h"
#include "shader/tree/walk.h"

#include <string.h>

/* The bit above the lanes. An expression that is marked without it has no use. */
enum { MARK_KEPT = ALL_LANES + 1 };

struct Slice {
    Tree *tree;
    size_t id_count;
    unsigned char *live; /* by symbol id, as the shader starts */
    Map marks;           /* by a node's address: its lanes and MARK_KEPT */
};

typedef struct Analysis {
    Slice *slice;
    unsigned char *live; /* by symbol id */
    WantedList outputs;
    size_t work;
    size_t growth;   /* how often `live` has grown */
    unsigned unsure; /* how many branches, loops and calls stand around the statement */
    unsigned loops;
    unsigned calls;
    Lanes result; /* what the caller needs of the function's value */
} Analysis;

/* The jumps that leave the code in question. */
typedef enum Jumps { JUMPS_NONE, JUMPS_RETURN, JUMPS_ALL } Jumps;

static bool stmts_matter(Analysis *analysis, const Stmts *list, Jumps jumps);
static void need_stmts(Analysis *analysis, const Stmts *list);
static void need_expr(Analysis *analysis, const Expr *expr, Lanes lanes);

/* A node's marks add up. */
static void slice_mark(Slice *slice, const void *node, unsigned bits)
{
    MapEntry *mark = map_enter(slice->tree->arena, &slice->marks, ADDRESS_KEY(node));
    mark->value = (void *)((uintptr_t)mark->value | bits);
}

static const MapEntry *find_mark(const Slice *slice, const void *node)
{
    return map_find(&slice->marks, ADDRESS_KEY(node));
}

static bool exhausted(Analysis *analysis)
{
    return ++analysis->work > SLICE_MAX_WORK;
}

static bool has_lanes(Type type)
{
    return type_is_scalar(type) || type_is_vector(type);
}

static Lanes whole_if(Lanes lanes)
{
    return lanes ? ALL_LANES : 0;
}

static bool is_output(const Symbol *parameter)
{
    return parameter->storage == STORAGE_OUT || parameter->storage == STORAGE_INOUT;
}

/* The lanes of an assignment's target that something reads later. */
static Lanes live_lanes(const Analysis *analysis, const Expr *target)
{
    if (target->kind == EXPR_VARIABLE)
        return analysis->live[target->symbol->id];
    const Lanes below = live_lanes(analysis, target->operands[0]);
    if (target->kind != EXPR_SWIZZLE)
        return whole_if(below);
    Lanes lanes = 0;
    for (unsigned i = 0; i < target->type.rows; i++)
        lanes |= ((below >> target->swizzle.lanes[i]) & 1U) << i;
    return lanes;
}

/* Whether it has an effect on anything live. */
static bool expr_matters(Analysis *analysis, const Expr *expr)
{
    if (!expr || exhausted(analysis))
        return false;
    if (expr_is_write(expr) && live_lanes(analysis, expr->operands[0]))
        return true;
    for (size_t i = 0; i < expr->count; i++) {
        const bool written =
            expr->kind == EXPR_CALL && is_output(expr->function->parameters.items[i]);
        if ((written && live_lanes(analysis, expr->operands[i])) ||
            expr_matters(analysis, expr->operands[i]))
            return true;
    }
    return expr->kind == EXPR_CALL && stmts_matter(analysis, &expr->function->body, JUMPS_NONE);
}

static bool stmt_matters(Analysis *analysis, const Stmt *stmt, Jumps jumps)
{
    /* A loop in a function is always kept. All calls share the code, so if one call needs the loop,
     * it must be able to end in the other calls too. */
    if (stmt_is_loop(stmt) && analysis->calls > 0 && jumps != JUMPS_NONE)
        return true;
    if (stmt_is_loop(stmt) && jumps == JUMPS_ALL)
        jumps = JUMPS_RETURN;
    const bool leaves_loop = stmt->kind == STMT_BREAK || stmt->kind == STMT_CONTINUE;
    if (stmt->kind == STMT_DISCARD || (stmt->kind == STMT_RETURN && jumps != JUMPS_NONE) ||
        (leaves_loop && jumps == JUMPS_ALL))
        return true;
    if (stmt->kind == STMT_DECLARE && stmt->expr && analysis->live[stmt->symbol->id])
        return true;
    return expr_matters(analysis, stmt->expr) || expr_matters(analysis, stmt->step) ||
           stmts_matter(analysis, &stmt->init, jumps) ||
           stmts_matter(analysis, &stmt->body, jumps) ||
           stmts_matter(analysis, &stmt->otherwise, jumps);
}

static bool stmts_matter(Analysis *analysis, const Stmts *list, Jumps jumps)
{
    for (size_t i = 0; i < list->count && !exhausted(analysis); i++) {
        if (stmt_matters(analysis, list->items[i], jumps))
            return true;
    }
    return false;
}

static void make_live(Analysis *analysis, const Symbol *symbol, Lanes lanes)
{
    if (has_lanes(symbol->type))
        lanes &= (1U << symbol->type.rows) - 1;
    else if (symbol->type.base != TYPE_SAMPLER)
        lanes = whole_if(lanes);
    analysis->growth += (lanes & ~(Lanes)analysis->live[symbol->id]) != 0;
    analysis->live[symbol->id] |= (unsigned char)lanes;
}

static Lanes lanes_below_swizzle(const Expr *swizzle, Lanes lanes)
{
    Lanes below = 0;
    for (unsigned i = 0; i < swizzle->type.rows; i++)
        below |= ((lanes >> i) & 1U) << swizzle->swizzle.lanes[i];
    return below;
}

static void end_life(Analysis *analysis, const Expr *target, Lanes lanes)
{
    if (target->kind == EXPR_VARIABLE)
        analysis->live[target->symbol->id] &= (unsigned char)~lanes;
    else if (target->kind == EXPR_SWIZZLE)
        end_life(analysis, target->operands[0], lanes_below_swizzle(target, lanes));
}

/* Marks what an assignment's target reads: its indices, and the lanes `read` of its old value. */
static void need_target(Analysis *analysis, const Expr *target, Lanes read)
{
    if (read)
        need_expr(analysis, target, read);
    for (; target->kind != EXPR_VARIABLE; target = target->operands[0]) {
        if (target->kind == EXPR_INDEX)
            need_expr(analysis, target->operands[1], ALL_LANES);
    }
}

/* What an operation that works lane by lane needs of one operand. */
static Lanes lanes_alongside(const Expr *expr, const Expr *operand, Lanes lanes)
{
    const bool alike =
        has_lanes(expr->type) && has_lanes(operand->type) && expr->type.rows == operand->type.rows;
    return alike ? lanes : whole_if(lanes);
}

static void need_assignment(Analysis *analysis, const Expr *expr, Lanes lanes, bool sure)
{
    const Expr *target = expr->operands[0];
    const Expr *value = expr->operands[1];
    lanes |= live_lanes(analysis, target);
    if (type_is_matrix(value->type))
        lanes = whole_if(lanes);
    if (sure && expr->op == OP_NONE)
        end_life(analysis, target, ALL_LANES);
    need_target(analysis, target, expr->op == OP_NONE ? 0 : lanes);
    need_expr(analysis, value, lanes_alongside(expr, value, lanes));
}

static void need_call(Analysis *analysis, const Expr *call, Lanes lanes)
{
    const Function *function = call->function;
    for (size_t i = 0; i < call->count; i++) {
        if (is_output(function->parameters.items[i]))
            make_live(analysis, function->parameters.items[i],
                      live_lanes(analysis, call->operands[i]));
    }
    const Lanes outer = analysis->result;
    analysis->result = lanes;
    analysis->calls++, analysis->unsure++;
    need_stmts(analysis, &function->body);
    analysis->calls--, analysis->unsure--;
    analysis->result = outer;

    /* Save the parameters' live lanes first, since an argument may call this function again. */
    unsigned char *passed = arena_alloc(analysis->slice->tree->arena, call->count, 1);
    for (size_t i = 0; i < call->count; i++) {
        passed[i] = analysis->live[function->parameters.items[i]->id];
        if (analysis->loops == 0)
            analysis->live[function->parameters.items[i]->id] = 0;
    }
    for (size_t i = call->count; i-- > 0;) {
        const Symbol *parameter = function->parameters.items[i];
        if (is_output(parameter))
            need_target(analysis, call->operands[i],
                        parameter->storage == STORAGE_INOUT ? passed[i] : 0);
        else
            need_expr(analysis, call->operands[i], passed[i]);
    }
}

static void need_construct(Analysis *analysis, const Expr *expr, Lanes lanes)
{
    size_t end = 0;
    for (size_t i = 0; i < expr->count; i++)
        end += type_components(expr->operands[i]->type);
    for (size_t i = expr->count; i-- > 0;) {
        const Expr *part = expr->operands[i];
        const size_t size = type_components(part->type);
        end -= size;
        const bool spread = expr->count == 1 && size == 1;
        const bool by_lane = has_lanes(expr->type) && has_lanes(part->type) && !spread;
        need_expr(analysis, part, by_lane ? (lanes >> end) & ((1U << size) - 1) : whole_if(lanes));
    }
}

static bool mixes_lanes(const Expr *expr)
{
    static const char *const names[] = {
        "dot",         "cross", "length", "distance", "normalize", "reflect", "refract",
        "faceforward", "any",   "all",    "noise1",   "noise2",    "noise3",  "noise4"};
    for (size_t i = 0; expr->kind == EXPR_BUILTIN && i < COUNT_OF(names); i++) {
        if (strcmp(expr->builtin->name, names[i]) == 0)
            return true;
    }
    for (size_t i = 0; i < expr->count; i++) {
        if (!has_lanes(expr->operands[i]->type))
            return true;
    }
    return false;
}

static void need_operands(Analysis *analysis, const Expr *expr, Lanes lanes)
{
    const bool is_binary = expr->kind == EXPR_BINARY;
    const bool decides =
        expr->kind == EXPR_SELECT || (is_binary && (expr->op == OP_AND || expr->op == OP_OR));
    const bool is_lookup = expr->kind == EXPR_BUILTIN && expr->builtin->lookup != LOOKUP_NONE;
    const bool mixes = mixes_lanes(expr);
    for (size_t i = expr->count; i-- > 0;) {
        const Expr *operand = expr->operands[i];
        Lanes needed = mixes ? whole_if(lanes) : lanes_alongside(expr, operand, lanes);
        if (i == 0 && decides)
            needed = ALL_LANES;
        else if (i == 0 && is_binary && expr->op == OP_COMMA)
            needed = 0;
        else if (i == 0 && is_lookup)
            needed = lanes;
        need_expr(analysis, operand, needed);
    }
    if (expr_is_builtin_call(expr, "ftransform"))
        make_live(analysis, tree_builtin(analysis->slice->tree, "gl_Vertex"), ALL_LANES);
}

static void need_expr(Analysis *analysis, const Expr *expr, Lanes lanes)
{
    if (!expr || exhausted(analysis))
        return;
    if (has_lanes(expr->type))
        lanes &= (1U << expr->type.rows) - 1;
    if (!lanes && type_is_numeric(expr->type) && !expr_matters(analysis, expr)) {
        slice_mark(analysis->slice, expr, 0);
        return;
    }
    slice_mark(analysis->slice, expr, lanes | MARK_KEPT);
    if (expr->kind == EXPR_VARIABLE)
        make_live(analysis, expr->symbol, lanes);
    else if (expr->kind == EXPR_SWIZZLE)
        need_expr(analysis, expr->operands[0], lanes_below_swizzle(expr, lanes));
    else if (expr->kind == EXPR_ASSIGN)
        need_assignment(analysis, expr, lanes, false);
    else if (expr->kind == EXPR_CALL)
        need_call(analysis, expr, lanes);
    else if (expr->kind == EXPR_CONSTRUCT)
        need_construct(analysis, expr, lanes);
    else if (expr_is_write(expr))
        need_target(analysis, expr->operands[0], ALL_LANES);
    else if (expr->kind == EXPR_INDEX || expr->kind == EXPR_FIELD) {
        need_expr(analysis, expr->count > 1 ? expr->operands[1] : NULL, ALL_LANES);
        need_expr(analysis, expr->operands[0], ALL_LANES);
    } else
        need_operands(analysis, expr, lanes);
}

static void need_outputs(Analysis *analysis)
{
    for (size_t i = 0; i < analysis->outputs.count; i++)
        make_live(analysis, analysis->outputs.items[i].symbol, analysis->outputs.items[i].lanes);
}

/* Repeats until the live set stops growing. It never shrinks in a loop, so inner ones run once. */
static void need_loop(Analysis *analysis, const Stmt *loop)
{
    analysis->loops++, analysis->unsure++;
    size_t growth = 0;
    do {
        growth = analysis->growth;
        need_expr(analysis, loop->expr, ALL_LANES);
        need_expr(analysis, loop->step, ALL_LANES);
        need_stmts(analysis, &loop->body);
    } while (analysis->loops == 1 && analysis->growth != growth);
    need_stmts(analysis, &loop->init);
    analysis->loops--, analysis->unsure--;
}

static void need_declaration(Analysis *analysis, const Stmt *stmt)
{
    const Lanes lanes = analysis->live[stmt->symbol->id];
    if (analysis->loops == 0 && !stmt->symbol->global)
        analysis->live[stmt->symbol->id] = 0;
    /* A constant or a uniform's initial value stays whole: the other stage may share it. */
    need_expr(analysis, stmt->expr, stmt->symbol->storage == STORAGE_VARIABLE ? lanes : ALL_LANES);
}

static void need_stmt(Analysis *analysis, const Stmt *stmt)
{
    slice_mark(analysis->slice, stmt, MARK_KEPT);
    if (stmt_is_loop(stmt)) {
        need_loop(analysis, stmt);
    } else if (stmt->kind == STMT_DECLARE) {
        need_declaration(analysis, stmt);
    } else if (stmt->kind == STMT_BLOCK) {
        need_stmts(analysis, &stmt->body);
    } else if (stmt->kind == STMT_IF) {
        analysis->unsure++;
        need_stmts(analysis, &stmt->otherwise);
        need_stmts(analysis, &stmt->body);
        analysis->unsure--;
        need_expr(analysis, stmt->expr, ALL_LANES);
    } else if (stmt->kind == STMT_RETURN) {
        if (analysis->calls == 0)
            need_outputs(analysis);
        need_expr(analysis, stmt->expr, analysis->result);
    } else if (stmt->expr && stmt->expr->kind == EXPR_ASSIGN) {
        need_assignment(analysis, stmt->expr, 0, analysis->unsure == 0);
    } else {
        need_expr(analysis, stmt->expr, 0);
    }
}

static void need_stmts(Analysis *analysis, const Stmts *list)
{
    for (size_t i = list->count; i-- > 0 && !exhausted(analysis);) {
        if (stmt_matters(analysis, list->items[i], JUMPS_ALL))
            need_stmt(analysis, list->items[i]);
    }
}

Slice *slice_find(Tree *tree, WantedList outputs, Error *error)
{
    if (tree->stage == STAGE_VERTEX)
        tree_builtin(tree, "gl_Vertex"); /* ftransform() reads it, so it needs an id */
    Slice *slice = arena_new(tree->arena, Slice);
    slice->tree = tree;
    slice->id_count = tree->id_count;
    slice->live = arena_alloc(tree->arena, tree->id_count, 1);

    Analysis analysis = {.slice = slice, .live = slice->live, .outputs = outputs};
    need_outputs(&analysis);
    need_stmts(&analysis, &tree->main->body);
    need_stmts(&analysis, &tree->globals);
    if (analysis.work > SLICE_MAX_WORK) {
        error_set_at(error, ERROR_LIMIT, (Location){.file = tree->file},
                     "with every call written out, the shader is past the limit of %d operations",
                     SLICE_MAX_WORK);
        return NULL;
    }
    return slice;
}

Lanes slice_input_lanes(const Slice *slice, const Symbol *input)
{
    return input->id < slice->id_count ? slice->live[input->id] : 0;
}

Lanes slice_lookup_lanes(const Slice *slice, const Expr *lookup)
{
    const MapEntry *mark = find_mark(slice, lookup);
    return mark ? (uintptr_t)mark->value & ALL_LANES : ALL_LANES;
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
    const MapEntry *mark = find_mark(walk->context, expr);
    if (!mark || ((uintptr_t)mark->value & MARK_KEPT) || expr->kind == EXPR_LITERAL)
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
