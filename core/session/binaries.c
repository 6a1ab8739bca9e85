#include "core/session/binaries.h"

#include "core/base/file.h"
#include "core/base/hash.h"
#include "core/binary/container.h"
#include "core/binary/sources.h"
#include "core/protocol/link.h"

#include <inttypes.h>
#include <stdlib.h>

typedef struct Store {
    Session *session;
    const ProgramMaker *maker;
    Arena *arena;
    const char *cache; /* this driver's folder; NULL if the user has no home */
    Link compiler;     /* started when it is first needed */
} Store;

static const char *cache_folder(Arena *arena, const DriverInfo *driver)
{
    const char *root = cache_root(arena);
    const uint64_t key = hash_add_string(HASH_START, driver_identity(arena, driver));
    return root ? arena_format(arena, "%s/binaries/%016" PRIx64, root, key) : NULL;
}

static bool loads(const Store *store, const Program *program, Error *error)
{
    DeviceProgram loaded;
    return session_program_by(store->session, store->maker, program, &loaded, error);
}

static bool loads_file(const Store *store, const char *path, Program *program, Error *error)
{
    return file_read(store->arena, path, CONTAINER_MAX_SIZE, &program->binary, error) &&
           loads(store, program, error);
}

static bool compile(Store *store, Program *program, Error *error)
{
    Link *link = &store->compiler;
    if (!link_is_open(link) && !link_open(link, LEVEL_GLES2, &(LinkOptions){0}, error)) {
        error_prefix(error, "program '%s' has no binary, and none can be compiled", program->name);
        error_hint(error,
                   "Make one with 'glstep compile', and name its folder in GLSTEP_BINARIES.");
        return false;
    }
    return link_compile(link, store->arena, program, &program->binary, error) &&
           loads(store, program, error);
}

static void note_refusal(const Store *store, Strings *notes, const char *name, const Error *cause)
{
    if (notes)
        vec_push(
            store->arena, notes,
            arena_format(store->arena, "%s: refused, and compiled anew: %s", name, cause->message));
}

/* The cache only saves time, so whatever is wrong with it costs a compilation and no more. */
static bool provide_fresh(Store *store, Program *program, Strings *notes, Error *error)
{
    const char *name = binary_file_name(store->arena, program);
    const char *shipped = getenv("GLSTEP_BINARIES");
    const char *path = shipped && *shipped ? path_join(store->arena, shipped, name) : NULL;
    Error cause = {0}, ignored;
    if (path && path_exists(path)) {
        if (loads_file(store, path, program, &cause))
            return true;
        note_refusal(store, notes, path, &cause);
    }
    const char *cached = store->cache ? path_join(store->arena, store->cache, name) : NULL;
    if (cached && loads_file(store, cached, program, &ignored))
        return true;
    if (!compile(store, program, error)) {
        if (cause.kind != ERROR_NONE)
            error_hint(error, "%s: %s", path, cause.message);
        return false;
    }
    if (cached)
        file_write(cached, program->binary, &ignored);
    sources_remember_program(store->arena, program, program->binary);
    return true;
}

static bool provide(Store *store, Program *program, Strings *notes, Error *error)
{
    if (program->binary.size == 0)
        return provide_fresh(store, program, notes, error);
    const char *name = arena_format(store->arena, "program '%s'", program->name);
    Container container;
    if (!container_parse(program->binary, &container, error)) {
        error_prefix(error, "%s", name);
        error_hint(error, "Make it again with 'glstep compile'.");
        return false;
    }
    Error cause;
    if (loads(store, program, &cause))
        return true;
    note_refusal(store, notes, name, &cause);
    if (provide_fresh(store, program, notes, error))
        return true;
    error_hint(error, "%s: %s", name, cause.message);
    return false;
}

static void stop_compiler(void *link)
{
    link_close(link);
}

bool binaries_provide_for(Session *session, const ProgramMaker *maker, Arena *arena,
                          Program *const *programs, size_t count, Strings *notes, Error *error)
{
    if (!maker->load)
        return true;
    if (!session_enter(session, error))
        return false;
    Store store = {session, maker, arena, .cache = cache_folder(arena, session_driver(session))};
    ON_OUT_OF_MEMORY(stop_compiler, &store.compiler);
    bool provided = true;
    for (size_t i = 0; provided && i < count; i++)
        provided = !programs[i]->offline || provide(&store, programs[i], notes, error);
    link_close(&store.compiler);
    session_leave(session);
    return provided;
}

bool binaries_provide(Session *session, Pipeline *pipeline, Strings *notes, Error *error)
{
    return binaries_provide_for(session, session_maker(session), pipeline->arena,
                                pipeline->programs.items, pipeline->programs.count, notes, error);
}
