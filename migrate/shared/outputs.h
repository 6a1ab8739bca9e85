/* Reduces a fragment shader to one colour output. */
#ifndef GLSTEP_MIGRATE_SHARED_OUTPUTS_H
#define GLSTEP_MIGRATE_SHARED_OUTPUTS_H

#include "migrate/shared/slice.h"

/* These functions need tree_count_uses() to have run. */

/* Whether the shader writes a colour to target `index`. gl_FragColor goes to every target. */
bool outputs_include(const Tree *tree, size_t index);
/* Whether the shader mentions any colour output but the first. */
bool outputs_are_several(const Tree *tree);
/* Makes output `index` gl_FragColor, and the others plain variables. Uses must be counted. */
void outputs_keep_one(Tree *tree, size_t index);

/* The slice for these lanes of gl_FragColor, and for the depth. */
Slice *outputs_slice(Tree *tree, Lanes lanes, Error *error);

#endif
