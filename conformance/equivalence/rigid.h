/* A compiler rearranges arithmetic where it sees a constant or a term that cancels, and not alike
 * in two languages. The rigid form of a shader gives it nothing to see: every operand goes through
 * max() with a uniform that holds the lowest float. That changes no finite number. */
#ifndef GLSTEP_CONFORMANCE_EQUIVALENCE_RIGID_H
#define GLSTEP_CONFORMANCE_EQUIVALENCE_RIGID_H

#include "migrate/translate/subject.h"

/* It has the subject's slots, and one more. NULL if it would be past a limit. */
Subject *subject_rigid(const Subject *subject, Error *error);

#endif
