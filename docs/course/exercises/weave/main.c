/* Sharpens an array, and weaves it twice. The program that you port in the exercises. */
#define GL_GLEXT_PROTOTYPES
#include <GL/gl.h>

#include "course.h"

#define TARGET GL_TEXTURE_RECTANGLE_ARB

static GLuint make_program(const char *path)
{
    File text;
    read_file(path, &text);
    GLuint program;
    glGenProgramsARB(1, &program);
    glBindProgramARB(GL_FRAGMENT_PROGRAM_ARB, program);
    glProgramStringARB(GL_FRAGMENT_PROGRAM_ARB, GL_PROGRAM_FORMAT_ASCII_ARB, text.size, text.bytes);
    if (glGetError() != GL_NO_ERROR)
        die(path, (const char *)glGetString(GL_PROGRAM_ERROR_STRING_ARB));
    glEnable(GL_FRAGMENT_PROGRAM_ARB);
    return program;
}

static GLuint make_texture(const float *values)
{
    GLuint texture;
    glGenTextures(1, &texture);
    glBindTexture(TARGET, texture);
    glTexParameteri(TARGET, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    glTexParameteri(TARGET, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
    glTexImage2D(TARGET, 0, GL_LUMINANCE32F_ARB, WIDTH, HEIGHT, 0, GL_LUMINANCE, GL_FLOAT, values);
    return texture;
}

static void sample(GLenum unit, GLuint texture)
{
    glActiveTexture(unit);
    glBindTexture(TARGET, texture);
}

static void attach(GLenum attachment, GLuint texture)
{
    glFramebufferTexture2DEXT(GL_FRAMEBUFFER_EXT, attachment, TARGET, texture, 0);
}

/* Leaves the table on unit 2. Its red says whether a row takes the higher value or the lower. */
static void make_pattern(void)
{
    static const GLubyte rows[4][4] = {{0}, {255}, {255}, {0}};
    GLuint texture;
    glGenTextures(1, &texture);
    glActiveTexture(GL_TEXTURE2);
    glBindTexture(GL_TEXTURE_1D, texture);
    glTexParameteri(GL_TEXTURE_1D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    glTexParameteri(GL_TEXTURE_1D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
    glTexImage1D(GL_TEXTURE_1D, 0, GL_RGBA, 4, 0, GL_RGBA, GL_UNSIGNED_BYTE, rows);
}

static void corner(float x, float y)
{
    glTexCoord2f(x, y);
    glVertex2f(x, y);
}

/* The colour is a gain. */
static void draw(void)
{
    const float middle = WIDTH / 2.0F;
    glColor3f(0.5F, 0, 0);
    glBegin(GL_QUADS);
    corner(0, 0);
    corner(middle, 0);
    corner(middle, HEIGHT);
    corner(0, HEIGHT);
    glColor3f(2, 0, 0);
    corner(middle, 0);
    corner(WIDTH, 0);
    corner(WIDTH, HEIGHT);
    corner(middle, HEIGHT);
    glEnd();
}

static void project(float left, float right)
{
    glMatrixMode(GL_PROJECTION);
    glLoadIdentity();
    glOrtho(left, right, 0, HEIGHT, -1, 1);
}

int main(int argc, char **argv)
{
    float input[COUNT], result[COUNT];
    start(argc, argv, input);
    open_context(EGL_OPENGL_API);

    float sharp[COUNT];
    for (int i = 0; i < COUNT; i++) {
        const int right = i % WIDTH < WIDTH - 1 ? i + 1 : i;
        sharp[i] = 2 * input[right] - input[i];
    }

    const GLuint order = make_program("order.fp");
    const GLuint choose = make_program("choose.fp");
    const GLuint cloth = make_texture(sharp);
    const GLuint low = make_texture(NULL);
    const GLuint high = make_texture(NULL);
    const GLuint woven = make_texture(NULL);
    make_pattern();
    GLuint framebuffer;
    glGenFramebuffersEXT(1, &framebuffer);
    glBindFramebufferEXT(GL_FRAMEBUFFER_EXT, framebuffer);
    glViewport(0, 0, WIDTH, HEIGHT);
    glClearColor(1, 0, 0, 0);

    for (int turn = 0; turn < 2; turn++) {
        glBindProgramARB(GL_FRAGMENT_PROGRAM_ARB, order);
        glProgramLocalParameter4fARB(GL_FRAGMENT_PROGRAM_ARB, 0, -6.01F, 0, 0, 0);
        project(0, WIDTH);
        sample(GL_TEXTURE0, cloth);
        attach(GL_COLOR_ATTACHMENT0_EXT, low);
        attach(GL_COLOR_ATTACHMENT1_EXT, high);
        glDrawBuffersARB(2, (const GLenum[]){GL_COLOR_ATTACHMENT0_EXT, GL_COLOR_ATTACHMENT1_EXT});
        glClear(GL_COLOR_BUFFER_BIT);
        draw();
        attach(GL_COLOR_ATTACHMENT1_EXT, 0);
        glDrawBuffer(GL_COLOR_ATTACHMENT0_EXT);

        glBindProgramARB(GL_FRAGMENT_PROGRAM_ARB, choose);
        project(WIDTH, 0);
        sample(GL_TEXTURE0, low);
        sample(GL_TEXTURE1, high);
        attach(GL_COLOR_ATTACHMENT0_EXT, woven);
        draw();

        sample(GL_TEXTURE0, cloth);
        glCopyTexSubImage2D(TARGET, 0, 0, 0, 0, 0, WIDTH, HEIGHT);
    }

    glReadPixels(0, 0, WIDTH, HEIGHT, GL_RED, GL_FLOAT, result);
    glDeleteFramebuffersEXT(1, &framebuffer);
    return finish(result);
}
