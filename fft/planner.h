/* What the parts of the schedule share while they fill a plan in. They think in complex numbers,
 * and this file turns that into float or packed textures. */
#ifndef GLSTEP_FFT_PLANNER_H
#define GLSTEP_FFT_PLANNER_H

#include "fft/storage.h"

typedef struct Planner {
    Arena *arena;
    FftPlan *plan;
    const FftProblem *problem;
    FftStorage storage;
} Planner;

enum { PLANE_REAL, PLANE_IMAGINARY, PLANE_COUNT };

/* Complex numbers: one float texture, or two packed ones. */
typedef struct ComplexTexture {
    size_t planes[PLANE_COUNT];
    Rect extent;
} ComplexTexture;

/* All the points. Passes read one such buffer and write the other in turn (ping-pong). */
typedef struct FftBuffer {
    ComplexTexture parts[FFT_MAX_PARTS];
} FftBuffer;

typedef struct Vector2 {
    double x;
    double y;
} Vector2;

/* A pair of coordinates that change linearly over a quad, so the rasteriser can interpolate
 * them. */
typedef struct Ramp {
    Vector2 start; /* at the centre of the first texel */
    Vector2 per_x;
    Vector2 per_y;
} Ramp;

enum { QUAD_RAMPS = 2 * QUAD_SETS };

typedef struct ComplexSource {
    const char *sampler;
    ComplexTexture texture;
} ComplexSource;

typedef struct NamedConstant {
    const char *name;
    float value[4];
} NamedConstant;

/* Where textures are packed it becomes two passes: for the real and the imaginary parts. */
typedef struct ComplexPass {
    const char *name;
    const char *kernel;
    VEC(ComplexSource) sources; /* in the order of their units */
    VEC(ComplexTexture) targets;
    bool first_lane_only;
    VEC(FftQuad) quads;
    VEC(NamedConstant) constants;
} ComplexPass;

size_t planner_plane_count(const Planner *planner);
ComplexTexture planner_add_texture(Planner *planner, const char *name, Rect extent);
FftBuffer planner_add_buffer(Planner *planner, const char *name, const FftStorage *storage);

/* Gives one of the plan's arrays the transfers that move it to or from a buffer. */
void planner_add_transfers(Planner *planner, FftArray *array, const FftBuffer *buffer,
                           const FftStorage *storage, Arrangement arrangement);

/* The size of one texel in texture coordinates. */
Vector2 planner_texel_size(const Planner *planner, ComplexTexture texture);
/* Turns a ramp of texels into one of texture coordinates. */
Ramp planner_coordinates(const Planner *planner, ComplexTexture texture, Ramp ramp);

void job_add_quad(Arena *arena, ComplexPass *job, Rect rect, const Ramp ramps[QUAD_RAMPS]);
void job_add_constant(Arena *arena, ComplexPass *job, const char *name, Vector2 xy, Vector2 zw);
void planner_add_job(Planner *planner, const ComplexPass *job);

#endif
