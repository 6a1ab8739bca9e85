#include "conformance/harness/wrong_picture.h"

#include "core/array/picture.h"

#include <math.h>

/* Takes the first pixel of each square of `step` by `step`. A golden has the output's values,
 * whatever its own type and shape. */
static Array *reduce(Arena *arena, const Port *port, const Array *values, size_t step, Shape shape)
{
    Arena scratch = {0};
    Error error;
    const size_t channels = shape.size[2];
    Array *small = array_new(&scratch, port->type, shape, &error);
    for (size_t i = 0; small && i < array_scalars(small); i++) {
        const size_t row = i / channels / shape.size[1] * step;
        const size_t column = i / channels % shape.size[1] * step;
        array_set(
            small, i,
            array_get(values, (row * port->shape.size[1] + column) * channels + i % channels));
    }
    Array *colours = small ? picture_convert(arena, small, ELEMENT_UINT8, 3, &error) : NULL;
    arena_free(&scratch);
    return colours;
}

static void find_errors(const Array *expected, const Array *actual, size_t step, size_t channels,
                        WrongPicture *picture)
{
    for (size_t i = 0; i < array_scalars(expected); i++) {
        const double want = array_get(expected, i);
        const double got = array_get(actual, i);
        if (want == got || (isnan(want) && isnan(got)))
            continue;
        const double error = isfinite(got - want) ? fabs(got - want) : (double)INFINITY;
        const size_t row = i / channels / picture->width / step;
        const size_t column = i / channels % picture->width / step;
        const size_t cell = row * picture->errors->shape.size[1] + column;
        array_set(picture->errors, cell, fmax(array_get(picture->errors, cell), error));
        if (isfinite(error))
            picture->largest_error = fmax(picture->largest_error, error);
    }
}

bool wrong_picture_make(Arena *arena, const Port *port, const Array *expected, const Array *actual,
                        WrongPicture *picture)
{
    const size_t channels = picture_channels(&(Array){port->type, port->shape, NULL});
    if (channels == 0 || (!port->is_image && port->type != ELEMENT_UINT8))
        return false;
    const size_t height = port->shape.size[0];
    const size_t width = port->shape.size[1];
    const size_t step = ((width > height ? width : height) - 1) / WRONG_PICTURE_MAX_SIDE + 1;
    const size_t rows = (height - 1) / step + 1;
    const size_t columns = (width - 1) / step + 1;
    const Shape shape = {3, {rows, columns, channels}};
    Error error;
    *picture = (WrongPicture){
        .name = arena_string(arena, port->name),
        .width = width,
        .height = height,
        .expected = reduce(arena, port, expected, step, shape),
        .actual = reduce(arena, port, actual, step, shape),
        .errors = array_new(arena, ELEMENT_FLOAT32, (Shape){2, {rows, columns}}, &error),
    };
    if (!picture->expected || !picture->actual || !picture->errors)
        return false;
    find_errors(expected, actual, step, channels, picture);
    return true;
}
