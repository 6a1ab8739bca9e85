/* Emits the table of programs, with the names that their draws look up. */
#include "migrate/emit/emitter.h"

#include "migrate/emit/loops.h"

/* What needs a program that emit adds is left out if that cannot be made, and a note says so. */
static Program *with_binary(Emitter *emitter, Program *program, const char *loss, Error *error)
{
    if (program &&
        (!program->offline || emitter->job->compile(emitter->job->context, program, error)))
        return program;
    vec_push(emitter->arena, emitter->job->notes,
             arena_format(emitter->arena, "%s: %s", loss, error->message));
    return NULL;
}

void emit_name_programs(Emitter *emitter)
{
    for (size_t i = 0, row = 0; i < emitter->pipeline->programs.count; i++) {
        const Program *program = emitter->pipeline->programs.items[i];
        EmittedProgram *emitted = &emitter->programs[i];
        if (emitted->draws == 0)
            continue;
        emitted->row = arena_format(emitter->arena, "programs[%s]",
                                    emit_row_name(emitter, TABLE_PROGRAMS, row++, program->name));
        for (Stage stage = 0; stage < STAGE_COUNT; stage++) {
            const Shader *shader = program->shaders[stage];
            emitted->has_glsl |= shader && shader->language != LANGUAGE_ARB;
        }
        Error error;
        if (program_limits_loops(program))
            emitted->checker = with_binary(
                emitter, loop_checker(emitter->arena, program, &error),
                arena_format(emitter->arena, "a checking build will not watch the loops of '%s'",
                             program->name),
                &error);
        emitter->has_checkers |= emitted->checker != NULL;
    }
}

bool emit_need_copier(Emitter *emitter)
{
    if (!emitter->copier && !map_get(&emitter->made, "copier")) {
        Program *copier = copier_program(emitter->arena, emitter->level);
        Error error;
        emitter->copier =
            with_binary(emitter, copier, "the port cannot copy to or from your textures", &error);
        map_put(emitter->arena, &emitter->made, "copier", copier);
    }
    return emitter->copier != NULL;
}

size_t emit_slot(Emitter *emitter, const Program *program, LookupKind kind, const char *name)
{
    Arena *arena = emitter->arena;
    EmittedProgram *emitted = &emitter->programs[program->index];
    Strings *slots = &emitted->slots[kind];
    MapEntry *entry = map_enter(arena, &emitted->slot_numbers,
                                bytes_of_string(arena_format(arena, "%d%s", kind, name)));
    if (!entry->value) {
        entry->value = arena_copy(arena, &slots->count, sizeof slots->count);
        vec_push(arena, slots, name);
    }
    return *(const size_t *)entry->value;
}

static void add_slots(Emitter *emitter, Text *row, const char *program, const Strings *slots,
                      const char *field)
{
    Arena *arena = emitter->arena;
    if (slots->count == 0)
        return;
    Text names = {.arena = arena};
    for (size_t i = 0; i < slots->count; i++)
        text_format(&names, "%s{%s, -1}", i > 0 ? ", " : "", c_string(arena, slots->items[i]));
    const char *array = emit_identifier(emitter, arena_format(arena, "%s_slots", field), program);
    code_line(&emitter->numbers, "static GlrtSlot %s[] = {%s};", array, text_string(&names));
    text_format(row, ", .%ss = %s, .%s_count = %zuU", field, array, field, slots->count);
}

/* A checker takes the uniforms and attributes of the program that it checks. */
static bool add_program(Emitter *emitter, TableKind table, const Program *program,
                        const EmittedProgram *emitted, Error *error)
{
    Text row = {.arena = emitter->arena};
    const char *fields =
        program ? ship_program(&emitter->shipment, program, error) : ".label = NULL";
    if (!fields)
        return false;
    text_add(&row, fields);
    if (program) {
        add_slots(emitter, &row, program->name, &emitted->slots[LOOKUP_UNIFORM], "uniform");
        add_slots(emitter, &row, program->name, &emitted->slots[LOOKUP_ATTRIBUTE], "attribute");
    }
    emit_row(emitter, table, NULL, text_string(&row));
    return true;
}

static bool add_programs(Emitter *emitter, TableKind table, Error *error)
{
    for (size_t i = 0; i < emitter->pipeline->programs.count; i++) {
        const EmittedProgram *emitted = &emitter->programs[i];
        const Program *program =
            table == TABLE_CHECKERS ? emitted->checker : emitter->pipeline->programs.items[i];
        if (emitted->draws > 0 && !add_program(emitter, table, program, emitted, error))
            return false;
    }
    return true;
}

bool emit_programs(Emitter *emitter, Error *error)
{
    if (!add_programs(emitter, TABLE_PROGRAMS, error))
        return false;
    if (!emitter->has_checkers)
        return true;
    code_line(&emitter->numbers, "#ifdef GLRT_CHECKING");
    const bool added = add_programs(emitter, TABLE_CHECKERS, error);
    code_line(&emitter->numbers, "#endif");
    return added;
}
