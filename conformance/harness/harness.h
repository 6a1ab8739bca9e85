/* Runs a check's jobs on several threads, each with runners of its own. */
#ifndef GLSTEP_CONFORMANCE_HARNESS_HARNESS_H
#define GLSTEP_CONFORMANCE_HARNESS_HARNESS_H

#include "conformance/harness/plan.h"
#include "conformance/harness/result.h"

enum { HARNESS_MAX_WORKERS = 256 };

/* Called as each case ends, by one thread at a time. */
typedef void ProgressFunction(size_t done, size_t total, const Case *subject, const Tally *so_far,
                              void *context);

typedef struct HarnessOptions {
    RunnerOptions runners;
    size_t workers;
    const Profile *profile;     /* may be NULL */
    bool wants_evidence;        /* keeps what the HTML report shows of a failure */
    ProgressFunction *progress; /* may be NULL */
    void *progress_context;
} HarnessOptions;

/* The results come in the order of the jobs, however many workers there are. */
void harness_run(Arena *arena, const CheckPlan *plan, const HarnessOptions *options,
                 Report *report);

#endif
