/* The vertices that a ported pass takes in place of a begin/end block. The steps make the same of a
 * pipeline's geometry, and `glstep bridge` checks for each pass that the two agree. */
#ifndef GLSTEP_RUNTIME_LEGACY_CORNERS_H
#define GLSTEP_RUNTIME_LEGACY_CORNERS_H

#include "runtime/gl/primitives.h"
#include "runtime/legacy/key.h"

/* Whose value an attribute has. */
typedef enum LegacyRole {
    ROLE_OWN,
    ROLE_OTHER_END, /* of a line */
    ROLE_PROVOKING,
    ROLE_SECOND, /* with the provoking vertex, these two make a triangle of an outlined polygon */
    ROLE_THIRD,
    ROLE_CORNER /* no vertex's: LegacyCorner.place */
} LegacyRole;

typedef struct LegacyCorner {
    uint16_t vertices[ROLE_CORNER];
    float place[4]; /* on a wide point or line, and the pixels of stipple before it */
} LegacyCorner;

typedef struct LegacyBlock {
    Primitive primitive;
    Diagonal diagonal;
    size_t first;
    size_t count;
    float stipple;     /* the pixels of a strip's earlier part */
    size_t skipped[2]; /* polygons that a draw leaves out, at the start and at the end */
} LegacyBlock;

typedef struct LegacyWalk {
    const LegacyKey *key;
    void *context;
    /* Takes whole points, lines or triangles. */
    void (*add)(void *context, const LegacyCorner *corners, size_t count);
    bool (*starts_edge)(void *context, size_t vertex);
    float (*line_pixels)(void *context, size_t start, size_t end);
} LegacyWalk;

/* A locator's target has this many pixels a side. Its points fill them row by row. */
#define LEGACY_LOCATOR_SIDE 64U
void legacy_locator_place(size_t vertex, float place[4]);

/* What `add` takes. */
Primitive legacy_walked_primitive(const LegacyKey *key);
/* The corners of primitive_corners() that are not skipped: the first, and one past the last. */
void legacy_corner_range(const LegacyBlock *block, size_t range[2]);
/* Returns the pixels of stipple at the block's end. */
float legacy_walk_block(const LegacyWalk *walk, const LegacyBlock *block);

#endif
