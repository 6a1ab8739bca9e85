/* The passes of the step essl, in the order in which tree.c runs them. */
#ifndef GLSTEP_MIGRATE_STEPS_ESSL_PASSES_H
#define GLSTEP_MIGRATE_STEPS_ESSL_PASSES_H

#include "migrate/shared/rewrite.h"
#include "migrate/steps/essl/essl.h"
#include "shader/tree/build.h"
#include "shader/tree/query.h"
#include "shader/tree/walk.h"

typedef enum EsslChange {
    ESSL_RENAMED,
    ESSL_UNIFORM_INITIALISER,
    ESSL_LOOP_RESHAPED,
    ESSL_LOOP_LIMITED,
    ESSL_ARRAY,
    ESSL_MATRIX,
    ESSL_1D,
    ESSL_INDEX,
    ESSL_GLOBAL_INITIALISER,
    ESSL_FRAG_COORD_CARRIED,
    ESSL_FRAG_COORD_COPIED,
    ESSL_FRAG_DEPTH,
    ESSL_OWN_DEPTH,
    ESSL_CHANGE_COUNT,
} EsslChange;

/* One conversion: of a shader, or of all those of a pipeline. */
typedef struct Essl {
    const StepOptions *options;
    Error *error;
    size_t counts[ESSL_CHANGE_COUNT];
    VEC(LoopLimit) limited; /* the loops that stop at the loop limit */
    EsExtensions used;
    Tree *names; /* has taken every name of every shader */
    Map renames; /* the new name of each that ES reserves */
    /* These are for the shader at hand. */
    Tree *tree;
    size_t targets;    /* of its draw, or 0 if it has none */
    bool has_matrices; /* in any expression; with none, a pass has nothing to look for */
    bool has_computed_indices;
    bool has_whole_values; /* arrays that are not just indexed, or structs */
    Map helpers;           /* functions that were generated, by what they do */
    Map helper_names;      /* the first definition under each name; the rest overload it */
} Essl;

/* tree.c */
/* Runs every pass except those for gl_FragCoord, which the caller may run afterwards. */
bool essl_convert(Essl *essl, Tree *tree);
void essl_list_changes(const Essl *essl, Arena *arena, StepReport *report);
/* Replaces every use of a built-in variable with a new, ordinary one, and returns that. */
NEVER_NULL Symbol *essl_replace_builtin(Tree *tree, const Symbol *builtin, const char *wanted,
                                        Type type);

/* generate.c */
/* Finds the function that `key` stands for. If it is new, it has no parameters or body yet. */
NEVER_NULL Function *essl_helper(Essl *essl, const char *key, const char *wanted, Type result,
                                 const char *comment);
NEVER_NULL Symbol *essl_add_parameter(Tree *tree, Function *function, const char *name, Type type);
/* `for (int i = first; i < end; i++)`, with an empty body. */
NEVER_NULL Stmt *essl_counted_loop(Tree *tree, const char *name, unsigned first, unsigned end);
NEVER_NULL Expr *essl_loop_index(Tree *tree, const Stmt *loop);
/* Moves a statement's comments to the first of those that take its place. */
void essl_hand_over_comments(const Stmt *old, Stmts fresh);
/* Changes every type in the tree. Overloads that could then clash get new names. */
void essl_change_types(Tree *tree, Type (*change)(Type type));

static inline bool type_is_oblong(Type type)
{
    return type.columns > 1 && type.columns != type.rows;
}
/* Whether ES cannot use the type as a value: it holds an array or a non-square matrix. */
bool essl_lacks_values_of(Type type);

/* constants.c */
void essl_fold_constants(Essl *essl);
void essl_move_initialisers(Essl *essl);

bool essl_bound_loops(Essl *essl);
bool essl_expand_arrays(Essl *essl);
bool essl_square_matrices(Essl *essl);
bool essl_legalise_indices(Essl *essl);

/* outputs.c. It leaves the uses counted. */
void essl_store_outputs(Essl *essl);

/* depth.c. Whether the shader writes gl_FragDepth, and only ever with gl_FragCoord.z. */
bool essl_keeps_own_depth(Tree *fragment);
void essl_drop_depth(Tree *fragment);

/* frag_coord.c. Returns the name of the viewport uniform that it adds to `vertex`. */
NEVER_NULL const char *essl_carry_frag_coord(Essl *essl, Tree *vertex, Tree *fragment);
void essl_copy_frag_coord(Essl *essl);
/* gl_PointCoord is mediump too, and so would be all that is computed from it and constants. */
void essl_copy_point_coord(Essl *essl);
/* Whether the shader may read more of gl_FragCoord than x and y. */
bool essl_reads_window_depth(Tree *fragment);

#endif
