/* Do two shaders compute the same? A search on the CPU finds inputs that reach all their code, the
 * driver runs both on those, and the evaluator says which differences are more than rounding. */
#ifndef GLSTEP_CONFORMANCE_EQUIVALENCE_EQUIV_H
#define GLSTEP_CONFORMANCE_EQUIVALENCE_EQUIV_H

#include "conformance/runner.h"
#include "migrate/translate/translate.h"

enum { EQUIV_ROUNDS = 48 };
#define EQUIV_TOLERANCE 1e-5

typedef struct EquivOptions {
    uint64_t seed;
    size_t rounds;       /* draws with seeded inputs; the search's effort grows with it */
    double tolerance;    /* relative; 0 asks for the same bits */
    Strings pairs;       /* OLD=NEW */
    Strings settings;    /* NAME=VALUE,... */
    bool is_translation; /* the driver must take the port just as it is written */
    LoopLimits limits;
    const char *assumption; /* a condition of the caller's for the verdict; may be NULL */
} EquivOptions;

/* From best to worst. */
typedef enum EquivVerdict {
    EQUIV_SAME_BITS,
    EQUIV_WITHIN_TOLERANCE,
    EQUIV_NO_RESULT,    /* both ran, but the original defines no output */
    EQUIV_INCONCLUSIVE, /* it has outputs, but too few of their values could be judged */
    EQUIV_DIFFERENT,
} EquivVerdict;

/* A value is one component of one output for one input. Whether a fragment is discarded is one too.
 */
typedef struct EquivCounts {
    size_t compared;
    size_t inexact; /* of those, the ones that agree only to rounding */
    size_t differing;
    size_t undefined;     /* left out, since the original gives them no finite value */
    size_t never_defined; /* of those, the ones of a component that no input gives a value */
    size_t uncertain;     /* left out, since rounding can move them as far apart as they are */
    size_t strays;        /* both shaders give them alike, but outside the evaluator's intervals */
} EquivCounts;

typedef struct EquivResult {
    EquivVerdict verdict;
    EquivCounts counts;
    const char *summary;   /* one line */
    const char *details;   /* whole lines: notes, or where they differ and for which input */
    const char *condition; /* on which they agree, such as "while taps <= 3"; else NULL */
} EquivResult;

/* It changes the keys of the slots, so a subject serves for one comparison. */
bool equiv_compare(Arena *arena, Runners *runners, Subject *original, Subject *port,
                   const EquivOptions *options, EquivResult *result, Error *error);

#endif
