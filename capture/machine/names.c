/* The user's own names: the lines of C that made a call, and the labels of objects. */
#include "capture/machine/calls.h"

#include "core/base/ascii.h"

#include <fnmatch.h>
#include <limits.h>
#include <string.h>
#include <unistd.h>

enum { MAX_CALLERS = 3, MAX_LABEL = 64 };

/* Whether the frame lies between the user's code and the driver, or in the C library. Libraries
 * with an awkward path are preloaded through /proc. */
static bool is_library(const TraceFrame *frame)
{
    static const char *const modules[] = {
        "*/glstep-capture.so", "*/libglstep-sc2.so*", "/proc/*/fd/*", "*/libGL*.so*",
        "*/libglut.so*",       "*/libepoxy.so*",      "*/libc.so*",   "*/libglfw.so*",
    };
    bool found = frame->file && strstr(frame->file, "glsc2/layer/");
    for (size_t i = 0; frame->module && i < COUNT_OF(modules); i++)
        found |= fnmatch(modules[i], frame->module, 0) == 0;
    return found;
}

/* Relative to the current folder if it lies there, as a compiler would print it. */
static const char *short_path(const char *path)
{
    char folder[PATH_MAX];
    if (getcwd(folder, sizeof folder) && string_starts_with(path, folder) &&
        path[strlen(folder)] == '/')
        path += strlen(folder) + 1;
    while (string_starts_with(path, "./"))
        path += 2;
    return path;
}

static const char *describe_frames(Arena *arena, const TraceCall *call)
{
    Text text = {.arena = arena};
    size_t first = 0;
    while (first < call->frame_count && is_library(call->frames[first]))
        first++;
    for (size_t i = first; i < call->frame_count && i < first + MAX_CALLERS; i++) {
        const TraceFrame *frame = call->frames[i];
        if (is_library(frame) || !frame->file || frame->line == 0)
            break;
        text_format(&text, "%s%s:%u", i > first ? SOURCE_CALLER : "", short_path(frame->file),
                    frame->line);
    }
    return text_string(&text);
}

const char *call_source(Machine *machine, const TraceCall *call)
{
    if (call->frame_count == 0)
        return NULL;
    const Bytes key = {(const char *)call->frames, call->frame_count * sizeof(TraceFrame *)};
    MapEntry *entry = map_enter(machine->arena, &machine->sources, key);
    if (!entry->value)
        entry->value = (void *)describe_frames(machine->arena, call);
    const char *source = entry->value;
    return source[0] ? source : NULL;
}

/* A label is any text, and a name is also that of a file. So letters and digits stay, and one
 * underscore stands for each run of other characters. NULL if nothing is left. */
static const char *name_of_label(Arena *arena, Bytes label)
{
    Text name = {.arena = arena};
    bool has_gap = false;
    for (size_t i = 0; i < label.size && name.size < MAX_LABEL; i++) {
        const bool stays = is_letter(label.data[i]) || is_digit(label.data[i]);
        if (stays && has_gap && name.size > 0)
            text_add_char(&name, '_');
        if (stays)
            text_add_char(&name, label.data[i]);
        has_gap = !stays;
    }
    return name.size > 0 ? text_string(&name) : NULL;
}

/* KHR_debug's name for a kind of object, and that of EXT_debug_label. */
static const struct {
    GLenum names[2];
    ObjectKind kind;
} labelled_kinds[] = {
    {{GL_TEXTURE, GL_TEXTURE}, OBJECT_TEXTURE},
    {{GL_RENDERBUFFER, GL_RENDERBUFFER}, OBJECT_RENDERBUFFER},
    {{GL_BUFFER, GL_BUFFER_OBJECT_EXT}, OBJECT_BUFFER},
    {{GL_VERTEX_ARRAY, GL_VERTEX_ARRAY_OBJECT_EXT}, OBJECT_VERTEX_ARRAY},
    {{GL_DISPLAY_LIST, GL_DISPLAY_LIST}, OBJECT_LIST},
    {{GL_SHADER, GL_SHADER_OBJECT_EXT}, OBJECT_GLSL_SHADER},
    {{GL_PROGRAM, GL_PROGRAM_OBJECT_EXT}, OBJECT_GLSL_PROGRAM},
};

static const char **label_slot(Machine *machine, const void *object)
{
    const Bytes key = {(const char *)&object, sizeof object};
    return (const char **)&map_enter(machine->arena, &machine->labels, key)->value;
}

const char *label_of(Machine *machine, const void *object)
{
    return object && machine->labels.count > 0 ? *label_slot(machine, object) : NULL;
}

/* A name may get its label before it is first bound, which is when its object is made here. */
static int64_t waiting_name(ObjectKind kind, int64_t name)
{
    return (int64_t)kind << 32 | (uint32_t)name;
}

void label_adopt(Machine *machine, ObjectKind kind, int64_t name, const void *object)
{
    const char *label = object_find(machine, OBJECT_LABEL, waiting_name(kind, name));
    if (label && object)
        *label_slot(machine, object) = label;
    if (label)
        object_store(machine, OBJECT_LABEL, waiting_name(kind, name), NULL);
}

static void give_label(Machine *machine, ObjectKind kind, int64_t name, const char *label)
{
    const void *object = object_find(machine, kind, name);
    if (!object) {
        object_store(machine, OBJECT_LABEL, waiting_name(kind, name), (void *)label);
        return;
    }
    *label_slot(machine, object) = label;
    const TextureObject *texture =
        kind == OBJECT_TEXTURE || kind == OBJECT_RENDERBUFFER ? object : NULL;
    if (label && texture && texture->image)
        texture->image->texture.name = label;
}

static void set_label(Machine *machine, const Call *call)
{
    Bytes label = trace_bytes(argument(call, 3));
    if (int_at(call, 2) > 0 && size_at(call, 2) < label.size)
        label.size = size_at(call, 2);
    for (size_t i = 0; i < COUNT_OF(labelled_kinds); i++) {
        if (enum_index(enum_at(call, 0), labelled_kinds[i].names, 2) >= 0)
            give_label(machine, labelled_kinds[i].kind, enum_at(call, 1),
                       name_of_label(machine->arena, label));
    }
}

const CallRule label_rules[] = {
    {"glObjectLabel", set_label, CALL_NOT_LISTED | CALL_HARMLESS, 0},
    {"glLabelObject", set_label, CALL_NOT_LISTED | CALL_HARMLESS, 0},
    {0},
};

/* These vendors' functions mean the same as the core functions that they became. */
char *without_vendor(Arena *arena, const char *name)
{
    static const char *const vendors[] = {"ARB", "EXT", "OES", "ATI", "KHR", "MESA"};
    char *bare = arena_string(arena, name);
    for (size_t i = 0; i < COUNT_OF(vendors); i++) {
        if (string_ends_with(bare, vendors[i]))
            bare[strlen(bare) - strlen(vendors[i])] = '\0';
    }
    return bare;
}
