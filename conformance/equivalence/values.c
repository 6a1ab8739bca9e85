/* Seeded inputs, in styles that between them reach the edges of every instruction. */
#include "conformance/equivalence/values.h"

#include "core/base/hash.h"
#include "core/base/random.h"
#include "migrate/translate/convention.h"

#include <math.h>
#include <string.h>

/* The easiest to read come first. */
typedef enum Style {
    STYLE_WHOLE,   /* 0 to 7, as indices are */
    STYLE_GRID,    /* quarters, which often tie and cancel */
    STYLE_SPECIAL, /* both zeros, ones, exponents past LIT's, and the shaders' own constants */
    STYLE_UNIT,
    STYLE_SIGNED,
    STYLE_TEXELS, /* a little more than a texture's size either way */
    STYLE_WIDE,   /* 2^-10 to 2^10 */
    STYLE_MIXED,
    STYLE_COUNT,
} Style;

enum { TEXTURE_WIDTH = 8, TEXTURE_HEIGHT = 4, TEXTURE_DEPTH = 2 };

static Random random_for(const Seeding *seeding, const char *key, size_t first, size_t second)
{
    Random random = {hash_add_string(HASH_START, key) ^ seeding->seed};
    random.state = random_next(&random) ^ first;
    random.state = random_next(&random) ^ second;
    return random;
}

static float special_value(const Seeding *seeding, Random *random)
{
    static const float plain[] = {0.0F,  -0.0F, 0.0F,  1.0F,  -1.0F,  0.5F,   2.0F,
                                  -0.5F, 1.0F,  1.25F, 0.75F, 200.0F, -200.0F};
    const Subject *source = random_below(random, 2) ? seeding->original : seeding->port;
    if (source->constants.count == 0 || random_below(random, 2))
        return plain[random_below(random, COUNT_OF(plain))];
    const float constant = source->constants.items[random_below(random, source->constants.count)];
    return random_below(random, 4) ? constant : -constant;
}

static float styled_value(const Seeding *seeding, Random *random, Style style)
{
    switch (style == STYLE_MIXED ? (Style)random_below(random, STYLE_MIXED) : style) {
    case STYLE_WHOLE:
        return (float)random_below(random, random_below(random, 2) ? 3 : 8);
    case STYLE_GRID:
        return (float)random_below(random, 17) / 4 - 2;
    case STYLE_SPECIAL:
        return special_value(seeding, random);
    case STYLE_UNIT:
        return (float)random_between(random, 0, 1);
    case STYLE_SIGNED:
        return (float)random_between(random, -2, 2);
    case STYLE_TEXELS:
        return (float)random_between(random, -4, TEXTURE_WIDTH + 2);
    default: {
        const double sign = random_below(random, 2) ? 1 : -1;
        const double mantissa = random_between(random, 1, 2);
        return (float)ldexp(sign * mantissa, (int)random_below(random, 20) - 10);
    }
    }
}

static bool is_constant_of(const Subject *subject, float magnitude)
{
    for (size_t i = 0; i < subject->constants.count; i++) {
        if (fabsf(subject->constants.items[i]) == magnitude)
            return true;
    }
    return false;
}

static float nudged(const Seeding *seeding, float value)
{
    const float magnitude = fabsf(value);
    uint32_t bits = 0;
    memcpy(&bits, &magnitude, sizeof bits);
    if (seeding->nudge == 0 ||
        (!seeding->nudges_exact &&
         ((bits & 0xfffU) == 0 || is_constant_of(seeding->original, magnitude))))
        return value;
    Random random = random_for(seeding, "nudge", seeding->nudge, bits);
    const double step = random_between(&random, 0x1p-21, 0x1p-20);
    return (float)(value * (random_below(&random, 2) ? 1 + step : 1 - step));
}

/* Fills the key's whole value, of which the slot may take a part. */
static void seed_values(const Seeding *seeding, const Slot *slot, Random random, Style style,
                        float values[16], size_t count)
{
    for (size_t i = 0; i < count; i++) {
        if (slot->fixed)
            values[i] = slot->fixed[i];
        else if (slot->domain == DOMAIN_ANY)
            values[i] = nudged(seeding, styled_value(seeding, &random, style));
        else
            values[i] = (float)random_below(&random, slot->domain == DOMAIN_BOOLEAN ? 2 : 4);
    }
}

