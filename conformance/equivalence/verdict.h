/* Puts a judgement into words. */
#ifndef GLSTEP_CONFORMANCE_EQUIVALENCE_VERDICT_H
#define GLSTEP_CONFORMANCE_EQUIVALENCE_VERDICT_H

#include "conformance/equivalence/judge.h"

/* In causes.c. It adds both values, where the difference starts, what may cause it, and the input.
 */
void describe_difference(Experiment *experiment, const Judgement *judgement, Text *text);
/* "an index outside its array", for a set of Undefined. */
NEVER_NULL const char *undefined_text(Arena *arena, unsigned causes);

/* In conditions.c. It adds a line to `notes` for code that never ran, and gives
 * EquivResult.condition. */
const char *describe_conditions(Experiment *experiment, const Judgement *judgement, Text *notes);

#endif
