/* Display lists. A list keeps its calls, and calling it runs them under the state of that moment.
 */
#include "capture/machine/calls.h"

void list_record(Machine *machine, const Call *call)
{
    ListedCall listed = {*call, NULL};
    listed.call.arguments = trace_value_copy(machine->arena, &call->arguments);
    listed.call.result = (TraceValue){0};
    if ((call->entry->rule->flags & CALL_READS_CLIENT) &&
        machine_afford(machine, call, sizeof(ClientState))) {
        ClientState *client = arena_copy(machine->arena, &machine->context->client, sizeof *client);
        buffers_freeze(machine, call, client);
        listed.client = client;
    }
    vec_push(machine->arena, &machine->open_list->calls, listed);
}

static void new_list(Machine *machine, const Call *call)
{
    if (machine->open_list)
        return;
    machine->open_list = arena_new(machine->arena, DisplayList);
    machine->open_list_name = enum_at(call, 0);
    machine->open_list->name = arena_format(machine->arena, "list%u", machine->open_list_name);
    machine->runs_open_list = enum_at(call, 1) == GL_COMPILE_AND_EXECUTE;
}

static void end_list(Machine *machine, const Call *call)
{
    (void)call;
    if (machine->open_list)
        object_store(machine, OBJECT_LIST, machine->open_list_name, machine->open_list);
    machine->open_list = NULL;
}

static void run_listed(Machine *machine, const ListedCall *listed)
{
    if (!listed->client) {
        machine_execute(machine, &listed->call);
        return;
    }
    const ClientState client = machine->context->client;
    machine->context->client = *listed->client;
    machine_execute(machine, &listed->call);
    machine->context->client = client;
}

static bool count_calls(Machine *machine, const Call *call, size_t count)
{
    machine->list_calls += count;
    if (machine->list_calls > MACHINE_MAX_LIST_CALLS)
        machine_give_up(machine, call, "calls run from display lists", MACHINE_MAX_LIST_CALLS);
    return !machine->failed;
}

/* In a display, no draw joins the blocks of two lists. So each list's geometry is there once, under
 * its name, whatever is drawn around it. Bitmaps do join, since a font has a list for each glyph.
 */
static void enter_part(Machine *machine, const char *name)
{
    if (machine->facts->frames.count == 0)
        return;
    if (!machine->bitmaps.operation)
        immediate_flush(machine);
    machine->running_list = name;
}

static void run_list(Machine *machine, const Call *call, GLuint name)
{
    const DisplayList *list = object_find(machine, OBJECT_LIST, name);
    if (!list || machine->list_depth == MAX_STACK_DEPTH)
        return;
    const char *outer = machine->running_list;
    const char *label = label_of(machine, list);
    enter_part(machine, label ? label : list->name);
    machine->list_depth++;
    for (size_t i = 0; i < list->calls.count && count_calls(machine, call, 1); i++)
        run_listed(machine, &list->calls.items[i]);
    machine->list_depth--;
    enter_part(machine, outer);
}

static void call_list(Machine *machine, const Call *call)
{
    run_list(machine, call, enum_at(call, 0));
}

/* GL_2_BYTES and its like have the highest byte first. */
static GLuint list_name(const char *at, GLenum type, size_t size)
{
    if (number_size(type) > 0)
        return (GLuint)trace_integer(&(TraceValue){TRACE_REAL, .real = number_in_memory(at, type)});
    GLuint name = 0;
    for (size_t i = 0; i < size; i++)
        name = name << 8U | (unsigned char)at[i];
    return name;
}

static void call_lists(Machine *machine, const Call *call)
{
    const GLenum type = enum_at(call, 1);
    const Bytes names = trace_bytes(argument(call, 2));
    const size_t size =
        type >= GL_2_BYTES && type <= GL_4_BYTES ? type - GL_2_BYTES + 2 : number_size(type);
    for (size_t at = 0; size > 0 && at + size <= names.size && count_calls(machine, call, 1);
         at += size)
        run_list(machine, call,
                 machine->context->list_base + list_name(names.data + at, type, size));
}

static void set_base(Machine *machine, const Call *call)
{
    machine->context->list_base = enum_at(call, 0);
}

static void delete_lists(Machine *machine, const Call *call)
{
    for (int i = 0; i < int_at(call, 1) && count_calls(machine, call, 1); i++)
        object_store(machine, OBJECT_LIST, (int64_t)enum_at(call, 0) + i, NULL);
}

/* The window system fills these lists with glyphs, and only glstep capture records how. The rule's
 * detail is the argument with their number, which that of the first list follows. */
static void make_font_lists(Machine *machine, const Call *call)
{
    static const CallRule glyph = {"", draw_otherwise, 0, 0};
    const size_t at = (size_t)call->entry->rule->detail;
    Entry *entry = arena_copy(machine->arena, call->entry, sizeof *entry);
    entry->rule = &glyph;
    ListedCall listed = {*call, NULL};
    listed.call.entry = entry;
    listed.call.arguments = listed.call.result = (TraceValue){0};
    DisplayList *list = arena_new(machine->arena, DisplayList);
    vec_push(machine->arena, &list->calls, listed);
    for (int i = 0; i < int_at(call, at) && count_calls(machine, call, 1); i++)
        object_store(machine, OBJECT_LIST, (int64_t)enum_at(call, at + 1) + i, list);
}

enum { CALLS = CALL_IN_BATCH | CALL_RUNS_IF_FAILED };

const CallRule list_rules[] = {
    {"glNewList", new_list, CALL_NOT_LISTED, 0},
    {"glEndList", end_list, CALL_NOT_LISTED, 0},
    {"glCallList", call_list, CALLS, 0},
    {"glCallLists", call_lists, CALLS, 0},
    {"glXUseXFont", make_font_lists, CALL_NOT_LISTED, 2},
    {"wglUseFont*", make_font_lists, CALL_NOT_LISTED, 2},
    {"glListBase", set_base, CALL_IN_BATCH, 0},
    {"glDeleteLists", delete_lists, CALL_NOT_LISTED | CALL_HARMLESS, 0},
    {0},
};
