#include "fft/serve.h"

#include "core/base/process.h"
#include "core/protocol/message.h"
#include "core/session/executor.h"
#include "core/session/serve.h"
#include "core/session/timing.h"
#include "fft/job.h"
#include "fft/transform.h"

#include <math.h>

/* A timed run of dispatches lasts at least so long, so that the wait that ends it does not count.
 */
static const double seconds_a_run = 0.01;
/* All the runs together may be over before an idle GPU has raised its clocks. */
static const double warm_up_for_a_run = 0.05, longest_warm_up = 1;

typedef struct ServedTransform {
    const DeviceApi *device;
    const FftVersion *version;
    const FftPlan *plan;
    const RunRequest *request;
    Transform *transform;
    const float *in;
    float *timed_out; /* NULL unless transfers are timed */
    size_t repeats;   /* transforms in a timed run */
} ServedTransform;

/* A request brings the shaders, as one for a pipeline does, so that they are those that glstep
 * quotes in its findings. */
static const EmbeddedFile *shaders_from(Arena *arena, const Bundle *files, const EmbeddedFile *own)
{
    VEC(EmbeddedFile) shaders = {0};
    for (; own->name; own++) {
        const BundleFile *sent = bundle_find(files, own->name);
        vec_push(arena, &shaders, sent ? (EmbeddedFile){own->name, sent->contents.data} : *own);
    }
    vec_push(arena, &shaders, *own);
    return shaders.items;
}

static bool find_input(Arena *arena, ServedTransform *served, Error *error)
{
    const FftArray *in = &served->plan->in;
    const Port port = {.name = in->name, .type = in->side.type, .shape = in->side.shape};
    const Arrays *inputs = &served->request->inputs;
    for (size_t i = 0; i < inputs->count; i++) {
        const bool is_it = string_equal(inputs->items[i].name, in->name);
        served->in = input_for_port(arena, is_it ? &port : NULL, inputs->items[i], error);
        if (!served->in)
            return false;
    }
    return served->in || fail_without_input(in->name, error);
}

/* Runs the passes that the array still waits for, and reads it. */
static bool reach(Arena *arena, const ServedTransform *served, const FftArray *array,
                  size_t *passes_done, Arrays *results, Error *error)
{
    Array *numbers = array_new(arena, array->side.type, array->side.shape, error);
    if (!numbers)
        return false;
    transform_run_passes(served->transform, *passes_done, array->passes_before);
    *passes_done = array->passes_before;
    transform_read(served->transform, array, numbers->data);
    vec_push(arena, results, (NamedArray){array->name, numbers});
    return true;
}

static bool run_first(Arena *arena, const ServedTransform *served, RunResult *result, Error *error)
{
    const FftPlan *plan = served->plan;
    size_t passes_done = 0;
    served->version->begin();
    transform_upload(served->transform, served->in);
    for (size_t i = 0; served->request->checkpoints && i < plan->checkpoints.count; i++) {
        if (!reach(arena, served, &plan->checkpoints.items[i], &passes_done, &result->checkpoints,
                   error))
            return false;
    }
    return reach(arena, served, &plan->out, &passes_done, &result->outputs, error) &&
           transform_check(served->transform, error);
}

static bool run_timed(void *context, Stopwatch *watch, Error *error)
{
    const ServedTransform *served = context;
    if (served->timed_out)
        return transform_execute(served->transform, served->in, served->timed_out, error);
    /* Draws overwrite their input, and dispatches do not. */
    if (watch && !served->plan->style.compute) {
        stopwatch_pause(watch);
        transform_upload(served->transform, served->in);
        stopwatch_resume(watch);
    }
    for (size_t done = 1; done <= served->repeats; done++) {
        transform_run_passes(served->transform, 0, fft_pass_count(served->plan));
        /* A driver may hold the first transforms back until it has some hundreds. */
        if (done < served->repeats && (done & (done - 1)) == 0)
            served->device->flush();
    }
    return transform_check(served->transform, error);
}

/* Timed runs read into memory of their own, so that the output stays that of the first run. */
static bool make_timed_output(Arena *arena, ServedTransform *served, const RunResult *result,
                              Error *error)
{
    if (!served->request->time_transfers)
        return true;
    const Array *out = result->outputs.items[0].array;
    const Array *spare = array_convert(arena, out, out->type, error);
    served->timed_out = spare ? spare->data : NULL;
    return spare != NULL;
}

/* Doubles the repeats until a run is long enough, and goes on until the GPU is warm. */
static bool warm_up(ServedTransform *served, Error *error)
{
    const double end =
        clock_seconds() +
        fmin(longest_warm_up, warm_up_for_a_run * (double)served->request->timed_runs);
    for (;;) {
        const double start = clock_seconds();
        if (!run_timed(served, NULL, error))
            return false;
        served->device->finish();
        const double now = clock_seconds();
        if (now - start < seconds_a_run)
            served->repeats *= 2;
        else if (now > end)
            return true;
    }
}

static bool time_transforms(const Session *session, ServedTransform *served, Arena *arena,
                            RunResult *result, Error *error)
{
    const size_t runs = served->request->timed_runs;
    const bool is_repeated = runs > 0 && served->plan->style.compute && !served->timed_out;
    if ((is_repeated && !warm_up(served, error)) ||
        !time_runs(session, runs, run_timed, served, arena, result, error))
        return false;
    for (size_t i = 0; i < result->seconds.count; i++)
        result->seconds.items[i] /= (double)served->repeats;
    return true;
}

static bool answer_transform(Session *session, const void *version, Arena *arena, Bytes payload,
                             RunResult *result, Error *error)
{
    Bytes job_bytes;
    FftJob job;
    Bundle files;
    RunRequest request;
    if (!parse_transform(arena, payload, &job_bytes, &files, &request, error) ||
        !fft_job_parse(job_bytes, session_api(session)->level, &job, error))
        return false;
    ServedTransform served = {
        .device = session_api(session), .version = version, .request = &request, .repeats = 1};
    served.plan = fft_plan(arena, &job.problem, served.version->style, job.limits, error);
    if (!served.plan || !find_input(arena, &served, error))
        return false;
    served.transform = transform_create(arena, session, version,
                                        shaders_from(arena, &files, served.version->shaders),
                                        served.plan, &result->notes, error);
    const bool ran = served.transform && run_first(arena, &served, result, error) &&
                     make_timed_output(arena, &served, result, error) &&
                     time_transforms(session, &served, arena, result, error);
    transform_destroy(served.transform);
    return ran;
}

int fft_serve(const DeviceApi *api, const FftVersion *version, int argc, char **argv)
{
    return serve(api, (TransformService){answer_transform, version}, argc, argv);
}
