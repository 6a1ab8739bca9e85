#ifndef GLSTEP_TESTS_GLSC2_LAYER_FIXTURE_H
#define GLSTEP_TESTS_GLSC2_LAYER_FIXTURE_H

#include "glsc2/layer/rules.h"
#include "tests/support/test.h"

/* Drivers as they come, and held to ES 2.0. */
enum { DRIVER_MODES = 2 };

void open_context(int mode);
void close_context(void);

GLuint bound_buffer(void);
GLuint bound_texture(GLsizei width, GLsizei height);
GLuint bound_renderbuffer(GLenum format, GLsizei side);
/* With a 4x4 colour texture. */
GLuint bound_framebuffer(void);

typedef struct Binary {
    GLenum format;
    GLsizei size;
    void *data;
} Binary;

/* Has the attribute `position` and the uniforms `vec4 color` and `mat2 turn`. */
Binary compile_binary(void);
GLuint used_program(void);
/* Has the attribute `position`, and draws the middle of the sampler `image`. */
GLuint used_sampling_program(void);
/* Covers a 4x4 target, at that depth in clip coordinates. */
void draw_everywhere(GLuint program, GLfloat z);

void attach_renderbuffer(GLenum attachment, GLuint name);

#endif
