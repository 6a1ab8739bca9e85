/* The one hash table, from names or any bytes to pointers. It lives in an arena, and a zeroed one
 * is empty. */
#ifndef GLSTEP_CORE_BASE_MAP_H
#define GLSTEP_CORE_BASE_MAP_H

#include "core/base/text.h"

typedef struct MapEntry {
    const char *key; /* NULL in a free entry */
    size_t size;
    size_t hash;
    void *value;
} MapEntry;

typedef struct Map {
    MapEntry *entries;
    size_t count;
    size_t capacity;
} Map;

/* A key made of the value of a pointer variable. */
#define ADDRESS_KEY(pointer) ((Bytes){(const char *)&(pointer), sizeof(pointer)})

/* NULL if the key is missing. */
void *map_get(const Map *map, const char *key);
/* The entry for a key that need not end in a NUL, or NULL. */
const MapEntry *map_find(const Map *map, Bytes key);
/* The key is not copied. */
void map_put(Arena *arena, Map *map, const char *key, void *value);
/* Returns the key's entry, which is valid until the next one is added. A new entry has a copy of
 * the key and a NULL value. */
NEVER_NULL MapEntry *map_enter(Arena *arena, Map *map, Bytes key);

#endif
