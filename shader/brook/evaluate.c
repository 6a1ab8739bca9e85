/* Walks a kernel's statements and expressions. Brook has no recursion, so each variable has one
 * place among the cells. Values on their way lie on a stack. */
#include "shader/brook/evaluate.h"

#include <stdint.h>

enum { STACK_SIZE = 1 << 16 };

typedef struct LoopBound {
    Location place;
    unsigned trips;
} LoopBound;

struct KernelEvaluator {
    Arena *arena;
    const Kernel *kernel;
    Interval *cells;
    size_t *streams; /* by a parameter's cell: the entry's parameter that it stands for */
    Interval *stack; /* with room for one more value past STACK_SIZE */
    size_t top;
    VEC(LoopBound) bounds;
    KernelJob *job;
    Interval *returned;
    bool gave_up;
    size_t runs;
    size_t *last_runs; /* by statement: the run that last reached it */
    bool *is_covered;  /* by statement */
    size_t stmt_count;
    const KernelExpr *hazards[HAZARD_COUNT];
};

typedef enum KernelFlow { GOES_ON, BREAKS, CONTINUES, RETURNS } KernelFlow;

KernelEvaluator *kernel_evaluator_new(Arena *arena, const KernelFile *file, const Kernel *kernel)
{
    KernelEvaluator *evaluator = arena_new(arena, KernelEvaluator);
    *evaluator = (KernelEvaluator){
        arena,
        kernel,
        arena_alloc(arena, file->cell_count, sizeof(Interval)),
        arena_alloc(arena, file->cell_count, sizeof(size_t)),
        .stack = arena_alloc(arena, STACK_SIZE + KERNEL_MAX_SCALARS, sizeof(Interval)),
        .last_runs = arena_alloc(arena, file->stmt_count + 1, sizeof(size_t)),
        .is_covered = arena_alloc(arena, file->stmt_count + 1, sizeof(bool)),
        .stmt_count = file->stmt_count};
    return evaluator;
}

void kernel_evaluator_limit_loop(KernelEvaluator *evaluator, Location place, unsigned trips)
{
    vec_push(evaluator->arena, &evaluator->bounds, ((LoopBound){place, trips}));
}

static Interval *push(KernelEvaluator *evaluator, size_t count)
{
    Interval *room = &evaluator->stack[evaluator->top];
    if (count > STACK_SIZE - evaluator->top)
        evaluator->gave_up = true;
    else
        evaluator->top += count;
    return room;
}

static void fill(Interval *scalars, size_t count, Interval value)
{
    for (size_t i = 0; i < count; i++)
        scalars[i] = value;
}

static void copy(Interval *to, const Interval *from, KernelType type)
{
    memmove(to, from, kernel_type_scalars(type) * sizeof *to);
}

static void evaluate(KernelEvaluator *evaluator, const KernelExpr *expr, Interval *result);

static Interval *value_of(KernelEvaluator *evaluator, const KernelExpr *expr)
{
    Interval *value = push(evaluator, kernel_type_scalars(expr->type));
    evaluate(evaluator, expr, value);
    return value;
}

static bool holds(KernelEvaluator *evaluator, const KernelExpr *condition)
{
    Interval truth = {0};
    evaluate(evaluator, condition, &truth);
    if (!evaluator->gave_up && !interval_is_point(truth)) {
        evaluator->job->undecided = condition;
        evaluator->gave_up = true;
    }
    return truth.low != 0 && !evaluator->gave_up;
}

/* The scalars of a variable or of a part of one. A swizzle's are not in a row. */
typedef struct KernelPlace {
    Interval *first;
    unsigned char lanes[4];
} KernelPlace;

static Interval *scalar_at(KernelPlace place, size_t index)
{
    return &place.first[index < 4 ? place.lanes[index] : index];
}

static KernelPlace place_from(Interval *first)
{
    return (KernelPlace){first, {0, 1, 2, 3}};
}

