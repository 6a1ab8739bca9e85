/* A transform as plain data: its textures, its passes with their quads, and its transfers. Each
 * level's fft.c carries a plan out with its own API. Parts name each other by index.
 *
 * A plan for compute shaders has storage buffers and dispatches in place of textures and draws. */
#ifndef GLSTEP_FFT_PLAN_H
#define GLSTEP_FFT_PLAN_H

#include "core/pipeline/texture.h"
#include "fft/dispatch.h"
#include "fft/problem.h"

enum { FFT_MAX_TARGETS = 4, FFT_MAX_SOURCES = 6, FFT_MAX_CONSTANTS = 6 };
enum { QUAD_CORNERS = 4, QUAD_SETS = 2 };

/* What a level's textures and shaders are like. */
typedef struct FftStyle {
    /* A texel is four bytes that hold one number, and not four floats. Real and imaginary parts
     * then have a texture each, and a pass has one target. */
    bool packed;
    bool normalized; /* texture coordinates run from 0 to 1, and not over texels */
    bool compute;    /* compute shaders on storage buffers; the other two are then false */
} FftStyle;

/* The driver's limits that shape a plan. */
typedef struct FftLimits {
    int texture_size;
    int draw_buffers;
    int fragment_precision_bits;
    ComputeLimits compute;
} FftLimits;

typedef struct FftTexture {
    const char *name;
    int width;
    int height;
    const void *twiddles; /* a table's texels (fft/twiddle.h); NULL in a texture for points */
} FftTexture;

/* Textures of one size that are drawn to together, or one that is read back. */
typedef struct FftFramebuffer {
    size_t count;
    size_t textures[FFT_MAX_TARGETS];
} FftFramebuffer;

/* A fragment shader, named as its file is. docs/fft.md lists them. Or else a compute shader, which
 * is generated from its recipe. */
typedef struct FftKernel {
    const char *name;
    Strings samplers;  /* by texture unit */
    Strings constants; /* each is a vec4 */
    const FftRecipe *recipe;
} FftKernel;

/* A position in texels, and the two sets of coordinates that are interpolated for the shader. */
typedef struct FftCorner {
    float position[2];
    float sets[QUAD_SETS][4];
} FftCorner;

typedef struct FftQuad {
    FftCorner corners[QUAD_CORNERS]; /* counter-clockwise */
} FftQuad;

/* One draw. A round of butterflies takes up to four. */
typedef struct FftPass {
    const char *name;
    size_t kernel;
    size_t sources[FFT_MAX_SOURCES];       /* a texture for each of the kernel's samplers */
    float constants[FFT_MAX_CONSTANTS][4]; /* a value for each of its constants */
    size_t framebuffer;
    int width; /* of the framebuffer */
    int height;
    bool writes_second_point; /* blue and alpha; always true for packed texels */
    size_t first_quad;
    size_t quad_count;
} FftPass;

/* Moves numbers between a rectangle of a texture and an array of floats. The texel (region.x + i,
 * region.y + j) holds `count` neighbouring floats, from number first + i * x_step + j * y_step.
 * A storage buffer counts as a texture that is as wide as the region, with `count` floats a texel.
 */
typedef struct FftTransfer {
    size_t texture;
    size_t framebuffer; /* of a read-back: one with that texture alone */
    Rect region;
    size_t first;
    size_t x_step;
    size_t y_step;
    size_t count; /* 4 or 2 in a float texel, whose rest is zeros; 1 in a packed one */
} FftTransfer;

/* The input, the output or a checkpoint. */
typedef struct FftArray {
    const char *name;
    FftSide side;
    size_t passes_before;
    VEC(FftTransfer) transfers;
} FftArray;

typedef struct FftPlan {
    const char *name; /* "rfft_1x1024" */
    FftStyle style;
    VEC(FftTexture) textures;
    VEC(FftFramebuffer) framebuffers;
    VEC(FftKernel) kernels;
    VEC(FftQuad) quads;
    VEC(FftPass) passes;
    VEC(FftStore) stores;
    VEC(FftDispatch) dispatches;
    FftArray in;
    FftArray out;
    VEC(FftArray) checkpoints; /* fft/checkpoint.h defines them */
} FftPlan;

/* Its draws or its dispatches. */
static inline size_t fft_pass_count(const FftPlan *plan)
{
    return plan->passes.count + plan->dispatches.count;
}

/* Checks what holds for the style on every device. */
bool fft_style_takes(FftStyle style, const FftProblem *problem, Error *error);

/* A size that cannot be done gets an error that says what would work. */
const FftPlan *fft_plan(Arena *arena, const FftProblem *problem, FftStyle style, FftLimits limits,
                        Error *error);

#endif
