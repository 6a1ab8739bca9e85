/* Pairs up the passes of two pipelines that do the same work, however it was split or packed. */
#ifndef GLSTEP_CONFORMANCE_DIAGNOSE_PAIRING_H
#define GLSTEP_CONFORMANCE_DIAGNOSE_PAIRING_H

#include "conformance/diagnose/timeline.h"
#include "core/level/run.h"

/* Where one channel of an image is: in a lane of a texture, from texel (x, y) on. */
typedef struct Plane {
    Write write;
    int lane;
    int x;
    int y;
} Plane;

/* A texture of the pipeline before any step, just after one of that pipeline's commands. */
typedef struct TextureVersion {
    const char *name;
    unsigned origin;
    size_t first; /* the positions of the commands that do that command's work */
    size_t last;
    Plane planes[4]; /* with no texture for a channel that is not written */
} TextureVersion;

typedef struct VersionPair {
    const TextureVersion *expected;
    const TextureVersion *actual;
    int width; /* of what both hold */
    int height;
    int channels[4];
    int channel_count;
} VersionPair;
typedef VEC(VersionPair) Pairs;

typedef struct Pairing {
    Pairs pairs;   /* in the actual side's order */
    bool complete; /* every image of the actual side has its pair */
} Pairing;

Pairing pair_images(Arena *arena, const Timeline *expected, const Timeline *actual);

/* Gathers one of a pair's images from its side's snapshots: float32 (height, width, channels). */
Array *pair_assemble(Arena *arena, const VersionPair *pair, const TextureVersion *image,
                     const RunResult *result, Error *error);

/* Whether one of a pair's images lies in 8-bit channels, which its snapshots give as 0 to 1. */
bool version_holds_bytes(const VersionPair *pair, const TextureVersion *image);
/* Such values as the bytes that they are. */
const Array *fractions_as_bytes(Arena *arena, const Array *fractions, Error *error);

#endif
