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

/* One setting of the parameters that the self-test runs at. */
typedef struct SelfTest {
    const char *name;         /* NULL for the defaults */
    const Pipeline *pipeline; /* the emitted one, at those values */
    Arrays inputs;            /* in place of its own */
    VEC(EmitGolden) goldens;
} SelfTest;

typedef struct EmitJob {
    const Pipeline *pipeline; /* its offline programs have their binaries */
    Level level;
    VEC(SelfTest) tests; /* the first is at the defaults */
    Bundle sources;      /* the files that the user named, for the manifest */
    /* Gives its binary to an offline program that emit adds: the copier, or a loop's checker. */
    bool (*compile)(void *context, Program *program, Error *error);
    void *context;
    Strings *notes; /* gets what the port goes without, because such a program cannot be made */
} EmitJob;

bool emit_pipeline(Arena *arena, const EmitJob *job, Bundle *bundle, Error *error);

#endif
