/* Runs one shader on seeded inputs. */
#ifndef GLSTEP_CONFORMANCE_EQUIVALENCE_OBSERVE_H
#define GLSTEP_CONFORMANCE_EQUIVALENCE_OBSERVE_H

#include "conformance/equivalence/probe.h"
#include "conformance/equivalence/values.h"
#include "conformance/runner.h"

/* Depth targets have 16 bits. */
#define DEPTH_STEP (1.0F / 65535)

typedef struct Observation {
    Map outputs;        /* by key: float32 arrays of shape (rounds, SAMPLE_COUNT, 4) */
    const Array *depth; /* of a shader that can discard; else NULL */
} Observation;

bool observe(Arena *arena, Runners *runners, const Seeding *seeding, const Subject *subject,
             ProbePurpose purpose, Observation *observation, Error *error);

/* A place is round * SAMPLE_COUNT + sample. NULL if the shader has no such output. */
const float *observed_value(const Observation *observation, const char *key, size_t place);
bool observed_discard(const Observation *observation, size_t place);

#endif
