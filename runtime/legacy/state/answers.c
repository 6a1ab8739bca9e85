/* How a query's answer reaches the program, in the type that it asked for (OpenGL 2.1, section
 * 6.1.2). */
#include "runtime/legacy/calls.h"
#include <math.h>
#include <string.h>

void legacy_put_number(void *to, GLenum type, double number)
{
    const float single = (float)number;
    const GLboolean flag = number != 0.0 ? 1U : 0U;
    if (type == GL_FLOAT || type == GL_DOUBLE || type == GL_BOOL) {
        const void *const forms[] = {&single, &number, &flag};
        const void *from = forms[type == GL_FLOAT ? 0 : type == GL_DOUBLE ? 1 : 2];
        (void)memcpy(to, from, type == GL_BOOL ? sizeof flag : number_size(type));
    } else {
        const bool is_signed = type == GL_BYTE || type == GL_SHORT || type == GL_INT;
        const double largest = number_largest(type);
        const double held = fmax(fmin(round(number), largest), is_signed ? -largest - 1.0 : 0.0);
        const int64_t whole = (int64_t)held;
        const uint32_t word = (uint32_t)whole;
        const uint16_t half = (uint16_t)whole;
        const uint8_t byte = (uint8_t)whole;
        const void *const forms[] = {&byte, &half, &word};
        const void *from = forms[number_size(type) / 2U];
        (void)memcpy(to, from, number_size(type));
    }
}

void legacy_answer(const float *numbers, size_t count, bool is_color, GLenum type, void *values)
{
    const bool is_scaled = is_color && type == GL_INT;
    const size_t size = type == GL_BOOL ? sizeof(GLboolean) : number_size(type);
    unsigned char *bytes = values;
    for (size_t i = 0; i < count; i++) {
        const double number = (double)numbers[i];
        legacy_put_number(&bytes[i * size], type,
                          is_scaled ? trunc(number * number_largest(type)) : number);
    }
}

bool legacy_tell(const LegacyAsk *ask, const float *numbers, size_t count, bool is_color)
{
    void *values = ask->values;
    legacy_answer(numbers, count, is_color, ask->type, values);
    return true;
}

bool legacy_tell_row(const LegacyAsk *ask, const LegacyRow *rows, size_t count)
{
    void *values = ask->values;
    for (size_t i = 0; i < count; i++) {
        if (rows[i].name == ask->name && ask->name != 0U) {
            /* A name of an object past 2^31 keeps its bits. */
            legacy_put_number(
                values, ask->type == GL_INT && rows[i].value > 0.0 ? GL_UNSIGNED_INT : ask->type,
                rows[i].value);
            return true;
        }
    }
    return false;
}

bool legacy_tell_part(const LegacyAsk *ask, const ValuePart *parts, unsigned index)
{
    size_t at = 0;
    while (parts[at].name != 0U && parts[at].name != ask->name) {
        at++;
    }
    const ValuePart part = parts[at];
    if (part.name != 0U && legacy_check(index < state_info(part.key)->count, GL_INVALID_ENUM)) {
        const float *value = legacy_value(&legacy_gl->state, part.key, index);
        (void)legacy_tell(ask, &value[part.first], part.count, value_is_color(part));
    }
    return part.name != 0U;
}

void legacy_expect_answer(const LegacyAsk *ask, bool is_told)
{
    if (!is_told) {
        legacy_lacks_enum("answer to the query", ask->name);
    }
}

LegacyBits legacy_bits_of(const LegacyImage *image)
{
    LegacyBits bits = {.kind = GL_NONE};
    if (image == NULL || image->format == LEGACY_NO_FORMAT) {
        return bits;
    }
    const GLenum name = image->internal_format;
    const bool is_float = legacy_is_float(image->format);
    bits.kind = is_float ? (GLenum)GL_FLOAT : (GLenum)GL_UNSIGNED_NORMALIZED;
    if (image->format == LEGACY_DEPTH) {
        const bool is_stencil = name == GL_STENCIL_INDEX || name == GL_STENCIL_INDEX8;
        if (!is_stencil) {
            bits.depth = name == GL_DEPTH_COMPONENT16 ? (int)16 : (int)24;
        }
        if (is_stencil || name == GL_DEPTH_STENCIL || name == GL_DEPTH24_STENCIL8) {
            bits.stencil = 8;
        }
        return bits;
    }
    const LegacyFormat format = legacy_byte_format(image->format);
    int *const first = format <= LEGACY_RGB8         ? &bits.red
                       : format == LEGACY_INTENSITY8 ? &bits.intensity
                                                     : &bits.luminance;
    int *const channels[] = {first, &bits.green, &bits.blue, &bits.alpha};
    for (unsigned c = 0; c < 4U; c++) {
        if ((image->channels >> c & 1U) != 0U) {
            *channels[c] = is_float ? (int)32 : (int)8;
        }
    }
    return bits;
}
