/* What sets one level's library apart from the others. */
#ifndef GLSTEP_FFT_LIBRARY_H
#define GLSTEP_FFT_LIBRARY_H

#include "core/session/session.h"
#include "fft/version.h"

typedef struct FftLibrary {
    const DeviceApi *device;
    FftVersion *version;
    /* binaries_provide(), where programs are made offline; else NULL */
    bool (*provide_binaries)(Session *session, Pipeline *pipeline, Strings *notes, Error *error);
} FftLibrary;

/* Each level's library.c defines it. */
extern const FftLibrary fft_library;

#endif
