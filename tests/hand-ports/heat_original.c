/* Spreads four kinds of heat over a torus, by ping-pong in OpenGL 2.0. */
#include "original.h"

enum { WIDTH = 32, HEIGHT = 16, TURNS = 10 };

static GLuint new_field(unsigned seed)
{
    static float values[WIDTH * HEIGHT * 4];
    const GLuint texture = make_texture(GL_TEXTURE_2D, GL_RGBA32F_ARB, WIDTH, HEIGHT, GL_REPEAT);
    if (seed) {
        fill_floats(values, WIDTH * 4, HEIGHT, seed);
        glTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, WIDTH, HEIGHT, GL_RGBA, GL_FLOAT, values);
    }
    return texture;
}

int main(int argc, char **argv)
{
    static float result[WIDTH * HEIGHT * 4];
    open_window(argc, argv);
    set_pixel_view(WIDTH, HEIGHT);
    const GLuint fields[] = {new_field(5), new_field(0)};
    const GLuint sources = new_field(6);
    const GLuint program =
        use_glsl("uniform sampler2D field, sources;\n"
                 "uniform vec2 texel;\n"
                 "uniform float rate;\n"
                 "vec4 near(float x, float y)\n"
                 "{ return texture2D(field, gl_TexCoord[0].xy + vec2(x, y) * texel); }\n"
                 "void main() {\n"
                 "  vec4 here = near(0., 0.);\n"
                 "  vec4 around = near(-1., 0.) + near(1., 0.) + near(0., -1.) + near(0., 1.);\n"
                 "  gl_FragColor = here + rate * (around - 4.0 * here)\n"
                 "               + 0.05 * texture2D(sources, gl_TexCoord[0].xy);\n"
                 "}\n");
    glUniform1i(glGetUniformLocation(program, "sources"), 1);
    glUniform2f(glGetUniformLocation(program, "texel"), 1.0F / WIDTH, 1.0F / HEIGHT);
    glUniform1f(glGetUniformLocation(program, "rate"), 0.15F);
    bind_unit(1, GL_TEXTURE_2D, sources);
    for (int turn = 0; turn < TURNS; turn++) {
        bind_unit(0, GL_TEXTURE_2D, fields[turn % 2]);
        attach_target(0, GL_TEXTURE_2D, fields[1 - turn % 2]);
        draw_quad(WIDTH, HEIGHT, 1, 1);
    }
    glReadPixels(0, 0, WIDTH, HEIGHT, GL_RGBA, GL_FLOAT, result);
    write_result(result, sizeof result);
    return 0;
}
