/* Transfers whose other side is a texture of the host's, in place of an array. That is so while
 * GlrtTransfer.lent points to a name. The host's texture has the size and format of the port's. */
#ifndef GLRT_LEND_H
#define GLRT_LEND_H

#include "copy.h"
#include "transfer.h"

/* Uploads to textures that nothing else writes. The host's then stands in, and is not copied. */
GLRT_API void glrt_borrow(Glrt *rt, const GlrtTransfer *uploads, size_t count);
/* Other uploads, and reads. Their regions are copied from or to the host's texture. */
GLRT_API void glrt_take(Glrt *rt, const GlrtTransfer *uploads, size_t count);
GLRT_API void glrt_give(Glrt *rt, const GlrtTransfer *reads, size_t count);

#endif
