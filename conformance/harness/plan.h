/* Chooses the cases of a check, and the stages of each. */
#ifndef GLSTEP_CONFORMANCE_HARNESS_PLAN_H
#define GLSTEP_CONFORMANCE_HARNESS_PLAN_H

#include "conformance/cases/trial.h"

typedef struct Selection {
    Strings operands; /* paths, which take the corpus's place, and patterns */
    bool stages[CHECK_STAGE_COUNT];
    bool named;         /* the user listed the stages */
    bool everything;    /* also what the cases keep out of a default run */
    size_t shard;       /* from 1 */
    size_t shard_count; /* 0 for no sharding */
} Selection;

typedef struct CheckJob {
    const Case *subject;
    bool stages[CHECK_STAGE_COUNT];
} CheckJob;
typedef VEC(CheckJob) Jobs;

/* The corpus, or the user's own cases, and what was chosen of them. */
typedef struct CasePool {
    bool is_used;
    Cases cases;
    Strings patterns; /* none chooses every case */
} CasePool;

typedef struct CheckPlan {
    Selection selection;
    CasePool own;
    CasePool corpus;
    Jobs all;  /* of every shard */
    Jobs jobs; /* of this one */
} CheckPlan;

/* Fails if an operand finds no case, or nothing is left to run. */
bool plan_check(Arena *arena, const Selection *selection, CheckPlan *plan, Error *error);

/* Where a result came from. A later check tells by it whether it asks for that result too. */
typedef struct CaseOrigin {
    const char *operand; /* the user's path; NULL for the corpus */
    const char *file;    /* the case file or pipeline that was found there */
    bool on_request;     /* a default run leaves the result out */
} CaseOrigin;

CaseOrigin plan_origin(const Case *subject, CheckStage stage);

#endif
