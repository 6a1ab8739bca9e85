/* What the ports share. They are built for OpenGL 2.0 with -DGL20, for SC 2.0 with -DGLSC2, and
 * otherwise for ES 2.0. Their shaders lie in the current folder. These words work in all of them:
 *
 *   packed      a float is the four bytes of a texel; big-endian puts the highest first
 *   binaries    ES loads program binaries, as SC always does
 *   triangle    one large triangle covers the target; indexed uses two, by indices
 *   halves      a pass is two draws, each under a scissor
 *   rows        a result is read row by row */
#ifndef HAND_PORTS_PORT_H
#define HAND_PORTS_PORT_H

#if defined GL20
#include <GL/glew.h>
#include <GL/glut.h>
#else
#include <EGL/egl.h>
#include <EGL/eglext.h>
#if defined GLSC2
#include <GLSC2/glsc2.h>
#else
#include <GLES2/gl2.h>
#include <GLES2/gl2ext.h>
#endif
#endif

#include "examples/by-hand/container.h"
#include "host.h"

enum { RGBA32F = 0x8814, LARGEST_FILE = 1 << 18, MOST_FLOATS = 1 << 14 };

static inline void open_context(int argc, char **argv)
{
    words = argv;
#if defined GL20
    glutInit(&argc, argv);
    glutCreateWindow("port");
    glewInit();
#else
    (void)argc;
    EGLDisplay display = eglGetPlatformDisplay(EGL_PLATFORM_SURFACELESS_MESA, NULL, NULL);
    eglInitialize(display, NULL, NULL);
    if (!eglMakeCurrent(display, NULL, NULL,
                        eglCreateContext(display, NULL, NULL,
                                         (EGLint[]){EGL_CONTEXT_CLIENT_VERSION, 2, EGL_NONE})))
        give_up("no context");
#endif
    static const float corners[] = {0, 0, 1, 0, 0, 1, 1, 1, /* the triangle */ 0, 0, 2, 0, 0, 2};
    static const GLushort indices[] = {3, 2, 0, 0, 1, 3};
    GLuint buffers[2], framebuffer;
    glGenBuffers(2, buffers);
    glBindBuffer(GL_ARRAY_BUFFER, buffers[0]);
    glBufferData(GL_ARRAY_BUFFER, sizeof corners, corners, GL_STATIC_DRAW);
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, buffers[1]);
    glBufferData(GL_ELEMENT_ARRAY_BUFFER, sizeof indices, indices, GL_STATIC_DRAW);
    glGenFramebuffers(1, &framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
}

/* The bytes last until the next call. */
static inline const char *read_file(const char *name, const char *ending, size_t *size)
{
    static char bytes[LARGEST_FILE + 1];
    char path[64];
    snprintf(path, sizeof path, "%s.%s", name, ending);
    FILE *file = fopen(path, "rb");
    if (!file)
        give_up("cannot read a shader");
    *size = fread(bytes, 1, LARGEST_FILE, file);
    bytes[*size] = 0;
    fclose(file);
    return bytes;
}

static inline Binary read_binary(const char *name)
{
    size_t size;
    const char *file = read_file(name, "glsb", &size);
    Binary binary;
    if (!find_binary(file, size, &binary))
        give_up("a binary is cut short");
    return binary;
}

#if !defined GLSC2
static inline void attach_file(GLuint program, GLenum stage, const char *name, const char *ending)
{
    size_t size;
    const char *source = read_file(name, ending, &size);
    const GLuint shader = glCreateShader(stage);
    glShaderSource(shader, 1, &source, NULL);
    glCompileShader(shader);
    glAttachShader(program, shader);
}
#endif

static inline void build_program(GLuint program, const char *name)
{
#if defined GLSC2
    const Binary binary = read_binary(name);
    glProgramBinary(program, binary.format, binary.data, binary.size);
#else
#if !defined GL20
    if (has("binaries")) {
        const Binary binary = read_binary(name);
        ((PFNGLPROGRAMBINARYOESPROC)eglGetProcAddress("glProgramBinaryOES"))(
            program, binary.format, binary.data, binary.size);
        return;
    }
#endif
    attach_file(program, GL_VERTEX_SHADER, "quad", "vert");
    attach_file(program, GL_FRAGMENT_SHADER, name, "frag");
    glLinkProgram(program);
#endif
}

static GLuint current;

static inline void use_new_program(const char *name)
{
    current = glCreateProgram();
    build_program(current, name);
    GLint linked;
    glGetProgramiv(current, GL_LINK_STATUS, &linked);
    if (!linked)
        give_up("a program does not link");
    glUseProgram(current);
    const GLuint corner = (GLuint)glGetAttribLocation(current, "corner");
    glVertexAttribPointer(corner, 2, GL_FLOAT, GL_FALSE, 0, NULL);
    glEnableVertexAttribArray(corner);
}

