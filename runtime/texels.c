#include "texels.h"

#include <math.h>
#include <string.h>

/* Evenly spaced scalars of one array. */
typedef struct RtStripe {
    GlrtScalar type;
    ptrdiff_t first;
    ptrdiff_t stride;
} RtStripe;

GLRT_API size_t glrt_scalar_size(GlrtScalar type)
{
    static const size_t sizes[8] = {4U, 8U, 1U, 1U, 2U, 2U, 4U, 4U};
    return sizes[type];
}

GLRT_API double glrt_scalar_get(GlrtScalar type, const void *array, ptrdiff_t index)
{
    double value;
    switch (type) {
    case GLRT_FLOAT32:
        value = (double)((const float *)array)[index];
        break;
    case GLRT_FLOAT64:
        value = ((const double *)array)[index];
        break;
    case GLRT_UINT8:
        value = (double)((const uint8_t *)array)[index];
        break;
    case GLRT_INT8:
        value = (double)((const int8_t *)array)[index];
        break;
    case GLRT_UINT16:
        value = (double)((const uint16_t *)array)[index];
        break;
    case GLRT_INT16:
        value = (double)((const int16_t *)array)[index];
        break;
    case GLRT_UINT32:
        value = (double)((const uint32_t *)array)[index];
        break;
    case GLRT_INT32:
    default:
        value = (double)((const int32_t *)array)[index];
        break;
    }
    return value;
}

/* Ties go to the even number. */
static double rt_nearest_whole(double value, double low, double high)
{
    double whole = 0.0;
    if (value <= low) {
        whole = low;
    } else if (value >= high) {
        whole = high;
    } else if (value > low) {
        whole = rint(value);
    } else {
        /* It is NaN. */
    }
    return whole;
}

GLRT_API void glrt_scalar_set(GlrtScalar type, void *array, ptrdiff_t index, double value)
{
    const float single = (float)value;
    switch (type) {
    case GLRT_FLOAT32:
        ((float *)array)[index] = single;
        break;
    case GLRT_FLOAT64:
        ((double *)array)[index] = value;
        break;
    case GLRT_UINT8:
        /* Drivers scale to a byte in single precision, which can land on a tie. */
        ((uint8_t *)array)[index] = (uint8_t)rt_nearest_whole((double)single, 0.0, 255.0);
        break;
    case GLRT_INT8:
        ((int8_t *)array)[index] = (int8_t)rt_nearest_whole(value, -128.0, 127.0);
        break;
    case GLRT_UINT16:
        ((uint16_t *)array)[index] = (uint16_t)rt_nearest_whole(value, 0.0, 65535.0);
        break;
    case GLRT_INT16:
        ((int16_t *)array)[index] = (int16_t)rt_nearest_whole(value, -32768.0, 32767.0);
        break;
    case GLRT_UINT32:
        ((uint32_t *)array)[index] = (uint32_t)rt_nearest_whole(value, 0.0, 4294967295.0);
        break;
    case GLRT_INT32:
    default:
        ((int32_t *)array)[index] = (int32_t)rt_nearest_whole(value, -2147483648.0, 2147483647.0);
        break;
    }
}

/* Whether a number and its slot have the same bits. */
static bool rt_is_verbatim(const GlrtLayout *layout)
{
    return (layout->array_type == layout->slot_type) && (layout->slot_unit == layout->array_unit);
}

GLRT_API bool glrt_texels_are_direct(const GlrtLayout *layout, const GlrtRows *rows, bool is_read)
{
    bool are_direct = rt_is_verbatim(layout) && (layout->lane[0] != GLRT_NO_LANE) &&
                      ((rows->width == 1) || (layout->x_stride == layout->slots)) &&
                      ((rows->count == 1) || (layout->y_stride == (layout->slots * rows->width)));
    for (ptrdiff_t slot = 0; slot < 4; slot++) {
        if (slot < layout->slots) {
            are_direct = are_direct && !layout->is_absent[slot] &&
                         (layout->lane[slot] == (layout->lane[0] + slot));
        } else {
            are_direct = are_direct && (!is_read || (layout->lane[slot] == GLRT_NO_LANE));
        }
    }
    return are_direct &&
           (!layout->is_padded || ((layout->offset + layout->lane[0] +
                                    (layout->slots * rows->width * rows->count)) <= layout->end));
}

static inline void rt_move_scalars(uint8_t *to, ptrdiff_t to_step, const uint8_t *from,
                                   ptrdiff_t from_step, ptrdiff_t count, ptrdiff_t size)
{
    for (ptrdiff_t i = 0; i < count; i++) {
        (void)memcpy(&to[i * to_step * size], &from[i * from_step * size], (size_t)size);
    }
}

static void rt_copy_stripe(void *target, const RtStripe *to, const void *source,
                           const RtStripe *from, ptrdiff_t count)
{
    const ptrdiff_t size = (ptrdiff_t)glrt_scalar_size(to->type);
    uint8_t *first = &((uint8_t *)target)[to->first * size];
    const uint8_t *given = &((const uint8_t *)source)[from->first * size];
    /* A constant size makes each memcpy one move. */
    if (size == 4) {
        rt_move_scalars(first, to->stride, given, from->stride, count, 4);
    } else if (size == 1) {
        rt_move_scalars(first, to->stride, given, from->stride, count, 1);
    } else if (size == 2) {
        rt_move_scalars(first, to->stride, given, from->stride, count, 2);
    } else {
        rt_move_scalars(first, to->stride, given, from->stride, count, 8);
    }
}

