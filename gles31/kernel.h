/* Writes the compute shader for a recipe. It makes no GL call. */
#ifndef GLSTEP_GLES31_KERNEL_H
#define GLSTEP_GLES31_KERNEL_H

#include "core/base/embedded.h"
#include "fft/dispatch.h"

/* Where the three vectors of FftSizes are, unless the recipe has them fixed. */
enum { LOCATION_AXIS, LOCATION_ENDS, LOCATION_SCALES };

extern const EmbeddedFile gles31_shaders[];

/* `files` has the names of gles31_shaders. `version` is of GLSL ES: 310 or 320. */
NEVER_NULL const char *kernel_write(Arena *arena, const EmbeddedFile *files,
                                    const FftRecipe *recipe, int version);

#endif
