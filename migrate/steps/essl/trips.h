/* Works out how often a loop can run, by following the ranges of its variables. */
#ifndef GLSTEP_MIGRATE_STEPS_ESSL_TRIPS_H
#define GLSTEP_MIGRATE_STEPS_ESSL_TRIPS_H

#include "shader/tree/tree.h"

/* The values that a scalar can have. */
typedef struct ScalarRange {
    double low;
    double high;
} ScalarRange;

typedef struct Trips {
    Tree *tree;
    ScalarRange *intervals; /* by id, for the symbols that there were at the start */
    size_t count;
    const Expr *step_in_test; /* of the loop at hand, or NULL */
    size_t work;              /* left for all loops together */
} Trips;

/* Uses must have been counted. */
Trips trips_start(Tree *tree);
/* Records a declaration. Call it for each one, in the order of the source. */
void trips_declare(Trips *trips, const Stmt *declaration);

/* The variable that a loop steps once a trip, and that nothing else in the loop writes. */
typedef struct Counter {
    Symbol *symbol; /* NULL if there is none */
    const Expr *start;
    const Expr *step;
    bool steps_in_test; /* as in `while (n-- > 0)` */
} Counter;

/* `earlier` holds the statements before the loop in its block. */
Counter loop_counter(Tree *tree, Stmt *loop, Stmts earlier);
/* The most trips that the loop can make. It also notes the counter's range for inner loops, until
 * trips_leave(). */
bool trips_bound(Trips *trips, const Stmt *loop, Counter counter, unsigned *bound);
void trips_leave(Trips *trips, Counter counter);

#endif
