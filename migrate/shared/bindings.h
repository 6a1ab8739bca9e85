/* Works out which texture each of a draw's samplers reads. */
#ifndef GLSTEP_MIGRATE_SHARED_BINDINGS_H
#define GLSTEP_MIGRATE_SHARED_BINDINGS_H

#include "migrate/shared/variants.h"

/* Afterwards the draw has a fragment shader, each sampler is a uniform of its own, outside any
 * array or struct, and has one binding, which names it. There are no other bindings. A look-up that
 * had no texture gives (0, 0, 0, 1), as in GL. */
bool bindings_settle(Variants *variants, Command *command, Error *error);

/* Binds the texture to a sampler on the next unit. */
void draw_bind(Arena *arena, Draw *draw, const char *sampler, Texture *texture);

#endif
