/* The checkers that find where a kernel's loops are cut short. */
#ifndef GLSTEP_CONFORMANCE_BROOK_WATCH_H
#define GLSTEP_CONFORMANCE_BROOK_WATCH_H

#include "conformance/runner.h"
#include "migrate/brook/project.h"

/* Fills `ported->watches`. */
bool kernel_add_watches(PortedKernel *ported, Runners *runners, Error *error);

/* Gives the probe's outputs once more, but as zeros wherever the driver lets all loops run. */
bool kernel_find_cuts(PortedKernel *ported, Level level, Runners *runners, Arrays *cuts,
                      Error *error);

#endif
