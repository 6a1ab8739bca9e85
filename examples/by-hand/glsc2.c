/* The third edit, to OpenGL SC 2.0: program binaries, storage that is given once, and a read that
 * knows the size of its buffer. */
#include <GLSC2/glsc2.h>

#include "container.h"
#include "context.h"
#include "passes.h"

static GLuint load(const char *path)
{
    size_t size;
    char *file = read_file(path, &size);
    Binary binary;
    if (!find_binary(file, size, &binary))
        die("a program binary is cut short");
    const GLuint program = glCreateProgram();
    glProgramBinary(program, binary.format, binary.data, binary.size);
    free(file);
    GLint linked;
    glGetProgramiv(program, GL_LINK_STATUS, &linked);
    if (!linked)
        die("a program binary is for another driver: make clean, and make again");
    return program;
}

static GLuint make_texture(const float *values)
{
    const GLuint texture = new_texture();
    glTexStorage2D(GL_TEXTURE_2D, 1, GL_RGBA8, width, height);
    if (values)
        glTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, width, height, GL_RGBA, GL_UNSIGNED_BYTE, values);
    return texture;
}

int main(int argc, char **argv)
{
    start(argc, argv);
    open_context();
    const GLuint blur = load("blur.glsb");
    const GLuint sharpen = load("sharpen.glsb");
    run_passes(blur, sharpen, make_texture);
    glReadnPixels(0, 0, width, height, GL_RGBA, GL_UNSIGNED_BYTE, sizeof result, result);
    return finish();
}
