/* Programs that make a shader's outputs visible in render targets. The shader's own text is kept as
 * far as can be, so that the driver, not glstep, says what it means. */
#ifndef GLSTEP_CONFORMANCE_EQUIVALENCE_PROBE_H
#define GLSTEP_CONFORMANCE_EQUIVALENCE_PROBE_H

#include "migrate/translate/subject.h"

/* The key of an output that a probe adds to a vertex program: its x is 1 if every relative address
 * stayed inside its array. */
#define KEY_IN_RANGE "addresses in range"
/* Its w is 1 if no infinity or NaN arose on the way to a result. */
#define KEY_FINITE "all finite"

typedef enum ProbePurpose {
    PROBE_RESULTS,
    PROBE_DRIVER_RESULTS, /* the same, but LIT is not held to the specification at 0 to the 0 */
    PROBE_FINITENESS,     /* for assembly: only KEY_FINITE */
} ProbePurpose;

typedef struct ProbeProgram {
    const Shader *shaders[STAGE_COUNT];
    const char *keys[MAX_TARGETS]; /* the output in each target; NULL for one that is not wanted */
    size_t target_count;
} ProbeProgram;

/* A vertex array that carries a slot, or one column of a matrix attribute. */
typedef struct ProbeFeed {
    Attribute attribute;
    unsigned size;
    const Slot *slot; /* NULL for the sample's position */
} ProbeFeed;

typedef struct Probe {
    ProbePurpose purpose; /* set by the caller */
    VEC(ProbeProgram) programs;
    VEC(ProbeFeed) feeds;
} Probe;

/* ERROR_UNSUPPORTED if the shader leaves no room for a probe. */
bool probe_build(Arena *arena, const Subject *subject, Probe *probe, Error *error);

/* For probe.c. */
NEVER_NULL const char *probe_fragment_assembly(Arena *arena, const ArbProgram *program,
                                               ProbePurpose purpose);
/* It moves each of the `outputs` to the texture coordinate set of its number, where a NULL one is
 * KEY_IN_RANGE, and takes the position from vertex.attrib[`place`]. */
NEVER_NULL const char *probe_vertex_assembly(Arena *arena, const ArbProgram *program,
                                             ProbePurpose purpose, Slot *const *outputs,
                                             size_t count, unsigned place);

#endif
