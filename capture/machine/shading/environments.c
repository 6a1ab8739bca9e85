/* What each texture unit has beside its textures: glTexEnv and glTexGen. */
#include "capture/machine/calls.h"

/* Where Unit.combiner_problems has the problem of each field. */
enum { AT_FUNCTION, AT_SOURCES, AT_OPERANDS = AT_SOURCES + COMBINE_ARGUMENTS };

void unit_initialize(Unit *unit)
{
    for (CombinePart part = 0; part < PART_COUNT; part++)
        unit->combiners[part] = combiner_initial(part);
    for (size_t lane = 0; lane < 4; lane++)
        unit->texgen[lane] = TEXGEN_EYE_LINEAR;
}

/* The place of the call's value among `choices`. One that a vendor added gives 0 and a problem. */
static unsigned choose(Machine *machine, const Call *call, const GlEnum *choices, size_t count,
                       const Problem **problem)
{
    /* Backwards, since a table's first entry can stand for "off". */
    for (size_t choice = count; choice-- > 0;) {
        *problem = NULL;
        if (choices[choice].value == enum_at(call, 2))
            return (unsigned)choice;
    }
    *problem = problem_new(machine, call, "a pipeline's %s cannot be %s", name_at(machine, call, 1),
                           name_at(machine, call, 2));
    return 0;
}

static void follow_combiner(Machine *machine, const Call *call, Unit *unit, CombinePart part)
{
    const CombinerNames *names = &combiner_names[part];
    const GLenum name = enum_at(call, 1);
    Combiner *combiner = &unit->combiners[part];
    const Problem **problems = unit->combiner_problems[part];
    if (name == names->function.value)
        combiner->function = choose(machine, call, gl_combine_functions, COMBINE_FUNCTION_COUNT,
                                    &problems[AT_FUNCTION]);
    if (name == names->scale.value)
        combiner->scale = (int)enum_at(call, 2);
    for (size_t i = 0; i < COMBINE_ARGUMENTS; i++) {
        if (name == names->sources[i].value)
            combiner->sources[i] = choose(machine, call, gl_combine_sources, COMBINE_SOURCE_COUNT,
                                          &problems[AT_SOURCES + i]);
        if (name == names->operands[i].value)
            combiner->operands[i] = choose(machine, call, gl_combine_operands, OPERAND_COUNT,
                                           &problems[AT_OPERANDS + i]);
    }
}

void unit_follow_environment(Machine *machine, const Call *call)
{
    ServerState *state = &machine->context->state;
    Unit *unit = &state->texture.units[state->texture.active];
    if (enum_at(call, 1) == GL_TEXTURE_ENV_MODE)
        unit->env = choose(machine, call, gl_texture_envs, ENV_COUNT, &unit->env_problem);
    if (enum_at(call, 1) == GL_TEXTURE_LOD_BIAS)
        unit->lod_bias = float_at(call, 2);
    for (CombinePart part = 0; part < PART_COUNT; part++)
        follow_combiner(machine, call, unit, part);
}

void unit_follow_texgen(Machine *machine, const Call *call, size_t lane)
{
    ServerState *state = &machine->context->state;
    Unit *unit = &state->texture.units[state->texture.active];
    unit->texgen[lane] =
        choose(machine, call, gl_texgens, TEXGEN_COUNT, &unit->texgen_problems[lane]);
}

/* The arguments that the function does not take keep GL's initial values, so that like draws
 * compare as equal. */
static Combiner effective_combiner(const Unit *unit, CombinePart part, Operation *operation)
{
    const Combiner *given = &unit->combiners[part];
    Combiner combiner = combiner_initial(part);
    combiner.function = given->function;
    combiner.scale = given->scale;
    operation_blame(operation, unit->combiner_problems[part][AT_FUNCTION]);
    for (size_t i = 0; i < combiner_argument_count(given); i++) {
        combiner.sources[i] = given->sources[i];
        combiner.operands[i] = given->operands[i];
        operation_blame(operation, unit->combiner_problems[part][AT_SOURCES + i]);
        operation_blame(operation, unit->combiner_problems[part][AT_OPERANDS + i]);
    }
    return combiner;
}

Binding unit_fixed_binding(const ServerState *state, unsigned index, Operation *operation)
{
    const Unit *unit = &state->texture.units[index];
    Binding binding = {.unit = index, .env = unit->env};
    operation_blame(operation, unit->env_problem);
    for (CombinePart part = 0; unit->env == ENV_COMBINE && part < PART_COUNT; part++)
        binding.combiners[part] = effective_combiner(unit, part, operation);
    return binding;
}

static TexGen enabled_texgen(const ServerState *state, unsigned set, unsigned lane)
{
    return switch_find(&state->switches, GL_TEXTURE_GEN_S + lane, set)
               ? state->texture.units[set].texgen[lane]
               : TEXGEN_OFF;
}

bool units_need_normals(const ServerState *state, const StageCode *fragment)
{
    bool found = false;
    for (unsigned set = 0; set < MAX_TEXCOORDS; set++) {
        for (unsigned lane = 0; lane < 4; lane++)
            found |= texgen_needs_normal(enabled_texgen(state, set, lane)) &&
                     (fragment ? (fragment->slots >> (SLOT_TEXCOORD + set) & 1U) != 0
                               : fixed_texture(state, set) != NULL);
    }
    return found;
}

void units_describe_texgen(const ServerState *state, Operation *operation, uint32_t slots)
{
    for (unsigned set = 0; set < MAX_TEXCOORDS; set++) {
        for (unsigned lane = 0; (slots >> (SLOT_TEXCOORD + set) & 1U) && lane < 4; lane++) {
            operation->command.draw.fixed.texgen[set][lane] = enabled_texgen(state, set, lane);
            if (switch_find(&state->switches, GL_TEXTURE_GEN_S + lane, set))
                operation_blame(operation, state->texture.units[set].texgen_problems[lane]);
        }
    }
}
