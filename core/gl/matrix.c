#include "core/gl/matrix.h"

#include <math.h>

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

Matrix matrix_translate(const double *xyz)
{
    return (Matrix){{[0] = 1, [5] = 1, [10] = 1, [12] = xyz[0], xyz[1], xyz[2], 1}};
}

Matrix matrix_scale(const double *xyz)
{
    return (Matrix){{[0] = xyz[0], [5] = xyz[1], [10] = xyz[2], [15] = 1}};
}

Matrix matrix_rotate(const double *degrees_xyz)
{
    const double *axis = degrees_xyz + 1;
    const double length = hypot(hypot(axis[0], axis[1]), axis[2]);
    const double u[3] = {axis[0] / length, axis[1] / length, axis[2] / length};
    const double cross[3][3] = {{0, u[2], -u[1]}, {-u[2], 0, u[0]}, {u[1], -u[0], 0}};
    const double cosine = cos(degrees_xyz[0] * M_PI / 180);
    const double sine = sin(degrees_xyz[0] * M_PI / 180);
    Matrix matrix = matrix_identity();
    for (int column = 0; length > 0 && column < 3; column++) {
        for (int row = 0; row < 3; row++)
            matrix.at[column * 4 + row] = u[row] * u[column] * (1 - cosine) +
                                          (row == column ? cosine : sine * cross[column][row]);
    }
    return matrix;
}

Matrix matrix_ortho(const double *planes)
{
    Matrix matrix = matrix_identity();
    for (int axis = 0; axis < 3; axis++) {
        const double low = planes[2 * axis];
        const double high = planes[2 * axis + 1];
        matrix.at[5 * axis] = (axis == 2 ? -2 : 2) / (high - low);
        matrix.at[12 + axis] = -(high + low) / (high - low);
    }
    return matrix;
}

Matrix matrix_frustum(const double *planes)
{
    const double near = planes[4];
    const double far = planes[5];
    Matrix matrix = {
        {[10] = -(far + near) / (far - near), -1, [14] = -2 * far * near / (far - near)}};
    for (int axis = 0; axis < 2; axis++) {
        const double low = planes[2 * axis];
        const double high = planes[2 * axis + 1];
        matrix.at[5 * axis] = 2 * near / (high - low);
        matrix.at[8 + axis] = (high + low) / (high - low);
    }
    return matrix;
}

Matrix matrix_perspective(const double *degrees_aspect_near_far)
{
    const double *given = degrees_aspect_near_far;
    const double top = given[2] * tan(given[0] * M_PI / 360);
    const double right = top * given[1];
    return matrix_frustum((const double[]){-right, right, -top, top, given[2], given[3]});
}
