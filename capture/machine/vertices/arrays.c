/* Vertex arrays, in the program's memory or in buffers. Just before a draw, apitrace repeats each
 * pointer into memory with the bytes that the draw reads. */
#include "capture/machine/calls.h"

#include <string.h>

static size_t components(const ArrayPointer *pointer)
{
    return pointer->size == GL_BGRA ? 4 : (size_t)pointer->size;
}

static size_t stride_of(const ArrayPointer *pointer)
{
    return pointer->stride > 0 ? pointer->stride : components(pointer) * number_size(pointer->type);
}

/* Why the vertices before `end` cannot be read, or NULL. */
static const char *array_fault(const ArrayPointer *pointer, size_t end, Bytes *memory)
{
    *memory = pointer->buffer ? buffer_bytes(pointer->buffer, pointer->offset) : pointer->memory;
    if (number_size(pointer->type) == 0 || components(pointer) < 1 || components(pointer) > 4)
        return "a vertex array has a type that a pipeline lacks";
    const size_t size =
        (end - 1) * stride_of(pointer) + components(pointer) * number_size(pointer->type);
    if (size > memory->size)
        return "the trace lacks some of the vertices; apitrace does not record them for "
               "glArrayElement";
    if (pointer->buffer && buffer_find_read(pointer->buffer, pointer->offset, size))
        return "the vertices were computed on the GPU, and a pipeline's are fixed";
    return NULL;
}

static void read_vertex(const ArrayPointer *pointer, Bytes memory, size_t vertex, float *value)
{
    const char *at = memory.data + vertex * stride_of(pointer);
    for (size_t i = 0; i < components(pointer); i++) {
        const size_t from = pointer->size == GL_BGRA && i != 3 ? 2 - i : i;
        value[i] = single(number_in_memory(at + from * number_size(pointer->type), pointer->type));
        if (pointer->normalized)
            value[i] = normalize_number(value[i], pointer->type);
    }
}

/* Generic array 0 takes the place of the position's. */
static const ArrayPointer *array_for(const Machine *machine, AttributeSlot slot)
{
    const ArrayPointer *slots = machine->context->client.pointers.slots;
    if (slot == SLOT_POSITION || slot == SLOT_GENERIC)
        slot = slots[SLOT_GENERIC].enabled ? SLOT_GENERIC : SLOT_POSITION;
    return slots[slot].enabled ? &slots[slot] : NULL;
}

/* Draws `geometry`, which lacks only the arrays of the vertices from `first` on. */
static void draw_vertices(Machine *machine, const Call *call, Arena *scratch, Geometry *geometry,
                          size_t first)
{
    if (geometry->vertex_count == 0 || machine->batch.is_open)
        return;
    uint32_t slots = 0;
    Operation *operation = draw_begin(machine, call, &slots);
    for (AttributeSlot slot = 0; slot < SLOT_COUNT; slot++) {
        const ArrayPointer *pointer = array_for(machine, slot);
        if (!pointer || !(slots >> slot & 1U))
            continue;
        slots &= ~(1U << slot);
        Bytes memory;
        const char *fault = array_fault(pointer, first + geometry->vertex_count, &memory);
        const size_t size = components(pointer);
        if (fault) {
            operation_blame(operation, problem_new(machine, call, "%s", fault));
            continue;
        }
        float *values = arena_alloc(scratch, geometry->vertex_count, size * sizeof *values);
        for (size_t i = 0; i < geometry->vertex_count; i++)
            read_vertex(pointer, memory, first + i, values + i * size);
        vec_push(scratch, &geometry->arrays,
                 (VertexArray){slot_attribute(machine, slot), (unsigned)size, values});
    }
    operation->is_empty = !machine->context->is_es && !array_for(machine, SLOT_POSITION) &&
                          !operation->command.draw.program->shaders[STAGE_VERTEX];
    draw_finish(machine, operation, geometry, slots, &machine->context->state.current.values);
    machine_afford(machine, call, machine->key.size);
}

static bool takes_primitive(Machine *machine, const Call *call)
{
    if (enum_at(call, 0) >= PRIMITIVE_COUNT)
        framebuffer_spoil(
            machine, call,
            problem_new(machine, call, "a pipeline has no %s", name_at(machine, call, 0)));
    return enum_at(call, 0) < PRIMITIVE_COUNT;
}

