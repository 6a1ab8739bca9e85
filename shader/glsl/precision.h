/* The precision qualifiers of GLSL ES, for GPUs whose fragment shaders have no highp. */
#ifndef GLSTEP_SHADER_GLSL_PRECISION_H
#define GLSTEP_SHADER_GLSL_PRECISION_H

#include "shader/tree/tree.h"

/* Whether anything is declared highp, and if so the first place. */
bool tree_find_highp(Tree *tree, Location *place);
void tree_lower_to_mediump(Tree *tree);
/* ES links two stages only if the uniforms that they share agree in precision. */
void trees_share_mediump(Tree *vertex, const Tree *fragment);

#endif
