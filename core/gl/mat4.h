/* 4 by 4 matrices in GL's column order. They work in single precision, as drivers do, so that state
 * which a step or a capture derives has the bits that the driver would have given it. */
#ifndef GLSTEP_CORE_GL_MAT4_H
#define GLSTEP_CORE_GL_MAT4_H

#include <stdbool.h>

typedef struct Mat4 {
    float m[16];
} Mat4;

Mat4 mat4_of(const float values[16]);
Mat4 mat4_identity(void);
Mat4 mat4_multiply(Mat4 left, Mat4 right);
Mat4 mat4_transpose(Mat4 matrix);
/* A singular matrix gives the identity. */
Mat4 mat4_inverse(Mat4 matrix);
/* `result` may be `vector`. */
void mat4_transform(Mat4 matrix, const float vector[4], float result[4]);

bool mat4_is_identity(Mat4 matrix);
/* Whether it only turns and moves, to within rounding. */
bool mat4_is_rigid(Mat4 matrix);

/* Leaves a zero vector alone. */
void vector3_normalize(float vector[3]);

#endif
