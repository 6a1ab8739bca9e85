/* The polygon stipple as a texture, in which the fragment shader looks up its pixel. */
#ifndef GLSTEP_MIGRATE_STEPS_POLYGONS_STIPPLE_H
#define GLSTEP_MIGRATE_STEPS_POLYGONS_STIPPLE_H

#include "migrate/shared/variants.h"

typedef struct StippleTextures {
    Map by_pattern;
    Commands uploads; /* to be put before all other commands */
} StippleTextures;

bool stipple_to_shader(Variants *variants, StippleTextures *textures, Command *command,
                       Error *error);

#endif
