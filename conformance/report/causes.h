/* Gathers the failures that have one cause, so that a report tells of each cause once. */
#ifndef GLSTEP_CONFORMANCE_REPORT_CAUSES_H
#define GLSTEP_CONFORMANCE_REPORT_CAUSES_H

#include "conformance/harness/result.h"

/* Results of one status that go wrong first in the same shader, or that have the same message. */
typedef struct FailureGroup {
    VEC(const Result *) members; /* in the report's order */
    size_t cases;
    const Result *example; /* the smallest */
} FailureGroup;
typedef VEC(FailureGroup *) FailureGroups;

/* Whether the result has a group: it failed, or is worse than the baseline. */
bool result_needs_attention(const Result *result);

/* What the baseline expects stays apart from what it does not. */
FailureGroups group_failures(Arena *arena, const Report *report);

/* "29 cases fail first in middle4.frag; smallest: fft/noise/32". NULL for a group of one case. */
const char *failure_group_title(Arena *arena, const FailureGroup *group);

/* "fft/noise/64 at gl20, glsl", for each case, leaving out the example. */
Strings failure_group_others(Arena *arena, const FailureGroup *group);

#endif
