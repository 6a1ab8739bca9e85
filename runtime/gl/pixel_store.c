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

static const PixelFormat pixel_formats[] = {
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
    {GL_COLOR_INDEX, 1, {0, 0, 0, 0}},
    {GL_STENCIL_INDEX, 1, {0, 0, 0, 0}},
};

typedef struct PackedType {
    GLenum type;
    GLenum word;
    bool is_reversed; /* its first component has the lowest bits */
    unsigned bits[4];
} PackedType;

static const PackedType packed_types[] = {
    {GL_UNSIGNED_BYTE_3_3_2, GL_UNSIGNED_BYTE, false, {3, 3, 2, 0}},
    {GL_UNSIGNED_BYTE_2_3_3_REV, GL_UNSIGNED_BYTE, true, {3, 3, 2, 0}},
    {GL_UNSIGNED_SHORT_5_6_5, GL_UNSIGNED_SHORT, false, {5, 6, 5, 0}},
    {GL_UNSIGNED_SHORT_5_6_5_REV, GL_UNSIGNED_SHORT, true, {5, 6, 5, 0}},
    {GL_UNSIGNED_SHORT_4_4_4_4, GL_UNSIGNED_SHORT, false, {4, 4, 4, 4}},
    {GL_UNSIGNED_SHORT_4_4_4_4_REV, GL_UNSIGNED_SHORT, true, {4, 4, 4, 4}},
    {GL_UNSIGNED_SHORT_5_5_5_1, GL_UNSIGNED_SHORT, false, {5, 5, 5, 1}},
    {GL_UNSIGNED_SHORT_1_5_5_5_REV, GL_UNSIGNED_SHORT, true, {5, 5, 5, 1}},
    {GL_UNSIGNED_INT_8_8_8_8, GL_UNSIGNED_INT, false, {8, 8, 8, 8}},
    {GL_UNSIGNED_INT_8_8_8_8_REV, GL_UNSIGNED_INT, true, {8, 8, 8, 8}},
    {GL_UNSIGNED_INT_10_10_10_2, GL_UNSIGNED_INT, false, {10, 10, 10, 2}},
    {GL_UNSIGNED_INT_2_10_10_10_REV, GL_UNSIGNED_INT, true, {10, 10, 10, 2}},
};

bool pixels_are_indices(unsigned format)
{
    return format == GL_COLOR_INDEX || format == GL_STENCIL_INDEX;
}

static bool has_low_byte_first(void)
{
    const uint16_t one = 1U;
    return *(const unsigned char *)&one == 1U;
}

/* Four bytes in a word are an array of bytes, forwards or backwards. */
static void describe_packing(const PackedType *packed, PixelSpan *span)
{
    if (packed->bits[0] == 8U) {
        const bool is_forwards = (packed->is_reversed == has_low_byte_first()) != span->swapped;
        span->element = GL_UNSIGNED_BYTE;
        for (size_t i = 0; i < 4U && !is_forwards; i++) {
            span->component[i] = 3 - span->component[i];
        }
    } else {
        unsigned shift = 0;
        span->element = packed->word;
        span->components = 1;
        for (size_t i = 0; i < 4U; i++) {
            const size_t component = packed->is_reversed ? i : 3U - i;
            span->bits[component] = packed->bits[component];
            span->shifts[component] = shift;
            shift += packed->bits[component];
        }
    }
}

static bool describe_pixel(const PixelBlock *block, PixelSpan *span)
{
    bool is_known = false;
    (void)memset(span, 0, sizeof *span);
    span->format = block->format;
    span->element = block->type;
    span->swapped = block->store.swap_bytes != 0;
    for (size_t i = 0; i < sizeof pixel_formats / sizeof pixel_formats[0]; i++) {
        if (pixel_formats[i].format == block->format) {
            is_known = true;
            span->components = pixel_formats[i].components;
            (void)memcpy(span->component, pixel_formats[i].component, sizeof span->component);
        }
    }
    for (size_t i = 0; i < sizeof packed_types / sizeof packed_types[0]; i++) {
        const PackedType *packed = &packed_types[i];
        if (packed->type == block->type && span->components == (packed->bits[3] > 0U ? 4U : 3U)) {
            describe_packing(packed, span);
        }
    }
    span->element_size = number_size(span->element);
    if (span->element == GL_BITMAP) {
        span->swapped = block->store.lsb_first != 0;
        return pixels_are_indices(block->format);
    }
    return is_known && span->element_size > 0U && span->element != GL_DOUBLE;
}

static bool sizes_are_sane(const PixelBlock *block)
{
    const PixelStore *store = &block->store;
    const int sizes[] = {block->width,       block->height,       block->depth,
                         store->row_length,  store->image_height, store->skip_rows,
                         store->skip_images, store->skip_pixels,  store->alignment};
    bool are_sane = block->width > 0 && block->height > 0 && store->alignment > 0;
    for (size_t i = 0; i < sizeof sizes / sizeof sizes[0]; i++) {
        are_sane = are_sane && sizes[i] >= 0 && sizes[i] <= (int)PIXELS_MAX_SIDE;
    }
    return are_sane;
}

