/* Emits parameters: their setters, the check of their conditions, and what they change. */
#include "migrate/emit/emitter.h"

#include <float.h>

static const char *parameter_variable(void *context, size_t index)
{
    return ((const Emitter *)context)->parameters[index];
}

FormulaBlock *emit_formula_block(Emitter *emitter)
{
    FormulaBlock *block = arena_new(emitter->arena, FormulaBlock);
    block->code = code_new(emitter->arena, 1);
    block->writer = (FormulaWriter){&block->code, parameter_variable, .context = emitter};
    return block;
}

/* Equal parts get one number, so that a key stays short however often a part is shared. */
static size_t formula_number_among_equals(Emitter *emitter, const Formula *formula)
{
    Arena *arena = emitter->arena;
    const char *address = arena_format(arena, "formula at %p", (const void *)formula);
    size_t *number = map_get(&emitter->made, address);
    if (number)
        return *number;
    Text key = {.arena = arena};
    text_format(&key, "formula %d %zu %zu", formula->op, formula->size, formula->index);
    if (formula->op == FORMULA_CONSTANT)
        text_append(&key, formula->value, formula->size * sizeof *formula->value);
    for (size_t i = 0; i < formula->count; i++)
        text_format(&key, " %zu", formula_number_among_equals(emitter, formula->operands[i]));
    MapEntry *entry = map_enter(arena, &emitter->made, text_bytes(&key));
    if (!entry->value)
        entry->value = arena_copy(arena, &emitter->made.count, sizeof *number);
    number = entry->value;
    map_put(arena, &emitter->made, address, number);
    return *number;
}

const char *emit_formula_key(Emitter *emitter, const Formula *formula)
{
    return formula
               ? arena_format(emitter->arena, "#%zu", formula_number_among_equals(emitter, formula))
               : "";
}

void emit_update(Emitter *emitter, const char *place, const char *type, const Formula *formula,
                 size_t index)
{
    FormulaBlock *updates = emitter->updates;
    if (!formula || !formula_varies(formula_item(emitter->arena, formula, index)))
        return;
    if (string_equal(type, "GLfloat")) {
        const char *value = c_formula_float(&updates->writer, formula, index);
        code_line(&updates->code, "%s = %s;", place, value);
    } else {
        const char *value = c_formula(&updates->writer, formula, index);
        static const char widening[] = "(double)";
        code_line(&updates->code, "%s = (%s)%s;", place, type,
                  string_starts_with(value, widening) ? value + sizeof widening - 1 : value);
    }
}

void emit_rect_update(Emitter *emitter, TableKind kind, const char *rect, const Formula *formula)
{
    static const char *const fields[] = {"x", "y", "width", "height"};
    for (size_t i = 0; formula && i < formula->size; i++)
        emit_update(emitter, arena_format(emitter->arena, "%s.%s", rect, fields[i]), "GLint",
                    formula, i);
    emitter->tables[kind].varies |= formula != NULL;
}

static const char *c_value(Arena *arena, const PipelineParameter *parameter, double value)
{
    return parameter->is_int ? arena_format(arena, "%.0f", value)
                             : c_floats(arena, &(float){(float)value}, 1);
}

static const char *c_type(const PipelineParameter *parameter)
{
    return parameter->is_int ? "int" : "float";
}

const char *emit_parameter_values(Arena *arena, const PipelineParameter *parameter)
{
    Text text = {.arena = arena};
    for (size_t i = 0; i < parameter->size; i++)
        text_format(&text, "%s%s", i > 0 ? ", " : "",
                    c_value(arena, parameter, parameter->value[i]));
    return text_string(&text);
}

void emit_name_parameters(Emitter *emitter)
{
    Arena *arena = emitter->arena;
    const PipelineParameters *parameters = &emitter->pipeline->parameters;
    for (size_t i = 0; i < parameters->count; i++) {
        const PipelineParameter *parameter = &parameters->items[i];
        emitter->setters[i] =
            emit_identifier(emitter, arena_format(arena, "%s_set", emitter->name), parameter->name);
        emitter->parameters[i] = emit_identifier(emitter, "parameter", parameter->name);
        const char *values = emit_parameter_values(arena, parameter);
        if (parameter->size > 1)
            code_line(&emitter->variables, "static %s %s[%zu] = {%s};", c_type(parameter),
                      emitter->parameters[i], parameter->size, values);
        else
            code_line(&emitter->variables, "static %s %s = %s;", c_type(parameter),
                      emitter->parameters[i], values);
    }
    if (parameters->count > 0)
        code_line(&emitter->variables, "static bool tables_are_current;");
}

static void add_function(Emitter *emitter, const char *name, const FormulaBlock *body)
{
    code_blank(&emitter->functions);
    code_line(&emitter->functions, "static void %s(void)", name);
    code_line(&emitter->functions, "{");
    code_append(&emitter->functions, &body->code);
    code_line(&emitter->functions, "}");
    emitter->needs_matrices |= body->writer.needs_matrices;
}

