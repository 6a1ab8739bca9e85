/* The laws of the FFT that relate the rows of one batch. They hold with no reference at all. */
#ifndef GLSTEP_CONFORMANCE_CASES_PROPERTY_H
#define GLSTEP_CONFORMANCE_CASES_PROPERTY_H

#include "conformance/cases/case.h"

/* The rows of the batch, or 0 for a property that does not relate rows. */
size_t property_rows(Property property);

/* Makes the input's last row from the others. */
void property_shape_input(Property property, Array *input);

/* Holds the output's last row against what the law makes of the others. The tolerance is that
 * of one transform of `length` points. */
bool property_judge(Arena *arena, Property property, size_t length, const Array *output,
                    Tolerance tolerance, Verdict *verdict, Error *error);

#endif
