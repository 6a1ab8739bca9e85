#include "migrate/emit/ship/formulas.h"

#include <math.h>
#include <string.h>

/* A longer expression gets a variable. */
enum { LONGEST_EXPRESSION = 60 };

/* What stands for each operation, unless it is an operator. */
static const char *const functions[FORMULA_OP_COUNT] = {
    [FORMULA_REMAINDER] = "fmod",
    [FORMULA_MIN] = "fmin",
    [FORMULA_MAX] = "fmax",
    [FORMULA_ABS] = "fabs",
    [FORMULA_CEIL] = "ceil",
    [FORMULA_FLOOR] = "floor",
    [FORMULA_ROUND] = "rint",
    [FORMULA_SQRT] = "sqrt",
    [FORMULA_LOG2] = "log2",
    [FORMULA_POW2] = "glrt_power_of_two",
    [FORMULA_SIN] = "sin",
    [FORMULA_COS] = "cos",
    [FORMULA_PRODUCT] = "glrt_matrix_product",
    [FORMULA_INVERSE] = "glrt_matrix_inverse",
    [FORMULA_TRANSPOSE] = "glrt_matrix_transpose",
    [FORMULA_NORMAL_MATRIX] = "glrt_normal_matrix",
    [FORMULA_NORMAL_SCALE] = "glrt_normal_scale",
    [FORMULA_NORMALIZE] = "glrt_vector_normalize",
    [FORMULA_TRANSLATE] = "GLRT_CALL_TRANSLATE",
    [FORMULA_SCALE] = "GLRT_CALL_SCALE",
    [FORMULA_ROTATE] = "GLRT_CALL_ROTATE",
    [FORMULA_ORTHO] = "GLRT_CALL_ORTHO",
    [FORMULA_FRUSTUM] = "GLRT_CALL_FRUSTUM",
    [FORMULA_PERSPECTIVE] = "glrt_matrix_perspective",
};

_Static_assert(FORMULA_OP_COUNT == 34, "a new operation needs its C above");

static Arena *arena_of(const FormulaWriter *writer)
{
    return writer->code->text.arena;
}

/* Goes through lists and slices to the formula that gives the number. */
static const Formula *source_of(const Formula *formula, size_t *index)
{
    while (formula->op == FORMULA_LIST || formula->op == FORMULA_SLICE) {
        const Formula *const *operand = formula->operands;
        if (formula->op == FORMULA_SLICE)
            *index += formula->index;
        for (; *index >= (*operand)->size; operand++)
            *index -= (*operand)->size;
        formula = *operand;
    }
    return formula;
}

/* What has been written for a node's number, or for all of them if `index` is its size. */
static const char **known_text(FormulaWriter *writer, const Formula *formula, size_t index)
{
    MapEntry *entry = map_enter(arena_of(writer), &writer->known, ADDRESS_KEY(formula));
    if (!entry->value)
        entry->value = arena_alloc(arena_of(writer), formula->size + 1, sizeof(const char *));
    return (const char **)entry->value + index;
}

/* The name of the variable for `value`. Sets `is_new` unless one holds that already. */
static const char *variable_for(FormulaWriter *writer, const Formula *formula, const char *value,
                                bool *is_new)
{
    Arena *arena = arena_of(writer);
    MapEntry *entry =
        map_enter(arena, &writer->known, bytes_of_string(arena_format(arena, "holds %s;", value)));
    const char *name = formula->name ? formula->name : formula_op_info(formula->op)->name;
    *is_new = !entry->value;
    if (*is_new)
        entry->value = (void *)c_identifier(arena, &writer->names, "value", name ? name : "");
    return entry->value;
}

static const char *held(FormulaWriter *writer, const Formula *formula, const char *expression)
{
    bool is_new;
    const char *name = variable_for(writer, formula, expression, &is_new);
    if (is_new)
        code_line(writer->code, "const double %s = %s;", name, expression);
    return name;
}

static const char *parameter_number(FormulaWriter *writer, const Formula *formula, size_t index)
{
    const char *name = writer->parameter(writer->context, formula->index);
    return formula->size > 1 ? arena_format(arena_of(writer), "%s[%zu]", name, index) : name;
}

static const char *number_of(FormulaWriter *writer, const Formula *formula, size_t index);

static const char *operation_on(FormulaWriter *writer, const Formula *formula, size_t index)
{
    Arena *arena = arena_of(writer);
    const Formula *first = formula->operands[0], *last = formula->operands[formula->count - 1];
    const char *function = functions[formula->op];
    if (formula->op == FORMULA_SINGLE)
        return arena_format(arena, "(double)%s", c_formula_float(writer, first, index));
    const char *a = number_of(writer, first, index % first->size);
    const char *b = number_of(writer, last, index % last->size);
    writer->needs_matrices |= formula->op == FORMULA_POW2;
    if (formula->count == 1)
        return arena_format(arena, function ? "%s(%s)" : "(%s%s)", function ? function : "-", a);
    return function ? arena_format(arena, "%s(%s, %s)", function, a, b)
                    : arena_format(arena, "(%s %s %s)", a, formula_op_info(formula->op)->name, b);
}

