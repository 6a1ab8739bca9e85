/* The second edit, to OpenGL ES 2.0: a float travels as the four bytes of a texel. The processor
 * must be little-endian. */
#include <GLES2/gl2.h>

#include "compile.h"
#include "context.h"
#include "passes.h"

static GLuint make_texture(const float *values)
{
    const GLuint texture = new_texture();
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA, width, height, 0, GL_RGBA, GL_UNSIGNED_BYTE, values);
    return texture;
}

int main(int argc, char **argv)
{
    start(argc, argv);
    open_context();
    const GLuint blur = compile("packed.glsl", "blur.frag");
    const GLuint sharpen = compile("packed.glsl", "sharpen.frag");
    run_passes(blur, sharpen, make_texture);
    glReadPixels(0, 0, width, height, GL_RGBA, GL_UNSIGNED_BYTE, result);
    return finish();
}
