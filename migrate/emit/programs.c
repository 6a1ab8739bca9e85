/* Emits programs: their source or binary, the function that makes them, and their locations. */
#include "migrate/emit/emitter.h"

#include "core/binary/container.h"
#include "core/pipeline/names.h"

const char *const assembly_targets[STAGE_COUNT] = {"GL_VERTEX_PROGRAM_ARB",
                                                   "GL_FRAGMENT_PROGRAM_ARB"};
static const char *const shader_types[STAGE_COUNT] = {"GL_VERTEX_SHADER", "GL_FRAGMENT_SHADER"};

void emit_name_programs(Emitter *emitter)
{
    for (size_t i = 0; i < emitter->pipeline->programs.count; i++) {
        const Program *program = emitter->pipeline->programs.items[i];
        EmittedProgram *emitted = &emitter->programs[i];
        emitted->variable = emit_identifier(emitter, "program", program->name);
        emitted->declarations = code_new(emitter->arena, 1);
        emitted->lookups = code_new(emitter->arena, 1);
        for (Stage stage = 0; stage < STAGE_COUNT; stage++) {
            const Shader *shader = program->shaders[stage];
            emitted->has_glsl |= shader && shader->language != LANGUAGE_ARB;
        }
    }
}

const char *emit_location(Emitter *emitter, const Program *program, LocationKind kind,
                          const char *name)
{
    Arena *arena = emitter->arena;
    EmittedProgram *emitted = &emitter->programs[program->index];
    const bool is_uniform = kind == LOCATION_UNIFORM;
    MapEntry *entry = map_enter(arena, &emitted->locations,
                                bytes_of_string(arena_format(arena, "%d%s", kind, name)));
    if (!entry->value) {
        const char *member = c_identifier(arena, &emitted->members, is_uniform ? "u" : "a", name);
        entry->value = arena_format(arena, "%s.%s", emitted->variable, member);
        code_line(&emitted->declarations, "GLint %s;", member);
        code_line(&emitted->lookups, "%s.%s = glGet%sLocation(%s.name, %s);", emitted->variable,
                  member, is_uniform ? "Uniform" : "Attrib", emitted->variable,
                  c_string(arena, name));
    }
    return entry->value;
}

/* Programs that have the same shader share its text. */
static const char *emit_source(Emitter *emitter, const Shader *shader)
{
    const char *key = arena_format(emitter->arena, "source %s", shader->source);
    const char *name = map_get(&emitter->made, key);
    if (name)
        return name;
    name = emit_identifier(emitter, "source", path_base(shader->file));
    map_put(emitter->arena, &emitter->made, key, (void *)name);
    code_blank(&emitter->tables);
    code_line(&emitter->tables, "static const char %s[] =", name);
    code_long_string(&emitter->tables, shader->source);
    return name;
}

static void fail_unless(Code *code, const char *condition)
{
    code_line(code, "if (!%s)", condition);
    code_line(code, "    return false;");
}

static void emit_compiling(Emitter *emitter, Code *code, const Program *program)
{
    Arena *arena = emitter->arena;
    const EmittedProgram *emitted = &emitter->programs[program->index];
    const char *variable = emitted->variable;
    for (Stage stage = 0; stage < STAGE_COUNT; stage++) {
        const Shader *shader = program->shaders[stage];
        if (!shader)
            continue;
        const char *text = arena_format(arena, "%s, %s", c_string(arena, path_base(shader->file)),
                                        emit_source(emitter, shader));
        const bool is_arb = shader->language == LANGUAGE_ARB;
        emitter->helpers[is_arb ? HELPER_ASSEMBLE : HELPER_COMPILE] = true;
        fail_unless(code,
                    is_arb ? arena_format(arena, "assemble(&%s.%s, %s, %s)", variable,
                                          stage_names.items[stage], assembly_targets[stage], text)
                           : arena_format(arena, "add_shader(%s.name, %s, %s)", variable,
                                          shader_types[stage], text));
        if (is_arb)
            code_line(&emitter->destroy, "glDeleteProgramsARB(1, &%s.%s);", variable,
                      stage_names.items[stage]);
    }
    if (emitted->has_glsl) {
        fail_unless(code, arena_format(arena, "link_shaders(%s.name, %s)", variable,
                                       c_string(arena, program->name)));
        code_line(&emitter->destroy, "glDeleteProgram(%s.name);", variable);
    }
}

static bool emit_loading(Emitter *emitter, Code *code, const Program *program, Error *error)
{
    Container container;
    if (!container_parse(program->binary, &container, error) ||
        !container_matches(&container, program, NULL, error)) {
        error_prefix(error, "program '%s'", program->name);
        return false;
    }
    const char *name = emit_identifier(emitter, "binary", program->name);
    const Bytes data = container.binary.data;
    code_blank(&emitter->tables);
    code_comment(&emitter->tables, "For %s.",
                 *container.driver ? container.driver : "the driver of the vendor's compiler");
    code_line(&emitter->tables, "static const unsigned char %s[] = {", name);
    code_numbers(&emitter->tables, &(Array){ELEMENT_UINT8, {1, {data.size}}, (void *)data.data});
    code_line(&emitter->tables, "};");
    emitter->helpers[HELPER_LOAD] = true;
    fail_unless(code, arena_format(emitter->arena, "load(%s.name, %s, 0x%x, %s, sizeof %s)",
                                   emitter->programs[program->index].variable,
                                   c_string(emitter->arena, program->name),
                                   (unsigned)container.binary.format, name, name));
    return true;
}

static void declare(Emitter *emitter, const Program *program)
{
    const EmittedProgram *emitted = &emitter->programs[program->index];
    Code *code = &emitter->variables;
    code_blank(code);
    code_line(code, "static struct {");
    if (emitted->has_glsl)
        code_line(code, "GLuint name;");
    for (Stage stage = 0; stage < STAGE_COUNT; stage++) {
        if (program->shaders[stage] && program->shaders[stage]->language == LANGUAGE_ARB)
            code_line(code, "GLuint %s;", stage_names.items[stage]);
    }
    code_append(code, &emitted->declarations);
    code_line(code, "} %s;", emitted->variable);
}

const char *emit_program(Emitter *emitter, const Program *program, Error *error)
{
    const EmittedProgram *emitted = &emitter->programs[program->index];
    const char *function = emit_identifier(emitter, "make", program->name);
    Code *code = &emitter->functions;
    declare(emitter, program);
    code_blank(code);
    code_line(code, "static bool %s(void)", function);
    code_line(code, "{");
    if (emitted->has_glsl)
        code_line(code, "%s.name = glCreateProgram();", emitted->variable);
    if (!program->offline)
        emit_compiling(emitter, code, program);
    else if (!emit_loading(emitter, code, program, error))
        return NULL;
    code_append(code, &emitted->lookups);
    code_line(code, "return true;");
    code_line(code, "}");
    return function;
}
