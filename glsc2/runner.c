/* glstep-runner-glsc2 */
#include "core/session/serve.h"

int main(int argc, char **argv)
{
    return serve(&glsc2_device, argc, argv);
}
