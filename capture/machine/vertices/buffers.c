/* Buffer objects and their contents. apitrace records a write to a mapped buffer as a memcpy. */
#include "capture/machine/calls.h"

#include <string.h>

Bytes buffer_bytes(const BufferObject *buffer, size_t offset)
{
    return offset < buffer->size ? (Bytes){buffer->data + offset, buffer->size - offset}
                                 : (Bytes){0};
}

static bool overlaps(const BufferedRead *read, size_t offset, size_t size)
{
    return read->offset + read->span.start < offset + size &&
           offset < read->offset + read->span.end;
}

BufferedRead *buffer_find_read(const BufferObject *buffer, size_t offset, size_t size)
{
    for (size_t i = buffer->reads.count; i-- > 0;) {
        if (overlaps(&buffer->reads.items[i], offset, size))
            return &buffer->reads.items[i];
    }
    return NULL;
}

void buffer_forget_reads(BufferObject *buffer, size_t offset, size_t size)
{
    size_t kept = 0;
    for (size_t i = 0; i < buffer->reads.count; i++) {
        if (!overlaps(&buffer->reads.items[i], offset, size))
            buffer->reads.items[kept++] = buffer->reads.items[i];
    }
    buffer->reads.count = kept;
}

static void freeze(Machine *machine, const Call *call, BufferObject **buffer)
{
    if (!*buffer || !machine_afford(machine, call, (*buffer)->size))
        return;
    BufferObject *copy = arena_copy(machine->arena, *buffer, sizeof **buffer);
    copy->data = arena_copy(machine->arena, copy->data, copy->size);
    vec_unshare(machine->arena, &copy->reads);
    *buffer = copy;
}

void buffers_freeze(Machine *machine, const Call *call, ClientState *client)
{
    freeze(machine, call, &client->pixels.unpack_buffer);
    freeze(machine, call, &client->pointers.elements);
    for (AttributeSlot slot = 0; slot < SLOT_COUNT; slot++) {
        if (client->pointers.slots[slot].enabled)
            freeze(machine, call, &client->pointers.slots[slot].buffer);
    }
}

/* NULL for a binding point that bears on no pipeline. */
static BufferObject **binding_of(Machine *machine, GLenum target)
{
    ClientState *client = &machine->context->client;
    switch (target) {
    case GL_ARRAY_BUFFER:
        return &client->array_buffer;
    case GL_ELEMENT_ARRAY_BUFFER:
        return &client->pointers.elements;
    case GL_PIXEL_PACK_BUFFER:
        return &client->pixels.pack_buffer;
    case GL_PIXEL_UNPACK_BUFFER:
        return &client->pixels.unpack_buffer;
    default:
        return NULL;
    }
}

static BufferObject *bound_buffer(Machine *machine, const Call *call)
{
    BufferObject **binding = binding_of(machine, enum_at(call, 0));
    return binding ? *binding : NULL;
}

static void bind_buffer(Machine *machine, const Call *call)
{
    BufferObject **binding = binding_of(machine, enum_at(call, 0));
    const GLuint name = enum_at(call, 1);
    if (!binding) {
        if (name != 0)
            machine_bar(
                machine, call,
                problem_new(machine, call, "a pipeline has no %s", name_at(machine, call, 0)));
        return;
    }
    *binding = object_find(machine, OBJECT_BUFFER, name);
    if (!*binding && name != 0) {
        *binding = arena_new(machine->arena, BufferObject);
        object_store(machine, OBJECT_BUFFER, name, *binding);
    }
}

static void delete_buffers(Machine *machine, const Call *call)
{
    static const GLenum targets[] = {GL_ARRAY_BUFFER, GL_ELEMENT_ARRAY_BUFFER, GL_PIXEL_PACK_BUFFER,
                                     GL_PIXEL_UNPACK_BUFFER};
    const TraceValue *names = argument(call, 1);
    for (size_t i = 0; names->kind == TRACE_LIST && i < names->count; i++) {
        const int64_t name = trace_integer(&names->items[i]);
        const BufferObject *buffer = object_find(machine, OBJECT_BUFFER, name);
        for (size_t j = 0; j < COUNT_OF(targets); j++) {
            BufferObject **binding = binding_of(machine, targets[j]);
            if (binding && *binding == buffer)
                *binding = NULL;
        }
        object_store(machine, OBJECT_BUFFER, name, NULL);
    }
}

