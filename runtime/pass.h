/* A pass is one draw with all that it needs. It may be a row of a table, or be filled in just
 * before the call. No state passes from one to the next, but that a uniform keeps its value. */
#ifndef GLRT_PASS_H
#define GLRT_PASS_H

#if !GLRT_GL13
#include "mesh.h"
#endif
#include "program.h"
#include "texture.h"

#if !GLRT_GL13
typedef enum GlrtUniformType {
    GLRT_FLOAT,
    GLRT_VEC2,
    GLRT_VEC3,
    GLRT_VEC4,
    GLRT_INT, /* these four also for bools */
    GLRT_IVEC2,
    GLRT_IVEC3,
    GLRT_IVEC4,
#if GLRT_OBLONG_MATRICES
    GLRT_MAT2X3,
    GLRT_MAT2X4,
    GLRT_MAT3X2,
    GLRT_MAT3X4,
    GLRT_MAT4X2,
    GLRT_MAT4X3,
#endif
    GLRT_MAT2,
    GLRT_MAT3,
    GLRT_MAT4
} GlrtUniformType;

typedef struct GlrtUniform {
    size_t slot; /* in GlrtProgram.uniforms */
    GlrtUniformType type;
    GLsizei count;      /* of array elements */
    const void *values; /* GLfloats, or GLints for the int types; matrices in column order */
    const void *after;  /* what it goes back to after the draw, or NULL to leave it */
} GlrtUniform;

#endif
#if GLRT_DESKTOP
/* ARB assembly's program.local[index] or program.env[index]. */
typedef struct GlrtParameter {
    GLenum target;
    bool is_local;
    GLuint index;
    const GLfloat *value;
    bool goes_back; /* to zeros, after the draw */
} GlrtParameter;

/* A comment says what `slot` is, where it is none of the program's. */
typedef enum GlrtAttribute {
    GLRT_NAMED,
    GLRT_GENERIC, /* its number */
    GLRT_POSITION,
    GLRT_NORMAL,
    GLRT_COLOR,
    GLRT_SECONDARY_COLOR,
    GLRT_FOG_COORD,
    GLRT_EDGE_FLAG,
    GLRT_TEXCOORD,  /* the set */
    GLRT_MAP_COORD, /* from here on they stand only in GlrtPass.calls */
    GLRT_BEGIN,     /* the primitive */
    GLRT_END
} GlrtAttribute;

#endif
/* A value of an attribute. */
typedef struct GlrtConstant {
    size_t slot; /* in GlrtProgram.attributes */
    GLfloat value[4];
#if GLRT_DESKTOP
    GlrtAttribute kind;
    GLint size; /* of a position or of coordinates */
#endif
} GlrtConstant;

#if !GLRT_GL13
/* An attribute's floats, in the mesh's vertices. */
typedef struct GlrtArray {
    size_t slot; /* in GlrtProgram.attributes */
    GLint size;
    size_t first;   /* counted in floats */
    GLsizei stride; /* in floats; 0 if they lie close together */
#if GLRT_DESKTOP
    GlrtAttribute kind;
    const GLboolean *edge_flags; /* GL takes these as bytes */
#endif
} GlrtArray;

#endif
#define GLRT_NO_SAMPLER SIZE_MAX

/* A unit that a pass binds nothing to has no texture. */
typedef struct GlrtBinding {
    uint32_t unit;
    GlrtTexture *texture;
    size_t sampler; /* the slot of the uniform that is set to the unit, or GLRT_NO_SAMPLER */
} GlrtBinding;

typedef struct GlrtPass {
    const char *label;
    const GlrtProgram *program;
    const GlrtTargets *targets;
    GlrtRect viewport;
    bool has_scissor;
    GlrtRect scissor;
    const GlrtSettings *settings; /* NULL for GL's initial ones */
    const GlrtBinding *bindings;
    size_t binding_count;
#if !GLRT_GL13
    const GlrtUniform *uniforms;
    size_t uniform_count;
#endif
    const GlrtConstant *constants; /* the attributes that are the same for all vertices */
    size_t constant_count;
#if !GLRT_GL13
    const GlrtMesh *mesh;
    const GlrtArray *arrays;
    size_t array_count;
#endif
#if GLRT_DESKTOP
    const GlrtParameter *parameters;
    size_t parameter_count;
    const GlrtConstant *calls; /* begin/end blocks */
    size_t call_count;
    /* Each may be NULL. They set the fixed stages, draw what has no vertices, and set them back. */
    void (*enter)(void);
    void (*draw)(void);
    void (*leave)(void);
#endif
} GlrtPass;

GLRT_API void glrt_draw(Glrt *rt, const GlrtPass *passes, size_t count);

#endif
