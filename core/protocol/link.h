/* The near end of a connection to one runner process. */
#ifndef GLSTEP_CORE_PROTOCOL_LINK_H
#define GLSTEP_CORE_PROTOCOL_LINK_H

#include "core/base/process.h"
#include "core/protocol/message.h"

enum { LINK_DEFAULT_TIMEOUT = 120 };

/* A zeroed Link is closed. */
typedef struct Link {
    Process process;
    Level level;
    long version; /* of the protocol */
    double timeout_seconds;
    Arena arena; /* holds the driver's strings */
    DriverInfo driver;
} Link;

/* A zeroed one starts glstep's own runner. */
typedef struct LinkOptions {
    const char *command;            /* for the shell, which finds glstep's runners by name */
    const char *const *environment; /* as in ProcessOptions */
    double timeout_seconds;         /* 0 is the default */
} LinkOptions;

/* Starts a runner, and reads its greeting and its driver. */
bool link_open(Link *link, Level level, const LinkOptions *options, Error *error);
bool link_is_open(const Link *link);
void link_close(Link *link);

/* Sends a frame and reads the answer, which must be of the kind `expected`. After ERROR_CRASH,
 * ERROR_TIMEOUT or ERROR_PROTOCOL the link is closed. */
bool link_ask(Link *link, Bytes frame, MessageKind expected, Arena *arena, Bytes *payload,
              Error *error);

/* Closes the link because of the ERROR_CRASH, ERROR_TIMEOUT or ERROR_PROTOCOL in `error`, and
 * rewrites that for the user. Returns false. */
bool link_give_up(Link *link, Error *error);

/* Asks a gles2 runner to compile a GLSL ES program, or a glsc2 runner for a container that it
 * loads. A glsc2 runner that is sent the program's own container checks that one alone. */
bool link_compile(Link *link, Arena *arena, const Program *program, Bytes *container, Error *error);

#endif
