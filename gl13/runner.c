/* glstep-runner-gl13 */
#include "fft/serve.h"

int main(int argc, char **argv)
{
    return fft_serve(&gl13_device, &gl13_fft, argc, argv);
}
