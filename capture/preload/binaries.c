/* Lets an OpenGL ES program save and load program binaries, and writes into the trace which they
 * were. apitrace makes both fail, so that a program falls back on its sources, but one for OpenGL
 * SC 2.0 has none. These calls therefore go past apitrace to the driver. */
#include "capture/preload/preload.h"

#include "core/base/hash.h"

#include <inttypes.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>

/* As in GLES2/gl2ext.h, which cannot stand beside GL/gl.h. */
EXPORTED void glProgramBinaryOES(GLuint program, GLenum format, const void *binary, GLint length);
EXPORTED void glGetProgramBinaryOES(GLuint program, GLsizei room, GLsizei *length, GLenum *format,
                                    void *binary);

enum { LONGEST_NAME = 256 };

/* A program's shaders as it was linked. By the time it is saved, they may have been deleted. */
typedef struct LinkedSources LinkedSources;
struct LinkedSources {
    GLuint program;
    char *vertex;
    char *fragment;
    LinkedSources *next;
};

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static LinkedSources *linked_sources;

bool binaries_reach_driver(void)
{
    return context_is_es() && !getenv(PRELOAD_NO_BINARIES);
}

static char *source_of(GLuint shader)
{
    GLint size = 0;
    DRIVER(glGetShaderiv)(shader, GL_SHADER_SOURCE_LENGTH, &size);
    char *source = size > 0 ? calloc(1, (size_t)size) : NULL;
    if (source)
        DRIVER(glGetShaderSource)(shader, size, NULL, source);
    return source;
}

static LinkedSources *find_sources(GLuint program)
{
    LinkedSources *entry = linked_sources;
    while (entry && entry->program != program)
        entry = entry->next;
    return entry;
}

/* Takes over both strings, which may be NULL. */
static void keep_sources(GLuint program, char *vertex, char *fragment)
{
    pthread_mutex_lock(&lock);
    LinkedSources *entry = find_sources(program);
    if (!entry && (entry = malloc(sizeof *entry))) {
        *entry = (LinkedSources){.program = program, .next = linked_sources};
        linked_sources = entry;
    }
    free(entry ? entry->vertex : vertex);
    free(entry ? entry->fragment : fragment);
    if (entry)
        *entry = (LinkedSources){program, vertex, fragment, entry->next};
    pthread_mutex_unlock(&lock);
}

/* An ES program has one shader a stage. */
void binaries_note_link(GLuint program)
{
    if (!context_is_es())
        return;
    GLuint shaders[2] = {0};
    GLsizei count = 0;
    DRIVER(glGetAttachedShaders)(program, 2, &count, shaders);
    if (count < 2)
        return;
    GLint type = 0;
    DRIVER(glGetShaderiv)(shaders[0], GL_SHADER_TYPE, &type);
    const size_t vertex = type == GL_VERTEX_SHADER ? 0 : 1;
    keep_sources(program, source_of(shaders[vertex]), source_of(shaders[1 - vertex]));
}

void glGetProgramiv(GLuint program, GLenum pname, GLint *params)
{
    if (pname == GL_PROGRAM_BINARY_LENGTH && context_is_es())
        DRIVER(glGetProgramiv)(program, pname, params);
    else
        NEXT(glGetProgramiv)(program, pname, params);
}

static void report_saved(GLuint program, Bytes binary)
{
    pthread_mutex_lock(&lock);
    const LinkedSources *entry = find_sources(program);
    char *marker = NULL;
    const int size = entry && entry->vertex && entry->fragment
                         ? asprintf(&marker, "%" PRIu64 "%c%s%c%s", hash_add(HASH_START, binary),
                                    '\0', entry->vertex, '\0', entry->fragment)
                         : -1;
    pthread_mutex_unlock(&lock);
    if (size < 0)
        return;
    mark(MARKER_SAVED_BINARY, marker, (size_t)size);
    free(marker);
}

static void save(const char *function, GLuint program, GLsizei room, GLsizei *length,
                 GLenum *format, void *binary)
{
    const Procedure next = context_is_es() ? driver_procedure(function) : next_procedure(function);
    GLsizei size = 0;
    ((PFNGLGETPROGRAMBINARYPROC)next)(program, room, &size, format, binary);
    if (length)
        *length = size;
    if (size > 0)
        report_saved(program, (Bytes){binary, (size_t)size});
}

void glGetProgramBinary(GLuint program, GLsizei bufSize, GLsizei *length, GLenum *binaryFormat,
                        void *binary)
{
    save(__func__, program, bufSize, length, binaryFormat, binary);
}

void glGetProgramBinaryOES(GLuint program, GLsizei room, GLsizei *length, GLenum *format,
                           void *binary)
{
    save(__func__, program, room, length, format, binary);
}

/* Writes into the trace where the binary has its attributes, as apitrace does at a link. */
static void report_attributes(GLuint program)
{
    GLint count = 0;
    DRIVER(glGetProgramiv)(program, GL_ACTIVE_ATTRIBUTES, &count);
    for (GLuint i = 0; i < (GLuint)count; i++) {
        char name[LONGEST_NAME] = "";
        GLint size = 0;
        GLenum type = 0;
        DRIVER(glGetActiveAttrib)(program, i, sizeof name, NULL, &size, &type, name);
        const GLint location = DRIVER(glGetAttribLocation)(program, name);
        if (location >= 0)
            NEXT(glBindAttribLocation)(program, (GLuint)location, name);
    }
}

static void load(const char *function, GLuint program, GLenum format, const void *binary,
                 GLsizei length)
{
    if (!context_is_es()) {
        ((PFNGLPROGRAMBINARYPROC)next_procedure(function))(program, format, binary, length);
        return;
    }
    /* A driver takes an empty binary for a stale one, which fails with no error. */
    const unsigned long errors = error_count();
    ((PFNGLPROGRAMBINARYPROC)driver_procedure(function))(program, format, binary,
                                                         binaries_reach_driver() ? length : 0);
    GLint is_linked = GL_FALSE;
    if (error_count() == errors)
        DRIVER(glGetProgramiv)(program, GL_LINK_STATUS, &is_linked);
    char text[LONGEST_NAME];
    if (!is_linked) {
        snprintf(text, sizeof text, "The driver did not load the binary of program %u.", program);
        if (binaries_reach_driver())
            mark_text(MARKER_NOTE, text);
        return;
    }
    keep_sources(program, NULL, NULL);
    report_attributes(program);
    snprintf(text, sizeof text, "%" PRIu64 " %u",
             hash_add(HASH_START, (Bytes){binary, (size_t)length}), program);
    mark_text(MARKER_LOADED_BINARY, text);
}

void glProgramBinary(GLuint program, GLenum binaryFormat, const void *binary, GLsizei length)
{
    load(__func__, program, binaryFormat, binary, length);
}

void glProgramBinaryOES(GLuint program, GLenum format, const void *binary, GLint length)
{
    load(__func__, program, format, binary, length);
}
