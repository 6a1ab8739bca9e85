/* Says where a failed trial went wrong, and keeps what the HTML report shows of it. */
#ifndef GLSTEP_CONFORMANCE_HARNESS_EXPLAIN_H
#define GLSTEP_CONFORMANCE_HARNESS_EXPLAIN_H

#include "conformance/diagnose/diagnose.h"
#include "conformance/harness/judge.h"
#include "conformance/harness/wrong_picture.h"
#include "conformance/verify/verify.h"

/* A shader of the pass that went wrong. NULL is the fixed stage. */
typedef struct ShaderPair {
    const Shader *before; /* the step's input had it */
    const Shader *after;
} ShaderPair;

/* An output with wrong values. */
typedef struct Mismatch {
    const char *name;
    const Array *expected;
    const Array *actual;
} Mismatch;
typedef VEC(Mismatch) Mismatches;

struct Evidence {
    VEC(WrongPicture) pictures;
    VEC(HeatMap) maps;
    bool has_before; /* a step had a part in the trial */
    ShaderPair shaders[STAGE_COUNT];
};

/* Copies of its heat maps and of the wrong pass's shaders. `counterpart` may be NULL. */
NEVER_NULL Evidence *evidence_of_diagnosis(Arena *arena, const Diagnosis *diagnosis,
                                           const Command *counterpart);

/* Sets the result's diagnosis and culprit, and its evidence if the options ask for that. */
void explain_failure(Judge *judge, const Trial *trial, const Mismatches *mismatches,
                     Result *result);
void explain_program(Judge *judge, const Verification *verification, const Mismatches *mismatches,
                     Result *result);

#endif
