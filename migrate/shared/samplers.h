/* Replaces a sampler with other variables, such as a 2D sampler and its size, wherever it goes: in
 * its look-ups, and through the parameters of the author's functions. */
#ifndef GLSTEP_MIGRATE_SHARED_SAMPLERS_H
#define GLSTEP_MIGRATE_SHARED_SAMPLERS_H

#include "migrate/shared/variants.h"

enum { MAX_SAMPLER_PARTS = 6 };

typedef struct SamplerPart {
    const char *suffix; /* of the sampler's name; "" keeps the name */
    Type type;
} SamplerPart;

typedef struct SamplerPlan {
    const char *key; /* plans with the same key give the same code */
    SamplerPart parts[MAX_SAMPLER_PARTS];
    size_t part_count;
    const void *data; /* for the rewriter */
} SamplerPlan;

typedef struct SamplerChange {
    const char *sampler;
    SamplerPlan plan;
    const char *names[MAX_SAMPLER_PARTS]; /* of the uniforms that stand for it */
} SamplerChange;
typedef VEC(SamplerChange) SamplerChanges;

/* Fills in each change's `names`, and returns a key that identifies all the changes. */
NEVER_NULL const char *samplers_name_parts(Arena *arena, const Parsed *parsed,
                                           SamplerChanges changes);

typedef struct Lookup {
    Tree *tree;
    Expr *call;
    const SamplerPlan *plan;
    Symbol *const *parts;
} Lookup;

/* Returns what is to stand in the look-up's place. */
typedef Expr *LookupRewriter(const Lookup *lookup, void *context, Error *error);

/* Whether the tree declares any of the samplers. */
bool samplers_are_in(const Tree *tree, SamplerChanges changes);
/* A function gets one copy for each set of plans that its callers pass to it. */
bool samplers_replace(Tree *tree, SamplerChanges changes, LookupRewriter *rewrite, void *context,
                      Error *error);
/* Runs samplers_replace() on both stages of the draw's program, or reuses an earlier result. */
bool samplers_replace_in_draw(Variants *variants, Draw *draw, SamplerChanges changes,
                              LookupRewriter *rewrite, void *context, Error *error);

#endif
