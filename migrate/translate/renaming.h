/* A translation's inputs pair with its original's by what the steps did to their names, which
 * spelling alone cannot always tell: an author may have a `v_color` or an `image_size` of their
 * own. */
#ifndef GLSTEP_MIGRATE_TRANSLATE_RENAMING_H
#define GLSTEP_MIGRATE_TRANSLATE_RENAMING_H

#include "migrate/translate/subject.h"

/* `origins` is the translation's Tree.origins. It sets the keys of both shaders' slots. */
void renaming_follow(Subject *original, Subject *port, const Map *origins);
/* Adds a line for each name of the interface that the host could not guess. */
void renaming_add_notes(const Tree *tree, Strings *notes);

#endif
