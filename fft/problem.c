/* The sizes that follow from an FftProblem, and the check that it is one. */
#include "fft/problem.h"

size_t fft_padded_length(size_t length)
{
    size_t rest = length;
    for (size_t prime = 2; prime <= 7; prime++) {
        while (rest > 1 && rest % prime == 0)
            rest /= prime;
    }
    if (rest <= 1)
        return 0;
    /* The convolution must not wrap around. */
    size_t padded = 2;
    while (padded < 2 * length - 1)
        padded *= 2;
    return padded;
}

size_t fft_complex_length(const FftProblem *problem)
{
    return problem->real ? problem->length / 2 : problem->length;
}

size_t fft_height(const FftProblem *problem)
{
    return problem->two_dimensional ? problem->rows : 1;
}

size_t fft_batch(const FftProblem *problem)
{
    return problem->two_dimensional ? 1 : problem->rows;
}

static FftSide signal_side(const FftProblem *problem)
{
    return (FftSide){problem->real ? ELEMENT_FLOAT32 : ELEMENT_COMPLEX64,
                     {2, {problem->rows, problem->length}}};
}

static FftSide spectrum_side(const FftProblem *problem)
{
    size_t columns = problem->real ? problem->length / 2 + 1 : problem->length;
    return (FftSide){ELEMENT_COMPLEX64, {2, {problem->rows, columns}}};
}

FftSide fft_input(const FftProblem *problem)
{
    return problem->inverse ? spectrum_side(problem) : signal_side(problem);
}

FftSide fft_output(const FftProblem *problem)
{
    return problem->inverse ? signal_side(problem) : spectrum_side(problem);
}

size_t fft_side_scalars(FftSide side)
{
    return shape_elements(side.shape) * element_info(side.type)->scalars;
}

bool fft_problem_check(const FftProblem *problem, Error *error)
{
    if (problem->length < 2)
        return fail(error, ERROR_USAGE, "the length is %zu, but must be from 2 on",
                    problem->length);
    if (problem->length > FFT_MAX_POINTS)
        return fail(error, ERROR_LIMIT, "the length is %zu, but must be up to %d", problem->length,
                    FFT_MAX_POINTS);
    if (problem->rows == 0)
        return fail(error, ERROR_USAGE, "there are no rows, and a transform needs at least 1");
    size_t most_rows = problem->two_dimensional
                           ? FFT_MAX_POINTS / problem->length
                           : ARRAY_MAX_SCALARS / 2 / spectrum_side(problem).shape.size[1];
    if (problem->rows > most_rows)
        return fail(error, ERROR_LIMIT,
                    "%zu rows of length %zu are too many: at most %zu would work", problem->rows,
                    problem->length, most_rows);
    return true;
}

static bool is_power_of_two(size_t size)
{
    return (size & (size - 1)) == 0;
}

bool fft_has_powers_of_two(const FftProblem *problem)
{
    return is_power_of_two(problem->length) && is_power_of_two(fft_height(problem));
}

static bool check_power_of_two(const char *what, size_t size, Error *error)
{
    if (is_power_of_two(size) || size > FFT_MAX_POINTS)
        return true;
    size_t below = 1;
    while (below * 2 <= size)
        below *= 2;
    error_set(error, ERROR_USAGE, "%s is %zu, which is not a power of two", what, size);
    error_hint(error, "cut the data to %zu, or pad it to %zu", below, below * 2);
    error_hint(error, "or use the level gles31, which takes any size");
    return false;
}

bool fft_powers_check(const FftProblem *problem, Error *error)
{
    return check_power_of_two("the length", problem->length, error) &&
           check_power_of_two("the height of a 2D transform", fft_height(problem), error) &&
           fft_problem_check(problem, error);
}
