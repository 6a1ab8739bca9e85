/* A GL program whose arguments are its steps, so that a test can spell out an original and its
 * ports. It starts with a texture of floats, number 0, and each step works on the newest texture.
 *
 *   es, bytes, counts        first: OpenGL ES; 8-bit textures; an input of whole numbers
 *   =EXPRESSION              draws a new texture from `x`, the newest one's value at `uv`
 *   @N                       makes texture N the newest
 *   into:N                   later draws go to texture N
 *   rgba, rgb, bgra, red, luminance, half, uchar, float      the format of later reads
 *   read, corner, rows, rows-down, rows-up, rows-one, tiles, column
 *   planes:ORDER, wide, interleaved, fixed16      reads twice the input, packed into bytes
 *   raw:FILE, text:FILE, ppm:FILE, ppm-up:FILE    writes what was last read
 *   logic, no-logic, frames, exit:N, hang:FILE    and any other word makes it crash */
#define GL_GLEXT_PROTOTYPES
#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <GL/gl.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { WIDTH = 16, HEIGHT = 8, PIXELS = WIDTH * HEIGHT, MAX_TEXTURES = 64 };

static EGLDisplay display;
static EGLSurface surface;
static bool is_es;
static GLint storage = GL_RGBA32F;
static GLuint textures[MAX_TEXTURES];
static int texture_count, newest, reused;
static GLenum format = GL_RGBA, type = GL_FLOAT;
static float input[PIXELS * 4], output[PIXELS * 4];
static const char *word;

static bool is(const char *name)
{
    return strcmp(word, name) == 0;
}

static const char *after(const char *prefix)
{
    return strncmp(word, prefix, strlen(prefix)) == 0 ? word + strlen(prefix) : NULL;
}

static void make_context(void)
{
    const EGLint wanted[] = {EGL_SURFACE_TYPE, EGL_PBUFFER_BIT, EGL_RENDERABLE_TYPE,
                             is_es ? EGL_OPENGL_ES2_BIT : EGL_OPENGL_BIT, EGL_NONE};
    const EGLint version[] = {EGL_CONTEXT_CLIENT_VERSION, 2, EGL_NONE};
    const EGLint size[] = {EGL_WIDTH, 1, EGL_HEIGHT, 1, EGL_NONE};
    EGLConfig config;
    EGLint count;
    display = eglGetPlatformDisplay(EGL_PLATFORM_SURFACELESS_MESA, EGL_DEFAULT_DISPLAY, NULL);
    eglInitialize(display, NULL, NULL);
    eglBindAPI(is_es ? EGL_OPENGL_ES_API : EGL_OPENGL_API);
    eglChooseConfig(display, wanted, &config, 1, &count);
    surface = eglCreatePbufferSurface(display, config, size);
    eglMakeCurrent(display, surface, surface, eglCreateContext(display, config, NULL, version));
    GLuint framebuffer;
    glGenFramebuffers(1, &framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    glViewport(0, 0, WIDTH, HEIGHT);
}

static void choose(int texture)
{
    newest = texture;
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, textures[newest],
                           0);
}

static void add_texture(GLint internal, int width, GLenum given, const void *data)
{
    glGenTextures(1, &textures[texture_count]);
    glBindTexture(GL_TEXTURE_2D, textures[texture_count]);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
    glTexImage2D(GL_TEXTURE_2D, 0, internal, width, HEIGHT, 0, GL_RGBA, given, data);
    choose(texture_count++);
}

static void add_input(bool is_counts)
{
    unsigned char bytes[PIXELS * 4];
    unsigned state = 1;
    for (int i = 0; i < PIXELS * 4; i++) {
        state = state * 1664525U + 1013904223U;
        bytes[i] = (unsigned char)(state >> 24U);
        input[i] = is_counts ? (float)(state >> 12U) : (float)bytes[i] / 255;
    }
    if (storage == GL_RGBA32F)
        add_texture(storage, WIDTH, GL_FLOAT, input);
    else
        add_texture(storage, WIDTH, GL_UNSIGNED_BYTE, bytes);
}