static const char *number_of(FormulaWriter *writer, const Formula *formula, size_t index)
{
    Arena *arena = arena_of(writer);
    formula = source_of(formula, &index);
    if (formula->op == FORMULA_CONSTANT) {
        const char *literal = c_double(arena, formula->value[index]);
        return *literal == '-' ? arena_format(arena, "(%s)", literal) : literal;
    }
    if (formula->op == FORMULA_PARAMETER)
        return arena_format(arena, "(double)%s", parameter_number(writer, formula, index));
    if (formula->op >= FORMULA_PRODUCT)
        return arena_format(arena, "(double)%s[%zu]", c_formula_floats(writer, formula), index);
    const char **known = known_text(writer, formula, index);
    if (!*known) {
        *known = operation_on(writer, formula, index);
        if (formula->name || strlen(*known) > LONGEST_EXPRESSION)
            *known = held(writer, formula, *known);
    }
    return *known;
}

const char *c_formula(FormulaWriter *writer, const Formula *formula, size_t index)
{
    formula = source_of(formula, &index);
    const char *number = number_of(writer, formula, index);
    const bool is_operator = formula->op >= FORMULA_NEGATE && formula->op <= FORMULA_DIVIDE;
    return is_operator && *number == '(' ? held(writer, formula, number) : number;
}

const char *c_formula_float(FormulaWriter *writer, const Formula *formula, size_t index)
{
    Arena *arena = arena_of(writer);
    formula = source_of(formula, &index);
    if (formula->op == FORMULA_CONSTANT)
        return c_floats(arena, &(float){(float)formula->value[index]}, 1);
    if (formula->op == FORMULA_PARAMETER)
        return arena_format(arena, "%s%s", formula->is_whole ? "(float)" : "",
                            parameter_number(writer, formula, index));
    if (formula->op == FORMULA_SINGLE)
        return c_formula_float(writer, formula->operands[0], index);
    if (formula->op >= FORMULA_PRODUCT)
        return arena_format(arena, "%s[%zu]", c_formula_floats(writer, formula), index);
    return arena_format(arena, "(float)%s", number_of(writer, formula, index));
}

static const char *listed_floats(FormulaWriter *writer, const Formula *formula)
{
    Text numbers = {.arena = arena_of(writer)};
    for (size_t i = 0; i < formula->size; i++)
        text_format(&numbers, "%s%s", i > 0 ? ", " : "", c_formula_float(writer, formula, i));
    bool is_new;
    const char *name = variable_for(
        writer, formula, arena_format(numbers.arena, "{%s}", text_string(&numbers)), &is_new);
    if (is_new)
        code_line(writer->code, "const float %s[%zu] = {%s};", name, formula->size,
                  text_string(&numbers));
    return name;
}

static const char *computed_floats(FormulaWriter *writer, const Formula *formula)
{
    Arena *arena = arena_of(writer);
    const char *first = c_formula_floats(writer, formula->operands[0]);
    const char *call = arena_format(arena, "%s(%s", functions[formula->op], first);
    if (formula->op == FORMULA_PRODUCT)
        call = arena_format(arena, "%s(%s, %s",
                            formula->size == 4 ? "glrt_matrix_transform" : functions[formula->op],
                            first, c_formula_floats(writer, formula->operands[1]));
    if (formula->op >= FORMULA_TRANSLATE)
        call = arena_format(arena, "glrt_matrix_of_call(%s, %s", functions[formula->op], first);
    if (formula->op == FORMULA_PERSPECTIVE)
        call = arena_format(arena, "glrt_matrix_build(&%s, %s, %zuU", functions[formula->op], first,
                            formula->operands[0]->size);
    bool is_new;
    const char *name = variable_for(writer, formula, call, &is_new);
    if (is_new) {
        code_line(writer->code, "float %s[%zu];", name, formula->size);
        code_line(writer->code, "%s, %s);", call, name);
    }
    writer->needs_matrices = true;
    return name;
}

const char *c_formula_floats(FormulaWriter *writer, const Formula *formula)
{
    if (formula->op == FORMULA_PARAMETER && !formula->is_whole && formula->size > 1)
        return writer->parameter(writer->context, formula->index);
    const char **known = known_text(writer, formula, formula->size);
    if (!*known)
        *known = formula->op >= FORMULA_PRODUCT ? computed_floats(writer, formula)
                                                : listed_floats(writer, formula);
    return *known;
}

const char *c_formula_within(FormulaWriter *writer, const Formula *formula, double low, double high)
{
    Text text = {.arena = arena_of(writer)};
    for (size_t i = 0; i < 2 * formula->size; i++) {
        const double end = i % 2 ? high : low;
        if (isfinite(end))
            text_format(&text, "%s(%s %s %s)", text.size > 0 ? " && " : "",
                        c_formula(writer, formula, i / 2),
                        i % 2 ? "<=" : ">=", c_double(text.arena, end));
    }
    return text.size > 0 ? text_string(&text) : "true";
}
