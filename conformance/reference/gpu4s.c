/* The kernels of GPU4S Bench, from their definitions. */
#include "conformance/reference/workloads.h"

#include <math.h>

/* A matrix of doubles. A vector is one row. */
typedef struct NumberGrid {
    size_t rows;
    size_t columns;
    double *at;
} NumberGrid;

static NumberGrid grid_new(Arena *arena, size_t rows, size_t columns)
{
    return (NumberGrid){rows, columns, arena_alloc(arena, rows * columns + 1, sizeof(double))};
}

static size_t grid_count(NumberGrid grid)
{
    return grid.rows * grid.columns;
}

static bool take(Computation *computation, const char *name, NumberGrid *grid, Error *error)
{
    const Array *given = reference_input(computation, name, error);
    const Array *array =
        given ? array_convert(computation->arena, given, ELEMENT_FLOAT64, error) : NULL;
    if (!array)
        return false;
    const size_t rows = array->shape.rank == 2 ? array->shape.size[0] : 1;
    *grid = (NumberGrid){rows, rows > 0 ? array_scalars(array) / rows : 0, array->data};
    return (array->shape.rank <= 2 && grid_count(*grid) > 0) ||
           fail(error, ERROR_INPUT, "the reference needs a vector or a matrix in '%s'", name);
}

static bool give(Computation *computation, const char *name, NumberGrid grid, Error *error)
{
    const Shape shape =
        grid.rows > 1 ? (Shape){2, {grid.rows, grid.columns}} : (Shape){1, {grid.columns}};
    Array *array = reference_output(computation, name, shape, error);
    for (size_t i = 0; array && i < grid_count(grid); i++)
        array_set(array, i, grid.at[i]);
    return array != NULL;
}

/* Zero outside. */
static double grid_at(NumberGrid grid, ptrdiff_t row, ptrdiff_t column)
{
    const bool is_inside =
        row >= 0 && column >= 0 && (size_t)row < grid.rows && (size_t)column < grid.columns;
    return is_inside ? grid.at[(size_t)row * grid.columns + (size_t)column] : 0;
}

static NumberGrid convolved(Arena *arena, NumberGrid image, NumberGrid weights)
{
    const NumberGrid result = grid_new(arena, image.rows, image.columns);
    for (size_t i = 0; i < grid_count(image); i++) {
        for (size_t k = 0; k < grid_count(weights); k++) {
            const size_t row = i / image.columns + k / weights.columns;
            const size_t column = i % image.columns + k % weights.columns;
            result.at[i] +=
                weights.at[k] * grid_at(image, (ptrdiff_t)row - (ptrdiff_t)weights.rows / 2,
                                        (ptrdiff_t)column - (ptrdiff_t)weights.columns / 2);
        }
    }
    return result;
}

static NumberGrid mapped(NumberGrid grid, double function(double))
{
    for (size_t i = 0; i < grid_count(grid); i++)
        grid.at[i] = function(grid.at[i]);
    return grid;
}

static double relu(double x)
{
    return x > 0 ? x : 0;
}

static double lrn(double x)
{
    return x / pow(2 + x * x / 1000, 0.75);
}

static NumberGrid pooled(Arena *arena, NumberGrid grid)
{
    const NumberGrid result = grid_new(arena, grid.rows / 2, grid.columns / 2);
    for (size_t i = 0; i < grid_count(result); i++) {
        const double *top =
            &grid.at[i / result.columns * 2 * grid.columns + i % result.columns * 2];
        result.at[i] = fmax(fmax(top[0], top[1]), fmax(top[grid.columns], top[grid.columns + 1]));
    }
    return result;
}

static double grid_sum(NumberGrid grid)
{
    long double sum = 0;
    for (size_t i = 0; i < grid_count(grid); i++)
        sum += grid.at[i];
    return (double)sum;
}

static NumberGrid softmax(NumberGrid grid)
{
    const double total = grid_sum(mapped(grid, exp));
    for (size_t i = 0; i < grid_count(grid); i++)
        grid.at[i] /= total;
    return grid;
}

static NumberGrid dense(Arena *arena, NumberGrid inputs, NumberGrid weights)
{
    const NumberGrid result = grid_new(arena, 1, weights.rows);
    for (size_t i = 0; i < grid_count(weights); i++)
        result.at[i / weights.columns] += weights.at[i] * inputs.at[i % weights.columns];
    return result;
}

bool reference_convolution(Computation *computation, Error *error)
{
    NumberGrid image;
    NumberGrid weights;
    return take(computation, "image", &image, error) &&
           take(computation, "weights", &weights, error) &&
           give(computation, "convolved", convolved(computation->arena, image, weights), error);
}

bool reference_fir(Computation *computation, Error *error)
{
    NumberGrid samples;
    NumberGrid taps;
    if (!take(computation, "samples", &samples, error) || !take(computation, "taps", &taps, error))
        return false;
    const NumberGrid result =
        grid_new(computation->arena, 1, grid_count(samples) + grid_count(taps) - 1);
    for (size_t i = 0; i < grid_count(samples); i++) {
        for (size_t k = 0; k < grid_count(taps); k++)
            result.at[i + k] += samples.at[i] * taps.at[k];
    }
    return give(computation, "filtered", result, error);
}

