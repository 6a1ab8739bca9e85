#include "capture/usage.h"

#include "capture/recording/assemble.h"
#include "core/pipeline/raster.h"

#include <fnmatch.h>
#include <link.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_UNUSED_DRAWS = 256, MAX_BINARY_BYTES = 1 << 30, MAX_LISTS_AT_ONCE = 1 << 16 };

typedef enum ObjectChange { OBJECT_NAMED, OBJECT_DELETED } ObjectChange;

/* `argument` holds the name or the names. RESULT stands for the call's result. */
typedef struct ObjectRule {
    const char *pattern;
    UsageItem kind;
    ObjectChange change;
    int argument;
} ObjectRule;

enum { RESULT = -1 };

#define SUFFIX "?(ARB|EXT)"
#define OBJECT_RULES(word, kind)                                                                   \
    {"gl@(Gen" word "s|Bind" word ")" SUFFIX, kind, OBJECT_NAMED, 1},                              \
    {                                                                                              \
        "glDelete" word "s" SUFFIX, kind, OBJECT_DELETED, 1                                        \
    }

static const ObjectRule object_rules[] = {
    OBJECT_RULES("Texture", USED_TEXTURES),
    OBJECT_RULES("Renderbuffer", USED_RENDERBUFFERS),
    OBJECT_RULES("Framebuffer", USED_FRAMEBUFFERS),
    OBJECT_RULES("Buffer", USED_BUFFERS),
    OBJECT_RULES("VertexArray", USED_VERTEX_ARRAYS),
    OBJECT_RULES("Program", USED_ASSEMBLIES),
    {"gl@(GenQueries|BeginQuery)" SUFFIX, USED_QUERIES, OBJECT_NAMED, 1},
    {"glDeleteQueries" SUFFIX, USED_QUERIES, OBJECT_DELETED, 1},
    /* A shader outlives its deletion while a program holds it, so none counts as gone. */
    {"glCreate@(Shader|Program)?(ObjectARB)", USED_GLSL_OBJECTS, OBJECT_NAMED, RESULT},
    {"@(glX|egl)Create*Context*", USED_CONTEXTS, OBJECT_NAMED, RESULT},
    {"@(glX|egl)DestroyContext", USED_CONTEXTS, OBJECT_DELETED, 1},
};

typedef struct Census {
    Arena *arena;
    Usage *usage;
    const ObjectRule **rules; /* by TraceCall.function */
    bool *is_seen;            /* likewise */
    Map sizes;                /* of the objects, by kind and name; 0 for one that is gone */
    size_t now[USED_ITEM_COUNT];
    Map bound_buffers; /* by target */
    int64_t open_list;
    size_t open_bytes;
} Census;

static size_t *size_of(Arena *arena, Map *sizes, int64_t kind, int64_t name)
{
    const int64_t key[] = {kind, name};
    MapEntry *entry = map_enter(arena, sizes, (Bytes){(const char *)key, sizeof key});
    if (!entry->value)
        entry->value = arena_new(arena, size_t);
    return entry->value;
}

static void set_size(Census *census, UsageItem kind, int64_t name, size_t size)
{
    size_t *old = size_of(census->arena, &census->sizes, kind, name);
    census->now[kind] += name != 0 ? size - *old : 0;
    *old = size;
    if (census->now[kind] > census->usage->peaks[kind])
        census->usage->peaks[kind] = census->now[kind];
}

static int64_t integer_at(const TraceCall *call, size_t index)
{
    return trace_integer(trace_item(&call->arguments, index));
}

static size_t count_at(const TraceCall *call, size_t index)
{
    const int64_t count = integer_at(call, index);
    return count < 0 ? 0 : count > INT32_MAX ? INT32_MAX : (size_t)count;
}

