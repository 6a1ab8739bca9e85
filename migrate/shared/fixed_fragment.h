/* Writes the fixed parts of fragment processing as GLSL. Each leaves alone a draw that does not
 * use its part. */
#ifndef GLSTEP_MIGRATE_SHARED_FIXED_FRAGMENT_H
#define GLSTEP_MIGRATE_SHARED_FIXED_FRAGMENT_H

#include "migrate/shared/variants.h"

/* Texture environments, the colour sum and fog become a fragment shader. Unit N has the sampler
 * textureN. */
bool fixed_fragment_to_shader(Variants *variants, Command *command, Error *error);

/* The alpha test becomes a discard. */
bool alpha_test_to_shader(Variants *variants, Command *command, Error *error);

#endif
