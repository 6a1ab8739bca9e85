#include "fft/transform.h"

#include "core/base/minmax.h"
#include "core/session/binaries.h"

#include <string.h>

struct Transform {
    Session *session;
    const FftVersion *version;
    const FftPlan *plan;
    Fft *fft;
    float *staging; /* for the texels of the largest transfer that must be rearranged */
};

/* A packed texel's four bytes are those of one float. */
static size_t floats_in_texel(const FftPlan *plan)
{
    return plan->style.packed ? 1 : 4;
}

static size_t floats_transferred(const FftPlan *plan, const FftTransfer *transfer)
{
    return plan->style.compute ? transfer->count : floats_in_texel(plan);
}

/* Whether the array holds the transfer's texels just as GL does. */
static bool is_direct(const FftPlan *plan, const FftTransfer *transfer)
{
    const size_t width = (size_t)transfer->region.width;
    return transfer->count == floats_transferred(plan, transfer) &&
           (width == 1 || transfer->x_step == transfer->count) &&
           (transfer->region.height == 1 || transfer->y_step == transfer->count * width);
}

/* Copies a row of `width` texels, which lie so many floats apart on each side. */
static void copy_row(float *to, size_t to_step, const float *from, size_t from_step,
                     const FftTransfer *transfer)
{
    const size_t width = (size_t)transfer->region.width;
    for (size_t channel = 0; channel < transfer->count; channel++) {
        for (size_t x = 0; x < width; x++)
            memcpy(&to[x * to_step + channel], &from[x * from_step + channel], sizeof(float));
    }
}

static const float *gather(const Transform *transform, const FftTransfer *transfer,
                           const float *numbers)
{
    const size_t texel = floats_transferred(transform->plan, transfer);
    const size_t row = texel * (size_t)transfer->region.width;
    for (size_t y = 0; y < (size_t)transfer->region.height; y++) {
        float *texels = transform->staging + y * row;
        if (transfer->count < texel)
            memset(texels, 0, row * sizeof(float));
        copy_row(texels, texel, numbers + y * transfer->y_step, transfer->x_step, transfer);
    }
    return transform->staging;
}

static void scatter(const Transform *transform, const FftTransfer *transfer, float *numbers)
{
    const size_t texel = floats_transferred(transform->plan, transfer);
    const size_t row = texel * (size_t)transfer->region.width;
    for (size_t y = 0; y < (size_t)transfer->region.height; y++)
        copy_row(numbers + y * transfer->y_step, transfer->x_step, transform->staging + y * row,
                 texel, transfer);
}

void transform_upload(const Transform *transform, const float *in)
{
    const FftPlan *plan = transform->plan;
    for (size_t i = 0; i < plan->in.transfers.count; i++) {
        const FftTransfer *transfer = &plan->in.transfers.items[i];
        const float *first = in + transfer->first;
        transform->version->upload(transform->fft, transfer,
                                   is_direct(plan, transfer) ? first
                                                             : gather(transform, transfer, first));
    }
}

void transform_run_passes(const Transform *transform, size_t first, size_t end)
{
    transform->version->run_passes(transform->fft, first, end);
}

void transform_read(const Transform *transform, const FftArray *array, float *numbers)
{
    for (size_t i = 0; i < array->transfers.count; i++) {
        const FftTransfer *transfer = &array->transfers.items[i];
        float *first = numbers + transfer->first;
        const bool direct = is_direct(transform->plan, transfer);
        transform->version->read_back(transform->fft, transfer,
                                      direct ? first : transform->staging);
        if (!direct)
            scatter(transform, transfer, first);
    }
}

bool transform_check(const Transform *transform, Error *error)
{
    return session_check(transform->session, "the transform", transform->plan->name, error);
}

bool transform_execute(const Transform *transform, const float *in, float *out, Error *error)
{
    if (!session_enter(transform->session, error))
        return false;
    transform->version->begin();
    transform_upload(transform, in);
    transform_run_passes(transform, 0, fft_pass_count(transform->plan));
    transform_read(transform, &transform->plan->out, out);
    const bool ran = transform_check(transform, error);
    session_leave(transform->session);
    return ran;
}

