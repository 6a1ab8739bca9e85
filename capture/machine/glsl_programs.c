/* GLSL shaders, programs and uniforms, by the calls of OpenGL 2.0 and of ARB_shader_objects.
 * Names are not followed to their deletion, because creating one always starts it afresh. */
#include "capture/machine/calls.h"
#include "capture/trace/marker.h"

#include <stdlib.h>
#include <string.h>

enum { MAX_SHADER_OBJECTS = 256 };

/* An element of a variable. */
typedef struct UniformLocation {
    UniformVariable *variable;
    size_t element;
} UniformLocation;

Linked *glsl_in_use(const Machine *machine)
{
    return machine->context->glsl ? machine->context->glsl->linked : NULL;
}

static GlslShader *shader_at(Machine *machine, const Call *call, size_t index)
{
    return object_find(machine, OBJECT_GLSL_SHADER, handle_at(call, index));
}

static GlslProgram *program_at(Machine *machine, const Call *call)
{
    return object_find(machine, OBJECT_GLSL_PROGRAM, handle_at(call, 0));
}

static void create_shader(Machine *machine, const Call *call)
{
    GlslShader *shader = arena_new(machine->arena, GlslShader);
    shader->stage = enum_at(call, 0) == GL_VERTEX_SHADER ? STAGE_VERTEX : STAGE_FRAGMENT;
    if (enum_at(call, 0) != GL_VERTEX_SHADER && enum_at(call, 0) != GL_FRAGMENT_SHADER)
        shader->problem =
            problem_new(machine, call, "a pipeline has no %s", name_at(machine, call, 0));
    object_store(machine, OBJECT_GLSL_SHADER, trace_integer(&call->result), shader);
}

static void create_program(Machine *machine, const Call *call)
{
    object_store(machine, OBJECT_GLSL_PROGRAM, trace_integer(&call->result),
                 arena_new(machine->arena, GlslProgram));
}

static void set_source(Machine *machine, const Call *call)
{
    GlslShader *shader = shader_at(machine, call, 0);
    const TraceValue *strings = argument(call, 2);
    Text source = {.arena = machine->arena};
    for (size_t i = 0; strings->kind == TRACE_LIST && i < strings->count; i++) {
        if (strings->items[i].kind == TRACE_BYTES)
            text_add(&source, strings->items[i].bytes.data);
    }
    if (!shader)
        return;
    shader->source = text_string(&source);
    shader->given = shader->is_respelled ? shader->given : stage_hash(shader->source);
    shader->is_respelled = false;
}

/* The preloaded library asks for a shader's text just before it gives the legal form. */
static void get_source(Machine *machine, const Call *call)
{
    GlslShader *shader = shader_at(machine, call, 0);
    if (shader)
        shader->is_respelled = true;
}

static void compile(Machine *machine, const Call *call)
{
    GlslShader *shader = shader_at(machine, call, 0);
    if (shader)
        shader->compiled = shader->source;
}

/* The rule's detail says whether to attach it or to detach it. */
static void attach(Machine *machine, const Call *call)
{
    GlslProgram *program = program_at(machine, call);
    GlslShader *shader = shader_at(machine, call, 1);
    if (!program || !shader)
        return;
    size_t kept = 0;
    for (size_t i = 0; i < program->shaders.count; i++) {
        if (program->shaders.items[i] != shader)
            program->shaders.items[kept++] = program->shaders.items[i];
    }
    program->shaders.count = kept;
    if (kept == MAX_SHADER_OBJECTS)
        machine_give_up(machine, call, "shaders in one program", MAX_SHADER_OBJECTS);
    if (call->entry->rule->detail)
        vec_push(machine->arena, &program->shaders, shader);
}

/* Just before each link, apitrace records where the driver put every attribute that is in use. */
static void bind_attribute(Machine *machine, const Call *call)
{
    GlslProgram *program = program_at(machine, call);
    const char *name = trace_bytes(argument(call, 2)).data;
    if (!program || !name || enum_at(call, 1) >= MAX_GENERICS)
        return;
    for (size_t i = 0; i < MAX_GENERICS; i++) {
        if (string_equal(program->attributes[i], name))
            program->attributes[i] = NULL;
    }
    program->attributes[enum_at(call, 1)] = arena_string(machine->arena, name);
}

static const StageCode *link_stage(Machine *machine, const Call *call, const GlslProgram *program,
                                   Stage stage)
{
    Strings sources = {0};
    uint64_t given = 0;
    machine->key.size = 0;
    text_format(&machine->key, "glsl %d %d", (int)stage, machine->context->is_es);
    for (size_t i = 0; i < program->shaders.count; i++) {
        const GlslShader *shader = program->shaders.items[i];
        if (shader->stage == stage && shader->compiled) {
            vec_push(machine->arena, &sources, shader->compiled);
            given += shader->given;
            text_append(&machine->key, shader->compiled, strlen(shader->compiled) + 1);
        }
    }
    if (sources.count == 0 || !machine_afford(machine, call, machine->key.size))
        return NULL;
    MapEntry *entry = map_enter(machine->arena, &machine->interned, text_bytes(&machine->key));
    if (!entry->value) {
        StageCode *code = stage_from_glsl(machine->arena, stage, machine->context->is_es, sources);
        vec_push(machine->arena, &machine->recording->shaders,
                 (GivenShader){given, stage_hash(code->shader.source)});
        entry->value = code;
    }
    return entry->value;
}

