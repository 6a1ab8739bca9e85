/* What a pass has only in desktop GL: assembly, built-in attributes and begin/end blocks. */
#ifndef GLRT_DESKTOP_PASS_H
#define GLRT_DESKTOP_PASS_H

#include "pass.h"

/* The rest of a draw, once its targets, settings, uniforms and textures are set. */
GLRT_API void glrt_draw_on_desktop(Glrt *rt, const GlrtPass *pass);

#endif
