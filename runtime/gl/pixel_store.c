#include "runtime/gl/pixel_store.h"
#include <GL/gl.h>
#include <stdint.h>
#include <string.h>

int *pixel_store_field(PixelStore *pack, PixelStore *unpack, unsigned name)
{
    static const GLenum names[2][8] = {
        {GL_PACK_ALIGNMENT, GL_PACK_ROW_LENGTH, GL_PACK_IMAGE_HEIGHT, GL_PACK_SKIP_PIXELS,
         GL_PACK_SKIP_ROWS, GL_PACK_SKIP_IMAGES, GL_PACK_SWAP_BYTES, GL_PACK_LSB_FIRST},
        {GL_UNPACK_ALIGNMENT, GL_UNPACK_ROW_LENGTH, GL_UNPACK_IMAGE_HEIGHT, GL_UNPACK_SKIP_PIXELS,
         GL_UNPACK_SKIP_ROWS, GL_UNPACK_SKIP_IMAGES, GL_UNPACK_SWAP_BYTES, GL_UNPACK_LSB_FIRST},
    };
    int *found = NULL;
    for (size_t i = 0; i < 16U && found == NULL; i++) {
        PixelStore *store = i < 8U ? pack : unpack;
        int *const fields[] = {&store->alignment,   &store->row_length, &store->image_height,
                               &store->skip_pixels, &store->skip_rows,  &store->skip_images,
                               &store->swap_bytes,  &store->lsb_first};
        found = names[i / 8U][i % 8U] == name ? fields[i % 8U] : NULL;
    }
    return found;
}

typedef struct PixelFormat {
    GLenum format;
    size_t components;
    int component[4];
} PixelFormat;

static const PixelFormat formats[] = {
    {GL_RGBA, 4, {0, 1, 2, 3}},
    {GL_BGRA, 4, {2, 1, 0, 3}},
    {GL_ABGR_EXT, 4, {3, 2, 1, 0}},
    {GL_RGB, 3, {0, 1, 2, -1}},
    {GL_BGR, 3, {2, 1, 0, -1}},
    {GL_RG, 2, {0, 1, -1, -1}},
    {GL_LUMINANCE_ALPHA, 2, {0, 0, 0, 1}},
    {GL_LUMINANCE, 1, {0, 0, 0, -1}},
    {GL_RED, 1, {0, -1, -1, -1}},
    {GL_GREEN, 1, {-1, 0, -1, -1}},
    {GL_BLUE, 1, {-1, -1, 0, -1}},
    {GL_ALPHA, 1, {-1, -1, -1, 0}},
    {GL_DEPTH_COMPONENT, 1, {0, -1, -1, -1}},
};

static bool describe_pixel(const PixelBlock *block, PixelSpan *span)
{
    const bool packed =
        block->type == GL_UNSIGNED_INT_8_8_8_8 || block->type == GL_UNSIGNED_INT_8_8_8_8_REV;
    const PixelFormat *format = NULL;
    for (size_t i = 0; i < sizeof formats / sizeof formats[0]; i++) {
        format = formats[i].format == block->format ? &formats[i] : format;
    }
    const unsigned element = packed ? GL_UNSIGNED_BYTE : block->type;
    if (format == NULL || number_size(element) == 0U || element == GL_DOUBLE) {
        return false;
    }
    *span = (PixelSpan){.element = element,
                        .element_size = number_size(element),
                        .components = format->components,
                        .swapped = block->store.swap_bytes != 0};
    /* Four bytes in a word are an array of bytes, forwards or backwards (on a little-endian host).
     */
    const bool backwards = packed && (block->type == GL_UNSIGNED_INT_8_8_8_8) != span->swapped;
    for (size_t i = 0; i < 4U; i++) {
        span->component[i] = backwards ? 3 - format->component[i] : format->component[i];
    }
    return !packed || format->components == 4U;
}

static bool sizes_are_sane(const PixelBlock *block)
{
    const PixelStore *store = &block->store;
    const int sizes[] = {block->width,       block->height,       block->depth,
                         store->row_length,  store->image_height, store->skip_rows,
                         store->skip_images, store->skip_pixels,  store->alignment};
    bool are_sane = block->width > 0 && block->height > 0 && store->alignment > 0;
    for (size_t i = 0; i < sizeof sizes / sizeof sizes[0]; i++) {
        are_sane = are_sane && sizes[i] >= 0 && sizes[i] <= PIXELS_MAX_SIDE;
    }
    return are_sane;
}

