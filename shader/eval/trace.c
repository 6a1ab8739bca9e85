#include "shader/eval/trace.h"

#include "shader/eval/code.h"

static EvalEvent *add_event(EvalTrace *trace, EvalEventKind kind, const CodeOp *op, Interval value)
{
    EvalEvent *event = arena_new(trace->arena, EvalEvent);
    *event = (EvalEvent){
        .kind = kind, .number = trace->events.count, .location = *op->location, .value = value};
    vec_push(trace->arena, &trace->events, event);
    return event;
}

static const EvalEvent *writer_of(const EvalCode *code, EvalTrace *trace, const CodeOp *op,
                                  Cell cell)
{
    if (!trace->writers[cell])
        trace->writers[cell] = add_event(trace, EVAL_EVENT_INPUT, op, code->cells.items[cell]);
    return trace->writers[cell];
}

static void list_sources(const EvalCode *code, const CodeOp *op, Cell sources[EVAL_MAX_SOURCES])
{
    for (size_t i = 0; i < COUNT_OF(op->from); i++)
        sources[i] = op->kind == CODE_LOOKUP ? op->lookup->coordinates[i] : op->from[i];
    if (op->kind == CODE_LOOKUP)
        sources[3] = op->lookup->is_shadow ? op->lookup->reference : op->lookup->level;
    const Interval offset = code->cells.items[op->from[1]];
    if (op->kind == CODE_LOAD)
        sources[0] = interval_is_point(offset) ? (Cell)(op->from[0] + offset.low) : CELL_ZERO;
}

void code_trace(const EvalCode *code, EvalTrace *trace, const CodeOp *op, Cell to, Interval value)
{
    if (!trace->writers)
        trace->writers =
            (const EvalEvent **)arena_alloc(trace->arena, code->cells.count, sizeof(EvalEvent *));
    trace->is_cut_short |= trace->events.count >= EVAL_MAX_EVENTS;
    if (trace->is_cut_short)
        return;
    Cell cells[EVAL_MAX_SOURCES] = {CELL_ZERO};
    const EvalEvent *sources[EVAL_MAX_SOURCES] = {0};
    list_sources(code, op, cells);
    for (size_t i = 0; i < EVAL_MAX_SOURCES; i++)
        sources[i] = writer_of(code, trace, op, cells[i]);
    EvalEvent *event =
        add_event(trace, op->name ? EVAL_EVENT_STORE : EVAL_EVENT_OPERATION, op, value);
    for (size_t i = 0; i < EVAL_MAX_SOURCES; i++)
        event->sources[i] = cells[i] == CELL_ZERO ? NULL : sources[i];
    event->name = op->name;
    event->component = (int)op->component;
    if (op->kind == CODE_ARITHMETIC && op->arithmetic >= ARITHMETIC_LESS) {
        const Interval a = code->cells.items[op->from[0]];
        const Interval b = code->cells.items[op->from[1]];
        event->kind = EVAL_EVENT_COMPARISON;
        event->margin = (Interval){a.low - b.high, a.high - b.low, a.undefined | b.undefined};
        event->steers = op->steers;
    }
    trace->writers[to] = event;
}

const EvalEvent *eval_trace_writer(const EvalTrace *trace, const Evaluator *evaluator,
                                   const Interval *lane)
{
    if (!trace->writers || trace->is_cut_short)
        return NULL;
    return trace->writers[lane - evaluator->code->cells.items];
}
