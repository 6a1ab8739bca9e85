/* The far end of the protocol: all of a runner but its level. */
#ifndef GLSTEP_CORE_SESSION_SERVE_H
#define GLSTEP_CORE_SESSION_SERVE_H

#include "core/level/run.h"
#include "core/session/session.h"

/* What answers `transform` requests. It gets an entered session, and a zeroed result. */
typedef struct TransformService {
    bool (*answer)(Session *session, const void *context, Arena *arena, Bytes payload,
                   RunResult *result, Error *error);
    const void *context;
} TransformService;

/* A runner's main(). It answers requests until its input ends. */
int serve(const DeviceApi *api, TransformService transforms, int argc, char **argv);

#endif
