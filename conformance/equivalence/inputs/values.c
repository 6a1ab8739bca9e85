#include "conformance/equivalence/inputs/values.h"

#include "core/base/minmax.h"
#include "migrate/translate/convention.h"

#include <math.h>
#include <string.h>

enum { CUBE_SIDE = 4, VOLUME_DEPTH = 2, MOST_SEEDED_TEXELS = 1024 };

static const int sizes[2][TEXTURE_SIZE_COUNT][2] = {{{8, 4}, {4, 8}, {32, 8}},
                                                    {{13, 7}, {5, 3}, {3, 10}}};

static bool is_read_as(const InputGroup *group, TextureTarget target)
{
    for (Role role = 0; role < ROLE_COUNT; role++) {
        if (group->slots[role] && group->slots[role]->type.target == target)
            return true;
    }
    return false;
}

static bool holds_depths(const InputGroup *group)
{
    for (Role role = 0; role < ROLE_COUNT; role++) {
        if (group->slots[role] && group->slots[role]->type.shadow)
            return true;
    }
    return false;
}

size_t texture_texel_count(const EvalTexture *texture, bool is_cube)
{
    size_t count = 0;
    for (int level = 0; level < texture->levels; level++)
        count +=
            (size_t)(larger(texture->size[0] >> level, 1) * larger(texture->size[1] >> level, 1) *
                     (is_cube ? texture->size[2] : larger(texture->size[2] >> level, 1)));
    return count;
}

/* How a shadow look-up or a cube map's seams are filtered is up to the driver. */
static EvalTexture describe_texture(const InputSpace *space, const InputGroup *group,
                                    const float *input)
{
    const InputSampling sampling = (InputSampling)input[space->sampling];
    const bool is_cube = is_read_as(group, TARGET_CUBE);
    const bool is_rectangle = is_read_as(group, TARGET_RECTANGLE);
    const bool has_mipmaps = space->has_mipmaps && !is_rectangle;
    const int *size = sizes[sampling == SAMPLING_CLAMPS && !has_mipmaps]
                           [(size_t)input[group->first + TEXTURE_SIZE]];
    size = group->fixed_size[0] > 0 ? group->fixed_size : size;
    EvalTexture texture = {
        .size = {size[0], is_read_as(group, TARGET_1D) ? 1 : size[1],
                 is_read_as(group, TARGET_3D) ? VOLUME_DEPTH : 1},
        .levels = 1,
        .is_linear = sampling == SAMPLING_FILTERS && !is_cube && !holds_depths(group) &&
                     !group->stays_unfiltered,
        .repeats = sampling != SAMPLING_CLAMPS && !is_cube && !is_rectangle,
    };
    if (is_cube)
        memcpy(texture.size, (const int[]){CUBE_SIDE, CUBE_SIDE, 6}, sizeof texture.size);
    while (has_mipmaps && larger(texture.size[0], texture.size[1]) >> texture.levels > 0)
        texture.levels++;
    return texture;
}

/* A depth texture has 16 bits. */
static float as_depth(float value)
{
    const float inside = value >= 0 && value <= 1 ? value : value - floorf(value);
    return roundf(inside * 65535) / 65535;
}

static void load_texture(SharedValues *values, const InputGroup *group, const float *input)
{
    const float *numbers = input + group->first;
    EvalTexture *texture = &values->textures[group->texture];
    float *texels = values->texels[group->texture];
    *texture = describe_texture(values->space, group, input);
    texture->texels = texels;
    const size_t count = texture_texel_count(texture, is_read_as(group, TARGET_CUBE));
    const float *noise = values->space->noise[(size_t)numbers[TEXTURE_NOISE_STYLE]];
    const float amplitude = numbers[TEXTURE_AMPLITUDE];
    float base[4];
    memcpy(base, numbers + TEXTURE_BASE, sizeof base);
    for (size_t i = 0, at = (size_t)numbers[TEXTURE_NOISE_START]; i < count; i++) {
        float texel[4];
        for (size_t lane = 0; lane < 4; lane++)
            texel[lane] = base[lane] + amplitude * noise[4 * at + lane];
        memcpy(texels + 4 * i, texel, sizeof texel);
        at = at + 1 < NOISE_TEXELS ? at + 1 : 0;
    }
    for (size_t i = 0; i < (holds_depths(group) ? count : 0); i++) {
        texels[4 * i] = texels[4 * i + 1] = texels[4 * i + 2] = as_depth(texels[4 * i]);
        texels[4 * i + 3] = 1;
    }
}

