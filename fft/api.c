/* The public functions of glstep/fft.h. A caller's plan is a transform and its session. */
#include "glstep/fft.h"

#include "fft/job.h"
#include "fft/library.h"
#include "fft/transform.h"

#include <stdio.h>

enum {
    KNOWN_FLAGS = GLSTEP_FFT_INVERSE | GLSTEP_FFT_REAL | GLSTEP_FFT_2D | GLSTEP_FFT_CURRENT_CONTEXT
};

struct glstep_fft {
    Arena arena; /* holds the plan too */
    Session *session;
    Transform *transform;
    bool is_in_callers_context;
};

static glstep_status status_of(ErrorKind kind)
{
    switch (kind) {
    case ERROR_NONE:
        return GLSTEP_OK;
    case ERROR_USAGE:
    case ERROR_INPUT:
        return GLSTEP_INVALID;
    case ERROR_LIMIT:
    case ERROR_REFUSED:
    case ERROR_UNSUPPORTED:
        return GLSTEP_UNSUPPORTED;
    case ERROR_IO:
    case ERROR_DRIVER:
    case ERROR_BINARY:
    case ERROR_CRASH:
    case ERROR_TIMEOUT:
    case ERROR_PROTOCOL:
        break;
    }
    return GLSTEP_FAILED;
}

static glstep_status report(bool succeeded, const Error *error, glstep_error *outcome)
{
    glstep_status status = succeeded ? GLSTEP_OK : status_of(error->kind);
    if (outcome) {
        outcome->status = status;
        snprintf(outcome->message, sizeof outcome->message, "%.*s",
                 (int)sizeof outcome->message - 1, succeeded ? "" : error->message);
    }
    return status;
}

static bool prepare(glstep_fft *plan, size_t rows, size_t length, unsigned flags, Error *error)
{
    const FftProblem problem = {.length = length,
                                .rows = rows,
                                .two_dimensional = flags & GLSTEP_FFT_2D,
                                .real = flags & GLSTEP_FFT_REAL,
                                .inverse = flags & GLSTEP_FFT_INVERSE};
    if (flags & ~(unsigned)KNOWN_FLAGS)
        return fail(error, ERROR_USAGE, "the flags 0x%x are not all GLSTEP_FFT_ flags", flags);
    if (!fft_style_takes(fft_library.version->style, &problem, error))
        return false;

    plan->is_in_callers_context = flags & GLSTEP_FFT_CURRENT_CONTEXT;
    plan->session = session_open(
        fft_library.device,
        plan->is_in_callers_context ? SESSION_CURRENT_CONTEXT : SESSION_OWN_CONTEXT, error);
    if (!plan->session)
        return false;
    const FftVersion *version = fft_library.version;
    const FftJob job =
        fft_job(fft_library.device->level, &problem, &session_driver(plan->session)->limits);
    const FftPlan *passes = fft_plan(&plan->arena, &problem, version->style, job.limits, error);
    if (!passes)
        return false;
    plan->transform = transform_create(&plan->arena, plan->session, version, version->shaders,
                                       passes, NULL, error);
    return plan->transform != NULL;
}

typedef struct PlanRequest {
    size_t rows;
    size_t length;
    unsigned flags;
    glstep_fft *plan;
    bool prepared;
    Error error;
} PlanRequest;

static void make_plan(void *argument)
{
    PlanRequest *request = argument;
    Arena arena = {0};
    request->plan = arena_new(&arena, glstep_fft);
    request->plan->arena = arena;
    request->prepared =
        prepare(request->plan, request->rows, request->length, request->flags, &request->error);
}

glstep_fft *glstep_fft_plan(size_t rows, size_t length, unsigned flags, glstep_error *error)
{
    PlanRequest request = {.rows = rows, .length = length, .flags = flags};
    if (!arena_attempt(make_plan, &request))
        error_set(&request.error, ERROR_UNSUPPORTED, "there is not enough memory for the plan");
    report(request.prepared, &request.error, error);
    if (request.prepared)
        return request.plan;
    glstep_fft_destroy(request.plan);
    return NULL;
}

static bool execute(glstep_fft *plan, const float *in, float *out, Error *error)
{
    if (!plan || !in || !out)
        return fail(error, ERROR_USAGE, "the %s is NULL",
                    !plan ? "plan"
                    : !in ? "input"
                          : "output");
    return transform_execute(plan->transform, in, out, error);
}

glstep_status glstep_fft_execute(glstep_fft *plan, const float *in, float *out, glstep_error *error)
{
    Error cause = {0};
    return report(execute(plan, in, out, &cause), &cause, error);
}

static bool execute_buffers(glstep_fft *plan, Name in, Name out, Error *error)
{
    if (!fft_library.version->run_between) {
        error_set(error, ERROR_UNSUPPORTED, "%s keeps its points in textures, and not in buffers",
                  glstep_fft_level());
        error_hint(error, "link glstep-gles31, or call glstep_fft_execute()");
        return false;
    }
    if (!plan)
        return fail(error, ERROR_USAGE, "the plan is NULL");
    if (!plan->is_in_callers_context)
        return fail(error, ERROR_USAGE,
                    "the plan has a context of its own, which does not know your buffers: make it "
                    "with GLSTEP_FFT_CURRENT_CONTEXT");
    if (in == out)
        return fail(error, ERROR_USAGE,
                    "the input and the output must be two buffers, and both are %u", in);
    return transform_execute_between(plan->transform, in, out, error);
}

glstep_status glstep_fft_execute_buffers(glstep_fft *plan, unsigned in, unsigned out,
                                         glstep_error *error)
{
    Error cause = {0};
    return report(execute_buffers(plan, in, out, &cause), &cause, error);
}

void glstep_fft_destroy(glstep_fft *plan)
{
    if (!plan)
        return;
    transform_destroy(plan->transform);
    session_close(plan->session);
    Arena arena = plan->arena;
    arena_free(&arena);
}

const char *glstep_fft_level(void)
{
    return level_name(fft_library.device->level);
}
