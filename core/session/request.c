/* Answers a RunRequest: inputs, outputs, checkpoints, snapshots and timed runs. */
#include "core/session/executor.h"

#include "core/base/process.h"
#include "core/pipeline/effects.h"

typedef struct RequestRun {
    Session *session;
    Executor *executor;
    const Pipeline *pipeline;
    const RunRequest *request;
    Arena *arena;
    RunResult *result;
    Array **arrays; /* of the outputs and checkpoints, by port index */
    bool *reached;  /* likewise */
    size_t position;
    bool paused;
    double excluded; /* seconds of a timed run that went to uploads */
} RequestRun;

static bool set_input(RequestRun *job, NamedArray given, Error *error)
{
    const Port *port = pipeline_find_port(job->pipeline, given.name);
    if (!port || port->kind != PORT_INPUT)
        return fail(error, ERROR_INPUT, "the pipeline has no input '%s'", given.name);
    if (shape_elements(given.array->shape) != shape_elements(port->shape))
        return fail(error, ERROR_INPUT, "the input '%s' has shape %s, where %s is due", given.name,
                    shape_text(job->arena, given.array->shape),
                    shape_text(job->arena, port->shape));
    const Array *array = given.array->type == port->type
                             ? given.array
                             : array_convert(job->arena, given.array, port->type, error);
    if (!array) {
        error_prefix(error, "the input '%s'", given.name);
        return false;
    }
    executor_set_input(job->executor, port, array->data);
    return true;
}

static bool set_ports(RequestRun *job, Error *error)
{
    for (size_t i = 0; i < job->request->inputs.count; i++) {
        if (!set_input(job, job->request->inputs.items[i], error))
            return false;
    }
    for (size_t i = 0; i < job->pipeline->ports.count; i++) {
        const Port *port = job->pipeline->ports.items[i];
        if (port->kind != PORT_OUTPUT &&
            !(port->kind == PORT_CHECKPOINT && job->request->checkpoints))
            continue;
        job->arrays[i] = array_new(job->arena, port->type, port->shape, error);
        if (!job->arrays[i])
            return false;
        executor_set_output(job->executor, port, job->arrays[i]->data);
        if (port->kind == PORT_OUTPUT)
            vec_push(job->arena, &job->result->outputs, (NamedArray){port->name, job->arrays[i]});
    }
    return true;
}

static bool take_snapshots(RequestRun *job, const Command *command, Error *error)
{
    const Written written = command_written(command);
    for (size_t i = 0; i < written.count; i++) {
        Texture *texture = written.items[i];
        Array *texels = NULL;
        if (texture->target != TARGET_3D && texture->target != TARGET_CUBE &&
            !executor_snapshot(job->executor, job->arena, texture, &texels, error))
            return false;
        if (texels)
            vec_push(job->arena, &job->result->snapshots,
                     (Snapshot){job->position, texture->name, texels});
    }
    return true;
}

static bool record(const Command *command, void *context, Error *error)
{
    RequestRun *job = context;
    const Port *port = command->kind == COMMAND_READ ? command->transfer.port : NULL;
    if (port && port->kind == PORT_CHECKPOINT && job->arrays[port->index] &&
        !job->reached[port->index]) {
        job->reached[port->index] = true;
        vec_push(job->arena, &job->result->checkpoints,
                 (NamedArray){port->name, job->arrays[port->index]});
    }
    const bool wanted = job->position >= job->request->first_snapshot &&
                        job->position - job->request->first_snapshot < job->request->snapshot_count;
    if (wanted && !take_snapshots(job, command, error))
        return false;
    job->position++;
    return true;
}

static double finished_at(const RequestRun *job)
{
    session_api(job->session)->finish();
    return clock_seconds();
}

/* A run on resident data still uploads, off the clock, since a ping-pong overwrites its input. */
static void pause_clock(const Command *command, void *context)
{
    RequestRun *job = context;
    job->paused = command->kind == COMMAND_UPLOAD;
    if (job->paused)
        job->excluded -= finished_at(job);
}

static bool resume_clock(const Command *command, void *context, Error *error)
{
    RequestRun *job = context;
    (void)command;
    (void)error;
    if (job->paused)
        job->excluded += finished_at(job);
    job->paused = false;
    return true;
}

/* Timed runs read into memory of their own, so that the outputs stay those of the first run. */
static bool redirect_outputs(RequestRun *job, Error *error)
{
    for (size_t i = 0; i < job->pipeline->ports.count; i++) {
        const Port *port = job->pipeline->ports.items[i];
        if (!job->arrays[i])
            continue;
        executor_set_output(job->executor, port, NULL);
        if (port->kind != PORT_OUTPUT || !job->request->time_transfers)
            continue;
        const Array *spare = array_convert(job->arena, job->arrays[i], port->type, error);
        if (!spare)
            return false;
        executor_set_output(job->executor, port, spare->data);
    }
    return true;
}

/* A GPU that mostly waits for uploads lowers its clocks, which resident data would not make it do.
 * So untimed runs on what the textures hold keep it busy for three quarters of the time. */
static bool keep_busy(const RequestRun *job, double seconds, Error *error)
{
    for (double idle = job->excluded, busy = seconds; busy < 3 * idle;) {
        const double start = clock_seconds();
        if (!executor_run_observed(job->executor, &(Observer){.skips_uploads = true}, error))
            return false;
        busy += finished_at(job) - start;
    }
    return true;
}

static bool time_runs(RequestRun *job, Error *error)
{
    if (job->request->timed_runs > 0 && !redirect_outputs(job, error))
        return false;
    const Observer resident = {.before = pause_clock, .after = resume_clock, .context = job};
    const Observer *observer = job->request->time_transfers ? &(Observer){0} : &resident;
    for (size_t i = 0; i < job->request->timed_runs; i++) {
        job->excluded = 0;
        const double start = finished_at(job);
        if (!executor_run_observed(job->executor, observer, error))
            return false;
        const double seconds = finished_at(job) - start - job->excluded;
        vec_push(job->arena, &job->result->seconds, seconds);
        if (!keep_busy(job, seconds, error))
            return false;
    }
    return true;
}

bool execute_request(Session *session, const Pipeline *pipeline, const RunRequest *request,
                     Arena *arena, RunResult *result, Error *error)
{
    *result = (RunResult){0};
    if (!session_enter(session, error))
        return false;
    RequestRun job = {session,
                      executor_create(session, pipeline, error),
                      pipeline,
                      request,
                      arena,
                      result,
                      .arrays = arena_alloc(arena, pipeline->ports.count, sizeof(Array *)),
                      .reached = arena_alloc(arena, pipeline->ports.count, sizeof(bool))};
    const bool ran =
        job.executor && set_ports(&job, error) &&
        executor_run_observed(job.executor, &(Observer){.after = record, .context = &job}, error) &&
        time_runs(&job, error);
    executor_destroy(job.executor);
    session_leave(session);
    return ran;
}
