#include "conformance/reference/fft.h"

#include "core/base/minmax.h"

#include <math.h>
#include <stdint.h>

/* Not C's complex type, whose product tests for infinities at several times the cost. */
typedef struct Point {
    long double real;
    long double imaginary;
} Point;

/* An axis whose length is no power of two is transformed as a convolution, by Bluestein's method.
 */
typedef struct ReferenceAxis {
    size_t length;
    size_t padded; /* the length itself, if that is a power of two */
    Point *chirp;  /* NULL then */
    Point *filter; /* the spectrum of the chirp's conjugate */
    Point *work;
} ReferenceAxis;

typedef struct FftGrid {
    const FftProblem *problem;
    Point *points; /* rows by length */
    Point *roots;  /* the first half of the roots of unity of order `order` */
    size_t order;
    Point *column;
    ReferenceAxis across;
    ReferenceAxis down;
} FftGrid;

static Point product(Point a, Point b)
{
    return (Point){a.real * b.real - a.imaginary * b.imaginary,
                   a.real * b.imaginary + a.imaginary * b.real};
}

static Point conjugate(Point point)
{
    return (Point){point.real, -point.imaginary};
}

/* Computes one octant and mirrors it, so that the quarter turn is exact. */
static void fill_roots(const FftGrid *grid)
{
    const long double sign = grid->problem->inverse ? 1 : -1;
    const size_t quarter = grid->order / 4;
    for (size_t k = 0; k <= quarter / 2; k++) {
        const long double angle = 2 * M_PIl * (long double)k / (long double)grid->order;
        const long double cosine = cosl(angle);
        const long double sine = sinl(angle);
        grid->roots[quarter - k] = (Point){sine, sign * cosine};
        grid->roots[k] = (Point){cosine, sign * sine};
    }
    for (size_t k = 1; k < quarter; k++)
        grid->roots[quarter + k] =
            (Point){-grid->roots[quarter - k].real, grid->roots[quarter - k].imaginary};
}

static void reverse_bits(Point *points, size_t count)
{
    for (size_t i = 1, j = 0; i < count; i++) {
        size_t bit = count / 2;
        for (; j & bit; bit /= 2)
            j ^= bit;
        j |= bit;
        if (i < j) {
            const Point swapped = points[i];
            points[i] = points[j];
            points[j] = swapped;
        }
    }
}

/* Depth first, so that most of the work is done in the cache. */
static void combine(const FftGrid *grid, Point *points, size_t count)
{
    const size_t half = count / 2;
    if (half > 1) {
        combine(grid, points, half);
        combine(grid, points + half, half);
    }
    const size_t stride = half > 0 ? grid->order / count : 0;
    for (size_t k = 0; k < half; k++) {
        const Point even = points[k];
        const Point turned = product(grid->roots[k * stride], points[half + k]);
        points[k] = (Point){even.real + turned.real, even.imaginary + turned.imaginary};
        points[half + k] = (Point){even.real - turned.real, even.imaginary - turned.imaginary};
    }
}

static void transform(const FftGrid *grid, Point *points, size_t count)
{
    reverse_bits(points, count);
    combine(grid, points, count);
}

static ReferenceAxis axis_of(size_t length)
{
    size_t padded = 1;
    while (padded != length && padded < 2 * length - 1)
        padded *= 2;
    return (ReferenceAxis){.length = length, .padded = padded};
}

static bool prepare_axis(Arena *arena, const FftGrid *grid, ReferenceAxis *axis)
{
    if (axis->padded == axis->length)
        return true;
    axis->chirp = arena_try_alloc(arena, axis->length, sizeof(Point));
    axis->filter = arena_try_alloc(arena, axis->padded, sizeof(Point));
    axis->work = arena_try_alloc(arena, axis->padded, sizeof(Point));
    if (!axis->chirp || !axis->filter || !axis->work)
        return false;
    const long double turn = (grid->problem->inverse ? M_PIl : -M_PIl) / (long double)axis->length;
    for (size_t k = 0; k < axis->length; k++) {
        const long double angle = turn * (long double)((uint64_t)k * k % (2 * axis->length));
        axis->chirp[k] = (Point){cosl(angle), sinl(angle)};
        axis->filter[k] = axis->filter[k > 0 ? axis->padded - k : 0] = conjugate(axis->chirp[k]);
    }
    transform(grid, axis->filter, axis->padded);
    return true;
}

