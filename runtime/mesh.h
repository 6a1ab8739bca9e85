/* Vertices and indices, and the draw calls that use them. */
#ifndef GLRT_MESH_H
#define GLRT_MESH_H

#include "state.h"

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

/* Gives each its buffers. Where it has them, it fills them again: their sizes must not change. */
GLRT_API void glrt_make_meshes(Glrt *rt, GlrtMesh *meshes, size_t count);
/* As glrt_abandon_textures(). */
GLRT_API void glrt_abandon_meshes(GlrtMesh *meshes, size_t count);
#if !GLRT_SC
GLRT_API void glrt_delete_meshes(GlrtMesh *meshes, size_t count);
#endif

/* For a pass, with the mesh's buffers bound: what GL takes as the place of one of its floats, and
 * its draw calls. */
GLRT_API const void *glrt_mesh_place(const GlrtMesh *mesh, size_t first);
GLRT_API void glrt_mesh_draw(const GlrtMesh *mesh);

#endif
