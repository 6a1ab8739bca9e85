/* y = y + alpha * x + beta, many times over, as it was written for a GeForce 6: ARB assembly,
 * NVIDIA's float format, and a ping-pong between two attachments. Only NVIDIA's driver runs it.
 * After the seed and the file, it can be given ALPHA ITERATIONS LENGTH. */
#include "common.h"

#include <GL/glut.h>
#include <string.h>

enum { MOST_SIDE = 32, MOST_LENGTH = MOST_SIDE * MOST_SIDE * 4 };

static float alpha = 1.0F / 9;
static int iterations = 25, length = MOST_LENGTH, side = MOST_SIDE;

static const char source[] = "!!ARBfp1.0\n"
                             "# One step of SAXPY\n"
                             "PARAM alpha = program.local[0];\n"
                             "PARAM beta = program.env[3];\n"
                             "TEMP x, y;\n"
                             "TEX y, fragment.texcoord[0], texture[0], RECT;\n"
                             "TEX x, fragment.texcoord[0], texture[1], RECT;\n"
                             "MAD y, x, alpha, y;\n"
                             "ADD result.color, y, beta;\n"
                             "END\n";

static GLuint make_vector(void)
{
    return make_texture(GL_TEXTURE_RECTANGLE_NV, GL_FLOAT_RGBA32_NV, side, side, GL_CLAMP);
}

static void load_program(void)
{
    GLuint program;
    glGenProgramsARB(1, &program);
    glBindProgramARB(GL_FRAGMENT_PROGRAM_ARB, program);
    glProgramStringARB(GL_FRAGMENT_PROGRAM_ARB, GL_PROGRAM_FORMAT_ASCII_ARB,
                       (GLsizei)strlen(source), source);
    glProgramLocalParameter4fARB(GL_FRAGMENT_PROGRAM_ARB, 0, alpha, alpha, alpha, alpha);
    glProgramEnvParameter4dARB(GL_FRAGMENT_PROGRAM_ARB, 3, 0.1, 0.2, 0.3, 0.4);
    glEnable(GL_FRAGMENT_PROGRAM_ARB);
}

/* The textures are the smallest squares that hold the vectors. */
static void read_problem(char **words)
{
    alpha = strtof(words[0], NULL);
    iterations = (int)strtol(words[1], NULL, 10);
    length = (int)strtol(words[2], NULL, 10);
    if (length < 1 || length > MOST_LENGTH)
        die("the length runs from 1 to 4096");
    for (side = 1; side * side * 4 < length;)
        side++;
}

int main(int argc, char **argv)
{
    static float x[MOST_LENGTH], y[MOST_LENGTH];
    glutInit(&argc, argv);
    read_arguments(argc, argv);
    if (argc > 5)
        read_problem(&argv[3]);
    glutCreateWindow("saxpy");
    glewInit();
    if (!GLEW_NV_float_buffer)
        die("this program needs GL_NV_float_buffer");
    for (int i = 0; i < length; i++) {
        x[i] = random_float();
        y[i] = 100 * random_float() - 50;
    }

    bind_new_framebuffer();
    set_pixel_view(side, side);
    GLuint y_textures[2];
    for (GLenum i = 0; i < 2; i++) {
        y_textures[i] = make_vector();
        glFramebufferTexture2DEXT(GL_FRAMEBUFFER_EXT, GL_COLOR_ATTACHMENT0_EXT + i,
                                  GL_TEXTURE_RECTANGLE_NV, y_textures[i], 0);
    }
    check_framebuffer();
    glDrawBuffer(GL_COLOR_ATTACHMENT0_EXT);
    glRasterPos2i(0, 0);
    glDrawPixels(side, side, GL_RGBA, GL_FLOAT, y);
    glActiveTextureARB(GL_TEXTURE1_ARB);
    make_vector();
    glTexSubImage2D(GL_TEXTURE_RECTANGLE_NV, 0, 0, 0, side, side, GL_RGBA, GL_FLOAT, x);
    glActiveTextureARB(GL_TEXTURE0_ARB);

    load_program();
    GLenum latest = 0;
    for (int i = 0; i < iterations; i++) {
        glBindTexture(GL_TEXTURE_RECTANGLE_NV, y_textures[latest]);
        latest = 1 - latest;
        glDrawBuffer(GL_COLOR_ATTACHMENT0_EXT + latest);
        draw_quad(side, side, (float)side, (float)side);
    }
    glReadBuffer(GL_COLOR_ATTACHMENT0_EXT + latest);
    glReadPixels(0, 0, side, side, GL_RGBA, GL_FLOAT, y);
    save(y, (size_t)length * sizeof *y);
    printf("y[0] = %g\n", y[0]);
    return 0;
}
