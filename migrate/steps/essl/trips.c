/* Runs a loop's test and step on intervals, until the test must fail. */
#include "migrate/steps/essl/trips.h"

#include "shader/glsl/appendix_a.h"
#include "shader/tree/builtin.h"
#include "shader/tree/query.h"
#include "shader/tree/walk.h"

#include <math.h>

enum { MAX_TRIPS = 1 << 16, MAX_WORK = 1 << 23, MAX_LOOK_BACK = 8 };

static const ScalarRange anything = {-INFINITY, INFINITY};

Trips trips_start(Tree *tree)
{
    Trips trips = {tree, arena_alloc(tree->arena, tree->id_count, sizeof(ScalarRange)),
                   tree->id_count, .work = MAX_WORK};
    for (size_t id = 0; id < trips.count; id++)
        trips.intervals[id] = anything;
    return trips;
}

static ScalarRange hull(ScalarRange a, ScalarRange b)
{
    return (ScalarRange){fmin(a.low, b.low), fmax(a.high, b.high)};
}

static ScalarRange rounded(BaseType base, ScalarRange value)
{
    if (isnan(value.low) || isnan(value.high))
        return anything;
    if (base == TYPE_INT)
        return (ScalarRange){trunc(value.low), trunc(value.high)};
    return base == TYPE_FLOAT ? (ScalarRange){(float)value.low, (float)value.high} : anything;
}

static ScalarRange product(ScalarRange a, ScalarRange b, bool divide)
{
    if (divide && b.low <= 0 && b.high >= 0)
        return anything;
    ScalarRange result = {INFINITY, -INFINITY};
    for (int corner = 0; corner < 4; corner++) {
        const double x = corner & 1 ? a.high : a.low;
        const double y = corner & 2 ? b.high : b.low;
        const double value = divide ? x / y : x * y;
        result = hull(result, isnan(value) ? anything : (ScalarRange){value, value});
    }
    return result;
}

static ScalarRange operate(Operator op, ScalarRange a, ScalarRange b)
{
    switch (op) {
    case OP_NONE:
        return b;
    case OP_ADD:
        return (ScalarRange){a.low + b.low, a.high + b.high};
    case OP_SUBTRACT:
        return (ScalarRange){a.low - b.high, a.high - b.low};
    case OP_MULTIPLY:
    case OP_DIVIDE:
        return product(a, b, op == OP_DIVIDE);
    case OP_NEGATE:
        return (ScalarRange){-a.high, -a.low};
    case OP_PRE_INCREMENT:
    case OP_POST_INCREMENT:
        return (ScalarRange){a.low + 1, a.high + 1};
    case OP_PRE_DECREMENT:
    case OP_POST_DECREMENT:
        return (ScalarRange){a.low - 1, a.high - 1};
    default:
        return anything;
    }
}

static ScalarRange of_call(const Expr *call, const ScalarRange *in)
{
    if (expr_is_builtin_call(call, "min"))
        return (ScalarRange){fmin(in[0].low, in[1].low), fmin(in[0].high, in[1].high)};
    const ScalarRange larger = {fmax(in[0].low, in[1].low), fmax(in[0].high, in[1].high)};
    if (expr_is_builtin_call(call, "clamp"))
        return (ScalarRange){fmin(larger.low, in[2].low), fmin(larger.high, in[2].high)};
    return expr_is_builtin_call(call, "max") ? larger : anything;
}

/* The range of an expression's value. For an assignment, that is the value stored. */
static ScalarRange interval_of(Trips *trips, const Expr *expr)
{
    if (!type_is_scalar(expr->type) || trips->work == 0 || expr->count > 3)
        return anything;
    trips->work--;
    if (expr->kind == EXPR_LITERAL)
        return (ScalarRange){expr->number, expr->number};
    if (expr->kind == EXPR_VARIABLE)
        return expr->symbol->id < trips->count ? trips->intervals[expr->symbol->id] : anything;
    ScalarRange in[3] = {anything, anything, anything};
    for (size_t i = 0; i < expr->count; i++)
        in[i] = expr_is_write(expr->operands[i]) ? anything : interval_of(trips, expr->operands[i]);
    ScalarRange result = anything;
    if (expr->kind == EXPR_UNARY || expr->kind == EXPR_BINARY || expr->kind == EXPR_ASSIGN)
        result = operate(expr->op, in[0], in[1]);
    else if (expr->kind == EXPR_CONSTRUCT)
        result = in[0];
    else if (expr->kind == EXPR_SELECT)
        result = hull(in[1], in[2]);
    else if (expr->kind == EXPR_BUILTIN)
        result = of_call(expr, in);
    return rounded(expr->type.base, result);
}

