/* The GLSL files in shaders/, from which the steps take all code that they add. */
#ifndef GLSTEP_MIGRATE_SHARED_LIBRARY_H
#define GLSTEP_MIGRATE_SHARED_LIBRARY_H

#include "core/base/embedded.h"

extern const EmbeddedFile step_shaders[];

static inline const char *library_text(const char *name)
{
    return embedded_text(step_shaders, name);
}

#endif
