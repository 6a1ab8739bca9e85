/* The values that one run computed, in order, each with those that it came from. */
#ifndef GLSTEP_SHADER_EVAL_TRACE_H
#define GLSTEP_SHADER_EVAL_TRACE_H

#include "shader/eval/eval.h"

enum { EVAL_MAX_EVENTS = 1 << 15, EVAL_MAX_SOURCES = 4 };

typedef enum EvalEventKind {
    EVAL_EVENT_INPUT, /* or a constant, when it is first read */
    EVAL_EVENT_OPERATION,
    EVAL_EVENT_COMPARISON,
    EVAL_EVENT_STORE, /* into a variable, a register or a function's result */
} EvalEventKind;

typedef struct EvalEvent EvalEvent;

struct EvalEvent {
    EvalEventKind kind;
    size_t number;     /* in EvalTrace.events */
    Location location; /* of its statement */
    Interval value;
    Interval margin;  /* of a comparison: the first operand less the second */
    bool steers;      /* a comparison in the condition of an `if` or a loop */
    const char *name; /* of a store: "sum" */
    int component;    /* of a store into a vector; else -1 */
    const EvalEvent *sources[EVAL_MAX_SOURCES]; /* some may be NULL */
};

/* Start one as `EvalTrace trace = {.arena = arena};`. It serves for one run. */
struct EvalTrace {
    Arena *arena;
    VEC(const EvalEvent *) events;
    bool is_cut_short; /* at EVAL_MAX_EVENTS */
    const EvalEvent **writers;
};

/* The event that gave a lane the value that it has after the run, or NULL. */
const EvalEvent *eval_trace_writer(const EvalTrace *trace, const Evaluator *evaluator,
                                   const Interval *lane);

#endif
