#include "migrate/translate/renaming.h"

#include "migrate/translate/convention.h"
#include "shader/tree/query.h"

#include <string.h>

/* Takes each word of a name such as `lights[1].color` back to what it was. */
static const char *former_name(Arena *arena, const Map *origins, const char *name)
{
    Text text = {.arena = arena};
    while (*name) {
        const Bytes word = {name, strcspn(name, "[].")};
        const MapEntry *entry = map_find(origins, word);
        if (entry)
            text_add(&text, entry->value);
        else
            text_append(&text, name, word.size);
        name += word.size;
        if (*name)
            text_add_char(&text, *name++);
    }
    return text_string(&text);
}

static bool is_authors(const Slot *slot)
{
    return slot->symbol && !slot->symbol->builtin;
}

static void follow_slot(const Subject *original, Subject *port, const Map *origins, Slot *slot)
{
    Arena *arena = port->arena;
    const char *former = former_name(arena, origins, slot->name);
    const Slot *namesake = map_get(&original->names, slot->name);
    if (string_equal(former, slot->name)) {
        if (namesake && string_equal(namesake->name, slot->name))
            slot->key = slot->name;
        return;
    }
    slot->former_name = former;
    if (slot->kind == SLOT_SAMPLER && !map_get(&port->names, former))
        map_put(arena, &port->names, former, slot);
    if (!sampler_of_size(port, slot))
        slot->key = conventional_key(arena, port->stage, slot->kind, former);
}

void renaming_follow(Subject *original, Subject *port, const Map *origins)
{
    if (!original->tree)
        return;
    for (size_t i = 0; i < original->slots.count; i++) {
        Slot *slot = original->slots.items[i];
        slot->key = is_authors(slot) ? slot->name : slot->key;
    }
    for (size_t i = 0; i < port->slots.count; i++) {
        if (is_authors(port->slots.items[i]))
            follow_slot(original, port, origins, port->slots.items[i]);
    }
}

void renaming_add_notes(const Tree *tree, Strings *notes)
{
    for (size_t i = 0; i < tree->globals.count; i++) {
        const Stmt *stmt = tree->globals.items[i];
        const Symbol *symbol = stmt->kind == STMT_DECLARE ? stmt->symbol : NULL;
        if (!symbol || symbol->storage < STORAGE_UNIFORM || symbol->storage > STORAGE_VARYING)
            continue;
        const char *origin = map_get(&tree->origins, symbol->name);
        if (origin && tree_find_global(tree, origin))
            vec_push(tree->arena, notes,
                     arena_format(tree->arena,
                                  "the name '%s' is taken, so the new variable is '%s'", origin,
                                  symbol->name));
        else if (origin)
            vec_push(tree->arena, notes,
                     arena_format(tree->arena, "'%s' is now '%s'", origin, symbol->name));
    }
}
