/* The parts of libglstep-glsc2. */
#include "fft/library.h"

const FftLibrary fft_library = {.device = &glsc2_device, .version = &glsc2_fft};
