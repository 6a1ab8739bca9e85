/* Loads the shaders of a file, and lists the interface of an ARB program. */
#include "migrate/translate/subject.h"

#include "shader/arb/lower.h"

#include <stdlib.h>
#include <string.h>

Slot *subject_add_slot(Subject *subject, SlotKind kind, const char *name, const char *key,
                       Type type)
{
    Slot *slot = arena_new(subject->arena, Slot);
    *slot = (Slot){.kind = kind, .name = name, .key = key, .type = type};
    vec_push(subject->arena, &subject->slots, slot);
    if (!map_get(&subject->names, key))
        map_put(subject->arena, &subject->names, key, slot);
    map_put(subject->arena, &subject->names, name, slot);
    return slot;
}

Slot *subject_find_key(const Subject *subject, SlotKind kind, const char *key)
{
    for (size_t i = 0; i < subject->slots.count; i++) {
        Slot *slot = subject->slots.items[i];
        if (slot->kind == kind && strcmp(slot->key, key) == 0)
            return slot;
    }
    return NULL;
}

Subject *subjects_nth(const Subjects *subjects, Stage stage, size_t number)
{
    for (size_t i = 0; i < subjects->count; i++) {
        if (subjects->items[i]->stage == stage && number-- == 0)
            return subjects->items[i];
    }
    return NULL;
}

bool slot_target(const Slot *slot, size_t *target)
{
    static const char array[] = "gl_FragData[";
    if (slot->kind != SLOT_OUTPUT)
        return false;
    if (slot->binding.item) {
        *target = slot->binding.index;
        return slot->binding.item->kind == ARB_RESULT_COLOR;
    }
    const bool is_element = string_starts_with(slot->name, array);
    *target = is_element ? strtoul(slot->name + strlen(array), NULL, 10) : 0;
    return is_element ? *target < MAX_TARGETS : strcmp(slot->name, "gl_FragColor") == 0;
}

static Slot *add_binding(Subject *subject, SlotKind kind, ArbBinding binding, unsigned size)
{
    const char *key = arb_glsl_name(subject->arena, binding);
    if (kind != SLOT_STATE && string_ends_with(binding.item->variable, "[]"))
        key = arena_format(subject->arena, "%s[%u]", key, binding.index);
    Slot *slot = subject_add_slot(subject, kind, arb_binding_text(subject->arena, binding), key,
                                  type_float(size));
    slot->binding = binding;
    slot->indices = kind == SLOT_STATE ? UINT64_C(1) << binding.index : 0;
    return slot;
}

static void add_state(Subject *subject, const char *key)
{
    subject_add_slot(subject, SLOT_STATE, key, key, type_float(4))->indices = 1;
}

static void add_samplers(Subject *subject)
{
    for (unsigned i = 0; i < MAX_UNITS; i++) {
        const ArbUnit *unit = &subject->program->units[i];
        if (!unit->is_used)
            continue;
        Slot *slot =
            subject_add_slot(subject, SLOT_SAMPLER, arena_format(subject->arena, "texture[%u]", i),
                             arena_format(subject->arena, "texture%u", i),
                             type_sampler(unit->target, unit->is_shadow));
        slot->binding.index = i;
    }
}

/* The depth, which assembly keeps in z, is a scalar to everyone else. */
static void add_results(Subject *subject)
{
    for (size_t i = 0; i < subject->program->results.count; i++) {
        const ArbResult *result = &subject->program->results.items[i];
        const bool is_scalar = arb_result_components(result->binding.item) != ARB_XYZW;
        Slot *slot = add_binding(subject, SLOT_OUTPUT, result->binding, is_scalar ? 1 : 4);
        slot->defined = is_scalar ? result->defined != 0 : result->defined;
        slot->undefined = (is_scalar ? result->written != 0 : result->written) & ~slot->defined;
    }
}

