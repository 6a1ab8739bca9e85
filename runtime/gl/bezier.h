/* GL's evaluators: Bezier curves and surfaces (OpenGL 2.1, section 5.1). */
#ifndef GLSTEP_RUNTIME_GL_BEZIER_H
#define GLSTEP_RUNTIME_GL_BEZIER_H

#include <stdbool.h>

/* Drivers commonly take this many control points along a side. GL promises 8. */
enum { MAP_MAX_ORDER = 30 };

/* A curve has the order 1 along v, and no domain there. */
typedef struct BezierMap {
    int order[2];        /* the numbers of control points along u and v */
    float domain[2][2];  /* for u and v: the values at the first and the last of them */
    const float *points; /* v counts fastest; NULL for a map that is not in use */
} BezierMap;

typedef struct MapSample {
    double value[4];
    double slopes[2][4]; /* along u and v */
} MapSample;

/* A control point has `size` numbers. */
MapSample bezier_sample(const BezierMap *map, unsigned size, const float at[2]);
/* Of a surface of positions. It is zero where the slopes span no plane. */
void bezier_normal(MapSample sample, bool has_w, float normal[3]);

/* What glMapGrid sets. */
typedef struct GridAxis {
    int steps;
    float ends[2];
} GridAxis;

float grid_coordinate(GridAxis grid, long index);

#endif
