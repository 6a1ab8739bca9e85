/* For the code that shows a bridge's frames on a desktop, where a flush shows the front buffer. */
#ifndef GLSTEP_RUNTIME_LEGACY_WINDOW_H
#define GLSTEP_RUNTIME_LEGACY_WINDOW_H

#include <stdbool.h>

/* Whether the front buffer has been drawn to since it was shown. If so, the next
 * bridge_end_frame() leaves that in the framebuffer, and is no swap. */
bool legacy_front_is_due(void);

#endif
