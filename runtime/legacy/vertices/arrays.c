/* Vertex arrays. A draw reads them as a begin/end block would, so a display list keeps their
 * values, as GL demands. */
#include "runtime/legacy/calls.h"
#include <string.h>

void legacy_pointer(unsigned slot, GLint size, GLenum type, bool is_normalized, GLsizei stride,
                    const void *pointer)
{
    LegacyClient *client = &legacy_gl->client;
    const unsigned set = slot == (unsigned)SLOT_TEXCOORD ? client->active_set : 0U;
    LegacyPointer *array = &client->arrays.pointers[slot + set];
    if ((GLenum)size == GL_BGRA || number_size(type) == 0U) {
        /* The old pointer may lead nowhere by now. */
        array->pointer = NULL;
        array->buffer = 0;
        legacy_lacks_enum("arrays of", (GLenum)size == GL_BGRA ? GL_BGRA : type);
        legacy_spoil();
        return;
    }
    if (legacy_check(size >= 1 && size <= 4 && stride >= 0, GL_INVALID_VALUE)) {
        *array = (LegacyPointer){array->is_enabled,    is_normalized, size, type, stride,
                                 client->array_buffer, pointer};
    }
}

void legacy_generic_pointer(GLuint index, GLint size, GLenum type, bool is_normalized,
                            GLsizei stride, const void *pointer)
{
    if (legacy_check(index < GENERIC_SLOTS, GL_INVALID_VALUE)) {
        legacy_pointer((unsigned)SLOT_GENERIC + index, size, type, is_normalized, stride, pointer);
    }
}

void legacy_enable_array(GLenum name, bool is_on)
{
    LegacyPointer *array = legacy_pointer_for(name);
    if (array != NULL) {
        array->is_enabled = is_on;
    }
    if (array == NULL && is_on && name != GL_INDEX_ARRAY) {
        legacy_lacks_enum("array", name);
        legacy_spoil();
    }
}

void legacy_enable_generic(GLuint index, bool is_on)
{
    if (legacy_check(index < GENERIC_SLOTS, GL_INVALID_VALUE)) {
        legacy_gl->client.arrays.pointers[(unsigned)SLOT_GENERIC + index].is_enabled = is_on;
    }
}

void legacy_interleaved(GLenum format, GLsizei stride, const void *pointer)
{
    /* From GL_V2F on: the sizes of coordinates, colour, normal and vertex. -4 is four bytes. */
    static const int8_t layouts[14][4] = {{0, 0, 0, 2}, {0, 0, 0, 3},  {0, -4, 0, 2}, {0, -4, 0, 3},
                                          {0, 3, 0, 3}, {0, 0, 3, 3},  {0, 4, 3, 3},  {2, 0, 0, 3},
                                          {4, 0, 0, 4}, {2, -4, 0, 3}, {2, 3, 0, 3},  {2, 0, 3, 3},
                                          {2, 4, 3, 3}, {4, 4, 3, 4}};
    static const GLenum names[] = {GL_TEXTURE_COORD_ARRAY, GL_COLOR_ARRAY, GL_NORMAL_ARRAY,
                                   GL_VERTEX_ARRAY};
    static const unsigned slots[] = {SLOT_TEXCOORD, SLOT_COLOR, SLOT_NORMAL, SLOT_POSITION};
    if (!legacy_check(format - GL_V2F < LEGACY_COUNT(layouts), GL_INVALID_ENUM) ||
        !legacy_check(stride >= 0, GL_INVALID_VALUE)) {
        return;
    }
    const int8_t *row = layouts[format - GL_V2F];
    const GLsizei tight = 4 * (row[0] + (row[1] < 0 ? 1 : row[1]) + row[2] + row[3]);
    uintptr_t at = (uintptr_t)pointer;
    legacy_enable_array(GL_EDGE_FLAG_ARRAY, false);
    legacy_enable_array(GL_SECONDARY_COLOR_ARRAY, false);
    legacy_enable_array(GL_FOG_COORD_ARRAY, false);
    for (size_t i = 0; i < 4U; i++) {
        const bool is_bytes = row[i] < 0;
        legacy_enable_array(names[i], row[i] != 0);
        if (row[i] != 0) {
            legacy_pointer(slots[i], is_bytes ? 4 : row[i], is_bytes ? GL_UNSIGNED_BYTE : GL_FLOAT,
                           is_bytes, stride != 0 ? stride : tight, (const void *)at);
        }
        at += is_bytes ? 4U : 4U * (uintptr_t)row[i];
    }
}

/* An array that is on, with the address of its first element. */
typedef struct OpenArray {
    unsigned slot;
    const LegacyPointer *array;
    const unsigned char *memory;
    size_t stride;
} OpenArray;

typedef struct OpenArrays {
    OpenArray items[SLOT_COUNT];
    size_t count;
} OpenArrays;

/* A driver would draw something, so it is a fault if the buffer lacks these bytes. */
static bool find_bytes(GLuint buffer, const void *pointer, size_t size, unsigned char **memory)
{
    const bool fits = legacy_resolve(buffer, pointer, size, memory);
    if (!fits) {
        const unsigned long faults = legacy_fault_count();
        legacy_fault(GL_INVALID_OPERATION, "a draw reads a buffer object ",
                     "past its end, while it is mapped, or after it was deleted");
        legacy_end_drawing(faults);
        if (legacy_recorder != NULL) {
            legacy_spoil(); /* the list will lack the draw whenever it is called */
        }
    }
    return fits;
}

