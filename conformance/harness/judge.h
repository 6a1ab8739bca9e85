/* Runs one case at each of its stages, and judges what comes out. */
#ifndef GLSTEP_CONFORMANCE_HARNESS_JUDGE_H
#define GLSTEP_CONFORMANCE_HARNESS_JUDGE_H

#include "conformance/harness/harness.h"
#include "core/base/map.h"

/* One worker's means. */
typedef struct Judge {
    const HarnessOptions *options;
    Runners *runners;
    /* Takes a case's stages from the last to the first. Two workers that go the same way compile
     * the same shaders at the same time; these two find each other's in the driver's cache. */
    bool backwards;
    bool imitates[LEVEL_COUNT]; /* the driver has shown that it can stand in for the profile */
    Map pictured;               /* for each culprit, the smallest result whose evidence was kept */
    const DriverInfo *drivers[LEVEL_COUNT]; /* copies of those that have answered */
    Arena *arena;                           /* holds the drivers and what results point to */
} Judge;

/* Fills one result for each of the job's stages. */
void judge_job(Judge *judge, const CheckJob *job, Result *results);
/* The same for a user's own program, whose one result has its subject and stage already. */
void judge_program(Judge *judge, Result *result);

#endif