/* It also takes what cannot be written, such as f(x).y. */
static KernelPlace locate(KernelEvaluator *evaluator, const KernelExpr *expr)
{
    if (expr->kind == NODE_VARIABLE)
        return place_from(&evaluator->cells[expr->variable->cell]);
    if (expr->kind != NODE_SWIZZLE && expr->kind != NODE_FIELD && expr->kind != NODE_ELEMENT)
        return place_from(value_of(evaluator, expr));
    const KernelType whole = expr->operands[0]->type;
    const KernelPlace base = locate(evaluator, expr->operands[0]);
    if (expr->kind == NODE_FIELD)
        return place_from(base.first + expr->field->first);
    if (expr->kind == NODE_SWIZZLE) {
        KernelPlace place = {.first = base.first};
        for (unsigned i = 0; i < expr->type.lanes; i++)
            place.lanes[i] = base.lanes[expr->lanes[i]];
        return place;
    }
    const Interval index = *value_of(evaluator, expr->operands[1]);
    evaluator->gave_up |=
        !interval_is_point(index) ||
        !(index.low >= 0 && index.low < (whole.length ? whole.length : whole.lanes));
    const size_t element = evaluator->gave_up ? 0 : (size_t)index.low;
    return place_from(scalar_at(base, element * kernel_type_scalars(expr->type)));
}

static void load(KernelPlace place, KernelType type, Interval *result)
{
    const size_t count = kernel_type_scalars(type);
    for (size_t i = 0; i < count; i++)
        result[i] = *scalar_at(place, i);
}

static void store(KernelPlace place, KernelType type, const Interval *value)
{
    const size_t count = kernel_type_scalars(type);
    for (size_t i = 0; i < count; i++)
        *scalar_at(place, i) = value[i];
}

static Interval lane(const KernelExpr *expr, const Interval *value, unsigned index)
{
    return value[expr->type.lanes == 1 ? 0 : index];
}

static void meet(KernelEvaluator *evaluator, const KernelExpr *expr, KernelHazard hazard)
{
    if (!evaluator->gave_up && !evaluator->hazards[hazard])
        evaluator->hazards[hazard] = expr;
}

static void evaluate_binary(KernelEvaluator *evaluator, const KernelExpr *expr, Interval *result)
{
    const KernelExpr *left = expr->operands[0];
    const KernelExpr *right = expr->operands[expr->count - 1];
    const Interval *a = value_of(evaluator, left);
    if (expr->op == DO_COMMA) {
        evaluate(evaluator, right, result);
        return;
    }
    if ((expr->op == DO_AND || expr->op == DO_OR) && expr->type.lanes == 1) {
        evaluator->gave_up |= right->has_effects && !interval_is_point(*a);
        *result = *a;
        if (interval_is_point(*a) && (a->low != 0) == (expr->op == DO_OR))
            return;
    }
    const Interval *b = expr->count == 2 ? value_of(evaluator, right) : a;
    for (unsigned i = 0; i < expr->type.lanes; i++) {
        meet(evaluator, expr, operand_hazard(expr->op, left->type.base, lane(left, a, i)));
        meet(evaluator, expr, operand_hazard(expr->op, left->type.base, lane(right, b, i)));
        result[i] =
            evaluate_operator(expr->op, left->type.base, lane(left, a, i), lane(right, b, i));
    }
}

static void evaluate_assignment(KernelEvaluator *evaluator, const KernelExpr *expr,
                                Interval *result)
{
    const Interval *value = value_of(evaluator, expr->operands[1]);
    const KernelPlace target = locate(evaluator, expr->operands[0]);
    if (expr->gives_old)
        load(target, expr->type, result);
    else
        copy(result, value, expr->type);
    store(target, expr->type, value);
}

static void evaluate_select(KernelEvaluator *evaluator, const KernelExpr *expr, Interval *result)
{
    const KernelExpr *test = expr->operands[0];
    const Interval *condition = value_of(evaluator, test);
    if (test->type.lanes == 1 && interval_is_point(*condition)) {
        evaluate(evaluator, expr->operands[condition->low != 0 ? 1 : 2], result);
        return;
    }
    evaluator->gave_up |= test->type.lanes == 1 && expr->has_effects;
    const Interval *if_true = value_of(evaluator, expr->operands[1]);
    const Interval *if_false = value_of(evaluator, expr->operands[2]);
    for (size_t i = 0; i < kernel_type_scalars(expr->type); i++) {
        const Interval truth = lane(test, condition, (unsigned)i);
        interval_apply(ARITHMETIC_SELECT, &truth, &if_true[i], &if_false[i], &highp_accuracy,
                       &result[i]);
    }
}

static KernelFlow run_stmts(KernelEvaluator *evaluator, KernelStmts list);

static size_t stream_of(const KernelEvaluator *evaluator, const KernelExpr *argument)
{
    while (argument->kind != NODE_VARIABLE)
        argument = argument->operands[0];
    return evaluator->streams[argument->variable->cell];
}

