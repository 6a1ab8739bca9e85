/* The names by which inputs and outputs pair up when nobody says otherwise. A key is the name that
 * a thing has in desktop GLSL. */
#ifndef GLSTEP_MIGRATE_TRANSLATE_CONVENTION_H
#define GLSTEP_MIGRATE_TRANSLATE_CONVENTION_H

#include "migrate/translate/subject.h"

/* "v_texcoord0" gives "gl_TexCoord[0]". A name that no convention covers is its own key. */
NEVER_NULL const char *conventional_key(Arena *arena, Stage stage, SlotKind kind, const char *name);
bool key_is_conventional(Arena *arena, const char *key);

/* The colours that GL clamps between the stages. */
bool key_is_color(const char *key);
/* The components that GL lets an input have. The rest come from (0, 0, 0, 1). */
unsigned key_size(Stage stage, const char *key);

/* Whether a uniform with this key stands for GL state, and its value. */
bool key_is_state(Arena *arena, const char *key);
bool key_state_value(Arena *arena, const char *key, const State *state, float value[16]);

/* The sampler whose size in texels a uniform such as `texture0_size` holds, or NULL. */
const Slot *sampler_of_size(const Subject *subject, const Slot *uniform);

/* What a pipeline calls gl_Normal and its like. */
Attribute builtin_attribute(const char *name);

#endif
