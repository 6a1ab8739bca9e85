#include "core/binary/sources.h"

#include "core/base/file.h"
#include "core/base/hash.h"
#include "core/base/unicode.h"
#include "core/binary/container.h"

#include <inttypes.h>
#include <stdlib.h>
#include <sys/stat.h>

/* They bound the search, since a program may be started in a home folder. */
enum { MAX_DEPTH = 2, MAX_ENTRIES = 4096, MAX_SHADERS = 256, MAX_SHADER_SIZE = 1 << 18 };

const char *cache_root(Arena *arena)
{
    const char *root = getenv("XDG_CACHE_HOME");
    const char *home = getenv("HOME");
    if (!root || *root != '/')
        root = home && *home ? path_join(arena, home, ".cache") : NULL;
    return root ? path_join(arena, root, "glstep") : NULL;
}

/* The file holds the vertex shader, a zero byte and the fragment shader. */
static const char *cached_path(Arena *arena, uint64_t hash)
{
    const char *root = cache_root(arena);
    return root ? arena_format(arena, "%s/sources/%016" PRIx64, root, hash) : NULL;
}

void sources_remember(Arena *arena, const BinarySources *sources)
{
    const char *path = cached_path(arena, sources->hash);
    Text contents = {.arena = arena};
    text_add(&contents, sources->stages[STAGE_VERTEX]);
    text_add_char(&contents, '\0');
    text_add(&contents, sources->stages[STAGE_FRAGMENT]);
    Error ignored;
    if (path && !path_exists(path))
        file_write(path, text_bytes(&contents), &ignored);
}

void sources_remember_program(Arena *arena, const Program *program, Bytes container)
{
    Container parsed;
    Error ignored;
    if (container_parse(container, &parsed, &ignored))
        sources_remember(arena, &(BinarySources){hash_add(HASH_START, parsed.binary.data),
                                                 {program->shaders[STAGE_VERTEX]->source,
                                                  program->shaders[STAGE_FRAGMENT]->source}});
}

static bool find_cached(Arena *arena, BinarySources *wanted)
{
    const char *path = cached_path(arena, wanted->hash);
    Bytes contents;
    Error ignored;
    if (!path || !file_read(arena, path, CONTAINER_MAX_SIZE, &contents, &ignored) ||
        strlen(contents.data) == contents.size)
        return false;
    wanted->stages[STAGE_VERTEX] = contents.data;
    wanted->stages[STAGE_FRAGMENT] = contents.data + strlen(contents.data) + 1;
    return true;
}

typedef struct ContainerHashes {
    uint64_t binary;
    uint64_t source;
} ContainerHashes;

/* What lies near a program. */
typedef struct Neighbours {
    Arena *arena;
    size_t entries;
    VEC(ContainerHashes) containers;
    Strings shaders[STAGE_COUNT];
} Neighbours;

static void take_container(Neighbours *near, const char *path)
{
    Bytes contents;
    Container container;
    Error ignored;
    if (file_read(near->arena, path, CONTAINER_MAX_SIZE, &contents, &ignored) &&
        container_parse(contents, &container, &ignored))
        vec_push(
            near->arena, &near->containers,
            (ContainerHashes){hash_add(HASH_START, container.binary.data), container.source_hash});
}

/* Every vertex shader of GLSL ES names gl_Position, and no fragment shader may. */
static void take_shader(Neighbours *near, const char *path)
{
    Bytes contents;
    Error ignored;
    if (!file_read(near->arena, path, MAX_SHADER_SIZE, &contents, &ignored))
        return;
    contents = unicode_to_utf8(near->arena, contents);
    const char *source = arena_copy(near->arena, contents.data, contents.size);
    static const char *const signs[STAGE_COUNT] = {"gl_Position", "gl_Frag"};
    for (Stage stage = 0; stage < STAGE_COUNT; stage++) {
        if (strstr(source, signs[stage]) && near->shaders[stage].count < MAX_SHADERS)
            strings_add_once(near->arena, &near->shaders[stage], source);
    }
}

static bool is_shader_file(const char *path)
{
    static const char *const extensions[] = {".vert",  ".frag",  ".vs",   ".fs",
                                             ".vsh",   ".fsh",   ".vp",   ".fp",
                                             ".glslv", ".glslf", ".glsl", ".essl"};
    for (size_t i = 0; i < COUNT_OF(extensions); i++) {
        if (string_equal(path_extension(path), extensions[i]))
            return true;
    }
    return false;
}

/* A folder's own files come before those below it. */
static void look_in(Neighbours *near, const char *folder, unsigned depth)
{
    Strings names = {0}, below = {0};
    Error ignored;
    if (near->entries >= MAX_ENTRIES || !folder_list(near->arena, folder, &names, &ignored))
        return;
    for (size_t i = 0; i < names.count && near->entries++ < MAX_ENTRIES; i++) {
        const char *path = path_join(near->arena, folder, names.items[i]);
        struct stat status;
        if (stat(path, &status) != 0)
            continue;
        if (S_ISDIR(status.st_mode))
            vec_push(near->arena, &below, path);
        else if (S_ISREG(status.st_mode) && string_equal(path_extension(path), ".glsb"))
            take_container(near, path);
        else if (S_ISREG(status.st_mode) && is_shader_file(path))
            take_shader(near, path);
    }
    for (size_t i = 0; depth < MAX_DEPTH && i < below.count; i++)
        look_in(near, below.items[i], depth + 1);
}

static void match_shaders(const Neighbours *near, uint64_t source_hash, BinarySources *wanted)
{
    const Strings *vertex = &near->shaders[STAGE_VERTEX],
                  *fragment = &near->shaders[STAGE_FRAGMENT];
    for (size_t i = 0; i < vertex->count * fragment->count && !wanted->stages[STAGE_VERTEX]; i++) {
        const Shader first = {.source = vertex->items[i / fragment->count]};
        const Shader second = {.source = fragment->items[i % fragment->count]};
        if (program_source_hash(&(Program){.shaders = {&first, &second}}) == source_hash)
            *wanted = (BinarySources){wanted->hash, {first.source, second.source}};
    }
}

void sources_find(Arena *arena, BinarySources *wanted, size_t count, const Strings *folders)
{
    bool is_complete = true;
    for (size_t i = 0; i < count; i++)
        is_complete &= wanted[i].stages[STAGE_VERTEX] || find_cached(arena, &wanted[i]);
    Neighbours near = {.arena = arena};
    for (size_t i = 0; !is_complete && i < folders->count; i++) {
        near.entries = 0;
        look_in(&near, folders->items[i], 0);
    }
    for (size_t i = 0; i < count; i++) {
        for (size_t j = 0; j < near.containers.count; j++) {
            if (near.containers.items[j].binary == wanted[i].hash)
                match_shaders(&near, near.containers.items[j].source, &wanted[i]);
        }
    }
}
