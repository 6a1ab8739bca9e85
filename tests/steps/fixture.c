#include "tests/steps/fixture.h"

#include "core/base/install.h"
#include "core/pipeline/pipeline_file.h"

static Pipeline *load(const char *path)
{
    Pipeline *pipeline = pipeline_load(test_arena, path, NULL, test_error);
    assert_ok(pipeline);
    return pipeline;
}

Pipeline *load_sample(const char *name)
{
    return load(
        install_data(test_arena, arena_format(test_arena, "tests/steps/pipelines/%s.yaml", name)));
}

Pipeline *load_text(const char *yaml)
{
    test_write("pipeline.yaml", yaml);
    return load("pipeline.yaml");
}

StepOptions packed_as(const char *choice)
{
    StepOptions options = {0};
    assert_ok(step_options_add_packing(test_arena, &options, choice, test_error));
    return options;
}

Pipeline *try_steps(const Pipeline *pipeline, StepList steps, const StepOptions *options)
{
    Pipeline *result = pipeline_clone(test_arena, pipeline);
    steps = steps_due(steps, pipeline, LEVEL_GL13);
    for (size_t i = 0; result && i < steps.count; i++)
        result = step_apply(test_arena, steps.items[i], result,
                            options ? options : &(StepOptions){0}, &(StepReport){0}, test_error);
    return result;
}

Pipeline *apply_steps(const Pipeline *pipeline, StepList steps, const StepOptions *options)
{
    Pipeline *result = try_steps(pipeline, steps, options);
    assert_ok(result);
    return result;
}

const Array *run_on(const Pipeline *pipeline, Array *x)
{
    Level level = LEVEL_GL13;
    assert_ok(level_for_pipeline(pipeline, &level, test_error));
    NamedArray input = {"x", x};
    const RunRequest request = {.inputs = {&input, x != NULL, 1}};
    RunResult result = {0};
    Runners *runners = runners_create(&(RunnerOptions){0});
    const bool ran =
        runners_run(runners, level, pipeline, &request, test_arena, &result, test_error);
    runners_destroy(runners);
    assert_ok(ran && result.outputs.count > 0);
    return result.outputs.items[0].array;
}

const char *all_shaders(const Pipeline *pipeline)
{
    Text text = {.arena = test_arena};
    for (size_t i = 0; i < pipeline->programs.count; i++) {
        for (Stage stage = 0; stage < STAGE_COUNT; stage++) {
            const Shader *shader = pipeline->programs.items[i]->shaders[stage];
            text_add(&text, shader ? shader->source : "");
        }
    }
    return text_string(&text);
}