static void write_bytes(BufferObject *buffer, uint64_t offset, Bytes bytes)
{
    if (bytes.size == 0 || offset > buffer->size || bytes.size > buffer->size - offset)
        return;
    memcpy(buffer->data + offset, bytes.data, bytes.size);
    buffer_forget_reads(buffer, (size_t)offset, bytes.size);
}

static void set_data(Machine *machine, const Call *call)
{
    BufferObject *buffer = bound_buffer(machine, call);
    const size_t size = size_at(call, 1);
    if (!buffer || (size > buffer->capacity && !machine_afford(machine, call, size)))
        return;
    if (size > buffer->capacity) {
        buffer->data = arena_alloc(machine->arena, size, 1);
        buffer->capacity = size;
    }
    buffer->size = size;
    buffer->reads.count = 0;
    write_bytes(buffer, 0, trace_bytes(argument(call, 2)));
}

static void set_sub_data(Machine *machine, const Call *call)
{
    BufferObject *buffer = bound_buffer(machine, call);
    if (buffer)
        write_bytes(buffer, size_at(call, 1), trace_bytes(argument(call, 3)));
}

static void show_to_host(Machine *machine, const Call *call)
{
    const BufferObject *buffer = bound_buffer(machine, call);
    for (size_t i = 0; buffer && i < buffer->reads.count; i++) {
        buffer->reads.items[i].seen = true;
        buffer->reads.items[i].read->is_unseen = false;
    }
}

static void unmap_buffer(Machine *machine, const Call *call)
{
    const BufferObject *buffer = bound_buffer(machine, call);
    size_t kept = 0;
    for (size_t i = 0; i < machine->mapped.count; i++) {
        if (machine->mapped.items[i] != buffer)
            machine->mapped.items[kept++] = machine->mapped.items[i];
    }
    machine->mapped.count = kept;
}

/* The rule's detail says whether the call has an offset. */
static void map_buffer(Machine *machine, const Call *call)
{
    BufferObject *buffer = bound_buffer(machine, call);
    if (!buffer)
        return;
    const size_t offset = call->entry->rule->detail ? size_at(call, 1) : 0;
    buffer->mapped_at = (uint64_t)trace_integer(&call->result) - offset;
    unmap_buffer(machine, call);
    if (machine->mapped.count == MACHINE_MAX_MAPPED_BUFFERS)
        machine_give_up(machine, call, "buffers that are mapped at once",
                        MACHINE_MAX_MAPPED_BUFFERS);
    vec_push(machine->arena, &machine->mapped, buffer);
    /* The preloaded library maps a range straight after each read, which the program never sees. */
    if (call->number != machine->last_buffered_read + 1 || !facts_have_values(machine->facts))
        show_to_host(machine, call);
}

static void write_mapped(Machine *machine, const Call *call)
{
    for (size_t i = 0; i < machine->mapped.count; i++) {
        BufferObject *buffer = machine->mapped.items[i];
        write_bytes(buffer, (uint64_t)handle_at(call, 0) - buffer->mapped_at,
                    trace_bytes(argument(call, 1)));
    }
}

const CallRule buffer_rules[] = {
    {"glBindBuffer", bind_buffer, CALL_NOT_LISTED, 0},
    {"glDeleteBuffers", delete_buffers, CALL_NOT_LISTED | CALL_HARMLESS, 0},
    {"glBufferData", set_data, CALL_NOT_LISTED, 0},
    {"glBufferSubData", set_sub_data, CALL_NOT_LISTED, 0},
    {"glGetBufferSubData", show_to_host, CALL_NOT_LISTED, 0},
    {"glMapBuffer", map_buffer, CALL_NOT_LISTED, false},
    {"glMapBufferRange", map_buffer, CALL_NOT_LISTED, true},
    {"glUnmapBuffer", unmap_buffer, CALL_NOT_LISTED, 0},
    {"memcpy", write_mapped, CALL_NOT_LISTED, 0},
    {0},
};
