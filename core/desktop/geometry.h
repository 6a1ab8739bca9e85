/* Evaluators, bitmaps and pixel rectangles. GL 2.0 kept them as GL 1.3 had them. */
#ifndef GLSTEP_CORE_DESKTOP_GEOMETRY_H
#define GLSTEP_CORE_DESKTOP_GEOMETRY_H

#include "core/level/device.h"

/* Loads and enables the maps, or without `on` disables them. They may be NULL. */
void set_maps(const Maps *maps, bool on);
/* Ends a vertex: at the position, or at that place on the maps if there are any. */
void send_position(const Maps *maps, const float position[4]);

/* The current values become those of the raster position. */
void draw_stamps(const DeviceDraw *resolved);

#endif
