/* Names the likely cause of a difference, from the values alone. */
#ifndef GLSTEP_CONFORMANCE_DIAGNOSE_CAUSE_H
#define GLSTEP_CONFORMANCE_DIAGNOSE_CAUSE_H

#include "core/pipeline/pipeline.h"

/* In the order in which they are tried. */
typedef enum CauseKind {
    CAUSE_UNKNOWN,
    CAUSE_NAN,
    CAUSE_ROUNDING,
    CAUSE_CLAMPED,
    CAUSE_UNWRITTEN,
    CAUSE_CONJUGATE,
    CAUSE_CHANNELS,
    CAUSE_TARGETS,
    CAUSE_SCALE,
    CAUSE_OFFSET,
    CAUSE_FLIP,
    CAUSE_MEDIUMP_INDEX,
    CAUSE_SHIFT,
    CAUSE_HALF_SHIFT,
    CAUSE_ONE_TEXEL,
    CAUSE_EIGHT_BITS,
    CAUSE_MEDIUMP,
    /* These take two programs to tell, and conformance/align finds them. */
    CAUSE_WRAP,
    CAUSE_FILTER,
    CAUSE_VIEWPORT,
    CAUSE_DRAW_STATE,
    CAUSE_TEXTURES,
    CAUSE_UNIFORM,
    CAUSE_PACKING,
    CAUSE_MISSING_PASS,
    CAUSE_EXTRA_PASS,
    CAUSE_MISSING_READ,
    CAUSE_KIND_COUNT,
} CauseKind;

/* "shift", "mediump" */
NEVER_NULL const char *cause_name(CauseKind kind);

typedef struct Cause {
    CauseKind kind;
    const char *text; /* a sentence of evidence, then what it suggests */
} Cause;

extern const Cause cause_unknown;

/* The arrays hold the same number of scalars. `expected` gives the shape, which is read as
 * (width), (height, width) or (height, width, channels). `earlier` is what the storage held before
 * the pass, or NULL for zeros. */
Cause cause_find(Arena *arena, const Array *expected, const Array *actual, const Array *earlier);

/* Holds a cause that blames precision against the shaders that ran, and fits its advice to those of
 * the wrong pass. `command` and `expected` may be NULL. */
void cause_consult_shaders(Arena *arena, Cause *cause, const Command *command,
                           const Pipeline *actual, const Pipeline *expected);

#endif
