/* A context and some objects for the layer's tests. The compiler is the ES driver's. */
#include "tests/glsc2/layer_fixture.h"

#include "core/egl/context.h"

#include <EGL/egl.h>
#include <stdlib.h>

static Context *context;

void open_context(int mode)
{
    if (mode == 1)
        setenv("MESA_GLES_VERSION_OVERRIDE", "2.0", 1);
    context = context_create(test_arena, CONTEXT_ES, test_error);
    assert_ok(context && context_enter(context, test_error));
}

void close_context(void)
{
    context_leave(context);
    context_destroy(context);
}

GLuint bound_buffer(void)
{
    GLuint name = 0;
    glGenBuffers(1, &name);
    glBindBuffer(GL_ARRAY_BUFFER, name);
    glBufferData(GL_ARRAY_BUFFER, 16, NULL, GL_STATIC_DRAW);
    return name;
}

GLuint bound_texture(GLsizei width, GLsizei height)
{
    GLuint name = 0;
    glGenTextures(1, &name);
    glBindTexture(GL_TEXTURE_2D, name);
    if (width > 0)
        glTexStorage2D(GL_TEXTURE_2D, 1, GL_RGBA8, width, height);
    return name;
}

GLuint bound_renderbuffer(GLenum format, GLsizei side)
{
    GLuint name = 0;
    glGenRenderbuffers(1, &name);
    glBindRenderbuffer(GL_RENDERBUFFER, name);
    glRenderbufferStorage(GL_RENDERBUFFER, format, side, side);
    return name;
}

GLuint bound_framebuffer(void)
{
    GLuint name = 0;
    glGenFramebuffers(1, &name);
    glBindFramebuffer(GL_FRAMEBUFFER, name);
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, bound_texture(4, 4),
                           0);
    return name;
}

#define ES(result, name, ...) ((result(*)(__VA_ARGS__))eglGetProcAddress(name))

static void attach(GLuint program, GLenum stage, const char *source)
{
    GLuint shader = ES(GLuint, "glCreateShader", GLenum)(stage);
    ES(void, "glShaderSource", GLuint, GLsizei, const char **, const GLint *)
    (shader, 1, &source, NULL);
    ES(void, "glCompileShader", GLuint)(shader);
    ES(void, "glAttachShader", GLuint, GLuint)(program, shader);
}

static Binary compile(const char *vertex, const char *fragment)
{
    enum { FRAGMENT_SHADER = 0x8B30, VERTEX_SHADER = 0x8B31, ROOM = 1 << 20 };
    GLuint program = ES(GLuint, "glCreateProgram", void)();
    attach(program, VERTEX_SHADER, vertex);
    attach(program, FRAGMENT_SHADER, fragment);
    ES(void, "glLinkProgram", GLuint)(program);
    Binary binary = {.data = arena_alloc(test_arena, ROOM, 1)};
    ES(void, "glGetProgramBinaryOES", GLuint, GLsizei, GLsizei *, GLenum *, void *)
    (program, ROOM, &binary.size, &binary.format, binary.data);
    ck_assert_int_gt(binary.size, 0);
    return binary;
}

Binary compile_binary(void)
{
    return compile("attribute vec2 position; uniform mat2 turn;"
                   "void main() { gl_Position = vec4(turn * position, 0.0, 1.0); }",
                   "uniform mediump vec4 color; void main() { gl_FragColor = color; }");
}

static GLuint use(Binary binary)
{
    GLuint program = glCreateProgram();
    glProgramBinary(program, binary.format, binary.data, binary.size);
    glUseProgram(program);
    return program;
}

GLuint used_program(void)
{
    return use(compile_binary());
}

GLuint used_sampling_program(void)
{
    return use(compile("attribute vec4 position; void main() { gl_Position = position; }",
                       "uniform sampler2D image;"
                       "void main() { gl_FragColor = texture2D(image, vec2(0.5)); }"));
}

void draw_everywhere(GLuint program, GLfloat z)
{
    const GLuint position = (GLuint)glGetAttribLocation(program, "position");
    glViewport(0, 0, 4, 4);
    glVertexAttribPointer(position, 3, GL_FLOAT, GL_FALSE, 0,
                          (const GLfloat[]){-1, -1, z, 3, -1, z, -1, 3, z});
    glEnableVertexAttribArray(position);
    glDrawArrays(GL_TRIANGLES, 0, 3);
    glDisableVertexAttribArray(position);
}

void attach_renderbuffer(GLenum attachment, GLuint name)
{
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, attachment, GL_RENDERBUFFER, name);
}