static FormulaBlock *condition_checks(Emitter *emitter)
{
    enum { LONGEST_TEXT = 400 };
    Arena *arena = emitter->arena;
    const Conditions conditions = pipeline_all_conditions(arena, emitter->pipeline);
    FormulaBlock *block = emit_formula_block(emitter);
    for (size_t i = 0; i < conditions.count; i++) {
        const Condition *condition = &conditions.items[i];
        const char *holds =
            c_formula_within(&block->writer, condition->formula, condition->low, condition->high);
        const char *text =
            arena_format(arena, "they must have %.*s%s%.*s", LONGEST_TEXT,
                         condition_text(arena, condition), condition->reason ? ", so that " : "",
                         LONGEST_TEXT, condition->reason ? condition->reason : "");
        code_line(&block->code, "if (!(%s)) {", holds);
        code_line(&block->code, "glrt_fail(&rt, GLRT_OUT_OF_RANGE, \"the parameters\", %s);",
                  c_string(arena, text));
        code_line(&block->code, "}");
    }
    return block;
}

void emit_parameter_functions(Emitter *emitter)
{
    if (emitter->pipeline->parameters.count == 0)
        return;
    add_function(emitter, "check_conditions", condition_checks(emitter));
    add_function(emitter, "compute_tables", emitter->updates);
    text_format(&emitter->functions.text, "\n%s", embedded_text(emit_templates, "update.txt"));
}

static const char *range_text(Arena *arena, const PipelineParameter *parameter)
{
    if (parameter->low <= -FLT_MAX && parameter->high >= FLT_MAX)
        return "finite";
    return arena_format(arena, "from %.9g to %.9g", parameter->low, parameter->high);
}

/* `place` and `value` are one number of the variable, and of the argument. */
static void add_refusals(const Emitter *emitter, Code *code, const PipelineParameter *parameter,
                         const char *place, const char *value)
{
    Arena *arena = emitter->arena;
    code_line(code, "if (!((%s >= %s) && (%s <= %s))) {", value,
              c_value(arena, parameter, parameter->low), value,
              c_value(arena, parameter, parameter->high));
    code_line(code, "glrt_fail(&rt, GLRT_OUT_OF_RANGE, \"%s\", \"it must be %s\");",
              parameter->name, range_text(arena, parameter));
    code_line(code, "}");
    if (!parameter_sizes_textures(emitter->pipeline, parameter))
        return;
    code_line(code, "if (is_ready && (%s != %s)) {", value, place);
    code_line(code,
              "glrt_fail(&rt, GLRT_NOT_READY, \"%s\", \"it sizes textures, so it must be set "
              "before init\");",
              parameter->name);
    code_line(code, "}");
}

static void emit_setter(Emitter *emitter, Code *header, const PipelineParameter *parameter)
{
    Arena *arena = emitter->arena;
    const char *variable = emitter->parameters[parameter->index];
    const bool is_list = parameter->size > 1;
    code_comment(header, "%s: %s%s%s.%s", parameter->name,
                 is_list ? arena_format(arena, "%zu numbers, each ", parameter->size) : "",
                 range_text(arena, parameter),
                 is_list ? "" : arena_format(arena, ", at first %.9g", parameter->value[0]),
                 parameter_sizes_textures(emitter->pipeline, parameter)
                     ? " It sizes textures, so it can be changed only before init."
                     : "");
    Code *code =
        emit_public(emitter, header,
                    arena_format(arena, is_list ? "bool %s(const %s *values)" : "bool %s(%s value)",
                                 emitter->setters[parameter->index], c_type(parameter)));
    code_line(code, "glrt_forget(&rt);");
    if (is_list)
        code_line(code, "for (size_t i = 0U; i < %zuU; i++) {", parameter->size);
    add_refusals(emitter, code, parameter,
                 is_list ? arena_format(arena, "%s[i]", variable) : variable,
                 is_list ? "values[i]" : "value");
    if (is_list)
        code_line(code, "}");
    code_line(code, "if (glrt_is_ok(&rt)) {");
    if (is_list)
        code_line(code, "(void)memcpy(%s, values, sizeof(%s));", variable, variable);
    else
        code_line(code, "%s = value;", variable);
    code_line(code, "tables_are_current = false;");
    code_line(code, "}");
    code_line(code, "return glrt_is_ok(&rt);");
    code_line(code, "}");
}

void emit_setters(Emitter *emitter, Code *header)
{
    const PipelineParameters *parameters = &emitter->pipeline->parameters;
    if (parameters->count > 0) {
        code_comment(header, "A setter refuses a value outside its range, and then keeps the old "
                             "one. The next call that does GL work checks what must hold of the "
                             "values together.");
        code_blank(header);
    }
    for (size_t i = 0; i < parameters->count; i++)
        emit_setter(emitter, header, &parameters->items[i]);
}
