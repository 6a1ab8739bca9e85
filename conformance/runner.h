/* Runs pipelines in runner processes, one a level, which start when they are first needed. */
#ifndef GLSTEP_CONFORMANCE_RUNNER_H
#define GLSTEP_CONFORMANCE_RUNNER_H

#include "core/level/level.h"
#include "core/level/run.h"
#include "fft/job.h"

/* Mesa's software drivers, which can be asked for by name. */
typedef enum MesaDriver {
    MESA_UNCHOSEN, /* whichever driver EGL gives, Mesa's or not */
    MESA_LLVMPIPE,
    MESA_SOFTPIPE,
    MESA_ZINK,
    MESA_DRIVER_COUNT,
} MesaDriver;

bool mesa_driver_parse(const char *name, MesaDriver *driver, Error *error);

typedef struct RunnerOptions {
    const char *commands[LEVEL_COUNT]; /* shell commands; NULL is glstep's own runner */
    double timeout_seconds;            /* for one request; 0 is the default */
    MesaDriver driver;                 /* a runner that gets another is ERROR_UNSUPPORTED */
} RunnerOptions;

/* Takes the `LEVEL=COMMAND` of --runner. */
bool runner_options_add(RunnerOptions *options, const char *assignment, Error *error);

/* One thread uses it at a time. Any number may be at work at once. */
typedef struct Runners Runners;

NEVER_NULL Runners *runners_create(const RunnerOptions *options);
/* Ends the processes and waits for them. */
void runners_destroy(Runners *runners);

/* Gives two sides that are compared their runners, which are the same if their options are. It
 * keeps those that `sides` has already if they fit, and else destroys them. Both start as NULL. */
void runners_for_sides(const RunnerOptions options[2], Runners *sides[2]);
void runners_destroy_sides(Runners *sides[2]);

/* Lives as long as `runners`. ERROR_UNSUPPORTED says why this machine lacks the level. */
const DriverInfo *runners_driver(Runners *runners, Level level, Error *error);

/* Runs a valid pipeline. Missing or stale program binaries are rebuilt first. After ERROR_CRASH,
 * ERROR_TIMEOUT or ERROR_PROTOCOL the next request starts a fresh process.
 *
 * For a recording of the level's FFT it runs the C that was recorded, unless snapshots are asked
 * for. */
bool runners_run(Runners *runners, Level level, const Pipeline *pipeline, const RunRequest *request,
                 Arena *arena, RunResult *result, Error *error);

/* Runs a level's own FFT from the input "in" to the output "out", where no pipeline is needed. It
 * gives neither checkpoints nor snapshots. */
bool runners_transform(Runners *runners, const FftJob *job, const RunRequest *request, Arena *arena,
                       RunResult *result, Error *error);

/* Has the glsc2 runner load the program's own binary, or else ERROR_BINARY gives the cause. For a
 * program that has none, it has one made. */
bool runners_load(Runners *runners, Arena *arena, const Program *program, Bytes *container,
                  Error *error);

/* Gives each offline program a binary that the glsc2 runner can load. */
bool runners_compile(Runners *runners, Pipeline *pipeline, Error *error);

#endif
