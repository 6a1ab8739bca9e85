/* Transfers whose other side may be a texture of the host's: see GlrtTransfer.lent. */
#ifndef GLRT_LEND_H
#define GLRT_LEND_H

#include "copy.h"
#include "transfer.h"

/* These copy the region from or to the host's texture, and without one they upload or read. */
GLRT_API void glrt_take(Glrt *rt, const GlrtTransfer *uploads, size_t count);
GLRT_API void glrt_give(Glrt *rt, const GlrtTransfer *reads, size_t count);

#endif
