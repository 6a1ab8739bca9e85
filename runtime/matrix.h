/* 4 by 4 matrices in GL's column order. It makes no GL call. glstep computes with this very code,
 * so a port's matrices have the bits that were verified, unless the compiler fuses multiplications
 * and additions. */
#ifndef GLRT_MATRIX_H
#define GLRT_MATRIX_H

#include "linkage.h"

/* These work in single precision, as drivers do. The result must not overlap an argument. */
GLRT_API void glrt_matrix_transform(const float *matrix, const float *vector, float *result);
GLRT_API void glrt_matrix_product(const float *left, const float *right, float *result);
GLRT_API void glrt_matrix_transpose(const float *matrix, float *result);
/* A singular matrix gives the identity. */
GLRT_API void glrt_matrix_inverse(const float *matrix, float *result);
/* Of a modelview matrix: the 9 numbers of gl_NormalMatrix, and the one of gl_NormalScale. */
GLRT_API void glrt_normal_matrix(const float *modelview, float *result);
GLRT_API void glrt_normal_scale(const float *modelview, float *result);
/* Whether it only turns and moves, to within rounding. */
GLRT_API bool glrt_matrix_is_rigid(const float *matrix);
/* Of three numbers. A zero vector stays as it is. */
GLRT_API void glrt_vector_normalize(const float *vector, float *result);

/* The matrices of section 2.11.2 of the OpenGL 2.0 specification. Each takes the arguments of the
 * GL or GLU call of its name. */
GLRT_API void glrt_matrix_translate(const double *xyz, double *result);
GLRT_API void glrt_matrix_scale(const double *xyz, double *result);
GLRT_API void glrt_matrix_rotate(const double *degrees_xyz, double *result);
GLRT_API void glrt_matrix_ortho(const double *planes, double *result);
GLRT_API void glrt_matrix_frustum(const double *planes, double *result);
GLRT_API void glrt_matrix_perspective(const double *degrees_aspect_near_far, double *result);
/* Calls one of those with `count` floats, and rounds what it gives. */
GLRT_API void glrt_matrix_build(void (*builder)(const double *arguments, double *matrix),
                                const float *arguments, size_t count, float *result);

typedef enum GlrtMatrixCall {
    GLRT_CALL_TRANSLATE,
    GLRT_CALL_SCALE,
    GLRT_CALL_ROTATE,
    GLRT_CALL_ORTHO,
    GLRT_CALL_FRUSTUM
} GlrtMatrixCall;

/* The same matrices for a program's own calls. They are rounded after each operation, as in
 * drivers, since their last bits decide ties in depth and on edges. */
GLRT_API void glrt_matrix_of_call(GlrtMatrixCall call, const float *arguments, float *result);

/* The least power of two that is not smaller, and at least 1. */
GLRT_API double glrt_power_of_two(double value);

#endif