bool reference_relu(Computation *computation, Error *error)
{
    NumberGrid values;
    return take(computation, "values", &values, error) &&
           give(computation, "rectified", mapped(values, relu), error);
}

bool reference_pooling(Computation *computation, Error *error)
{
    NumberGrid values;
    return take(computation, "values", &values, error) &&
           give(computation, "pooled", pooled(computation->arena, values), error);
}

bool reference_lrn(Computation *computation, Error *error)
{
    NumberGrid values;
    return take(computation, "values", &values, error) &&
           give(computation, "normalized", mapped(values, lrn), error);
}

bool reference_softmax(Computation *computation, Error *error)
{
    NumberGrid values;
    return take(computation, "values", &values, error) &&
           give(computation, "shares", softmax(values), error);
}

bool reference_correlation(Computation *computation, Error *error)
{
    NumberGrid a;
    NumberGrid b;
    if (!take(computation, "a", &a, error) || !take(computation, "b", &b, error))
        return false;
    const size_t count = grid_count(a);
    if (grid_count(b) != count)
        return fail(error, ERROR_INPUT, "'a' and 'b' differ in size");
    const double mean_a = grid_sum(a) / (double)count;
    const double mean_b = grid_sum(b) / (double)count;
    double ab = 0;
    double aa = 0;
    double bb = 0;
    for (size_t i = 0; i < count; i++) {
        ab += (a.at[i] - mean_a) * (b.at[i] - mean_b);
        aa += (a.at[i] - mean_a) * (a.at[i] - mean_a);
        bb += (b.at[i] - mean_b) * (b.at[i] - mean_b);
    }
    return give(computation, "coefficient", (NumberGrid){1, 1, &(double){ab / sqrt(aa * bb)}},
                error);
}

/* A signal is mirrored at its ends, which are not repeated. */
static double sample(NumberGrid signal, size_t center, ptrdiff_t offset)
{
    const ptrdiff_t last = (ptrdiff_t)grid_count(signal) - 1;
    const ptrdiff_t at = (ptrdiff_t)center + offset;
    return signal.at[at < 0 ? -at : at > last ? 2 * last - at : at];
}

static bool take_signal(Computation *computation, NumberGrid *signal, Error *error)
{
    return take(computation, "samples", signal, error) &&
           ((grid_count(*signal) >= 6 && grid_count(*signal) % 2 == 0) ||
            fail(error, ERROR_INPUT,
                 "the wavelet needs an even number of samples, and at least 6"));
}

bool reference_wavelet(Computation *computation, Error *error)
{
    /* From the centre outwards: the low-pass taps, and the high-pass ones. */
    static const double taps[2][5] = {
        {0.852698679009, 0.377402855613, -0.110624404418, -0.023849465020, 0.037828455507},
        {-0.788485616406, 0.418092273222, 0.040689417609, -0.064538882629, 0}};
    NumberGrid signal;
    if (!take_signal(computation, &signal, error))
        return false;
    const NumberGrid bands = grid_new(computation->arena, 1, grid_count(signal));
    for (size_t i = 0; i < bands.columns; i++) {
        for (ptrdiff_t k = -4; k <= 4; k++)
            bands.at[i % 2 * bands.columns / 2 + i / 2] +=
                taps[i % 2][k < 0 ? -k : k] * sample(signal, i, k);
    }
    return give(computation, "bands", bands, error);
}

bool reference_integer_wavelet(Computation *computation, Error *error)
{
    NumberGrid x;
    if (!take_signal(computation, &x, error))
        return false;
    const NumberGrid bands = grid_new(computation->arena, 1, grid_count(x));
    const size_t half = bands.columns / 2;
    double *high = bands.at + half;
    for (size_t i = 0; i < half; i++) {
        const double near = sample(x, 2 * i, 0) + sample(x, 2 * i, 2);
        const double far = sample(x, 2 * i, -2) + sample(x, 2 * i, 4);
        high[i] = x.at[2 * i + 1] - floor(9.0 / 16 * near - far / 16 + 0.5);
        bands.at[i] = x.at[2 * i] - floor(0.5 - (high[i > 0 ? i - 1 : 0] + high[i]) / 4);
    }
    return give(computation, "whole_bands", bands, error);
}

bool reference_cifar10(Computation *computation, Error *error)
{
    static const char *const names[] = {"image", "first_taps", "second_taps", "hidden_weights",
                                        "class_weights"};
    Arena *arena = computation->arena;
    NumberGrid given[COUNT_OF(names)];
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        if (!take(computation, names[i], &given[i], error))
            return false;
    }
    NumberGrid x = mapped(pooled(arena, mapped(convolved(arena, given[0], given[1]), relu)), lrn);
    x = pooled(arena, mapped(mapped(convolved(arena, x, given[2]), relu), lrn));
    if (given[3].columns != grid_count(x) || given[4].columns != given[3].rows)
        return fail(error, ERROR_INPUT, "a dense layer needs one column of weights for each input");
    x = mapped(dense(arena, x, given[3]), relu);
    return give(computation, "classes", softmax(mapped(dense(arena, x, given[4]), relu)), error);
}
