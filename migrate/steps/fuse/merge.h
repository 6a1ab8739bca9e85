/* Makes one pass of a producer, and of the consumer that looks its target up. */
#ifndef GLSTEP_MIGRATE_STEPS_FUSE_MERGE_H
#define GLSTEP_MIGRATE_STEPS_FUSE_MERGE_H

#include "migrate/steps/fuse/pass.h"

typedef enum MergeKind {
    MERGE_POINTWISE,     /* the consumer reads one texel for each of its own */
    MERGE_NEIGHBOURHOOD, /* it reads fixed neighbours, which share the producer's look-ups */
    MERGE_GATHER,        /* it reads anywhere, and each look-up runs the producer */
    MERGE_KIND_COUNT,
} MergeKind;

typedef struct Merged {
    OpenPass *pass; /* NULL if there is an obstacle */
    MergeKind kind;
    const char *obstacle; /* "it takes derivatives", of the producer or its target */
} Merged;

/* `parsed` is the consumer's program. Neither pass is changed. */
Merged passes_merge(Arena *arena, const OpenPass *producer, const OpenPass *consumer,
                    const Parsed *parsed);

#endif
