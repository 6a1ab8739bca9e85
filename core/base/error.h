/* The one way to report an error. A function that can fail takes an Error last, and returns false
 * or NULL after filling it. */
#ifndef GLSTEP_CORE_BASE_ERROR_H
#define GLSTEP_CORE_BASE_ERROR_H

#include "core/base/text.h"

typedef enum ErrorKind {
    ERROR_NONE,
    ERROR_USAGE,       /* the command line or a call's arguments */
    ERROR_INPUT,       /* the contents of a user's file */
    ERROR_LIMIT,       /* input past one of the stated limits */
    ERROR_IO,          /* a file cannot be read or written */
    ERROR_REFUSED,     /* a level, step or profile cannot take this feature */
    ERROR_UNSUPPORTED, /* this machine or driver cannot run it */
    ERROR_DRIVER,      /* a GL error, or a shader that the driver does not compile */
    ERROR_BINARY,      /* a program binary that is missing, corrupt, stale or foreign */
    ERROR_CRASH,       /* a runner died */
    ERROR_TIMEOUT,     /* a runner did not answer in time */
    ERROR_PROTOCOL,    /* a runner's answer made no sense */
} ErrorKind;

/* A place in a user's file, counted from 1. A NULL file or a zero line or column is left out. */
typedef struct Location {
    const char *file;
    unsigned line;
    unsigned column;
} Location;

enum { ERROR_MESSAGE_SIZE = 2048 };

typedef struct Error {
    ErrorKind kind;
    /* `file:line:column: what is wrong`, then maybe more lines. It has no final newline. */
    char message[ERROR_MESSAGE_SIZE];
    unsigned line; /* of that place, or 0 */
    unsigned column;
    size_t what; /* where `what is wrong` starts in the message */
} Error;

void error_set_at(Error *error, ErrorKind kind, Location location, const char *format, ...)
    PRINTF_LIKE(4, 5);
void error_vset_at(Error *error, ErrorKind kind, Location location, const char *format,
                   va_list args) PRINTF_LIKE(4, 0);
#define error_set(error, kind, ...) error_set_at((error), (kind), (Location){0}, __VA_ARGS__)

/* For `return fail(...)`. They are macros so that analysers see the false. */
#define fail(error, kind, ...) (error_set((error), (kind), __VA_ARGS__), false)
#define fail_at(error, kind, location, ...)                                                        \
    (error_set_at((error), (kind), (location), __VA_ARGS__), false)

/* Adds a line that says how to mend it. */
void error_hint(Error *error, const char *format, ...) PRINTF_LIKE(2, 3);
/* Adds the line of `source` that `location` names, and a caret under its column. */
void error_quote(Error *error, Bytes source, Location location);
/* Adds what another program wrote, each line after a bar. */
void error_add_log(Error *error, const char *log);
/* Puts `context: ` before the message. */
void error_prefix(Error *error, const char *format, ...) PRINTF_LIKE(2, 3);

#endif
