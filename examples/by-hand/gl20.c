/* The first edit, to OpenGL 2.0: GLSL, 2D textures, and triangles from a buffer. */
#include <GL/glew.h>
#include <GL/glut.h>

#include "compile.h"
#include "passes.h"

static GLuint make_texture(const float *values)
{
    const GLuint texture = new_texture();
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA32F_ARB, width, height, 0, GL_LUMINANCE, GL_FLOAT,
                 values);
    return texture;
}

int main(int argc, char **argv)
{
    start(argc, argv);
    glutInit(&argc, argv);
    glutCreateWindow("sharpen");
    glewInit();
    const GLuint blur = compile("plain.glsl", "blur.frag");
    const GLuint sharpen = compile("plain.glsl", "sharpen.frag");
    run_passes(blur, sharpen, make_texture);
    glReadPixels(0, 0, width, height, GL_RED, GL_FLOAT, result);
    return finish();
}
