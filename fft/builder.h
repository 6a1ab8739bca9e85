/* Adds the schedule's textures, transfers and draws to a pipeline, in a level's dialect. */
#ifndef GLSTEP_FFT_BUILDER_H
#define GLSTEP_FFT_BUILDER_H

#include "fft/dialect.h"
#include "fft/storage.h"

typedef struct FftBuilder {
    Arena *arena;
    Pipeline *pipeline;
    const FftDialect *dialect;
    const FftProblem *problem;
    FftStorage storage;
} FftBuilder;

enum { PLANE_REAL, PLANE_IMAGINARY, PLANE_COUNT };

/* Complex numbers: one float texture, or two packed ones. */
typedef struct ComplexTexture {
    Texture *planes[PLANE_COUNT];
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

typedef struct FftSource {
    const char *sampler;
    ComplexTexture surface;
} FftSource;

/* One draw. Where textures are packed it becomes two: for the real and the imaginary parts. */
typedef struct FftDraw {
    const char *name;
    const char *kernel;
    VEC(FftSource) sources; /* in the order of their units */
    VEC(ComplexTexture) targets;
    bool first_lane_only;
    Quads quads;
    Constants constants;
} FftDraw;

ComplexTexture builder_add_surface(FftBuilder *builder, const char *name, Contents contents,
                                   Rect extent);
FftBuffer builder_add_buffer(FftBuilder *builder, const char *name, const FftStorage *storage);

/* Uploads a port that comes in, or reads one that goes out. */
void builder_transfer(FftBuilder *builder, Port *port, ComplexTexture surface, Rect region,
                      Layout layout);
void builder_transfer_buffer(FftBuilder *builder, Port *port, const FftBuffer *buffer,
                             const FftStorage *storage, Arrangement arrangement);

/* The size of one of the surface's texels in texture coordinates. */
Vector2 builder_texel_size(const FftBuilder *builder, ComplexTexture surface);
/* Turns a ramp of texels into one of the surface's texture coordinates. */
Ramp builder_coordinates(const FftBuilder *builder, ComplexTexture surface, Ramp ramp);

void job_add_quad(Arena *arena, FftDraw *job, Rect rect, const Ramp ramps[QUAD_RAMPS]);
void job_add_constant(Arena *arena, FftDraw *job, const char *name, Vector2 xy, Vector2 zw);
void builder_add_job(FftBuilder *builder, const FftDraw *job);

#endif
