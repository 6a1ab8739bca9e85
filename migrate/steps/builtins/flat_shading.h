/* Flat shading without glShadeModel: each vertex of a primitive computes the colour of its last. */
#ifndef GLSTEP_MIGRATE_STEPS_BUILTINS_FLAT_SHADING_H
#define GLSTEP_MIGRATE_STEPS_BUILTINS_FLAT_SHADING_H

#include "migrate/shared/variants.h"

/* The draw has named attributes only, and `colors` names its colour varyings. `geometries` keeps
 * what has been made, for later draws. */
bool flatten_colors(Variants *variants, Draw *draw, Strings colors, Map *geometries, Error *error);

#endif
