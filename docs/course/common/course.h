/* What the course's programs need beside GL: an input, files and a context. None of it needs
 * porting, and the grader uses its own copy. */
#ifndef COURSE_H
#define COURSE_H

#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <libgen.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { WIDTH = 16, HEIGHT = 12, COUNT = WIDTH * HEIGHT };

typedef struct File {
    char bytes[1 << 18]; /* with a zero after them */
    int size;
} File;

_Noreturn static inline void die(const char *what, const char *why)
{
    fprintf(stderr, "%s: %s\n", what, why);
    exit(1);
}

static inline void read_file(const char *path, File *file)
{
    FILE *stream = fopen(path, "rb");
    if (!stream)
        die(path, "cannot be read");
    /* Some editors start a text with a byte order mark, which no driver takes. */
    if (fread(file->bytes, 1, 3, stream) != 3 || memcmp(file->bytes, "\xef\xbb\xbf", 3) != 0)
        rewind(stream);
    const size_t size = fread(file->bytes, 1, sizeof file->bytes, stream);
    fclose(stream);
    if (size == sizeof file->bytes)
        die(path, "is too large");
    file->bytes[size] = '\0';
    file->size = (int)size;
}

/* Leaves the driver's binary in `file`, and returns its format. docs/binaries.md has the layout of
 * a .glsb file. The processor must be little-endian. */
static inline uint32_t read_program_binary(const char *path, File *file)
{
    enum { NAME_SIZE_AT = 24, NAME_AT = 32, BEFORE_BINARY = NAME_AT + 1 + 4 + 8, AFTER_BINARY = 9 };
    uint64_t name_size;
    uint32_t format;
    read_file(path, file);
    const int room = file->size - BEFORE_BINARY - AFTER_BINARY;
    memcpy(&name_size, file->bytes + NAME_SIZE_AT, sizeof name_size);
    if (room < 0 || name_size > (uint64_t)room)
        die(path, "is cut short");
    memcpy(&format, file->bytes + NAME_AT + name_size + 1, sizeof format);
    file->size = room - (int)name_size;
    memmove(file->bytes, file->bytes + BEFORE_BINARY + name_size, (size_t)file->size);
    return format;
}

/* Gives whole sixteenths from -8 to 8, bottom row first: the raw floats of the file that the
 * command line names, or else a fixed pattern. Then enters the program's folder, for its shaders.
 */
static inline void start(int argc, char **argv, float input[COUNT])
{
    for (int i = 0; i < COUNT; i++)
        input[i] = (float)((i * i * 37 + i * 101) % 257 - 128) / 16;
    if (argc > 1) {
        File file;
        read_file(argv[1], &file);
        if (file.size != sizeof(float[COUNT]))
            die(argv[1], "does not hold WIDTH * HEIGHT floats");
        memcpy(input, file.bytes, sizeof(float[COUNT]));
    }
    if (chdir(dirname(argv[0])) != 0)
        die(argv[0], "cannot be entered");
}

static inline int finish(const float result[COUNT])
{
    double sum = 0;
    for (int i = 0; i < COUNT; i++)
        sum += (double)result[i];
    printf("mean %.4f\n", sum / COUNT);
    return 0;
}

/* A context with no window. `api` is EGL_OPENGL_API, or EGL_OPENGL_ES_API for ES and SC. */
static inline void open_context(EGLenum api)
{
    static const EGLint es2[] = {EGL_CONTEXT_CLIENT_VERSION, 2, EGL_NONE};
    EGLDisplay display = eglGetPlatformDisplay(EGL_PLATFORM_SURFACELESS_MESA, NULL, NULL);
    if (!eglInitialize(display, NULL, NULL) || !eglBindAPI(api))
        die("EGL", "no display");
    EGLContext context = eglCreateContext(display, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT,
                                          api == EGL_OPENGL_ES_API ? es2 : NULL);
    if (!context || !eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, context))
        die("EGL", "no context");
}

#endif
