/* Runs a shader on the CPU, one vertex or fragment at a time. It gives each lane an interval, or
 * says that it is undefined, and records what ran. docs/evaluator.md has the rules.
 *
 * Make an evaluator, write the inputs' lanes, call eval_run(), and read the outputs' lanes. An
 * input keeps its value from run to run, and is undefined until it is given one. */
#ifndef GLSTEP_SHADER_EVAL_EVAL_H
#define GLSTEP_SHADER_EVAL_EVAL_H

#include "shader/arb/arb.h"
#include "shader/eval/interval.h"
#include "shader/tree/tree.h"

/* Scalar operations in the code of one shader, and scalars in all its variables. */
enum { EVAL_MAX_SIZE = 1 << 21 };

typedef enum EvalMode {
    /* What the text means: single precision, as written, with perfect built-in functions. Two
     * shaders whose intervals do not meet compute different things. */
    EVAL_IDEAL,
    /* What a driver may give, as it fuses, regroups, flushes, approximates and filters. */
    EVAL_HIGHP,
    /* The same, with 16-bit floats wherever GLSL ES has mediump or lowp. */
    EVAL_DECLARED,
    EVAL_MODE_COUNT,
} EvalMode;

/* A sampler's lane holds the number of its texture in EvalRequest.textures. */
typedef struct EvalTexture {
    int size[3];         /* width, height and depth; a cube map has six layers, in GL's order */
    int levels;          /* the nearest one is read */
    bool is_linear;      /* else the nearest texel is read */
    bool repeats;        /* else it is clamped to the edge */
    const float *texels; /* RGBA, by rows, layers and levels; a depth is in R */
} EvalTexture;

typedef enum EvalSiteKind {
    EVAL_SITE_COMPARISON, /* also min(), max(), abs() and what is made of them */
    EVAL_SITE_IF,
    EVAL_SITE_SELECT, /* ?: */
    EVAL_SITE_LOOP,
    EVAL_SITE_KIL,
} EvalSiteKind;

typedef enum EvalOutcome {
    EVAL_TRUE = 1,   /* the condition held; in a comparison, the first operand was the smaller */
    EVAL_FALSE = 2,  /* it failed; the first operand was the larger */
    EVAL_TIE = 4,    /* the operands were equal */
    EVAL_UNSURE = 8, /* rounding decides, or an undefined value */
} EvalOutcome;

/* A place where the shader goes one way or another. */
typedef struct EvalSite {
    EvalSiteKind kind;
    Location location;
    const Stmt *stmt;  /* of an `if` or a loop */
    unsigned possible; /* the outcomes that its form allows */
} EvalSite;

/* What the last run did at a site. */
typedef struct EvalVisit {
    unsigned outcomes; /* a set of EvalOutcome; empty if it did not get there */
    unsigned turns;    /* the most that a loop took */
    double margin;     /* of a comparison: its operands' difference, when that was nearest to 0 */
} EvalVisit;

typedef struct EvalBinding {
    ArbBinding binding;
    Interval *lanes;
} EvalBinding;

typedef struct EvalCode EvalCode;

typedef struct Evaluator {
    EvalCode *code;
    VEC(EvalSite) sites;
    EvalVisit *visits;         /* by site */
    VEC(EvalBinding) bindings; /* all that assembly reads or writes, also through its options */
    VEC(double) literals;      /* the author's numbers, each once */
    Location mediump;       /* of the first float that is declared below highp, if there is one */
    bool takes_derivatives; /* by dFdx() and its like; a look-up with mipmaps takes them too */
} Evaluator;

/* Both fail with ERROR_LIMIT past EVAL_MAX_SIZE. The tree must have main() and all that it calls.
 */
Evaluator *eval_of_tree(Arena *arena, Tree *tree, Error *error);
Evaluator *eval_of_program(Arena *arena, const ArbProgram *program, Error *error);

/* A global's lanes, in the order of Value. NULL if the shader does not use it. */
Interval *eval_variable(const Evaluator *evaluator, const Symbol *symbol);
/* The four lanes of an attribute, a parameter or a result of assembly, or NULL. */
Interval *eval_binding(const Evaluator *evaluator, ArbBinding binding);

/* How an input changes from one pixel to the next, in x and in y. */
typedef struct EvalSlope {
    Interval *lane;
    double step[2];
} EvalSlope;
typedef VEC(EvalSlope) EvalSlopes;

typedef struct EvalTrace EvalTrace;

typedef struct EvalRequest {
    EvalMode mode;
    size_t step_limit;           /* scalar operations */
    const EvalTexture *textures; /* for assembly, by unit */
    EvalSlopes slopes;           /* empty if the neighbouring fragments have the same inputs */
    unsigned corner;             /* of its 2 by 2 pixels: x % 2 + 2 * (y % 2) */
    EvalTrace *trace;            /* see trace.h; may be NULL */
} EvalRequest;

typedef enum EvalEnding {
    EVAL_FINISHED,
    EVAL_TOO_LONG,   /* it met the step limit */
    EVAL_TOO_UNSURE, /* too many conditions could go either way, as in a loop that may not end */
} EvalEnding;

typedef struct EvalResult {
    EvalEnding ending;  /* the outputs mean nothing unless it finished */
    Interval discarded; /* where it may be either, the outputs are those of a fragment that stays */
    size_t steps;
    Location loop; /* the one that it was in when it gave up */
} EvalResult;

EvalResult eval_run(Evaluator *evaluator, const EvalRequest *request);

/* What a mediump float makes of a value. */
Interval eval_mediump(Interval value);

#endif
