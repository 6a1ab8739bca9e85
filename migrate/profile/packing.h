/* Packs varyings or uniforms into a grid that is four floats wide, by the algorithm of section F.6
 * of OpenGL SC 2.0.1 (section 7 of Appendix A of GLSL ES 1.00). */
#ifndef GLSTEP_MIGRATE_PROFILE_PACKING_H
#define GLSTEP_MIGRATE_PROFILE_PACKING_H

#include "shader/tree/type.h"

typedef VEC(size_t) Heights;

/* Start one as `PackingGrid grid = {.arena = arena};`. */
typedef struct PackingGrid {
    Arena *arena;
    size_t rows[5];     /* of all variables of each width */
    Heights heights[3]; /* of each variable of width 1 and 2, which are placed one by one */
    size_t samplers;
} PackingGrid;

/* Adds an array of `count` elements. The type's own length is ignored. */
void packing_add(PackingGrid *grid, Type type, size_t count);

/* The fewest rows in which the algorithm succeeds. */
size_t packing_rows(PackingGrid *grid);
/* As attributes count: one for each vector, or column of a matrix. */
size_t packing_vectors(PackingGrid *grid);
size_t packing_samplers(PackingGrid *grid);

#endif
