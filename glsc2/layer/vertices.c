/* Vertex attributes. */
#include "glsc2/layer/layer.h"

#include <stdint.h>

#define IS_ATTRIBUTE(index)                                                                        \
    HOLDS(RULE_ATTRIBUTE_INDEX, (index) < (GLuint)sc_integer(GL_MAX_VERTEX_ATTRIBS))

void glVertexAttrib1f(GLuint index, GLfloat x)
{
    if (IS_ATTRIBUTE(index))
        PASS_ON(SECTION_CURRENT_VERTEX, VertexAttrib1f(index, x));
}

void glVertexAttrib1fv(GLuint index, const GLfloat *v)
{
    if (IS_ATTRIBUTE(index))
        PASS_ON(SECTION_CURRENT_VERTEX, VertexAttrib1fv(index, v));
}

void glVertexAttrib2f(GLuint index, GLfloat x, GLfloat y)
{
    if (IS_ATTRIBUTE(index))
        PASS_ON(SECTION_CURRENT_VERTEX, VertexAttrib2f(index, x, y));
}

void glVertexAttrib2fv(GLuint index, const GLfloat *v)
{
    if (IS_ATTRIBUTE(index))
        PASS_ON(SECTION_CURRENT_VERTEX, VertexAttrib2fv(index, v));
}

void glVertexAttrib3f(GLuint index, GLfloat x, GLfloat y, GLfloat z)
{
    if (IS_ATTRIBUTE(index))
        PASS_ON(SECTION_CURRENT_VERTEX, VertexAttrib3f(index, x, y, z));
}

void glVertexAttrib3fv(GLuint index, const GLfloat *v)
{
    if (IS_ATTRIBUTE(index))
        PASS_ON(SECTION_CURRENT_VERTEX, VertexAttrib3fv(index, v));
}

void glVertexAttrib4f(GLuint index, GLfloat x, GLfloat y, GLfloat z, GLfloat w)
{
    if (IS_ATTRIBUTE(index))
        PASS_ON(SECTION_CURRENT_VERTEX, VertexAttrib4f(index, x, y, z, w));
}

void glVertexAttrib4fv(GLuint index, const GLfloat *v)
{
    if (IS_ATTRIBUTE(index))
        PASS_ON(SECTION_CURRENT_VERTEX, VertexAttrib4fv(index, v));
}

void glEnableVertexAttribArray(GLuint index)
{
    if (IS_ATTRIBUTE(index))
        PASS_ON(SECTION_VERTEX_ARRAYS, EnableVertexAttribArray(index));
}

void glDisableVertexAttribArray(GLuint index)
{
    if (IS_ATTRIBUTE(index))
        PASS_ON(SECTION_VERTEX_ARRAYS, DisableVertexAttribArray(index));
}

void glVertexAttribPointer(GLuint index, GLint size, GLenum type, GLboolean normalized,
                           GLsizei stride, const void *pointer)
{
    if (!IS_ATTRIBUTE(index) ||
        !HOLDS(RULE_ATTRIBUTE_TYPE,
               ONE_OF(type, GL_BYTE, GL_UNSIGNED_BYTE, GL_SHORT, GL_UNSIGNED_SHORT, GL_FLOAT)) ||
        !HOLDS(RULE_ATTRIBUTE_SIZE, size >= 1 && size <= 4 && stride >= 0))
        return;
    size_t datum = type == GL_FLOAT ? 4 : ONE_OF(type, GL_SHORT, GL_UNSIGNED_SHORT) ? 2 : 1;
    if (((uintptr_t)pointer | (uintptr_t)stride) % datum != 0 &&
        sc_integer(GL_ARRAY_BUFFER_BINDING) != 0)
        sc_warn(__func__, RULE_BUFFER_OFFSET, NULL);
    PASS_ON(SECTION_VERTEX_ARRAYS,
            VertexAttribPointer(index, size, type, normalized, stride, pointer));
}

static bool is_attribute_query(GLenum name)
{
    return ONE_OF(name, GL_VERTEX_ATTRIB_ARRAY_ENABLED, GL_VERTEX_ATTRIB_ARRAY_SIZE,
                  GL_VERTEX_ATTRIB_ARRAY_STRIDE, GL_VERTEX_ATTRIB_ARRAY_TYPE,
                  GL_VERTEX_ATTRIB_ARRAY_NORMALIZED, GL_VERTEX_ATTRIB_ARRAY_BUFFER_BINDING,
                  GL_CURRENT_VERTEX_ATTRIB);
}

void glGetVertexAttribfv(GLuint index, GLenum pname, GLfloat *params)
{
    if (IS_ATTRIBUTE(index) && HOLDS(RULE_ATTRIBUTE_QUERY, is_attribute_query(pname)))
        PASS_ON(SECTION_PROGRAM_QUERIES, GetVertexAttribfv(index, pname, params));
}

void glGetVertexAttribiv(GLuint index, GLenum pname, GLint *params)
{
    if (IS_ATTRIBUTE(index) && HOLDS(RULE_ATTRIBUTE_QUERY, is_attribute_query(pname)))
        PASS_ON(SECTION_PROGRAM_QUERIES, GetVertexAttribiv(index, pname, params));
}

void glGetVertexAttribPointerv(GLuint index, GLenum pname, void **pointer)
{
    if (IS_ATTRIBUTE(index) && HOLDS(RULE_ATTRIBUTE_QUERY, pname == GL_VERTEX_ATTRIB_ARRAY_POINTER))
        PASS_ON(SECTION_PROGRAM_QUERIES, GetVertexAttribPointerv(index, pname, pointer));
}
