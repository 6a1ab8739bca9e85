/* A pipeline at other values of its parameters. */
#include "core/pipeline/parameters.h"

#include <string.h>

bool parameter_differs(const PipelineParameter *a, const PipelineParameter *b)
{
    for (size_t i = 0; i < a->size; i++) {
        if (a->value[i] != b->value[i])
            return true;
    }
    return false;
}

bool parameter_values_equal(const PipelineParameters *a, const PipelineParameters *b)
{
    for (size_t i = 0; i < a->count; i++) {
        if (parameter_differs(&a->items[i], &b->items[i]))
            return false;
    }
    return true;
}

const TestVector *pipeline_find_vector(const Pipeline *pipeline, const PipelineParameters *values)
{
    for (size_t i = 0; i < pipeline->vectors.count; i++) {
        if (parameter_values_equal(&pipeline->vectors.items[i].values, values))
            return &pipeline->vectors.items[i];
    }
    return NULL;
}

Array *array_refit(Arena *arena, const Array *array, Shape shape, Error *error)
{
    if (shape_equal(array->shape, shape))
        return (Array *)array;
    if (shape_elements(array->shape) == 0) {
        error_set(error, ERROR_INPUT, "an empty array cannot fill the shape %s",
                  shape_text(arena, shape));
        return NULL;
    }
    Array *fitted = array_new(arena, array->type, shape, error);
    const size_t bytes =
        element_info(array->type)->scalars * element_info(array->type)->scalar_size;
    for (size_t i = 0, count = fitted ? shape_elements(shape) : 0; i < count; i++) {
        size_t from = 0, stride = 1, rest = i;
        for (size_t axis = shape.rank; axis-- > 0; rest /= shape.size[axis]) {
            from += rest % shape.size[axis] % array->shape.size[axis] * stride;
            stride *= array->shape.size[axis];
        }
        memcpy((char *)fitted->data + i * bytes, (const char *)array->data + from * bytes, bytes);
    }
    return fitted;
}

void pipeline_revalue(Pipeline *pipeline, const PipelineParameters *values)
{
    Arena *arena = pipeline->arena;
    pipeline->parameters = *values;
    vec_unshare(arena, &pipeline->parameters);
    Revaluation at = {arena, &pipeline->parameters, {0}};
    for (size_t i = 0; i < pipeline->conditions.count; i++)
        pipeline->conditions.items[i].formula =
            formula_at(&at, pipeline->conditions.items[i].formula);
    for (size_t i = 0; i < pipeline->ports.count; i++) {
        Port *port = pipeline->ports.items[i];
        if (port->shape_formula)
            port_put_shape(port, formula_at(&at, port->shape_formula));
    }
    for (size_t i = 0; i < pipeline->textures.count; i++) {
        Texture *texture = pipeline->textures.items[i];
        if (texture->size_formula)
            texture_put_size(texture, formula_at(&at, texture->size_formula));
        if (texture->border_formula)
            texture_put_border(texture, formula_at(&at, texture->border_formula));
    }
    const Commands commands = pipeline_list_commands(arena, pipeline);
    for (size_t i = 0; i < commands.count; i++) {
        const SiteFormulas *formulas = command_formulas(commands.items[i]);
        for (size_t j = 0; j < formulas->count; j++)
            command_put(arena, commands.items[i], formulas->items[j].site,
                        formula_at(&at, formulas->items[j].formula));
    }
}

bool pipeline_check_conditions(const Pipeline *pipeline, Error *error)
{
    SCRATCH_ARENA(scratch);
    const Conditions conditions = pipeline_all_conditions(&scratch, pipeline);
    for (size_t i = 0; i < conditions.count; i++) {
        const Condition *condition = &conditions.items[i];
        if (!condition_holds(condition))
            return fail(error, ERROR_INPUT, "these values break the condition %.500s%s%s",
                        condition_text(&scratch, condition), condition->reason ? ", so that " : "",
                        condition->reason ? condition->reason : "");
    }
    return true;
}

static bool fit_data(Pipeline *pipeline, const TestVector *vector, bool keeps_goldens, Error *error)
{
    for (size_t i = 0; i < pipeline->ports.count; i++) {
        Port *port = pipeline->ports.items[i];
        const Array *given = vector ? arrays_find(&vector->arrays, port->name) : NULL;
        if (given || (port->kind >= PORT_OUTPUT && !keeps_goldens)) {
            port->data = given;
        } else if (port->data && port->shape_formula) {
            port->data = array_refit(pipeline->arena, port->data, port->shape, error);
            if (!port->data)
                return false;
        }
    }
    return true;
}

static Pipeline *clone_at(Arena *arena, const Pipeline *pipeline, const PipelineParameters *values,
                          const TestVector *vector, Error *error)
{
    for (size_t i = 0; i < values->count; i++) {
        if (!parameter_accepts(&pipeline->parameters.items[i], values->items[i].value, error))
            return NULL;
    }
    Pipeline *clone = pipeline_clone(arena, pipeline);
    pipeline_revalue(clone, values);
    const bool keeps_goldens = !vector && parameter_values_equal(&pipeline->parameters, values);
    return pipeline_check_conditions(clone, error) &&
                   fit_data(clone, vector, keeps_goldens, error) && pipeline_validate(clone, error)
               ? clone
               : NULL;
}

Pipeline *pipeline_at(Arena *arena, const Pipeline *pipeline, const PipelineParameters *values,
                      Error *error)
{
    const bool is_same = parameter_values_equal(&pipeline->parameters, values);
    return clone_at(arena, pipeline, values,
                    is_same ? NULL : pipeline_find_vector(pipeline, values), error);
}

Pipeline *pipeline_at_vector(Arena *arena, const Pipeline *pipeline, const TestVector *vector,
                             Error *error)
{
    Pipeline *clone = clone_at(arena, pipeline, &vector->values, vector, error);
    if (!clone)
        error_prefix(error, "the test vector '%s'", vector->name);
    return clone;
}

void pipeline_fix(Pipeline *pipeline)
{
    SCRATCH_ARENA(scratch);
    pipeline->parameters = (PipelineParameters){0};
    pipeline->conditions = (Conditions){0};
    memset(&pipeline->vectors, 0, sizeof pipeline->vectors);
    for (size_t i = 0; i < pipeline->ports.count; i++)
        pipeline->ports.items[i]->shape_formula = NULL;
    for (size_t i = 0; i < pipeline->textures.count; i++) {
        pipeline->textures.items[i]->size_formula = NULL;
        pipeline->textures.items[i]->border_formula = NULL;
    }
    const Commands commands = pipeline_list_commands(&scratch, pipeline);
    for (size_t i = 0; i < commands.count; i++)
        *command_formulas(commands.items[i]) = (SiteFormulas){0};
}
