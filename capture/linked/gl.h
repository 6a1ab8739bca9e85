/* The GL of a linked program (linked.h): the system's own declarations, with each function below
 * renamed to ours. Desktop GL's headers have all the names that ES 2.0 and SC 2.0 do. A call that
 * is in neither list does not link. */
#ifndef GLSTEP_CAPTURE_LINKED_GL_H
#define GLSTEP_CAPTURE_LINKED_GL_H

#define GL_GLEXT_PROTOTYPES
#include <GL/gl.h>

#include <GL/glext.h>

// clang-format off
/* Calls that only hand their arguments on: the name, the parameters, and the values in a trace. */
#define LINKED_PLAIN_CALLS(CALL) \
    CALL(glActiveTexture, (GLenum unit), INT(unit)) \
    CALL(glAttachShader, (GLuint program, GLuint shader), INT(program), INT(shader)) \
    CALL(glBegin, (GLenum mode), INT(mode)) \
    CALL(glBindBuffer, (GLenum target, GLuint name), INT(target), INT(name)) \
    CALL(glBindFramebuffer, (GLenum target, GLuint name), INT(target), INT(name)) \
    CALL(glBindFramebufferEXT, (GLenum target, GLuint name), INT(target), INT(name)) \
    CALL(glBindProgramARB, (GLenum target, GLuint name), INT(target), INT(name)) \
    CALL(glBindTexture, (GLenum target, GLuint name), INT(target), INT(name)) \
    CALL(glBlendFunc, (GLenum source, GLenum destination), INT(source), INT(destination)) \
    CALL(glBufferData, (GLenum target, GLsizeiptr size, const void *data, GLenum usage), \
         INT(target), INT(size), BLOB(data, size), INT(usage)) \
    CALL(glBufferSubData, (GLenum target, GLintptr offset, GLsizeiptr size, const void *data), \
         INT(target), INT(offset), INT(size), BLOB(data, size)) \
    CALL(glClear, (GLbitfield mask), INT(mask)) \
    CALL(glClearColor, (GLfloat r, GLfloat g, GLfloat b, GLfloat a), \
         REAL(r), REAL(g), REAL(b), REAL(a)) \
    CALL(glColor4f, (GLfloat r, GLfloat g, GLfloat b, GLfloat a), \
         REAL(r), REAL(g), REAL(b), REAL(a)) \
    CALL(glColorMask, (GLboolean r, GLboolean g, GLboolean b, GLboolean a), \
         INT(r), INT(g), INT(b), INT(a)) \
    CALL(glCompileShader, (GLuint shader), INT(shader)) \
    CALL(glCullFace, (GLenum face), INT(face)) \
    CALL(glDeleteBuffers, (GLsizei n, const GLuint *names), INT(n), NAMES(names, n)) \
    CALL(glDeleteFramebuffers, (GLsizei n, const GLuint *names), INT(n), NAMES(names, n)) \
    CALL(glDeleteFramebuffersEXT, (GLsizei n, const GLuint *names), INT(n), NAMES(names, n)) \
    CALL(glDeleteProgram, (GLuint program), INT(program)) \
    CALL(glDeleteProgramsARB, (GLsizei n, const GLuint *names), INT(n), NAMES(names, n)) \
    CALL(glDeleteShader, (GLuint shader), INT(shader)) \
    CALL(glDeleteTextures, (GLsizei n, const GLuint *names), INT(n), NAMES(names, n)) \
    CALL(glDisable, (GLenum capability), INT(capability)) \
    CALL(glDisableVertexAttribArray, (GLuint index), INT(index)) \
    CALL(glDrawArrays, (GLenum mode, GLint first, GLsizei count), \
         INT(mode), INT(first), INT(count)) \
    CALL(glDrawBuffer, (GLenum buffer), INT(buffer)) \
    CALL(glDrawBuffers, (GLsizei n, const GLenum *buffers), INT(n), NAMES(buffers, n)) \
    CALL(glDrawBuffersARB, (GLsizei n, const GLenum *buffers), INT(n), NAMES(buffers, n)) \
    CALL(glDrawElements, (GLenum mode, GLsizei count, GLenum type, const void *offset), \
         INT(mode), INT(count), INT(type), ADDRESS(offset)) \
    CALL(glEnable, (GLenum capability), INT(capability)) \
    CALL(glEnableVertexAttribArray, (GLuint index), INT(index)) \
    CALL(glEnd, (void), NOTHING) \
    CALL(glFinish, (void), NOTHING) \
    CALL(glFlush, (void), NOTHING) \
    CALL(glFramebufferTexture2D, \
         (GLenum target, GLenum point, GLenum kind, GLuint texture, GLint level), \
         INT(target), INT(point), INT(kind), INT(texture), INT(level)) \
    CALL(glFramebufferTexture2DEXT, \
         (GLenum target, GLenum point, GLenum kind, GLuint texture, GLint level), \
         INT(target), INT(point), INT(kind), INT(texture), INT(level)) \
    CALL(glLinkProgram, (GLuint program), INT(program)) \
    CALL(glLoadIdentity, (void), NOTHING) \
    CALL(glLoadMatrixf, (const GLfloat *matrix), FLOATS(matrix, 16)) \
    CALL(glMatrixMode, (GLenum mode), INT(mode)) \
    CALL(glMultiTexCoord2f, (GLenum set, GLfloat s, GLfloat t), INT(set), REAL(s), REAL(t)) \
    CALL(glMultiTexCoord2fv, (GLenum set, const GLfloat *v), INT(set), FLOATS(v, 2)) \
    CALL(glMultiTexCoord4fv, (GLenum set, const GLfloat *v), INT(set), FLOATS(v, 4)) \
    CALL(glOrtho, (GLdouble l, GLdouble r, GLdouble b, GLdouble t, GLdouble n, GLdouble f), \
         REAL(l), REAL(r), REAL(b), REAL(t), REAL(n), REAL(f)) \
    CALL(glPixelStorei, (GLenum name, GLint value), INT(name), INT(value)) \
    CALL(glPopMatrix, (void), NOTHING) \
    CALL(glProgramEnvParameter4fvARB, (GLenum target, GLuint index, const GLfloat *v), \
         INT(target), INT(index), FLOATS(v, 4)) \
    CALL(glProgramLocalParameter4fvARB, (GLenum target, GLuint index, const GLfloat *v), \
         INT(target), INT(index), FLOATS(v, 4)) \
    CALL(glProgramStringARB, (GLenum target, GLenum format, GLsizei size, const void *text), \
         INT(target), INT(format), INT(size), BLOB(text, size)) \
    CALL(glPushMatrix, (void), NOTHING) \
    CALL(glReadBuffer, (GLenum buffer), INT(buffer)) \
    CALL(glReadPixels, \
         (GLint x, GLint y, GLsizei w, GLsizei h, GLenum format, GLenum type, void *pixels), \
         INT(x), INT(y), INT(w), INT(h), INT(format), INT(type), ADDRESS(pixels)) \
    CALL(glReadnPixels, (GLint x, GLint y, GLsizei w, GLsizei h, GLenum format, GLenum type, \
                         GLsizei size, void *pixels), \
         INT(x), INT(y), INT(w), INT(h), INT(format), INT(type), INT(size), ADDRESS(pixels)) \
    CALL(glScalef, (GLfloat x, GLfloat y, GLfloat z), REAL(x), REAL(y), REAL(z)) \
    CALL(glScissor, (GLint x, GLint y, GLsizei w, GLsizei h), INT(x), INT(y), INT(w), INT(h)) \
    CALL(glTexImage2D, (GLenum target, GLint level, GLint internal, GLsizei w, GLsizei h, \
                        GLint border, GLenum format, GLenum type, const void *pixels), \
         INT(target), INT(level), INT(internal), INT(w), INT(h), INT(border), INT(format), \
         INT(type), ADDRESS(pixels)) \
    CALL(glTexParameteri, (GLenum target, GLenum name, GLint value), \
         INT(target), INT(name), INT(value)) \
    CALL(glTexStorage2D, (GLenum target, GLsizei levels, GLenum internal, GLsizei w, GLsizei h), \
         INT(target), INT(levels), INT(internal), INT(w), INT(h)) \
    CALL(glTexSubImage2D, (GLenum target, GLint level, GLint x, GLint y, GLsizei w, GLsizei h, \
                           GLenum format, GLenum type, const void *pixels), \
         INT(target), INT(level), INT(x), INT(y), INT(w), INT(h), INT(format), INT(type), \
         ADDRESS(pixels)) \
    CALL(glTranslatef, (GLfloat x, GLfloat y, GLfloat z), REAL(x), REAL(y), REAL(z)) \
    CALL(glUniform1f, (GLint at, GLfloat x), INT(at), REAL(x)) \
    CALL(glUniform1i, (GLint at, GLint x), INT(at), INT(x)) \
    CALL(glUniform2f, (GLint at, GLfloat x, GLfloat y), INT(at), REAL(x), REAL(y)) \
    CALL(glUniform2fv, (GLint at, GLsizei n, const GLfloat *v), INT(at), INT(n), FLOATS(v, 2 * n)) \
    CALL(glUniform4f, (GLint at, GLfloat x, GLfloat y, GLfloat z, GLfloat w), \
         INT(at), REAL(x), REAL(y), REAL(z), REAL(w)) \
    CALL(glUniform4fv, (GLint at, GLsizei n, const GLfloat *v), INT(at), INT(n), FLOATS(v, 4 * n)) \
    CALL(glUseProgram, (GLuint program), INT(program)) \
    CALL(glVertex2f, (GLfloat x, GLfloat y), REAL(x), REAL(y)) \
    CALL(glVertex2fv, (const GLfloat *v), FLOATS(v, 2)) \
    CALL(glVertexAttribPointer, (GLuint index, GLint size, GLenum type, GLboolean normalized, \
                                 GLsizei stride, const void *offset), \
         INT(index), INT(size), INT(type), INT(normalized), INT(stride), ADDRESS(offset)) \
    CALL(glViewport, (GLint x, GLint y, GLsizei w, GLsizei h), INT(x), INT(y), INT(w), INT(h))

