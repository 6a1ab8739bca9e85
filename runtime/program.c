#include "program.h"

#if GLRT_SC
/* A container has a head of fixed size, the driver's name, the binary's format, the binary, and a
 * hash of all that. The name and the binary each come after their size, and end with a zero. */
#define RT_HEAD_SIZE 24U
#define RT_LEAST_CONTAINER (RT_HEAD_SIZE + 9U + 4U + 9U + 8U)

static uint64_t rt_little_endian(const uint8_t *bytes, size_t size)
{
    uint64_t value = 0U;
    for (size_t i = size; i > 0U; i--) {
        value = (value << 8U) | bytes[i - 1U];
    }
    return value;
}

/* FNV-1a */
static uint64_t rt_hash(const uint8_t *bytes, size_t size)
{
    uint64_t hash = 0xCBF29CE484222325ULL;
    for (size_t i = 0U; i < size; i++) {
        hash = (hash ^ bytes[i]) * 0x100000001B3ULL;
    }
    return hash;
}

static bool rt_is_whole(const GlrtFile *file)
{
    return (file->size >= RT_LEAST_CONTAINER) &&
           (rt_little_endian(&file->bytes[file->size - 8U], 8U) ==
            rt_hash(file->bytes, file->size - 8U)) &&
           (rt_little_endian(&file->bytes[RT_HEAD_SIZE], 8U) <= (file->size - RT_LEAST_CONTAINER));
}

/* A binary of another driver version raises no error, and shows only in the link status. */
static void rt_load(Glrt *rt, GlrtProgram *program)
{
    const GlrtFile *file = &program->binary;
    if (rt_is_whole(file)) {
        const size_t name_size = (size_t)rt_little_endian(&file->bytes[RT_HEAD_SIZE], 8U);
        const uint8_t *format = &file->bytes[RT_HEAD_SIZE + 9U + name_size];
        const size_t size = file->size - RT_LEAST_CONTAINER - name_size;
        GLint linked = 0;
        if (program->name == 0U) {
            program->name = glCreateProgram();
        }
        glProgramBinary(program->name, (GLenum)rt_little_endian(format, 4U), &format[12],
                        (GLsizei)size);
        glGetProgramiv(program->name, GL_LINK_STATUS, &linked);
        if (linked == 0) {
            glrt_fail(rt, GLRT_BAD_PROGRAM, program->label,
                      "this driver does not load its binary; README.md says for which driver it "
                      "was made, and how to make another");
        }
    } else {
        glrt_fail(rt, GLRT_BAD_PROGRAM, program->label, "its binary does not match its hash");
    }
}
#else
#if GLRT_DESKTOP
static void rt_assemble(Glrt *rt, GlrtProgram *program, size_t stage, const GlrtFile *text)
{
    const GLenum target =
        (stage == 0U) ? (GLenum)GL_VERTEX_PROGRAM_ARB : (GLenum)GL_FRAGMENT_PROGRAM_ARB;
    glGenProgramsARB(1, &program->assembly[stage]);
    glBindProgramARB(target, program->assembly[stage]);
    glProgramStringARB(target, GL_PROGRAM_FORMAT_ASCII_ARB, (GLsizei)text->size, text->bytes);
    if (glrt_take_errors() != 0U) {
        glrt_fail(rt, GLRT_BAD_PROGRAM, program->label,
                  (const char *)glGetString(GL_PROGRAM_ERROR_STRING_ARB));
    }
}

#endif
#if !GLRT_GL13
#define RT_LOG_SIZE 800

static void rt_compile(Glrt *rt, GlrtProgram *program, GLenum type, const GlrtFile *text)
{
    const GLuint shader = glCreateShader(type);
    const GLchar *source = (const GLchar *)text->bytes;
    const GLint size = (GLint)text->size;
    GLint compiled = 0;
    glShaderSource(shader, 1, &source, &size);
    glCompileShader(shader);
    glGetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
    if (compiled == 0) {
        char report[RT_LOG_SIZE] = {0};
        glGetShaderInfoLog(shader, RT_LOG_SIZE, NULL, report);
        glrt_fail(rt, GLRT_BAD_PROGRAM, program->label, report);
    }
    if (program->name == 0U) {
        program->name = glCreateProgram();
    }
    glAttachShader(program->name, shader);
    glDeleteShader(shader);
}

