/* glstep-runner-glsc2 */
#include "fft/serve.h"

int main(int argc, char **argv)
{
    return fft_serve(&glsc2_device, &glsc2_fft, argc, argv);
}
