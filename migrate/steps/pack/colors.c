#include "migrate/steps/pack/colors.h"

#include "core/level/texels.h"
#include "migrate/shared/rewrite.h"

static const Formula *fixed_color(Arena *arena, Texture *plane, const Formula *numbers)
{
    Port port = {.type = ELEMENT_FLOAT32, .shape = {1, {4}}};
    Transfer transfer = {&port, plane, .region = {0, 0, 1, 1}};
    transfer.layout = layout_packed(1, (int)numbers->size);
    float values[4] = {0}, color[4];
    formula_to_floats(numbers, values);
    uint32_t texel = 0;
    texels_encode(&transfer, values, &texel);
    for (unsigned byte = 0; byte < 4; byte++)
        color[byte] = (float)((texel >> (8 * byte)) & UINT8_MAX) / UINT8_MAX;
    return formula_of_floats(arena, color, 4);
}

static const Formula *times(Arena *arena, const Formula *formula, double factor)
{
    return FORMULA(arena, MULTIPLY, formula, formula_number(arena, factor));
}

/* A single's bits as a whole number. Its size is a count of the least subnormal, of which the top
 * 24 bits are kept, and each bit that is dropped adds 1 to the exponent. Infinity has the bits of
 * 2^128. */
static const Formula *bits_of_single(Arena *arena, const Formula *single)
{
    const Formula *size =
        FORMULA(arena, MIN, FORMULA(arena, ABS, single), formula_number(arena, 0x1p128));
    const Formula *count = times(arena, size, 0x1p149);
    const Formula *step = FORMULA(arena, POW2, times(arena, count, 0x1.00000004p-24));
    const Formula *is_negative =
        formula_clamped(arena, FORMULA(arena, CEIL, FORMULA(arena, NEGATE, single)), 0, 1);
    const Formula *exponent = FORMULA(arena, ROUND, FORMULA(arena, LOG2, step));
    return FORMULA(
        arena, ADD, times(arena, is_negative, 0x1p31),
        FORMULA(arena, ADD, times(arena, exponent, 0x1p23), FORMULA(arena, DIVIDE, count, step)));
}

/* In two's complement. */
static const Formula *bits_of_integer(Arena *arena, const Texture *plane, const Formula *single)
{
    const ElementInfo *slot = element_info(texel_form(plane, TO_TEXTURE).type);
    const double unit = plane->encoding == ENCODING_FIXED16 ? plane->scale : 1;
    const Formula *units = FORMULA(arena, DIVIDE, single, formula_number(arena, unit));
    const Formula *whole =
        FORMULA(arena, ROUND, formula_clamped(arena, units, slot->min, slot->max));
    return FORMULA(arena, ADD, whole, formula_number(arena, slot->min < 0 ? -2 * slot->min : 0));
}

const Formula *plane_color(Arena *arena, const Packing *packing, int plane, const Formula *values)
{
    const size_t lanes = (size_t)encoding_lanes(packing->encoding), width = 4 / lanes;
    const Formula *numbers = formula_slice(arena, values, (size_t)plane * lanes, lanes);
    if (!formula_varies(numbers))
        return fixed_color(arena, packing->planes[plane], numbers);
    const Formula *shifted[4];
    for (size_t lane = 0; lane < lanes; lane++) {
        const Formula *single = FORMULA(arena, SINGLE, formula_item(arena, numbers, lane));
        const Formula *bits = packing->encoding == ENCODING_FLOAT32
                                  ? bits_of_single(arena, single)
                                  : bits_of_integer(arena, packing->planes[plane], single);
        const double places[] = {1, 0x1p8, 0x1p16, 0x1p24};
        shifted[lane] = FORMULA(arena, DIVIDE, bits, formula_constant(arena, places, width));
    }
    const Formula *all = FORMULA(arena, FLOOR, formula_apply(arena, FORMULA_LIST, shifted, lanes));
    return FORMULA(arena, DIVIDE, FORMULA(arena, REMAINDER, all, formula_number(arena, 256)),
                   formula_number(arena, UINT8_MAX));
}
