#include "core/array/picture.h"

#include <stdint.h>
#include <string.h>

size_t picture_channels(const Array *array)
{
    const Shape shape = array->shape;
    if (element_info(array->type)->scalars > 1 || shape_elements(shape) == 0)
        return 0;
    return shape.rank == 2 ? 1 : shape.rank == 3 && shape.size[2] <= 4 ? shape.size[2] : 0;
}

/* The value of white in an array of this type. Programs save 32-bit integers by default even for
 * pixels from 0 to 255, so those count as bytes. */
static double white_of(ElementType type)
{
    const ElementInfo *info = element_info(type);
    if (!info->is_integer)
        return 1;
    return info->scalar_size == 4 ? UINT8_MAX : info->max;
}

static void convert_pixel(const Array *from, size_t pixel, Array *to)
{
    const size_t given = from->shape.rank == 2 ? 1 : from->shape.size[2];
    const size_t wanted = to->shape.size[2];
    const double white = white_of(from->type);
    double rgba[4];
    for (size_t c = 0; c < 3; c++)
        rgba[c] = array_get(from, pixel * given + (given >= 3 ? c : 0));
    rgba[3] = given % 2 == 0 ? array_get(from, pixel * given + given - 1) : white;
    if (wanted < 3 && given >= 3)
        rgba[0] = 0.299 * rgba[0] + 0.587 * rgba[1] + 0.114 * rgba[2];
    if (wanted == 2)
        rgba[1] = rgba[3];
    for (size_t c = 0; c < wanted; c++)
        array_set(to, pixel * wanted + c, rgba[c] * white_of(to->type) / white);
}

Array *picture_convert(Arena *arena, const Array *array, ElementType type, size_t channels,
                       Error *error)
{
    if (picture_channels(array) == 0 || element_info(type)->scalars > 1) {
        error_set(error, ERROR_INPUT, "an array of %s %s is no picture",
                  element_info(array->type)->name, shape_text(arena, array->shape));
        error_hint(error, "a picture is real, of shape (height, width, 1 to 4 channels)");
        return NULL;
    }
    const Shape shape = {3, {array->shape.size[0], array->shape.size[1], channels}};
    Array *picture = array_new(arena, type, shape, error);
    if (picture && type == array->type && channels == picture_channels(array)) {
        memcpy(picture->data, array->data, array_bytes(array));
        return picture;
    }
    for (size_t pixel = 0; picture && pixel < shape.size[0] * shape.size[1]; pixel++)
        convert_pixel(array, pixel, picture);
    return picture;
}
