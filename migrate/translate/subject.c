/* Loads the shaders of a file, and lists the interface of an ARB program. */
#include "migrate/translate/subject.h"

#include "core/base/file.h"
#include "shader/arb/lower.h"
#include "shader/glsl/glsl.h"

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

Subject *subject_of_program(Arena *arena, const ArbProgram *program)
{
    Subject *subject = arena_new(arena, Subject);
    *subject = (Subject){.arena = arena,
                         .file = program->location.file,
                         .stage = program->stage,
                         .program = program,
                         .source = program->source,
                         .discards = program->kills};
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
    return subject;
}

static bool load_assembly(Arena *arena, const char *path, Bytes contents, const Stage *stage,
                          Subjects *subjects, Error *error)
{
    ArbPrograms programs = {0};
    if (!arb_parse_file(arena, path, contents, &programs, error))
        return false;
    const size_t known = subjects->count;
    for (size_t i = 0; i < programs.count; i++) {
        if (!stage || programs.items[i]->stage == *stage)
            vec_push(arena, subjects, subject_of_program(arena, programs.items[i]));
    }
    if (subjects->count > known || programs.count == 0)
        return true;
    error_set_at(error, ERROR_INPUT, programs.items[0]->location, "the file holds no %s program",
                 programs.items[0]->stage == STAGE_VERTEX ? "fragment" : "vertex");
    error_quote(error, contents, programs.items[0]->location);
    return false;
}

/* Assembly that has lost its header is still better told so than read as GLSL. */
static bool is_assembly(const char *path, Bytes contents)
{
    static const char *const extensions[] = {".arb", ".arbfp", ".arbvp", ".vfp", ".asm"};
    if (arb_detect(contents) || (contents.size > 1 && memcmp(contents.data, "!!", 2) == 0))
        return true;
    for (size_t i = 0; i < COUNT_OF(extensions); i++) {
        if (string_equal(path_extension(path), extensions[i]))
            return true;
    }
    return false;
}

bool subjects_load(Arena *arena, const char *path, const Stage *stage, const Stage *fallback,
                   Subjects *subjects, Error *error)
{
    Bytes contents;
    if (!file_read(arena, path, ARB_MAX_FILE_BYTES, &contents, error))
        return false;
    if (is_assembly(path, contents))
        return load_assembly(arena, path, contents, stage, subjects, error);
    Stage guessed = STAGE_FRAGMENT;
    if (!stage)
        stage = glsl_guess_stage(path, contents, &guessed) ? &guessed : fallback;
    if (!stage) {
        error_set_at(
            error, ERROR_INPUT, (Location){path, 1, 1},
            "this has no ARB header, and nothing shows it to be a GLSL shader of one stage");
        error_hint(error, "Start assembly with !!ARBvp1.0 or !!ARBfp1.0. For GLSL, give --stage.");
        return false;
    }
    Subject *subject = subject_of_glsl(arena, path, *stage, contents, error);
    if (subject)
        vec_push(arena, subjects, subject);
    return subject != NULL;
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