/* Arguments go in by value, and outputs are copied back at the end. */
static void evaluate_call(KernelEvaluator *evaluator, const KernelExpr *call, Interval *result)
{
    KernelVariable *const *parameters = call->callee->variables.items;
    KernelPlace places[KERNEL_MAX_PARAMETERS];
    const Interval *value = &evaluator->stack[evaluator->top];
    size_t offsets[KERNEL_MAX_PARAMETERS];
    for (size_t i = 0; i < call->count; i++) {
        Interval *room = push(evaluator, kernel_type_scalars(parameters[i]->type));
        offsets[i] = (size_t)(room - value);
        places[i] = locate(evaluator, call->operands[i]);
        load(places[i], parameters[i]->type, room);
    }
    for (size_t i = 0; i < call->count; i++) {
        copy(&evaluator->cells[parameters[i]->cell], value + offsets[i], parameters[i]->type);
        if (parameters[i]->role == ROLE_GATHER || parameters[i]->wants_index)
            evaluator->streams[parameters[i]->cell] = stream_of(evaluator, call->operands[i]);
    }
    Interval *outer = evaluator->returned;
    evaluator->returned = result;
    fill(result, kernel_type_scalars(call->type), interval_point(0));
    run_stmts(evaluator, call->callee->body);
    evaluator->returned = outer;
    for (size_t i = 0; i < call->count; i++) {
        if (role_is_written(parameters[i]->role))
            store(places[i], parameters[i]->type, &evaluator->cells[parameters[i]->cell]);
    }
}

static void evaluate_library_call(KernelEvaluator *evaluator, const KernelExpr *expr,
                                  Interval *result)
{
    static const Interval zeros[4];
    const Interval *arguments[3] = {zeros, zeros, zeros};
    for (size_t i = 0; i < expr->count; i++)
        arguments[i] = value_of(evaluator, expr->operands[i]);
    evaluate_library(expr->function, arguments, expr->operands[0]->type.lanes, result);
}

static const Interval *element_of(const KernelData *data, KernelType type, size_t x, size_t y)
{
    return &data->scalars[(y * data->width + x) * kernel_type_scalars(type)];
}

/* False if rounding decides which element an index means. */
static bool nearest_element(Interval index, size_t size, size_t *element)
{
    if (index.undefined)
        return false;
    const double slack = highp_accuracy.unit * (fmax(fabs(index.low), fabs(index.high)) + 1);
    const double last = (double)size - 1;
    const double low = fmin(fmax(floor(index.low + 0.25 - slack), 0), last);
    *element = (size_t)low;
    return low == fmin(fmax(floor(index.high + 0.25 + slack), 0), last);
}

static void evaluate_gather(KernelEvaluator *evaluator, const KernelExpr *expr, Interval *result)
{
    const KernelData *data = &evaluator->job->arguments[evaluator->streams[expr->variable->cell]];
    const Interval *index = value_of(evaluator, expr->operands[0]);
    size_t x = 0;
    size_t y = 0;
    if (nearest_element(index[0], data->width, &x) && nearest_element(index[1], data->height, &y))
        copy(result, element_of(data, expr->type, x, y), expr->type);
    else
        fill(result, kernel_type_scalars(expr->type), interval_undefined(UNDEFINED_INDEX));
}

/* On each axis, element i of the output goes with element floor(i * in / out) of an input. */
static void position_in(const KernelEvaluator *evaluator, size_t parameter, size_t position[2])
{
    const KernelJob *job = evaluator->job;
    size_t output = 0;
    while (!role_is_written(evaluator->kernel->variables.items[output]->role))
        output++;
    position[0] = job->x * job->arguments[parameter].width / job->arguments[output].width;
    position[1] = job->y * job->arguments[parameter].height / job->arguments[output].height;
}

static void evaluate_indexof(const KernelEvaluator *evaluator, const KernelExpr *expr,
                             Interval *result)
{
    size_t position[4] = {0};
    position_in(evaluator, evaluator->streams[expr->variable->cell], position);
    for (size_t i = 0; i < 4; i++)
        result[i] = interval_point((double)position[i]);
}

static void evaluate_convert(KernelEvaluator *evaluator, const KernelExpr *expr, Interval *result)
{
    const KernelExpr *operand = expr->operands[0];
    const Interval *value = value_of(evaluator, operand);
    for (unsigned i = 0; i < expr->type.lanes; i++) {
        const Interval own = lane(operand, value, i);
        meet(evaluator, expr, conversion_hazard(own, operand->type.base, expr->type.base));
        result[i] = evaluate_conversion(own, operand->type.base, expr->type.base);
    }
}

