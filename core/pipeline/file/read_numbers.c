/* Numbers, which may be expressions of the `let` section's variables and of the arrays' shapes. */
#include "core/pipeline/file/reader.h"

#include <ctype.h>
#include <limits.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

/* A variable is worked out at its first use, so inputs and variables can depend on each other. */
typedef struct NamedNumber {
    const YamlNode *node;
    bool is_known;
    double value;
} NamedNumber;

typedef struct FormulaParser {
    PipelineReader *reader;
    const YamlNode *node;
    const char *at;
} FormulaParser;

static bool fail_syntax(const FormulaParser *parser, const char *wanted)
{
    return yaml_fail(parser->node, parser->reader->error, "in '%.80s', expected %s %s%.20s%s",
                     parser->node->text, wanted, *parser->at ? "at '" : "at the end", parser->at,
                     *parser->at ? "'" : "");
}

static bool take(FormulaParser *parser, char character)
{
    parser->at += strspn(parser->at, " \t");
    if (*parser->at != character)
        return false;
    parser->at++;
    return true;
}

static const char *take_word(FormulaParser *parser)
{
    const char *start = parser->at;
    while (isalnum((unsigned char)*parser->at) || *parser->at == '_')
        parser->at++;
    return arena_copy(parser->reader->scratch, start, (size_t)(parser->at - start));
}

static bool find_word(const FormulaParser *parser, const Names *names, const char *word, int *index)
{
    *index = names_find(names, word);
    if (*index < 0)
        names_report_unknown(names, word, parser->node->location, parser->reader->error);
    return *index >= 0;
}

static bool parse_sum(FormulaParser *parser, double *value);

static double next_power_of_two(double value)
{
    int exponent = 0;
    const double fraction = frexp(value, &exponent);
    return value <= 1 ? 1 : ldexp(1, fraction == 0.5 ? exponent - 1 : exponent);
}

static bool parse_call(FormulaParser *parser, const char *name, double *value)
{
    static const char *const words[] = {"ceil", "floor", "sqrt", "log2", "pow2", "min", "max"};
    static double (*const of_one[])(double) = {ceil, floor, sqrt, log2, next_power_of_two};
    static double (*const of_two[])(double, double) = {fmin, fmax};
    int index = 0;
    if (!find_word(parser, &(Names){"function", words, COUNT_OF(words)}, name, &index) ||
        !parse_sum(parser, value))
        return false;
    if ((size_t)index < COUNT_OF(of_one)) {
        *value = of_one[index](*value);
    } else {
        double second = 0;
        if (!(take(parser, ',') || fail_syntax(parser, "a comma")) || !parse_sum(parser, &second))
            return false;
        *value = of_two[(size_t)index - COUNT_OF(of_one)](*value, second);
    }
    return take(parser, ')') || fail_syntax(parser, "a closing bracket");
}

static bool parse_measure(FormulaParser *parser, const char *name, double *value)
{
    static const char *const words[] = {"height", "width", "channels", "size"};
    const Port *port = map_get(&parser->reader->ports, name);
    if (!port || port->shape.rank == RANK_UNKNOWN)
        return yaml_fail(parser->node, parser->reader->error,
                         "'%s' is not an array whose shape is known by here", name);
    int index = 0;
    if (!find_word(parser, &(Names){"measure", words, COUNT_OF(words)}, take_word(parser), &index))
        return false;
    const Shape shape = port->shape.rank == 1 ? (Shape){2, {1, port->shape.size[0]}} : port->shape;
    const size_t along_axis = (size_t)index < shape.rank ? shape.size[index] : 1;
    *value = (double)(index == 3 ? shape_elements(shape) : along_axis);
    return true;
}

static bool parse_variable(FormulaParser *parser, const char *name, double *value)
{
    PipelineReader *reader = parser->reader;
    const YamlNode word = {.location = parser->node->location, .text = name};
    NamedNumber *variable = map_get(&reader->variables, name);
    if (!variable && !yaml_find(reader->root, "let"))
        return yaml_fail(&word, reader->error, "expected a number, not '%.80s'", name);
    if (!read_reference(reader, &word, &reader->variables, "let") || !variable ||
        (!variable->is_known && !read_double(reader, variable->node, &variable->value)))
        return false;
    variable->is_known = true;
    *value = variable->value;
    return true;
}

static bool parse_primary(FormulaParser *parser, double *value)
{
    if (take(parser, '('))
        return parse_sum(parser, value) &&
               (take(parser, ')') || fail_syntax(parser, "a closing bracket"));
    if (isdigit((unsigned char)*parser->at) || *parser->at == '.') {
        char *end = NULL;
        *value = strtod(parser->at, &end);
        const bool is_number = end > parser->at;
        parser->at = end;
        return is_number || fail_syntax(parser, "a number");
    }
    const char *name = take_word(parser);
    if (name[0] == '\0')
        return fail_syntax(parser, "a number or a name");
    if (take(parser, '('))
        return parse_call(parser, name, value);
    return take(parser, '.') ? parse_measure(parser, name, value)
                             : parse_variable(parser, name, value);
}

