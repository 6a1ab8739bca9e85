/* Answers a linked program as a driver would on which all goes well. Whether it does shows when the
 * program, or its pipeline, runs on a real one. */
#include "capture/linked/feed.h"

#include "capture/linked/linked.h"
#include "capture/trace/marker.h"
#include "core/base/hash.h"

#include <inttypes.h>
#include <string.h>

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name)

static GLuint new_name(ObjectKind kind)
{
    return ++feed_current()->last_names[kind];
}

static void generate(ObjectKind kind, GLsizei count, GLuint *names)
{
    for (GLsizei i = 0; i < count; i++)
        names[i] = new_name(kind);
}

void glGenBuffers(GLsizei count, GLuint *names)
{
    generate(OBJECT_BUFFER, count, names);
}

void glGenFramebuffers(GLsizei count, GLuint *names)
{
    generate(OBJECT_FRAMEBUFFER, count, names);
}

void glGenFramebuffersEXT(GLsizei count, GLuint *names)
{
    generate(OBJECT_FRAMEBUFFER, count, names);
}

void glGenProgramsARB(GLsizei count, GLuint *names)
{
    generate(OBJECT_ARB_PROGRAM, count, names);
}

void glGenTextures(GLsizei count, GLuint *names)
{
    generate(OBJECT_TEXTURE, count, names);
}

GLuint glCreateShader(GLenum type)
{
    const GLuint name = new_name(OBJECT_GLSL_SHADER);
    FEED("glCreateShader", INT(name), INT(type));
    return name;
}

GLuint glCreateProgram(void)
{
    const GLuint name = new_name(OBJECT_GLSL_PROGRAM);
    FEED("glCreateProgram", INT(name), NOTHING);
    return name;
}

void glShaderSource(GLuint shader, GLsizei count, const GLchar *const *texts, const GLint *lengths)
{
    const TraceValue list = feed_list(count);
    for (size_t i = 0; i < list.count; i++)
        list.items[i] = lengths && lengths[i] >= 0 ? BLOB(texts[i], lengths[i]) : STRING(texts[i]);
    FEED("glShaderSource", NOTHING, INT(shader), INT(count), list);
}

/* The binary is the shaders' text, and the machine finds them by its hash as it does in a trace. */
Bytes linked_binary(const Program *program)
{
    MachineFeed *feed = feed_current();
    BinarySources sources = {0};
    Text binary = {.arena = feed->arena};
    for (Stage stage = 0; stage < STAGE_COUNT; stage++) {
        sources.stages[stage] = program->shaders[stage]->source;
        text_add(&binary, sources.stages[stage]);
    }
    sources.hash = hash_add(HASH_START, text_bytes(&binary));
    vec_push(feed->arena, &feed->facts.binaries, sources);
    return text_bytes(&binary);
}

void glProgramBinary(GLuint program, GLenum format, const void *binary, GLsizei size)
{
    (void)format;
    const char *marker = arena_format(feed_current()->arena, MARKER_LOADED_BINARY "%" PRIu64 " %u",
                                      hash_add(HASH_START, (Bytes){binary, (size_t)size}), program);
    FEED("glStringMarkerGREMEDY", NOTHING, INT(0), STRING(marker));
}

/* Each leaves room for the elements of an array. */
GLint glGetUniformLocation(GLuint program, const GLchar *name)
{
    const GLint location = feed_current()->next_uniform;
    feed_current()->next_uniform += PIPELINE_MAX_PARAMETERS;
    FEED("glGetUniformLocation", INT(location), INT(program), STRING(name));
    return location;
}

/* An attribute gets its place when it is first asked for. Place 0 stays free, since in desktop GL
 * that is also the fixed stage's position. */
GLint glGetAttribLocation(GLuint program, const GLchar *name)
{
    MachineFeed *feed = feed_current();
    const GlslProgram *object = object_find(feed->machine, OBJECT_GLSL_PROGRAM, program);
    for (GLint place = 1; object && object->linked && place < MAX_GENERICS; place++) {
        const char **holder = &object->linked->attributes[place];
        if (!*holder)
            *holder = arena_string(feed->arena, name);
        if (string_equal(*holder, name))
            return place;
    }
    return -1;
}

GLenum glCheckFramebufferStatus(GLenum target)
{
    (void)target;
    return GL_FRAMEBUFFER_COMPLETE;
}

GLenum glCheckFramebufferStatusEXT(GLenum target)
{
    return glCheckFramebufferStatus(target);
}

GLenum glGetError(void)
{
    return GL_NO_ERROR;
}

void glGetShaderiv(GLuint shader, GLenum name, GLint *value)
{
    (void)shader;
    *value = name == GL_COMPILE_STATUS;
}

void glGetProgramiv(GLuint program, GLenum name, GLint *value)
{
    (void)program;
    *value = name == GL_LINK_STATUS;
}

void glGetShaderInfoLog(GLuint shader, GLsizei size, GLsizei *length, GLchar *log)
{
    (void)shader;
    if (length)
        *length = 0;
    if (size > 0)
        log[0] = '\0';
}

void glGetProgramInfoLog(GLuint program, GLsizei size, GLsizei *length, GLchar *log)
{
    glGetShaderInfoLog(program, size, length, log);
}

/* No driver is there to describe. A program whose calls hang on one cannot be recorded. */
static void refuse_query(const char *function)
{
    Machine *machine = feed_current()->machine;
    machine->failed = true;
    error_set(machine->error, ERROR_REFUSED, "%s has no driver to ask while it is recorded",
              function);
}

void glGetIntegerv(GLenum name, GLint *value)
{
    (void)name;
    *value = 0;
    refuse_query("glGetIntegerv");
}

const GLubyte *glGetString(GLenum name)
{
    (void)name;
    refuse_query("glGetString");
    return (const GLubyte *)"";
}

// NOLINTEND(readability-inconsistent-declaration-parameter-name)
