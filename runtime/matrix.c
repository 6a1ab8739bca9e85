#include "matrix.h"

#include <float.h>
#include <math.h>

#define RT_PI 3.14159265358979323846
#define RT_NEARLY_ZERO 1e-6f

static size_t rt_at(size_t row, size_t column)
{
    return (4U * column) + row;
}

static void rt_identity(float *result)
{
    for (size_t i = 0U; i < 16U; i++) {
        result[i] = ((i % 5U) == 0U) ? 1.0f : 0.0f;
    }
}

GLRT_API void glrt_matrix_transform(const float *matrix, const float *vector, float *result)
{
    for (size_t row = 0U; row < 4U; row++) {
        float sum = matrix[row] * vector[0];
        for (size_t column = 1U; column < 4U; column++) {
            sum += matrix[rt_at(row, column)] * vector[column];
        }
        result[row] = sum;
    }
}

GLRT_API void glrt_matrix_product(const float *left, const float *right, float *result)
{
    for (size_t column = 0U; column < 4U; column++) {
        glrt_matrix_transform(left, &right[rt_at(0U, column)], &result[rt_at(0U, column)]);
    }
}

GLRT_API void glrt_matrix_transpose(const float *matrix, float *result)
{
    for (size_t i = 0U; i < 16U; i++) {
        result[i] = matrix[rt_at(i / 4U, i % 4U)];
    }
}

static float rt_dot3(const float *a, const float *b)
{
    return ((a[0] * b[0]) + (a[1] * b[1])) + (a[2] * b[2]);
}

static bool rt_is_affine(const float *matrix)
{
    return (matrix[3] == 0.0f) && (matrix[7] == 0.0f) && (matrix[11] == 0.0f) &&
           (matrix[15] == 1.0f);
}

GLRT_API bool glrt_matrix_is_rigid(const float *matrix)
{
    const float *x = &matrix[0];
    const float *y = &matrix[4];
    const float *z = &matrix[8];
    const float miss[3] = {((x[1] * y[2]) - (x[2] * y[1])) - z[0],
                           ((x[2] * y[0]) - (x[0] * y[2])) - z[1],
                           ((x[0] * y[1]) - (x[1] * y[0])) - z[2]};
    const float squared = rt_dot3(x, x);
    return rt_is_affine(matrix) && (fabsf(squared - 1.0f) <= RT_NEARLY_ZERO) &&
           (fabsf(squared - rt_dot3(y, y)) < RT_NEARLY_ZERO) &&
           (fabsf(squared - rt_dot3(z, z)) < RT_NEARLY_ZERO) &&
           (fabsf(rt_dot3(x, y)) < RT_NEARLY_ZERO) &&
           (rt_dot3(miss, miss) < (RT_NEARLY_ZERO * RT_NEARLY_ZERO));
}

static float rt_cofactor(const float *matrix, size_t row, size_t column)
{
    const size_t r1 = (row + 1U) % 3U;
    const size_t r2 = (row + 2U) % 3U;
    const size_t c1 = (column + 1U) % 3U;
    const size_t c2 = (column + 2U) % 3U;
    return (matrix[rt_at(r1, c1)] * matrix[rt_at(r2, c2)]) -
           (matrix[rt_at(r1, c2)] * matrix[rt_at(r2, c1)]);
}

/* The terms of each sign are summed apart, so that they cancel once. */
static float rt_determinant3(const float *matrix)
{
    static const size_t rows[6][3] = {{0U, 1U, 2U}, {1U, 2U, 0U}, {2U, 0U, 1U},
                                      {2U, 1U, 0U}, {1U, 0U, 2U}, {0U, 2U, 1U}};
    float sums[2] = {0.0f, 0.0f};
    for (size_t i = 0U; i < 6U; i++) {
        const float sign = (i < 3U) ? 1.0f : -1.0f;
        const float term = sign * matrix[rt_at(rows[i][0], 0U)] * matrix[rt_at(rows[i][1], 1U)] *
                           matrix[rt_at(rows[i][2], 2U)];
        sums[(term < 0.0f) ? 1 : 0] += term;
    }
    return sums[0] + sums[1];
}

static void rt_affine_inverse(const float *matrix, float *result)
{
    const bool is_rigid = glrt_matrix_is_rigid(matrix);
    const float determinant = rt_determinant3(matrix);
    const bool is_regular = determinant != 0.0f;
    for (size_t row = 0U; (row < 3U) && is_regular; row++) {
        float line[3];
        for (size_t column = 0U; column < 3U; column++) {
            line[column] = is_rigid ? matrix[rt_at(column, row)]
                                    : (rt_cofactor(matrix, column, row) * (1.0f / determinant));
            result[rt_at(row, column)] = line[column];
        }
        result[rt_at(row, 3U)] = -rt_dot3(&matrix[12], line);
    }
}

/* A row of the matrix, beside that row of the identity. */
typedef struct RtRow {
    float at[8];
} RtRow;

