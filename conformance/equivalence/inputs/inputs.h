/* All that goes into two paired shaders, as one list of numbers that a search can draw and change.
 * An input is an array of floats, one for each number. */
#ifndef GLSTEP_CONFORMANCE_EQUIVALENCE_INPUTS_INPUTS_H
#define GLSTEP_CONFORMANCE_EQUIVALENCE_INPUTS_INPUTS_H

#include "core/gl/state.h"
#include "migrate/translate/subject.h"
#include "shader/eval/eval.h"

typedef enum Role { ROLE_ORIGINAL, ROLE_PORT, ROLE_COUNT } Role;

typedef enum InputKind {
    INPUT_FIXED, /* always `low` */
    INPUT_REAL,
    INPUT_INTEGER,
    INPUT_RANGE,  /* any number from `low` to `high` */
    INPUT_CHOICE, /* a whole number from `low` to `high` that stands for something */
    INPUT_SLOPE,  /* how far an attribute's value at another corner is from that at the first */
    INPUT_PIXEL,
} InputKind;

typedef struct InputNumber {
    InputKind kind;
    float low;
    float high;
    size_t group; /* in InputSpace.groups */
    bool is_read; /* by either shader */
} InputNumber;

typedef enum InputGroupKind {
    GROUP_UNIFORM, /* four numbers, or a matrix in columns of four */
    GROUP_STATE,
    GROUP_SAMPLING,  /* one number: an InputSampling, for all textures */
    GROUP_TEXTURE,   /* the numbers of TextureNumber */
    GROUP_ATTRIBUTE, /* four numbers; with slopes, four more for each further corner */
    GROUP_FRAGMENT,  /* the numbers of FragmentNumber */
} InputGroupKind;

/* A driver compiles a shader anew for each of these, so there are few. */
typedef enum InputSampling {
    SAMPLING_REPEATS,
    SAMPLING_CLAMPS, /* at a size that is no power of two */
    SAMPLING_FILTERS,
    INPUT_SAMPLING_COUNT,
} InputSampling;

/* A texel is the base plus the amplitude times seeded noise. */
typedef enum TextureNumber {
    TEXTURE_BASE,
    TEXTURE_AMPLITUDE = 4,
    TEXTURE_NOISE_STYLE,
    TEXTURE_NOISE_START,
    TEXTURE_SIZE,
    TEXTURE_NUMBER_COUNT,
} TextureNumber;

typedef enum FragmentNumber {
    FRAGMENT_X,
    FRAGMENT_Y,
    FRAGMENT_DEPTH,  /* from 0 to 1, before the depth range */
    FRAGMENT_LOG2_W, /* a power of two leaves the attributes exact */
    FRAGMENT_FACES_BACK,
    FRAGMENT_NUMBER_COUNT,
} FragmentNumber;

/* The numbers behind one key. */
typedef struct InputGroup {
    InputGroupKind kind;
    size_t first;
    size_t count;
    const Slot *slots[ROLE_COUNT]; /* the first in each shader that it feeds; may be NULL */
    StateKey state_key;
    unsigned state_index;
    size_t texture; /* counts the texture groups */
    /* Of a rectangle that the other shader reads as a 2D texture. */
    bool stays_unfiltered;
    int fixed_size[2]; /* of a texture; 0 if it varies */
} InputGroup;

typedef enum FeedKind {
    FEED_NONE,
    FEED_GROUP,
    FEED_STATE,        /* a uniform that stands for GL state */
    FEED_TEXTURE_SIZE, /* a uniform such as `image_size`; the group is the texture's */
    FEED_FRAG_COORD,
    FEED_FRONT_FACING,
} FeedKind;

/* Where a slot gets its value. */
typedef struct Feed {
    FeedKind kind;
    size_t group;
} Feed;

/* The kinds of value that are drawn, the easiest to read first. */
typedef enum Style {
    STYLE_WHOLE,   /* 0 to 7, as indices are */
    STYLE_GRID,    /* quarters, which often tie and cancel */
    STYLE_SPECIAL, /* zeros, ones, the shaders' own constants and their neighbours */
    STYLE_UNIT,
    STYLE_SIGNED,
    STYLE_TEXELS, /* a little more than a texture's size either way */
    STYLE_SMALL,  /* as the distance between texels is */
    STYLE_WIDE,   /* 2^-10 to 2^11 */
    STYLE_MIXED,
    STYLE_COUNT,
} Style;

enum {
    NOISE_TEXELS = 251,
    TEXTURE_SIZE_COUNT = 3,
    /* A round's samples lie in a square of pixels. */
    ROUND_SIDE = 8,
    ROUND_SAMPLES = ROUND_SIDE * ROUND_SIDE,
};

typedef struct InputSpace {
    Arena *arena;
    const Subject *subjects[ROLE_COUNT];
    Feed *feeds[ROLE_COUNT]; /* by slot */
    VEC(InputNumber) numbers;
    VEC(InputGroup) groups;
    /* These come first, and all the samples of a draw share them. */
    size_t shared_numbers;
    size_t shared_groups;
    size_t state_numbers; /* and these come first of all */
    size_t texture_count;
    size_t sampling; /* the number of GROUP_SAMPLING */
    size_t fragment; /* the first number of GROUP_FRAGMENT */
    bool has_mipmaps;
    bool has_slopes;
    bool reads_frag_coord;
    VEC(float) constants; /* of both shaders; never empty */

    /* Set by draw_prepare(). */
    bool is_mediump;
    float smallest; /* but for 0 */
    float largest;
    float largest_integer;
    const float *noise[STYLE_COUNT]; /* NOISE_TEXELS of RGBA */
} InputSpace;

/* The subjects must have been paired. */
InputSpace inputs_list(Arena *arena, const Subject *original, const Subject *port,
                       Evaluator *const evaluators[ROLE_COUNT]);

/* A uniform's or an attribute's name, for the group that holds this number. */
NEVER_NULL const char *input_name(const InputSpace *space, size_t number);

#endif
