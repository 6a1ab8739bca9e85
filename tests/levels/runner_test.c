/* Requests and results, through real runners. */
#include "conformance/compare.h"
#include "conformance/runner.h"
#include "core/base/install.h"
#include "core/pipeline/pipeline_file.h"
#include "core/protocol/message.h"
#include "migrate/steps/step.h"
#include "tests/support/test.h"

#include <pthread.h>

static Pipeline *load(const char *name)
{
    Pipeline *pipeline =
        pipeline_load(test_arena, install_data(test_arena, name), NULL, test_error);
    assert_ok(pipeline);
    return pipeline;
}

TEST(snapshots_and_timed_runs_leave_the_outputs_alone)
{
    const Pipeline *pipeline = load("tests/levels/pipelines/encodings");
    const RunRequest request = {
        .first_snapshot = 2, .snapshot_count = 3, .timed_runs = 3, .time_transfers = true};
    Runners *runners = runners_create(NULL);
    RunResult result;
    assert_ok(
        runners_run(runners, LEVEL_GLES2, pipeline, &request, test_arena, &result, test_error));
    runners_destroy(runners);
    ck_assert_uint_eq(result.seconds.count, 3);
    ck_assert_double_eq(array_get(arrays_find(&result.outputs, "untouched"), 0), 0);
    ck_assert_uint_eq(result.snapshots.count, 2);
    ck_assert_str_eq(result.snapshots.items[1].texture, "fixed");
    ck_assert_uint_eq(result.snapshots.items[1].position, 4);
    static const float decoded[] = {1, 0, 0, 0, -2, 0, 0, 0};
    ck_assert_mem_eq(result.snapshots.items[0].texels->data, decoded, sizeof decoded);
}

/* SC deletes nothing, so its runner has to move to a fresh context now and then. */
TEST(an_sc_runner_outlives_its_context)
{
    Pipeline *pipeline =
        step_apply(test_arena, STEP_OFFLINE, load("tests/levels/pipelines/embedded"),
                   &(StepOptions){0}, &(StepReport){0}, test_error);
    assert_ok(pipeline);
    Texture *large = pipeline_add_texture(pipeline, "large", TARGET_2D, FORMAT_RGBA8, 4096, 4096);
    large->immutable = true;
    Runners *runners = runners_create(NULL);
    for (int i = 0; i < 4; i++) {
        RunResult result;
        assert_ok(runners_run(runners, LEVEL_GLSC2, pipeline, &(RunRequest){0}, test_arena, &result,
                              test_error));
        const Port *port = pipeline_find_port(pipeline, result.outputs.items[0].name);
        ck_assert_uint_eq(compare_arrays(port->data, result.outputs.items[0].array).differing, 0);
    }
    runners_destroy(runners);
}

/* The first process greets and then does `mischief`. Later ones are sound. */
static Runners *runners_with(const char *mischief)
{
    Text runner = {.arena = test_arena};
    text_add_shell_word(&runner, install_helper(test_arena, "glstep-runner-gl13"));
    RunnerOptions options = {0};
    options.commands[LEVEL_GL13] =
        arena_format(test_arena, "[ -e once ] && exec %s; : >once; %s </dev/null; %s",
                     text_string(&runner), text_string(&runner), mischief);
    return runners_create(&options);
}

static const struct {
    const char *mischief;
    ErrorKind kind;
    const char *message;
} mischiefs[] = {
    {"exit 9", ERROR_CRASH, "status 9"},
    {"cat empty; cat >/dev/null", ERROR_PROTOCOL, "not what the pipeline gives"},
    {"head -c 20 empty", ERROR_CRASH, "status 0"},
};

TEST_EACH(a_fault_costs_one_request, COUNT_OF(mischiefs))
{
    assert_ok(file_write("empty", message_result(test_arena, &(RunResult){0}), test_error));
    const Pipeline *pipeline = load("examples/saxpy");
    Runners *runners = runners_with(mischiefs[row].mischief);
    RunResult result;
    assert_fails(runners_run(runners, LEVEL_GL13, pipeline, &(RunRequest){0}, test_arena, &result,
                             test_error),
                 mischiefs[row].kind, mischiefs[row].message);
    assert_ok(runners_run(runners, LEVEL_GL13, pipeline, &(RunRequest){0}, test_arena, &result,
                          test_error));
    runners_destroy(runners);
}

static void *run_alone(void *pipeline)
{
    Arena arena = {0};
    Error error;
    RunResult result;
    Runners *runners = runners_create(NULL);
    const bool ran =
        runners_run(runners, LEVEL_GL13, pipeline, &(RunRequest){0}, &arena, &result, &error);
    runners_destroy(runners);
    arena_free(&arena);
    return ran ? pipeline : NULL;
}

TEST(threads_have_runners_of_their_own)
{
    Pipeline *pipeline = load("examples/saxpy");
    pthread_t threads[3];
    for (size_t i = 0; i < COUNT_OF(threads); i++)
        ck_assert_int_eq(pthread_create(&threads[i], NULL, run_alone, pipeline), 0);
    for (size_t i = 0; i < COUNT_OF(threads); i++) {
        void *outcome;
        pthread_join(threads[i], &outcome);
        ck_assert_ptr_nonnull(outcome);
    }
}

TEST(no_part_of_a_result_is_taken_for_a_whole_one)
{
    RunResult result = {0};
    vec_push(test_arena, &result.outputs,
             (NamedArray){"x", array_new(test_arena, ELEMENT_INT16, (Shape){1, {3}}, test_error)});
    const Bytes frame = message_result(test_arena, &result);
    Bytes payload = {frame.data + FRAME_HEADER_SIZE, frame.size - FRAME_HEADER_SIZE};
    assert_ok(parse_result(test_arena, payload, &result, test_error));
    while (payload.size-- > 0)
        assert_fails(parse_result(test_arena, payload, &result, test_error), ERROR_PROTOCOL,
                     "malformed");
}
