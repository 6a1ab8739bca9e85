#include "core/session/session.h"

#include "core/base/hash.h"
#include "core/binary/container.h"
#include "core/egl/borrow.h"
#include "core/level/gl_enums.h"

/* What a session may pile up before a fresh one is cheaper. */
enum { MAX_PROGRAMS = 512, MAX_ABANDONED_OBJECTS = 1024, MAX_ABANDONED_BYTES = 128 << 20 };
enum { MAX_PENDING_ERRORS = 16 };

typedef struct CachedProgram {
    const ProgramMaker *maker;
    uint64_t key;
    DeviceProgram program;
} CachedProgram;

struct Session {
    Arena arena; /* holds the session too */
    const DeviceApi *api;
    ProgramMaker maker; /* the device's */
    Context *context;   /* one of these two is set */
    Borrowed *borrowed;
    Device *device;
    DriverInfo driver;
    unsigned depth; /* of session_enter() */
    VEC(CachedProgram) programs;
    size_t abandoned_objects;
    size_t abandoned_bytes;
};

static void drop_errors(const Session *session)
{
    for (int i = 0; i < MAX_PENDING_ERRORS && session->api->take_error() != 0;)
        i++;
}

bool session_enter(Session *session, Error *error)
{
    if (session->depth == 0) {
        if (session->context ? !context_enter(session->context, error)
                             : !borrow_begin(session->borrowed, error))
            return false;
        if (session->device) {
            drop_errors(session);
            session->api->begin(session->device);
        }
    }
    session->depth++;
    return true;
}

void session_leave(Session *session)
{
    if (--session->depth > 0)
        return;
    if (session->context)
        context_leave(session->context);
    else
        borrow_end(session->borrowed);
}

static bool start(Session *session, SessionContext context, Error *error)
{
    if (context == SESSION_OWN_CONTEXT)
        session->context = context_create(&session->arena, session->api->context_api, error);
    else
        session->borrowed = borrow_create(&session->arena, session->api->context_api, error);
    if ((!session->context && !session->borrowed) || !session_enter(session, error))
        return false;
    session->device = session->api->open(&session->arena, &session->driver, error);
    session_leave(session);
    return session->device != NULL;
}

static void discard_session(void *session)
{
    session_close(session);
}

Session *session_open(const DeviceApi *api, SessionContext context, Error *error)
{
    Arena arena = {0};
    Session *session = arena_new(&arena, Session);
    *session = (Session){.arena = arena,
                         .api = api,
                         .maker = {api->compile_program, api->load_program, api->destroy_program}};
    ON_OUT_OF_MEMORY(discard_session, session);
    if (start(session, context, error))
        return session;
    session_close(session);
    return NULL;
}

void session_close(Session *session)
{
    if (!session)
        return;
    Error ignored;
    const DeviceApi *api = session->api;
    if (session->device && session_enter(session, &ignored)) {
        for (size_t i = 0; i < session->programs.count; i++) {
            const CachedProgram *cached = &session->programs.items[i];
            if (cached->maker->destroy)
                cached->maker->destroy(cached->program);
        }
        if (api->close)
            api->close(session->device);
        session_leave(session);
    }
    /* A lack of memory may have cut short the work between session_enter() and session_leave(). */
    while (session->depth > 0)
        session_leave(session);
    if (session->context)
        context_destroy(session->context);
    if (session->borrowed)
        borrow_destroy(session->borrowed);
    Arena arena = session->arena;
    arena_free(&arena);
}

const DeviceApi *session_api(const Session *session)
{
    return session->api;
}

const ProgramMaker *session_maker(const Session *session)
{
    return &session->maker;
}

const DriverInfo *session_driver(const Session *session)
{
    return &session->driver;
}

Device *session_device(const Session *session)
{
    return session->device;
}

bool session_check(Session *session, const char *what, const char *name, Error *error)
{
    const unsigned code = session->api->take_error();
    if (code == 0)
        return true;
    drop_errors(session);
    if (code == OUT_OF_MEMORY)
        return fail(error, ERROR_UNSUPPORTED, "%s '%s': the driver is out of memory", what, name);
    return fail(error, ERROR_DRIVER, "%s '%s': the driver reports %s", what, name,
                gl_status_name(code));
}

static bool load(Session *session, const ProgramMaker *maker, const Program *program,
                 DeviceProgram *loaded, Error *error)
{
    SCRATCH_ARENA(arena);
    Container container;
    const char *driver = driver_identity(&arena, &session->driver);
    const bool fits = container_parse(program->binary, &container, error) &&
                      container_matches(&container, program, driver, error);
    if (!fits)
        return false;
    if (maker->load(container.binary, loaded))
        return true;
    const bool lacks_memory = session->api->take_error() == OUT_OF_MEMORY;
    drop_errors(session);
    session_abandon(session, 0);
    if (lacks_memory)
        return fail(error, ERROR_UNSUPPORTED, "the driver has no memory for the binary");
    return fail(error, ERROR_BINARY,
                "the binary is foreign: the driver does not link it (format 0x%x)",
                (unsigned)container.binary.format);
}

bool session_program_by(Session *session, const ProgramMaker *maker, const Program *program,
                        DeviceProgram *found, Error *error)
{
    const uint64_t key = hash_add(program_source_hash(program), program->binary);
    for (size_t i = 0; i < session->programs.count; i++) {
        if (session->programs.items[i].key == key && session->programs.items[i].maker == maker) {
            *found = session->programs.items[i].program;
            return true;
        }
    }
    /* The room for its record comes first, so that no lack of memory can lose a program. */
    vec_reserve(&session->arena, &session->programs);
    *found = (DeviceProgram){0};
    if (program->offline ? load(session, maker, program, found, error)
                         : maker->compile(program, found, error)) {
        vec_push(&session->arena, &session->programs, (CachedProgram){maker, key, *found});
        return true;
    }
    if (maker->destroy)
        maker->destroy(*found);
    drop_errors(session);
    return false;
}

bool session_program(Session *session, const Program *program, DeviceProgram *found, Error *error)
{
    return session_program_by(session, &session->maker, program, found, error);
}

void session_abandon(Session *session, size_t bytes)
{
    session->abandoned_objects++;
    session->abandoned_bytes += bytes;
}

bool session_is_worn(const Session *session)
{
    return session->programs.count > MAX_PROGRAMS ||
           session->abandoned_objects > MAX_ABANDONED_OBJECTS ||
           session->abandoned_bytes > MAX_ABANDONED_BYTES;
}
