/* What the step pack does to every command but a draw. */
#ifndef GLSTEP_MIGRATE_STEPS_PACK_TRANSFERS_H
#define GLSTEP_MIGRATE_STEPS_PACK_TRANSFERS_H

#include "migrate/steps/pack/packing.h"

/* Turns the copies that convert between formats or encodings into draws, and counts them. */
bool draw_converting_copies(Pipeline *pipeline, Packings packings, size_t *count, Error *error);

/* Pushes one command for each plane that the command touches, or else the command itself. */
bool pack_transfer(Pipeline *pipeline, Packings packings, Command *command, Commands *out,
                   Error *error);

/* Where an alpha that the format does not store is read, it is set to 1 before all else. */
void fill_missing_alphas(Pipeline *pipeline, Packings packings);

#endif
