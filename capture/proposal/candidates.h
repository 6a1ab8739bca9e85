/* Chooses the numbers of a recording that could be parameters: uniforms and their like, the counts
 * of loops, and all that differs from frame to frame. */
#ifndef GLSTEP_CAPTURE_PROPOSAL_CANDIDATES_H
#define GLSTEP_CAPTURE_PROPOSAL_CANDIDATES_H

#include "capture/proposal/frames.h"
#include "capture/proposal/series.h"

typedef struct Candidate {
    const char *name;    /* several may have the same */
    const char *meaning; /* "the uniform of program1, first at call_48" */
    FrameSeries series;
    bool is_int;
    FormulaBounds range;
    const Formula
        *formula; /* that stands for it: its first frame's numbers, until that is changed */
} Candidate;

typedef struct CandidateUse CandidateUse;

typedef struct Candidates {
    VEC(Candidate *) list;
    VEC(CandidateUse *) uses;
} Candidates;

Candidates candidates_find(Arena *arena, const AlikeFrames *alike, Strings *notes);
/* Puts their formulas into the commands of the first frame. */
void candidates_apply(Arena *arena, const Candidates *candidates);

#endif
