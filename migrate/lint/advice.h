/* What to do about a call, an enum or a GLSL name that a level lacks. */
#ifndef GLSTEP_MIGRATE_LINT_ADVICE_H
#define GLSTEP_MIGRATE_LINT_ADVICE_H

#include "migrate/lint/lint.h"

/* A piece of advice holds at the levels that have these features. */
#define ON_DESKTOP FEATURE(DESKTOP_CALLS)
#define ON_EMBEDDED FEATURE(ESSL)
#define ON_GLES2 (FEATURE(ESSL) | FEATURE(COMPILER))
#define ON_GLSC2 FEATURE(BINARIES)
#define WITH_SHADER_OBJECTS (FEATURE(COMPILER) | FEATURE(VERTEX_BUFFERS))

#define CG_ADVICE "rewrite it in GLSL, or compile it to ARB assembly with cgc and lint that"

typedef struct Advice {
    const char *patterns; /* shell patterns, with spaces between them */
    Features where;
    Remedy remedy;
    const char *replacement;
} Advice;

/* Each table ends with NULL patterns, and its first row that fits is taken. */
/* For names as they are written, before a level's own name for them is looked for. */
extern const Advice advice_before_renaming[];
/* For names without their vendor's suffix. */
extern const Advice advice_for_api[];
/* For "call:enum", where the level has the enum but not in that call. */
extern const Advice advice_for_arguments[];
/* For built-in variables, functions and types. */
extern const Advice advice_for_glsl[];

/* Extensions that let a port keep a GLSL name, an enum, or a "call:enum". */
typedef struct Offer {
    const char *patterns;
    EsExtensions extensions;
} Offer;
extern const Offer extension_offers[];

const Advice *advice_find(const Advice *table, const Lint *lint, const char *name);
EsExtensions advice_extension(const char *name);
/* Adds to a replacement that these would serve too, if the level can have them. */
NEVER_NULL const char *advice_or_extension(Arena *arena, const Lint *lint, const char *replacement,
                                           EsExtensions offers);

/* Returns a finding with no place, or NULL if the level has the name or it is not GL's. */
const LintFinding *advice_for_name(Lint *lint, const char *name);

#endif
