/* A draw as the step works on it: with a shader of its own, and what is known of its pixels. */
#ifndef GLSTEP_MIGRATE_STEPS_FUSE_PASS_H
#define GLSTEP_MIGRATE_STEPS_FUSE_PASS_H

#include "migrate/steps/fuse/taps.h"

typedef struct OpenPass {
    Command command; /* each sampler has one binding, and the program's fragment shader is stale */
    Tree *tree;      /* the fragment shader, less what no output needs */
    const char *program_name; /* before the step */
    Cover cover;
    Taps taps;
    size_t rounded_lookups; /* the most that it had in one texture of bytes that is now gone */
} OpenPass;

/* All that is new lives in `arena`, but for variants of the program. NULL if the draw has a shader
 * that a later step will refuse. */
OpenPass *pass_open(Arena *arena, Covers *covers, const Command *command);
/* A copy whose tree and lists can be changed. */
NEVER_NULL OpenPass *pass_copy(Arena *arena, const OpenPass *pass);
/* Removes what the colours no longer need, with its uniforms and bindings, and finds the taps. */
bool pass_tidy(OpenPass *pass, const Parsed *parsed);

/* A copy of the tree in another arena. */
NEVER_NULL Tree *tree_clone_into(Arena *arena, const Tree *tree);
/* Gives a command that was copied by assignment its own lists. */
void command_unshare(Arena *arena, Command *command);

#endif