static bool parse_factor(FormulaParser *parser, double *value)
{
    PipelineReader *reader = parser->reader;
    if (reader->expression_depth == PIPELINE_MAX_EXPRESSION_DEPTH)
        return fail_at(reader->error, ERROR_LIMIT, parser->node->location,
                       "the expression depends on itself, or nests deeper than the limit of %d",
                       PIPELINE_MAX_EXPRESSION_DEPTH);
    reader->expression_depth++;
    const bool negative = take(parser, '-');
    const bool ok = negative ? parse_factor(parser, value) : parse_primary(parser, value);
    reader->expression_depth--;
    if (ok && negative)
        *value = -*value;
    return ok;
}

static bool parse_product(FormulaParser *parser, double *value)
{
    bool ok = parse_factor(parser, value);
    while (ok && (take(parser, '*') || take(parser, '/') || take(parser, '%'))) {
        const char sign = parser->at[-1];
        double factor = 1;
        ok = parse_factor(parser, &factor);
        *value = sign == '*'   ? *value * factor
                 : sign == '/' ? *value / factor
                               : fmod(*value, factor);
    }
    return ok;
}

static bool parse_sum(FormulaParser *parser, double *value)
{
    bool ok = parse_product(parser, value);
    while (ok && (take(parser, '+') || take(parser, '-'))) {
        const char sign = parser->at[-1];
        double term = 0;
        ok = parse_product(parser, &term);
        *value += sign == '+' ? term : -term;
    }
    return ok;
}

bool read_double(PipelineReader *reader, const YamlNode *node, double *value)
{
    if (!node || !node->text || node->text[0] == '\0')
        return yaml_get_double(node, value, reader->error);
    Error plain;
    if (!map_get(&reader->variables, node->text) && yaml_get_double(node, value, &plain))
        return true;
    FormulaParser parser = {reader, node, node->text};
    *value = 0;
    if (!parse_sum(&parser, value) || !(take(&parser, '\0') || fail_syntax(&parser, "an operator")))
        return false;
    return isfinite(*value) ||
           yaml_fail(node, reader->error, "'%.80s' has no finite value", node->text);
}

bool read_variables(PipelineReader *reader, const YamlNode *section)
{
    if (!yaml_expect_map(section, NULL, reader->error))
        return false;
    for (size_t i = 0; section && i < section->count; i++) {
        NamedNumber *variable = arena_new(reader->scratch, NamedNumber);
        variable->node = &section->items[i];
        map_put(reader->scratch, &reader->variables, variable->node->key, variable);
    }
    return true;
}

bool read_int(PipelineReader *reader, const YamlNode *node, int min, int max, int *value)
{
    double number = 0;
    if (!node || !read_double(reader, node, &number))
        return !node;
    if (number != trunc(number))
        return yaml_fail(node, reader->error, "expected a whole number, but '%.80s' is %g",
                         node->text, number);
    if (number < min || number > max)
        return fail_at(reader->error, number < min ? ERROR_INPUT : ERROR_LIMIT, node->location,
                       "%.15g is not between %d and the limit of %d", number, min, max);
    *value = (int)number;
    return true;
}

/* Returns how many numbers the node has: 0 for a NULL node, and -1 for too few or too many. */
static int count_numbers(PipelineReader *reader, const YamlNode *node, int least, int most)
{
    const size_t count = yaml_count(node);
    if (!node || (count >= (size_t)least && count <= (size_t)most))
        return (int)count;
    if (least == most)
        error_set_at(reader->error, ERROR_INPUT, node->location, "expected %d numbers, not %zu",
                     least, count);
    else
        error_set_at(reader->error, ERROR_INPUT, node->location,
                     "expected %d to %d numbers, not %zu", least, most, count);
    return -1;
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

bool read_rect(PipelineReader *reader, const YamlNode *node, Rect *rect)
{
    int numbers[4] = {0};
    const int count = read_ints(reader, node, 4, 4, numbers);
    if (count > 0)
        *rect = (Rect){numbers[0], numbers[1], numbers[2], numbers[3]};
    return count >= 0;
}

bool read_vector(PipelineReader *reader, const YamlNode *node, float value[4])
{
    float numbers[4] = {0, 0, 0, 1};
    const int count = read_floats(reader, node, 1, 4, numbers);
    for (size_t i = 0; count > 0 && i < 4; i++)
        value[i] = numbers[node->kind == YAML_LIST ? i : 0];
    return count >= 0;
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
