/* What holds of the FFT's pipelines before any of them runs. */
#include "conformance/cases/signal.h"
#include "conformance/compare.h"
#include "conformance/fft/record.h"
#include "conformance/reference/fft.h"
#include "fft/checkpoint.h"
#include "tests/support/test.h"

/* The least that ES 2.0 promises, but for textures as large as a VideoCore IV's. */
static const Limits small_gpu = {
    .texture_size = 2048, .texture_units = 8, .draw_buffers = 4, .fragment_precision_bits = 23};

static const Pipeline *build(Level level, FftProblem problem, Limits limits)
{
    return fft_pipeline(test_arena, level, &problem, &limits, test_error);
}

static const FftProblem large_problems[] = {
    {.length = 1 << 18, .rows = 1},
    {.length = 1 << 17, .rows = 1, .inverse = true},
    {.length = 1 << 18, .rows = 1, .real = true},
    {.length = 1 << 17, .rows = 3, .real = true, .inverse = true},
    {.length = 512, .rows = 256, .two_dimensional = true},
    {.length = 512, .rows = 256, .two_dimensional = true, .real = true},
    {.length = 2, .rows = 1 << 16, .two_dimensional = true, .real = true},
    {.length = 64, .rows = 2049},
};

TEST_EACH(gpu_memory_stays_within_four_times_the_data,
          COUNT_OF(large_problems) * PIPELINE_LEVEL_COUNT)
{
    FftProblem problem = large_problems[row / PIPELINE_LEVEL_COUNT];
    const Pipeline *pipeline = build((Level)(row % PIPELINE_LEVEL_COUNT), problem, small_gpu);
    assert_ok(pipeline);
    size_t in = fft_side_scalars(fft_input(&problem));
    size_t out = fft_side_scalars(fft_output(&problem));
    ck_assert_uint_le(pipeline_cost(pipeline).memory_bytes,
                      4 * sizeof(float) * (in > out ? in : out));
}

/* Migration makes four textures of each of gl13's. */
TEST_EACH(draws_keep_to_the_units_and_uniforms_of_es,
          COUNT_OF(large_problems) * PIPELINE_LEVEL_COUNT)
{
    Level level = (Level)(row % PIPELINE_LEVEL_COUNT);
    const Pipeline *pipeline = build(level, large_problems[row / PIPELINE_LEVEL_COUNT], small_gpu);
    assert_ok(pipeline);
    assert_ok(level_accepts(level, pipeline, test_error));
    for (size_t i = 0; i < pipeline->commands.count; i++) {
        const Command *command = pipeline->commands.items[i];
        if (command->kind != COMMAND_DRAW)
            continue;
        ck_assert_uint_le(command->draw.bindings.count, level < LEVEL_GLES2 ? 4 : 8);
        ck_assert_uint_le(command->draw.uniforms.count, 16);
    }
}

static const char *names_of_commands(const Pipeline *pipeline)
{
    Text names = {.arena = test_arena};
    for (size_t i = 0; i < pipeline->commands.count; i++) {
        const Command *command = pipeline->commands.items[i];
        const Transfer *transfer = &command->transfer;
        if (command->kind == COMMAND_DRAW)
            text_format(&names, "%s:%s>%s ", command->name, command->draw.program->name,
                        command->draw.targets[0]->name);
        else
            text_format(&names, "%s=%s ", transfer->port->name, transfer->texture->name);
    }
    return text_string(&names);
}

TEST(a_recording_has_the_names_of_the_plan)
{
    const Pipeline *floats = build(LEVEL_GL13, (FftProblem){.length = 8, .rows = 1}, small_gpu);
    const Pipeline *bytes = build(LEVEL_GLSC2, (FftProblem){.length = 2, .rows = 1}, small_gpu);
    assert_ok(floats && bytes);
    ck_assert_str_eq(names_of_commands(floats),
                     "twiddles_length_8=twiddles_length_8 in=ping length_2:single2>pong "
                     "length_2=pong length_8:single4>ping length_8=ping out=ping ");
    ck_assert_str_eq(
        names_of_commands(bytes),
        "in=ping_re in=ping_im length_2_re:single2>pong_re length_2_im:single2>pong_im "
        "length_2=pong_re length_2=pong_im out=pong_re out=pong_im ");
    ck_assert_str_eq(floats->name, "fft_1x8");
    ck_assert_str_eq(bytes->programs.items[0]->shaders[STAGE_FRAGMENT]->file,
                     "glsc2/shaders/single2.frag");
    ck_assert(bytes->programs.items[0]->offline && bytes->textures.items[0]->immutable);
}

