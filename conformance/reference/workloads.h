/* The references of the workloads in examples/. docs/workloads.md says what each computes. */
#ifndef GLSTEP_CONFORMANCE_REFERENCE_WORKLOADS_H
#define GLSTEP_CONFORMANCE_REFERENCE_WORKLOADS_H

#include "conformance/reference/reference.h"

ReferenceFunction reference_saxpy;
ReferenceFunction reference_vector_sum;
ReferenceFunction reference_calibrate;
ReferenceFunction reference_matrix_product;
ReferenceFunction reference_reduce;
ReferenceFunction reference_sort;

ReferenceFunction reference_box;
ReferenceFunction reference_gaussian;
ReferenceFunction reference_laplace;
ReferenceFunction reference_sobel;
ReferenceFunction reference_median;

ReferenceFunction reference_cockpit;

ReferenceFunction reference_convolution;
ReferenceFunction reference_fir;
ReferenceFunction reference_relu;
ReferenceFunction reference_pooling;
ReferenceFunction reference_lrn;
ReferenceFunction reference_softmax;
ReferenceFunction reference_correlation;
ReferenceFunction reference_wavelet;
ReferenceFunction reference_integer_wavelet;
ReferenceFunction reference_cifar10;

/* A user may pair a reference with any pipeline, so none of them trusts its inputs. */
const Array *reference_input(const Computation *computation, const char *name, Error *error);
/* Appends a float64 output of zeros. */
Array *reference_output(Computation *computation, const char *name, Shape shape, Error *error);

/* A pixel's neighbourhood in one channel, with the picture's edges clamped. */
typedef struct Window {
    const Array *picture; /* (height, width, channels) */
    size_t x;
    size_t y;
    size_t channel;
} Window;

const Array *reference_picture(const Computation *computation, const char *name, Error *error);

typedef struct Gradient {
    double across;
    double down;
} Gradient;

/* Sobel's. */
Gradient window_gradient(Window window);
/* Its length, up to 255. */
double gradient_strength(Gradient gradient);

/* For qsort(). */
int compare_doubles(const void *first, const void *second);

#endif
