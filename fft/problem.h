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

/* Checks what holds on every device. The error says what would work. */
bool fft_problem_check(const FftProblem *problem, Error *error);

/* The length of the complex transform that does the work: half that of a real one. */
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
