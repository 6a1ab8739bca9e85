/* One small computation, as people port it by hand to OpenGL ES 2.0 and SC 2.0. The argument says
 * how. With -DON_LAYER it is a program for libglstep-sc2, and with -DWITH_GLEW one for desktop GL.
 */
#include <EGL/egl.h>
#include <EGL/eglext.h>
#ifdef ON_LAYER
#include <GLSC2/glsc2.h>
#elif defined WITH_GLEW
#include <GL/glew.h>
#else
#include <GLES3/gl32.h>
#endif
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

enum { SIDE = 4, VALUES = SIDE * SIDE * 4, LARGEST_FILE = 1 << 20 };

static const char *way;

static bool is(const char *name)
{
    return strcmp(way, name) == 0;
}

static bool open_context(void)
{
    static const EGLint version[] = {EGL_CONTEXT_CLIENT_VERSION, 2, EGL_NONE};
    EGLDisplay display = eglGetPlatformDisplay(EGL_PLATFORM_SURFACELESS_MESA, NULL, NULL);
#ifdef WITH_GLEW
    eglBindAPI(EGL_OPENGL_API);
#endif
    return eglInitialize(display, NULL, NULL) &&
           eglMakeCurrent(display, NULL, NULL, eglCreateContext(display, NULL, NULL, version));
}

/* The contents last until the next call. */
static const char *read_file(const char *path, size_t *size)
{
    static char contents[LARGEST_FILE];
    FILE *file = fopen(path, "rb");
    *size = file ? fread(contents, 1, sizeof contents - 1, file) : 0;
    contents[*size] = '\0';
    if (file)
        fclose(file);
    return contents;
}

static GLuint load(GLenum format, const void *binary, size_t size)
{
    const GLuint program = glCreateProgram();
    glProgramBinary(program, format, binary, (GLsizei)size);
    GLint is_linked = GL_FALSE;
    glGetProgramiv(program, GL_LINK_STATUS, &is_linked);
    return is_linked ? program : 0;
}

/* docs/binaries.md has the layout. */
static GLuint load_container(void)
{
    size_t size = 0;
    uint64_t name_size = 0, binary_size = 0;
    GLenum format = 0;
    const char *at = read_file("blend.glsb", &size) + 24;
    memcpy(&name_size, at, sizeof name_size);
    at += sizeof name_size + name_size + 1;
    memcpy(&format, at, sizeof format);
    memcpy(&binary_size, at + sizeof format, sizeof binary_size);
    return load(format, at + sizeof format + sizeof binary_size, binary_size);
}

#ifdef ON_LAYER
static GLuint make_program(void)
{
    if (is("forbidden"))
        glEnable(GL_TEXTURE_2D);
    return load_container();
}
#else
static GLuint compile(void)
{
    const GLuint program = glCreateProgram();
    GLuint shaders[2];
    for (size_t i = 0; i < 2; i++) {
        size_t size = 0;
        const char *source = read_file(i == 0 ? "blend.vert" : "blend.frag", &size);
        shaders[i] = glCreateShader(i == 0 ? GL_VERTEX_SHADER : GL_FRAGMENT_SHADER);
        glShaderSource(shaders[i], 1, &source, NULL);
        glCompileShader(shaders[i]);
        glAttachShader(program, shaders[i]);
    }
    glBindAttribLocation(program, 3, "corner");
    glLinkProgram(program);
    for (size_t i = 0; i < 2; i++) {
        glDetachShader(program, shaders[i]);
        glDeleteShader(shaders[i]);
    }
    return program;
}

static void save(GLuint program)
{
    static char binary[LARGEST_FILE];
    GLint size = 0;
    GLenum format = 0;
    glGetProgramiv(program, GL_PROGRAM_BINARY_LENGTH, &size);
    glGetProgramBinary(program, size, NULL, &format, binary);
    FILE *file = fopen("blend.bin", "wb");
    if (!file || fwrite(binary, 1, (size_t)size, file) != (size_t)size || fclose(file) != 0)
        exit(EXIT_FAILURE);
}

static GLuint load_saved(void)
{
    GLint format = 0;
    size_t size = 0;
    const char *binary = read_file("blend.bin", &size);
    glGetIntegerv(GL_PROGRAM_BINARY_FORMATS, &format);
    return load((GLenum)format, binary, size);
}

static GLuint make_program(void)
{
    if (is("container"))
        return load_container();
    if (is("save"))
        save(compile());
    const GLuint program = is("save") || is("load") || is("cached") ? load_saved() : 0;
    return program || is("load") ? program : compile();
}
#endif

static GLuint make_texture(GLenum format)
{
    GLuint texture = 0;
    glGenTextures(1, &texture);
    glBindTexture(GL_TEXTURE_2D, texture);
    glTexStorage2D(GL_TEXTURE_2D, 1, format, SIDE, SIDE);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
    return texture;
}

static void draw(GLuint program)
{
    static const float corners[] = {0, 0, 1, 0, 0, 1, 1, 1};
    const GLuint corner = (GLuint)glGetAttribLocation(program, "corner");
    glUseProgram(program);
    glUniform1f(glGetUniformLocation(program, "weight"), 0.3F);
    glViewport(0, 0, SIDE, SIDE);
    glVertexAttribPointer(corner, 2, GL_FLOAT, GL_FALSE, 0, corners);
    glEnableVertexAttribArray(corner);
    glDrawArrays(GL_TRIANGLE_STRIP, 0, 4); /* the draw */
}

/* One child ends at once, and the other is a GL program of its own. */
static void run_children(char *self)
{
    for (size_t i = 0; i < 2; i++) {
        if (fork() == 0)
            exit(i == 0 ? EXIT_SUCCESS : execv(self, (char *[]){self, "plain", NULL}));
        wait(NULL);
    }
}

int main(int argc, char **argv)
{
    enum { RGBA32F = 0x8814 };
    way = argv[argc - 1];
    if (!open_context())
        return EXIT_FAILURE;
#ifdef WITH_GLEW
    glewInit();
#endif
    const GLuint program = make_program();
    if (!program)
        return EXIT_FAILURE;
    const bool has_floats = is("floats");
    const GLenum type = has_floats ? GL_FLOAT : GL_UNSIGNED_BYTE;
    float floats[VALUES];
    GLubyte bytes[VALUES];
    for (size_t i = 0; i < VALUES; i++)
        floats[i] = (float)(bytes[i] = is("blank") ? 0 : (GLubyte)(37 * i)) / 7;
    GLuint framebuffer = 0;
    glGenFramebuffers(1, &framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    const GLuint target = make_texture(has_floats ? RGBA32F : GL_RGBA8);
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, target, 0);
    const GLuint source = make_texture(has_floats ? RGBA32F : GL_RGBA8);
    void *values = has_floats ? (void *)floats : bytes;
    glTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, SIDE, SIDE, GL_RGBA, type, values);
#ifndef ON_LAYER
    if (is("labels")) {
        glObjectLabel(GL_TEXTURE, source, -1, "old values");
        glObjectLabel(GL_TEXTURE, target, -1, "../new: values");
        glObjectLabel(GL_PROGRAM, program, 5, "blend and more");
    }
#endif
    if (is("children"))
        run_children(argv[0]);
    draw(program); /* the pass */
    glReadnPixels(0, 0, SIDE, SIDE, GL_RGBA, type, has_floats ? sizeof floats : sizeof bytes,
                  values);
    printf("texture %u gives %d\n", source, bytes[5]);
    return EXIT_SUCCESS;
}
