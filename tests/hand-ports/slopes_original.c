/* Writes both slopes of a terrain in one pass of OpenGL 2.0, then its roughness, then that at half
 * the size. It reads the eastward slope and the small roughness. */
#include "original.h"

enum { WIDTH = 24, HEIGHT = 20, RECT = GL_TEXTURE_RECTANGLE_ARB };

static GLuint new_map(int width, int height)
{
    return make_texture(RECT, GL_RGBA32F_ARB, width, height, GL_CLAMP_TO_EDGE);
}

static void read_map(GLuint texture, int width, int height)
{
    static float values[WIDTH * HEIGHT];
    attach_target(0, RECT, texture);
    glReadPixels(0, 0, width, height, GL_RED, GL_FLOAT, values);
    write_result(values, sizeof(float) * (size_t)(width * height));
}

#define LOOK_UP                                                                                    \
    "#extension GL_ARB_texture_rectangle : enable\n"                                               \
    "uniform sampler2DRect a, b;\n"                                                                \
    "#define AT(map, x, y) texture2DRect(map, gl_TexCoord[0].xy + vec2(x, y))\n"

int main(int argc, char **argv)
{
    static float heights[WIDTH * HEIGHT];
    fill_floats(heights, WIDTH, HEIGHT, 7);
    open_window(argc, argv);
    const GLuint east = new_map(WIDTH, HEIGHT), north = new_map(WIDTH, HEIGHT);
    const GLuint rough = new_map(WIDTH, HEIGHT), small = new_map(WIDTH / 2, HEIGHT / 2);
    new_map(WIDTH, HEIGHT);
    glTexSubImage2D(RECT, 0, 0, 0, WIDTH, HEIGHT, GL_LUMINANCE, GL_FLOAT, heights);

    use_glsl(LOOK_UP "void main() {\n"
                     "  gl_FragData[0] = 0.5 * (AT(a, 1, 0) - AT(a, -1, 0));\n"
                     "  gl_FragData[1] = 0.5 * (AT(a, 0, 1) - AT(a, 0, -1));\n"
                     "}\n");
    attach_target(0, RECT, east);
    attach_target(1, RECT, north);
    glDrawBuffers(2, (GLenum[]){GL_COLOR_ATTACHMENT0_EXT, GL_COLOR_ATTACHMENT1_EXT});
    set_pixel_view(WIDTH, HEIGHT);
    draw_quad(WIDTH, HEIGHT, WIDTH, HEIGHT);
    attach_target(1, RECT, 0);
    glDrawBuffer(GL_COLOR_ATTACHMENT0_EXT);

    const GLuint program =
        use_glsl(LOOK_UP "void main() {\n"
                         "  vec4 east = AT(a, 0, 0), north = AT(b, 0, 0);\n"
                         "  gl_FragColor = sqrt(east * east + 2.5 * north * north);\n"
                         "}\n");
    glUniform1i(glGetUniformLocation(program, "b"), 1);
    bind_unit(1, RECT, north);
    bind_unit(0, RECT, east);
    attach_target(0, RECT, rough);
    draw_quad(WIDTH, HEIGHT, WIDTH, HEIGHT);

    use_glsl(LOOK_UP "void main() {\n"
                     "  gl_FragColor = 0.25 * (AT(a, -.5, -.5) + AT(a, .5, -.5)\n"
                     "                       + AT(a, -.5, .5) + AT(a, .5, .5));\n"
                     "}\n");
    bind_unit(0, RECT, rough);
    attach_target(0, RECT, small);
    set_pixel_view(WIDTH / 2, HEIGHT / 2);
    draw_quad(WIDTH / 2, HEIGHT / 2, WIDTH, HEIGHT);

    read_map(east, WIDTH, HEIGHT);
    read_map(small, WIDTH / 2, HEIGHT / 2);
    return 0;
}
