/* Recognises a fragment shader that only adds and subtracts the texels that it looks up. */
#ifndef GLSTEP_MIGRATE_STEPS_PACK_SUMS_H
#define GLSTEP_MIGRATE_STEPS_PACK_SUMS_H

#include "shader/tree/tree.h"

/* True if gl_FragColor is a signed sum of look-ups through `samplers`, and their values decide
 * nothing else. Such a shader can be run on each digit of the numbers by itself. */
bool output_is_sum_of(Tree *tree, Symbols samplers);

#endif
