/* Finds out whether a draw is a plain pass over a rectangle of pixels, and what its varyings are at
 * each of them. The vertex stage runs on the CPU for that. */
#ifndef GLSTEP_MIGRATE_STEPS_FUSE_COVER_H
#define GLSTEP_MIGRATE_STEPS_FUSE_COVER_H

#include "migrate/shared/variants.h"

/* One lane of a varying: `start + slope[0] * x + slope[1] * y` in window coordinates. */
typedef struct LaneRamp {
    bool is_linear; /* if not, the rest means nothing */
    double start;
    double slope[2];
} LaneRamp;

typedef struct VaryingRamps {
    const char *name; /* in the fragment shader */
    size_t count;     /* lanes, in the order of Value */
    LaneRamp *lanes;
} VaryingRamps;

typedef struct Cover {
    bool is_rectangle; /* its triangles meet each pixel of `region` once, and no other */
    Rect region;       /* else all of the target */
    VEC(VaryingRamps) varyings;
} Cover;

/* Start one as `Covers covers = {.variants = variants};`. */
typedef struct Covers {
    Variants *variants;
    Map stages; /* by program */
} Covers;

/* The draw must have a colour target. The result lives in `arena`. */
Cover cover_find(Arena *arena, Covers *covers, const Command *command);
/* A lane that the vertex stage does not write is 0. */
LaneRamp cover_ramp(const Cover *cover, const char *varying, size_t lane);

/* Whether each fragment replaces all that its texel of this target held. */
bool draw_replaces_texels(const Draw *draw, const Parsed *parsed, size_t target);
/* Whether a parameter of the pipeline bears on a uniform. */
bool uniform_varies(const Draw *draw, const Symbol *uniform);

#endif