static void add_variables(Machine *machine, const Call *call, Linked *linked, const StageCode *code)
{
    if (code->fault && !linked->problem)
        linked->problem = problem_new(machine, call, "%s", code->fault);
    for (size_t i = 0; i < code->variables.count; i++) {
        const UniformVariable *declared = &code->variables.items[i];
        if (map_get(&linked->by_name, declared->uniform.name) ||
            !machine_afford(machine, call, sizeof *declared))
            continue;
        UniformVariable *variable = arena_copy(machine->arena, declared, sizeof *declared);
        vec_push(machine->arena, &linked->variables, variable);
        map_put(machine->arena, &linked->by_name, variable->uniform.name, variable);
    }
}

static Linked *link_shaders(Machine *machine, const Call *call, const GlslProgram *program)
{
    Linked *linked = arena_new(machine->arena, Linked);
    memcpy(linked->attributes, program->attributes, sizeof linked->attributes);
    for (size_t i = 0; i < program->shaders.count && !linked->problem; i++)
        linked->problem = program->shaders.items[i]->problem;
    for (Stage stage = 0; stage < STAGE_COUNT; stage++) {
        linked->stages[stage] = link_stage(machine, call, program, stage);
        if (linked->stages[stage])
            add_variables(machine, call, linked, linked->stages[stage]);
    }
    return linked;
}

static void link_program(Machine *machine, const Call *call)
{
    GlslProgram *program = program_at(machine, call);
    if (!program)
        return;
    program->before_link = program->linked;
    program->linked = link_shaders(machine, call, program);
    for (size_t i = 0; i < program->shaders.count; i++) {
        if (program->shaders.items[i]->stage == STAGE_FRAGMENT)
            program->linked->shader_label = label_of(machine, program->shaders.items[i]);
    }
}

/* Links the shaders that the binary was made from. Where they are not known, empty ones stand in,
 * so that the draws are kept and refused. */
static void load_binary(Machine *machine, const Call *call, GlslProgram *program, uint64_t hash)
{
    const BinarySources *binary = facts_binary(machine->facts, hash);
    const bool is_known = binary && binary->stages[STAGE_VERTEX];
    GlslProgram origin = {0};
    memcpy(origin.attributes, program->attributes, sizeof origin.attributes);
    GlslShader shaders[STAGE_COUNT];
    for (Stage stage = 0; stage < STAGE_COUNT; stage++) {
        shaders[stage] =
            (GlslShader){stage, .compiled = is_known ? binary->stages[stage] : "void main() {}"};
        vec_push(machine->arena, &origin.shaders, &shaders[stage]);
    }
    program->linked = link_shaders(machine, call, &origin);
    program->linked->is_binary = true;
    if (!is_known)
        program->linked->problem =
            problem_new(machine, call,
                        "glstep does not know which shaders this binary was made from\n"
                        "  Make it with `glstep compile`, or capture once the run that saves it.");
}

static GlslProgram *marked_program(Machine *machine, const char *name)
{
    return object_find(machine, OBJECT_GLSL_PROGRAM, strtoll(name, NULL, 10));
}

/* The preloaded library writes a marker in the place of glProgramBinary, and after a failed link.
 */
static void follow_marker(Machine *machine, const Call *call)
{
    static const Entry load = {.name = "glProgramBinary"};
    const char *marker = trace_bytes(argument(call, 1)).data;
    if (marker && string_starts_with(marker, MARKER_LOADED_BINARY)) {
        char *rest = NULL;
        const uint64_t hash = strtoull(marker + strlen(MARKER_LOADED_BINARY), &rest, 10);
        GlslProgram *program = marked_program(machine, rest);
        Call loading = *call;
        loading.entry = &load;
        if (program)
            load_binary(machine, &loading, program, hash);
    } else if (marker && string_starts_with(marker, MARKER_FAILED_LINK)) {
        GlslProgram *program = marked_program(machine, marker + strlen(MARKER_FAILED_LINK));
        if (program)
            program->linked = program->before_link;
    }
}

static void use_program(Machine *machine, const Call *call)
{
    machine->context->glsl = program_at(machine, call);
}

static Bytes location_key(const int64_t *location)
{
    return (Bytes){(const char *)location, sizeof *location};
}

