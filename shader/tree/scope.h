/* Nested scopes: what each name means at one place in a shader. */
#ifndef GLSTEP_SHADER_TREE_SCOPE_H
#define GLSTEP_SHADER_TREE_SCOPE_H

#include "shader/tree/tree.h"

typedef struct Meaning Meaning;
struct Meaning {
    const char *name;
    Entity entity;
    unsigned depth;  /* 0 is global */
    Meaning *hidden; /* what the name meant before; for a function, its earlier overloads too */
};

/* Start one as `Scopes scopes = {.arena = arena};`. */
typedef struct Scopes {
    Arena *arena;
    unsigned depth;
    Map visible;
    VEC(Meaning *) declared;
} Scopes;

void scopes_enter(Scopes *scopes);
void scopes_leave(Scopes *scopes);
void scopes_declare(Scopes *scopes, const char *name, Entity entity);
/* The innermost meaning, or NULL. */
Meaning *scopes_find(const Scopes *scopes, const char *name);

#endif
