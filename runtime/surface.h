/* A surface is a grid of up to four numbers a texel, in as many planes as its packing takes. Its
 * size is set at run time, and its planes come from a pool, since SC deletes nothing. */
#ifndef GLRT_SURFACE_H
#define GLRT_SURFACE_H

#include "transfer.h"

/* How an RGBA8 plane holds numbers, lowest byte first. The numbers of one texel are its lanes. */
typedef enum GlrtPacking {
    GLRT_PACK_UNIT,    /* four lanes from 0 to 1: plain RGBA8 */
    GLRT_PACK_FLOAT32, /* one lane: the bits of an IEEE single */
    GLRT_PACK_FIXED16, /* two lanes: two's complement, times the scale */
    GLRT_PACK_UINT8,   /* four lanes */
    GLRT_PACK_INT8,    /* four lanes */
    GLRT_PACK_UINT32,  /* one lane */
    GLRT_PACK_INT32    /* one lane */
} GlrtPacking;

/* Textures to hand out again and again. A client fills it in one of two ways, or in both:
 * - entries with a size, which it gives to glrt_make_textures() at set-up;
 * - zeroed entries, each of which gets its storage when it is first needed. */
typedef struct GlrtPool {
    GlrtTexture *textures;
    size_t count;
} GlrtPool;

/* Channel c is lane c % lanes of plane c / lanes, and texel (0, 0) is that of each plane. */
typedef struct GlrtSurface {
    const char *label;
    GlrtPacking packing;
    double scale; /* of GLRT_PACK_FIXED16 */
    uint32_t channels;
    GLsizei width;
    GLsizei height;
    /* All of one size. One that the client leaves NULL is not moved, and reads as GL's 0 or 1. */
    GlrtTexture *planes[4];
} GlrtSurface;

/* Channel c of texel (region.x + i, region.y + j) is the array's scalar
 * offset + i * x_stride + j * y_stride + channel[c], or none for GLRT_NO_LANE. An upload fills a
 * channel that has none with 0, or with 1 if it is the fourth. */
typedef struct GlrtView {
    GlrtScalar type;
    bool is_normalized; /* a whole type's range stands for 0 to 1, as in GL's pixel calls */
    ptrdiff_t offset;
    ptrdiff_t x_stride;
    ptrdiff_t y_stride;
    ptrdiff_t channel[4];
} GlrtView;

/* Gives a free texture with the format, levels and stencil of `model`, and its label and sampling.
 * Its size is the model's, or if it `may_be_larger`, the least that holds that. Its contents are
 * undefined. With none left it fails, and returns NULL. */
GLRT_API GlrtTexture *glrt_pool_take(Glrt *rt, const GlrtPool *pool, const GlrtTexture *model,
                                     bool may_be_larger);
/* NULL is fine. */
GLRT_API void glrt_pool_return(GlrtTexture *texture);

GLRT_API uint32_t glrt_packing_lanes(GlrtPacking packing);
GLRT_API uint32_t glrt_surface_planes(const GlrtSurface *surface);

/* Takes the planes, all or none, and zeroes them. The other fields must be set. */
GLRT_API void glrt_surface_take(Glrt *rt, const GlrtPool *pool, GlrtSurface *surface,
                                bool may_be_larger);
GLRT_API void glrt_surface_return(GlrtSurface *surface);

/* The view of an array of rows, `width` texels long, with `channels` numbers for each. */
GLRT_API GlrtView glrt_packed_view(GlrtScalar type, ptrdiff_t width, ptrdiff_t channels);

/* Each fails if the region is not inside the surface. */
GLRT_API void glrt_surface_upload(Glrt *rt, const GlrtSurface *surface, const GlrtRect *region,
                                  const GlrtView *view, const void *array);
GLRT_API void glrt_surface_read(Glrt *rt, const GlrtSurface *surface, const GlrtRect *region,
                                const GlrtView *view, void *array);
/* Sets the channels of the mask, which has four bools, to the four values. */
GLRT_API void glrt_surface_clear(Glrt *rt, const GlrtSurface *surface, const GlrtRect *region,
                                 const GLfloat *values, const bool *mask);

#endif
