/* Turns a pipeline into a folder of C for one level. docs/emit.md describes the result. */
#ifndef GLSTEP_MIGRATE_EMIT_EMIT_H
#define GLSTEP_MIGRATE_EMIT_EMIT_H

#include "core/base/file.h"
#include "core/level/level.h"

/* The emitted program keeps its arrays in static memory, which a linker limits to 2 GiB. */
enum { EMIT_MAX_PORT_MIB = 512 };

typedef struct EmitGolden {
    const Port *port;
    const Array *values;
    Tolerance tolerance;
    bool is_recorded; /* it is what glstep's own run gave, for want of a golden */
} EmitGolden;

typedef struct SelfTest {
    Arrays inputs; /* in place of the defaults */
    VEC(EmitGolden) goldens;
} SelfTest;

/* Offline programs must have their binaries. */
bool emit_pipeline(Arena *arena, const Pipeline *pipeline, Level level, const SelfTest *test,
                   Bundle *bundle, Error *error);

#endif
