/* State of GL versions after the port's own. A driver may give such a context, and its host may use
 * it. The port's own calls reset some of that state. For the rest it fails, since the results would
 * be wrong with no error. */
#ifndef GLRT_LATER_H
#define GLRT_LATER_H

#include "base.h"

/* glrt_begin() calls this. */
GLRT_API void glrt_reset_later_state(Glrt *rt);

#endif