static Style sample_style(size_t sample)
{
    return (Style)(sample % STYLE_COUNT);
}

/* The first rounds have the styles that find the most. */
static Style round_style(size_t round)
{
    return (Style)((round + STYLE_SPECIAL) % STYLE_COUNT);
}

bool sample_is_sloped(const Seeding *seeding, size_t sample)
{
    return seeding->original->stage == STAGE_FRAGMENT && sample >= SAMPLE_COUNT * 3 / 4;
}

bool sample_faces_back(const Seeding *seeding, size_t sample)
{
    return seeding->original->stage == STAGE_FRAGMENT && sample / STYLE_COUNT % 2 == 1;
}

void sample_position(const Seeding *seeding, size_t sample, unsigned corner, float position[4])
{
    Random random = random_for(seeding, "gl_FragCoord", sample, 0);
    const bool faces_back = sample_faces_back(seeding, sample);
    const float w = ldexpf(1, (int)random_below(&random, 3) - 1);
    const float x = (float)sample + (corner == (faces_back ? 2U : 1U) ? 1 : 0.25F);
    const float y = corner == (faces_back ? 1U : 2U) ? 1 : 0.25F;
    position[0] = (2 * x / SAMPLE_COUNT - 1) * w;
    position[1] = (2 * y - 1) * w;
    position[2] = ((float)random_below(&random, 63) / 32 - 31.0F / 32) * w;
    position[3] = w;
}

void seed_attribute(const Seeding *seeding, const Slot *slot, size_t round, size_t sample,
                    unsigned corner, float value[4])
{
    const size_t number = round / ROUNDS_PER_GEOMETRY * SAMPLE_COUNT + sample;
    float whole[16] = {0};
    seed_values(seeding, slot, random_for(seeding, slot->key, number, 0), sample_style(sample),
                whole, 4);
    const bool slopes = corner > 0 && sample_is_sloped(seeding, sample) && !slot->fixed;
    const bool is_color = seeding->original->stage == STAGE_FRAGMENT && key_is_color(slot->key);
    Random random = random_for(seeding, slot->key, number, corner);
    for (unsigned i = 0; i < 4; i++) {
        if (slopes)
            whole[i] += (float)random_between(&random, -0.25, 0.25);
        if (is_color && (whole[i] < 0 || whole[i] > 1))
            whole[i] = fabsf(whole[i]) - floorf(fabsf(whole[i]));
        if (i >= key_size(seeding->original->stage, slot->key))
            whole[i] = i == 3 ? 1 : 0;
    }
    memcpy(value, whole + slot->first_lane, 4 * sizeof *value);
}

/* The state behind the variables whose names hold `word`. */
typedef struct StateReader {
    const char *word;
    StateKey first;
    StateKey last;
    bool by_index;
} StateReader;

static const StateReader state_readers[] = {
    {"ModelView", STATE_MODELVIEW, STATE_MODELVIEW, false},
    {"gl_Normal", STATE_MODELVIEW, STATE_MODELVIEW, false},
    {"Projection", STATE_PROJECTION, STATE_PROJECTION, false},
    {"TextureMatrix", STATE_TEXTURE_MATRIX, STATE_TEXTURE_MATRIX, true},
    {"program_matrix", STATE_PROGRAM_MATRIX, STATE_PROGRAM_MATRIX, true},
    {"Material", STATE_MATERIAL_AMBIENT, STATE_MATERIAL_SHININESS, false},
    {"Product", STATE_MATERIAL_AMBIENT, STATE_MATERIAL_EMISSION, false},
    {"LightSource", STATE_LIGHT_AMBIENT, STATE_LIGHT_SPOT_CUTOFF, true},
    {"LightProduct", STATE_LIGHT_AMBIENT, STATE_LIGHT_SPECULAR, true},
    {"LightModel", STATE_LIGHT_MODEL_AMBIENT, STATE_LIGHT_MODEL_AMBIENT, false},
    {"EyePlane", STATE_TEXGEN_EYE_PLANES, STATE_TEXGEN_EYE_PLANES, true},
    {"ObjectPlane", STATE_TEXGEN_OBJECT_PLANES, STATE_TEXGEN_OBJECT_PLANES, true},
    {"TextureEnvColor", STATE_TEXENV_COLOR, STATE_TEXENV_COLOR, true},
    {"gl_Fog", STATE_FOG_COLOR, STATE_FOG_PARAMETERS, false},
    {"ClipPlane", STATE_CLIP_PLANE, STATE_CLIP_PLANE, true},
    {"gl_Point", STATE_POINT_SIZE, STATE_POINT_ATTENUATION, false},
    {"DepthRange", STATE_DEPTH_RANGE, STATE_DEPTH_RANGE, false},
};

