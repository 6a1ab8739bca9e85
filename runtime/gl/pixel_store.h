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
    unsigned format;
    unsigned element;    /* GL's type of one component, of a packed pixel's word, or GL_BITMAP */
    size_t element_size; /* 0 for bits */
    size_t components;   /* the elements of a pixel */
    int component[4];    /* the one that holds R, G, B and A, or -1 */
    unsigned bits[4];    /* of a packed pixel's components; else zeros */
    unsigned shifts[4];
    bool swapped; /* an element's bytes, or a byte's bits, are in the other order */
    size_t first_bit;
    size_t start; /* the rest are in bytes, from the call's pointer */
    size_t row_stride;
    size_t image_stride;
    size_t end;
} PixelSpan;

enum { PIXELS_MAX_SIDE = 0x10000 };

/* False for a format and type that GL 2.1 lacks, and for sizes that are empty or absurd. */
bool pixel_given_span(const PixelBlock *block, PixelSpan *span);
/* Whether each element is one channel's value, and not an index or a packed pixel. */
bool pixel_span_is_array(const PixelSpan *span);
/* False for all but such pixels. */
bool pixel_span(const PixelBlock *block, PixelSpan *span);
bool pixels_are_indices(unsigned format);

bool bitmap_span(const PixelStore *store, int width, int height, PixelSpan *span);
bool bitmap_bit(const PixelSpan *span, const unsigned char *memory, size_t x, size_t y);
void bitmap_set_bit(const PixelSpan *span, unsigned char *memory, size_t x, size_t y, bool is_set);

/* 0 for what is not one of GL's number types. */
size_t number_size(unsigned type);
double number_in_memory(const void *at, unsigned type);
/* An integer of this type as a fraction of its range. Other types stay as they are. */
float normalize_number(float value, unsigned type);

#endif
