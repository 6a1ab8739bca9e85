/* Programs, which come only as binaries. */
#include "glsc2/layer/layer.h"

#include <string.h>

#define IS_PROGRAM(program) HOLDS(RULE_PROGRAM_NAME, sc_es()->IsProgram(program))
#define IS_LOADED(program) (IS_PROGRAM(program) && HOLDS(RULE_PROGRAM_LINKED, is_linked(program)))

static bool is_linked(GLuint program)
{
    GLint status = GL_FALSE;
    sc_es()->GetProgramiv(program, GL_LINK_STATUS, &status);
    return status != GL_FALSE;
}

GLuint glCreateProgram(void)
{
    return sc_es()->CreateProgram();
}

static bool is_binary_format(GLenum format)
{
    enum { MOST_FORMATS = 64 };
    GLint formats[MOST_FORMATS] = {0};
    GLint count = 0;
    glGetIntegerv(GL_NUM_PROGRAM_BINARY_FORMATS, &count);
    if (count <= 0 || count > MOST_FORMATS)
        return false;
    glGetIntegerv(GL_PROGRAM_BINARY_FORMATS, formats);
    return sc_one_of(format, (const GLenum *)formats, (size_t)count);
}

void glProgramBinary(GLuint program, GLenum binaryFormat, const void *binary, GLsizei length)
{
    if (!IS_PROGRAM(program) || !HOLDS(RULE_PROGRAM_IMMUTABLE, !is_linked(program)) ||
        !HOLDS(RULE_PROGRAM_FORMAT, is_binary_format(binaryFormat)) ||
        !HOLDS(RULE_PROGRAM_LENGTH, length >= 0))
        return;
    if (sc_driver_is_es3())
        PASS_ON(SECTION_PROGRAMS, ProgramBinary(program, binaryFormat, binary, length));
    else
        PASS_ON(SECTION_PROGRAMS, ProgramBinaryOES(program, binaryFormat, binary, length));
}

void glUseProgram(GLuint program)
{
    if (program == 0 ||
        HOLDS(RULE_PROGRAM_LINKED, sc_es()->IsProgram(program) && is_linked(program)))
        PASS_ON(SECTION_PROGRAMS, UseProgram(program));
}

void glGetProgramiv(GLuint program, GLenum pname, GLint *params)
{
    if (IS_PROGRAM(program) && HOLDS(RULE_PROGRAM_QUERY, pname == GL_LINK_STATUS))
        PASS_ON(SECTION_PROGRAM_QUERIES, GetProgramiv(program, pname, params));
}

GLint glGetAttribLocation(GLuint program, const GLchar *name)
{
    return IS_LOADED(program) ? sc_es()->GetAttribLocation(program, name) : -1;
}

GLint glGetUniformLocation(GLuint program, const GLchar *name)
{
    return IS_LOADED(program) ? sc_es()->GetUniformLocation(program, name) : -1;
}

typedef union UniformValue {
    GLfloat floats[16];
    GLint integers[16];
    unsigned char bytes[64];
} UniformValue;

static UniformValue read_uniform(GLuint program, GLint location, bool as_integers, int fill)
{
    UniformValue value;
    memset(&value, fill, sizeof value);
    if (as_integers)
        sc_es()->GetUniformiv(program, location, value.integers);
    else
        sc_es()->GetUniformfv(program, location, value.floats);
    return value;
}

/* ES cannot say how large the uniform at a location is. So it is read over two different fills, and
 * the bytes that agree are its own. */
static void get_uniform(const char *call, GLuint program, GLint location, bool as_integers,
                        GLsizei room, void *out)
{
    UniformValue over_zeros = read_uniform(program, location, as_integers, 0x00);
    UniformValue over_ones = read_uniform(program, location, as_integers, 0xff);
    sc_after_driver(call, SECTION_PROGRAM_QUERIES);
    GLsizei size = 0;
    while (size < (GLsizei)sizeof over_zeros && over_zeros.bytes[size] == over_ones.bytes[size])
        size++;
    if (size > 0 && sc_require(call, RULE_UNIFORM_ROOM, size <= room))
        memcpy(out, &over_zeros, (size_t)size);
}

void glGetnUniformfv(GLuint program, GLint location, GLsizei bufSize, GLfloat *params)
{
    if (HOLDS(RULE_ROOM_SIZE, bufSize >= 0) && IS_LOADED(program))
        get_uniform(__func__, program, location, false, bufSize, params);
}

void glGetnUniformiv(GLuint program, GLint location, GLsizei bufSize, GLint *params)
{
    if (HOLDS(RULE_ROOM_SIZE, bufSize >= 0) && IS_LOADED(program))
        get_uniform(__func__, program, location, true, bufSize, params);
}
