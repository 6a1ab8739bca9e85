/* Prints one input, so that a person can follow a difference by hand. */
#ifndef GLSTEP_CONFORMANCE_EQUIVALENCE_EXAMPLE_H
#define GLSTEP_CONFORMANCE_EQUIVALENCE_EXAMPLE_H

#include "conformance/equivalence/inputs/values.h"

/* Adds a line for each attribute, uniform, texture and piece of state that either shader reads. */
void describe_input(Text *text, SharedValues *values, const float *input);

#endif
