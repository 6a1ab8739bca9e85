/* Runs the code. Where a condition could go either way, both ways are followed and their cells are
 * joined, so only the lanes that depend on it become uncertain. */
#include "shader/eval/code.h"

#include <float.h>
#include <string.h>

/* Conditions in one run that may go either way. */
enum { MAX_FORKS = 1024 };

/* ARB_shader_precision allows 0.5 ulp for + and *, and 2 to 3 for /, roots, exp2 and log2. These
 * are a few times that, for a compiler's regrouping. No OpenGL specification bounds the sine, so it
 * has Vulkan's bound. */
const Accuracy highp_accuracy = {0x1p-22, FLT_MIN, FLT_MAX, 0x1p24, 0x1p-19, 0x1p-11, false, false};
/* IEEE half precision, which drivers use for lowp too. A unit covers rounding the operands. */
static const Accuracy mediump = {0x1p-9, 0x1p-14, 65504, 2048, 0x1p-8, 0x1p-7, false, true};
static const Accuracy ideal = {0x1p-23, FLT_MIN, FLT_MAX, 0x1p24, 0, 0, true, false};
static const Accuracy int32 = {.largest = INT32_MAX, .whole = INT32_MAX};
static const Accuracy int16 = {.largest = INT16_MAX, .whole = INT16_MAX, .rounds_copies = true};

static const Accuracy *const accuracies[EVAL_MODE_COUNT][SCALAR_KIND_COUNT] = {
    [EVAL_IDEAL] = {&ideal, &ideal, &int32, &int32},
    [EVAL_HIGHP] = {&highp_accuracy, &highp_accuracy, &int32, &int16},
    [EVAL_DECLARED] = {&highp_accuracy, &mediump, &int32, &int16},
};

Interval eval_mediump(Interval value)
{
    int exponent = 0;
    const double mantissa = ldexp(frexp(value.low, &exponent), 11);
    if (interval_is_point(value) && mantissa == floor(mantissa) && exponent > -14 && exponent < 16)
        return value;
    const Interval zero = interval_point(0);
    interval_apply(ARITHMETIC_COPY, &value, &zero, &zero, &mediump, &value);
    return value;
}

typedef struct Interpreter {
    EvalCode *code;
    Interval *cells;
    EvalVisit *visits;
    const EvalRequest *request;
    const Accuracy *const *accuracies;
    EvalTrace *trace;
    unsigned corner;             /* of the fragment that runs: the request's own, or a neighbour */
    size_t derivatives;          /* how many have been taken */
    CodePath *waiting[FLOW_END]; /* the paths that have jumped, by where to */
    size_t forks;
    unsigned fork_causes; /* of the undefined conditions among them */
    bool may_discard;
    EvalResult result;
} Interpreter;

static Flow run_block(Interpreter *run, const CodeBlock *block);

/* A copy of a cell costs about a quarter of an operation. */
static void charge_for_cells(Interpreter *run, size_t count)
{
    run->result.steps += count / 4;
}

static CodePath *save_path(Interpreter *run, unsigned undefined)
{
    EvalCode *code = run->code;
    const size_t size = code->cells.count * sizeof(Interval);
    CodePath *path = code->spare_paths;
    if (path)
        code->spare_paths = path->next_spare;
    else
        path = arena_alloc(code->arena, 1, sizeof *path + size);
    path->undefined = undefined;
    memcpy(path->cells, run->cells, size);
    charge_for_cells(run, code->cells.count);
    return path;
}

static void drop_path(Interpreter *run, CodePath *path)
{
    path->next_spare = run->code->spare_paths;
    run->code->spare_paths = path;
}

static void take_path(Interpreter *run, CodePath *path)
{
    memcpy(run->cells, path->cells, run->code->cells.count * sizeof(Interval));
    drop_path(run, path);
}

static void join_path(Interpreter *run, Interval *cells, CodePath *path)
{
    for (size_t i = 0; i < run->code->cells.count; i++)
        cells[i] = interval_join(cells[i], path->cells[i], path->undefined);
    charge_for_cells(run, run->code->cells.count);
    drop_path(run, path);
}

/* Leaves a path to wait until control gets to where it has jumped. */
static void park(Interpreter *run, CodePath *path, Flow flow)
{
    if (flow == FLOW_END) {
        drop_path(run, path);
    } else if (run->waiting[flow]) {
        run->waiting[flow]->undefined |= path->undefined;
        join_path(run, run->waiting[flow]->cells, path);
    } else {
        run->waiting[flow] = path;
    }
}

