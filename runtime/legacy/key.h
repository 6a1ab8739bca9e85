/* The key of a pass: all of GL's state that shapes its shaders, and nothing that is a value to
 * them. `glstep bridge` makes one from each captured draw, and the bridge from its live state. */
#ifndef GLSTEP_RUNTIME_LEGACY_KEY_H
#define GLSTEP_RUNTIME_LEGACY_KEY_H

#include "runtime/gl/slots.h"
#include <stdbool.h>
#include <stdint.h>

enum { LEGACY_UNITS = 16, LEGACY_TARGETS = 8, LEGACY_LIGHTS = 8, LEGACY_CLIP_PLANES = 6 };

typedef enum LegacyStage { LEGACY_VERTEX, LEGACY_FRAGMENT, LEGACY_STAGES } LegacyStage;

/* One more than those of runtime/gl/formats.h, so that a zeroed key has none. */
typedef enum LegacyFormat {
    LEGACY_NO_FORMAT,
    LEGACY_RGBA8,
    LEGACY_RGB8,
    LEGACY_LUMINANCE8,
    LEGACY_LUMINANCE_ALPHA8,
    LEGACY_ALPHA8,
    LEGACY_INTENSITY8,
    LEGACY_RGBA32F,
    LEGACY_RGB32F,
    LEGACY_LUMINANCE32F,
    LEGACY_LUMINANCE_ALPHA32F,
    LEGACY_ALPHA32F,
    LEGACY_INTENSITY32F,
    LEGACY_DEPTH
} LegacyFormat;

static inline bool legacy_is_float(unsigned format)
{
    return format >= (unsigned)LEGACY_RGBA32F && format < (unsigned)LEGACY_DEPTH;
}

/* What is rasterized. An outlined polygon counts as lines or points. */
typedef enum LegacyShape {
    SHAPE_POLYGONS,
    SHAPE_LINES,
    SHAPE_POINTS,
    SHAPE_BITMAPS,
    SHAPE_PIXELS
} LegacyShape;

/* The bits of LegacyKey.lights. */
#define LIGHT_IS_ON 1U
#define LIGHT_IS_POSITIONAL 2U
#define LIGHT_IS_SPOT 4U

/* A combiner's function, three sources, three operands and scale. */
enum { COMBINER_SOURCES = 1, COMBINER_OPERANDS = 4, COMBINER_SCALE = 7, COMBINER_ITEMS = 8 };

/* Every field of a key is a uint16_t, so it has no padding. Choices have GL's values, and 0 is
 * off. */
typedef struct LegacySampler {
    uint16_t target; /* 0 past the last sampler */
    uint16_t format;
    uint16_t unit;       /* under the fixed stage and ARB assembly */
    uint16_t min_filter; /* these three are 0 where the GPU samples as GL would */
    uint16_t mag_filter;
    uint16_t wrap[3];
    uint16_t is_odd;     /* its size, or that of another in the pass, is no power of two */
    uint16_t is_stacked; /* the shader finds its levels or layers, as it must for a short chain */
    uint16_t has_bias;
    uint16_t environment;
} LegacySampler;

typedef struct LegacyKey {
    uint16_t sources[LEGACY_STAGES]; /* from 1, among the known shaders; 0 is the fixed stage */
    uint16_t shape;
    uint16_t targets[LEGACY_TARGETS]; /* formats; all of bytes count as RGBA8 */
    uint16_t pixel_format;
    uint16_t is_outline;
    uint16_t culled_face;  /* of an outline */
    uint16_t is_offset;    /* likewise */
    uint16_t is_clockwise; /* the front of an outline whose faces differ */
    uint16_t is_wide;
    uint16_t is_smooth;
    uint16_t is_stippled;
    uint16_t sprite_origin;
    uint16_t replaced_sets;
    uint16_t is_attenuated;
    uint16_t is_locator; /* it gives the positions of the vertex shader as colours */
    uint16_t is_flat;
    uint16_t is_lit;
    uint16_t is_two_sided;
    uint16_t has_local_viewer;
    uint16_t has_separate_specular;
    uint16_t color_material[2]; /* the face and the mode */
    uint16_t normals;           /* GL_NORMALIZE or GL_RESCALE_NORMAL */
    uint16_t has_back_colors;
    uint16_t sums_colors;
    uint16_t fog;
    uint16_t has_fog_coordinate;
    uint16_t alpha_test;
    uint16_t logic_op;
    uint16_t has_pure_colors; /* under that: each channel of each fragment is 0 or 1 */
    uint16_t texgen[TEXCOORD_SLOTS][4];
    LegacySampler samplers[LEGACY_UNITS];
    uint16_t combiners[TEXCOORD_SLOTS][2][COMBINER_ITEMS]; /* by unit; colour, then alpha */
    /* A pass also serves a draw that has only some of these on. They come last. */
    uint16_t lights[LEGACY_LIGHTS];
    uint16_t clip_planes;
} LegacyKey;

static inline LegacyShape legacy_shape_of(const LegacyKey *key)
{
    return (LegacyShape)key->shape;
}

static inline bool legacy_is_stamp(const LegacyKey *key)
{
    return legacy_shape_of(key) >= SHAPE_BITMAPS;
}

/* What a fragment shader takes from the vertices. */
typedef struct LegacyInputs {
    uint32_t slots;
    bool has_fog;
} LegacyInputs;

/* Zeroes what cannot bear on the pass, so that like draws have equal keys. `fragment` is NULL for
 * the fixed stage. */
void legacy_tidy_key(LegacyKey *key, const LegacyInputs *fragment);
/* Unless `is_exact`, the known one may have more lights and clip planes. */
bool legacy_key_serves(const LegacyKey *known, const LegacyKey *wanted, bool is_exact);

void legacy_locator_key(const LegacyKey *key, LegacyKey *locator);

/* With one level, a filter takes no mipmaps. */
uint16_t legacy_filter_for(uint16_t filter, int levels);
bool legacy_wrap_repeats(uint16_t wrap);
bool legacy_has_layers(unsigned target);
uint16_t legacy_light_kind(const float position[4], float cutoff);

static inline bool legacy_is_odd(int width, int height)
{
    return (width & (width - 1)) != 0 || (height & (height - 1)) != 0;
}

/* The levels of a whole chain of mipmaps. */
static inline int legacy_chain_length(int width, int height)
{
    int levels = 1;
    for (int side = width > height ? width : height; side > 1; side /= 2) {
        levels++;
    }
    return levels;
}

/* A message that is being written. It is cut off where its room ends. */
typedef struct LegacyText {
    char data[600];
    size_t size;
} LegacyText;

void legacy_add_text(LegacyText *text, const char *string);
void legacy_add_number(LegacyText *text, unsigned long long number, unsigned base);
/* All but its shaders, as in "wide lines, lighting (light 0), a 2D texture of RGB8". */
void legacy_describe_key(const LegacyKey *key, LegacyText *text);

/* FNV-1a of a shader's text, without its carriage returns. A stage of several shaders has the sum
 * of theirs. */
#define LEGACY_HASH_START 0xcbf29ce484222325ULL
static inline uint64_t legacy_hash_byte(uint64_t hash, unsigned char byte)
{
    return (hash ^ byte) * 0x100000001b3ULL;
}

static inline uint64_t legacy_hash_text(uint64_t start, const char *text, size_t size)
{
    uint64_t hash = start;
    for (size_t i = 0; i < size && text[i] != '\0'; i++) {
        hash = text[i] == '\r' ? hash : legacy_hash_byte(hash, (unsigned char)text[i]);
    }
    return hash;
}

#endif
