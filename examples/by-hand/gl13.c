/* The original: an unsharp mask of a float image, in three passes. It uses OpenGL 1.3 with ARB
 * assembly, rectangle textures and immediate mode. */
#include <GL/glew.h>
#include <GL/glut.h>
#include <string.h>

#include "host.h"

static const char blur_source[] = "!!ARBfp1.0\n"
                                  "PARAM step = program.local[0];\n"
                                  "TEMP at, before, here, after;\n"
                                  "SUB at, fragment.texcoord[0], step;\n"
                                  "TEX before, at, texture[0], RECT;\n"
                                  "TEX here, fragment.texcoord[0], texture[0], RECT;\n"
                                  "ADD at, fragment.texcoord[0], step;\n"
                                  "TEX after, at, texture[0], RECT;\n"
                                  "ADD before, before, after;\n"
                                  "MUL before, before, 0.25;\n"
                                  "MAD result.color, here, 0.5, before;\n"
                                  "END\n";

static const char sharpen_source[] = "!!ARBfp1.0\n"
                                     "PARAM amount = program.local[0];\n"
                                     "TEMP sharp, soft, detail;\n"
                                     "TEX sharp, fragment.texcoord[0], texture[0], RECT;\n"
                                     "TEX soft, fragment.texcoord[0], texture[1], RECT;\n"
                                     "SUB detail, sharp, soft;\n"
                                     "MAD result.color, detail, amount.x, sharp;\n"
                                     "END\n";

static void use_program(const char *source)
{
    GLuint program;
    glGenProgramsARB(1, &program);
    glBindProgramARB(GL_FRAGMENT_PROGRAM_ARB, program);
    glProgramStringARB(GL_FRAGMENT_PROGRAM_ARB, GL_PROGRAM_FORMAT_ASCII_ARB,
                       (GLsizei)strlen(source), source);
    glEnable(GL_FRAGMENT_PROGRAM_ARB);
}

static GLuint make_texture(const float *values)
{
    GLuint texture;
    glGenTextures(1, &texture);
    glBindTexture(GL_TEXTURE_RECTANGLE_ARB, texture);
    glTexParameteri(GL_TEXTURE_RECTANGLE_ARB, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    glTexParameteri(GL_TEXTURE_RECTANGLE_ARB, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
    glTexImage2D(GL_TEXTURE_RECTANGLE_ARB, 0, GL_RGBA32F_ARB, width, height, 0, GL_LUMINANCE,
                 GL_FLOAT, values);
    return texture;
}

static void draw(GLuint first, GLuint second, GLuint target)
{
    glActiveTexture(GL_TEXTURE1);
    glBindTexture(GL_TEXTURE_RECTANGLE_ARB, second);
    glActiveTexture(GL_TEXTURE0);
    glBindTexture(GL_TEXTURE_RECTANGLE_ARB, first);
    glFramebufferTexture2DEXT(GL_FRAMEBUFFER_EXT, GL_COLOR_ATTACHMENT0_EXT,
                              GL_TEXTURE_RECTANGLE_ARB, target, 0);
    glBegin(GL_QUADS);
    glTexCoord2i(0, 0);
    glVertex2i(-1, -1);
    glTexCoord2i(width, 0);
    glVertex2i(1, -1);
    glTexCoord2i(width, height);
    glVertex2i(1, 1);
    glTexCoord2i(0, height);
    glVertex2i(-1, 1);
    glEnd();
}

int main(int argc, char **argv)
{
    start(argc, argv);
    glutInit(&argc, argv);
    glutCreateWindow("sharpen");
    glewInit();

    const GLuint source = make_texture(image);
    const GLuint rows = make_texture(NULL);
    const GLuint blurred = make_texture(NULL);
    const GLuint sharpened = make_texture(NULL);
    GLuint framebuffer;
    glGenFramebuffersEXT(1, &framebuffer);
    glBindFramebufferEXT(GL_FRAMEBUFFER_EXT, framebuffer);
    glViewport(0, 0, width, height);

    use_program(blur_source);
    glProgramLocalParameter4fARB(GL_FRAGMENT_PROGRAM_ARB, 0, 1, 0, 0, 0);
    draw(source, 0, rows);
    glProgramLocalParameter4fARB(GL_FRAGMENT_PROGRAM_ARB, 0, 0, 1, 0, 0);
    draw(rows, 0, blurred);
    use_program(sharpen_source);
    glProgramLocalParameter4fARB(GL_FRAGMENT_PROGRAM_ARB, 0, AMOUNT, 0, 0, 0);
    draw(source, blurred, sharpened);

    glReadPixels(0, 0, width, height, GL_RED, GL_FLOAT, result);
    return finish();
}
