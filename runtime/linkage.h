/* A client either compiles each C file of the run time, or defines GLRT_API as `static inline` and
 * includes them. Then several clients can be in one program, each with its own copy. */
#ifndef GLRT_LINKAGE_H
#define GLRT_LINKAGE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifndef GLRT_API
#define GLRT_API
#endif

#endif
