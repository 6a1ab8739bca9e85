/* A baseline is an earlier JSON report: the results that a check is expected to give. */
#ifndef GLSTEP_CONFORMANCE_HARNESS_BASELINE_H
#define GLSTEP_CONFORMANCE_HARNESS_BASELINE_H

#include "conformance/harness/result.h"

enum { REPORT_FORMAT_VERSION = 1, BASELINE_MAX_BYTES = 1 << 25 };

/* How much a baseline tells of a failure. */
typedef enum FaultRecord {
    RECORD_STATUS,      /* it was cut down to the status */
    RECORD_FIRST_FAULT, /* it has 'error' and 'reason', but no 'faults' */
    RECORD_ALL_FAULTS,
} FaultRecord;

typedef struct Expectation {
    const char *name;
    CheckStage stage;
    Status status;
    bool has_origin;
    CaseOrigin origin;
    FaultRecord record;
    Faults faults;
    Strings judged;
} Expectation;

/* Sorted by name and stage. */
typedef VEC(Expectation) Baseline;

bool baseline_load(Arena *arena, const char *path, Baseline *baseline, Error *error);
bool baseline_parse(Arena *arena, const char *file, Bytes contents, Baseline *baseline,
                    Error *error);

/* NULL if the baseline does not list it. */
const Expectation *baseline_find(const Baseline *baseline, const char *name, CheckStage stage);

/* Marks each result as expected, a regression or a fix. */
void baseline_apply(Arena *arena, const Baseline *baseline, Report *report);

/* Lists what the baseline has and the plan asks for, but no case gives. */
void baseline_find_vanished(Arena *arena, const Baseline *baseline, const CheckPlan *plan,
                            Report *report);

#endif
