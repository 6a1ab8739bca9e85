/* What a level's fft.c supplies to the shared schedule: the way to make a texture, a program, a
 * quad and a shader's constants in its API. */
#ifndef GLSTEP_FFT_DIALECT_H
#define GLSTEP_FFT_DIALECT_H

#include "fft/version.h"

enum { QUAD_CORNERS = 4, QUAD_SETS = 2 };

/* A position in texels, and the two sets of coordinates that are interpolated for the shader. */
typedef struct Corner {
    float position[2];
    float sets[QUAD_SETS][4];
} Corner;

typedef struct Quad {
    Corner corners[QUAD_CORNERS]; /* counter-clockwise */
} Quad;
typedef VEC(Quad) Quads;

typedef struct Constant {
    const char *name;
    float value[4];
} Constant;
typedef VEC(Constant) Constants;

typedef enum Contents { CONTENTS_POINTS, CONTENTS_TWIDDLES } Contents;

typedef struct FftDialect {
    /* A texel holds one number, so real and imaginary parts have a texture each, and a draw has one
     * target. Twiddles are then fixed point (fft/twiddle.h). */
    bool packed;
    bool normalized; /* texture coordinates run from 0 to 1, and not over texels */

    Texture *(*add_texture)(Pipeline *pipeline, const char *name, Contents contents, int width,
                            int height);
    /* A kernel's name is that of its shader file. docs/fft.md lists them. */
    Program *(*add_program)(Pipeline *pipeline, const char *kernel);
    Geometry *(*add_geometry)(Pipeline *pipeline, const char *name, const Quads *quads);
    /* The last step in making a draw: sets its constants, and maps positions to its viewport. */
    void (*finish_draw)(Arena *arena, Draw *draw, const Constants *constants);
} FftDialect;

/* Builds the pipeline that FftVersion describes. */
Pipeline *fft_schedule(Arena *arena, const FftDialect *dialect, const FftProblem *problem,
                       const Limits *limits, Error *error);

/* For the levels with vertex buffers: two triangles a quad, with the attributes `position`,
 * `first_set` and `second_set`. */
NEVER_NULL Geometry *fft_add_triangles(Pipeline *pipeline, const char *name, const Quads *quads);
/* For the levels with GLSL: each constant as a vec4 uniform, and the vec2 `clip_scale`. */
void fft_set_uniforms(Arena *arena, Draw *draw, const Constants *constants);

#endif
