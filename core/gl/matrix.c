#include "core/gl/matrix.h"

#include "runtime/matrix.h"

Matrix matrix_identity(void)
{
    return matrix_scale((const double[]){1, 1, 1});
}

Matrix matrix_multiply(Matrix left, Matrix right)
{
    Matrix product = {{0}};
    for (int column = 0; column < 4; column++) {
        for (int row = 0; row < 4; row++) {
            for (int k = 0; k < 4; k++)
                product.at[column * 4 + row] += left.at[k * 4 + row] * right.at[column * 4 + k];
        }
    }
    return product;
}

static Matrix built_by(void (*builder)(const double *, double *), const double *arguments)
{
    Matrix matrix;
    builder(arguments, matrix.at);
    return matrix;
}

Matrix matrix_translate(const double *xyz)
{
    return built_by(glrt_matrix_translate, xyz);
}

Matrix matrix_scale(const double *xyz)
{
    return built_by(glrt_matrix_scale, xyz);
}

Matrix matrix_rotate(const double *degrees_xyz)
{
    return built_by(glrt_matrix_rotate, degrees_xyz);
}

Matrix matrix_ortho(const double *planes)
{
    return built_by(glrt_matrix_ortho, planes);
}

Matrix matrix_frustum(const double *planes)
{
    return built_by(glrt_matrix_frustum, planes);
}

Matrix matrix_perspective(const double *degrees_aspect_near_far)
{
    return built_by(glrt_matrix_perspective, degrees_aspect_near_far);
}
