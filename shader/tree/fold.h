/* What the two halves of constant folding share. */
#ifndef GLSTEP_SHADER_TREE_FOLD_H
#define GLSTEP_SHADER_TREE_FOLD_H

#include "shader/tree/tree.h"

/* A scalar has its value in every lane. */
double value_lane(Value value, size_t lane);

/* False for a function that is never constant. */
bool fold_builtin(const Expr *call, const Value *in, double *out);

#endif
