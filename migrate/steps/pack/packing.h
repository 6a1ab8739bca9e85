/* How the step pack holds each texture: its encoding, and the RGBA8 planes that replace it. */
#ifndef GLSTEP_MIGRATE_STEPS_PACK_PACKING_H
#define GLSTEP_MIGRATE_STEPS_PACK_PACKING_H

#include "migrate/shared/slice.h"
#include "migrate/steps/step.h"

/* With n lanes a texel, channel c lies in lane c % n of plane c / n. A channel that the format does
 * not store is never written, and holds what a read gives for it. */
typedef struct Packing {
    Texture *texture;
    bool is_packed;
    Encoding encoding; /* ENCODING_NONE for a format of bytes, or floats that stay floats */
    double scale;
    Lanes needed; /* the channels that reach an output */
    Texture *planes[4];
} Packing;

typedef struct Packings {
    Packing *items; /* by texture index */
    size_t count;
} Packings;

/* Fills in all but `needed` and `planes`. */
bool packings_choose(Pipeline *pipeline, const StepOptions *options, Packings *packings,
                     Error *error);
/* NULL for a texture that stays as it is. */
Packing *packing_of(Packings packings, const Texture *texture);
/* Adds a plane for each needed channel. */
void packing_add_planes(Pipeline *pipeline, Packing *packing);

static inline bool packing_is_encoded(const Packing *packing)
{
    return packing && packing->encoding != ENCODING_NONE;
}

/* Whether the GPU holds it as floats after the step. */
bool stays_float(Packings packings, const Texture *texture);
bool packings_encode_alike(const Packing *a, const Packing *b);
/* The channels that a plane holds. There are none past the last plane. */
Lanes plane_channels(const Packing *packing, int plane);
/* "r", "ba" */
NEVER_NULL const char *channel_letters(Arena *arena, Lanes channels);

Lanes stored_channels(const Texture *texture);
/* The stored channels behind these lanes of a look-up. */
Lanes sampled_channels(const Texture *texture, Lanes lanes);
/* The needed and stored channels among those that `mask` lets through. */
Lanes written_channels(const Packing *packing, const bool mask[4]);
/* The colour mask that writes just these channels of a plane. */
void plane_mask(const Packing *packing, int plane, Lanes channels, bool mask[4]);

#endif
