/* Do two shaders compute the same? Both run on seeded inputs, parameters, state and textures. */
#ifndef GLSTEP_CONFORMANCE_EQUIVALENCE_EQUIV_H
#define GLSTEP_CONFORMANCE_EQUIVALENCE_EQUIV_H

#include "conformance/runner.h"
#include "migrate/translate/subject.h"

enum { EQUIV_ROUNDS = 48 };
#define EQUIV_TOLERANCE 1e-5

typedef struct EquivOptions {
    uint64_t seed;
    size_t rounds;
    double tolerance;    /* relative; 0 asks for the same bits */
    Strings pairs;       /* OLD=NEW */
    Strings settings;    /* NAME=VALUE,... */
    bool is_translation; /* the driver must take the port just as it is written */
} EquivOptions;

/* From best to worst. */
typedef enum EquivVerdict {
    EQUIV_SAME_BITS,
    EQUIV_WITHIN_TOLERANCE,
    EQUIV_NO_RESULT,    /* both ran, but the original defines no output */
    EQUIV_INCONCLUSIVE, /* it has outputs, but too few inputs gave them a settled value */
    EQUIV_DIFFERENT,
} EquivVerdict;

typedef struct EquivResult {
    EquivVerdict verdict;
    size_t compared; /* values; whether a fragment is discarded counts as one */
    size_t differing;
    size_t rearranged;   /* agree only once the driver is kept from rearranging arithmetic */
    double max_ulp;      /* among those that agree */
    const char *summary; /* one line */
    const char *details; /* whole lines: notes, or an input that shows the difference */
} EquivResult;

/* It changes the keys of the slots, so a subject serves for one comparison. */
bool equiv_compare(Arena *arena, Runners *runners, Subject *original, Subject *port,
                   const EquivOptions *options, EquivResult *result, Error *error);

#endif
