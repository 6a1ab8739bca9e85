/* glEnable and glDisable. */
#include "capture/machine/calls.h"

/* When a capability that is on keeps a draw out of a pipeline. */
typedef enum Obstacle {
    OBSTRUCTS_NEVER, /* a pipeline has it, or it changes no pixel */
    OBSTRUCTS_ALWAYS,
} Obstacle;

typedef struct Capability {
    GLenum first;
    GLenum last;
    GLbitfield group; /* beside GL_ENABLE_BIT */
    Obstacle obstacle;
} Capability;

#define ONLY(name) name, name

/* Those that draw_settings lacks. GL_TEXTURE_BIT marks the ones that each unit has. */
static const Capability capabilities[] = {
    {GL_TEXTURE_1D, GL_TEXTURE_2D, GL_TEXTURE_BIT, OBSTRUCTS_NEVER},
    {ONLY(GL_TEXTURE_RECTANGLE_ARB), GL_TEXTURE_BIT, OBSTRUCTS_NEVER},
    {ONLY(GL_TEXTURE_3D), GL_TEXTURE_BIT, OBSTRUCTS_NEVER},
    {ONLY(GL_TEXTURE_CUBE_MAP), GL_TEXTURE_BIT, OBSTRUCTS_NEVER},
    {ONLY(GL_FRAGMENT_PROGRAM_ARB), 0, OBSTRUCTS_NEVER},
    {ONLY(GL_VERTEX_PROGRAM_ARB), 0, OBSTRUCTS_NEVER},
    {ONLY(GL_VERTEX_PROGRAM_POINT_SIZE), 0, OBSTRUCTS_NEVER},
    {ONLY(GL_DEBUG_OUTPUT), 0, OBSTRUCTS_NEVER},
    {ONLY(GL_DEBUG_OUTPUT_SYNCHRONOUS), 0, OBSTRUCTS_NEVER},
    {ONLY(GL_SCISSOR_TEST), GL_SCISSOR_BIT, OBSTRUCTS_NEVER},
    {ONLY(GL_DITHER), GL_COLOR_BUFFER_BIT, OBSTRUCTS_NEVER},
    {ONLY(GL_MULTISAMPLE), GL_MULTISAMPLE_BIT, OBSTRUCTS_NEVER},
    {ONLY(GL_AUTO_NORMAL), GL_EVAL_BIT, OBSTRUCTS_NEVER},
    {GL_MAP1_COLOR_4, GL_MAP2_VERTEX_4, GL_EVAL_BIT, OBSTRUCTS_NEVER},
    {GL_TEXTURE_GEN_S, GL_TEXTURE_GEN_Q, GL_TEXTURE_BIT, OBSTRUCTS_NEVER},
    {ONLY(GL_INDEX_LOGIC_OP), GL_COLOR_BUFFER_BIT, OBSTRUCTS_NEVER},
    /* These act only on several samples a pixel. */
    {GL_SAMPLE_ALPHA_TO_COVERAGE, GL_SAMPLE_COVERAGE, GL_MULTISAMPLE_BIT, OBSTRUCTS_NEVER},
};

static Capability describe(GLenum capability)
{
    FOR_EACH_SETTING (setting) {
        const GLenum first = setting->capability.value;
        if (first && (capability == first || capability - first < setting->members))
            return (Capability){ONLY(capability), setting->group, OBSTRUCTS_NEVER};
    }
    for (size_t i = 0; i < COUNT_OF(capabilities); i++) {
        if (capability >= capabilities[i].first && capability <= capabilities[i].last)
            return capabilities[i];
    }
    return (Capability){ONLY(capability), 0, OBSTRUCTS_ALWAYS};
}

const Switch *switch_find(const Switches *switches, GLenum capability, unsigned unit)
{
    for (size_t i = 0; i < switches->count; i++) {
        if (switches->items[i].capability == capability && switches->items[i].unit == unit)
            return &switches->items[i];
    }
    return NULL;
}

bool is_enabled(const Machine *machine, GLenum capability)
{
    return switch_find(&machine->context->state.switches, capability, 0);
}

static void set_switch(Machine *machine, const Call *call)
{
    ServerState *state = &machine->context->state;
    Switches *switches = &state->switches;
    const Capability capability = describe(enum_at(call, 0));
    Switch wanted = {enum_at(call, 0),
                     capability.group == GL_TEXTURE_BIT ? state->texture.active : 0, call->number,
                     NULL, call->source};
    const Switch *found = switch_find(switches, wanted.capability, wanted.unit);
    const bool on = call->entry->rule->detail;
    if (wanted.capability == GL_COLOR_MATERIAL)
        materials_switch(machine, on);
    if (found && !on) {
        switches->count--;
        switches->items[found - switches->items] = switches->items[switches->count];
    } else if (!found && on && switches->count == MAX_SWITCHES) {
        machine_give_up(machine, call, "capabilities that are enabled at once", MAX_SWITCHES);
    } else if (!found && on) {
        wanted.name = capability.obstacle != OBSTRUCTS_NEVER ? name_at(machine, call, 0) : NULL;
        switches->items[switches->count++] = wanted;
    }
}

static void take_switches(Switches *kept, const Switches *from, GLbitfield groups, bool inside)
{
    for (size_t i = 0; i < from->count && kept->count < MAX_SWITCHES; i++) {
        const GLbitfield group = describe(from->items[i].capability).group | GL_ENABLE_BIT;
        if (((group & groups) != 0) == inside)
            kept->items[kept->count++] = from->items[i];
    }
}

void switches_restore(Switches *switches, const Switches *saved, GLbitfield groups)
{
    Switches kept = {0};
    take_switches(&kept, switches, groups, false);
    take_switches(&kept, saved, groups, true);
    *switches = kept;
}

Problem *switch_problem(Machine *machine, const Switch *on)
{
    Problem *problem = arena_new(machine->arena, Problem);
    *problem = (Problem){on->call, "glEnable",
                         arena_format(machine->arena, "a pipeline has no %s", on->name),
                         .source = on->source};
    return problem;
}

static const Problem *add_switch_problem(Machine *machine, const Switch *on, const Problem *others)
{
    Problem *problem = switch_problem(machine, on);
    problem->next = others;
    return problem;
}

const Problem *switches_problem(Machine *machine)
{
    const Switches *switches = &machine->context->state.switches;
    const Problem *problems = NULL;
    for (size_t i = 0; i < switches->count; i++) {
        const Switch *on = &switches->items[i];
        if (on->name && describe(on->capability).obstacle == OBSTRUCTS_ALWAYS)
            problems = add_switch_problem(machine, on, problems);
    }
    return problems;
}

const CallRule switch_rules[] = {
    {"glEnable", set_switch, 0, true},
    {"glDisable", set_switch, CALL_HARMLESS, false},
    {0},
};
