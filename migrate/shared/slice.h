/* Finds the code that some of a shader's outputs depend on, lane by lane, and removes the rest. */
#ifndef GLSTEP_MIGRATE_SHARED_SLICE_H
#define GLSTEP_MIGRATE_SHARED_SLICE_H

#include "shader/tree/tree.h"

/* One bit for each component of a vector. Any other value is needed whole, or not at all. */
typedef unsigned Lanes;
enum { ALL_LANES = 0xf };

/* Past this many statements and expressions, with every call written out, it is ERROR_LIMIT. */
enum { SLICE_MAX_WORK = 1 << 22 };

typedef struct Wanted {
    Symbol *symbol;
    Lanes lanes;
} Wanted;
typedef VEC(Wanted) WantedList;

typedef struct Slice Slice;

/* Changes nothing. A discard is always wanted. */
Slice *slice_find(Tree *tree, WantedList outputs, Error *error);

/* What is needed of an input. For a sampler, these are the channels of its look-ups. */
Lanes slice_input_lanes(const Slice *slice, const Symbol *input);
/* What is needed of a look-up's result; all of it, for one that was made later. */
Lanes slice_lookup_lanes(const Slice *slice, const Expr *lookup);

/* Removes from the tree all that is outside the slice. */
void slice_cut(const Slice *slice);

#endif