bool transform_execute_between(const Transform *transform, Name in, Name out, Error *error)
{
    if (!session_enter(transform->session, error))
        return false;
    const bool ran = transform->version->run_between(transform->fft, in, out, error) &&
                     transform_check(transform, error);
    session_leave(transform->session);
    return ran;
}

static size_t staged_floats(const FftPlan *plan, const FftArray *array)
{
    size_t most = 0;
    for (size_t i = 0; i < array->transfers.count; i++) {
        const FftTransfer *transfer = &array->transfers.items[i];
        if (!is_direct(plan, transfer))
            most = larger(most, (size_t)transfer->region.width * (size_t)transfer->region.height *
                                    floats_transferred(plan, transfer));
    }
    return most;
}

static bool make_staging(Arena *arena, Transform *transform, Error *error)
{
    const FftPlan *plan = transform->plan;
    size_t floats = larger(staged_floats(plan, &plan->in), staged_floats(plan, &plan->out));
    for (size_t i = 0; i < plan->checkpoints.count; i++)
        floats = larger(floats, staged_floats(plan, &plan->checkpoints.items[i]));
    transform->staging = arena_try_alloc(arena, floats, sizeof(float));
    return transform->staging ||
           fail(error, ERROR_UNSUPPORTED, "not enough memory to rearrange %zu numbers", floats);
}

/* The session keeps them, so that a runner's next transform need not make them again. */
static DeviceProgram *make_programs(Arena *arena, const Transform *transform,
                                    const EmbeddedFile *shaders, Strings *notes, Error *error)
{
    const ProgramMaker *maker = &transform->version->programs;
    const size_t count = transform->plan->kernels.count;
    Program **sources = arena_alloc(arena, count, sizeof(Program *));
    DeviceProgram *programs = arena_alloc(arena, count, sizeof *programs);
    for (size_t i = 0; i < count; i++) {
        const FftKernel *kernel = &transform->plan->kernels.items[i];
        const Program source = kernel->recipe
                                   ? transform->version->write_shader(arena, shaders, kernel)
                                   : transform->version->read_shaders(arena, shaders, kernel->name);
        sources[i] = arena_copy(arena, &source, sizeof source);
    }
    bool made =
        binaries_provide_for(transform->session, maker, arena, sources, count, notes, error);
    for (size_t i = 0; made && i < count; i++)
        made = session_program_by(transform->session, maker, sources[i], &programs[i], error);
    return made ? programs : NULL;
}

static bool set_up(Arena *arena, Transform *transform, const EmbeddedFile *shaders, Strings *notes,
                   Error *error)
{
    if (!transform->version->check_driver(error) || !make_staging(arena, transform, error))
        return false;
    const DeviceProgram *programs = make_programs(arena, transform, shaders, notes, error);
    if (!programs)
        return false;
    transform->fft = transform->version->create(arena, transform->plan, programs, error);
    /* A GL error, such as a lack of memory, is the cause of whatever else went wrong. */
    return transform_check(transform, error) && transform->fft;
}

Transform *transform_create(Arena *arena, Session *session, const FftVersion *version,
                            const EmbeddedFile *shaders, const FftPlan *plan, Strings *notes,
                            Error *error)
{
    Transform *transform = arena_new(arena, Transform);
    *transform = (Transform){.session = session, .version = version, .plan = plan};
    if (!session_enter(session, error))
        return NULL;
    const bool ready = set_up(arena, transform, shaders, notes, error);
    session_leave(session);
    if (ready)
        return transform;
    transform_destroy(transform);
    return NULL;
}

static void abandon_objects(const Transform *transform)
{
    const FftPlan *plan = transform->plan;
    session_abandon(transform->session, plan->quads.count * sizeof(FftQuad));
    for (size_t i = 0; i < plan->framebuffers.count; i++)
        session_abandon(transform->session, 0);
    for (size_t i = 0; i < plan->textures.count; i++) {
        const FftTexture *texture = &plan->textures.items[i];
        session_abandon(transform->session, (size_t)texture->width * (size_t)texture->height *
                                                floats_in_texel(plan) * sizeof(float));
    }
}

void transform_destroy(Transform *transform)
{
    Error ignored;
    if (!transform || !transform->fft || !session_enter(transform->session, &ignored))
        return;
    if (transform->version->destroy)
        transform->version->destroy(transform->fft);
    else
        abandon_objects(transform);
    session_leave(transform->session);
}
