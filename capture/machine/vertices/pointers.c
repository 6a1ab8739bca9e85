/* Where vertex arrays are, and which are enabled. */
#include "capture/machine/calls.h"

static AttributeSlot texcoord_slot(const Machine *machine)
{
    return (AttributeSlot)(SLOT_TEXCOORD + machine->context->client.active_set);
}

static void point(Machine *machine, AttributeSlot slot, ArrayPointer wanted,
                  const TraceValue *address)
{
    ClientState *client = &machine->context->client;
    const Bytes memory = trace_bytes(address);
    wanted.enabled = client->pointers.slots[slot].enabled;
    if (address->kind == TRACE_BYTES) {
        wanted.memory = (Bytes){arena_copy(machine->arena, memory.data, memory.size), memory.size};
    } else {
        wanted.buffer = client->array_buffer;
        wanted.offset += (size_t)trace_integer(address) & INT32_MAX;
    }
    client->pointers.slots[slot] = wanted;
}

/* The rule's detail is the slot. Normals and fog have no size, and the EXT forms have a count too.
 */
static void set_fixed_pointer(Machine *machine, const Call *call)
{
    const AttributeSlot slot = (AttributeSlot)call->entry->rule->detail;
    const int fixed_size = slot == SLOT_NORMAL ? 3 : slot == SLOT_FOG_COORD ? 1 : 0;
    const size_t type = fixed_size ? 0 : 1;
    const ArrayPointer pointer = {.size = fixed_size ? fixed_size : int_at(call, 0),
                                  .type = enum_at(call, type),
                                  .normalized = slot >= SLOT_NORMAL && slot <= SLOT_SECONDARY_COLOR,
                                  .stride = size_at(call, type + 1)};
    point(machine, slot == SLOT_TEXCOORD ? texcoord_slot(machine) : slot, pointer,
          argument(call, call->arguments.count - 1));
}

static void set_edge_flag_pointer(Machine *machine, const Call *call)
{
    const ArrayPointer pointer = {.size = 1, .type = GL_UNSIGNED_BYTE, .stride = size_at(call, 0)};
    point(machine, SLOT_EDGE_FLAG, pointer, argument(call, call->arguments.count - 1));
}

static void set_generic_pointer(Machine *machine, const Call *call)
{
    const ArrayPointer pointer = {.size = int_at(call, 1),
                                  .type = enum_at(call, 2),
                                  .normalized = int_at(call, 3) != 0,
                                  .stride = size_at(call, 4)};
    if (enum_at(call, 0) < MAX_GENERICS)
        point(machine, (AttributeSlot)(SLOT_GENERIC + enum_at(call, 0)), pointer,
              argument(call, 5));
}

/* Table 2.5 of the OpenGL 2.0 specification, from GL_V2F on: the components of the coordinates, the
 * colour, the normal and the position. A colour of -4 is four bytes. */
static const int interleavings[][4] = {
    {0, 0, 0, 2}, {0, 0, 0, 3}, {0, -4, 0, 2}, {0, -4, 0, 3}, {0, 3, 0, 3},
    {0, 0, 3, 3}, {0, 4, 3, 3}, {2, 0, 0, 3},  {4, 0, 0, 4},  {2, -4, 0, 3},
    {2, 3, 0, 3}, {2, 0, 3, 3}, {2, 4, 3, 3},  {4, 4, 3, 4},
};

static size_t interleaved_bytes(int size)
{
    return size < 0 ? 4 : (size_t)size * sizeof(float);
}

/* Only buffers come here: for memory, apitrace records the single pointers. */
static void set_interleaved(Machine *machine, const Call *call)
{
    if (enum_at(call, 0) - GL_V2F >= COUNT_OF(interleavings))
        return;
    const int *sizes = interleavings[enum_at(call, 0) - GL_V2F];
    const AttributeSlot slots[] = {texcoord_slot(machine), SLOT_COLOR, SLOT_NORMAL, SLOT_POSITION};
    ArrayPointer *pointers = machine->context->client.pointers.slots;
    size_t packed = 0, offset = 0;
    for (size_t i = 0; i < 4; i++)
        packed += interleaved_bytes(sizes[i]);
    for (size_t i = 0; i < 4; offset += interleaved_bytes(sizes[i++])) {
        const ArrayPointer pointer = {.size = sizes[i] < 0 ? 4 : sizes[i],
                                      .type = sizes[i] < 0 ? GL_UNSIGNED_BYTE : GL_FLOAT,
                                      .normalized = true,
                                      .stride = size_at(call, 1) > 0 ? size_at(call, 1) : packed,
                                      .offset = offset};
        pointers[slots[i]].enabled = sizes[i] != 0;
        if (sizes[i] != 0)
            point(machine, slots[i], pointer, argument(call, 2));
    }
    pointers[SLOT_SECONDARY_COLOR].enabled = pointers[SLOT_FOG_COORD].enabled = false;
    pointers[SLOT_EDGE_FLAG].enabled = false;
}

