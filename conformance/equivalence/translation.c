#include "conformance/equivalence/translation.h"

#include "migrate/translate/renaming.h"

#include <string.h>

/* A part's one colour is the original's colour of that number. */
static void aim_at_target(Subject *original, Subject *port, size_t target)
{
    const char *key = arena_format(port->arena, "gl_FragData[%zu]", target);
    size_t number = 0;
    for (size_t i = 0; i < original->slots.count; i++) {
        if (slot_target(original->slots.items[i], &number) && number != target)
            original->slots.items[i]->defined = 0;
    }
    for (size_t i = 0; i < port->slots.count; i++) {
        if (slot_target(port->slots.items[i], &number))
            port->slots.items[i]->key = key;
    }
}

bool translation_verify(Arena *arena, Runners *runners, const Translation *translation,
                        EquivOptions options, EquivResult *result, Error *error)
{
    const Subject *given = translation->original;
    const Shader *shader = translation->shader;
    Subject *original = given->program ? subject_of_program(arena, given->program)
                                       : subject_of_glsl(arena, given->file, given->stage,
                                                         bytes_of_string(given->source), error);
    Subject *port = original ? subject_of_glsl(arena, shader->file, shader->stage,
                                               bytes_of_string(shader->source), error)
                             : NULL;
    if (!port)
        return false;
    port->file = "the translation";
    renaming_follow(original, port, &translation->origins);
    if (translation->is_part)
        aim_at_target(original, port, translation->target);
    for (size_t i = 0; subject_is_es(port) && i < original->slots.count; i++) {
        Slot *slot = original->slots.items[i];
        if (slot_is_back_color(slot) || strcmp(slot->key, "gl_ClipVertex") == 0)
            slot->defined = 0;
    }
    original->runs_in_highp = subject_is_es(original) && !subject_is_es(port);
    options.is_translation = true;
    options.limits = translation->limits;
    if (!equiv_compare(arena, runners, original, port, &options, result, error))
        return false;
    if (result->verdict == EQUIV_INCONCLUSIVE && translation->is_part &&
        subject_computes_target(given)) {
        result->verdict = EQUIV_NO_RESULT;
        result->summary = "no input made the original write this target";
    }
    return true;
}
