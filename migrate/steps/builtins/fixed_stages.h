/* What the steps share that each put one part of the fixed stages into shaders. */
#ifndef GLSTEP_MIGRATE_STEPS_BUILTINS_FIXED_STAGES_H
#define GLSTEP_MIGRATE_STEPS_BUILTINS_FIXED_STAGES_H

#include "core/level/feature.h"
#include "migrate/shared/report.h"
#include "migrate/shared/variants.h"

typedef struct FixedPart {
    Feature feature;
    /* That computes it. A vertex shader is written for its fragment shader, so that comes too. */
    Stage stage;
    const char *change; /* for the report: "fog moved into the fragment shader" */
    double flips; /* as in Rounding, if a last bit can decide which texel or side a pixel gets */
} FixedPart;

/* Gives one draw a shader for each of its fixed stages. */
bool fixed_stages_to_shaders(Variants *variants, Command *command, Error *error);

/* Gives shaders to the draws that have the feature, and marks them as rounding. A shader replaces
 * its whole stage, so their other parts go along; the report names those of other steps. */
bool fixed_part_to_shaders(Variants *variants, FixedPart part, StepReport *report, Error *error);

/* The same as a whole step, for a part that needs nothing else. */
bool fixed_part_step(Pipeline *pipeline, FixedPart part, StepReport *report, Error *error);

#endif
