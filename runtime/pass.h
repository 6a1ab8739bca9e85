/* A pass is one draw with all that it needs. It may be a row of a table, or be filled in just
 * before the call. No state passes from one to the next, but that a uniform keeps its value. */
#ifndef GLRT_PASS_H
#define GLRT_PASS_H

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
typedef struct GlrtConstant {
    GLenum target;
    bool is_local;
    GLuint index;
    GLfloat value[4];
    bool goes_back; /* to zeros, after the draw */
} GlrtConstant;

#else
/* An attribute that is the same for all vertices. */
typedef struct GlrtConstant {
    size_t slot; /* in GlrtProgram.attributes */
    GLfloat value[4];
} GlrtConstant;

/* An attribute's floats, in the mesh's vertices. */
typedef struct GlrtArray {
    size_t slot; /* in GlrtProgram.attributes */
    GLint size;
    size_t first;   /* counted in floats */
    GLsizei stride; /* in floats; 0 if they lie close together */
} GlrtArray;

/* One draw call: a run of the indices if there are any, else of the vertices. */
typedef struct GlrtRange {
    GLenum primitive;
    GLint first;
    GLsizei count;
} GlrtRange;

/* Until glrt_make_meshes() has given it buffers, it is drawn from the client's memory. */
typedef struct GlrtMesh {
    const GLfloat *vertices;
    size_t vertices_size; /* in bytes; only buffers need the sizes */
    GLuint vertex_count;
    const void *indices; /* GLushorts, or NULL */
    size_t indices_size;
#if !GLRT_SC
    bool has_wide_indices; /* GLuints, with OES_element_index_uint */
#endif
    const GlrtRange *ranges;
    size_t range_count;

    GLuint buffers[2]; /* the run time's own */
} GlrtMesh;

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
    const GlrtConstant *constants;
    size_t constant_count;
#if GLRT_DESKTOP
    void (*draw)(void); /* sets the fixed stages, gives the vertices, and sets the stages back */
#else
    const GlrtMesh *mesh;
    const GlrtArray *arrays;
    size_t array_count;
#endif
} GlrtPass;

#if !GLRT_DESKTOP
/* Gives each its buffers. Where it has them, it fills them again: their sizes must not change. */
GLRT_API void glrt_make_meshes(Glrt *rt, GlrtMesh *meshes, size_t count);
#if !GLRT_SC
GLRT_API void glrt_delete_meshes(GlrtMesh *meshes, size_t count);
#endif

#endif
GLRT_API void glrt_draw(Glrt *rt, const GlrtPass *passes, size_t count);

#endif
