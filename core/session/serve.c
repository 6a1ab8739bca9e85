#include "core/session/serve.h"

#include "core/binary/container.h"
#include "core/pipeline/pipeline_file.h"
#include "core/protocol/message.h"
#include "core/session/binaries.h"
#include "core/session/executor.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <unistd.h>

enum { STATUS_DONE = 0, STATUS_BAD_INPUT = 2, STATUS_CANNOT_RUN = 3 };

typedef struct Server {
    const DeviceApi *api;
    Session *session;
    TransformService transforms;
    /* The FFT has a context to itself, as in a library, so no GL state passes between it and a
     * pipeline. NULL until it is needed. */
    Session *transform_session;
    FILE *out;
} Server;

static bool send_frame(const Server *server, Bytes frame)
{
    return fwrite(frame.data, 1, frame.size, server->out) == frame.size && fflush(server->out) == 0;
}

static bool answer_run(Server *server, Arena *arena, Bytes payload, Bytes *answer, Error *error)
{
    Bundle bundle;
    RunRequest request;
    if (!parse_run(arena, payload, &bundle, &request, error))
        return false;
    Pipeline *pipeline = pipeline_from_bundle(arena, &bundle, error);
    for (size_t i = 0; pipeline && i < pipeline->programs.count; i++) {
        Program *program = pipeline->programs.items[i];
        program->sizes_points = strings_contain(&request.point_sizers, program->name);
    }
    Strings notes = {0};
    RunResult result;
    if (!pipeline || !level_accepts(server->api->level, pipeline, error) ||
        !binaries_provide(server->session, pipeline, &notes, error) ||
        !execute_request(server->session, pipeline, &request, arena, &result, error))
        return false;
    result.notes = notes;
    *answer = message_result(arena, &result);
    return true;
}

static bool compile_here(Server *server, Arena *arena, Program *program, Error *error)
{
    Container container = {.driver = driver_identity(arena, session_driver(server->session)),
                           .source_hash = program_source_hash(program)};
    DeviceProgram compiled;
    if (!session_program(server->session, program, &compiled, error) ||
        !server->api->save_program(arena, compiled, &container.binary, error))
        return false;
    program->binary = container_write(arena, &container);
    return true;
}

static bool load_here(Server *server, Arena *arena, Program *program, Error *error)
{
    program->offline = true;
    DeviceProgram loaded;
    if (program->binary.size > 0)
        return session_program(server->session, program, &loaded, error);
    Pipeline *holder = pipeline_new(arena, program->name);
    vec_push(arena, &holder->programs, program);
    return binaries_provide(server->session, holder, NULL, error);
}

static bool answer_compile(Server *server, Arena *arena, Bytes payload, Bytes *answer, Error *error)
{
    Program program;
    if (!parse_compile(arena, payload, &program, error))
        return false;
    if (!server->api->save_program && !server->api->load_program)
        return fail(error, ERROR_REFUSED, "%s has no program binaries",
                    level_name(server->api->level));
    if (!(server->api->save_program ? compile_here : load_here)(server, arena, &program, error))
        return false;
    *answer = message_binary(arena, program.binary);
    return true;
}

/* The session stays entered, so that no request pays for making the context current. */
static bool open_session(Server *server, Error *error)
{
    server->session = session_open(server->api, SESSION_OWN_CONTEXT, error);
    if (server->session && !session_enter(server->session, error)) {
        session_close(server->session);
        server->session = NULL;
    }
    return server->session != NULL;
}

static void close_session(Server *server)
{
    if (server->session)
        session_leave(server->session);
    session_close(server->session);
    server->session = NULL;
}

static bool answer_transform(Server *server, Arena *arena, Bytes payload, Bytes *answer,
                             Error *error)
{
    Session **session = &server->transform_session;
    if (*session && session_is_worn(*session)) {
        session_close(*session);
        *session = NULL;
    }
    if (!*session)
        *session = session_open(server->api, SESSION_OWN_CONTEXT, error);
    if (!*session || !session_enter(*session, error))
        return false;
    RunResult result = {0};
    const bool ran = server->transforms.answer(*session, server->transforms.context, arena, payload,
                                               &result, error);
    session_leave(*session);
    if (ran)
        *answer = message_result(arena, &result);
    return ran;
}

