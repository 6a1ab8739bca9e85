/* What a draw rasterises: begin/end blocks, vertex buffers, bitmaps or pixel rectangles. */
#ifndef GLSTEP_CORE_PIPELINE_GEOMETRY_H
#define GLSTEP_CORE_PIPELINE_GEOMETRY_H

#include "core/base/error.h"
#include "core/pipeline/maps.h"
#include "runtime/gl/primitives.h"

#include <stdint.h>

/* The calls between glBegin and glEnd. A position ends a vertex. Every other value sticks until it
 * is set again, also into the geometry's later blocks. */
typedef struct Block {
    Primitive primitive;
    AttributeValues calls;
} Block;

typedef struct VertexArray {
    Attribute attribute;
    unsigned size;
    const float *values; /* `size` for each vertex */
} VertexArray;

/* One draw call: a run of the indices if there are any, else of the vertices. */
typedef struct Range {
    Primitive primitive;
    size_t first;
    size_t count;
} Range;

typedef VEC(uint32_t) VertexNumbers;

/* A bitmap or a pixel rectangle. It skips the vertex stage and the viewport, and all its fragments
 * take the draw's constant attributes. */
typedef struct Stamp {
    int x; /* of its first pixel, in the target */
    int y;
    float depth; /* from 0 to 1 */
    int width;
    int height;
    const uint8_t
        *bits; /* of a bitmap: rows from the bottom, each in whole bytes, highest bit first */
    float zoom[2];
} Stamp;
typedef VEC(Stamp) Stamps;

static inline size_t stamp_row_size(const Stamp *stamp)
{
    return ((size_t)stamp->width + 7) / 8;
}

static inline size_t stamp_size(const Stamp *stamp)
{
    return stamp_row_size(stamp) * (size_t)stamp->height;
}

static inline bool stamp_bit(const Stamp *stamp, int x, int y)
{
    return stamp->bits[(size_t)y * stamp_row_size(stamp) + (size_t)x / 8] &
           0x80U >> (unsigned)x % 8;
}

typedef enum GeometryForm {
    GEOMETRY_IMMEDIATE,
    GEOMETRY_BUFFERS,
    GEOMETRY_BITMAPS,
    GEOMETRY_PIXELS, /* their colours are those of Draw.pixels, from its first texel on */
} GeometryForm;

typedef struct Geometry {
    const char *name;
    size_t index; /* in Pipeline.geometries */
    Location location;
    GeometryForm form;

    VEC(Block) blocks; /* immediate */
    const Maps *maps;  /* unless NULL, each of their positions is a place (u, v) on these */

    size_t vertex_count; /* buffers */
    VEC(VertexArray) arrays;
    VertexNumbers indices;
    VEC(Range) ranges;

    Stamps stamps; /* bitmaps, pixels */
} Geometry;

static inline bool geometry_has_stamps(const Geometry *geometry)
{
    return geometry->form == GEOMETRY_BITMAPS || geometry->form == GEOMETRY_PIXELS;
}

/* Whether it has a primitive from `first` to `last`. */
bool geometry_draws(const Geometry *geometry, Primitive first, Primitive last);
/* Whether an array or a block has values of the attribute. */
bool geometry_gives(const Geometry *geometry, Attribute attribute);
bool values_include(const AttributeValues *values, Attribute attribute);

#endif
