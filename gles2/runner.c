/* glstep-runner-gles2 */
#include "fft/serve.h"

int main(int argc, char **argv)
{
    return fft_serve(&gles2_device, &gles2_fft, argc, argv);
}
