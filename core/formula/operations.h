/* What each operation of a formula computes. */
#ifndef GLSTEP_CORE_FORMULA_OPERATIONS_H
#define GLSTEP_CORE_FORMULA_OPERATIONS_H

#include "core/formula/formula.h"

/* Gives the numbers of a node that has operands, from theirs. */
void operation_evaluate(const Formula *node, double *value);
/* For one that works number by number. `b` counts only if it has two operands. */
double operation_on_numbers(FormulaOp op, double a, double b);
bool operation_is_whole(FormulaOp op, bool operands_are);

#endif
