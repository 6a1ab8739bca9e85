/* What the steps that rasterize in shaders share to change a draw's program. */
#ifndef GLSTEP_MIGRATE_SHARED_RASTER_SHADERS_H
#define GLSTEP_MIGRATE_SHARED_RASTER_SHADERS_H

#include "migrate/shared/edit.h"
#include "migrate/shared/variants.h"

/* Calls a function of raster.glsl. */
NEVER_NULL Expr *raster_call(Tree *tree, const char *name, Operands arguments);

/* The name of a new uniform or varying. It is the same for every draw with this program. */
NEVER_NULL const char *raster_name(Arena *arena, const Parsed *parsed, const char *wanted);
/* Reads or writes that variable of `rows` floats, and declares it if the tree lacks it. */
NEVER_NULL Expr *raster_variable(Tree *tree, const Parsed *parsed, const char *wanted,
                                 unsigned rows, Storage storage);
/* The uniform with the viewport's width and height. */
NEVER_NULL Expr *raster_viewport(Tree *tree, const Parsed *parsed);
void raster_supply_viewport(Arena *arena, const Parsed *parsed, Draw *draw);

/* The size that gl_Point gives a point at this position in eye coordinates (OpenGL 2.1, section
 * 3.3). With NULL, its distance does not count. */
NEVER_NULL Expr *fixed_point_size(Tree *vertex, Expr *eye);

/* A position at which a vertex is clipped away. */
NEVER_NULL Expr *raster_nowhere(Tree *vertex);
NEVER_NULL Stmt *stmt_set_position(Tree *vertex, Expr *value);
/* Appends a paragraph to main(). */
void append_with_comment(Tree *tree, const char *comment, Stmts stmts);

/* Discards the fragments that are not covered. With `is_smooth` it also scales their alpha by the
 * coverage (OpenGL 2.1, section 3.12). */
void apply_coverage(Tree *fragment, Expr *coverage, bool is_smooth);

/* Whether the fragment shader reads gl_FrontFacing. */
bool reads_facing(const Parsed *parsed);
/* Puts copies of `value` in the place of gl_FrontFacing. */
void replace_facing(Tree *fragment, Expr *value);

/* Takes away all that only polygons heed. Where the faces have unlike settings, this one's stay. */
void draw_keep_face(Draw *draw, Face face);
/* For lines or points that are to become triangles, and must count as fronts all the same. The draw
 * must have both shaders. */
bool draw_as_fronts(Variants *variants, Draw *draw, Error *error);

#endif
