/* runtime/ does the arithmetic, so that a port computes what glstep does. */
#include "core/gl/mat4.h"

#include "runtime/matrix.h"

#include <string.h>

Mat4 mat4_of(const float values[16])
{
    Mat4 matrix;
    memcpy(matrix.m, values, sizeof matrix.m);
    return matrix;
}

Mat4 mat4_identity(void)
{
    return (Mat4){{[0] = 1, [5] = 1, [10] = 1, [15] = 1}};
}

void mat4_transform(Mat4 matrix, const float vector[4], float result[4])
{
    float product[4];
    glrt_matrix_transform(matrix.m, vector, product);
    memcpy(result, product, sizeof product);
}

Mat4 mat4_multiply(Mat4 left, Mat4 right)
{
    Mat4 product;
    glrt_matrix_product(left.m, right.m, product.m);
    return product;
}

Mat4 mat4_transpose(Mat4 matrix)
{
    Mat4 result;
    glrt_matrix_transpose(matrix.m, result.m);
    return result;
}

bool mat4_is_identity(Mat4 matrix)
{
    for (int i = 0; i < 16; i++) {
        if (matrix.m[i] != (float)(i % 5 == 0))
            return false;
    }
    return true;
}

bool mat4_is_rigid(Mat4 matrix)
{
    return glrt_matrix_is_rigid(matrix.m);
}

Mat4 mat4_inverse(Mat4 matrix)
{
    Mat4 inverse;
    glrt_matrix_inverse(matrix.m, inverse.m);
    return inverse;
}

void vector3_normalize(float vector[3])
{
    const float given[3] = {vector[0], vector[1], vector[2]};
    glrt_vector_normalize(given, vector);
}
