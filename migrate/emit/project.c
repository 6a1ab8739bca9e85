/* Emits what surrounds the pipeline's own code: the self-test, the Makefile and the README. */
#include "migrate/emit/emitter.h"

#include "core/level/texels.h"
#include "migrate/emit/ship/sha256.h"
#include "migrate/emit/ship/switches.h"

#include <string.h>

typedef struct Project {
    Emitter *emitter;
    Map files;      /* from an array to its file in data/ */
    Code variables; /* the parts of selftest.c */
    Code cases;
} Project;

/* The statements of one case. */
typedef struct TestCode {
    Code loads;
    Code calls;
    Code checks;
} TestCode;

static const char *variable_of(Project *project, const char *role, const Port *port,
                               ElementType type)
{
    Emitter *emitter = project->emitter;
    const char *key = arena_format(emitter->arena, "test %s %zu %d", role, port->index, type);
    const char *name = map_get(&emitter->made, key);
    if (!name) {
        name = emit_identifier(emitter, role, port->name);
        map_put(emitter->arena, &emitter->made, key, (void *)name);
        code_line(&project->variables, "static %s %s[%s];", c_scalar_type(type), name,
                  emitter->ports[port->index].count);
    }
    return name;
}

/* Has the self-test fill an array from a file. Cases with the same data share the file. */
static const char *add_data(Project *project, TestCode *code, const char *role, const Port *port,
                            const Array *array)
{
    Emitter *emitter = project->emitter;
    Arena *arena = emitter->arena;
    const char *variable = variable_of(project, role, port, array->type);
    const Bytes bytes = {array->data, array_bytes(array)};
    const char *key = arena_format(arena, "%s %s", variable, sha256_text(arena, bytes));
    const char *file = map_get(&project->files, key);
    if (!file) {
        file = c_identifier(arena, &project->files, "", variable);
        map_put(arena, &project->files, key, (void *)file);
        ship_file(&emitter->shipment, arena_format(arena, "data/%s.bin", file), bytes);
    }
    code_line(&code->loads, "loaded &= load_data(program, \"%s.bin\", %s, %zu);", file, variable,
              bytes.size);
    return variable;
}

static bool fits(const Port *port, const Array *array, Error *error)
{
    return array_scalars(array) == array_scalars(&(Array){port->type, port->shape, NULL}) ||
           fail_at(error, ERROR_INPUT, port->location, "the data for '%s' is not of its size",
                   port->name);
}

static bool add_input(Project *project, TestCode *code, const SelfTest *test, const Port *port,
                      Error *error)
{
    Emitter *emitter = project->emitter;
    const Array *given = arrays_find(&test->inputs, port->name);
    if (!given && !port->data) {
        error_set_at(error, ERROR_INPUT, port->location,
                     "the input '%s' has no data for the self-test", port->name);
        error_hint(error, "Give it with --input %s=FILE.", port->name);
        return false;
    }
    const Array *array =
        array_convert(emitter->arena, given ? given : port->data, port->type, error);
    if (!array || !fits(port, array, error))
        return false;
    code_line(&code->calls, "%s(%s);", emitter->ports[port->index].function,
              add_data(project, code, "given", port, array));
    return true;
}

static bool add_golden(Project *project, TestCode *code, const SelfTest *test,
                       const EmitGolden *golden, Error *error)
{
    Emitter *emitter = project->emitter;
    Arena *arena = emitter->arena;
    const Port *port = golden->port;
    if (!fits(port, golden->values, error))
        return false;
    const char *values = add_data(project, code, "expected", port, golden->values);
    const char *result = variable_of(project, "result", port, port->type);
    const char *name = emit_identifier(emitter, "golden", port->name);
    const char *title = arena_format(arena, "%s%s%s%s", port->name, test->name ? " at " : "",
                                     test->name ? test->name : "",
                                     golden->is_recorded ? " (as glstep ran it)" : "");
    const Tolerance tolerance = golden->tolerance;
    const PixelRows rows = array_pixel_rows(golden->values, tolerance_is_for_pictures(tolerance));
    Code *table = &project->variables;
    code_line(table, "static const Golden %s = {", name);
    code_line(table, ".name = %s, .values = %s, .type = %s, .count = %zu,", c_string(arena, title),
              values, c_scalar_tag(element_scalar(golden->values->type)),
              array_scalars(golden->values));
    code_line(table, ".width = %zu, .channels = %zu,", rows.width, rows.channels);
    code_line(table, ".tolerance = {.absolute = %s, .relative = %s, .edges = %s, .l2 = %s,",
              c_double(arena, tolerance.absolute), c_double(arena, tolerance.relative),
              c_double(arena, tolerance.edges), c_double(arena, tolerance.l2));
    code_line(table, "    .flips = %s, .coverage = %s},", c_double(arena, tolerance.flips),
              c_double(arena, tolerance.coverage));
    code_line(table, "};");
    code_line(&code->checks, "%s(%s);", emitter->ports[port->index].function, result);
    code_line(&code->checks, "passed &= compare(&%s, %s, %s);", name,
              c_scalar_tag(element_scalar(port->type)), result);
    return true;
}

