/* An EGL context with no window, for programs that have none of their own. */
#ifndef CONTEXT_H
#define CONTEXT_H

#include <stdbool.h>

/* Makes one current: desktop OpenGL, or else OpenGL ES. */
bool context_open(bool desktop);
void context_close(void);

#endif
