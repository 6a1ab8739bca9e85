/* Makes each call of a linked program into one of a trace, and has the machine follow it. */
#include "capture/linked/feed.h"

#include "capture/linked/linked.h"

#include <EGL/egl.h>
#include <string.h>

static _Thread_local MachineFeed current;

MachineFeed *feed_current(void)
{
    return &current;
}

void feed_call(const char *function, TraceValue result, TraceValue *arguments, size_t count)
{
    MapEntry *entry = map_enter(current.arena, &current.functions, bytes_of_string(function));
    if (!entry->value)
        entry->value = arena_copy(current.arena, &current.functions.count, sizeof(size_t));
    if (count == 1 && arguments[0].kind == TRACE_NULL)
        count = 0;
    const TraceCall call = {.number = current.calls++,
                            .name = function,
                            .function = *(const size_t *)entry->value,
                            .arguments = {.kind = TRACE_LIST, .items = arguments, .count = count},
                            .result = result};
    if (!current.machine->failed)
        machine_follow(current.machine, &call);
}

TraceValue feed_address(const void *pointer)
{
    return pointer ? (TraceValue){.kind = TRACE_POINTER, .integer = (intptr_t)pointer} : NOTHING;
}

/* The copy has the NUL that follows a trace's blobs. */
TraceValue feed_blob(const void *data, size_t size)
{
    if (!data)
        return NOTHING;
    return (TraceValue){.kind = TRACE_BYTES,
                        .bytes = {arena_copy(&current.call_arena, data, size), size}};
}

TraceValue feed_list(GLsizei count)
{
    const size_t size = count > 0 ? (size_t)count : 0;
    return (TraceValue){.kind = TRACE_LIST,
                        .items = arena_alloc(&current.call_arena, size, sizeof(TraceValue)),
                        .count = size};
}

TraceValue feed_floats(const GLfloat *values, GLsizei count)
{
    const TraceValue list = feed_list(count);
    for (size_t i = 0; i < list.count; i++)
        list.items[i] = REAL(values[i]);
    return list;
}

TraceValue feed_names(const GLuint *values, GLsizei count)
{
    const TraceValue list = feed_list(count);
    for (size_t i = 0; i < list.count; i++)
        list.items[i] = INT(values[i]);
    return list;
}

// NOLINTBEGIN(bugprone-macro-parentheses,readability-inconsistent-declaration-parameter-name)
#define DEFINE_CALL(name, parameters, ...)                                                         \
    void name parameters                                                                           \
    {                                                                                              \
        FEED(#name, NOTHING, __VA_ARGS__);                                                         \
    }
LINKED_PLAIN_CALLS(DEFINE_CALL)
// NOLINTEND(bugprone-macro-parentheses,readability-inconsistent-declaration-parameter-name)

void linked_begin(Arena *arena, ContextApi api, Recording *recording, Error *error)
{
    enum { CONTEXT_HANDLE = 1 };
    current = (MachineFeed){.arena = arena, .facts = {.is_dry = true}};
    current.machine = machine_start(arena, &current.facts, false, recording, error);
    FEED("eglBindAPI", INT(EGL_TRUE), INT(api == CONTEXT_ES ? EGL_OPENGL_ES_API : EGL_OPENGL_API));
    FEED("eglCreateContext", INT(CONTEXT_HANDLE), NOTHING);
    FEED("eglMakeCurrent", INT(EGL_TRUE), NOTHING, NOTHING, NOTHING, INT(CONTEXT_HANDLE));
}

void linked_flush(void)
{
    immediate_flush(current.machine);
    arena_free(&current.call_arena);
}

bool linked_end(void)
{
    linked_flush();
    const bool followed = !current.machine->failed;
    current = (MachineFeed){0};
    return followed;
}

void linked_label_texture(unsigned number, const char *label)
{
    FEED("glObjectLabel", NOTHING, INT(GL_TEXTURE), INT(number), INT(-1), STRING(label));
}
