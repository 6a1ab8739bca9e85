/* Times runs on a session's GPU. */
#ifndef GLSTEP_CORE_SESSION_TIMING_H
#define GLSTEP_CORE_SESSION_TIMING_H

#include "core/level/run.h"
#include "core/session/session.h"

typedef struct Stopwatch {
    const Session *session;
    double excluded; /* seconds for which it was paused */
} Stopwatch;

/* Both wait for the GPU first. A run on resident data still uploads, since a ping-pong overwrites
 * its input, and it does so between these two. */
void stopwatch_pause(Stopwatch *watch);
void stopwatch_resume(Stopwatch *watch);

/* With no stopwatch the run is not timed, and works on what its textures hold with no upload. */
typedef bool TimedRun(void *context, Stopwatch *watch, Error *error);

/* Adds `count` times to the result. The session must be entered. */
bool time_runs(const Session *session, size_t count, TimedRun *run, void *context, Arena *arena,
               RunResult *result, Error *error);

#endif
