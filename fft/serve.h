/* A runner's side of `transform` requests. */
#ifndef GLSTEP_FFT_SERVE_H
#define GLSTEP_FFT_SERVE_H

#include "fft/version.h"

/* A runner's main(): serve(), with the level's FFT. */
int fft_serve(const DeviceApi *api, const FftVersion *version, int argc, char **argv);

#endif