static void count_objects(Census *census, const ObjectRule *rule, const TraceCall *call)
{
    const TraceValue *names = rule->argument == RESULT
                                  ? &call->result
                                  : trace_item(&call->arguments, (size_t)rule->argument);
    const bool is_list = names->kind == TRACE_LIST;
    for (size_t i = 0; i < (is_list ? names->count : 1); i++) {
        const int64_t name = trace_integer(is_list ? &names->items[i] : names);
        set_size(census, rule->kind, name, rule->change == OBJECT_NAMED);
        if (rule->kind == USED_BUFFERS && rule->change == OBJECT_DELETED)
            set_size(census, USED_BUFFER_KIB, name, 0);
    }
}

/* A vertex from arrays is taken for four calls. */
static size_t listed_bytes(const TraceCall *call)
{
    enum { CALL_BYTES = 40, VERTEX_BYTES = 4 * CALL_BYTES };
    size_t bytes = CALL_BYTES;
    for (size_t i = 0; i < call->arguments.count; i++) {
        const TraceValue *value = &call->arguments.items[i];
        if (value->kind == TRACE_BYTES || (value->kind == TRACE_LIST && value->count > 4))
            bytes +=
                CALL_BYTES + (value->kind == TRACE_LIST ? 4 * value->count : value->bytes.size);
    }
    const size_t vertices = string_starts_with(call->name, "glDrawArrays")     ? count_at(call, 2)
                            : string_starts_with(call->name, "glDrawElements") ? count_at(call, 1)
                            : string_starts_with(call->name, "glDrawRange")    ? count_at(call, 3)
                            : string_starts_with(call->name, "glRect")
                                ? 2
                                : string_starts_with(call->name, "glArrayElement");
    return bytes + vertices * VERTEX_BYTES;
}

static void set_lists(Census *census, int64_t first, size_t count, size_t bytes)
{
    for (size_t i = 0; i < count && i < MAX_LISTS_AT_ONCE; i++) {
        set_size(census, USED_LISTS, (uint32_t)first + (int64_t)i, bytes > 0);
        set_size(census, USED_LIST_KIB, (uint32_t)first + (int64_t)i, bytes);
    }
}

static void count_bytes(Census *census, const TraceCall *call)
{
    enum { GLYPH_BYTES = 256 };
    const char *name = call->name;
    if (string_starts_with(name, "glBindBuffer")) {
        *size_of(census->arena, &census->bound_buffers, 0, integer_at(call, 0)) = count_at(call, 1);
    } else if (string_starts_with(name, "glBufferData")) {
        const size_t bound =
            *size_of(census->arena, &census->bound_buffers, 0, integer_at(call, 0));
        set_size(census, USED_BUFFER_KIB, (int64_t)bound, count_at(call, 1));
    } else if (string_equal(name, "glNewList")) {
        census->open_list = integer_at(call, 0);
        census->open_bytes = 1;
    } else if (string_equal(name, "glEndList")) {
        /* The old list of that name lasts until here. */
        set_size(census, USED_LIST_KIB, -1, census->open_bytes);
        set_size(census, USED_LIST_KIB, -1, 0);
        set_lists(census, census->open_list, 1, census->open_bytes);
        census->open_list = 0;
    } else if (string_equal(name, "glDeleteLists")) {
        set_lists(census, integer_at(call, 0), count_at(call, 1), 0);
    } else if (string_equal(name, "glXUseXFont")) {
        set_lists(census, integer_at(call, 3), count_at(call, 2), GLYPH_BYTES);
    } else if (census->open_list != 0) {
        census->open_bytes += listed_bytes(call);
    }
}

/* The preloaded library makes some of its own. */
static bool is_programs_call(const char *name)
{
    return string_starts_with(name, "gl") &&
           !list_has_word("glStringMarkerGREMEDY glGetStringi glGetShaderSource", name);
}

