/* Moves the addressing and filtering of textures into the shaders that read them. */
#ifndef GLSTEP_MIGRATE_SHARED_SAMPLING_H
#define GLSTEP_MIGRATE_SHARED_SAMPLING_H

#include "migrate/shared/report.h"
#include "migrate/shared/variants.h"
#include "runtime/gl/texture_stack.h"

typedef enum SamplingMethod {
    SAMPLING_KEPT,
    SAMPLING_CENTERED,  /* a rectangle's look-ups go to the centres of its texels */
    SAMPLING_SCALED,    /* a rectangle's coordinates are divided by its size */
    SAMPLING_IN_SHADER, /* the shader wraps and filters; the texture is nearest and edge-clamped */
} SamplingMethod;

/* How many axes the texture has, and so how many of its wrap modes apply. */
int sampling_axes(const Texture *texture);
/* Whether the filter weighs texels or levels against each other. */
bool sampling_interpolates(const Texture *texture);
bool filter_is_linear(Filter filter);
bool sampling_has_mipmaps(const Texture *texture);
bool sampling_blends_levels(const Texture *texture);
/* Whether a shader that filters it must know the level of detail. */
bool sampling_needs_ruler(const Texture *texture);
/* Whether its look-ups compare depths. */
bool sampling_compares(const Texture *texture);
/* Whether it is a cube map or a 3D texture. */
bool sampling_has_layers(const Texture *texture);
StackShape sampling_stack(const Texture *texture);
/* Whether a look-up can give the border colour. */
bool sampling_meets_border(const Texture *texture);
/* To nearest filters, clamped to the edge. */
void sampling_reset(Texture *texture);

/* `methods` is by texture index. Each texture that is not kept becomes a 2D one. Layers can only be
 * sampled in the shader. */
bool sampling_move(Variants *variants, const SamplingMethod *methods, StepReport *report,
                   Error *error);

#endif