/* An array's elements have locations in a row, and programs count on it. */
static void locate(Machine *machine, const Call *call, Linked *linked, const char *name,
                   int64_t location)
{
    const char *bracket = string_ends_with(name, "]") ? strrchr(name, '[') : NULL;
    const MapEntry *named = map_find(
        &linked->by_name, (Bytes){name, bracket ? (size_t)(bracket - name) : strlen(name)});
    if (location < 0 || location > INT32_MAX ||
        map_find(&linked->by_location, location_key(&location)))
        return;
    /* The driver may keep a uniform that the shader never reads. */
    map_enter(machine->arena, &linked->by_location, location_key(&location));
    if (!named)
        return;
    UniformVariable *variable = named->value;
    for (size_t i = bracket ? strtoul(bracket + 1, NULL, 10) : 0;
         i < variable->uniform.count && machine_afford(machine, call, sizeof(MapEntry));
         i++, location++) {
        UniformLocation *place = arena_new(machine->arena, UniformLocation);
        *place = (UniformLocation){variable, i};
        map_enter(machine->arena, &linked->by_location, location_key(&location))->value = place;
    }
}

static void get_location(Machine *machine, const Call *call)
{
    const GlslProgram *program = program_at(machine, call);
    const char *name = trace_bytes(argument(call, 1)).data;
    if (program && program->linked && name)
        locate(machine, call, program->linked, name, trace_integer(&call->result));
}

/* A program that never asked for a location has guessed it, as some do for a lone sampler. */
static const UniformLocation *place_of(Machine *machine, const Call *call, Linked *linked)
{
    const int64_t location = handle_at(call, 0);
    if (location == 0 && linked->variables.count == 1)
        locate(machine, call, linked, linked->variables.items[0]->uniform.name, location);
    const MapEntry *entry = map_find(&linked->by_location, location_key(&location));
    if (!entry && location >= 0 && !linked->problem)
        linked->problem =
            problem_new(machine, call, "the program never asked which uniform has location %d",
                        int_at(call, 0));
    return entry ? entry->value : NULL;
}

static void transpose(float *values, size_t count, size_t rows, size_t columns)
{
    const size_t size = rows * columns;
    for (float *matrix = values; matrix + size <= values + count; matrix += size) {
        float given[16];
        memcpy(given, matrix, size * sizeof *given);
        for (size_t i = 0; i < size; i++)
            matrix[i] = given[i % rows * columns + i / rows];
    }
}

/* The rule's detail is the argument where the values start. Earlier draws keep the old values. */
static void set_uniform(Machine *machine, const Call *call)
{
    Linked *linked = glsl_in_use(machine);
    const UniformLocation *place = linked ? place_of(machine, call, linked) : NULL;
    if (!place)
        return;
    Uniform *uniform = &place->variable->uniform;
    const size_t size = (size_t)uniform->rows * uniform->columns, total = size * uniform->count;
    if (!machine_afford(machine, call, total * sizeof(float)))
        return;
    float *values = arena_alloc(machine->arena, total, sizeof *values);
    if (uniform->values)
        memcpy(values, uniform->values, total * sizeof *values);
    float *first = values + place->element * size;
    const size_t at = (size_t)call->entry->rule->detail;
    const size_t count = floats_at(call, at, first, total - place->element * size);
    if (uniform->type == UNIFORM_MATRIX && int_at(call, 2) != 0)
        transpose(first, count, uniform->rows, uniform->columns);
    for (size_t i = 0; place->variable->is_bool && i < count; i++)
        first[i] = first[i] != 0;
    uniform->values = values;
}

const CallRule glsl_rules[] = {
    {"glCreateShader", create_shader, CALL_NOT_LISTED, 0},
    {"glCreateShaderObject", create_shader, CALL_NOT_LISTED, 0},
    {"glCreateProgram", create_program, CALL_NOT_LISTED, 0},
    {"glCreateProgramObject", create_program, CALL_NOT_LISTED, 0},
    {"glShaderSource", set_source, CALL_NOT_LISTED, 0},
    {"glGetShaderSource", get_source, CALL_NOT_LISTED | CALL_IN_BATCH | CALL_HARMLESS, 0},
    {"glCompileShader", compile, CALL_NOT_LISTED, 0},
    {"glAttachShader", attach, CALL_NOT_LISTED, true},
    {"glAttachObject", attach, CALL_NOT_LISTED, true},
    {"glDetachShader", attach, CALL_NOT_LISTED | CALL_HARMLESS, false},
    {"glDetachObject", attach, CALL_NOT_LISTED | CALL_HARMLESS, false},
    {"glBindAttribLocation", bind_attribute, CALL_NOT_LISTED, 0},
    {"glLinkProgram", link_program, CALL_NOT_LISTED, 0},
    {"glStringMarkerGREMEDY", follow_marker, CALL_NOT_LISTED | CALL_IN_BATCH | CALL_HARMLESS, 0},
    {"glProgramParameteri", NULL, CALL_NOT_LISTED, 0},
    {"glUseProgram", use_program, 0, 0},
    {"glUseProgramObject", use_program, 0, 0},
    {"glGetUniformLocation", get_location, CALL_NOT_LISTED | CALL_HARMLESS, 0},
    {"glUniform[1234][if]", set_uniform, 0, 1},
    {"glUniform[1234][if]v", set_uniform, 0, 2},
    {"glUniformMatrix*fv", set_uniform, 0, 3},
    {0},
};
