#include "migrate/steps/fuse/unroll.h"

#include "migrate/shared/edit.h"
#include "shader/tree/builtin.h"
#include "shader/tree/query.h"
#include "shader/tree/walk.h"

#include <math.h>

enum { MAX_COUNTED_TRIPS = 1 << 16, MAX_LOOKUPS = 128, MAX_COPIED_EXPRESSIONS = 1 << 14 };

static bool scalar_constant(Tree *tree, const Expr *expr, double *number)
{
    Value value;
    if (!expr || !type_is_scalar(expr->type) || !expr_evaluate(tree->arena, expr, &value))
        return false;
    *number = value.scalars[0];
    return true;
}

static bool is_variable(const Expr *expr, const Symbol *symbol)
{
    return expr->kind == EXPR_VARIABLE && expr->symbol == symbol;
}

static Symbol *find_start(Tree *tree, const Stmt *init, double *start)
{
    if (init->kind == STMT_DECLARE)
        return scalar_constant(tree, init->expr, start) ? init->symbol : NULL;
    const Expr *expr = init->expr;
    return expr && expr->kind == EXPR_ASSIGN && expr->op == OP_NONE &&
                   expr->operands[0]->kind == EXPR_VARIABLE && !expr->operands[0]->symbol->global &&
                   scalar_constant(tree, expr->operands[1], start)
               ? expr->operands[0]->symbol
               : NULL;
}

/* 0 if it is no constant. */
static double find_step(Tree *tree, const Expr *step, const Symbol *counter)
{
    double size = 1;
    if (!expr_is_write(step) || !is_variable(step->operands[0], counter) ||
        (step->kind == EXPR_ASSIGN && !scalar_constant(tree, step->operands[1], &size)))
        return 0;
    if (step->op == OP_ADD || step->op == OP_PRE_INCREMENT || step->op == OP_POST_INCREMENT)
        return size;
    return step->op == OP_SUBTRACT || step->kind == EXPR_UNARY ? -size : 0;
}

static bool stop_at_jump(Walk *walk, Stmt *stmt)
{
    walk->stop = stmt->kind == STMT_BREAK || stmt->kind == STMT_CONTINUE;
    return true;
}

static bool stop_at_write(Walk *walk, Expr *expr)
{
    walk->stop = is_variable(expr, walk->context) && walk->access != ACCESS_READ;
    return true;
}

CountedLoop loop_count(Tree *tree, Stmt *loop)
{
    CountedLoop counted = {0};
    const Expr *test = loop->expr;
    double end = 0;
    if (loop->kind != STMT_FOR || loop->init.count != 1 || !loop->step || !test ||
        test->kind != EXPR_BINARY || test->op < OP_LESS || test->op > OP_GREATER_EQUAL ||
        !scalar_constant(tree, test->operands[1], &end))
        return counted;
    Symbol *counter = find_start(tree, loop->init.items[0], &counted.start);
    counted.step = counter ? find_step(tree, loop->step, counter) : 0;
    const bool rises = test->op == OP_LESS || test->op == OP_LESS_EQUAL;
    /* Halves and quarters add up with no rounding. */
    if (counted.step == 0 || (counted.step > 0) != rises ||
        fabs(counted.start) > MAX_COUNTED_TRIPS || fmod(counted.start, 0.25) != 0 ||
        fmod(counted.step, 0.25) != 0 || !is_variable(test->operands[0], counter) ||
        !walk_stmts(&(Walk){tree, counter, stop_at_jump, .enter_expr = stop_at_write}, &loop->body))
        return counted;
    const double steps = (end - counted.start) / counted.step;
    const double trips = test->op >= OP_LESS_EQUAL ? floor(steps) + 1 : ceil(steps);
    if (trips >= 0 && trips <= MAX_COUNTED_TRIPS) {
        counted.counter = counter;
        counted.trips = (size_t)trips;
    }
    return counted;
}

/* Of some code, with its calls written out. Counting stops past the limits. */
typedef struct CodeSize {
    size_t expressions;
    size_t lookups;
} CodeSize;

