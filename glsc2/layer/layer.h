/* What the layer's files share. Each entry point checks SC's rules, then calls the ES driver. */
#ifndef GLSTEP_GLSC2_LAYER_LAYER_H
#define GLSTEP_GLSC2_LAYER_LAYER_H

#include "core/base/vec.h"
#include "glsc2/layer/rules.h"

#include <stdbool.h>

/* The ES driver. Its calls have the same names as the layer's, so they are found at run time. */
typedef struct EsDriver {
// NOLINTNEXTLINE(bugprone-macro-parentheses): it declares a member
#define CALL(name) __typeof__(gl##name) *name;
#include "glsc2/layer/shared_calls.h"
#undef CALL
    GLboolean (*IsBuffer)(GLuint name);
    GLboolean (*IsFramebuffer)(GLuint name);
    GLboolean (*IsProgram)(GLuint name);
    GLboolean (*IsRenderbuffer)(GLuint name);
    GLboolean (*IsTexture)(GLuint name);
    void (*DrawElements)(GLenum mode, GLsizei count, GLenum type, const void *indices);
    void (*GetUniformfv)(GLuint program, GLint location, GLfloat *values);
    void (*GetUniformiv)(GLuint program, GLint location, GLint *values);
    void (*ReadPixels)(GLint x, GLint y, GLsizei width, GLsizei height, GLenum format, GLenum type,
                       void *pixels);
    void (*TexImage2D)(GLenum target, GLint level, GLint internal, GLsizei width, GLsizei height,
                       GLint border, GLenum format, GLenum type, const void *pixels);
    /* These are not in core ES 2.0. Ask sc_driver_is_es3() or sc_driver_has() first. */
    __typeof__(glGetGraphicsResetStatus) *GetGraphicsResetStatusEXT;
    __typeof__(glProgramBinary) *ProgramBinary;
    __typeof__(glProgramBinary) *ProgramBinaryOES;
    __typeof__(glTexStorage2D) *TexStorage2D;
    __typeof__(glTexStorage2D) *TexStorage2DEXT;
} EsDriver;

NEVER_NULL const EsDriver *sc_es(void);
bool sc_driver_is_es3(void);
bool sc_driver_has(const char *extension);
GLint sc_integer(GLenum name);

typedef struct ScFormat {
    GLenum internal;
    GLenum format;
    GLenum type;
} ScFormat;

/* NULL if SC has no such colour format. */
const ScFormat *sc_format(GLenum internal);
bool sc_is_pixel_format(GLenum format, GLenum type);

typedef struct ScTexture {
    GLuint name;
    const ScFormat *format; /* NULL until it has storage */
    GLsizei levels;
    GLsizei width;
    GLsizei height;
} ScTexture;

typedef struct ScProgram {
    GLuint name;
    bool given_binary;
} ScProgram;

/* What an ES 2.0 driver cannot be asked. The layer does not see contexts end, and a new one may get
 * an old one's handle. So the driver alone says which names exist, and a record starts afresh when
 * its name is given out. */
typedef struct ScContext {
    Arena arena;
    VEC(ScTexture) textures;
    VEC(ScProgram) programs;
    bool has_depth_or_stencil;
    GLenum error; /* counts only while the driver's error flag is set */
    char version[256];
} ScContext;

/* The record of the thread's current EGL context. */
NEVER_NULL ScContext *sc_context(void);
/* Makes room in it for one more texture and one more program, or raises GL_OUT_OF_MEMORY. A call
 * that adds either asks first. */
bool sc_make_room(const char *call);
#define HAS_ROOM() sc_make_room(__func__)

/* NULL for a texture that the layer did not make in this context. */
ScTexture *sc_texture(GLuint name);
bool sc_attachments_agree(void);
bool sc_is_capability(GLenum name);

/* Raises the rule's error unless `holds`, and returns `holds`. */
bool sc_require(const char *call, ScRule rule, bool holds);
#define HOLDS(rule, condition) sc_require(__func__, (rule), (condition))

/* Explains, on request, an error that the driver itself has just raised. */
void sc_after_driver(const char *call, ScSection section);
#define PASS_ON(section, call) (sc_es()->call, sc_after_driver(__func__, (section)))

bool sc_one_of(GLenum value, const GLenum *set, size_t count);
#define ONE_OF(value, ...)                                                                         \
    sc_one_of((value), (const GLenum[]){__VA_ARGS__}, COUNT_OF(((const GLenum[]){__VA_ARGS__})))

/* Makes the objects that glGen* has only named, so that the driver's glIs* knows them. */
void sc_create_objects(void (*bind)(GLenum target, GLuint name), GLenum target, GLenum binding,
                       GLsizei count, const GLuint *names);

#endif
