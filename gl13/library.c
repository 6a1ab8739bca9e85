/* The parts of libglstep-gl13. */
#include "fft/library.h"

const FftLibrary fft_library = {.device = &gl13_device, .version = &gl13_fft};
