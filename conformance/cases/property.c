#include "conformance/cases/property.h"

#include <math.h>

static const double first_weight = 0.75;
static const double second_weight = -1.5;

/* Odd, so that every frequency gets a turn of its own. */
enum { SHIFT = 37 };

size_t property_rows(Property property)
{
    static const size_t rows[PROPERTY_COUNT] = {[PROPERTY_LINEARITY] = 3, [PROPERTY_SHIFT] = 2};
    return rows[property];
}

static double weighted_sum(const Array *array, size_t row_scalars, size_t i)
{
    return first_weight * array_get(array, i) + second_weight * array_get(array, row_scalars + i);
}

void property_shape_input(Property property, Array *input)
{
    const size_t rows = property_rows(property);
    const size_t row_scalars = rows > 0 ? array_scalars(input) / rows : 0;
    const size_t shift = SHIFT * element_info(input->type)->scalars;
    for (size_t i = 0; i < row_scalars; i++) {
        if (property == PROPERTY_LINEARITY)
            array_set(input, 2 * row_scalars + i, weighted_sum(input, row_scalars, i));
        else
            array_set(input, row_scalars + (i + shift) % row_scalars, array_get(input, i));
    }
}

/* A delay of s samples turns frequency k by -s k / N. */
static double turned(const Array *spectrum, size_t length, size_t scalar)
{
    const size_t k = scalar / 2;
    const double angle = -2 * M_PI * (double)(k * SHIFT % length) / (double)length;
    const double real = array_get(spectrum, 2 * k);
    const double imaginary = array_get(spectrum, 2 * k + 1);
    return scalar % 2 ? real * sin(angle) + imaginary * cos(angle)
                      : real * cos(angle) - imaginary * sin(angle);
}

bool property_judge(Arena *arena, Property property, size_t length, const Array *output,
                    Tolerance tolerance, Verdict *verdict, Error *error)
{
    const size_t rows = property_rows(property);
    const size_t row_scalars = rows > 0 ? array_scalars(output) / rows : 0;
    const Shape shape = {1, {row_scalars}};
    Array *due = array_new(arena, ELEMENT_FLOAT64, shape, error);
    Array *last = array_new(arena, ELEMENT_FLOAT64, shape, error);
    if (!due || !last)
        return false;
    for (size_t i = 0; i < row_scalars; i++) {
        array_set(due, i,
                  property == PROPERTY_LINEARITY ? weighted_sum(output, row_scalars, i)
                                                 : turned(output, length, i));
        array_set(last, i, array_get(output, (rows - 1) * row_scalars + i));
    }
    /* Each row brings its own error. */
    Tolerance sum = {0};
    for (size_t row = 0; row < rows; row++)
        sum = tolerance_sum(sum, tolerance);
    *verdict = tolerance_judge(sum, due, last);
    return true;
}
