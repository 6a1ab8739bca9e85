/* Turns a pass into a function in another pass's shader. The function gives what a look-up in the
 * pass's target gave: `vec4 NAME(vec2 pixel, vec4 texel, ...)`, where `pixel` is a texel's centre.
 */
#ifndef GLSTEP_MIGRATE_STEPS_FUSE_KERNEL_H
#define GLSTEP_MIGRATE_STEPS_FUSE_KERNEL_H

#include "migrate/steps/fuse/pass.h"

typedef struct PassFunction {
    Function *function;
    VEC(Tap) texels; /* what its further parameters must hold, relative to `pixel` */
} PassFunction;

/* Why the pass cannot become such a function, or NULL. */
const char *kernel_obstacle(const OpenPass *pass);

/* With `takes_texels`, the fixed taps become parameters, so that several calls can share them.
 * `host` gets the uniforms and textures that the function needs. */
PassFunction kernel_add(OpenPass *host, const OpenPass *pass, bool takes_texels);

/* The host's sampler for a texture of this type, which is bound and declared if it has none. */
NEVER_NULL Symbol *pass_sampler(OpenPass *host, Texture *texture, Type type);

/* Whether code outside main() mentions the symbol. */
bool is_used_outside_main(Tree *tree, const Symbol *symbol);

#endif