static void rt_subtract_row(RtRow *from, const RtRow *row, float times)
{
    for (size_t i = 0U; i < 8U; i++) {
        from->at[i] -= times * row->at[i];
    }
}

static bool rt_eliminate_below(RtRow *rows, size_t column)
{
    for (size_t row = 3U; row > column; row--) {
        if (!(fabsf(rows[row].at[column]) <= fabsf(rows[row - 1U].at[column]))) {
            RtRow lower;
            lower = rows[row];
            rows[row] = rows[row - 1U];
            rows[row - 1U] = lower;
        }
    }
    const float pivot = rows[column].at[column];
    const bool is_regular = pivot != 0.0f;
    for (size_t row = column + 1U; (row < 4U) && is_regular; row++) {
        rt_subtract_row(&rows[row], &rows[column], rows[row].at[column] / pivot);
    }
    return is_regular;
}

/* Gaussian elimination with partial pivoting. */
static void rt_general_inverse(const float *matrix, float *result)
{
    RtRow rows[4];
    bool is_regular = true;
    for (size_t i = 0U; i < 16U; i++) {
        rows[i % 4U].at[i / 4U] = matrix[i];
        rows[i % 4U].at[4U + (i / 4U)] = ((i % 5U) == 0U) ? 1.0f : 0.0f;
    }
    for (size_t column = 0U; (column < 4U) && is_regular; column++) {
        is_regular = rt_eliminate_below(rows, column);
    }
    for (size_t left = 4U; (left > 0U) && is_regular; left--) {
        const size_t row = left - 1U;
        const float scale = 1.0f / rows[row].at[row];
        for (size_t column = 0U; column < 4U; column++) {
            rows[row].at[4U + column] *= scale;
            result[rt_at(row, column)] = rows[row].at[4U + column];
        }
        for (size_t above = 0U; above < row; above++) {
            rt_subtract_row(&rows[above], &rows[row], rows[above].at[row]);
        }
    }
}

GLRT_API void glrt_matrix_inverse(const float *matrix, float *result)
{
    rt_identity(result);
    if (rt_is_affine(matrix)) {
        rt_affine_inverse(matrix, result);
    } else {
        rt_general_inverse(matrix, result);
    }
}

GLRT_API void glrt_normal_matrix(const float *modelview, float *result)
{
    float inverse[16];
    glrt_matrix_inverse(modelview, inverse);
    for (size_t i = 0U; i < 9U; i++) {
        result[i] = inverse[rt_at(i / 3U, i % 3U)];
    }
}

static float rt_inverse_length(const float *vector)
{
    const float squared = rt_dot3(vector, vector);
    return (squared > 0.0f) ? (1.0f / sqrtf(squared)) : 1.0f;
}

GLRT_API void glrt_normal_scale(const float *modelview, float *result)
{
    float normal[9];
    glrt_normal_matrix(modelview, normal);
    result[0] = rt_inverse_length(&normal[6]);
}

GLRT_API void glrt_vector_normalize(const float *vector, float *result)
{
    const float scale = rt_inverse_length(vector);
    for (size_t i = 0U; i < 3U; i++) {
        result[i] = vector[i] * scale;
    }
}

static void rt_diagonal(double value, double *result)
{
    for (size_t i = 0U; i < 16U; i++) {
        result[i] = ((i % 5U) == 0U) ? value : 0.0;
    }
}

GLRT_API void glrt_matrix_translate(const double *xyz, double *result)
{
    rt_diagonal(1.0, result);
    for (size_t axis = 0U; axis < 3U; axis++) {
        result[12U + axis] = xyz[axis];
    }
}

GLRT_API void glrt_matrix_scale(const double *xyz, double *result)
{
    rt_diagonal(1.0, result);
    for (size_t axis = 0U; axis < 3U; axis++) {
        result[5U * axis] = xyz[axis];
    }
}

GLRT_API void glrt_matrix_rotate(const double *degrees_xyz, double *result)
{
    const double *axis = &degrees_xyz[1];
    const double length = hypot(hypot(axis[0], axis[1]), axis[2]);
    rt_diagonal(1.0, result);
    if (length > 0.0) {
        const double u[3] = {axis[0] / length, axis[1] / length, axis[2] / length};
        const double cross[3][3] = {{0.0, u[2], -u[1]}, {-u[2], 0.0, u[0]}, {u[1], -u[0], 0.0}};
        const double cosine = cos((degrees_xyz[0] * RT_PI) / 180.0);
        const double sine = sin((degrees_xyz[0] * RT_PI) / 180.0);
        for (size_t column = 0U; column < 3U; column++) {
            for (size_t row = 0U; row < 3U; row++) {
                result[rt_at(row, column)] =
                    (u[row] * u[column] * (1.0 - cosine)) +
                    ((row == column) ? cosine : (sine * cross[column][row]));
            }
        }
    }
}

