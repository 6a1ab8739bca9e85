/* Finds the driver's binary in a .glsb file, whose layout docs/binaries.md gives. The processor
 * must be little-endian. */
#ifndef BY_HAND_CONTAINER_H
#define BY_HAND_CONTAINER_H

#include <stdbool.h>
#include <stdint.h>
#include <string.h>

typedef struct Binary {
    uint32_t format;
    const char *data; /* points into the file */
    int size;
} Binary;

/* False if the file is too short for what it says that it holds. */
static inline bool find_binary(const char *file, size_t file_size, Binary *binary)
{
    enum { NAME_SIZE_AT = 24, NAME_AT = 32, AFTER_NAME = 1 + 4 + 8 };
    uint64_t name_size, size;
    if (file_size < NAME_AT + AFTER_NAME)
        return false;
    const size_t room = file_size - NAME_AT - AFTER_NAME;
    memcpy(&name_size, file + NAME_SIZE_AT, sizeof name_size);
    if (name_size > room)
        return false;
    const char *format = file + NAME_AT + name_size + 1;
    memcpy(&binary->format, format, sizeof binary->format);
    memcpy(&size, format + 4, sizeof size);
    binary->data = format + 4 + 8;
    binary->size = (int)size;
    return size <= room - name_size;
}

#endif
