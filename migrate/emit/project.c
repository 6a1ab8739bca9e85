/* Emits what surrounds the pipeline's own code: the self-test, the Makefile and the README. */
#include "migrate/emit/emitter.h"

#include "core/binary/container.h"

#include <string.h>

static const struct {
    const char *api;
    const char *library; /* the Makefile's settings */
} levels[LEVEL_COUNT] = {
    {"OpenGL 1.3", "GL_LIBS ?= -lGL\n"},
    {"OpenGL 2.0", "GL_LIBS ?= -lGL\n"},
    {"OpenGL ES 2.0", "GL_LIBS ?= -lGLESv2\n"},
    {"OpenGL SC 2.0",
     "\n# These suit a desktop. Set both for a vendor's SC library, or for glstep's strict layer:\n"
     "#   make GL_CFLAGS=\"$(pkg-config --cflags glstep-sc2)\" GL_LIBS=\"$(pkg-config --libs "
     "glstep-sc2)\"\n"
     "GL_CFLAGS ?= -Idesktop\nGL_LIBS ?= -lGLESv2\n"},
};

typedef struct Project {
    Emitter *emitter;
    Bundle *bundle;
    Code variables; /* the parts of selftest.c */
    Code loads;
    Code uploads;
    Code checks;
} Project;

static void add_file(const Project *project, const char *name, Bytes contents)
{
    vec_push(project->emitter->arena, project->bundle, (BundleFile){name, contents});
}

/* Declares an array, and has the self-test fill it from a file. */
static const char *add_data(Project *project, const char *role, const Port *port,
                            const Array *array)
{
    Emitter *emitter = project->emitter;
    const char *name = emit_identifier(emitter, role, port->name);
    add_file(project, arena_format(emitter->arena, "data/%s.bin", name),
             (Bytes){array->data, array_bytes(array)});
    code_line(&project->variables, "static %s %s[%s];", c_scalar_type(array->type), name,
              emitter->ports[port->index].count);
    code_line(&project->loads, "loaded &= load_data(program, \"%s.bin\", %s, sizeof %s);", name,
              name, name);
    return name;
}

static bool fits(const Port *port, const Array *array, Error *error)
{
    return array_scalars(array) == array_scalars(&(Array){port->type, port->shape, NULL}) ||
           fail_at(error, ERROR_INPUT, port->location, "the data for '%s' is not of its size",
                   port->name);
}

static bool add_input(Project *project, const SelfTest *test, const Port *port, Error *error)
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
    code_line(&project->uploads, "%s(%s);", emitter->ports[port->index].function,
              add_data(project, "given", port, array));
    return true;
}

static bool add_golden(Project *project, const EmitGolden *golden, Error *error)
{
    Emitter *emitter = project->emitter;
    Arena *arena = emitter->arena;
    const Port *port = golden->port;
    const EmittedPort *emitted = &emitter->ports[port->index];
    if (!fits(port, golden->values, error))
        return false;
    const char *values = add_data(project, "expected", port, golden->values);
    const char *result = emit_identifier(emitter, "result", port->name);
    const char *name = emit_identifier(emitter, "golden", port->name);
    const char *title =
        arena_format(arena, "%s%s", port->name, golden->is_recorded ? " (as glstep ran it)" : "");
    const Tolerance tolerance = golden->tolerance;
    const PixelRows rows = array_pixel_rows(golden->values, tolerance_is_for_pictures(tolerance));
    Code *code = &project->variables;
    code_line(code, "static %s %s[%s];", c_scalar_type(port->type), result, emitted->count);
    code_line(code, "static const Golden %s = {", name);
    code_line(code, ".name = %s, .values = %s, .type = %s, .count = %s,", c_string(arena, title),
              values, c_scalar_tag(golden->values->type), emitted->count);
    code_line(code, ".width = %zu, .channels = %zu,", rows.width, rows.channels);
    code_line(code, ".tolerance = {.absolute = %s, .relative = %s, .edges = %s, .l2 = %s,",
              c_double(arena, tolerance.absolute), c_double(arena, tolerance.relative),
              c_double(arena, tolerance.edges), c_double(arena, tolerance.l2));
    code_line(code, "    .flips = %s, .coverage = %s},", c_double(arena, tolerance.flips),
              c_double(arena, tolerance.coverage));
    code_line(code, "};");
    code_line(&project->checks, "%s(%s);", emitted->function, result);
    code_line(&project->checks, "passed &= compare(&%s, %s, %s);", name, c_scalar_tag(port->type),
              result);
    return true;
}

