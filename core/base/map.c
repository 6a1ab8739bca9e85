/* Open addressing with linear probing, at most half full. */
#include "core/base/map.h"

#include "core/base/hash.h"

#include <string.h>

/* The key's entry, or the free one where it belongs. */
static MapEntry *probe(const Map *map, Bytes key, size_t hash)
{
    for (size_t i = hash;; i++) {
        MapEntry *entry = &map->entries[i & (map->capacity - 1)];
        if (!entry->key || (entry->hash == hash && entry->size == key.size &&
                            (key.size == 0 || memcmp(entry->key, key.data, key.size) == 0)))
            return entry;
    }
}

static void grow(Arena *arena, Map *map)
{
    const Map old = *map;
    const size_t capacity = old.capacity > 0 ? old.capacity * 2 : 16;
    /* The room comes first, so that a map stays whole when memory runs out. */
    map->entries = arena_alloc(arena, capacity, sizeof(MapEntry));
    map->capacity = capacity;
    for (size_t i = 0; i < old.capacity; i++) {
        const MapEntry *entry = &old.entries[i];
        if (entry->key)
            *probe(map, (Bytes){entry->key, entry->size}, entry->hash) = *entry;
    }
}

static MapEntry *enter(Arena *arena, Map *map, Bytes key, bool copy_key)
{
    if (2 * (map->count + 1) > map->capacity)
        grow(arena, map);
    const size_t hash = hash_for_table(key);
    MapEntry *entry = probe(map, key, hash);
    if (!entry->key) {
        const char *kept = copy_key ? arena_copy(arena, key.data, key.size) : key.data;
        *entry = (MapEntry){kept, key.size, hash, NULL};
        map->count++;
    }
    return entry;
}

const MapEntry *map_find(const Map *map, Bytes key)
{
    const MapEntry *entry = map->capacity > 0 ? probe(map, key, hash_for_table(key)) : NULL;
    return entry && entry->key ? entry : NULL;
}

void *map_get(const Map *map, const char *key)
{
    const MapEntry *entry = map_find(map, bytes_of_string(key));
    return entry ? entry->value : NULL;
}

void map_put(Arena *arena, Map *map, const char *key, void *value)
{
    enter(arena, map, bytes_of_string(key), false)->value = value;
}

MapEntry *map_enter(Arena *arena, Map *map, Bytes key)
{
    return enter(arena, map, key, true);
}
