/* Decides which inputs and outputs of two shaders are the same thing. */
#ifndef GLSTEP_CONFORMANCE_EQUIVALENCE_PAIRING_H
#define GLSTEP_CONFORMANCE_EQUIVALENCE_PAIRING_H

#include "migrate/translate/subject.h"

/* Gives the port's slots the keys of the original's. `pairs` are `OLD=NEW`, and come before
 * convention. `settings` are `NAME=VALUE,...`, and hold an input of both shaders to one value. It
 * fails if the port has a name of its own that could stand for a slot which is left over. */
bool pair_subjects(Subject *original, Subject *port, const Strings *pairs, const Strings *settings,
                   Error *error);

#endif
