/* A trial is one case at one stage, ready to run: its pipeline, inputs and goldens. */
#ifndef GLSTEP_CONFORMANCE_CASES_TRIAL_H
#define GLSTEP_CONFORMANCE_CASES_TRIAL_H

#include "conformance/cases/case.h"
#include "conformance/runner.h"
#include "migrate/profile/profile.h"

/* The levels, then each step alone, then all the steps in sequence. A user's own program has
 * a stage to itself. */
typedef enum CheckStage {
    CHECK_FIRST_LEVEL = 0,
    CHECK_FIRST_STEP = LEVEL_COUNT,
    CHECK_SEQUENCE = LEVEL_COUNT + STEP_COUNT,
    CHECK_PROGRAM,
    CHECK_STAGE_COUNT,
} CheckStage;

static inline CheckStage check_stage_of_level(Level level)
{
    return (CheckStage)(CHECK_FIRST_LEVEL + (int)level);
}

NEVER_NULL const char *check_stage_name(CheckStage stage);
/* Where a GL 1.3 case runs at this stage. */
Level check_stage_level(CheckStage stage);
/* The error lists the stages. */
bool check_stage_parse(const char *name, CheckStage *stage, Error *error);

/* The pipelines made so far for a case, so that stages share their common steps. */
typedef struct Derivations Derivations;

/* What is the same at every stage of a case. */
typedef struct CaseData {
    const Case *subject;
    const Pipeline *pipeline;  /* as written; NULL for an FFT, which each level builds itself */
    Arrays inputs;             /* for RunRequest.inputs */
    Arrays expected;           /* empty for a pipeline with no goldens */
    VEC(Tolerance) tolerances; /* one for each expected array */
    Derivations *derivations;
    const Profile *profile; /* holds the trials at gles2 and glsc2; may be NULL */
} CaseData;

bool case_data_load(Arena *arena, const Case *subject, CaseData *data, Error *error);
/* The features of optional steps in the case's pipeline; none if it has no pipeline that loads. */
Features case_optional_features(const Case *subject);
NEVER_NULL Derivations *derivations_new(Arena *arena);

/* Turns every depth-tested draw about its own y axis, through its modelview matrix. Returns false
 * if there is none. To play a display, turn a clone of CaseData.pipeline and give it new
 * derivations. */
bool pipeline_turn(Pipeline *pipeline, double degrees);

typedef struct Trial {
    CaseData data;
    CheckStage stage;
    const Pipeline *pipeline;
    Level level; /* where it runs */
    /* What the stage's step was given, or the pipeline before any step where the stage has many.
     * NULL if no step has a part in the stage. */
    const Pipeline *before;
    Level before_level;
    const StepReport *report; /* of the step, if the trial is of a single one; else NULL */
    Strings notes;            /* what the profile warns of */
} Trial;

/* The runners are asked only for their limits, which an FFT is laid out for. Pipelines live
 * in the arena that the data was loaded in, and equal pointers mean equal pipelines. */
bool trial_prepare(const CaseData *data, CheckStage stage, Runners *runners, Trial *trial,
                   Error *error);

/* Takes a corpus case's name or a pipeline's path, either with or without `@STAGE`. Without it the
 * stage is `fallback` if that is not NULL, or else the oldest level that takes the pipeline. */
bool trial_resolve(Arena *arena, const char *operand, const CheckStage *fallback, Runners *runners,
                   Trial *trial, Error *error);

/* The CPU's values for the checkpoints of the trial's pipeline, under the same names and in the
 * same order. It gives none where the case's reference has none. Each is held to the tolerance of
 * the first output. */
bool trial_reference_checkpoints(Arena *arena, const Trial *trial, Arrays *checkpoints,
                                 Error *error);

#endif
