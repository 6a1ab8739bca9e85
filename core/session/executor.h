/* Runs a pipeline on a session: prepared once, then run any number of times with no allocation. */
#ifndef GLSTEP_CORE_SESSION_EXECUTOR_H
#define GLSTEP_CORE_SESSION_EXECUTOR_H

#include "core/level/run.h"
#include "core/session/session.h"

typedef struct Executor Executor;

/* Holds the valid pipeline against the level and the driver's limits, makes its GL objects, and
 * uploads the constants that no command overwrites. Offline programs need their binaries
 * (core/session/binaries.h). The session and the pipeline must outlive it. */
Executor *executor_create(Session *session, const Pipeline *pipeline, Error *error);
/* NULL is allowed. */
void executor_destroy(Executor *executor);

/* Both give a port the memory of an array of its type and shape, for the runs that follow. An input
 * starts with its default. An output or checkpoint with no memory is not read. */
void executor_set_input(Executor *executor, const Port *port, const void *data);
void executor_set_output(Executor *executor, const Port *port, void *data);

/* The first run starts from zeroed textures, and a later one from what the last left. */
bool executor_run(Executor *executor, Error *error);

/* Is told of each command of a run, before and after it. False from `after` fails the run. */
typedef struct Observer {
    void (*before)(const Command *command, void *context);
    bool (*after)(const Command *command, void *context, Error *error);
    void *context;
    bool skips_uploads;
} Observer;

bool executor_run_observed(Executor *executor, const Observer *observer, Error *error);

/* For an observer: reads a colour texture as Snapshot.texels has it. `texels` is NULL for one that
 * the level cannot read. */
bool executor_snapshot(Executor *executor, Arena *arena, Texture *texture, Array **texels,
                       Error *error);

/* The data of a request's input, in the type of its port. NULL is a port that does not exist. */
const void *input_for_port(Arena *arena, const Port *port, NamedArray given, Error *error);
/* Returns false. */
bool fail_without_input(const char *name, Error *error);

/* Prepares, runs as the request asks, and cleans up. */
bool execute_request(Session *session, const Pipeline *pipeline, const RunRequest *request,
                     Arena *arena, RunResult *result, Error *error);

#endif
