/* Chooses the cases of a check, and the stages of each. */
#ifndef GLSTEP_CONFORMANCE_HARNESS_PLAN_H
#define GLSTEP_CONFORMANCE_HARNESS_PLAN_H

#include "conformance/cases/trial.h"

typedef struct Selection {
    Strings operands; /* paths, which take the corpus's place, and patterns */
    bool stages[CHECK_STAGE_COUNT];
    bool everything;    /* also what the cases keep out of a default run */
    size_t shard;       /* from 1 */
    size_t shard_count; /* 0 for no sharding */
} Selection;

typedef struct CheckJob {
    const Case *subject;
    bool stages[CHECK_STAGE_COUNT];
} CheckJob;
typedef VEC(CheckJob) Jobs;

/* Fails if an operand finds no case, or nothing is left to run. */
bool plan_jobs(Arena *arena, const Selection *selection, Jobs *jobs, Error *error);

#endif
