/* The parameters with the values that a command line gives them, conditions and test vectors. */
#include "core/pipeline/file/reader.h"

#include <float.h>
#include <limits.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

static bool fail_here(PipelineReader *reader, const YamlNode *node)
{
    return yaml_fail(node, reader->error, "%s",
                     arena_string(reader->scratch, reader->error->message));
}

/* One number stands for all. */
static bool give_value(PipelineReader *reader, PipelineParameter *parameter, const double *numbers,
                       size_t count)
{
    if (count != 1 && count != parameter->size)
        return fail(reader->error, ERROR_INPUT, "'%s' takes %zu number%s, and not %zu",
                    parameter->name, parameter->size, plural(parameter->size), count);
    double *value = arena_alloc(reader->arena, parameter->size, sizeof *value);
    for (size_t i = 0; i < parameter->size; i++) {
        const double number = numbers[i % count];
        value[i] = parameter->is_int || !(fabs(number) <= FLT_MAX) ? number : (float)number;
    }
    parameter->value = value;
    return parameter_accepts(parameter, value, reader->error);
}

static bool read_value(PipelineReader *reader, const YamlNode *node, PipelineParameter *parameter)
{
    const Formula *value = read_numbers(reader, node, 1, FORMULA_MAX_SIZE);
    if (!value || !check_fixed(reader, node, value))
        return false;
    parameter->size = parameter->size > 0 ? parameter->size : value->size;
    return give_value(reader, parameter, value->value, value->size) || fail_here(reader, node);
}

static bool read_range(PipelineReader *reader, const YamlNode *entry, PipelineParameter *parameter)
{
    const YamlNode *node = yaml_find(entry, "range");
    double range[2] = {-FLT_MAX, FLT_MAX};
    int ends[2] = {0};
    if (parameter->is_int ? !yaml_require(entry, "range", reader->error) ||
                                read_ints(reader, node, 2, 2, ends) < 0
                          : read_doubles(reader, node, 2, 2, range) < 0)
        return false;
    if (parameter->is_int ? ends[0] > ends[1] : !(range[0] <= range[1]))
        return yaml_fail(node, reader->error, "a range is [lowest, highest]");
    parameter->low = parameter->is_int ? (double)ends[0] : (float)fmax(range[0], -FLT_MAX);
    parameter->high = parameter->is_int ? (double)ends[1] : (float)fmin(range[1], FLT_MAX);
    return true;
}

static bool declare(PipelineReader *reader, const YamlNode *entry, PipelineParameter *parameter)
{
    static const char *const types[] = {"float", "int"};
    const Location place = yaml_key_location(entry);
    if (!parameter_name_is_valid(entry->key)) {
        error_set_at(reader->error, ERROR_INPUT, place, "'%.80s' cannot name a parameter",
                     entry->key);
        error_hint(reader->error, PARAMETER_NAME_RULE);
        return false;
    }
    if (map_get(&reader->variables, entry->key))
        return fail_at(reader->error, ERROR_INPUT, place, "'%s' is a name under `let` too",
                       entry->key);
    int type = 0;
    const YamlNode *value = entry;
    if (entry->kind == YAML_MAP) {
        if (!yaml_expect_map(entry, YAML_KEYS("type", "default", "range"), reader->error) ||
            !read_enum(reader, yaml_find(entry, "type"), (&(Names){"type", types, 2}), &type))
            return false;
        value = yaml_require(entry, "default", reader->error);
    }
    *parameter = (PipelineParameter){entry->key, .is_int = type == 1};
    return value && read_range(reader, entry, parameter) && read_value(reader, value, parameter);
}

static PipelineParameter *find_named(PipelineReader *reader, const PipelineParameters *parameters,
                                     const char *name, Location location)
{
    Strings words = {0};
    for (size_t i = 0; i < parameters->count; i++) {
        if (string_equal(parameters->items[i].name, name))
            return &parameters->items[i];
        vec_push(reader->scratch, &words, parameters->items[i].name);
    }
    if (words.count == 0)
        error_set_at(reader->error, ERROR_INPUT, location,
                     "there is no parameter '%.80s': the pipeline has none", name);
    else
        names_report_unknown(&(Names){"parameter", words.items, words.count}, name, location,
                             reader->error);
    return NULL;
}

