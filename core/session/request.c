/* Answers a RunRequest: inputs, outputs, checkpoints, snapshots and timed runs. */
#include "core/session/executor.h"

#include "core/pipeline/effects.h"
#include "core/session/timing.h"

typedef struct RequestRun {
    Executor *executor;
    const Pipeline *pipeline;
    const RunRequest *request;
    Arena *arena;
    RunResult *result;
    Array **arrays; /* of the outputs and checkpoints, by port index */
    bool *reached;  /* likewise */
    size_t position;
    Stopwatch *watch; /* of a timed run */
    bool paused;
} RequestRun;

const void *input_for_port(Arena *arena, const Port *port, NamedArray given, Error *error)
{
    if (!port || port->kind != PORT_INPUT) {
        error_set(error, ERROR_INPUT, "the pipeline has no input '%s'", given.name);
        return NULL;
    }
    if (shape_elements(given.array->shape) != shape_elements(port->shape)) {
        error_set(error, ERROR_INPUT, "the input '%s' has shape %s, where %s is due", given.name,
                  shape_text(arena, given.array->shape), shape_text(arena, port->shape));
        return NULL;
    }
    const Array *array = given.array->type == port->type
                             ? given.array
                             : array_convert(arena, given.array, port->type, error);
    if (!array)
        error_prefix(error, "the input '%s'", given.name);
    return array ? array->data : NULL;
}

bool fail_without_input(const char *name, Error *error)
{
    error_set(error, ERROR_INPUT, "the input '%s' has no data", name);
    error_hint(error, "Give it with --input %s=FILE.", name);
    return false;
}

static bool set_input(RequestRun *job, NamedArray given, Error *error)
{
    const Port *port = pipeline_find_port(job->pipeline, given.name);
    const void *data = input_for_port(job->arena, port, given, error);
    if (data)
        executor_set_input(job->executor, port, data);
    return data != NULL;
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

/* Each pause waits for the GPU, and that wait counts. So uploads in a row share one pause. */
static void set_paused(RequestRun *job, bool paused)
{
    if (paused && !job->paused)
        stopwatch_pause(job->watch);
    if (!paused && job->paused)
        stopwatch_resume(job->watch);
    job->paused = paused;
}

static void pause_for_uploads(const Command *command, void *context)
{
    set_paused(context, command->kind == COMMAND_UPLOAD);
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

static bool run_timed(void *context, Stopwatch *watch, Error *error)
{
    RequestRun *job = context;
    job->watch = watch;
    Observer observer = {.skips_uploads = !watch};
    if (watch && !job->request->time_transfers)
        observer = (Observer){.before = pause_for_uploads, .context = job};
    const bool ran = executor_run_observed(job->executor, &observer, error);
    set_paused(job, false);
    return ran;
}

bool execute_request(Session *session, const Pipeline *pipeline, const RunRequest *request,
                     Arena *arena, RunResult *result, Error *error)
{
    *result = (RunResult){0};
    if (!session_enter(session, error))
        return false;
    RequestRun job = {executor_create(session, pipeline, error),
                      pipeline,
                      request,
                      arena,
                      result,
                      .arrays = arena_alloc(arena, pipeline->ports.count, sizeof(Array *)),
                      .reached = arena_alloc(arena, pipeline->ports.count, sizeof(bool))};
    const bool ran =
        job.executor && set_ports(&job, error) &&
        executor_run_observed(job.executor, &(Observer){.after = record, .context = &job}, error) &&
        (request->timed_runs == 0 || redirect_outputs(&job, error)) &&
        time_runs(session, request->timed_runs, run_timed, &job, arena, result, error);
    executor_destroy(job.executor);
    session_leave(session);
    return ran;
}
