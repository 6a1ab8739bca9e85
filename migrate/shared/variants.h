/* Where a step keeps the trees of a pipeline's shaders, and the variants that it makes of programs.
 * Draws that need the same change share one variant. */
#ifndef GLSTEP_MIGRATE_SHARED_VARIANTS_H
#define GLSTEP_MIGRATE_SHARED_VARIANTS_H

#include "core/pipeline/pipeline.h"
#include "shader/tree/tree.h"

typedef struct Trees {
    Tree *stage[STAGE_COUNT];
} Trees;

/* Both stages must have a tree. */
Trees trees_clone(Trees trees);

/* A program as it has been read. Nothing in it may be changed: edit a tree_clone(). */
typedef struct Parsed {
    Trees trees;      /* NULL for a fixed stage; uses are counted */
    Symbols uniforms; /* of both stages, each name once */
} Parsed;

/* The place in `uniforms` of the variable that a name such as "lights[1].color" starts with. */
Symbol **parsed_uniform(const Parsed *parsed, const char *name);

/* Start one as `Variants variants = {.pipeline = pipeline};`, and end it with variants_finish(). */
typedef struct Variants {
    Pipeline *pipeline;
    Map trees;    /* by shader */
    Map parsed;   /* by program */
    Map programs; /* by parent and key */
    Map wanted;   /* the name that each variant should end up with, by program */
    Map shaders;  /* those that were printed here, by text */
} Variants;

/* Refuses ARB assembly. */
const Parsed *variants_read(Variants *variants, const Program *program, Error *error);

/* `key` tells this change of `parent` from all others. NULL if it has not been made yet. */
Program *variants_find(const Variants *variants, const Program *parent, const char *key);
/* A NULL tree keeps the parent's shader. `suffix` is added to the names of the program and of the
 * new files. The trees then belong to `variants`. */
Program *variants_make(Variants *variants, const Program *parent, const char *key,
                       const char *suffix, Trees changed, Error *error);

/* Gives a draw another program, and drops the uniforms and bindings that this has no use for. */
bool variants_assign(Variants *variants, Draw *draw, Program *program, Error *error);

/* Drops what is no longer used, so that variants can take over the names of their parents. */
void variants_finish(Variants *variants);

/* A name like `wanted` for a global that both stages may have: it is legal, and neither in the
 * program nor in `chosen`, to which it is added. The trees are left alone. */
NEVER_NULL const char *program_fresh_name(Arena *arena, const Parsed *parsed, Strings *chosen,
                                          const char *wanted);

#endif