static void add_author_names(Subject *subject, const ArbSymbol *symbol)
{
    for (size_t i = 0; i < symbol->bindings.count; i++) {
        const ArbBinding binding = symbol->bindings.items[i];
        Slot *slot = binding.item
                         ? map_get(&subject->names, arb_binding_text(subject->arena, binding))
                         : NULL;
        const char *name = symbol->is_array
                               ? arena_format(subject->arena, "%s[%zu]", symbol->name, i)
                               : symbol->name;
        if (slot && !map_get(&subject->names, name))
            map_put(subject->arena, &subject->names, name, slot);
    }
}

static void list_assembly_slots(Subject *subject)
{
    const ArbProgram *program = subject->program;
    for (size_t i = 0; i < program->attributes.count; i++)
        add_binding(subject, SLOT_ATTRIBUTE, program->attributes.items[i], 4);
    for (size_t i = 0; i < program->parameters.count; i++) {
        const ArbBinding binding = program->parameters.items[i];
        add_binding(subject, arb_item_is_bank(binding.item) ? SLOT_UNIFORM : SLOT_STATE, binding,
                    4);
    }
    if (program->options.fog)
        add_state(subject, "gl_Fog");
    if (program->options.position_invariant)
        add_state(subject, "gl_ModelViewProjectionMatrix");
    add_samplers(subject);
    add_results(subject);
    for (size_t i = 0; i < program->symbols.count; i++)
        add_author_names(subject, program->symbols.items[i]);
    for (size_t i = 0; i < program->statements.count; i++) {
        const ArbInstruction *instruction = program->statements.items[i].instruction;
        subject->chooses_mipmaps |= instruction && instruction->opcode == ARB_TXB;
    }
}

Subject *subject_of_program(Arena *arena, const ArbProgram *program)
{
    Subject *subject = arena_new(arena, Subject);
    *subject = (Subject){.arena = arena,
                         .file = program->location.file,
                         .name = "program",
                         .stage = program->stage,
                         .program = program,
                         .source = program->source,
                         .discards = program->kills};
    list_assembly_slots(subject);
    return subject;
}

Subject *subject_copy(const Subject *subject)
{
    Subject *copy = arena_new(subject->arena, Subject);
    *copy = *subject;
    copy->slots = (Slots){0};
    copy->names = (Map){0};
    if (copy->tree)
        subject_list_glsl_slots(copy);
    else
        list_assembly_slots(copy);
    return copy;
}

bool subjects_load(ShaderFiles *files, Strings operands, StageChoice choice, bool no_highp,
                   Subjects *subjects, Error *error)
{
    Arena *arena = files->arena;
    LoadedShaders shaders = {0};
    if (!shaders_load(files, operands, choice, &shaders, error))
        return false;
    for (size_t i = 0; i < shaders.count; i++) {
        const LoadedShader *shader = &shaders.items[i];
        const GlslOptions options = {.partial = true, .no_highp = no_highp};
        Subject *subject =
            shader->program ? subject_of_program(arena, shader->program)
                            : subject_of_glsl(arena, shader->parts, shader->stage, options, error);
        if (!subject)
            return false;
        if (subject->tree)
            subject->file = subject->tree->file = shader->parts.items[shader->main_part].file;
        subject->name = shader->name;
        subject->is_in_string = shader->is_in_string;
        subject->files = files;
        for (size_t j = 0; j < shader->notes.count; j++)
            vec_push(arena, &subject->notes, shader->notes.items[j]);
        vec_push(arena, subjects, subject);
    }
    return true;
}

bool slot_is_back_color(const Slot *slot)
{
    return slot->kind == SLOT_OUTPUT && string_starts_with(slot->key, "gl_Back");
}

bool subject_computes_target(const Subject *subject)
{
    const Slot *first = subject_find_key(subject, SLOT_OUTPUT, "gl_FragData[0]");
    return first && first->symbol && first->symbol->uses.whole;
}
