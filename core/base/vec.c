#include "core/base/vec.h"

#include "core/base/text.h"

#include <string.h>

void *vec_grow(Arena *arena, void *items, size_t count, size_t *capacity, size_t size)
{
    if (items && count < *capacity)
        return items;
    const size_t larger = count < 2 ? 4 : count * 2;
    void *grown = arena_alloc(arena, larger, size);
    *capacity = larger;
    if (items)
        memcpy(grown, items, count * size);
    return grown;
}

bool strings_contain(const Strings *list, const char *string)
{
    for (size_t i = 0; i < list->count; i++) {
        if (string_equal(list->items[i], string))
            return true;
    }
    return false;
}

void strings_add_once(Arena *arena, Strings *list, const char *string)
{
    if (!strings_contain(list, string))
        vec_push(arena, list, string);
}