TEST_EACH(a_device_with_2048_texels_takes_four_million_points, PIPELINE_LEVEL_COUNT)
{
    assert_ok(build((Level)row, (FftProblem){.length = 1 << 22, .rows = 1}, small_gpu));
}

static const struct {
    FftProblem problem;
    ErrorKind kind;
    const char *advice;
} bad_sizes[] = {
    {{.length = 1000, .rows = 1}, ERROR_USAGE, "cut the data to 512, or pad it to 1024"},
    {{.length = 1, .rows = 1}, ERROR_USAGE, "from 2 on"},
    {{.length = 8, .rows = 0}, ERROR_USAGE, "at least 1"},
    {{.length = 8, .rows = 6, .two_dimensional = true}, ERROR_USAGE, "pad it to 8"},
    {{.length = SIZE_MAX, .rows = 1}, ERROR_LIMIT, "up to 16777216"},
    {{.length = 1024, .rows = SIZE_MAX}, ERROR_LIMIT, "at most 65536 would work"},
    {{.length = 1 << 23, .rows = 1}, ERROR_UNSUPPORTED, "1 x 4194304 points would work"},
    {{.length = 1024, .rows = 5000}, ERROR_UNSUPPORTED, "4096 x 1024 points would work"},
    {{.length = 4096, .rows = 4096, .two_dimensional = true},
     ERROR_UNSUPPORTED,
     "1024 x 4096 points would work"},
};

TEST_EACH(a_bad_size_says_what_would_work, COUNT_OF(bad_sizes))
{
    assert_fails(build(LEVEL_GLES2, bad_sizes[row].problem, small_gpu), bad_sizes[row].kind,
                 bad_sizes[row].advice);
}

TEST(a_gpu_without_highp_is_refused)
{
    Limits limits = small_gpu;
    limits.fragment_precision_bits = 10;
    assert_fails(build(LEVEL_GLES2, (FftProblem){.length = 8, .rows = 1}, limits),
                 ERROR_UNSUPPORTED, "highp");
}

static Array *noise(FftSide side)
{
    const Signal signal = {SIGNAL_NOISE, side.type, side.shape, 1, .low = -1, .high = 1};
    Array *array = signal_generate(test_arena, &signal, test_error);
    assert_ok(array);
    return array;
}

static const struct {
    FftProblem problem;
    const char *checkpoint;
} whole_transforms[] = {
    {{.length = 32, .rows = 3}, "length_32"},
    {{.length = 32, .rows = 3, .real = true, .inverse = true}, "length_16"},
    {{.length = 16, .rows = 8, .two_dimensional = true, .inverse = true}, "height_8"},
    {{.length = 16, .rows = 8, .two_dimensional = true, .real = true, .inverse = true}, "height_8"},
};

TEST_EACH(the_last_checkpoint_is_the_transform, COUNT_OF(whole_transforms))
{
    const FftProblem *problem = &whole_transforms[row].problem;
    const Array *input = noise(fft_input(problem));
    const Array *expected = reference_fft(test_arena, problem, input, test_error);
    const Array *actual = fft_checkpoint_reference(test_arena, problem, input,
                                                   whole_transforms[row].checkpoint, test_error);
    assert_ok(expected && actual);
    ck_assert_double_lt(compare_arrays(expected, actual).relative_l2, 1e-14);
}

TEST(an_unknown_checkpoint_is_an_error)
{
    const FftProblem problem = {.length = 8, .rows = 1};
    assert_fails(fft_checkpoint_reference(test_arena, &problem, noise(fft_input(&problem)),
                                          "length_16", test_error),
                 ERROR_USAGE, "no checkpoint 'length_16'");
}

TEST(a_job_reaches_the_runner_whole_or_not_at_all)
{
    const FftJob sent = {LEVEL_GL20, {64, 3, .real = true}, {2048, 4, 23, {0}}};
    Bytes bytes = fft_job_write(test_arena, &sent);
    FftJob got;
    assert_ok(fft_job_parse(bytes, LEVEL_GL20, &got, test_error));
    ck_assert(got.problem.length == 64 && got.problem.rows == 3 && got.problem.real &&
              !got.problem.inverse && !got.problem.two_dimensional);
    ck_assert_mem_eq(&got.limits, &sent.limits, sizeof got.limits);
    bytes.size--;
    assert_fails(fft_job_parse(bytes, LEVEL_GL20, &got, test_error), ERROR_PROTOCOL, "malformed");
}
