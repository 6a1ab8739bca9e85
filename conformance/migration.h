/* Takes a pipeline through steps, and proves each by running both of its sides. */
#ifndef GLSTEP_CONFORMANCE_MIGRATION_H
#define GLSTEP_CONFORMANCE_MIGRATION_H

#include "conformance/compare.h"
#include "conformance/runner.h"
#include "core/base/map.h"
#include "migrate/profile/profile.h"
#include "migrate/steps/step.h"

/* Relative L2 differences. A driver may compile the same arithmetic in two ways, which the first
 * allows for in floats. The second is for outputs that a step may round: two steps of a byte. */
#define MIGRATION_TOLERANCE 0x1p-20
#define MIGRATION_ROUNDING_TOLERANCE 0x1p-7

/* The source, or what a step made of the stage before it. */
typedef struct MigrationStage {
    const char *name; /* "source", or the step's */
    Pipeline *pipeline;
    Level level;
    StepReport report;
    Map rounded; /* by name: the outputs that its step may round differently */

    /* migration_verify() sets the rest. */
    Arrays outputs;
    Difference difference;  /* from the stage before */
    const Port *off_before; /* the first output that is too far from the stage before, or NULL */
    const Port *off_golden; /* the same for the goldens */
    double tolerance;       /* that it broke */
} MigrationStage;

typedef struct Migration {
    Arena *arena;
    StepOptions options;
    const Profile *profile; /* holds the stages at gles2 and glsc2; may be NULL */
    Strings notes;          /* what the profile warns of */
    double tolerance;       /* the user's, which replaces the two above; 0 for none */
    Arrays seeded;          /* for the inputs that have no data */
    VEC(MigrationStage) stages;
} Migration;

/* Makes the source the first stage. Nothing runs yet. */
bool migration_start(Migration *migration, Pipeline *source, Error *error);
bool migration_add(Migration *migration, Step step, Error *error);
/* Adds a stage for each step, but for those that the source is written past. */
bool migration_extend(Migration *migration, StepList steps, Error *error);

/* Runs a stage, after all before it. A difference is no error. */
bool migration_verify(Migration *migration, Runners *runners, size_t index, Error *error);

/* Gives each stage what lets it be checked again by itself: the source's results where it has no
 * goldens, and the tolerance that it needed. Adds a line to `notes` for each. */
void migration_settle_goldens(Migration *migration, Strings *notes);

#endif
