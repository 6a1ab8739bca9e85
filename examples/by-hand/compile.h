/* Compiles GLSL, at the two levels that can. Include the level's GL header first. */
#ifndef BY_HAND_COMPILE_H
#define BY_HAND_COMPILE_H

#include "host.h"

/* The shader is the text of the files, one after the other. There are at most two. */
static inline void attach(GLuint program, GLenum stage, const char *const *files, int count)
{
    char *texts[2];
    size_t size;
    for (int i = 0; i < count; i++)
        texts[i] = read_file(files[i], &size);
    const GLuint shader = glCreateShader(stage);
    glShaderSource(shader, count, (const char *const *)texts, NULL);
    glCompileShader(shader);
    glAttachShader(program, shader);
    for (int i = 0; i < count; i++)
        free(texts[i]);
}

/* `storage` is the file that defines load() and store() for the fragment shader. */
static inline GLuint compile(const char *storage, const char *fragment)
{
    const GLuint program = glCreateProgram();
    attach(program, GL_VERTEX_SHADER, (const char *[]){"quad.vert"}, 1);
    attach(program, GL_FRAGMENT_SHADER, (const char *[]){storage, fragment}, 2);
    GLint linked;
    glLinkProgram(program);
    glGetProgramiv(program, GL_LINK_STATUS, &linked);
    if (!linked)
        die("the shaders do not link");
    return program;
}

#endif
