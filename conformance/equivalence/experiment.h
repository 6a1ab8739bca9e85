/* What the parts of one comparison share: the two shaders, the inputs that were chosen for them,
 * and what the evaluator made of each. */
#ifndef GLSTEP_CONFORMANCE_EQUIVALENCE_EXPERIMENT_H
#define GLSTEP_CONFORMANCE_EQUIVALENCE_EXPERIMENT_H

#include "conformance/equivalence/equiv.h"
#include "conformance/equivalence/model.h"

/* Depth targets have 16 bits. */
#define DEPTH_STEP (1.0 / 65535)

/* One vertex or fragment. */
typedef struct RoundSample {
    const float *own;                  /* the numbers of its input that are not shared */
    const Interval *ideal[ROLE_COUNT]; /* by channel */
} RoundSample;

/* One draw, with uniforms, state and textures of its own. Its first sample's pixel is the origin of
 * its viewport. */
typedef struct Round {
    const float *shared;
    VEC(RoundSample) samples;
} Round;

/* A loop that a translation stops early. Inputs that it is too short for are not tried. */
typedef struct CutLoop {
    size_t site;    /* in the original */
    bool has_run;   /* to its end, for one turn or more */
    bool is_cut;    /* for some input */
    float *highest; /* by shared number: among the inputs for which it ran to its end */
    float *lowest;  /* and among those for which it was cut */
    VEC(const float *) cut_inputs;
    const char *bound; /* "taps <= 3", if one uniform decides */
    bool is_too_short; /* for any use, so that its inputs were tried after all */
} CutLoop;

typedef struct Experiment {
    Arena *arena;
    const EquivOptions *options;
    InputSpace space;
    SharedValues values;
    Channels channels; /* a discard comes first */
    double *typical;   /* by channel: the median size of the original's values */
    Model models[ROLE_COUNT];
    EvalMode driver_modes[ROLE_COUNT]; /* the rounding that each shader is allowed */

    /* What the search leaves. */
    VEC(Round) rounds;
    unsigned *reached[ROLE_COUNT]; /* by site: its outcomes in those rounds */
    VEC(CutLoop) cut_loops;
    size_t unfinished;          /* inputs on which the evaluator gave up */
    const float *endless_input; /* one on which only the port does not end, or NULL */
    Location endless_loop;
} Experiment;

/* How far apart two values of a channel may be, by the user's tolerance. */
double experiment_allowance(const Experiment *experiment, size_t channel, double value);

NEVER_NULL float *experiment_input(const Experiment *experiment);
/* Writes a sample's whole input. */
void experiment_assemble(const Experiment *experiment, const Round *round, size_t sample,
                         float *input);
Round *experiment_add_round(Experiment *experiment, const float *input);
void experiment_add_sample(Experiment *experiment, Round *round, const float *input,
                           Interval *const ideal[ROLE_COUNT]);
/* Sets Experiment.typical from the rounds so far. */
void experiment_measure(Experiment *experiment);

/* Scalar operations for one input. */
enum { EXPERIMENT_STEP_LIMIT = 1 << 24 };

#endif
