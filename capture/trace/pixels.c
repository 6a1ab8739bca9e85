/* Section 3.6.4 of the OpenGL 2.0 specification has the rules. */
#include "capture/trace/pixels.h"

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

typedef struct PixelType {
    GLenum type;
    ElementType element;
    size_t size;
} PixelType;

static const PixelType types[] = {
    {GL_FLOAT, ELEMENT_FLOAT32, 4},
    {GL_UNSIGNED_BYTE, ELEMENT_UINT8, 1},
    {GL_BYTE, ELEMENT_INT8, 1},
    {GL_UNSIGNED_SHORT, ELEMENT_UINT16, 2},
    {GL_SHORT, ELEMENT_INT16, 2},
    {GL_UNSIGNED_INT, ELEMENT_UINT32, 4},
    {GL_INT, ELEMENT_INT32, 4},
    {GL_UNSIGNED_INT_8_8_8_8, ELEMENT_UINT8, 1},
    {GL_UNSIGNED_INT_8_8_8_8_REV, ELEMENT_UINT8, 1},
};

static bool describe_pixel(const PixelBlock *block, PixelSpan *span)
{
    const PixelFormat *format = formats;
    while (format < formats + COUNT_OF(formats) && format->format != block->format)
        format++;
    const PixelType *type = types;
    while (type < types + COUNT_OF(types) && type->type != block->type)
        type++;
    if (format == formats + COUNT_OF(formats) || type == types + COUNT_OF(types))
        return false;

    *span = (PixelSpan){.element = type->element,
                        .element_size = type->size,
                        .components = format->components,
                        .swapped = block->store.swap_bytes};
    /* Four bytes in a word are an array of bytes, forwards or backwards (on a little-endian host).
     */
    const bool packed =
        block->type == GL_UNSIGNED_INT_8_8_8_8 || block->type == GL_UNSIGNED_INT_8_8_8_8_REV;
    const bool backwards = packed && (block->type == GL_UNSIGNED_INT_8_8_8_8) != span->swapped;
    for (size_t i = 0; i < 4; i++)
        span->component[i] = backwards ? 3 - format->component[i] : format->component[i];
    return !packed || format->components == 4;
}

static bool sizes_are_sane(const PixelBlock *block)
{
    const PixelStore *store = &block->store;
    const int sizes[] = {block->width,       block->height,       block->depth,
                         store->row_length,  store->image_height, store->skip_rows,
                         store->skip_images, store->skip_pixels,  store->alignment};
    for (size_t i = 0; i < COUNT_OF(sizes); i++) {
        if (sizes[i] < 0 || sizes[i] > PIXELS_MAX_SIDE)
            return false;
    }
    return block->width > 0 && block->height > 0 && store->alignment > 0;
}

