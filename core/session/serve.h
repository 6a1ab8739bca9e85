/* The far end of the protocol: all of a runner but its level. */
#ifndef GLSTEP_CORE_SESSION_SERVE_H
#define GLSTEP_CORE_SESSION_SERVE_H

#include "core/level/device.h"

/* A runner's main(). It answers requests until its input ends. */
int serve(const DeviceApi *api, int argc, char **argv);

#endif
