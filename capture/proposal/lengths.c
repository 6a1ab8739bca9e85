#include "capture/proposal/lengths.h"

enum { MOST_OFFERED_ARRAYS = 8 };

void lengths_offer(const Pipeline *pipeline, ParameterWishList *lengths)
{
    ParameterWish wish = {.key = "length"};
    Port *const *ports = pipeline->ports.items;
    for (size_t i = 0; i < pipeline->ports.count; i++) {
        if (ports[i]->is_image ||
            shape_elements(ports[i]->shape) != shape_elements(ports[0]->shape))
            return;
        vec_push(pipeline->arena, &wish.arrays, ports[i]->name);
    }
    if (wish.arrays.count > 1 && wish.arrays.count <= MOST_OFFERED_ARRAYS)
        vec_push(pipeline->arena, lengths, wish);
}

static Array *as_vector(Arena *arena, const Array *array)
{
    Array *vector = arena_copy(arena, array, sizeof *array);
    vector->shape = (Shape){1, {shape_elements(array->shape)}};
    return vector;
}

static void make_vector(Pipeline *pipeline, Port *port, const Formula *length)
{
    Arena *arena = pipeline->arena;
    port_put_shape(port, length);
    port->data = as_vector(arena, port->data);
    for (size_t i = 0; i < pipeline->vectors.count; i++) {
        const Arrays *arrays = &pipeline->vectors.items[i].arrays;
        for (size_t j = 0; j < arrays->count; j++) {
            if (string_equal(arrays->items[j].name, port->name))
                arrays->items[j].array = as_vector(arena, arrays->items[j].array);
        }
    }
    const Commands commands = pipeline_list_commands(arena, pipeline);
    for (size_t i = 0; i < commands.count; i++) {
        Command *command = commands.items[i];
        if ((command->kind == COMMAND_UPLOAD || command->kind == COMMAND_READ) &&
            command->transfer.port == port)
            command->transfer.is_padded = true;
    }
}

static bool check_array(const Pipeline *pipeline, const ParameterWish *wish, const char *name,
                        Error *error)
{
    const Port *port = pipeline_find_port(pipeline, name);
    const Port *first = pipeline_find_port(pipeline, wish->arrays.items[0]);
    if (!port || !first)
        return fail_at(error, ERROR_INPUT, wish->location, "this capture has no array '%.80s'",
                       name);
    if (port->is_image || port->shape_formula)
        return fail_at(error, ERROR_INPUT, wish->location, "'%s' %s", name,
                       port->is_image ? "is a picture, and has no length"
                                      : "has another length already");
    return shape_elements(port->shape) == shape_elements(first->shape) ||
           fail_at(error, ERROR_INPUT, wish->location, "'%s' has %zu elements, and '%s' has %zu",
                   name, shape_elements(port->shape), first->name, shape_elements(first->shape));
}

bool length_apply(Pipeline *pipeline, const ParameterWish *wish, Error *error)
{
    if (wish->arrays.count == 0)
        return fail_at(error, ERROR_INPUT, wish->location, "'%s' is the length of no array",
                       wish->name);
    if (pipeline_find_parameter(pipeline, wish->name))
        return fail_at(error, ERROR_INPUT, wish->location, "two parameters would be named '%s'",
                       wish->name);
    for (size_t i = 0; i < wish->arrays.count; i++) {
        if (!check_array(pipeline, wish, wish->arrays.items[i], error))
            return false;
    }
    const double most =
        (double)shape_elements(pipeline_find_port(pipeline, wish->arrays.items[0])->shape);
    const Formula *length = pipeline_add_parameter(
        pipeline, (PipelineParameter){wish->name, .is_int = true, .size = 1, .value = &most,
                                      .low = 1, .high = most});
    for (size_t i = 0; i < pipeline->vectors.count; i++)
        vec_push(pipeline->arena, &pipeline->vectors.items[i].values,
                 pipeline->parameters.items[length->index]);
    for (size_t i = 0; i < wish->arrays.count; i++)
        make_vector(pipeline, pipeline_find_port(pipeline, wish->arrays.items[i]), length);
    return true;
}
