#include "core/protocol/link.h"

#include "core/base/file.h"
#include "core/base/install.h"

#include <stdlib.h>
#include <string.h>

enum { LINE_SIZE = 256 };

/* How long a runner has to end once its input or output is closed, in seconds. */
static const double parting = 2.0;

bool link_is_open(const Link *link)
{
    return link->process.pid != 0;
}

void link_close(Link *link)
{
    if (link_is_open(link))
        process_wait(&link->process, clock_seconds() + parting);
    process_stop(&link->process);
    arena_free(&link->arena);
}

bool link_give_up(Link *link, Error *error)
{
    const char *name = level_name(link->level);
    Process *process = &link->process;
    if (error->kind == ERROR_TIMEOUT)
        error_set(error, ERROR_TIMEOUT, "the %s runner did not answer within %g s", name,
                  link->timeout_seconds);
    else if (error->kind == ERROR_PROTOCOL)
        error_prefix(error, "the %s runner broke the protocol", name);
    else if (process_wait(process, clock_seconds() + parting))
        error_set(error, ERROR_CRASH, "the %s runner %s", name,
                  process_fate(&link->arena, process));
    else
        error_set(error, ERROR_CRASH, "the %s runner closed its input or output", name);
    process_stop(process);
    error_add_log(error, process->last_errors);
    link_close(link);
    return false;
}

static bool receive(Link *link, double deadline, MessageKind expected, Arena *arena, Bytes *payload,
                    Error *error)
{
    char bytes[FRAME_HEADER_SIZE];
    FrameHeader header;
    if (!process_read(&link->process, bytes, sizeof bytes, deadline, error) ||
        !frame_header_parse(bytes, &header, error))
        return link_give_up(link, error);
    char *data = NULL;
    if (header.kind != expected && header.kind != MESSAGE_ERROR)
        error_set(error, ERROR_PROTOCOL, "it sent a message of kind %d, where %d is due",
                  header.kind, expected);
    else if (!(data = arena_try_alloc(arena, header.size + 1, 1)))
        error_set(error, ERROR_PROTOCOL, "its %zu bytes do not fit in memory", header.size);
    if (!data || !process_read(&link->process, data, header.size, deadline, error))
        return link_give_up(link, error);
    *payload = (Bytes){data, header.size};
    if (header.kind == expected)
        return true;
    parse_error(*payload, error);
    return error->kind == ERROR_PROTOCOL && link_give_up(link, error);
}

/* Keeps the end of a long line, with anything unprintable as a question mark. */
static bool read_line(Link *link, double deadline, char line[LINE_SIZE], size_t *total,
                      Error *error)
{
    for (size_t size = 0;; ++*total) {
        char byte;
        if (*total > PROTOCOL_MAX_BANNER)
            return fail(error, ERROR_PROTOCOL, "it sent %d bytes with no greeting among them",
                        PROTOCOL_MAX_BANNER);
        if (!process_read(&link->process, &byte, 1, deadline, error))
            return false;
        if (byte == '\n') {
            ++*total;
            return true;
        }
        if (size == LINE_SIZE - 1)
            memmove(line, line + 1, size--);
        line[size++] = byte >= ' ' && byte < 0x7f ? byte : '?';
        line[size] = '\0';
    }
}

static bool check_greeting(Link *link, const char *greeting, Error *error)
{
    char *level;
    const long version = link->version = strtol(greeting + strlen(PROTOCOL_GREETING), &level, 10);
    if (version != PROTOCOL_VERSION && version != PROTOCOL_WITHOUT_TRANSFORMS)
        return fail(error, ERROR_PROTOCOL,
                    "it speaks version %ld, and this glstep %d; build both from one release",
                    version, PROTOCOL_VERSION);
    if (string_ends_with(level, "?"))
        return fail(error, ERROR_PROTOCOL, "a terminal is changing its bytes; use ssh -T");
    if (*level != ' ' || !string_equal(level + 1, level_name(link->level)))
        return fail(error, ERROR_PROTOCOL, "it is the runner of '%s'", level + (*level == ' '));
    return true;
}

/* A login shell may print anything first. */
static bool await_greeting(Link *link, double deadline, Error *error)
{
    char line[LINE_SIZE] = "";
    size_t total = 0;
    while (read_line(link, deadline, line, &total, error)) {
        const char *greeting = strstr(line, PROTOCOL_GREETING);
        if (greeting)
            return check_greeting(link, greeting, error) || link_give_up(link, error);
    }
    if (total > 0 && error->kind == ERROR_CRASH &&
        process_wait(&link->process, clock_seconds() + parting) &&
        process_succeeded(&link->process))
        error_set(error, ERROR_PROTOCOL, "it ended with no greeting");
    link_give_up(link, error);
    if (*line)
        error_hint(error, "Its last output was: %s", line);
    return false;
}

/* The runners' folder comes first, so that a name finds the runner of this very release. */
static const char *path_with(Arena *arena, const char *runner)
{
    const char *path = getenv("PATH");
    return arena_format(arena, "PATH=%s:%s", path_folder(arena, runner),
                        path && *path ? path : "/usr/bin:/bin");
}

static bool start(Link *link, const LinkOptions *options, Error *error)
{
    Arena *arena = &link->arena;
    const char *own =
        install_helper(arena, arena_format(arena, "glstep-runner-%s", level_name(link->level)));
    Strings environment = {0};
    for (const char *const *item = options->environment; item && *item; item++)
        vec_push(arena, &environment, *item);
    if (options->command)
        vec_push(arena, &environment, path_with(arena, own));
    vec_push(arena, &environment, NULL);
    const ProcessOptions process = {
        .words = options->command ? (const char *const[]){"/bin/sh", "-c", options->command, NULL}
                                  : (const char *const[]){own, NULL},
        /* With none, process_start() allocates nothing, which the libraries rely on. */
        .environment = environment.items[0] ? environment.items : NULL,
        .input = STREAM_PIPE,
        .output = STREAM_PIPE,
        .errors = STREAM_PIPE,
    };
    return process_start(&link->process, &process, error);
}

bool link_open(Link *link, Level level, const LinkOptions *options, Error *error)
{
    const double timeout = options->timeout_seconds;
    *link = (Link){.level = level, .timeout_seconds = timeout > 0 ? timeout : LINK_DEFAULT_TIMEOUT};
    const double deadline = clock_seconds() + link->timeout_seconds;
    Bytes payload;
    if (start(link, options, error) && await_greeting(link, deadline, error) &&
        receive(link, deadline, MESSAGE_DRIVER, &link->arena, &payload, error) &&
        (parse_driver(payload, &link->driver, error) || link_give_up(link, error)))
        return true;
    link_close(link);
    return false;
}

bool link_ask(Link *link, Bytes frame, MessageKind expected, Arena *arena, Bytes *payload,
              Error *error)
{
    FrameHeader header;
    if (frame_header_parse(frame.data, &header, error) && header.kind == MESSAGE_ERROR) {
        parse_error((Bytes){frame.data + FRAME_HEADER_SIZE, header.size}, error);
        return false;
    }
    const double deadline = clock_seconds() + link->timeout_seconds;
    if (!process_write(&link->process, frame, deadline, error))
        return link_give_up(link, error);
    return receive(link, deadline, expected, arena, payload, error);
}

bool link_compile(Link *link, Arena *arena, const Program *program, Bytes *container, Error *error)
{
    return link_ask(link, message_compile(arena, program), MESSAGE_BINARY, arena, container, error);
}
