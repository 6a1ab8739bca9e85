/* Seeded inputs for cases. Stored goldens depend on them, so none of them ever changes. */
#ifndef GLSTEP_CONFORMANCE_CASES_SIGNAL_H
#define GLSTEP_CONFORMANCE_CASES_SIGNAL_H

#include "core/array/array.h"

#include <stdint.h>

typedef enum SignalKind {
    SIGNAL_NOISE,   /* uniform from `low` to `high` */
    SIGNAL_IMPULSE, /* `high` at element `at` */
    SIGNAL_TONE,    /* `at` turns along the last axis, of amplitude `high` */
    SIGNAL_DC,      /* `high` everywhere */
    SIGNAL_CHIRP,   /* sweeps every frequency along the last axis, at amplitude `high` */
    SIGNAL_PICTURE, /* a landscape with a runway, (height, width, channels), from 0 to `high` */
    SIGNAL_KIND_COUNT,
} SignalKind;

typedef struct Signal {
    SignalKind kind;
    ElementType type;
    Shape shape;
    uint64_t seed;
    double low;
    double high;
    double at;
    double step; /* noise is low plus a multiple of this, up to high; 0 for any number */
} Signal;

Array *signal_generate(Arena *arena, const Signal *signal, Error *error);

#endif
