/* The edges or the corners of polygons, as the modes GL_LINE and GL_POINT draw them. */
#ifndef GLSTEP_MIGRATE_STEPS_POLYGONS_OUTLINES_H
#define GLSTEP_MIGRATE_STEPS_POLYGONS_OUTLINES_H

#include "core/pipeline/pipeline.h"

typedef struct Outlines {
    VertexNumbers own;
    /* For each of those, the triangle of its polygon that it belongs to, which decides its facing
     * and its depth offset. The first corner is the polygon's provoking vertex. */
    VertexNumbers triangle[3];
    VEC(Range) ranges;
} Outlines;

/* The draw holds only polygons, in buffers. With `is_joined`, each run of edges is one strip, so
 * that a stipple carries on around the corners. */
Outlines outlines_find(Arena *arena, const Draw *draw, RasterMode mode, bool is_joined);

#endif