static void draw_run(Machine *machine, const Call *call, int64_t first, int64_t count)
{
    if (first < 0 || count <= 0 || first > INT32_MAX || count > INT32_MAX ||
        !takes_primitive(machine, call))
        return;
    Arena scratch = {0};
    Geometry geometry = {.form = GEOMETRY_BUFFERS, .vertex_count = (size_t)count};
    vec_push(&scratch, &geometry.ranges, (Range){(Primitive)enum_at(call, 0), 0, (size_t)count});
    draw_vertices(machine, call, &scratch, &geometry, (size_t)first);
    arena_free(&scratch);
}

static void draw_arrays(Machine *machine, const Call *call)
{
    draw_run(machine, call, handle_at(call, 1), handle_at(call, 2));
}

static void multi_draw_arrays(Machine *machine, const Call *call)
{
    const TraceValue *firsts = argument(call, 1), *counts = argument(call, 2);
    for (size_t i = 0; firsts->kind == TRACE_LIST && i < firsts->count && !machine->failed; i++)
        draw_run(machine, call, trace_integer(&firsts->items[i]),
                 trace_integer(trace_item(counts, i)));
}

static void draw_indexed(Machine *machine, const Call *call, size_t count, GLenum type,
                         const TraceValue *indices)
{
    const BufferObject *buffer = machine->context->client.pointers.elements;
    const Bytes memory =
        buffer ? buffer_bytes(buffer, (size_t)trace_integer(indices)) : trace_bytes(indices);
    const bool is_index =
        type == GL_UNSIGNED_BYTE || type == GL_UNSIGNED_SHORT || type == GL_UNSIGNED_INT;
    if (count == 0 || !is_index || !takes_primitive(machine, call))
        return;
    if (count > memory.size / number_size(type)) {
        framebuffer_spoil(machine, call,
                          problem_new(machine, call, "the trace lacks some of the indices"));
        return;
    }
    Arena scratch = {0};
    Geometry geometry = {.form = GEOMETRY_BUFFERS};
    uint32_t low = UINT32_MAX, high = 0;
    for (size_t i = 0; i < count; i++) {
        const uint32_t index =
            (uint32_t)number_in_memory(memory.data + i * number_size(type), type);
        vec_push(&scratch, &geometry.indices, index);
        low = index < low ? index : low;
        high = index > high ? index : high;
    }
    for (size_t i = 0; i < count; i++)
        geometry.indices.items[i] -= low;
    geometry.vertex_count = (size_t)(high - low) + 1;
    vec_push(&scratch, &geometry.ranges, (Range){(Primitive)enum_at(call, 0), 0, count});
    draw_vertices(machine, call, &scratch, &geometry, low);
    arena_free(&scratch);
}

/* The rule's detail is the argument with the count. The type and the indices follow it. */
static void draw_elements(Machine *machine, const Call *call)
{
    const size_t at = (size_t)call->entry->rule->detail;
    draw_indexed(machine, call, size_at(call, at), enum_at(call, at + 1), argument(call, at + 2));
}

static void multi_draw_elements(Machine *machine, const Call *call)
{
    const TraceValue *counts = argument(call, 1);
    for (size_t i = 0; counts->kind == TRACE_LIST && i < counts->count && !machine->failed; i++)
        draw_indexed(machine, call, (size_t)trace_integer(&counts->items[i]), enum_at(call, 2),
                     trace_item(argument(call, 3), i));
}

/* The position comes last, since it ends the vertex. */
static void array_element(Machine *machine, const Call *call)
{
    for (AttributeSlot slot = SLOT_COUNT; slot-- > 0;) {
        const ArrayPointer *pointer = slot == SLOT_GENERIC ? NULL : array_for(machine, slot);
        Bytes memory;
        const char *fault = pointer ? array_fault(pointer, size_at(call, 0) + 1, &memory) : NULL;
        if (fault && machine->batch.is_open && !machine->batch.operation->problem)
            machine->batch.operation->problem = problem_new(machine, call, "%s", fault);
        if (!pointer || fault)
            continue;
        float value[4] = {0, 0, 0, 1};
        read_vertex(pointer, memory, size_at(call, 0), value);
        immediate_set(machine, slot, (unsigned)components(pointer), value);
    }
}

const CallRule array_rules[] = {
    {"glDrawArrays", draw_arrays, CALL_READS_CLIENT, 0},
    {"glMultiDrawArrays", multi_draw_arrays, CALL_READS_CLIENT, 0},
    {"glDrawElements", draw_elements, CALL_READS_CLIENT, 1},
    {"glDrawRangeElements", draw_elements, CALL_READS_CLIENT, 3},
    {"glMultiDrawElements", multi_draw_elements, CALL_READS_CLIENT, 0},
    {"glArrayElement", array_element, CALL_READS_CLIENT | CALL_IN_BATCH, 0},
    {0},
};
