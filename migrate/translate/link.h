/* What a vertex and a fragment shader must agree on (GLSL 1.20, 4.3.5 and 4.3.6). */
#ifndef GLSTEP_MIGRATE_TRANSLATE_LINK_H
#define GLSTEP_MIGRATE_TRANSLATE_LINK_H

#include "migrate/translate/subject.h"

/* ERROR_INPUT if no driver would link the two. It counts their uses. */
bool link_check(Tree *vertex, Tree *fragment, Error *error);

/* Adds a note for each input of the fragment shader that the vertex shader never writes. */
void link_note_unwritten(const Subject *vertex, const Subject *fragment, Strings *notes);

#endif
