#include "conformance/reference/workloads.h"

const Reference references[] = {
    {"saxpy", reference_saxpy},
    {"vector-sum", reference_vector_sum},
    {"calibrate", reference_calibrate},
    {"matrix-product", reference_matrix_product},
    {"reduce", reference_reduce},
    {"sort", reference_sort},
    {"box", reference_box},
    {"gaussian", reference_gaussian},
    {"laplace", reference_laplace},
    {"sobel", reference_sobel},
    {"median", reference_median},
    {"cockpit", reference_cockpit},
    {"convolution", reference_convolution},
    {"fir", reference_fir},
    {"relu", reference_relu},
    {"pooling", reference_pooling},
    {"lrn", reference_lrn},
    {"softmax", reference_softmax},
    {"correlation", reference_correlation},
    {"wavelet", reference_wavelet},
    {"integer-wavelet", reference_integer_wavelet},
    {"cifar10", reference_cifar10},
    {NULL, NULL},
};

const Array *reference_input(const Computation *computation, const char *name, Error *error)
{
    const Port *port = pipeline_find_port(computation->pipeline, name);
    if (port && port->data && element_info(port->data->type)->scalars == 1)
        return port->data;
    error_set(error, ERROR_INPUT, "the reference needs real numbers in the input '%s'", name);
    return NULL;
}

Array *reference_output(Computation *computation, const char *name, Shape shape, Error *error)
{
    Array *array = array_new(computation->arena, ELEMENT_FLOAT64, shape, error);
    if (array)
        vec_push(computation->arena, &computation->outputs, (NamedArray){name, array});
    return array;
}

int compare_doubles(const void *first, const void *second)
{
    const double a = *(const double *)first;
    const double b = *(const double *)second;
    return (a > b) - (a < b);
}
