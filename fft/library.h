/* What sets one level's library apart from the others. */
#ifndef GLSTEP_FFT_LIBRARY_H
#define GLSTEP_FFT_LIBRARY_H

#include "fft/version.h"

typedef struct FftLibrary {
    const DeviceApi *device; /* opens the context, and finds its limits and errors */
    const FftVersion *version;
} FftLibrary;

/* Each level's library.c defines it. */
extern const FftLibrary fft_library;

#endif
