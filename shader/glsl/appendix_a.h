/* The least that GLSL ES 1.00 promises of loops and indexing (its Appendix A, which is
 * Appendix F of OpenGL SC 2.0). Small GPUs have no more than that. */
#ifndef GLSTEP_SHADER_GLSL_APPENDIX_A_H
#define GLSTEP_SHADER_GLSL_APPENDIX_A_H

#include "shader/tree/tree.h"

/* Whether it is `for (int i = A; i < B; i += C)` with constants A, B and C, or a like form, whose
 * body leaves the index alone. */
bool loop_is_inductive(Tree *tree, Stmt *loop);
/* The trips that all such loops make in one run of the shader, if none is left early. */
double tree_most_trips(Tree *tree);
/* How often statements write a variable. */
unsigned stmts_count_writes(Tree *tree, Stmts list, const Symbol *symbol);

/* Sets Symbol.loop_index for the indices of inductive loops. */
void tree_mark_loop_indices(Tree *tree);
/* For an EXPR_INDEX, once loop indices are marked: whether its index is made of constants and loop
 * indices, or else is into a uniform of a vertex shader. */
bool index_is_portable(const Tree *tree, const Expr *element);

typedef enum ExcessKind { EXCESS_LOOP, EXCESS_INDEX } ExcessKind;
typedef struct Excess {
    ExcessKind kind;
    Location location;
} Excess;
typedef VEC(Excess) Excesses;

/* The loops and indices that go beyond the promise, in all functions. The list lives in the tree's
 * arena. */
Excesses tree_list_excesses(Tree *tree);

#endif
