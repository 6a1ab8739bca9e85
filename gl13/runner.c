/* glstep-runner-gl13 */
#include "core/session/serve.h"

int main(int argc, char **argv)
{
    return serve(&gl13_device, argc, argv);
}