/* Goes on from two paths: the present cells, which ended with `flow`, and `path`. */
static Flow merge(Interpreter *run, Flow flow, CodePath *path, Flow path_flow)
{
    if (flow == path_flow) {
        join_path(run, run->cells, path);
    } else if (flow < path_flow) {
        park(run, path, path_flow);
    } else {
        park(run, save_path(run, path->undefined), flow);
        take_path(run, path);
    }
    return flow < path_flow ? flow : path_flow;
}

/* Control is at the place where `jump` leads. */
static Flow arrive(Interpreter *run, Flow flow, Flow jump)
{
    CodePath *path = run->waiting[jump];
    run->waiting[jump] = NULL;
    flow = flow == jump ? FLOW_NEXT : flow;
    return path ? merge(run, flow, path, FLOW_NEXT) : flow;
}

static bool gives_up(Interpreter *run)
{
    EvalResult *result = &run->result;
    if (run->forks > MAX_FORKS || result->steps > run->request->step_limit)
        result->ending = run->forks > 0 ? EVAL_TOO_UNSURE : EVAL_TOO_LONG;
    return result->ending != EVAL_FINISHED;
}

static EvalOutcome test_condition(Interpreter *run, const CodeOp *op)
{
    const Interval condition = run->cells[op->from[0]];
    EvalOutcome outcome = condition.low != 0 ? EVAL_TRUE : EVAL_FALSE;
    if (!interval_is_point(condition)) {
        outcome = EVAL_UNSURE;
        run->forks += op->kind != CODE_DISCARD;
        run->fork_causes |= condition.undefined;
    }
    if (op->site != NO_SITE)
        run->visits[op->site - 1].outcomes |= outcome;
    return outcome;
}

static Flow run_if(Interpreter *run, const CodeOp *op)
{
    const CodeControl *control = op->control;
    const EvalOutcome outcome = test_condition(run, op);
    if (outcome != EVAL_UNSURE)
        return run_block(run, outcome == EVAL_TRUE ? &control->body : &control->otherwise);
    if (gives_up(run))
        return FLOW_END;
    const unsigned undefined = run->cells[op->from[0]].undefined;
    CodePath *before = save_path(run, undefined);
    const Flow body_flow = run_block(run, &control->body);
    CodePath *body = save_path(run, undefined);
    take_path(run, before);
    return merge(run, run_block(run, &control->otherwise), body, body_flow);
}

static Flow test_loop(Interpreter *run, const CodeOp *op)
{
    const Flow flow = run_block(run, &op->control->test);
    if (flow != FLOW_NEXT)
        return flow;
    const EvalOutcome outcome = test_condition(run, op);
    if (outcome == EVAL_UNSURE)
        park(run, save_path(run, run->cells[op->from[0]].undefined), FLOW_BREAK);
    return outcome == EVAL_FALSE ? FLOW_BREAK : FLOW_NEXT;
}

static Flow run_loop(Interpreter *run, const CodeOp *op)
{
    CodePath *outer_continue = run->waiting[FLOW_CONTINUE];
    CodePath *outer_break = run->waiting[FLOW_BREAK];
    run->waiting[FLOW_CONTINUE] = run->waiting[FLOW_BREAK] = NULL;
    unsigned turns = 0;
    Flow flow = op->control->tests_last ? FLOW_NEXT : test_loop(run, op);
    for (; flow == FLOW_NEXT; turns++) {
        flow = arrive(run, run_block(run, &op->control->body), FLOW_CONTINUE);
        flow = flow == FLOW_NEXT ? run_block(run, &op->control->step) : flow;
        flow = flow == FLOW_NEXT ? test_loop(run, op) : flow;
        flow = gives_up(run) ? FLOW_END : flow;
    }
    if (run->result.ending != EVAL_FINISHED)
        run->result.loop = *op->location;
    EvalVisit *visit = &run->visits[op->site - 1];
    visit->turns = turns > visit->turns ? turns : visit->turns;
    flow = arrive(run, flow, FLOW_BREAK);
    run->waiting[FLOW_CONTINUE] = outer_continue;
    run->waiting[FLOW_BREAK] = outer_break;
    return flow;
}

static Flow run_call(Interpreter *run, const CodeBlock *body)
{
    if (gives_up(run))
        return FLOW_END;
    CodePath *outer_return = run->waiting[FLOW_RETURN];
    run->waiting[FLOW_RETURN] = NULL;
    const Flow flow = arrive(run, run_block(run, body), FLOW_RETURN);
    run->waiting[FLOW_RETURN] = outer_return;
    return flow;
}

static Flow run_discard(Interpreter *run, const CodeOp *op)
{
    const EvalOutcome outcome = test_condition(run, op);
    run->may_discard |= outcome != EVAL_FALSE;
    return outcome == EVAL_TRUE ? FLOW_END : FLOW_NEXT;
}

