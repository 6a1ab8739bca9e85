/* Adds its masked edges to a float image, in three passes of OpenGL 1.3. With words, it is a port
 * that has not left that level yet. */
#include "original.h"

enum { WIDTH = 40, HEIGHT = 24, RECT = GL_TEXTURE_RECTANGLE_ARB };

static GLuint new_image(const float *values)
{
    const GLuint texture = make_texture(RECT, GL_RGBA32F_ARB, WIDTH, HEIGHT, GL_CLAMP_TO_EDGE);
    if (values)
        glTexSubImage2D(RECT, 0, 0, 0, WIDTH, HEIGHT, GL_LUMINANCE, GL_FLOAT, values);
    return texture;
}

static void draw(GLuint target, float shift)
{
    attach_target(0, RECT, target);
    if (!has("arrays")) {
        draw_quad(WIDTH, HEIGHT, WIDTH, HEIGHT);
        return;
    }
    static const float corners[] = {0, 0, WIDTH, 0, WIDTH, HEIGHT, 0, HEIGHT};
    float places[8];
    for (int i = 0; i < 8; i++)
        places[i] = corners[i] + shift;
    glEnableClientState(GL_VERTEX_ARRAY);
    glEnableClientState(GL_TEXTURE_COORD_ARRAY);
    glVertexPointer(2, GL_FLOAT, 0, corners);
    glTexCoordPointer(2, GL_FLOAT, 0, places);
    glDrawArrays(GL_TRIANGLE_FAN, 0, 4);
}

int main(int argc, char **argv)
{
    static float pixels[WIDTH * HEIGHT], weights[WIDTH * HEIGHT], result[WIDTH * HEIGHT];
    fill_floats(pixels, WIDTH, HEIGHT, 1);
    fill_floats(weights, WIDTH, HEIGHT, 2);
    open_window(argc, argv);
    set_pixel_view(WIDTH, HEIGHT);
    GLuint mask = has("reordered") ? new_image(weights) : 0;
    const GLuint image = new_image(pixels);
    mask = mask ? mask : new_image(weights);
    const GLuint slope = new_image(NULL), smooth = new_image(NULL), sum = new_image(NULL);

    use_assembly("!!ARBfp1.0\n"
                 "TEMP at, taps;\n"
                 "SUB at, fragment.texcoord[0], program.local[0];\n"
                 "TEX taps.x, at, texture[0], RECT;\n"
                 "TEX taps.y, fragment.texcoord[0], texture[0], RECT;\n"
                 "ADD at, fragment.texcoord[0], program.local[0];\n"
                 "TEX taps.z, at, texture[0], RECT;\n"
                 "DP3 result.color, taps, program.local[1];\n"
                 "END\n");
    glProgramLocalParameter4fARB(GL_FRAGMENT_PROGRAM_ARB, 0, 1, 0, 0, 0);
    glProgramLocalParameter4fARB(GL_FRAGMENT_PROGRAM_ARB, 1, -0.7F, 0.1F, 0.7F, 0);
    bind_unit(0, RECT, image);
    draw(slope, 0);
    if (!has("stale-stride"))
        glProgramLocalParameter4fARB(GL_FRAGMENT_PROGRAM_ARB, 0, 0, 1, 0, 0);
    glProgramLocalParameter4fARB(GL_FRAGMENT_PROGRAM_ARB, 1, 0.3F, 0.4F, 0.3F, 0);
    bind_unit(0, RECT, slope);
    draw(smooth, 0);

    use_assembly("!!ARBfp1.0\n"
                 "TEMP image, edge, mask;\n"
                 "TEX image, fragment.texcoord[0], texture[0], RECT;\n"
                 "TEX edge, fragment.texcoord[0], texture[1], RECT;\n"
                 "TEX mask, fragment.texcoord[0], texture[2], RECT;\n"
                 "MUL edge, edge, mask;\n"
                 "MAD result.color, edge, 0.35, image;\n"
                 "END\n");
    bind_unit(0, RECT, image);
    bind_unit(1, RECT, smooth);
    bind_unit(2, RECT, mask);
    draw(sum, has("half-texel") ? 0.5F : 0);

    glReadPixels(0, 0, WIDTH, HEIGHT, GL_RED, GL_FLOAT, result);
    write_result(result, sizeof result);
    return 0;
}
