/* What Khronos' gl.xml says about each call and enum. */
#ifndef GLSTEP_MIGRATE_LINT_REGISTRY_H
#define GLSTEP_MIGRATE_LINT_REGISTRY_H

#include "core/level/level.h"

/* Of a call's result or of a parameter. */
typedef struct ApiDeclaration {
    const char *type; /* all before the name: "const GLfloat *" */
    const char *name;
} ApiDeclaration;

typedef struct ApiName {
    const char *name;
    bool is_call;
    const char *alias;                   /* the name that it was promoted to, or NULL */
    const char *stem;                    /* without its vendor's suffix */
    unsigned long value;                 /* of an enum */
    const char *source;                  /* the first version or extension that has it, or NULL */
    EsExtensions offered_by;             /* under this name, or with a suffix */
    bool in_level[PIPELINE_LEVEL_COUNT]; /* in its core version, or in an extension that it requires
                                          */
    VEC(ApiDeclaration) prototype;       /* of a call: its result, and then its parameters */
} ApiName;

typedef struct Registry {
    Map names;
    VEC(ApiName *) in_order;
    Map extensions; /* the APIs of each, as "|gl|gles2|" */
    VEC(ApiName *) of_level[PIPELINE_LEVEL_COUNT];
} Registry;

/* Reads the copy of gl.xml that comes with glstep. The names of the allowed extensions count as a
 * level's own. */
const Registry *registry_load(Arena *arena, EsExtensions allowed, Error *error);

/* NULL if GL has no such name. */
const ApiName *registry_find(const Registry *registry, const char *name);
/* The name under which the level has the same call or enum, or NULL. */
const ApiName *registry_equivalent(const Registry *registry, const ApiName *name, Level level);
/* Whether it names an extension that is only for other APIs than the level's. */
bool registry_rules_out(const Registry *registry, const char *extension, Level level);

#endif