/* Replaces each ${key}. `values` holds keys and values in turn, and ends with NULL. */
static Bytes fill(Arena *arena, const char *file, const char *const *values)
{
    Text out = {.arena = arena};
    const char *text = embedded_text(emit_templates, file);
    for (const char *mark; (mark = strstr(text, "${")); text = strchr(mark, '}') + 1) {
        text_append(&out, text, (size_t)(mark - text));
        const char *key = arena_copy(arena, mark + 2, strcspn(mark + 2, "}"));
        for (size_t i = 0; values[i]; i += 2) {
            if (string_equal(values[i], key))
                text_add(&out, values[i + 1]);
        }
    }
    text_add(&out, text);
    return text_bytes(&out);
}

/* A vendor's compiler needs the shaders as files. By the containers, capture tells which shaders
 * each binary is of. */
static const char *add_sc_files(const Project *project)
{
    const Emitter *emitter = project->emitter;
    Arena *arena = emitter->arena;
    const char *driver = "";
    for (size_t i = 0; i < emitter->pipeline->programs.count; i++) {
        const Program *program = emitter->pipeline->programs.items[i];
        for (Stage stage = 0; stage < STAGE_COUNT; stage++)
            add_file(project,
                     arena_format(arena, "shaders/%s.%s", emitter->programs[i].variable,
                                  stage == STAGE_VERTEX ? "vert" : "frag"),
                     bytes_of_string(program->shaders[stage]->source));
        add_file(project, arena_format(arena, "shaders/%s.glsb", emitter->programs[i].variable),
                 program->binary);
        Container container;
        Error ignored;
        if (container_parse(program->binary, &container, &ignored))
            driver = container.driver;
    }
    add_file(project, "desktop/GLSC2/glsc2.h",
             bytes_of_string(embedded_text(emit_templates, "glsc2.h")));
    add_file(project, "desktop/GLSC2/glsc2ext.h",
             bytes_of_string(embedded_text(emit_templates, "glsc2ext.h")));
    const char *const values[] = {"driver", *driver ? driver : "that of the vendor's compiler",
                                  NULL};
    return fill(arena, "README-sc.txt", values).data;
}

/* The self-test judges with the very text that glstep does. The first line of each file of the rule
 * includes its header, whose text is now in compare.h. */
static void add_comparison(const Project *project)
{
    Arena *arena = project->emitter->arena;
    const char *header = arena_format(arena, "%s\n%s", embedded_text(emit_templates, "rule.h"),
                                      embedded_text(emit_templates, "compare.h"));
    const char *source =
        arena_format(arena, "%s%s%s", embedded_text(emit_templates, "compare.c"),
                     strchr(embedded_text(emit_templates, "rule.c"), '\n') + 1,
                     strchr(embedded_text(emit_templates, "rule_pictures.c"), '\n') + 1);
    add_file(project, "compare.h", bytes_of_string(header));
    add_file(project, "compare.c", bytes_of_string(source));
}

bool emit_project(Emitter *emitter, const SelfTest *test, Bundle *bundle, Error *error)
{
    static const char *const copied[] = {"texels.h", "context.c", "context.h"};
    Arena *arena = emitter->arena;
    Project project = {
        emitter,           bundle, code_new(arena, 0), code_new(arena, 1), code_new(arena, 1),
        code_new(arena, 1)};
    if (test->goldens.count == 0)
        return fail(error, ERROR_INPUT, "the pipeline has no output, so there is nothing to test");
    for (size_t i = 0; i < emitter->pipeline->ports.count; i++) {
        const Port *port = emitter->pipeline->ports.items[i];
        if (port->kind == PORT_INPUT && !add_input(&project, test, port, error))
            return false;
    }
    for (size_t i = 0; i < test->goldens.count; i++) {
        if (!add_golden(&project, &test->goldens.items[i], error))
            return false;
    }
    const bool is_sc = level_has(emitter->level, FEATURE(BINARIES));
    const bool deletes = level_has(emitter->level, FEATURE(DELETION));
    // clang-format off
    const char *const values[] = {
        "name", emitter->name,
        "api", levels[emitter->level].api,
        "library", levels[emitter->level].library,
        "tables", is_sc ? "program binaries" : "shaders",
        "more", is_sc ? add_sc_files(&project) : "",
        "needs", emitter->needs ? arena_format(arena, "\n%s\n", emit_needs_text(emitter)) : "",
        "desktop", emitter->desktop ? "true" : "false",
        "variables", text_string(&project.variables.text),
        "loads", text_string(&project.loads.text),
        "uploads", text_string(&project.uploads.text),
        "checks", text_string(&project.checks.text),
        "destroy", deletes ? arena_format(arena, "    %s_destroy();\n", emitter->name) : "",
        NULL,
    };
    // clang-format on
    add_file(&project, "selftest.c", fill(arena, "selftest.txt", values));
    add_file(&project, "Makefile", fill(arena, "Makefile.txt", values));
    add_file(&project, "README.md", fill(arena, "README.txt", values));
    add_comparison(&project);
    for (size_t i = 0; i < COUNT_OF(copied); i++)
        add_file(&project, copied[i], bytes_of_string(embedded_text(emit_templates, copied[i])));
    return true;
}
