/* What the step pack does to shaders: they decode what they look up, and encode what they write. */
#ifndef GLSTEP_MIGRATE_STEPS_PACK_SHADER_H
#define GLSTEP_MIGRATE_STEPS_PACK_SHADER_H

#include "migrate/shared/variants.h"
#include "migrate/steps/pack/packing.h"

/* Start one with its first three members. */
typedef struct Packer {
    Variants *variants;
    Packings packings;
    bool no_highp;
    Map slices;        /* by program and lanes */
    size_t exact_sums; /* programs that add fixed16 byte by byte */
} Packer;

/* One part of a draw whose bindings are settled. */
typedef struct DrawPart {
    const Packing *target; /* NULL if the colour is not encoded */
    int plane;
    Lanes lanes; /* of the colour that it computes */
} DrawPart;

/* The lanes that the part needs of the look-ups through one of its bindings. */
bool packer_sampled_lanes(Packer *packer, const Draw *draw, DrawPart part, const Binding *binding,
                          Lanes *lanes, Error *error);

/* Gives the draw the part's program, and binds the planes that this reads. */
bool packer_convert(Packer *packer, Draw *draw, DrawPart part, Error *error);

#endif
