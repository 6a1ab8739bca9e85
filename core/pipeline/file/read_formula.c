/* Expressions, of the parameters, of the names under `let` and of the arrays' shapes. */
#include "core/pipeline/file/reader.h"

#include <ctype.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

/* It is worked out at its first use, so inputs and such names can depend on each other. */
typedef struct NamedFormula {
    const YamlNode *node;
    const Formula *formula;
} NamedFormula;

typedef struct FormulaParser {
    PipelineReader *reader;
    const YamlNode *node;
    const char *at;
} FormulaParser;

typedef VEC(const Formula *) FormulaParts;

static const Formula *fail_syntax(const FormulaParser *parser, const char *wanted)
{
    error_set_at(parser->reader->error, ERROR_INPUT, parser->node->location,
                 "in '%.80s', expected %s %s%.20s%s", parser->node->text, wanted,
                 *parser->at ? "at '" : "at the end", parser->at, *parser->at ? "'" : "");
    return NULL;
}

static bool take(FormulaParser *parser, char character)
{
    parser->at += strspn(parser->at, " \t\n");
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

const Formula *reader_apply(PipelineReader *reader, const YamlNode *node, FormulaOp op,
                            const Formula *const *operands, size_t count)
{
    size_t size = 0, weight = 0;
    for (size_t i = 0; i < count; i++) {
        size += operands[i]->size;
        weight +=
            op == FORMULA_LIST ? operands[i]->weight + operands[i]->size : operands[i]->weight;
    }
    if (weight > FORMULA_MAX_WEIGHT || (op == FORMULA_LIST && size > FORMULA_MAX_SIZE)) {
        error_set_at(reader->error, ERROR_LIMIT, node->location,
                     "the expression is past the limit of %d numbers or of %d operations",
                     FORMULA_MAX_SIZE, FORMULA_MAX_WEIGHT);
        return NULL;
    }
    if (!reader_spend(reader, node, (double)(size * sizeof(Formula))))
        return NULL;
    if (formula_operands_fit(op, operands, count))
        return formula_apply(reader->arena, op, operands, count);
    error_set_at(reader->error, ERROR_INPUT, node->location, "'%s' cannot take %zu and %zu numbers",
                 formula_op_info(op)->name, operands[0]->size, operands[count - 1]->size);
    return NULL;
}

const Formula *reader_call(PipelineReader *reader, const YamlNode *node, FormulaOp op,
                           const Formula *arguments)
{
    const FormulaOpInfo *info = formula_op_info(op);
    if (!check_count(reader, node, arguments->size, info->least, info->takes))
        return NULL;
    if (arguments->size < info->takes)
        arguments = FORMULA(reader->arena, LIST, arguments,
                            formula_constant(reader->arena, &info->usual[arguments->size],
                                             info->takes - arguments->size));
    return reader_apply(reader, node, op, &arguments, 1);
}

static const Formula *parse_sum(FormulaParser *parser);

/* Up to the closing bracket, which it takes. */
static bool parse_items(FormulaParser *parser, char closing, FormulaParts *parts)
{
    do {
        const Formula *part = parse_sum(parser);
        if (!part)
            return false;
        vec_push(parser->reader->scratch, parts, part);
    } while (take(parser, ','));
    return take(parser, closing) || fail_syntax(parser, "a closing bracket");
}

static bool find_function(const FormulaParser *parser, const char *name, FormulaOp *op)
{
    const char *words[FORMULA_OP_COUNT];
    FormulaOp ops[FORMULA_OP_COUNT];
    size_t count = 0;
    for (FormulaOp each = FORMULA_NEGATE; each <= FORMULA_PERSPECTIVE; each++) {
        ops[count] = each;
        words[count] = formula_op_info(each)->name;
        count += isalpha((unsigned char)words[count][0]) != 0;
    }
    int index = 0;
    if (!find_word(parser, &(Names){"function", words, count}, name, &index))
        return false;
    *op = ops[index];
    return true;
}

static const Formula *parse_call(FormulaParser *parser, const char *name)
{
    PipelineReader *reader = parser->reader;
    FormulaOp op = FORMULA_LIST;
    FormulaParts parts = {0};
    if (!find_function(parser, name, &op))
        return NULL;
    if (formula_op_info(op)->takes > 0) {
        const Formula *all =
            parse_items(parser, ')', &parts)
                ? reader_apply(reader, parser->node, FORMULA_LIST, parts.items, parts.count)
                : NULL;
        return all ? reader_call(reader, parser->node, op, all) : NULL;
    }
    while (parts.count < formula_op_info(op)->operands) {
        const Formula *part = parts.count == 0 || take(parser, ',')
                                  ? parse_sum(parser)
                                  : fail_syntax(parser, "a comma");
        if (!part)
            return NULL;
        vec_push(reader->scratch, &parts, part);
    }
    return take(parser, ')') ? reader_apply(reader, parser->node, op, parts.items, parts.count)
                             : fail_syntax(parser, "a closing bracket");
}

static const Formula *parse_measure(FormulaParser *parser, const char *name)
{
    static const char *const words[] = {"height", "width", "channels", "size"};
    Arena *arena = parser->reader->arena;
    const Port *port = map_get(&parser->reader->ports, name);
    if (!port || port->shape.rank == RANK_UNKNOWN) {
        error_set_at(parser->reader->error, ERROR_INPUT, parser->node->location,
                     "'%s' is not an array whose shape is known by here", name);
        return NULL;
    }
    int index = 0;
    if (!find_word(parser, &(Names){"measure", words, COUNT_OF(words)}, take_word(parser), &index))
        return NULL;
    const Formula *shape = port_shape(arena, port), *one = formula_number(arena, 1);
    if (shape->size == 1)
        shape = FORMULA(arena, LIST, one, shape);
    if (index < 3)
        return (size_t)index < shape->size ? formula_item(arena, shape, (size_t)index) : one;
    const Formula *elements = one;
    for (size_t i = 0; i < shape->size; i++)
        elements = FORMULA(arena, MULTIPLY, elements, formula_item(arena, shape, i));
    return elements;
}

static const Formula *fail_unknown(const FormulaParser *parser, const char *name)
{
    PipelineReader *reader = parser->reader;
    const YamlNode *let = yaml_find(reader->root, "let");
    const PipelineParameters *parameters = &reader->pipeline->parameters;
    Strings known = {0};
    for (size_t i = 0; i < parameters->count; i++)
        vec_push(reader->scratch, &known, parameters->items[i].name);
    for (size_t i = 0; let && i < let->count; i++)
        vec_push(reader->scratch, &known, let->items[i].key);
    const char *what = parameters->count == 0 ? "name among the let:"
                       : let                  ? "name among the parameters and let:"
                                              : "name among the parameters:";
    if (!let && parameters->count == 0)
        error_set_at(reader->error, ERROR_INPUT, parser->node->location,
                     "expected a number, not '%.80s'", name);
    else
        names_report_unknown(&(Names){what, known.items, known.count}, name, parser->node->location,
                             reader->error);
    return NULL;
}

static const Formula *parse_name(FormulaParser *parser, const char *name)
{
    PipelineReader *reader = parser->reader;
    NamedFormula *named = map_get(&reader->variables, name);
    if (!named)
        return fail_unknown(parser, name);
    const Formula *formula =
        named->formula ? NULL : read_numbers(reader, named->node, 1, FORMULA_MAX_SIZE);
    if (formula)
        named->formula = formula_named(reader->arena, formula, name);
    return named->formula;
}

static const Formula *parse_primary(FormulaParser *parser)
{
    PipelineReader *reader = parser->reader;
    if (take(parser, '(')) {
        const Formula *inner = parse_sum(parser);
        return !inner || take(parser, ')') ? inner : fail_syntax(parser, "a closing bracket");
    }
    if (take(parser, '[')) {
        FormulaParts parts = {0};
        return parse_items(parser, ']', &parts)
                   ? reader_apply(reader, parser->node, FORMULA_LIST, parts.items, parts.count)
                   : NULL;
    }
    if (isdigit((unsigned char)*parser->at) || *parser->at == '.') {
        char *end = NULL;
        const double value = strtod(parser->at, &end);
        if (end == parser->at)
            return fail_syntax(parser, "a number");
        parser->at = end;
        return formula_number(reader->arena, value);
    }
    const char *name = take_word(parser);
    if (name[0] == '\0')
        return fail_syntax(parser, "a number or a name");
    if (take(parser, '('))
        return parse_call(parser, name);
    return take(parser, '.') ? parse_measure(parser, name) : parse_name(parser, name);
}

static bool take_index(FormulaParser *parser, size_t least, size_t size, size_t *index)
{
    parser->at += strspn(parser->at, " \t");
    char *end = NULL;
    *index = strtoul(parser->at, &end, 10);
    if (!isdigit((unsigned char)*parser->at) || *index < least || *index >= size)
        return fail_syntax(parser, arena_format(parser->reader->scratch, "an index from %zu to %zu",
                                                least, size - 1));
    parser->at = end;
    return true;
}

/* v[2], or v[0..2]. */
static const Formula *parse_slices(FormulaParser *parser)
{
    const Formula *whole = parse_primary(parser);
    while (whole && take(parser, '[')) {
        size_t first = 0;
        if (!take_index(parser, 0, whole->size, &first))
            return NULL;
        size_t last = first;
        if (take(parser, '.') && !((take(parser, '.') || fail_syntax(parser, "two dots")) &&
                                   take_index(parser, first, whole->size, &last)))
            return NULL;
        whole = take(parser, ']')
                    ? formula_slice(parser->reader->arena, whole, first, last - first + 1)
                    : fail_syntax(parser, "a closing bracket");
    }
    return whole;
}

static const Formula *parse_factor(FormulaParser *parser)
{
    PipelineReader *reader = parser->reader;
    if (reader->expression_depth == PIPELINE_MAX_EXPRESSION_DEPTH) {
        error_set_at(reader->error, ERROR_LIMIT, parser->node->location,
                     "the expression depends on itself, or nests deeper than the limit of %d",
                     PIPELINE_MAX_EXPRESSION_DEPTH);
        return NULL;
    }
    reader->expression_depth++;
    const bool is_negative = take(parser, '-');
    const Formula *factor = is_negative ? parse_factor(parser) : parse_slices(parser);
    reader->expression_depth--;
    return factor && is_negative ? reader_apply(reader, parser->node, FORMULA_NEGATE, &factor, 1)
                                 : factor;
}

static const Formula *join(const FormulaParser *parser, FormulaOp op, const Formula *left,
                           const Formula *right)
{
    if (!right)
        return NULL;
    const Formula *const both[] = {left, right};
    const bool is_product =
        op == FORMULA_MULTIPLY && formula_operands_fit(FORMULA_PRODUCT, both, 2);
    return reader_apply(parser->reader, parser->node, is_product ? FORMULA_PRODUCT : op, both, 2);
}

static const Formula *parse_product(FormulaParser *parser)
{
    const Formula *product = parse_factor(parser);
    while (product && (take(parser, '*') || take(parser, '/') || take(parser, '%'))) {
        const char sign = parser->at[-1];
        const FormulaOp op = sign == '*'   ? FORMULA_MULTIPLY
                             : sign == '/' ? FORMULA_DIVIDE
                                           : FORMULA_REMAINDER;
        product = join(parser, op, product, parse_factor(parser));
    }
    return product;
}

static const Formula *parse_sum(FormulaParser *parser)
{
    const Formula *sum = parse_product(parser);
    while (sum && (take(parser, '+') || take(parser, '-'))) {
        const FormulaOp op = parser->at[-1] == '+' ? FORMULA_ADD : FORMULA_SUBTRACT;
        sum = join(parser, op, sum, parse_product(parser));
    }
    return sum;
}

const Formula *read_expression(PipelineReader *reader, const YamlNode *node)
{
    FormulaParser parser = {reader, node, node->text};
    const Formula *formula = parse_sum(&parser);
    if (formula && !take(&parser, '\0'))
        return fail_syntax(&parser, "an operator");
    for (size_t i = 0; formula && !formula_varies(formula) && i < formula->size; i++) {
        if (!isfinite(formula->value[i])) {
            error_set_at(reader->error, ERROR_INPUT, node->location, "'%.80s' has no finite value",
                         node->text);
            return NULL;
        }
    }
    return formula;
}

void reader_define(PipelineReader *reader, const YamlNode *node, const Formula *formula)
{
    NamedFormula *named = arena_new(reader->scratch, NamedFormula);
    *named = (NamedFormula){node, formula};
    map_put(reader->scratch, &reader->variables, node->key, named);
}

bool read_variables(PipelineReader *reader, const YamlNode *section)
{
    if (!yaml_expect_map(section, NULL, reader->error))
        return false;
    for (size_t i = 0; section && i < section->count; i++)
        reader_define(reader, &section->items[i], NULL);
    return true;
}