static inline void put(Interpreter *run, const CodeOp *op, Cell to, Interval value)
{
    if (run->trace)
        code_trace(run->code, run->trace, op, to, value);
    run->cells[to] = value;
}

static void note_comparison(EvalVisit *visit, const Interval *a, const Interval *b)
{
    EvalOutcome outcome = a->low == b->high && a->high == b->low ? EVAL_TIE : EVAL_UNSURE;
    if (a->high < b->low)
        outcome = EVAL_TRUE;
    else if (a->low > b->high)
        outcome = EVAL_FALSE;
    const double margin = interval_middle(*a) - interval_middle(*b);
    if (!visit->outcomes || fabs(margin) < fabs(visit->margin))
        visit->margin = margin;
    visit->outcomes |= outcome;
}

/* Most of a run's time goes here, so the result is written straight into its cell. */
static inline void run_arithmetic(Interpreter *run, const CodeOp *op)
{
    const Interval *a = &run->cells[op->from[0]];
    const Interval *b = &run->cells[op->from[1]];
    const Accuracy *accuracy = run->accuracies[op->number];
    Interval traced;
    Interval *result = run->trace ? &traced : &run->cells[op->to];
    if (op->site != NO_SITE)
        note_comparison(&run->visits[op->site - 1], a, b);
    if (op->arithmetic == ARITHMETIC_COPY && !accuracy->rounds_copies)
        *result = *a;
    else
        interval_apply(op->arithmetic, a, b, &run->cells[op->from[2]], accuracy, result);
    if (run->trace)
        put(run, op, op->to, *result);
}

static void unset(Interpreter *run, CellSpan span, unsigned causes)
{
    for (Cell cell = span.first; cell < span.first + span.count; cell++)
        run->cells[cell] = interval_undefined(causes);
    charge_for_cells(run, span.count);
}

static Interval element_offset(const CodeTable *table, Interval index)
{
    if (index.undefined)
        return index;
    if (index.high < 0 || index.low >= (double)table->count)
        return interval_undefined(UNDEFINED_INDEX);
    if (!interval_is_point(index))
        return interval_undefined(UNDEFINED_PERHAPS);
    return interval_point((double)table->cells[(size_t)index.low * table->stride] -
                          table->cells[0]);
}

static void run_load(Interpreter *run, const CodeOp *op)
{
    const Interval offset = run->cells[op->from[1]];
    put(run, op, op->to, offset.undefined ? offset : run->cells[(Cell)(op->from[0] + offset.low)]);
}

static void run_store(Interpreter *run, const CodeOp *op)
{
    const Interval offset = run->cells[op->from[1]];
    if (offset.undefined)
        unset(run, op->span, offset.undefined);
    else
        put(run, op, (Cell)(op->to + offset.low), run->cells[op->from[0]]);
}

/* A neighbour that took another way through the code has no such value. */
static Interval value_at_corner(const Interpreter *run, const CodeOp *op, unsigned corner)
{
    if (corner == run->corner || run->request->slopes.count == 0)
        return run->cells[op->from[0]];
    const CodeRecord *records = run->code->records[corner].items;
    const size_t number = run->derivatives;
    if (number >= run->code->records[corner].count || records[number].op != op)
        return interval_undefined(UNDEFINED_PERHAPS);
    return records[number].value;
}

/* `axis` is the bit of a corner that tells its two ends apart. */
static Interval difference(const Interpreter *run, const CodeOp *op, unsigned corner, unsigned axis)
{
    const Interval far = value_at_corner(run, op, corner | axis);
    const Interval near = value_at_corner(run, op, corner & ~axis);
    if (run->request->mode == EVAL_IDEAL && run->request->slopes.count == 0 && !far.undefined &&
        !isinf(far.low))
        return interval_point(0);
    Interval slope;
    interval_apply(ARITHMETIC_SUBTRACT, &far, &near, &run->cells[CELL_ZERO],
                   run->accuracies[op->number], &slope);
    return slope;
}

/* A driver may take the difference in the other row or column of the four pixels. */
static void run_derivative(Interpreter *run, const CodeOp *op)
{
    EvalCode *code = run->code;
    const bool is_neighbour = run->corner != run->request->corner;
    if (is_neighbour)
        vec_push(code->arena, &code->records[run->corner],
                 (CodeRecord){op, run->cells[op->from[0]]});
    for (unsigned axis = 1; axis <= 2; axis++) {
        Interval slope = interval_undefined(UNDEFINED_PERHAPS);
        if (!is_neighbour)
            slope = difference(run, op, run->corner, axis);
        if (!is_neighbour && run->request->mode != EVAL_IDEAL)
            slope = interval_join(slope, difference(run, op, run->corner ^ 3U, axis), 0);
        put(run, op, op->to + axis - 1, slope);
    }
    run->derivatives++;
}