static ScalarRange value_of(Trips *trips, const Expr *expr)
{
    if (!expr_is_write(expr))
        return interval_of(trips, expr);
    if (!trips->step_in_test || expr != trips->step_in_test)
        return anything;
    const bool gives_old = expr->op == OP_POST_INCREMENT || expr->op == OP_POST_DECREMENT;
    return interval_of(trips, gives_old ? expr->operands[0] : expr);
}

void trips_declare(Trips *trips, const Stmt *declaration)
{
    const Symbol *symbol = declaration->symbol;
    if (symbol->id >= trips->count || !type_is_scalar(symbol->type) || !declaration->expr ||
        symbol->uses.writes > 0)
        return;
    const double *known = symbol->value.scalars;
    trips->intervals[symbol->id] =
        known ? (ScalarRange){known[0], known[0]} : value_of(trips, declaration->expr);
}

static bool must_fail(Trips *trips, const Expr *test)
{
    if (test->kind != EXPR_BINARY)
        return test->kind == EXPR_LITERAL && test->number == 0;
    if (test->op == OP_AND)
        return must_fail(trips, test->operands[0]) || must_fail(trips, test->operands[1]);
    const bool reversed = test->op == OP_GREATER || test->op == OP_GREATER_EQUAL;
    const ScalarRange a = value_of(trips, test->operands[reversed]);
    const ScalarRange b = value_of(trips, test->operands[!reversed]);
    switch (test->op) {
    case OP_LESS:
    case OP_GREATER:
        return a.low >= b.high;
    case OP_LESS_EQUAL:
    case OP_GREATER_EQUAL:
        return a.low > b.high;
    case OP_NOT_EQUAL:
        return a.low == b.high && a.high == b.low;
    default:
        return false;
    }
}

static const Expr *value_given(const Stmt *stmt, const Symbol *symbol)
{
    if (stmt->kind == STMT_DECLARE)
        return stmt->symbol == symbol ? stmt->expr : NULL;
    const Expr *expr = stmt->kind == STMT_EXPR ? stmt->expr : NULL;
    for (; expr && expr->kind == EXPR_BINARY && expr->op == OP_COMMA; expr = expr->operands[0])
        if (expr_is_write(expr->operands[1]) && expr_root(expr->operands[1]->operands[0]) == symbol)
            return value_given(&(Stmt){.kind = STMT_EXPR, .expr = expr->operands[1]}, symbol);
    return expr && expr->kind == EXPR_ASSIGN && expr->op == OP_NONE &&
                   expr_root(expr->operands[0]) == symbol
               ? expr->operands[1]
               : NULL;
}

/* The value last given to `symbol`. To stay linear, it searches only a few simple statements. */
static const Expr *last_value_given(Tree *tree, Stmts earlier, const Symbol *symbol)
{
    for (size_t back = 1; back <= earlier.count && back <= MAX_LOOK_BACK; back++) {
        Stmt **slot = &earlier.items[earlier.count - back];
        const Expr *value = value_given(*slot, symbol);
        const bool simple = (*slot)->kind <= STMT_DECLARE;
        if (!simple || stmts_count_writes(tree, (Stmts){slot, 1, 1}, symbol) >
                           (value && (*slot)->kind == STMT_EXPR))
            return NULL;
        if (value)
            return value;
    }
    return NULL;
}

static bool stop_at_call(Walk *walk, Expr *expr)
{
    walk->stop = expr->kind == EXPR_CALL;
    return true;
}