static uint64_t either(int chosen, int otherwise)
{
    return chosen > 0 ? (uint64_t)chosen : (uint64_t)otherwise;
}

/* It counts in 64 bits, where a size_t of 32 could wrap round. */
bool pixel_given_span(const PixelBlock *block, PixelSpan *span)
{
    if (!sizes_are_sane(block) || !describe_pixel(block, span)) {
        return false;
    }
    const PixelStore *store = &block->store;
    const uint64_t bytes = (uint64_t)span->components * span->element_size;
    const uint64_t bits = bytes > 0U ? 8U * bytes : 1U;
    const uint64_t alignment = (uint64_t)store->alignment;
    const uint64_t row = (bits * either(store->row_length, block->width) + 7U) / 8U;
    const uint64_t row_stride = (row + alignment - 1U) / alignment * alignment;
    const uint64_t image_stride = row_stride * either(store->image_height, block->height);
    const uint64_t skipped = (uint64_t)store->skip_pixels * bits;
    uint64_t start = (uint64_t)store->skip_rows * row_stride + skipped / 8U;
    uint64_t size = ((uint64_t)block->height - 1U) * row_stride +
                    (skipped % 8U + (uint64_t)block->width * bits + 7U) / 8U;
    if (block->depth > 0) {
        start += (uint64_t)store->skip_images * image_stride;
        size += ((uint64_t)block->depth - 1U) * image_stride;
    }
    span->first_bit = (size_t)(skipped % 8U);
    span->start = (size_t)start;
    span->row_stride = (size_t)row_stride;
    span->image_stride = (size_t)image_stride;
    span->end = (size_t)(start + size);
    return span->end == start + size;
}

bool pixel_span_is_array(const PixelSpan *span)
{
    return span->bits[0] == 0U && !pixels_are_indices(span->format);
}

bool pixel_span(const PixelBlock *block, PixelSpan *span)
{
    return pixel_given_span(block, span) && pixel_span_is_array(span);
}

bool bitmap_span(const PixelStore *store, int width, int height, PixelSpan *span)
{
    const PixelBlock block = {GL_COLOR_INDEX, GL_BITMAP, width, height, 0, *store};
    return pixel_given_span(&block, span);
}

static size_t byte_place(const PixelSpan *span, size_t x, size_t y)
{
    return span->start + y * span->row_stride + (span->first_bit + x) / 8U;
}

static unsigned bit_mask(const PixelSpan *span, size_t x)
{
    const size_t place = (span->first_bit + x) % 8U;
    return 1U << (span->swapped ? place : 7U - place);
}

bool bitmap_bit(const PixelSpan *span, const unsigned char *memory, size_t x, size_t y)
{
    return (memory[byte_place(span, x, y)] & bit_mask(span, x)) != 0U;
}

void bitmap_set_bit(const PixelSpan *span, unsigned char *memory, size_t x, size_t y, bool is_set)
{
    unsigned char *byte = &memory[byte_place(span, x, y)];
    *byte = (unsigned char)(is_set ? *byte | bit_mask(span, x) : *byte & ~bit_mask(span, x));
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

/* `at` need not be aligned. */
double number_in_memory(const void *at, unsigned type)
{
    int8_t byte = 0;
    uint8_t unsigned_byte = 0;
    int16_t half = 0;
    uint16_t unsigned_half = 0;
    int32_t word = 0;
    uint32_t unsigned_word = 0;
    float single = 0.0F;
    double number = 0.0;
    switch (type) {
    case GL_BYTE:
        (void)memcpy(&byte, at, sizeof byte);
        number = (double)byte;
        break;
    case GL_UNSIGNED_BYTE:
        (void)memcpy(&unsigned_byte, at, sizeof unsigned_byte);
        number = (double)unsigned_byte;
        break;
    case GL_SHORT:
        (void)memcpy(&half, at, sizeof half);
        number = (double)half;
        break;
    case GL_UNSIGNED_SHORT:
        (void)memcpy(&unsigned_half, at, sizeof unsigned_half);
        number = (double)unsigned_half;
        break;
    case GL_INT:
        (void)memcpy(&word, at, sizeof word);
        number = (double)word;
        break;
    case GL_UNSIGNED_INT:
        (void)memcpy(&unsigned_word, at, sizeof unsigned_word);
        number = (double)unsigned_word;
        break;
    case GL_FLOAT:
        (void)memcpy(&single, at, sizeof single);
        number = (double)single;
        break;
    case GL_DOUBLE:
        (void)memcpy(&number, at, sizeof number);
        break;
    default:
        break;
    }
    return number;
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
