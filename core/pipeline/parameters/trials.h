/* Values of the parameters at which a pipeline is tried. All keep to its ranges and conditions. */
#ifndef GLSTEP_CORE_PIPELINE_PARAMETERS_TRIALS_H
#define GLSTEP_CORE_PIPELINE_PARAMETERS_TRIALS_H

#include "core/pipeline/parameters.h"

typedef enum ValueTrialKind {
    TRIAL_OF_VECTOR,
    TRIAL_AT_END, /* of a range, or as near to it as the conditions allow */
    TRIAL_SEEDED,
} ValueTrialKind;

typedef struct ValueTrial {
    ValueTrialKind kind;
    PipelineParameters values;
    const TestVector *vector;
} ValueTrial;
typedef VEC(ValueTrial) ValueTrials;

/* Neither list holds the same values twice, or the present ones, but for test vectors. A float with
 * no range is taken to run from v - |v| - 1 to v + |v| + 1. */

/* A few, in each of which all the parameters move. */
ValueTrials trials_together(Arena *arena, const Pipeline *pipeline);
/* The test vectors that the conditions allow, the ends of each range, and seeded values between. */
ValueTrials trials_in_full(Arena *arena, const Pipeline *pipeline);

/* From the present values to those that are wanted, as far as the conditions allow. */
PipelineParameters values_towards(Arena *arena, const Pipeline *pipeline,
                                  const PipelineParameters *wanted);
/* Those that differ from the present ones: "rate = 2, turns = 0". */
NEVER_NULL const char *values_text(Arena *arena, const PipelineParameters *present,
                                   const PipelineParameters *values);

#endif