static void evaluate_node(KernelEvaluator *evaluator, const KernelExpr *expr, Interval *result)
{
    switch (expr->kind) {
    case NODE_NUMBER:
        *result = interval_point((float)expr->number);
        break;
    case NODE_VARIABLE:
    case NODE_SWIZZLE:
    case NODE_FIELD:
    case NODE_ELEMENT:
        load(locate(evaluator, expr), expr->type, result);
        break;
    case NODE_CONVERT:
        evaluate_convert(evaluator, expr, result);
        break;
    case NODE_UNARY:
    case NODE_BINARY:
        evaluate_binary(evaluator, expr, result);
        break;
    case NODE_ASSIGN:
        evaluate_assignment(evaluator, expr, result);
        break;
    case NODE_SELECT:
        evaluate_select(evaluator, expr, result);
        break;
    case NODE_CONSTRUCT:
        for (size_t i = 0; i < expr->count;
             result += kernel_type_scalars(expr->operands[i++]->type))
            evaluate(evaluator, expr->operands[i], result);
        break;
    case NODE_CALL:
        evaluate_call(evaluator, expr, result);
        break;
    case NODE_LIBRARY:
        evaluate_library_call(evaluator, expr, result);
        break;
    case NODE_GATHER:
        evaluate_gather(evaluator, expr, result);
        break;
    case NODE_INDEXOF:
        evaluate_indexof(evaluator, expr, result);
        break;
    }
}

static void end_long_run(KernelEvaluator *evaluator)
{
    evaluator->job->is_too_long |= !evaluator->gave_up;
    evaluator->gave_up = true;
}

static bool spend(KernelEvaluator *evaluator, size_t steps)
{
    if (evaluator->job->steps < steps)
        end_long_run(evaluator);
    evaluator->job->steps -= evaluator->gave_up ? 0 : steps;
    return !evaluator->gave_up;
}

/* Once it has given up, values mean nothing, and no index is used. */
static void evaluate(KernelEvaluator *evaluator, const KernelExpr *expr, Interval *result)
{
    const size_t top = evaluator->top;
    if (spend(evaluator, 1 + kernel_type_scalars(expr->type) / 2))
        evaluate_node(evaluator, expr, result);
    evaluator->top = top;
}

static void run_for_effect(KernelEvaluator *evaluator, const KernelExpr *expr)
{
    const size_t top = evaluator->top;
    value_of(evaluator, expr);
    evaluator->top = top;
}

static size_t most_trips(const KernelEvaluator *evaluator, Location loop)
{
    for (size_t i = 0; i < evaluator->bounds.count; i++) {
        const Location place = evaluator->bounds.items[i].place;
        if (place.line == loop.line && place.column == loop.column)
            return evaluator->bounds.items[i].trips;
    }
    return SIZE_MAX;
}

static KernelFlow run_loop(KernelEvaluator *evaluator, const KernelStmt *loop)
{
    const size_t most = most_trips(evaluator, loop->location);
    run_stmts(evaluator, loop->init);
    for (size_t trips = 0; spend(evaluator, 1); trips++) {
        const bool is_tested = loop->expr && (loop->kind == CLAUSE_FOR || trips > 0);
        if (is_tested && !holds(evaluator, loop->expr))
            break;
        if (trips == most)
            end_long_run(evaluator);
        const KernelFlow flow = run_stmts(evaluator, loop->body);
        if (flow == BREAKS || flow == RETURNS)
            return flow == RETURNS ? RETURNS : GOES_ON;
        if (loop->step)
            run_for_effect(evaluator, loop->step);
    }
    return GOES_ON;
}

static void run_declaration(KernelEvaluator *evaluator, const KernelStmt *stmt)
{
    Interval *cells = &evaluator->cells[stmt->variable->cell];
    if (stmt->expr)
        evaluate(evaluator, stmt->expr, cells);
    else
        fill(cells, kernel_type_scalars(stmt->variable->type), interval_point(0));
}

