/* Both languages are compiled to one code of scalar operations on numbered cells. No shader can
 * recurse, so each variable and each intermediate result has cells of its own. */
#ifndef GLSTEP_SHADER_EVAL_CODE_H
#define GLSTEP_SHADER_EVAL_CODE_H

#include "shader/eval/eval.h"
#include "shader/tree/builtin.h"

typedef uint32_t Cell;

/* Constants that every code has. CELL_ZERO also stands for an operand that is not taken. */
enum { CELL_ZERO, CELL_ONE };

typedef enum ScalarKind {
    SCALAR_HIGHP,
    SCALAR_MEDIUMP,
    SCALAR_INT,
    SCALAR_MEDIUMP_INT,
    SCALAR_KIND_COUNT,
} ScalarKind;

/* Where control goes after an operation, from the nearest place to the farthest. */
typedef enum Flow { FLOW_NEXT, FLOW_CONTINUE, FLOW_BREAK, FLOW_RETURN, FLOW_END } Flow;

typedef enum CodeOpKind {
    CODE_ARITHMETIC, /* `to` = `arithmetic` of `from` */
    CODE_UNSET,      /* all of `span` becomes undefined */
    CODE_INDEX,      /* `to` = how many cells element from[0] of `table` lies past the first */
    CODE_LOAD,       /* `to` = the cell that lies from[1] past from[0] */
    CODE_STORE,      /* the cell that lies from[1] past `to`, which is in `span`, = from[0] */
    CODE_DERIVATIVE, /* `to` and the next cell = how from[0] changes in x and in y */
    CODE_LOOKUP,     /* `to` and the next three cells = `lookup` */
    CODE_DISCARD,    /* if from[0] */
    CODE_IF,         /* from[0], `control` */
    CODE_LOOP,       /* from[0], `control` */
    CODE_CALL,       /* `block` */
    CODE_JUMP,       /* `flow` */
} CodeOpKind;

typedef struct CodeOp CodeOp;
typedef VEC(CodeOp) CodeBlock;

typedef struct CellSpan {
    Cell first;
    Cell count;
} CellSpan;

/* Element i starts at cells[i * stride]. */
typedef struct CodeTable {
    const Cell *cells;
    size_t count;
    size_t stride;
} CodeTable;

typedef struct CodeControl {
    CodeBlock body;
    CodeBlock otherwise; /* of an `if` */
    CodeBlock test;      /* of a loop: works out its condition */
    CodeBlock step;
    bool tests_last;
} CodeControl;

typedef struct CodeLookup {
    TextureTarget target;
    bool is_shadow;
    bool has_gradients; /* else `level` is the level of detail itself, and not a bias */
    Cell sampler;
    Cell coordinates[3];
    Cell reference;
    Cell level;
    Cell gradients[3][2];
    CodeBlock derivatives; /* works out the gradients, which only mipmaps need */
} CodeLookup;

enum { NO_SITE = 0 };

struct CodeOp {
    CodeOpKind kind;
    Arithmetic arithmetic;
    ScalarKind number;
    Cell to;
    Cell from[3];
    uint32_t site; /* counted from 1 */
    union {
        CellSpan span;
        const CodeTable *table;
        const CodeLookup *lookup;
        const CodeControl *control;
        const CodeBlock *block;
        Flow flow;
    };
    /* For a trace. */
    const Location *location;
    const char *name;
    signed char component;
    bool steers;
};

/* The cells as they were on a path that waits while another is followed. */
typedef struct CodePath {
    struct CodePath *next_spare;
    unsigned undefined; /* the causes, if an undefined condition led here */
    Interval cells[];
} CodePath;

/* An operand of CODE_DERIVATIVE, as a neighbouring fragment had it. */
typedef struct CodeRecord {
    const CodeOp *op;
    Interval value;
} CodeRecord;

struct EvalCode {
    Arena *arena;
    Evaluator *evaluator;
    VEC(Interval) cells;
    CodeBlock main;
    Cell *variables; /* by a symbol's id: its first cell, or 0 */
    size_t variable_count;
    Map bindings; /* the number of each in Evaluator.bindings, plus 1 */

    /* While it is being built: where new operations go, and what they get. */
    CodeBlock *block;
    ScalarKind number;
    const Location *location;
    bool steers;
    size_t size;
    Map constants;
    Map literals;

    /* Kept from run to run, so that a run seldom allocates. */
    CodePath *spare_paths;
    VEC(CodeRecord) records[4]; /* by corner */
};

NEVER_NULL EvalCode *code_new(Arena *arena, const Location *location);
static inline bool code_is_too_large(const EvalCode *code)
{
    return code->size > EVAL_MAX_SIZE || code->cells.count > EVAL_MAX_SIZE;
}
Evaluator *code_finish(EvalCode *code, Error *error);

/* The first of `count` new cells in a row, which are undefined. */
Cell code_cells(EvalCode *code, size_t count);
Cell code_constant(EvalCode *code, double value);
/* Lists a number in Evaluator.literals. */
void code_note_literal(EvalCode *code, double value);
/* Only valid while the code is being built. */
static inline bool code_is_constant(const EvalCode *code, Cell cell)
{
    return !code->cells.items[cell].undefined;
}

void code_emit(EvalCode *code, CodeOp op);
uint32_t code_site(EvalCode *code, EvalSite site);
/* Each gives the cell of its result. */
Cell code_apply(EvalCode *code, Arithmetic arithmetic, Cell a, Cell b, Cell c);
static inline Cell code_unary(EvalCode *code, Arithmetic arithmetic, Cell a)
{
    return code_apply(code, arithmetic, a, CELL_ZERO, CELL_ZERO);
}
static inline Cell code_binary(EvalCode *code, Arithmetic arithmetic, Cell a, Cell b)
{
    return code_apply(code, arithmetic, a, b, CELL_ZERO);
}
Cell code_clamp(EvalCode *code, Cell value, Cell low, Cell high);
Cell code_dot(EvalCode *code, const Cell *a, const Cell *b, size_t count);
Cell code_cross(EvalCode *code, const Cell *a, const Cell *b, size_t lane);
Cell code_exp(EvalCode *code, Cell power);
Cell code_index(EvalCode *code, CodeTable table, Cell index);
Cell code_load(EvalCode *code, Cell first, Cell offset);
Cell code_derivative(EvalCode *code, Cell value);
/* With `takes_derivatives`, the gradients are those of the coordinates. */
Cell code_lookup(EvalCode *code, CodeLookup lookup, bool takes_derivatives);
/* `name` may be NULL, for a copy that the author did not write. */
void code_copy(EvalCode *code, Cell to, Cell from, const char *name, int component);
void code_unset(EvalCode *code, CellSpan span);

/* The coordinates that choose a texel. */
size_t target_axes(TextureTarget target);

/* A key for EvalCode.bindings. */
typedef struct BindingKey {
    size_t parts[4];
} BindingKey;

static inline BindingKey binding_key(ArbBinding binding)
{
    return (BindingKey){
        {(size_t)(binding.item - arb_items), binding.index, binding.modifier, binding.row}};
}

/* In sample.c. */
void code_sample(const CodeLookup *lookup, const Interval *cells, const EvalTexture *texture,
                 const Accuracy *accuracy, Interval result[4]);
/* In trace.c. It is called when `op` has worked out `value`, but not yet put it into `to`. */
void code_trace(const EvalCode *code, EvalTrace *trace, const CodeOp *op, Cell to, Interval value);

#endif