static Counter counter_of_step(Tree *tree, Stmt *loop, Stmts earlier, const Expr *step)
{
    if (step->kind == EXPR_BINARY && step->op == OP_COMMA) {
        const Counter first = counter_of_step(tree, loop, earlier, step->operands[0]);
        return first.symbol ? first : counter_of_step(tree, loop, earlier, step->operands[1]);
    }
    if (!expr_is_write(step) || step->operands[0]->kind != EXPR_VARIABLE ||
        !type_is_scalar(step->type))
        return (Counter){0};
    Counter counter = {step->operands[0]->symbol, .step = step};
    for (size_t i = 0; i < loop->init.count && !counter.start; i++)
        counter.start = value_given(loop->init.items[i], counter.symbol);
    const unsigned in_init = stmts_count_writes(tree, loop->init, counter.symbol);
    if (!counter.start && in_init == 0 && !counter.symbol->global)
        counter.start = last_value_given(tree, earlier, counter.symbol);
    const unsigned writes = stmts_count_writes(tree, (Stmts){&loop, 1, 1}, counter.symbol);
    const bool shared =
        counter.symbol->global &&
        !walk_stmts(&(Walk){.tree = tree, .enter_expr = stop_at_call}, &(Stmts){&loop, 1, 1});
    return counter.start && !shared && in_init <= 1 && writes == in_init + 1 ? counter
                                                                             : (Counter){0};
}

static bool stop_at_continue(Walk *walk, Stmt *stmt)
{
    walk->stop = stmt->kind == STMT_CONTINUE;
    return !stmt_is_loop(stmt);
}

static Counter counter_in_test(Tree *tree, Stmt *loop, Stmts earlier)
{
    const Expr *test = loop->expr;
    Counter counter = {0};
    if (!test || test->kind != EXPR_BINARY || test->op < OP_LESS || test->op > OP_NOT_EQUAL)
        return counter;
    for (size_t i = 0; i < test->count && !counter.symbol; i++) {
        if (expr_is_write(test->operands[i]))
            counter = counter_of_step(tree, loop, earlier, test->operands[i]);
    }
    counter.steps_in_test = counter.symbol != NULL;
    return counter;
}

/* A while loop's step is in its test, or is a statement of its body that nothing can skip. */
Counter loop_counter(Tree *tree, Stmt *loop, Stmts earlier)
{
    if (loop->step)
        return counter_of_step(tree, loop, earlier, loop->step);
    size_t sure = 0;
    while (sure < loop->body.count &&
           walk_stmts(&(Walk){.tree = tree, .enter_stmt = stop_at_continue},
                      &(Stmts){&loop->body.items[sure], 1, 1}))
        sure++;
    Counter counter = counter_in_test(tree, loop, earlier);
    for (size_t back = 1; back <= sure && back <= MAX_LOOK_BACK && !counter.symbol; back++) {
        const Stmt *stmt = loop->body.items[sure - back];
        if (stmt->kind == STMT_EXPR)
            counter = counter_of_step(tree, loop, earlier, stmt->expr);
        if (counter.symbol && !(loop->expr && expr_mentions(loop->expr, counter.symbol)))
            counter = (Counter){0};
    }
    return counter;
}

bool trips_bound(Trips *trips, const Stmt *loop, Counter counter, unsigned *bound)
{
    *bound = 1;
    trips->step_in_test = counter.steps_in_test ? counter.step : NULL;
    if (!loop->expr || must_fail(trips, loop->expr))
        return loop->expr != NULL;
    if (!counter.symbol || counter.symbol->id >= trips->count)
        return false;
    ScalarRange *now = &trips->intervals[counter.symbol->id];
    ScalarRange seen = *now = value_of(trips, counter.start);
    for (*bound = 0; *bound < MAX_TRIPS && (isfinite(now->low) || isfinite(now->high)); ++*bound) {
        const bool tests = *bound > 0 || loop->kind != STMT_DO;
        /* After the step of a while loop, the rest of its body sees the next value. */
        seen = loop->step ? seen : hull(seen, *now);
        if (tests && must_fail(trips, loop->expr)) {
            *now = seen;
            /* A float counter gets a spare trip, since a GPU may round its steps differently. */
            *bound += *bound == 0 || counter.symbol->type.base == TYPE_FLOAT;
            return true;
        }
        seen = hull(seen, *now);
        if (tests || !counter.steps_in_test)
            *now = interval_of(trips, counter.step);
    }
    *now = anything;
    return false;
}

void trips_leave(Trips *trips, Counter counter)
{
    if (counter.symbol && counter.symbol->id < trips->count)
        trips->intervals[counter.symbol->id] = anything;
}
