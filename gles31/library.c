/* The parts of libglstep-gles31. */
#include "fft/library.h"

const FftLibrary fft_library = {.device = &gles31_device, .version = &gles31_fft};
