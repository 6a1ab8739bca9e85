#include "fft/job.h"

#include "core/protocol/message.h"

FftJob fft_job(Level level, const FftProblem *problem, const Limits *limits)
{
    return (FftJob){level,
                    *problem,
                    {limits->texture_size, limits->draw_buffers, limits->fragment_precision_bits,
                     limits->compute}};
}

Bytes fft_job_write(Arena *arena, const FftJob *job)
{
    Text out = {.arena = arena};
    wire_put_u64(&out, job->problem.length);
    wire_put_u64(&out, job->problem.rows);
    wire_put_u32(&out, job->problem.two_dimensional);
    wire_put_u32(&out, job->problem.real);
    wire_put_u32(&out, job->problem.inverse);
    wire_put_u32(&out, (uint32_t)job->limits.texture_size);
    wire_put_u32(&out, (uint32_t)job->limits.draw_buffers);
    wire_put_u32(&out, (uint32_t)job->limits.fragment_precision_bits);
    if (level_is_fft_only(job->level))
        compute_limits_put(&out, job->limits.compute);
    return text_bytes(&out);
}

static int get_limit(WireReader *reader)
{
    const uint32_t value = wire_u32(reader);
    reader->failed |= value > INT32_MAX;
    return reader->failed ? 0 : (int)value;
}

bool fft_job_parse(Bytes bytes, Level level, FftJob *job, Error *error)
{
    WireReader reader = {.rest = bytes};
    job->level = level;
    job->problem.length = (size_t)wire_u64(&reader);
    job->problem.rows = (size_t)wire_u64(&reader);
    job->problem.two_dimensional = wire_u32(&reader) != 0;
    job->problem.real = wire_u32(&reader) != 0;
    job->problem.inverse = wire_u32(&reader) != 0;
    job->limits.texture_size = get_limit(&reader);
    job->limits.draw_buffers = get_limit(&reader);
    job->limits.fragment_precision_bits = get_limit(&reader);
    job->limits.compute =
        level_is_fft_only(level) ? compute_limits_get(&reader) : (ComputeLimits){0};
    return (!reader.failed && reader.rest.size == 0) ||
           fail(error, ERROR_PROTOCOL, "a transform message is malformed");
}