static bool count_call(const TraceCall *call, void *context, Error *error)
{
    (void)error;
    Census *census = context;
    if (call->during)
        return true;
    if (!census->is_seen[call->function]) {
        census->is_seen[call->function] = true;
        if (is_programs_call(call->name))
            vec_push(census->arena, &census->usage->calls, arena_string(census->arena, call->name));
        for (size_t i = 0; i < COUNT_OF(object_rules); i++) {
            if (fnmatch(object_rules[i].pattern, call->name, FNM_EXTMATCH) == 0)
                census->rules[call->function] = &object_rules[i];
        }
    }
    if (census->rules[call->function])
        count_objects(census, census->rules[call->function], call);
    count_bytes(census, call);
    return true;
}

/* No more images of one size are alive at once than there are objects to hold them. */
static void count_planes(Arena *arena, const Recording *recording, size_t peaks[USED_ITEM_COUNT])
{
    Map counts = {0};
    for (size_t i = 0; i < recording->images.count; i++) {
        const Image *image = recording->images.items[i];
        const Texture *texture = &image->texture;
        size_t *count = size_of(arena, &counts, texture->width, texture->height);
        if (image->is_window || ++*count > peaks[USED_TEXTURES] + peaks[USED_RENDERBUFFERS] + 1)
            continue;
        const size_t planes = format_info(texture->format)->is_float ? 4 : 1;
        peaks[USED_PLANES] += planes;
        peaks[USED_PLANE_KIB] +=
            4 * planes * (size_t)texture->width * (size_t)texture->height * (size_t)texture->depth;
    }
}

/* Draws with the same key are sure to take the same pass of a bridge. */
static Bytes kind_of_draw(Arena *arena, const Operation *operation)
{
    const Draw *draw = &operation->command.draw;
    Text key = {.arena = arena};
    text_format(&key, "%p %d %d %d %d %d", (void *)draw->program, draw->geometry->form, draw->cull,
                draw_has_wide_lines(draw), draw_has_styled_points(draw), draw->front_face);
    for (Primitive primitive = 0; primitive < PRIMITIVE_COUNT; primitive++)
        text_add_char(&key, geometry_draws(draw->geometry, primitive, primitive) ? 'y' : 'n');
    text_append(&key, &draw->fixed, sizeof draw->fixed);
    for (size_t i = 0; i < draw->bindings.count; i++) {
        const Binding *binding = &draw->bindings.items[i];
        text_format(&key, " %u %d %d %d", binding->unit, binding->env, binding->texture->target,
                    binding->texture->format);
        text_append(&key, binding->combiners, sizeof binding->combiners);
        text_append(&key, &operation->samplings[i], sizeof(Sampling));
    }
    for (size_t i = 0; i < draw->target_count; i++)
        text_format(&key, " %d", draw->targets[i]->format);
    return text_bytes(&key);
}

static Operations find_unused_draws(Arena *arena, const Imported *imported)
{
    const Operations *lists[] = {&imported->operations, &imported->recording.operations};
    Operations unused = {0};
    Map seen = {0};
    for (size_t list = 0; list < COUNT_OF(lists); list++) {
        for (size_t i = 0; i < lists[list]->count && unused.count < MAX_UNUSED_DRAWS; i++) {
            SCRATCH_ARENA(scratch);
            Operation *operation = lists[list]->items[i];
            if (operation->command.kind != COMMAND_DRAW || operation->problem ||
                operation->is_empty || !operation->command.draw.geometry)
                continue;
            MapEntry *entry = map_enter(arena, &seen, kind_of_draw(&scratch, operation));
            if (!entry->value && list > 0)
                vec_push(arena, &unused, operation);
            entry->value = operation;
        }
    }
    return unused;
}

/* Nothing has checked these draws, so a pipeline may be unable to hold them. */
static Pipeline *assemble_unused(Arena *arena, const Imported *imported)
{
    const Operations unused = find_unused_draws(arena, imported);
    Pipeline *pipeline = pipeline_new(arena, "unused");
    Error ignored;
    if (unused.count == 0 || !assemble_pipeline(pipeline, &imported->recording, &unused, &ignored))
        return NULL;
    pipeline->notes.count = 0;
    vec_push(arena, &pipeline->notes,
             "These draws reached no output. `glstep bridge` ports them too.");
    return pipeline_validate(pipeline, &ignored) ? pipeline : NULL;
}