/* NAME=VALUE, where commas part the numbers of a vector. */
static bool apply_setting(PipelineReader *reader, const char *setting, PipelineParameters *values,
                          bool *is_set)
{
    const char *equals = strchr(setting, '=');
    if (!equals || equals == setting)
        return fail(reader->error, ERROR_USAGE, "expected NAME=VALUE");
    PipelineParameter *parameter =
        find_named(reader, values, arena_copy(reader->scratch, setting, (size_t)(equals - setting)),
                   (Location){0});
    if (!parameter)
        return false;
    if (is_set[parameter->index])
        return fail(reader->error, ERROR_USAGE, "'%s' is set twice", parameter->name);
    is_set[parameter->index] = true;
    const bool has_brackets = equals[1] == '[';
    VEC(double) numbers = {0};
    const char *at = equals + has_brackets;
    do {
        char *end = NULL;
        const double number = strtod(++at, &end);
        if (end == at)
            return fail(reader->error, ERROR_USAGE, "expected a number, or several with commas");
        vec_push(reader->scratch, &numbers, number);
        at = end + strspn(end, " ");
    } while (*at == ',');
    if (!string_equal(at, has_brackets ? "]" : ""))
        return fail(reader->error, ERROR_USAGE, "expected a number, or several with commas");
    return give_value(reader, parameter, numbers.items, numbers.count);
}

/* A given input sets each parameter that stands alone in its shape, unless that is set already. */
static bool follow_input(PipelineReader *reader, const NamedArray *input,
                         PipelineParameters *values, bool *is_set)
{
    const YamlNode *shape =
        yaml_find(yaml_find(yaml_find(reader->root, "inputs"), input->name), "shape");
    const size_t rank = yaml_count(shape);
    for (size_t axis = 0; axis < rank && (rank == 1 || axis < input->array->shape.rank); axis++) {
        const double size = (double)(rank == 1 ? shape_elements(input->array->shape)
                                               : input->array->shape.size[axis]);
        for (size_t i = 0; i < values->count; i++) {
            if (is_set[i] || !string_equal(values->items[i].name, yaml_item(shape, axis)->text))
                continue;
            is_set[i] = true;
            if (give_value(reader, &values->items[i], &size, 1))
                continue;
            error_prefix(reader->error, "the input '%s' has the shape %s", input->name,
                         shape_text(reader->scratch, input->array->shape));
            return false;
        }
    }
    return true;
}

static bool choose_values(PipelineReader *reader, PipelineParameters *values)
{
    bool *is_set = arena_alloc(reader->scratch, values->count + 1, sizeof *is_set);
    for (size_t i = 0; i < reader->settings.count; i++) {
        if (apply_setting(reader, reader->settings.items[i], values, is_set))
            continue;
        error_prefix(reader->error, "--set %.80s", reader->settings.items[i]);
        reader->error->kind = ERROR_USAGE;
        return false;
    }
    for (size_t i = 0; i < reader->given->count; i++) {
        if (!follow_input(reader, &reader->given->items[i], values, is_set))
            return false;
    }
    return true;
}

bool read_pipeline_parameters(PipelineReader *reader, const YamlNode *section)
{
    PipelineParameters *defaults = &reader->defaults;
    if (!yaml_expect_map(section, NULL, reader->error))
        return false;
    if (section && section->count > FORMULA_MAX_PARAMETERS)
        return fail_at(reader->error, ERROR_LIMIT, section->location,
                       "a pipeline has at most %d parameters", FORMULA_MAX_PARAMETERS);
    for (size_t i = 0; section && i < section->count; i++) {
        PipelineParameter parameter;
        if (!declare(reader, &section->items[i], &parameter))
            return false;
        parameter.name = arena_string(reader->arena, parameter.name);
        parameter.index = i;
        vec_push(reader->scratch, defaults, parameter);
    }
    PipelineParameters values = *defaults;
    vec_unshare(reader->scratch, &values);
    if (!choose_values(reader, &values))
        return false;
    reader->has_other_values = !parameter_values_equal(defaults, &values);
    for (size_t i = 0; section && i < values.count; i++)
        reader_define(reader, &section->items[i],
                      pipeline_add_parameter(reader->pipeline, values.items[i]));
    return true;
}

