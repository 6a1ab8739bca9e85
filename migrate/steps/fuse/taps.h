/* Finds the look-ups that read a fixed neighbour of the fragment's own pixel. It follows the
 * shader's arithmetic for all pixels at once, so what it finds is proved and not sampled. */
#ifndef GLSTEP_MIGRATE_STEPS_FUSE_TAPS_H
#define GLSTEP_MIGRATE_STEPS_FUSE_TAPS_H

#include "migrate/steps/fuse/cover.h"

/* At the pixel (x, y), the look-up gives the texel (x + offset[0], y + offset[1]), wrapped as the
 * texture says. */
typedef struct Tap {
    Texture *texture; /* NULL if the look-up can read several */
    bool is_fixed;    /* if not, the offsets mean nothing */
    int offset[2];
} Tap;

typedef struct Taps {
    Map by_lookup;
    VEC(Tap *) list; /* one for each look-up that main() can reach, in the order of a run */
} Taps;

/* Each sampler must have a binding that names it. The result lives in the tree's arena. */
Taps taps_find(Tree *tree, const Draw *draw, const Cover *cover);
/* NULL for any other expression. */
const Tap *tap_of(const Taps *taps, const Expr *lookup);

#endif
