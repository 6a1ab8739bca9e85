#include "runtime/gl/pixel_transfer.h"
#include <GL/gl.h>
#include <math.h>
#include <stdint.h>
#include <string.h>

float *pixel_transfer_field(PixelTransfer *transfer, unsigned name)
{
    static const GLenum names[] = {GL_RED_SCALE, GL_GREEN_SCALE, GL_BLUE_SCALE,  GL_ALPHA_SCALE,
                                   GL_RED_BIAS,  GL_GREEN_BIAS,  GL_BLUE_BIAS,   GL_ALPHA_BIAS,
                                   GL_MAP_COLOR, GL_MAP_STENCIL, GL_INDEX_SHIFT, GL_INDEX_OFFSET};
    float *const fields[] = {
        &transfer->scales[0],     &transfer->scales[1],   &transfer->scales[2],
        &transfer->scales[3],     &transfer->biases[0],   &transfer->biases[1],
        &transfer->biases[2],     &transfer->biases[3],   &transfer->maps_colors,
        &transfer->maps_stencils, &transfer->index_shift, &transfer->index_offset};
    float *found = NULL;
    for (size_t i = 0; i < sizeof names / sizeof names[0]; i++) {
        found = names[i] == name ? fields[i] : found;
    }
    return found;
}

bool pixel_transfer_changes_colors(const PixelTransfer *transfer)
{
    bool changes = transfer->maps_colors != 0.0F;
    for (size_t c = 0; c < 4U; c++) {
        changes = changes || transfer->scales[c] != 1.0F || transfer->biases[c] != 0.0F;
    }
    return changes;
}

static float held_to_unit(float value)
{
    return fminf(fmaxf(value, 0.0F), 1.0F);
}

float pixel_map_value(unsigned name, float given, unsigned type)
{
    const float unit = type == GL_FLOAT ? 1.0F : 1.0F / (float)number_largest(type);
    return name >= GL_PIXEL_MAP_I_TO_R   ? held_to_unit(given * unit)
           : name == GL_PIXEL_MAP_S_TO_S ? roundf(given)
                                         : given;
}

unsigned char pixel_to_byte(float value)
{
    return value > 0.0F ? (value < 1.0F ? (unsigned char)lrintf(value * 255.0F) : 0xFFU) : 0U;
}

double number_largest(unsigned type)
{
    const bool is_signed = type == GL_BYTE || type == GL_SHORT || type == GL_INT;
    return ldexp(1.0, 8 * (int)number_size(type) - (is_signed ? 1 : 0)) - 1.0;
}

static PixelMap map_named(PixelPath path, GLenum name)
{
    return path.maps[name - GL_PIXEL_MAP_I_TO_I];
}

static float map_entry(PixelMap map, uint32_t index)
{
    return map.count > 0U ? map.values[index % map.count] : 0.0F;
}

void pixel_transfer_colors(PixelPath path, size_t count, float (*colors)[4])
{
    const PixelTransfer *transfer = path.transfer;
    const size_t numbers = pixel_transfer_changes_colors(transfer) ? 4U * count : 0U;
    for (size_t i = 0; i < numbers; i++) {
        const unsigned channel = (unsigned)(i % 4U);
        const PixelMap map = map_named(path, GL_PIXEL_MAP_R_TO_R + channel);
        float value =
            colors[i / 4U][channel] * transfer->scales[channel] + transfer->biases[channel];
        if (transfer->maps_colors != 0.0F) {
            value =
                map_entry(map, (uint32_t)lrintf(held_to_unit(value) * ((float)map.count - 1.0F)));
        }
        colors[i / 4U][channel] = value;
    }
}

/* A float keeps its bits, also if it is a NaN that signals. */
static void copy_element(const PixelSpan *span, const unsigned char *from, void *element)
{
    unsigned char *to = element;
    for (size_t i = 0; i < span->element_size; i++) {
        to[span->swapped ? span->element_size - 1U - i : i] = from[i];
    }
}

