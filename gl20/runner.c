/* glstep-runner-gl20 */
#include "fft/serve.h"

int main(int argc, char **argv)
{
    return fft_serve(&gl20_device, &gl20_fft, argc, argv);
}
