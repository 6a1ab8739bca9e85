/* How GL's primitives come apart into points, lines and triangles, and into whole polygons. Each
 * function takes the number of vertices in the block, and gives places in it. */
#ifndef GLSTEP_RUNTIME_GL_PRIMITIVES_H
#define GLSTEP_RUNTIME_GL_PRIMITIVES_H

#include <stdbool.h>
#include <stddef.h>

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
    PRIMITIVE_COUNT
} Primitive;

/* The vertex of a quad at which its cut starts. */
typedef enum Diagonal { DIAGONAL_FROM_LAST, DIAGONAL_FROM_FIRST } Diagonal;

/* The vertices of one, or 0 for a strip, a loop, a fan or a polygon. */
size_t primitive_size(Primitive primitive);

/* Points, lines or triangles. The last corner of each is its provoking vertex, unless a quad is cut
 * from its first. */
Primitive primitive_separated(Primitive primitive);
size_t primitive_corner_count(Primitive primitive, size_t count);
size_t primitive_corner(Primitive primitive, size_t count, Diagonal diagonal, size_t corner);
/* The same for a run of corners. */
void primitive_corners(Primitive primitive, size_t count, Diagonal diagonal, size_t first,
                       size_t wanted, size_t *places);

/* The polygons of a block that has an area, each from its provoking vertex on. */
size_t polygon_count(Primitive primitive, size_t count);
size_t polygon_size(Primitive primitive, size_t count);
size_t polygon_corner(Primitive primitive, size_t count, size_t polygon, size_t corner);

/* How far a segment, given in clip coordinates, moves the count of a line stipple on. */
float segment_pixels(const float start[4], const float end[4], const float viewport[4],
                     bool is_smooth);

#endif
