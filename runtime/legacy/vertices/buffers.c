/* Buffer objects. They lie in the bridge's own memory, since every draw and transfer converts what
 * it reads. A buffer never moves, as the program may have it mapped. */
#include "runtime/legacy/calls.h"
#include <string.h>

static GLuint *binding_for(GLenum target)
{
    LegacyClient *client = &legacy_gl->client;
    GLuint *binding = target == GL_ARRAY_BUFFER           ? &client->array_buffer
                      : target == GL_ELEMENT_ARRAY_BUFFER ? &client->arrays.elements
                      : target == GL_PIXEL_PACK_BUFFER    ? &client->pack_buffer
                      : target == GL_PIXEL_UNPACK_BUFFER  ? &client->unpack_buffer
                                                          : NULL;
    if (binding == NULL) {
        legacy_lacks_enum("buffer target", target);
    }
    return binding;
}

static LegacyBuffer *bound_buffer(GLenum target)
{
    const GLuint *binding = binding_for(target);
    LegacyBuffer *buffer =
        binding != NULL ? legacy_find_held(&legacy_memory.buffers, *binding) : NULL;
    (void)legacy_check(buffer != NULL, GL_INVALID_OPERATION);
    return buffer;
}

void legacy_bind_buffer(GLenum target, GLuint name)
{
    GLuint *binding = binding_for(target);
    if (binding != NULL) {
        if (name != 0U) {
            (void)legacy_claim(&legacy_memory.buffers, name);
        }
        *binding = name;
    }
}

/* Gives the uses of one name another, and returns whether there were any. */
static bool repoint(LegacyVertexArray *arrays, GLuint name, GLuint other)
{
    bool found = false;
    for (size_t slot = 0; slot <= (size_t)SLOT_COUNT; slot++) {
        GLuint *use =
            slot < (size_t)SLOT_COUNT ? &arrays->pointers[slot].buffer : &arrays->elements;
        found = found || *use == name;
        *use = *use == name ? other : *use;
    }
    return found;
}

/* The same in all vertex arrays that can have the buffer, but the one that is bound here. */
static bool repoint_others(LegacyName id, GLuint other)
{
    const bool is_orphan = id.group == LEGACY_ORPHANS;
    const LegacyName bound = legacy_gl->client.arrays.id;
    bool found = false;
    for (size_t i = 0; i < legacy_memory.vertex_arrays.count; i++) {
        LegacyVertexArray *arrays = legacy_item(&legacy_memory.vertex_arrays, i);
        const LegacyName own = arrays->id;
        const bool is_bound = own.name == bound.name && own.group == bound.group;
        if (own.name != 0U && !is_bound && (is_orphan || own.group == id.group)) {
            found = repoint(arrays, id.name, other) || found;
        }
    }
    for (size_t i = 0; i < legacy_memory.contexts.count; i++) {
        LegacyContext *gl = legacy_item(&legacy_memory.contexts, i);
        const bool shares = is_orphan || gl->group == id.group;
        if (shares && gl != legacy_gl) {
            found = repoint(&gl->client.arrays, id.name, other) || found;
        }
        if (shares && gl->client.arrays.id.name != 0U) {
            found = repoint(&gl->default_arrays, id.name, other) || found;
        }
    }
    return found;
}

/* A buffer leaves only the current context's bindings and its bound vertex array (OpenGL 3.0,
 * appendix D.1). Its name may come back at once, so the others know it by another. */
static void orphan_buffer(LegacyBuffer *buffer, size_t index)
{
    const LegacyName orphan = {LEGACY_ORPHANS + (GLuint)index, LEGACY_ORPHANS, false};
    (void)repoint_others(buffer->id, orphan.name);
    buffer->id = orphan;
    buffer->access = 0;
}

void legacy_delete_buffers(GLsizei count, const GLuint *names)
{
    LegacyClient *client = &legacy_gl->client;
    GLuint *const bindings[] = {&client->array_buffer, &client->arrays.elements,
                                &client->pack_buffer, &client->unpack_buffer};
    for (GLsizei i = 0; i < count; i++) {
        for (size_t j = 0; j < LEGACY_COUNT(bindings); j++) {
            *bindings[j] = *bindings[j] == names[i] ? 0U : *bindings[j];
        }
    }
    for (size_t index = 0; index < legacy_memory.buffers.count; index++) {
        LegacyBuffer *buffer = legacy_item(&legacy_memory.buffers, index);
        for (GLsizei i = 0; buffer->id.name != 0U && i < count; i++) {
            if (buffer->id.name == names[i] && buffer->id.group == legacy_gl->group) {
                orphan_buffer(buffer, index);
            }
        }
        const LegacyName id = buffer->id;
        if (id.group == LEGACY_ORPHANS) {
            const bool is_bound = repoint(&client->arrays, id.name, id.name);
            const bool is_held = repoint_others(id, id.name);
            if (!is_bound && !is_held) {
                (void)memset(buffer, 0, sizeof *buffer);
            }
        }
    }
}

