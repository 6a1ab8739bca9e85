/* Copies between textures, with no trip through the CPU. */
#ifndef GLRT_COPY_H
#define GLRT_COPY_H

#include "pass.h"

typedef struct GlrtCopy {
    GlrtTexture *from;
    GlrtRect region; /* of `from` */
    GlrtTexture *to;
    GLint x; /* in `to` */
    GLint y;
} GlrtCopy;

#if GLRT_SC
/* SC has no call that copies, so this draws with Glrt.copier, and loads that if need be. */
#endif
GLRT_API void glrt_copy(Glrt *rt, const GlrtCopy *copies, size_t count);

/* Puts a region of a texture at the same place in Glrt.screen, upside down if `turns_over`. */
#if !GLRT_DESKTOP
/* It draws with Glrt.copier, and loads that if need be. */
#endif
GLRT_API void glrt_show(Glrt *rt, GlrtTexture *texture, const GlrtRect *region, bool turns_over);

#endif
