/* Draws bitmaps and pixel rectangles as textured triangles, for the steps `bitmaps` and `pixels`.
 */
#ifndef GLSTEP_MIGRATE_SHARED_STAMPS_H
#define GLSTEP_MIGRATE_SHARED_STAMPS_H

#include "migrate/shared/variants.h"

/* Puts two triangles in the place of each stamp. `texels` has each one's region of the texture. */
void stamps_to_triangles(Arena *arena, Geometry *geometry, const Rect *texels,
                         const Texture *texture);

/* Makes a fragment shader use `texel`, the look-up for its fragment. */
typedef void TexelUser(Tree *tree, Expr *texel);

/* For a draw of such triangles: maps its pixels to the target, and has it sample the texture. */
bool stamps_sample(Variants *variants, Command *command, Texture *texture, const char *sampler,
                   TexelUser *use, Error *error);

#endif
