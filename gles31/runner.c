/* glstep-runner-gles31 */
#include "fft/serve.h"

int main(int argc, char **argv)
{
    return fft_serve(&gles31_device, &gles31_fft, argc, argv);
}
