/* The checkpoints' definition as code: a radix-2 Stockham transform in double precision. */
#include "fft/checkpoint.h"

#include <complex.h>
#include <math.h>

const char *fft_checkpoint_name(Arena *arena, FftCheckpoint checkpoint)
{
    return arena_format(arena, "%s_%zu", checkpoint.down_columns ? "height" : "length",
                        checkpoint.length);
}

Shape fft_checkpoint_shape(const FftProblem *problem, FftCheckpoint checkpoint)
{
    size_t columns = fft_complex_length(problem);
    size_t length = checkpoint.length;
    if (checkpoint.down_columns)
        return (Shape){3, {length, columns, problem->rows / length}};
    if (problem->two_dimensional)
        return (Shape){3, {length, problem->rows, columns / length}};
    return (Shape){3, {problem->rows, length, columns / length}};
}

static bool find_checkpoint(Arena *arena, const FftProblem *problem, const char *name,
                            FftCheckpoint *found)
{
    const size_t sizes[] = {fft_complex_length(problem), fft_height(problem)};
    for (size_t axis = 0; axis < COUNT_OF(sizes); axis++) {
        for (size_t length = 1; length <= sizes[axis]; length *= 2) {
            *found = (FftCheckpoint){axis == 1, length};
            if (string_equal(name, fft_checkpoint_name(arena, *found)))
                return true;
        }
    }
    return false;
}

static double complex root(const FftProblem *problem, size_t k, size_t order)
{
    double angle = (problem->inverse ? 2 : -2) * M_PI * (double)k / (double)order;
    return cos(angle) + sin(angle) * I;
}

static double complex point_at(const Array *array, size_t index)
{
    return array_get(array, 2 * index) + array_get(array, 2 * index + 1) * I;
}

/* One bin of the pairs' spectrum, from the half spectrum of the real points. */
static double complex pair_bin(const FftProblem *problem, const Array *spectrum, size_t y, size_t x)
{
    size_t columns = fft_complex_length(problem);
    size_t row = y * (columns + 1);
    size_t mirror =
        problem->two_dimensional ? (problem->rows - y) % problem->rows * (columns + 1) : row;
    double complex own = point_at(spectrum, row + x);
    double complex partner = conj(point_at(spectrum, mirror + columns - x));
    if (x == 0) {
        /* As in NumPy, only the symmetric part of the first and last columns counts. */
        own = (own + conj(point_at(spectrum, mirror))) / 2;
        partner = (partner + point_at(spectrum, row + columns)) / 2;
    }
    return (own + partner + I * root(problem, x, problem->length) * (own - partner)) / 2;
}

static void load_points(const FftProblem *problem, const Array *input, double complex *points)
{
    size_t columns = fft_complex_length(problem);
    for (size_t i = 0; i < problem->rows * columns; i++) {
        points[i] = problem->real && problem->inverse
                        ? pair_bin(problem, input, i / columns, i % columns)
                        : point_at(input, i);
    }
}

/* Doubles the sub-transforms' length. A butterfly's two inputs lie `stride` apart. */
static void double_length(const FftProblem *problem, size_t length, size_t stride,
                          const double complex *from, double complex *to)
{
    size_t points = fft_complex_length(problem) * fft_height(problem);
    size_t run = points / 2 / length;
    double scale = problem->inverse ? 0.5 : 1;
    for (size_t k = 0; k < length; k++) {
        double complex twiddle = root(problem, k, 2 * length);
        for (size_t first = 0; first < fft_batch(problem) * points; first += points) {
            for (size_t i = k * run; i < (k + 1) * run; i++) {
                const double complex *pair = from + first + i + i / stride * stride;
                to[first + i] = scale * (pair[0] + twiddle * pair[stride]);
                to[first + i + points / 2] = scale * (pair[0] - twiddle * pair[stride]);
            }
        }
    }
}

/* Takes one axis of `size` points up to the length `goal`. */
static void advance(const FftProblem *problem, size_t size, size_t goal, Array *data, Array *spare)
{
    for (size_t length = 1; length < goal; length *= 2) {
        double_length(problem, length, size / length / 2, data->data, spare->data);
        void *done = spare->data;
        spare->data = data->data;
        data->data = done;
    }
}

Array *fft_checkpoint_reference(Arena *arena, const FftProblem *problem, const Array *input,
                                const char *name, Error *error)
{
    FftCheckpoint checkpoint = {0};
    if (!fft_powers_check(problem, error))
        return NULL;
    if (!find_checkpoint(arena, problem, name, &checkpoint)) {
        error_set(error, ERROR_USAGE, "this transform has no checkpoint '%s'", name);
        return NULL;
    }
    if (array_scalars(input) != fft_side_scalars(fft_input(problem))) {
        error_set(error, ERROR_USAGE, "the input does not have this transform's size and type");
        return NULL;
    }
    Shape shape = fft_checkpoint_shape(problem, checkpoint);
    Array *data = array_new(arena, ELEMENT_COMPLEX128, shape, error);
    Array *spare = data ? array_new(arena, ELEMENT_COMPLEX128, shape, error) : NULL;
    if (!spare)
        return NULL;

    size_t columns = fft_complex_length(problem);
    load_points(problem, input, data->data);
    advance(problem, columns, checkpoint.down_columns ? columns : checkpoint.length, data, spare);
    if (checkpoint.down_columns)
        advance(problem, problem->rows, checkpoint.length, data, spare);
    return data;
}