static void add_values(const Emitter *emitter, Code *code, const PipelineParameters *values)
{
    Arena *arena = emitter->arena;
    for (size_t i = 0; i < values->count; i++) {
        const PipelineParameter *parameter = &values->items[i];
        const char *numbers = emit_parameter_values(arena, parameter);
        if (parameter->size > 1)
            numbers = arena_format(arena, "(const %s[]){%s}", parameter->is_int ? "int" : "float",
                                   numbers);
        code_line(code, "if (!%s(%s))", emitter->setters[i], numbers);
        code_line(code, "    return failure();");
    }
}

static bool add_case(Project *project, const SelfTest *test, size_t number, Error *error)
{
    Emitter *emitter = project->emitter;
    Arena *arena = emitter->arena;
    TestCode code = {code_new(arena, 1), code_new(arena, 1), code_new(arena, 1)};
    add_values(emitter, &code.calls, &test->pipeline->parameters);
    for (size_t i = 0; i < test->pipeline->ports.count; i++) {
        const Port *port = test->pipeline->ports.items[i];
        if (port->kind == PORT_INPUT && !add_input(project, &code, test, port, error))
            return false;
    }
    for (size_t i = 0; i < test->goldens.count; i++) {
        if (!add_golden(project, &code, test, &test->goldens.items[i], error))
            return false;
    }
    // clang-format off
    const char *const values[] = {
        "name", emitter->name,
        "number", arena_format(arena, "%zu", number),
        "loads", text_string(&code.loads.text),
        "calls", text_string(&code.calls.text),
        "checks", text_string(&code.checks.text),
        NULL,
    };
    // clang-format on
    text_add(&project->cases.text,
             template_fill(arena, embedded_text(emit_templates, "case.txt"), values));
    return true;
}

/* The self-test judges with the very text that glstep does. The first line of each file of the rule
 * includes its header, whose text is now in compare.h. */
static void add_comparison(Emitter *emitter)
{
    Arena *arena = emitter->arena;
    const char *header = arena_format(arena, "%s\n%s", embedded_text(emit_templates, "rule.h"),
                                      embedded_text(emit_templates, "compare.h"));
    const char *source =
        arena_format(arena, "%s%s%s", embedded_text(emit_templates, "compare.c"),
                     strchr(embedded_text(emit_templates, "rule.c"), '\n') + 1,
                     strchr(embedded_text(emit_templates, "rule_pictures.c"), '\n') + 1);
    ship_file(&emitter->shipment, "compare.h", bytes_of_string(header));
    ship_file(&emitter->shipment, "compare.c", bytes_of_string(source));
}

bool emit_project(Emitter *emitter, Error *error)
{
    static const char *const files[][2] = {
        {"selftest.txt", "selftest.c"}, {"Makefile.txt", "Makefile"}, {"README.txt", "README.md"}};
    Arena *arena = emitter->arena;
    Project project = {emitter, .variables = code_new(arena, 0), .cases = code_new(arena, 0)};
    Code order = code_new(arena, 1);
    for (size_t i = 0; i < emitter->job->tests.count; i++) {
        if (!add_case(&project, &emitter->job->tests.items[i], i + 1, error))
            return false;
        code_line(&order, "case_%zu,", i + 1);
    }
    const bool deletes = level_has(emitter->level, FEATURE(DELETION));
    // clang-format off
    const char *const values[] = {
        "name", emitter->name,
        "api", ship_api_name(emitter->level),
        "shaders", ship_readme_section(&emitter->shipment),
        "needs", emitter->needs ? arena_format(arena, "\n%s\n", emit_needs_text(emitter)) : "",
        "checking", emitter->has_checkers ? embedded_text(emit_templates, "README-checking.txt") : "",
        "desktop", c_bool(emitter->desktop),
        "variables", text_string(&project.variables.text),
        "cases", text_string(&project.cases.text),
        "order", text_string(&order.text),
        "destroy", deletes ? arena_format(arena, "    %s_destroy();\n", emitter->name) : "",
        NULL,
    };
    // clang-format on
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        const char *text =
            switches_settle(&emitter->shipment, embedded_text(emit_templates, files[i][0]));
        ship_file(&emitter->shipment, files[i][1],
                  bytes_of_string(template_fill(arena, text, values)));
    }
    add_comparison(emitter);
    return true;
}
