/* ARB assembly programs, and their local and environment parameters. */
#include "capture/machine/calls.h"

#include <string.h>

static bool stage_at(const Call *call, Stage *stage)
{
    *stage = enum_at(call, 0) == GL_VERTEX_PROGRAM_ARB ? STAGE_VERTEX : STAGE_FRAGMENT;
    return enum_at(call, 0) == GL_VERTEX_PROGRAM_ARB || enum_at(call, 0) == GL_FRAGMENT_PROGRAM_ARB;
}

static void bind_program(Machine *machine, const Call *call)
{
    Stage stage;
    if (!stage_at(call, &stage))
        return;
    const GLuint name = enum_at(call, 1);
    ArbObject *object = name ? object_find(machine, OBJECT_ARB_PROGRAM, name)
                             : &machine->context->default_arb[stage];
    if (!object) {
        object = arena_new(machine->arena, ArbObject);
        object->stage = stage;
        object_store(machine, OBJECT_ARB_PROGRAM, name, object);
    }
    if (name == 0 || object->stage == stage)
        machine->context->arb[stage] = object;
}

static void delete_programs(Machine *machine, const Call *call)
{
    Context *context = machine->context;
    const TraceValue *names = argument(call, 1);
    for (size_t i = 0; names->kind == TRACE_LIST && i < names->count; i++) {
        const int64_t name = trace_integer(&names->items[i]);
        const ArbObject *object = object_find(machine, OBJECT_ARB_PROGRAM, name);
        if (object && context->arb[object->stage] == object)
            context->arb[object->stage] = &context->default_arb[object->stage];
        object_store(machine, OBJECT_ARB_PROGRAM, name, NULL);
    }
}

static void load_program(Machine *machine, const Call *call)
{
    Stage stage;
    const Bytes text = trace_bytes(argument(call, 3));
    if (!stage_at(call, &stage) || !machine_afford(machine, call, text.size))
        return;
    machine->key.size = 0;
    text_format(&machine->key, "arb %d ", (int)stage);
    text_append(&machine->key, text.data, text.size);
    MapEntry *entry = map_enter(machine->arena, &machine->interned, text_bytes(&machine->key));
    if (!entry->value) {
        const char *source = entry->key + entry->size - text.size;
        entry->value = stage_from_arb(machine->arena, stage, source);
        vec_push(machine->arena, &machine->recording->shaders,
                 (GivenShader){stage_hash(source), stage_hash(source)});
    }
    ArbObject *object = machine->context->arb[stage];
    object->code = entry->value;
    object->problem =
        object->code->fault ? problem_new(machine, call, "%s", object->code->fault) : NULL;
}

static Map *bank_of(Context *context, Stage stage, ParameterBank bank)
{
    return bank == PARAMETER_LOCAL ? &context->arb[stage]->locals : &context->env[stage];
}

static float *parameter_slot(Machine *machine, const Call *call, Stage stage, unsigned index)
{
    Map *bank = bank_of(machine->context, stage, (ParameterBank)call->entry->rule->detail);
    MapEntry *entry = map_enter(machine->arena, bank, (Bytes){(const char *)&index, sizeof index});
    if (!entry->value)
        entry->value = arena_alloc(machine->arena, 4, sizeof(float));
    return entry->value;
}

/* The rule's detail is the bank. */
static void set_parameter(Machine *machine, const Call *call)
{
    Stage stage;
    if (stage_at(call, &stage))
        floats_at(call, 2, parameter_slot(machine, call, stage, enum_at(call, 1)), 4);
}

static void set_parameters(Machine *machine, const Call *call)
{
    Stage stage;
    const TraceValue *values = argument(call, 3);
    if (!stage_at(call, &stage) || values->kind != TRACE_LIST ||
        !machine_afford(machine, call, values->count * sizeof(float)))
        return;
    for (unsigned i = 0; i < values->count; i++)
        parameter_slot(machine, call, stage, enum_at(call, 1) + i / 4)[i % 4] =
            single(trace_number(&values->items[i]));
}

void arb_describe(Machine *machine, Stage stage, Draw *draw)
{
    const StageCode *code = machine->context->arb[stage]->code;
    for (size_t i = 0; i < code->parameters.count; i++) {
        Parameter parameter = code->parameters.items[i];
        const MapEntry *entry =
            map_find(bank_of(machine->context, stage, parameter.bank),
                     (Bytes){(const char *)&parameter.index, sizeof parameter.index});
        if (!entry)
            continue;
        memcpy(parameter.value, entry->value, sizeof parameter.value);
        vec_push(machine->arena, &draw->parameters, parameter);
    }
}

const CallRule arb_rules[] = {
    {"glBindProgram", bind_program, 0, 0},
    {"glDeletePrograms", delete_programs, CALL_NOT_LISTED | CALL_HARMLESS, 0},
    {"glProgramString", load_program, 0, 0},
    {"glProgramLocalParameter4[fd]*", set_parameter, 0, PARAMETER_LOCAL},
    {"glProgramEnvParameter4[fd]*", set_parameter, 0, PARAMETER_ENV},
    {"glProgramLocalParameters4fv", set_parameters, 0, PARAMETER_LOCAL},
    {"glProgramEnvParameters4fv", set_parameters, 0, PARAMETER_ENV},
    {0},
};
