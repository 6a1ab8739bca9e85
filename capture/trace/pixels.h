/* How GL lays pixels out in a program's memory. The importer and the preloaded library share it. */
#ifndef GLSTEP_CAPTURE_TRACE_PIXELS_H
#define GLSTEP_CAPTURE_TRACE_PIXELS_H

#include "core/array/array.h"

#include <GL/gl.h>

/* One direction of glPixelStore. */
typedef struct PixelStore {
    int alignment;
    int row_length;
    int image_height;
    int skip_pixels;
    int skip_rows;
    int skip_images;
    int swap_bytes;
    int lsb_first; /* of bitmaps */
} PixelStore;

/* What a call such as glReadPixels is given. */
typedef struct PixelBlock {
    GLenum format;
    GLenum type;
    int width;
    int height;
    int depth; /* 0 unless it is a 3D image */
    PixelStore store;
} PixelBlock;

typedef struct PixelSpan {
    ElementType element;
    size_t element_size;
    size_t components;
    int component[4]; /* the one that holds R, G, B and A, or -1 */
    bool swapped;     /* an element's bytes are in the other order */
    size_t start;     /* the rest are in bytes, from the call's pointer */
    size_t row_stride;
    size_t image_stride;
    size_t end;
} PixelSpan;

enum { PIXELS_MAX_SIDE = 1 << 16 };

/* False for a format or type with no array to match, and for sizes that are empty or absurd. */
bool pixel_span(const PixelBlock *block, PixelSpan *span);

/* A format that a pipeline lacks, and the one that stands in for it. */
typedef struct StandIn {
    GLenum vendor;
    GLenum standard;
    const char *report;
} StandIn;

/* For NV_float_buffer's formats. NULL for any other. */
const StandIn *stand_in_for(GLenum internal_format);
/* For the standard 16-bit float formats, whose stand-ins change a working program's results. */
const StandIn *wider_stand_in_for(GLenum internal_format);
/* For the formats whose sizes or compression are only a wish, which GL lets a driver meet with 8
 * bits a channel. */
const StandIn *plain_stand_in_for(GLenum internal_format);

#endif
