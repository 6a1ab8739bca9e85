/* 4 by 4 matrices in GL's column order and in single precision. */
#include "core/gl/mat4.h"

#include <math.h>
#include <string.h>

#define AT(matrix, row, column) ((matrix).m[4 * (column) + (row)])

static const float nearly_zero = 1e-6F;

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
    for (int row = 0; row < 4; row++) {
        product[row] = AT(matrix, row, 0) * vector[0];
        for (int column = 1; column < 4; column++)
            product[row] += AT(matrix, row, column) * vector[column];
    }
    memcpy(result, product, sizeof product);
}

Mat4 mat4_multiply(Mat4 left, Mat4 right)
{
    Mat4 product;
    for (int column = 0; column < 4; column++)
        mat4_transform(left, &AT(right, 0, column), &AT(product, 0, column));
    return product;
}

Mat4 mat4_transpose(Mat4 matrix)
{
    Mat4 result;
    for (int i = 0; i < 16; i++)
        result.m[i] = AT(matrix, i / 4, i % 4);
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

static float dot3(const float *a, const float *b)
{
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
}

static bool is_affine(Mat4 matrix)
{
    return matrix.m[3] == 0 && matrix.m[7] == 0 && matrix.m[11] == 0 && matrix.m[15] == 1;
}

bool mat4_is_rigid(Mat4 matrix)
{
    const float *x = &matrix.m[0];
    const float *y = &matrix.m[4];
    const float *z = &matrix.m[8];
    const float miss[] = {x[1] * y[2] - x[2] * y[1] - z[0], x[2] * y[0] - x[0] * y[2] - z[1],
                          x[0] * y[1] - x[1] * y[0] - z[2]};
    return is_affine(matrix) && fabsf(dot3(x, x) - 1) <= nearly_zero &&
           fabsf(dot3(x, x) - dot3(y, y)) < nearly_zero &&
           fabsf(dot3(x, x) - dot3(z, z)) < nearly_zero && fabsf(dot3(x, y)) < nearly_zero &&
           dot3(miss, miss) < nearly_zero * nearly_zero;
}

static float cofactor(Mat4 matrix, int row, int column)
{
    const int r1 = (row + 1) % 3;
    const int r2 = (row + 2) % 3;
    const int c1 = (column + 1) % 3;
    const int c2 = (column + 2) % 3;
    return AT(matrix, r1, c1) * AT(matrix, r2, c2) - AT(matrix, r1, c2) * AT(matrix, r2, c1);
}

/* The terms of each sign are summed apart, so that they cancel once. */
static float determinant3(Mat4 matrix)
{
    static const int rows[6][3] = {{0, 1, 2}, {1, 2, 0}, {2, 0, 1},
                                   {2, 1, 0}, {1, 0, 2}, {0, 2, 1}};
    float sums[2] = {0, 0};
    for (int i = 0; i < 6; i++) {
        const float term = (i < 3 ? 1.0F : -1.0F) * AT(matrix, rows[i][0], 0) *
                           AT(matrix, rows[i][1], 1) * AT(matrix, rows[i][2], 2);
        sums[term < 0] += term;
    }
    return sums[0] + sums[1];
}

static Mat4 affine_inverse(Mat4 matrix)
{
    Mat4 inverse = mat4_identity();
    const bool rigid = mat4_is_rigid(matrix);
    const float determinant = determinant3(matrix);
    if (determinant == 0)
        return inverse;
    for (int row = 0; row < 3; row++) {
        float line[3];
        for (int column = 0; column < 3; column++) {
            line[column] =
                rigid ? AT(matrix, column, row) : cofactor(matrix, column, row) * (1 / determinant);
            AT(inverse, row, column) = line[column];
        }
        AT(inverse, row, 3) = -dot3(&AT(matrix, 0, 3), line);
    }
    return inverse;
}

static void subtract_row(float rows[4][8], int from, int row, float times)
{
    for (int i = 0; i < 8; i++)
        rows[from][i] -= times * rows[row][i];
}

static bool eliminate_below(float rows[4][8], int column)
{
    for (int row = 3; row > column; row--) {
        if (fabsf(rows[row][column]) <= fabsf(rows[row - 1][column]))
            continue;
        float lower[8];
        memcpy(lower, rows[row], sizeof lower);
        memcpy(rows[row], rows[row - 1], sizeof lower);
        memcpy(rows[row - 1], lower, sizeof lower);
    }
    if (rows[column][column] == 0)
        return false;
    for (int row = column + 1; row < 4; row++)
        subtract_row(rows, row, column, rows[row][column] / rows[column][column]);
    return true;
}

/* Gaussian elimination with partial pivoting, on the matrix beside the identity. */
static Mat4 general_inverse(Mat4 matrix)
{
    float rows[4][8] = {0};
    for (int i = 0; i < 16; i++) {
        rows[i % 4][i / 4] = matrix.m[i];
        rows[i % 4][4 + i % 4] = 1;
    }
    for (int column = 0; column < 4; column++) {
        if (!eliminate_below(rows, column))
            return mat4_identity();
    }
    Mat4 inverse;
    for (int row = 3; row >= 0; row--) {
        const float scale = 1 / rows[row][row];
        for (int i = 4; i < 8; i++)
            AT(inverse, row, i - 4) = rows[row][i] *= scale;
        for (int above = 0; above < row; above++)
            subtract_row(rows, above, row, rows[above][row]);
    }
    return inverse;
}

Mat4 mat4_inverse(Mat4 matrix)
{
    return is_affine(matrix) ? affine_inverse(matrix) : general_inverse(matrix);
}

void vector3_normalize(float vector[3])
{
    const float squared = dot3(vector, vector);
    const float scale = squared > 0 ? 1 / sqrtf(squared) : 1;
    for (int i = 0; i < 3; i++)
        vector[i] *= scale;
}