static bool read_condition(PipelineReader *reader, const YamlNode *node)
{
    Condition condition = {.low = -INFINITY, .high = INFINITY};
    int origin = 0;
    if (!yaml_expect_map(node, YAML_KEYS("value", "at_least", "at_most", "so_that", "origin"),
                         reader->error) ||
        !yaml_require(node, "value", reader->error) ||
        !read_double(reader, yaml_find(node, "at_least"), &condition.low) ||
        !read_double(reader, yaml_find(node, "at_most"), &condition.high) ||
        !yaml_get_string(yaml_find(node, "so_that"), &condition.reason, reader->error) ||
        !read_int(reader, yaml_find(node, "origin"), 0, INT_MAX, &origin))
        return false;
    condition.formula = read_numbers(reader, yaml_find(node, "value"), 1, FORMULA_MAX_SIZE);
    if (!condition.formula)
        return false;
    if (!formula_varies(condition.formula) || (isinf(condition.low) && isinf(condition.high)))
        return yaml_fail(node, reader->error,
                         "a condition has a `value` that depends on a parameter, and `at_least` or "
                         "`at_most`");
    condition.reason = arena_string(reader->arena, condition.reason);
    condition.origin = (unsigned)origin;
    vec_push(reader->arena, &reader->pipeline->conditions, condition);
    return true;
}

bool read_conditions(PipelineReader *reader, const YamlNode *list)
{
    for (size_t i = 0; i < yaml_count(list); i++) {
        if (!read_condition(reader, yaml_item(list, i)))
            return false;
    }
    return true;
}

static bool read_vector_arrays(PipelineReader *reader, const YamlNode *map, TestVector *vector)
{
    for (size_t i = 0; map && i < map->count; i++) {
        const YamlNode *node = &map->items[i];
        const YamlNode key = {.location = yaml_key_location(node), .text = node->key};
        const Port *port = read_reference(reader, &key, &reader->ports, "outputs");
        if (port && port->kind == PORT_CONSTANT)
            return yaml_fail(&key, reader->error, "'%s' is a constant", port->name);
        Array *array = port ? read_array_for(reader, node, port) : NULL;
        if (!array)
            return false;
        vec_push(reader->arena, &vector->arrays, (NamedArray){port->name, array});
    }
    return true;
}

bool read_test_vector(PipelineReader *reader, const YamlNode *node)
{
    const YamlNode *values = yaml_find(node, "set"), *arrays = yaml_find(node, "arrays");
    TestVector vector = {arena_string(reader->arena, node->key), reader->defaults, {0}};
    if (!reader_spend(reader, node, (double)(vector.values.count * sizeof(PipelineParameter))) ||
        !yaml_expect_map(node, YAML_KEYS("set", "arrays"), reader->error) ||
        !yaml_expect_map(values, NULL, reader->error) ||
        !yaml_expect_map(arrays, NULL, reader->error))
        return false;
    vec_unshare(reader->arena, &vector.values);
    for (size_t i = 0; values && i < values->count; i++) {
        const YamlNode *item = &values->items[i];
        PipelineParameter *parameter =
            find_named(reader, &vector.values, item->key, yaml_key_location(item));
        if (!parameter || !read_value(reader, item, parameter))
            return false;
    }
    /* As goldens do, it holds for the file's own inputs only. */
    if (reader->given->count > 0)
        return true;
    if (!read_vector_arrays(reader, arrays, &vector))
        return false;
    vec_push(reader->arena, &reader->pipeline->vectors, vector);
    return true;
}

bool settle_values(PipelineReader *reader)
{
    Pipeline *pipeline = reader->pipeline;
    const TestVector *vector =
        reader->has_other_values ? pipeline_find_vector(pipeline, &pipeline->parameters) : NULL;
    for (size_t i = 0; vector && i < vector->arrays.count; i++)
        pipeline_find_port(pipeline, vector->arrays.items[i].name)->data =
            vector->arrays.items[i].array;
    if (pipeline_check_conditions(pipeline, reader->error))
        return true;
    error_prefix(reader->error, "%s", reader->file);
    return false;
}
