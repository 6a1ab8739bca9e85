/* Buffer objects, whose size and usage are set once. */
#include "glsc2/layer/layer.h"

static bool is_target(GLenum target)
{
    return ONE_OF(target, GL_ARRAY_BUFFER, GL_ELEMENT_ARRAY_BUFFER);
}

static GLuint bound_name(GLenum target)
{
    return (GLuint)sc_integer(target == GL_ARRAY_BUFFER ? GL_ARRAY_BUFFER_BINDING
                                                        : GL_ELEMENT_ARRAY_BUFFER_BINDING);
}

#define HAS_BUFFER(target)                                                                         \
    (HOLDS(RULE_BUFFER_TARGET, is_target(target)) &&                                               \
     HOLDS(RULE_BUFFER_BOUND, bound_name(target) != 0))

static GLint property(GLenum target, GLenum name)
{
    GLint value = 0;
    sc_es()->GetBufferParameteriv(target, name, &value);
    return value;
}

GLint sc_buffer_size(GLenum target)
{
    return property(target, GL_BUFFER_SIZE);
}

void glGenBuffers(GLsizei n, GLuint *buffers)
{
    sc_generate(__func__, KIND_BUFFER, n, buffers);
}

void glBindBuffer(GLenum target, GLuint buffer)
{
    if (HOLDS(RULE_BUFFER_TARGET, is_target(target)))
        sc_bind(__func__, KIND_BUFFER, target, buffer);
}

/* The driver knows the size, but not whether a size of 0 was asked for. */
static bool keeps_storage(GLenum target, GLsizeiptr size, GLenum usage)
{
    const ScObject *buffer = sc_object(KIND_BUFFER, bound_name(target));
    GLint old_size = sc_buffer_size(target);
    if (old_size == 0 && !(buffer && buffer->has_storage))
        return true;
    return old_size == size && (GLenum)property(target, GL_BUFFER_USAGE) == usage;
}

void glBufferData(GLenum target, GLsizeiptr size, const void *data, GLenum usage)
{
    if (!HOLDS(RULE_BUFFER_USAGE, ONE_OF(usage, GL_STATIC_DRAW, GL_DYNAMIC_DRAW, GL_STREAM_DRAW)) ||
        !HOLDS(RULE_BUFFER_SIZE, size >= 0) || !HAS_BUFFER(target) ||
        !HOLDS(RULE_BUFFER_IMMUTABLE, keeps_storage(target, size, usage)))
        return;
    PASS_ON(SECTION_BUFFERS, BufferData(target, size, data, usage));
    ScObject *buffer = sc_object(KIND_BUFFER, bound_name(target));
    if (buffer)
        buffer->has_storage = sc_buffer_size(target) == size;
}

void glBufferSubData(GLenum target, GLintptr offset, GLsizeiptr size, const void *data)
{
    if (HAS_BUFFER(target) && HOLDS(RULE_BUFFER_RANGE, offset >= 0 && size >= 0 &&
                                                           size <= sc_buffer_size(target) - offset))
        PASS_ON(SECTION_BUFFERS, BufferSubData(target, offset, size, data));
}

void glGetBufferParameteriv(GLenum target, GLenum pname, GLint *params)
{
    if (HOLDS(RULE_BUFFER_QUERY, ONE_OF(pname, GL_BUFFER_SIZE, GL_BUFFER_USAGE)) &&
        HAS_BUFFER(target))
        PASS_ON(SECTION_ENUMERATED_QUERIES, GetBufferParameteriv(target, pname, params));
}
