/* Writes the fixed vertex stage as GLSL 1.10. */
#ifndef GLSTEP_MIGRATE_STEPS_BUILTINS_FIXED_VERTEX_H
#define GLSTEP_MIGRATE_STEPS_BUILTINS_FIXED_VERTEX_H

#include "migrate/shared/variants.h"

/* The shader computes only what the draw's fragment shader reads, so there must be one. A draw
 * that has a vertex shader is left alone. */
bool fixed_vertex_to_shader(Variants *variants, Command *command, Error *error);

#endif
