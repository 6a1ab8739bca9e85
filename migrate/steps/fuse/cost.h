/* Estimates what a pass costs, so that the step fuses only what gains. */
#ifndef GLSTEP_MIGRATE_STEPS_FUSE_COST_H
#define GLSTEP_MIGRATE_STEPS_FUSE_COST_H

#include "migrate/steps/fuse/pass.h"

/* Times are in operations on one float, for all pixels together. */
typedef struct PassCost {
    double as_written;
    double packed; /* once the step `pack` has made a draw of each float channel */
    size_t units;  /* the most textures that one of those draws reads */
} PassCost;

PassCost pass_cost(const OpenPass *pass);

/* Whether the fused pass is clearly cheaper than the two, as written and packed too. */
bool fusing_gains(PassCost producer, PassCost consumer, PassCost fused, bool runs_once);

#endif
