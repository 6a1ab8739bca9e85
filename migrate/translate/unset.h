/* Many old shaders add to a variable that they never set. GLSL leaves its value undefined, but
 * desktop drivers mostly give 0, and embedded ones often do not. */
#ifndef GLSTEP_MIGRATE_TRANSLATE_UNSET_H
#define GLSTEP_MIGRATE_TRANSLATE_UNSET_H

#include "shader/tree/tree.h"

/* Starts each variable at 0 that is read before anything is stored in it. Gives their names, with
 * commas between them, or NULL if there are none. */
const char *tree_zero_unset(Tree *tree);

#endif
