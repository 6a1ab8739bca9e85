/* The colour that clears a plane to given numbers. */
#ifndef GLSTEP_MIGRATE_STEPS_PACK_COLORS_H
#define GLSTEP_MIGRATE_STEPS_PACK_COLORS_H

#include "migrate/steps/pack/packing.h"

/* `values` are the four channels of the texture that was packed. */
NEVER_NULL const Formula *plane_color(Arena *arena, const Packing *packing, int plane,
                                      const Formula *values);

#endif