static void add_shader(GLuint program, GLenum stage, const char *head, const char *body)
{
    const char *const parts[] = {is_es ? "precision highp float; precision highp sampler2D;\n" : "",
                                 "varying vec2 uv;\n", head, body, ";\n}\n"};
    const GLuint shader = glCreateShader(stage);
    glShaderSource(shader, sizeof parts / sizeof *parts, parts, NULL);
    glCompileShader(shader);
    glAttachShader(program, shader);
}

static void draw(const char *expression)
{
    static const float corners[] = {0, 0, 1, 0, 1, 1, 0, 1};
    const GLuint program = glCreateProgram(), source = textures[newest];
    add_shader(program, GL_VERTEX_SHADER, "attribute vec2 p;\nvoid main() {\nuv = p;\n",
               "gl_Position = vec4(p * 2.0 - 1.0, 0.0, 1.0)");
    add_shader(program, GL_FRAGMENT_SHADER,
               "uniform sampler2D t;\nvoid main() {\nvec4 x = texture2D(t, uv);\ngl_FragColor = ",
               expression);
    glBindAttribLocation(program, 0, "p");
    glLinkProgram(program);
    glUseProgram(program);
    if (reused > 0)
        choose(reused);
    else
        add_texture(storage, WIDTH, storage == GL_RGBA32F ? GL_FLOAT : GL_UNSIGNED_BYTE, NULL);
    glBindTexture(GL_TEXTURE_2D, source);
    glEnableVertexAttribArray(0);
    glVertexAttribPointer(0, 2, GL_FLOAT, GL_FALSE, 0, corners);
    glDrawArrays(GL_TRIANGLE_FAN, 0, 4);
}

static size_t pixel_size(void)
{
    const size_t components = format == GL_RGB ? 3 : format == GL_RGBA || format == GL_BGRA ? 4 : 1;
    return components * (type == GL_FLOAT ? sizeof(float) : 1);
}

static void read_into(int row, int x, int y, int width, int height)
{
    glReadPixels(x, y, width, height, format, type,
                 (char *)output + (size_t)row * WIDTH * pixel_size());
}

static bool read_back(void)
{
    if (is("read"))
        read_into(0, 0, 0, WIDTH, HEIGHT);
    else if (is("corner"))
        read_into(0, 0, 0, 1, 1);
    else if (is("column"))
        read_into(0, 0, 0, WIDTH / 2, HEIGHT);
    else if (is("tiles"))
        for (int i = 0; i < 4; i++)
            read_into(0, i % 2 * WIDTH / 2, i / 2 * HEIGHT / 2, WIDTH / 2, HEIGHT / 2);
    else if (after("rows"))
        for (int i = 0; i < HEIGHT; i++) {
            const int y = is("rows-down") ? HEIGHT - 1 - i : i;
            read_into(is("rows-one") ? 0 : is("rows-up") ? HEIGHT - 1 - y : y, 0, y, WIDTH, 1);
        }
    else
        return false;
    return true;
}

static void read_bytes(int width, const void *bytes)
{
    add_texture(GL_RGBA, width, GL_UNSIGNED_BYTE, bytes);
    glReadPixels(0, 0, width, HEIGHT, GL_RGBA, GL_UNSIGNED_BYTE, output);
}

