/* One level at work in one context, with the programs that it has compiled so far. */
#ifndef GLSTEP_CORE_SESSION_SESSION_H
#define GLSTEP_CORE_SESSION_SESSION_H

#include "core/level/device.h"

typedef enum SessionContext {
    SESSION_OWN_CONTEXT,
    SESSION_CURRENT_CONTEXT, /* the caller's, which must be current for every later call too */
} SessionContext;

typedef struct Session Session;

/* ERROR_UNSUPPORTED says why this machine lacks the level. */
Session *session_open(const DeviceApi *api, SessionContext context, Error *error);
/* Its executors must be destroyed first. NULL is allowed. */
void session_close(Session *session);

NEVER_NULL const DeviceApi *session_api(const Session *session);
NEVER_NULL const ProgramMaker *session_maker(const Session *session);
NEVER_NULL const DriverInfo *session_driver(const Session *session);

/* GL work happens between these two, which nest. Afterwards the thread's current context and that
 * context's state are as they were. The executor calls them itself. */
bool session_enter(Session *session, Error *error);
void session_leave(Session *session);

/* Whether it holds so much that it cannot free that a long-lived caller should open a new one. */
bool session_is_worn(const Session *session);

/* The rest needs an entered session. */

NEVER_NULL Device *session_device(const Session *session);

/* Turns a pending GL error into "WHAT 'NAME': ...". */
bool session_check(Session *session, const char *what, const char *name, Error *error);

/* Compiles or loads the program, unless the session has done so before. The session owns it. */
bool session_program(Session *session, const Program *program, DeviceProgram *found, Error *error);
/* The same with other GL calls than the device's. */
bool session_program_by(Session *session, const ProgramMaker *maker, const Program *program,
                        DeviceProgram *found, Error *error);

/* Counts an object that the level has no way to delete. */
void session_abandon(Session *session, size_t bytes);

#endif