/* A heavy diagonal keeps a matrix far from singular, fog must end after it starts, and GL
 * takes no cutoff between 90 and 180. */
static void load_state(SharedValues *values, const InputGroup *group, const float *input)
{
    const StateKey key = group->state_key;
    float value[16] = {0};
    memcpy(value, input + group->first, group->count * sizeof *value);
    for (size_t i = 0; key <= STATE_PROGRAM_MATRIX && i < 16; i += 5)
        value[i] += value[i] < 0 ? -3 : 3;
    if (key == STATE_FOG_PARAMETERS)
        value[2] += 1.5F;
    if (key == STATE_LIGHT_SPOT_CUTOFF && value[0] > 90)
        value[0] = 180;
    state_set(values->space->arena, &values->state, key, group->state_index, value);
    values->state_changes++;
}

SharedValues values_new(const InputSpace *space)
{
    Arena *arena = space->arena;
    SharedValues values = {
        .space = space,
        .numbers = arena_alloc(arena, space->shared_numbers, sizeof(float)),
        .textures = arena_alloc(arena, space->texture_count + 1, sizeof(EvalTexture)),
        .texels = (float **)arena_alloc(arena, space->texture_count + 1, sizeof(float *)),
    };
    for (size_t i = 0; i < space->shared_numbers; i++)
        values.numbers[i] = NAN;
    for (size_t i = 0; i < space->shared_groups; i++) {
        const InputGroup *group = &space->groups.items[i];
        const int fixed_texels = 2 * VOLUME_DEPTH * group->fixed_size[0] * group->fixed_size[1];
        if (group->kind == GROUP_TEXTURE)
            values.texels[group->texture] = arena_alloc(
                arena, (size_t)larger(fixed_texels, MOST_SEEDED_TEXELS), 4 * sizeof(float));
    }
    return values;
}

void values_load(SharedValues *values, const float *input)
{
    const InputSpace *space = values->space;
    const bool is_resampled = values->numbers[space->sampling] != input[space->sampling];
    for (size_t i = 0; i < space->shared_groups; i++) {
        const InputGroup *group = &space->groups.items[i];
        if (group->kind != GROUP_STATE && group->kind != GROUP_TEXTURE)
            continue;
        const bool has_changed = memcmp(values->numbers + group->first, input + group->first,
                                        group->count * sizeof *input) != 0;
        if (group->kind == GROUP_STATE && has_changed)
            load_state(values, group, input);
        if (group->kind == GROUP_TEXTURE && (has_changed || is_resampled))
            load_texture(values, group, input);
    }
    memcpy(values->numbers, input, space->shared_numbers * sizeof *input);
}

void values_uniform(const SharedValues *values, Arena *scratch, const Slot *slot, Feed feed,
                    float value[16])
{
    const InputGroup *group = &values->space->groups.items[feed.group];
    const size_t rows = slot->type.rows;
    float whole[16 + 3] = {0};
    if (feed.kind == FEED_TEXTURE_SIZE) {
        for (size_t axis = 0; axis < 2; axis++)
            whole[axis] = slot->fixed ? slot->fixed[axis]
                                      : (float)values->textures[group->texture].size[axis];
    } else if (feed.kind == FEED_STATE) {
        key_state_value(scratch, slot->key, &values->state, whole);
    } else {
        memcpy(whole, values->numbers + group->first, group->count * sizeof *whole);
        /* An element has one value whatever the shape, so a matrix agrees with its padded form. */
        for (size_t i = 0; type_is_matrix(slot->type) && i < 4 * rows; i++)
            whole[i] = whole[i / rows * 4 + i % rows];
    }
    memcpy(value, whole + slot->first_lane, 16 * sizeof *value);
}