static void run_lookup(Interpreter *run, const CodeOp *op)
{
    enum { LOOKUP_STEPS = 16 };
    const Interval sampler = run->cells[op->lookup->sampler];
    Interval color[4];
    for (size_t i = 0; i < 4; i++)
        color[i] = interval_undefined(sampler.undefined ? sampler.undefined : UNDEFINED_PERHAPS);
    if (interval_is_point(sampler)) {
        const EvalTexture *texture = &run->request->textures[(size_t)sampler.low];
        if (texture->levels > 1)
            run_block(run, &op->lookup->derivatives);
        code_sample(op->lookup, run->cells, texture, run->accuracies[op->number], color);
    }
    for (Cell i = 0; i < 4; i++)
        put(run, op, op->to + i, color[i]);
    run->result.steps += LOOKUP_STEPS;
}

static Flow run_block(Interpreter *run, const CodeBlock *block)
{
    Flow flow = FLOW_NEXT;
    size_t done = 0;
    for (; done < block->count && flow == FLOW_NEXT; done++) {
        const CodeOp *op = &block->items[done];
        switch (op->kind) {
        case CODE_ARITHMETIC:
            run_arithmetic(run, op);
            break;
        case CODE_UNSET:
            unset(run, op->span, UNDEFINED_UNSET);
            break;
        case CODE_INDEX:
            put(run, op, op->to, element_offset(op->table, run->cells[op->from[0]]));
            break;
        case CODE_LOAD:
            run_load(run, op);
            break;
        case CODE_STORE:
            run_store(run, op);
            break;
        case CODE_DERIVATIVE:
            run_derivative(run, op);
            break;
        case CODE_LOOKUP:
            run_lookup(run, op);
            break;
        case CODE_DISCARD:
            flow = run_discard(run, op);
            break;
        case CODE_IF:
            flow = run_if(run, op);
            break;
        case CODE_LOOP:
            flow = run_loop(run, op);
            break;
        case CODE_CALL:
            flow = run_call(run, op->block);
            break;
        case CODE_JUMP:
            flow = op->flow;
            break;
        }
    }
    run->result.steps += done + 1;
    return flow;
}

static EvalResult run_corner(Evaluator *evaluator, const EvalRequest *request, unsigned corner)
{
    EvalCode *code = evaluator->code;
    Interpreter run = {.code = code,
                       .cells = code->cells.items,
                       .visits = evaluator->visits,
                       .request = request,
                       .accuracies = accuracies[request->mode],
                       .trace = corner == request->corner ? request->trace : NULL,
                       .corner = corner};
    memset(evaluator->visits, 0, evaluator->sites.count * sizeof(EvalVisit));
    const bool stays = run_call(&run, &code->main) == FLOW_NEXT;
    run.result.discarded =
        interval_join(interval_point(!stays), interval_point(run.may_discard), run.fork_causes);
    return run.result;
}

/* Runs another of the four pixels, for the operands of its derivatives. */
static size_t run_neighbour(Evaluator *evaluator, const EvalRequest *request, unsigned corner)
{
    const double across = (double)(corner & 1U) - (request->corner & 1U);
    const double up = (double)(corner >> 1U) - (request->corner >> 1U);
    CodePath *own = save_path(
        &(Interpreter){.code = evaluator->code, .cells = evaluator->code->cells.items}, 0);
    for (size_t i = 0; i < request->slopes.count; i++) {
        const EvalSlope *slope = &request->slopes.items[i];
        const double shift = across * slope->step[0] + up * slope->step[1];
        slope->lane->low += shift;
        slope->lane->high += shift;
    }
    const size_t steps = run_corner(evaluator, request, corner).steps;
    take_path(&(Interpreter){.code = evaluator->code, .cells = evaluator->code->cells.items}, own);
    return steps;
}

EvalResult eval_run(Evaluator *evaluator, const EvalRequest *request)
{
    size_t steps = 0;
    for (unsigned corner = 0; request->slopes.count > 0 && corner < 4; corner++) {
        const bool is_needed = corner != request->corner &&
                               (request->mode != EVAL_IDEAL || corner != (request->corner ^ 3U));
        evaluator->code->records[corner].count = 0;
        steps += is_needed ? run_neighbour(evaluator, request, corner) : 0;
    }
    EvalResult result = run_corner(evaluator, request, request->corner);
    result.steps += steps;
    return result;
}
