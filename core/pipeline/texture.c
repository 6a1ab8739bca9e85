#include "core/pipeline/texture.h"

#include "core/base/minmax.h"

#include <stdint.h>

const FormatInfo *format_info(Format format)
{
    enum { ZERO = CHANNEL_ZERO, ONE = CHANNEL_ONE };
    static const FormatInfo table[FORMAT_COUNT] = {
        [FORMAT_RGBA8] = {"rgba8", false, 4, {1, 1, 1, 1}, {0, 1, 2, 3}},
        [FORMAT_RGB8] = {"rgb8", false, 3, {1, 1, 1, 0}, {0, 1, 2, ONE}},
        [FORMAT_LUMINANCE8] = {"luminance8", false, 1, {1, 0, 0, 0}, {0, 0, 0, ONE}},
        [FORMAT_LUMINANCE_ALPHA8] = {"luminance_alpha8", false, 2, {1, 0, 0, 1}, {0, 0, 0, 3}},
        [FORMAT_ALPHA8] = {"alpha8", false, 1, {0, 0, 0, 1}, {ZERO, ZERO, ZERO, 3}},
        [FORMAT_INTENSITY8] = {"intensity8", false, 1, {1, 0, 0, 0}, {0, 0, 0, 0}},
        [FORMAT_RGBA32F] = {"rgba32f", true, 16, {1, 1, 1, 1}, {0, 1, 2, 3}},
        [FORMAT_RGB32F] = {"rgb32f", true, 12, {1, 1, 1, 0}, {0, 1, 2, ONE}},
        [FORMAT_LUMINANCE32F] = {"luminance32f", true, 4, {1, 0, 0, 0}, {0, 0, 0, ONE}},
        [FORMAT_LUMINANCE_ALPHA32F] = {"luminance_alpha32f", true, 8, {1, 0, 0, 1}, {0, 0, 0, 3}},
        [FORMAT_ALPHA32F] = {"alpha32f", true, 4, {0, 0, 0, 1}, {ZERO, ZERO, ZERO, 3}},
        [FORMAT_INTENSITY32F] = {"intensity32f", true, 4, {1, 0, 0, 0}, {0, 0, 0, 0}},
        [FORMAT_DEPTH] = {"depth", false, 4, {1, 0, 0, 0}, {0, 0, 0, ONE}},
    };
    return &table[format];
}

int encoding_lanes(Encoding encoding)
{
    static const int lanes[ENCODING_COUNT] = {
        [ENCODING_NONE] = 4, [ENCODING_FLOAT32] = 1, [ENCODING_FIXED16] = 2, [ENCODING_UINT8] = 4,
        [ENCODING_INT8] = 4, [ENCODING_UINT32] = 1,  [ENCODING_INT32] = 1,
    };
    return lanes[encoding];
}

static int level_size(int size, int level)
{
    const int halved = level < 31 ? size / (1 << level) : 0;
    return halved > 1 ? halved : 1;
}

Rect texture_level_rect(const Texture *texture, int level)
{
    return (Rect){0, 0, level_size(texture->width, level), level_size(texture->height, level)};
}

int texture_level_layers(const Texture *texture, int level)
{
    return texture->target == TARGET_3D ? level_size(texture->depth, level) : texture->depth;
}

size_t texture_bytes(const Texture *texture)
{
    double texels = 0;
    for (int level = 0; level < texture->levels; level++) {
        const Rect rect = texture_level_rect(texture, level);
        texels += (double)rect.width * rect.height * texture_level_layers(texture, level);
    }
    const double bytes = texels * (double)format_info(texture->format)->texel_size;
    return bytes < (double)SIZE_MAX ? (size_t)bytes : SIZE_MAX;
}

static bool sampling_equal(const Sampling *a, const Sampling *b)
{
    bool equal = a->min_filter == b->min_filter && a->mag_filter == b->mag_filter &&
                 a->compare == b->compare;
    for (size_t i = 0; i < COUNT_OF(a->wrap); i++)
        equal = equal && a->wrap[i] == b->wrap[i];
    for (size_t i = 0; i < COUNT_OF(a->border); i++)
        equal = equal && a->border[i] == b->border[i];
    return equal;
}

bool textures_alike(const Texture *a, const Texture *b)
{
    return a->target == b->target && a->format == b->format && a->width == b->width &&
           a->height == b->height && a->depth == b->depth && a->levels == b->levels &&
           a->generates_mipmaps == b->generates_mipmaps && a->has_stencil == b->has_stencil &&
           a->is_deep == b->is_deep && a->encoding == b->encoding &&
           (a->encoding != ENCODING_FIXED16 || a->scale == b->scale) &&
           sampling_equal(&a->sampling, &b->sampling);
}

Rect rect_intersect(Rect a, Rect b)
{
    const int x = larger(a.x, b.x), y = larger(a.y, b.y);
    const Rect both = {x, y, smaller(a.x + a.width, b.x + b.width) - x,
                       smaller(a.y + a.height, b.y + b.height) - y};
    return rect_is_empty(both) ? (Rect){0} : both;
}

Rect rect_unite(Rect a, Rect b)
{
    if (rect_is_empty(a) || rect_is_empty(b))
        return rect_is_empty(a) ? b : a;
    const int x = smaller(a.x, b.x), y = smaller(a.y, b.y);
    return (Rect){x, y, larger(a.x + a.width, b.x + b.width) - x,
                  larger(a.y + a.height, b.y + b.height) - y};
}

bool rect_contains(Rect outer, Rect inner)
{
    return inner.x >= outer.x && inner.y >= outer.y &&
           inner.x + inner.width <= outer.x + outer.width &&
           inner.y + inner.height <= outer.y + outer.height;
}