GLRT_API void glrt_matrix_ortho(const double *planes, double *result)
{
    rt_diagonal(1.0, result);
    for (size_t axis = 0U; axis < 3U; axis++) {
        const double low = planes[2U * axis];
        const double high = planes[(2U * axis) + 1U];
        result[5U * axis] = ((axis == 2U) ? -2.0 : 2.0) / (high - low);
        result[12U + axis] = -(high + low) / (high - low);
    }
}

GLRT_API void glrt_matrix_frustum(const double *planes, double *result)
{
    const double front = planes[4];
    const double back = planes[5];
    rt_diagonal(0.0, result);
    result[10] = -(back + front) / (back - front);
    result[11] = -1.0;
    result[14] = (-2.0 * back * front) / (back - front);
    for (size_t axis = 0U; axis < 2U; axis++) {
        const double low = planes[2U * axis];
        const double high = planes[(2U * axis) + 1U];
        result[5U * axis] = (2.0 * front) / (high - low);
        result[8U + axis] = (high + low) / (high - low);
    }
}

GLRT_API void glrt_matrix_perspective(const double *degrees_aspect_near_far, double *result)
{
    const double *given = degrees_aspect_near_far;
    const double top = given[2] * tan((given[0] * RT_PI) / 360.0);
    const double right = top * given[1];
    const double planes[6] = {-right, right, -top, top, given[2], given[3]};
    glrt_matrix_frustum(planes, result);
}

GLRT_API void glrt_matrix_build(void (*builder)(const double *arguments, double *matrix),
                                const float *arguments, size_t count, float *result)
{
    double given[6] = {0.0, 0.0, 0.0, 0.0, 0.0, 0.0};
    double built[16];
    for (size_t i = 0U; (i < count) && (i < 6U); i++) {
        given[i] = (double)arguments[i];
    }
    builder(given, built);
    for (size_t i = 0U; i < 16U; i++) {
        result[i] = (float)built[i];
    }
}

/* An axis along x, y or z keeps its exact 1. */
static void rt_single_rotation(float degrees, const float *axis, float *result)
{
    const float length = sqrtf((axis[0] * axis[0]) + (axis[1] * axis[1]) + (axis[2] * axis[2]));
    const float radians = (float)(((double)degrees * RT_PI) / 180.0);
    const float cosine = cosf(radians);
    const float sine = sinf(radians);
    const bool has_axis = length > 0.0f;
    for (size_t i = 0U; has_axis && (i < 3U); i++) {
        const size_t next = (i + 1U) % 3U;
        const float own = axis[i] / length;
        const float second = axis[next] / length;
        const float third = axis[(i + 2U) % 3U] / length;
        const float shared = (1.0f - cosine) * (own * second);
        if ((second != 0.0f) || (third != 0.0f)) {
            result[rt_at(i, i)] = ((1.0f - cosine) * (own * own)) + cosine;
        }
        result[rt_at(next, i)] = shared + (third * sine);
        result[rt_at(i, next)] = shared - (third * sine);
    }
}

static void rt_single_projection(bool is_frustum, const float *planes, float *result)
{
    for (size_t axis = 0U; axis < 3U; axis++) {
        const float size = planes[(2U * axis) + 1U] - planes[2U * axis];
        const float shift = (planes[(2U * axis) + 1U] + planes[2U * axis]) / size;
        if (!is_frustum) {
            result[rt_at(axis, axis)] = ((axis == 2U) ? -2.0f : 2.0f) / size;
            result[rt_at(axis, 3U)] = -shift;
        } else if (axis < 2U) {
            result[rt_at(axis, axis)] = (2.0f * planes[4]) / size;
            result[rt_at(axis, 2U)] = shift;
        } else {
            result[rt_at(2U, 2U)] = -shift;
            result[rt_at(2U, 3U)] = -(2.0f * planes[5] * planes[4]) / size;
            result[rt_at(3U, 2U)] = -1.0f;
            result[rt_at(3U, 3U)] = 0.0f;
        }
    }
}

GLRT_API void glrt_matrix_of_call(GlrtMatrixCall call, const float *arguments, float *result)
{
    rt_identity(result);
    if (call == GLRT_CALL_ROTATE) {
        rt_single_rotation(arguments[0], &arguments[1], result);
    } else if ((call == GLRT_CALL_ORTHO) || (call == GLRT_CALL_FRUSTUM)) {
        rt_single_projection(call == GLRT_CALL_FRUSTUM, arguments, result);
    } else {
        for (size_t axis = 0U; axis < 3U; axis++) {
            result[rt_at(axis, (call == GLRT_CALL_SCALE) ? axis : 3U)] = arguments[axis];
        }
    }
}

GLRT_API double glrt_power_of_two(double value)
{
    double power = (value <= 1.0) ? 1.0 : value;
    if ((value > 1.0) && (value <= DBL_MAX)) {
        int exponent = 0;
        const double fraction = frexp(value, &exponent);
        power = ldexp(1.0, (fraction == 0.5) ? (exponent - 1) : exponent);
    }
    return power;
}
