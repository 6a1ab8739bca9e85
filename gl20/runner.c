/* glstep-runner-gl20 */
#include "core/session/serve.h"

int main(int argc, char **argv)
{
    return serve(&gl20_device, argc, argv);
}
