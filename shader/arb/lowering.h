/* What the files that lower ARB assembly share. */
#ifndef GLSTEP_SHADER_ARB_LOWERING_H
#define GLSTEP_SHADER_ARB_LOWERING_H

#include "shader/arb/lower.h"
#include "shader/tree/build.h"

/* What has become of a declared name. */
typedef struct ArbVariable {
    Symbol *symbol;      /* NULL if its uses spell the binding out, or if it has none */
    Function *function;  /* of an array that has that form */
    bool *used_elements; /* of an array */
} ArbVariable;

typedef struct ArbLowering {
    Tree *tree;
    const ArbProgram *program;
    ArbLowered out;
    Map globals;            /* the tree's own attributes and matrices, by arb_glsl_name() */
    ArbVariable *variables; /* by symbol */
    Symbol **results;       /* by result: the local that collects it, or NULL */
} ArbLowering;

/* Some components, in the order in which they are wanted. */
typedef struct ArbLanes {
    unsigned char items[4];
    unsigned count;
} ArbLanes;

typedef enum ArbArrayForm {
    ARB_ARRAY_COPIED,   /* a local variable, as all else is */
    ARB_ARRAY_IN_BANK,  /* one run of program.local or program.env, which is indexed directly */
    ARB_ARRAY_FUNCTION, /* mostly such runs, as Cg writes them: a function chooses among them */
} ArbArrayForm;

/* lower_array.c */
/* Where the run of one bank's parameters, or of one matrix's rows, that starts at `first` ends. */
size_t arb_run_end(const ArbSymbol *array, size_t first);
ArbArrayForm arb_array_form(const ArbSymbol *symbol);
NEVER_NULL Function *arb_array_function(ArbLowering *lowering, const ArbSymbol *array);
NEVER_NULL Expr *arb_offset_index(Tree *tree, Symbol *index, int offset);

/* lower_operand.c */
ArbLanes arb_lanes_of(unsigned mask);
/* The GLSL variable of a binding. For a matrix it is the mat4 whose columns are the rows. */
NEVER_NULL Expr *arb_lower_variable(ArbLowering *lowering, ArbBinding binding);
NEVER_NULL Expr *arb_lower_binding(ArbLowering *lowering, ArbBinding binding);
NEVER_NULL Expr *arb_lower_source(ArbLowering *lowering, const ArbOperand *operand, ArbLanes lanes);
/* The same, but a scalar if all the lanes hold one value. */
NEVER_NULL Expr *arb_lower_compact(ArbLowering *lowering, const ArbOperand *operand,
                                   ArbLanes lanes);

/* lower_instruction.c */
/* NULL if it writes nothing that GL uses. */
Stmt *arb_lower_instruction(ArbLowering *lowering, const ArbInstruction *instruction);
NEVER_NULL Expr *arb_call_helper(Tree *tree, const char *name, Operands arguments);

#endif
