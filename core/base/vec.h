/* The one growable array. It lives in an arena, and a zeroed one is empty. */
#ifndef GLSTEP_CORE_BASE_VEC_H
#define GLSTEP_CORE_BASE_VEC_H

#include "core/base/arena.h"

#include <stdbool.h>

// NOLINTBEGIN(bugprone-macro-parentheses): a type name cannot stand in parentheses
#define VEC(Type)                                                                                  \
    struct {                                                                                       \
        Type *items;                                                                               \
        size_t count;                                                                              \
        size_t capacity;                                                                           \
    }
// NOLINTEND(bugprone-macro-parentheses)

/* Makes room for one more item, so that the next push allocates nothing. */
#define vec_reserve(arena, vec)                                                                    \
    ((vec)->items =                                                                                \
         vec_grow((arena), (vec)->items, (vec)->count, &(vec)->capacity, sizeof(*(vec)->items)))

/* Appends an item. `vec` is evaluated more than once, and the item must not push to it. */
#define vec_push(arena, vec, ...)                                                                  \
    do {                                                                                           \
        vec_reserve((arena), (vec));                                                               \
        (vec)->items[(vec)->count] = __VA_ARGS__;                                                  \
        (vec)->count++;                                                                            \
    } while (0)

/* Gives a vec that was copied by assignment its own items, in `arena`. */
#define vec_unshare(arena, vec)                                                                    \
    ((vec)->items = arena_copy((arena), (vec)->items, (vec)->count * sizeof(*(vec)->items)),       \
     (void)((vec)->capacity = (vec)->count))

/* Returns storage that holds the `count` items and has room for one more. */
NEVER_NULL void *vec_grow(Arena *arena, void *items, size_t count, size_t *capacity, size_t size);

typedef VEC(const char *) Strings;

bool strings_contain(const Strings *list, const char *string);
/* The string is not copied. */
void strings_add_once(Arena *arena, Strings *list, const char *string);

#endif