/* Sets one bit in `indices[key]` for each index of each key that a shader reads. */
static void state_read_by(const Subject *subject, uint64_t indices[STATE_KEY_COUNT])
{
    for (size_t i = 0; i < subject->slots.count; i++) {
        const Slot *slot = subject->slots.items[i];
        if (slot->kind != SLOT_STATE &&
            !(slot->kind == SLOT_UNIFORM && key_is_state(subject->arena, slot->key)))
            continue;
        for (size_t j = 0; j < COUNT_OF(state_readers); j++) {
            const StateReader *reader = &state_readers[j];
            for (StateKey key = reader->first; key <= reader->last; key++) {
                if (strstr(slot->key, reader->word))
                    indices[key] |= reader->by_index ? slot->indices : UINT64_MAX;
            }
        }
    }
}

typedef struct InputRange {
    float low;
    float high;
} InputRange;

/* What GL accepts or does not clamp. All other state is from -1 to 1. */
static const InputRange state_intervals[STATE_KEY_COUNT] = {
    [STATE_MATERIAL_SHININESS] = {0, 16}, [STATE_LIGHT_ATTENUATION] = {0.125F, 2},
    [STATE_LIGHT_SPOT_EXPONENT] = {0, 8}, [STATE_LIGHT_SPOT_CUTOFF] = {5, 90},
    [STATE_TEXENV_COLOR] = {0, 1},        [STATE_FOG_COLOR] = {0, 1},
    [STATE_FOG_PARAMETERS] = {0, 1},      [STATE_POINT_SIZE] = {1, 8},
    [STATE_POINT_ATTENUATION] = {0, 2},   [STATE_DEPTH_RANGE] = {0, 1},
};

static void seed_state_value(const Seeding *seeding, StateKey key, Random random, float value[16])
{
    const InputRange interval =
        state_intervals[key].high > 0 ? state_intervals[key] : (InputRange){-1, 1};
    for (unsigned i = 0; i < 16; i++) {
        value[i] = (float)random_between(&random, interval.low, interval.high);
        /* A heavy diagonal keeps a matrix far from singular, and fog must end after it starts. */
        if (key <= STATE_PROGRAM_MATRIX && i % 5 == 0)
            value[i] += value[i] < 0 ? -3 : 3;
        if (key == STATE_FOG_PARAMETERS && i == 2)
            value[i] += 1.5F;
        value[i] = nudged(seeding, value[i]);
    }
}

State seed_state(Arena *arena, const Seeding *seeding, size_t round)
{
    uint64_t indices[STATE_KEY_COUNT] = {0};
    state_read_by(seeding->original, indices);
    state_read_by(seeding->port, indices);
    State state = {0};
    for (StateKey key = 0; key < STATE_KEY_COUNT; key++) {
        const StateInfo *info = state_info(key);
        for (unsigned i = 0; i < info->count; i++) {
            float value[16];
            if (!(indices[key] >> i & 1U))
                continue;
            seed_state_value(seeding, key, random_for(seeding, info->name, round, i), value);
            state_set(arena, &state, key, i, value);
        }
    }
    return state;
}

