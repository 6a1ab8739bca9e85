/* The parameters themselves, and the formulas of textures and arrays. */
#include "core/pipeline/parameters.h"

#include <float.h>
#include <math.h>
#include <string.h>

enum { MAX_PARAMETER_NAME = 63 };

#define LETTERS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"

static const char name_characters[] = LETTERS "0123456789_";

bool parameter_name_is_valid(const char *name)
{
    const size_t length = strspn(name, name_characters);
    return strspn(name, LETTERS) > 0 && length <= MAX_PARAMETER_NAME && name[length] == '\0' &&
           !string_equal(name, "true") && !string_equal(name, "false");
}

const char *parameter_name_from(Arena *arena, const char *wish)
{
    Text name = {.arena = arena};
    text_add(&name, strspn(wish, LETTERS) > 0 ? "" : "p");
    for (const char *part = wish; *part; part += strcspn(part, name_characters)) {
        const size_t length = strspn(part, name_characters);
        text_add(&name, part > wish ? "_" : "");
        text_append(&name, part, length);
        part += length;
    }
    return arena_format(arena, "%.*s", MAX_PARAMETER_NAME, text_string(&name));
}

const PipelineParameter *pipeline_find_parameter(const Pipeline *pipeline, const char *name)
{
    for (size_t i = 0; i < pipeline->parameters.count; i++) {
        if (string_equal(pipeline->parameters.items[i].name, name))
            return &pipeline->parameters.items[i];
    }
    return NULL;
}

const Formula *pipeline_add_parameter(Pipeline *pipeline, PipelineParameter parameter)
{
    Arena *arena = pipeline->arena;
    const char *wanted = parameter.name;
    parameter.name = arena_string(arena, wanted);
    for (unsigned n = 2; pipeline_find_parameter(pipeline, parameter.name); n++)
        parameter.name = arena_format(arena, "%.*s_%u", MAX_PARAMETER_NAME - 5, wanted, n);
    parameter.index = pipeline->parameters.count;
    parameter.value = arena_copy(arena, parameter.value, parameter.size * sizeof(double));
    vec_push(arena, &pipeline->parameters, parameter);
    return formula_parameter(arena, &parameter);
}

bool parameter_sizes_textures(const Pipeline *pipeline, const PipelineParameter *parameter)
{
    SCRATCH_ARENA(scratch);
    bool *used = arena_alloc(&scratch, pipeline->parameters.count, sizeof *used);
    for (size_t i = 0; i < pipeline->textures.count; i++)
        formula_mark_parameters(pipeline->textures.items[i]->size_formula, used);
    return used[parameter->index];
}

static const char *number_text(Arena *arena, const PipelineParameter *parameter, double number)
{
    Text text = {.arena = arena};
    if (parameter->is_int || !(fabs(number) <= FLT_MAX))
        text_format(&text, "%.15g", number);
    else
        text_add_float(&text, (float)number);
    return text_string(&text);
}

const char *parameter_value_text(Arena *arena, const PipelineParameter *parameter)
{
    Text text = {.arena = arena};
    for (size_t i = 0; i < parameter->size; i++)
        text_format(&text, "%s%s", i > 0 ? ", " : "",
                    number_text(arena, parameter, parameter->value[i]));
    return parameter->size > 1 ? arena_format(arena, "[%s]", text_string(&text))
                               : text_string(&text);
}

bool parameter_accepts(const PipelineParameter *parameter, const double *numbers, Error *error)
{
    SCRATCH_ARENA(scratch);
    for (size_t i = 0; i < parameter->size; i++) {
        const double number = numbers[i];
        if (parameter->is_int && number != trunc(number))
            return fail(error, ERROR_INPUT, "'%s' takes whole numbers, and not %.15g",
                        parameter->name, number);
        if (!(number >= parameter->low && number <= parameter->high))
            return fail(error, ERROR_INPUT, "'%s' runs from %s to %s, so it cannot be %s",
                        parameter->name, number_text(&scratch, parameter, parameter->low),
                        number_text(&scratch, parameter, parameter->high),
                        number_text(&scratch, parameter, number));
    }
    return true;
}

static const Formula *if_varying(const Formula *formula)
{
    return formula_varies(formula) ? formula : NULL;
}

/* What lies outside is caught by a condition, or by validation. */
static int to_size(double number)
{
    return (int)fmin(fmax(number, 0), 1 << 30);
}

const Formula *texture_size(Arena *arena, const Texture *texture)
{
    return texture->size_formula
               ? texture->size_formula
               : formula_constant(arena, (const double[]){texture->width, texture->height}, 2);
}

void texture_put_size(Texture *texture, const Formula *size)
{
    texture->width = to_size(size->value[0]);
    texture->height = to_size(size->value[1]);
    texture->size_formula = if_varying(size);
}

const Formula *texture_whole(Arena *arena, const Texture *texture)
{
    return FORMULA(arena, LIST, formula_constant(arena, (const double[2]){0}, 2),
                   texture_size(arena, texture));
}

/* A texture whose size varies has one level. */
const Formula *texture_level_whole(Arena *arena, const Texture *texture, int level)
{
    const Rect rect = texture_level_rect(texture, level);
    return level == 0 ? texture_whole(arena, texture)
                      : formula_constant(arena, (const double[]){0, 0, rect.width, rect.height}, 4);
}

static bool is_power_of_two(const Formula *side)
{
    return side->op == FORMULA_POW2 ||
           (!formula_varies(side) && __builtin_popcount((unsigned)side->value[0]) == 1);
}

bool texture_is_even(const Texture *texture)
{
    if (texture->target == TARGET_3D && __builtin_popcount((unsigned)texture->depth) != 1)
        return false;
    if (!texture->size_formula)
        return __builtin_popcount((unsigned)texture->width) == 1 &&
               __builtin_popcount((unsigned)texture->height) == 1;
    SCRATCH_ARENA(scratch);
    const Formula *size = texture->size_formula;
    return size->op == FORMULA_POW2 || (is_power_of_two(formula_item(&scratch, size, 0)) &&
                                        is_power_of_two(formula_item(&scratch, size, 1)));
}

const Formula *texture_border(Arena *arena, const Texture *texture)
{
    return texture->border_formula ? texture->border_formula
                                   : formula_of_floats(arena, texture->sampling.border, 4);
}

void texture_put_border(Texture *texture, const Formula *border)
{
    formula_to_floats(border, texture->sampling.border);
    texture->border_formula = if_varying(border);
}

const Formula *port_shape(Arena *arena, const Port *port)
{
    double sizes[ARRAY_MAX_RANK] = {1};
    for (size_t i = 0; i < port->shape.rank; i++)
        sizes[i] = (double)port->shape.size[i];
    return port->shape_formula
               ? port->shape_formula
               : formula_constant(arena, sizes, port->shape.rank > 0 ? port->shape.rank : 1);
}

void port_put_shape(Port *port, const Formula *shape)
{
    port->shape = (Shape){.rank = shape->size};
    for (size_t i = 0; i < shape->size; i++)
        port->shape.size[i] = (size_t)to_size(shape->value[i]);
    port->shape_formula = if_varying(shape);
}

const Formula *port_scalars(Arena *arena, const Port *port)
{
    const Formula *shape = port_shape(arena, port);
    const Formula *count = formula_number(arena, (double)element_info(port->type)->scalars);
    for (size_t i = 0; i < shape->size; i++)
        count = FORMULA(arena, MULTIPLY, count, formula_item(arena, shape, i));
    return count;
}
