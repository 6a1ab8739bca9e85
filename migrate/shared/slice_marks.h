/* What the analysis in slice.c leaves on the nodes of a tree. */
#ifndef GLSTEP_MIGRATE_SHARED_SLICE_MARKS_H
#define GLSTEP_MIGRATE_SHARED_SLICE_MARKS_H

#include "migrate/shared/slice.h"

/* The bit above the lanes. An expression that is marked without it has no use. */
enum { MARK_KEPT = ALL_LANES + 1 };

typedef struct Mark {
    const void *node;
    unsigned bits;
} Mark;

struct Slice {
    Tree *tree;
    size_t id_count;
    unsigned char *live; /* by symbol id, as the shader starts */
    Mark *marks;         /* a hash table by address, which Map would have to copy as a key */
    size_t mark_count;
    size_t capacity; /* a power of two */
};

/* A node's marks add up. */
void slice_mark(Slice *slice, const void *node, unsigned bits);

#endif
