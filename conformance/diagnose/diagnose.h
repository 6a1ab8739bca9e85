/* Finds the first pass at which a run goes wrong, and why. docs/diagnosis.md has the method. */
#ifndef GLSTEP_CONFORMANCE_DIAGNOSE_DIAGNOSE_H
#define GLSTEP_CONFORMANCE_DIAGNOSE_DIAGNOSE_H

#include "conformance/cases/trial.h"
#include "conformance/diagnose/cause.h"
#include "conformance/diagnose/precheck.h"

/* One of the two runs that are compared. */
typedef struct Side {
    Runners *runners;
    Level level;
    const Pipeline *pipeline;
    Arrays inputs;
} Side;

enum { HEAT_MAP_MAX_SIDE = 64, HEAT_MAP_MAX_COUNT = 32 };

/* Where one pass differs, at a reduced size. */
typedef struct HeatMap {
    const char *title; /* "pass 3 'butterfly', texture ping" */
    size_t width;
    size_t height;
    /* Row 0 first: each cell's largest error over the expected values' root mean square. It is
     * infinite for a NaN. */
    const float *errors;
    double relative_l2;
    bool is_first_wrong;
} HeatMap;

typedef struct Diagnosis {
    Hazards hazards; /* of the pipeline under test */
    Strings notes;   /* what bears on the finding, such as work that could not be paired */

    /* The rest is set only if the runs differ. */
    bool differs;
    bool is_inherited;    /* it is about a step's input, which is wrong already */
    const char *observed; /* "checkpoint 'length_16'", "texture 'ping'", "output 'out'" */
    const char *frame;    /* in place of that: the frame whose pixels were followed */
    Difference difference;
    Cause cause;

    /* The command that wrote the first differing value; NULL if none did. */
    const Command *command;
    size_t pass;       /* its number among the run's draws and copies, from 1; else 0 */
    size_t first_pass; /* the first that is not known to be right; `pass` when the trace is exact */
    size_t pass_count;
    const Command *counterpart;    /* the same work on the expected side; may be NULL */
    const char *counterpart_title; /* where that side is another program; else NULL */
    const char *fused_part;        /* of a fused draw, the pass that holds the fault; may be NULL */

    const char *texture; /* may be NULL */
    int x;
    int y;
    int channel;
    double expected; /* both decoded from any packing; bytes count from 0 to 255 */
    double actual;

    VEC(HeatMap) maps; /* in the order of the run, around the first wrong pass */
} Diagnosis;

/* The tolerances are those of the outputs. */
bool diagnose_sides(Arena *arena, const Side *expected, const Side *actual,
                    const Tolerances *tolerances, Diagnosis *diagnosis, Error *error);

/* Holds a run against known outputs and checkpoints, such as the CPU's. */
bool diagnose_against(Arena *arena, const Arrays *expected, const Side *actual,
                      const Tolerances *tolerances, Diagnosis *diagnosis, Error *error);

/* The same against a trial's goldens and its CPU reference. */
bool diagnose_against_cpu(Arena *arena, const Trial *trial, Runners *runners, Diagnosis *diagnosis,
                          Error *error);
/* Those of the trial's goldens. */
Tolerances trial_tolerances(Arena *arena, const Trial *trial);

/* For a trial that failed: compares it with its step's input, and else with the CPU reference. */
bool diagnose_trial(Arena *arena, const Trial *trial, Runners *runners, Diagnosis *diagnosis,
                    Error *error);

/* For people: whole lines, each after `indent`. */
NEVER_NULL const char *diagnosis_text(Arena *arena, const Diagnosis *diagnosis, const char *indent);

/* "12 of 512 values differ: by at most 0.5 (4.2e+06 ULP), relative L2 error 0.013" */
NEVER_NULL const char *difference_text(Arena *arena, Difference difference);

#endif
