/* Rewrites a shader's look-ups so that they address and filter a plain 2D texture. */
#ifndef GLSTEP_MIGRATE_SHARED_SAMPLING_LOOKUPS_H
#define GLSTEP_MIGRATE_SHARED_SAMPLING_LOOKUPS_H

#include "migrate/shared/samplers.h"
#include "migrate/shared/sampling.h"

/* How one texture's look-ups are rewritten. SamplerPlan.data points to it. */
typedef struct Treatment {
    SamplingMethod method;
    const Texture *texture;
} Treatment;

/* The texts of sampling.glsl, by their settings. */
typedef struct SamplingLibraries {
    Arena *arena;
    Map texts;
} SamplingLibraries;

/* The uniforms that take the place of the texture's sampler. */
SamplerPlan lookups_plan(Arena *arena, SamplingMethod method, const Texture *texture, bool shadow);
/* For samplers_replace_in_draw(), with SamplingLibraries as its context. */
Expr *lookups_rewrite(const Lookup *lookup, void *context, Error *error);

#endif