/* The lowest place where that many bytes are free. */
static size_t find_room(size_t size)
{
    size_t start = 0;
    size_t tried = SIZE_MAX;
    while (tried != start) {
        tried = start;
        for (size_t i = 0; i < legacy_memory.buffers.count; i++) {
            const LegacyBuffer *other = legacy_item(&legacy_memory.buffers, i);
            const size_t end = other->offset + other->size;
            const bool overlaps = other->size > 0U && other->offset < start + size && start < end;
            start = overlaps ? (end + 15U) / 16U * 16U : start;
        }
    }
    return start;
}

static unsigned char *bytes_of(const LegacyBuffer *buffer, ptrdiff_t offset)
{
    return legacy_item(&legacy_memory.buffer_bytes, buffer->offset + (size_t)offset);
}

void legacy_buffer_data(GLenum target, ptrdiff_t size, const void *data, GLenum usage)
{
    LegacyBuffer *buffer = bound_buffer(target);
    const size_t room = legacy_memory.buffer_bytes.count;
    if (buffer == NULL || !legacy_check(size >= 0, GL_INVALID_VALUE)) {
        return;
    }
    *buffer = (LegacyBuffer){.id = buffer->id, .usage = usage};
    const size_t start = (size_t)size <= room ? find_room((size_t)size) : room;
    if (start + (size_t)size > room) {
        legacy_full(&legacy_memory.buffer_bytes);
        return;
    }
    buffer->offset = start;
    buffer->size = (size_t)size;
    if (data != NULL) {
        (void)memmove(bytes_of(buffer, 0), data, buffer->size);
    } else {
        (void)memset(bytes_of(buffer, 0), 0, buffer->size);
    }
}

static bool holds(const LegacyBuffer *buffer, ptrdiff_t offset, ptrdiff_t size)
{
    return buffer != NULL && legacy_check(buffer->access == 0U, GL_INVALID_OPERATION) &&
           legacy_check(offset >= 0 && size >= 0 && (size_t)offset + (size_t)size <= buffer->size,
                        GL_INVALID_VALUE);
}

void legacy_buffer_part(GLenum target, ptrdiff_t offset, ptrdiff_t size, const void *from, void *to)
{
    const LegacyBuffer *buffer = bound_buffer(target);
    if (holds(buffer, offset, size) && (from != NULL || to != NULL)) {
        (void)memmove(to != NULL ? to : bytes_of(buffer, offset),
                      from != NULL ? from : bytes_of(buffer, offset), (size_t)size);
    }
}

void *legacy_map_buffer(GLenum target, ptrdiff_t offset, ptrdiff_t size, GLenum access)
{
    LegacyBuffer *buffer = bound_buffer(target);
    if (!holds(buffer, offset, size < 0 ? 0 : size)) {
        return NULL;
    }
    /* As in Mesa. A program that a full pool left no store must not write past it. */
    if (!legacy_check(buffer->size > 0U, GL_OUT_OF_MEMORY)) {
        return NULL;
    }
    buffer->access = access;
    buffer->mapped[0] = (size_t)offset;
    buffer->mapped[1] = size < 0 ? buffer->size : (size_t)size;
    return bytes_of(buffer, offset);
}

GLboolean legacy_unmap_buffer(GLenum target)
{
    LegacyBuffer *buffer = bound_buffer(target);
    if (buffer == NULL || !legacy_check(buffer->access != 0U, GL_INVALID_OPERATION)) {
        return GL_FALSE;
    }
    buffer->access = 0;
    return GL_TRUE;
}

void legacy_get_buffer(GLenum target, GLenum name, GLint *value)
{
    const LegacyBuffer *buffer = bound_buffer(target);
    if (buffer == NULL) {
        return;
    }
    const GLenum access = buffer->access != 0U ? buffer->access : GL_READ_WRITE;
    const GLenum bits = (access != GL_WRITE_ONLY ? (GLenum)GL_MAP_READ_BIT : 0U) |
                        (access != GL_READ_ONLY ? GL_MAP_WRITE_BIT : 0U);
    const size_t answers[][2] = {{GL_BUFFER_SIZE, buffer->size},
                                 {GL_BUFFER_USAGE, buffer->usage},
                                 {GL_BUFFER_ACCESS, access},
                                 {GL_BUFFER_ACCESS_FLAGS, bits},
                                 {GL_BUFFER_MAPPED, buffer->access != 0U},
                                 {GL_BUFFER_MAP_OFFSET, buffer->mapped[0]},
                                 {GL_BUFFER_MAP_LENGTH, buffer->mapped[1]}};
    bool is_known = false;
    for (size_t i = 0; i < LEGACY_COUNT(answers); i++) {
        if (answers[i][0] == name) {
            *value = (GLint)answers[i][1];
            is_known = true;
        }
    }
    (void)legacy_check(is_known, GL_INVALID_ENUM);
}

void legacy_get_buffer_pointer(GLenum target, void **pointer)
{
    const LegacyBuffer *buffer = bound_buffer(target);
    *pointer = buffer != NULL && buffer->access != 0U
                   ? bytes_of(buffer, (ptrdiff_t)buffer->mapped[0])
                   : NULL;
}