static bool answer_request(Server *server, Arena *arena, MessageKind kind, Bytes payload,
                           Bytes *answer, Error *error)
{
    if (server->session && session_is_worn(server->session))
        close_session(server);
    if (!server->session && !open_session(server, error))
        return false;
    if (kind == MESSAGE_RUN)
        return answer_run(server, arena, payload, answer, error);
    if (kind == MESSAGE_TRANSFORM)
        return answer_transform(server, arena, payload, answer, error);
    if (kind == MESSAGE_COMPILE)
        return answer_compile(server, arena, payload, answer, error);
    return fail(error, ERROR_PROTOCOL, "a message of kind %d is no request", kind);
}

static bool read_request(Arena *arena, FrameHeader *header, Bytes *payload, Error *error)
{
    char bytes[FRAME_HEADER_SIZE];
    const size_t count = fread(bytes, 1, sizeof bytes, stdin);
    if (count < sizeof bytes)
        return count > 0 && fail(error, ERROR_PROTOCOL, "the input ends inside a frame");
    if (!frame_header_parse(bytes, header, error))
        return false;
    char *data = arena_try_alloc(arena, header->size + 1, 1);
    if (!data)
        return fail(error, ERROR_PROTOCOL, "a request of %zu bytes does not fit in memory",
                    header->size);
    *payload = (Bytes){data, header->size};
    return fread(data, 1, header->size, stdin) == header->size ||
           fail(error, ERROR_PROTOCOL, "the input ends inside a frame");
}

static int answer_all(Server *server)
{
    for (;;) {
        Arena arena = {0};
        Error error = {0};
        FrameHeader header;
        Bytes payload, answer = {0};
        const bool asked = read_request(&arena, &header, &payload, &error);
        if (asked ? !answer_request(server, &arena, header.kind, payload, &answer, &error)
                  : error.kind != ERROR_NONE)
            answer = message_error(&arena, &error);
        const bool sent = answer.size == 0 || send_frame(server, answer);
        arena_free(&arena);
        if (!asked || !sent)
            return sent && error.kind == ERROR_NONE ? STATUS_DONE : STATUS_BAD_INPUT;
    }
}

/* Nobody can signal a runner behind ssh. So one that hangs in its driver ends itself, as soon as
 * nobody is left to read its answer. */
static void *watch_reader(void *descriptor)
{
    struct pollfd watch = {.fd = (int)(intptr_t)descriptor};
    while (poll(&watch, 1, -1) < 0 && errno == EINTR)
        continue;
    if (watch.revents & (POLLERR | POLLHUP))
        kill(getpid(), SIGKILL);
    return NULL;
}

/* Whatever a driver prints then goes to standard error, and not into the protocol. */
static FILE *take_standard_output(void)
{
    const int descriptor = fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, STDERR_FILENO + 1);
    if (descriptor < 0 || dup2(STDERR_FILENO, STDOUT_FILENO) < 0)
        return NULL;
    pthread_t watcher;
    if (pthread_create(&watcher, NULL, watch_reader, (void *)(intptr_t)descriptor) == 0)
        pthread_detach(watcher);
    return fdopen(descriptor, "w");
}

static int explain(const char *level, const char *word)
{
    if (string_equal(word, "--version")) {
        printf("glstep-runner-%s " PACKAGE_VERSION ", protocol %d\n", level, PROTOCOL_VERSION);
        return STATUS_DONE;
    }
    const bool asked = string_equal(word, "--help");
    fprintf(asked ? stdout : stderr,
            "glstep-runner-%s takes no arguments, and talks to glstep over its input and output:\n"
            "  glstep check --runner '%s=ssh board /path/to/glstep-runner-%s'\n",
            level, level, level);
    return asked ? STATUS_DONE : STATUS_BAD_INPUT;
}

int serve(const DeviceApi *api, TransformService transforms, int argc, char **argv)
{
    if (argc > 1)
        return explain(level_name(api->level), argv[1]);
    /* A file size limit then only keeps binaries out of the cache. */
    signal(SIGXFSZ, SIG_IGN);
    Server server = {.api = api, .transforms = transforms, .out = take_standard_output()};
    if (!server.out)
        return STATUS_CANNOT_RUN;
    fprintf(server.out, PROTOCOL_GREETING "%d %s\n", PROTOCOL_VERSION, level_name(api->level));
    fflush(server.out);

    Arena arena = {0};
    Error error;
    const bool opened = open_session(&server, &error);
    send_frame(&server, opened ? message_driver(&arena, session_driver(server.session))
                               : message_error(&arena, &error));
    arena_free(&arena);
    const int status = opened ? answer_all(&server) : STATUS_CANNOT_RUN;
    session_close(server.transform_session);
    close_session(&server);
    return status;
}
