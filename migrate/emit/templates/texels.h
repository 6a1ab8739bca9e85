/* Moves numbers between arrays and texels. */
#ifndef TEXELS_H
#define TEXELS_H

#include <math.h>
#include <stddef.h>
#include <stdint.h>

typedef enum Scalar {
    AS_FLOAT32,
    AS_FLOAT64,
    AS_UINT8,
    AS_INT8,
    AS_UINT16,
    AS_INT16,
    AS_UINT32,
    AS_INT32
} Scalar;

static inline double get_scalar(Scalar type, const void *array, ptrdiff_t index)
{
    switch (type) {
    case AS_FLOAT32:
        return ((const float *)array)[index];
    case AS_FLOAT64:
        return ((const double *)array)[index];
    case AS_UINT8:
        return ((const uint8_t *)array)[index];
    case AS_INT8:
        return ((const int8_t *)array)[index];
    case AS_UINT16:
        return ((const uint16_t *)array)[index];
    case AS_INT16:
        return ((const int16_t *)array)[index];
    case AS_UINT32:
        return ((const uint32_t *)array)[index];
    default:
        return ((const int32_t *)array)[index];
    }
}

static inline double nearest_whole(double value, double low, double high)
{
    return isnan(value) ? 0 : rint(fmin(fmax(value, low), high));
}

static inline void set_scalar(Scalar type, void *array, ptrdiff_t index, double value)
{
    switch (type) {
    case AS_FLOAT32:
        ((float *)array)[index] = (float)value;
        break;
    case AS_FLOAT64:
        ((double *)array)[index] = value;
        break;
    case AS_UINT8:
        ((uint8_t *)array)[index] = (uint8_t)nearest_whole((float)value, 0, UINT8_MAX);
        break;
    case AS_INT8:
        ((int8_t *)array)[index] = (int8_t)nearest_whole(value, INT8_MIN, INT8_MAX);
        break;
    case AS_UINT16:
        ((uint16_t *)array)[index] = (uint16_t)nearest_whole(value, 0, UINT16_MAX);
        break;
    case AS_INT16:
        ((int16_t *)array)[index] = (int16_t)nearest_whole(value, INT16_MIN, INT16_MAX);
        break;
    case AS_UINT32:
        ((uint32_t *)array)[index] = (uint32_t)nearest_whole(value, 0, UINT32_MAX);
        break;
    default:
        ((int32_t *)array)[index] = (int32_t)nearest_whole(value, INT32_MIN, INT32_MAX);
    }
}

/* Slot s of texel (x, y) goes with the array's scalar offset + x * x_stride + y * y_stride +
 * lane[s], or with none if that lane is -1. The processor must be little-endian. */
typedef struct Layout {
    int width, height;
    Scalar array_type, slot_type;
    int slots;
    ptrdiff_t offset, x_stride, y_stride, lane[4];
    double slot_unit, array_unit; /* the same quantity on either side */
    unsigned absent;              /* a bit for each slot that the texture does not keep */
    double fill[4];               /* stands in where a lane or a slot is missing */
    int stops_at_minus_one;       /* as the lowest value of a signed type does in GL */
} Layout;

static inline void to_texels(const Layout *layout, const void *array, void *texels)
{
    ptrdiff_t next = 0;
    for (int y = 0; y < layout->height; y++) {
        for (int x = 0; x < layout->width; x++) {
            const ptrdiff_t base = layout->offset + x * layout->x_stride + y * layout->y_stride;
            for (int slot = 0; slot < layout->slots; slot++, next++) {
                double value = layout->fill[slot];
                if (layout->lane[slot] >= 0) {
                    value = get_scalar(layout->array_type, array, base + layout->lane[slot]) *
                            layout->slot_unit;
                    value =
                        (layout->stops_at_minus_one ? fmax(value, -1) : value) / layout->array_unit;
                }
                set_scalar(layout->slot_type, texels, next, value);
            }
        }
    }
}

static inline void from_texels(const Layout *layout, const void *texels, void *array)
{
    for (int y = 0; y < layout->height; y++) {
        for (int x = 0; x < layout->width; x++) {
            const ptrdiff_t base = layout->offset + x * layout->x_stride + y * layout->y_stride;
            const ptrdiff_t first = ((ptrdiff_t)y * layout->width + x) * layout->slots;
            for (int slot = 0; slot < 4; slot++) {
                if (layout->lane[slot] < 0)
                    continue;
                const double value = layout->absent >> slot & 1
                                         ? layout->fill[slot]
                                         : get_scalar(layout->slot_type, texels, first + slot);
                set_scalar(layout->array_type, array, base + layout->lane[slot],
                           value * layout->array_unit / layout->slot_unit);
            }
        }
    }
}

#endif
