/* Sections 4 and 5 of Appendix A of the GLSL ES 1.00 specification. */
#include "shader/glsl/appendix_a.h"

#include "shader/tree/query.h"
#include "shader/tree/walk.h"

#include <math.h>

typedef struct WriteCount {
    const Symbol *symbol;
    unsigned count;
} WriteCount;

static bool count_write(Walk *walk, Expr *expr)
{
    WriteCount *writes = walk->context;
    writes->count += expr->kind == EXPR_VARIABLE && expr->symbol == writes->symbol &&
                     walk->access != ACCESS_READ;
    return true;
}

unsigned stmts_count_writes(Tree *tree, Stmts list, const Symbol *symbol)
{
    WriteCount writes = {symbol, 0};
    walk_stmts(&(Walk){.tree = tree, .context = &writes, .enter_expr = count_write}, &list);
    return writes.count;
}

static bool is_constant(Tree *tree, const Expr *expr)
{
    Value value;
    return expr && expr_evaluate(tree->arena, expr, &value);
}

/* Whether it has the form `index OPERATOR constant`. */
static bool works_on(Tree *tree, const Expr *expr, const Symbol *index)
{
    return expr->operands[0]->kind == EXPR_VARIABLE && expr->operands[0]->symbol == index &&
           (expr->count == 1 || is_constant(tree, expr->operands[1]));
}

bool loop_is_inductive(Tree *tree, Stmt *loop)
{
    if (loop->kind != STMT_FOR || loop->init.count != 1 || !loop->expr || !loop->step)
        return false;
    const Stmt *init = loop->init.items[0];
    const Symbol *index = init->symbol;
    if (init->kind != STMT_DECLARE || !type_is_scalar(index->type) ||
        !is_constant(tree, init->expr))
        return false;
    const Expr *test = loop->expr;
    const Expr *step = loop->step;
    const bool compares =
        test->kind == EXPR_BINARY && test->op >= OP_LESS && test->op <= OP_NOT_EQUAL;
    const bool adds = expr_is_write(step) &&
                      (step->kind == EXPR_UNARY || step->op == OP_ADD || step->op == OP_SUBTRACT);
    return compares && adds && works_on(tree, test, index) && works_on(tree, step, index) &&
           stmts_count_writes(tree, loop->body, index) == 0;
}

static double constant_or_one(Tree *tree, const Expr *expr)
{
    Value value;
    return expr && expr_evaluate(tree->arena, expr, &value) ? value.scalars[0] : 1;
}

static double inductive_trips(Tree *tree, const Stmt *loop)
{
    const double span = constant_or_one(tree, loop->expr->operands[1]) -
                        constant_or_one(tree, loop->init.items[0]->expr);
    const double step =
        constant_or_one(tree, loop->step->count > 1 ? loop->step->operands[1] : NULL);
    const bool takes_end = loop->expr->op == OP_LESS_EQUAL || loop->expr->op == OP_GREATER_EQUAL;
    return takes_end ? floor(fabs(span / step)) + 1 : ceil(fabs(span / step));
}

typedef struct TripCount {
    double *of_functions; /* by id; one more than the count, or 0 until that is known */
    double trips;
} TripCount;

static double count_trips(Tree *tree, Stmts list, double *of_functions);

static bool add_loop_trips(Walk *walk, Stmt *stmt)
{
    TripCount *count = walk->context;
    if (!loop_is_inductive(walk->tree, stmt))
        return true;
    count->trips += inductive_trips(walk->tree, stmt) *
                    (1 + count_trips(walk->tree, stmt->body, count->of_functions));
    return false;
}

static bool add_call_trips(Walk *walk, Expr *expr)
{
    TripCount *count = walk->context;
    if (expr->kind != EXPR_CALL)
        return true;
    double *known = &count->of_functions[expr->function->id];
    if (*known == 0)
        *known = 1 + count_trips(walk->tree, expr->function->body, count->of_functions);
    count->trips += *known - 1;
    return true;
}

static double count_trips(Tree *tree, Stmts list, double *of_functions)
{
    TripCount count = {0};
    count.of_functions = of_functions;
    walk_stmts(&(Walk){tree, &count, add_loop_trips, .enter_expr = add_call_trips}, &list);
    return count.trips;
}

double tree_most_trips(Tree *tree)
{
    return count_trips(tree, tree->main->body,
                       arena_alloc(tree->arena, tree->id_count, sizeof(double)));
}

static bool mark_loop_index(Walk *walk, Stmt *stmt)
{
    if (stmt->init.count == 1 && stmt->init.items[0]->symbol)
        stmt->init.items[0]->symbol->loop_index = loop_is_inductive(walk->tree, stmt);
    return true;
}

void tree_mark_loop_indices(Tree *tree)
{
    walk_tree(&(Walk){.tree = tree, .enter_stmt = mark_loop_index});
}

static bool is_constant_index(const Expr *expr)
{
    if (expr->kind == EXPR_VARIABLE)
        return expr->symbol->loop_index || expr->symbol->storage == STORAGE_CONST ||
               expr->symbol->storage == STORAGE_DEFINE;
    for (size_t i = 0; i < expr->count; i++)
        if (!is_constant_index(expr->operands[i]))
            return false;
    return expr->kind != EXPR_CALL;
}

bool index_is_portable(const Tree *tree, const Expr *element)
{
    const Symbol *root = expr_root(element);
    if (tree->stage == STAGE_VERTEX && root && root->storage == STORAGE_UNIFORM &&
        !type_has_sampler(element->type) && element->operands[0]->kind == EXPR_VARIABLE)
        return true;
    return is_constant_index(element->operands[1]);
}

static bool note_loop(Walk *walk, Stmt *stmt)
{
    Excesses *excesses = walk->context;
    if (stmt_is_loop(stmt) && !loop_is_inductive(walk->tree, stmt))
        vec_push(walk->tree->arena, excesses, (Excess){EXCESS_LOOP, stmt->location});
    return true;
}

/* Beyond what index_is_portable() counts on, the text also promises any index into a part of a
 * vertex shader's uniform. */
static bool is_promised(const Tree *tree, const Expr *element)
{
    const Symbol *root = expr_root(element);
    return index_is_portable(tree, element) ||
           (tree->stage == STAGE_VERTEX && root && root->storage == STORAGE_UNIFORM &&
            !type_has_sampler(element->type));
}

static bool note_index(Walk *walk, Expr *expr)
{
    Excesses *excesses = walk->context;
    if (expr->kind == EXPR_INDEX && !is_promised(walk->tree, expr))
        vec_push(walk->tree->arena, excesses, (Excess){EXCESS_INDEX, expr->location});
    return true;
}

Excesses tree_list_excesses(Tree *tree)
{
    Excesses excesses = {0};
    tree_mark_loop_indices(tree);
    walk_tree(&(Walk){
        .tree = tree, .context = &excesses, .enter_stmt = note_loop, .enter_expr = note_index});
    return excesses;
}
