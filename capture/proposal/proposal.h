/* Makes a pipeline with parameters from a recording. Nothing here runs it. */
#ifndef GLSTEP_CAPTURE_PROPOSAL_PROPOSAL_H
#define GLSTEP_CAPTURE_PROPOSAL_PROPOSAL_H

#include "capture/proposal/wishes.h"
#include "core/pipeline/parameters.h"

typedef struct Proposal {
    Pipeline *pipeline;
    ParameterWishes offered; /* all that was proposed, before the user's wishes */
    Strings meanings;        /* of `offered.parameters` */
    Strings notes;           /* the pipeline has them too */
} Proposal;

/* With `joins_frames`, frames that differ only in numbers become one, and each a test vector. Only
 * a run can tell whether that is right, since a frame may build on the one before. The result
 * shares data with the recording as a clone does. */
bool propose_parameters(Arena *arena, const Pipeline *recording, const ParameterWishes *wishes,
                        bool joins_frames, Proposal *proposal, Error *error);

#endif
