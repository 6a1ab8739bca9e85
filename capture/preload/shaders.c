/* Stands in for the lenient GLSL compilers of old drivers. A shader that the driver refuses is
 * compiled again in its legal form, and the trace then holds that form. */
#include "capture/preload/preload.h"

#include <errno.h>
#include <spawn.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

enum { LONGEST_LOG = 200, LONGEST_SENTENCE = 2 * LONGEST_LOG };

static atomic_bool has_respelled;

static GLint shader_value(GLuint shader, GLenum name)
{
    GLint value = 0;
    NEXT(glGetShaderiv)(shader, name, &value);
    return value;
}

/* The program's environment without LD_PRELOAD. The caller frees it. */
static char **untraced_environment(void)
{
    static const char name[] = "LD_PRELOAD=";
    size_t count = 0;
    while (environ[count])
        count++;
    char **kept = calloc(count + 1, sizeof *kept);
    for (size_t i = 0, next = 0; kept && i < count; i++) {
        if (strncmp(environ[i], name, strlen(name)) != 0)
            kept[next++] = environ[i];
    }
    return kept;
}

/* The program may reap children itself, so only the output tells how it went. */
static void run_respeller(char *const *words, int input, int output)
{
    posix_spawn_file_actions_t actions;
    char **environment = untraced_environment();
    if (environment && posix_spawn_file_actions_init(&actions) == 0) {
        pid_t child = 0;
        bool runs = posix_spawn_file_actions_adddup2(&actions, input, STDIN_FILENO) == 0 &&
                    posix_spawn_file_actions_adddup2(&actions, output, STDOUT_FILENO) == 0 &&
                    posix_spawn(&child, words[0], &actions, NULL, words, environment) == 0;
        while (runs)
            runs = waitpid(child, NULL, 0) < 0 && errno == EINTR;
        posix_spawn_file_actions_destroy(&actions);
    }
    free((void *)environment);
}

static bool write_source(GLuint shader, int file)
{
    GLint length = shader_value(shader, GL_SHADER_SOURCE_LENGTH);
    char *source = length > 0 ? malloc((size_t)length) : NULL;
    if (source)
        NEXT(glGetShaderSource)(shader, length, &length, source);
    const bool ok = source && pwrite(file, source, (size_t)length, 0) == length;
    free(source);
    return ok;
}

static bool read_source(GLuint shader, int file)
{
    const off_t size = lseek(file, 0, SEEK_END);
    char *source = size > 0 ? calloc(1, (size_t)size + 1) : NULL;
    const bool ok = source && pread(file, source, (size_t)size, 0) == size;
    if (ok)
        NEXT(glShaderSource)(shader, 1, (const GLchar *[]){source}, NULL);
    free(source);
    return ok;
}

/* Gives the shader its legal source, if it has one. */
static bool respell(GLuint shader)
{
    const GLint type = shader_value(shader, GL_SHADER_TYPE);
    char vertex[] = "vertex", fragment[] = "fragment";
    char *const words[] = {getenv(PRELOAD_RESPELLER), type == GL_VERTEX_SHADER ? vertex : fragment,
                           NULL};
    const char *version = (const char *)NEXT(glGetString)(GL_VERSION);
    if (!words[0] || (type != GL_VERTEX_SHADER && type != GL_FRAGMENT_SHADER) || !version ||
        strstr(version, "OpenGL ES"))
        return false;
    const int input = memfd_create("old", MFD_CLOEXEC), output = memfd_create("new", MFD_CLOEXEC);
    bool ok = input >= 0 && output >= 0 && write_source(shader, input);
    if (ok)
        run_respeller(words, input, output);
    ok = ok && read_source(shader, output);
    if (input >= 0)
        close(input);
    if (output >= 0)
        close(output);
    return ok;
}

static void first_complaint(GLuint shader, char log[LONGEST_LOG])
{
    char whole[16 * LONGEST_LOG] = "";
    NEXT(glGetShaderInfoLog)(shader, sizeof whole, NULL, whole);
    const char *line = strstr(whole, "error");
    while (line && line > whole && line[-1] != '\n')
        line--;
    line = line ? line : whole;
    snprintf(log, LONGEST_LOG, "%.*s", (int)strcspn(line, "\n"), line);
}

static void compile(GLuint shader, PFNGLCOMPILESHADERPROC next)
{
    const unsigned long errors = error_count();
    next(shader);
    if (error_count() != errors || shader_value(shader, GL_COMPILE_STATUS))
        return;
    char log[LONGEST_LOG], sentence[LONGEST_SENTENCE];
    first_complaint(shader, log);
    if (respell(shader))
        next(shader);
    if (shader_value(shader, GL_COMPILE_STATUS)) {
        has_respelled = true;
        snprintf(sentence, sizeof sentence,
                 "legal GLSL stands in for shader %u, which only old drivers take (%s)", shader,
                 log);
        report_stand_in(sentence);
    } else {
        snprintf(sentence, sizeof sentence, "Shader %u did not compile: %s", shader, log);
        mark_text(MARKER_NOTE, sentence);
    }
}

void glCompileShader(GLuint shader)
{
    compile(shader, NEXT(glCompileShader));
}

void glCompileShaderARB(GLhandleARB shaderObj)
{
    compile(shaderObj, NEXT(glCompileShaderARB));
}

/* A uniform that had a reserved word as its name now has an underscore after it. */
static GLint locate(GLuint program, const char *name, PFNGLGETUNIFORMLOCATIONPROC next)
{
    const unsigned long errors = error_count();
    GLint location = next(program, name);
    if (location >= 0 || !has_respelled || !name || error_count() != errors)
        return location;
    const size_t word = strcspn(name, "[.");
    char *renamed = NULL;
    if (asprintf(&renamed, "%.*s_%s", (int)word, name, name + word) >= 0) {
        location = next(program, renamed);
        free(renamed);
    }
    return location;
}

GLint glGetUniformLocation(GLuint program, const GLchar *name)
{
    return locate(program, name, NEXT(glGetUniformLocation));
}

GLint glGetUniformLocationARB(GLhandleARB programObj, const GLcharARB *name)
{
    return locate(programObj, name, NEXT(glGetUniformLocationARB));
}