static void rt_link(Glrt *rt, const GlrtProgram *program)
{
    GLint linked = 0;
    glLinkProgram(program->name);
    glGetProgramiv(program->name, GL_LINK_STATUS, &linked);
    if (linked == 0) {
        char report[RT_LOG_SIZE] = {0};
        glGetProgramInfoLog(program->name, RT_LOG_SIZE, NULL, report);
        glrt_fail(rt, GLRT_BAD_PROGRAM, program->label, report);
    }
}

#endif
static void rt_load(Glrt *rt, GlrtProgram *program)
{
    const GlrtFile *const texts[2] = {[0] = &program->vertex, [1] = &program->fragment};
    glrt_delete_programs(program, 1U);
    for (size_t stage = 0U; stage < 2U; stage++) {
#if GLRT_DESKTOP
        if (program->is_assembly[stage]) {
            rt_assemble(rt, program, stage, texts[stage]);
        }
#endif
#if GLRT_DESKTOP && !GLRT_GL13
        if (!program->is_assembly[stage] && (texts[stage]->size > 0U)) {
            rt_compile(rt, program,
                       (stage == 0U) ? (GLenum)GL_VERTEX_SHADER : (GLenum)GL_FRAGMENT_SHADER,
                       texts[stage]);
        }
#elif !GLRT_DESKTOP
        rt_compile(rt, program,
                   (stage == 0U) ? (GLenum)GL_VERTEX_SHADER : (GLenum)GL_FRAGMENT_SHADER,
                   texts[stage]);
#endif
    }
#if !GLRT_GL13
    if (program->name != 0U) {
        rt_link(rt, program);
    }
#endif
}

GLRT_API void glrt_delete_programs(GlrtProgram *programs, size_t count)
{
    for (size_t i = 0U; i < count; i++) {
#if GLRT_DESKTOP
        for (size_t stage = 0U; stage < 2U; stage++) {
            if (programs[i].assembly[stage] != 0U) {
                glDeleteProgramsARB(1, &programs[i].assembly[stage]);
            }
        }
#endif
#if !GLRT_GL13
        if (programs[i].name != 0U) {
            glDeleteProgram(programs[i].name);
        }
#endif
    }
    glrt_abandon_programs(programs, count);
}
#endif
#if !GLRT_GL13

static void rt_find_locations(const GlrtProgram *program)
{
    for (size_t i = 0U; i < program->uniform_count; i++) {
        GlrtSlot *slot = &program->uniforms[i];
        slot->location = glGetUniformLocation(program->name, slot->name);
    }
    for (size_t i = 0U; i < program->attribute_count; i++) {
        GlrtSlot *slot = &program->attributes[i];
        slot->location = glGetAttribLocation(program->name, slot->name);
    }
}
#endif

GLRT_API void glrt_load_programs(Glrt *rt, GlrtProgram *programs, size_t count)
{
    for (size_t i = 0U; (i < count) && glrt_is_ok(rt); i++) {
        GlrtProgram *program = &programs[i];
        if (!program->is_loaded) {
            rt_load(rt, program);
#if !GLRT_GL13
            if (glrt_is_ok(rt)) {
                rt_find_locations(program);
            }
#endif
            glrt_check(rt, program->label);
            program->is_loaded = glrt_is_ok(rt);
        }
    }
}

GLRT_API void glrt_abandon_programs(GlrtProgram *programs, size_t count)
{
    for (size_t i = 0U; i < count; i++) {
        programs[i].is_loaded = false;
        programs[i].name = 0U;
#if GLRT_DESKTOP
        programs[i].assembly[0] = 0U;
        programs[i].assembly[1] = 0U;
#endif
    }
}
#if GLRT_DESKTOP && !GLRT_GL13

GLRT_API void glrt_first_floats(const Glrt *rt, const GlrtProgram *program, const char *name,
                                GLfloat *values)
{
    const GLint location = glrt_is_ok(rt) ? glGetUniformLocation(program->name, name) : -1;
    if (location >= 0) {
        glGetUniformfv(program->name, location, values);
    }
}

GLRT_API void glrt_first_ints(const Glrt *rt, const GlrtProgram *program, const char *name,
                              GLint *values)
{
    const GLint location = glrt_is_ok(rt) ? glGetUniformLocation(program->name, name) : -1;
    if (location >= 0) {
        glGetUniformiv(program->name, location, values);
    }
}
#endif