/* Between two conjugations, a transform undoes itself but for the scale. */
static void transform_axis(const FftGrid *grid, const ReferenceAxis *axis, Point *points)
{
    if (!axis->chirp) {
        transform(grid, points, axis->length);
        return;
    }
    for (size_t k = 0; k < axis->padded; k++)
        axis->work[k] = k < axis->length ? product(points[k], axis->chirp[k]) : (Point){0, 0};
    transform(grid, axis->work, axis->padded);
    for (size_t k = 0; k < axis->padded; k++)
        axis->work[k] = conjugate(product(axis->work[k], axis->filter[k]));
    transform(grid, axis->work, axis->padded);
    const Point scale = {1 / (long double)axis->padded, 0};
    for (size_t k = 0; k < axis->length; k++)
        points[k] = product(product(conjugate(axis->work[k]), scale), axis->chirp[k]);
}

static void transform_columns(const FftGrid *grid, size_t columns)
{
    const FftProblem *problem = grid->problem;
    for (size_t x = 0; x < columns && problem->two_dimensional; x++) {
        for (size_t y = 0; y < problem->rows; y++)
            grid->column[y] = grid->points[y * problem->length + x];
        transform_axis(grid, &grid->down, grid->column);
        for (size_t y = 0; y < problem->rows; y++)
            grid->points[y * problem->length + x] = grid->column[y];
    }
}

static void load(const FftGrid *grid, const Array *input, size_t columns)
{
    const bool is_complex = !grid->problem->real || grid->problem->inverse;
    for (size_t i = 0; i < grid->problem->rows * columns; i++) {
        grid->points[i / columns * grid->problem->length + i % columns] =
            is_complex ? (Point){array_get(input, 2 * i), array_get(input, 2 * i + 1)}
                       : (Point){array_get(input, i), 0};
    }
}

/* A half spectrum stands for a whole one, whose other half is its mirror image. */
static void transform_rows(const FftGrid *grid, size_t columns)
{
    const size_t length = grid->problem->length;
    for (size_t y = 0; y < grid->problem->rows; y++) {
        Point *row = grid->points + y * length;
        for (size_t x = columns; x < length; x++)
            row[x] = conjugate(row[length - x]);
        transform_axis(grid, &grid->across, row);
    }
}

static void store(const FftGrid *grid, Array *output)
{
    const FftProblem *problem = grid->problem;
    const long double divisor =
        problem->inverse ? (long double)(problem->length * fft_height(problem)) : 1;
    const size_t scalars = element_info(output->type)->scalars;
    const size_t columns = output->shape.size[1];
    for (size_t i = 0; i < problem->rows * columns; i++) {
        const Point point = grid->points[i / columns * problem->length + i % columns];
        array_set(output, scalars * i, (double)(point.real / divisor));
        if (scalars == 2)
            array_set(output, 2 * i + 1, (double)(point.imaginary / divisor));
    }
}

Array *reference_fft(Arena *arena, const FftProblem *problem, const Array *input, Error *error)
{
    const FftSide side = fft_output(problem);
    Array *output =
        array_new(arena, side.type == ELEMENT_FLOAT32 ? ELEMENT_FLOAT64 : ELEMENT_COMPLEX128,
                  side.shape, error);
    if (!output)
        return NULL;

    SCRATCH_ARENA(scratch);
    FftGrid grid = {problem, .across = axis_of(problem->length),
                    .down = axis_of(fft_height(problem))};
    grid.order = larger(larger(grid.across.padded, grid.down.padded), (size_t)4);
    grid.points = arena_try_alloc(&scratch, problem->rows * problem->length, sizeof(Point));
    grid.roots = arena_try_alloc(&scratch, grid.order / 2, sizeof(Point));
    grid.column = arena_try_alloc(&scratch, fft_height(problem), sizeof(Point));
    if (grid.roots)
        fill_roots(&grid);
    const bool ok = grid.points && grid.roots && grid.column &&
                    prepare_axis(&scratch, &grid, &grid.across) &&
                    prepare_axis(&scratch, &grid, &grid.down);
    if (ok) {
        const size_t columns = fft_input(problem).shape.size[1];
        load(&grid, input, columns);
        transform_columns(&grid, columns);
        transform_rows(&grid, columns);
        store(&grid, output);
    } else {
        error_set(error, ERROR_UNSUPPORTED, "there is too little memory for the CPU reference");
    }
    return ok ? output : NULL;
}