/* The position comes last, since it ends a vertex. False if a buffer lacks the element `last`. */
static bool open_arrays(OpenArrays *open, size_t last)
{
    const LegacyPointer *pointers = legacy_gl->client.arrays.pointers;
    const unsigned generic = SLOT_GENERIC;
    const unsigned count = SLOT_COUNT;
    const unsigned position = pointers[generic].is_enabled ? generic : (unsigned)SLOT_POSITION;
    bool fits = true;
    open->count = 0;
    for (unsigned i = 1; fits && i <= count; i++) {
        const unsigned slot = i == count ? position : i;
        const LegacyPointer *array = &pointers[slot];
        if (array->is_enabled && i != generic) {
            const size_t size = (size_t)array->size * number_size(array->type);
            const size_t stride = array->stride > 0 ? (size_t)array->stride : size;
            unsigned char *memory = NULL;
            fits = find_bytes(array->buffer, array->pointer, last * stride + size, &memory);
            open->items[open->count] = (OpenArray){slot, array, memory, stride};
            open->count += memory != NULL ? 1U : 0U;
        }
    }
    return fits;
}

static void give_element(const OpenArrays *open, size_t index)
{
    for (size_t i = 0; i < open->count; i++) {
        const OpenArray *item = &open->items[i];
        legacy_attribute(item->slot, (unsigned)item->array->size, item->array->type,
                         item->array->is_normalized, &item->memory[index * item->stride]);
    }
}

void legacy_array_element(GLint index)
{
    OpenArrays open;
    if (legacy_check(index >= 0, GL_INVALID_VALUE) && open_arrays(&open, (size_t)index)) {
        give_element(&open, (size_t)index);
    }
}

void legacy_draw_arrays(GLenum primitive, GLint first, GLsizei count, GLenum type,
                        const void *indices)
{
    const size_t size = number_size(type);
    const bool is_indexed =
        type == GL_UNSIGNED_BYTE || type == GL_UNSIGNED_SHORT || type == GL_UNSIGNED_INT;
    unsigned char *memory = NULL;
    if (!legacy_check(primitive <= GL_POLYGON && (is_indexed || type == 0U), GL_INVALID_ENUM) ||
        !legacy_check(first >= 0 && count >= 0, GL_INVALID_VALUE) ||
        !legacy_check(!legacy_batch.is_open, GL_INVALID_OPERATION) || count == 0 ||
        (is_indexed &&
         (!find_bytes(legacy_gl->client.arrays.elements, indices, (size_t)count * size, &memory) ||
          memory == NULL))) {
        return;
    }
    size_t last = is_indexed ? 0U : (size_t)first + (size_t)count - 1U;
    for (size_t i = 0; is_indexed && i < (size_t)count; i++) {
        const size_t index = (size_t)number_in_memory(&memory[i * size], type);
        last = index > last ? index : last;
    }
    OpenArrays open;
    if (!open_arrays(&open, last)) {
        return;
    }
    /* GL leaves the current values undefined, and drivers leave them alone. */
    float current[SLOT_COUNT][4];
    (void)memcpy(current, legacy_gl->state.current, sizeof current);
    legacy_cuts_from_last = is_indexed;
    legacy_submit_begin(primitive);
    legacy_cuts_from_last = false;
    for (size_t i = 0; i < (size_t)count; i++) {
        give_element(&open, is_indexed ? (size_t)number_in_memory(&memory[i * size], type)
                                       : (size_t)first + i);
    }
    legacy_submit_end();
    (void)memcpy(legacy_gl->state.current, current, sizeof current);
}

void legacy_draw_many(GLenum primitive, const GLint *firsts, const GLsizei *counts, GLenum type,
                      const void *const *indices, GLsizei draws)
{
    for (GLsizei i = 0; i < draws; i++) {
        legacy_draw_arrays(primitive, firsts != NULL ? firsts[i] : 0, counts[i], type,
                           indices != NULL ? indices[i] : NULL);
    }
}

/* The bound one's contents are in the client state. */
void legacy_bind_vertex_array(GLuint name)
{
    LegacyVertexArray *bound = &legacy_gl->client.arrays;
    LegacyVertexArray *old = legacy_find(&legacy_memory.vertex_arrays, bound->id.name);
    LegacyVertexArray *next =
        name != 0U ? legacy_find(&legacy_memory.vertex_arrays, name) : &legacy_gl->default_arrays;
    if (legacy_check(next != NULL, GL_INVALID_OPERATION)) {
        if (old != NULL || bound->id.name == 0U) {
            *(old != NULL ? old : &legacy_gl->default_arrays) = *bound;
        }
        next->id.is_reserved = false;
        *bound = *next;
    }
}

void legacy_delete_vertex_arrays(GLsizei count, const GLuint *names)
{
    for (GLsizei i = 0; i < count; i++) {
        LegacyName *id = legacy_find(&legacy_memory.vertex_arrays, names[i]);
        if (id != NULL && legacy_gl->client.arrays.id.name == names[i]) {
            legacy_bind_vertex_array(0);
        }
        if (id != NULL) {
            id->name = 0;
        }
    }
}
