#include "mesh.h"

static void rt_fill_buffer(GLenum target, bool is_new, const void *data, size_t size)
{
    if (is_new) {
        glBufferData(target, (GLsizeiptr)size, data, GL_STATIC_DRAW);
    } else {
        glBufferSubData(target, 0, (GLsizeiptr)size, data);
    }
}

GLRT_API void glrt_make_meshes(Glrt *rt, GlrtMesh *meshes, size_t count)
{
    for (size_t i = 0U; (i < count) && glrt_is_ok(rt); i++) {
        GlrtMesh *mesh = &meshes[i];
        const bool is_new = mesh->buffers[0] == 0U;
        if (is_new) {
            glGenBuffers((mesh->indices != NULL) ? 2 : 1, mesh->buffers);
        }
        glrt_set_buffers(rt, mesh->buffers[0], mesh->buffers[1]);
        rt_fill_buffer(GL_ARRAY_BUFFER, is_new, mesh->vertices, mesh->vertices_size);
        if (mesh->indices != NULL) {
            rt_fill_buffer(GL_ELEMENT_ARRAY_BUFFER, is_new, mesh->indices, mesh->indices_size);
        }
    }
}

GLRT_API void glrt_abandon_meshes(GlrtMesh *meshes, size_t count)
{
    for (size_t i = 0U; i < count; i++) {
        meshes[i].buffers[0] = 0U;
        meshes[i].buffers[1] = 0U;
    }
}
#if !GLRT_SC

GLRT_API void glrt_delete_meshes(GlrtMesh *meshes, size_t count)
{
    for (size_t i = 0U; i < count; i++) {
        glDeleteBuffers(2, meshes[i].buffers);
    }
    glrt_abandon_meshes(meshes, count);
}
#endif

/* GL takes a place in a buffer as a pointer. */
static const void *rt_place(GLuint buffer, const void *memory, size_t offset)
{
    const uint8_t *bytes = memory;
    return (buffer != 0U) ? (const void *)(uintptr_t)offset : &bytes[offset];
}

GLRT_API const void *glrt_mesh_place(const GlrtMesh *mesh, size_t first)
{
    return rt_place(mesh->buffers[0], mesh->vertices, first * sizeof(GLfloat));
}

static void rt_draw_indices(const GlrtMesh *mesh, const GlrtRange *range)
{
#if GLRT_SC
    glDrawRangeElements(
        range->primitive, 0U, mesh->vertex_count - 1U, range->count, GL_UNSIGNED_SHORT,
        rt_place(mesh->buffers[1], mesh->indices, (size_t)range->first * sizeof(GLushort)));
#else
    const size_t size = mesh->has_wide_indices ? sizeof(GLuint) : sizeof(GLushort);
    glDrawElements(range->primitive, range->count,
                   mesh->has_wide_indices ? (GLenum)GL_UNSIGNED_INT : (GLenum)GL_UNSIGNED_SHORT,
                   rt_place(mesh->buffers[1], mesh->indices, (size_t)range->first * size));
#endif
}

GLRT_API void glrt_mesh_draw(const GlrtMesh *mesh)
{
    for (size_t i = 0U; i < mesh->range_count; i++) {
        const GlrtRange *range = &mesh->ranges[i];
        if (mesh->indices != NULL) {
            rt_draw_indices(mesh, range);
        } else {
            glDrawArrays(range->primitive, range->first, range->count);
        }
    }
}
