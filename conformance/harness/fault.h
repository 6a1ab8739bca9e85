/* One way in which a result is wrong. A result lists them all, so that none hides another. */
#ifndef GLSTEP_CONFORMANCE_HARNESS_FAULT_H
#define GLSTEP_CONFORMANCE_HARNESS_FAULT_H

#include "conformance/tolerance.h"
#include "core/base/names.h"

typedef enum FaultKind {
    FAULT_RUN,     /* the case did not load, or a step, a driver or a runner gave an error */
    FAULT_GOLDEN,  /* an output differs from its golden */
    FAULT_STEP,    /* a step changed an output */
    FAULT_LAW,     /* an FFT breaks its case's property */
    FAULT_HAZARD,  /* the checks before a run object to a program */
    FAULT_DEMAND,  /* a step still has work in a port that claims to be finished */
    FAULT_MISSING, /* nothing that a user's program gives stands for an output */
    FAULT_KIND_COUNT,
} FaultKind;

extern const Names fault_kind_names;

typedef struct Fault {
    FaultKind kind;
    const char *name; /* of the output, program or step; NULL if it is about all of them */
    bool measured;
    Difference difference;
    size_t wrong; /* values that are past the tolerance, each taken alone; 0 if not known */
    /* The 1st, 2nd, 4th, 8th... largest of their errors. With these a baseline sees a small error
     * grow beside a huge one, which no norm does. */
    VEC(double) ranked;
    /* Indices of the first and last of them, and of the one with the largest error. */
    size_t first_wrong;
    size_t last_wrong;
    size_t worst;
} Fault;
typedef VEC(Fault) Faults;

/* Sets `wrong` and what follows it. The arrays must hold the same number of scalars. */
void fault_rank_errors(Arena *arena, Fault *fault, Tolerance tolerance, const Array *expected,
                       const Array *actual);

/* "the output 'y' differs from its golden" */
NEVER_NULL const char *fault_text(Arena *arena, const Fault *fault);

/* Says which measure of the fault has grown by more than a tenth, or that its worst value is one
 * that was right. Else returns NULL. */
const char *fault_growth(Arena *arena, const Fault *known, const Fault *now);

#endif
