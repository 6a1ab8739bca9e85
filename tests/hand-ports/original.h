/* What the originals share: GLUT, framebuffer objects and immediate mode. */
#ifndef HAND_PORTS_ORIGINAL_H
#define HAND_PORTS_ORIGINAL_H

#include "examples/legacy/common.h"

#include <GL/glut.h>

#include "host.h"

static inline void open_window(int argc, char **argv)
{
    words = argv;
    glutInit(&argc, argv);
    glutCreateWindow("original");
    glewInit();
    bind_new_framebuffer();
}

static inline void use_assembly(const char *source)
{
    GLuint program;
    glGenProgramsARB(1, &program);
    glBindProgramARB(GL_FRAGMENT_PROGRAM_ARB, program);
    glProgramStringARB(GL_FRAGMENT_PROGRAM_ARB, GL_PROGRAM_FORMAT_ASCII_ARB,
                       (GLsizei)strlen(source), source);
    glEnable(GL_FRAGMENT_PROGRAM_ARB);
}

static inline GLuint use_glsl(const char *source)
{
    const GLuint program = glCreateProgram();
    attach_shader(program, GL_FRAGMENT_SHADER, source);
    link_and_use(program);
    return program;
}

static inline void bind_unit(unsigned unit, GLenum kind, GLuint texture)
{
    glActiveTexture(GL_TEXTURE0 + unit);
    glBindTexture(kind, texture);
}

static inline void attach_target(unsigned index, GLenum kind, GLuint texture)
{
    glFramebufferTexture2DEXT(GL_FRAMEBUFFER_EXT, GL_COLOR_ATTACHMENT0_EXT + index, kind, texture,
                              0);
}

#endif
