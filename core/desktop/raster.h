/* The state of points, lines and polygons that only desktop GL has. */
#ifndef GLSTEP_CORE_DESKTOP_RASTER_H
#define GLSTEP_CORE_DESKTOP_RASTER_H

#include "core/pipeline/command.h"

/* Sets it for a draw, or without `on` turns it off again. */
void set_raster_state(const Draw *draw, bool on);

/* Enables or disables a capability, but only if the draw wants it. */
void set_wanted(unsigned capability, bool wanted, bool on);

#endif
