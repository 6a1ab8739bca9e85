/* Loads the self-test's data, and holds results against it. */
#ifndef COMPARE_H
#define COMPARE_H

#define GLRT_API static inline
#include "runtime/texels.c"

#include <stdbool.h>

/* Reads data/NAME, of exactly `size` bytes, from beside the program. */
bool load_data(const char *program, const char *name, void *data, size_t size);

typedef struct Golden {
    const char *name;
    const void *values;
    GlrtScalar type;
    size_t count; /* of scalars */
    size_t width, channels;
    Tolerance tolerance;
} Golden;

/* Prints its verdict. */
bool compare(const Golden *golden, GlrtScalar type, const void *result);

#endif
