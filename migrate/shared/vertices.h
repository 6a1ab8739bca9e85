/* What the steps share to change geometry. */
#ifndef GLSTEP_MIGRATE_SHARED_VERTICES_H
#define GLSTEP_MIGRATE_SHARED_VERTICES_H

#include "core/pipeline/pipeline.h"

/* The value that an attribute has as a draw starts: the draw's constant, or GL's initial one. */
AttributeValue draw_constant(const Draw *draw, Attribute attribute);
/* The same, with its formula. */
NEVER_NULL const Formula *draw_constant_formula(Arena *arena, const Draw *draw,
                                                Attribute attribute);

/* Whether the geometry or a constant gives the attribute a value. */
bool draw_supplies(const Draw *draw, Attribute attribute);

/* Refuses begin/end blocks. */
bool geometry_require_buffers(const Geometry *geometry, Error *error);
/* NULL if the buffers lack the attribute. */
VertexArray *geometry_find_array(const Geometry *geometry, Attribute attribute);
/* A new geometry with the same buffers, whose lists can be changed freely. */
NEVER_NULL Geometry *geometry_add_like(Pipeline *pipeline, const char *name, const Geometry *model);
/* The number of a range's `i`th vertex. */
uint32_t range_vertex(const Geometry *geometry, Range range, size_t i);

/* Appends a range's vertices as separate points, lines or triangles, and returns which. Each keeps
 * its winding. With DIAGONAL_FROM_LAST, its provoking vertex comes last. */
Primitive range_separate(Arena *arena, const Geometry *geometry, Range range, Diagonal diagonal,
                         VertexNumbers *out);

/* An array that holds the values of the listed vertices. */
VertexArray array_gather(Arena *arena, VertexArray array, VertexNumbers vertices);
/* Makes the listed vertices the geometry's own, in order, and drops its indices. */
void geometry_gather(Arena *arena, Geometry *geometry, VertexNumbers vertices);

#endif
