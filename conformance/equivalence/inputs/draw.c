#include "conformance/equivalence/inputs/draw.h"

#include <math.h>

static double any_sign(Random *random, double value)
{
    return random_below(random, 2) ? value : -value;
}

static bool one_in(Random *random, size_t chances)
{
    return random_below(random, chances) == 0;
}

static float any_constant(const InputSpace *space, Random *random)
{
    return space->constants.items[random_below(random, space->constants.count)];
}

static double special_value(const InputSpace *space, Random *random)
{
    /* 200 is past the exponents of LIT. */
    static const float plain[] = {0, -0.0F, 0, 1, -1, 0.5F, 2, -0.5F, 1, 1.25F, 0.75F, 200, -200};
    if (one_in(random, 2))
        return plain[random_below(random, COUNT_OF(plain))];
    const float constant =
        one_in(random, 5) ? -any_constant(space, random) : any_constant(space, random);
    if (!one_in(random, 3))
        return constant;
    if (one_in(random, 3))
        return (double)constant + any_sign(random, one_in(random, 2) ? 1 : 0.5);
    return constant * (1 + any_sign(random, ldexp(1, -2 - (int)random_below(random, 18))));
}

static double styled_value(const InputSpace *space, Random *random, Style style)
{
    const int octaves = space->is_mediump ? 4 : 10;
    switch (style) {
    case STYLE_WHOLE:
        return (double)random_below(random, one_in(random, 2) ? 3 : 8);
    case STYLE_GRID:
        return (double)random_below(random, 17) / 4 - 2;
    case STYLE_SPECIAL:
        return special_value(space, random);
    case STYLE_UNIT:
        return random_between(random, 0, 1);
    case STYLE_SIGNED:
        return random_between(random, -2, 2);
    case STYLE_TEXELS:
        return random_between(random, -4, 16);
    case STYLE_SMALL:
        return random_between(random, one_in(random, 4) ? -0.125 : 0, 0.125);
    case STYLE_WIDE: {
        const double mantissa = random_between(random, 1, 2);
        const int exponent = (int)random_below(random, 2 * (size_t)octaves + 1) - octaves;
        return ldexp(one_in(random, 3) ? -mantissa : mantissa, exponent);
    }
    case STYLE_MIXED:
    case STYLE_COUNT:
        break;
    }
    return styled_value(space, random, (Style)random_below(random, STYLE_MIXED));
}

static double integer_value(const InputSpace *space, Random *random)
{
    const size_t choice = random_below(random, 20);
    if (choice < 10)
        return (double)random_below(random, choice < 5 ? 4 : 9);
    if (choice < 12)
        return -1 - (double)random_below(random, 8);
    if (choice < 17) {
        const double constant = any_constant(space, random);
        return constant + (double)random_below(random, 3) - 1;
    }
    if (choice < 19)
        return (double)random_below(random, 40);
    return any_sign(random, exp2(random_between(random, 5, log2f(space->largest_integer))));
}

static double pixel_value(const InputSpace *space, Random *random, double last)
{
    if (one_in(random, 6)) {
        const double constant = any_constant(space, random);
        return constant - (double)random_below(random, ROUND_SIDE);
    }
    return one_in(random, 8) ? 0 : random_between(random, 0, one_in(random, 3) ? 40 : last);
}

static float within_range(const InputSpace *space, double value)
{
    if (fabs(value) < space->smallest)
        return value == 0 ? (float)value : 0;
    return (float)fmin(fmax(value, -space->largest), space->largest);
}

/* 2048 by 2048 float texels take 64 MiB. */
static void keep_window_small(const InputSpace *space, float *input)
{
    enum { LAST_FAR_PIXEL = 2048 - ROUND_SIDE };
    float *pixel = input + space->fragment;
    for (size_t axis = 0; input_is_far(space, input) && axis < 2; axis++)
        pixel[axis] = fminf(pixel[axis], LAST_FAR_PIXEL);
}

void input_set(const InputSpace *space, float *input, size_t number, double value)
{
    const InputNumber *info = &space->numbers.items[number];
    const double bounded = fmin(fmax(value, info->low), info->high);
    switch (info->kind) {
    case INPUT_FIXED:
        input[number] = info->low;
        break;
    case INPUT_REAL:
    case INPUT_SLOPE:
        input[number] = within_range(space, value);
        break;
    case INPUT_INTEGER:
        input[number] =
            (float)(long)round(fmin(fmax(value, -space->largest_integer), space->largest_integer));
        break;
    case INPUT_RANGE:
        input[number] = within_range(space, bounded);
        break;
    case INPUT_CHOICE:
        input[number] = (float)round(bounded);
        break;
    case INPUT_PIXEL:
        input[number] = (float)round(bounded);
        keep_window_small(space, input);
        break;
    }
}

bool input_is_far(const InputSpace *space, const float *input)
{
    const float x = input[space->fragment + FRAGMENT_X] + ROUND_SIDE;
    const float y = input[space->fragment + FRAGMENT_Y] + ROUND_SIDE;
    return fminf(x, y) > WINDOW_STRIP && fmaxf(x, y) > WINDOW_SQUARE;
}

/* A styled value is folded into the range. State is seldom special: a light at the very eye has no
 * direction. */
static double ranged_value(const InputSpace *space, Random *random, const InputNumber *info,
                           Style style)
{
    if (space->groups.items[info->group].kind == GROUP_STATE)
        return random_between(random, info->low, info->high);
    const double value = styled_value(space, random, style);
    return value >= info->low && value <= info->high ? value : fabs(value) - floor(fabs(value));
}