static bool read_packed(void)
{
    float floats[PIXELS * 4];
    short shorts[PIXELS * 4];
    for (int i = 0; i < PIXELS * 4; i++) {
        const int row = i / 4 / WIDTH, column = i / 4 % WIDTH;
        floats[is("wide") ? (row * 4 + i % 4) * WIDTH + column : i] = 2 * input[i];
        shorts[i] = (short)(2 * input[i] * 4096 + 0.5F);
    }
    if (is("wide") || is("interleaved"))
        read_bytes(4 * WIDTH, floats);
    if (is("fixed16"))
        read_bytes(2 * WIDTH, shorts);
    for (const char *channel = after("planes:"); channel && *channel; channel++) {
        for (int i = 0; i < PIXELS; i++)
            floats[i] = 2 * input[4 * i + *channel - '0'];
        read_bytes(WIDTH, floats);
    }
    return is("wide") || is("interleaved") || is("fixed16") || after("planes:");
}

static bool write_file(void)
{
    if (!after("raw:") && !after("text:") && !after("ppm"))
        return false;
    FILE *file = fopen(strchr(word, ':') + 1, "wb");
    if (!file)
        exit(EXIT_FAILURE);
    if (after("raw:"))
        fwrite(output, pixel_size(), PIXELS, file);
    for (int i = 0; after("text:") && i < PIXELS * 4; i++)
        fprintf(file, "%g\n", (double)output[i]);
    if (after("ppm"))
        fprintf(file, "P6\n%d %d\n255\n", WIDTH, HEIGHT);
    for (size_t y = 0; after("ppm") && y < HEIGHT; y++)
        fwrite((char *)output + (after("ppm-up:") ? HEIGHT - 1 - y : y) * WIDTH * 3, 3, WIDTH,
               file);
    return fclose(file) == 0;
}

static bool set_format(void)
{
    static const struct {
        const char *name;
        GLenum *setting;
        GLenum value;
    } choices[] = {
        {"rgba", &format, GL_RGBA},           {"rgb", &format, GL_RGB},
        {"bgra", &format, GL_BGRA},           {"red", &format, GL_RED},
        {"luminance", &format, GL_LUMINANCE}, {"half", &type, GL_HALF_FLOAT},
        {"uchar", &type, GL_UNSIGNED_BYTE},   {"float", &type, GL_FLOAT},
    };
    for (size_t i = 0; i < sizeof choices / sizeof *choices; i++) {
        if (is(choices[i].name)) {
            *choices[i].setting = choices[i].value;
            return true;
        }
    }
    return false;
}

/* Two processes hang, and the file names both. */
static void hang(const char *path)
{
    const pid_t child = fork();
    FILE *file = child > 0 ? fopen(path, "w") : NULL;
    if (file) {
        fprintf(file, "%d %d\n", (int)getpid(), (int)child);
        fclose(file);
    }
    for (;;)
        pause();
}

static void take_step(void)
{
    if (word[0] == '=')
        draw(word + 1);
    else if (word[0] == '@')
        choose((int)strtol(word + 1, NULL, 10));
    else if (after("into:"))
        reused = (int)strtol(after("into:"), NULL, 10);
    else if (is("frames"))
        for (;; eglSwapBuffers(display, surface))
            read_into(0, 0, 0, WIDTH, HEIGHT);
    else if (after("exit:"))
        exit((int)strtol(after("exit:"), NULL, 10));
    else if (after("hang:"))
        hang(after("hang:"));
    else if (is("clamp-depth"))
        glEnable(GL_DEPTH_CLAMP);
    else if (is("clip-depth"))
        glDisable(GL_DEPTH_CLAMP);
    else if (!set_format() && !read_back() && !read_packed() && !write_file()) {
        fprintf(stderr, "no step is called %s\n", word);
        abort();
    }
}

int main(int argc, char **argv)
{
    bool is_counts = false;
    int at = 1;
    for (; at < argc && (word = argv[at], is("es") || is("bytes") || is("counts")); at++) {
        is_es |= is("es");
        is_counts |= is("counts");
        storage = is("bytes") ? GL_RGBA : storage;
    }
    type = storage == GL_RGBA32F ? GL_FLOAT : GL_UNSIGNED_BYTE;
    make_context();
    add_input(is_counts);
    for (; at < argc; at++) {
        word = argv[at];
        take_step();
    }
    return 0;
}
