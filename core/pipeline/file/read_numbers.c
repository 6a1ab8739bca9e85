/* Numbers and lists of them. Any may be an expression, and those of a site may vary. */
#include "core/pipeline/file/reader.h"

#include <limits.h>
#include <math.h>
#include <string.h>

static bool is_plain_number(const PipelineReader *reader, const YamlNode *node, double *value)
{
    Error ignored;
    return node->text && !map_get(&reader->variables, node->text) &&
           yaml_get_double(node, value, &ignored);
}

/* A list's numbers stay plain for as long as they all are, since most lists end that way. */
typedef struct NumberList {
    VEC(double) plain;
    VEC(const Formula *) parts;
    unsigned rules;
} NumberList;

static void close_plain_run(PipelineReader *reader, NumberList *list)
{
    if (list->plain.count > 0)
        vec_push(reader->scratch, &list->parts,
                 formula_constant(reader->arena, list->plain.items, list->plain.count));
    list->plain.count = 0;
}

static bool check_whole(PipelineReader *reader, const YamlNode *node, double number, int min,
                        int max)
{
    if (number != trunc(number))
        return yaml_fail(node, reader->error, "expected a whole number, but '%.80s' is %g",
                         node->text, number);
    return (number >= min && number <= max) ||
           fail_at(reader->error, number < min ? ERROR_INPUT : ERROR_LIMIT, node->location,
                   "%.15g is not between %d and the limit of %d", number, min, max);
}

bool check_whole_formula(PipelineReader *reader, const YamlNode *node, const Formula *formula,
                         int min, int max)
{
    if (formula_varies(formula) && !formula->is_whole) {
        error_set_at(reader->error, ERROR_INPUT, node->location,
                     "expected a whole number, but '%.80s' may be none at some values",
                     formula_text(reader->scratch, formula, true));
        error_hint(reader->error,
                   "give the parameter `type: int`, and put floor() or ceil() around a quotient");
        return false;
    }
    const YamlNode shown = {.location = node->location, .text = node->text ? node->text : "one"};
    for (size_t i = 0; i < formula->size; i++) {
        if (!check_whole(reader, &shown, formula->value[i], min, max))
            return false;
    }
    return true;
}

static bool gather_numbers(PipelineReader *reader, const YamlNode *node, NumberList *list)
{
    for (size_t i = 0; node->kind == YAML_LIST && i < node->count; i++) {
        if (!gather_numbers(reader, &node->items[i], list))
            return false;
    }
    if (node->kind == YAML_LIST)
        return true;
    const bool is_whole = list->rules & NUMBERS_WHOLE;
    double number = string_equal(node->text, "true");
    if (((list->rules & NUMBERS_OR_FLAGS) && (number > 0 || string_equal(node->text, "false"))) ||
        is_plain_number(reader, node, &number)) {
        vec_push(reader->scratch, &list->plain, number);
        return !is_whole || check_whole(reader, node, number, -INT_MAX, INT_MAX);
    }
    if (!node->text || node->text[0] == '\0')
        return yaml_get_double(node, &number, reader->error);
    const Formula *formula = read_expression(reader, node);
    if (!formula || (is_whole && !check_whole_formula(reader, node, formula, -INT_MAX, INT_MAX)))
        return false;
    close_plain_run(reader, list);
    vec_push(reader->scratch, &list->parts, formula);
    return true;
}

const Formula *read_numbers_by(PipelineReader *reader, const YamlNode *node, unsigned rules)
{
    NumberList list = {.rules = rules};
    if (!gather_numbers(reader, node, &list))
        return NULL;
    close_plain_run(reader, &list);
    if (list.parts.count <= 1)
        return list.parts.count == 1 ? list.parts.items[0]
                                     : formula_constant(reader->arena, &(double){0}, 0);
    size_t size = 0;
    bool varies = false;
    for (size_t i = 0; i < list.parts.count; i++) {
        size += list.parts.items[i]->size;
        varies = varies || formula_varies(list.parts.items[i]);
    }
    /* Only a list that varies is held to the limits of an expression. */
    if (varies || reader->expression_depth > 0)
        return reader_apply(reader, node, FORMULA_LIST, list.parts.items, list.parts.count);
    return reader_spend(reader, node, (double)(size * sizeof(double)))
               ? formula_apply(reader->arena, FORMULA_LIST, list.parts.items, list.parts.count)
               : NULL;
}

bool check_count(PipelineReader *reader, const YamlNode *node, size_t count, size_t least,
                 size_t most)
{
    if (count >= least && count <= most)
        return true;
    if (least == most)
        return yaml_fail(node, reader->error, "expected %zu number%s, not %zu", least,
                         plural(least), count);
    return yaml_fail(node, reader->error, "expected %zu to %zu numbers, not %zu", least, most,
                     count);
}

