/* The formats that a port has, and what GL's internal formats become among them. */
#ifndef GLSTEP_RUNTIME_GL_FORMATS_H
#define GLSTEP_RUNTIME_GL_FORMATS_H

#include <stdbool.h>

typedef enum Format {
    FORMAT_RGBA8,
    FORMAT_RGB8,
    FORMAT_LUMINANCE8,
    FORMAT_LUMINANCE_ALPHA8,
    FORMAT_ALPHA8,
    FORMAT_INTENSITY8,
    FORMAT_RGBA32F,
    FORMAT_RGB32F,
    FORMAT_LUMINANCE32F,
    FORMAT_LUMINANCE_ALPHA32F,
    FORMAT_ALPHA32F,
    FORMAT_INTENSITY32F,
    FORMAT_DEPTH,
    FORMAT_COUNT
} Format;

/* False for one that no port has. `colors` is 1 for red and 2 for red and green, which are kept in
 * a format with more; else it is 0. */
bool format_of_internal(unsigned internal_format, Format *format, unsigned *colors);

#endif