/* Calls that need more, such as the answer that a driver would give. answers.c has them. */
#define LINKED_ANSWERED_CALLS(CALL) \
    CALL(glCheckFramebufferStatus) CALL(glCheckFramebufferStatusEXT) CALL(glCreateProgram) \
    CALL(glCreateShader) CALL(glGenBuffers) CALL(glGenFramebuffers) CALL(glGenFramebuffersEXT) \
    CALL(glGenProgramsARB) CALL(glGenTextures) CALL(glGetAttribLocation) CALL(glGetError) \
    CALL(glGetIntegerv) CALL(glGetProgramInfoLog) CALL(glGetProgramiv) CALL(glGetShaderInfoLog) \
    CALL(glGetShaderiv) CALL(glGetString) CALL(glGetUniformLocation) CALL(glProgramBinary) \
    CALL(glShaderSource)

/* The names differ so that one program can hold these and a real GL library. */
// NOLINTNEXTLINE(bugprone-macro-parentheses): it declares the name
#define LINKED_RENAME(name) __typeof__(name) name __asm__("linked_" #name);
#define LINKED_RENAME_PLAIN(name, ...) LINKED_RENAME(name)
LINKED_PLAIN_CALLS(LINKED_RENAME_PLAIN)
LINKED_ANSWERED_CALLS(LINKED_RENAME)
// clang-format on

#endif
