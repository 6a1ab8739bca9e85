/* One table holds the innermost meaning of each name, and a stack undoes a scope. */
#include "shader/tree/scope.h"

void scopes_enter(Scopes *scopes)
{
    scopes->depth++;
}

void scopes_leave(Scopes *scopes)
{
    while (scopes->declared.count > 0) {
        const Meaning *last = scopes->declared.items[scopes->declared.count - 1];
        if (last->depth < scopes->depth)
            break;
        map_put(scopes->arena, &scopes->visible, last->name, last->hidden);
        scopes->declared.count--;
    }
    scopes->depth--;
}

void scopes_declare(Scopes *scopes, const char *name, Entity entity)
{
    Meaning *meaning = arena_new(scopes->arena, Meaning);
    *meaning = (Meaning){name, entity, scopes->depth, scopes_find(scopes, name)};
    map_put(scopes->arena, &scopes->visible, name, meaning);
    vec_push(scopes->arena, &scopes->declared, meaning);
}

Meaning *scopes_find(const Scopes *scopes, const char *name)
{
    return map_get(&scopes->visible, name);
}
