/* Draws seeded inputs, in styles that between them reach the edges of every operation. */
#ifndef GLSTEP_CONFORMANCE_EQUIVALENCE_INPUTS_DRAW_H
#define GLSTEP_CONFORMANCE_EQUIVALENCE_INPUTS_DRAW_H

#include "conformance/equivalence/inputs/inputs.h"
#include "core/base/random.h"

/* Must come first. With `is_mediump`, values stay well inside the range of a 16-bit float. */
void draw_prepare(InputSpace *space, bool is_mediump, Random *random);

/* Each writes the numbers that it is named for. */
void draw_shared(const InputSpace *space, Random *random, float *input);
void draw_own(const InputSpace *space, Random *random, float *input);
void draw_group(const InputSpace *space, Random *random, size_t group, float *input);
void draw_number(const InputSpace *space, Random *random, size_t number, float *input);

/* Gives a number the nearest value that it can have. */
void input_set(const InputSpace *space, float *input, size_t number, double value);

/* Whether its pixel is so far out both ways that it needs a large render target. */
bool input_is_far(const InputSpace *space, const float *input);

/* The render targets that rounds share are wide, tall, square or, for far pixels, large. */
enum { WINDOW_STRIP = 24, WINDOW_SQUARE = 320 };

#endif
