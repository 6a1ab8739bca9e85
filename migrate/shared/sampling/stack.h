/* Where a shader does the filtering, a texture's levels are stacked into one image. The layers of a
 * cube map or a 3D texture lie side by side in that image, each with its stack. */
#ifndef GLSTEP_MIGRATE_SHARED_SAMPLING_STACK_H
#define GLSTEP_MIGRATE_SHARED_SAMPLING_STACK_H

#include "core/pipeline/texture.h"

/* The row at which a level starts in the stack. */
int stack_row(const Texture *texture, int level);
/* A layer's stack in the image. */
Rect stack_cell(const Texture *texture, int layer);
/* The image that holds all levels and layers. */
Rect stack_image(const Texture *texture);

#endif
