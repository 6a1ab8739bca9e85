/* The values of the live state from which the passes compute their uniforms. */
#include "runtime/legacy/calls.h"

static const LegacyDraw *open_draw;
static float sizes[SIZE_OF_TARGET + 1][2];
static float biases[LEGACY_UNITS];
static float borders[LEGACY_UNITS][4];
static StackUniforms stacks[LEGACY_UNITS];

static const float zeros[16];

static void put_size(size_t index, int width, int height)
{
    sizes[index][0] = (float)width;
    sizes[index][1] = (float)height;
}

/* An incomplete texture is one black texel. A border has only the channels of its texture. */
static void note_sampler(const LegacyDraw *draw, size_t index)
{
    static const LegacyTexture blank = {.image = {.width = 1, .height = 1, .stack = {1, 1, 1, 1}}};
    const LegacyTexture *texture = draw->textures[index] != NULL ? draw->textures[index] : &blank;
    const LegacyImage *image = &texture->image;
    put_size(index, image->width, image->height);
    biases[index] =
        legacy_gl->state.units[draw->units[index]].lod_bias + texture->sampling.lod_bias;
    for (unsigned c = 0; c < 4U; c++) {
        borders[index][c] = (image->channels >> c & 1U) != 0U ? texture->sampling.border[c] : 0.0F;
    }
    if (draw->key.samplers[index].is_stacked != 0U && image->stack.levels > 0) {
        stacks[index] =
            stack_uniforms(image->stack, legacy_usable_levels(texture), draw->ruler_levels);
    }
}

void legacy_open_inputs(const LegacyDraw *draw)
{
    open_draw = draw;
    for (size_t i = 0; i < LEGACY_UNITS && draw->key.samplers[i].target != 0U; i++) {
        note_sampler(draw, i);
    }
    if (legacy_shape_of(&draw->key) == SHAPE_PIXELS) {
        put_size(SAMPLES_PIXELS, legacy_batch.pixels->width, legacy_batch.pixels->height);
    }
    if (draw->old_colors != NULL) {
        put_size(SIZE_OF_TARGET, draw->old_colors->width, draw->old_colors->height);
    } else {
        put_size(SIZE_OF_TARGET, (int)draw->output.viewport[2], (int)draw->output.viewport[3]);
    }
}

/* A pass may have lights and planes that the draw has not. Those lights are black and of the kind
 * that the pass expects, and those planes cut nothing. */
static const float *stand_in(StateKey key, unsigned index)
{
    static const float positions[2][4] = {{0, 0, 1, 0}, {0, 0, 1, 1}};
    static const float cutoffs[] = {180, 90};
    static const float unit[] = {1, 0, 0};
    const LegacyKey *own = &open_draw->key;
    const LegacyKey *served = &open_draw->pass->key;
    const float *value = NULL;
    if (key >= STATE_LIGHT_AMBIENT && key <= STATE_LIGHT_SPOT_CUTOFF &&
        own->lights[index] != served->lights[index]) {
        const unsigned kind = served->lights[index];
        value = key == STATE_LIGHT_POSITION      ? positions[(kind & LIGHT_IS_POSITIONAL) != 0U]
                : key == STATE_LIGHT_SPOT_CUTOFF ? &cutoffs[(kind & LIGHT_IS_SPOT) != 0U]
                : key >= STATE_LIGHT_ATTENUATION ? unit
                                                 : zeros;
    } else if (key == STATE_CLIP_PLANE &&
               ((unsigned)(own->clip_planes ^ served->clip_planes) >> index & 1U) != 0U) {
        value = zeros;
    } else if (key <= STATE_TEXTURE_MATRIX && legacy_shape_of(own) >= SHAPE_BITMAPS) {
        value = legacy_identity; /* the raster position has been through them */
    } else {
        /* The live value serves. */
    }
    return value;
}

const float *legacy_input_state(unsigned key, unsigned index)
{
    const float *value = stand_in((StateKey)key, index);
    return value != NULL ? value : legacy_value(&legacy_gl->state, (StateKey)key, index);
}

const float *legacy_input_parameter(LegacyStage stage, bool is_local, unsigned index)
{
    return is_local ? legacy_gl->assembly[stage]->locals[index]
                    : legacy_gl->environment[stage][index];
}

const float *legacy_input_uniform(size_t offset)
{
    return &legacy_uniforms_of(legacy_gl->glsl)[offset];
}

const float *legacy_input_size(unsigned sampler)
{
    return sizes[sampler];
}

const StackUniforms *legacy_input_stack(unsigned sampler)
{
    return &stacks[sampler];
}

const float *legacy_input_border(unsigned sampler)
{
    return borders[sampler];
}

const float *legacy_input_bias(unsigned sampler)
{
    return &biases[sampler];
}
