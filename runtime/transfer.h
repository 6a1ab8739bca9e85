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
    const void *from; /* an upload's array */
    void *to;         /* a read's */
    /* While this points to a name, that texture of the host's takes the array's place. It has the
     * size and format of `texture`. Only glrt_fill() and lend.h heed it. */
    const GLuint *lent;
    bool is_last; /* of the uploads that fill the texture */
} GlrtTransfer;

GLRT_API void glrt_upload(Glrt *rt, const GlrtTransfer *uploads, size_t count);
GLRT_API void glrt_read(Glrt *rt, const GlrtTransfer *reads, size_t count);

/* Uploads to textures that nothing else writes. It skips one that `is_filled`, which the client
 * takes back when there is new data. A lent texture is not copied, but stands in for the port's. */
GLRT_API void glrt_fill(Glrt *rt, const GlrtTransfer *uploads, size_t count);

/* Sets every level and layer of each to zeros. */
GLRT_API void glrt_zero(Glrt *rt, GlrtTexture *const *textures, size_t count);

#endif
