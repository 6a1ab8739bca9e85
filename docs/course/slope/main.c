/* How steep is a landscape? The program that the lessons carry from GL 1.3 to SC 2.0. */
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
    glTexParameteri(TARGET, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_BORDER);
    glTexParameteri(TARGET, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_BORDER);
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

static void draw(void)
{
    glBegin(GL_QUADS);
    glMultiTexCoord1f(GL_TEXTURE1, 0.5F); /* the weight */
    glTexCoord2f(0, 0);
    glVertex2f(0, 0);
    glTexCoord2f(WIDTH, 0);
    glVertex2f(WIDTH, 0);
    glTexCoord2f(WIDTH, HEIGHT);
    glVertex2f(WIDTH, HEIGHT);
    glTexCoord2f(0, HEIGHT);
    glVertex2f(0, HEIGHT);
    glEnd();
}

int main(int argc, char **argv)
{
    float heights[COUNT], result[COUNT];
    start(argc, argv, heights);
    open_context(EGL_OPENGL_API);

    const GLuint rise = make_program("rise.fp");
    const GLuint combine = make_program("combine.fp");
    const GLuint ground = make_texture(heights);
    const GLuint east = make_texture(NULL);
    const GLuint north = make_texture(NULL);
    const GLuint steepness = make_texture(NULL);
    GLuint framebuffer;
    glGenFramebuffersEXT(1, &framebuffer);
    glBindFramebufferEXT(GL_FRAMEBUFFER_EXT, framebuffer);
    glViewport(0, 0, WIDTH, HEIGHT);
    glMatrixMode(GL_PROJECTION);
    glOrtho(0, WIDTH, 0, HEIGHT, -1, 1);

    glBindProgramARB(GL_FRAGMENT_PROGRAM_ARB, rise);
    sample(GL_TEXTURE0, ground);
    attach(GL_COLOR_ATTACHMENT0_EXT, east);
    attach(GL_COLOR_ATTACHMENT1_EXT, north);
    glDrawBuffersARB(2, (const GLenum[]){GL_COLOR_ATTACHMENT0_EXT, GL_COLOR_ATTACHMENT1_EXT});
    draw();
    attach(GL_COLOR_ATTACHMENT1_EXT, 0);
    glDrawBuffer(GL_COLOR_ATTACHMENT0_EXT);

    glBindProgramARB(GL_FRAGMENT_PROGRAM_ARB, combine);
    sample(GL_TEXTURE0, east);
    sample(GL_TEXTURE1, north);
    attach(GL_COLOR_ATTACHMENT0_EXT, steepness);
    draw();

    glReadPixels(0, 0, WIDTH, HEIGHT, GL_RED, GL_FLOAT, result);
    return finish(result);
}
