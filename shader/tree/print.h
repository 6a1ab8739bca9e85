/* The one printer: a tree as GLSL 1.10, 1.20 or ES 1.00 that a person can maintain. */
#ifndef GLSTEP_SHADER_TREE_PRINT_H
#define GLSTEP_SHADER_TREE_PRINT_H

#include "shader/tree/tree.h"

NEVER_NULL const char *tree_print(Tree *tree);
NEVER_NULL const char *expr_print(Arena *arena, const Expr *expr);

/* Renames any variable or function of the shader's own that hides a name in use, validates the
 * tree and prints it. The shader lives in `arena`. A NULL `file` stands for Tree.file. */
const Shader *tree_to_shader(Arena *arena, Tree *tree, const char *file, Error *error);

#endif
