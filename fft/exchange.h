/* Lays out the shared memory through which a group's rounds pass their results on. */
#ifndef GLSTEP_FFT_EXCHANGE_H
#define GLSTEP_FFT_EXCHANGE_H

#include "fft/dispatch.h"

/* Sets each round's exchange and the group's shared_count, from the rest of the group. Its points
 * must fit into `shared_bytes` with no padding. */
void exchanges_lay_out(FftGroup *group, size_t shared_bytes);

#endif