static bool count_expr(Walk *walk, Expr *expr)
{
    CodeSize *size = walk->context;
    size->lookups += expr->kind == EXPR_BUILTIN && expr->builtin->lookup != LOOKUP_NONE;
    if (expr->kind == EXPR_CALL)
        walk_stmts(&(Walk){walk->tree, size, .enter_expr = count_expr}, &expr->function->body);
    walk->stop = ++size->expressions > MAX_COPIED_EXPRESSIONS;
    return true;
}

static CodeSize size_of(Tree *tree, Stmts *code)
{
    CodeSize size = {0};
    walk_stmts(&(Walk){tree, &size, .enter_expr = count_expr}, code);
    return size;
}

typedef struct Unrolling {
    size_t copied; /* expressions */
    Map called;    /* the functions that have their one call */
} Unrolling;

static bool may_copy(Unrolling *unrolling, CodeSize size, size_t times)
{
    if (size.lookups == 0 || size.lookups * times > MAX_LOOKUPS ||
        unrolling->copied + size.expressions * times > MAX_COPIED_EXPRESSIONS)
        return false;
    unrolling->copied += size.expressions * times;
    return true;
}

static Stmt *unroll_loop(Walk *walk, Stmt *stmt)
{
    Tree *tree = walk->tree;
    const CountedLoop loop = loop_count(tree, stmt);
    if (!loop.counter || !may_copy(walk->context, size_of(tree, &stmt->body), loop.trips))
        return stmt;
    const Type type = loop.counter->type;
    Stmt *turns = stmt_new(tree, STMT_BLOCK);
    turns->comment = stmt->comment;
    double value = loop.start;
    for (size_t i = 0; i < loop.trips; i++) {
        Symbol *constant = symbol_new(tree, loop.counter->name, type, STORAGE_CONST);
        Stmt *declaration = stmt_declare(tree, constant, build_value(tree, type, &value));
        Stmt *turn = stmt_new(tree, STMT_BLOCK);
        turn->body = stmts_copy(tree, stmt->body, loop.counter, constant);
        stmts_insert(tree, &turn->body, 0, (Stmts){&declaration, 1, 1});
        stmts_push(tree, &turns->body, turn);
        value += loop.step;
    }
    if (stmt->init.items[0]->kind != STMT_DECLARE)
        stmts_push(tree, &turns->body,
                   stmt_set(tree, loop.counter, build_value(tree, type, &value)));
    return turns;
}

/* The copy follows its original, and so stands before every caller unless there are prototypes. */
static Function *declare_copy(Tree *tree, Function *original)
{
    size_t place = 0;
    while (tree->globals.items[place]->function != original)
        place++;
    if (tree->globals.items[place]->kind != STMT_FUNCTION)
        return original;
    Function *copy = function_copy(tree, original, tree_fresh_name(tree, original->name));
    Stmt *definition = stmt_function(tree, copy);
    stmts_insert(tree, &tree->globals, place + 1, (Stmts){&definition, 1, 1});
    return copy;
}

static Expr *separate_call(Walk *walk, Expr *expr)
{
    Unrolling *unrolling = walk->context;
    if (expr->kind != EXPR_CALL)
        return expr;
    if (map_find(&unrolling->called, ADDRESS_KEY(expr->function))) {
        Function *original = expr->function;
        if (may_copy(unrolling, size_of(walk->tree, &original->body), 1))
            expr->function = declare_copy(walk->tree, original);
        if (expr->function == original)
            return expr;
    }
    map_enter(walk->tree->arena, &unrolling->called, ADDRESS_KEY(expr->function));
    walk_stmts(&(Walk){walk->tree, unrolling, .leave_expr = separate_call}, &expr->function->body);
    return expr;
}

void unroll_lookups(Tree *tree)
{
    Unrolling unrolling = {0};
    tree_mark_globals(tree);
    walk_tree(&(Walk){tree, &unrolling, .leave_stmt = unroll_loop});
    walk_stmts(&(Walk){tree, &unrolling, .leave_expr = separate_call}, &tree->main->body);
}
