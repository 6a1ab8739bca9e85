/* For `capture` and `import` with --parameters: proposes them, verifies that, and writes it. */
#ifndef GLSTEP_CLI_PROPOSED_H
#define GLSTEP_CLI_PROPOSED_H

#include "capture/proposal/proposal.h"
#include "cli/common.h"

typedef struct ProposalRequest {
    bool is_wanted; /* by the option, or since the folder has the file */
    bool has_file;
    ParameterWishes wishes;
} ProposalRequest;

bool option_proposal(const Arguments *arguments, ProposalRequest *request, Error *error);

/* The recording must reproduce its goldens. */
ExitStatus write_proposal(const Arguments *arguments, const ProposalRequest *request,
                          const Pipeline *recording, Runners *runners, Error *error);

#endif
