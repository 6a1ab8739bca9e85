/* Carries the places of a shader's statements through printing and parsing, so that a message about
 * what a step has made still points into the author's own file. */
#ifndef GLSTEP_SHADER_TREE_PLACES_H
#define GLSTEP_SHADER_TREE_PLACES_H

#include "shader/tree/tree.h"

/* Fills in the places of a shader that is printed from the tree. */
void places_record(Arena *arena, Tree *tree, Shader *shader);
/* Gives them to a tree that was parsed from the shader. */
void places_restore(Tree *tree, const Shader *shader);

#endif
