/* How GL lays pixels and numbers out in a program's memory (OpenGL 2.0, section 3.6.4). */
#ifndef GLSTEP_RUNTIME_GL_PIXEL_STORE_H
#define GLSTEP_RUNTIME_GL_PIXEL_STORE_H

#include <stdbool.h>
#include <stddef.h>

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

/* The field that glPixelStore sets under this name, or NULL. */
int *pixel_store_field(PixelStore *pack, PixelStore *unpack, unsigned name);

/* What a call such as glReadPixels is given. */
typedef struct PixelBlock {
    unsigned format;
    unsigned type;
    int width;
    int height;
    int depth; /* 0 unless it is a 3D image */
    PixelStore store;
} PixelBlock;

typedef struct PixelSpan {
    unsigned element; /* GL's type of one component */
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

/* The bytes of a bitmap that is not empty, from the call's pointer to the last that it reads. */
size_t bitmap_size(const PixelStore *store, int width, int height);
bool bitmap_bit(const PixelStore *store, int width, const unsigned char *memory, int x, int y);

/* 0 for what is not one of GL's number types. */
size_t number_size(unsigned type);
double number_in_memory(const void *at, unsigned type);
/* An integer of this type as a fraction of its range. Other types stay as they are. */
float normalize_number(float value, unsigned type);

#endif