Texture values_texture(const SharedValues *values, const InputGroup *group, const Slot *sampler)
{
    const EvalTexture *seeded = &values->textures[group->texture];
    const TextureTarget target = sampler->type.target;
    const Wrap wrap = seeded->repeats ? WRAP_REPEAT : WRAP_CLAMP_TO_EDGE;
    const Filter filter = seeded->is_linear ? FILTER_LINEAR : FILTER_NEAREST;
    const Filter mipmapped =
        seeded->is_linear ? FILTER_LINEAR_MIPMAP_NEAREST : FILTER_NEAREST_MIPMAP_NEAREST;
    const bool has_layers = target == TARGET_CUBE || target == TARGET_3D;
    return (Texture){
        .target = target,
        .format = sampler->type.shadow ? FORMAT_DEPTH : FORMAT_RGBA32F,
        .width = seeded->size[0],
        .height = target == TARGET_1D ? 1 : seeded->size[1],
        .depth = has_layers ? seeded->size[2] : 1,
        .levels = seeded->levels,
        .sampling = {.min_filter = seeded->levels > 1 ? mipmapped : filter,
                     .mag_filter = filter,
                     .wrap = {wrap, wrap, wrap},
                     .compare = sampler->type.shadow ? TEST_LEQUAL : TEST_OFF},
    };
}

void values_attribute(const InputSpace *space, const float *input, const Slot *slot, Feed feed,
                      unsigned corner, float value[4])
{
    const size_t first = space->groups.items[feed.group].first;
    const bool is_point_coord = string_equal(slot->key, "gl_PointCoord");
    for (size_t i = 0; i < 4; i++) {
        const size_t lane = slot->first_lane + i;
        value[i] = lane < 4 ? input[first + lane] : 0;
        /* On a grid, since GLSL ES has it in mediump. */
        if (is_point_coord)
            value[i] = roundf(value[i] * 1024) / 1024;
        if (lane >= 4 || corner == 0 || !space->has_slopes)
            continue;
        value[i] += input[first + 4 * corner + lane];
        /* GL clamps a colour at each vertex. */
        if (space->numbers.items[first + lane].kind == INPUT_RANGE)
            value[i] = fminf(fmaxf(value[i], 0), 1);
    }
}

/* On a grid, so that neither the viewport's transformation nor mediump rounds it. */
static double depth_of(const InputSpace *space, const float *input)
{
    return round(input[space->fragment + FRAGMENT_DEPTH] * 1024.0) / 1024;
}

void values_position(const InputSpace *space, const float *input, size_t sample, unsigned corner,
                     float position[4])
{
    const size_t row = sample / ROUND_SIDE;
    const double w = exp2f(input[space->fragment + FRAGMENT_LOG2_W]);
    const double x = (double)(sample % ROUND_SIDE) + 0.25 + (corner == 1 ? CORNER_DISTANCE : 0);
    const double y = (double)row + 0.25 + (corner == 2 ? CORNER_DISTANCE : 0);
    position[0] = (float)((2 * x / ROUND_SIDE - 1) * w);
    position[1] = (float)((2 * y / ROUND_SIDE - 1) * w);
    position[2] = (float)((2 * depth_of(space, input) - 1) * w);
    position[3] = (float)w;
}

void values_frag_coord(const SharedValues *values, const float *input, double frag_coord[4])
{
    const float *numbers = input + values->space->fragment;
    const StateValue range = state_get(&values->state, STATE_DEPTH_RANGE, 0);
    frag_coord[0] = numbers[FRAGMENT_X] + 0.5;
    frag_coord[1] = numbers[FRAGMENT_Y] + 0.5;
    frag_coord[2] =
        range.value[0] + depth_of(values->space, input) * ((double)range.value[1] - range.value[0]);
    frag_coord[3] = ldexp(1, -(int)numbers[FRAGMENT_LOG2_W]);
}
