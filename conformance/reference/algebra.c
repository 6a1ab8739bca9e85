/* Sums, products, reductions and sorting, as the textbook has them. */
#include "conformance/reference/workloads.h"

#include <math.h>
#include <stdlib.h>

/* `output` = factor * `scaled` + `added` */
static bool scale_and_add(Computation *computation, long double factor, const char *scaled,
                          const char *added, const char *output, Error *error)
{
    const Array *x = reference_input(computation, scaled, error);
    const Array *y = x ? reference_input(computation, added, error) : NULL;
    if (!y)
        return false;
    if (array_scalars(x) != array_scalars(y))
        return fail(error, ERROR_INPUT, "'%s' and '%s' differ in length", scaled, added);
    Array *sum = reference_output(computation, output, y->shape, error);
    for (size_t i = 0; sum && i < array_scalars(y); i++)
        array_set(sum, i, (double)(factor * array_get(x, i) + array_get(y, i)));
    return sum != NULL;
}

bool reference_saxpy(Computation *computation, Error *error)
{
    const long double alpha = 0.25;
    const long double turns = 100;
    return scale_and_add(computation, turns * alpha, "x", "y", "result", error);
}

bool reference_vector_sum(Computation *computation, Error *error)
{
    return scale_and_add(computation, 1, "a", "b", "sum", error);
}

bool reference_calibrate(Computation *computation, Error *error)
{
    const Array *readings = reference_input(computation, "readings", error);
    Array *result =
        readings ? reference_output(computation, "calibrated", readings->shape, error) : NULL;
    for (size_t i = 0; result && i < array_scalars(readings); i++) {
        const double centered = 0.75 * array_get(readings, i) + 0.125;
        const double straight = centered - 0.25 * centered * centered;
        array_set(result, i, fmin(fmax(1.5 * straight - 0.25, -1), 0.625));
    }
    return result != NULL;
}

bool reference_matrix_product(Computation *computation, Error *error)
{
    const Array *a = reference_input(computation, "a", error);
    const Array *b = a ? reference_input(computation, "b", error) : NULL;
    if (!b)
        return false;
    if (a->shape.rank != 2 || b->shape.rank != 2 || a->shape.size[1] != b->shape.size[0])
        return fail(error, ERROR_INPUT, "'a' and 'b' must be matrices of (m, k) and (k, n)");
    const size_t terms = a->shape.size[1];
    const size_t columns = b->shape.size[1];
    Array *product =
        reference_output(computation, "product", (Shape){2, {a->shape.size[0], columns}}, error);
    for (size_t i = 0; product && i < array_scalars(product); i++) {
        long double sum = 0;
        for (size_t k = 0; k < terms; k++)
            sum += (long double)array_get(a, i / columns * terms + k) *
                   array_get(b, k * columns + i % columns);
        array_set(product, i, (double)sum);
    }
    return product != NULL;
}

bool reference_reduce(Computation *computation, Error *error)
{
    const Shape one = {1, {1}};
    const Array *values = reference_input(computation, "values", error);
    Array *sum = values ? reference_output(computation, "sum", one, error) : NULL;
    Array *maximum = sum ? reference_output(computation, "maximum", one, error) : NULL;
    if (!maximum)
        return false;
    long double total = 0;
    double greatest = -INFINITY;
    for (size_t i = 0; i < array_scalars(values); i++) {
        total += array_get(values, i);
        greatest = fmax(greatest, array_get(values, i));
    }
    array_set(sum, 0, (double)total);
    array_set(maximum, 0, greatest);
    return true;
}

bool reference_sort(Computation *computation, Error *error)
{
    const Array *keys = reference_input(computation, "keys", error);
    Array *sorted = keys ? reference_output(computation, "sorted", keys->shape, error) : NULL;
    if (!sorted)
        return false;
    for (size_t i = 0; i < array_scalars(keys); i++)
        array_set(sorted, i, array_get(keys, i));
    qsort(sorted->data, array_scalars(sorted), sizeof(double), compare_doubles);
    return true;
}
