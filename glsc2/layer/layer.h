/* What the layer's files share. Each entry point checks SC's rules, then calls the ES driver. */
#ifndef GLSTEP_GLSC2_LAYER_LAYER_H
#define GLSTEP_GLSC2_LAYER_LAYER_H

#include "core/base/map.h"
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
    void (*DeleteFramebuffers)(GLsizei count, const GLuint *names);
    void (*DeleteTextures)(GLsizei count, const GLuint *names);
    void (*GetActiveUniform)(GLuint program, GLuint index, GLsizei room, GLsizei *length,
                             GLint *size, GLenum *type, GLchar *name);
    void (*DrawElements)(GLenum mode, GLsizei count, GLenum type, const void *indices);
    void (*GetUniformfv)(GLuint program, GLint location, GLfloat *values);
    void (*GetUniformiv)(GLuint program, GLint location, GLint *values);
    void (*ReadPixels)(GLint x, GLint y, GLsizei width, GLsizei height, GLenum format, GLenum type,
                       void *pixels);
    void (*TexImage2D)(GLenum target, GLint level, GLint internal, GLsizei width, GLsizei height,
                       GLint border, GLenum format, GLenum type, const void *pixels);
    /* These are not in core ES 2.0. Ask sc_driver_is_es3() or sc_driver_has() first. */
    void (*BlitFramebuffer)(GLint from_left, GLint from_bottom, GLint from_right, GLint from_top,
                            GLint left, GLint bottom, GLint right, GLint top, GLbitfield mask,
                            GLenum filter);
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

/* The layer offers an extension where the driver has it, or has ES 3, which includes it. */
bool sc_offers(const char *extension);
#define DERIVATIVES "GL_OES_standard_derivatives"

typedef enum ScPoint { POINT_COLOR, POINT_DEPTH, POINT_STENCIL, POINT_NONE } ScPoint;

typedef struct ScFormat {
    GLenum internal;
    GLenum format; /* of a texture's pixels; GL_NONE if only renderbuffers have it */
    GLenum type;
    ScPoint point;         /* where it can be attached */
    const char *extension; /* that attaching it needs, or NULL */
} ScFormat;

/* NULL if SC has no such format. */
const ScFormat *sc_format(GLenum internal);
bool sc_is_pixel_format(GLenum format, GLenum type);
bool sc_is_renderable(const ScFormat *format);

typedef enum ScKind { KIND_BUFFER, KIND_TEXTURE, KIND_RENDERBUFFER, KIND_FRAMEBUFFER } ScKind;

/* What an ES 2.0 driver cannot be asked about an object. */
typedef struct ScObject ScObject;
struct ScObject {
    ScKind kind;
    GLuint name;
    bool exists;      /* it has been bound */
    bool has_storage; /* even of size 0 */

    /* A texture or a renderbuffer. */
    const ScFormat *format; /* NULL without storage, and if a shared context gave it that */
    GLsizei levels;
    GLsizei width;
    GLsizei height;
    const ScRuleInfo *unfit; /* why look-ups give (0, 0, 0, 1), or NULL */

    /* A depth or stencil renderbuffer: see depth_stencil.c. */
    bool is_packed;
    bool is_written;
    ScObject *partner; /* the other one, while the stencil values live in the depth buffer */

    /* A framebuffer. */
    ScObject *attached[POINT_NONE];
};

/* The layer does not see contexts end, and a new one may get an old one's handle. So the driver
 * alone says which names are in use, and a record starts afresh when its name is given out. */
typedef struct ScContext {
    Arena arena;
    Map pages;              /* of ScObject: see objects.c */
    bool has_unfit_texture; /* now or earlier */
    GLuint highest_unit;    /* that has been active */
    GLenum error;           /* counts only while the driver's error flag is set */
    char version[256];
    char extensions[128];
} ScContext;

/* In any context. Until then a draw needs no record, and finding one costs a system call. */
extern _Atomic bool sc_has_seen_unfit_texture;

/* The record of the thread's current EGL context. */
NEVER_NULL ScContext *sc_context(void);
/* False for the stand-in that sc_context() gives when memory is short. */
bool sc_context_is_kept(const ScContext *context);

/* objects.c: glGen* and glBind*, once the target is checked. */
void sc_generate(const char *call, ScKind kind, GLsizei count, GLuint *names);
void sc_bind(const char *call, ScKind kind, GLenum target, GLuint name);
/* Both give NULL for the name 0, and for a name with no record. */
ScObject *sc_object(ScKind kind, GLuint name);
ScObject *sc_bound(ScKind kind);
/* The object for a framebuffer to attach, or NULL with an error raised. */
ScObject *sc_attachable(const char *call, ScKind kind, GLuint name);

/* framebuffers.c: whether the bound framebuffer keeps those rules of completeness that the driver
 * lacks. If not, it raises the error. `writes` is whether the call may change the pixels. */
bool sc_framebuffer_is_ready(const char *call, bool writes);

/* depth_stencil.c */
void sc_allocate_renderbuffer(ScObject *renderbuffer);
/* Gives the driver's bound framebuffer the right depth and stencil images, or returns false. */
bool sc_join_depth_and_stencil(const ScObject *framebuffer);

bool sc_is_capability(GLenum name);
bool sc_is_hint(GLenum name);
GLint sc_buffer_size(GLenum target);

/* Raises the rule's error. */
void sc_break(const char *call, ScRule rule);

/* Raises it unless `holds`, and returns `holds`. */
static inline bool sc_require(const char *call, ScRule rule, bool holds)
{
    if (!holds)
        sc_break(call, rule);
    return holds;
}
#define HOLDS(rule, condition) sc_require(__func__, (rule), (condition))

/* Whether GLSTEP_SC_EXPLAIN is set. */
bool sc_is_explaining(void);
/* Explains, on request, that a rule with no error is broken. `subject` may be NULL. */
void sc_warn(const char *call, ScRule rule, const char *subject);
/* warnings.c: the same for each texture that the program in use samples to no good. */
void sc_warn_of_samplers(const char *call);

/* Explains, on request, an error that the driver itself has just raised. */
void sc_after_driver(const char *call, ScSection section);
#define PASS_ON(section, call) (sc_es()->call, sc_after_driver(__func__, (section)))

bool sc_one_of(GLenum value, const GLenum *set, size_t count);
#define ONE_OF(value, ...)                                                                         \
    sc_one_of((value), (const GLenum[]){__VA_ARGS__}, COUNT_OF(((const GLenum[]){__VA_ARGS__})))

#endif
