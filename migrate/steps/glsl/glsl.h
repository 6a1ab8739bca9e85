/* What the step glsl shares with the tools that translate and compare single shaders. */
#ifndef GLSTEP_MIGRATE_STEPS_GLSL_GLSL_H
#define GLSTEP_MIGRATE_STEPS_GLSL_GLSL_H

#include "shader/arb/arb.h"

static inline const char *glsl_extension(Stage stage)
{
    return stage == STAGE_VERTEX ? ".vert" : ".frag";
}

/* The value of the uniform that stands for a state.matrix.program binding. */
void glsl_program_matrix(ArbBinding binding, const State *state, float columns[16]);

#endif
