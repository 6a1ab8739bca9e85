/* What `capture` and `import` share: from a trace to a verified pipeline on disk. */
#ifndef GLSTEP_CLI_CAPTURED_H
#define GLSTEP_CLI_CAPTURED_H

#include "capture/trace/facts.h"
#include "cli/common.h"

// clang-format off
#define OPTIONS_CAPTURED \
    {"output", 'o', "DIR", "write the pipeline, its shaders and its arrays here"}, \
    {"ignore-errors", 0, NULL, "go on past GL errors, as GL itself does, and only note them"}, \
    {"parameters", 0, NULL, "also propose parameters, in a pipeline under DIR/parametric"}, \
    OPTION_RUNNER, \
    OPTION_TIMEOUT
// clang-format on

/* Replays the trace first if `facts` lacks what it read back. `name` is the pipeline's. */
ExitStatus write_captured(const Arguments *arguments, const Trace *trace, RunFacts *facts,
                          const char *name, Error *error);

#endif
