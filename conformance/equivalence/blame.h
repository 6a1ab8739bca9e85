/* Finds where in the two shaders a difference starts. */
#ifndef GLSTEP_CONFORMANCE_EQUIVALENCE_BLAME_H
#define GLSTEP_CONFORMANCE_EQUIVALENCE_BLAME_H

#include "conformance/equivalence/judge.h"

/* Adds lines that name the first statement of each shader whose value the other does not have.
 * Gives the difference that shows it best. */
NEVER_NULL const Disagreement *blame_statement(Experiment *experiment, const Judgement *judgement,
                                               Text *text);

/* The statement at which a channel of this input became undefined. Its line is 0 if none is known.
 */
Location blame_undefined(Experiment *experiment, Role role, const float *input, size_t channel);

/* "old.fp:3", or "line 3 of the translation". */
NEVER_NULL const char *place_text(const Experiment *experiment, Role role, Location location);

#endif
