/* What GL makes of pixels on their way in: it unpacks them, looks indices up, and scales, biases
 * and maps colours (OpenGL 2.1, sections 3.6.4 and 3.6.5). It rounds as drivers do. */
#ifndef GLSTEP_RUNTIME_GL_PIXEL_TRANSFER_H
#define GLSTEP_RUNTIME_GL_PIXEL_TRANSFER_H

#include "runtime/gl/pixel_store.h"

/* What glPixelTransfer sets. */
typedef struct PixelTransfer {
    float scales[4];
    float biases[4];
    float maps_colors;
    float maps_stencils;
    float index_shift;
    float index_offset;
} PixelTransfer;

/* The field that glPixelTransfer sets under this name, or NULL. */
float *pixel_transfer_field(PixelTransfer *transfer, unsigned name);
bool pixel_transfer_changes_colors(const PixelTransfer *transfer);

/* What glPixelMap sets. With no values it is the one value 0, as at first. */
typedef struct PixelMap {
    const float *values;
    size_t count;
} PixelMap;

enum { PIXEL_MAPS = 10 }; /* from GL_PIXEL_MAP_I_TO_I on */

/* What the map of this name keeps of a number of this type. */
float pixel_map_value(unsigned name, float given, unsigned type);

typedef struct PixelPath {
    const PixelTransfer *transfer;
    const PixelMap *maps;
    bool ends_in_bytes;
} PixelPath;

/* Makes RGBA of `count` pixels of a row, from (x, y) on. A stencil value stands in all four
 * channels, as a fraction of 255. */
void pixel_unpack(PixelPath path, const PixelSpan *span, const unsigned char *memory, size_t x,
                  size_t y, size_t count, float (*colors)[4]);
/* The part of that which copies and reads go through too. */
void pixel_transfer_colors(PixelPath path, size_t count, float (*colors)[4]);

unsigned char pixel_to_byte(float value);
/* Of one of GL's integer types. */
double number_largest(unsigned type);

#endif
