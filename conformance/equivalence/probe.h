/* Programs that make a shader's outputs visible in render targets. The shader's own text is kept as
 * far as can be, so that the driver, not glstep, says what it means. */
#ifndef GLSTEP_CONFORMANCE_EQUIVALENCE_PROBE_H
#define GLSTEP_CONFORMANCE_EQUIVALENCE_PROBE_H

#include "conformance/runner.h"
#include "migrate/translate/subject.h"

typedef struct ProbeProgram {
    const Shader *shaders[STAGE_COUNT];
    const char *keys[MAX_TARGETS]; /* the output in each target; NULL for one that is not wanted */
    size_t target_count;
} ProbeProgram;

/* A vertex array that carries a slot, or one column of a matrix attribute. Where arrays are
 * scarce, it carries several small slots, one after the other. */
typedef struct ProbeFeed {
    Attribute attribute;
    unsigned size;
    const Slot *slot; /* NULL for the sample's position */
    VEC(const Slot *) more;
} ProbeFeed;

typedef struct Probe {
    VEC(ProbeProgram) programs;
    VEC(ProbeFeed) feeds;
} Probe;

/* ERROR_UNSUPPORTED if the shader leaves no room for a probe. */
bool probe_build(Arena *arena, const Subject *subject, Probe *probe, Error *error);

/* An extension that a GLSL shader needs and the driver lacks, or NULL. */
const char *probe_missing_extension(Arena *arena, Runners *runners, const Subject *subject);

/* For probe.c. It moves each of the `outputs` to the texture coordinate set of its number, and
 * takes the position from vertex.attrib[`place`]. */
NEVER_NULL const char *probe_vertex_assembly(Arena *arena, const ArbProgram *program,
                                             Slot *const *outputs, size_t count, unsigned place);

#endif