static void enable_fixed(Machine *machine, const Call *call)
{
    static const GLenum arrays[] = {
        GL_VERTEX_ARRAY,    GL_NORMAL_ARRAY,    GL_COLOR_ARRAY,        GL_SECONDARY_COLOR_ARRAY,
        GL_FOG_COORD_ARRAY, GL_EDGE_FLAG_ARRAY, GL_TEXTURE_COORD_ARRAY};
    static const GLenum harmless[] = {GL_INDEX_ARRAY, GL_VERTEX_ARRAY_RANGE_NV};
    const int slot = enum_index(enum_at(call, 0), arrays, COUNT_OF(arrays));
    ArrayPointer *pointers = machine->context->client.pointers.slots;
    if (slot >= 0)
        pointers[slot == SLOT_TEXCOORD ? texcoord_slot(machine) : (AttributeSlot)slot].enabled =
            call->entry->rule->detail;
    else if (call->entry->rule->detail &&
             enum_index(enum_at(call, 0), harmless, COUNT_OF(harmless)) < 0)
        machine_bar(machine, call,
                    problem_new(machine, call, "a pipeline has no %s", name_at(machine, call, 0)));
}

static void enable_generic(Machine *machine, const Call *call)
{
    if (enum_at(call, 0) < MAX_GENERICS)
        machine->context->client.pointers.slots[SLOT_GENERIC + enum_at(call, 0)].enabled =
            call->entry->rule->detail;
}

static void set_active_set(Machine *machine, const Call *call)
{
    if (enum_at(call, 0) - GL_TEXTURE0 < MAX_TEXCOORDS)
        machine->context->client.active_set = enum_at(call, 0) - GL_TEXTURE0;
}

static void bind_vertex_array(Machine *machine, const Call *call)
{
    Context *context = machine->context;
    const GLuint name = enum_at(call, 0);
    Pointers *next = object_find(machine, OBJECT_VERTEX_ARRAY, name);
    if (name == 0) {
        next = &context->default_pointers;
    } else if (!next) {
        next = arena_new(machine->arena, Pointers);
        object_store(machine, OBJECT_VERTEX_ARRAY, name, next);
    }
    *context->vertex_array = context->client.pointers;
    context->vertex_array = next;
    context->client.pointers = *next;
}

static void delete_vertex_arrays(Machine *machine, const Call *call)
{
    Context *context = machine->context;
    const TraceValue *names = argument(call, 1);
    for (size_t i = 0; names->kind == TRACE_LIST && i < names->count; i++) {
        const int64_t name = trace_integer(&names->items[i]);
        if (object_find(machine, OBJECT_VERTEX_ARRAY, name) == context->vertex_array) {
            context->vertex_array = &context->default_pointers;
            context->client.pointers = context->default_pointers;
        }
        object_store(machine, OBJECT_VERTEX_ARRAY, name, NULL);
    }
}

const CallRule pointer_rules[] = {
    {"glVertexPointer", set_fixed_pointer, CALL_NOT_LISTED, SLOT_POSITION},
    {"glNormalPointer", set_fixed_pointer, CALL_NOT_LISTED, SLOT_NORMAL},
    {"glColorPointer", set_fixed_pointer, CALL_NOT_LISTED, SLOT_COLOR},
    {"glSecondaryColorPointer", set_fixed_pointer, CALL_NOT_LISTED, SLOT_SECONDARY_COLOR},
    {"glFogCoordPointer", set_fixed_pointer, CALL_NOT_LISTED, SLOT_FOG_COORD},
    {"glEdgeFlagPointer", set_edge_flag_pointer, CALL_NOT_LISTED, 0},
    {"glTexCoordPointer", set_fixed_pointer, CALL_NOT_LISTED, SLOT_TEXCOORD},
    {"glVertexAttribPointer", set_generic_pointer, CALL_NOT_LISTED, 0},
    {"glInterleavedArrays", set_interleaved, CALL_NOT_LISTED, 0},
    {"glEnableClientState", enable_fixed, CALL_NOT_LISTED, true},
    {"glDisableClientState", enable_fixed, CALL_NOT_LISTED | CALL_HARMLESS, false},
    {"glEnableVertexAttribArray", enable_generic, CALL_NOT_LISTED, true},
    {"glDisableVertexAttribArray", enable_generic, CALL_NOT_LISTED | CALL_HARMLESS, false},
    {"glClientActiveTexture", set_active_set, CALL_NOT_LISTED, 0},
    {"glBindVertexArray", bind_vertex_array, CALL_NOT_LISTED, 0},
    {"glDeleteVertexArrays", delete_vertex_arrays, CALL_NOT_LISTED | CALL_HARMLESS, 0},
    {0},
};
