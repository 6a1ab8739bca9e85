/* Textures: a pipeline's only storage. Every texture starts a run as zeros. Row 0 is at t = 0. */
#ifndef GLSTEP_CORE_PIPELINE_TEXTURE_H
#define GLSTEP_CORE_PIPELINE_TEXTURE_H

#include "core/base/vec.h"
#include "core/formula/formula.h"
#include "core/gl/shader.h"
#include "runtime/gl/formats.h"

enum { CHANNEL_ZERO = -1, CHANNEL_ONE = -2 };

typedef struct FormatInfo {
    const char *name;
    bool is_float;
    size_t texel_size; /* bytes of GPU memory */
    bool stored[4];    /* of R, G, B and A; luminance, intensity and depth are kept in R */
    int sampled[4];    /* what a look-up gives: a stored channel, CHANNEL_ZERO or CHANNEL_ONE */
} FormatInfo;

NEVER_NULL const FormatInfo *format_info(Format format);

/* How an RGBA8 texel holds numbers, lowest byte first. The numbers of one texel are its lanes.
 * Transfers and snapshots encode and decode them on the CPU, and shaders must do the same. */
typedef enum Encoding {
    ENCODING_NONE,    /* four lanes, as the format has them */
    ENCODING_FLOAT32, /* one lane: the bits of an IEEE single */
    ENCODING_FIXED16, /* two lanes: two's complement, times Texture.scale */
    ENCODING_UINT8,   /* four lanes */
    ENCODING_INT8,    /* four lanes: two's complement */
    ENCODING_UINT32,  /* one lane */
    ENCODING_INT32,   /* one lane: two's complement */
    ENCODING_COUNT,
} Encoding;

int encoding_lanes(Encoding encoding);

typedef enum Filter {
    FILTER_NEAREST,
    FILTER_LINEAR,
    FILTER_NEAREST_MIPMAP_NEAREST,
    FILTER_LINEAR_MIPMAP_NEAREST,
    FILTER_NEAREST_MIPMAP_LINEAR,
    FILTER_LINEAR_MIPMAP_LINEAR,
    FILTER_COUNT,
} Filter;

typedef enum Wrap {
    WRAP_CLAMP_TO_EDGE,
    WRAP_CLAMP,
    WRAP_CLAMP_TO_BORDER,
    WRAP_REPEAT,
    WRAP_MIRRORED_REPEAT,
    WRAP_COUNT,
} Wrap;

/* For the depth test, the alpha test and shadow look-ups. After OFF they are in GL's order. */
typedef enum Test {
    TEST_OFF,
    TEST_NEVER,
    TEST_LESS,
    TEST_EQUAL,
    TEST_LEQUAL,
    TEST_GREATER,
    TEST_NOTEQUAL,
    TEST_GEQUAL,
    TEST_ALWAYS,
    TEST_COUNT,
} Test;

typedef struct Sampling {
    Filter min_filter;
    Filter mag_filter;
    Wrap wrap[3];
    float border[4];
    Test compare;
} Sampling;

/* Says that a lane of this texture holds one channel of a texture that a step replaced: that
 * texture's texel (i, j) is at (x + i, y + j) here. */
typedef struct TextureOrigin {
    const char *name;
    int channel;
    int lane;
    int x;
    int y;
} TextureOrigin;

typedef struct Texture {
    const char *name;
    size_t index; /* in Pipeline.textures */
    Location location;
    TextureTarget target;
    Format format;
    int width;
    int height;
    int depth;              /* 6 for a cube map, whose faces are layers in GL's order */
    int levels;             /* of mipmaps; each is uploaded by itself, unless they are generated */
    bool generates_mipmaps; /* the driver makes them from level 0, whenever that has changed */
    bool has_stencil;       /* FORMAT_DEPTH: each texel also has eight bits of stencil */
    bool is_deep;           /* FORMAT_DEPTH: it asks for 24 bits, in place of 16 */
    Sampling sampling;
    Encoding encoding;
    double scale;               /* the value of one unit of ENCODING_FIXED16 */
    bool immutable;             /* made with glTexStorage2D */
    VEC(TextureOrigin) origins; /* empty while the texture stands for itself */

    /* Each is NULL if its numbers are fixed. */
    const Formula *size_formula; /* width and height */
    const Formula *border_formula;
} Texture;

/* In texels. */
typedef struct Rect {
    int x;
    int y;
    int width;
    int height;
} Rect;

static inline bool rect_is_empty(Rect rect)
{
    return rect.width <= 0 || rect.height <= 0;
}

/* Zeroed if they do not meet. */
Rect rect_intersect(Rect a, Rect b);
/* The smallest that holds both. */
Rect rect_unite(Rect a, Rect b);
bool rect_contains(Rect outer, Rect inner);

static inline bool rects_equal(Rect a, Rect b)
{
    return rect_contains(a, b) && rect_contains(b, a);
}

static inline Rect texture_rect(const Texture *texture)
{
    return (Rect){0, 0, texture->width, texture->height};
}

/* The texels of one layer of a mipmap level, and the number of layers there. */
Rect texture_level_rect(const Texture *texture, int level);
int texture_level_layers(const Texture *texture, int level);
/* GPU memory, with every level and layer. Saturates at SIZE_MAX. */
size_t texture_bytes(const Texture *texture);
/* True if the two differ only in name and contents, so that they can be swapped. */
bool textures_alike(const Texture *a, const Texture *b);

#endif