static void rt_fill_stripe(void *target, const RtStripe *to, ptrdiff_t count, double value)
{
    const RtStripe same = {to->type, to->first, 0};
    if (count > 0) {
        const RtStripe rest = {to->type, to->first + to->stride, to->stride};
        glrt_scalar_set(to->type, target, to->first, value);
        if ((count > 1) && (to->stride != 0)) {
            rt_copy_stripe(target, &rest, target, &same, count - 1);
        }
    }
}

static RtStripe rt_slot_stripe(const GlrtLayout *layout, const GlrtRows *rows, ptrdiff_t row,
                               ptrdiff_t slot)
{
    const RtStripe stripe = {layout->slot_type, (row * rows->width * layout->slots) + slot,
                             layout->slots};
    return stripe;
}

static RtStripe rt_lane_stripe(const GlrtLayout *layout, const GlrtRows *rows, ptrdiff_t row,
                               ptrdiff_t slot)
{
    const ptrdiff_t start = layout->offset + ((rows->first + row) * layout->y_stride);
    const RtStripe stripe = {layout->array_type, start + layout->lane[slot], layout->x_stride};
    return stripe;
}

static void rt_scale_stripe(void *target, const RtStripe *to, const void *source,
                            const RtStripe *from, ptrdiff_t count, double times, double over,
                            bool stops_at_minus_one)
{
    for (ptrdiff_t i = 0; i < count; i++) {
        double value = glrt_scalar_get(from->type, source, from->first + (i * from->stride));
        value *= times;
        if (stops_at_minus_one && (value < -1.0)) {
            value = -1.0;
        }
        glrt_scalar_set(to->type, target, to->first + (i * to->stride), value / over);
    }
}

/* Moves both stripes on to their part that is inside the array, and returns its length. */
static ptrdiff_t rt_part_inside(const GlrtLayout *layout, RtStripe *lane, RtStripe *slot,
                                ptrdiff_t width)
{
    ptrdiff_t count = width;
    if (layout->is_padded && (lane->first >= layout->end)) {
        const ptrdiff_t outside =
            (lane->stride < 0) ? (((lane->first - layout->end) / -lane->stride) + 1) : width;
        count = (outside < width) ? (width - outside) : 0;
        lane->first += outside * lane->stride;
        slot->first += outside * slot->stride;
    } else if (layout->is_padded && (lane->stride > 0)) {
        const ptrdiff_t inside = ((layout->end - 1 - lane->first) / lane->stride) + 1;
        count = (inside < width) ? inside : width;
    } else {
        /* All of it is. */
    }
    return count;
}

static void rt_encode_stripe(const GlrtLayout *layout, const RtStripe *lane, const RtStripe *slot,
                             ptrdiff_t width, const void *array, void *texels)
{
    RtStripe from = *lane;
    RtStripe to = *slot;
    const ptrdiff_t count = rt_part_inside(layout, &from, &to, width);
    if (count < width) {
        rt_fill_stripe(texels, slot, width, 0.0);
    }
    if (count == 0) {
        /* It is all padding. */
    } else if (rt_is_verbatim(layout)) {
        rt_copy_stripe(texels, &to, array, &from, count);
    } else {
        rt_scale_stripe(texels, &to, array, &from, count, layout->slot_unit, layout->array_unit,
                        layout->stops_at_minus_one);
    }
}

GLRT_API void glrt_texels_encode(const GlrtLayout *layout, const GlrtRows *rows, const void *array,
                                 void *texels)
{
    for (ptrdiff_t row = 0; row < rows->count; row++) {
        for (ptrdiff_t slot = 0; slot < layout->slots; slot++) {
            const RtStripe to = rt_slot_stripe(layout, rows, row, slot);
            const RtStripe from = rt_lane_stripe(layout, rows, row, slot);
            if (layout->lane[slot] == GLRT_NO_LANE) {
                rt_fill_stripe(texels, &to, rows->width, layout->fill[slot]);
            } else {
                rt_encode_stripe(layout, &from, &to, rows->width, array, texels);
            }
        }
    }
}

GLRT_API void glrt_texels_decode(const GlrtLayout *layout, const GlrtRows *rows, const void *texels,
                                 void *array)
{
    for (ptrdiff_t row = 0; row < rows->count; row++) {
        for (ptrdiff_t slot = 0; slot < 4; slot++) {
            RtStripe to = rt_lane_stripe(layout, rows, row, slot);
            RtStripe from = rt_slot_stripe(layout, rows, row, slot);
            const ptrdiff_t count = rt_part_inside(layout, &to, &from, rows->width);
            if ((layout->lane[slot] == GLRT_NO_LANE) || (count == 0)) {
                /* The array does not take it. */
            } else if (layout->is_absent[slot]) {
                rt_fill_stripe(array, &to, count,
                               (layout->fill[slot] * layout->array_unit) / layout->slot_unit);
            } else if (rt_is_verbatim(layout)) {
                rt_copy_stripe(array, &to, texels, &from, count);
            } else {
                rt_scale_stripe(array, &to, texels, &from, count, layout->array_unit,
                                layout->slot_unit, false);
            }
        }
    }
}
