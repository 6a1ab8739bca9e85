/* What a draw rasterises: begin/end blocks, or vertex buffers. */
#ifndef GLSTEP_CORE_PIPELINE_GEOMETRY_H
#define GLSTEP_CORE_PIPELINE_GEOMETRY_H

#include "core/base/error.h"
#include "core/gl/attribute.h"

#include <stdint.h>

/* These have GL's values. */
typedef enum Primitive {
    PRIMITIVE_POINTS,
    PRIMITIVE_LINES,
    PRIMITIVE_LINE_LOOP,
    PRIMITIVE_LINE_STRIP,
    PRIMITIVE_TRIANGLES,
    PRIMITIVE_TRIANGLE_STRIP,
    PRIMITIVE_TRIANGLE_FAN,
    PRIMITIVE_QUADS,
    PRIMITIVE_QUAD_STRIP,
    PRIMITIVE_POLYGON,
    PRIMITIVE_COUNT,
} Primitive;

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

typedef enum GeometryForm { GEOMETRY_IMMEDIATE, GEOMETRY_BUFFERS } GeometryForm;

typedef struct Geometry {
    const char *name;
    size_t index; /* in Pipeline.geometries */
    Location location;
    GeometryForm form;

    VEC(Block) blocks; /* immediate */

    size_t vertex_count; /* buffers */
    VEC(VertexArray) arrays;
    VertexNumbers indices;
    VEC(Range) ranges;
} Geometry;

/* Whether it has a primitive from `first` to `last`. */
bool geometry_draws(const Geometry *geometry, Primitive first, Primitive last);

#endif
