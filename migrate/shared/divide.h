/* Divides a draw into parts that run one after another, so that no part sees what another wrote. */
#ifndef GLSTEP_MIGRATE_SHARED_DIVIDE_H
#define GLSTEP_MIGRATE_SHARED_DIVIDE_H

#include "migrate/shared/rewrite.h"

/* Like rewrite_commands(), where a draw may become several. Each part of a draw that writes depth
 * then gets a depth texture of its own, and all of those are kept the same. */
bool divide_commands(Pipeline *pipeline, CommandRewriter *divide, void *context, StepReport *report,
                     Error *error);

/* Start one as `Snapshots snapshots = {.pipeline = pipeline};`. */
typedef struct Snapshots {
    Pipeline *pipeline;
    Map copies; /* by the name of the original */
    size_t draws;
} Snapshots;

/* Makes a draw sample copies of its own targets, and pushes the commands that fill them. */
bool snapshots_take(Snapshots *snapshots, Command *command, Commands *out, Error *error);
void snapshots_note(const Snapshots *snapshots, StepReport *report);

#endif
