#include "core/array/array.h"

#include <math.h>
#include <stdint.h>
#include <string.h>

const ElementInfo *element_info(ElementType type)
{
    static const ElementInfo table[ELEMENT_TYPE_COUNT] = {
        [ELEMENT_FLOAT32] = {"float32", 4, 1, false, 0, 0},
        [ELEMENT_FLOAT64] = {"float64", 8, 1, false, 0, 0},
        [ELEMENT_COMPLEX64] = {"complex64", 4, 2, false, 0, 0},
        [ELEMENT_COMPLEX128] = {"complex128", 8, 2, false, 0, 0},
        [ELEMENT_UINT8] = {"uint8", 1, 1, true, 0, UINT8_MAX},
        [ELEMENT_INT8] = {"int8", 1, 1, true, INT8_MIN, INT8_MAX},
        [ELEMENT_UINT16] = {"uint16", 2, 1, true, 0, UINT16_MAX},
        [ELEMENT_INT16] = {"int16", 2, 1, true, INT16_MIN, INT16_MAX},
        [ELEMENT_UINT32] = {"uint32", 4, 1, true, 0, UINT32_MAX},
        [ELEMENT_INT32] = {"int32", 4, 1, true, INT32_MIN, INT32_MAX},
    };
    return &table[type];
}

size_t shape_elements(Shape shape)
{
    size_t count = 1;
    for (size_t i = 0; i < shape.rank; i++) {
        if (__builtin_mul_overflow(count, shape.size[i], &count))
            return SIZE_MAX;
    }
    return count;
}

bool shape_equal(Shape a, Shape b)
{
    return a.rank == b.rank && memcmp(a.size, b.size, a.rank * sizeof a.size[0]) == 0;
}

const char *shape_text(Arena *arena, Shape shape)
{
    Text text = {.arena = arena};
    text_add(&text, "(");
    for (size_t i = 0; i < shape.rank; i++)
        text_format(&text, "%s%zu", i > 0 ? ", " : "", shape.size[i]);
    text_add(&text, shape.rank == 1 ? ",)" : ")");
    return text_string(&text);
}

Array *array_new(Arena *arena, ElementType type, Shape shape, Error *error)
{
    const ElementInfo *info = element_info(type);
    const size_t elements = shape_elements(shape);
    if (elements > ARRAY_MAX_SCALARS / info->scalars) {
        error_set(error, ERROR_LIMIT, "an array of shape %s is past the limit of %d numbers",
                  shape_text(arena, shape), ARRAY_MAX_SCALARS);
        return NULL;
    }
    void *data = arena_try_alloc(arena, elements * info->scalars, info->scalar_size);
    if (!data) {
        error_set(error, ERROR_UNSUPPORTED, "not enough memory for an array of %zu elements",
                  elements);
        return NULL;
    }
    Array *array = arena_new(arena, Array);
    *array = (Array){type, shape, data};
    return array;
}

Array *array_convert(Arena *arena, const Array *array, ElementType type, Error *error)
{
    const size_t spread = element_info(type)->scalars / element_info(array->type)->scalars;
    if (spread == 0) {
        error_set(error, ERROR_INPUT, "the array is complex, where %s is due",
                  element_info(type)->name);
        return NULL;
    }
    Array *copy = array_new(arena, type, array->shape, error);
    if (!copy)
        return NULL;
    if (type == array->type) {
        memcpy(copy->data, array->data, array_bytes(array));
        return copy;
    }
    const size_t count = array_scalars(array);
    for (size_t i = 0; i < count; i++)
        array_set(copy, i * spread, array_get(array, i));
    return copy;
}

size_t array_scalars(const Array *array)
{
    return shape_elements(array->shape) * element_info(array->type)->scalars;
}

PixelRows array_pixel_rows(const Array *array, bool is_picture)
{
    const Shape shape = array->shape;
    const size_t count = array_scalars(array);
    if (is_picture && shape.rank > 1 && count > 0)
        return (PixelRows){shape.size[1], count / shape.size[0] / shape.size[1]};
    const size_t last =
        shape.rank > 1 ? shape.size[shape.rank - 1] * element_info(array->type)->scalars : 0;
    size_t channels = !is_picture && count % RULE_MAX_CHANNELS == 0 ? RULE_MAX_CHANNELS : 1;
    if (last > 1 && last <= RULE_MAX_CHANNELS)
        channels = last;
    return (PixelRows){count / channels, channels};
}

size_t array_bytes(const Array *array)
{
    return array_scalars(array) * element_info(array->type)->scalar_size;
}

double array_get(const Array *array, size_t scalar)
{
    switch (array->type) {
    case ELEMENT_FLOAT64:
    case ELEMENT_COMPLEX128:
        return ((const double *)array->data)[scalar];
    case ELEMENT_UINT8:
        return ((const uint8_t *)array->data)[scalar];
    case ELEMENT_INT8:
        return ((const int8_t *)array->data)[scalar];
    case ELEMENT_UINT16:
        return ((const uint16_t *)array->data)[scalar];
    case ELEMENT_INT16:
        return ((const int16_t *)array->data)[scalar];
    case ELEMENT_UINT32:
        return ((const uint32_t *)array->data)[scalar];
    case ELEMENT_INT32:
        return ((const int32_t *)array->data)[scalar];
    case ELEMENT_FLOAT32:
    case ELEMENT_COMPLEX64:
    case ELEMENT_TYPE_COUNT:
        break;
    }
    return ((const float *)array->data)[scalar];
}

static void set_integer(Array *array, size_t scalar, double value)
{
    const ElementInfo *info = element_info(array->type);
    const int64_t whole = isnan(value) ? 0 : llrint(fmin(fmax(value, info->min), info->max));
    if (info->scalar_size == 1)
        ((uint8_t *)array->data)[scalar] = (uint8_t)whole;
    else if (info->scalar_size == 2)
        ((uint16_t *)array->data)[scalar] = (uint16_t)whole;
    else
        ((uint32_t *)array->data)[scalar] = (uint32_t)whole;
}

void array_set(Array *array, size_t scalar, double value)
{
    if (array->type == ELEMENT_FLOAT32 || array->type == ELEMENT_COMPLEX64)
        ((float *)array->data)[scalar] = (float)value;
    else if (array->type == ELEMENT_FLOAT64 || array->type == ELEMENT_COMPLEX128)
        ((double *)array->data)[scalar] = value;
    else
        set_integer(array, scalar, value);
}

Array *arrays_find(const Arrays *arrays, const char *name)
{
    for (size_t i = 0; i < arrays->count; i++) {
        if (strcmp(arrays->items[i].name, name) == 0)
            return arrays->items[i].array;
    }
    return NULL;
}
