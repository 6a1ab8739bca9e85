#include "cli/self_tests.h"

#include "core/pipeline/parameters/trials.h"

#include <float.h>
#include <math.h>

void self_test_take_goldens(Arena *arena, SelfTest *test)
{
    for (size_t i = 0; i < test->pipeline->ports.count; i++) {
        const Port *port = test->pipeline->ports.items[i];
        if (port->kind == PORT_OUTPUT && port->data)
            vec_push(arena, &test->goldens, (EmitGolden){port, port->data, port->tolerance, false});
    }
}

static const EmitGolden *find_golden(const SelfTest *test, const Port *port)
{
    for (size_t i = 0; i < test->goldens.count; i++) {
        if (test->goldens.items[i].port->index == port->index)
            return &test->goldens.items[i];
    }
    return NULL;
}

/* At other values an output keeps the tolerance of its golden, for the sake of other drivers. */
static bool record_goldens(Arena *arena, Runners *runners, const EmitJob *job, SelfTest *test,
                           Error *error)
{
    RunResult result = {0};
    for (size_t i = 0; i < test->pipeline->ports.count; i++) {
        const Port *port = test->pipeline->ports.items[i];
        if (port->kind != PORT_OUTPUT || find_golden(test, port))
            continue;
        if (result.outputs.count == 0 &&
            !runners_run(runners, job->level, test->pipeline, &(RunRequest){.inputs = test->inputs},
                         arena, &result, error))
            return false;
        const EmitGolden *first = find_golden(&job->tests.items[0], port);
        vec_push(arena, &test->goldens,
                 (EmitGolden){port, arrays_find(&result.outputs, port->name),
                              first ? first->tolerance : (Tolerance){0}, true});
        if (!test->name)
            vec_push(arena, job->notes,
                     arena_format(arena,
                                  "'%s' has no golden, so the self-test holds it to the values of "
                                  "glstep's own run",
                                  port->name));
    }
    return true;
}

/* The self-test calls init once, so its textures keep their sizes. */
static bool keeps_textures(const Pipeline *pipeline, const PipelineParameters *values)
{
    for (size_t i = 0; i < values->count; i++) {
        const PipelineParameter *own = &pipeline->parameters.items[i];
        if (parameter_differs(own, &values->items[i]) && parameter_sizes_textures(pipeline, own))
            return false;
    }
    return true;
}

/* The first test's inputs serve again, unless the vector has its own. */
static bool add_test(Arena *arena, EmitJob *job, const char *name, const Pipeline *pipeline,
                     const TestVector *vector, Error *error)
{
    SelfTest test = {name, .pipeline = pipeline};
    const Arrays *given = &job->tests.items[0].inputs;
    for (size_t i = 0; i < given->count; i++) {
        const Port *port = pipeline_find_port(pipeline, given->items[i].name);
        Array *array = given->items[i].array;
        if (!port || (vector && arrays_find(&vector->arrays, port->name)))
            continue;
        if (port->shape_formula && !(array = array_refit(arena, array, port->shape, error)))
            return false;
        vec_push(arena, &test.inputs, (NamedArray){port->name, array});
    }
    if (vector)
        self_test_take_goldens(arena, &test);
    vec_push(arena, &job->tests, test);
    return true;
}

/* Each number goes that share of the way through its range. One with no range moves a little.
 * The conditions may stop it sooner. */
static PipelineParameters values_at(Arena *arena, const Pipeline *pipeline, double share)
{
    PipelineParameters values = {0};
    for (size_t i = 0; i < pipeline->parameters.count; i++) {
        PipelineParameter parameter = pipeline->parameters.items[i];
        const bool has_range = parameter.low > -FLT_MAX && parameter.high < FLT_MAX;
        double *numbers = arena_alloc(arena, parameter.size, sizeof *numbers);
        for (size_t n = 0; n < parameter.size; n++) {
            const double value = has_range ? parameter.low * (1 - share) + parameter.high * share
                                           : parameter.value[n] * (0.75 + share / 2);
            numbers[n] = parameter.is_int ? rint(value) : (float)value;
        }
        if (!parameter_sizes_textures(pipeline, &parameter))
            parameter.value = numbers;
        vec_push(arena, &values, parameter);
    }
    return values_towards(arena, pipeline, &values);
}

static bool is_quick(const Pipeline *pipeline)
{
    enum { MOST_PASSES = 5000, MOST_SCALARS = 1 << 21 };
    bool is = pipeline_cost(pipeline).passes <= MOST_PASSES;
    for (size_t i = 0; i < pipeline->ports.count; i++) {
        const Port *port = pipeline->ports.items[i];
        is = is && (!port->shape_formula || shape_elements(port->shape) <= MOST_SCALARS);
    }
    return is;
}

static bool add_ranges(Arena *arena, EmitJob *job, Error *error)
{
    static const struct {
        const char *name;
        double share;
    } settings[] = {{"the low ends", 0}, {"values between", 0.37}, {"the high ends", 1}};
    for (size_t i = 0; i < COUNT_OF(settings); i++) {
        const PipelineParameters values = values_at(arena, job->pipeline, settings[i].share);
        Error refusal;
        const Pipeline *pipeline = parameter_values_equal(&values, &job->pipeline->parameters)
                                       ? NULL
                                       : pipeline_at(arena, job->pipeline, &values, &refusal);
        if (pipeline && is_quick(pipeline) &&
            !add_test(arena, job, settings[i].name, pipeline, NULL, error))
            return false;
    }
    return true;
}

static bool add_vectors(Arena *arena, EmitJob *job, Error *error)
{
    for (size_t i = 0; i < job->pipeline->vectors.count; i++) {
        const TestVector *vector = &job->pipeline->vectors.items[i];
        if (!keeps_textures(job->pipeline, &vector->values)) {
            vec_push(arena, job->notes,
                     arena_format(arena,
                                  "the self-test leaves out '%s', whose textures have other sizes",
                                  vector->name));
            continue;
        }
        const Pipeline *pipeline = pipeline_at_vector(arena, job->pipeline, vector, error);
        if (!pipeline || !add_test(arena, job, vector->name, pipeline, vector, error))
            return false;
    }
    return true;
}

bool self_tests_complete(Arena *arena, Runners *runners, EmitJob *job, Error *error)
{
    if (!(job->pipeline->vectors.count > 0 ? add_vectors : add_ranges)(arena, job, error))
        return false;
    for (size_t i = 0; i < job->tests.count; i++) {
        if (!record_goldens(arena, runners, job, &job->tests.items[i], error))
            return false;
    }
    return true;
}
