/* The parts of libglstep-gles2. */
#include "fft/library.h"

const FftLibrary fft_library = {.device = &gles2_device, .version = &gles2_fft};
