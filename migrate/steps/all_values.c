/* Holds every step to "one result for all values".
 *
 * A step that reads a number and not its formula builds the present value into its result. That
 * shows with no knowledge of the step: apply it at other values too, take that result back to the
 * present ones, and the two differ. */
#include "core/pipeline/parameters/trials.h"
#include "core/pipeline/pipeline_file.h"
#include "migrate/shared/rewrite.h"
#include "migrate/steps/apply.h"

#include <string.h>

typedef struct StepProof {
    Step step;
    const StepOptions *options;
    const Pipeline *input;
    const Pipeline *result;
    Bundle files; /* of the result */
} StepProof;

/* With only what a step can change. Data whose shape varies has been cut or repeated on the way. */
static bool write_bare(Arena *arena, const Pipeline *pipeline, const Pipeline *model, Bundle *files,
                       Error *error)
{
    Pipeline *bare = pipeline_clone(arena, pipeline);
    bare->notes.count = bare->vectors.count = 0;
    for (size_t i = 0; i < bare->ports.count; i++) {
        Port *port = bare->ports.items[i];
        const Port *same = port->shape_formula ? pipeline_find_port(model, port->name) : port;
        port->data = port->kind == PORT_CONSTANT && same ? same->data : NULL;
    }
    return pipeline_to_bundle(arena, bare, files, error);
}

static bool bundles_equal(const Bundle *a, const Bundle *b)
{
    bool equal = a->count == b->count;
    for (size_t i = 0; equal && i < a->count; i++) {
        const Bytes first = a->items[i].contents, second = b->items[i].contents;
        equal = first.size == second.size && memcmp(first.data, second.data, first.size) == 0;
    }
    return equal;
}

/* It fails only if the input itself is not valid at these values. */
static bool compare_at(const StepProof *proof, const PipelineParameters *values, bool *is_same,
                       Error *error)
{
    SCRATCH_ARENA(scratch);
    const Pipeline *input = pipeline_at(&scratch, proof->input, values, error);
    if (!input) {
        error_prefix(error, "at %s", values_text(&scratch, &proof->input->parameters, values));
        return false;
    }
    Error differs;
    StepOptions options = *proof->options;
    options.defaults = &proof->input->parameters;
    Pipeline *other =
        step_apply_once(&scratch, proof->step, input, &options, &(StepReport){0}, &differs);
    if (other) {
        other->vectors.count = 0;
        other = pipeline_at(&scratch, other, &proof->input->parameters, &differs);
    }
    Bundle files = {0};
    *is_same = other && write_bare(&scratch, other, proof->result, &files, &differs) &&
               bundles_equal(&files, &proof->files);
    return true;
}

/* Flags the parameters whose change alone changes the result, or else all that differ. */
static bool find_built_in(Arena *arena, const StepProof *proof, const PipelineParameters *values,
                          bool *is_built_in, Error *error)
{
    const PipelineParameters *present = &proof->input->parameters;
    bool found = false;
    for (size_t i = 0; i < present->count; i++) {
        PipelineParameters one = *present;
        vec_unshare(arena, &one);
        one.items[i] = values->items[i];
        one = values_towards(arena, proof->result, &one);
        bool is_same = true;
        if (!parameter_values_equal(present, &one) && !compare_at(proof, &one, &is_same, error))
            return false;
        is_built_in[i] = !is_same;
        found = found || !is_same;
    }
    for (size_t i = 0; !found && i < present->count; i++)
        is_built_in[i] = parameter_differs(&present->items[i], &values->items[i]);
    return true;
}

/* `is_built_in` stays NULL if the result holds at all the values that are tried. */
static bool prove(Arena *arena, StepProof *proof, bool **is_built_in, Error *error)
{
    if (!write_bare(arena, proof->result, proof->result, &proof->files, error))
        return false;
    const ValueTrials trials = trials_together(arena, proof->result);
    for (size_t i = 0; i < trials.count; i++) {
        bool is_same = true;
        if (!parameter_values_equal(&proof->input->parameters, &trials.items[i].values) &&
            !compare_at(proof, &trials.items[i].values, &is_same, error))
            return false;
        if (is_same)
            continue;
        *is_built_in = arena_alloc(arena, proof->input->parameters.count, sizeof(bool));
        return find_built_in(arena, proof, &trials.items[i].values, *is_built_in, error);
    }
    return true;
}

static bool refuse_built_in(Arena *arena, const StepProof *proof, const bool *is_built_in,
                            Error *error)
{
    const PipelineParameter *parameter = proof->input->parameters.items;
    while (!is_built_in[parameter->index])
        parameter++;
    return refuse(
        error, (Location){0},
        arena_format(arena,
                     "Put its value, %.200s, in its place where this step is at work. Or let "
                     "its range hold that value alone.",
                     parameter_value_text(arena, parameter)),
        "the step '%s' would build the parameter '%s' into vertices, a texture or a shader, "
        "so its result would hold for one value only",
        step_info(proof->step)->name, parameter->name);
}

static const Pipeline *pin(Arena *arena, const StepProof *proof, const bool *is_built_in)
{
    Pipeline *pinned = pipeline_clone(arena, proof->input);
    const char *reason =
        arena_format(arena, "the step '%s' can build it in", step_info(proof->step)->name);
    for (size_t i = 0; i < pinned->parameters.count; i++) {
        const Formula *numbers = formula_parameter(arena, &pinned->parameters.items[i]);
        for (size_t n = 0; is_built_in[i] && n < numbers->size; n++)
            pipeline_assume(pinned, formula_item(arena, numbers, n), numbers->value[n],
                            numbers->value[n], 0, reason);
    }
    return pinned;
}

Pipeline *step_apply(Arena *arena, Step step, const Pipeline *input, const StepOptions *options,
                     StepReport *report, Error *error)
{
    const StepReport blank = *report;
    /* Each round pins a parameter that could still change, so they end. */
    for (;;) {
        *report = blank;
        Pipeline *result = step_apply_once(arena, step, input, options, report, error);
        if (!result || input->parameters.count == 0)
            return result;
        SCRATCH_ARENA(scratch);
        StepProof proof = {step, options, input, result, {0}};
        bool *is_built_in = NULL;
        if (!prove(&scratch, &proof, &is_built_in, error) ||
            (is_built_in && !options->pins_parameters &&
             !refuse_built_in(&scratch, &proof, is_built_in, error)))
            return NULL;
        if (!is_built_in)
            return result;
        input = pin(arena, &proof, is_built_in);
    }
}