static inline GLint uniform(const char *name)
{
    return glGetUniformLocation(current, name);
}

static inline void set_filter(GLint filter)
{
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, filter);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, filter);
}

static inline void set_wrap(GLint wrap)
{
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, wrap);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, wrap);
}

static inline GLuint bind_new_texture(void)
{
    GLuint texture;
    glGenTextures(1, &texture);
    glBindTexture(GL_TEXTURE_2D, texture);
    return texture;
}

/* Left bound, with GL's own filter and wrap mode. */
static inline GLuint new_bytes(int width, int height, GLenum format, const void *bytes)
{
    const GLuint texture = bind_new_texture();
#if defined GLSC2
    glTexStorage2D(GL_TEXTURE_2D, 1, format == GL_RGB ? GL_RGB8 : GL_RGBA8, width, height);
    if (bytes)
        glTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, width, height, format, GL_UNSIGNED_BYTE, bytes);
#else
    glTexImage2D(GL_TEXTURE_2D, 0, (GLint)format, width, height, 0, format, GL_UNSIGNED_BYTE,
                 bytes);
#endif
    return texture;
}

static inline void reverse_each_float(float *values, int count)
{
    for (int i = 0; i < count; i++)
        flip_rows(&values[i], 1, sizeof(float));
}

/* How many texels a row of floats takes. A texel has one lane or four. */
static inline int texels_across(int width, int lanes)
{
    return has("packed") ? width * lanes : width;
}

/* Left bound, with nearest filtering and GL's own wrap mode. */
static inline GLuint new_floats(int width, int height, int lanes, float *values)
{
    GLuint texture = 0;
    if (values && has("big-endian"))
        reverse_each_float(values, width * height * lanes);
    if (has("packed")) {
        texture = new_bytes(width * lanes, height, GL_RGBA, values);
    } else {
#if !defined GLSC2
        const GLenum format = values && lanes == 1 ? GL_LUMINANCE : GL_RGBA;
#if defined GL20
        const GLint stored = RGBA32F;
#else
        const GLint stored = values ? (GLint)format : RGBA32F;
#endif
        texture = bind_new_texture();
        glTexImage2D(GL_TEXTURE_2D, 0, stored, width, height, 0, format, GL_FLOAT, values);
#endif
    }
    set_filter(GL_NEAREST);
    return texture;
}

static inline void bind_sampler(const char *name, int unit, GLuint texture)
{
    glActiveTexture(GL_TEXTURE0 + (GLenum)unit);
    glBindTexture(GL_TEXTURE_2D, texture);
    glUniform1i(uniform(name), unit);
}

static inline void attach(GLuint texture)
{
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, texture, 0);
}

static inline void cover_viewport(void)
{
    if (has("triangle"))
        glDrawArrays(GL_TRIANGLES, 4, 3);
    else if (has("indexed"))
#if defined GLSC2
        glDrawRangeElements(GL_TRIANGLES, 0, 3, 6, GL_UNSIGNED_SHORT, NULL);
#else
        glDrawElements(GL_TRIANGLES, 6, GL_UNSIGNED_SHORT, NULL);
#endif
    else
        glDrawArrays(GL_TRIANGLE_STRIP, 0, 4);
}

static inline void draw_into(GLuint texture, int width, int height)
{
    attach(texture);
    glViewport(0, 0, width, height);
    if (!has("halves")) {
        cover_viewport();
        return;
    }
    glEnable(GL_SCISSOR_TEST);
    glScissor(0, 0, width, height / 2);
    cover_viewport();
    glScissor(0, height / 2, width, height - height / 2);
    cover_viewport();
    glDisable(GL_SCISSOR_TEST);
}

static inline void read_texels(GLuint texture, int width, int height, GLenum type, void *texels)
{
    const int row_size = width * (type == GL_FLOAT ? 16 : 4), rows = has("rows") ? 1 : height;
    attach(texture);
    for (int y = 0; y < height; y += rows)
#if defined GLSC2
        glReadnPixels(0, y, width, rows, GL_RGBA, type, row_size * rows,
                      (char *)texels + y * row_size);
#else
        glReadPixels(0, y, width, rows, GL_RGBA, type, (char *)texels + y * row_size);
#endif
}

/* ES reads whole texels only, so a single lane is picked from four. */
static inline void read_floats(GLuint texture, int width, int height, int lanes, float *values)
{
    static float texels[MOST_FLOATS];
    const int count = width * height * lanes;
    if (has("packed")) {
        read_texels(texture, width * lanes, height, GL_UNSIGNED_BYTE, values);
        if (has("big-endian"))
            reverse_each_float(values, count);
        return;
    }
    read_texels(texture, width, height, GL_FLOAT, texels);
    for (int i = 0; i < count; i++)
        values[i] = texels[i * 4 / lanes];
}

#endif
