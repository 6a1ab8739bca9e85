#include "migrate/translate/link.h"

#include "migrate/translate/convention.h"
#include "shader/tree/query.h"

#include <string.h>

/* Each tree has structs of its own. */
// NOLINTNEXTLINE(misc-no-recursion): GLSL_MAX_NESTING bounds it
static bool types_match(Type a, Type b)
{
    if (!a.structure || !b.structure)
        return type_equal(a, b);
    if (a.length != b.length || a.structure->fields.count != b.structure->fields.count)
        return false;
    for (size_t i = 0; i < a.structure->fields.count; i++) {
        const Field *ours = &a.structure->fields.items[i], *theirs = &b.structure->fields.items[i];
        if (!string_equal(ours->name, theirs->name) || !types_match(ours->type, theirs->type))
            return false;
    }
    return true;
}

/* Of a global float or int (GLSL ES 1.00, 4.5.3). */
static Precision precision_of(const Tree *tree, const Symbol *symbol)
{
    Precision precision = tree->stage == STAGE_VERTEX ? PRECISION_HIGH : PRECISION_MEDIUM;
    for (size_t i = 0; i < tree->globals.count && tree->globals.items[i]->symbol != symbol; i++) {
        const Stmt *stmt = tree->globals.items[i];
        if (stmt->kind == STMT_PRECISION && stmt->type.base == symbol->type.base)
            precision = stmt->precision;
    }
    return symbol->precision == PRECISION_DEFAULT ? precision : symbol->precision;
}

static bool differ_in_precision(const Tree *vertex, const Symbol *given, const Tree *fragment,
                                const Symbol *taken)
{
    return vertex->dialect == DIALECT_ES100 && fragment->dialect == DIALECT_ES100 &&
           taken->storage == STORAGE_UNIFORM && symbol_is_used(given) && symbol_is_used(taken) &&
           (taken->type.base == TYPE_FLOAT || taken->type.base == TYPE_INT) &&
           precision_of(vertex, given) != precision_of(fragment, taken);
}

/* Two initialisers of one uniform must agree (GLSL 1.20, 4.3). */
static bool differ_in_value(Value given, Value taken)
{
    for (size_t i = 0; i < given.count && i < taken.count; i++) {
        if ((float)given.scalars[i] != (float)taken.scalars[i])
            return true;
    }
    return false;
}

/* `given` is the vertex shader's variable of the same name and storage, or NULL. */
static bool check_variable(const Tree *vertex, const Symbol *given, const Tree *fragment,
                           const Symbol *taken, Error *error)
{
    Arena *arena = fragment->arena;
    if (!given)
        return taken->storage == STORAGE_UNIFORM || taken->uses.reads == 0 ||
               fail_at(error, ERROR_INPUT, taken->location,
                       "the pair does not link: %s has no varying '%s'", vertex->file, taken->name);
    const char *there = arena_format(arena, "%s:%u", given->location.file, given->location.line);
    if (!types_match(given->type, taken->type))
        return fail_at(error, ERROR_INPUT, taken->location,
                       "the pair does not link: '%s' is %s here, and %s%s at %s", taken->name,
                       type_describe(arena, taken->type), given->type.structure ? "another " : "",
                       type_describe(arena, given->type), there);
    if (differ_in_value(given->value, taken->value))
        return fail_at(error, ERROR_INPUT, taken->location,
                       "the pair does not link: the uniform '%s' has another initialiser at %s",
                       taken->name, there);
    return !differ_in_precision(vertex, given, fragment, taken) ||
           fail_at(error, ERROR_INPUT, taken->location,
                   "the pair does not link: the uniform '%s' has another precision at %s",
                   taken->name, there);
}

bool link_check(Tree *vertex, Tree *fragment, Error *error)
{
    static const Storage shared[] = {STORAGE_VARYING, STORAGE_UNIFORM};
    for (size_t i = 0; i < COUNT_OF(shared); i++) {
        const Symbols given = tree_list(vertex, shared[i]), taken = tree_list(fragment, shared[i]);
        Map by_name = {0};
        for (size_t j = 0; j < given.count; j++)
            map_put(vertex->arena, &by_name, given.items[j]->name, given.items[j]);
        for (size_t j = 0; j < taken.count; j++) {
            const Symbol *symbol = taken.items[j];
            if (!symbol->builtin &&
                !check_variable(vertex, map_get(&by_name, symbol->name), fragment, symbol, error))
                return false;
        }
    }
    return true;
}

static bool is_written(const Subject *vertex, const Slot *input)
{
    const char *key = input->key;
    if (string_starts_with(key, "gl_") && key_is_color(key))
        key = arena_format(vertex->arena, "gl_Front%s", key + strlen("gl_"));
    const Slot *named = map_get(&vertex->names, input->name);
    return (named && named->kind == SLOT_OUTPUT) || subject_find_key(vertex, SLOT_OUTPUT, key);
}

void link_note_unwritten(const Subject *vertex, const Subject *fragment, Strings *notes)
{
    for (size_t i = 0; i < fragment->slots.count; i++) {
        const Slot *input = fragment->slots.items[i];
        const bool is_varying = input->symbol ? input->symbol->storage == STORAGE_VARYING
                                              : !string_equal(input->key, "gl_FragCoord");
        /* A computed index lists every element, though it need not reach them all. */
        if (input->kind != SLOT_ATTRIBUTE || !is_varying || is_written(vertex, input) ||
            (input->symbol && input->symbol->type.length > 0 && input->symbol->uses.whole))
            continue;
        vec_push(fragment->arena, notes,
                 arena_format(fragment->arena, "it reads %s, which %s never writes%s", input->name,
                              vertex->file,
                              string_starts_with(input->key, "gl_TexCoord")
                                  ? "; if GL_COORD_REPLACE supplies it, read gl_PointCoord instead"
                                  : ""));
    }
}
