/* What a check finds: one result for each case at each stage. */
#ifndef GLSTEP_CONFORMANCE_HARNESS_RESULT_H
#define GLSTEP_CONFORMANCE_HARNESS_RESULT_H

#include "conformance/harness/fault.h"
#include "conformance/harness/plan.h"

/* From the best to the worst. */
typedef enum Status {
    STATUS_PASS,
    STATUS_UNSUPPORTED,
    STATUS_FLAKE, /* wrong once, and right when it was run again */
    STATUS_FAIL,
    STATUS_TIMEOUT,
    STATUS_CRASH,
    STATUS_COUNT,
} Status;

NEVER_NULL const char *status_name(Status status);

static inline bool status_is_failure(Status status)
{
    return status >= STATUS_FLAKE;
}

/* A result against the baseline's. */
typedef enum Change { CHANGE_NONE, CHANGE_REGRESSION, CHANGE_FIX, CHANGE_COUNT } Change;

typedef struct Evidence Evidence;

typedef struct Result {
    const Case *subject;
    CheckStage stage;
    Status status;
    const char *message; /* why it did not pass */
    Strings notes;       /* what the profile warns of, or what is unusual in a program's run */
    double seconds;
    CaseOrigin origin;

    Faults faults;
    Strings judged;   /* the outputs that were held to a golden */
    Strings unjudged; /* those that have none */
    size_t size;      /* an FFT's points, or the values in a pipeline's goldens */

    Strings agreements; /* for a program: what stands for each output that is right */
    ErrorKind obstacle; /* for a program: what kept it from being run, or from a verdict */

    bool lacks_level; /* it is unsupported because this machine cannot run `lacked` */
    Level lacked;
    bool is_owed; /* it is unsupported, though the user asked for its stage or level by name */

    bool measured;
    Verdict verdict;     /* of the output that is worst for its tolerance */
    Tolerance tolerance; /* that output's */
    bool compared;
    Difference step_difference; /* between a step's input and its output */

    const char *diagnosis;    /* may be NULL */
    const char *culprit;      /* the shader or command that goes wrong first; may be NULL */
    const char *culprit_key;  /* the same for results that go wrong in the same place */
    const Evidence *evidence; /* for the HTML report; may be NULL */

    Status expected;
    Change change;
    const char *worsening; /* how it is worse than a baseline of the same status; may be NULL */
} Result;

/* Each copies what it keeps into the arena. The worst status stands, and each message gets a line.
 */
void result_complain(Arena *arena, Result *result, Status status, const char *message);
void result_add_fault(Arena *arena, Result *result, Fault fault);
/* For an error that stopped the run. `profile` may be NULL. */
void result_reject(Arena *arena, Result *result, const Profile *profile, const Error *error);
void result_add_verdict(Arena *arena, Result *result, const char *output, Tolerance tolerance,
                        const Verdict *verdict);

/* How it is worse than the baseline, and then its message. */
NEVER_NULL const char *result_reason(Arena *arena, const Result *result);

/* Whether `a` makes a smaller example than `b`. Both are in one report. */
static inline bool result_is_smaller(const Result *a, const Result *b)
{
    return a->size != b->size ? a->size < b->size : a < b;
}

/* A result that the baseline has and the check asks for, but that no case gives any more. */
typedef struct Vanished {
    const char *name;
    CheckStage stage;
    Status expected;
} Vanished;

typedef struct Report {
    VEC(Result) results;                    /* those of one case stand together */
    const DriverInfo *drivers[LEVEL_COUNT]; /* NULL for a level that never answered */
    Strings repeat_options;                 /* the words that a repeat of any result needs too */
    const char *profile;                    /* its name, or NULL */
    bool has_baseline;
    VEC(Vanished) vanished;
    double seconds;
    VEC(Arena *) arenas; /* the workers', which results point into */
} Report;

void report_free(Report *report);

/* Whether the result at `index` is the first of its case. */
bool report_starts_case(const Report *report, size_t index);

typedef struct Tally {
    size_t total;
    size_t statuses[STATUS_COUNT];
    size_t changes[CHANGE_COUNT]; /* a report's regressions include what has vanished */
    size_t owed;
    size_t partly_judged; /* passes that leave an output unjudged */
    Status worst;         /* but a pass counts for more than an unsupported result */
    bool measured;
    double worst_error; /* relative L2 */
    bool compared;
    double worst_step_ulp;
} Tally;

void tally_add(Tally *tally, const Result *result);
Tally report_tally(const Report *report);
/* "12 pass, 1 fail" */
NEVER_NULL const char *tally_text(Arena *arena, const Tally *tally);

/* "'depth', 'z'" */
NEVER_NULL const char *quoted_names(Arena *arena, const Strings *names);

/* The results of one group of cases. */
typedef struct GroupRow {
    const char *name;
    size_t cases;
    Tally cells[CHECK_STAGE_COUNT];
} GroupRow;

typedef struct GroupTable {
    VEC(GroupRow) rows;
    GroupRow all;
} GroupTable;

GroupTable report_groups(Arena *arena, const Report *report);

/* The shell command that runs just this result again. */
NEVER_NULL const char *report_repeat_command(Arena *arena, const Report *report,
                                             const Result *result);

#endif