static int compare_names(const void *a, const void *b)
{
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

static void sort_names(Strings *names)
{
    if (names->count > 0)
        qsort((void *)names->items, names->count, sizeof *names->items, compare_names);
}

bool usage_from_trace(Arena *arena, const Trace *trace, const RunFacts *facts,
                      const Imported *imported, Usage *usage, Error *error)
{
    static const UsageItem in_bytes[] = {USED_BUFFER_KIB, USED_LIST_KIB, USED_PLANE_KIB};
    *usage =
        (Usage){.window = facts->windows.count > 0 ? facts->windows.items[0] : (WindowFormat){0},
                .shaders = imported->recording.shaders,
                .follows_mesa = imported->follows_mesa,
                .unused = assemble_unused(arena, imported)};
    Census census = {arena, usage, arena_alloc(arena, TRACE_MAX_SIGNATURES, sizeof(ObjectRule *)),
                     .is_seen = arena_alloc(arena, TRACE_MAX_SIGNATURES, sizeof(bool))};
    if (!trace_read(trace, count_call, &census, error))
        return false;
    count_planes(arena, &imported->recording, usage->peaks);
    for (size_t i = 0; i < COUNT_OF(in_bytes); i++)
        usage->peaks[in_bytes[i]] = (usage->peaks[in_bytes[i]] + 1023) / 1024;
    sort_names(&usage->calls);
    return true;
}

static const char *find_in_path(Arena *arena, const char *command)
{
    const char *path = strchr(command, '/') ? NULL : getenv("PATH");
    while (path && *path) {
        const size_t length = strcspn(path, ":");
        const char *file = path_join(arena, arena_copy(arena, path, length), command);
        if (path_exists(file))
            return file;
        path += length + (path[length] == ':');
    }
    return command;
}

/* Zeroes `part` if it does not lie in the file. */
static bool read_part(Bytes file, uint64_t offset, void *part, size_t size)
{
    const bool fits = offset <= file.size && size <= file.size - offset;
    memset(part, 0, size);
    if (fits)
        memcpy(part, file.data + offset, size);
    return fits;
}

/* A program that uses GLEW imports the variable __glewBindBuffer for glBindBuffer. */
static void add_import(Arena *arena, Usage *usage, const char *name, bool is_undefined)
{
    if (string_starts_with(name, "__glew"))
        strings_add_once(arena, &usage->imports,
                         arena_format(arena, "gl%s", name + strlen("__glew")));
    else if (is_undefined && fnmatch("gl[A-Z]*", name, 0) == 0)
        strings_add_once(arena, &usage->imports, arena_string(arena, name));
}

void usage_add_imports(Arena *arena, Usage *usage, const char *command)
{
    SCRATCH_ARENA(scratch);
    Bytes file;
    ElfW(Ehdr) head;
    ElfW(Shdr) section, names;
    ElfW(Sym) symbol;
    if (!file_read(&scratch, find_in_path(&scratch, command), MAX_BINARY_BYTES, &file,
                   &(Error){0}) ||
        !read_part(file, 0, &head, sizeof head) || memcmp(head.e_ident, ELFMAG, SELFMAG) != 0 ||
        head.e_shentsize != sizeof section)
        return;
    for (size_t i = 0; i < head.e_shnum; i++) {
        read_part(file, head.e_shoff + i * sizeof section, &section, sizeof section);
        read_part(file, head.e_shoff + section.sh_link * sizeof names, &names, sizeof names);
        for (size_t at = 0; section.sh_type == SHT_DYNSYM && at < section.sh_size &&
                            read_part(file, section.sh_offset + at, &symbol, sizeof symbol);
             at += sizeof symbol) {
            if (names.sh_offset + symbol.st_name < file.size)
                add_import(arena, usage, file.data + names.sh_offset + symbol.st_name,
                           symbol.st_shndx == SHN_UNDEF);
        }
    }
    sort_names(&usage->imports);
}
