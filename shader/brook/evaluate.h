/* Runs a Brook kernel on the CPU, one element at a time. It reads the kernel itself, and not the
 * shader that is made of it, so it can judge that shader. Each scalar gets the interval of what a
 * driver may give, by the rules of docs/evaluator.md. */
#ifndef GLSTEP_SHADER_BROOK_EVALUATE_H
#define GLSTEP_SHADER_BROOK_EVALUATE_H

#include "shader/brook/kernel.h"
#include "shader/eval/interval.h"

/* An argument. A constant is one element, and an output has only its size. */
typedef struct KernelData {
    size_t width;
    size_t height;
    const Interval *scalars; /* of each element in turn, row by row */
} KernelData;

typedef struct KernelEvaluator KernelEvaluator;

NEVER_NULL KernelEvaluator *kernel_evaluator_new(Arena *arena, const KernelFile *file,
                                                 const Kernel *kernel);
/* Gives up on an element in which the loop at this place makes more trips. */
void kernel_evaluator_limit_loop(KernelEvaluator *evaluator, Location place, unsigned trips);

typedef struct KernelJob {
    const KernelData *arguments; /* by parameter */
    size_t x;                    /* the output's element; for a reduction, the input's first */
    size_t y;
    size_t count; /* a reduction combines this many, along a row or else down a column */
    bool goes_down;
    size_t steps;                /* that are left; it counts down */
    bool is_too_long;            /* the last run used them up, or passed a loop's limit */
    const KernelExpr *undecided; /* the last condition at which a run gave up, or NULL */
} KernelJob;

/* False if rounding decides the way through the kernel, or if it runs too long. */
bool kernel_evaluate(KernelEvaluator *evaluator, KernelJob *job);
/* The scalars that an output had after the last run, before a stream would round a `fixed`. */
NEVER_NULL const Interval *kernel_result(const KernelEvaluator *evaluator, size_t parameter);

/* Counts the statements of the last run as covered. */
void kernel_evaluator_cover(KernelEvaluator *evaluator);
bool kernel_evaluator_covers(const KernelEvaluator *evaluator, const KernelStmt *stmt);

/* Where a shader's whole numbers part from C's, and the result does not show it. */
typedef enum KernelHazard {
    HAZARD_NONE,
    HAZARD_LONG_WHOLE,        /* one that has lost its low bits is made short again */
    HAZARD_NEGATIVE_UNSIGNED, /* one that C would have wrapped is used for its size */
    HAZARD_COUNT,
} KernelHazard;

/* The first operation in which a run has met it, or NULL. */
const KernelExpr *kernel_evaluator_hazard(const KernelEvaluator *evaluator, KernelHazard hazard);

/* evaluate_library.c, for the evaluator itself. */
KernelHazard operand_hazard(KernelOperator op, KernelBase base, Interval operand);
KernelHazard conversion_hazard(Interval value, KernelBase from, KernelBase to);
Interval evaluate_operator(KernelOperator op, KernelBase base, Interval a, Interval b);
Interval evaluate_conversion(Interval value, KernelBase from, KernelBase to);
/* There are three arguments of `lanes` scalars. Those that the function does not take are zeros. */
void evaluate_library(CgFunction function, const Interval *const *arguments, unsigned lanes,
                      Interval *result);

#endif
