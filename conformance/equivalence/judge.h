/* Judges what the driver gave for two shaders, value by value, with the evaluator's intervals. */
#ifndef GLSTEP_CONFORMANCE_EQUIVALENCE_JUDGE_H
#define GLSTEP_CONFORMANCE_EQUIVALENCE_JUDGE_H

#include "conformance/equivalence/observe.h"

typedef enum DisagreementKind {
    DISAGREEMENT_IN_MEANING,  /* the two compute different things */
    DISAGREEMENT_UNDEFINED,   /* the port has no value where the original has one */
    DISAGREEMENT_IN_BITS,     /* with no tolerance */
    DISAGREEMENT_OF_A_DRIVER, /* they mean the same, but the driver leaves one's interval */
} DisagreementKind;

typedef struct Disagreement {
    DisagreementKind kind;
    size_t round;
    size_t sample;
    size_t channel;
    double values[ROLE_COUNT]; /* from the driver */
    Role stray;                /* of DISAGREEMENT_OF_A_DRIVER: the shader, and its interval */
    Interval allowed;
    unsigned complexity; /* lower for an input that is easier to read */
} Disagreement;

enum { KEPT_DIFFERENCES = 8 };

typedef struct Judgement {
    EquivCounts counts;
    EquivCounts *channels;
    unsigned undefined_causes; /* a set of Undefined */
    /* The simplest first, and each for another input. */
    Disagreement differences[KEPT_DIFFERENCES];
    size_t difference_count;
    unsigned samplings; /* one bit for each InputSampling with which they differ */
    /* The first value that only the port leaves undefined, and the driver still gets right. */
    Disagreement lucky;
    bool has_lucky;
    Disagreement stray; /* the first of EquivCounts.strays */
} Judgement;

Judgement judge_all(Experiment *experiment, const Observation observations[ROLE_COUNT]);

#endif