bool pixel_span(const PixelBlock *block, PixelSpan *span)
{
    if (!sizes_are_sane(block) || !describe_pixel(block, span)) {
        return false;
    }
    const PixelStore *store = &block->store;
    const size_t pixel = span->components * span->element_size;
    const size_t row = pixel * (size_t)(store->row_length > 0 ? store->row_length : block->width);
    const size_t alignment = (size_t)store->alignment;
    span->row_stride = (row + alignment - 1U) / alignment * alignment;
    span->image_stride =
        span->row_stride * (size_t)(store->image_height > 0 ? store->image_height : block->height);
    span->start = (size_t)store->skip_rows * span->row_stride + (size_t)store->skip_pixels * pixel;
    size_t size = (size_t)(block->height - 1) * span->row_stride + (size_t)block->width * pixel;
    if (block->depth > 0) {
        span->start += (size_t)store->skip_images * span->image_stride;
        size += (size_t)(block->depth - 1) * span->image_stride;
    }
    span->end = span->start + size;
    return true;
}

/* Counted from the call's pointer. */
static size_t bit_place(const PixelStore *store, int width, int x, int y)
{
    const size_t unit = 8U * (store->alignment > 0 ? (size_t)store->alignment : 4U);
    const size_t length = (size_t)(store->row_length > 0 ? store->row_length : width);
    const size_t stride = (length + unit - 1U) & ~(unit - 1U);
    return ((uint32_t)store->skip_rows + (size_t)y) * stride + (uint32_t)store->skip_pixels +
           (size_t)x;
}

size_t bitmap_size(const PixelStore *store, int width, int height)
{
    return bit_place(store, width, width - 1, height - 1) / 8U + 1U;
}

bool bitmap_bit(const PixelStore *store, int width, const unsigned char *memory, int x, int y)
{
    const size_t place = bit_place(store, width, x, y);
    const size_t shift = store->lsb_first != 0 ? place % 8U : 7U - place % 8U;
    return ((unsigned)memory[place / 8U] >> shift & 1U) != 0U;
}

size_t number_size(unsigned type)
{
    return type < GL_BYTE      ? 0U
           : type < GL_SHORT   ? 1U
           : type < GL_INT     ? 2U
           : type <= GL_FLOAT  ? 4U
           : type == GL_DOUBLE ? 8U
                               : 0U;
}

#define READ_AS(type, name)                                                                        \
    static double name(const void *at)                                                             \
    {                                                                                              \
        type number;                                                                               \
        (void)memcpy(&number, at, sizeof number);                                                  \
        return (double)number;                                                                     \
    }
READ_AS(int8_t, read_byte)
READ_AS(uint8_t, read_unsigned_byte)
READ_AS(int16_t, read_short)
READ_AS(uint16_t, read_unsigned_short)
READ_AS(int32_t, read_int)
READ_AS(uint32_t, read_unsigned_int)
READ_AS(float, read_float)
READ_AS(double, read_double)

double number_in_memory(const void *at, unsigned type)
{
    return type == GL_FLOAT            ? read_float(at)
           : type == GL_UNSIGNED_BYTE  ? read_unsigned_byte(at)
           : type == GL_DOUBLE         ? read_double(at)
           : type == GL_INT            ? read_int(at)
           : type == GL_UNSIGNED_INT   ? read_unsigned_int(at)
           : type == GL_SHORT          ? read_short(at)
           : type == GL_UNSIGNED_SHORT ? read_unsigned_short(at)
           : type == GL_BYTE           ? read_byte(at)
                                       : 0.0;
}

float normalize_number(float value, unsigned type)
{
    return type == GL_UNSIGNED_BYTE    ? value / 255.0F
           : type == GL_UNSIGNED_SHORT ? value / 65535.0F
           : type == GL_UNSIGNED_INT   ? (float)(value / 4294967295.0)
           : type == GL_BYTE           ? (2.0F * value + 1.0F) / 255.0F
           : type == GL_SHORT          ? (2.0F * value + 1.0F) / 65535.0F
           : type == GL_INT            ? (float)((2.0 * value + 1.0) / 4294967295.0)
                                       : value;
}
