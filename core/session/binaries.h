/* Finds the binaries of offline programs, and has another process compile those that are missing.
 */
#ifndef GLSTEP_CORE_SESSION_BINARIES_H
#define GLSTEP_CORE_SESSION_BINARIES_H

#include "core/session/session.h"

/* Gives each offline program a container that the session has loaded. It tries the program's own,
 * the folder GLSTEP_BINARIES, the user's cache, and then glstep-runner-gles2 as a compiler.
 *
 * A program's own container that is damaged is ERROR_BINARY. One that is stale or foreign is
 * replaced, and `notes` (which may be NULL) gets the cause. */
bool binaries_provide(Session *session, Pipeline *pipeline, Strings *notes, Error *error);
/* The same for programs of no pipeline, which `maker` loads. */
bool binaries_provide_for(Session *session, const ProgramMaker *maker, Arena *arena,
                          Program *const *programs, size_t count, Strings *notes, Error *error);

#endif
