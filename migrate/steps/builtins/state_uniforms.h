/* Turns the gl_* state that a shader reads into uniforms. */
#ifndef GLSTEP_MIGRATE_STEPS_BUILTINS_STATE_UNIFORMS_H
#define GLSTEP_MIGRATE_STEPS_BUILTINS_STATE_UNIFORMS_H

#include "migrate/shared/gl_state.h"
#include "migrate/shared/variants.h"

typedef struct StateUniform {
    const char *name;
    StateItem item; /* with no index if the uniform is an array of all the elements */
    Type type;
} StateUniform;

/* The state uniforms of one program. Initialise only `parsed`: the program before the change. */
typedef struct StateUniforms {
    const Parsed *parsed;
    Strings chosen;
    VEC(StateUniform) list;
    Error *error;
} StateUniforms;

/* Leaves gl_DepthRange, which OpenGL ES 2.0 has too. */
bool state_to_uniforms(Tree *tree, StateUniforms *uniforms, Error *error);

/* Gives the draw's uniforms their values. Returns whether any took an inverse, whose rounding is
 * the driver's choice. */
bool state_uniforms_supply(Arena *arena, const StateUniforms *uniforms, Draw *draw);

#endif
