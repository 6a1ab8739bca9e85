/* Takes a pipeline through steps, and proves each by running both of its sides. */
#ifndef GLSTEP_CONFORMANCE_MIGRATION_H
#define GLSTEP_CONFORMANCE_MIGRATION_H

#include "conformance/diagnose/diagnose.h"
#include "migrate/profile/profile.h"
#include "migrate/steps/step.h"

typedef enum BreachKind {
    BREACH_NONE,
    BREACH_RANGE,  /* a value saturates */
    BREACH_LOOP,   /* a loop is cut short */
    BREACH_STEP,   /* an output is too far from the stage before */
    BREACH_SOURCE, /* an output of the last stage is too far from the source's */
    BREACH_GOLDEN,
} BreachKind;

/* Why a stage is not verified. */
typedef struct Breach {
    BreachKind kind;
    const char *text;    /* "the step 'pack' changes the output 'y' by more than it may" */
    const char *details; /* figures, in whole lines; may be empty */
    const Port *port;    /* the output that is off; may be NULL for a range or a loop */
    Tolerance tolerance; /* that it broke */
} Breach;

/* The source, or what a step made of the stage before it. */
typedef struct MigrationStage {
    const char *name; /* "source", or the step's */
    Pipeline *pipeline;
    Level level;
    StepReport report;
    Commands reads;
    Tolerances rounded; /* of the outputs that its step may round differently */

    /* migration_verify() sets the rest. */
    Arrays outputs;
    Difference difference; /* from the stage before */
    Breach breach;
    Tolerances for_vectors; /* of the outputs whose own is too tight for a test vector */
} MigrationStage;

typedef struct Migration {
    Arena *arena;
    StepOptions options;
    const Profile *profile; /* holds the stages at gles2 and glsc2; may be NULL */
    Strings notes;          /* what the profile warns of */
    double tolerance;       /* the user's relative L2 error, in place of the steps'; 0 for none */
    Strings excused;        /* the outputs that passed by their own tolerance only */
    Arrays seeded;          /* for the inputs that have no data */
    VEC(MigrationStage) stages;
    size_t other_values; /* how many sets of them migration_verify_values() has tried */
    Tolerance worst;     /* that an output of the last stage has needed there */
} Migration;

/* Makes the source the first stage. Nothing runs yet. */
bool migration_start(Migration *migration, Pipeline *source, Error *error);
bool migration_add(Migration *migration, Step step, Error *error);
/* Adds a stage for each step, but for those that the source is written past. */
bool migration_extend(Migration *migration, StepList steps, Error *error);

/* Runs a stage, after all before it. A difference is no error. */
bool migration_verify(Migration *migration, Runners *runners, size_t index, Error *error);

/* Runs the source and the last stage, and holds only those to each other. The steps' limits are
 * watched all the same. A breach is the sign to verify each stage. */
bool migration_verify_ends(Migration *migration, Runners *runners, Error *error);

/* What became of the migration at other values of the parameters. */
typedef struct ValuesVerdict {
    Strings lines; /* for people: what was tried */
    /* If a stage is not verified, these are the migration at those values, and that stage. */
    Migration *failed;
    size_t stage;
    const char *where; /* "rate = 2" */
} ValuesVerdict;

/* After all stages have been verified at the defaults: does so at the test vectors, at the ends of
 * the ranges and at seeded values between. With `every_stage`, also those before the last. */
bool migration_verify_values(Migration *migration, Runners *runners, bool every_stage,
                             ValuesVerdict *verdict, Error *error);

/* Sets what follows from a stage's pipeline and report. */
void migration_prepare_stage(Arena *arena, MigrationStage *stage);
/* Adds to a stage's `for_vectors` what it needs in the same migration at a test vector. */
void migration_note_vector(Migration *migration, const Migration *at_vector, size_t index);
/* The least tolerance of all that the last stage's outputs need against the source's. */
Tolerance migration_worst(const Migration *migration);

/* The run of a stage. */
Side migration_side(const Migration *migration, Runners *runners, size_t index);

/* What "verified" rests on, once all stages are: ", on seeded noise only, while taps <= 8". It is
 * empty if the bits were kept without a condition. */
NEVER_NULL const char *migration_conditions(const Migration *migration);

/* Gives each stage what lets it be checked again by itself: the source's results where it has no
 * goldens, and the tolerance that was measured. Adds a line to `notes` for each. */
void migration_settle_goldens(Migration *migration, Strings *notes);

#endif
