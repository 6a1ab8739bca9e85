/* Writes formulas as straight-line C that computes the bits which glstep does. */
#ifndef GLSTEP_MIGRATE_EMIT_SHIP_FORMULAS_H
#define GLSTEP_MIGRATE_EMIT_SHIP_FORMULAS_H

#include "core/formula/formula.h"
#include "migrate/emit/code.h"

/* One serves one block of C, in which each shared part is computed once. */
typedef struct FormulaWriter {
    /* The client sets these, and leaves the rest zeroed. */
    Code *code; /* gets the declarations that an expression needs before it */
    /* C for a parameter: a float or an int, or an array of those if it has several numbers. */
    const char *(*parameter)(void *context, size_t index);
    void *context;

    bool needs_matrices; /* the part "matrix" of runtime/. The C also needs <math.h>. */
    Map known;
    Map names;
} FormulaWriter;

/* One of its numbers as a double. The expression can stand after a cast, or beside any operator. */
NEVER_NULL const char *c_formula(FormulaWriter *writer, const Formula *formula, size_t index);
/* The same, rounded to a float. */
NEVER_NULL const char *c_formula_float(FormulaWriter *writer, const Formula *formula, size_t index);
/* The name of an array of floats with all its numbers. */
NEVER_NULL const char *c_formula_floats(FormulaWriter *writer, const Formula *formula);

/* Whether each number lies from `low` to `high`, as an expression. Either may be infinite. */
NEVER_NULL const char *c_formula_within(FormulaWriter *writer, const Formula *formula, double low,
                                        double high);

#endif
