/* What the two halves of the printer share. */
#ifndef GLSTEP_SHADER_TREE_PRINTER_H
#define GLSTEP_SHADER_TREE_PRINTER_H

#include "shader/tree/builtin.h"

/* A space at which a long line may be broken. The lower its rank, the better. */
typedef struct Gap {
    size_t offset;
    unsigned rank;
} Gap;

typedef struct Printer {
    Stage stage;
    Dialect dialect;
    Text out;
    Text line; /* the one being written, without its indent */
    VEC(Gap) gaps;
    unsigned nesting; /* of the expression being written */
    unsigned indent;
    bool extensions[EXTENSION_COUNT]; /* those that the text needs */
} Printer;

/* How tightly an expression holds together, loosest first. */
typedef enum Precedence {
    PRECEDENCE_COMMA,
    PRECEDENCE_ASSIGNMENT,
    PRECEDENCE_SELECTION,
    PRECEDENCE_OR,
    PRECEDENCE_XOR,
    PRECEDENCE_AND,
    PRECEDENCE_EQUALITY,
    PRECEDENCE_RELATION,
    PRECEDENCE_SUM,
    PRECEDENCE_PRODUCT,
    PRECEDENCE_PREFIX,
    PRECEDENCE_POSTFIX,
} Precedence;

/* The GLSL parser reads by the same table. */
extern const Precedence operator_precedence[OP_COUNT];

/* Adds it to the line, in parentheses if it is looser than `least`. */
void print_expr(Printer *printer, const Expr *expr, Precedence least);
void print_gap(Printer *printer);

#endif
