/* Turns the gl_* varyings between a vertex and a fragment shader into declared ones. */
#ifndef GLSTEP_MIGRATE_STEPS_BUILTINS_VARYINGS_H
#define GLSTEP_MIGRATE_STEPS_BUILTINS_VARYINGS_H

#include "migrate/shared/variants.h"

/* `trees` are copies of those in `parsed`. `colors` gets the names of the colour varyings that the
 * fragment shader reads. With `has_back_colors`, back faces take gl_BackColor. */
bool varyings_declare(Trees trees, const Parsed *parsed, bool has_back_colors, Strings *colors,
                      Error *error);

#endif
