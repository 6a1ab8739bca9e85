/* Keeps one copy of each geometry, however often it is drawn. */
#include "capture/machine/calls.h"

static Geometry *copy_geometry(Arena *arena, const Geometry *geometry)
{
    Geometry *copy = arena_copy(arena, geometry, sizeof *geometry);
    vec_unshare(arena, &copy->blocks);
    vec_unshare(arena, &copy->arrays);
    vec_unshare(arena, &copy->indices);
    vec_unshare(arena, &copy->ranges);
    vec_unshare(arena, &copy->stamps);
    if (copy->maps)
        copy->maps = arena_copy(arena, copy->maps, sizeof *copy->maps);
    for (size_t i = 0; i < copy->blocks.count; i++)
        vec_unshare(arena, &copy->blocks.items[i].calls);
    for (size_t i = 0; i < copy->arrays.count; i++) {
        VertexArray *array = &copy->arrays.items[i];
        array->values =
            arena_copy(arena, array->values, copy->vertex_count * array->size * sizeof(float));
    }
    return copy;
}

Geometry *geometry_intern(Machine *machine, const Geometry *geometry)
{
    machine->key.size = 0;
    text_add(&machine->key, "geometry");
    key_add_geometry(&machine->key, geometry);
    MapEntry *entry = map_enter(machine->arena, &machine->interned, text_bytes(&machine->key));
    if (!entry->value)
        entry->value = copy_geometry(machine->arena, geometry);
    return entry->value;
}
