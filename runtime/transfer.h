/* Uploads and read-backs. Texels that must be rearranged pass through Glrt.staging, as many rows at
 * a time as it holds. */
#ifndef GLRT_TRANSFER_H
#define GLRT_TRANSFER_H

#include "texels.h"
#include "texture.h"

/* An upload's slots are the channels that the texture stores, and a read's are RGBA, or one depth.
 * A packed plane has its numbers as slots: one float, two shorts or four bytes. */
typedef struct GlrtTransfer {
    GlrtTexture *texture;
    GlrtRect region; /* an empty one moves nothing */
    GLint layer;     /* these two for uploads only */
    GLint level;
    const GlrtLayout *layout;
    const void *from;   /* an upload's array */
    void *to;           /* a read's */
    const GLuint *lent; /* see lend.h */
} GlrtTransfer;

GLRT_API void glrt_upload(Glrt *rt, const GlrtTransfer *uploads, size_t count);
GLRT_API void glrt_read(Glrt *rt, const GlrtTransfer *reads, size_t count);

/* Sets every level and layer of each to zeros. */
GLRT_API void glrt_zero(Glrt *rt, GlrtTexture *const *textures, size_t count);

#endif
