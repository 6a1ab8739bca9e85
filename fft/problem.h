/* What is to be transformed, the sizes that follow from it, and the check that it can be. */
#ifndef GLSTEP_FFT_PROBLEM_H
#define GLSTEP_FFT_PROBLEM_H

#include "core/array/array.h"

/* Conventions are NumPy's. The data is `rows` by `length`, where a real transform's length is that
 * of its real side and its complex side has length / 2 + 1 columns. */
typedef struct FftProblem {
    size_t length;
    size_t rows; /* a batch of any size, or the second dimension */
    bool two_dimensional;
    bool real;
    bool inverse;
} FftProblem;

/* Shaders count a transform's points in floats, which hold whole numbers up to here. */
enum { FFT_MAX_POINTS = 1 << 24 };

/* Checks what holds at every level and on every device. The error says what would work. */
bool fft_problem_check(const FftProblem *problem, Error *error);

/* Whether each axis that is transformed has a power of two of points, as fragment shaders need. */
bool fft_has_powers_of_two(const FftProblem *problem);
/* fft_problem_check(), and that too. The error names the level that takes any size. */
bool fft_powers_check(const FftProblem *problem, Error *error);

/* 0 for a length whose prime factors are all among 2, 3, 5 and 7. For any other, the power of two
 * that Bluestein's method pads it to. */
size_t fft_padded_length(size_t length);

/* The length of the complex transform that does the work for a power of two: half that of a real
 * one. */
size_t fft_complex_length(const FftProblem *problem);
/* The rows of one transform, and the number of transforms. One of the two is 1. */
size_t fft_height(const FftProblem *problem);
size_t fft_batch(const FftProblem *problem);

/* The array that goes in, or the one that comes out. */
typedef struct FftSide {
    ElementType type;
    Shape shape;
} FftSide;

FftSide fft_input(const FftProblem *problem);
FftSide fft_output(const FftProblem *problem);
size_t fft_side_scalars(FftSide side);

#endif
