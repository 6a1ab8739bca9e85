/* ARB assembly. The language itself is one finding. What its GLSL form would still lack is found
 * too, so that the count by step is the whole plan. */
#include "migrate/lint/source.h"

#include "core/pipeline/names.h"
#include "shader/arb/arb.h"
#include "shader/tree/type.h"

#include <string.h>

static void check_binding(LintSource *source, Location place, ArbBinding binding)
{
    if (!binding.item || !binding.item->variable)
        return;
    const char *text = arb_binding_text(source->scratch, binding);
    if (binding.item->kind == ARB_RESULT_COLOR && binding.index > 0)
        source_report(source, place, text, STEP_SPLIT, "write each target in a pass of its own");
    const char *variable = binding.item->variable;
    char *name = arena_copy(source->scratch, variable, strcspn(variable, "[."));
    if (string_ends_with(name, "#"))
        name[strlen(name) - 1] = '0';
    source_report_glsl_name(source, place, name, text);
}

/* A name that is declared for a binding is reported once, where it is declared. */
static void check_statement(LintSource *source, const ArbProgram *program,
                            const ArbStatement *statement)
{
    for (size_t i = 0; i < statement->symbol_count; i++) {
        const ArbBindings *bindings =
            &program->symbols.items[statement->first_symbol + i]->bindings;
        for (size_t j = 0; j < bindings->count; j++) {
            if (j == 0 || bindings->items[j].item != bindings->items[j - 1].item)
                check_binding(source, statement->location, bindings->items[j]);
        }
    }
    const ArbInstruction *instruction = statement->instruction;
    for (size_t i = 0; instruction && i <= COUNT_OF(instruction->sources); i++) {
        const ArbOperand *operand =
            i == 0 ? &instruction->destination : &instruction->sources[i - 1];
        if (!operand->symbol)
            check_binding(source, statement->location, operand->binding);
    }
}

static void check_units(LintSource *source, const ArbProgram *program)
{
    for (unsigned i = 0; i < MAX_UNITS; i++) {
        const ArbUnit *unit = &program->units[i];
        if (unit->is_used)
            source_report_glsl_name(source, unit->location,
                                    unit->is_shadow ? "sampler2DShadow"
                                                    : type_name(type_sampler(unit->target, false)),
                                    arena_format(source->scratch, "the %s%s look-up on texture[%u]",
                                                 target_names.items[unit->target],
                                                 unit->is_shadow ? " shadow" : "", i));
    }
}

static void report_language(LintSource *source, Location place, Stage stage)
{
    source_report(source, place,
                  stage == STAGE_VERTEX ? "an ARB vertex program" : "an ARB fragment program",
                  STEP_GLSL, "translate it to GLSL with glstep translate");
}

static void check_program(LintSource *source, const ArbProgram *program)
{
    report_language(source, program->location, program->stage);
    if (program->options.position_invariant)
        source_report_glsl_name(source, program->location, "ftransform", "ARB_position_invariant");
    if (program->options.fog != ARB_FOG_NONE)
        source_report_glsl_name(source, program->location, "gl_Fog", "the fog option");
    for (size_t i = 0; i < program->statements.count; i++)
        check_statement(source, program, &program->statements.items[i]);
    check_units(source, program);
}

/* A string may be only a piece of a program, or a format for one, so its faults do not count. */
static void report_fault(LintSource *source, const Error *fault, bool with_language)
{
    const char *what = NULL;
    const Location place = source_place_of_error(source, fault, &what);
    if (with_language && strstr(source->text.bytes.data, "!!ARB"))
        report_language(source, (Location){0},
                        strstr(source->text.bytes.data, "!!ARBvp") ? STAGE_VERTEX : STAGE_FRAGMENT);
    if (!source->is_string || fault->kind == ERROR_REFUSED)
        source_report(source, place, "assembly that glstep cannot read", REMEDY_MANUAL, what);
}

bool lint_arb(LintSource *source, Error *error)
{
    const bool lacks_assembly = !level_has(source->lint->level, FEATURE(ASSEMBLY));
    ArbPrograms programs = {0};
    Error fault = {0};
    const bool parsed = arb_read(source->scratch, &source->text, &programs, &fault);
    if (fault.kind == ERROR_LIMIT) {
        *error = fault;
        return false;
    }
    for (size_t i = 0; lacks_assembly && i < programs.count; i++)
        check_program(source, programs.items[i]);
    if (!parsed)
        report_fault(source, &fault, lacks_assembly && programs.count == 0);
    return true;
}
