/* Writes a shader's look-ups out, so that each runs at most once and has one place to go to. */
#ifndef GLSTEP_MIGRATE_STEPS_FUSE_UNROLL_H
#define GLSTEP_MIGRATE_STEPS_FUSE_UNROLL_H

#include "shader/tree/tree.h"

/* A `for` loop whose counter runs between constants, and that nothing leaves early. */
typedef struct CountedLoop {
    Symbol *counter; /* NULL for any other loop */
    double start;
    double step;
    size_t trips;
} CountedLoop;

CountedLoop loop_count(Tree *tree, Stmt *loop);

/* Unrolls short loops that hold look-ups, and gives each call of a function that holds some a copy
 * of its own. What would make the shader too long stays as it is. */
void unroll_lookups(Tree *tree);

#endif