bool pixel_span(const PixelBlock *block, PixelSpan *span)
{
    if (!sizes_are_sane(block) || !describe_pixel(block, span))
        return false;
    const PixelStore *store = &block->store;
    const size_t pixel = span->components * span->element_size;
    const size_t row = pixel * (size_t)(store->row_length > 0 ? store->row_length : block->width);
    const size_t alignment = (size_t)store->alignment;
    span->row_stride = (row + alignment - 1) / alignment * alignment;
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

#define STAND_IN(vendor, standard, remark)                                                         \
    {                                                                                              \
        vendor, standard, #standard " stands in for " #vendor remark                               \
    }
#define WIDER ", with 32 bits for its 16"

static const StandIn *find_stand_in(const StandIn *table, size_t count, GLenum internal_format)
{
    for (size_t i = 0; i < count; i++) {
        if (table[i].vendor == internal_format)
            return &table[i];
    }
    return NULL;
}

const StandIn *stand_in_for(GLenum internal_format)
{
    static const StandIn stand_ins[] = {
        STAND_IN(GL_FLOAT_R_NV, GL_R32F, ""),
        STAND_IN(GL_FLOAT_RG_NV, GL_RG32F, ""),
        STAND_IN(GL_FLOAT_RGB_NV, GL_RGB32F_ARB, ""),
        STAND_IN(GL_FLOAT_RGBA_NV, GL_RGBA32F_ARB, ""),
        STAND_IN(GL_FLOAT_R32_NV, GL_R32F, ""),
        STAND_IN(GL_FLOAT_RG32_NV, GL_RG32F, ""),
        STAND_IN(GL_FLOAT_RGB32_NV, GL_RGB32F_ARB, ""),
        STAND_IN(GL_FLOAT_RGBA32_NV, GL_RGBA32F_ARB, ""),
        STAND_IN(GL_FLOAT_R16_NV, GL_R32F, WIDER),
        STAND_IN(GL_FLOAT_RG16_NV, GL_RG32F, WIDER),
        STAND_IN(GL_FLOAT_RGB16_NV, GL_RGB32F_ARB, WIDER),
        STAND_IN(GL_FLOAT_RGBA16_NV, GL_RGBA32F_ARB, WIDER),
    };
    return find_stand_in(stand_ins, COUNT_OF(stand_ins), internal_format);
}

const StandIn *wider_stand_in_for(GLenum internal_format)
{
    static const StandIn stand_ins[] = {
        STAND_IN(GL_R16F, GL_R32F, WIDER),
        STAND_IN(GL_RG16F, GL_RG32F, WIDER),
        STAND_IN(GL_RGB16F_ARB, GL_RGB32F_ARB, WIDER),
        STAND_IN(GL_RGBA16F_ARB, GL_RGBA32F_ARB, WIDER),
        STAND_IN(GL_LUMINANCE16F_ARB, GL_LUMINANCE32F_ARB, WIDER),
        STAND_IN(GL_LUMINANCE_ALPHA16F_ARB, GL_LUMINANCE_ALPHA32F_ARB, WIDER),
        STAND_IN(GL_ALPHA16F_ARB, GL_ALPHA32F_ARB, WIDER),
        STAND_IN(GL_INTENSITY16F_ARB, GL_INTENSITY32F_ARB, WIDER),
    };
    return find_stand_in(stand_ins, COUNT_OF(stand_ins), internal_format);
}

const StandIn *plain_stand_in_for(GLenum internal_format)
{
    static const StandIn stand_ins[] = {
        STAND_IN(GL_ALPHA4, GL_ALPHA8, ""),
        STAND_IN(GL_ALPHA12, GL_ALPHA8, ""),
        STAND_IN(GL_ALPHA16, GL_ALPHA8, ""),
        STAND_IN(GL_COMPRESSED_ALPHA, GL_ALPHA8, ""),
        STAND_IN(GL_LUMINANCE4, GL_LUMINANCE8, ""),
        STAND_IN(GL_LUMINANCE12, GL_LUMINANCE8, ""),
        STAND_IN(GL_LUMINANCE16, GL_LUMINANCE8, ""),
        STAND_IN(GL_COMPRESSED_LUMINANCE, GL_LUMINANCE8, ""),
        STAND_IN(GL_LUMINANCE4_ALPHA4, GL_LUMINANCE8_ALPHA8, ""),
        STAND_IN(GL_LUMINANCE6_ALPHA2, GL_LUMINANCE8_ALPHA8, ""),
        STAND_IN(GL_LUMINANCE12_ALPHA4, GL_LUMINANCE8_ALPHA8, ""),
        STAND_IN(GL_LUMINANCE12_ALPHA12, GL_LUMINANCE8_ALPHA8, ""),
        STAND_IN(GL_LUMINANCE16_ALPHA16, GL_LUMINANCE8_ALPHA8, ""),
        STAND_IN(GL_COMPRESSED_LUMINANCE_ALPHA, GL_LUMINANCE8_ALPHA8, ""),
        STAND_IN(GL_INTENSITY4, GL_INTENSITY8, ""),
        STAND_IN(GL_INTENSITY12, GL_INTENSITY8, ""),
        STAND_IN(GL_INTENSITY16, GL_INTENSITY8, ""),
        STAND_IN(GL_COMPRESSED_INTENSITY, GL_INTENSITY8, ""),
        STAND_IN(GL_R3_G3_B2, GL_RGB8, ""),
        STAND_IN(GL_RGB4, GL_RGB8, ""),
        STAND_IN(GL_RGB5, GL_RGB8, ""),
        STAND_IN(GL_RGB10, GL_RGB8, ""),
        STAND_IN(GL_RGB12, GL_RGB8, ""),
        STAND_IN(GL_RGB16, GL_RGB8, ""),
        STAND_IN(GL_COMPRESSED_RGB, GL_RGB8, ""),
        STAND_IN(GL_RGBA2, GL_RGBA8, ""),
        STAND_IN(GL_RGBA4, GL_RGBA8, ""),
        STAND_IN(GL_RGB5_A1, GL_RGBA8, ""),
        STAND_IN(GL_RGB10_A2, GL_RGBA8, ""),
        STAND_IN(GL_RGBA12, GL_RGBA8, ""),
        STAND_IN(GL_RGBA16, GL_RGBA8, ""),
        STAND_IN(GL_COMPRESSED_RGBA, GL_RGBA8, ""),
    };
    return find_stand_in(stand_ins, COUNT_OF(stand_ins), internal_format);
}