static const Formula *read_counted(PipelineReader *reader, const YamlNode *node, size_t least,
                                   size_t most, unsigned rules)
{
    if (yaml_count(node) == 0 && !check_count(reader, node, 0, least, most))
        return NULL;
    const Formula *formula = read_numbers_by(reader, node, rules);
    return formula && check_count(reader, node, formula->size, least, most) ? formula : NULL;
}

const Formula *read_numbers(PipelineReader *reader, const YamlNode *node, size_t least, size_t most)
{
    return read_counted(reader, node, least, most, 0);
}

const Formula *read_whole_numbers(PipelineReader *reader, const YamlNode *node, size_t least,
                                  size_t most)
{
    return read_counted(reader, node, least, most, NUMBERS_WHOLE);
}

bool check_fixed(PipelineReader *reader, const YamlNode *node, const Formula *formula)
{
    if (!formula_varies(formula))
        return true;
    error_set_at(reader->error, ERROR_INPUT, node->location,
                 "'%.80s' depends on a parameter, and this number must be fixed",
                 formula_text(reader->scratch, formula, true));
    error_hint(reader->error, "parameters can give uniforms, colours, state, regions, counts and "
                              "sizes; a matrix moves vertices");
    return false;
}

bool read_site(PipelineReader *reader, const YamlNode *node, Command *command, Site site,
               size_t size)
{
    if (!node)
        return true;
    const Formula *formula =
        read_counted(reader, node, size, size, site_is_whole(command, site) ? NUMBERS_WHOLE : 0);
    if (formula)
        command_put(reader->arena, command, site, formula);
    return formula != NULL;
}

bool read_double(PipelineReader *reader, const YamlNode *node, double *value)
{
    if (!node || !node->text || node->text[0] == '\0')
        return yaml_get_double(node, value, reader->error);
    if (is_plain_number(reader, node, value))
        return true;
    const Formula *formula = read_expression(reader, node);
    if (!formula || !check_count(reader, node, formula->size, 1, 1) ||
        !check_fixed(reader, node, formula))
        return false;
    *value = formula->value[0];
    return true;
}

bool read_int(PipelineReader *reader, const YamlNode *node, int min, int max, int *value)
{
    double number = 0;
    if (!node || !read_double(reader, node, &number))
        return !node;
    if (!check_whole(reader, node, number, min, max))
        return false;
    *value = (int)number;
    return true;
}

/* Returns how many numbers the node has: 0 for a NULL node, and -1 for too few or too many. */
static int count_numbers(PipelineReader *reader, const YamlNode *node, int least, int most)
{
    const size_t count = yaml_count(node);
    return !node || check_count(reader, node, count, (size_t)least, (size_t)most) ? (int)count : -1;
}

int read_doubles(PipelineReader *reader, const YamlNode *node, int least, int most, double *values)
{
    const int count = count_numbers(reader, node, least, most);
    for (int i = 0; i < count; i++) {
        if (!read_double(reader, yaml_item(node, (size_t)i), &values[i]))
            return -1;
    }
    return count;
}

int read_floats(PipelineReader *reader, const YamlNode *node, int least, int most, float *values)
{
    const int count = count_numbers(reader, node, least, most);
    for (int i = 0; i < count; i++) {
        double value = 0;
        if (!read_double(reader, yaml_item(node, (size_t)i), &value))
            return -1;
        values[i] = (float)value;
    }
    return count;
}

int read_ints(PipelineReader *reader, const YamlNode *node, int least, int most, int *values)
{
    const int count = count_numbers(reader, node, least, most);
    for (int i = 0; i < count; i++) {
        if (!read_int(reader, yaml_item(node, (size_t)i), -INT_MAX, INT_MAX, &values[i]))
            return -1;
    }
    return count;
}

const Formula *fill_vector(Arena *arena, const Formula *first)
{
    static const double filling[4] = {0, 0, 0, 1};
    return first->size == 4
               ? first
               : FORMULA(arena, LIST, first,
                         formula_constant(arena, &filling[first->size], 4 - first->size));
}

const Formula *read_vector(PipelineReader *reader, const YamlNode *node)
{
    const Formula *given = read_numbers(reader, node, 1, 4);
    if (given && given->size == 1 && node->kind != YAML_LIST)
        return FORMULA(reader->arena, LIST, given, given, given, given);
    return given ? fill_vector(reader->arena, given) : NULL;
}

bool read_mask(PipelineReader *reader, const YamlNode *node, bool mask[4])
{
    static const char channels[] = "rgba";
    const char *letters = "";
    if (!node || !yaml_get_string(node, &letters, reader->error))
        return !node;
    if (strcmp(letters, "none") != 0 && strspn(letters, channels) != strlen(letters))
        return yaml_fail(node, reader->error, "a mask is some of the letters rgba, or none");
    for (size_t i = 0; i < 4; i++)
        mask[i] = strchr(letters, channels[i]) != NULL;
    return true;
}