void seed_uniform(const Seeding *seeding, const Subject *subject, const Slot *slot, size_t round,
                  const State *state, float value[16])
{
    float whole[16 + 3] = {0};
    const Slot *sampler = slot->fixed ? NULL : sampler_of_size(subject, slot);
    if (sampler) {
        const Texture texture = seed_texture(seeding, sampler, round);
        whole[0] = (float)texture.width;
        whole[1] = (float)texture.height;
    } else if (slot->fixed || !key_state_value(subject->arena, slot->key, state, whole)) {
        seed_values(seeding, slot, random_for(seeding, slot->key, round, 0), round_style(round),
                    whole, 16);
        /* An element has one value whatever the shape, so a matrix agrees with its padded form. */
        for (unsigned i = 0; type_is_matrix(slot->type) && i < 4U * slot->type.rows; i++)
            whole[i] = whole[i / slot->type.rows * 4 + i % slot->type.rows];
    }
    memcpy(value, whole + slot->first_lane, 16 * sizeof *value);
}

static bool sampled_as(const Seeding *seeding, const Slot *sampler, TextureTarget target)
{
    const Slot *original = subject_find_key(seeding->original, SLOT_SAMPLER, sampler->key);
    const Slot *port = subject_find_key(seeding->port, SLOT_SAMPLER, sampler->key);
    return (original && original->type.target == target) || (port && port->type.target == target);
}

/* Wrap modes take turns, so that a port cannot hide a clamp or a fract() behind one of them. */
Texture seed_texture(const Seeding *seeding, const Slot *sampler, size_t round)
{
    const TextureTarget target = sampler->type.target;
    const bool is_rectangle = sampled_as(seeding, sampler, TARGET_RECTANGLE);
    const bool has_mipmaps =
        !is_rectangle && (seeding->original->chooses_mipmaps || seeding->port->chooses_mipmaps);
    const bool repeats = !is_rectangle && target != TARGET_CUBE && round / STYLE_COUNT % 2 == 0;
    const Wrap wrap = repeats ? WRAP_REPEAT : WRAP_CLAMP_TO_EDGE;
    Texture texture = {
        .target = target,
        .format = sampler->type.shadow ? FORMAT_DEPTH : FORMAT_RGBA32F,
        .width = target == TARGET_CUBE ? TEXTURE_HEIGHT : TEXTURE_WIDTH,
        .height =
            target != TARGET_CUBE && sampled_as(seeding, sampler, TARGET_1D) ? 1 : TEXTURE_HEIGHT,
        .depth = target == TARGET_CUBE ? 6 : 1,
        .levels = 1,
        .sampling = {.min_filter = has_mipmaps ? FILTER_NEAREST_MIPMAP_NEAREST : FILTER_NEAREST,
                     .wrap = {wrap, wrap, wrap},
                     .compare = sampler->type.shadow ? TEST_LEQUAL : TEST_OFF},
    };
    if (target == TARGET_3D)
        texture.depth = TEXTURE_DEPTH;
    while (has_mipmaps && texture.width >> texture.levels > 0)
        texture.levels++;
    return texture;
}

bool round_has_flat_textures(size_t round)
{
    return round % 3 == 2;
}

void seed_texel(const Seeding *seeding, const Slot *sampler, size_t round, size_t texel,
                float value[4])
{
    const bool is_flat = round_has_flat_textures(round);
    Random random = random_for(seeding, sampler->key, round, is_flat ? 0 : texel);
    Style style = is_flat || texel % 2 ? round_style(round) : STYLE_MIXED;
    if (sampler->type.shadow)
        style = STYLE_UNIT;
    for (size_t i = 0; i < 4; i++)
        value[i] = nudged(seeding, styled_value(seeding, &random, style));
}

unsigned input_complexity(const Seeding *seeding, size_t round, size_t sample)
{
    const unsigned textures = round_has_flat_textures(round) ? 0 : 2 * STYLE_COUNT;
    const unsigned slope = sample_is_sloped(seeding, sample) ? 4 * STYLE_COUNT : 0;
    return slope + textures + (unsigned)round_style(round) + (unsigned)sample_style(sample);
}
