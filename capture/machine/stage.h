/* What one stage's code takes from GL's state. The shader front ends tell. */
#ifndef GLSTEP_CAPTURE_MACHINE_STAGE_H
#define GLSTEP_CAPTURE_MACHINE_STAGE_H

#include "capture/recording/recording.h"

/* A GLSL uniform that is no struct, by the name that glGetUniformLocation takes. */
typedef struct UniformVariable {
    Uniform uniform; /* `values` is NULL until it is set */
    bool is_array;
    bool is_bool;
    bool is_sampler;
    TextureTarget target;
} UniformVariable;

typedef struct SampledUnit {
    unsigned unit;
    TextureTarget target;
} SampledUnit;

typedef struct StageCode {
    Shader shader;
    const char *fault;              /* why glstep cannot read it, or NULL */
    VEC(UniformVariable) variables; /* GLSL */
    VEC(SampledUnit) units;         /* ARB */
    VEC(Parameter) parameters;      /* ARB; without values */
    uint32_t slots; /* one bit for each fixed attribute that a fragment stage reads */
    bool reads_matrices;
    bool reads_state; /* beyond matrices */
    bool reads_fog_coord;
    bool discards;
} StageCode;

/* The sources are the shader objects of one stage. */
NEVER_NULL StageCode *stage_from_glsl(Arena *arena, Stage stage, bool es, Strings sources);
NEVER_NULL StageCode *stage_from_arb(Arena *arena, Stage stage, const char *source);

/* As a bridge hashes a shader's text. */
uint64_t stage_hash(const char *source);

#endif