static KernelFlow run_stmt(KernelEvaluator *evaluator, const KernelStmt *stmt)
{
    evaluator->last_runs[stmt->index] = evaluator->runs;
    switch (stmt->kind) {
    case CLAUSE_EXPR:
        run_for_effect(evaluator, stmt->expr);
        break;
    case CLAUSE_DECLARE:
        run_declaration(evaluator, stmt);
        break;
    case CLAUSE_BLOCK:
        return run_stmts(evaluator, stmt->body);
    case CLAUSE_IF:
        return run_stmts(evaluator, holds(evaluator, stmt->expr) ? stmt->body : stmt->otherwise);
    case CLAUSE_FOR:
    case CLAUSE_DO:
        return run_loop(evaluator, stmt);
    case CLAUSE_RETURN:
        if (stmt->expr)
            evaluate(evaluator, stmt->expr, evaluator->returned);
        return RETURNS;
    case CLAUSE_BREAK:
        return BREAKS;
    case CLAUSE_CONTINUE:
        return CONTINUES;
    }
    return GOES_ON;
}

static KernelFlow run_stmts(KernelEvaluator *evaluator, KernelStmts list)
{
    KernelFlow flow = GOES_ON;
    for (size_t i = 0; i < list.count && flow == GOES_ON && spend(evaluator, 1); i++)
        flow = run_stmt(evaluator, list.items[i]);
    return flow;
}

/* `member` counts the elements of a reduction's group. */
static void pass_arguments(KernelEvaluator *evaluator, size_t member)
{
    const Kernel *kernel = evaluator->kernel;
    const KernelJob *job = evaluator->job;
    for (size_t i = 0; i < kernel->parameter_count; i++) {
        const KernelVariable *parameter = kernel->variables.items[i];
        Interval *cells = &evaluator->cells[parameter->cell];
        size_t at[2] = {job->x + (job->goes_down ? 0 : member),
                        job->y + (job->goes_down ? member : 0)};
        evaluator->streams[parameter->cell] = i;
        if (parameter->role == ROLE_CONSTANT) {
            copy(cells, job->arguments[i].scalars, parameter->type);
        } else if (parameter->role == ROLE_OUTPUT) {
            fill(cells, kernel_type_scalars(parameter->type), interval_point(0));
        } else if (parameter->role == ROLE_INPUT || parameter->role == ROLE_ITERATOR) {
            if (!kernel->is_reduction)
                position_in(evaluator, i, at);
            copy(cells, element_of(&job->arguments[i], parameter->type, at[0], at[1]),
                 parameter->type);
        }
    }
}

static Interval *cells_of_role(const KernelEvaluator *evaluator, KernelRole role,
                               KernelRole or_else, KernelType *type)
{
    KernelVariable *const *parameter = evaluator->kernel->variables.items;
    while ((*parameter)->role != role && (*parameter)->role != or_else)
        parameter++;
    *type = (*parameter)->type;
    return &evaluator->cells[(*parameter)->cell];
}

bool kernel_evaluate(KernelEvaluator *evaluator, KernelJob *job)
{
    const Kernel *kernel = evaluator->kernel;
    evaluator->job = job;
    evaluator->gave_up = job->is_too_long = false;
    evaluator->runs++;
    pass_arguments(evaluator, 0);
    if (!kernel->is_reduction) {
        run_stmts(evaluator, kernel->body);
        return !evaluator->gave_up;
    }
    KernelType type;
    const Interval *first = cells_of_role(evaluator, ROLE_INPUT, ROLE_ITERATOR, &type);
    Interval *accumulator = cells_of_role(evaluator, ROLE_ACCUMULATOR, ROLE_ACCUMULATOR, &type);
    copy(accumulator, first, type);
    for (size_t member = 1; member < job->count; member++) {
        pass_arguments(evaluator, member);
        run_stmts(evaluator, kernel->body);
    }
    return !evaluator->gave_up;
}

const Interval *kernel_result(const KernelEvaluator *evaluator, size_t parameter)
{
    return &evaluator->cells[evaluator->kernel->variables.items[parameter]->cell];
}

void kernel_evaluator_cover(KernelEvaluator *evaluator)
{
    for (size_t i = 0; i < evaluator->stmt_count; i++)
        evaluator->is_covered[i] |= evaluator->last_runs[i] == evaluator->runs;
}

bool kernel_evaluator_covers(const KernelEvaluator *evaluator, const KernelStmt *stmt)
{
    return evaluator->is_covered[stmt->index];
}

const KernelExpr *kernel_evaluator_hazard(const KernelEvaluator *evaluator, KernelHazard hazard)
{
    return evaluator->hazards[hazard];
}
