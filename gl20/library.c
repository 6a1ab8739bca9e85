/* The parts of libglstep-gl20. */
#include "fft/library.h"

const FftLibrary fft_library = {.device = &gl20_device, .version = &gl20_fft};
