/* `glstep check --record`: captures the originals that cases of programs name. */
#ifndef GLSTEP_CLI_ORIGINALS_H
#define GLSTEP_CLI_ORIGINALS_H

#include "cli/cli.h"
#include "conformance/harness/plan.h"

/* One that is there already stays as it is. */
ExitStatus record_originals(Arena *arena, const Jobs *jobs, Error *error);

#endif
