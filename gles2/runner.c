/* glstep-runner-gles2 */
#include "core/session/serve.h"

int main(int argc, char **argv)
{
    return serve(&gles2_device, argc, argv);
}