static void draw_styled(const InputSpace *space, Random *random, size_t number, Style style,
                        float *input)
{
    const InputNumber *info = &space->numbers.items[number];
    double value = 0;
    switch (info->kind) {
    case INPUT_FIXED:
        break;
    case INPUT_REAL:
        value = styled_value(space, random, style);
        break;
    case INPUT_INTEGER:
        value = integer_value(space, random);
        break;
    case INPUT_RANGE:
        value = ranged_value(space, random, info, style);
        break;
    case INPUT_CHOICE:
        value = info->low + (double)random_below(random, (size_t)(info->high - info->low) + 1);
        break;
    case INPUT_SLOPE:
        value = random_between(random, -0.25, 0.25);
        break;
    case INPUT_PIXEL:
        value = pixel_value(space, random, info->high);
        break;
    }
    input_set(space, input, number, value);
}

void draw_number(const InputSpace *space, Random *random, size_t number, float *input)
{
    draw_styled(space, random, number, STYLE_MIXED, input);
}

/* A texture is all noise, or flat, or nearly flat as a part of a picture is. */
static void shape_texture(const InputSpace *space, Random *random, const InputGroup *group,
                          Style style, float *input)
{
    float *numbers = input + group->first;
    const size_t shape = random_below(random, 8);
    for (size_t i = 0; shape < 5 && i < 4; i++)
        numbers[TEXTURE_BASE + i] = 0;
    numbers[TEXTURE_NOISE_STYLE] = (float)style;
    numbers[TEXTURE_AMPLITUDE] = shape < 5 ? 1 : 0;
    if (shape == 7)
        input_set(space, input, group->first + TEXTURE_AMPLITUDE,
                  ldexp(1, -1 - (int)random_below(random, 7)));
}

static void shape_fragment(const InputSpace *space, Random *random, float *input)
{
    float *numbers = input + space->fragment;
    if (!input_is_far(space, input))
        return;
    const size_t shape = random_below(random, 4);
    for (size_t axis = 0; axis < 2; axis++) {
        if (shape >= 2)
            numbers[axis] = fmodf(numbers[axis], WINDOW_SQUARE - ROUND_SIDE);
        else if (shape == axis)
            numbers[axis] = fmodf(numbers[axis], WINDOW_STRIP - ROUND_SIDE);
    }
}

static void draw_styled_group(const InputSpace *space, Random *random, size_t index, Style style,
                              bool is_sloped, float *input)
{
    const InputGroup *group = &space->groups.items[index];
    for (size_t number = group->first; number < group->first + group->count; number++) {
        const InputNumber *info = &space->numbers.items[number];
        if (info->is_read && (is_sloped || info->kind != INPUT_SLOPE))
            draw_styled(space, random, number, style, input);
        else
            input[number] = info->low;
    }
    if (group->kind == GROUP_TEXTURE)
        shape_texture(space, random, group, style, input);
    if (group->kind == GROUP_FRAGMENT)
        shape_fragment(space, random, input);
}

/* Most of what shaders are given lies between 0 and 1. */
static Style any_style(Random *random)
{
    return one_in(random, 4) ? STYLE_UNIT : (Style)random_below(random, STYLE_COUNT);
}

void draw_group(const InputSpace *space, Random *random, size_t group, float *input)
{
    const Style style = any_style(random);
    draw_styled_group(space, random, group, style, one_in(random, 2), input);
}

/* Half of the time all have one style, so that they tie and cancel. */
static void draw_groups(const InputSpace *space, Random *random, size_t first, size_t end,
                        float *input)
{
    const bool are_alike = one_in(random, 2);
    const bool is_sloped = one_in(random, 2);
    const Style common = any_style(random);
    for (size_t group = first; group < end; group++)
        draw_styled_group(space, random, group, are_alike ? common : any_style(random), is_sloped,
                          input);
}

void draw_shared(const InputSpace *space, Random *random, float *input)
{
    draw_groups(space, random, 0, space->shared_groups, input);
}

void draw_own(const InputSpace *space, Random *random, float *input)
{
    draw_groups(space, random, space->shared_groups, space->groups.count, input);
}

/* The range of values takes in every constant, since the shader may compare with it. GLSL ES
 * promises a fragment shader ints up to 1024 only. */
static void set_ranges(InputSpace *space)
{
    const bool is_es =
        subject_is_es(space->subjects[ROLE_ORIGINAL]) || subject_is_es(space->subjects[ROLE_PORT]);
    space->smallest = space->is_mediump ? 0x1p-10F : 0x1p-20F;
    space->largest = space->is_mediump ? 0x1p6F : 0x1p16F;
    space->largest_integer = is_es ? 1024 : 0x1p17F;
    for (size_t i = 0; i < space->constants.count; i++) {
        const float size = fabsf(space->constants.items[i]);
        if (size > 0)
            space->smallest = fminf(space->smallest, size / 4);
        space->largest = fmaxf(space->largest, 2 * size);
        space->largest_integer = fmaxf(space->largest_integer, fminf(2 * size, 0x1p24F));
    }
    space->smallest = fmaxf(space->smallest, space->is_mediump ? 0x1p-14F : 0x1p-120F);
    space->largest = fminf(space->largest, space->is_mediump ? 0x1p14F : 0x1p126F);
}

void draw_prepare(InputSpace *space, bool is_mediump, Random *random)
{
    space->is_mediump = is_mediump;
    set_ranges(space);
    for (Style style = 0; space->texture_count > 0 && style < STYLE_COUNT; style++) {
        float *noise = arena_alloc(space->arena, NOISE_TEXELS, 4 * sizeof *noise);
        for (size_t i = 0; i < 4 * NOISE_TEXELS; i++)
            noise[i] = within_range(space, styled_value(space, random, style));
        space->noise[style] = noise;
    }
}