static double element_at(const PixelSpan *span, const unsigned char *from)
{
    unsigned char element[4] = {0};
    copy_element(span, from, element);
    return number_in_memory(element, span->element);
}

/* Its lowest 32 bits. */
static uint32_t whole_index(double value)
{
    return fabs(value) <= 4294967295.0 ? (uint32_t)(int64_t)floor(value) : 0U;
}

static void look_index_up(PixelPath path, GLenum format, double given, float color[4])
{
    const PixelTransfer *transfer = path.transfer;
    const int shift = (int)fminf(fmaxf(transfer->index_shift, -32.0F), 32.0F);
    uint32_t index = whole_index(fmod(ldexp((double)whole_index(given), shift), 4294967296.0)) +
                     whole_index(trunc((double)transfer->index_offset));
    const bool is_stencil = format == GL_STENCIL_INDEX;
    if (is_stencil && transfer->maps_stencils != 0.0F) {
        index = whole_index((double)map_entry(map_named(path, GL_PIXEL_MAP_S_TO_S), index));
    }
    const uint32_t stencil = index & 0xFFU;
    for (unsigned c = 0; c < 4U; c++) {
        color[c] = is_stencil ? (float)stencil / 255.0F
                              : map_entry(map_named(path, GL_PIXEL_MAP_I_TO_R + c), index);
    }
}

/* Mesa makes a byte of a shorter component by repeating its bits. */
static float unpack_bits(PixelPath path, uint32_t word, unsigned bits)
{
    const uint32_t one = 1U;
    const uint32_t largest = (one << bits) - 1U;
    const uint32_t part = word & largest;
    if (path.ends_in_bytes && bits < 8U && !pixel_transfer_changes_colors(path.transfer)) {
        const uint32_t byte = part * (0xFFU / largest) + (part >> (bits - 8U % bits));
        return (float)byte / 255.0F;
    }
    return (float)part * (1.0F / (float)largest);
}

/* Drivers multiply an integer by the reciprocal of its range, rounded to a float. */
static void unpack_channel(PixelPath path, const PixelSpan *span, const unsigned char *pixel,
                           size_t component, float unit, float *value)
{
    if (span->bits[0] > 0U) {
        *value = unpack_bits(path, (uint32_t)element_at(span, pixel) >> span->shifts[component],
                             span->bits[component]);
    } else if (span->element == GL_FLOAT) {
        copy_element(span, &pixel[component * sizeof(float)], value);
    } else {
        const double number = element_at(span, &pixel[component * span->element_size]);
        *value = fmaxf((float)(number * (double)unit), -1.0F);
    }
}

void pixel_unpack(PixelPath path, const PixelSpan *span, const unsigned char *memory, size_t x,
                  size_t y, size_t count, float (*colors)[4])
{
    const bool is_bitmap = span->element == GL_BITMAP;
    const bool are_indices = pixels_are_indices(span->format);
    const float unit = is_bitmap ? 1.0F : 1.0F / (float)number_largest(span->element);
    for (size_t i = 0; i < count; i++) {
        const unsigned char *pixel = &memory[span->start + y * span->row_stride +
                                             (x + i) * span->components * span->element_size];
        if (is_bitmap) {
            look_index_up(path, span->format, bitmap_bit(span, memory, x + i, y) ? 1.0 : 0.0,
                          colors[i]);
        } else if (are_indices) {
            look_index_up(path, span->format, element_at(span, pixel), colors[i]);
        } else {
            for (size_t c = 0; c < 4U; c++) {
                colors[i][c] = c == 3U ? 1.0F : 0.0F;
                if (span->component[c] >= 0) {
                    unpack_channel(path, span, pixel, (size_t)span->component[c], unit,
                                   &colors[i][c]);
                }
            }
        }
    }
    pixel_transfer_colors(path, are_indices ? 0U : count, colors);
}
