/* The state that desktop GL has beyond that of ES. */
#ifndef GLRT_DESKTOP_H
#define GLRT_DESKTOP_H

#include "base.h"

/* Gives it the values of a new context. glrt_begin() calls this. */
GLRT_API void glrt_reset_desktop(const Glrt *rt);

#endif
