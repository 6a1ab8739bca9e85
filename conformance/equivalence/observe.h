/* Runs one shader on the driver, for the inputs of an experiment. */
#ifndef GLSTEP_CONFORMANCE_EQUIVALENCE_OBSERVE_H
#define GLSTEP_CONFORMANCE_EQUIVALENCE_OBSERVE_H

#include "conformance/equivalence/experiment.h"

/* A fragment that is discarded leaves this in the depth target. */
#define UNTOUCHED_DEPTH (20561.0F / 65535)

typedef struct Observation {
    const Model *model;
    const Array **arrays; /* by channel: float32, of shape (rounds, ROUND_SAMPLES, 4) */
} Observation;

/* `subject` is the model's, or the same in another text. */
bool observe(Experiment *experiment, Runners *runners, Role role, const Subject *subject,
             Observation *observation, Error *error);

double observed_value(const Observation *observation, size_t round, size_t sample, size_t channel);

#endif
