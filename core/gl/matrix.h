/* The matrices of section 2.11.2 of the OpenGL 2.0 specification, in GL's column order. */
#ifndef GLSTEP_CORE_GL_MATRIX_H
#define GLSTEP_CORE_GL_MATRIX_H

typedef struct Matrix {
    double at[16];
} Matrix;

Matrix matrix_identity(void);
/* `right` is applied to a vertex first. */
Matrix matrix_multiply(Matrix left, Matrix right);

/* Each takes the arguments of the GL or GLU call of its name. */
Matrix matrix_translate(const double *xyz);
Matrix matrix_scale(const double *xyz);
Matrix matrix_rotate(const double *degrees_xyz);
Matrix matrix_ortho(const double *planes);
Matrix matrix_frustum(const double *planes);
Matrix matrix_perspective(const double *degrees_aspect_near_far);

#endif
