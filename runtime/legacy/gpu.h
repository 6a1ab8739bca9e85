/* All that the bridge asks of OpenGL SC 2.0 or ES 2.0. It names none of their types, so the rest
 * can include the header of desktop GL. */
#ifndef GLSTEP_RUNTIME_LEGACY_GPU_H
#define GLSTEP_RUNTIME_LEGACY_GPU_H

#include "runtime/legacy/tables.h"
#include <string.h>

/* Bit for bit, since a shader can tell -0 from 0. */
static inline bool legacy_floats_match(const float *a, const float *b, size_t count)
{
    const unsigned char *a_bytes = (const unsigned char *)a;
    const unsigned char *b_bytes = (const unsigned char *)b;
    return memcmp(a_bytes, b_bytes, count * sizeof *a) == 0;
}

typedef struct LegacyRect {
    int x;
    int y;
    int width;
    int height;
} LegacyRect;

typedef enum LegacyPlaneKind {
    PLANE_COLOR,
    PLANE_DEPTH,
    PLANE_DEEP,
    PLANE_STENCIL,
    PLANE_WINDOW
} LegacyPlaneKind;

/* An RGBA8 texture, or a depth buffer of 16 bits, of 24, or of 24 with a stencil. Once it is made,
 * it keeps its size for ever. */
typedef struct LegacyPlane {
    size_t index; /* in its pool */
    LegacyPlaneKind kind;
    int width;
    int height;
    int levels;
    bool is_used;
} LegacyPlane;

typedef struct LegacyPlaneShape {
    LegacyPlaneKind kind;
    int width;
    int height;
    int levels;
} LegacyPlaneShape;

/* If `run` has set it, a plane that bridge_planes.h lacks is made, and its row is given to this. */
extern void (*legacy_plane_lister)(const char *row);

/* The state that SC 2.0 has too. Choices have GL's values, which floats hold exactly. */
typedef struct LegacyOutput {
    float viewport[4];
    float depth_range[2];
    float color_mask[4];
    float scissor_test;
    float scissor[4];
    float blend;
    float blend_factors[4]; /* source and destination, for colour and then for alpha */
    float blend_equations[2];
    float blend_color[4];
    float depth_test;
    float depth_function;
    float depth_mask;
    float stencil_test;
    float stencil[2][7]; /* by face: function, reference, mask, three operations, write mask */
    float culls;
    float cull_face;
    float front_face;
    float offsets_fill;
    float offset[2];
} LegacyOutput;

enum { STENCIL_OPERATIONS = 3, STENCIL_WRITE_MASK = 6 };

/* Vertices in memory. Each attribute has four floats. */
typedef struct LegacyMesh {
    Primitive primitive;
    const float *vertices;
    size_t vertex_count;
    size_t stride;                /* in floats */
    size_t firsts[LEGACY_ARRAYS]; /* likewise */
    size_t array_count;
    const uint16_t *indices; /* may be NULL */
    size_t count;
} LegacyMesh;

typedef struct LegacyJob {
    const LegacyPart *part;
    const LegacyPlane *color; /* one of these two may be NULL */
    const LegacyPlane *depth;
    LegacyOutput output;
    const LegacyPlane *planes[LEGACY_LOOKUPS];
    uint16_t samplings[LEGACY_LOOKUPS][4];
} LegacyJob;

/* What went wrong since the last time, or NULL. With `asks`, it asks the driver too. Until this
 * is called, the other functions do nothing after a failure. */
const char *legacy_gpu_failure(bool asks);

void legacy_gpu_start(void);
void legacy_gpu_set_window(unsigned framebuffer);
void legacy_gpu_hand_over(LegacyRect viewport);
void legacy_gpu_take_over(void);
void legacy_gpu_flush(bool waits);
int legacy_gpu_largest_texture(void);

void legacy_gpu_make(const LegacyPlane *plane);
void legacy_gpu_upload(const LegacyPlane *plane, int level, LegacyRect region, const void *texels);
void legacy_gpu_read(const LegacyPlane *plane, LegacyRect region, void *texels);
void legacy_gpu_make_mipmaps(const LegacyPlane *plane);
/* For a depth buffer, the first value is the depth and the second the stencil, whose mask has bits.
 */
void legacy_gpu_clear(const LegacyPlane *plane, bool is_depth, LegacyRect region,
                      const float values[4], const float mask[4]);
/* The source cannot be the window. */
void legacy_gpu_copy(const LegacyPlane *source, LegacyRect region, const LegacyPlane *target, int x,
                     int y);
/* Sets the mask's bits of the stencil under triangles, whose corners are fractions of the region.
 */
void legacy_gpu_set_stencils(const LegacyPlane *plane, LegacyRect region, const float *corners,
                             size_t count, unsigned value, unsigned mask);
/* A watched part needs a witness as large as its target. If it would cut a loop short, nothing is
 * drawn, and the result is false. */
bool legacy_gpu_draw(const LegacyJob *job, const LegacyMesh *mesh, const LegacyPlane *witness);

#endif
