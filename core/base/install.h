/* Where glstep's own files are: in the build tree, or in an installation, which may have moved. */
#ifndef GLSTEP_CORE_BASE_INSTALL_H
#define GLSTEP_CORE_BASE_INSTALL_H

#include "core/base/arena.h"

/* A helper program or module, such as "glstep-runner-gl13". */
NEVER_NULL const char *install_helper(Arena *arena, const char *name);

/* A data file or folder, by its path in the source tree, such as "conformance/corpus". */
NEVER_NULL const char *install_data(Arena *arena, const char *name);

/* The folders that hold libglstep-sc2.so, and its GLSC2/. */
NEVER_NULL const char *install_libraries(Arena *arena);
NEVER_NULL const char *install_layer_headers(Arena *arena);

#endif
